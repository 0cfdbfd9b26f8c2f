//! Deleting and reordering games, and taking that back.

use std::fs::File;
use std::hash::Hasher;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use tabiya_core::Game;
use tabiya_core::pgn::{Reader, Record, RecordKind};
use twox_hash::XxHash64;

use super::append::append_texts;
use crate::StorageError;
use crate::atomic::Replacement;
use crate::games::{ensure_unpacked, export, line_break};
use crate::index::Index;
use crate::index::stamp::{self, Edit, Stamp};

/// What takes a change back.
#[derive(Clone, Debug)]
pub struct Undo {
    path: PathBuf,
    /// The length and hash of the file as the change left it.
    left: (u64, u64),
    splices: Vec<Splice>,
    deleted: Vec<String>,
}

#[derive(Clone, Debug)]
struct Splice {
    replaces: Range<u64>,
    bytes: Vec<u8>,
}

/// Deletes the games with these numbers. Text between games stays.
pub fn delete(index: &Index, numbers: &[u32]) -> Result<Undo, StorageError> {
    let numbers = in_order(index, numbers);
    let deleted = super::texts(index, &numbers)?.collect::<Result<_, _>>()?;
    let undo = change(index, index.len() - numbers.len(), |file| {
        let remove =
            |&number: &u32| Ok(Splice { replaces: block(index, file, number)?, bytes: Vec::new() });
        numbers.iter().map(remove).collect()
    })?;
    Ok(Undo { deleted, ..undo })
}

/// Puts the games with these numbers, in the order of the file, before the game `before`, or at
/// the end if there is no such game.
pub fn reorder(index: &Index, numbers: &[u32], before: u32) -> Result<Undo, StorageError> {
    let numbers = in_order(index, numbers);
    let stays = |number: &u32| numbers.binary_search(number).is_err();
    let follower = (before..index.len() as u32).find(stays).and_then(|it| index.row(it as usize));
    let at = follower.map_or(index.stamp().len, |row| row.span().start);
    let mut texts = index.texts()?;
    let mut blank_lines = Vec::new();
    for row in numbers.iter().filter_map(|&number| index.row(number as usize)) {
        blank_lines.push(texts.with_record(&row, |record| {
            let blank_line = if record.text().contains("\r\n") { "\r\n\r\n" } else { "\n\n" };
            record.encoding().encode(blank_line).into_owned()
        })?);
    }
    change(index, index.len(), |file| {
        let (mut splices, mut moved) = (Vec::new(), Vec::new());
        let ends_with_unmoved =
            follower.is_none() && stays(&(index.len() as u32).saturating_sub(1));
        if let Some(blank_line) = blank_lines.first().filter(|_| ends_with_unmoved) {
            moved = lacking(&read(file, at.saturating_sub(8)..at)?, blank_line).to_vec();
        }
        for (&number, blank_line) in numbers.iter().zip(&blank_lines) {
            let replaces = block(index, file, number)?;
            let bytes = read(file, replaces.clone())?;
            moved.extend([&bytes, lacking(&bytes, blank_line)].concat());
            splices.push(Splice { replaces, bytes: Vec::new() });
        }
        splices.push(Splice { replaces: at..at, bytes: moved });
        splices.sort_by_key(|it| (it.replaces.start, it.replaces.end));
        Ok(splices)
    })
}

/// Replaces each game for which `revise` has a new version, and tells how many those are. One that
/// does not fit its encoding, or that could not be read again, stays as it is.
pub(crate) fn rewrite(
    index: &Index,
    mut revise: impl FnMut(&Record) -> Option<Game>,
) -> Result<usize, StorageError> {
    let (mut texts, mut splices) = (index.texts()?, Vec::new());
    for row in index.rows() {
        let bytes = texts.with_record(&row, |record| {
            let text = export(&revise(record)?).ok()?.replace('\n', line_break(record));
            record.charset().encode(&text).ok().map(|bytes| bytes.to_vec())
        })?;
        splices.extend(bytes.map(|bytes| Splice { replaces: row.span(), bytes }));
    }
    let count = splices.len();
    if count > 0 {
        change(index, index.len(), |_| Ok(splices))?;
    }
    Ok(count)
}

impl Undo {
    pub(super) fn of_adding(path: &Path, added: Range<u64>) -> Result<Undo, StorageError> {
        let left = File::open(path).and_then(|file| hash(&file, added.end));
        let left = left.map_err(StorageError::reading(path))?;
        let splices = vec![Splice { replaces: added, bytes: Vec::new() }];
        Ok(Undo { path: path.to_owned(), left, splices, deleted: Vec::new() })
    }

    /// Gives the file its old bytes back, and keeps games that have been added since. If it has
    /// changed in other ways, deleted games come back at its end, and any other change stays.
    pub fn apply(&self) -> Result<(), StorageError> {
        let restore = || {
            let replacement = Replacement::begin(&self.path)?;
            match replacement.old_file() {
                Some(old) if hash(old, self.left.0)? == self.left => {
                    let (before, _) = write(&replacement, &self.splices)?;
                    commit(replacement, &self.path, before, &self.splices).map(|()| true)
                }
                _ => Ok(false),
            }
        };
        match restore().map_err(StorageError::writing(&self.path))? {
            true => Ok(()),
            false if self.deleted.is_empty() => Err(StorageError::writing(&self.path)(changed())),
            false => append_texts(&self.path, self.deleted.iter().cloned().map(Ok), drop).map(drop),
        }
    }
}

fn changed() -> io::Error {
    io::Error::other("it has changed meanwhile")
}

fn in_order(index: &Index, numbers: &[u32]) -> Vec<u32> {
    let mut numbers: Vec<_> =
        numbers.iter().copied().filter(|&it| (it as usize) < index.len()).collect();
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

/// What `text` lacks of ending in a blank line.
fn lacking<'a>(text: &[u8], blank_line: &'a [u8]) -> &'a [u8] {
    let half = blank_line.len() / 2;
    let present = [2 * half, half].into_iter().find(|&len| text.ends_with(&blank_line[..len]));
    &blank_line[present.unwrap_or(0)..]
}

/// A game's bytes, with the gap after it if that is blank.
fn block(index: &Index, file: &File, number: u32) -> io::Result<Range<u64>> {
    let span = |number: u32| index.row(number as usize).map(|row| row.span());
    let game = span(number).ok_or_else(changed)?;
    let gap = game.end..span(number + 1).map_or(index.stamp().len, |next| next.start);
    let is_blank =
        read(file, gap.clone())?.iter().all(|byte| byte.is_ascii_whitespace() || *byte == 0);
    Ok(if is_blank { game.start..gap.end } else { game })
}

/// Changes the file as `plan` says, provided that it is still as indexed and then has `games`.
fn change(
    index: &Index,
    games: usize,
    plan: impl FnOnce(&File) -> io::Result<Vec<Splice>>,
) -> Result<Undo, StorageError> {
    let path = index.path();
    let attempt = || {
        ensure_unpacked(path)?;
        if !index.is_complete() {
            return Err(io::Error::other("it has not been read to its end"));
        }
        let replacement = Replacement::begin(path)?;
        let old = replacement.old_file().ok_or(io::ErrorKind::NotFound)?;
        if Stamp::from(&old.metadata()?) != index.stamp() {
            return Err(changed());
        }
        let splices = plan(old)?;
        let (before, undoing) = write(&replacement, &splices)?;
        if count_games(replacement.new_file())? != games {
            return Err(io::Error::other("a game that lacks its result would run into the next"));
        }
        let left = hash(replacement.new_file(), u64::MAX)?;
        commit(replacement, path, before, &splices)?;
        Ok(Undo { path: path.to_owned(), left, splices: undoing, deleted: Vec::new() })
    };
    attempt().map_err(StorageError::writing(path))
}

/// Copies the old file with the splices. Gives its stamp, and the splices that would undo them.
fn write(replacement: &Replacement, splices: &[Splice]) -> io::Result<(Stamp, Vec<Splice>)> {
    let mut old = replacement.old_file().ok_or(io::ErrorKind::NotFound)?;
    let mut new = BufWriter::new(replacement.new_file());
    let (mut undoing, mut from, mut written) = (Vec::new(), 0, 0);
    old.rewind()?;
    for Splice { replaces, bytes } in splices {
        written += io::copy(&mut old.take(replaces.start.saturating_sub(from)), &mut new)?;
        new.write_all(bytes)?;
        let end = written + bytes.len() as u64;
        undoing.push(Splice { replaces: written..end, bytes: read(old, replaces.clone())? });
        (from, written) = (replaces.end, end);
    }
    io::copy(&mut old, &mut new)?;
    new.flush()?;
    Ok((Stamp::from(&old.metadata()?), undoing))
}

fn commit(
    replacement: Replacement,
    path: &Path,
    before: Stamp,
    splices: &[Splice],
) -> io::Result<()> {
    replacement.commit()?;
    let edit = |it: &Splice| Edit { replaced: it.replaces.clone(), len: it.bytes.len() as u64 };
    stamp::note_edits(path, before, splices.iter().map(edit).collect());
    Ok(())
}

fn read(mut file: &File, range: Range<u64>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(range.start))?;
    file.take(range.end.saturating_sub(range.start)).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The length and the hash of the first `most` bytes.
fn hash(file: &File, most: u64) -> io::Result<(u64, u64)> {
    let (mut hasher, mut len) = (XxHash64::with_seed(0), 0);
    loop {
        let bytes = read(file, len..most.min(len + (1 << 20)))?;
        if bytes.is_empty() {
            return Ok((len, hasher.finish()));
        }
        hasher.write(&bytes);
        len += bytes.len() as u64;
    }
}

fn count_games(mut file: &File) -> io::Result<usize> {
    file.rewind()?;
    let (mut reader, mut games) = (Reader::new(file), 0);
    while let Some(record) = reader.next_record()? {
        games += usize::from(record.kind() != RecordKind::Other);
    }
    Ok(games)
}
