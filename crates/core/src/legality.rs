//! Questions about one move or one square, answered without generating every move.

use crate::castling::back_rank;
use crate::{Bitboard, Color, Move, MoveList, Position, Rank, Role, Square, attacks};

impl Position {
    /// Whether the move is one of [`Position::legal_moves`].
    #[inline]
    pub fn is_legal(&self, mv: Move) -> bool {
        let (from, to) = (mv.from(), mv.to());
        if mv.is_castle() {
            return self.castles().any(|castle| castle == mv);
        }
        self.role_at(from).is_some_and(|role| {
            let promotion = mv.promotion().unwrap_or(Role::Queen);
            mv == self.move_between(role, from, to, promotion)
                && self.origins(role, to).contains(from)
        })
    }

    /// The legal moves of one role to one square, castling left out.
    #[inline]
    pub fn moves_to(&self, role: Role, to: Square) -> MoveList {
        let choices = if self.promotes(role, to) { Role::PROMOTIONS.len() } else { 1 };
        let mut moves = MoveList::default();
        for from in self.origins(role, to) {
            for &promotion in &Role::PROMOTIONS[..choices] {
                moves.push(self.move_between(role, from, to, promotion));
            }
        }
        moves
    }

    #[inline]
    fn promotes(&self, role: Role, to: Square) -> bool {
        role == Role::Pawn && to.rank() == back_rank(!self.turn())
    }

    /// The move with the flags that it needs here. Only a promoting pawn looks at `promotion`.
    #[inline]
    pub(crate) fn move_between(
        &self,
        role: Role,
        from: Square,
        to: Square,
        promotion: Role,
    ) -> Move {
        if self.promotes(role, to) {
            Move::promoting(from, to, promotion)
        } else if role == Role::Pawn && self.en_passant() == Some(to) {
            Move::en_passant(from, to)
        } else {
            Move::normal(from, to)
        }
    }

    /// The pieces of a role that can legally move to a square.
    #[inline]
    pub(crate) fn origins(&self, role: Role, to: Square) -> Bitboard {
        let (us, occupied) = (self.turn(), self.occupied());
        let king = self.king(us);
        if self.by_color(us).contains(to) {
            return Bitboard::EMPTY;
        }
        let reaching = match role {
            Role::King if self.is_covered(to, !us, occupied ^ king) => return Bitboard::EMPTY,
            Role::King => return attacks::king(to) & king,
            Role::Pawn if self.en_passant() == Some(to) => {
                return self.en_passant_capturers(us, to);
            }
            _ if !self.answers_to_check(king).contains(to) => return Bitboard::EMPTY,
            Role::Pawn if !occupied.contains(to) => {
                let back = -attacks::forward(us);
                let behind = Bitboard::from(to).shifted(back);
                behind | (behind & !occupied & Rank::Third.relative_to(us)).shifted(back)
            }
            Role::Pawn => attacks::pawn(!us, to),
            _ => {
                let (diagonal, straight) = (attacks::bishop_rays(to), attacks::rook_rays(to));
                let reach = [attacks::knight(to), diagonal, straight, diagonal | straight];
                let aligned = reach[role.index() - Role::Knight.index()] & self.pieces(us, role);
                unblocked(aligned, to, occupied)
            }
        };
        reaching & self.pieces(us, role) & (!self.pinned() | attacks::line(king, to))
    }

    /// [`Position::is_attacked`] by way of [`unblocked`].
    #[inline]
    fn is_covered(&self, square: Square, by: Color, occupied: Bitboard) -> bool {
        let aligned = attacks::pawn(!by, square) & self.by_role(Role::Pawn)
            | attacks::knight(square) & self.by_role(Role::Knight)
            | attacks::king(square) & self.by_role(Role::King)
            | attacks::bishop_rays(square) & self.diagonal_sliders()
            | attacks::rook_rays(square) & self.straight_sliders();
        !unblocked(aligned & self.by_color(by), square, occupied).is_empty()
    }

    /// The pawns of `us` that can capture en passant on `to` and leave their king safe. Two pawns
    /// leave their squares at once, which pins do not cover, so each capture is tried.
    #[inline(always)]
    pub(crate) fn en_passant_capturers(&self, us: Color, to: Square) -> Bitboard {
        let mut capturers = attacks::pawn(!us, to) & self.pieces(us, Role::Pawn);
        for from in capturers {
            let occupied = self.occupied() ^ from ^ to ^ to.shifted(-attacks::forward(us));
            if self.is_attacked(self.king(us), !us, occupied) {
                capturers ^= from;
            }
        }
        capturers
    }

    /// Whether a piece of `by` attacks the square, with only the pieces in `occupied` on the board.
    #[inline(always)]
    pub(crate) fn is_attacked(&self, square: Square, by: Color, occupied: Bitboard) -> bool {
        let attackers = attacks::pawn(!by, square) & self.by_role(Role::Pawn)
            | attacks::knight(square) & self.by_role(Role::Knight)
            | attacks::king(square) & self.by_role(Role::King)
            | attacks::bishop(square, occupied) & self.diagonal_sliders()
            | attacks::rook(square, occupied) & self.straight_sliders();
        !(attackers & self.by_color(by) & occupied).is_empty()
    }
}

/// Those of `pieces` that have nothing between them and `to`. Replaying games never meets the same
/// blockers twice, so the large tables of slider attacks would miss the cache at every move.
#[inline(always)]
fn unblocked(pieces: Bitboard, to: Square, occupied: Bitboard) -> Bitboard {
    pieces.into_iter().filter(|&from| (attacks::between(from, to) & occupied).is_empty()).collect()
}
