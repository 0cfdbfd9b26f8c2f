//! Where one game ends and the next begins, found without playing a move.

use std::ops::Range;

use super::lexer::{Lexer, Token, line_end};

/// What a stretch of text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Game,
    /// A line of FEN or EPD.
    Position,
    /// A title or other prose.
    Stray,
    /// Nothing, or lines that are marked as asides.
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
    if let Some(end) = fen_line_end(text, start) {
        // A position with moves under it is one game.
        return match opens_moves(text, end) {
            true => game(text, start, end),
            false => piece(Kind::Position, end),
        };
    }
    if text.get(start) == Some(&b'#') {
        return piece(Kind::Blank, line_end(text, start));
    }
    match lexer.next() {
        None => piece(Kind::Blank, text.len()),
        Some(Token::Tag(_)) => game(text, start, start),
        Some(Token::Comment { .. }) => {
            let mut end = lexer.end();
            while let Some(Token::Comment { .. }) = lexer.next() {
                end = lexer.end();
            }
            let kind = if text[start] == b';' { Kind::Blank } else { Kind::Stray };
            match opens_moves(text, end) {
                true => game(text, start, start),
                false => Piece { scanned: lexer.end(), ..piece(kind, end) },
            }
        }
        Some(_) if opens_moves(text, start) => game(text, start, start),
        Some(_) => piece(Kind::Stray, stray_end(text, start)),
    }
}

/// The end of the line at `start`, if its first word is meant as the board of a FEN.
pub(super) fn fen_line_end(text: &[u8], start: usize) -> Option<usize> {
    if matches!(text.get(start)?, b'[' | b'{' | b';' | b'#') {
        return None;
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
                if !in_header || seen.starts_game(&text[tag.name], &text[end..lexer.start()]) {
                    break;
                }
            }
            Token::Comment { .. } => {}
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

/// Tells a game that has only tags from the next one, by a tag that comes again.
#[derive(Default)]
struct SeenTags(u8);

impl SeenTags {
    const EVENT: u8 = 1;
    const PLAYERS: u8 = 2 | 4;

    fn starts_game(&mut self, name: &[u8], gap: &[u8]) -> bool {
        let tag = match name {
            b"Event" => Self::EVENT,
            b"White" => 2,
            b"Black" => 4,
            b"FEN" => 8,
            _ => return false,
        };
        let seen = self.0;
        self.0 |= tag;
        let rivals = if tag == Self::EVENT { Self::PLAYERS } else { tag };
        seen & tag & Self::EVENT != 0 || (seen & rivals != 0 && line_breaks(gap) > 1)
    }
}
