//! The tokens of PGN, as loosely as people write them.
//!
//! The lexer works on bytes, because games must be told apart before the encoding of each is
//! known. On valid UTF-8, every offset that it gives lies between characters.

mod braces;
mod space;
mod symbols;
mod tag;

use std::ops::Range;

pub(super) use space::line_end;
pub(super) use symbols::result;
pub(super) use tag::RawTag;

use crate::san::{Language, San};
use crate::{GameResult, Nag};

/// No token depends on text further than this beyond its end.
pub(super) const LOOKAHEAD: usize = 32 << 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Tag(RawTag),
    Comment {
        body: Range<usize>,
        is_closed: bool,
    },
    Number,
    Move(San),
    Nag(Nag),
    Open,
    Close,
    Result(GameResult),
    /// A mark that has no glyph, and is kept as a comment.
    Remark,
    /// A `}` that closes no comment.
    StrayBrace,
    Unknown,
}

#[derive(Clone, Debug)]
pub(super) struct Lexer<'a> {
    text: &'a [u8],
    language: Option<&'a Language>,
    /// Where the last token starts.
    start: usize,
    /// Where it ends.
    at: usize,
    /// Braces are known not to nest before this offset.
    flat_until: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8], at: usize, language: Option<&'a Language>) -> Self {
        Self { text, language, start: at, at, flat_until: 0 }
    }

    pub fn start(&self) -> usize {
        self.start
    }

    pub fn end(&self) -> usize {
        self.at
    }

    pub fn span(&self) -> Range<usize> {
        self.start..self.at
    }

    /// Goes back to an offset between two tokens. To go back over a comment takes a clone, since
    /// where a comment ends depends on those before it.
    pub fn rewind(&mut self, at: usize) {
        (self.start, self.at) = (at, at);
    }

    /// Whether nothing but indentation stands before the last token on its line.
    pub fn starts_line(&self) -> bool {
        space::starts_line(self.text, self.start)
    }

    /// Whether the last token is the `1.` that a game's moves start with, and not `1...`.
    pub fn is_first_number(&self) -> bool {
        let Some(rest) = self.text[self.start..].strip_prefix(b"1.") else { return false };
        !matches!(rest.trim_ascii_start(), [b'.' | 0x85, ..] | [0xE2, 0x80, 0xA6, ..])
    }

    /// Goes to where the next token starts, and tells that offset.
    #[inline]
    pub fn skip_space(&mut self) -> usize {
        self.at = space::skip(self.text, self.at);
        self.at
    }

    /// Skips most of the bare moves that come next on this line, without reading them.
    #[inline]
    pub fn skip_bare_moves(&mut self) {
        static IS_BARE: [bool; 256] = space::letters_digits_and(b" .+#");
        let rest = &self.text[self.at..];
        let bare = rest.iter().position(|&byte| !IS_BARE[usize::from(byte)]).unwrap_or(rest.len());
        // The last word may go on, and in `1 - 0` the word before it belongs to it.
        let bare = rest[..bare].trim_ascii_end();
        self.at += bare.iter().rposition(|&byte| byte == b' ').unwrap_or(0);
    }

    #[inline(never)]
    fn any_token(&mut self) -> Option<Token> {
        loop {
            self.start = self.skip_space();
            let rest = Some(&self.text[self.at..]).filter(|rest| !rest.is_empty())?;
            let (token, len) = self.token(rest);
            self.at += len;
            if token.is_some() {
                return token;
            }
        }
    }

    /// The token that `rest` starts with, and its length. `None` for a mark that says nothing.
    #[inline]
    fn token(&mut self, rest: &[u8]) -> (Option<Token>, usize) {
        let found = match rest[0] {
            b'A'..=b'Z' | b'a'..=b'z' => self.chess_move(rest),
            b'0'..=b'9' => self.numeral(rest),
            // A draw offer, as scoresheets note it.
            b'(' if rest.starts_with(b"(=)") => Some((Token::Remark, 3)),
            b'(' => Some((Token::Open, 1)),
            b')' => Some((Token::Close, 1)),
            b'*' => Some((Token::Result(GameResult::Unfinished), 1)),
            b'{' => Some(self.brace_comment()),
            b'}' => Some((Token::StrayBrace, 1)),
            b';' => {
                let end = line_end(self.text, self.start);
                let body = self.start + 1..end;
                Some((Token::Comment { body, is_closed: true }, end - self.start))
            }
            b'[' => RawTag::read(self.text, self.start)
                .map(|(tag, end)| (Token::Tag(tag), end - self.start)),
            b'$' => symbols::numbered_glyph(rest),
            _ => None,
        };
        match found {
            Some((token, len)) => (Some(token), len),
            None => self.rare_token(rest),
        }
    }

    #[cold]
    fn rare_token(&self, rest: &[u8]) -> (Option<Token>, usize) {
        let found = symbols::glyph(rest)
            .map(|(nag, len)| (Token::Nag(nag), len))
            .or_else(|| result(rest).map(|(result, len)| (Token::Result(result), len)))
            .or_else(|| self.chess_move(rest));
        match (found, symbols::needless_mark(rest)) {
            (Some((token, len)), _) => (Some(token), len),
            (None, Some(len)) => (None, len),
            (None, None) => (Some(Token::Unknown), space::word_len(rest)),
        }
    }

    #[inline]
    fn chess_move(&self, rest: &[u8]) -> Option<(Token, usize)> {
        let (san, len) = San::parse(rest, self.language)?;
        let goes_on = match &rest[len..] {
            [b' ' | b'\n', ..] => false,
            [b'N', after @ ..] | [b'-' | b'=' | b'@', after @ ..] | after => {
                after.first().is_some_and(u8::is_ascii_alphanumeric)
            }
        };
        (!goes_on || matches!(rest[len - 1], b'+' | b'#')).then_some((Token::Move(san), len))
    }

    /// A move number with no dot, a result, or castling with zeros.
    #[inline]
    fn numeral(&self, rest: &[u8]) -> Option<(Token, usize)> {
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let after = &rest[digits..];
        if let Some((result, len)) = result(rest) {
            return Some((Token::Result(result), len));
        }
        let stands_alone =
            matches!(after, [] | [b'.' | b'(' | b')' | b'[' | b'{' | b'}' | b';', ..])
                || space::blank_len(after).is_some()
                || (after[0].is_ascii_alphabetic() && self.chess_move(after).is_some());
        self.chess_move(rest).or(stands_alone.then_some((Token::Number, digits)))
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    /// Plain moves and their numbers are read in the caller's loop, and all else apart.
    #[inline(always)]
    fn next(&mut self) -> Option<Token> {
        self.start = self.skip_space();
        let rest = &self.text[self.start..];
        let (token, len) = match rest.first()? {
            b'1'..=b'9' if let Some(len) = dotted_number(rest) => (Token::Number, len),
            _ if let (Some((san, len)), None) = (San::parse_plain(rest), self.language) => {
                (Token::Move(san), len)
            }
            _ => return self.any_token(),
        };
        self.at += len;
        Some(token)
    }
}

/// The length of a move number with its dots.
#[inline(always)]
fn dotted_number(text: &[u8]) -> Option<usize> {
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let dots = text[digits..].iter().take_while(|&&byte| byte == b'.').count();
    (dots > 0).then_some(digits + dots)
}
