//! The recovery files of one window: `N.json` says where the user is, and the folder `N` beside it
//! has a PGN file for each game. A step rewrites the first, and an edit adds one of the others.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tabiya_core::pgn;
use tabiya_library::{self as library, Slot, StorageError, versioned};

use super::home::{create_folder, load};
use crate::model::document::{Revision, Snapshot};
use crate::model::session::{Games, Recovery, Session, version1};

const VERSION: u32 = 2;
const MOST_ADOPTED: usize = 16;

#[derive(Serialize, Deserialize)]
struct Contents {
    session: Session,
    games: Vec<Revision>,
}

pub struct RecoveryFiles {
    folder: PathBuf,
    slot: Option<Slot>,
    /// Those of other windows that have ended, until their work is safe in ours.
    adopted: Vec<Slot>,
}

impl RecoveryFiles {
    /// Takes over the files of every window that has ended, the latest first.
    pub fn open(folder: PathBuf, warnings: &mut Vec<String>) -> (RecoveryFiles, Vec<Recovery>) {
        let slot = Slot::claim(&folder).ok();
        let claim_used = || Slot::claim(&folder).ok().filter(|slot| slot.path().exists());
        let adopted: Vec<Slot> = std::iter::from_fn(claim_used).take(MOST_ADOPTED).collect();
        let slots = slot.iter().chain(&adopted);
        let recoveries = slots.filter_map(|slot| read(slot.path(), warnings)).collect();
        (RecoveryFiles { folder, slot, adopted }, recoveries)
    }

    pub fn store(&mut self, recovery: &Recovery) -> Result<(), StorageError> {
        // The lock went with the folder if that was deleted.
        let slot = match self.slot.take().filter(|_| self.folder.exists()) {
            Some(slot) => slot,
            None => Slot::claim_new(&self.folder)?,
        };
        let path = self.slot.insert(slot).path();
        let folder = games_folder(path);
        create_folder(&folder)?;
        let mut wanted = HashSet::new();
        for (revision, game) in recovery.games.iter() {
            let file = folder.join(name(revision));
            if !file.exists() {
                library::write_atomically(&file, pgn::write(game).as_bytes())?;
            }
            wanted.insert(file);
        }
        let games = recovery.games.iter().map(|(revision, _)| revision).collect();
        versioned::store(path, VERSION, &Contents { session: recovery.session.clone(), games })?;

        // What cannot be removed now goes next time, or at worst is recovered twice.
        let files = fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path());
        files.filter(|file| !wanted.contains(file)).for_each(|file| _ = fs::remove_file(file));
        for slot in self.adopted.drain(..) {
            _ = fs::remove_file(slot.path())
                .and_then(|()| fs::remove_dir_all(games_folder(slot.path())));
        }
        Ok(())
    }
}

fn games_folder(path: &Path) -> PathBuf {
    path.with_extension("")
}

fn name(revision: Revision) -> String {
    format!("{:016x}-{:016x}.pgn", revision.board.0, revision.edit)
}

/// What cannot be read is set aside, and the rest is recovered.
fn read(path: &Path, warnings: &mut Vec<String>) -> Option<Recovery> {
    let json: Option<Value> = load(path, VERSION, warnings);
    let recovery = match json {
        Some(json) if json["version"] == 1 => {
            let old: version1::Session = load(path, VERSION, warnings)?;
            let (recovery, unreadable) = old.migrate(&mut fastrand::Rng::new());
            unreadable.iter().for_each(|text| set_aside(text.as_bytes(), path, warnings));
            Some(recovery)
        }
        Some(_) => {
            load(path, VERSION, warnings).map(|contents| read_games(contents, path, warnings))
        }
        None => None,
    };
    if recovery.is_none() {
        // Without the file that names them, the next write would remove its games.
        let files = fs::read_dir(games_folder(path)).into_iter().flatten().flatten();
        let texts: Vec<_> = files.filter_map(|file| fs::read(file.path()).ok()).collect();
        if !texts.is_empty() {
            set_aside(&texts.join(&b'\n'), path, warnings);
        }
    }
    recovery
}

fn read_games(contents: Contents, path: &Path, warnings: &mut Vec<String>) -> Recovery {
    let mut games = Games::default();
    for revision in contents.games {
        let file = games_folder(path).join(name(revision));
        match (library::open(&file), fs::read(&file)) {
            (Ok(opened), _) => _ = games.add(Snapshot { game: Arc::new(opened.game), revision }),
            (Err(_), Ok(text)) => set_aside(&text, path, warnings),
            (Err(error), Err(_)) => {
                warnings.push(format!("A game could not be recovered. {error}"))
            }
        }
    }
    Recovery { session: contents.session, games }
}

fn set_aside(text: &[u8], beside: &Path, warnings: &mut Vec<String>) {
    let file = beside.with_file_name(format!("set-aside-{:08x}.pgn", fastrand::u32(..)));
    warnings.push(match library::write_atomically(&file, text) {
        Ok(()) => {
            format!("Some work could not be recovered. Its text is kept in {}.", file.display())
        }
        Err(error) => format!("Some work could not be recovered. {error}"),
    });
}
