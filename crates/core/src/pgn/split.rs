//! Where one game ends and the next begins, found without playing a move.

use std::ops::Range;

use super::lexer::{Lexer, Token, line_end};
use super::puzzle;
use crate::fen::address;

/// What a stretch of text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Game,
    /// A line of FEN or EPD.
    Position,
    /// A title or other prose.
    Stray,
    /// Lines that are marked as asides.
    Note,
    /// Nothing, or the heading of a table.
    Blank,
}

pub(super) struct Piece {
    pub kind: Kind,
    pub range: Range<usize>,
    /// How far the text was read to be sure of the end.
    pub scanned: usize,
}

/// The first piece of `text`, taking the end of `text` for the end of the file.
pub(super) fn first_piece(text: &[u8]) -> Piece {
    let mut lexer = Lexer::new(text, 0, None);
    let start = lexer.skip_space();
    let piece = |kind, end| Piece { kind, range: start..end, scanned: end };
    if let Some(row) = puzzle::Row::at(text, start) {
        return piece(Kind::Game, row.end);
    }
    if puzzle::is_heading(text, start) {
        return piece(Kind::Blank, line_end(text, start));
    }
    if let Some(end) = fen_line_end(text, start) {
        // A position with moves under it is one game.
        return match opens_moves(text, end) {
            true => game(text, start, end),
            false => piece(Kind::Position, end),
        };
    }
    if text.get(start) == Some(&b'#') {
        return piece(Kind::Note, line_end(text, start));
    }
    match lexer.next() {
        None => piece(Kind::Blank, text.len()),
        Some(Token::Tag(_)) => game(text, start, start),
        Some(Token::Comment { .. }) => {
            let mut end = lexer.end();
            while let Some(Token::Comment { .. }) = lexer.next() {
                end = lexer.end();
            }
            let kind = if text[start] == b';' { Kind::Note } else { Kind::Stray };
            match opens_moves(text, end) {
                true => game(text, start, start),
                false => Piece { scanned: lexer.end(), ..piece(kind, end) },
            }
        }
        Some(_) if opens_moves(text, start) => game(text, start, start),
        Some(_) => piece(Kind::Stray, stray_end(text, start)),
    }
}

/// Whether the piece that is the first `len` bytes of `text` is all there, though `text` is cut off.
pub(super) fn is_whole(kind: Kind, text: &[u8], len: usize) -> bool {
    let (piece, rest) = text.split_at(len);
    if kind == Kind::Game && puzzle::Row::at(piece, 0).is_none() {
        let mut tokens = Lexer::new(piece, 0, None);
        !rest.trim_ascii().is_empty() || tokens.any(|token| matches!(token, Token::Result(_)))
    } else {
        !rest.is_empty()
    }
}

/// The end of the line at `start`, if its first word is meant as the board of a FEN, or is a web
/// address with a FEN in it.
pub(super) fn fen_line_end(text: &[u8], start: usize) -> Option<usize> {
    if matches!(text.get(start)?, b'[' | b'{' | b';' | b'#') {
        return None;
    }
    if address::is_address(&text[start..]) {
        let end = line_end(text, start);
        return address::fen_in(str::from_utf8(&text[start..end]).ok()?).map(|_| end);
    }
    let line = &text[start + fen_label_len(&text[start..])..];
    let quotes = line.iter().take(4).take_while(|byte| !byte.is_ascii_alphanumeric()).count();
    let is_board = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'/';
    let board = &line[quotes..][..line[quotes..].iter().take(128).take_while(is_board).count()];
    let slashes = board.iter().filter(|&&byte| byte == b'/').count();
    let is_typical = |byte: &u8| b"pnbrqk12345678/".contains(&byte.to_ascii_lowercase());
    let is_fen = slashes >= 6 || (slashes >= 3 && board.iter().all(is_typical));
    let is_one_line = !line[..quotes].iter().any(|byte| b"\n\r".contains(byte));
    (is_fen && is_one_line).then(|| line_end(text, start))
}

/// The length of a label such as `FEN: ` that `line` starts with.
pub(super) fn fen_label_len(line: &[u8]) -> usize {
    let has = |label: &&str| {
        line.get(..label.len()).is_some_and(|start| start.eq_ignore_ascii_case(label.as_bytes()))
    };
    ["fen: ", "fen ", "position fen "].into_iter().find(has).map_or(0, str::len)
}

/// Whether the text at `at` reads like moves, and not like a title such as `1. Round` or `e4 files`.
fn opens_moves(text: &[u8], at: usize) -> bool {
    let mut lexer = Lexer::new(text, at, None);
    let mut is_numbered = false;
    for _ in 0..4 {
        match lexer.next() {
            Some(Token::Number) if fen_line_end(text, lexer.start()).is_none() => {
                is_numbered = true;
            }
            Some(Token::Comment { .. }) if is_numbered => {}
            Some(Token::Move(_)) => {
                return is_numbered
                    || !lexer.next().is_some_and(|next| is_prose(&next, text, &lexer));
            }
            Some(token @ Token::Unknown) => return is_numbered && !is_prose(&token, text, &lexer),
            _ => return false,
        }
    }
    false
}

/// Whether a token is a word, and not a move that is mistyped or in another language.
fn is_prose(token: &Token, text: &[u8], lexer: &Lexer) -> bool {
    let word = &text[lexer.span()];
    let has_square = word.windows(2).any(|pair| matches!(pair, [b'a'..=b'z', b'0'..=b'9']));
    *token == Token::Unknown && !(has_square && word.len() <= 10)
}

/// Prose ends with its line, or at a tag.
fn stray_end(text: &[u8], start: usize) -> usize {
    let from = start + 1;
    memchr::memchr3_iter(b'\n', b'\r', b'[', &text[from..])
        .map(|len| from + len)
        .find(|&at| {
            text[at] != b'[' || matches!(Lexer::new(text, at, None).next(), Some(Token::Tag(_)))
        })
        .unwrap_or(text.len())
}

/// The game that starts at `start`, and whose tags or moves start at `from`.
fn game(text: &[u8], start: usize, from: usize) -> Piece {
    let mut lexer = Lexer::new(text, from, None);
    let mut end = from;
    let mut seen = SeenTags::default();
    let mut in_header = true;
    let mut has_moves = false;
    let mut depth = 0usize;
    while let Some(token) = lexer.next() {
        match token {
            Token::Tag(tag) => {
                if !in_header {
                    break;
                }
                if let Some(cut) = seen.end_of_game(&text[tag.name], &text[end..lexer.start()], end)
                {
                    end = cut;
                    break;
                }
            }
            Token::Comment { .. } | Token::StrayBrace => {}
            Token::Result(_) if depth == 0 => {
                end = after_closing_comments(&mut lexer, text);
                break;
            }
            Token::Number
                if has_moves && depth == 0 && lexer.is_first_number() && lexer.starts_line() =>
            {
                break;
            }
            token => {
                in_header = false;
                has_moves |= matches!(token, Token::Move(_));
                match token {
                    Token::Open => depth += 1,
                    Token::Close => depth = depth.saturating_sub(1),
                    _ => {}
                }
            }
        }
        if has_moves {
            lexer.skip_bare_moves();
        }
        end = lexer.end();
    }
    Piece { kind: Kind::Game, range: start..end, scanned: lexer.end() }
}

/// The end of the comments that follow a result with no blank line between.
fn after_closing_comments(lexer: &mut Lexer, text: &[u8]) -> usize {
    loop {
        let end = lexer.end();
        let next = lexer.skip_space();
        let breaks = line_breaks(&text[end..next]);
        let belongs = match text.get(next) {
            Some(b'{' | b';') if breaks == 0 => lexer.next().is_some(),
            // On a line of its own, it may introduce a game that has no tags.
            Some(b'{') if breaks == 1 => lexer.next().is_some() && !opens_moves(text, lexer.end()),
            _ => false,
        };
        if !belongs {
            return end;
        }
    }
}

fn line_breaks(gap: &[u8]) -> usize {
    let count = |wanted| gap.iter().filter(|&&byte| byte == wanted).count();
    count(b'\n').max(count(b'\r'))
}

/// Tells a game that has only tags from the next one, by the tags that come again.
#[derive(Default)]
struct SeenTags {
    once: u8,
    twice: u8,
    /// Where the game ends, should another turn out to have begun: at the blank line before the
    /// first tag that came again, or else at that tag.
    cut: Option<usize>,
}

impl SeenTags {
    const EVENT: u8 = 1;
    const PLAYERS: u8 = 2 | 4;
    const FEN: u8 = 8;

    /// Takes a tag, the `gap` before it and the offset where that starts. If the tag shows that the
    /// game is over, tells where it ended.
    #[inline]
    fn end_of_game(&mut self, name: &[u8], gap: &[u8], at: usize) -> Option<usize> {
        let tag = match name {
            b"Event" => Self::EVENT,
            b"White" => 2,
            b"Black" => 4,
            b"FEN" => Self::FEN,
            b"Site" => 16,
            b"Date" => 32,
            b"Round" => 64,
            b"Result" => 128,
            _ => 0,
        };
        let after_blank_line = gap.len() > 1 && line_breaks(gap) > 1;
        let (seen, again) = (self.once, self.once & tag);
        if after_blank_line && tag == Self::EVENT && again == 0 && seen & Self::PLAYERS != 0 {
            return Some(at);
        }
        if self.twice == 0 {
            self.cut = match (tag, again) {
                (1.., 0) => None,
                _ if after_blank_line => Some(at),
                (_, 0) => self.cut,
                _ => self.cut.or(Some(at)),
            };
        }
        self.once |= tag;
        self.twice |= again;
        let is_another = again == Self::EVENT
            || self.twice & Self::PLAYERS == Self::PLAYERS
            || (again & (Self::PLAYERS | Self::FEN) != 0 && after_blank_line);
        self.cut.filter(|_| is_another)
    }
}
