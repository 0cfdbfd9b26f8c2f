//! Castling, by the rules of Chess960, of which standard chess is one case.

use crate::{Bitboard, Color, File, Move, Position, Rank, Square, attacks};

/// The wing that the king castles to.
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
        let rooks = (self.castling_rooks() & back_rank(us)).into_iter();
        rooks
            .filter(move |&rook| !self.is_check() && self.may_castle(us, rook))
            .map(move |rook| Move::castling(self.king(us), rook))
    }

    /// Whether the way is clear and safe, given the right to castle and no check.
    #[inline(always)]
    pub(crate) fn may_castle(&self, us: Color, rook: Square) -> bool {
        let king = self.king(us);
        let side = CastlingSide::of(king, rook);
        let path = |from, file| {
            let to = Square::new(file, back_rank(us));
            attacks::between(from, to) | to
        };
        let king_path = path(king, side.king_file());
        let others: Bitboard = self.occupied() ^ king ^ rook;
        if !((king_path | path(rook, side.rook_file())) & others).is_empty() {
            return false;
        }
        // The rook is lifted too: in Chess960 it may be all that shields the king's new square.
        for square in king_path {
            if self.is_attacked(square, !us, others) {
                return false;
            }
        }
        true
    }
}
