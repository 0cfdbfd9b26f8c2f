//! Adding games to a file, at a cost that does not grow with the file.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;

use memchr::memmem;
use tabiya_core::Game;
use tabiya_core::pgn::{Charset, Encoding, Reader, RecordKind};

use crate::atomic::Replacement;
use crate::games::{eight_bit_charset, ensure_unpacked, export};
use crate::index::stamp::{self, Edit, Stamp};
use crate::{Origin, StorageError, durable, lock};

/// A file up to this size is replaced as a whole, so that not even a crash leaves half a game.
const LONGEST_TO_COPY: u64 = 4 << 20;

/// How much of a file's start tells its encoding, and how much of its end holds a game's start.
const WINDOW: u64 = 1 << 20;

/// Adds all the games to the end of a file, or none. The file is created if need be. A game takes
/// the file's encoding if it fits, and UTF-8 if not.
pub fn append_all<'a>(
    path: &Path,
    games: impl IntoIterator<Item = &'a Game>,
) -> Result<Vec<Origin>, StorageError> {
    let texts = games.into_iter().map(|game| export(game).map_err(StorageError::writing(path)));
    let mut origins = Vec::new();
    append_texts(path, texts, |origin| origins.push(origin))?;
    Ok(origins)
}

/// Tells which of the file's bytes are new.
pub(super) fn append_texts(
    path: &Path,
    texts: impl Iterator<Item = Result<String, StorageError>>,
    added: impl FnMut(Origin),
) -> Result<Range<u64>, StorageError> {
    let failed = StorageError::writing(path);
    // Two instances that both find no file must have the same one to lock.
    if !path.try_exists().map_err(failed)? {
        File::options().append(true).create(true).open(path).map_err(failed)?;
    }
    let is_small = Stamp::of(path).map_err(failed)?.len <= LONGEST_TO_COPY;
    ensure_unpacked(path).map_err(failed)?;
    let (before, len) = if is_small {
        let replacement = Replacement::begin(path).map_err(failed)?;
        let copy = || {
            let mut old = replacement.old_file().ok_or(io::ErrorKind::NotFound)?;
            io::copy(&mut old, &mut replacement.new_file())?;
            old.metadata()
        };
        let before = Stamp::from(&copy().map_err(failed)?);
        let len = extend(replacement.new_file(), path, texts, added)?;
        replacement.commit().map_err(failed)?;
        (before, len)
    } else {
        let (file, _lock) = path.canonicalize().and_then(|it| lock::open(&it)).map_err(failed)?;
        let before = Stamp::from(&file.metadata().map_err(failed)?);
        let extended = extend(&file, path, texts, added);
        let synced = extended.and_then(|len| durable::sync(&file).map(|()| len).map_err(failed));
        (before, synced.inspect_err(|_| _ = file.set_len(before.len))?)
    };
    stamp::note_edits(path, before, vec![Edit { replaced: before.len..before.len, len }]);
    Ok(before.len..before.len + len)
}

/// Writes the texts after what `file` holds, makes sure that each is read as a game of its own, and
/// tells how many bytes that took.
fn extend(
    file: &File,
    path: &Path,
    texts: impl Iterator<Item = Result<String, StorageError>>,
    mut added: impl FnMut(Origin),
) -> Result<u64, StorageError> {
    let failed = StorageError::writing(path);
    let end = End::of(file).map_err(failed)?;
    let (mut out, mut at, mut starts) =
        (BufWriter::with_capacity(256 << 10, file), end.len, Vec::new());
    let mut margin = &end.margin[..];
    let blank_line = end.encoding.encode(&end.line_break.repeat(2)).into_owned();
    for text in texts {
        let text = Some(text?).filter(|it| !it.is_empty()).ok_or_else(|| failed(too_long()))?;
        let text = text.replace('\n', end.line_break);
        let (charset, bytes) = match end.charset.encode(&text) {
            Ok(bytes) => (end.charset, bytes),
            Err(_) => (Charset::UTF_8, text.as_bytes().into()),
        };
        let parts = [std::mem::take(&mut margin), &bytes, &blank_line];
        parts.iter().try_for_each(|part| out.write_all(part)).map_err(failed)?;
        added(Origin::new(path, *starts.push_mut(at + parts[0].len() as u64), &text, charset));
        at += parts.iter().map(|part| part.len() as u64).sum::<u64>();
    }
    out.flush().and_then(|()| check(file, end.last_game, &starts)).map_err(failed)?;
    Ok(at - end.len)
}

fn too_long() -> io::Error {
    io::Error::other("one of the games is longer than the limit")
}

/// Fails unless games start at all of `starts`, reading from `from`.
fn check(mut file: &File, from: u64, mut starts: &[u64]) -> io::Result<()> {
    file.seek(SeekFrom::Start(from))?;
    let mut reader = Reader::new(file);
    while let ([next, later @ ..], Some(record)) = (starts, reader.next_record()?) {
        if from + record.span().start == *next && record.kind() != RecordKind::Other {
            starts = later;
        }
    }
    match starts {
        [] => Ok(()),
        _ => Err(io::Error::other("it is not PGN, or is damaged where the game would go")),
    }
}

/// How a file ends.
struct End {
    len: u64,
    /// Where one of the last games starts, or else 0.
    last_game: u64,
    encoding: Encoding,
    charset: Charset,
    line_break: &'static str,
    /// What is lacking of a blank line.
    margin: Vec<u8>,
}

impl End {
    /// Leaves `file` at its end.
    fn of(mut file: &File) -> io::Result<End> {
        let len = file.metadata()?.len();
        let (mut tail, tail_start) = (Vec::new(), len.saturating_sub(WINDOW));
        file.seek(SeekFrom::Start(tail_start))?;
        file.read_to_end(&mut tail)?;
        let openings = [(&b"\n[Event "[..], 1), (b"\n\n[", 2), (b"\n\r\n[", 3)];
        let found = openings.iter().find_map(|(it, skip)| Some(memmem::rfind(&tail, it)? + skip));
        let last_game = found.map_or(0, |at| tail_start + at as u64);

        file.seek(SeekFrom::Start(last_game))?;
        let (mut reader, mut line_break) = (Reader::new(file), "\n");
        while let Some(record) = reader.next_record()? {
            if record.kind() == RecordKind::Game {
                line_break = if record.text().contains("\r\n") { "\r\n" } else { "\n" };
            }
        }
        let encoding = reader.encoding();
        file.rewind()?;
        let charset = match encoding {
            // The end of the window may cut a letter in two.
            Encoding::EightBit => {
                let mut head = Vec::new();
                file.take(WINDOW).read_to_end(&mut head)?;
                let whole = memchr::memrchr(b'\n', &head).filter(|_| len > WINDOW);
                eight_bit_charset(Reader::new(&head[..whole.unwrap_or(head.len())]))?
            }
            wide => Charset::unicode(wide),
        };
        let breaks = |count| encoding.encode(&line_break.repeat(count)).into_owned();
        let present = (1..=2).filter(|&count| len == 0 || tail.ends_with(&breaks(count))).count();
        file.seek(SeekFrom::End(0))?;
        Ok(End { len, last_game, encoding, charset, line_break, margin: breaks(2 - present) })
    }
}
