//! One file's games: its index, the rows that pass the filters, and which are selected.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tabiya_ai::opening::Opening;
use tabiya_library::index::{Index, Row};
use tabiya_library::search::Sort;

use super::Search;

/// A larger selection is dropped when the file changes, rather than checked game by game.
const MOST_FOLLOWED: usize = 10_000;
const MOST_DETAILS: usize = 10_000;

pub struct List {
    pub path: PathBuf,
    pub search: Search,
    pub sort: Sort,
    pub progress: Progress,
    index: Option<Arc<Index>>,
    /// The latest answer, which may be to an earlier query.
    listing: Option<Arc<Listing>>,
    /// By number.
    selected: BTreeSet<u32>,
    /// The places of the previewed game, and of the one that a range is selected from.
    cursor: usize,
    anchor: usize,
    /// What to select once the list shows a change that was just made.
    next_selection: Option<Vec<u32>>,
    /// By fingerprint.
    details: HashMap<u64, Details>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    /// With the share that is done.
    Reading(f32),
    Complete,
    Stopped,
    Missing,
    Failed(String),
}

#[derive(Clone, PartialEq)]
pub struct Query {
    pub index: Arc<Index>,
    pub search: Search,
    pub sort: Sort,
}

pub struct Listing {
    pub query: Query,
    /// The numbers of the games that pass.
    pub order: Vec<u32>,
    pub failure: Option<String>,
}

/// What a row shows that takes a replay or a look into the file.
#[derive(Clone, Copy, Default)]
pub struct Details {
    pub opening: Option<Opening>,
    pub accuracy: [Option<f32>; 2],
}

/// Some games of a file, in the order in which they are listed.
#[derive(Clone, Debug, PartialEq)]
pub struct Picked {
    pub index: Arc<Index>,
    pub numbers: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Select {
    Only(usize),
    Toggle(usize),
    Through(usize),
    All,
}

impl Picked {
    pub fn path(&self) -> &Path {
        self.index.path()
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.numbers.iter().filter_map(|&number| self.index.row(number as usize))
    }
}

impl Query {
    pub fn asks_the_same(&self, other: &Query) -> bool {
        self.index.path() == other.index.path()
            && (&self.search, self.sort) == (&other.search, other.sort)
    }
}

impl List {
    pub(super) fn new(path: PathBuf, sort: Sort) -> List {
        List {
            path,
            search: Search::default(),
            sort,
            progress: Progress::Reading(0.0),
            index: None,
            listing: None,
            selected: BTreeSet::new(),
            cursor: 0,
            anchor: 0,
            next_selection: None,
            details: HashMap::new(),
        }
    }

    pub fn index(&self) -> Option<&Arc<Index>> {
        self.index.as_ref()
    }

    pub fn listing(&self) -> Option<&Arc<Listing>> {
        self.listing.as_ref()
    }

    fn order(&self) -> &[u32] {
        self.listing.as_ref().map_or(&[], |listing| &listing.order)
    }

    /// How many games pass the filters.
    pub fn len(&self) -> usize {
        self.order().len()
    }

    /// How many games they were chosen from.
    pub fn total(&self) -> usize {
        self.listing.as_ref().map_or(0, |listing| listing.query.index.len())
    }

    pub fn row(&self, place: usize) -> Option<Row<'_>> {
        self.listing.as_ref()?.query.index.row(*self.order().get(place)? as usize)
    }

    pub fn place_of(&self, number: usize) -> Option<usize> {
        self.order().iter().position(|&it| it as usize == number)
    }

    pub fn details(&self, row: &Row) -> Option<Details> {
        self.details.get(&row.fingerprint()).copied()
    }

    /// Whether the rows are those that the filters now ask for.
    pub fn is_answered(&self) -> bool {
        let query = self.listing.as_ref().map(|listing| &listing.query);
        query.is_some_and(|it| (&it.search, it.sort) == (&self.search, self.sort))
    }

    /// Whether games can be deleted or moved just now.
    pub fn can_change(&self) -> bool {
        self.progress == Progress::Complete
            && self.next_selection.is_none()
            && self.open_query().is_none()
            && self.index.as_ref().is_some_and(|index| !index.is_archive())
    }

    /// Whether the rows are all the games, in the order of the file.
    pub fn is_as_stored(&self) -> bool {
        self.sort == Sort::default() && self.len() == self.total()
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn is_selected(&self, row: &Row) -> bool {
        self.selected.contains(&(row.number() as u32))
    }

    pub fn selected_count(&self) -> usize {
        self.selected.len()
    }

    /// The lowest and the highest number that is selected.
    pub(super) fn selected_span(&self) -> Option<(u32, u32)> {
        Some((*self.selected.first()?, *self.selected.last()?))
    }

    /// All that pass the filters.
    pub fn listed(&self) -> Option<Picked> {
        self.picked(|_| true)
    }

    pub fn selected(&self) -> Option<Picked> {
        self.picked(|number| self.selected.contains(number))
    }

    fn picked(&self, is_wanted: impl Fn(&u32) -> bool) -> Option<Picked> {
        let index = Arc::clone(&self.listing.as_ref()?.query.index);
        let numbers: Vec<_> = self.order().iter().copied().filter(is_wanted).collect();
        (!numbers.is_empty()).then_some(Picked { index, numbers })
    }

    pub(super) fn select(&mut self, select: Select) {
        let Some(listing) = self.listing.clone() else { return };
        let order = &listing.order;
        match select {
            Select::All => self.selected = order.iter().copied().collect(),
            Select::Only(place) | Select::Toggle(place) | Select::Through(place)
                if place >= order.len() => {}
            Select::Only(place) => {
                (self.cursor, self.anchor, self.selected) = (place, place, [order[place]].into());
            }
            Select::Toggle(place) => {
                (self.cursor, self.anchor) = (place, place);
                if !self.selected.remove(&order[place]) {
                    self.selected.insert(order[place]);
                }
            }
            Select::Through(place) => {
                let anchor = self.anchor.min(order.len() - 1);
                let range = place.min(anchor)..=place.max(anchor);
                (self.cursor, self.selected) = (place, order[range].iter().copied().collect());
            }
        }
    }

    /// With no numbers, the game that takes the cursor's place is selected.
    pub(super) fn select_after_change(&mut self, numbers: Option<Vec<u32>>) {
        self.next_selection = numbers;
    }

    /// The query that the listing does not answer yet.
    pub(super) fn open_query(&self) -> Option<Query> {
        let index = self.index.as_ref()?;
        let is_current = self.listing.as_ref().is_some_and(|it| it.query.index == *index);
        (!is_current || !self.is_answered()).then(|| Query {
            index: Arc::clone(index),
            search: self.search.clone(),
            sort: self.sort,
        })
    }

    pub(super) fn indexed(&mut self, index: Option<Arc<Index>>, progress: Progress) {
        if matches!(progress, Progress::Missing | Progress::Failed(_)) {
            (self.index, self.listing, self.next_selection) = (None, None, None);
            self.selected.clear();
        } else if index.is_some() {
            self.index = index;
        }
        self.progress = progress;
    }

    /// The selection stays on its games, unless the filters or the order have changed.
    pub(super) fn answered(&mut self, listing: Arc<Listing>) {
        if self.index.is_none() {
            return;
        }
        let under_cursor = self.order().get(self.cursor).copied();
        let old = self.listing.replace(Arc::clone(&listing));
        let Some(old) = old.filter(|old| old.query.asks_the_same(&listing.query)) else {
            (self.cursor, self.next_selection) = (0, None);
            self.selected.clear();
            return self.select(Select::Only(0));
        };
        let is_same = |&number: &u32| {
            let [before, after] = [&old, &listing].map(|it| it.query.index.row(number as usize));
            before.map(|it| it.fingerprint()) == after.map(|it| it.fingerprint())
        };
        let (wanted, cursor): (BTreeSet<u32>, _) = match self.next_selection.take() {
            Some(numbers) => (numbers.iter().copied().collect(), numbers.first().copied()),
            None if self.selected.len() > MOST_FOLLOWED => (BTreeSet::new(), None),
            None => (self.selected.iter().copied().filter(is_same).collect(), under_cursor),
        };
        self.selected = listing.order.iter().copied().filter(|it| wanted.contains(it)).collect();
        let place = cursor.and_then(|number| self.place_of(number as usize));
        self.cursor = place.unwrap_or(self.cursor).min(self.len().saturating_sub(1));
        self.anchor = self.cursor;
        if self.selected.is_empty() {
            self.select(Select::Only(self.cursor));
        }
    }

    pub(super) fn forget_details(&mut self) {
        self.details.clear();
    }

    pub(super) fn described(&mut self, details: Vec<(u64, Details)>) {
        if self.details.len() > MOST_DETAILS {
            self.details.clear();
        }
        self.details.extend(details);
    }
}
