//! One game or position of a stream, and how much of it to read.

use std::borrow::Cow;
use std::ops::Range;

use super::header::{self, Header};
use super::lexer::{Lexer, Token};
use super::problem::{Refusal, Report, excerpt};
use super::puzzle::Row;
use super::replay::{Visitor, replay};
use super::tree::TreeBuilder;
use super::{Bookmark, Charset, Diagram, Encoding, MAX_GAME_BYTES, Problem, language};
use crate::Game;

/// A game or position that has been read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The game as far as it could be read, or `None` if it was refused. A position is a game
    /// with no moves.
    pub game: Option<Game>,
    /// What is wrong with it, in the order of the text.
    pub problems: Vec<Problem>,
    /// Its bytes in the stream, without the blank lines around it.
    pub span: Range<u64>,
    /// What it was written as.
    pub kind: RecordKind,
    /// What can still be shown of a game that was refused for its position.
    pub diagram: Option<Diagram>,
}

/// What a [`Record`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RecordKind {
    /// A game in PGN, readable or not.
    Game,
    /// A line of FEN or EPD, readable or not.
    Position,
    /// Neither: a title, say, or a file that is not text. It has at most a problem to give.
    Other,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Content {
    Game,
    Position,
    Prose,
    /// Lines marked as asides.
    Note,
    Oversized,
    Binary(&'static str),
    NoGames,
    Empty,
}

/// The text of one game or position, of which nothing has been read yet.
#[derive(Clone, Debug)]
pub struct Record<'a> {
    pub(super) content: Content,
    /// Eight-bit text, however it was stored.
    pub(super) bytes: &'a [u8],
    /// The same, if it is UTF-8.
    pub(super) utf8: Option<&'a str>,
    pub(super) charset: Charset,
    pub(super) start: Bookmark,
    pub(super) end: u64,
}

impl<'a> Record<'a> {
    /// What the record holds.
    pub fn kind(&self) -> RecordKind {
        match self.content {
            Content::Game | Content::Oversized => RecordKind::Game,
            Content::Position => RecordKind::Position,
            _ => RecordKind::Other,
        }
    }

    /// Its bytes in the stream, without the blank lines around it.
    pub fn span(&self) -> Range<u64> {
        self.start.offset..self.end
    }

    /// Where it starts.
    pub fn bookmark(&self) -> Bookmark {
        self.start
    }

    /// How it is stored.
    pub fn encoding(&self) -> Encoding {
        self.start.encoding
    }

    /// The text as it was written. Empty for a game of more than [`MAX_GAME_BYTES`].
    pub fn text(&self) -> Cow<'a, str> {
        self.utf8.map_or_else(|| self.charset.decode(self.bytes), Cow::from)
    }

    /// What [`text`](Self::text) is decoded from. UTF-16 has become UTF-8 already.
    pub fn stored(&self) -> &'a [u8] {
        self.bytes
    }

    /// The character set that it was read in. For ASCII, that is UTF-8.
    pub fn charset(&self) -> Charset {
        self.charset
    }

    /// Whether this is a note between games, on lines that start with `;` or `#`.
    pub fn is_note(&self) -> bool {
        matches!(self.content, Content::Note)
    }

    /// Whether this is a game that stands in a row of Lichess's puzzle CSV, and not in PGN.
    pub fn is_puzzle_row(&self) -> bool {
        matches!(self.content, Content::Game) && Row::at(self.bytes, 0).is_some()
    }

    /// Calls `visit` with the name and value of each tag as written. No move is looked at.
    pub fn for_each_tag(&self, mut visit: impl FnMut(&str, &str)) {
        let text = self.text();
        if let Some(row) = Row::at(text.as_bytes(), 0) {
            return row.tags(&text).iter().for_each(|(name, value)| visit(name, value));
        }
        for token in Lexer::new(text.as_bytes(), 0, None) {
            match token {
                Token::Tag(tag) => visit(&text[tag.name.clone()], &tag.value(&text)),
                Token::Comment { .. } => {}
                _ => break,
            }
        }
    }

    /// Plays every move, and gives the problems that [`read`](Self::read) would. It builds no game,
    /// and is several times faster.
    pub fn check(&self) -> Vec<Problem> {
        self.visit(|_| ()).1
    }

    /// Reads the game.
    pub fn read(&self) -> Entry {
        let (builder, problems) = self.visit(TreeBuilder::new);
        let game = builder.map(TreeBuilder::into_game);
        let diagram = if game.is_none() { Diagram::of(&self.text()) } else { None };
        Entry { game, problems, span: self.span(), kind: self.kind(), diagram }
    }

    pub(super) fn visit<V: Visitor>(
        &self,
        visitor: impl Fn(&Header) -> V,
    ) -> (Option<V>, Vec<Problem>) {
        let text = self.text();
        let mut report = Report::new(&text, self.start.place);
        let refusal = |message| Err(Refusal(0, message));
        let outcome = match self.content {
            Content::Game => self.visit_game(&text, &mut report, visitor),
            Content::Position => header::of_position(&text, &mut report).map(|it| visitor(&it)),
            Content::Prose => {
                report.warn(0, format!("skipped text outside any game: “{}”", excerpt(&text)));
                return (None, report.into_problems());
            }
            Content::Note => return (None, Vec::new()),
            Content::Empty => {
                report.warn(0, "the file is empty");
                return (None, report.into_problems());
            }
            Content::Oversized => refusal(format!(
                "the game is longer than the limit of {} MiB",
                MAX_GAME_BYTES >> 20
            )),
            Content::Binary(kind) => refusal(format!("this is {kind}")),
            Content::NoGames => refusal("there is no PGN game or FEN position here".to_owned()),
        };
        let visited = outcome.map_err(|Refusal(offset, message)| {
            report = Report::new(&text, self.start.place);
            report.error(offset, message);
        });
        (visited.ok(), report.into_problems())
    }

    fn visit_game<'t, V: Visitor>(
        &self,
        text: &'t str,
        report: &mut Report<'t>,
        visitor: impl Fn(&Header) -> V,
    ) -> Result<V, Refusal> {
        let mut language = None;
        loop {
            let header = header::of_game(text, report)?;
            let mut visited = visitor(&header);
            let first_fault = replay(text, &header, language, &mut visited, report)?;
            let Some(fault) = first_fault.filter(|_| language.is_none()) else {
                return Ok(visited);
            };
            let Some((found, names)) = language::detect(text, &header, fault, report)? else {
                return Ok(visited);
            };
            language = Some(found);
            *report = Report::new(text, self.start.place);
            report.warn(fault, format!("the piece letters were read as {names}"));
        }
    }
}
