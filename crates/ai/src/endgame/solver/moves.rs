//! Moves that stay within an ending, forwards and backwards.
//!
//! They are found as if there were no black king. A move exists only for those of its squares that
//! are not on the move's way, which callers mask out.

use tabiya_core::{Bitboard, Color, File, Piece, Rank, Role, Square, attacks};

const PAWN_RANKS: Bitboard = Bitboard(0x00ff_ffff_ffff_ff00);

/// The squares one rank ahead, as `color` sees it.
#[inline]
pub fn ahead(color: Color, squares: Bitboard) -> Bitboard {
    Bitboard(if color == Color::White { squares.0 << 8 } else { squares.0 >> 8 })
}

/// Where a piece can go without capturing or promoting.
#[inline]
pub fn destinations(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    if piece.role != Role::Pawn {
        return attacks::of(piece, from, occupied) & !occupied;
    }
    let step = ahead(piece.color, from.into()) & !occupied & PAWN_RANKS;
    step | ahead(piece.color, step) & !occupied & Rank::Fourth.relative_to(piece.color)
}

/// Where a piece can have come from without capturing or promoting.
#[inline]
pub fn origins(piece: Piece, to: Square, occupied: Bitboard) -> Bitboard {
    if piece.role != Role::Pawn {
        return attacks::of(piece, to, occupied) & !occupied;
    }
    let step = ahead(!piece.color, to.into()) & !occupied & PAWN_RANKS;
    step | ahead(!piece.color, step) & !occupied & Rank::Second.relative_to(piece.color)
}

/// The squares a king's move from any of these.
#[inline]
pub fn king_steps(squares: Bitboard) -> Bitboard {
    let left = (squares & !Bitboard::from(File::A)).0 >> 1;
    let right = (squares & !Bitboard::from(File::H)).0 << 1;
    let abreast = left | squares.0 | right;
    Bitboard(left | right | abreast << 8 | abreast >> 8)
}
