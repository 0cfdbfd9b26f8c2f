//! Moves and lists of moves.

use std::fmt;
use std::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

use crate::{CastlingNotation, CastlingSide, Role, Square};

/// A move, in 16 bits. Castling is the king's move onto its own rook.
///
/// Moves come from a [`Position`](crate::Position): its legal moves, or its parsers.
///
/// ```
/// use tabiya_core::{Position, Role, Square};
///
/// let mv = Position::from_fen("7k/P7/8/8/8/8/8/K7 w - - 0 1")?.parse_san("a8=N")?;
/// assert_eq!((mv.from(), mv.to(), mv.promotion()), (Square::A7, Square::A8, Some(Role::Knight)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u16);

const KIND: u16 = 0xf000;
const CASTLE: u16 = 0x1000;
const EN_PASSANT: u16 = 0x2000;
/// The two bits below it tell the new role, counted from the knight.
const PROMOTION: u16 = 0x4000;

impl Move {
    /// Passing the turn, which analysis uses and the rules do not allow.
    pub const NULL: Move = Move(0);

    /// A move that is no castling, promotion or capture en passant. It may well be illegal.
    #[doc(hidden)]
    #[inline]
    pub const fn normal(from: Square, to: Square) -> Move {
        Move(from as u16 | (to as u16) << 6)
    }

    #[inline]
    pub(crate) const fn castling(king: Square, rook: Square) -> Move {
        Move(Move::normal(king, rook).0 | CASTLE)
    }

    #[inline]
    pub(crate) const fn en_passant(from: Square, to: Square) -> Move {
        Move(Move::normal(from, to).0 | EN_PASSANT)
    }

    #[inline]
    pub(crate) const fn promoting(from: Square, to: Square, role: Role) -> Move {
        Move(Move::normal(from, to).0 | PROMOTION | (role as u16 - 1) << 12)
    }

    /// The square that the piece leaves.
    #[inline]
    pub const fn from(self) -> Square {
        Square::wrapping(self.0 as usize)
    }

    /// The square that the piece reaches; when castling, the square of the king's own rook.
    #[inline]
    pub const fn to(self) -> Square {
        Square::wrapping(self.0 as usize >> 6)
    }

    /// Where the king lands when castling; [`Move::to`] for any other move.
    #[inline]
    pub fn king_destination(self) -> Square {
        if self.is_castle() {
            Square::new(CastlingSide::of(self.from(), self.to()).king_file(), self.to().rank())
        } else {
            self.to()
        }
    }

    /// What the pawn becomes.
    #[inline]
    pub const fn promotion(self) -> Option<Role> {
        if self.0 & PROMOTION == 0 {
            None
        } else {
            Some(Role::ALL[(self.0 as usize >> 12 & 3) + 1])
        }
    }

    /// Whether it is castling.
    #[inline]
    pub const fn is_castle(self) -> bool {
        self.0 & KIND == CASTLE
    }

    /// Whether it captures en passant.
    #[inline]
    pub const fn is_en_passant(self) -> bool {
        self.0 & KIND == EN_PASSANT
    }

    /// Whether it is [`Move::NULL`].
    #[inline]
    pub const fn is_null(self) -> bool {
        self.0 == 0
    }

    /// The move as a number, for hash tables. The encoding may change between versions.
    #[inline]
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// The reverse of [`Move::to_bits`]. Any number gives a move, though seldom a legal one.
    #[inline]
    pub const fn from_bits(bits: u16) -> Move {
        Move(bits)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.uci(CastlingNotation::Chess960))
    }
}

/// Moves of one position, held without allocating. Use it as a slice.
///
/// ```
/// use tabiya_core::{Position, Square};
///
/// let mut moves = Position::initial().legal_moves();
/// moves.retain(|mv| mv.from() == Square::G1);
/// assert_eq!(moves.len(), 2);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveList(ArrayVec<Move, { MoveList::CAPACITY }>);

impl MoveList {
    /// No position has more legal moves: a king has 10 at most, and 15 queens 27 each.
    pub const CAPACITY: usize = 10 + 15 * 27;

    #[inline]
    pub(crate) fn push(&mut self, mv: Move) {
        self.0.push(mv);
    }

    /// Keeps only the moves that `keep` accepts.
    pub fn retain(&mut self, mut keep: impl FnMut(&Move) -> bool) {
        self.0.retain(|mv| keep(mv));
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl DerefMut for MoveList {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.0
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = arrayvec::IntoIter<Move, { MoveList::CAPACITY }>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = std::slice::Iter<'a, Move>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
