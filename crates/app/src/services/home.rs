//! The app's own files: settings, results, recovery and "My games".

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::crash;
use crate::model::Stored;
use crate::model::record::{RatedGame, Record};
use crate::model::session::Session;
use crate::model::settings::Settings;
use tabiya_library::versioned::{self, Loaded};
use tabiya_library::{Slot, StorageError};

const SETTINGS_VERSION: u32 = 1;
const RECORD_VERSION: u32 = 1;
const SESSION_VERSION: u32 = 1;
const MOST_ADOPTED: usize = 16;

#[derive(Clone)]
pub struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    /// The platform's usual folders; for an account without a home, a temporary one.
    pub fn of_user() -> Folders {
        match ProjectDirs::from("", "", "Tabiya") {
            Some(dirs) => {
                Folders { config: dirs.config_dir().into(), data: dirs.data_dir().into() }
            }
            None => Folders::under(&std::env::temp_dir().join("tabiya")),
        }
    }

    pub fn under(root: &Path) -> Folders {
        Folders { config: root.join("config"), data: root.join("data") }
    }

    pub fn my_games(&self) -> PathBuf {
        self.data.join("My games.pgn")
    }

    fn settings(&self) -> PathBuf {
        self.config.join("settings.json")
    }

    fn record(&self) -> PathBuf {
        self.data.join("rating.json")
    }
}

pub struct Home {
    folders: Folders,
    slot: Option<Slot>,
    /// Those of other instances that have ended, until their games are safe in ours.
    adopted: Vec<Slot>,
    /// This instance's settings as it last read or wrote them.
    settings: Settings,
}

impl Home {
    /// Reads what earlier runs left. Whatever goes wrong becomes a warning, and the app starts.
    pub fn open(folders: Folders) -> (Home, Stored) {
        let mut warnings = Vec::new();
        for folder in [&folders.config, &folders.data] {
            if let Err(error) = fs::create_dir_all(folder) {
                warnings.push(format!("Cannot create {}: {error}", folder.display()));
            }
        }
        warnings.extend(crash::take_notice(&folders.data));
        let recovery = folders.data.join("recovery");
        let slot = Slot::claim(&recovery)
            .inspect_err(|error| warnings.push(format!("Work cannot be recovered: {error}")))
            .ok();
        let session =
            slot.as_ref().and_then(|slot| load(slot.path(), SESSION_VERSION, &mut warnings));
        let claim_used = || Slot::claim(&recovery).ok().filter(|slot| slot.path().exists());
        let adopted: Vec<Slot> = std::iter::from_fn(claim_used).take(MOST_ADOPTED).collect();
        let orphans = adopted
            .iter()
            .filter_map(|slot| load(slot.path(), SESSION_VERSION, &mut warnings))
            .collect();
        let settings: Settings =
            load(&folders.settings(), SETTINGS_VERSION, &mut warnings).unwrap_or_default();
        let record = load(&folders.record(), RECORD_VERSION, &mut warnings).unwrap_or_default();
        let my_games = folders.my_games();
        let home = Home { folders, slot, adopted, settings: settings.clone() };
        (home, Stored { settings, record, session, orphans, my_games, warnings })
    }

    pub fn remember(&mut self, session: &Session) -> Result<(), StorageError> {
        let Some(slot) = &self.slot else { return Ok(()) };
        versioned::store(slot.path(), SESSION_VERSION, session)?;
        for slot in self.adopted.drain(..) {
            // One that stays is adopted again, which at worst keeps a game twice.
            let _ = fs::remove_file(slot.path());
        }
        Ok(())
    }

    /// Writes only what this instance changed, so that another instance's changes stay.
    pub fn store_settings(&mut self, settings: &Settings) -> Result<(), StorageError> {
        let (path, _lock) = (self.folders.settings(), self.lock());
        let unwritable = |error: serde_json::Error| StorageError::Write {
            path: path.clone(),
            cause: error.into(),
        };
        let ours = serde_json::to_value(settings).map_err(unwritable)?;
        let before = serde_json::to_value(&self.settings).map_err(unwritable)?;
        let mut merged = match versioned::load(&path, SETTINGS_VERSION) {
            Loaded::Value(Value::Object(theirs)) => theirs,
            _ => Default::default(),
        };
        for (name, value) in ours.as_object().into_iter().flatten() {
            if before[name] != *value || !merged.contains_key(name) {
                merged.insert(name.clone(), value.clone());
            }
        }
        merged.remove("version");
        versioned::store(&path, SETTINGS_VERSION, &merged)?;
        self.settings = settings.clone();
        Ok(())
    }

    /// Adds a result to those on disk, which may include another instance's.
    pub fn rate(
        &self,
        game: RatedGame,
        warnings: &mut Vec<String>,
    ) -> Result<Record, StorageError> {
        let (path, _lock) = (self.folders.record(), self.lock());
        let mut record: Record = load(&path, RECORD_VERSION, warnings).unwrap_or_default();
        record.games.push(game);
        versioned::store(&path, RECORD_VERSION, &record)?;
        Ok(record)
    }

    /// Holds other instances off between reading a file and writing it back. Where no lock can be
    /// had, the write goes ahead: it is atomic all the same.
    fn lock(&self) -> Option<File> {
        File::create(self.folders.data.join("lock")).ok().filter(|file| file.lock().is_ok())
    }
}

fn load<T: DeserializeOwned>(path: &Path, version: u32, warnings: &mut Vec<String>) -> Option<T> {
    match versioned::load(path, version) {
        Loaded::Value(value) => Some(value),
        Loaded::Missing => None,
        Loaded::SetAside { notice, .. } => {
            warnings.push(notice);
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use serde_json::Value;

    use super::*;
    use crate::model::Model;
    use crate::model::tests::moment;

    /// Whether `new` holds all that `old` did. A later version may add fields.
    fn holds(new: &Value, old: &Value) -> bool {
        match old {
            Value::Object(fields) => {
                fields.iter().all(|(name, old)| name == "version" || holds(&new[name], old))
            }
            Value::Array(items) => items.iter().enumerate().all(|(at, old)| holds(&new[at], old)),
            _ => new == old,
        }
    }

    #[test]
    fn files_of_version_1_open_whole() {
        let root = tempfile::tempdir().unwrap();
        let folders = Folders::under(root.path());
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/formats/1");
        let install = |name: &str, place: PathBuf| -> Value {
            fs::create_dir_all(place.parent().unwrap()).unwrap();
            fs::copy(samples.join(name), &place).unwrap();
            serde_json::from_slice(&fs::read(place).unwrap()).unwrap()
        };
        let settings = install("settings.json", folders.settings());
        let record = install("rating.json", folders.record());
        let session = install("recovery.json", folders.data.join("recovery/1.json"));

        let (_home, stored) = Home::open(folders);
        assert_eq!(stored.warnings, [""; 0]);
        let model = Model::new(stored, 0, moment(Duration::ZERO));
        assert!(holds(&serde_json::to_value(&model.settings).unwrap(), &settings));
        assert!(holds(&serde_json::to_value(&model.record).unwrap(), &record));
        assert!(holds(&serde_json::to_value(model.session()).unwrap(), &session));
    }
}
