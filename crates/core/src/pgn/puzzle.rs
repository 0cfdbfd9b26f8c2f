//! A row of Lichess's puzzle database: a position, and the moves from it in coordinates.

use std::borrow::Cow;
use std::ops::Range;

use super::lexer::line_end;

/// The tags that the row's columns are kept as, by their number.
const TAGS: [(usize, &str); 5] =
    [(0, "PuzzleId"), (3, "PuzzleRating"), (7, "Themes"), (8, "Site"), (9, "OpeningTags")];

/// The first columns of a row, without their quotes.
pub(super) struct Row {
    columns: [Range<usize>; 10],
    pub end: usize,
}

impl Row {
    /// The row that starts at `start`, if its second column looks like a FEN.
    #[inline]
    pub fn at(text: &[u8], start: usize) -> Option<Self> {
        let (separator, second) = second_column(&text[start..])?;
        let board = second.iter().take(72).take_while(|byte| !b" \r\n".contains(byte));
        let is_board = |byte: &u8| b"pnbrqk12345678/".contains(&byte.to_ascii_lowercase());
        let is_fen = board.clone().all(is_board) && board.filter(|&&it| it == b'/').count() == 7;
        is_fen.then(|| Self::split(text, start, separator))
    }

    fn split(text: &[u8], start: usize, separator: u8) -> Self {
        let end = line_end(text, start);
        let mut columns = std::array::from_fn(|_| end..end);
        let mut at = start;
        for (column, cell) in columns.iter_mut().zip(text[start..end].split(|&it| it == separator))
        {
            let inner = unpadded(cell);
            let padding = inner.iter().rev().take_while(|byte| b" \"".contains(byte)).count();
            *column = at + cell.len() - inner.len()..at + cell.len() - padding;
            at += cell.len() + 1;
        }
        Self { columns, end }
    }

    pub fn fen(&self) -> Range<usize> {
        self.columns[1].clone()
    }

    pub fn moves(&self) -> Range<usize> {
        self.columns[2].clone()
    }

    pub fn tags<'a>(&self, text: &'a str) -> Vec<(Cow<'a, str>, Cow<'a, str>)> {
        let column = |number: usize| &text[self.columns[number].clone()];
        let kept = TAGS.iter().filter(|&&(number, _)| !column(number).is_empty());
        let mut tags: Vec<_> = kept.map(|&(at, name)| (name.into(), column(at).into())).collect();
        tags.push(("Event".into(), format!("Puzzle {}", column(0)).into()));
        // The first move is the opponent's.
        let solver = if column(1).contains(" w") { "black" } else { "white" };
        tags.push(("Orientation".into(), solver.into()));
        tags
    }
}

/// Whether `line` names the columns.
pub(super) fn is_heading(line: &[u8]) -> bool {
    let starts_with = |text: &[u8], word: &[u8]| {
        text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
    };
    starts_with(unpadded(line), b"Puzzle")
        && second_column(line).is_some_and(|(_, second)| starts_with(second, b"FEN"))
}

/// The separator, which spreadsheets change, and what follows the id.
#[inline]
fn second_column(line: &[u8]) -> Option<(u8, &[u8])> {
    let is_in_id = |byte: &&u8| byte.is_ascii_alphanumeric() || b"\"-_+. ".contains(byte);
    let id = line.iter().take(40).take_while(is_in_id).count();
    let separator = *line.get(id).filter(|byte| id > 0 && b",;\t".contains(byte))?;
    Some((separator, unpadded(&line[id + 1..])))
}

fn unpadded(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|byte| b" \"".contains(byte)).count()..]
}
