//! The conversation with one running engine.

use std::io;
use std::path::Path;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use super::commands::{History, move_time};
use super::lines::Lines;
use super::option::{self, EngineOption, OptionKind};
use super::process::{Output, Process};
use crate::{Limits, Report, Request, Stop};

const POLL: Duration = Duration::from_millis(5);
/// Ethereal loses a `stop` that comes before its search is under way, and then never answers.
const TIME_TO_GET_GOING: Duration = Duration::from_millis(500);
/// No real engine prints this many lines in [`FLOOD_WINDOW`] in answer to one command.
const FLOOD_LINES: usize = 50_000;
const FLOOD_WINDOW: Duration = Duration::from_secs(10);
const MAX_OPTIONS: usize = 1000;

/// How long an engine may take.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    /// To answer `uci`.
    pub greeting: Duration,
    /// To answer `isready`, which may mean loading a network or clearing a large table.
    pub preparing: Duration,
    /// To print anything, during a search that should end by itself.
    pub silence: Duration,
    /// To move, after it has been told to stop.
    pub stopping: Duration,
}

impl Default for Patience {
    fn default() -> Self {
        let [greeting, preparing, silence, stopping] = [10, 30, 120, 5].map(Duration::from_secs);
        Self { greeting, preparing, silence, stopping }
    }
}

/// Each message follows the engine's name.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("could not be started: {0}")]
    Spawn(#[from] io::Error),
    #[error("is not a UCI chess engine: it {0}")]
    NoEngine(Box<Failure>),
    #[error("quit unexpectedly{}", .0.map_or(String::new(), |status| format!(" ({status})")))]
    Ended(Option<ExitStatus>),
    #[error("did not answer \"{0}\" in time")]
    Hung(&'static str),
    #[error("flooded its output")]
    Flood,
    #[error("answered with \"{0}\", which it may not play here")]
    IllegalMove(String),
    #[error("does not play Chess960")]
    NoChess960,
}

pub(super) struct Session {
    process: Process,
    patience: Patience,
    name: Option<String>,
    options: Vec<EngineOption>,
    /// When we last began to count lines, and the count since.
    flow: (Instant, usize),
    lines: usize,
    chess960: bool,
    in_game: bool,
}

impl Session {
    pub fn start(path: &Path, patience: Patience) -> Result<Self, Failure> {
        let mut session = Self {
            process: Process::spawn(path)?,
            patience,
            name: None,
            options: Vec::new(),
            flow: (Instant::now(), 0),
            lines: 1,
            chess960: false,
            in_game: false,
        };
        session.greet().map_err(|failure| Failure::NoEngine(Box::new(failure)))?;
        for name in [option::OWN_BOOK, option::PONDER] {
            if session.option(name).is_some() {
                session.send(format!("setoption name {name} value false"));
            }
        }
        session.wait_until_ready()?;
        Ok(session)
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn options(&self) -> &[EngineOption] {
        &self.options
    }

    pub fn set_option(&mut self, name: &str, value: Option<&str>) -> Result<(), Failure> {
        let value = value.map_or(String::new(), |value| format!(" value {value}"));
        self.send(format!("setoption name {name}{value}"));
        self.wait_until_ready()
    }

    pub fn forget_game(&mut self) {
        self.in_game = false;
    }

    /// Returns only after this search's `bestmove`, so no answer can be taken for a later one's.
    pub fn search(
        &mut self,
        history: &History,
        request: &Request,
        stop: &Stop,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, Failure> {
        let mut lines = Lines::new(history.position(), request);
        self.prepare(history, lines.wanted())?;
        self.send(history.position_command());
        self.send(history.go_command(&request.limits, &request.only));

        let mut watch = Watch::new(&request.limits, history, self.patience);
        loop {
            if let Some(line) = self.receive()? {
                watch.last_heard = Some(Instant::now());
                let mut words = line.split_whitespace();
                match words.next() {
                    Some("info") if lines.read(&line) => progress(&lines.report()),
                    Some("bestmove") => {
                        let mv: String = words.next().unwrap_or("").chars().take(12).collect();
                        // Stopped before its first depth, Ethereal answers "a1a1". That is no fault.
                        let so_far = || lines.so_far().filter(|_| stop.is_stopped());
                        return lines.conclude(&mv).or_else(so_far).ok_or(Failure::IllegalMove(mv));
                    }
                    _ => {}
                }
            }
            let has_enough = request.limits.nodes.is_some_and(|limit| lines.nodes() >= limit);
            if watch.should_stop(has_enough || stop.is_stopped())? {
                self.send("stop");
            }
        }
    }

    fn greet(&mut self) -> Result<(), Failure> {
        let (mut name, mut options) = (None, Vec::new());
        self.ask("uci", "uciok", self.patience.greeting, |line| {
            if let Some(text) = line.strip_prefix("id name ") {
                name = Some(text.trim().chars().take(60).collect());
            } else if options.len() < MAX_OPTIONS {
                options.extend(EngineOption::parse(line));
            }
        })?;
        (self.name, self.options) = (name, options);
        Ok(())
    }

    fn prepare(&mut self, history: &History, lines: usize) -> Result<(), Failure> {
        if let Some(&OptionKind::Spin { max, .. }) = self.option(option::LINES)
            && lines != self.lines
        {
            self.send(format!("setoption name {} value {}", option::LINES, max.min(lines as i64)));
            self.lines = lines;
        }
        if history.is_chess960() != self.chess960 {
            self.option(option::CHESS960).ok_or(Failure::NoChess960)?;
            self.chess960 = history.is_chess960();
            self.send(format!("setoption name {} value {}", option::CHESS960, self.chess960));
        }
        if !std::mem::replace(&mut self.in_game, true) {
            self.send("ucinewgame");
        }
        // This also discards whatever the engine printed after its last move.
        self.wait_until_ready()
    }

    fn option(&self, name: &str) -> Option<&OptionKind> {
        self.options.iter().find(|option| option.is_named(name)).map(|option| &option.kind)
    }

    fn wait_until_ready(&mut self) -> Result<(), Failure> {
        self.ask("isready", "readyok", self.patience.preparing, |_| {})
    }

    fn ask(
        &mut self,
        question: &'static str,
        answer: &str,
        patience: Duration,
        mut other_line: impl FnMut(&str),
    ) -> Result<(), Failure> {
        self.send(question);
        let asked = Instant::now();
        while asked.elapsed() < patience {
            match self.receive()? {
                Some(line) if line == answer => return Ok(()),
                Some(line) => other_line(&line),
                None => {}
            }
        }
        Err(Failure::Hung(question))
    }

    fn send(&mut self, command: impl Into<String>) {
        self.flow = (Instant::now(), 0);
        self.process.send(command);
    }

    /// The next line, if one comes within a moment.
    fn receive(&mut self) -> Result<Option<String>, Failure> {
        if self.flow.0.elapsed() > FLOOD_WINDOW {
            self.flow = (Instant::now(), 0);
        }
        match self.process.receive(POLL) {
            Output::Line(line) if self.flow.1 < FLOOD_LINES => {
                self.flow.1 += 1;
                Ok(Some(line))
            }
            Output::Line(_) | Output::EndlessLine => Err(Failure::Flood),
            Output::Silence => Ok(None),
            Output::Closed => Err(Failure::Ended(self.process.end())),
        }
    }
}

/// Decides when a search must be stopped, and when the engine is past hope.
struct Watch {
    patience: Patience,
    started: Instant,
    time_allowed: Option<Duration>,
    ends_by_itself: bool,
    last_heard: Option<Instant>,
    stopped: Option<Instant>,
}

impl Watch {
    fn new(limits: &Limits, history: &History, patience: Patience) -> Self {
        let turn = history.position().turn();
        let on_clock = limits.clock.as_ref().map(|clock| clock.remaining[turn.index()]);
        Self {
            patience,
            started: Instant::now(),
            time_allowed: move_time(limits).into_iter().chain(on_clock).min(),
            ends_by_itself: limits.depth.or(limits.mate).is_some(),
            last_heard: None,
            stopped: None,
        }
    }

    /// True once at most: at the moment to send `stop`.
    fn should_stop(&mut self, wanted: bool) -> Result<bool, Failure> {
        if let Some(stopped) = self.stopped {
            let is_hung = stopped.elapsed() > self.patience.stopping;
            return if is_hung { Err(Failure::Hung("stop")) } else { Ok(false) };
        }
        let elapsed = self.started.elapsed();
        let is_overdue = self.time_allowed.is_some_and(|allowed| elapsed > allowed);
        let is_silent = match self.last_heard {
            Some(heard) => self.ends_by_itself && heard.elapsed() > self.patience.silence,
            None => self.time_allowed.is_none() && elapsed > self.patience.preparing,
        };
        let is_under_way = self.last_heard.is_some() || elapsed > TIME_TO_GET_GOING;
        self.stopped = (is_under_way && (wanted || is_overdue || is_silent)).then(Instant::now);
        Ok(self.stopped.is_some())
    }
}
