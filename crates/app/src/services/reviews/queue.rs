//! The games of a run, the latest first, reviewed one to a core.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::SystemTime;
use std::{slice, thread};

use tabiya_ai::pool::Pool;
use tabiya_ai::{Engine, Stop};
use tabiya_core::Color;
use tabiya_library::index::{Index, Options, Row};
use tabiya_library::{PlayerName, ReviewError, Reviews, StorageError};

use crate::model::reviews::{Batch, Stage};

/// Games that have their review already are passed over so many to a report.
const SKIPS_PER_REPORT: usize = 250;

pub struct Queue {
    /// With the time of each file's last change.
    files: Vec<(Index, Option<SystemTime>)>,
    /// The place of the file, and the game's number in it.
    games: Vec<(usize, usize)>,
    /// All before this are reviewed.
    next: usize,
}

impl Queue {
    pub fn of(batch: &Batch, options: &Options, stop: &Stop) -> Result<Queue, StorageError> {
        let players: Vec<_> = batch.players.iter().map(|name| PlayerName::new(name)).collect();
        let is_wanted = |row: &Row| {
            let plays =
                |it: &PlayerName| Color::ALL.iter().any(|&side| it.matches(row.player(side)));
            row.length() > 0 && (players.is_empty() || players.iter().any(plays))
        };
        let (mut files, mut dated) = (Vec::new(), Vec::new());
        // "My games" has no file before its first game.
        for (place, path) in batch.files.iter().filter(|path| path.exists()).enumerate() {
            let changed = changed(path);
            let index = Index::open_with(path, options, stop, &mut |_, _| {})?;
            let rows = index.rows().filter(is_wanted);
            dated.extend(rows.map(|row| Reverse((row.date(), place, row.number()))));
            files.push((index, changed));
        }
        dated.sort_unstable();
        let games = dated.into_iter().map(|Reverse((_, place, number))| (place, number)).collect();
        Ok(Queue { files, games, next: 0 })
    }

    pub fn is_current(&self) -> bool {
        self.files.iter().all(|(index, when)| changed(index.path()) == *when)
    }

    /// True when all is done. Otherwise it was stopped, or a file has changed.
    pub fn work(
        &mut self,
        reviews: &Reviews,
        stop: &Stop,
        report: &(dyn Fn(Stage) + Sync),
    ) -> Result<bool, ReviewError> {
        let (total, taken, done) =
            (self.games.len(), AtomicUsize::new(self.next), AtomicUsize::new(self.next));
        report(Stage::Reviewing { done: self.next, total });
        // Each gives the place of the game at which it left off.
        let work = |engine: &mut Box<dyn Engine>| loop {
            let place = taken.fetch_add(1, Relaxed);
            if place >= total || stop.is_stopped() || !self.is_current() {
                return Ok::<_, ReviewError>(place.min(total));
            }
            let (file, number) = self.games[place];
            let game = match self.files[file].0.row(number).map(|row| row.read()).transpose() {
                Err(_) if !self.is_current() => return Ok(place),
                entry => entry?.and_then(|entry| entry.game).filter(|game| reviews.lack(game)),
            };
            if let Some(game) = &game
                && !reviews.make(game, slice::from_mut(engine), stop)?
            {
                return Ok(place);
            }
            let done = done.fetch_add(1, Relaxed) + 1;
            if game.is_some() || done.is_multiple_of(SKIPS_PER_REPORT) {
                report(Stage::Reviewing { done, total });
            }
        };
        let mut engines = Pool::default().reviewers(None, None, stop)?;
        // Where there are cores to spare, one stays free for the window.
        engines.truncate((engines.len() - 1).max(2));
        let places: Result<Vec<_>, _> = thread::scope(|scope| {
            let threads: Vec<_> = engines.iter_mut().map(|it| scope.spawn(|| work(it))).collect();
            threads
                .into_iter()
                .map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        });
        self.next = places?.into_iter().min().unwrap_or(total);
        if self.next == total {
            report(Stage::Finished { total });
        }
        Ok(self.next == total)
    }
}

fn changed(path: &std::path::Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}
