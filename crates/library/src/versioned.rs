//! The app's own files: JSON objects with a `version` field.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::file::ensure_regular;
use super::{StorageError, write_atomically};

#[derive(Debug, PartialEq)]
pub enum Loaded<T> {
    Missing,
    Value(T),
    /// The file could not be used, and `notice` tells the user why and where it is now.
    SetAside {
        notice: String,
        /// `None` if it could not even be renamed.
        moved_to: Option<PathBuf>,
    },
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// Reads a file of this `version` or an older one. Any other is renamed, never erased.
pub fn load<T: DeserializeOwned>(path: &Path, version: u32) -> Loaded<T> {
    let cause = match ensure_regular(path).and_then(|_| fs::read(path)) {
        Ok(bytes) => match parse(&bytes, version) {
            Ok(value) => return Loaded::Value(value),
            Err(cause) => cause,
        },
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Loaded::Missing;
        }
        Err(error) => error.to_string(),
    };
    let moved_to = set_aside(path).ok();
    let fate = match moved_to.as_deref().and_then(Path::file_name) {
        Some(name) => format!("It is kept as {}.", name.display()),
        None => "It could not be set aside.".to_owned(),
    };
    Loaded::SetAside { notice: format!("Cannot use {}: {cause}. {fate}", path.display()), moved_to }
}

/// Writes `value`, which must be a struct or a map, atomically.
pub fn store<T: Serialize>(path: &Path, version: u32, value: &T) -> Result<(), StorageError> {
    let json = serde_json::to_string_pretty(&Versioned { version, content: value });
    let json = json.map_err(io::Error::other).map_err(StorageError::writing(path))?;
    write_atomically(path, (json + "\n").as_bytes())
}

fn parse<T: DeserializeOwned>(bytes: &[u8], newest: u32) -> Result<T, String> {
    // Notepad may have put a byte order mark in front.
    let json = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    let damaged = |error| format!("it is damaged ({error})");
    let Versioned::<()> { version, .. } = serde_json::from_slice(json).map_err(damaged)?;
    if version > newest {
        return Err("it was written by a newer version of Tabiya".to_owned());
    }
    serde_json::from_slice(json).map_err(damaged)
}

fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let names = (1..).map(|number| path.with_added_extension(format!("{number}.kept")));
    let free = names.take(10_000).find(|name| name.symlink_metadata().is_err());
    let free = free.ok_or(ErrorKind::AlreadyExists)?;
    fs::rename(path, &free)?;
    Ok(free)
}
