//! Numbers for positions and moves that never change, so that files can hold them.

use crate::{Move, Position};

impl Position {
    /// A number that is the same in every version and on every platform. Positions that are equal
    /// as for repetition have the same key; two others share one by a chance of one in 2⁶⁴.
    ///
    /// ```
    /// use tabiya_core::Position;
    ///
    /// let mut position = Position::initial();
    /// for san in ["Nf3", "Nf6", "Ng1", "Ng8"] {
    ///     position = position.play(position.parse_san(san)?)?;
    /// }
    /// assert_eq!(position.key(), Position::initial().key());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn key(&self) -> u64 {
        self.hash()
    }
}

impl Move {
    /// A number that is the same in every version. From the lowest bit: six for the origin and six
    /// for [`to`](Self::to), with a1 as 0 and b1 as 1; then 1 for castling, 2 for en passant, or 4
    /// to 7 for a promotion to a knight, bishop, rook or queen. [`Move::NULL`] is 0.
    #[inline]
    pub const fn code(self) -> u16 {
        self.to_bits()
    }

    /// The reverse of [`Move::code`]. Any number gives a move: ask [`Position::is_legal`] before
    /// playing one that a file gave.
    #[inline]
    pub const fn from_code(code: u16) -> Move {
        Move::from_bits(code)
    }
}

/// Users' files hold these numbers. If the hash or the bits of a move have to change, the key and
/// the code need their own copy of the old way.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Bitboard, Color, Role, Square, zobrist};

    const SPECIAL: &str = "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1";

    #[test]
    fn keys_never_change() {
        assert_eq!(Position::initial().key(), 0x92ad_1dbe_0af0_6276);
        assert_eq!(Position::from_fen(SPECIAL).unwrap().key(), 0xbdfd_885c_6018_62ab);
        assert_eq!(
            Position::from_fen("4k3/8/8/8/8/8/8/4K3 b - - 9 9").unwrap().key(),
            0x7052_7d40_d97f_e79e
        );
    }

    #[test]
    fn no_part_of_a_key_ever_changes() {
        let parts = Square::ALL.into_iter().flat_map(|square| {
            let pieces =
                Color::ALL.map(|color| Role::ALL.map(|it| zobrist::piece(color, it, square)));
            let rights =
                [zobrist::castling(Bitboard::from(square)), zobrist::en_passant(Some(square))];
            pieces.into_iter().flatten().chain(rights)
        });
        assert_eq!(
            parts.fold(0, |sum: u64, part| sum.wrapping_mul(31) ^ part),
            0x9a61_f771_2d56_3c2a
        );
    }

    #[test]
    fn codes_never_change() {
        let position = Position::from_fen(SPECIAL).unwrap();
        let codes = [
            ("--", 0),
            ("Rb1", 0x0040),
            ("O-O", 0x11c4),
            ("exd6", 0x2ae4),
            ("b8=N", 0x4e71),
            ("b8=B", 0x5e71),
            ("b8=R", 0x6e71),
            ("bxa8=Q", 0x7e31),
        ];
        for (san, code) in codes {
            let mv = position.parse_san(san).unwrap();
            assert_eq!((mv.code(), Move::from_code(code)), (code, mv), "{san}");
        }
    }
}
