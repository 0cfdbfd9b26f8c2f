//! Which games to list, and in what order.

use std::ops::RangeInclusive;

use tabiya_core::{Color, GameResult};

use super::row::{Date, Name, Names, Row, Rows, plain};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    pub filter: Filter,
    pub sort: Sort,
}

/// What a game must have to be listed. The default lets all pass.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    /// Each word is in the name of one player or the other, so two names find their games.
    pub player: String,
    /// Each word is in the name of the event.
    pub event: String,
    pub dates: Option<RangeInclusive<Date>>,
    /// The game has a rating, and none outside this range.
    pub ratings: Option<RangeInclusive<u16>>,
    pub result: Option<GameResult>,
}

/// Games that tie stay in the order of the file, and those with nothing in the column come last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sort {
    pub column: Column,
    pub descending: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Column {
    #[default]
    Number,
    Player(Color),
    Rating(Color),
    Result,
    Date,
    Event,
}

impl Query {
    /// The indices of the rows that pass, in order.
    pub(super) fn select(&self, rows: &Rows, names: &Names) -> Vec<u32> {
        let passes = self.filter.prepare(names);
        let key = self.sort.prepare(names);
        let passing = rows.iter().zip(0..=u32::MAX).filter(|(row, _)| passes(row));
        let mut keyed: Vec<_> = passing
            .map(|(row, index)| u64::from(key(row, index)) << 32 | u64::from(index))
            .collect();
        keyed.sort_unstable();
        keyed.iter().map(|&key| key as u32).collect()
    }
}

impl Filter {
    fn prepare(&self, names: &Names) -> impl Fn(&Row) -> bool {
        let (player, event) = (Words::new(&self.player, names), Words::new(&self.event, names));
        move |row| {
            let mut ratings = row.ratings.iter().flatten().peekable();
            self.result.is_none_or(|result| result == row.result)
                && self
                    .dates
                    .as_ref()
                    .is_none_or(|dates| row.date.0 > 0 && dates.contains(&row.date))
                && self.ratings.as_ref().is_none_or(|range| {
                    ratings.peek().is_some() && ratings.all(|rating| range.contains(&rating.get()))
                })
                && player.are_in(&row.players)
                && event.are_in(std::slice::from_ref(&row.event))
        }
    }
}

/// For each word of a search, which names hold it. A name is searched once, not once a game.
struct Words(Vec<Vec<bool>>);

impl Words {
    const MOST: usize = 16;

    fn new(search: &str, names: &Names) -> Words {
        let search = plain(search);
        let words = search.split([' ', ',']).filter(|word| !matches!(*word, "" | "-"));
        let holders = |word| names.by_id.iter().map(|name| name.plain().contains(word)).collect();
        Words(words.take(Words::MOST).map(holders).collect())
    }

    fn are_in(&self, names: &[Name]) -> bool {
        self.0.iter().all(|holders| names.iter().any(|name| holders[name.id()]))
    }
}

impl Sort {
    /// A number for each row that rises in the order wanted.
    fn prepare(self, names: &Names) -> impl Fn(&Row, u32) -> u32 {
        let by_name = matches!(self.column, Column::Player(_) | Column::Event);
        let ranks = if by_name { alphabetical_ranks(names) } else { Vec::new() };
        move |row, index| {
            let rank = |name: &Name| (!name.as_str().is_empty()).then(|| ranks[name.id()]);
            let Date(year, month, day) = row.date;
            let key = match self.column {
                Column::Number => Some(index),
                Column::Player(color) => rank(&row.players[color.index()]),
                Column::Rating(color) => row.ratings[color.index()].map(|it| it.get().into()),
                Column::Result => Some(row.result as u32),
                Column::Date => (year > 0)
                    .then(|| u32::from(year) << 16 | u32::from(month) << 8 | u32::from(day)),
                Column::Event => rank(&row.event),
            };
            key.map_or(u32::MAX, |key| if self.descending { u32::MAX - 1 - key } else { key })
        }
    }
}

/// By the id of each name, its place in the alphabet.
fn alphabetical_ranks(names: &Names) -> Vec<u32> {
    let mut sorted: Vec<_> = names.by_id.iter().collect();
    sorted.sort_by(|a, b| a.plain().cmp(b.plain()));
    let mut ranks = vec![0; sorted.len()];
    for (name, rank) in sorted.into_iter().zip(0..) {
        ranks[name.id()] = rank;
    }
    ranks
}
