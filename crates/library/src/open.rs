//! Opening one game of a file, packed or not.

use std::io::{self, Read};
use std::path::Path;

use tabiya_core::Game;
use tabiya_core::pgn::{Bookmark, Charset, Diagram, Entry, Problem, Reader, Record, RecordKind};

use super::file::{ensure_regular, fingerprint};
use super::games::nearest;
use super::unpack::{Unpacked, Watch};
use super::{Locator, Origin, StorageError};

/// Of the notes and other text beside a game, this many are mentioned, and so many letters of each.
const MOST_ASIDES: usize = 3;
const NOTE_LETTERS: usize = 300;

#[derive(Clone, Debug)]
pub struct Opened {
    pub game: Game,
    pub origin: Origin,
    pub problems: Vec<Problem>,
    /// The notes between this game and the next, and for a file's first game those before it too.
    pub notes: Vec<String>,
    /// The position is no legal one. `game` is then blank.
    pub diagram: Option<Diagram>,
}

/// The text between games, which belongs to none of them.
#[derive(Default)]
pub struct Asides {
    pub notes: Vec<String>,
    /// One for each stretch of text that is not marked as a note.
    pub warnings: Vec<Problem>,
}

impl Asides {
    /// Reads on to the next game, and tells whether there is one.
    pub fn gather(&mut self, reader: &mut Reader<impl Read>) -> io::Result<bool> {
        while let Some(record) = reader.next_record()? {
            if record.kind() != RecordKind::Other {
                return Ok(true);
            }
            self.add(&record);
        }
        Ok(false)
    }

    fn add(&mut self, record: &Record) {
        if self.notes.len() + self.warnings.len() >= MOST_ASIDES {
            return;
        }
        self.warnings.extend(record.check());
        if record.is_note() {
            let text = record.text();
            let lines = text.lines().map(|line| line.trim_start_matches([';', '#', ' ']));
            let words: Vec<_> = lines.flat_map(str::split_whitespace).collect();
            let note: String = words.join(" ").chars().take(NOTE_LETTERS).collect();
            self.notes.extend((!note.is_empty()).then_some(note));
        }
    }
}

/// How to open a game.
#[derive(Clone, Debug, Default)]
pub struct Opening {
    /// Overrules the guess for text that is not UTF-8. A row is read as its list was.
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
        let (mut reader, is_packed) = self.reader(path, self.charset).map_err(failed)?;
        let (mut refusal, mut asides) = (None, Asides::default());
        while let Some(record) = reader.next_record().map_err(failed)? {
            // A lone FEN that is no legal position is far more often a slip than a lesson.
            let takes_diagram = self.takes_diagrams && record.kind() == RecordKind::Game;
            match read(path, &record, is_packed, takes_diagram) {
                Ok(mut opened) => {
                    opened.problems.splice(..0, refusal);
                    return Ok(with_asides(opened, asides, &mut reader));
                }
                Err(Some(problem)) if problem.is_error() => refusal = refusal.or(Some(problem)),
                Err(_) => asides.add(&record),
            }
        }
        Err(refused(path, refusal))
    }

    /// Opens the game that a row of the list stands for, even if it has moved within the file.
    pub fn at(&self, path: &Path, locator: Locator) -> Result<Opened, StorageError> {
        let listed_in = locator.bookmark.given_charset();
        let is_wanted = |record: &Record| fingerprint(record) == locator.fingerprint;
        let find = || {
            if let Some(outcome) = self.read_at(path, locator.bookmark, is_wanted)? {
                return Ok(Some(outcome));
            }
            let moved = self.search(path, listed_in, locator.bookmark.offset(), is_wanted)?;
            moved.map_or(Ok(None), |bookmark| self.read_at(path, bookmark, is_wanted))
        };
        found(path, find())
    }

    /// Opens a game once more, in this opening's encoding.
    pub fn again(&self, origin: &Origin) -> Result<Opened, StorageError> {
        let path = origin.path();
        let find = || {
            let is_it = |record: &Record| fingerprint(record) == origin.fingerprint;
            let Some(old) = self.search(path, origin.charset, origin.offset, is_it)? else {
                return Ok(None);
            };
            // From the start, as a guess goes by the file's earlier games.
            let starts_there = |record: &Record| record.span().start >= old.offset();
            let new = self.search(path, self.charset, old.offset(), starts_there)?;
            new.map_or(Ok(None), |bookmark| self.read_at(path, bookmark, starts_there))
        };
        found(path, find())
    }

    fn search(
        &self,
        path: &Path,
        charset: Option<Charset>,
        near: u64,
        is_wanted: impl Fn(&Record) -> bool,
    ) -> io::Result<Option<Bookmark>> {
        let (reader, _) = self.reader(path, charset)?;
        nearest(reader, near, |record| is_wanted(record).then(|| record.bookmark()))
    }

    fn read_at(
        &self,
        path: &Path,
        bookmark: Bookmark,
        is_wanted: impl Fn(&Record) -> bool,
    ) -> io::Result<Option<Outcome>> {
        let text = self.text(path, bookmark.offset())?;
        let is_packed = text.compression().is_some();
        let mut reader = Reader::resume(text, bookmark);
        let Some(record) = reader.next_record()?.filter(is_wanted) else { return Ok(None) };
        let outcome = read(path, &record, is_packed, self.takes_diagrams);
        Ok(Some(outcome.map(|opened| with_asides(opened, Asides::default(), &mut reader))))
    }

    /// Also tells whether the file is packed.
    fn reader(
        &self,
        path: &Path,
        charset: Option<Charset>,
    ) -> io::Result<(Reader<Unpacked>, bool)> {
        let text = self.text(path, 0)?;
        let is_packed = text.compression().is_some();
        Ok((Reader::new(text).with_charset(charset), is_packed))
    }

    fn text(&self, path: &Path, offset: u64) -> io::Result<Unpacked> {
        ensure_regular(path)?;
        Unpacked::open_watched(path, offset, self.watch.clone())
    }
}

/// The game of a record, or the problem that stands against it.
type Outcome = Result<Opened, Option<Problem>>;

fn read(path: &Path, record: &Record, is_packed: bool, takes_diagram: bool) -> Outcome {
    let Entry { game, mut problems, kind, diagram, .. } = record.read();
    let diagram = diagram.filter(|_| takes_diagram);
    let mut origin = Origin::of(path, record);
    origin.read_only =
        is_packed || game.is_none() || kind != RecordKind::Game || record.is_puzzle_row();
    if diagram.is_some() {
        problems.clear();
    }
    let game = game.or(diagram.is_some().then(Game::default)).ok_or_else(|| problems.pop())?;
    Ok(Opened { game, origin, problems, notes: Vec::new(), diagram })
}

fn with_asides(mut opened: Opened, mut asides: Asides, reader: &mut Reader<impl Read>) -> Opened {
    // If the rest cannot be read, the list will say why.
    _ = asides.gather(reader);
    opened.problems.splice(..0, asides.warnings);
    Opened { notes: asides.notes, ..opened }
}

fn found(path: &Path, search: io::Result<Option<Outcome>>) -> Result<Opened, StorageError> {
    match search.map_err(StorageError::reading(path))? {
        Some(outcome) => outcome.map_err(|problem| refused(path, problem)),
        None => Err(StorageError::Changed { path: path.to_owned() }),
    }
}

fn refused(path: &Path, problem: Option<Problem>) -> StorageError {
    match problem {
        Some(problem) => StorageError::Refused { path: path.to_owned(), problem },
        None => StorageError::reading(path)(io::Error::other("it holds no game or position")),
    }
}
