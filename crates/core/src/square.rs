//! Files, ranks and squares.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::Color;

/// A column of the board.
#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum File { A, B, C, D, E, F, G, H }

impl File {
    /// From a to h.
    pub const ALL: [File; 8] =
        [File::A, File::B, File::C, File::D, File::E, File::F, File::G, File::H];

    /// 0 for the a-file, up to 7.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The reverse of [`File::index`].
    #[inline]
    pub const fn from_index(index: usize) -> Option<File> {
        use File::*;
        // A match compiles to nothing, where a look-up in `ALL` would stay a load.
        Some(match index {
            0 => A,
            1 => B,
            2 => C,
            3 => D,
            4 => E,
            5 => F,
            6 => G,
            7 => H,
            _ => return None,
        })
    }

    pub(crate) const fn letter(self) -> char {
        (b'a' + self as u8) as char
    }
}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}

/// A row of the board, counted from White's side.
#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rank { First, Second, Third, Fourth, Fifth, Sixth, Seventh, Eighth }

impl Rank {
    /// From the first to the eighth.
    pub const ALL: [Rank; 8] = {
        use Rank::*;
        [First, Second, Third, Fourth, Fifth, Sixth, Seventh, Eighth]
    };

    /// 0 for the first rank, up to 7.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The reverse of [`Rank::index`].
    #[inline]
    pub const fn from_index(index: usize) -> Option<Rank> {
        use Rank::*;
        Some(match index {
            0 => First,
            1 => Second,
            2 => Third,
            3 => Fourth,
            4 => Fifth,
            5 => Sixth,
            6 => Seventh,
            7 => Eighth,
            _ => return None,
        })
    }

    /// This rank as `color` counts: Black's first is White's eighth.
    #[inline]
    pub const fn relative_to(self, color: Color) -> Rank {
        Rank::from_index(self.index() ^ (7 * color.index())).unwrap()
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char((b'1' + *self as u8) as char)
    }
}

/// One of the 64 squares.
///
/// ```
/// use tabiya_core::{Color, File, Rank, Square};
///
/// let square: Square = "e4".parse()?;
/// assert_eq!(square, Square::new(File::E, Rank::Fifth.relative_to(Color::Black)));
/// assert_eq!((square.offset(1, 2), square.offset(4, 0)), (Some(Square::F6), None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Square {
    A1, B1, C1, D1, E1, F1, G1, H1,
    A2, B2, C2, D2, E2, F2, G2, H2,
    A3, B3, C3, D3, E3, F3, G3, H3,
    A4, B4, C4, D4, E4, F4, G4, H4,
    A5, B5, C5, D5, E5, F5, G5, H5,
    A6, B6, C6, D6, E6, F6, G6, H6,
    A7, B7, C7, D7, E7, F7, G7, H7,
    A8, B8, C8, D8, E8, F8, G8, H8,
}

impl Square {
    /// From a1, b1 and on to h8.
    pub const ALL: [Square; 64] = {
        let mut all = [Square::A1; 64];
        let mut index = 0;
        while index < 64 {
            all[index] = Square::wrapping(index);
            index += 1;
        }
        all
    };

    /// The square where a file and a rank cross.
    #[inline]
    pub const fn new(file: File, rank: Rank) -> Square {
        Square::wrapping(rank.index() * 8 + file.index())
    }

    /// The square whose index is `index` modulo 64.
    #[inline]
    #[allow(unsafe_code)]
    pub(crate) const fn wrapping(index: usize) -> Square {
        // SAFETY: `Square` is a `u8` with a variant for each of 0..64. A safe look-up would add a
        // load to every step of every loop over a bitboard.
        unsafe { std::mem::transmute((index % 64) as u8) }
    }

    /// 0 for a1, 1 for b1, up to 63 for h8.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The reverse of [`Square::index`].
    #[inline]
    pub const fn from_index(index: usize) -> Option<Square> {
        if index < 64 { Some(Square::wrapping(index)) } else { None }
    }

    /// The square's file.
    #[inline]
    pub const fn file(self) -> File {
        File::from_index(self.index() % 8).unwrap()
    }

    /// The square's rank.
    #[inline]
    pub const fn rank(self) -> Rank {
        Rank::from_index(self.index() / 8).unwrap()
    }

    /// The square so many files to the right and ranks up, if it is on the board.
    #[inline]
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Square> {
        let file = (self.index() % 8).wrapping_add_signed(files as isize);
        let rank = (self.index() / 8).wrapping_add_signed(ranks as isize);
        if file < 8 && rank < 8 { Some(Square::wrapping(rank * 8 + file)) } else { None }
    }

    /// Whether it is a light square, as h1 is.
    #[inline]
    pub const fn is_light(self) -> bool {
        (self.file().index() + self.rank().index()) % 2 == 1
    }

    /// The square `step` indices on, for callers who know that it is on the board.
    #[inline]
    pub(crate) const fn shifted(self, step: i8) -> Square {
        Square::wrapping(self.index().wrapping_add_signed(step as isize))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file(), self.rank())
    }
}

/// The text is not the name of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a square from a1 to h8")]
#[non_exhaustive]
pub struct InvalidSquare;

impl FromStr for Square {
    type Err = InvalidSquare;

    fn from_str(name: &str) -> Result<Square, InvalidSquare> {
        match *name.as_bytes() {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => {
                Ok(Square::wrapping(usize::from((rank - b'1') * 8 + (file - b'a'))))
            }
            _ => Err(InvalidSquare),
        }
    }
}
