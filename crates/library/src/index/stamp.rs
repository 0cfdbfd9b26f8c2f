//! Telling that a file has changed, and where, without reading it.

use std::collections::VecDeque;
use std::fs::Metadata;
use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use crate::file::ensure_regular;

/// What the file system says of a file. A change of its content changes this.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stamp {
    pub len: u64,
    modified: Duration,
    /// Where there are such: the inode, and the time of its last change, which cannot be set back.
    identity: [i64; 3],
}

impl Stamp {
    pub fn of(path: &Path) -> io::Result<Stamp> {
        ensure_regular(path).map(|metadata| Stamp::from(&metadata))
    }

    /// Waits a moment if need be, so that any later change gets another stamp. `false` if that
    /// would take too long, on a file system that counts in whole seconds.
    pub fn settle(&self) -> bool {
        let is_coarse = self.modified.subsec_nanos() == 0;
        let tick = Duration::from_millis(if is_coarse { 2100 } else { 20 });
        let age = since_epoch(SystemTime::now()).abs_diff(self.modified);
        if !is_coarse {
            thread::sleep(tick.saturating_sub(age));
        }
        !is_coarse || age > tick
    }
}

impl From<&Metadata> for Stamp {
    fn from(metadata: &Metadata) -> Stamp {
        #[cfg(unix)]
        let identity = {
            use std::os::unix::fs::MetadataExt;
            [metadata.ino().cast_signed(), metadata.ctime(), metadata.ctime_nsec()]
        };
        #[cfg(not(unix))]
        let identity = [0; 3];
        let modified = metadata.modified().map(since_epoch).unwrap_or_default();
        Stamp { len: metadata.len(), modified, identity }
    }
}

fn since_epoch(time: SystemTime) -> Duration {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
}

/// Some bytes of a file gave way to others.
#[derive(Clone)]
pub(crate) struct Edit {
    pub replaced: Range<u64>,
    pub len: u64,
}

struct Written {
    path: Box<Path>,
    before: Stamp,
    after: Stamp,
    /// From the start of the file to its end, with the offsets that they had before.
    edits: Vec<Edit>,
}

/// This process's latest writes. An index that misses one compares the file's bytes instead.
static WRITTEN: Mutex<VecDeque<Written>> = Mutex::new(VecDeque::new());
const MOST_WRITES: usize = 256;

/// Tells the indexes of `path` what a write has just done to it.
pub(crate) fn note_edits(path: &Path, before: Stamp, edits: Vec<Edit>) {
    let (Ok(after), Ok(path)) = (Stamp::of(path), path.canonicalize()) else { return };
    let removed: u64 = edits.iter().map(|edit| edit.replaced.end - edit.replaced.start).sum();
    let added: u64 = edits.iter().map(|edit| edit.len).sum();
    // Another program may have been quicker.
    if after.len + removed == before.len + added && after != before {
        let mut written = WRITTEN.lock().unwrap_or_else(PoisonError::into_inner);
        written.push_front(Written { path: path.into(), before, after, edits });
        written.truncate(MOST_WRITES);
    }
}

/// The edits of each write that led from one stamp to the other, if all were this process's.
pub(super) fn edits_between(path: &Path, mut from: Stamp, to: Stamp) -> Option<Vec<Vec<Edit>>> {
    let mut writes = Vec::new();
    for written in WRITTEN.lock().unwrap_or_else(PoisonError::into_inner).iter().rev() {
        if written.before == from && *written.path == *path {
            writes.push(written.edits.clone());
            from = written.after;
        }
    }
    (from == to).then_some(writes)
}
