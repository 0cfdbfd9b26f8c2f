//! A row of Lichess's puzzle database: a position, and the moves from it in coordinates.

use std::borrow::Cow;
use std::ops::Range;

use super::lexer::line_end;

/// The tags that columns are kept as, by their number in Lichess's order.
const TAGS: [(usize, &str); 5] =
    [(0, "PuzzleId"), (3, "PuzzleRating"), (7, "Themes"), (8, "Site"), (9, "OpeningTags")];

/// A row's position and moves begin within so many bytes.
const HEAD: usize = 512;

pub(super) struct Row {
    cells: Vec<Range<usize>>,
    /// Which cells these are. Spreadsheets add and move columns, so they are told by their content.
    fen: usize,
    moves: usize,
    pub end: usize,
}

impl Row {
    /// The line that starts at `start`, if one of its cells is a FEN and another holds moves.
    #[inline]
    pub fn at(text: &[u8], start: usize) -> Option<Self> {
        let cells = cells(text, start)?;
        let find = |is_it: fn(&[u8]) -> bool| cells.iter().position(|it| is_it(&text[it.clone()]));
        let (fen, moves) = (find(is_fen)?, find(is_moves)?);
        let end = line_end(text, start);
        // The last cell may go on past the head.
        let cells = if end - start > HEAD { split(&text[..end], start)? } else { cells };
        Some(Self { cells, fen, moves, end })
    }

    pub fn fen(&self) -> Range<usize> {
        self.cells[self.fen].clone()
    }

    pub fn moves(&self) -> Range<usize> {
        self.cells[self.moves].clone()
    }

    pub fn tags<'a>(&self, text: &'a str) -> Vec<(Cow<'a, str>, Cow<'a, str>)> {
        // The first move is the opponent's.
        let solver = if text[self.fen()].contains(" w") { "black" } else { "white" };
        let mut tags = vec![("Orientation".into(), solver.into())];
        let is_in_order = self.fen > 0 && self.moves == self.fen + 1;
        let column = |number: usize| {
            let cell = is_in_order.then(|| self.cells.get(self.fen - 1 + number))??;
            Some(&text[cell.clone()]).filter(|cell| !cell.is_empty())
        };
        tags.extend(TAGS.iter().filter_map(|&(at, name)| Some((name.into(), column(at)?.into()))));
        tags.extend(column(0).map(|id| ("Event".into(), format!("Puzzle {id}").into())));
        if !is_in_order {
            // What the other cells mean is unknown, but they are kept.
            let cells = self.cells.iter().filter(|&it| *it != self.fen() && *it != self.moves());
            let others: Vec<&str> =
                cells.map(|it| &text[it.clone()]).filter(|it| !it.is_empty()).collect();
            tags.extend((!others.is_empty()).then(|| ("Columns".into(), others.join(", ").into())));
        }
        tags
    }
}

/// Whether the line at `start` names the columns.
pub(super) fn is_heading(text: &[u8], start: usize) -> bool {
    cells(text, start).is_some_and(|cells| {
        let has = |name: &[u8]| cells.iter().any(|it| text[it.clone()].eq_ignore_ascii_case(name));
        has(b"FEN") && has(b"Moves")
    })
}

/// The cells in the head of the line at `start`, unless it is plainly PGN.
#[inline]
fn cells(text: &[u8], start: usize) -> Option<Vec<Range<usize>>> {
    if matches!(text.get(start)?, b'[' | b'{' | b';' | b'#') {
        return None;
    }
    let head = &text[..text.len().min(start + HEAD)];
    split(&head[..line_end(head, start)], start)
}

/// The first cells from `start` on, without their quotes. Spreadsheets change the separator.
fn split(line: &[u8], mut start: usize) -> Option<Vec<Range<usize>>> {
    let separator = line[start + memchr::memchr3(b',', b';', b'\t', &line[start..])?];
    let cells = line[start..].split(|&byte| byte == separator).take(16).map(|cell| {
        let is_padding = |byte: &&u8| b" \"".contains(byte);
        let before = cell.iter().take_while(is_padding).count();
        let after = cell[before..].iter().rev().take_while(is_padding).count();
        let inner = start + before..start + cell.len() - after;
        start += cell.len() + 1;
        inner
    });
    Some(cells.collect())
}

fn is_fen(cell: &[u8]) -> bool {
    let board = cell.iter().take_while(|byte| b"pnbrqkPNBRQK12345678/".contains(byte));
    board.filter(|&&byte| byte == b'/').count() == 7
}

fn is_moves(cell: &[u8]) -> bool {
    let is_move = |word: &[u8]| matches!(word, [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8', rest @ ..] if rest.len() < 2);
    // A puzzle has two moves or more, and an id that looks like one move has no second.
    let mut words = cell.split(|&byte| byte == b' ' || byte >= 0x80).filter(|it| !it.is_empty());
    words.next().is_some_and(is_move) && words.next().is_some()
}
