//! Native file dialogs, awaited on another thread so that the window stays alive.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use directories::UserDirs;
use rfd::{AsyncFileDialog, FileHandle};

use super::Mailbox;
use crate::model::Action;
use crate::model::files::{FileAction, Prompt, Purpose, file_name};

const READABLE: [&str; 9] = ["pgn", "fen", "epd", "csv", "zip", "gz", "bz2", "xz", "zst"];

#[derive(Default)]
pub struct Dialogs {
    open: Arc<AtomicBool>,
    requested: Option<(Purpose, Place)>,
}

/// Where a dialog starts.
pub struct Place {
    folder: PathBuf,
    name: String,
}

impl Place {
    /// Looks at the disk, which may be a slow share: not for the UI thread.
    pub fn near(suggestion: &Path, purpose: Purpose) -> Place {
        let (folder, name) = match purpose {
            Purpose::Save(_) | Purpose::Export(_) => (suggestion.parent(), file_name(suggestion)),
            _ => (Some(suggestion), String::new()),
        };
        // zenity gives up at once on a folder that is missing.
        let folder = folder.filter(|folder| folder.is_dir()).map_or_else(documents, Path::to_owned);
        Place { folder, name }
    }
}

impl Dialogs {
    pub fn request(&mut self, purpose: Purpose, place: Place) {
        self.requested = Some((purpose, place));
    }

    /// Opens the requested dialog as a child of `window`, so that it stays in front. Must be called
    /// on the UI thread, which macOS demands. One dialog is open at a time.
    pub fn show(&mut self, window: &eframe::Frame, mailbox: &Mailbox) {
        let Some((purpose, place)) = self.requested.take() else { return };
        if self.open.swap(true, Ordering::SeqCst) {
            return;
        }
        let Place { folder, name } = place;
        let (asked, answer) = (Instant::now(), show(purpose, &folder, &name, window));
        let open = Arc::clone(&self.open);
        mailbox.spawn(move |mailbox| {
            let action = match pollster::block_on(answer) {
                Some(file) => {
                    Some(FileAction::Picked { purpose, path: file.into(), confirmed: true })
                }
                None if never_opened(asked.elapsed()) => {
                    Some(FileAction::Ask(Some(Prompt::TypePath(purpose, folder.join(name)))))
                }
                None => None,
            };
            open.store(false, Ordering::SeqCst);
            if let Some(action) = action {
                mailbox.post(Action::File(action));
            }
        });
    }
}

type Answer = Pin<Box<dyn Future<Output = Option<FileHandle>> + Send>>;

fn show(purpose: Purpose, folder: &Path, name: &str, window: &eframe::Frame) -> Answer {
    let dialog =
        AsyncFileDialog::new().set_title(purpose.title()).set_directory(folder).set_parent(window);
    let save = |dialog: AsyncFileDialog, extension: &str| -> Answer {
        let dialog = dialog.add_filter(extension.to_uppercase(), &[extension]);
        Box::pin(dialog.set_file_name(name).save_file())
    };
    match purpose {
        // macOS has no menu of filters: it joins them into one, in which `*` matches nothing.
        Purpose::Open | Purpose::Collection if cfg!(target_os = "macos") => {
            Box::pin(dialog.pick_file())
        }
        Purpose::Open | Purpose::Collection => {
            // Filters are case-sensitive on Linux.
            let endings = READABLE.into_iter().flat_map(|it| [it.to_owned(), it.to_uppercase()]);
            let dialog = dialog.add_filter("Games and positions", &endings.collect::<Vec<_>>());
            Box::pin(dialog.add_filter("All files", &["*"]).pick_file())
        }
        Purpose::Save(format) => save(dialog, format.extension()),
        Purpose::Export(format) => save(dialog, format.extension()),
        Purpose::AddTo => Box::pin(dialog.add_filter("PGN", &["pgn", "PGN"]).pick_file()),
        Purpose::Book => Box::pin(dialog.add_filter("Polyglot books", &["bin", "BIN"]).pick_file()),
        Purpose::Pieces => Box::pin(dialog.pick_folder()),
        Purpose::Engine | Purpose::Train(_) => Box::pin(dialog.pick_file()),
    }
}

fn documents() -> PathBuf {
    let Some(user) = UserDirs::new() else { return std::env::temp_dir() };
    user.document_dir().filter(|folder| folder.is_dir()).unwrap_or(user.home_dir()).to_owned()
}

/// On Linux, having neither a desktop portal nor zenity looks just like Cancel, only quicker than
/// any person. Without zenity a slow refusal is the portal's, so more time is allowed.
fn never_opened(took: Duration) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let zenity = std::env::split_paths(&path).any(|folder| folder.join("zenity").is_file());
    cfg!(target_os = "linux") && took < Duration::from_millis(if zenity { 300 } else { 1000 })
}
