//! An archive is indexed by way of an unpacked copy in the cache, where a game can be read at once.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tabiya_ai::Stop;

use super::stamp::Stamp;
use super::store::Store;
use crate::unpack::Unpacked;

const NOTE: &str = "unpacked";

#[derive(Serialize, Deserialize)]
struct Note {
    archive: Stamp,
    copy: Stamp,
    damage: Option<String>,
}

/// The copy, and what was wrong with the archive if only some of it could be unpacked.
/// `None` if it was stopped.
pub(super) fn unpack(
    archive: &Path,
    store: &Store,
    limit: u64,
    stop: &Stop,
    progress: &mut dyn FnMut(f32),
) -> io::Result<Option<(PathBuf, Option<String>)>> {
    let (stamp, copy) = (Stamp::of(archive)?, store.folder.join("unpacked.pgn"));
    let is_current = |it: &Note| it.archive == stamp && Stamp::of(&copy).ok() == Some(it.copy);
    if let Some(note) = store.read(NOTE).filter(is_current) {
        return Ok(Some((copy, note.damage)));
    }
    let is_settled = stamp.settle();
    let no_room =
        |error| io::Error::other(format!("it cannot be unpacked into the cache: {error}"));
    let (mut input, mut output) = (Unpacked::open(archive)?, store.temporary().map_err(no_room)?);
    let (watch, mut buffer, mut len) = (input.watch(), vec![0; 1 << 20], 0);
    let damage = loop {
        match input.read(&mut buffer) {
            _ if stop.is_stopped() => return Ok(None),
            Ok(0) => break None,
            Ok(read) => {
                output.write_all(&buffer[..read]).map_err(no_room)?;
                len += read as u64;
            }
            Err(error) if len == 0 => return Err(error),
            Err(error) => break Some(error.to_string()),
        }
        if len > limit {
            let limit = limit >> 20;
            let message = format!("it holds more than the cache's {limit} MiB: unpack it first");
            return Err(io::Error::other(message));
        }
        progress(watch.share());
    };
    output.as_file().sync_all().map_err(no_room)?;
    output.persist(&copy).map_err(|error| no_room(error.error))?;
    if is_settled {
        _ = store
            .write(NOTE, &Note { archive: stamp, copy: Stamp::of(&copy)?, damage: damage.clone() });
    }
    Ok(Some((copy, damage)))
}
