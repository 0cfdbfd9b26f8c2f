//! The threads that touch files: one for the user's, one for the app's own.
//!
//! They are apart so that saving into a huge file never holds up the recovery file.

use std::path::{self, Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::Mailbox;
use super::home::Home;
use crate::model::Action;
use crate::model::action::{DiskTask, Draft};
use crate::model::files::{FileAction, Format, IfExists, Prompt, Unsaved};
use crate::model::record::RatedGame;
use crate::model::session::Session;
use crate::model::settings::Settings;
use tabiya_library::{self as library, Locator, Origin, StorageError};

/// Changes that come faster than this share one write.
const REST_BETWEEN_WRITES: Duration = Duration::from_millis(200);

/// A thread with a queue. Dropping it waits until the queue is done.
pub struct Worker<T>(Option<(Sender<T>, JoinHandle<()>)>);

impl<T: Send + 'static> Worker<T> {
    fn start(work: impl FnOnce(Receiver<T>) + Send + 'static) -> Worker<T> {
        let (sender, receiver) = mpsc::channel();
        Worker(Some((sender, thread::spawn(move || work(receiver)))))
    }

    pub fn send(&self, task: T) {
        if let Some((sender, _)) = &self.0 {
            // Only a panic ends the thread early, and the crash log has that.
            let _ = sender.send(task);
        }
    }
}

impl<T> Worker<T> {
    pub fn finish(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        self.finish();
    }
}

pub enum Chore {
    Remember(Box<Session>),
    StoreSettings(Box<Settings>),
    Rate(RatedGame),
}

pub fn housekeeper(mut home: Home, mailbox: Mailbox) -> Worker<Chore> {
    Worker::start(move |chores| {
        let mut last_failure = None;
        while let Ok(first) = chores.recv() {
            let (mut session, mut settings) = (None, None);
            for chore in std::iter::once(first).chain(chores.try_iter()) {
                match chore {
                    Chore::Remember(latest) => session = Some(latest),
                    Chore::StoreSettings(latest) => settings = Some(latest),
                    Chore::Rate(game) => rate(&home, game, &mailbox),
                }
            }
            let remembered = session.map_or(Ok(()), |session| home.remember(&session));
            let stored = settings.map_or(Ok(()), |settings| home.store_settings(&settings));
            // A full disk is reported once, not at every move.
            let failure = remembered.and(stored).err().map(|error| error.to_string());
            if let Some(cause) = failure.clone().filter(|_| failure != last_failure) {
                mailbox.post(Action::Fail(cause));
            }
            last_failure = failure;
            thread::sleep(REST_BETWEEN_WRITES);
        }
    })
}

fn rate(home: &Home, game: RatedGame, mailbox: &Mailbox) {
    let mut warnings = Vec::new();
    let rated = home.rate(game, &mut warnings);
    mailbox.post(rated.map_or_else(|error| Action::Fail(error.to_string()), Action::Rated));
    warnings.into_iter().for_each(|warning| mailbox.post(Action::Warn(warning)));
}

pub fn filer(my_games: PathBuf, mailbox: Mailbox) -> Worker<DiskTask> {
    Worker::start(move |tasks| {
        tasks.into_iter().for_each(|task| mailbox.post(carry_out(task, &my_games)));
    })
}

pub fn carry_out(task: DiskTask, my_games: &Path) -> Action {
    Action::File(match task {
        DiskTask::Open(path, locator) => return open(absolute(path), locator),
        DiskTask::Save(draft, origin) => {
            let saved = library::save(&origin, &draft.game).map_err(|error| match error {
                StorageError::Changed { .. } => Unsaved::Ask(Prompt::Changed(origin.path().into())),
                error => failed(error),
            });
            FileAction::Saved(saved.map(|origin| (draft.revision, origin)))
        }
        DiskTask::SaveAs(draft, path, if_exists) => {
            let saved = save_as(&draft, &absolute(path), if_exists);
            FileAction::Saved(saved.map(|origin| (draft.revision, origin)))
        }
        DiskTask::Keep(draft, entry) => {
            let kept = keep(&draft, entry, my_games);
            FileAction::Kept(draft.revision, kept.map_err(|error| error.to_string()))
        }
        DiskTask::Export(format, bytes, path, if_exists) => {
            return export(format, &bytes, path, if_exists);
        }
        DiskTask::FindMyGames => FileAction::MyGamesFound(my_games.exists()),
    })
}

pub fn export(format: Format, bytes: &[u8], path: PathBuf, if_exists: IfExists) -> Action {
    let written = may_write(format, &path, if_exists)
        .and_then(|()| library::write_atomically(&path, bytes).map_err(failed));
    Action::File(FileAction::Exported(written.map(|()| path)))
}

/// Paths outlive the working directory, in the recent files and the recovery file.
fn absolute(path: PathBuf) -> PathBuf {
    path::absolute(&path).unwrap_or(path)
}

fn failed(error: StorageError) -> Unsaved {
    Unsaved::Failed(error.to_string())
}

fn open(path: PathBuf, locator: Option<Locator>) -> Action {
    let from_list = locator.is_some();
    let opened = match locator {
        Some(locator) => library::open_at(&path, locator),
        None => library::open(&path),
    };
    match opened {
        Ok(opened) => {
            Action::File(FileAction::Opened { path, opened: Box::new(opened), from_list })
        }
        Err(error) => Action::Fail(error.to_string()),
    }
}

fn may_write(format: Format, path: &Path, if_exists: IfExists) -> Result<(), Unsaved> {
    let holds_something = || path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    if if_exists == IfExists::Ask && holds_something() {
        return Err(Unsaved::Ask(Prompt::Exists(format, path.to_owned())));
    }
    Ok(())
}

fn save_as(draft: &Draft, path: &Path, if_exists: IfExists) -> Result<Origin, Unsaved> {
    may_write(Format::Pgn, path, if_exists)?;
    match if_exists {
        IfExists::Append => library::append(path, &draft.game),
        IfExists::Ask | IfExists::Replace => library::create(path, &draft.game),
    }
    .map_err(failed)
}

/// Where someone else has changed the entry, both versions are kept.
fn keep(draft: &Draft, entry: Option<Origin>, my_games: &Path) -> Result<Origin, StorageError> {
    match entry.map(|entry| library::save(&entry, &draft.game)) {
        None | Some(Err(StorageError::Changed { .. })) => library::append(my_games, &draft.game),
        Some(saved) => saved,
    }
}
