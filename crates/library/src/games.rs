//! One game of a file: opened, and saved back with every other byte as it was.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tabiya_core::Game;
use tabiya_core::pgn::{self, Bookmark, Encoding, Problem, Reader, Record, RecordKind};

use super::atomic::Replacement;
use super::list::{fingerprint, hash, open_regular};
use super::{Locator, StorageError, write_atomically};

/// Which game of which file. It is found again by its text, so other games may come and go.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    path: PathBuf,
    /// Where it was. This decides only between games whose text is the same.
    offset: u64,
    fingerprint: u64,
}

impl Origin {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether both name a game of the same text in the same file.
    pub fn is_same_game(&self, other: &Origin) -> bool {
        (&self.path, self.fingerprint) == (&other.path, other.fingerprint)
    }

    /// If a row of the file's list has this game's text, how far it is from where the game was.
    pub fn distance_to(&self, row: &Locator) -> Option<u64> {
        (row.fingerprint == self.fingerprint).then(|| row.bookmark.offset().abs_diff(self.offset))
    }

    fn new(path: &Path, offset: u64, text: &str) -> Origin {
        Origin { path: path.to_owned(), offset, fingerprint: hash(text.as_bytes()) }
    }
}

#[derive(Clone, Debug)]
pub struct Opened {
    pub game: Game,
    /// `None` for a line of FEN, which has no room for a game.
    pub origin: Option<Origin>,
    pub problems: Vec<Problem>,
    /// The file holds other games or positions.
    pub more: bool,
}

/// Opens the first game or position that can be read, and looks no further than the next.
pub fn open(path: &Path) -> Result<Opened, StorageError> {
    let failed = StorageError::reading(path);
    let mut reader = Reader::new(open_regular(path).map_err(failed)?);
    let mut refusal = None;
    let mut skipped = Vec::new();
    while let Some(record) = reader.next_record().map_err(failed)? {
        match read(path, &record) {
            Ok(mut opened) => {
                opened.more = refusal.is_some() || holds_more(&mut reader).map_err(failed)?;
                opened.problems.splice(..0, skipped.into_iter().chain(refusal));
                return Ok(opened);
            }
            Err(_) if refusal.is_some() => {}
            Err(Some(problem)) if problem.is_error() => refusal = Some(problem),
            Err(warning) => skipped.extend(warning),
        }
    }
    Err(refused(path, refusal))
}

/// Opens the game that a row of the list stands for, even if it has moved within the file.
pub fn open_at(path: &Path, locator: Locator) -> Result<Opened, StorageError> {
    let failed = StorageError::reading(path);
    let file = open_regular(path).map_err(failed)?;
    let read_at = |bookmark: Bookmark| {
        (&file).seek(SeekFrom::Start(bookmark.offset()))?;
        let mut reader = Reader::resume(&file, bookmark);
        let record = reader.next_record()?.filter(|it| fingerprint(it) == locator.fingerprint);
        io::Result::Ok(record.map(|record| read(path, &record)))
    };
    let mut outcome = read_at(locator.bookmark).map_err(failed)?;
    if outcome.is_none() {
        let moved = find(&file, locator.fingerprint, locator.bookmark.offset()).map_err(failed)?;
        outcome = moved.map_or(Ok(None), |found| read_at(found.bookmark)).map_err(failed)?;
    }
    match outcome {
        Some(Ok(opened)) => Ok(Opened { more: true, ..opened }),
        Some(Err(problem)) => Err(refused(path, problem)),
        None => Err(StorageError::Changed { path: path.to_owned() }),
    }
}

/// The game that `origin` names, as the file has it.
pub fn read_again(origin: &Origin) -> Result<Game, StorageError> {
    let (path, fingerprint) = (origin.path(), origin.fingerprint);
    let failed = StorageError::reading(path);
    let found = find(&open_regular(path).map_err(failed)?, fingerprint, origin.offset);
    let found = found.map_err(failed)?.ok_or(StorageError::Changed { path: path.to_owned() })?;
    Ok(open_at(path, Locator { bookmark: found.bookmark, fingerprint })?.game)
}

/// Where a save has put `game` in the file, if one has: for a save whose outcome was never heard.
pub fn find_saved(path: &Path, game: &Game) -> Result<Option<Origin>, StorageError> {
    let search = || {
        let (file, text) = (open_regular(path)?, export(game)?);
        for text in [text.clone(), text.replace('\n', "\r\n")] {
            if let Some(found) = find(&file, hash(text.as_bytes()), u64::MAX)? {
                return Ok(Some(Origin::new(path, found.bookmark.offset(), &text)));
            }
        }
        Ok(None)
    };
    search().map_err(StorageError::reading(path))
}

/// Puts `game` in the place of the one that `origin` names.
pub fn save(origin: &Origin, game: &Game) -> Result<Origin, StorageError> {
    let (path, failed) = (origin.path(), StorageError::writing(origin.path()));
    let changed = || StorageError::Changed { path: path.to_owned() };
    let text = export(game).map_err(failed)?;
    if !path.try_exists().map_err(failed)? {
        return Err(changed());
    }
    let replacement = Replacement::begin(path).map_err(failed)?;
    let old = replacement.old_file().ok_or_else(changed)?;
    let found =
        find(old, origin.fingerprint, origin.offset).map_err(failed)?.ok_or_else(changed)?;
    splice(replacement, path, &found.place, &text).map_err(failed)
}

/// Makes `game` the whole of a file.
pub fn create(path: &Path, game: &Game) -> Result<Origin, StorageError> {
    let text = export(game).map_err(StorageError::writing(path))?;
    write_atomically(path, format!("{text}\n\n").as_bytes())?;
    Ok(Origin::new(path, 0, &text))
}

/// Adds `game` to the end of a file, which is created if need be.
pub fn append(path: &Path, game: &Game) -> Result<Origin, StorageError> {
    let add = || {
        let text = export(game)?;
        // Two instances that both find no file must have the same one to lock.
        if !path.try_exists()? {
            File::options().append(true).create(true).open(path)?;
        }
        let replacement = Replacement::begin(path)?;
        let place = end_of(replacement.old_file().ok_or(io::ErrorKind::NotFound)?)?;
        splice(replacement, path, &place, &text)
    };
    add().map_err(StorageError::writing(path))
}

/// The game of a record, or the problem that stands against it.
fn read(path: &Path, record: &Record) -> Result<Opened, Option<Problem>> {
    let mut entry = record.read();
    let Some(game) = entry.game else { return Err(entry.problems.pop()) };
    let origin = Origin::new(path, entry.span.start, &record.text());
    let origin = (entry.kind == RecordKind::Game).then_some(origin);
    Ok(Opened { game, origin, problems: entry.problems, more: false })
}

fn refused(path: &Path, problem: Option<Problem>) -> StorageError {
    match problem {
        Some(problem) => StorageError::Refused { path: path.to_owned(), problem },
        None => StorageError::reading(path)(io::Error::other("it holds no game or position")),
    }
}

fn holds_more(reader: &mut Reader<File>) -> io::Result<bool> {
    while let Some(record) = reader.next_record()? {
        if record.kind() != RecordKind::Other {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The game's PGN, provided that it can be read again: editing can take a game past the limits.
fn export(game: &Game) -> io::Result<String> {
    let text = pgn::write(game);
    match pgn::read_str(&text).iter().find(|entry| entry.game.is_none()) {
        Some(entry) => {
            let causes: Vec<_> = entry.problems.iter().map(|it| it.message.as_str()).collect();
            Err(io::Error::other(format!("it could not be opened again: {}", causes.join("; "))))
        }
        None => Ok(text.trim_end().to_owned()),
    }
}

/// Where a game goes in a file, and how the text there is stored.
struct Place {
    replaces: Range<u64>,
    encoding: Encoding,
    line_break: &'static str,
    /// How many line breaks to put before the game and after it.
    margins: (usize, usize),
}

struct Found {
    bookmark: Bookmark,
    place: Place,
}

/// Of the records with this fingerprint, the one nearest to `offset`.
fn find(mut file: &File, wanted: u64, offset: u64) -> io::Result<Option<Found>> {
    file.rewind()?;
    let mut reader = Reader::new(file);
    let mut best: Option<(u64, Found)> = None;
    while let Some(record) = reader.next_record()? {
        let distance = record.span().start.abs_diff(offset);
        if best.as_ref().is_some_and(|(nearest, _)| *nearest <= distance) {
            break;
        }
        if record.kind() != RecordKind::Other && fingerprint(&record) == wanted {
            let (replaces, encoding) = (record.span(), record.encoding());
            let place =
                Place { replaces, encoding, line_break: line_break(&record), margins: (0, 0) };
            best = Some((distance, Found { bookmark: record.bookmark(), place }));
        }
    }
    Ok(best.map(|(_, found)| found))
}

/// The place after the last game, with a blank line between.
fn end_of(mut file: &File) -> io::Result<Place> {
    let mut reader = Reader::new(file);
    let mut line_break = "\n";
    while let Some(record) = reader.next_record()? {
        if record.kind() == RecordKind::Game {
            line_break = self::line_break(&record);
        }
    }
    let (encoding, len) = (reader.encoding(), file.metadata()?.len());
    let mut tail = Vec::new();
    file.seek(SeekFrom::Start(len.saturating_sub(8)))?;
    file.read_to_end(&mut tail)?;
    let has_breaks = |count: &usize| tail.ends_with(&encoding.encode(&line_break.repeat(*count)));
    let before = if len == 0 { 0 } else { 2 - (1..=2).filter(has_breaks).count() };
    Ok(Place { replaces: len..len, encoding, line_break, margins: (before, 2) })
}

fn line_break(record: &Record) -> &'static str {
    if record.text().contains("\r\n") { "\r\n" } else { "\n" }
}

/// Copies the old file with `text` at `place`, and commits once the game is found in the copy.
fn splice(replacement: Replacement, path: &Path, place: &Place, text: &str) -> io::Result<Origin> {
    let Place { replaces, encoding, line_break, margins } = place;
    let mut old = replacement.old_file().ok_or(io::ErrorKind::NotFound)?;
    let mut new = replacement.new_file();
    let text = text.replace('\n', line_break);

    old.rewind()?;
    io::copy(&mut old.take(replaces.start), &mut new)?;
    new.write_all(&encoding.encode(&line_break.repeat(margins.0)))?;
    let origin = Origin::new(path, new.stream_position()?, &text);
    new.write_all(&encoding.encode(&(text + &line_break.repeat(margins.1))))?;
    old.seek(SeekFrom::Start(replaces.end))?;
    io::copy(&mut old, &mut new)?;

    let found = find(new, origin.fingerprint, origin.offset)?;
    if found.is_none_or(|found| found.bookmark.offset() != origin.offset) {
        return Err(io::Error::other("it is not PGN, or is damaged where the game would go"));
    }
    replacement.commit()?;
    Ok(origin)
}
