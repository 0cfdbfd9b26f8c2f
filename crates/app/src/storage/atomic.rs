//! Replacing a file so that it is at every moment either the old one or the new one.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::StorageError;
use super::index::{ensure_regular, hash};

/// How long to wait for another instance, which may be saving a huge file.
const PATIENCE: Duration = Duration::from_secs(60);

/// Writes a whole file. When this returns, the bytes are on the disk; if it fails or the process
/// dies, the old file is whole. Permissions and symbolic links stay, and a read-only file is refused.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), StorageError> {
    let write = || {
        let mut replacement = Replacement::begin(path)?;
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
    /// The locked file, and how it was when it was locked.
    old: Option<(File, Metadata)>,
}

impl Replacement {
    pub fn begin(path: &Path) -> io::Result<Replacement> {
        let target = follow_links(path)?;
        let (old, is_locked) = match open_locked(&target) {
            Ok((file, is_locked)) => (Some(file.metadata().map(|it| (file, it))?), is_locked),
            Err(error) if error.kind() == ErrorKind::NotFound => (None, false),
            Err(error) => return Err(error),
        };
        let new = temporary(&target, old.as_ref().map(|(_, metadata)| metadata), is_locked)?;
        Ok(Replacement { target, new, old })
    }

    pub fn old_file(&self) -> Option<&File> {
        self.old.as_ref().map(|(file, _)| file)
    }

    pub fn new_file(&self) -> &File {
        self.new.as_file()
    }

    pub fn commit(&mut self) -> io::Result<()> {
        self.new_file().sync_all()?;
        // Other programs know nothing of the lock.
        if let Some((_, before)) = &self.old {
            let now = fs::metadata(&self.target)?;
            if (now.len(), now.modified().ok()) != (before.len(), before.modified().ok()) {
                return Err(io::Error::other("another program is writing to it"));
            }
        }
        fs::rename(self.new.path(), &self.target)?;
        self.new.disable_cleanup(true);
        // The new name must reach the disk too. Where a folder cannot be synced, as on Windows, the
        // file system sees to that.
        _ = File::open(folder(&self.target)).and_then(|folder| folder.sync_all());
        Ok(())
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

/// The file now at `path`, and whether it is locked: some network drives have no locks.
fn open_locked(path: &Path) -> io::Result<(File, bool)> {
    let started = Instant::now();
    while started.elapsed() < PATIENCE {
        if ensure_regular(path)?.permissions().readonly() {
            return Err(io::Error::other("the file is read-only"));
        }
        let file = File::options().read(true).write(true).open(path)?;
        match file.try_lock() {
            // The last holder may have put another file in this one's place.
            Ok(()) if Handle::from_file(file.try_clone()?)? != Handle::from_path(path)? => {}
            Ok(()) => return Ok((file, true)),
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(2)),
            Err(TryLockError::Error(_)) => return Ok((file, false)),
        }
    }
    Err(io::Error::other("another program keeps it locked"))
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
        _ = file.set_permissions(old.permissions());
    }
    Ok(NamedTempFile::from_parts(file, tempfile::TempPath::try_from_path(path)?))
}
