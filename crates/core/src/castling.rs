//! Castling, by the rules of Chess960, of which standard chess is one case.

use crate::{Bitboard, Color, File, Move, Position, Rank, Square, attacks};

/// The wing that the king castles to.
///
/// ```
/// use tabiya_core::{CastlingSide, Position, Square};
///
/// let position = Position::from_fen("4k3/8/8/8/8/8/8/4K2R w K - 0 1")?;
/// let [short, long] = [CastlingSide::King, CastlingSide::Queen].map(|side| position.castle(side));
/// assert_eq!(short.map(|mv| (mv.to(), mv.king_destination())), Some((Square::H1, Square::G1)));
/// assert_eq!(long, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CastlingSide {
    /// Towards the h-file: `O-O`.
    King,
    /// Towards the a-file: `O-O-O`.
    Queen,
}

impl CastlingSide {
    /// The side of the king that the rook stands on.
    #[inline]
    pub(crate) fn of(king: Square, rook: Square) -> CastlingSide {
        if rook > king { CastlingSide::King } else { CastlingSide::Queen }
    }

    #[inline]
    pub(crate) fn king_file(self) -> File {
        if self == CastlingSide::King { File::G } else { File::C }
    }

    #[inline]
    pub(crate) fn rook_file(self) -> File {
        if self == CastlingSide::King { File::F } else { File::D }
    }
}

#[inline]
pub(crate) fn back_rank(color: Color) -> Rank {
    Rank::First.relative_to(color)
}

/// Whether standard chess can castle with a king and a rook on these files.
pub(crate) fn is_standard(king: Square, rook: Square) -> bool {
    king.file() == File::E && matches!(rook.file(), File::A | File::H)
}

impl Move {
    /// Where the rook lands when castling; `None` for any other move.
    #[inline]
    pub fn rook_destination(self) -> Option<Square> {
        let side = CastlingSide::of(self.from(), self.to());
        self.is_castle().then(|| Square::new(side.rook_file(), self.to().rank()))
    }
}

impl Position {
    /// Castling to this side, if it is legal now.
    #[inline]
    pub fn castle(&self, side: CastlingSide) -> Option<Move> {
        self.castles().find(|mv| CastlingSide::of(mv.from(), mv.to()) == side)
    }

    /// Whether a castling right exists that standard chess cannot have.
    pub fn needs_chess960(&self) -> bool {
        Color::ALL.into_iter().any(|color| {
            let mut rooks = (self.castling_rooks() & back_rank(color)).into_iter();
            rooks.any(|rook| !is_standard(self.king(color), rook))
        })
    }

    /// The legal ways to castle.
    #[inline]
    pub(crate) fn castles(&self) -> impl Iterator<Item = Move> {
        let us = self.turn();
        let king = self.king(us);
        let is_legal = move |&rook: &Square| {
            self.castling_path(us, rook).is_some_and(|path| self.safe_for_king(us, path) == path)
        };
        let rooks = (self.castling_rooks() & back_rank(us)).into_iter();
        rooks.filter(is_legal).map(move |rook| Move::castling(king, rook))
    }

    /// The squares that the king would enter, if nothing but an attack on one of them could keep
    /// it from castling with this rook, which has the right to.
    #[inline(always)]
    pub(crate) fn castling_path(&self, us: Color, rook: Square) -> Option<Bitboard> {
        let king = self.king(us);
        let side = CastlingSide::of(king, rook);
        let path = |from, file| {
            let to = Square::new(file, back_rank(us));
            attacks::between(from, to) | to
        };
        let king_path = path(king, side.king_file());
        let in_the_way =
            (king_path | path(rook, side.rook_file())) & (self.occupied() ^ king ^ rook);
        // In Chess960 the rook can be pinned along the rank.
        (in_the_way | self.checkers() | self.pinned() & rook).is_empty().then_some(king_path)
    }
}
