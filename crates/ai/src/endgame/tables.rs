//! The tables on hand, in memory and in the cache folder.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, RwLock};
use std::time::Duration;

use super::ending::Ending;
use super::table::Table;

const UNFINISHED: &str = "unfinished";

static GLOBAL: OnceLock<Tables> = OnceLock::new();

/// Endgame tables, which are made when they are needed. Clones share them.
#[derive(Clone)]
pub struct Tables(Arc<Shared>);

#[derive(Default)]
struct Shared {
    folder: Option<PathBuf>,
    /// `None` for a table that the folder was found to lack.
    opened: RwLock<HashMap<Ending, Option<Arc<Table>>>>,
    tasks: Mutex<HashSet<Task>>,
}

/// Work that only one thread should be doing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Task {
    /// Making this one table.
    Solve(Ending),
    /// Seeing to it that this ending has all its small tables.
    Background(Ending),
}

/// The right to do a task, until this is dropped.
pub(super) struct Claim(Tables, Task);

impl Tables {
    /// Tables that last only as long as this value and its clones.
    pub fn in_memory() -> Tables {
        Tables(Arc::default())
    }

    /// Tables that are kept in a folder, which is made when the first one is.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Tables {
        Tables(Arc::new(Shared { folder: Some(folder.into()), ..Shared::default() }))
    }

    /// The tables that the whole process shares, and that a review consults. They are in memory,
    /// unless [`Tables::make_global`] has chosen others.
    pub fn global() -> &'static Tables {
        GLOBAL.get_or_init(Tables::in_memory)
    }

    /// Makes these the [global](Tables::global) tables, unless those have been used or chosen.
    pub fn make_global(self) {
        _ = GLOBAL.set(self);
    }

    pub(super) fn folder(&self) -> Option<&Path> {
        self.0.folder.as_deref()
    }

    /// A table that is sound as far as is known. The folder is looked at only the first time.
    pub(super) fn get(&self, ending: Ending) -> Option<Arc<Table>> {
        self.known(ending).unwrap_or_else(|| self.open(ending)).filter(|table| !table.is_damaged())
    }

    /// Whether there is a sound table, which another process may have made since the last look.
    /// A small one is checked whole, and a large one only as it is read.
    pub(super) fn has(&self, ending: Ending) -> bool {
        let Some(table) = self.known(ending).flatten().or_else(|| self.open(ending)) else {
            return false;
        };
        if ending.is_small() {
            table.verify();
        }
        !table.is_damaged()
    }

    /// Whether the table is known to be there, without a look at the disk.
    pub(super) fn is_open(&self, ending: Ending) -> bool {
        self.known(ending).flatten().is_some_and(|table| !table.is_damaged())
    }

    fn known(&self, ending: Ending) -> Option<Option<Arc<Table>>> {
        self.0.opened.read().unwrap_or_else(PoisonError::into_inner).get(&ending).cloned()
    }

    fn open(&self, ending: Ending) -> Option<Arc<Table>> {
        let table = self.stored(ending).map(Arc::new);
        let mut opened = self.0.opened.write().unwrap_or_else(PoisonError::into_inner);
        let known = opened.entry(ending).or_default();
        *known = known.take().or(table);
        known.clone()
    }

    fn stored(&self, ending: Ending) -> Option<Table> {
        Table::open(ending, Box::new(File::open(path(self.folder()?, ending)).ok()?))
    }

    /// Takes in a new table. It is on hand from now on: in memory, if it could not be saved.
    pub(super) fn add(&self, ending: Ending, bytes: Vec<u8>) -> io::Result<()> {
        let saved = self.folder().map_or(Ok(()), |folder| save(folder, ending, &bytes));
        let stored = saved.as_ref().ok().and_then(|()| self.stored(ending));
        let table = stored.or_else(|| Table::open(ending, Box::new(Cursor::new(bytes))));
        let mut opened = self.0.opened.write().unwrap_or_else(PoisonError::into_inner);
        opened.insert(ending, table.map(Arc::new));
        saved
    }

    /// Makes sure that tables can be saved, and clears away those whose saving was cut short.
    pub(super) fn ready_folder(&self) -> io::Result<()> {
        let Some(folder) = self.folder() else { return Ok(()) };
        new_file(folder)?;
        for entry in fs::read_dir(folder)?.flatten() {
            let age = entry.metadata().and_then(|data| data.modified()).map(|time| time.elapsed());
            if entry.path().extension().is_some_and(|extension| extension == UNFINISHED)
                && matches!(age, Ok(Ok(age)) if age > Duration::from_secs(3600))
            {
                _ = fs::remove_file(entry.path());
            }
        }
        Ok(())
    }

    /// `None` if another thread is at it.
    pub(super) fn claim(&self, task: Task) -> Option<Claim> {
        self.tasks().insert(task).then(|| Claim(self.clone(), task))
    }

    pub(super) fn is_under_way(&self, task: Task) -> bool {
        self.tasks().contains(&task)
    }

    fn tasks(&self) -> MutexGuard<'_, HashSet<Task>> {
        self.0.tasks.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.0.tasks().remove(&self.1);
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables").field("folder", &self.0.folder).finish_non_exhaustive()
    }
}

fn path(folder: &Path, ending: Ending) -> PathBuf {
    folder.join(format!("{ending}.dtm"))
}

fn new_file(folder: &Path) -> io::Result<tempfile::NamedTempFile> {
    fs::create_dir_all(folder)?;
    tempfile::NamedTempFile::with_suffix_in(format!(".{UNFINISHED}"), folder)
}

/// The file appears whole or not at all. It is not synced: its checksums catch a power cut.
fn save(folder: &Path, ending: Ending, bytes: &[u8]) -> io::Result<()> {
    let mut file = new_file(folder)?;
    file.write_all(bytes)?;
    file.persist(path(folder, ending))?;
    Ok(())
}
