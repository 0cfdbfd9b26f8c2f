//! Other people's engines, spoken to over UCI.
//!
//! Nothing that an engine says is trusted: every wait has a limit, every buffer a size, and every
//! move is checked against the position.

mod commands;
mod failure;
mod installed;
mod lines;
mod option;
mod process;
mod session;
#[cfg(all(test, unix))]
pub(crate) mod stand_in;
#[cfg(all(test, unix))]
mod tests;
mod watch;

use std::ffi::OsString;
use std::path::Path;

use tabiya_core::{Position, Score};

pub use installed::installed;
pub use option::{EngineOption, OptionKind};

use crate::{Engine, EngineError, Limits, Report, Request, Stop};
use failure::Failure;
use session::{Launch, Session};

/// The most forced moves in a row that are played out to get a score.
const MAX_FORCED_MOVES: usize = 8;

/// A UCI engine in a process of its own. Dropping it ends the process.
///
/// An engine that fails is ended at once, and started again with the same options by the next
/// search.
///
/// ```no_run
/// use tabiya_ai::external::External;
/// use tabiya_ai::{Engine, Limits, Request, Stop};
/// use tabiya_core::Position;
///
/// let mut engine = External::start("stockfish".as_ref())?;
/// engine.set_option("Hash", "64")?;
/// let request = Request::new(Position::initial(), Vec::new()).with_limits(Limits::depth(10));
/// println!("{:?}", engine.search(&request, &Stop::default(), &mut |_| {})?.best_move());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct External {
    launch: Launch,
    name: String,
    options: Vec<EngineOption>,
    /// The values that the caller chose, by option name.
    settings: Vec<(String, String)>,
    session: Option<Session>,
}

impl External {
    /// Starts the program, with no shell and no arguments, and waits until it is ready.
    /// Its own opening book and its pondering are turned off.
    pub fn start(path: &Path) -> Result<Self, EngineError> {
        Self::launch(path, &[], Stop::default())
    }

    /// Once `shutdown` is raised, whatever waits for the engine fails at once.
    pub(crate) fn launch(
        path: &Path,
        args: &[OsString],
        shutdown: Stop,
    ) -> Result<Self, EngineError> {
        let (path, args) = (path.to_owned(), args.to_vec());
        Self::start_with(Launch { path, args, shutdown, ..Launch::default() })
    }

    fn start_with(launch: Launch) -> Result<Self, EngineError> {
        let path = &launch.path;
        let session = Session::start(&launch)
            .map_err(|failure| EngineError::new(format!("{} {failure}", path.display())))?;
        let file_name = || path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self {
            name: session.name().map_or_else(file_name, str::to_owned),
            options: session.options().iter().filter_map(EngineOption::for_user).collect(),
            settings: Vec::new(),
            launch,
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
        let (name, value) = self.check_option(name, value)?;
        self.with_session(|session| session.set_option(&name, value.as_deref()))?;
        self.settings.retain(|(other, _)| *other != name);
        self.settings.extend(value.map(|value| (name, value)));
        Ok(())
    }

    pub(crate) fn option(&self, name: &str) -> Option<&OptionKind> {
        self.options.iter().find(|option| option.is_named(name)).map(|option| &option.kind)
    }

    /// The name and the value as they would be sent, or why the engine would not take them.
    pub(crate) fn check_option(
        &self,
        name: &str,
        value: &str,
    ) -> Result<(String, Option<String>), EngineError> {
        let engine = &self.name;
        let Some(option) = self.options.iter().find(|option| option.is_named(name)) else {
            return Err(EngineError::new(format!("{engine} has no option named \"{name}\"")));
        };
        let name = option.name.clone();
        let value = option.kind.accept(value).map_err(|expected| {
            EngineError::new(format!("{engine}: \"{name}\" must be {expected}"))
        })?;
        Ok((name, value))
    }

    /// Many engines play their only move without a search. Its score is then the next position's.
    fn score_forced_move(
        &mut self,
        request: &Request,
        stop: &Stop,
    ) -> Result<Option<Score>, EngineError> {
        let mut request = Request { lines: 1, only: Vec::new(), ..request.clone() };
        let mut score = None;
        let mut forced = 0;
        while score.is_none() && forced < MAX_FORCED_MOVES && !stop.is_stopped() {
            let [mv] = request.position().legal_moves()[..] else { break };
            request.moves.push(mv);
            forced += 1;
            let next = request.position();
            score = match (next.is_checkmate(), next.is_stalemate()) {
                (true, _) => Some(Score::Mate(0)),
                (_, true) => Some(Score::Centipawns(0)),
                _ => self.ask(&request, stop, &mut |_| {})?.score(),
            };
        }
        let a_ply_earlier = |score, _| match score {
            Score::Mate(moves @ ..=0) => Score::Mate(1 - moves),
            score => -score,
        };
        Ok(score.map(|score| (0..forced).fold(score, a_ply_earlier)))
    }

    fn ask(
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
        let mut session = Session::start(&self.launch)?;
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

    fn load(&mut self, stop: &Stop) -> Result<bool, EngineError> {
        let is_ready = self.with_session(|session| session.load(stop))?;
        // Only a search shows whether the error was a fatal one.
        if is_ready && self.session.as_ref().is_some_and(Session::has_reported_error) {
            let request = Request::new(Position::initial(), Vec::new());
            self.ask(&request.with_limits(Limits::depth(1)), stop, &mut |_| {})?;
        }
        Ok(is_ready)
    }

    fn search(
        &mut self,
        request: &Request,
        stop: &Stop,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, EngineError> {
        let mut report = self.ask(request, stop, progress)?;
        let has_time = request.limits.clock.is_none() && request.limits != Limits::default();
        if report.is_unscored
            && has_time
            && let Some(score) = self.score_forced_move(request, stop)?
        {
            (report.lines[0].score, report.is_unscored) = (score, false);
        }
        Ok(report)
    }
}
