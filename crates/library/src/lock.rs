//! Keeping other instances away from a file while it is being replaced.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{io, thread};

use super::file::ensure_regular;

/// How long to wait for another instance, which may be saving a huge file.
const PATIENCE: Duration = Duration::from_secs(60);

/// Holds until it is dropped or the process dies, even if the file itself is closed.
pub(super) struct Lock {
    _held: File,
}

/// The file now at `path`, and its lock if there is one: some network drives have none.
pub(super) fn open(path: &Path) -> io::Result<(File, Option<Lock>)> {
    let started = Instant::now();
    while started.elapsed() < PATIENCE {
        if ensure_regular(path)?.permissions().readonly() {
            return Err(io::Error::other("the file is read-only"));
        }
        match try_open(path) {
            Ok(opened) => return Ok(opened),
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(2)),
            Err(TryLockError::Error(error)) => return Err(error),
        }
    }
    Err(io::Error::other("another program keeps it locked"))
}

/// Whether this is how Windows refuses a file that somebody has open.
pub(super) fn is_in_use(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
}

fn open_to_write(path: &Path) -> Result<File, TryLockError> {
    File::options().read(true).write(true).open(path).map_err(TryLockError::Error)
}

#[cfg(not(windows))]
fn try_open(path: &Path) -> Result<(File, Option<Lock>), TryLockError> {
    use same_file::Handle;

    let file = open_to_write(path)?;
    match file.try_lock() {
        Err(TryLockError::Error(_)) => return Ok((file, None)),
        outcome => outcome?,
    }
    // The last holder may have put another file in this one's place.
    let still_in_place = || {
        let is_same = Handle::from_file(file.try_clone()?)? == Handle::from_path(path)?;
        is_same.then(|| file.try_clone()).transpose()
    };
    let held = still_in_place().map_err(TryLockError::Error)?.ok_or(TryLockError::WouldBlock)?;
    Ok((file, Some(Lock { _held: held })))
}

/// A lock on the file itself would shut out its readers and stand in the way of its replacement.
/// So the lock is a hidden file beside it that only one can open, and that goes when it is closed.
#[cfg(windows)]
fn try_open(path: &Path) -> Result<(File, Option<Lock>), TryLockError> {
    use std::os::windows::fs::OpenOptionsExt;
    const HIDDEN: u32 = 0x2;
    const DELETE_ON_CLOSE: u32 = 0x0400_0000;

    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let token = format!(".tabiya-{:016x}.lock", super::file::hash(name.as_bytes()));
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).attributes(HIDDEN).custom_flags(DELETE_ON_CLOSE);
    // For a moment after its holder lets go, the token is refused just as in a read-only folder.
    let mut denials = 0;
    let held = loop {
        match options.open(path.with_file_name(&token)) {
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied && denials < 50 => {
                denials += 1;
                thread::sleep(Duration::from_millis(10));
            }
            Err(error) if error.kind() != io::ErrorKind::PermissionDenied && is_in_use(&error) => {
                return Err(TryLockError::WouldBlock);
            }
            outcome => break outcome.map_err(TryLockError::Error)?,
        }
    };
    Ok((open_to_write(path)?, Some(Lock { _held: held })))
}
