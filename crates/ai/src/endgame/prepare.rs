//! Making the tables that an ending lacks.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fmt, io, thread};

use super::ending::Ending;
use super::placement::Layout;
use super::row::Row;
use super::solver::{self, Job};
use super::tables::{Tables, Task};
use crate::Stop;

/// How often a thread that waits for another looks whether it may go on.
const PAUSE: Duration = Duration::from_millis(2);

/// Averages over rook and pawn against rook and all that it needs, on a 2.0 GHz Xeon.
const CPU_NANOS_PER_ROW: u64 = 1500;
const DISK_BYTES_PER_ROW: u64 = 13;
/// A row, what the solver notes about it, and its packed form.
const MEMORY_BYTES_PER_ROW: u64 = Row::BYTES as u64 + 56;

/// Roughly what making an ending's missing tables takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Estimate {
    pub time: Duration,
    pub disk_bytes: u64,
    pub memory_bytes: u64,
    /// Whether some of the five-piece tables that it needs are there already.
    pub is_begun: bool,
}

/// Like "about 2 minutes, 1.2 GB of memory and 900 MB of disk".
impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = |bytes: u64| match bytes.div_ceil(10_000_000) * 10 {
            megabytes @ ..1000 => format!("{megabytes} MB"),
            megabytes => format!("{:.1} GB", megabytes as f64 / 1000.0),
        };
        match self.time.as_secs() + 1 {
            seconds @ ..=90 => write!(f, "about {} seconds", seconds.next_multiple_of(5))?,
            seconds => write!(f, "about {} minutes", (seconds + 30) / 60)?,
        }
        write!(f, ", {} of memory and {} of disk", size(self.memory_bytes), size(self.disk_bytes))
    }
}

/// Why an ending was left unsolved. The tables that were finished are kept.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PrepareError {
    #[error("solving was stopped")]
    Stopped,
    #[error("cannot save endgame tables in {}: {source}", folder.display())]
    Save { folder: PathBuf, source: io::Error },
    #[error("the endgame tables are damaged as soon as they are saved; check the disk")]
    Damaged,
}

impl Tables {
    /// What [`Tables::prepare`] would take on all cores; `None` if nothing is missing.
    pub fn estimate(&self, ending: Ending) -> Option<Estimate> {
        let (all, missing) = (ending.tables(), self.missing(&ending.tables()));
        let total: u64 = missing.iter().map(rows).sum();
        // A table has too few chunks to keep more threads busy.
        let threads = cores().min(5) as u64;
        Some(Estimate {
            time: Duration::from_nanos(total * CPU_NANOS_PER_ROW / threads),
            disk_bytes: total * DISK_BYTES_PER_ROW,
            memory_bytes: missing.iter().map(rows).max()? * MEMORY_BYTES_PER_ROW,
            is_begun: all.iter().any(|table| !table.is_small() && !missing.contains(table)),
        })
    }

    /// Makes, on all cores, the tables that an ending and what it converts into still lack. Each is
    /// kept as soon as it is whole, so a later call goes on from there. `progress` hears the share
    /// of the work that is done, from 0 to 1, earlier calls' work included.
    pub fn prepare(
        &self,
        ending: Ending,
        stop: &Stop,
        progress: &(dyn Fn(f32) + Sync),
    ) -> Result<(), PrepareError> {
        self.make(&ending.tables(), &Job { threads: cores(), stop, progress })
    }

    /// Has other threads make the small tables that play from `ending` needs, and waits for them
    /// until `deadline` or `stop` at the latest. They go on after that.
    pub(crate) fn prepare_small(
        &self,
        ending: Ending,
        threads: usize,
        deadline: Option<Instant>,
        stop: &Stop,
    ) {
        let wanted: Vec<_> = ending.tables().into_iter().filter(|table| table.is_small()).collect();
        let task = Task::Background(ending);
        if wanted.iter().all(|&table| self.is_open(table)) {
            return;
        } else if let Some(claim) = self.claim(task) {
            let tables = self.clone();
            // If the system has no thread to give, the search does without.
            _ = thread::Builder::new().name("endgames".into()).spawn(move || {
                _ = tables
                    .make(&wanted, &Job { threads, stop: &Stop::default(), progress: &|_| {} });
                drop(claim);
            });
        }
        while self.is_under_way(task)
            && !stop.is_stopped()
            && deadline.is_none_or(|deadline| Instant::now() < deadline)
        {
            thread::sleep(PAUSE);
        }
    }

    fn missing(&self, wanted: &[Ending]) -> Vec<Ending> {
        wanted.iter().copied().filter(|&table| !self.has(table)).collect()
    }

    fn make(&self, wanted: &[Ending], job: &Job) -> Result<(), PrepareError> {
        let total = wanted.iter().map(rows).sum::<u64>() as f32;
        // Making one table can bring damage in another to light, which then is missing too.
        for _ in 0..=wanted.len() {
            let missing = self.missing(wanted);
            if missing.is_empty() {
                return Ok(());
            } else if missing.iter().any(|table| !table.is_small()) {
                self.ready_folder().map_err(|error| self.cannot_save(error))?;
            }
            let mut done = total - missing.iter().map(rows).sum::<u64>() as f32;
            for table in missing {
                let size = rows(&table) as f32;
                let progress = move |share: f32| (job.progress)((done + share * size) / total);
                self.make_one(table, &Job { progress: &progress, ..*job })?;
                done += size;
            }
        }
        Err(PrepareError::Damaged)
    }

    /// Leaves the table missing if one that it is made from is damaged.
    fn make_one(&self, ending: Ending, job: &Job) -> Result<(), PrepareError> {
        let _claim = loop {
            match self.claim(Task::Solve(ending)) {
                _ if job.stop.is_stopped() => return Err(PrepareError::Stopped),
                Some(claim) => break claim,
                None => thread::sleep(PAUSE),
            }
        };
        let mut needed = Vec::new();
        ending.add_tables_to(&mut needed);
        needed.retain(|&table| table != ending);
        let sources: Option<Vec<Arc<_>>> = needed.iter().map(|&table| self.get(table)).collect();
        let Some(sources) = sources.filter(|_| !self.has(ending)) else { return Ok(()) };

        let bytes = solver::solve(ending, &sources, job).ok_or(PrepareError::Stopped)?;
        if sources.iter().any(|table| table.is_damaged()) {
            return Ok(());
        }
        match self.add(ending, bytes) {
            Err(error) if !ending.is_small() => Err(self.cannot_save(error)),
            // A small table that cannot be saved is soon made again.
            _ => Ok(()),
        }
    }

    fn cannot_save(&self, source: io::Error) -> PrepareError {
        PrepareError::Save { folder: self.folder().map(Into::into).unwrap_or_default(), source }
    }
}

fn rows(table: &Ending) -> u64 {
    Layout::new(*table).rows() as u64
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}
