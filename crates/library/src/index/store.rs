//! One file's folder in the cache: its segments, and a manifest that says which bytes each is for.
//!
//! Nothing is synced or locked. Every file appears whole under its name, and is checked against
//! its checksum when it is opened; whatever is missing or wrong is made again.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use memmap2::Mmap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::part::Extent;
use super::segment::{Bytes, Segment};
use super::stamp::Stamp;
use crate::file::hash;

/// It must change with the format, and whenever the same text comes to be read differently.
const VERSION: &str = concat!("1 ", env!("CARGO_PKG_VERSION"));

pub(super) const MANIFEST: &str = "manifest";
const SEGMENT: &str = "segment";

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    pub stamp: Stamp,
    /// No change can have come about under the same stamp.
    pub is_settled: bool,
    pub extents: Vec<Extent>,
}

#[derive(Clone)]
pub(super) struct Store {
    pub folder: PathBuf,
}

impl Store {
    /// `reading` tells apart the ways to read one file.
    pub fn new(cache: &Path, file: &Path, reading: &str) -> Store {
        let key = [file.as_os_str().as_encoded_bytes(), b"\0", reading.as_bytes()].concat();
        Store { folder: cache.join("index").join(format!("{:016x}", hash(&key))) }
    }

    /// Also counts as a use of the folder.
    pub fn read<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        let path = self.folder.join(name);
        let bytes = fs::read(&path).ok()?;
        let (checksum, json) = bytes.split_first_chunk()?;
        _ = File::options()
            .write(true)
            .open(path)
            .and_then(|it| it.set_modified(SystemTime::now()));
        (hash(json) == u64::from_le_bytes(*checksum)).then_some(())?;
        let (version, value): (String, T) = serde_json::from_slice(json).ok()?;
        (version == VERSION).then_some(value)
    }

    pub fn write(&self, name: &str, value: &impl Serialize) -> io::Result<()> {
        let json = serde_json::to_vec(&(VERSION, value))?;
        self.put(&self.folder.join(name), &[&hash(&json).to_le_bytes()[..], &json].concat())
    }

    pub fn temporary(&self) -> io::Result<NamedTempFile> {
        fs::create_dir_all(&self.folder)?;
        NamedTempFile::new_in(&self.folder)
    }

    fn put(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = self.temporary()?;
        file.write_all(bytes)?;
        file.persist(path)?;
        Ok(())
    }

    fn segment_path(&self, checksum: u64) -> PathBuf {
        self.folder.join(format!("{checksum:016x}.{SEGMENT}"))
    }

    #[expect(unsafe_code)]
    fn map(&self, checksum: u64) -> io::Result<Mmap> {
        let file = File::open(self.segment_path(checksum))?;
        // SAFETY: a segment's file is complete before it gets its name, and is then only ever
        // removed or replaced as a whole, which leaves a mapping as it is.
        unsafe { Mmap::map(&file) }
    }

    pub fn load_segment(&self, checksum: u64) -> Option<Segment> {
        Segment::new(Bytes::Mapped(self.map(checksum).ok().filter(|it| hash(it) == checksum)?))
    }

    /// Moves a new segment out of memory if it can.
    pub fn keep_segment(&self, checksum: u64, bytes: Vec<u8>) -> Bytes {
        let mapped =
            self.put(&self.segment_path(checksum), &bytes).and_then(|()| self.map(checksum));
        mapped.map_or(Bytes::Owned(bytes), Bytes::Mapped)
    }

    /// Writes the manifest, and removes the segments that it no longer names.
    pub fn commit(&self, manifest: &Manifest) -> io::Result<()> {
        self.write(MANIFEST, manifest)?;
        let used: Vec<_> =
            manifest.extents.iter().map(|it| self.segment_path(it.checksum)).collect();
        for (path, metadata) in entries(&self.folder) {
            let is_unused =
                path.extension().is_some_and(|it| it == SEGMENT) && !used.contains(&path);
            let is_temporary =
                path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
            let age = metadata.modified().ok().and_then(|it| it.elapsed().ok());
            if is_unused || (is_temporary && age.is_some_and(|age| age.as_secs() > 3600)) {
                _ = fs::remove_file(path);
            }
        }
        used.iter().try_for_each(|path| fs::metadata(path).map(drop))
    }

    /// Removes other files' folders, the longest unused first, until all fit into `limit` bytes.
    pub fn make_room(&self, limit: u64) {
        let describe = |(folder, _): (PathBuf, _)| {
            let files: Vec<_> = entries(&folder).map(|(_, metadata)| metadata).collect();
            let used = files.iter().filter_map(|it| it.modified().ok()).max();
            (used, files.iter().map(fs::Metadata::len).sum::<u64>(), folder)
        };
        let mut folders: Vec<_> =
            self.folder.parent().into_iter().flat_map(entries).map(describe).collect();
        folders.sort();
        let mut total: u64 = folders.iter().map(|(_, size, _)| size).sum();
        for (_, size, folder) in folders {
            if total > limit && folder != self.folder && fs::remove_dir_all(folder).is_ok() {
                total -= size;
            }
        }
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = (PathBuf, fs::Metadata)> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| Some((entry.path(), entry.metadata().ok()?)))
}
