//! The user's history and repertoires together: what is due, what is known, and the days ahead.

use std::collections::HashSet;
use std::sync::Arc;

use crate::endgame::Lesson;
use crate::history::History;
use crate::repertoire::Repertoire;
use crate::schedule::{Card, Day, Item, Kind};

/// The fresh puzzles of a day's queue.
pub(crate) const DAILY_PUZZLES: usize = 3;
/// How many days ahead the overview looks.
pub const FORECAST: usize = 14;

/// All that training works from.
#[derive(Clone, Debug, Default)]
pub struct Trainer {
    pub history: History,
    /// Those of the history's repertoires that have been read.
    pub repertoires: Vec<Arc<Repertoire>>,
}

/// What is left to do on a day.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Queue {
    /// The items that have come back, the most overdue first.
    pub due: Vec<Item>,
    /// The mistakes and repertoire moves that the daily limit still lets in.
    pub new: Vec<Item>,
    /// How many fresh puzzles go with them.
    pub puzzles: usize,
}

impl Queue {
    /// How many items there are in all.
    pub fn len(&self) -> usize {
        self.due.len() + self.new.len() + self.puzzles
    }

    /// Whether the day is done.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many are of one kind.
    pub fn count(&self, kind: Kind) -> usize {
        let fresh = if kind == Kind::Puzzle { self.puzzles } else { 0 };
        fresh + self.due.iter().chain(&self.new).filter(|item| item.kind == kind).count()
    }

    /// A guess at the time that it takes.
    pub fn minutes(&self) -> usize {
        let seconds = |kind| match kind {
            Kind::Repertoire => 15,
            Kind::Mistake | Kind::Puzzle => 50,
            Kind::Endgame => 90,
        };
        Kind::ALL
            .into_iter()
            .map(|kind| seconds(kind) * self.count(kind))
            .sum::<usize>()
            .div_ceil(60)
    }
}

/// How far the user has come with some items.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// Never met.
    pub new: usize,
    pub learning: usize,
    pub known: usize,
    /// Those of the last two that are due.
    pub due: usize,
}

impl Progress {
    /// How many items there are.
    pub fn total(self) -> usize {
        self.new + self.learning + self.known
    }
}

/// Training at a glance.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Overview {
    pub queue: Queue,
    /// In the order of [`Kind::ALL`].
    pub progress: [Progress; 4],
    /// How many items come back on each day from tomorrow on.
    pub forecast: [usize; FORECAST],
}

impl Trainer {
    /// What is left to do today.
    pub fn queue(&self, today: Day) -> Queue {
        let schedule = self.history.schedule();
        let due = schedule.cards().filter(|&(item, card)| card.is_due(today) && self.is_live(item));
        let mut due: Vec<_> = due.map(|(item, card)| (card.due, item)).collect();
        due.sort_unstable();

        let room = self.history.daily_limit().saturating_sub(schedule.introduced(today));
        let is_new =
            |item: &Item| schedule.card(*item).is_none() && !self.history.is_dropped(*item);
        let mistakes = self.history.mistake_items().map(|&(item, _)| item);
        let mut sources: Vec<Vec<_>> = vec![mistakes.filter(is_new).take(room).collect()];
        sources.extend(self.repertoires.iter().map(|repertoire| {
            repertoire.items().iter().copied().filter(is_new).take(room).collect()
        }));
        // The sources take turns, so that a large repertoire cannot crowd out the rest.
        let turns = (0..room.min(sources.iter().map(Vec::len).max().unwrap_or(0)))
            .flat_map(|turn| sources.iter().filter_map(move |source| source.get(turn).copied()));
        let mut taken = HashSet::new();
        Queue {
            due: due.into_iter().map(|(_, item)| item).collect(),
            new: turns.filter(|&item| taken.insert(item)).take(room).collect(),
            puzzles: DAILY_PUZZLES
                .min(self.history.daily_limit())
                .saturating_sub(self.history.puzzles_on(today)),
        }
    }

    /// The queue, the progress of each kind, and the days ahead.
    pub fn overview(&self, today: Day) -> Overview {
        let mut items: HashSet<_> = self.cards().map(|(item, _)| item).collect();
        items.extend(self.history.mistake_items().map(|&(item, _)| item));
        items.extend(self.repertoires.iter().flat_map(|repertoire| repertoire.items()));
        let of_kind = |kind| items.iter().copied().filter(move |item| item.kind == kind);
        let mut forecast = [0; FORECAST];
        for (_, card) in self.cards().filter(|(_, card)| !card.is_due(today)) {
            if let Some(count) = forecast.get_mut(card.due.since(today) as usize - 1) {
                *count += 1;
            }
        }
        let progress = Kind::ALL.map(|kind| self.progress(of_kind(kind), today));
        Overview { queue: self.queue(today), progress, forecast }
    }

    /// How far the user has come with `items`.
    pub fn progress(&self, items: impl IntoIterator<Item = Item>, today: Day) -> Progress {
        let mut progress = Progress::default();
        for item in items.into_iter().filter(|&item| !self.history.is_dropped(item)) {
            let card = self.history.schedule().card(item);
            *match card {
                None => &mut progress.new,
                Some(card) if card.is_known() => &mut progress.known,
                Some(_) => &mut progress.learning,
            } += 1;
            progress.due += usize::from(card.is_some_and(|card| card.is_due(today)));
        }
        progress
    }

    fn cards(&self) -> impl Iterator<Item = (Item, &Card)> {
        self.history.schedule().cards().filter(|&(item, _)| self.is_live(item))
    }

    /// Whether the item can be set. A card outlives its line, in case the line comes back.
    fn is_live(&self, item: Item) -> bool {
        !self.history.is_dropped(item)
            && match item.kind {
                Kind::Mistake => self.history.mistake(item).is_some(),
                Kind::Repertoire => self.repertoires.iter().any(|it| it.has_item(item)),
                Kind::Puzzle => self.history.failed_puzzle(item).is_some(),
                Kind::Endgame => Lesson::of(item).is_some(),
            }
    }
}
