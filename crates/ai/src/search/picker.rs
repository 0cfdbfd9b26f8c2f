//! The staged move picker: the likeliest moves first, generated no sooner than they are needed.

use std::ops::Range;

use arrayvec::ArrayVec;
use tabiya_core::{Move, MoveKind, MoveList, Position, Role, exchange};

use super::history::{Context, History};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    GenerateNoisy,
    GoodNoisy,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

/// A move's score above its index in the list, so that the greatest key names the best move.
type Key = i32;

const INDEX_BITS: u32 = 9;
const _: () = assert!(MoveList::CAPACITY <= 1 << INDEX_BITS);
/// The key of a move that has been picked.
const TAKEN: Key = Key::MIN;
/// Taken off the key of a noisy move that loses material, which puts it below all others.
const DEMOTION: Key = 1 << 30;

/// What a quiet move adds to its history for its place in the order.
#[derive(Clone, Copy, Default)]
pub struct Favours {
    /// For a check that loses nothing.
    pub check: i32,
    /// For leaving the attack of a lesser piece. Walking into one costs as much.
    pub escape: i32,
}

pub struct Picker {
    stage: Stage,
    table_move: Move,
    killer: Move,
    wants_quiet: bool,
    favours: Favours,
    /// If set, noisy moves that gain less are dropped. Otherwise the losing ones come last.
    least_gain: Option<i32>,
    /// The noisy moves, then the quiet ones.
    moves: ArrayVec<Move, { MoveList::CAPACITY }>,
    keys: ArrayVec<Key, { MoveList::CAPACITY }>,
    noisy: usize,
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
            favours: Favours::default(),
            least_gain: None,
            moves: ArrayVec::new(),
            keys: ArrayVec::new(),
            noisy: 0,
        }
    }

    pub fn favour(&mut self, favours: Favours) {
        self.favours = favours;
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

    /// Each stage falls through to the next, which the CPU predicts better than one jump for all.
    #[inline(always)]
    pub fn next(
        &mut self,
        position: &Position,
        history: &History,
        context: &Context,
    ) -> Option<Move> {
        if self.stage == Stage::TableMove {
            self.stage = Stage::GenerateNoisy;
            if let Some(mv) = self.legal_table_move(position) {
                return Some(mv);
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.generate_noisy(position, history);
            self.stage = Stage::GoodNoisy;
        }
        if self.stage == Stage::GoodNoisy {
            if let Some(mv) = self.good_noisy(position, history) {
                return Some(mv);
            }
            self.stage = Stage::GenerateQuiet;
            if let Some(mv) = self.legal_killer(position) {
                return Some(mv);
            }
        }
        if self.wants_quiet && self.stage == Stage::GenerateQuiet {
            self.generate_quiet(position, history, context);
            self.stage = Stage::Quiet;
        }
        if self.wants_quiet && self.stage == Stage::Quiet {
            while let Some((mv, _)) = self.take_best(self.noisy..self.keys.len(), TAKEN) {
                if mv != self.killer {
                    return Some(mv);
                }
            }
        }
        self.stage = Stage::BadNoisy;
        self.take_best(0..self.noisy, TAKEN).map(|(mv, _)| mv)
    }

    fn legal_table_move(&self, position: &Position) -> Option<Move> {
        let mv = self.table_move;
        let wanted = !mv.is_null() && (self.wants_quiet || !is_quiet(position, mv));
        (wanted && position.is_legal(mv)).then_some(mv)
    }

    fn legal_killer(&self, position: &Position) -> Option<Move> {
        let mv = self.killer;
        let is_new = !mv.is_null() && mv != self.table_move;
        let wanted = self.wants_quiet && is_new && is_quiet(position, mv);
        (wanted && position.is_legal(mv)).then_some(mv)
    }

    #[inline(never)]
    fn generate_noisy(&mut self, position: &Position, history: &History) {
        self.generate(position, MoveKind::Noisy, |mv| noisy_score(position, history, mv));
        self.noisy = self.moves.len();
    }

    #[inline(never)]
    fn generate_quiet(&mut self, position: &Position, history: &History, context: &Context) {
        let Favours { check, escape } = self.favours;
        self.generate(position, MoveKind::Quiet, |mv| {
            history.quiet(position, context, mv)
                + escape * context.escapes(position, mv)
                + if is_safe_check(position, context, mv) { check } else { 0 }
        });
    }

    #[inline(always)]
    fn generate(&mut self, position: &Position, kind: MoveKind, score: impl Fn(Move) -> i32) {
        let first = self.moves.len();
        position.for_each_move(kind, |mv| {
            if mv != self.table_move {
                self.moves.push(mv);
            }
        });
        for (index, &mv) in self.moves.iter().enumerate().skip(first) {
            self.keys.push(score(mv) << INDEX_BITS | index as Key);
        }
    }

    fn good_noisy(&mut self, position: &Position, history: &History) -> Option<Move> {
        loop {
            let (mv, key) = self.take_best(0..self.noisy, -DEMOTION / 2)?;
            // A capture that has often worked is forgiven a small loss.
            let least_gain =
                self.least_gain.unwrap_or_else(|| -history.noisy(position, mv) / 64 - 20);
            if exchange::gains_at_least(position, mv, least_gain) {
                return Some(mv);
            }
            if self.least_gain.is_none() {
                self.keys[index(key)] = key - DEMOTION;
            }
        }
    }

    /// Takes the best of these moves if its key is above `floor`. Most nodes end after a move or
    /// two, so finding the best each time beats sorting.
    #[inline(always)]
    fn take_best(&mut self, range: Range<usize>, floor: Key) -> Option<(Move, Key)> {
        let key = self.keys[range].iter().copied().fold(floor, Key::max);
        (key > floor).then(|| {
            self.keys[index(key)] = TAKEN;
            (self.moves[index(key)], key)
        })
    }
}

fn index(key: Key) -> usize {
    key as usize % (1 << INDEX_BITS)
}

#[inline]
fn is_safe_check(position: &Position, context: &Context, mv: Move) -> bool {
    context.gives_check(position, mv) && exchange::gains_at_least(position, mv, 0)
}

/// The most valuable victim first, then by history.
#[inline]
fn noisy_score(position: &Position, history: &History, mv: Move) -> i32 {
    let promotion = if mv.promotion() == Some(Role::Queen) { 800 } else { 0 };
    16 * (100 * position.captured(mv).map_or(0, Role::value) + promotion)
        + history.noisy(position, mv)
}
