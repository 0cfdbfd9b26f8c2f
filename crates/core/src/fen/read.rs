//! The syntax of FEN and EPD.

use super::{Fault, FenError, FenNotice, address, castling};
use crate::{Color, Piece, Setup};

/// A fault, and the part of the text that it starts at.
type Failure<'a> = (&'a str, Fault);

pub(super) struct Fields<'a> {
    pub setup: Setup,
    pub notices: Vec<FenNotice>,
    /// EPD's operations as they were written, unless they are only the counters.
    pub operations: &'a str,
}

pub(super) fn read(text: &str, is_chess960: bool) -> Result<Fields<'_>, FenError> {
    let inner = unwrapped(text);
    let in_address = address::is_address(inner.as_bytes()).then(|| address::fen_in(inner));
    let Some(fen) = in_address else {
        return fields(inner, is_chess960).map_err(|(part, fault)| FenError {
            column: text[..offset_of(part, text)].chars().count() + 1,
            fault,
        });
    };
    let refusal = |fault| FenError { column: 1, fault };
    if let Some(variant) = address::variant_in(inner) {
        return Err(refusal(Fault::Variant(variant)));
    }
    let fen = fen.ok_or(refusal(Fault::Address))?;
    let is_chess960 = is_chess960 || inner.contains("chess960");
    let Fields { setup, notices, .. } = fields(&fen, is_chess960).map_err(|(_, it)| refusal(it))?;
    Ok(Fields { setup, notices, operations: "" })
}

fn offset_of(part: &str, text: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// Without blanks and quotes around it, but with the quote that closes an operand.
fn unwrapped(text: &str) -> &str {
    let is_wrapping = |c: char| c.is_whitespace() || "\"'`“”‘’\u{feff}".contains(c);
    let inner = text.trim_matches(is_wrapping);
    let from = &text[offset_of(inner, text)..];
    let is_open = inner.matches('"').count() % 2 == 1 && from[inner.len()..].starts_with('"');
    &from[..inner.len() + usize::from(is_open)]
}

fn fields(text: &str, is_chess960: bool) -> Result<Fields<'_>, Failure<'_>> {
    let fen = text.split(';').next().unwrap_or(text);
    let mut words = fen.split_whitespace();
    let pieces = words.next().ok_or((&fen[fen.len()..], Fault::Empty))?;
    let mut setup = Setup { board: board(pieces)?, ..Setup::empty() };
    let [turn, letters, square] = [(); 3].map(|()| words.next());

    setup.turn = match turn {
        Some("w" | "W") => Color::White,
        Some("b" | "B") => Color::Black,
        Some(other) => return Err((other, Fault::Turn)),
        None => {
            let can_move = |&turn: &Color| Setup { turn, ..setup }.position().is_ok();
            Color::ALL.into_iter().find(can_move).unwrap_or(Color::White)
        }
    };
    let rights = rights(letters.unwrap_or_default())?;
    if let Some(square) = square.filter(|square| !square.chars().all(is_dash)) {
        let parsed = square.to_ascii_lowercase().parse();
        setup.en_passant = Some(parsed.map_err(|_| (square, Fault::EnPassant))?);
    }
    let first = counters(&mut setup, &words.collect::<Vec<_>>(), fen.len() < text.len())?;
    let start = first.map_or(fen.len(), |opcode| offset_of(opcode, text));
    let operations = operations(&mut setup, text[start..].trim_start_matches([';', ' ']))?;

    let mut notices = castling::read(&mut setup, &rights, is_chess960);
    notices.extend(match (turn, letters, square) {
        (None, ..) => Some(FenNotice::TurnAssumed(setup.turn)),
        (_, None, _) => Some(FenNotice::CastlingMissing),
        (.., None) => Some(FenNotice::EnPassantMissing),
        _ => None,
    });
    Ok(Fields { setup, notices, operations })
}

fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

fn board(field: &str) -> Result<[Option<Piece>; 64], Failure<'_>> {
    if let Some(pocket) = field.find(['[', '~']) {
        return Err((&field[pocket..], Fault::Variant("Crazyhouse")));
    }
    let mut board = [None; 64];
    let mut rows = field.strip_suffix('/').unwrap_or(field).split('/');
    for rank in (0..8).rev() {
        let row = rows.next().ok_or((field, Fault::RankCount))?;
        let mut file = 0;
        for (at, letter) in row.char_indices() {
            let piece = Piece::from_fen_char(letter);
            let width = match letter {
                '1'..='9' => letter as usize - '0' as usize,
                _ if piece.is_some() => 1,
                _ => return Err((&row[at..], Fault::Piece(letter))),
            };
            if file < 8 {
                board[rank * 8 + file] = piece;
            }
            file += width;
        }
        if file != 8 {
            return Err((row, Fault::RankLength(rank + 1)));
        }
    }
    rows.next().map_or(Ok(board), |extra| Err((extra, Fault::RankCount)))
}

/// The letters of the castling field, each once.
fn rights(field: &str) -> Result<Vec<char>, Failure<'_>> {
    let mut letters = Vec::new();
    for (at, letter) in field.char_indices().filter(|&(_, letter)| !is_dash(letter)) {
        if !castling::is_right(letter) {
            return Err((&field[at..], Fault::Castling(letter)));
        }
        if !letters.contains(&letter) {
            letters.push(letter);
        }
    }
    Ok(letters)
}

/// Reads the counters that may follow the fourth field, and gives the opcode that may follow them.
fn counters<'a>(
    setup: &mut Setup,
    words: &[&'a str],
    ends_in_semicolon: bool,
) -> Result<Option<&'a str>, Failure<'a>> {
    let is_opcode = |word: &&str| word.starts_with(char::is_alphabetic) && word.len() > 1;
    // An operation has an operand or a semicolon, so a lone last word is a mistyped counter.
    let candidates = &words[..words.len().saturating_sub(usize::from(!ends_in_semicolon))];
    let operation = candidates.iter().position(is_opcode);
    let (counters, operation) = words.split_at(operation.unwrap_or(words.len()));
    let counts_checks = |word: &&&str| word.get(1..).is_some_and(|rest| rest.contains('+'));
    if let Some(word) = counters.iter().find(counts_checks) {
        return Err((word, Fault::Variant("Three-check")));
    }
    for (index, word) in counters.iter().enumerate() {
        match index {
            0 => epd_operation(setup, &["hmvc", word])?,
            1 => epd_operation(setup, &["fmvn", word])?,
            _ => return Err((word, Fault::Trailing)),
        }
    }
    Ok(operation.first().copied())
}

/// Obeys EPD's operations, and gives them back if they say anything more.
fn operations<'a>(setup: &mut Setup, text: &'a str) -> Result<&'a str, Failure<'a>> {
    let (mut is_quoted, mut says_more) = (false, false);
    let ends_operation = |c| {
        is_quoted ^= c == '"';
        c == ';' && !is_quoted
    };
    for operation in text.split(ends_operation) {
        let words: Vec<_> = operation.split_whitespace().collect();
        epd_operation(setup, &words)?;
        says_more |= !matches!(words[..], [] | ["hmvc" | "fmvn", _]);
    }
    Ok(if says_more { text } else { "" })
}

/// Of EPD's operations only the two counters concern the position.
fn epd_operation<'a>(setup: &mut Setup, words: &[&'a str]) -> Result<(), Failure<'a>> {
    let number = |word: &'a str, name| match word.chars().all(is_dash) {
        true => Ok(0),
        false => word.parse::<u32>().map_err(|_| (word, Fault::Number(name))),
    };
    match *words {
        ["hmvc", word] => setup.halfmove_clock = number(word, "the halfmove clock")?,
        ["fmvn", word] => setup.fullmove_number = number(word, "the move number")?.max(1),
        _ => {}
    }
    Ok(())
}
