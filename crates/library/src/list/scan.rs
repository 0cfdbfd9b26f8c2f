//! The thread behind an index: it reads the file, and answers queries during and after.

use std::io;
use std::path::Path;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::{Duration, Instant};

use tabiya_core::pgn::{Reader, RecordKind};

use super::row::{Names, Row, Rows};
use super::{Listing, Progress, Query, open_regular};

/// The least time between listings while reading.
const INTERVAL: Duration = Duration::from_millis(100);

/// How many games are read between looks at the clock and the inbox.
const BATCH: usize = 256;

pub(super) enum Command {
    Ask(Query),
    Cancel,
}

pub(super) struct Scanner<P> {
    rows: Rows,
    names: Names,
    query: Query,
    inbox: Receiver<Command>,
    publish: P,
}

impl<P: Fn(Listing)> Scanner<P> {
    pub fn new(query: Query, inbox: Receiver<Command>, publish: P) -> Self {
        Scanner { rows: Rows::default(), names: Names::default(), query, inbox, publish }
    }

    pub fn run(mut self, path: &Path) {
        let progress = self.read(path).unwrap_or_else(|error| Progress::Failed(error.to_string()));
        loop {
            self.list(progress.clone());
            let Ok(first) = self.inbox.recv() else { return };
            // Of the queries typed meanwhile, only the last needs an answer.
            for command in std::iter::once(first).chain(self.inbox.try_iter()) {
                if let Command::Ask(query) = command {
                    self.query = query;
                }
            }
        }
    }

    fn read(&mut self, path: &Path) -> io::Result<Progress> {
        let file = open_regular(path)?;
        let size = file.metadata()?.len().max(1);
        let mut reader = Reader::new(file);
        let mut due = Instant::now();
        while let Some(record) = reader.next_record()? {
            if record.kind() == RecordKind::Other {
                match record.check().into_iter().find(|problem| problem.is_error()) {
                    Some(problem) => return Ok(Progress::Failed(problem.message)),
                    None => continue,
                }
            }
            self.rows.push(Row::of(&record, &mut self.names));
            if !self.rows.len().is_multiple_of(BATCH) {
                continue;
            }
            loop {
                match self.inbox.try_recv() {
                    Ok(Command::Ask(query)) => (self.query, due) = (query, Instant::now()),
                    Ok(Command::Cancel) | Err(TryRecvError::Disconnected) => {
                        return Ok(Progress::Cancelled);
                    }
                    Err(TryRecvError::Empty) => break,
                }
            }
            let now = Instant::now();
            if now >= due {
                self.list(Progress::Reading(record.span().end as f32 / size as f32));
                // However many rows there are to sort, most of the time goes to reading.
                due = now + INTERVAL.max(10 * now.elapsed());
            }
        }
        Ok(Progress::Complete)
    }

    fn list(&self, progress: Progress) {
        let order = self.query.select(&self.rows, &self.names);
        (self.publish)(Listing {
            rows: self.rows.clone(),
            order,
            query: self.query.clone(),
            progress,
        });
    }
}
