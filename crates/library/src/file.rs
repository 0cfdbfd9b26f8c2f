//! Opening a file safely, and knowing its text again.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::Path;

use tabiya_core::pgn::{Bookmark, Record};

/// Where a listed game was, and how to know it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Locator {
    pub(crate) bookmark: Bookmark,
    pub(crate) fingerprint: u64,
}

/// A hash that stays the same from one version of the app to the next.
pub(crate) fn hash(bytes: &[u8]) -> u64 {
    twox_hash::XxHash64::oneshot(0, bytes)
}

pub(crate) fn fingerprint(record: &Record) -> u64 {
    hash(record.text().as_bytes())
}

/// Refuses a pipe or a device, which could keep a thread waiting for ever.
pub(crate) fn ensure_regular(path: &Path) -> io::Result<Metadata> {
    match fs::metadata(path)? {
        metadata if metadata.is_file() => Ok(metadata),
        metadata if metadata.is_dir() => Err(ErrorKind::IsADirectory.into()),
        _ => Err(io::Error::other("it is not an ordinary file")),
    }
}

pub(crate) fn open_regular(path: &Path) -> io::Result<File> {
    ensure_regular(path)?;
    File::open(path)
}
