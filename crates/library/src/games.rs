//! One game of a file, saved back with every other byte as it was.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tabiya_core::Game;
use tabiya_core::pgn::{self, Charset, Encoding, Reader, Record, RecordKind};

use super::atomic::Replacement;
use super::file::{hash, open_regular};
use super::index::stamp::{self, Edit, Stamp};
use super::unpack::Compression;
use super::{Locator, StorageError, write_atomically};

/// Which game of which file. It is found again by its text, so other games may come and go.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    path: PathBuf,
    /// Where it was. This decides only between games whose text is the same.
    pub(super) offset: u64,
    pub(super) fingerprint: u64,
    /// The legacy encoding that the text was read in. A later guess may differ.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "by_name")]
    pub(super) charset: Option<Charset>,
    /// The user chose `charset`, for the whole file.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    overruled: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) read_only: bool,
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

    /// Whether no game can be saved in its place: in an archive, a line of FEN or CSV, or a diagram.
    pub fn is_read_only(&self) -> bool {
        self.read_only
    }

    /// The legacy encoding that it was read in, if any.
    pub fn charset(&self) -> Option<Charset> {
        self.charset
    }

    /// The encoding that the user chose for the file.
    pub fn given_charset(&self) -> Option<Charset> {
        self.charset.filter(|_| self.overruled)
    }

    pub(super) fn of(path: &Path, record: &Record) -> Origin {
        let origin = Origin::new(path, record.span().start, &record.text(), record.charset());
        origin.overruled_by(record.bookmark().given_charset())
    }

    /// Of `text`, which stands at `offset` in `charset`.
    pub(super) fn new(path: &Path, offset: u64, text: &str, charset: Charset) -> Origin {
        let (fingerprint, charset) =
            (hash(text.as_bytes()), charset.is_legacy().then_some(charset));
        Origin {
            path: path.to_owned(),
            offset,
            fingerprint,
            charset,
            overruled: false,
            read_only: false,
        }
    }

    fn overruled_by(self, given: Option<Charset>) -> Origin {
        Origin { charset: given.or(self.charset), overruled: given.is_some(), ..self }
    }

    /// Reads from `offset` on so that this game has the text that it had. Origins that were stored
    /// with no encoding knew only Windows-1252.
    fn reader<'f>(&self, file: &'f File, offset: u64) -> io::Result<Reader<&'f File>> {
        reader_at(file, offset, self.charset.or(Some(Charset::WINDOWS_1252)))
    }

    /// The place of `record`, `base` bytes into the file, if it has this game's text.
    fn place_of(&self, record: &Record, base: u64) -> Option<Place> {
        (hash(record.text().as_bytes()) == self.fingerprint).then(|| Place {
            replaces: base + record.span().start..base + record.span().end,
            charset: charset_shown_by(record),
            line_break: line_break(record),
        })
    }

    fn find(&self, file: &File) -> io::Result<Option<Place>> {
        self.find_where_it_was(file)?.map_or_else(|| self.find_anywhere(file), |it| Ok(Some(it)))
    }

    fn find_where_it_was(&self, file: &File) -> io::Result<Option<Place>> {
        let mut reader = self.reader(file, self.offset)?;
        let record = reader.next_record()?.filter(|record| record.span().start == 0);
        Ok(record.and_then(|record| self.place_of(&record, self.offset)))
    }

    fn find_anywhere(&self, file: &File) -> io::Result<Option<Place>> {
        nearest(self.reader(file, 0)?, self.offset, |record| self.place_of(record, 0))
    }
}

/// The game that `origin` names, as the file has it.
pub fn read_again(origin: &Origin) -> Result<Game, StorageError> {
    let read = || {
        let file = open_regular(origin.path())?;
        let Some(place) = origin.find(&file)? else { return Ok(None) };
        let entry = origin.reader(&file, place.replaces.start)?.next().transpose()?;
        Ok(entry.and_then(|entry| entry.game))
    };
    let game = read().map_err(StorageError::reading(origin.path()))?;
    game.ok_or_else(|| StorageError::Changed { path: origin.path.clone() })
}

/// Where a save has put `game` in the file, if one has: for a save whose outcome was never heard.
pub fn find_saved(path: &Path, game: &Game) -> Result<Option<Origin>, StorageError> {
    let search = || {
        let text = export(game)?;
        let spellings = [text.replace('\n', "\r\n"), text];
        nearest(Reader::new(open_regular(path)?), u64::MAX, |record| {
            let found = record.text();
            spellings.iter().any(|text| *text == found).then(|| Origin::of(path, record))
        })
    };
    search().map_err(StorageError::reading(path))
}

/// Puts `game` in the place of the one that `origin` names, in the encoding that it came in.
pub fn save(origin: &Origin, game: &Game) -> Result<Origin, StorageError> {
    let (path, failed) = (origin.path(), StorageError::writing(origin.path()));
    let changed = || StorageError::Changed { path: path.to_owned() };
    if origin.read_only {
        return Err(failed(io::Error::other("this game's place in it is only read")));
    }
    let text = export(game).map_err(failed)?;
    if !path.try_exists().map_err(failed)? {
        return Err(changed());
    }
    let replacement = Replacement::begin(path).map_err(failed)?;
    let old = replacement.old_file().ok_or_else(changed)?;
    let place = origin.find(old).map_err(failed)?.ok_or_else(changed)?;
    let charset = place.charset_for(&text, old, origin.given_charset()).map_err(failed)?;
    if let Err(letter) = charset.encode(&text) {
        return Err(StorageError::DoesNotFit { path: path.to_owned(), letter, charset });
    }
    let saved = splice(replacement, path, &place, &text, charset).map_err(failed)?;
    Ok(saved.overruled_by(origin.given_charset()))
}

/// Makes `game` the whole of a file.
pub fn create(path: &Path, game: &Game) -> Result<Origin, StorageError> {
    let text = export(game).map_err(StorageError::writing(path))?;
    write_atomically(path, format!("{text}\n\n").as_bytes())?;
    Ok(Origin::new(path, 0, &text, Charset::UTF_8))
}

/// Adds `game` to the end of a file, which is created if need be. It takes the file's encoding if
/// it fits, and UTF-8 if not.
pub fn append(path: &Path, game: &Game) -> Result<Origin, StorageError> {
    Ok(super::append_all(path, [game])?.remove(0))
}

pub(super) fn ensure_unpacked(path: &Path) -> io::Result<()> {
    match Compression::of_file(path)? {
        Some(Compression::Xz) => Err(io::Error::other("it is an xz archive, which is only read")),
        Some(kind) => Err(io::Error::other(format!("it is a {kind} archive, which is only read"))),
        None => Ok(()),
    }
}

/// The game's PGN, provided that it can be read again: editing can take a game past the limits.
pub(super) fn export(game: &Game) -> io::Result<String> {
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
    /// `None` for ASCII.
    charset: Option<Charset>,
    line_break: &'static str,
}

impl Place {
    /// ASCII belongs to every encoding, so its place takes that of the file's other games.
    fn charset_for(&self, text: &str, file: &File, given: Option<Charset>) -> io::Result<Charset> {
        match self.charset {
            Some(charset) => Ok(charset),
            None if text.is_ascii() => Ok(Charset::UTF_8),
            None => eight_bit_charset(reader_at(file, 0, given)?),
        }
    }
}

/// That of the first eight-bit text that is not ASCII, and UTF-8 if there is none.
pub(super) fn eight_bit_charset(mut reader: Reader<impl Read>) -> io::Result<Charset> {
    while let Some(record) = reader.next_record()? {
        if let (Encoding::EightBit, Some(charset)) = (record.encoding(), charset_shown_by(&record))
        {
            return Ok(charset);
        }
    }
    Ok(Charset::UTF_8)
}

fn charset_shown_by(record: &Record) -> Option<Charset> {
    (record.encoding() != Encoding::EightBit || !record.stored().is_ascii())
        .then(|| record.charset())
}

pub(super) fn reader_at(
    mut file: &File,
    offset: u64,
    charset: Option<Charset>,
) -> io::Result<Reader<&File>> {
    file.seek(SeekFrom::Start(offset))?;
    Ok(Reader::new(file).with_charset(charset))
}

/// Of the games and positions that `wanted` takes, the one nearest to `offset`.
pub(super) fn nearest<T>(
    mut reader: Reader<impl Read>,
    offset: u64,
    wanted: impl Fn(&Record) -> Option<T>,
) -> io::Result<Option<T>> {
    let mut best: Option<(u64, T)> = None;
    while let Some(record) = reader.next_record()? {
        let distance = record.span().start.abs_diff(offset);
        if best.as_ref().is_some_and(|(nearest, _)| *nearest <= distance) {
            break;
        }
        if record.kind() != RecordKind::Other {
            best = wanted(&record).map(|found| (distance, found)).or(best);
        }
    }
    Ok(best.map(|(_, found)| found))
}

pub(super) fn line_break(record: &Record) -> &'static str {
    if memchr::memmem::find(record.stored(), b"\r\n").is_some() { "\r\n" } else { "\n" }
}

/// Copies the old file with `text` at `place`, and commits once the game is found in the copy.
fn splice(
    replacement: Replacement,
    path: &Path,
    place: &Place,
    text: &str,
    charset: Charset,
) -> io::Result<Origin> {
    let Place { replaces, line_break, .. } = place;
    let mut old = replacement.old_file().ok_or(io::ErrorKind::NotFound)?;
    let mut new = replacement.new_file();
    let text = text.replace('\n', line_break);
    let bytes = charset.encode(&text).or(Err(io::ErrorKind::InvalidData))?;
    let origin = Origin::new(path, replaces.start, &text, charset);

    old.rewind()?;
    io::copy(&mut old.take(replaces.start), &mut new)?;
    new.write_all(&bytes)?;
    old.seek(SeekFrom::Start(replaces.end))?;
    io::copy(&mut old, &mut new)?;

    if origin.find_where_it_was(new)?.is_none() {
        return Err(io::Error::other("it is not PGN, or is damaged where the game would go"));
    }
    let before = Stamp::from(&old.metadata()?);
    replacement.commit()?;
    stamp::note_edits(
        path,
        before,
        vec![Edit { replaced: replaces.clone(), len: bytes.len() as u64 }],
    );
    Ok(origin)
}

mod by_name {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
    use tabiya_core::pgn::Charset;

    pub fn serialize<S: Serializer>(charset: &Option<Charset>, to: S) -> Result<S::Ok, S::Error> {
        charset.map(|charset| charset.to_string()).serialize(to)
    }

    pub fn deserialize<'d, D: Deserializer<'d>>(from: D) -> Result<Option<Charset>, D::Error> {
        String::deserialize(from)?.parse().map(Some).map_err(de::Error::custom)
    }
}
