//! An opening book in the Polyglot format.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use tabiya_core::Position;

use super::{MoveStats, Tally, Tree};
use crate::StorageError;
use crate::file::open_regular;

const ENTRY: u64 = 16;

/// More entries than a position has moves.
const MOST_MOVES: u64 = 256;

/// It is read as it is asked, so a book may be of any size, and may change meanwhile.
pub struct Book {
    path: PathBuf,
    file: File,
    entries: u64,
}

impl Book {
    pub fn open(path: &Path) -> Result<Book, StorageError> {
        let open = || {
            let file = open_regular(path)?;
            let len = file.metadata()?.len();
            let book = Book { path: path.to_owned(), file, entries: len / ENTRY };
            let samples = (0..book.entries).step_by((book.entries as usize / 64).max(1));
            let keys: io::Result<Vec<_>> = samples.map(|it| Ok(book.entry(it)?.key)).collect();
            let is_book = len > 0 && len.is_multiple_of(ENTRY) && keys?.is_sorted();
            is_book.then_some(book).ok_or_else(|| io::Error::other("it is not a Polyglot book"))
        };
        open().map_err(StorageError::reading(path))
    }

    fn entry(&self, index: u64) -> io::Result<esca::polyglot::Raw> {
        let mut bytes = [0; ENTRY as usize];
        (&self.file).seek(SeekFrom::Start(index * ENTRY))?;
        (&self.file).read_exact(&mut bytes)?;
        let bits = u128::from_be_bytes(bytes);
        let (key, mv, weight) = ((bits >> 64) as u64, (bits >> 48) as u16, (bits >> 32) as u16);
        Ok(esca::polyglot::Raw { key, mv, weight, learn: bits as u32 })
    }

    /// A book has no games: each move's weight stands in for their number.
    pub fn explore(&self, position: &Position) -> Result<Tree, StorageError> {
        let Ok(key) = esca::Position::from_fen(&position.fen()).map(|it| it.polyglot_key()) else {
            return Ok(Tree::default());
        };
        let read = || {
            let (mut low, mut high) = (0, self.entries);
            while low < high {
                let middle = low.midpoint(high);
                (low, high) =
                    if self.entry(middle)?.key < key { (middle + 1, high) } else { (low, middle) };
            }
            let mut moves = Vec::new();
            for index in low..self.entries.min(low + MOST_MOVES) {
                let entry = self.entry(index)?;
                if entry.key != key {
                    break;
                }
                let tally = Tally { games: entry.weight.into(), ..Tally::default() };
                let mv = entry.uci().and_then(|uci| position.parse_uci(&uci).ok());
                moves.extend(mv.map(|mv| MoveStats { mv, tally }));
            }
            Ok(Tree::of_moves(moves))
        };
        read().map_err(StorageError::reading(&self.path))
    }
}
