//! What can go wrong with a file, in words for the user.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tabiya_core::pgn::{Charset, Problem};

#[derive(Debug, thiserror::Error)]
pub enum StorageError {
    #[error("Cannot read {}: {}", path.display(), in_plain_words(cause))]
    Read { path: PathBuf, cause: io::Error },
    #[error("Cannot write {}: {}", path.display(), in_plain_words(cause))]
    Write { path: PathBuf, cause: io::Error },
    /// The file has no game to open, or the one that was asked for is refused.
    #[error("Cannot open {}: line {}, column {}: {}", path.display(), problem.line, problem.column, problem.message)]
    Refused { path: PathBuf, problem: Problem },
    /// The game is no longer in the file as it was read.
    #[error("Another program has changed or removed this game in {}", path.display())]
    Changed { path: PathBuf },
    /// [`convert_to_utf8`](crate::convert_to_utf8) makes room for it.
    #[error("Cannot write “{letter}” to {}: its encoding, {charset}, has no such letter", path.display())]
    DoesNotFit { path: PathBuf, letter: char, charset: Charset },
}

impl StorageError {
    pub(super) fn reading(path: &Path) -> impl Fn(io::Error) -> StorageError + Copy {
        move |cause| StorageError::Read { path: path.to_owned(), cause }
    }

    pub(super) fn writing(path: &Path) -> impl Fn(io::Error) -> StorageError + Copy {
        move |cause| StorageError::Write { path: path.to_owned(), cause }
    }
}

fn in_plain_words(error: &io::Error) -> String {
    let words = match error.kind() {
        ErrorKind::NotFound => "there is no such file or folder",
        ErrorKind::PermissionDenied => "you have no permission for this file or its folder",
        ErrorKind::ReadOnlyFilesystem => "the disk is read-only",
        ErrorKind::StorageFull => "the disk is full",
        ErrorKind::QuotaExceeded => "your share of the disk is used up",
        ErrorKind::FileTooLarge => "the file would be larger than this system allows",
        ErrorKind::IsADirectory => "it is a folder",
        ErrorKind::NotADirectory => "a part of its path is not a folder",
        ErrorKind::InvalidFilename => "the name is too long or not allowed",
        _ => return error.to_string(),
    };
    words.to_owned()
}
