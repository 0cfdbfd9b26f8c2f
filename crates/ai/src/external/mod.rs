//! Other people's engines, spoken to over UCI.
//!
//! Nothing that an engine says is trusted: every wait has a limit, every buffer a size, and every
//! move is checked against the position.

mod commands;
mod installed;
mod lines;
mod option;
mod process;
mod session;
#[cfg(all(test, unix))]
mod tests;

use std::path::{Path, PathBuf};

pub use installed::installed;
pub use option::{EngineOption, OptionKind};

use crate::{Engine, EngineError, Report, Request, Stop};
use session::{Failure, Patience, Session};

/// A UCI engine in a process of its own. Dropping it ends the process.
///
/// An engine that fails is ended at once, and started again with the same options by the next
/// search.
pub struct External {
    path: PathBuf,
    name: String,
    options: Vec<EngineOption>,
    /// The values that the caller chose, by option name.
    settings: Vec<(String, String)>,
    patience: Patience,
    session: Option<Session>,
}

impl External {
    /// Starts the program, with no shell and no arguments, and waits until it is ready.
    /// Its own opening book and its pondering are turned off.
    pub fn start(path: &Path) -> Result<Self, EngineError> {
        Self::start_with(path, Patience::default())
    }

    fn start_with(path: &Path, patience: Patience) -> Result<Self, EngineError> {
        let session = Session::start(path, patience)
            .map_err(|failure| EngineError::new(format!("{} {failure}", path.display())))?;
        let file_name = || path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self {
            path: path.to_owned(),
            name: session.name().map_or_else(file_name, str::to_owned),
            options: session.options().iter().filter_map(EngineOption::for_user).collect(),
            settings: Vec::new(),
            patience,
            session: Some(session),
        })
    }

    /// The options that a user may set. Those that follow from each [`Request`] are left out.
    pub fn options(&self) -> &[EngineOption] {
        &self.options
    }

    /// Sets an option, or presses a button (whose value is ignored), and waits until the engine
    /// has taken it in. A name that the engine lacks, or a value that does not fit, is an error.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), EngineError> {
        let engine = &self.name;
        let Some(option) = self.options.iter().find(|option| option.is_named(name)) else {
            return Err(EngineError::new(format!("{engine} has no option named \"{name}\"")));
        };
        let name = option.name.clone();
        let value = option.kind.accept(value).map_err(|expected| {
            EngineError::new(format!("{engine}: \"{name}\" must be {expected}"))
        })?;
        self.with_session(|session| session.set_option(&name, value.as_deref()))?;
        self.settings.retain(|(other, _)| *other != name);
        self.settings.extend(value.map(|value| (name, value)));
        Ok(())
    }

    /// Runs one exchange, and keeps the process only if it went well.
    fn with_session<T>(
        &mut self,
        exchange: impl FnOnce(&mut Session) -> Result<T, Failure>,
    ) -> Result<T, EngineError> {
        let session = self.session.take().map_or_else(|| self.restart(), Ok);
        let answer = session.and_then(|mut session| {
            let answer = exchange(&mut session)?;
            self.session = Some(session);
            Ok(answer)
        });
        answer.map_err(|failure| {
            EngineError::new(format!("{} {failure}", self.name))
                .with_illegal_move(matches!(failure, Failure::IllegalMove(_)))
        })
    }

    fn restart(&self) -> Result<Session, Failure> {
        let mut session = Session::start(&self.path, self.patience)?;
        for (name, value) in &self.settings {
            session.set_option(name, Some(value))?;
        }
        Ok(session)
    }
}

impl Engine for External {
    fn name(&self) -> &str {
        &self.name
    }

    fn new_game(&mut self) {
        if let Some(session) = &mut self.session {
            session.forget_game();
        }
    }

    fn search(
        &mut self,
        request: &Request,
        stop: &Stop,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, EngineError> {
        let history = commands::History::of(request)?;
        // Engines disagree on how to say "no move", and some crash, so they are not asked.
        if history.position().legal_moves().is_empty() {
            return Ok(lines::Lines::new(history.position(), request).report());
        }
        self.with_session(|session| session.search(&history, request, stop, progress))
    }
}
