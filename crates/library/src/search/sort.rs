//! The order of a list of games.

use std::collections::HashMap;

use tabiya_core::Color;

use super::Selection;
use crate::index::Row;
use crate::name::plain;
use crate::tags::Eco;

/// Games that tie stay in the order of the file, or its reverse if descending. Those with nothing in
/// the column come last.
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
    Eco,
    Length,
}

impl Selection {
    /// The numbers of the games, in order.
    pub fn sorted(&self, sort: Sort) -> Vec<u32> {
        // Each name gets an id as it is met, and its place in the alphabet afterwards.
        let mut ids = HashMap::new();
        let mut id = |name| {
            let next = ids.len() as u32;
            (!str::is_empty(name)).then(|| *ids.entry(name).or_insert(next))
        };
        let key = |row: Row<'_>| match sort.column {
            Column::Number => Some(0),
            Column::Player(_) | Column::Event => None,
            Column::Rating(color) => row.rating(color).map(u32::from),
            Column::Result => Some(row.result() as u32),
            Column::Date => Some(row.date().ordinal()).filter(|&date| date > 0),
            Column::Eco => row.eco().map(Eco::number).map(u32::from),
            Column::Length => Some(row.length().into()),
        };
        let mut keyed = Vec::with_capacity(self.len());
        for row in self.rows_in_file_order() {
            let key = match sort.column {
                Column::Player(color) => id(row.player(color)),
                Column::Event => id(row.event()),
                _ => key(row),
            };
            keyed.push(u64::from(key.unwrap_or(u32::MAX)) << 32 | row.number() as u64);
        }
        let mut names: Vec<_> = ids.into_iter().map(|(name, id)| (plain(name), name, id)).collect();
        names.sort_unstable();
        let mut ranks = vec![0; names.len()];
        names.iter().zip(0..).for_each(|((.., id), rank)| ranks[*id as usize] = rank);

        let flip = if sort.descending { u32::MAX } else { 0 };
        for entry in &mut keyed {
            let (key, number) = ((*entry >> 32) as u32, *entry as u32);
            let rank = ranks.get(key as usize).copied().unwrap_or(key);
            let key = if key == u32::MAX { key } else { (rank ^ flip) & (u32::MAX >> 1) };
            *entry = u64::from(key) << 32 | u64::from(number ^ flip);
        }
        keyed.sort_unstable();
        keyed.iter().map(|&entry| entry as u32 ^ flip).collect()
    }
}
