//! Many puzzles in about 40 bytes each.
//!
//! A record holds, little-endian: the rating and the themes (two bytes each), the occupied squares
//! (eight), the side to move with the en passant square (one), the halfmove clock (one), the move's
//! number (two), half a byte for each piece, and two bytes for each move. A file is [`HEADER`] and
//! then the records, each after a byte with its length.

use std::borrow::Cow;
use std::sync::LazyLock;

use fastrand::Rng;
use tabiya_core::{Bitboard, Color, Move, Piece, Role, Setup, Square};

use super::{Puzzle, Theme, Themes};

const HEADER: &[u8] = b"Tabiya puzzles 1\n";
/// In a piece's half byte, a rook that may castle.
const CASTLING_ROOK: u8 = 6;
const BLACK: u8 = 8;
/// How far from the wanted rating to look, and at how many puzzles before looking further.
const SEARCHES: [(u16, usize); 5] =
    [(60, 50_000), (150, 50_000), (300, 50_000), (600, 50_000), (u16::MAX, usize::MAX)];

/// A set of puzzles.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Puzzles {
    records: Cow<'static, [u8]>,
    /// Where each record's length stands.
    offsets: Vec<u32>,
}

impl Puzzles {
    /// The most moves, of both sides, that a puzzle of a set may have.
    pub const MAX_MOVES: usize = 100;
    /// The most puzzles that a set may have.
    pub const MAX_LEN: usize = 16_000_000;

    /// Tabiya's own.
    pub fn built_in() -> &'static Self {
        static PUZZLES: LazyLock<Puzzles> = LazyLock::new(|| {
            let file = include_bytes!("../../../../assets/puzzles.bin");
            let records = file.strip_prefix(HEADER).expect("assets/puzzles.bin has this version");
            let next = |&offset: &u32| Some(offset + 1 + u32::from(*records.get(offset as usize)?));
            let offsets = std::iter::successors(Some(0), next);
            let offsets = offsets.take_while(|&offset| (offset as usize) < records.len()).collect();
            Puzzles { records: Cow::Borrowed(records), offsets }
        });
        &PUZZLES
    }

    /// The set as a file, in the format of the built-in one.
    pub fn to_bytes(&self) -> Vec<u8> {
        [HEADER, &self.records].concat()
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.offsets.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.offsets.is_empty()
    }

    /// The puzzle at `index`, which must be less than the length.
    pub fn get(&self, index: usize) -> Puzzle {
        unpack(self.record(index)).expect("only valid puzzles are packed")
    }

    /// Every puzzle, in order.
    pub fn iter(&self) -> impl Iterator<Item = Puzzle> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Adds a puzzle, unless that would pass [`MAX_MOVES`](Self::MAX_MOVES) or
    /// [`MAX_LEN`](Self::MAX_LEN).
    #[must_use]
    pub fn push(&mut self, puzzle: &Puzzle) -> bool {
        let fits = puzzle.moves.len() <= Self::MAX_MOVES && self.len() < Self::MAX_LEN;
        if fits {
            let (records, record) = (self.records.to_mut(), pack(puzzle));
            self.offsets.push(records.len() as u32);
            records.push(record.len() as u8);
            records.extend(record);
        }
        fits
    }

    /// A random puzzle of `theme` that is acceptable, as near to `rating` as there is one.
    pub fn choose(
        &self,
        rating: u16,
        theme: Option<Theme>,
        rng: &mut Rng,
        mut is_acceptable: impl FnMut(&Puzzle) -> bool,
    ) -> Option<Puzzle> {
        SEARCHES.into_iter().find_map(|(distance, most)| {
            let first = rng.usize(..self.len().max(1));
            let indices = (first..self.len()).chain(0..first).take(most);
            let fits = |&index: &usize| {
                let (its_rating, themes) = labels(self.record(index));
                its_rating.abs_diff(rating) <= distance
                    && theme.is_none_or(|it| themes.contains(it))
            };
            indices.filter(fits).map(|index| self.get(index)).find(&mut is_acceptable)
        })
    }

    fn record(&self, index: usize) -> &[u8] {
        let offset = self.offsets[index] as usize;
        &self.records[offset + 1..][..self.records[offset].into()]
    }
}

impl std::fmt::Debug for Puzzles {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} puzzles", self.len())
    }
}

fn labels(record: &[u8]) -> (u16, Themes) {
    (u16::from_le_bytes([record[0], record[1]]), Themes(u16::from_le_bytes([record[2], record[3]])))
}

fn pack(puzzle: &Puzzle) -> Vec<u8> {
    let start = &puzzle.start;
    let mut record = Vec::with_capacity(64);
    record.extend(puzzle.rating.to_le_bytes());
    record.extend(puzzle.themes.0.to_le_bytes());
    record.extend(start.occupied().0.to_le_bytes());
    let en_passant = start.en_passant().map_or(0, Square::index) as u8;
    record.extend([
        en_passant << 1 | start.turn().index() as u8,
        start.halfmove_clock().min(255) as u8,
    ]);
    record.extend((start.fullmove_number().min(u16::MAX.into()) as u16).to_le_bytes());
    let mut pieces = start.occupied().into_iter().filter_map(|square| {
        let piece = start.piece_at(square)?;
        let may_castle = start.castling_rooks().contains(square);
        let role = if may_castle { CASTLING_ROOK } else { piece.role.index() as u8 };
        Some(role | (BLACK * piece.color.index() as u8))
    });
    while let Some(low) = pieces.next() {
        record.push(low | pieces.next().unwrap_or(0) << 4);
    }
    record.extend(puzzle.moves.iter().flat_map(|mv| mv.code().to_le_bytes()));
    record
}

fn unpack(record: &[u8]) -> Option<Puzzle> {
    let (rating, themes) = labels(record);
    let (&occupied, rest) = record[4..].split_first_chunk()?;
    let (&[flags, clock, low, high], rest) = rest.split_first_chunk()?;
    let occupied = Bitboard(u64::from_le_bytes(occupied));
    let (pieces, moves) = rest.split_at_checked(occupied.len().div_ceil(2))?;
    let mut setup = Setup {
        turn: Color::ALL[usize::from(flags & 1)],
        en_passant: Square::from_index((flags >> 1).into()).filter(|_| flags > 1),
        halfmove_clock: clock.into(),
        fullmove_number: u16::from_le_bytes([low, high]).into(),
        ..Setup::empty()
    };
    let codes = pieces.iter().flat_map(|byte| [byte & 15, byte >> 4]);
    for (square, code) in occupied.into_iter().zip(codes) {
        let role = Role::ALL.get(usize::from(code % BLACK)).copied();
        if role.is_none() {
            setup.castling |= square;
        }
        let color = Color::ALL[usize::from(code / BLACK)];
        setup.board[square.index()] = Some(Piece::new(color, role.unwrap_or(Role::Rook)));
    }
    let moves = moves.as_chunks().0.iter().map(|&code| Move::from_code(u16::from_le_bytes(code)));
    Some(Puzzle { rating, themes, ..Puzzle::new(setup.position().ok()?, moves.collect())? })
}
