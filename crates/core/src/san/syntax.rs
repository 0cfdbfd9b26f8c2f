//! A move as it is spelled, before any position is consulted.

use crate::{CastlingSide, File, Rank, Role, Square};

/// What the text of a move says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum San {
    Normal(Pattern),
    Castle(CastlingSide),
    Null,
}

/// The parts of a move that were spelled out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pattern {
    /// `None` for a pawn's move, and for plain coordinates.
    pub role: Option<Role>,
    pub file: Option<File>,
    pub rank: Option<Rank>,
    pub to: Square,
    pub promotion: Option<Role>,
}

/// The letters by which a language other than English names the pieces.
#[derive(Debug)]
pub(crate) struct Language {
    pub name: &'static str,
    /// King, queen, rook, bishop, knight and, if it has one, pawn.
    pub letters: &'static [&'static str],
}

const LETTERED: [Role; 6] =
    [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];

/// The hyphen and what word processors turn it into.
const DASHES: [&str; 7] = ["-", "‐", "‑", "‒", "–", "—", "−"];

/// The length of the dash that `text` starts with.
pub(crate) fn dash(text: &[u8]) -> Option<usize> {
    match text.first()? {
        b'-' => Some(1),
        0xE2 => DASHES.iter().find(|dash| text.starts_with(dash.as_bytes())).map(|dash| dash.len()),
        // Windows-1252, which is split into games before it is decoded.
        0x96 | 0x97 => Some(1),
        _ => None,
    }
}

impl San {
    /// Reads the move that `text` starts with, and tells how many bytes it takes, check marks
    /// included. Pieces are named in `language`, by default English, or by figurines.
    #[inline]
    pub(crate) fn parse(text: &[u8], language: Option<&Language>) -> Option<(Self, usize)> {
        let mut cursor = Cursor { text, at: 0, language };
        let san = match cursor.peek() {
            b'O' | b'o' | b'0' | b'Z' | b'-' | b'@' | 0xE2 => cursor.special(),
            _ => None,
        };
        let san = match san {
            Some(san) => san,
            None => Self::Normal(cursor.pattern()?),
        };
        cursor.skip_marks();
        Some((san, cursor.at))
    }
}

struct Cursor<'a> {
    text: &'a [u8],
    at: usize,
    language: Option<&'a Language>,
}

impl Cursor<'_> {
    #[inline]
    fn peek(&self) -> u8 {
        self.text.get(self.at).copied().unwrap_or(0)
    }

    #[inline]
    fn rest(&self) -> &[u8] {
        self.text.get(self.at..).unwrap_or_default()
    }

    #[inline]
    fn eat(&mut self, word: &str) -> bool {
        let found = self.rest().starts_with(word.as_bytes());
        self.at += if found { word.len() } else { 0 };
        found
    }

    fn eat_dash(&mut self) -> bool {
        dash(self.rest()).map(|len| self.at += len).is_some()
    }

    /// Runs `read`, and consumes nothing if it fails.
    #[inline]
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let value = read(self);
        if value.is_none() {
            self.at = start;
        }
        value
    }

    fn special(&mut self) -> Option<San> {
        if ["Z0", "0000", "@@@@"].iter().any(|word| self.eat(word))
            || self.attempt(|it| (it.eat_dash() && it.eat_dash()).then_some(())).is_some()
        {
            return Some(San::Null);
        }
        let ring = |it: &mut Self| matches!(it.peek(), b'O' | b'o' | b'0').then(|| it.at += 1);
        let dash_and_ring = |it: &mut Self| it.eat_dash().then(|| ring(it))?;
        self.attempt(|it| {
            if it.eat("OO") {
                return Some(if it.eat("O") { CastlingSide::Queen } else { CastlingSide::King });
            }
            ring(it)?;
            dash_and_ring(it)?;
            Some(it.attempt(dash_and_ring).map_or(CastlingSide::King, |()| CastlingSide::Queen))
        })
        .map(San::Castle)
    }

    #[inline]
    fn pattern(&mut self) -> Option<Pattern> {
        // Typeset text may put a space after the figurine that starts a move.
        let mut role = self.figurine().inspect(|_| _ = self.eat(" ")).or_else(|| self.role());
        let (mut file, mut rank) = (self.file(), self.rank());
        let to = match self.attempt(Self::destination) {
            Some(to) => to,
            None => Square::new(file.take()?, rank.take()?),
        };
        if role.is_none() {
            match (file, rank) {
                (None, Some(_)) => return None,
                // No pawn's move is spelled "bb5" or "bf4", so this is a bishop in lower case.
                (Some(File::B), None) if !matches!(to.file(), File::A | File::C) => {
                    (role, file) = (Some(Role::Bishop), None);
                }
                _ => {}
            }
        }
        let may_promote = matches!(role, None | Some(Role::Pawn))
            && matches!(to.rank(), Rank::First | Rank::Eighth);
        let promotion = if may_promote { self.attempt(Self::promotion) } else { None };
        Some(Pattern { role, file, rank, to, promotion })
    }

    #[inline]
    fn destination(&mut self) -> Option<Square> {
        match self.peek() {
            b'x' | b'X' | b':' | b'-' => self.at += 1,
            0x80.. => _ = self.eat("×") || self.eat_dash(),
            _ => {}
        }
        Some(Square::new(self.file()?, self.rank()?))
    }

    #[inline]
    fn file(&mut self) -> Option<File> {
        File::from_index(self.peek().wrapping_sub(b'a').into()).inspect(|_| self.at += 1)
    }

    #[inline]
    fn rank(&mut self) -> Option<Rank> {
        Rank::from_index(self.peek().wrapping_sub(b'1').into()).inspect(|_| self.at += 1)
    }

    #[inline]
    fn role(&mut self) -> Option<Role> {
        let role = match (self.peek(), self.language) {
            (0xE2, _) => return self.figurine(),
            (_, Some(language)) => return self.foreign_role(language),
            (b'N' | b'n', None) => Role::Knight,
            (b'B', None) => Role::Bishop,
            (b'R' | b'r', None) => Role::Rook,
            (b'Q' | b'q', None) => Role::Queen,
            (b'K' | b'k', None) => Role::King,
            _ => return None,
        };
        self.at += 1;
        Some(role)
    }

    fn figurine(&mut self) -> Option<Role> {
        // U+2654 to U+265F: White's six, then Black's, each from king to pawn.
        let &[0xE2, 0x99, last @ 0x94..=0x9F, ..] = self.rest() else { return None };
        self.at += 3;
        _ = self.eat("\u{FE0E}") || self.eat("\u{FE0F}");
        Some(LETTERED[usize::from(last - 0x94) % 6])
    }

    fn foreign_role(&mut self, language: &Language) -> Option<Role> {
        language.letters.iter().position(|letter| self.eat(letter)).map(|index| LETTERED[index])
    }

    fn promotion(&mut self) -> Option<Role> {
        let bracketed = self.eat("(");
        _ = bracketed || self.eat("=") || self.eat("/");
        let role = self.role().or_else(|| self.eat("b").then_some(Role::Bishop))?;
        (!bracketed || self.eat(")")).then_some(role)
    }

    /// Skips what repeats the obvious: en passant, check and mate.
    #[inline]
    fn skip_marks(&mut self) {
        loop {
            let skipped = match self.peek() {
                b'#' | b':' => self.eat("#") || self.eat(":"),
                b'+' => {
                    let next = &self.rest()[1..];
                    let is_glyph = matches!(next, [b'/' | b'=', ..]) || dash(next).is_some();
                    !is_glyph && self.eat("+")
                }
                b'e' => self.eat("e.p.") || self.eat("ep"),
                0xE2 => self.eat("†") || self.eat("‡"),
                _ => false,
            };
            if !skipped {
                return;
            }
        }
    }
}
