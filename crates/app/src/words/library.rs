//! Collections and their games.

use std::fmt::{self, Display, Formatter};

use tabiya_core::{Color, GameResult, Move, Position};
use tabiya_library::collection::Merged;
use tabiya_library::explorer::builtin::Players;
use tabiya_library::index::Row;

use super::collection;
use crate::model::library::explorer::Source;
use crate::model::library::{Change, LibraryMessage};
use crate::model::moves::numbered;

impl Display for LibraryMessage {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            LibraryMessage::Done(change, count) => match change {
                Change::Delete => write!(f, "Deleted {}", games(*count)),
                Change::Reorder(_) => write!(f, "Moved {}", games(*count)),
                Change::CopyTo(to) => write!(f, "Added {} to {}", games(*count), collection(to)),
                Change::MoveTo(to) => write!(f, "Moved {} to {}", games(*count), collection(to)),
            },
            LibraryMessage::Undone => f.write_str("Undone"),
            &LibraryMessage::Merged(Merged { moves, unrelated, .. }) => {
                match moves {
                    0 => f.write_str("No move is new")?,
                    1 => f.write_str("Merged 1 new move")?,
                    _ => write!(f, "Merged {} new moves", grouped(moves))?,
                }
                match unrelated {
                    0 => Ok(()),
                    _ => write!(f, "; left out {} with no position in common", games(unrelated)),
                }
            }
        }
    }
}

/// `1,234,567`
pub fn grouped(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

pub fn games(count: usize) -> String {
    format!("{} {}", grouped(count), if count == 1 { "game" } else { "games" })
}

pub fn result(result: GameResult) -> &'static str {
    match result {
        GameResult::WhiteWins => "1–0",
        GameResult::BlackWins => "0–1",
        GameResult::Draw => "½–½",
        GameResult::Unfinished => "*",
    }
}

pub fn or_unknown(name: &str) -> &str {
    if name.is_empty() { "?" } else { name }
}

/// A listed game's players, or else its chapter or event.
pub fn game(row: &Row) -> String {
    match (Color::ALL.map(|color| row.player(color)), row.title(), row.event()) {
        (["", ""], "", "") => format!("Game {}", row.number() + 1),
        (["", ""], "", name) | (["", ""], name, _) | ([name, ""] | ["", name], ..) => name.into(),
        ([white, black], ..) => format!("{white} – {black}"),
    }
}

/// Its chapter or event, unless that names the [`game`].
pub fn occasion<'a>(row: &Row<'a>) -> &'a str {
    let has_players = Color::ALL.iter().any(|&color| !row.player(color).is_empty());
    let mut names = [row.title(), row.event()].into_iter().filter(|name| !name.is_empty());
    names.nth(usize::from(!has_players)).unwrap_or_default()
}

/// Its result, date and occasion.
pub fn particulars(row: &Row) -> String {
    let date = row.date().to_string();
    let parts = [result(row.result()), &date, occasion(row)];
    parts.into_iter().filter(|part| !matches!(*part, "" | "*")).collect::<Vec<_>>().join("  ·  ")
}

pub fn source(source: &Source) -> String {
    match source {
        Source::Masters => "Masters, built in".into(),
        Source::People(rating) => match Players::rated(*rating).ratings().map(|it| it.into_inner())
        {
            Some((0, most)) => format!("People under {}", most + 1),
            Some((least, u16::MAX)) => format!("People from {least}"),
            Some((least, most)) => format!("People {least}–{most}"),
            None => String::new(),
        },
        Source::Collection(path) | Source::Book(path) => collection(path),
    }
}

/// Legal moves from the initial position, as in "1. e4 e5 2. Nf3".
pub fn line(moves: &[Move]) -> String {
    let mut position = Position::initial();
    let mut play = |&mv: &Move| {
        let before = position;
        position = before.play_unchecked(mv);
        if before.turn() == Color::White { numbered(&before, mv) } else { before.san(mv) }
    };
    moves.iter().map(&mut play).collect::<Vec<_>>().join(" ")
}
