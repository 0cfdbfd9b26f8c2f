//! Finding the games that pass through a position, or through one of a kind.

use std::ops::Range;

use tabiya_core::{Bitboard, Move, Position, Rank, Setup, Square};

use super::board::{Board, Replay};
use super::segment::Segment;

/// What a search looks for on the board.
pub(crate) trait Target: Sync {
    /// The [phase](Board::phase), if every board that is looked for has the same.
    fn phase(&self) -> Option<u64> {
        None
    }

    fn most_men(&self) -> u8;

    fn is_on(&self, board: &Board) -> bool;

    /// Whether no moves could lead from `board` to it. It need not notice at once.
    fn is_past(&self, board: &Board) -> bool;
}

/// Where a game first meets a target.
#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub ply: usize,
    pub next: Option<Move>,
}

/// A set of a segment's slots.
#[derive(Clone)]
pub(crate) struct Slots(Vec<u64>);

impl Slots {
    pub fn all(len: usize) -> Slots {
        let mut words = vec![u64::MAX; len / 64];
        words.extend((!len.is_multiple_of(64)).then_some((1 << (len % 64)) - 1));
        Slots(words)
    }

    pub fn none(len: usize) -> Slots {
        Slots(vec![0; len.div_ceil(64)])
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn insert(&mut self, slot: usize) {
        self.0[slot / 64] |= 1 << (slot % 64);
    }

    #[inline]
    pub fn contains(&self, slot: usize) -> bool {
        self.0[slot / 64] >> (slot % 64) & 1 != 0
    }

    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(usize) -> bool) {
        for (index, word) in self.0.iter_mut().enumerate() {
            for bit in Bitboard(*word) {
                *word ^= u64::from(!keep(64 * index + bit.index())) << bit.index();
            }
        }
    }

    #[inline]
    fn within(&self, range: Range<usize>) -> SlotsIn<'_> {
        let index = range.start / 64;
        let word = self.0.get(index).map_or(0, |word| word & u64::MAX << (range.start % 64));
        SlotsIn { words: &self.0, index, word, end: range.end }
    }
}

pub(crate) struct SlotsIn<'a> {
    words: &'a [u64],
    index: usize,
    /// What is left of `words[index]`.
    word: u64,
    end: usize,
}

impl Iterator for SlotsIn<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.word == 0 {
            self.index += 1;
            self.word = *self.words.get(self.index).filter(|_| 64 * self.index < self.end)?;
        }
        let slot = 64 * self.index + self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        (slot < self.end).then_some(slot)
    }
}

/// Calls `found` for each run of the games `among` that meet the target by the same moves.
pub(crate) fn scan(
    segment: &Segment,
    among: &Slots,
    target: &impl Target,
    mut found: impl FnMut(Hit, SlotsIn),
) {
    let mut candidates = among.clone();
    if let Some(phase) = target.phase() {
        segment.narrow_to_phase(phase, &mut candidates.0);
    }
    let (men, shared, most_men) = (segment.men(), segment.shared(), target.most_men());
    let mut from = 0;
    while let Some(slot) = candidates.within(from..men.len()).find(|&it| men[it] <= most_men) {
        let (hit, read) = find(segment.moves(slot), target);
        let alike = shared[slot + 1..].iter().take_while(|&&it| usize::from(it) >= read).count();
        from = slot + 1 + alike;
        if let Some(hit) = hit {
            found(hit, candidates.within(slot..from));
        }
    }
}

/// Also tells how many bytes the answer depends on. The end of the game counts as one.
#[inline(always)]
pub(crate) fn find(moves: &[u8], target: &impl Target) -> (Option<Hit>, usize) {
    let mut replay = Replay::new(moves);
    for ply in 0.. {
        let is_found = target.is_on(&replay.board);
        if !is_found && target.is_past(&replay.board) {
            // The first byte says whether the game starts from the usual position.
            return (None, (moves.len() - replay.rest.len()).max(1));
        }
        let next = replay.next();
        if is_found || next.is_none() {
            let read = moves.len() - replay.rest.len() + usize::from(next.is_none());
            return (is_found.then_some(Hit { ply, next }), read);
        }
    }
    (None, usize::MAX)
}

/// Those of each side's pawns that are at home. None returns there.
pub(crate) fn home_pawns([white, black]: [u64; 2]) -> [u64; 2] {
    [white & Bitboard::from(Rank::Second).0, black & Bitboard::from(Rank::Seventh).0]
}

#[inline(always)]
pub(crate) fn lacks_pawns(board: &Board, wanted: [u64; 2]) -> bool {
    let pawns = board.pawns();
    wanted[0] & !pawns[0] | wanted[1] & !pawns[1] != 0
}

/// One position, compared as for repetition.
pub(crate) struct Exact {
    board: Board,
    home_pawns: [u64; 2],
    en_passant: Option<Square>,
    /// Where a capture en passant would be legal, had a pawn just passed.
    capturable: Bitboard,
}

impl Exact {
    pub fn new(position: &Position) -> Exact {
        let board = Board::new(position);
        let allows = |&square: &Square| {
            let position = Setup { en_passant: Some(square), ..position.setup() }.position();
            position.is_ok_and(|it| it.en_passant().is_some())
        };
        let passable = Bitboard::from(Rank::Sixth.relative_to(position.turn()));
        Exact {
            home_pawns: home_pawns(board.pawns()),
            en_passant: position.en_passant(),
            capturable: passable.into_iter().filter(allows).collect(),
            board,
        }
    }
}

impl Target for Exact {
    fn phase(&self) -> Option<u64> {
        Some(self.board.phase())
    }

    fn most_men(&self) -> u8 {
        self.board.men
    }

    #[inline(always)]
    fn is_on(&self, board: &Board) -> bool {
        board.material == self.board.material
            && board.pawns() == self.board.pawns()
            && board.is_like(&self.board)
            && board.passed_square().filter(|&it| self.capturable.contains(it)) == self.en_passant
    }

    #[inline(always)]
    fn is_past(&self, board: &Board) -> bool {
        board.men < self.board.men || lacks_pawns(board, self.home_pawns)
    }
}
