//! Colours, roles and pieces.

use std::fmt;
use std::ops::Not;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Color {
    White,
    Black,
}

impl Color {
    /// White, then Black.
    pub const ALL: [Color; 2] = [Color::White, Color::Black];

    /// 0 for White, 1 for Black.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    #[inline]
    pub(crate) const fn from_white(white: bool) -> Color {
        if white { Color::White } else { Color::Black }
    }
}

impl Not for Color {
    type Output = Color;

    #[inline]
    fn not(self) -> Color {
        Color::from_white(self == Color::Black)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["White", "Black"][self.index()])
    }
}

/// A kind of piece, without its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    /// Every role, from pawn to king.
    pub const ALL: [Role; 6] =
        [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King];

    /// What a pawn may become.
    pub(crate) const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Knight, Role::Rook, Role::Bishop];

    /// The role's place in [`Role::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// What it counts for as material, in pawns: 1, 3, 3, 5 and 9. The king is never traded, and
    /// counts for nothing.
    #[inline]
    pub const fn value(self) -> i32 {
        [1, 3, 3, 5, 9, 0][self.index()]
    }

    /// The English capital letter, such as `N`.
    #[inline]
    pub const fn letter(self) -> char {
        b"PNBRQK"[self.index()] as char
    }

    /// Reads an English piece letter in either case.
    #[inline]
    pub fn from_letter(letter: char) -> Option<Role> {
        Role::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_uppercase())
    }

    /// The English name in lower case, such as `knight`.
    pub const fn name(self) -> &'static str {
        ["pawn", "knight", "bishop", "rook", "queen", "king"][self.index()]
    }
}

/// A role of one colour.
///
/// ```
/// use tabiya_core::{Color, Piece, Position, Role, Square};
///
/// let queen = Piece::new(!Color::White, Role::Queen);
/// assert_eq!(Position::initial().piece_at(Square::D8), Some(queen));
/// assert_eq!((queen.fen_char(), queen.role.value()), ('q', 9));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub color: Color,
    pub role: Role,
}

impl Piece {
    /// The piece of this colour and role.
    #[inline]
    pub const fn new(color: Color, role: Role) -> Piece {
        Piece { color, role }
    }

    /// The letter in a FEN: capital for White, small for Black.
    pub const fn fen_char(self) -> char {
        match self.color {
            Color::White => self.role.letter(),
            Color::Black => self.role.letter().to_ascii_lowercase(),
        }
    }

    /// The reverse of [`Piece::fen_char`].
    pub fn from_fen_char(letter: char) -> Option<Piece> {
        let color = Color::from_white(letter.is_ascii_uppercase());
        Some(Piece::new(color, Role::from_letter(letter)?))
    }
}
