//! Where things are kept that can be made again.

use std::env;
use std::path::PathBuf;

use directories::ProjectDirs;

/// The folder that `TABIYA_CACHE` names, or else the platform's. It may not exist yet.
pub fn cache_folder() -> PathBuf {
    let chosen = env::var_os("TABIYA_CACHE").filter(|it| !it.is_empty()).map(PathBuf::from);
    chosen
        .or_else(|| Some(ProjectDirs::from("", "", "Tabiya")?.cache_dir().to_owned()))
        .unwrap_or_else(|| env::temp_dir().join("tabiya").join("cache"))
}
