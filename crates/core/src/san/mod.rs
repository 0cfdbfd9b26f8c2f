//! Standard algebraic notation: written strictly, read forgivingly.

mod plain;
mod syntax;

use std::fmt::Write;

pub(crate) use syntax::{Language, San, dash};

use self::syntax::Pattern;
use crate::{Bitboard, CastlingSide, File, Move, Position, Role, Square};

/// Why a text names no single legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SanError {
    /// The text is not a move in any notation that is read.
    #[error("“{text}” is not a move")]
    NotAMove {
        /// The text, cut short if it is long.
        text: String,
    },
    /// No legal move fits.
    #[error("{text} is illegal: {reason}")]
    Illegal {
        /// The move as it was written.
        text: String,
        /// What stands against it, in plain words.
        reason: String,
    },
    /// Several legal moves fit.
    #[error("{text} is ambiguous: it could be {}", candidates.join(" or "))]
    Ambiguous {
        /// The move as it was written.
        text: String,
        /// The moves that fit, in SAN.
        candidates: Vec<String>,
    },
}

impl SanError {
    pub(crate) fn not_a_move(text: &str) -> Self {
        const SHOWN: usize = 24;
        let printable = |c: char| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c };
        let mut shown: String = text.chars().take(SHOWN).map(printable).collect();
        if text.chars().nth(SHOWN).is_some() {
            shown.push('…');
        }
        Self::NotAMove { text: shown }
    }
}

impl Position {
    /// The SAN of a move that is legal here, with its check or mate mark. A null move is `--`.
    ///
    /// ```
    /// use tabiya_core::Position;
    ///
    /// let position = Position::initial();
    /// let mv = position.parse_san("g1-f3")?;
    /// assert_eq!(position.san(mv), "Nf3");
    /// # Ok::<(), tabiya_core::SanError>(())
    /// ```
    pub fn san(&self, mv: Move) -> String {
        if mv.is_null() {
            return "--".to_owned();
        }
        let mut san = self.san_without_mark(mv);
        if let Ok(after) = self.play(mv)
            && after.is_check()
        {
            san.push(if after.is_checkmate() { '#' } else { '+' });
        }
        san
    }

    /// The one legal move that `text` names.
    ///
    /// Besides SAN this reads long algebraic and coordinate moves, figurines, `0-0`, `e8Q`, `e.p.`,
    /// either case, and any marks after the move. `--` is [`Move::NULL`], unless in check. A `b` is
    /// a pawn wherever a pawn can make the move.
    pub fn parse_san(&self, text: &str) -> Result<Move, SanError> {
        let text = text.trim();
        let read = |spelling: &str| {
            let (san, len) = San::parse(spelling.as_bytes(), None)?;
            let rest = spelling[len..].trim_start().trim_start_matches("e.p.");
            rest.chars().all(|c| "!?+#".contains(c)).then_some(san)
        };
        let san = read(text).or_else(|| read(&text.to_lowercase()));
        let san = san.ok_or_else(|| SanError::not_a_move(text))?;
        let mv = self.resolve(san).or_else(|| self.resolve_as_bishop(san));
        mv.ok_or_else(|| self.explain(san, text))
    }

    /// The bishop's move that `bxc3` names in lower case, if no pawn can make it.
    pub(crate) fn resolve_as_bishop(&self, san: San) -> Option<Move> {
        let San::Normal(pattern @ Pattern { role: None, file: Some(File::B), .. }) = san else {
            return None;
        };
        let bishop = Pattern { role: Some(Role::Bishop), file: None, ..pattern };
        let no_other_can = self.fitting(san).is_empty();
        self.resolve(San::Normal(bishop)).filter(|_| no_other_can)
    }

    /// The legal move that `san` names, if there is exactly one.
    #[inline(always)]
    pub(crate) fn resolve(&self, san: San) -> Option<Move> {
        let pattern = match san {
            San::Normal(pattern) => pattern,
            San::Castle(side) => return self.castle(side),
            San::Null => return (!self.is_check()).then_some(Move::NULL),
        };
        let role = self.role_of(pattern);
        let origins = self.origins(role, pattern.to) & pattern.origins();
        let Some(from) = origins.first() else { return self.castle_by_coordinates(pattern) };
        let promotion = pattern.promotion.filter(|role| Role::PROMOTIONS.contains(role));
        let mv = self.move_between(role, from, pattern.to, promotion.unwrap_or(Role::Queen));
        (origins == Bitboard::from(from) && mv.promotion() == pattern.promotion).then_some(mv)
    }

    /// Why [`Self::resolve`] found no move for `san`, which was written as `text`.
    pub(crate) fn explain(&self, san: San, text: &str) -> SanError {
        let text = text.to_owned();
        let candidates: Vec<_> = self.fitting(san).into_iter().map(|mv| self.san(mv)).collect();
        if candidates.len() > 1 {
            return SanError::Ambiguous { text, candidates };
        }
        let side = self.turn();
        let mut reason = match san {
            _ if self.is_checkmate() => format!("{side} is checkmated"),
            San::Null => format!("{side} cannot pass"),
            San::Castle(CastlingSide::King) => format!("{side} cannot castle kingside"),
            San::Castle(CastlingSide::Queen) => format!("{side} cannot castle queenside"),
            San::Normal(Pattern { role: Some(Role::King), file: None, to, .. }) => {
                format!("{side}'s king cannot go to {to}")
            }
            San::Normal(pattern) => {
                let role = self.role_of(pattern).name();
                let place = match (pattern.origin(), pattern.file, pattern.rank) {
                    (Some(from), ..) => format!(" on {from}"),
                    (_, Some(file), _) => format!(" on the {file}-file"),
                    (_, _, Some(rank)) => format!(" on rank {rank}"),
                    _ => String::new(),
                };
                let promoted = pattern.promotion.map(|role| format!(" as a {}", role.name()));
                let (to, promoted) = (pattern.to, promoted.unwrap_or_default());
                format!("{side} has no {role}{place} that can go to {to}{promoted}")
            }
        };
        if self.is_check() && !self.is_checkmate() {
            reason.push_str(" while in check");
        }
        SanError::Illegal { text, reason }
    }

    fn fitting(&self, san: San) -> Vec<Move> {
        let San::Normal(pattern) = san else { return Vec::new() };
        let moves = self.moves_to(self.role_of(pattern), pattern.to);
        moves.iter().copied().filter(|&mv| pattern.fits(mv)).collect()
    }

    #[inline]
    fn role_of(&self, pattern: Pattern) -> Role {
        let on_origin = || Some(self.piece_at(pattern.origin()?)?.role);
        pattern.role.or_else(on_origin).unwrap_or(Role::Pawn)
    }

    /// Castling spelled as the king's move, to its destination or onto its rook.
    #[cold]
    fn castle_by_coordinates(&self, pattern: Pattern) -> Option<Move> {
        let from = pattern.origin().filter(|_| self.role_of(pattern) == Role::King)?;
        [CastlingSide::King, CastlingSide::Queen]
            .into_iter()
            .filter_map(|side| self.castle(side))
            .filter(|mv| mv.from() == from && pattern.promotion.is_none())
            .find(|mv| [mv.to(), mv.king_destination()].contains(&pattern.to))
    }

    fn san_without_mark(&self, mv: Move) -> String {
        let (from, to) = (mv.from(), mv.to());
        if mv.is_castle() {
            let is_kingside = to.file().index() > from.file().index();
            return if is_kingside { "O-O" } else { "O-O-O" }.to_owned();
        }
        let role = self.piece_at(from).map_or(Role::Pawn, |piece| piece.role);
        let is_capture = self.captured(mv).is_some();
        let mut san = String::with_capacity(8);
        let (needs_file, needs_rank) = if role == Role::Pawn {
            (is_capture, false)
        } else {
            san.push(role.letter());
            self.disambiguation(role, from, to)
        };
        // Writing to a string cannot fail.
        if needs_file {
            _ = write!(san, "{}", from.file());
        }
        if needs_rank {
            _ = write!(san, "{}", from.rank());
        }
        _ = write!(san, "{}{to}", if is_capture { "x" } else { "" });
        if let Some(role) = mv.promotion() {
            san.extend(['=', role.letter()]);
        }
        san
    }

    /// Whether the file and whether the rank of `from` is needed to tell it from its rivals.
    fn disambiguation(&self, role: Role, from: Square, to: Square) -> (bool, bool) {
        let moves = self.moves_to(role, to);
        let origins = moves.iter().fold(Bitboard::EMPTY, |all, mv| all | Bitboard::from(mv.from()));
        let rivals = origins & !Bitboard::from(from);
        let shares_file = rivals.into_iter().any(|rival| rival.file() == from.file());
        let shares_rank = rivals.into_iter().any(|rival| rival.rank() == from.rank());
        (!rivals.is_empty() && (shares_rank || !shares_file), shares_file)
    }
}

impl Pattern {
    #[inline]
    fn origin(self) -> Option<Square> {
        Some(Square::new(self.file?, self.rank?))
    }

    /// The squares that the move may start from.
    #[inline]
    fn origins(self) -> Bitboard {
        // A pawn that names no file goes straight ahead.
        let is_pawn = matches!(self.role, None | Some(Role::Pawn));
        let file = self.file.or(is_pawn.then_some(self.to.file()));
        file.map_or(Bitboard::ALL, Bitboard::from) & self.rank.map_or(Bitboard::ALL, Bitboard::from)
    }

    fn fits(self, mv: Move) -> bool {
        self.origins().contains(mv.from())
            && self.promotion.is_none_or(|role| Some(role) == mv.promotion())
    }
}
