//! Adding games from Lichess and chess.com to a file. Nothing else in Tabiya uses the network.
//!
//! The file alone says which games are there already. The cache only remembers where an account's
//! next download may begin, so without it an import takes longer and has the same result.

mod chesscom;
mod client;
mod error;
mod known;
mod lichess;
mod source;
mod target;

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{fmt, thread};

use self::client::Client;
pub use self::error::ImportError;
pub use self::source::{InvalidSource, Site, Source};
use self::target::Target;

/// How often a download that is waiting for the server looks whether it has been cancelled.
const CANCEL_POLL: Duration = Duration::from_millis(50);

/// What to fetch, and where to put it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Import {
    pub source: Source,
    /// A PGN file, which is created if need be.
    pub file: PathBuf,
    /// The folder that remembers how far each account has been fetched.
    pub cache: Option<PathBuf>,
    pub connection: Connection,
}

/// How to speak to the site. The default is enough for public games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Connection {
    /// Stands in for the site's own address, such as `http://127.0.0.1:8080`.
    pub server: Option<String>,
    /// A personal access token. It is sent only with requests for Lichess.
    pub token: Option<String>,
    /// How the site's staff can reach the user, which a site may insist on.
    pub contact: Option<String>,
}

impl Connection {
    /// Takes what it lacks from `other`.
    pub fn or(self, other: Connection) -> Connection {
        Connection {
            server: self.server.or(other.server),
            token: self.token.or(other.token),
            contact: self.contact.or(other.contact),
        }
    }

    /// From `TABIYA_IMPORT_SERVER`, `TABIYA_LICHESS_TOKEN` and `TABIYA_IMPORT_CONTACT`.
    pub fn from_env() -> Connection {
        let get = |name| std::env::var(name).ok().filter(|value| !value.trim().is_empty());
        Connection {
            server: get("TABIYA_IMPORT_SERVER"),
            token: get("TABIYA_LICHESS_TOKEN"),
            contact: get("TABIYA_IMPORT_CONTACT"),
        }
    }
}

/// How far an import has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    /// New games. Once the import has ended, exactly those that are in the file.
    pub added: usize,
    /// Games that arrived and that the file had already.
    pub known: usize,
    /// Games of other variants, and those that were aborted or are still being played.
    pub skipped: usize,
    /// From 0 to 1, once it can be told.
    pub share: Option<f32>,
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} new game{}", self.added, if self.added == 1 { "" } else { "s" })?;
        let others = [(self.known, "already there"), (self.skipped, "left out")];
        others
            .iter()
            .filter(|it| it.0 > 0)
            .try_for_each(|(count, what)| write!(f, ", {count} {what}"))
    }
}

/// How an import ended. What had arrived is kept in any case, and the next one goes on from there.
#[derive(Debug)]
pub struct Outcome {
    pub progress: Progress,
    pub error: Option<ImportError>,
}

impl Import {
    /// Blocks until all has been fetched, something fails, or `is_cancelled`.
    pub fn run(
        &self,
        is_cancelled: &(dyn Fn() -> bool + Sync),
        report: &mut dyn FnMut(Progress),
    ) -> Outcome {
        let prepared = Client::new(&self.source, &self.connection)
            .and_then(|client| Ok((client, Target::open(self, is_cancelled, report)?)));
        let (client, mut target) = match prepared {
            Ok(prepared) => prepared,
            Err(error) => return Outcome { progress: Progress::default(), error: Some(error) },
        };
        let fetched = thread::scope(|scope| {
            let (_running, ended) = mpsc::channel::<()>();
            let client = &client;
            scope.spawn(move || {
                while ended.recv_timeout(CANCEL_POLL) == Err(RecvTimeoutError::Timeout) {
                    if is_cancelled() {
                        return client.hang_up();
                    }
                }
            });
            self.fetch(client, &mut target)
        });
        let fetched = fetched.map_err(|error| match error {
            ImportError::Storage(_) => error,
            _ if is_cancelled() => ImportError::Cancelled,
            _ => error,
        });
        let error = target.save().and(fetched).err();
        Outcome { progress: target.progress(), error }
    }

    fn fetch(&self, client: &Client, target: &mut Target) -> Result<(), ImportError> {
        match &self.source {
            Source::Account(Site::Lichess, name) => lichess::account(client, name, target),
            Source::Account(Site::ChessCom, name) => chesscom::account(client, name, target),
            Source::Game(id) => lichess::game(client, id, target),
            Source::Study(id) => lichess::study(client, id, target),
        }
    }
}
