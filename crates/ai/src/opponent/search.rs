//! A small alpha-beta search over the hand-written evaluation.
//!
//! The levels have a search of their own so that a stronger engine does not change their ratings.

use arrayvec::ArrayVec;
use tabiya_core::{Move, MoveKind, Position, Role, exchange};

use crate::{Stop, classical};

/// Mate on the board; a mate `n` plies away is `MATE - n`.
pub(super) const MATE: i32 = 30_000;
/// Any score beyond this is a mate.
pub(super) const MATE_BOUND: i32 = MATE - MAX_PLY as i32;
const MAX_PLY: usize = 64;
/// Captures and promotions that lose nothing are ordered from here up, above all quiet moves.
const SOUND_CAPTURE: i32 = 1 << 24;
const HINTS: usize = 1 << 12;

/// The search ran out of nodes, or was stopped.
pub(super) struct Interrupted;

/// The scores that matter: anything below `alpha` or above `beta` is only a bound.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    /// The narrowest window that tells whether a score exceeds `alpha`.
    pub fn above(alpha: i32) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    /// The same window from the other side.
    pub fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

pub(super) struct Search<'a> {
    pub nodes: u64,
    pub node_limit: u64,
    stop: &'a Stop,
    /// The hashes of the game's positions, then of the line being searched.
    path: Vec<u64>,
    /// The length of `path` before the root.
    root: usize,
    /// The best move last found in a position, by its hash.
    hints: Vec<Move>,
    /// How often each quiet move has refuted a line, by its two squares.
    history: Vec<i32>,
}

impl<'a> Search<'a> {
    /// `game` holds the hashes of the positions so far, ending with the root.
    pub fn new(game: Vec<u64>, stop: &'a Stop) -> Self {
        Self {
            nodes: 0,
            node_limit: u64::MAX,
            stop,
            root: game.len() - 1,
            path: game,
            hints: vec![Move::NULL; HINTS],
            history: vec![0; 64 * 64],
        }
    }

    /// The score of `position` for its side to move, who considers no move in `overlooked`.
    pub fn score(
        &mut self,
        position: &Position,
        depth: i32,
        window: Window,
        overlooked: &[Move],
    ) -> Result<i32, Interrupted> {
        if self.is_draw(position) {
            return Ok(0);
        }
        let ply = self.path.len() - self.root;
        if ply >= MAX_PLY / 2 || depth <= 0 && !position.is_check() {
            return self.settle(position, ply, window);
        }
        self.count_node()?;
        self.path.push(position.hash());
        let score = self.expand(position, depth, ply, window, overlooked);
        self.path.pop();
        score
    }

    fn expand(
        &mut self,
        position: &Position,
        depth: i32,
        ply: usize,
        mut window: Window,
        overlooked: &[Move],
    ) -> Result<i32, Interrupted> {
        // A null move at the first reply would stand for no move that was considered.
        if ply > 1
            && let Some(score) = self.cut_short(position, depth, window)?
        {
            return Ok(score);
        }
        let moves = self.ordered(position, MoveKind::All, overlooked);
        if moves.is_empty() {
            return Ok(if position.is_check() { ply as i32 - MATE } else { 0 });
        }
        let mut best = -MATE;
        for (tried, &(_, mv)) in moves.iter().enumerate() {
            let after = position.play_unchecked(mv);
            let is_calm = !is_tactical(position, mv) && !position.is_check() && !after.is_check();
            let is_late = is_calm && ply > 1 && tried as i32 > 3 + 3 * depth * depth;
            if is_late && best > -MATE_BOUND {
                continue;
            }
            let reduction = if is_calm { reduction(depth, tried) } else { 0 };
            let probe = Window::above(window.alpha).flipped();
            if reduction > 0
                && -self.score(&after, depth - 1 - reduction, probe, &[])? <= window.alpha
            {
                best = best.max(window.alpha);
                continue;
            }
            best = best.max(-self.score(&after, depth - 1, window.flipped(), &[])?);
            if best > window.alpha {
                window.alpha = best;
                self.hints[position.hash() as usize % HINTS] = mv;
            }
            if best >= window.beta {
                self.history[history_index(mv)] += i32::from(is_calm) * depth * depth;
                break;
            }
        }
        Ok(best)
    }

    /// Ends the search where the side to move is so far ahead that even passing would do.
    fn cut_short(
        &mut self,
        position: &Position,
        depth: i32,
        Window { beta, .. }: Window,
    ) -> Result<Option<i32>, Interrupted> {
        // With little material left, having to move may be the very problem.
        if position.is_check() || beta.abs() >= MATE_BOUND || classical::phase(position) <= 4 {
            return Ok(None);
        }
        let standing = evaluate(position);
        if depth <= 2 && standing - 120 * depth >= beta {
            return Ok(Some(standing));
        }
        if depth > 2
            && standing >= beta
            && let Some(passed) = position.pass()
        {
            let score = -self.score(&passed, depth - 3, Window::above(-beta), &[])?;
            return Ok((score >= beta).then_some(beta));
        }
        Ok(None)
    }

    /// Plays out the captures that do not lose material.
    fn settle(
        &mut self,
        position: &Position,
        ply: usize,
        mut window: Window,
    ) -> Result<i32, Interrupted> {
        self.count_node()?;
        if ply + 1 >= MAX_PLY {
            return Ok(evaluate(position));
        }
        let in_check = position.is_check();
        if classical::phase(position) <= 10 && position.is_stalemate() {
            return Ok(0);
        }
        let standing = if in_check { ply as i32 - MATE } else { evaluate(position) };
        if standing >= window.beta {
            return Ok(standing);
        }
        let mut best = standing;
        let kind = if in_check { MoveKind::All } else { MoveKind::Noisy };
        for &(order, mv) in &self.ordered(position, kind, &[]) {
            if order < SOUND_CAPTURE && !in_check {
                break;
            }
            window.alpha = window.alpha.max(best);
            best =
                best.max(-self.settle(&position.play_unchecked(mv), ply + 1, window.flipped())?);
            if best >= window.beta {
                break;
            }
        }
        Ok(best)
    }

    /// The legal moves of a kind, most promising first.
    fn ordered(
        &self,
        position: &Position,
        kind: MoveKind,
        overlooked: &[Move],
    ) -> ArrayVec<(i32, Move), 256> {
        let hint = self.hints[position.hash() as usize % HINTS];
        let order = |mv: Move| match mv {
            _ if mv == hint => i32::MAX,
            _ if !is_tactical(position, mv) => self.history[history_index(mv)],
            _ => match exchange::of_move(position, mv) {
                loss @ ..0 => loss,
                gain => SOUND_CAPTURE + 16 * position.captured(mv).map_or(0, Role::value) + gain,
            },
        };
        let mut moves = ArrayVec::new();
        position.for_each_move(kind, |mv| {
            if !overlooked.contains(&mv) && !moves.is_full() {
                moves.push((order(mv), mv));
            }
        });
        // Ties go by the squares, so that the order of move generation has no say.
        moves.sort_unstable_by_key(|&(order, mv)| (!order, history_index(mv)));
        moves
    }

    fn is_draw(&self, position: &Position) -> bool {
        let reversible = position.halfmove_clock() as usize;
        self.path.iter().rev().take(reversible).any(|&hash| hash == position.hash())
            || reversible >= 100 && !position.is_checkmate()
            || position.is_insufficient_material()
    }

    fn count_node(&mut self) -> Result<(), Interrupted> {
        self.nodes += 1;
        if self.nodes > self.node_limit || self.stop.is_stopped() {
            Err(Interrupted)
        } else {
            Ok(())
        }
    }
}

/// How many plies shallower a quiet move is tried at first, the later it comes in the order.
fn reduction(depth: i32, tried: usize) -> i32 {
    i32::from(depth > 2 && tried > 2) + i32::from(depth > 3 && tried > 9)
}

/// An advantage fades as the 50-move rule nears, which rewards making progress.
fn evaluate(position: &Position) -> i32 {
    let score = classical::evaluate(position).clamp(-MATE / 3, MATE / 3);
    score * (300 - position.halfmove_clock().min(100) as i32) / 300
}

fn is_tactical(position: &Position, mv: Move) -> bool {
    mv.promotion().map_or_else(|| position.captured(mv).is_some(), |role| role == Role::Queen)
}

fn history_index(mv: Move) -> usize {
    64 * mv.from().index() + mv.to().index()
}
