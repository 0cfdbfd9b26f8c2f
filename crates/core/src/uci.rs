//! Moves as the Universal Chess Interface writes them: `e2e4`, `a7a8q`.

use std::fmt::{self, Write};

use crate::{Move, Position, Role, Square};

/// How castling is written in UCI.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CastlingNotation {
    /// The king's own path: `e1g1`.
    Standard,
    /// The king onto its rook: `e1h1`.
    Chess960,
}

/// Why a text is not a UCI move of a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UciMoveError {
    /// The text is not two squares and perhaps a promotion.
    #[error("\"{0}\" is not a move like e2e4 or a7a8q")]
    Malformed(String),
    /// The position does not allow the move.
    #[error("{0} is not legal here")]
    Illegal(String),
}

impl Move {
    /// The move in UCI notation. The null move is `0000`.
    pub fn uci(self, notation: CastlingNotation) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            if self.is_null() {
                return f.write_str("0000");
            }
            let to = match notation {
                CastlingNotation::Standard => self.king_destination(),
                CastlingNotation::Chess960 => self.to(),
            };
            write!(f, "{}{to}", self.from())?;
            self.promotion().map_or(Ok(()), |role| f.write_char(role.letter().to_ascii_lowercase()))
        })
    }
}

impl Position {
    /// Reads a legal move in UCI notation, with castling written either way. Where a text could
    /// be castling or a plain king move, as in Chess960, it is the plain move.
    ///
    /// ```
    /// use tabiya_core::Position;
    ///
    /// let position = Position::from_fen("4k3/8/8/8/8/8/8/4K2R w K - 0 1")?;
    /// assert_eq!(position.parse_uci("e1g1")?, position.parse_uci("e1h1")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse_uci(&self, text: &str) -> Result<Move, UciMoveError> {
        let (from, to, promotion) =
            split(text).ok_or_else(|| UciMoveError::Malformed(text.to_owned()))?;
        let castles = self.castles().filter(|mv| {
            mv.to() == to || (mv.king_destination() == to && from.index().abs_diff(to.index()) > 1)
        });
        let others = self.role_at(from).map(|role| self.moves_to(role, to)).unwrap_or_default();
        (others.iter().copied().chain(castles))
            .find(|mv| mv.from() == from && mv.promotion() == promotion)
            .ok_or_else(|| UciMoveError::Illegal(text.to_owned()))
    }
}

fn split(text: &str) -> Option<(Square, Square, Option<Role>)> {
    let promotion = match *text.as_bytes().get(4..)? {
        [] => None,
        [letter] => Some(Role::from_letter(letter.into())?),
        _ => return None,
    };
    Some((text.get(..2)?.parse().ok()?, text.get(2..4)?.parse().ok()?, promotion))
}
