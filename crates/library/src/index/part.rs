//! A stretch of a file that starts and ends between records, with its segment.

use std::fs::File;
use std::hash::Hasher;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tabiya_ai::Stop;
use tabiya_core::pgn::{Bookmark, Charset, Problem, Reader, Record, RecordKind};
use twox_hash::XxHash64;

use super::builder::Builder;
use super::segment::Segment;
use super::store::Store;
use crate::StorageError;
use crate::file::{hash, open_regular};

/// Where a record starts, and how the text there is stored. That is `None` at the start of the file.
pub(super) type Start = (u64, Option<Storage>);

/// The guess at a code page does not count in a comparison, so each part may make its own.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Storage {
    /// The second half of a bookmark on line 1.
    mark: u64,
    encoding: u8,
}

impl PartialEq for Storage {
    fn eq(&self, other: &Storage) -> bool {
        self.encoding == other.encoding
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Extent {
    pub start: Start,
    pub len: u64,
    /// How the text after it is stored.
    pub next: Option<Storage>,
    pub line_breaks: u64,
    /// Of the file's bytes.
    pub hash: u64,
    /// Of the segment's.
    pub checksum: u64,
}

impl Extent {
    pub fn range(&self) -> Range<u64> {
        self.start.0..self.start.0 + self.len
    }

    pub fn end(&self) -> Start {
        (self.range().end, self.next)
    }
}

#[derive(Clone)]
pub(super) struct Part {
    pub extent: Extent,
    pub segment: Arc<Segment>,
}

/// The first `len` bytes of a file, to be read in parts.
pub(super) struct Text<'a> {
    pub path: &'a Path,
    pub len: u64,
    pub charset: Option<Charset>,
    pub store: &'a Store,
    pub stop: &'a Stop,
}

/// Why a part could not be read.
pub(super) enum Failure {
    Stopped,
    NotGames(Problem),
    Io(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Io(error)
    }
}

impl Failure {
    pub fn into_error(self, path: &Path) -> Option<StorageError> {
        match self {
            Failure::Stopped => None,
            Failure::NotGames(problem) => {
                Some(StorageError::Refused { path: path.into(), problem })
            }
            Failure::Io(error) => Some(StorageError::reading(path)(error)),
        }
    }
}

impl Text<'_> {
    fn open(&self, range: Range<u64>) -> io::Result<io::Take<File>> {
        let mut file = open_regular(self.path)?;
        file.seek(SeekFrom::Start(range.start))?;
        Ok(file.take(range.end.min(self.len).saturating_sub(range.start)))
    }

    fn reader<R: Read>(&self, input: R, (offset, storage): Start) -> Reader<R> {
        match storage.and_then(|storage| Bookmark::from_bits([offset, storage.mark])) {
            Some(bookmark) => Reader::resume(input, bookmark),
            None => Reader::new(input).with_charset(self.charset),
        }
    }

    /// How the first record is stored.
    pub fn storage(&self) -> io::Result<Option<Storage>> {
        let mut reader = self.reader(self.open(0..self.len)?, (0, None));
        Ok(reader.next_record()?.as_ref().map(storage))
    }

    /// An offset soon after `from` where a game is likely to start. Only reading up to it tells.
    pub fn likely_start(&self, from: u64) -> io::Result<Option<u64>> {
        let mut window = Vec::new();
        self.open(from..from + (64 << 10))?.read_to_end(&mut window)?;
        let follows_gap = |&at: &usize| {
            let before = &window[..at];
            let is_event = before.ends_with(b"\n") && window[at..].starts_with(b"[Event ");
            is_event || before.ends_with(b"\n\n") || before.ends_with(b"\n\r\n")
        };
        Ok(memchr::memchr_iter(b'[', &window).find(follows_gap).map(|at| from + at as u64))
    }

    pub fn hash(&self, range: Range<u64>) -> io::Result<u64> {
        let mut hasher = Hashing::new(io::empty(), u64::MAX);
        io::copy(&mut BufReader::with_capacity(256 << 10, self.open(range)?), &mut hasher)?;
        Ok(hasher.state.finish())
    }

    /// Indexes the records from `start` to the first that starts at `until` or later.
    pub fn read(&self, start: Start, until: u64) -> Result<Part, Failure> {
        let until = until.min(self.len);
        let mut input = Hashing::new(self.open(start.0..self.len)?, until - start.0);
        let mut reader = self.reader(&mut input, start);
        let mut builder = Builder::new(start.0);
        let (mut end, mut next, mut line_breaks) = (self.len, None, 0);
        while let Some(record) = reader.next_record()? {
            if record.kind() == RecordKind::Other {
                match record.check().into_iter().find(Problem::is_error) {
                    Some(problem) if start.0 == 0 => return Err(Failure::NotGames(problem)),
                    _ => continue,
                }
            }
            if record.span().start >= until && stands_alone(&record) {
                (end, next) = (record.span().start, Some(storage(&record)));
                line_breaks = record.bookmark().line() - 1;
                break;
            }
            if self.stop.is_stopped() {
                return Err(Failure::Stopped);
            }
            builder.add(&record);
        }
        input.left = u64::MAX;
        io::copy(&mut self.open(start.0 + input.hashed..end)?, &mut input)?;

        let bytes = builder.into_bytes();
        let (checksum, hash) = (hash(&bytes), input.state.finish());
        let bytes = self.store.keep_segment(checksum, bytes);
        let segment =
            Segment::new(bytes).ok_or_else(|| io::Error::other("its index is damaged"))?;
        let extent = Extent { start, len: end - start.0, next, line_breaks, hash, checksum };
        Ok(Part { extent, segment: Arc::new(segment) })
    }
}

fn storage(record: &Record) -> Storage {
    let mark = record.bookmark().moved_to(0, 1).to_bits()[1];
    Storage { mark, encoding: record.encoding() as u8 }
}

/// A line that is no FEN is taken for a faulty one only after a line that is.
fn stands_alone(record: &Record) -> bool {
    record.kind() == RecordKind::Game || record.read().game.is_some()
}

/// Hashes the first bytes that are read through it, and those that are written to it.
struct Hashing<R> {
    input: R,
    state: XxHash64,
    hashed: u64,
    left: u64,
}

impl<R> Hashing<R> {
    fn new(input: R, left: u64) -> Self {
        Hashing { input, state: XxHash64::with_seed(0), hashed: 0, left }
    }
}

impl<R: Read> Read for Hashing<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.input.read(buffer)?;
        self.write_all(&buffer[..len])?;
        Ok(len)
    }
}

impl<R> Write for Hashing<R> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let len = self.left.min(bytes.len() as u64);
        self.state.write(&bytes[..len as usize]);
        (self.hashed, self.left) = (self.hashed + len, self.left - len);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
