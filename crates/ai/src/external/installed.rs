//! Finding the engines on this computer.

use std::collections::HashSet;
use std::env;
use std::path::PathBuf;

/// Only names that mean nothing but a UCI engine, since the user is invited to run what we find.
const NAMES: [&str; 16] = [
    "stockfish",
    "lc0",
    "ethereal-chess",
    "berserk",
    "caissa",
    "fairy-stockfish",
    "fruit",
    "glaurung",
    "koivisto",
    "komodo",
    "plentychess",
    "rubichess",
    "stormphrax",
    "texel",
    "toga2",
    "viridithas",
];

/// Where packages put engines, and a desktop session's `PATH` often does not look.
const FOLDERS: &[&str] = if cfg!(unix) {
    &["/usr/games", "/usr/local/games", "/usr/local/bin", "/opt/homebrew/bin"]
} else {
    &[]
};

/// The well-known engines on `PATH` and in the usual folders, each once. None is started.
pub fn installed() -> Vec<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders: Vec<_> = env::split_paths(&path).chain(FOLDERS.iter().map(Into::into)).collect();
    installed_in(&folders)
}

pub(super) fn installed_in(folders: &[PathBuf]) -> Vec<PathBuf> {
    let mut seen = HashSet::new();
    NAMES
        .iter()
        .map(|name| format!("{name}{}", env::consts::EXE_SUFFIX))
        .flat_map(|name| folders.iter().map(move |folder| folder.join(&name)))
        .filter(|path| path.is_absolute() && which::which(path).is_ok())
        .filter(|path| path.canonicalize().is_ok_and(|real| seen.insert(real)))
        .collect()
}
