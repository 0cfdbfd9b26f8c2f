//! Changes to a file of games. Those that a change does not name stay byte for byte.

mod append;
mod edit;
mod merge;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

pub use append::append_all;
pub(crate) use edit::rewrite;
pub use edit::{Undo, delete, reorder};
pub use merge::{Merged, merge, merge_text};
use tabiya_core::pgn::{self, Record, RecordKind};

use crate::StorageError;
use crate::atomic::Replacement;
use crate::index::Index;

/// Makes an empty collection, unless the file exists.
pub fn create(path: &Path) -> Result<(), StorageError> {
    let created = File::options().append(true).create(!path.exists()).open(path);
    created.map(drop).map_err(StorageError::writing(path))
}

/// Adds the games with these numbers to another file, which is created if need be.
pub fn copy(index: &Index, numbers: &[u32], to: &Path) -> Result<Undo, StorageError> {
    Undo::of_adding(to, append::append_texts(to, texts(index, numbers)?, drop)?)
}

/// Makes the games with these numbers the whole of a file.
pub fn export(index: &Index, numbers: &[u32], to: &Path) -> Result<(), StorageError> {
    let failed = StorageError::writing(to);
    let replacement = Replacement::begin(to).map_err(failed)?;
    let mut out = BufWriter::new(replacement.new_file());
    for text in texts(index, numbers)? {
        writeln!(out, "{}\n", text?).map_err(failed)?;
    }
    out.into_inner().map_err(|error| failed(error.into_error()))?;
    replacement.commit().map_err(failed)
}

/// The games with these numbers as they were written, but with plain line breaks.
pub fn texts<'a>(
    index: &'a Index,
    numbers: &'a [u32],
) -> Result<impl Iterator<Item = Result<String, StorageError>>, StorageError> {
    let mut texts = index.texts()?;
    let rows = numbers.iter().filter_map(|&number| index.row(number as usize));
    Ok(rows.map(move |row| texts.with_record(&row, portable_text)))
}

/// What would not stand as a game among others, such as a line of FEN, is written out as one.
fn portable_text(record: &Record) -> String {
    let text = record.text();
    let ends_well = ["1-0", "0-1", "1/2-1/2", "*"].iter().any(|result| text.ends_with(result));
    let stands_alone = record.kind() == RecordKind::Game && text.starts_with('[') && ends_well;
    match if stands_alone { None } else { record.read().game } {
        Some(game) => pgn::write(&game).trim_end().to_owned(),
        None => text.replace("\r\n", "\n").replace('\r', "\n"),
    }
}
