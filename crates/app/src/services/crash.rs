//! A log of panics, and word of it at the next start.

use std::backtrace::Backtrace;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

const LOG: &str = "crash.log";
/// Exists while the user has not been told of the log's last entry.
const UNTOLD: &str = "crash.new";

pub fn log_panics(folder: PathBuf) {
    let print = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        print(panic);
        let (time, version) = (jiff::Timestamp::now(), env!("CARGO_PKG_VERSION"));
        record(
            &folder,
            &format!("{time} Tabiya {version} {panic}\n{}", Backtrace::force_capture()),
        );
    }));
}

/// A failure to write is ignored: in a panic there is nobody left to tell.
fn record(folder: &Path, entry: &str) {
    let log = File::options().create(true).append(true).open(folder.join(LOG));
    let _ = log.and_then(|mut log| writeln!(log, "{entry}"));
    let _ = File::create(folder.join(UNTOLD));
}

pub fn take_notice(folder: &Path) -> Option<String> {
    fs::remove_file(folder.join(UNTOLD)).ok()?;
    let log = folder.join(LOG);
    Some(format!("Tabiya hit an internal error last time. {} says what happened.", log.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_is_logged_and_told_once() {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(take_notice(folder.path()), None);
        record(folder.path(), "first");
        record(folder.path(), "second");
        assert!(take_notice(folder.path()).unwrap().contains(LOG));
        assert_eq!(take_notice(folder.path()), None);
        assert_eq!(fs::read_to_string(folder.path().join(LOG)).unwrap(), "first\nsecond\n");
    }
}
