//! One recovery file for each running instance.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::StorageError;

/// A file that no other living instance uses. The system frees it however this process ends.
#[derive(Debug)]
pub struct Slot {
    path: PathBuf,
    /// A file of its own, since the recovery file is replaced at every write.
    lock: File,
}

impl Slot {
    /// Takes over the most recently written free file of `folder`, or else a new name in it.
    pub fn claim(folder: &Path) -> Result<Slot, StorageError> {
        let claim = || {
            fs::create_dir_all(folder)?;
            let mut used: Vec<_> = fs::read_dir(folder)?
                .filter_map(|entry| Some(entry.ok()?.path()))
                .filter(|path| path.extension().is_some_and(|extension| extension == "json"))
                .collect();
            used.sort_by_cached_key(|path| {
                Reverse(path.metadata().and_then(|it| it.modified()).ok())
            });
            let new = (1..=1000).map(|number| folder.join(format!("{number}.json")));
            let free = used.into_iter().chain(new).find_map(|path| Slot::lock(path).transpose());
            free.unwrap_or_else(|| Err(io::Error::other("too many instances are running")))
        };
        claim().map_err(StorageError::writing(folder))
    }

    /// A name in `folder` that has no file yet.
    pub fn claim_new(folder: &Path) -> Result<Slot, StorageError> {
        let mut passed = Vec::new();
        loop {
            match Slot::claim(folder)? {
                slot if slot.path.exists() && passed.len() < 1000 => passed.push(slot),
                slot => return Ok(slot),
            }
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn lock(path: PathBuf) -> io::Result<Option<Slot>> {
        let lock = File::create(path.with_extension("lock"))?;
        Ok(match lock.try_lock() {
            Err(TryLockError::WouldBlock) => None,
            // On a drive that has no locks, a shared recovery file is better than none.
            Ok(()) | Err(TryLockError::Error(_)) => Some(Slot { path, lock }),
        })
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        // Closing is not enough while a process that is being started shares the open file.
        _ = self.lock.unlock();
    }
}
