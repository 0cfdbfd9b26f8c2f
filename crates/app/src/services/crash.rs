//! A log of panics, with word of it at the next start, and of failures to open the window.

use std::backtrace::Backtrace;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use rfd::{MessageDialog, MessageLevel};

const LOG: &str = "crash.log";
/// Exists while the user has not been told of the log's last entry.
const UNTOLD: &str = "crash.new";

pub fn log_panics(folder: PathBuf) {
    let print = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        print(panic);
        record(&folder, &format!("{panic}\n{}", Backtrace::force_capture()));
    }));
}

/// Says so in every way that is left: on Windows, and from a menu, nobody sees standard error.
pub fn report_no_window(folder: &Path, cause: &str) {
    eprintln!("tabiya: cannot open a window: {cause}");
    log(folder, &format!("cannot open a window: {cause}"));
    // If the cause was a panic, this is word enough of it.
    let _ = fs::remove_file(folder.join(UNTOLD));
    let text = format!(
        "Tabiya cannot open its window.\n\n\
         It needs OpenGL 2.0 or later. Try updating the graphics driver; in a virtual machine or \
         over a remote desktop, turn on 3D acceleration.\n\n\
         The cause: {cause}\n\nThis is also in {}",
        folder.join(LOG).display()
    );
    let dialog = MessageDialog::new().set_level(MessageLevel::Error).set_title("Tabiya");
    dialog.set_description(text).show();
}

fn record(folder: &Path, entry: &str) {
    log(folder, entry);
    let _ = File::create(folder.join(UNTOLD));
}

/// A failure to write is ignored: there is nobody left to tell.
fn log(folder: &Path, entry: &str) {
    let (time, version) = (jiff::Timestamp::now(), env!("CARGO_PKG_VERSION"));
    let file = File::options().create(true).append(true).open(folder.join(LOG));
    let _ = file.and_then(|mut file| writeln!(file, "{time} Tabiya {version} {entry}"));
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
        let log = fs::read_to_string(folder.path().join(LOG)).unwrap();
        let entries: Vec<_> = log.lines().filter_map(|line| line.rsplit(' ').next()).collect();
        assert_eq!(entries, ["first", "second"]);
    }
}
