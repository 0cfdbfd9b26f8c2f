//! The app's own files: settings, results, recovery and "My games".

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::crash;
use super::recovery::RecoveryFiles;
use crate::model::Stored;
use crate::model::record::{RatedGame, Record};
use crate::model::session::Recovery;
use crate::model::settings::Settings;
use tabiya_library::StorageError;
use tabiya_library::import::Connection;
use tabiya_library::versioned::{self, Loaded};

const SETTINGS_VERSION: u32 = 1;
const RECORD_VERSION: u32 = 1;

#[derive(Clone)]
pub struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
    pub cache: PathBuf,
}

impl Folders {
    /// The platform's usual folders; for an account without a home, a temporary one.
    pub fn of_user() -> Folders {
        match ProjectDirs::from("", "", "Tabiya") {
            Some(dirs) => Folders {
                config: dirs.config_dir().into(),
                data: dirs.data_dir().into(),
                cache: tabiya_library::cache_folder(),
            },
            None => Folders::under(&std::env::temp_dir().join("tabiya")),
        }
    }

    pub fn under(root: &Path) -> Folders {
        Folders { config: root.join("config"), data: root.join("data"), cache: root.join("cache") }
    }

    pub fn my_games(&self) -> PathBuf {
        self.data.join("My games.pgn")
    }

    /// Also after somebody has deleted them.
    fn create(&self) -> Result<(), StorageError> {
        create_folder(&self.config).and(create_folder(&self.data))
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
    recovery: RecoveryFiles,
    /// This instance's settings as it last read or wrote them.
    settings: Settings,
}

impl Home {
    /// Reads what earlier runs left. Whatever goes wrong becomes a warning, and the app starts.
    pub fn open(folders: Folders) -> (Home, Stored) {
        let mut warnings = Vec::new();
        warnings.extend(folders.create().err().map(|error| error.to_string()));
        warnings.extend(crash::take_notice(&folders.data));
        let (recovery, recoveries) =
            RecoveryFiles::open(folders.data.join("recovery"), &mut warnings);
        let settings: Settings =
            load(&folders.settings(), SETTINGS_VERSION, &mut warnings).unwrap_or_default();
        let record = load(&folders.record(), RECORD_VERSION, &mut warnings).unwrap_or_default();
        let (my_games, pasted) = (folders.my_games(), folders.data.join("pasted"));
        let home = Home { folders, recovery, settings: settings.clone() };
        let connection = Connection::from_env();
        (home, Stored { settings, record, recoveries, my_games, pasted, connection, warnings })
    }

    pub fn folders(&self) -> &Folders {
        &self.folders
    }

    pub fn remember(&mut self, recovery: &Recovery) -> Result<(), StorageError> {
        self.recovery.store(recovery)
    }

    /// Writes only what this instance changed, so that another instance's changes stay.
    pub fn store_settings(&mut self, settings: &Settings) -> Result<(), StorageError> {
        self.folders.create()?;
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
        self.folders.create()?;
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

pub fn create_folder(folder: &Path) -> Result<(), StorageError> {
    fs::create_dir_all(folder).map_err(|cause| StorageError::Write { path: folder.into(), cause })
}

pub fn load<T: DeserializeOwned>(
    path: &Path,
    version: u32,
    warnings: &mut Vec<String>,
) -> Option<T> {
    match versioned::load(path, version) {
        Loaded::Value(value) => Some(value),
        Loaded::Missing => None,
        Loaded::SetAside { notice, .. } => {
            warnings.push(notice);
            None
        }
    }
}
