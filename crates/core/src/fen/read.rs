//! The syntax of FEN and EPD.

use super::{Fault, FenError, FenNotice, castling};
use crate::{Color, Piece, Setup};

/// A fault, and the part of the text that it starts at.
type Failure<'a> = (&'a str, Fault);

pub(super) fn setup(text: &str) -> Result<(Setup, Vec<FenNotice>), FenError> {
    fields(text).map_err(|(part, fault)| {
        let offset = part.as_ptr().addr() - text.as_ptr().addr();
        FenError { column: text[..offset].chars().count() + 1, fault }
    })
}

fn fields(text: &str) -> Result<(Setup, Vec<FenNotice>), Failure<'_>> {
    let is_wrapping = |c: char| c.is_whitespace() || "\"'`“”‘’\u{feff}".contains(c);
    let text = text.trim_matches(is_wrapping);
    let (fen, operations) = text.split_once(';').unwrap_or((text, &text[text.len()..]));
    let mut words = fen.split_whitespace();
    let mut field = |name| words.next().ok_or((&fen[fen.len()..], Fault::Missing(name)));

    let mut setup = Setup { board: board(field("the board")?)?, ..Setup::empty() };
    setup.turn = match field("the side to move")? {
        "w" | "W" => Color::White,
        "b" | "B" => Color::Black,
        other => return Err((other, Fault::Turn)),
    };
    let rights = rights(field("the castling rights")?)?;
    let square = field("the en passant square")?;
    if !square.chars().all(is_dash) {
        let parsed = square.to_ascii_lowercase().parse();
        setup.en_passant = Some(parsed.map_err(|_| (square, Fault::EnPassant))?);
    }
    counters(&mut setup, &words.collect::<Vec<_>>())?;
    for operation in operations.split(';') {
        epd_operation(&mut setup, &operation.split_whitespace().collect::<Vec<_>>())?;
    }
    let notices = castling::read(&mut setup, &rights);
    Ok((setup, notices))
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

/// Reads what follows the fourth field: up to two counters, then perhaps an EPD operation.
fn counters<'a>(setup: &mut Setup, words: &[&'a str]) -> Result<(), Failure<'a>> {
    let is_opcode = |word: &&str| word.starts_with(|c: char| c.is_ascii_alphabetic());
    // An operation has an operand, so a lone word is a mistyped counter.
    let operation = words.windows(2).position(|pair| is_opcode(&pair[0]) && pair[0].len() > 1);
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
    epd_operation(setup, operation)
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
