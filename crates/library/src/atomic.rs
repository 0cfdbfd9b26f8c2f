//! Replacing a file so that it is at every moment either the old one or the new one.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

use super::file::hash;
use super::lock::{self, Lock};
use super::{StorageError, durable};

/// How long to wait for programs that only read the file to let go of it.
const READERS_TIME: Duration = Duration::from_secs(5);

/// Writes a whole file. When this returns, the bytes are on the disk; if it fails or the process
/// dies, the old file is whole. Permissions and symbolic links stay, and a read-only file is refused.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), StorageError> {
    let write = || {
        let replacement = Replacement::begin(path)?;
        replacement.new_file().write_all(bytes)?;
        replacement.commit()
    };
    write().map_err(StorageError::writing(path))
}

/// A new version of a file, written beside it. Other instances wait until this is committed or
/// dropped; dropping it leaves no trace.
pub(super) struct Replacement {
    /// The file itself, not a link to it.
    target: PathBuf,
    /// Dropped before the lock is, since the next holder uses the same name.
    new: NamedTempFile,
    /// The file to replace, and how it was when it was locked.
    old: Option<(File, Metadata)>,
    _lock: Option<Lock>,
}

impl Replacement {
    pub fn begin(path: &Path) -> io::Result<Replacement> {
        let target = follow_links(path)?;
        let (old, lock) = match lock::open(&target) {
            Ok((file, lock)) => (Some(file.metadata().map(|it| (file, it))?), lock),
            Err(error) if error.kind() == ErrorKind::NotFound => (None, None),
            Err(error) => return Err(error),
        };
        let new = temporary(&target, old.as_ref().map(|(_, metadata)| metadata), lock.is_some())?;
        Ok(Replacement { target, new, old, _lock: lock })
    }

    pub fn old_file(&self) -> Option<&File> {
        self.old.as_ref().map(|(file, _)| file)
    }

    pub fn new_file(&self) -> &File {
        self.new.as_file()
    }

    pub fn commit(mut self) -> io::Result<()> {
        durable::sync(self.new_file())?;
        // Not every Windows file system replaces a file that is open: by us, or by a virus scanner.
        let before = self.old.take().map(|(_, metadata)| metadata);
        let started = Instant::now();
        while let Err(error) = self.rename(before.as_ref()) {
            if !lock::is_in_use(&error) {
                return Err(error);
            } else if started.elapsed() > READERS_TIME {
                return Err(io::Error::other("it is protected, or another program has it open"));
            }
            thread::sleep(Duration::from_millis(10));
        }
        self.new.disable_cleanup(true);
        // The new name must reach the disk too. Where a folder cannot be synced, as on Windows, the
        // file system sees to that.
        _ = File::open(folder(&self.target)).and_then(|folder| durable::sync(&folder));
        Ok(())
    }

    fn rename(&self, before: Option<&Metadata>) -> io::Result<()> {
        // Other programs know nothing of the lock.
        if let Some(before) = before {
            let now = fs::metadata(&self.target)?;
            if (now.len(), now.modified().ok()) != (before.len(), before.modified().ok()) {
                return Err(io::Error::other("another program is writing to it"));
            }
        }
        fs::rename(self.new.path(), &self.target)
    }
}

/// Where a chain of symbolic links ends, whether or not a file is there.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..40 {
        match fs::read_link(&path) {
            Ok(next) => path = folder(&path).join(next),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A hidden file beside `target`. Under a lock it always has the same name, so that what a crash
/// leaves behind goes away with the next save.
fn temporary(target: &Path, old: Option<&Metadata>, is_locked: bool) -> io::Result<NamedTempFile> {
    let name = hash(target.file_name().unwrap_or_default().as_encoded_bytes());
    let unique = if is_locked { 0 } else { fastrand::u64(1..) };
    let path = folder(target).join(format!(".tabiya-{:016x}.tmp", name ^ unique));
    _ = fs::remove_file(&path);
    let mut options = File::options();
    #[cfg(unix)]
    if old.is_some() {
        // Private until it has the old file's permissions.
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    let file = options.read(true).write(true).create_new(true).open(&path)?;
    if let Some(old) = old {
        // Not every user may give a file away, and not every file system has permissions.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            _ = fchown(&file, None, Some(old.gid()));
            _ = fchown(&file, Some(old.uid()), None);
        }
        #[cfg(windows)]
        let _ = durable::copy_access_list(target, &path);
        _ = file.set_permissions(old.permissions());
    }
    Ok(NamedTempFile::from_parts(file, tempfile::TempPath::try_from_path(path)?))
}
