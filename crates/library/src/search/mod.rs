//! Finding games by their tags, their comments and what happens on the board.

mod duplicates;
mod filter;
mod material;
mod pattern;
mod players;
mod sort;
#[cfg(test)]
mod tests;

pub use filter::{Filter, Outcome};
pub use material::Material;
pub use pattern::{Pattern, PawnStructure};
pub use players::Player;
pub use sort::{Column, Sort};
use tabiya_ai::Stop;

use crate::index::scan::Slots;
use crate::index::{Index, Row, Section};
use crate::{StorageError, parallel};

/// Some games of an index. Keep it to explore one position after another.
#[derive(Clone)]
pub struct Selection {
    index: Index,
    /// For each section.
    slots: Vec<Slots>,
}

impl Index {
    /// The games that pass. If it is stopped, some are missing. Only a search in comments reads the
    /// file, and can fail.
    pub fn select(&self, filter: &Filter, stop: &Stop) -> Result<Selection, StorageError> {
        let players = [&filter.player, &filter.opponent].map(|name| filter.names_like(name, self));
        let repeats = filter.duplicates.then(|| duplicates::find(self));
        let sections: Vec<_> = self.sections().iter().enumerate().collect();
        let slots = parallel::map(&sections, |&(place, section)| {
            if stop.is_stopped() {
                return Ok(Slots::none(section.segment.len()));
            }
            let all = || Slots::all(section.segment.len());
            let mut slots = repeats.as_ref().map_or_else(all, |it| it[place].clone());
            let players = players.each_ref().map(|it| it.as_ref().map(|it| &it[place][..]));
            filter.narrow(&mut slots, (self, section), players, stop).map(|()| slots)
        });
        Ok(Selection { index: self.clone(), slots: slots.into_iter().collect::<Result<_, _>>()? })
    }
}

impl Selection {
    pub fn index(&self) -> &Index {
        &self.index
    }

    pub fn len(&self) -> usize {
        self.slots.iter().map(Slots::len).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn rows_in_file_order(&self) -> impl Iterator<Item = Row<'_>> {
        self.sections().flat_map(|(section, slots)| {
            let in_order = (0..section.segment.len()).map(|number| section.segment.slot(number));
            in_order
                .filter(|&slot| slots.contains(slot))
                .map(|slot| self.index.row_at(section, slot))
        })
    }

    pub(crate) fn sections(&self) -> impl Iterator<Item = (&Section, &Slots)> {
        self.index.sections().iter().zip(&self.slots)
    }
}
