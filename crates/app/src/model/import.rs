//! Importing from Lichess and chess.com: the one import that runs, and how the last one ended.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tabiya_library::import::{Connection, Import, ImportError, Outcome, Progress, Site, Source};

use super::env::Env;
use super::library::LibraryAction;
use super::message::{Message, Topic};
use super::{Action, Effect};

const MOST_ACCOUNTS: usize = 5;

/// One that was imported before. Field names are the stored format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    pub site: Site,
    pub name: String,
    pub file: PathBuf,
}

pub struct Imports {
    /// Where the collections go that imports make.
    folder: PathBuf,
    /// What the environment says.
    connection: Connection,
    latest: Option<Run>,
}

pub struct Run {
    pub request: Request,
    pub progress: Progress,
    pub stage: Stage,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub source: Source,
    pub file: PathBuf,
    /// The account is the user's own.
    pub is_own: bool,
    /// What the user typed of it. It is never stored.
    pub connection: Connection,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Stage {
    Running,
    Cancelling,
    Done,
    Cancelled,
    /// With the cause.
    Failed(String),
}

pub enum ImportAction {
    Start(Request),
    Cancel,
    Progressed(Progress),
    Ended(Outcome),
    /// The user has seen how it ended.
    Clear,
    Forget(Account),
}

pub enum ImportTask {
    Start(Box<Import>),
    Cancel,
}

impl Run {
    pub fn is_running(&self) -> bool {
        matches!(self.stage, Stage::Running | Stage::Cancelling)
    }
}

impl Imports {
    pub(super) fn new(my_games: &Path, connection: Connection) -> Imports {
        Imports { folder: my_games.with_file_name(""), connection, latest: None }
    }

    pub fn latest(&self) -> Option<&Run> {
        self.latest.as_ref()
    }

    pub fn running(&self) -> Option<&Run> {
        self.latest().filter(|run| run.is_running())
    }

    /// The collection that takes a source's games unless the user chooses another.
    pub fn usual_file(&self, source: &Source, accounts: &[Account]) -> PathBuf {
        if let Some(account) = accounts.iter().find(|account| account.is(source)) {
            return account.file.clone();
        }
        let name = match source {
            Source::Account(site, name) => format!("{site} {}", file_safe(name)),
            Source::Game(_) => "Lichess games".to_owned(),
            Source::Study(id) => format!("Lichess study {}", id.split('/').next().unwrap_or(id)),
        };
        self.folder.join(name + ".pgn")
    }

    pub(super) fn update(&mut self, action: ImportAction, env: &mut Env) {
        let running = self.latest.as_mut().filter(|run| run.is_running());
        match (action, running) {
            (ImportAction::Start(request), None) => {
                env.notices.resolve(Topic::Import);
                env.effect(Effect::Import(ImportTask::Start(Box::new(Import {
                    source: request.source.clone(),
                    file: request.file.clone(),
                    cache: None,
                    connection: request.connection.clone().or(self.connection.clone()),
                }))));
                let (progress, stage) = (Progress::default(), Stage::Running);
                self.latest = Some(Run { request, progress, stage });
            }
            (ImportAction::Cancel, Some(run)) => {
                run.stage = Stage::Cancelling;
                env.effect(Effect::Import(ImportTask::Cancel));
            }
            (ImportAction::Progressed(progress), Some(run)) => {
                // Now the account is known to exist. If the window closes, it is there to go on with.
                let before = std::mem::replace(&mut run.progress, progress);
                if before.share.is_none() {
                    remember(&run.request, env);
                }
            }
            (ImportAction::Ended(outcome), Some(run)) => run.end(outcome, env),
            (ImportAction::Clear, None) => {
                self.latest = None;
                env.notices.resolve(Topic::Import);
            }
            (ImportAction::Forget(account), _) => env.settings.accounts.retain(|it| *it != account),
            _ => {}
        }
    }
}

impl Run {
    fn end(&mut self, Outcome { progress, error }: Outcome, env: &mut Env) {
        self.progress = progress;
        self.stage = match error {
            None => Stage::Done,
            Some(ImportError::Cancelled) => Stage::Cancelled,
            Some(error) => Stage::Failed(error.to_string()),
        };
        if progress.added + progress.known > 0 {
            remember(&self.request, env);
            let file = || self.request.file.clone();
            env.then(Action::Library(LibraryAction::Remember(file())));
            env.then(Action::Library(LibraryAction::Changed(file())));
        }
        env.tell(match &self.stage {
            Stage::Failed(cause) => Message::CannotImport(cause.clone()),
            _ => Message::Imported(progress),
        });
    }
}

impl Account {
    fn is(&self, source: &Source) -> bool {
        matches!(source, Source::Account(site, name)
            if *site == self.site && name.eq_ignore_ascii_case(&self.name))
    }
}

fn remember(Request { source, file, is_own, .. }: &Request, env: &mut Env) {
    let Source::Account(site, name) = source else { return };
    if *is_own {
        env.settings.add_name(name);
    }
    // JSON cannot hold a path that is not Unicode.
    if file.to_str().is_some() {
        let accounts = &mut env.settings.accounts;
        accounts.retain(|account| !account.is(source));
        accounts.insert(0, Account { site: *site, name: name.clone(), file: file.clone() });
        accounts.truncate(MOST_ACCOUNTS);
    }
}

fn file_safe(name: &str) -> String {
    name.replace(|c: char| !c.is_alphanumeric() && c != '-', "_")
}
