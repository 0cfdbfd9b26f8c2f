//! The thread that writes the app's own files, and tries again until that works.
//!
//! It is apart from [`disk`](super::disk), so that saving into a huge file never holds up the
//! recovery file. A save passes through here on its way there, behind the recovery file that tells
//! of it.

use std::sync::mpsc::{RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use tabiya_library::StorageError;

use super::Mailbox;
use super::home::Home;
use super::worker::Worker;
use crate::model::Action;
use crate::model::action::DiskTask;
use crate::model::files::FileAction;
use crate::model::message::{Message, Topic};
use crate::model::record::RatedGame;
use crate::model::session::Recovery;
use crate::model::settings::Settings;

/// Changes that come faster than this share one write.
const REST_BETWEEN_WRITES: Duration = Duration::from_millis(200);
const RETRY_AFTER: Duration = Duration::from_secs(3);

pub enum Task {
    Remember(Box<Recovery>),
    /// Reports whether all that came before is on disk.
    ReportForQuitting,
    StoreSettings(Box<Settings>),
    Rate(RatedGame),
    PassOn(DiskTask),
}

/// What has yet to be written.
struct Autosave {
    home: Home,
    mailbox: Mailbox,
    recovery: Option<Box<Recovery>>,
    settings: Option<Box<Settings>>,
    results: Vec<RatedGame>,
    failure: Option<String>,
}

pub fn start(home: Home, disk: Option<Sender<DiskTask>>, mailbox: Mailbox) -> Worker<Task> {
    let (recovery, settings, results, failure) = Default::default();
    let mut state = Autosave { home, mailbox, recovery, settings, results, failure };
    Worker::start(move |tasks| {
        let mut due = Instant::now();
        loop {
            let first = match state.is_done() {
                true => tasks.recv().map_err(RecvTimeoutError::from),
                false => tasks.recv_timeout(due.saturating_duration_since(Instant::now())),
            };
            let is_last = matches!(first, Err(RecvTimeoutError::Disconnected));
            let (mut onward, mut report) = (Vec::new(), false);
            for task in first.into_iter().chain(tasks.try_iter()) {
                match task {
                    Task::Remember(latest) => state.recovery = Some(latest),
                    Task::StoreSettings(latest) => state.settings = Some(latest),
                    Task::Rate(game) => state.results.push(game),
                    Task::ReportForQuitting => report = true,
                    Task::PassOn(task) => onward.push(task),
                }
            }
            if is_last || report || !onward.is_empty() || due <= Instant::now() {
                state.write();
                due = Instant::now()
                    + if state.is_done() { REST_BETWEEN_WRITES } else { RETRY_AFTER };
            }
            disk.iter().for_each(|disk| onward.drain(..).for_each(|task| _ = disk.send(task)));
            if report {
                let lost = state.failure.clone().filter(|_| state.recovery.is_some());
                state.mailbox.post(Action::File(FileAction::Remembered(lost.map_or(Ok(()), Err))));
            }
            if is_last {
                return;
            }
        }
    })
}

impl Autosave {
    fn is_done(&self) -> bool {
        self.recovery.is_none() && self.settings.is_none() && self.results.is_empty()
    }

    /// A full disk is reported once, not at every move, and the report goes with its cause.
    fn write(&mut self) {
        let outcomes = [self.write_recovery(), self.write_settings(), self.write_results()];
        let failure = outcomes.into_iter().find_map(Result::err).map(|error| error.to_string());
        match (&self.failure, &failure) {
            (None, Some(cause)) => {
                self.mailbox.post(Action::Tell(Message::CannotRemember(cause.clone())))
            }
            (Some(_), None) => self.mailbox.post(Action::Resolved(Topic::Recovery)),
            _ => {}
        }
        self.failure = failure;
    }

    fn write_recovery(&mut self) -> Result<(), StorageError> {
        self.recovery.as_ref().map_or(Ok(()), |recovery| self.home.remember(recovery))?;
        self.recovery = None;
        Ok(())
    }

    fn write_settings(&mut self) -> Result<(), StorageError> {
        self.settings.as_ref().map_or(Ok(()), |settings| self.home.store_settings(settings))?;
        self.settings = None;
        Ok(())
    }

    fn write_results(&mut self) -> Result<(), StorageError> {
        while let Some(game) = self.results.first() {
            let mut warnings = Vec::new();
            let rated = self.home.rate(game.clone(), &mut warnings);
            warnings
                .into_iter()
                .for_each(|it| self.mailbox.post(Action::Tell(Message::Warning(it))));
            self.mailbox.post(Action::Rated(rated?));
            self.results.remove(0);
        }
        Ok(())
    }
}
