//! Opening one game of a file, packed or not.

use std::io::{self, Read};
use std::path::Path;

use tabiya_core::Game;
use tabiya_core::pgn::{Bookmark, Charset, Diagram, Entry, Problem, Reader, Record, RecordKind};

use super::games::nearest;
use super::list::{ensure_regular, fingerprint};
use super::unpack::{Compression, Unpacked, Watch};
use super::{Locator, Origin, StorageError};

#[derive(Clone, Debug)]
pub struct Opened {
    pub game: Game,
    /// `None` where there is no room for a game: in a line of FEN or CSV, or in an archive.
    pub origin: Option<Origin>,
    pub problems: Vec<Problem>,
    /// The file holds other games or positions.
    pub more: bool,
    /// What the game was read in.
    pub charset: Charset,
    pub compression: Option<Compression>,
    /// The position is no legal one. `game` is then blank.
    pub diagram: Option<Diagram>,
}

/// How to open a game.
#[derive(Clone, Debug, Default)]
pub struct Opening {
    /// Overrules the guess for text that is not UTF-8.
    pub charset: Option<Charset>,
    /// Stops the search, which in an archive may take any time.
    pub watch: Watch,
    /// Whether a position that can only be looked at counts as a game.
    pub takes_diagrams: bool,
}

/// [`Opening::first`], with a guess at the encoding.
pub fn open(path: &Path) -> Result<Opened, StorageError> {
    Opening::default().first(path)
}

/// [`Opening::at`], in the encoding that the list was read in.
pub fn open_at(path: &Path, locator: Locator) -> Result<Opened, StorageError> {
    Opening::default().at(path, locator)
}

impl Opening {
    /// Opens the first game or position that can be read, and looks no further than the next.
    pub fn first(&self, path: &Path) -> Result<Opened, StorageError> {
        let failed = StorageError::reading(path);
        let text = self.text(path, 0).map_err(failed)?;
        let compression = text.compression();
        let mut reader = Reader::new(text).with_charset(self.charset);
        let (mut refusal, mut skipped) = (None, None);
        while let Some(record) = reader.next_record().map_err(failed)? {
            match self.read(path, &record, compression) {
                Ok(mut opened) => {
                    opened.more = refusal.is_some() || may_hold_more(&mut reader);
                    opened.problems.splice(..0, skipped.into_iter().chain(refusal));
                    return Ok(opened);
                }
                Err(_) if refusal.is_some() => {}
                Err(Some(problem)) if problem.is_error() => refusal = Some(problem),
                Err(warning) => skipped = skipped.or(warning),
            }
        }
        Err(refused(path, refusal))
    }

    /// Opens the game that a row of the list stands for, even if it has moved within the file.
    pub fn at(&self, path: &Path, locator: Locator) -> Result<Opened, StorageError> {
        let is_wanted = |record: &Record| fingerprint(record) == locator.fingerprint;
        let charset = self.charset.or(locator.bookmark.given_charset());
        let read_at = |bookmark: Bookmark| {
            let text = self.text(path, bookmark.offset())?;
            let compression = text.compression();
            let mut reader = Reader::resume(text, bookmark).with_charset(charset);
            let record = reader.next_record()?.filter(is_wanted);
            io::Result::Ok(record.map(|record| self.read(path, &record, compression)))
        };
        let find = || {
            if let Some(outcome) = read_at(locator.bookmark)? {
                return Ok(Some(outcome));
            }
            let reader = Reader::new(self.text(path, 0)?).with_charset(charset);
            let moved = nearest(reader, locator.bookmark.offset(), |record| {
                is_wanted(record).then(|| record.bookmark())
            })?;
            moved.map_or(Ok(None), read_at)
        };
        match find().map_err(StorageError::reading(path))? {
            Some(Ok(opened)) => Ok(Opened { more: true, ..opened }),
            Some(Err(problem)) => Err(refused(path, problem)),
            None => Err(StorageError::Changed { path: path.to_owned() }),
        }
    }

    fn text(&self, path: &Path, offset: u64) -> io::Result<Unpacked> {
        ensure_regular(path)?;
        Unpacked::open_watched(path, offset, self.watch.clone())
    }

    /// The game of a record, or the problem that stands against it.
    fn read(
        &self,
        path: &Path,
        record: &Record,
        compression: Option<Compression>,
    ) -> Result<Opened, Option<Problem>> {
        let Entry { game, mut problems, kind, diagram, .. } = record.read();
        let diagram = diagram.filter(|_| self.takes_diagrams);
        let is_pgn = game.is_some() && kind == RecordKind::Game && !record.is_puzzle_row();
        let game =
            game.or_else(|| diagram.is_some().then(Game::default)).ok_or_else(|| problems.pop())?;
        let origin = (is_pgn && compression.is_none()).then(|| Origin::of(path, record));
        let charset = record.charset();
        Ok(Opened { game, origin, problems, more: false, charset, compression, diagram })
    }
}

fn refused(path: &Path, problem: Option<Problem>) -> StorageError {
    match problem {
        Some(problem) => StorageError::Refused { path: path.to_owned(), problem },
        None => StorageError::reading(path)(io::Error::other("it holds no game or position")),
    }
}

/// If the rest cannot be read, the list will say why.
fn may_hold_more(reader: &mut Reader<impl Read>) -> bool {
    loop {
        match reader.next_record() {
            Ok(Some(record)) if record.kind() == RecordKind::Other => {}
            next => return !matches!(next, Ok(None)),
        }
    }
}
