//! The main search: negamax with alpha-beta, as a principal variation search.

use arrayvec::ArrayVec;
use tabiya_core::{Move, Position};

use super::depth::Singularity;
use super::history::Context;
use super::picker::{self, Favours, Picker};
use super::pruning::Prune;
use super::settings::Settings;
use super::table::{Bound, Entry};
use super::value::{self, DRAW, INFINITE, MAX_PLY, Window};
use super::worker::{Searched, Worker};

/// A node's place in the tree, known when compiling.
pub trait Kind {
    const ROOT: bool = false;
    /// Whether the exact score is wanted, and not only on which side of a mark it lies.
    const PV: bool = true;
}

pub struct RootNode;
pub struct PvNode;
pub struct ScoutNode;

impl Kind for RootNode {
    const ROOT: bool = true;
}
impl Kind for PvNode {}
impl Kind for ScoutNode {
    const PV: bool = false;
}

/// What is known about a position before its moves are searched.
#[derive(Clone, Copy)]
pub struct Node<'p> {
    pub position: &'p Position,
    pub depth: i32,
    pub window: Window,
    /// Whether it is expected to reach beta.
    pub expects_cutoff: bool,
    /// The table's entry, or [`Entry::NONE`].
    pub stored: Entry,
    /// Whether it is on a principal variation, or has been.
    pub was_pv: bool,
    pub raw_eval: i32,
    /// The corrected static evaluation; `-INFINITE` in check.
    pub eval: i32,
    /// Whether the evaluation is higher than on this side's last turn.
    pub improving: bool,
    /// The move left out to see if it is singular, or the null move.
    pub excluded: Move,
}

/// A move about to be searched.
pub struct Candidate {
    pub mv: Move,
    pub is_quiet: bool,
    pub gives_check: bool,
    /// Its place in the order of the node's moves, from 1.
    pub number: usize,
    pub history: i32,
}

/// The best move so far, and the others that were searched.
pub struct Outcome {
    pub score: i32,
    /// The null move until one beats alpha.
    pub best: Move,
    pub failed: ArrayVec<Move, 32>,
}

impl Worker<'_> {
    pub fn negamax<K: Kind>(
        &mut self,
        position: &Position,
        depth: i32,
        mut window: Window,
        expects_cutoff: bool,
    ) -> Searched {
        let depth = self.extend_check(position, depth);
        if depth <= 0 || self.ply >= MAX_PLY - 1 {
            return self.quiescence::<K>(position, window);
        }
        if K::PV {
            self.frame().pv.clear();
        }
        if !K::ROOT {
            if self.ends_in_draw(position, window) {
                return Ok(DRAW);
            }
            if let Some(score) = self.endgame_score(position) {
                return Ok(score);
            }
            window = window.within_mate_distance(self.ply);
            if window.alpha >= window.beta {
                return Ok(window.alpha);
            }
        }

        let stored = self.shared.table.probe(position.hash(), self.ply);
        // Near the 50-move rule a stored score may belong to the same position with time to spare.
        if let Some(entry) = stored.filter(|_| !K::PV && position.halfmove_clock() < 90)
            && entry.depth >= depth
            && entry.bound.decides(entry.score, window.beta)
        {
            if entry.score >= window.beta {
                self.reward_stored(position, entry.mv, depth);
            }
            return Ok(entry.score);
        }

        let mut node = self.open::<K>(position, depth, window, expects_cutoff, stored);
        if !position.is_check() {
            self.reward_by_evaluation(&node);
        }
        if !K::PV && !position.is_check() {
            node.depth += self.hindsight(&node);
            if let Some(score) = self.prune_node(&node)? {
                return Ok(score);
            }
        }
        node.depth -= node.internal_iterative_reduction::<K>();
        self.frame().context = Context::new(position, self.earlier_moves([1, 2, 4]));
        self.search_moves::<K>(&node)
    }

    /// Evaluates the position and readies the frames for its moves.
    #[inline(always)]
    fn open<'p, K: Kind>(
        &mut self,
        position: &'p Position,
        depth: i32,
        window: Window,
        expects_cutoff: bool,
        stored: Option<Entry>,
    ) -> Node<'p> {
        let (raw_eval, eval) = self.static_eval::<K>(position, stored);
        let last_turn = [2, 4].into_iter().find_map(|plies| self.ago(plies)?.eval);
        self.frame().eval = eval;
        self.frames[self.ply + 1].killer = Move::NULL;
        self.frames[self.ply + 2].cutoffs = 0;
        let mut stored = stored.unwrap_or(Entry::NONE);
        if K::ROOT {
            stored.mv = self.root.favourite().unwrap_or(stored.mv);
        }
        Node {
            position,
            depth: depth.min(MAX_PLY as i32),
            window,
            expects_cutoff,
            stored,
            was_pv: K::PV || stored.was_pv,
            raw_eval,
            eval: eval.unwrap_or(-INFINITE),
            improving: eval > last_turn
                || eval > Some(window.beta + self.settings.improving_margin),
            excluded: Move::NULL,
        }
    }

    /// The raw and the corrected evaluation. A position in check has none.
    #[inline(always)]
    pub fn static_eval<K: Kind>(
        &mut self,
        position: &Position,
        stored: Option<Entry>,
    ) -> (i32, Option<i32>) {
        if position.is_check() {
            return (0, None);
        }
        let raw = stored.map(|entry| entry.eval).unwrap_or_else(|| {
            let entry = Entry { eval: self.raw_eval(position), was_pv: K::PV, ..Entry::NONE };
            self.shared.table.store(position.hash(), self.ply, entry);
            entry.eval
        });
        (raw, Some(self.corrected(position, raw)))
    }

    pub fn search_moves<K: Kind>(&mut self, node: &Node) -> Searched {
        let (position, context) = (node.position, self.frame().context);
        let mut picker = Picker::all(node.stored.mv, self.frame().killer);
        let Settings { safe_check_order: check, escape_order: escape, .. } = self.settings;
        picker.favour(Favours { check, escape });
        let mut outcome = Outcome { score: -INFINITE, best: Move::NULL, failed: ArrayVec::new() };
        let (mut window, mut number, mut full_depth) = (node.window, 0, node.depth - 1);
        let (mut searched, mut mated) = (0, 0);

        while let Some(mv) = picker.next(position, &self.memory.history, &context) {
            if mv == node.excluded || (K::ROOT && !self.root.allows(mv)) {
                continue;
            }
            number += 1;
            self.shared.table.prefetch(position.likely_hash_after(mv));
            let candidate = self.candidate(position, &context, mv, number);
            // Where most moves are mated, the defence may be one that looks poor.
            if !K::ROOT && 2 * mated < searched && picker.is_past_favourites() {
                match node.prune_move(&candidate, window.alpha, &self.settings) {
                    Prune::Nothing => {}
                    Prune::ThisMove => continue,
                    Prune::QuietMoves => {
                        picker.skip_quiet();
                        continue;
                    }
                }
            }
            let depth = match self.singularity::<K>(node, mv)? {
                Singularity::Extend(plies) => full_depth + plies,
                Singularity::MultiCut(score) => return Ok(score),
            };

            let nodes_before = self.nodes;
            let score = self.after(position, mv, |worker, next| {
                worker.search_reply::<K>(node, &candidate, next, depth, window, outcome.score)
            })?;
            if K::ROOT {
                self.root.spend(mv, self.nodes - nodes_before);
            }

            (searched, mated) = (searched + 1, mated + u32::from(value::is_loss(score)));
            outcome.score = outcome.score.max(score);
            if score <= window.alpha {
                let _ = outcome.failed.try_push(mv);
                continue;
            }
            (outcome.best, window.alpha) = (mv, score);
            if K::PV {
                self.extend_pv(mv);
            }
            if K::ROOT {
                self.root.propose(score, &self.frames[0].pv);
            }
            if score >= window.beta {
                if !K::ROOT {
                    outcome.score = value::tempered(score, window.beta, node.depth);
                }
                break;
            }
            // With one good move in hand, the rest matter less.
            full_depth -=
                i32::from(!K::ROOT && (3..12).contains(&full_depth) && !value::is_mate(score));
        }

        if number == 0 {
            return Ok(node.score_without_moves(self.ply));
        }
        self.learn::<K>(node, &outcome);
        Ok(outcome.score)
    }

    #[inline(always)]
    fn candidate(
        &self,
        position: &Position,
        context: &Context,
        mv: Move,
        number: usize,
    ) -> Candidate {
        let (is_quiet, history) = (picker::is_quiet(position, mv), &self.memory.history);
        let history = if is_quiet {
            history.quiet(position, context, mv)
        } else {
            history.noisy(position, mv)
        };
        Candidate { mv, is_quiet, gives_check: context.gives_check(position, mv), number, history }
    }

    /// Principal variation search: only the first move gets the whole window. The others are
    /// scouted, the late ones less deeply, and searched again if they turn out better.
    /// Returns the score for the side that has just played `candidate`.
    #[inline(always)]
    fn search_reply<K: Kind>(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        next: &Position,
        mut depth: i32,
        window: Window,
        best: i32,
    ) -> Searched {
        let scout = Window::below(-window.alpha);
        let is_first = candidate.number == 1;
        let mut score = INFINITE;
        if node.depth >= 2 && candidate.number > 1 + usize::from(K::ROOT) {
            let reduction = self.late_move_reduction::<K>(node, candidate, next);
            let reduced = (depth - reduction).min(depth + i32::from(K::PV)).max(1);
            self.frames[self.ply - 1].reduction = depth - reduced;
            let result = self.negamax::<ScoutNode>(next, reduced, scout, true);
            self.frames[self.ply - 1].reduction = 0;
            score = -result?;
            if score > window.alpha && reduced < depth {
                depth += i32::from(score > best + self.settings.deeper_margin + 2 * depth);
                depth -= i32::from(!K::ROOT && score < best + self.settings.shallower_margin);
                if reduced < depth {
                    score = -self.negamax::<ScoutNode>(next, depth, scout, !node.expects_cutoff)?;
                    self.reward_second_look(depth, score > window.alpha);
                }
            }
        } else if !K::PV || !is_first {
            score = -self.negamax::<ScoutNode>(next, depth, scout, !node.expects_cutoff)?;
        }
        if K::PV && score > window.alpha {
            score = -self.negamax::<PvNode>(next, depth, window.flipped(), false)?;
        }
        Ok(score)
    }

    /// Puts a node's result into the histories and the table.
    #[inline(always)]
    fn learn<K: Kind>(&mut self, node: &Node, outcome: &Outcome) {
        let bound = Bound::of(outcome.score, node.window);
        match bound {
            Bound::Lower => self.reward_refutation(node, outcome),
            Bound::Upper => self.reward_previous_move(node),
            Bound::Exact | Bound::None => {}
        }
        if node.excluded.is_null() && (!K::ROOT || self.root.is_first_line()) {
            self.correct_evaluation(node, outcome, bound);
            let Node { depth, was_pv, raw_eval: eval, .. } = *node;
            let entry =
                Entry { mv: outcome.best, score: outcome.score, eval, depth, bound, was_pv };
            self.shared.table.store(node.position.hash(), self.ply, entry);
        }
    }
}

impl Node<'_> {
    fn score_without_moves(&self, ply: usize) -> i32 {
        if !self.excluded.is_null() {
            self.window.alpha
        } else if self.position.is_check() {
            value::mated_in(ply)
        } else {
            DRAW
        }
    }
}
