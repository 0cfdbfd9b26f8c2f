//! When each item comes back, by FSRS.

use std::collections::HashMap;
use std::sync::LazyLock;

use fsrs::{FSRS, MemoryState};
use serde::{Deserialize, Serialize};
use tabiya_core::Position;

/// The share of items that should still be known when they come back.
const RETENTION: f32 = 0.92;
const MAX_INTERVAL: f32 = 365.0;
/// An item is known once it may stay away for this many days.
const KNOWN: i32 = 7;

/// A day of the user's calendar, counted from the first of January 1970.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Day(pub i32);

impl Day {
    /// The day so many days later.
    #[must_use]
    pub fn plus(self, days: i32) -> Self {
        Self(self.0.saturating_add(days))
    }

    /// The days from `earlier` to this one.
    pub fn since(self, earlier: Self) -> i32 {
        self.0.saturating_sub(earlier.0)
    }
}

/// What an item trains.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Mistake,
    Repertoire,
    Puzzle,
    Endgame,
}

impl Kind {
    /// Every kind, in order.
    pub const ALL: [Self; 4] = [Self::Mistake, Self::Repertoire, Self::Puzzle, Self::Endgame];
}

/// A position to be trained. It names no file, so its history outlives any edit, move or renaming.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Item {
    pub kind: Kind,
    /// The position's key.
    pub key: u64,
}

impl Item {
    /// The item that asks for a move in `position`.
    pub fn new(kind: Kind, position: &Position) -> Self {
        Self { kind, key: position.key() }
    }
}

/// How an item went, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Wrong,
    Hinted,
    Slow,
    Right,
}

impl Grade {
    /// Whether the user found the answer alone.
    pub fn is_success(self) -> bool {
        self >= Self::Slow
    }
}

/// What is remembered of an item that has been met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Card {
    /// When it comes back.
    pub due: Day,
    /// When it was last graded.
    last: Day,
    /// `None` if the item has only been made due, and never graded.
    memory: Option<MemoryState>,
}

impl Card {
    /// Whether it is time for it. A card that was graded in the future is due too: the clock was
    /// wrong then, and it might never come back. Travel accounts for one day.
    pub fn is_due(&self, today: Day) -> bool {
        self.due <= today || self.last > today.plus(1)
    }

    /// Whether it has been right often enough to stay away for a week.
    pub fn is_known(&self) -> bool {
        self.due.since(self.last) >= KNOWN
    }

    fn graded(self, grade: Grade, today: Day) -> Self {
        static MODEL: LazyLock<FSRS> = LazyLock::new(FSRS::default);
        // An answer that is far overdue may only be a clock that has jumped.
        let longest = self.due.since(self.last).saturating_mul(2).saturating_add(7).max(0);
        let elapsed = today.since(self.last).clamp(0, longest).unsigned_abs();
        let Ok(states) = MODEL.next_states(self.memory, RETENTION, elapsed) else {
            return Self { due: today.plus(1), last: today, memory: None };
        };
        // A first answer follows the lesson, so it proves less.
        let next = match (grade, self.memory) {
            (Grade::Wrong, _) | (Grade::Hinted, None) => states.again,
            (Grade::Hinted, _) | (Grade::Slow, None) => states.hard,
            (Grade::Slow, _) | (Grade::Right, None) => states.good,
            (Grade::Right, _) => states.easy,
        };
        let days = if grade == Grade::Wrong { 1.0 } else { next.interval.clamp(1.0, MAX_INTERVAL) };
        Self { due: today.plus(days.round() as i32), last: today, memory: Some(next.memory) }
    }
}

/// The cards of all the items that have been met.
#[derive(Clone, Debug, Default)]
pub struct Schedule {
    cards: HashMap<Item, Card>,
    /// How many items were met for the first time on each day.
    introduced: HashMap<Day, usize>,
}

impl Schedule {
    /// The item's card, unless it is new.
    pub fn card(&self, item: Item) -> Option<&Card> {
        self.cards.get(&item)
    }

    /// Every card, in no order.
    pub fn cards(&self) -> impl Iterator<Item = (Item, &Card)> {
        self.cards.iter().map(|(&item, card)| (item, card))
    }

    /// How many items were met for the first time on `day`.
    pub fn introduced(&self, day: Day) -> usize {
        self.introduced.get(&day).copied().unwrap_or(0)
    }

    /// Takes in an answer. Getting an item right again on the same day shows nothing new.
    pub(crate) fn grade(&mut self, item: Item, grade: Grade, today: Day) {
        if item.kind != Kind::Puzzle && !self.cards.contains_key(&item) {
            *self.introduced.entry(today).or_default() += 1;
        }
        let card = self.card_mut(item, today);
        if card.last != today || card.is_due(today) || grade == Grade::Wrong {
            *card = card.graded(grade, today);
        }
    }

    /// The user has got the item wrong in a game: it is due at once.
    pub(crate) fn lapse(&mut self, item: Item, today: Day) {
        let card = self.card_mut(item, today);
        if card.memory.is_some() {
            *card = card.graded(Grade::Wrong, today);
        }
        card.due = today;
    }

    fn card_mut(&mut self, item: Item, today: Day) -> &mut Card {
        self.cards.entry(item).or_insert(Card { due: today, last: today, memory: None })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ITEM: Item = Item { kind: Kind::Repertoire, key: 1 };

    fn due_after(answers: &[(i32, Grade)]) -> i32 {
        let mut schedule = Schedule::default();
        answers.iter().for_each(|&(day, grade)| schedule.grade(ITEM, grade, Day(day)));
        schedule.card(ITEM).unwrap().due.0
    }

    #[test]
    fn a_better_answer_stays_away_longer() {
        let grades = [Grade::Wrong, Grade::Hinted, Grade::Slow, Grade::Right];
        let due = grades.map(|grade| due_after(&[(0, Grade::Right), (2, grade)]));
        assert!(due[0] == 3 && due.is_sorted_by(|a, b| a < b), "{due:?}");
    }

    #[test]
    fn cramming_adds_nothing_but_a_slip_counts() {
        assert_eq!(due_after(&[(0, Grade::Right); 5]), due_after(&[(0, Grade::Right)]));
        assert_eq!(due_after(&[(0, Grade::Right), (0, Grade::Wrong), (0, Grade::Right)]), 1);
    }

    #[test]
    fn a_clock_that_was_wrong_hides_nothing() {
        for wrong in [i32::MIN, -20_000, 30_000, i32::MAX] {
            let mut schedule = Schedule::default();
            schedule.grade(ITEM, Grade::Right, Day(0));
            schedule.grade(ITEM, Grade::Right, Day(wrong));
            assert!(schedule.card(ITEM).unwrap().is_due(Day(3)), "{wrong}");
            schedule.grade(ITEM, Grade::Slow, Day(3));
            let due = schedule.card(ITEM).unwrap().due.0;
            assert!((4..100).contains(&due), "{wrong}: {due}");
        }
    }
}
