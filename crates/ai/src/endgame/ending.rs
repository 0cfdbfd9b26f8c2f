//! The material on the board, and what captures and promotions turn it into.

use std::fmt;

use arrayvec::ArrayVec;
use tabiya_core::{Color, Piece, Position, Role};

/// The most pieces besides the kings.
pub(super) const MAX_OTHERS: usize = 3;
pub(super) const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

/// The pieces of an ending that can be solved. It is written like `KRPvKR`, White first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ending {
    /// Those besides the kings, by [`order`], and then white kings as padding.
    others: [Piece; MAX_OTHERS],
    len: u8,
}

/// Why no table holds a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolvable {
    #[error("the position has {0} pieces, and endings are solved up to 5, kings included")]
    TooManyPieces(usize),
    #[error("a position with castling rights cannot be solved")]
    Castling,
}

/// White's before Black's, and the stronger first.
#[inline]
pub(super) fn order(piece: Piece) -> usize {
    8 * piece.color.index() + Role::King.index() - piece.role.index()
}

impl Ending {
    /// The most pieces, kings included, that can be solved.
    pub const MAX_PIECES: usize = MAX_OTHERS + 2;

    /// The ending that a position belongs to.
    pub fn of(position: &Position) -> Result<Ending, Unsolvable> {
        let pieces = position.occupied().len();
        if pieces > Ending::MAX_PIECES {
            return Err(Unsolvable::TooManyPieces(pieces));
        } else if !position.castling_rooks().is_empty() {
            return Err(Unsolvable::Castling);
        }
        let others = position.occupied() & !position.by_role(Role::King);
        Ok(Ending::new(others.into_iter().filter_map(|square| position.piece_at(square))))
    }

    /// The number of pieces, kings included.
    pub fn pieces(self) -> usize {
        self.others().len() + 2
    }

    /// Whether it is solved in moments, and so without being asked for: up to four pieces.
    pub fn is_small(self) -> bool {
        self.pieces() <= 4
    }

    #[inline]
    pub(super) fn new(pieces: impl IntoIterator<Item = Piece>) -> Ending {
        let mut pieces: ArrayVec<_, MAX_OTHERS> = pieces.into_iter().collect();
        pieces.sort_unstable_by_key(|&piece| order(piece));
        let padding = Piece::new(Color::White, Role::King);
        let others = std::array::from_fn(|i| pieces.get(i).copied().unwrap_or(padding));
        Ending { others, len: pieces.len() as u8 }
    }

    /// The pieces besides the kings.
    #[inline]
    pub(super) fn others(&self) -> &[Piece] {
        &self.others[..usize::from(self.len)]
    }

    #[inline]
    pub(super) fn has_pawns(self) -> bool {
        self.others.iter().any(|piece| piece.role == Role::Pawn)
    }

    /// If not, the ending has no table.
    #[inline]
    pub(super) fn white_may_win(self) -> bool {
        match self.others() {
            [] | [Piece { role: Role::Knight | Role::Bishop, .. }] => false,
            [first, ..] => first.color == Color::White,
        }
    }

    pub(super) fn with_colors_swapped(self) -> Ending {
        Ending::new(self.others().iter().map(|piece| Piece::new(!piece.color, piece.role)))
    }

    /// The tables that this one is made from, and itself, each after those that it needs.
    pub(super) fn add_tables_to(self, tables: &mut Vec<Ending>) {
        if !self.white_may_win() || tables.contains(&self) {
            return;
        }
        for (i, piece) in self.others().iter().enumerate() {
            let rest = self.others().iter().enumerate().filter(|&(j, _)| j != i).map(|(_, &p)| p);
            Ending::new(rest.clone()).add_tables_to(tables);
            for role in PROMOTIONS.into_iter().filter(|_| piece.role == Role::Pawn) {
                let promoted = Piece::new(piece.color, role);
                Ending::new(rest.clone().chain([promoted])).add_tables_to(tables);
            }
        }
        tables.push(self);
    }

    /// Every table that play from this ending can come to need, the small ones first, and each
    /// after those that it needs.
    pub(super) fn tables(self) -> Vec<Ending> {
        let mut tables = Vec::new();
        self.add_tables_to(&mut tables);
        self.with_colors_swapped().add_tables_to(&mut tables);
        tables.sort_by_key(|ending| ending.pieces());
        tables
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = |color| {
            let side = self.others().iter().filter(|piece| piece.color == color);
            side.map(|piece| piece.role.letter()).collect::<String>()
        };
        f.pad(&format!("K{}vK{}", letters(Color::White), letters(Color::Black)))
    }
}
