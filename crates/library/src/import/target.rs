//! The file that an import adds to, and the point from which the next import can go on.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use tabiya_core::Game;
use tabiya_core::pgn::{self, Reader, RecordKind};

use super::known::Known;
use super::{Import, ImportError, Progress};
use crate::StorageError;
use crate::file::{hash, open_regular};
use crate::versioned::{self, Loaded};

const VERSION: u32 = 1;
/// Each save waits for the disk, so games are saved in batches.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);
/// Bounds the memory, however fast the games come.
const MOST_UNSAVED: usize = 2000;

/// Field names are the stored format.
#[derive(Serialize, Deserialize)]
struct Resume {
    /// A time at Lichess, a month at chess.com. The file had every game before it...
    point: u64,
    /// ...when it had these games. If one of them is gone, the point no longer holds.
    games: usize,
    digest: u64,
}

pub(super) struct Target<'a> {
    file: &'a Path,
    resume_file: Option<PathBuf>,
    resume_point: Option<u64>,
    known: Known,
    unsaved: Vec<Game>,
    next_save: Instant,
    has_failed: bool,
    progress: Progress,
    is_cancelled: &'a dyn Fn() -> bool,
    report: &'a mut dyn FnMut(Progress),
}

impl<'a> Target<'a> {
    pub fn open(
        import: &'a Import,
        is_cancelled: &'a dyn Fn() -> bool,
        report: &'a mut dyn FnMut(Progress),
    ) -> Result<Target<'a>, ImportError> {
        let known = scan(import, is_cancelled)?;
        let resume_file = resume_file(import);
        let resume_point = match resume_file.as_ref().map(|path| versioned::load(path, VERSION)) {
            Some(Loaded::Value(Resume { point, games, digest })) => {
                (known.digest(games) == Some(digest)).then_some(point)
            }
            _ => None,
        };
        Ok(Target {
            file: &import.file,
            resume_file,
            resume_point,
            known,
            unsaved: Vec::new(),
            next_save: Instant::now() + SAVE_INTERVAL,
            has_failed: false,
            progress: Progress::default(),
            is_cancelled,
            report,
        })
    }

    pub fn progress(&self) -> Progress {
        self.progress
    }

    pub fn resume_point(&self) -> Option<u64> {
        self.resume_point
    }

    /// Says that every game before `point` has been handed over.
    pub fn set_resume_point(&mut self, point: u64) {
        self.resume_point = Some(point);
    }

    pub fn add(&mut self, game: Game) {
        if self.known.admit(&game) {
            self.unsaved.push(game);
        } else {
            self.progress.known += 1;
        }
    }

    pub fn add_text(&mut self, text: &str) {
        match pgn::read_str(text).into_iter().find_map(|entry| entry.game) {
            Some(game) => self.add(game),
            None => self.skip(),
        }
    }

    pub fn skip(&mut self) {
        self.progress.skipped += 1;
    }

    /// Reports that this share of the work is done, and saves if it is time to.
    pub fn advance(&mut self, share: f64) -> Result<(), ImportError> {
        self.progress.share = Some(share.clamp(0.0, 1.0) as f32);
        if Instant::now() >= self.next_save || self.unsaved.len() >= MOST_UNSAVED {
            self.save()?;
        }
        let added = self.progress.added + self.unsaved.len();
        (self.report)(Progress { added, ..self.progress });
        if (self.is_cancelled)() { Err(ImportError::Cancelled) } else { Ok(()) }
    }

    /// Writes the games first, so that the resume point never runs ahead of the file.
    pub fn save(&mut self) -> Result<(), ImportError> {
        if self.has_failed {
            return Ok(());
        }
        if !self.unsaved.is_empty() {
            crate::append_all(self.file, &self.unsaved).inspect_err(|_| self.has_failed = true)?;
            self.progress.added += self.unsaved.len();
            self.unsaved.clear();
        }
        let games = self.known.len();
        if let (Some(path), Some(point), Some(digest)) =
            (&self.resume_file, self.resume_point, self.known.digest(games))
        {
            // A cache that cannot be written costs only time.
            _ = path.parent().map(fs::create_dir_all);
            _ = versioned::store(path, VERSION, &Resume { point, games, digest });
        }
        self.next_save = Instant::now() + SAVE_INTERVAL;
        Ok(())
    }
}

fn scan(import: &Import, is_cancelled: &dyn Fn() -> bool) -> Result<Known, ImportError> {
    let (path, mut known) = (&import.file, Known::default());
    let file = match open_regular(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            // Better to learn of a mistyped folder now than after the download.
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
            folder.map(fs::metadata).transpose().map_err(StorageError::writing(path))?;
            return Ok(known);
        }
        opened => opened.map_err(StorageError::reading(path))?,
    };
    let mut reader = Reader::new(file);
    while let Some(record) = reader.next_record().map_err(StorageError::reading(path))? {
        if is_cancelled() {
            return Err(ImportError::Cancelled);
        } else if record.kind() == RecordKind::Game {
            known.note(&record, import.source.name());
        } else if known.len() == 0 && record.check().iter().any(|it| it.is_error()) {
            return Err(StorageError::writing(path)(io::Error::other("it is not PGN")).into());
        }
    }
    Ok(known)
}

fn resume_file(import: &Import) -> Option<PathBuf> {
    let (site, name) = (import.source.site(), import.source.name()?.to_lowercase());
    let server = import.connection.server.as_deref().unwrap_or_default();
    let file = std::path::absolute(&import.file).ok()?;
    let key = format!("{site}\n{name}\n{server}\n{}", file.display());
    Some(import.cache.as_ref()?.join(format!("import-{:016x}.json", hash(key.as_bytes()))))
}
