//! What the list knows of each game.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};
use std::num::NonZero;
use std::sync::Arc;

use tabiya_core::GameResult;
use tabiya_core::pgn::{Bookmark, Record, RecordKind};

pub(super) use crate::name::plain;
pub use crate::tags::Date;

/// Where a listed game was, and how to know it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Locator {
    pub(crate) bookmark: Bookmark,
    pub(crate) fingerprint: u64,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub locator: Locator,
    /// White, then Black.
    pub players: [Name; 2],
    pub ratings: [Option<NonZero<u16>>; 2],
    /// For a line of FEN, the line.
    pub event: Name,
    pub date: Date,
    pub result: GameResult,
}

impl Row {
    pub(super) fn of(record: &Record, names: &mut Names) -> Row {
        let locator =
            Locator { bookmark: record.bookmark(), fingerprint: super::fingerprint(record) };
        let (mut players, mut event) = ([None, None], None);
        let (mut ratings, mut date, mut result) = ([None; 2], Date::default(), None);
        record.for_each_tag(|name, value| match name {
            "White" => players[0] = Some(names.get(value)),
            "Black" => players[1] = Some(names.get(value)),
            "WhiteElo" => ratings[0] = value.trim().parse().ok(),
            "BlackElo" => ratings[1] = value.trim().parse().ok(),
            "Event" => event = Some(names.get(value)),
            "Date" | "UTCDate" if date == Date::default() => {
                date = Date::parse(value).unwrap_or(date)
            }
            "Result" => result = decided(value),
            _ => {}
        });
        if record.kind() == RecordKind::Position {
            event = Some(names.get(&record.text()));
        }
        Row {
            locator,
            players: players.map(|name| name.unwrap_or_else(|| names.get(""))),
            ratings,
            event: event.unwrap_or_else(|| names.get("")),
            date,
            result: result.or_else(|| decided(&record.text())).unwrap_or_default(),
        }
    }
}

/// The result that `text` ends with, unless it leaves the game open.
fn decided(text: &str) -> Option<GameResult> {
    match text.trim_end().rsplit([' ', '\n', '\r']).next()?.replace('–', "-").as_str() {
        "1-0" => Some(GameResult::WhiteWins),
        "0-1" => Some(GameResult::BlackWins),
        "1/2-1/2" | "½-½" | "1/2" => Some(GameResult::Draw),
        _ => None,
    }
}

/// The name of a player or an event, stored once however many games have it. Empty if unknown.
#[derive(Clone, Debug)]
pub struct Name(Arc<Spelling>);

#[derive(Debug)]
struct Spelling {
    id: usize,
    shown: Box<str>,
    plain: Box<str>,
}

impl Name {
    pub fn as_str(&self) -> &str {
        &self.0.shown
    }

    /// Counts the file's names from 0.
    pub(super) fn id(&self) -> usize {
        self.0.id
    }

    /// The name as [`plain`] makes it.
    pub(super) fn plain(&self) -> &str {
        &self.0.plain
    }
}

impl std::borrow::Borrow<str> for Name {
    fn borrow(&self) -> &str {
        self.as_str()
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Name) -> bool {
        self.as_str() == other.as_str()
    }
}

impl Eq for Name {}

#[derive(Default)]
pub(super) struct Names {
    by_text: HashSet<Name>,
    pub by_id: Vec<Name>,
}

impl Names {
    /// More than any column shows.
    const LONGEST: usize = 200;

    fn get(&mut self, text: &str) -> Name {
        let text = text[..text.floor_char_boundary(Names::LONGEST)].trim();
        let text = if text == "?" { "" } else { text };
        if let Some(name) = self.by_text.get(text) {
            return name.clone();
        }
        let spelling =
            Spelling { id: self.by_id.len(), shown: text.into(), plain: plain(text).into() };
        let name = Name(Arc::new(spelling));
        self.by_text.insert(name.clone());
        self.by_id.push_mut(name).clone()
    }
}

/// Rows in blocks that clones share, so that the window can hold some while more are added.
#[derive(Clone, Default)]
pub(super) struct Rows(Vec<Arc<Vec<Row>>>);

impl Rows {
    const BLOCK: usize = 1024;

    pub fn len(&self) -> usize {
        self.0.last().map_or(0, |last| (self.0.len() - 1) * Rows::BLOCK + last.len())
    }

    pub fn get(&self, index: usize) -> Option<&Row> {
        self.0.get(index / Rows::BLOCK)?.get(index % Rows::BLOCK)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Row> {
        self.0.iter().flat_map(|block| block.iter())
    }

    pub fn push(&mut self, row: Row) {
        match self.0.last_mut().filter(|last| last.len() < Rows::BLOCK) {
            Some(last) => Arc::make_mut(last).push(row),
            None => self.0.push(Arc::new(vec![row])),
        }
    }
}
