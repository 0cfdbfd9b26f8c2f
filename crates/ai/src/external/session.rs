//! The conversation with one running engine.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::commands::History;
use super::failure::{Failure, quotable};
use super::lines::Lines;
use super::option::{self, EngineOption, OptionKind};
use super::process::{Output, Process};
use super::watch::{Patience, Watch};
use crate::{Report, Request, Stop};

const POLL: Duration = Duration::from_millis(5);
/// No real engine prints this many lines in [`FLOOD_WINDOW`] in answer to one command.
const FLOOD_LINES: usize = 50_000;
const FLOOD_WINDOW: Duration = Duration::from_secs(10);
const MAX_OPTIONS: usize = 1000;

/// What it takes to start an engine, and to start it again.
#[derive(Clone, Default)]
pub(super) struct Launch {
    pub path: PathBuf,
    pub args: Vec<OsString>,
    pub patience: Patience,
    /// Once this is raised, nothing is waited for.
    pub shutdown: Stop,
}

/// An engine may put off loading its network until its first game.
#[derive(Clone, Copy)]
enum Loading {
    NotBegun,
    Since(Instant),
    Done,
}

pub(super) struct Session {
    process: Process,
    patience: Patience,
    shutdown: Stop,
    name: Option<String>,
    options: Vec<EngineOption>,
    /// When we last began to count lines, and the count since.
    flow: (Instant, usize),
    /// The error that the engine has reported since it last showed itself to work.
    error: Option<String>,
    /// When that error came, or we last sent a `go` in spite of it.
    stalled: Option<Instant>,
    loading: Loading,
    lines: usize,
    chess960: bool,
    in_game: bool,
}

impl Session {
    pub fn start(launch: &Launch) -> Result<Self, Failure> {
        let mut session = Self {
            process: Process::spawn(&launch.path, &launch.args)?,
            patience: launch.patience,
            shutdown: launch.shutdown.clone(),
            name: None,
            options: Vec::new(),
            flow: (Instant::now(), 0),
            error: None,
            stalled: None,
            loading: Loading::NotBegun,
            lines: 1,
            chess960: false,
            in_game: false,
        };
        session.greet().map_err(|failure| match failure {
            Failure::GaveUp(_) | Failure::ShutDown => failure,
            _ => Failure::NoEngine(Box::new(failure)),
        })?;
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

    pub fn has_reported_error(&self) -> bool {
        self.error.is_some()
    }

    pub fn set_option(&mut self, name: &str, value: Option<&str>) -> Result<(), Failure> {
        if let Loading::Since(_) = self.loading {
            self.load(&Stop::default())?;
        }
        let value = value.map_or(String::new(), |value| format!(" value {value}"));
        self.send(format!("setoption name {name}{value}"));
        self.wait_until_ready()
    }

    pub fn forget_game(&mut self) {
        self.in_game = false;
    }

    /// Begins the first game, and tells whether the engine is ready for it. If `stop` ends the
    /// wait, the engine goes on loading, and the next call waits on.
    pub fn load(&mut self, stop: &Stop) -> Result<bool, Failure> {
        if let Loading::NotBegun = self.loading {
            self.send("ucinewgame");
            self.send("isready");
            (self.loading, self.in_game) = (Loading::Since(Instant::now()), true);
        }
        while let Loading::Since(began) = self.loading {
            if self.receive()?.is_some_and(|line| line == "readyok") {
                (self.loading, self.stalled) = (Loading::Done, None);
            } else if stop.is_stopped() {
                return Ok(false);
            } else if began.elapsed() > self.patience.loading {
                return Err(Failure::Hung("isready"));
            }
        }
        Ok(true)
    }

    /// Returns only after this search's `bestmove`, so no answer can be taken for a later one's.
    pub fn search(
        &mut self,
        history: &History,
        request: &Request,
        stop: &Stop,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, Failure> {
        let position = history.position();
        self.prepare(history, Lines::new(position, request).wanted())?;
        self.send(history.position_command());
        self.send(history.go_command(&request.limits, &request.only));
        self.stalled = self.error.as_deref().is_some_and(is_error).then(Instant::now);

        let mut lines = Lines::new(position, request);
        let mut watch = Watch::new(&request.limits, position.turn(), self.patience);
        loop {
            if let Some(line) = self.receive()? {
                watch.hear(&line);
                let mut words = line.split_whitespace();
                match (words.next(), words.next()) {
                    (Some("info"), Some(word)) if word != "string" => {
                        (self.error, self.stalled) = (None, None);
                        if lines.read(&line) {
                            progress(&lines.report());
                        }
                    }
                    (Some("bestmove"), mv) => {
                        let mv: String = mv.unwrap_or("").chars().take(12).collect();
                        // Stopped before its first depth, Ethereal answers "a1a1". That is no fault.
                        let so_far = || lines.so_far().filter(|_| stop.is_stopped());
                        self.stalled = None;
                        let error = self.error.take();
                        let failure =
                            || error.map_or(Failure::IllegalMove(mv.clone()), Failure::GaveUp);
                        return lines.conclude(&mv).or_else(so_far).ok_or_else(failure);
                    }
                    _ => {}
                }
            }
            let has_enough = request.limits.nodes.is_some_and(|limit| lines.nodes() >= limit);
            if watch.should_stop(has_enough || stop.is_stopped(), lines.has_line())? {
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
        self.load(&Stop::default())?;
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
            // Some engines take up the variant only with a new game.
            self.in_game = false;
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
                Some(line) if line == answer => {
                    self.stalled = None;
                    return Ok(());
                }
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
        if self.shutdown.is_stopped() {
            return Err(Failure::ShutDown);
        }
        if self.flow.0.elapsed() > FLOOD_WINDOW {
            self.flow = (Instant::now(), 0);
        }
        match self.process.receive(POLL) {
            Output::Line(line) if self.flow.1 < FLOOD_LINES => {
                self.flow.1 += 1;
                self.note_error(&line);
                Ok(Some(line))
            }
            Output::Line(_) | Output::EndlessLine => Err(Failure::Flood),
            // Lc0 stays alive after an error, but will never move.
            Output::Silence
                if self.stalled.is_some_and(|at| at.elapsed() > self.patience.recovering) =>
            {
                Err(Failure::GaveUp(self.error.take().unwrap_or_default()))
            }
            Output::Silence => Ok(None),
            Output::Closed => {
                let status = self.process.end();
                let last_words = self.error.take().or_else(|| self.process.last_error_line());
                Err(Failure::Ended { status, last_words })
            }
        }
    }

    fn note_error(&mut self, line: &str) {
        if is_error(line) {
            (self.error, self.stalled) = (Some(quotable(line)), Some(Instant::now()));
        } else if let Some(text) = line.strip_prefix("info ")
            && text.strip_prefix("string ").is_some_and(is_error)
        {
            // Stockfish explains itself in several such lines before it quits; the first says most.
            self.error.get_or_insert_with(|| quotable(line));
        }
    }
}

fn is_error(line: &str) -> bool {
    line.get(.."error".len()).is_some_and(|start| start.eq_ignore_ascii_case("error"))
}
