//! Starting engines, built in or not, each sized for its task and kept warm for the next question.
//!
//! ```
//! use tabiya_ai::pool::{Pool, Task};
//! use tabiya_ai::{Limits, Request, Stop};
//! use tabiya_core::Position;
//!
//! let (mut pool, stop) = (Pool::default(), Stop::default());
//! let engine = pool.engine(None, Task::Move, &stop)?.expect("nobody stopped it");
//! let request = Request::new(Position::initial(), Vec::new()).with_limits(Limits::depth(3));
//! assert!(engine.search(&request, &stop, &mut |_| {})?.best_move().is_some());
//! # Ok::<(), tabiya_ai::EngineError>(())
//! ```

mod reviewer;
#[cfg(all(test, unix))]
mod tests;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;
use std::thread;

use crate::endgame::Tables;
use crate::external::{External, OptionKind};
use crate::{Builtin, Engine, EngineError, Stop};
use reviewer::{Reviewer, Speed};

const ANALYSIS_HASH_MB: usize = 64;
const MAX_ANALYSIS_THREADS: usize = 8;
/// Enough for a move or a hint.
const SMALL_HASH_MB: usize = 16;
/// A review clears its tables so often that more would slow it.
const REVIEW_HASH_MB: usize = 2;
/// A game has too few stretches of moves to keep more engines busy.
const MAX_REVIEWERS: usize = 16;

/// A UCI engine as the user has set it up.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Program {
    /// The file to run, or a name to look up on `PATH`.
    pub path: PathBuf,
    /// Handed over as they are, with no shell.
    pub args: Vec<OsString>,
    /// Values by option name. One that the engine refuses is left out, with a notice.
    pub options: BTreeMap<String, String>,
}

impl Program {
    /// The program with no arguments and its own defaults.
    pub fn new(path: impl Into<PathBuf>) -> Program {
        Program { path: path.into(), ..Program::default() }
    }
}

/// What a single engine is wanted for, which decides the size of the built-in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Task {
    /// A move, a hint or a verdict: one thread, so that a limit in nodes repeats its answer.
    Move,
    /// Live analysis: every core but one, which stays free for the window.
    Analysis,
}

/// The engines of one thread of work. Wherever a [`Program`] is asked for, `None` means the
/// built-in engine. Dropping the pool ends its engines.
#[derive(Default)]
pub struct Pool {
    shutdown: Stop,
    warm: Option<Warm>,
    notices: Vec<String>,
    tables: Option<Tables>,
}

struct Warm {
    program: Option<Program>,
    task: Task,
    engine: Box<dyn Engine>,
}

impl Pool {
    /// A pool that gives up on its engines at once when `shutdown` is raised, even on a hung one.
    pub fn with_shutdown(shutdown: Stop) -> Pool {
        Pool { shutdown, ..Pool::default() }
    }

    /// The same pool, whose built-in engine gets endgame tables for moves and analysis.
    #[must_use]
    pub fn with_tables(self, tables: Tables) -> Pool {
        Pool { tables: Some(tables), ..self }
    }

    /// An engine that is ready to search: the last one, if it was for the same. The answer is
    /// `None` if `stop` was raised while it loaded, which it goes on doing for the next call.
    pub fn engine(
        &mut self,
        program: Option<&Program>,
        task: Task,
        stop: &Stop,
    ) -> Result<Option<&mut dyn Engine>, EngineError> {
        let warm = self.warm.take();
        let warm = warm.filter(|warm| warm.program.as_ref() == program && warm.task == task);
        let mut engine = match (warm, program, task) {
            (Some(warm), ..) => warm.engine,
            (None, Some(program), _) => Box::new(self.start(program, &[])?),
            (None, None, Task::Move) => self.builtin(SMALL_HASH_MB, 1),
            (None, None, Task::Analysis) => {
                let threads = cores().min(MAX_ANALYSIS_THREADS) - 1;
                self.builtin(ANALYSIS_HASH_MB, threads)
            }
        };
        let is_ready = engine.load(stop)?;
        let warm = self.warm.insert(Warm { program: program.cloned(), task, engine });
        Ok(if is_ready { Some(warm.engine.as_mut()) } else { None })
    }

    /// Engines for [`review`](crate::review::review): `copies` of them or else one for each core,
    /// each with one thread and a small table, whatever the user's options say.
    ///
    /// Another engine is timed first. A slow one, as Lc0 is by its nodes, gets a budget cut to its
    /// speed. Unless `copies` says otherwise it also works alone and with its usual threads, since
    /// its copies would only share one GPU.
    pub fn reviewers(
        &mut self,
        program: Option<&Program>,
        copies: Option<NonZero<usize>>,
        stop: &Stop,
    ) -> Result<Vec<Box<dyn Engine>>, EngineError> {
        let count = copies.map_or_else(cores, NonZero::get).min(MAX_REVIEWERS);
        let Some(program) = program else {
            return Ok((0..count)
                .map(|_| Box::new(Builtin::new(REVIEW_HASH_MB, 1)) as _)
                .collect());
        };
        // An engine's own book would answer without a score.
        let sized = [("Threads", 1), ("Hash", SMALL_HASH_MB as i64), ("OwnBook", 0)];
        let mut first = self.start(program, &sized)?;
        let speed = Speed::measure(&mut first, stop);
        if let Speed::Slow { nodes_per_second } = speed {
            self.notices.push(format!(
                "{} searches about {nodes_per_second} nodes a second, so the review gives it 1/{} \
                 of the usual number.",
                first.name(),
                speed.divisor()
            ));
            if copies.is_none() {
                restore_threads(&mut first, program)?;
            }
        }
        let mut engines = vec![first];
        if speed == Speed::Fast || (speed != Speed::Unknown && copies.is_some()) {
            let told = self.notices.len();
            while engines.len() < count && !stop.is_stopped() {
                engines.push(self.start(program, &sized)?);
            }
            self.notices.truncate(told);
        }
        Ok(engines.into_iter().map(|engine| Box::new(Reviewer::new(engine, speed)) as _).collect())
    }

    /// The program with the user's options set, to ask it for its name and its options. It has
    /// not [loaded](Engine::load) yet.
    pub fn external(&mut self, program: &Program) -> Result<External, EngineError> {
        self.start(program, &[])
    }

    /// What the user should know of the engines started since the last call.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    fn builtin(&self, hash_mb: usize, threads: usize) -> Box<dyn Engine> {
        let engine = Builtin::new(hash_mb, threads);
        Box::new(match self.tables.clone() {
            Some(tables) => engine.with_tables(tables),
            None => engine,
        })
    }

    /// The options in `ours` are not taken from the user. Those that the engine has as numbers get
    /// the nearest value that it allows.
    fn start(&mut self, program: &Program, ours: &[(&str, i64)]) -> Result<External, EngineError> {
        let mut engine = External::launch(&program.path, &program.args, self.shutdown.clone())?;
        for (name, value) in &program.options {
            if ours.iter().any(|(our, _)| our.eq_ignore_ascii_case(name)) {
                continue;
            }
            // An upgrade may have taken the option away, or narrowed it.
            match engine.check_option(name, value) {
                Ok(_) => engine.set_option(name, value)?,
                Err(refusal) => {
                    self.notices.push(format!("{refusal}, so that setting is not used."))
                }
            }
        }
        for &(name, value) in ours {
            if let Some(&OptionKind::Spin { min, max, .. }) = engine.option(name) {
                engine.set_option(name, &value.clamp(min, max).to_string())?;
            }
        }
        Ok(engine)
    }
}

fn restore_threads(engine: &mut External, program: &Program) -> Result<(), EngineError> {
    let Some(&OptionKind::Spin { default, .. }) = engine.option("Threads") else { return Ok(()) };
    let chosen = program.options.get("Threads");
    let chosen = chosen.filter(|value| engine.check_option("Threads", value).is_ok());
    engine.set_option("Threads", chosen.unwrap_or(&default.to_string()))
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}
