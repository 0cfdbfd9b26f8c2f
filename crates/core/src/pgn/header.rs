//! The tags of a game, and what they say about its moves.

use std::borrow::Cow;
use std::ops::Range;

use super::lexer::{self, Lexer, RawTag, Token};
use super::problem::{Refusal, Report, excerpt};
use super::puzzle::Row;
use super::split::{fen_label_len, fen_line_end};
use crate::fen;
use crate::game::Variant;
use crate::game::tags::{ROSTER, is_valid_name, roster_index};
use crate::{GameResult, Position};

/// Keeps a `Result` that PGN has no place for, such as a forfeit's `+/-`.
const ODD_RESULT: &str = "OriginalResult";

pub(super) struct Header<'a> {
    /// The position that a FEN gave.
    pub start: Option<Position>,
    pub result: GameResult,
    /// The tags to keep, with valid names.
    pub tags: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    /// Where the moves are. Tags that follow a comment lie within it.
    pub movetext: Range<usize>,
    /// The operations of a line of EPD, which become a comment.
    pub operations: &'a str,
}

impl Header<'_> {
    fn empty(text: &str) -> Self {
        Self {
            start: None,
            result: GameResult::Unfinished,
            tags: Vec::new(),
            movetext: 0..text.len(),
            operations: "",
        }
    }

    pub fn start(&self) -> Position {
        self.start.unwrap_or_else(Position::initial)
    }
}

/// The header of a line of FEN or EPD.
pub(super) fn of_position<'a>(line: &'a str, report: &mut Report) -> Result<Header<'a>, Refusal> {
    let label = fen_label_len(line.as_bytes());
    let (start, operations) = position(&line[label..], label, false, report)?;
    Ok(Header { start: Some(start), operations, ..Header::empty(line) })
}

pub(super) fn of_game<'a>(text: &'a str, report: &mut Report) -> Result<Header<'a>, Refusal> {
    let mut header = Header::empty(text);
    if let Some(row) = Row::at(text.as_bytes(), 0) {
        let (start, _) = position(&text[row.fen()], row.fen().start, false, report)?;
        return Ok(Header {
            start: Some(start),
            tags: row.tags(text),
            movetext: row.moves(),
            ..header
        });
    }
    if let Some(end) = fen_line_end(text.as_bytes(), 0) {
        header = Header { movetext: end..text.len(), ..of_position(&text[..end], report)? };
    }
    header.tags.reserve(16);
    let mut lexer = Lexer::new(text.as_bytes(), header.movetext.start, None);
    let mut reader =
        TagReader { text, header, fen: None, is_chess960: false, roster: [None; ROSTER.len()] };
    let mut has_comment = false;
    while let Some(token) = lexer.next() {
        match token {
            Token::Tag(tag) => reader.read(&tag, report)?,
            Token::Comment { .. } | Token::StrayBrace => has_comment = true,
            _ => break,
        }
        if !has_comment {
            reader.header.movetext.start = lexer.end();
        }
    }
    // The FEN waits for all tags, so that a variant is refused by its name.
    if let Some(fen) = reader.fen {
        let start = position(&fen.value(text), fen.value.start, reader.is_chess960, report)?.0;
        reader.header.start = Some(start);
    }
    Ok(reader.header)
}

struct TagReader<'a> {
    text: &'a str,
    header: Header<'a>,
    fen: Option<RawTag>,
    is_chess960: bool,
    /// The values of the roster's tags, as written.
    roster: [Option<&'a str>; ROSTER.len()],
}

impl<'a> TagReader<'a> {
    fn read(&mut self, tag: &RawTag, report: &mut Report) -> Result<(), Refusal> {
        let name = &self.text[tag.name.clone()];
        let value = tag.value(self.text);
        if tag.is_damaged {
            report.warn(tag.name.start, format!("the {name} tag lacks a quote or a bracket"));
        }
        let is = |other: &str| name.eq_ignore_ascii_case(other);
        if let Some(index) = roster_index(name) {
            let written = &self.text[tag.value.clone()];
            if let Some(old) = self.roster[index].replace(written).filter(|&old| old != written) {
                let message = format!("a second {name} tag replaces “{}”", excerpt(old));
                report.warn(tag.name.start, message);
            }
            self.header.tags.push((name.into(), value));
        } else if is("Result") {
            self.read_result(value, tag.value.start, report);
        } else if is("FEN") {
            self.fen = (!matches!(value.trim(), "" | "?")).then(|| tag.clone());
        } else if is(Variant::TAG) {
            let variant = Variant::named(&value).ok_or_else(|| {
                Refusal(
                    tag.value.start,
                    format!("the variant {} is not supported", excerpt(&value)),
                )
            })?;
            self.is_chess960 = variant == Variant::Chess960;
            self.header
                .tags
                .push((Variant::TAG.into(), variant.portable_name(&value).to_owned().into()));
        } else if is_valid_name(name) {
            self.header.tags.extend((!is("SetUp")).then_some((name.into(), value)));
        } else {
            let valid = valid_name(name);
            report.warn(
                tag.name.start,
                format!("renamed the tag {name} to {valid}, as PGN requires"),
            );
            self.header.tags.push((valid.into(), value));
        }
        Ok(())
    }

    fn read_result(&mut self, value: Cow<'a, str>, offset: usize, report: &mut Report) {
        let written = value.trim();
        let parsed = lexer::result(written.as_bytes());
        self.header.result = parsed.map(|(result, _)| result).unwrap_or_default();
        if parsed.is_some_and(|(_, len)| len == written.len()) || matches!(written, "" | "?") {
            return;
        }
        let shown = excerpt(written);
        report.warn(
            offset,
            format!("“{shown}” is not a result, and is kept as the tag {ODD_RESULT}"),
        );
        // It may end the moves too, where 0-0 would be taken for castling.
        if let Some(moves) = self.text.strip_suffix(written).filter(|it| it.ends_with([' ', '\n']))
        {
            self.header.movetext.end = moves.len();
        }
        self.header.tags.push((ODD_RESULT.into(), value));
    }
}

fn valid_name(name: &str) -> String {
    let valid = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if is_valid_name(&valid) { valid } else { format!("X{valid}") }
}

/// Reads the FEN that stands at `offset`, and gives its EPD operations too.
fn position<'a>(
    fen: &'a str,
    offset: usize,
    is_chess960: bool,
    report: &mut Report,
) -> Result<(Position, &'a str), Refusal> {
    let (position, notices, operations) =
        fen::read_position(fen, is_chess960).map_err(|error| {
            let within = fen.chars().take(error.column() - 1).map(char::len_utf8).sum::<usize>();
            Refusal(offset + within, format!("invalid FEN: {error}"))
        })?;
    for notice in notices {
        report.warn(offset, notice);
    }
    Ok((position, operations))
}
