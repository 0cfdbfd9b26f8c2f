//! The staged move picker: the likeliest moves first, generated no sooner than they are needed.

use arrayvec::ArrayVec;
use tabiya_core::{Move, MoveKind, MoveList, Position, Role};

use super::exchange;
use super::history::{Context, History};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

/// A move under its score, so that the greatest number is the best move.
type Scored = i64;

pub struct Picker {
    stage: Stage,
    table_move: Move,
    killer: Move,
    wants_quiet: bool,
    /// If set, noisy moves that gain less are dropped. Otherwise the losing ones come last.
    least_gain: Option<i32>,
    /// The losing noisy moves in order, then the moves of the current stage.
    moves: ArrayVec<Scored, { MoveList::CAPACITY }>,
    losing: usize,
    next_losing: usize,
}

/// Whether a legal move neither captures nor promotes.
#[inline]
pub fn is_quiet(position: &Position, mv: Move) -> bool {
    position.captured(mv).is_none() && mv.promotion().is_none()
}

impl Picker {
    /// Picks every legal move. The two moves to try early need not be legal.
    #[inline]
    pub fn all(table_move: Move, killer: Move) -> Picker {
        Picker {
            stage: Stage::TableMove,
            table_move,
            killer,
            wants_quiet: true,
            least_gain: None,
            moves: ArrayVec::new(),
            losing: 0,
            next_losing: 0,
        }
    }

    /// From now on picks only the noisy moves whose exchange gains this much.
    pub fn only_gaining(&mut self, least_gain: i32) {
        self.skip_quiet();
        self.least_gain = Some(least_gain);
    }

    pub fn skip_quiet(&mut self) {
        self.wants_quiet = false;
    }

    /// Whether the last move picked came after the promising noisy ones and the killer.
    pub fn is_past_favourites(&self) -> bool {
        matches!(self.stage, Stage::Quiet | Stage::BadNoisy)
    }

    pub fn next(
        &mut self,
        position: &Position,
        history: &History,
        context: &Context,
    ) -> Option<Move> {
        loop {
            let (picked, next_stage) = match self.stage {
                Stage::TableMove => (self.legal_table_move(position), Stage::GenerateNoisy),
                Stage::GenerateNoisy => {
                    self.generate(position, MoveKind::Noisy, |mv| {
                        noisy_score(position, history, mv)
                    });
                    (None, Stage::GoodNoisy)
                }
                Stage::GoodNoisy => match self.good_noisy(position, history) {
                    None => (None, Stage::Killer),
                    found => return found,
                },
                _ if !self.wants_quiet && self.stage != Stage::BadNoisy => (None, Stage::BadNoisy),
                Stage::Killer => (self.legal_killer(position), Stage::GenerateQuiet),
                Stage::GenerateQuiet => {
                    self.generate(position, MoveKind::Quiet, |mv| {
                        quiet_score(position, history, context, mv)
                    });
                    (None, Stage::Quiet)
                }
                Stage::Quiet => match self.take_best() {
                    None => (None, Stage::BadNoisy),
                    Some(mv) if mv == self.killer => continue,
                    found => return found,
                },
                Stage::BadNoisy => {
                    self.next_losing += 1;
                    return self.moves[..self.losing]
                        .get(self.next_losing - 1)
                        .copied()
                        .map(move_of);
                }
            };
            self.stage = next_stage;
            if picked.is_some() {
                return picked;
            }
        }
    }

    fn legal_table_move(&self, position: &Position) -> Option<Move> {
        let mv = self.table_move;
        let wanted = !mv.is_null() && (self.wants_quiet || !is_quiet(position, mv));
        (wanted && position.is_legal(mv)).then_some(mv)
    }

    fn legal_killer(&self, position: &Position) -> Option<Move> {
        let mv = self.killer;
        let wanted = !mv.is_null() && mv != self.table_move && is_quiet(position, mv);
        (wanted && position.is_legal(mv)).then_some(mv)
    }

    #[inline(always)]
    fn generate(&mut self, position: &Position, kind: MoveKind, score: impl Fn(Move) -> i32) {
        let first = self.moves.len();
        position.for_each_move(kind, |mv| {
            if mv != self.table_move {
                self.moves.push(mv.to_bits().into());
            }
        });
        for scored in &mut self.moves[first..] {
            *scored |= Scored::from(score(move_of(*scored))) << 32;
        }
    }

    fn good_noisy(&mut self, position: &Position, history: &History) -> Option<Move> {
        loop {
            let mv = self.take_best()?;
            // A capture that has often worked is forgiven a small loss.
            let least_gain =
                self.least_gain.unwrap_or_else(|| -history.noisy(position, mv) / 64 - 20);
            if exchange::gains_at_least(position, mv, least_gain) {
                return Some(mv);
            }
            if self.least_gain.is_none() {
                let last = self.moves.len();
                self.moves.push(mv.to_bits().into());
                self.moves.swap(self.losing, last);
                self.losing += 1;
            }
        }
    }

    /// Most nodes end after a move or two, so finding the best each time beats sorting.
    #[inline]
    fn take_best(&mut self) -> Option<Move> {
        // The index rides in the bits between score and move, which keeps the loop free of branches.
        let indexed = self.moves.iter().enumerate().skip(self.losing);
        let best = indexed.map(|(index, scored)| scored | (index as Scored) << 16).max()?;
        self.moves.swap_remove(usize::from((best >> 16) as u16));
        Some(move_of(best))
    }
}

fn move_of(scored: Scored) -> Move {
    Move::from_bits(scored as u16)
}

/// Safe checks first, then by history.
#[inline]
fn quiet_score(position: &Position, history: &History, context: &Context, mv: Move) -> i32 {
    let is_safe_check =
        context.gives_check(position, mv) && exchange::gains_at_least(position, mv, 0);
    history.quiet(position, context, mv) + if is_safe_check { 1 << 17 } else { 0 }
}

/// The most valuable victim first, then by history.
#[inline]
fn noisy_score(position: &Position, history: &History, mv: Move) -> i32 {
    let promotion = if mv.promotion() == Some(Role::Queen) { 800 } else { 0 };
    16 * (position.captured(mv).map_or(0, exchange::value) + promotion)
        + history.noisy(position, mv)
}
