//! The day's queue as a session. It is worked out afresh for each exercise, so it follows whatever
//! has happened meanwhile.

use std::collections::HashSet;

use super::{Session, Task, review};
use crate::endgame::{Lesson, Practice, Variant};
use crate::puzzle::Puzzles;
use crate::schedule::{Day, Item, Kind};
use crate::trainer::{DAILY_PUZZLES, Queue, Trainer};

impl Session {
    /// The kinds take turns, and within a kind what is due comes before what is new.
    pub(super) fn next_of_today(&mut self, trainer: &Trainer, today: Day) -> Option<Task> {
        let mut queue = trainer.queue(today);
        queue.due.retain(|item| !self.set.contains(item));
        queue.new.retain(|item| !self.set.contains(item));
        let first = self.last_kind.map_or(0, |kind| kind as usize + 1);
        Kind::ALL.into_iter().cycle().skip(first).take(Kind::ALL.len()).find_map(|kind| {
            let task = self.next_of_kind(kind, &queue, trainer)?;
            self.last_kind = Some(kind);
            Some(task)
        })
    }

    fn next_of_kind(&mut self, kind: Kind, queue: &Queue, trainer: &Trainer) -> Option<Task> {
        let Some(&item) = queue.due.iter().chain(&queue.new).find(|item| item.kind == kind) else {
            return self.fresh_puzzle(trainer, kind == Kind::Puzzle && queue.puzzles > 0);
        };
        self.set.insert(item);
        match kind {
            Kind::Mistake | Kind::Puzzle => review(item, trainer).map(Task::from),
            Kind::Repertoire => self.line_with(item, queue, trainer),
            Kind::Endgame => {
                let variant = Variant::Fresh(self.rng.u64(..));
                Some(Practice::of_lesson(Lesson::of(item)?, variant).into())
            }
        }
    }

    fn fresh_puzzle(&mut self, trainer: &Trainer, is_wanted: bool) -> Option<Task> {
        // Puzzles that are skipped stay in the queue, and must not make the session endless.
        if !is_wanted || self.fresh_puzzles >= DAILY_PUZZLES {
            return None;
        }
        self.fresh_puzzles += 1;
        let rating = trainer.history.puzzle_rating().rating as u16;
        self.puzzle(Puzzles::built_in(), rating, None, trainer).map(Task::from)
    }

    /// The item's line, with all else on it that is in the queue. New moves are taught first.
    fn line_with(&mut self, item: Item, queue: &Queue, trainer: &Trainer) -> Option<Task> {
        let mut homes = trainer.repertoires.iter().filter_map(|it| Some((it, it.home(item)?)));
        let (repertoire, line) = homes.next()?;
        let own: HashSet<_> = line.items(repertoire.color()).collect();
        let among = |items: &[Item]| items.iter().copied().filter(|it| own.contains(it)).collect();
        let (due, new): (Vec<_>, Vec<_>) = (among(&queue.due), among(&queue.new));
        // A lesson would play through the moves that are due, and so give them away.
        let asked = if due.is_empty() { &new } else { &due };
        self.set.extend(asked);
        let drill = repertoire.exercise(line, false, |item| asked.contains(&item))?;
        if !due.is_empty() {
            return Some(drill.into());
        }
        self.drill = Some(drill);
        repertoire.exercise(line, true, |item| new.contains(&item)).map(Task::from)
    }
}
