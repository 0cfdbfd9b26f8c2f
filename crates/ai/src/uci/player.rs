//! The thread that searches and answers.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::Instant;

use tabiya_core::{CastlingNotation, Move, Score};

use super::Output;
use super::command::Go;
use super::options::Options;
use crate::endgame::Tables;
use crate::opponent::{Level, Opponent, Thought};
use crate::{Builtin, Engine, Line, Report, Request, Stop, book};

pub(super) enum Job {
    GetReady(Options),
    NewGame,
    Search {
        request: Box<Request>,
        options: Options,
        signals: Arc<Signals>,
    },
    /// Answers a `go` that has no position.
    Refuse,
}

/// How the reading thread steers one search.
pub(super) struct Signals {
    stop: Stop,
    pondering: AtomicBool,
    infinite: bool,
    has_limit: bool,
    done: AtomicBool,
}

impl Signals {
    pub fn new(go: &Go) -> Signals {
        let limits = &go.request.limits;
        Signals {
            stop: Stop::default(),
            pondering: go.ponder.into(),
            infinite: go.infinite,
            has_limit: *limits != crate::Limits::default(),
            done: false.into(),
        }
    }

    pub fn stop(&self) {
        self.stop.stop();
    }

    /// Stops a search that would otherwise wait for ever.
    pub fn stop_if_endless(&self) {
        if self.must_wait() || !self.has_limit {
            self.stop();
        }
    }

    pub fn ponderhit(&self) {
        self.pondering.store(false, Relaxed);
    }

    pub fn is_done(&self) -> bool {
        self.done.load(Relaxed)
    }

    /// Whether the protocol forbids a `bestmove` for now, even if the search is over.
    fn must_wait(&self) -> bool {
        (self.infinite || self.pondering.load(Relaxed)) && !self.stop.is_stopped()
    }
}

pub(super) struct Player<'a, W> {
    output: &'a Output<W>,
    engine: Builtin,
    /// The megabytes and threads that `engine` was made with, and whether it has the tables.
    made_with: (usize, usize, bool),
    tables: Tables,
    /// Varies the book and the limited levels from game to game.
    seed: u64,
}

impl<'a, W: Write> Player<'a, W> {
    pub fn new(output: &'a Output<W>, tables: Tables) -> Self {
        Player {
            output,
            engine: Builtin::new(1, 1),
            made_with: (1, 1, false),
            tables,
            seed: fastrand::u64(..),
        }
    }

    pub fn work(mut self, jobs: Receiver<Job>) -> io::Result<()> {
        jobs.into_iter().try_for_each(|job| match job {
            Job::GetReady(options) => {
                self.prepare(&options)?;
                self.output.say("readyok")
            }
            Job::NewGame => {
                self.engine.new_game();
                self.seed = fastrand::u64(..);
                Ok(())
            }
            Job::Search { request, options, signals } => self.answer(&request, &options, &signals),
            Job::Refuse => self.output.say("info string there is no valid position\nbestmove 0000"),
        })
    }

    /// Gives the engine the size asked for, or the default table if memory is short.
    fn prepare(&mut self, options: &Options) -> io::Result<()> {
        let make = |hash_mb| match Builtin::new(hash_mb, options.threads) {
            engine if options.own_tables => engine.with_tables(self.tables.clone()),
            engine => engine,
        };
        let wanted = (options.hash_mb, options.threads, options.own_tables);
        if self.made_with != wanted {
            (self.made_with, self.engine) = (wanted, make(options.hash_mb));
        }
        self.engine.allocate().or_else(|error| {
            self.engine = make(Options::default().hash_mb);
            self.output.complain(&error.to_string())
        })
    }

    fn answer(
        &mut self,
        request: &Request,
        options: &Options,
        signals: &Signals,
    ) -> io::Result<()> {
        let position = request.position();
        let notation = if options.chess960 || position.needs_chess960() {
            CastlingNotation::Chess960
        } else {
            CastlingNotation::Standard
        };
        let line = if position.legal_moves().is_empty() {
            let score = if position.is_check() { "mate 0" } else { "cp 0" };
            self.output.say(&format!("info depth 0 score {score}"))?;
            Vec::new()
        } else if options.limit_strength && !signals.infinite {
            self.play_at_level(request, options, signals, notation)?
        } else if let Some(mv) = self.book_move(request, options, signals) {
            self.output.say("info string book move")?;
            vec![mv]
        } else {
            self.prepare(options)?;
            self.search(request, options, signals, notation)?
        };

        while signals.must_wait() {
            thread::park();
        }
        signals.done.store(true, Relaxed);
        let best = line.first().unwrap_or(&Move::NULL).uci(notation);
        let ponder =
            line.get(1).map_or(String::new(), |mv| format!(" ponder {}", mv.uci(notation)));
        self.output.say(&format!("bestmove {best}{ponder}"))
    }

    /// Plays like the opponent whose level is nearest to `UCI_Elo`.
    fn play_at_level(
        &self,
        request: &Request,
        options: &Options,
        signals: &Signals,
        notation: CastlingNotation,
    ) -> io::Result<Vec<Move>> {
        let started = Instant::now();
        let mut opponent = Opponent::new(Level::nearest(options.elo as u32));
        let Some(choice) = opponent.choose(request, self.seed, &signals.stop) else {
            return Ok(Vec::new());
        };
        if let Thought::Search { after: score, depth, nodes, .. } = choice.thought {
            let lines = vec![Line { score, moves: vec![choice.mv] }];
            self.output.say(&info(
                &Report::new(depth, nodes, started.elapsed(), lines),
                options,
                notation,
            ))?;
        }
        Ok(vec![choice.mv])
    }

    /// Analysis never uses the book.
    fn book_move(&self, request: &Request, options: &Options, signals: &Signals) -> Option<Move> {
        let wanted = options.own_book && !signals.infinite && request.only.is_empty();
        wanted.then(|| book::choose(&request.position(), self.seed)).flatten()
    }

    /// Searches aloud, and gives the best line.
    fn search(
        &mut self,
        request: &Request,
        options: &Options,
        signals: &Signals,
        notation: CastlingNotation,
    ) -> io::Result<Vec<Move>> {
        let mut told = None;
        let mut tell = |report: &Report| {
            if told.replace(report.nodes) != Some(report.nodes)
                && self.output.say(&info(report, options, notation)).is_err()
            {
                // Nobody is listening. Writing `bestmove` will report it.
                signals.stop();
            }
        };
        match self.engine.ponder(request, &signals.stop, &signals.pondering, &mut tell) {
            Ok(report) => {
                tell(&report);
                Ok(report.lines.into_iter().next().map_or(Vec::new(), |line| line.moves))
            }
            Err(error) => self.output.complain(&error.to_string()).map(|()| Vec::new()),
        }
    }
}

/// An `info` line for each of the report's lines.
fn info(report: &Report, options: &Options, notation: CastlingNotation) -> String {
    let Report { depth, nodes, elapsed, .. } = report;
    let (time, speed) =
        (elapsed.as_millis(), u128::from(*nodes) * 1_000_000 / elapsed.as_micros().max(1));
    let lines = (1..).zip(&report.lines).map(|(rank, line)| {
        let score = match line.score {
            Score::Centipawns(centipawns) => format!("cp {centipawns}"),
            Score::Mate(moves) => format!("mate {moves}"),
        };
        let wdl = if options.show_wdl { wdl(line.score) } else { String::new() };
        let mut text =
            format!("info depth {depth} multipv {rank} score {score}{wdl} nodes {nodes} nps {speed} time {time} pv");
        for mv in &line.moves {
            let _ = write!(text, " {}", mv.uci(notation));
        }
        text
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// Wins, draws and losses in a thousand games between engines. On the network's scale a pawn's lead
/// wins half of them.
fn wdl(score: Score) -> String {
    let wins = |score| match score {
        Score::Centipawns(lead) => {
            (1000.0 / (1.0 + ((100.0 - f64::from(lead)) / 18.4).exp())).round() as u32
        }
        Score::Mate(moves) => 1000 * u32::from(moves > 0),
    };
    let (won, lost) = (wins(score), wins(-score));
    format!(" wdl {won} {} {lost}", 1000 - won - lost)
}
