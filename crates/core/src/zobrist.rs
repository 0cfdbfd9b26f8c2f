//! The random numbers whose exclusive or is a position's hash.

use crate::{Bitboard, Color, Role, Square};

pub(crate) const BLACK_TO_MOVE: u64 = random(0);

#[inline]
pub(crate) fn piece(color: Color, role: Role, square: Square) -> u64 {
    KEYS[color.index() * 6 + role.index()][square.index()]
}

#[inline]
pub(crate) fn castling(rooks: Bitboard) -> u64 {
    rooks.into_iter().fold(0, |hash, rook| hash ^ KEYS[12][rook.index()])
}

#[inline]
pub(crate) fn en_passant(square: Option<Square>) -> u64 {
    square.map_or(0, |square| KEYS[13][square.index()])
}

/// A row for each piece, one for castling rooks and one for en passant squares.
static KEYS: [[u64; 64]; 14] = {
    let mut keys = [[0; 64]; 14];
    let mut index = 0;
    while index < 14 * 64 {
        keys[index / 64][index % 64] = random(index as u64 + 1);
        index += 1;
    }
    keys
};

/// Output number `index` of the SplitMix64 generator.
const fn random(index: u64) -> u64 {
    let mut bits = (index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
