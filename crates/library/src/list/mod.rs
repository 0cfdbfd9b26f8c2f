//! The list of a file's games, read, filtered and sorted on a thread of its own.

mod query;
mod row;
mod scan;

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

pub use query::{Column, Filter, Query, Sort};
pub use row::{Date, Locator, Row};
use tabiya_core::pgn::Record;

use self::row::Rows;
use self::scan::{Command, Scanner};

/// A handle on the thread, which ends when this is dropped. No method waits for it.
pub struct Index {
    commands: Sender<Command>,
    latest: Arc<Mutex<Arc<Listing>>>,
}

/// The rows that answer a query, as far as the file had been read.
#[derive(Default)]
pub struct Listing {
    rows: Rows,
    /// Indices into `rows`.
    order: Vec<u32>,
    pub query: Query,
    pub progress: Progress,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    /// With the share of the file that is done.
    Reading(f32),
    Complete,
    Cancelled,
    Failed(String),
}

impl Default for Progress {
    fn default() -> Progress {
        Progress::Reading(0.0)
    }
}

impl Index {
    /// Starts to read `path`. `wake` is called whenever there is a new listing.
    pub fn open(path: PathBuf, query: Query, wake: impl Fn() + Send + 'static) -> Index {
        let (commands, inbox) = mpsc::channel();
        let latest = Arc::<Mutex<Arc<Listing>>>::default();
        let shared = Arc::clone(&latest);
        let publish = move |listing| {
            let listing = Arc::new(listing);
            *shared.lock().unwrap_or_else(PoisonError::into_inner) = listing;
            wake();
        };
        thread::spawn(move || Scanner::new(query, inbox, publish).run(&path));
        Index { commands, latest }
    }

    pub fn listing(&self) -> Arc<Listing> {
        Arc::clone(&self.latest.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn ask(&self, query: Query) {
        _ = self.commands.send(Command::Ask(query));
    }

    /// Stops reading. The games read so far stay listed.
    pub fn cancel(&self) {
        _ = self.commands.send(Command::Cancel);
    }
}

impl Listing {
    /// How many games fit the query.
    pub fn len(&self) -> usize {
        self.order.len()
    }

    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    /// How many games have been read.
    pub fn total(&self) -> usize {
        self.rows.len()
    }

    /// The row at a place of the listing, and its number in the file from 1.
    pub fn get(&self, place: usize) -> Option<(usize, &Row)> {
        let index = *self.order.get(place)? as usize;
        Some((index + 1, self.rows.get(index)?))
    }
}

/// A hash that stays the same from one version of the app to the next.
pub(super) fn hash(bytes: &[u8]) -> u64 {
    twox_hash::XxHash64::oneshot(0, bytes)
}

pub(super) fn fingerprint(record: &Record) -> u64 {
    hash(record.text().as_bytes())
}

/// Refuses a pipe or a device, which could keep a thread waiting for ever.
pub(super) fn ensure_regular(path: &Path) -> io::Result<Metadata> {
    match fs::metadata(path)? {
        metadata if metadata.is_file() => Ok(metadata),
        metadata if metadata.is_dir() => Err(ErrorKind::IsADirectory.into()),
        _ => Err(io::Error::other("it is not an ordinary file")),
    }
}

pub(super) fn open_regular(path: &Path) -> io::Result<File> {
    ensure_regular(path)?;
    File::open(path)
}
