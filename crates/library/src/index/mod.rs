//! What is known of every game of a file, kept in the cache folder.
//!
//! The file is cut into parts, each with a segment of its own. They are read on all cores, and a
//! change to the file costs only the parts that it touches.

mod archive;
pub(crate) mod board;
mod builder;
#[doc(hidden)]
pub mod fuzzing;
mod part;
mod row;
pub(crate) mod scan;
pub(crate) mod segment;
pub(crate) mod stamp;
mod store;
pub(crate) mod summary;
#[cfg(test)]
pub(crate) mod tests;
mod update;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use row::{Locator, Row, Texts};
use tabiya_ai::Stop;
use tabiya_core::pgn::Charset;

use self::part::{Part, Text};
use self::segment::Segment;
use self::stamp::Stamp;
use self::store::{MANIFEST, Manifest, Store};
use self::update::Sizes;
use crate::unpack::Compression;
use crate::{StorageError, cache_folder, parallel};

/// How often a file is read that changes meanwhile. After that, the next refresh sees to it.
const ATTEMPTS: usize = 3;

#[derive(Clone, Debug)]
pub struct Options {
    pub cache: PathBuf,
    /// The most bytes that all indexes may take together, unless the one in use takes more.
    pub cache_limit: u64,
    /// Overrules the guess for text that is not UTF-8.
    pub charset: Option<Charset>,
    /// How much of the file goes into one part. Saving a game reads its part again.
    pub part_len: u64,
}

impl Default for Options {
    fn default() -> Options {
        Options::with_cache(cache_folder())
    }
}

impl Options {
    pub fn with_cache(cache: PathBuf) -> Options {
        Options { cache, cache_limit: 4 << 30, charset: None, part_len: 16 << 20 }
    }
}

/// A file's games as they were at one moment, numbered from 0. Clones share their memory.
#[derive(Clone)]
pub struct Index {
    path: PathBuf,
    /// The file whose bytes are indexed: `path` without links, or an archive's unpacked copy.
    text: PathBuf,
    options: Options,
    stamp: Stamp,
    is_settled: bool,
    is_archive: bool,
    parts: Vec<Part>,
    sections: Vec<Section>,
    damage: Option<String>,
    cache_failure: Option<String>,
}

/// Whether both have the same games of the same file.
impl PartialEq for Index {
    fn eq(&self, other: &Index) -> bool {
        let is_same = |(a, b): (&Part, &Part)| a.extent.checksum == b.extent.checksum;
        (&self.path, self.stamp, self.parts.len()) == (&other.path, other.stamp, other.parts.len())
            && self.parts.iter().zip(&other.parts).all(is_same)
    }
}

impl fmt::Debug for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Index").field("path", &self.path).field("len", &self.len()).finish()
    }
}

/// A segment, and what comes before it in the file.
#[derive(Clone)]
pub(crate) struct Section {
    pub segment: Arc<Segment>,
    pub games_before: usize,
    bytes_before: u64,
    lines_before: u64,
}

/// Is told the games so far, and the share of the work that is done.
pub type Progress<'a> = &'a mut dyn FnMut(&Index, f32);

impl Index {
    /// Takes what it can from the cache, and reads the rest.
    pub fn open(path: &Path, options: &Options) -> Result<Index, StorageError> {
        Index::open_with(path, options, &Stop::default(), &mut |_, _| {})
    }

    /// The same, giving the games so far if it is stopped. The next opening goes on from there.
    pub fn open_with(
        path: &Path,
        options: &Options,
        stop: &Stop,
        progress: Progress,
    ) -> Result<Index, StorageError> {
        Index::read(path, options, None, stop, progress)
    }

    /// The index of the file as it is now. It costs next to nothing if nothing has changed.
    pub fn refreshed(&self, stop: &Stop, progress: Progress) -> Result<Index, StorageError> {
        Index::read(&self.path, &self.options, Some(self), stop, progress)
    }

    /// Whether the file is as it was when it was read.
    pub fn is_current(&self) -> bool {
        let is_same = Stamp::of(&self.text).is_ok_and(|stamp| stamp == self.stamp);
        is_same && self.is_settled
    }

    /// Whether it reaches to the end of the file.
    pub fn is_complete(&self) -> bool {
        self.parts.last().map_or(0, |part| part.extent.range().end) == self.stamp.len
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// An archive's games can be read and copied, but not changed.
    pub fn is_archive(&self) -> bool {
        self.is_archive
    }

    /// What is wrong with an archive that could be unpacked only in part.
    pub fn damage(&self) -> Option<&str> {
        self.damage.as_deref()
    }

    /// Why the index is only in memory, and will have to be made again.
    pub fn cache_failure(&self) -> Option<&str> {
        self.cache_failure.as_deref()
    }

    /// How many games and positions there are.
    pub fn len(&self) -> usize {
        self.sections.last().map_or(0, |last| last.games_before + last.segment.len())
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        self.sections.iter().map(|section| section.segment.size()).sum()
    }

    pub(crate) fn sections(&self) -> &[Section] {
        &self.sections
    }

    pub(crate) fn stamp(&self) -> Stamp {
        self.stamp
    }

    fn empty(path: &Path, options: &Options, stamp: Stamp) -> Index {
        Index {
            path: path.to_owned(),
            text: path.to_owned(),
            options: options.clone(),
            stamp,
            is_settled: false,
            is_archive: false,
            parts: Vec::new(),
            sections: Vec::new(),
            damage: None,
            cache_failure: None,
        }
    }

    fn read(
        path: &Path,
        options: &Options,
        earlier: Option<&Index>,
        stop: &Stop,
        progress: Progress,
    ) -> Result<Index, StorageError> {
        let failed = StorageError::reading(path);
        let (stamp, text) =
            (Stamp::of(path).map_err(failed)?, path.canonicalize().map_err(failed)?);
        let reading = options.charset.map(|charset| charset.to_string()).unwrap_or_default();
        let store = Store::new(&options.cache, &text, &reading);
        let is_archive = Compression::of_file(&text).map_err(failed)?.is_some();
        let mut index = Index { text, is_archive, ..Index::empty(path, options, stamp) };
        let unpacking_share = if index.is_archive { 0.5 } else { 0.0 };
        if index.is_archive {
            let report = &mut |share| progress(&index, share * unpacking_share);
            match archive::unpack(path, &store, options.cache_limit, stop, report)
                .map_err(failed)?
            {
                Some((copy, damage)) => (index.text, index.damage) = (copy, damage),
                None => return Ok(index),
            }
        }
        match earlier.filter(|it| it.text == index.text) {
            Some(it) => index = Index { damage: index.damage, ..it.clone() },
            None => index.load(&store),
        }
        let mut report = |index: &Index, share| {
            progress(index, unpacking_share + (1.0 - unpacking_share) * share);
        };
        for _ in 0..ATTEMPTS {
            if index.is_current() && index.is_whole() {
                break;
            }
            index.update(&store, stop, &mut report)?;
            if stop.is_stopped() || !index.is_settled {
                break;
            }
        }
        Ok(index)
    }

    /// Takes the parts that the cache has intact. There may be gaps between them.
    fn load(&mut self, store: &Store) {
        let Some(manifest) = store.read::<Manifest>(MANIFEST) else { return };
        let parts = parallel::map(&manifest.extents, |extent| {
            let segment = Arc::new(store.load_segment(extent.checksum)?);
            Some(Part { extent: extent.clone(), segment })
        });
        (self.stamp, self.is_settled) = (manifest.stamp, manifest.is_settled);
        self.set_parts(parts.into_iter().flatten().collect());
    }

    fn is_whole(&self) -> bool {
        self.parts.iter().map(|part| part.extent.len).sum::<u64>() == self.stamp.len
    }

    fn update(
        &mut self,
        store: &Store,
        stop: &Stop,
        progress: Progress,
    ) -> Result<(), StorageError> {
        let stamp = Stamp::of(&self.text).map_err(StorageError::reading(&self.path))?;
        let (path, sizes) = (self.text.clone(), Sizes(self.options.part_len.clamp(256, 1 << 28)));
        let is_settled = stamp.settle();
        let text = Text { path: &path, len: stamp.len, charset: self.options.charset, store, stop };
        let old = std::mem::take(&mut self.parts);
        let known = match stamp::edits_between(&path, self.stamp, stamp).filter(|_| self.is_settled)
        {
            Some(writes) => {
                writes.iter().fold(old, |parts, it| update::after_edits(parts, it, sizes))
            }
            None => update::unchanged(old, self.stamp.len, &text),
        };
        (self.stamp, self.is_settled) = (stamp, is_settled);

        let mut parts = Vec::new();
        let outcome = update::complete(&mut parts, known, &text, sizes, &mut |parts| {
            self.set_parts(parts.to_vec());
            let end = parts.last().map_or(0, |part| part.extent.range().end);
            progress(self, end as f32 / stamp.len as f32);
        });
        if let Some(error) = outcome.err().and_then(|failure| failure.into_error(&self.path)) {
            return Err(error);
        }
        self.set_parts(parts);
        let extents = self.parts.iter().map(|part| part.extent.clone()).collect();
        let stored = store.commit(&Manifest { stamp, is_settled, extents });
        self.cache_failure =
            stored.err().map(|it| StorageError::writing(&store.folder)(it).to_string());
        store.make_room(self.options.cache_limit);
        Ok(())
    }

    fn set_parts(&mut self, parts: Vec<Part>) {
        let (mut games_before, mut lines_before) = (0, 0);
        self.sections.clear();
        for Part { extent, segment } in &parts {
            let (segment, bytes_before) = (Arc::clone(segment), extent.start.0);
            let len = segment.len();
            self.sections.push(Section { segment, games_before, bytes_before, lines_before });
            (games_before, lines_before) = (games_before + len, lines_before + extent.line_breaks);
        }
        self.parts = parts;
    }
}
