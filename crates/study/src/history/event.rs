//! The training log: one line of JSON for each event, only ever appended to.
//!
//! `{"v":1,"day":20812,"event":"review","item":{"kind":"mistake","key":42},"grade":"right"}`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tabiya_core::{Color, Game};

use crate::mistake::{GameLink, Mistake};
use crate::puzzle::Puzzle;
use crate::repertoire::Repertoire;
use crate::schedule::{Day, Grade, Item};

/// Each line has its own, since programs of several versions may write to one log.
const VERSION: u32 = 1;

/// Something that training must remember.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Event {
    /// An item was answered.
    Review { item: Item, grade: Grade },
    /// A puzzle was met for the first time. If it was failed it becomes an item.
    Puzzle { puzzle: Puzzle, grade: Grade },
    /// A mistake was found in a game.
    Mistake(Box<Mistake>),
    /// The user left their repertoire, in the game with this id.
    Slip { item: Item, game: u64 },
    /// An item is no longer wanted.
    Drop { item: Item },
    /// A dropped item is wanted after all.
    Restore { item: Item },
    /// A streak has reached this length.
    Streak { length: u32 },
    /// The user has chosen how many new items a day may bring.
    DailyLimit { new: usize },
    /// So many of a file's exercises are behind the user.
    Bookmark { file: PathBuf, done: usize },
    /// A file has become a repertoire.
    AddRepertoire(Source),
    /// It is one no longer. The history of its positions stays.
    RemoveRepertoire(Source),
}

/// A file that is a repertoire for one colour.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Source {
    pub path: PathBuf,
    #[serde(with = "Side")]
    pub color: Color,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Color", rename_all = "lowercase")]
enum Side {
    White,
    Black,
}

#[derive(Serialize, Deserialize)]
struct Line<E> {
    v: u32,
    day: Day,
    #[serde(flatten)]
    event: E,
}

impl Event {
    /// What a game of the user's gives to train: its mistakes, and a slip out of the repertoire.
    pub fn of_game(
        game: &Game,
        color: Color,
        file: Option<&Path>,
        repertoires: &[Arc<Repertoire>],
    ) -> Vec<Self> {
        let mistakes = Mistake::all(game, color, file).into_iter();
        let departure = Repertoire::closest(repertoires, game, color);
        let slip = departure.and_then(|(_, departure)| departure?.slip());
        let slip = slip.map(|item| Self::Slip { item, game: GameLink::id_of(game) });
        mistakes.map(|mistake| Self::Mistake(Box::new(mistake))).chain(slip).collect()
    }

    /// The event's line in the log, without its end. It fails for a path that is not Unicode.
    pub fn to_line(&self, day: Day) -> serde_json::Result<String> {
        serde_json::to_string(&Line { v: VERSION, day, event: self })
    }

    /// `None` for a line that is damaged or from a later version.
    pub(super) fn from_line(line: &[u8]) -> Option<(Day, Self)> {
        let line: Line<Self> = serde_json::from_slice(line).ok()?;
        (line.v == VERSION).then_some((line.day, line.event))
    }
}
