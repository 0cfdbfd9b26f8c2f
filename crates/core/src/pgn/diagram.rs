//! A teaching position that no game could be played from.

use super::commands;
use super::comment::{self, Comment};
use super::lexer::{Lexer, Token};
use super::split::{fen_label_len, fen_line_end};
use crate::game::tags::is_valid_name;
use crate::{Notes, Setup, Shape, Tags};

/// What can be shown of a game that is refused because its position is no legal one, such as a
/// pawn structure with no kings.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagram {
    /// The pieces, and the side to move.
    pub setup: Setup,
    /// The game's tags.
    pub tags: Tags,
    /// The comments, and the moves as they were written.
    pub text: String,
    /// The arrows and circles that come before the first move.
    pub shapes: Vec<Shape>,
}

impl Diagram {
    /// The diagram of a game or a line of FEN, if its position can be drawn but not played.
    pub(super) fn of(record: &str) -> Option<Self> {
        let line = fen_line_end(record.as_bytes(), 0);
        let mut fen = line.map(|end| record[fen_label_len(record.as_bytes()).min(end)..end].into());
        let (mut tags, mut text, mut start) = (Vec::new(), String::new(), Notes::default());
        let mut lexer = Lexer::new(record.as_bytes(), line.unwrap_or(0), None);
        let (mut has_moves, mut last_end) = (false, 0);
        while let Some(token) = lexer.next() {
            match token {
                Token::Tag(tag) => match &record[tag.name.clone()] {
                    name if name.eq_ignore_ascii_case("FEN") => fen = Some(tag.value(record)),
                    "Result" | "SetUp" => {}
                    name if is_valid_name(name) => tags.push((name, tag.value(record))),
                    _ => {}
                },
                Token::Comment { body, .. } => {
                    let comment = Comment::read(record, body);
                    comment::append(&mut text, &comment.text);
                    if !has_moves {
                        commands::read(comment.commands, &mut start);
                    }
                }
                Token::Result(_) => {}
                _ => {
                    has_moves = true;
                    if lexer.start() > last_end && !text.is_empty() {
                        text.push(' ');
                    }
                    text.push_str(&comment::printable(&record[lexer.span()]));
                    last_end = lexer.end();
                }
            }
        }
        let setup = Setup::from_fen(&fen?).ok()?;
        let is_illegal = Setup { en_passant: None, ..setup }.position().is_err();
        is_illegal.then(|| Self { setup, tags: Tags::of(&tags), text, shapes: start.shapes })
    }
}
