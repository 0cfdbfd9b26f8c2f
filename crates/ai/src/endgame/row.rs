//! Distances to mate for 64 positions at once.

use tabiya_core::{Bitboard, Square};

/// The distance of a position that White does not win.
pub const NEVER: u8 = u8::MAX;

/// The moves to mate for each square of the black king. Word `n` holds bit `n` of all 64 numbers,
/// so that comparing, choosing and mirroring them takes a few operations on bitboards.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row([u64; Row::WORDS]);

impl Row {
    pub const WORDS: usize = 8;
    pub const BYTES: usize = size_of::<Row>();

    /// The same distance on every square.
    #[inline]
    pub fn all(distance: u8) -> Row {
        Row(std::array::from_fn(|bit| u64::from(distance >> bit & 1).wrapping_neg()))
    }

    #[inline]
    pub fn get(&self, square: Square) -> u8 {
        self.0.iter().rev().fold(0, |high, word| high << 1 | (word >> square.index() & 1) as u8)
    }

    /// Takes the distances of `other` on these squares.
    #[inline]
    pub fn set(&mut self, squares: Bitboard, other: &Row) {
        for (word, other) in self.0.iter_mut().zip(other.0) {
            *word ^= (*word ^ other) & squares.0;
        }
    }

    /// Takes the distances of `other` on those of these squares where they are shorter.
    #[inline]
    pub fn shorten(&mut self, squares: Bitboard, other: &Row) {
        self.set(squares & other.shorter_than(self), other);
    }

    /// Takes the distances of `other` on those of these squares where they are longer.
    #[inline]
    pub fn lengthen(&mut self, squares: Bitboard, other: &Row) {
        self.set(squares & self.shorter_than(other), other);
    }

    #[inline]
    fn shorter_than(&self, other: &Row) -> Bitboard {
        Bitboard(self.0.iter().zip(other.0).fold(0, |lower, (a, b)| !a & b | !(a ^ b) & lower))
    }

    /// The squares whose distance is at most this.
    #[inline]
    pub fn within(&self, distance: u8) -> Bitboard {
        !Row::all(distance).shorter_than(self)
    }

    /// The squares whose distance is [`NEVER`].
    #[inline]
    pub fn never(&self) -> Bitboard {
        Bitboard(self.0.iter().fold(!0, |all, word| all & word))
    }

    /// The least distance on these squares; [`NEVER`] if there are none.
    #[inline]
    pub fn shortest(&self, squares: Bitboard) -> u8 {
        let (mut left, mut distance) = (squares.0, 0);
        for word in self.0.iter().rev() {
            let clear = left & !word;
            distance = distance << 1 | u8::from(clear == 0);
            left = if clear == 0 { left } else { clear };
        }
        distance
    }

    #[inline]
    pub fn one_move_longer(mut self) -> Row {
        let mut carry = !self.never().0;
        for word in &mut self.0 {
            (*word, carry) = (*word ^ carry, *word & carry);
        }
        self
    }

    /// Moves the distances to other squares.
    #[inline]
    pub fn map(&self, mirror: impl Fn(Bitboard) -> Bitboard) -> Row {
        Row(self.0.map(|word| mirror(Bitboard(word)).0))
    }

    /// The words as they are stored, chosen to compress well: distances in Gray code, so that near
    /// ones differ in few bits, and on the squares that are not `legal` whatever fits the rest.
    #[inline]
    pub fn encode(&self, legal: Bitboard) -> [u64; Row::WORDS] {
        std::array::from_fn(|bit| {
            let word = self.0[bit] ^ self.0.get(bit + 1).unwrap_or(&0);
            if word | !legal.0 == !0 { !0 } else { word & legal.0 }
        })
    }

    #[inline]
    pub fn decode(mut words: [u64; Row::WORDS]) -> Row {
        for bit in (1..Row::WORDS).rev() {
            words[bit - 1] ^= words[bit];
        }
        Row(words)
    }
}
