//! What is asked of an engine and what it answers, built in or not.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tabiya_core::{Move, Position, Score};

/// Something that searches positions.
pub trait Engine: Send {
    /// The name to show.
    fn name(&self) -> &str;

    /// Forgets what earlier searches have taught it.
    fn new_game(&mut self);

    /// Does the slow work that a first search would otherwise begin with, such as loading a
    /// network, so that no clock need run meanwhile. False if `stop` was raised before the end.
    fn load(&mut self, _stop: &Stop) -> Result<bool, EngineError> {
        Ok(true)
    }

    /// Searches on the calling thread until a limit is reached or `stop` is raised, and tells
    /// `progress` of each deeper result. A stopped search still answers with its best so far.
    fn search(
        &mut self,
        request: &Request,
        stop: &Stop,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, EngineError>;
}

/// A position to search, with the moves that led to it so that repetitions are known.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// Where the moves start.
    pub start: Position,
    /// Legal moves, or [`Move::NULL`] out of check.
    pub moves: Vec<Move>,
    /// When to stop.
    pub limits: Limits,
    /// How many of the best moves get a line of their own.
    pub lines: usize,
    /// The moves to choose from; empty for all.
    pub only: Vec<Move>,
    /// Whether the game is Chess960, which changes how castling is told to an external engine.
    pub chess960: bool,
}

impl Request {
    /// Asks for one line, until stopped.
    pub fn new(start: Position, moves: Vec<Move>) -> Request {
        let chess960 = start.needs_chess960();
        Request { start, moves, limits: Limits::default(), lines: 1, only: Vec::new(), chess960 }
    }

    /// The same request with other limits.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Request {
        Request { limits, ..self }
    }

    /// The position to search: after the moves, or before the first that is not legal.
    pub fn position(&self) -> Position {
        self.positions().last().unwrap_or(self.start)
    }

    /// The start and the position after each move, as far as the moves are legal.
    pub(crate) fn positions(&self) -> impl Iterator<Item = Position> {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(self.start), move |position| match *moves.next()? {
            Move::NULL => position.pass(),
            mv => position.play(mv).ok(),
        })
    }
}

/// A search ends at the first of these that it reaches. The default has none.
///
/// ```
/// use std::time::Duration;
///
/// // Twelve half-moves deep, but for a second at most.
/// let mut limits = tabiya_ai::Limits::depth(12);
/// limits.time = Some(Duration::from_secs(1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Half-moves to look ahead.
    pub depth: Option<u32>,
    /// Positions to visit.
    pub nodes: Option<u64>,
    /// Time to think.
    pub time: Option<Duration>,
    /// Ends on finding a mate in at most so many moves. The built-in engine misses none, and also
    /// ends once it has shown that there is none.
    pub mate: Option<u32>,
    /// The game's clock, of which the engine takes what it sees fit.
    pub clock: Option<GameTime>,
}

impl Limits {
    /// Only a limit on depth.
    pub fn depth(depth: u32) -> Limits {
        Limits { depth: Some(depth), ..Limits::default() }
    }

    /// Only a limit on nodes.
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// Only a limit on time.
    pub fn time(time: Duration) -> Limits {
        Limits { time: Some(time), ..Limits::default() }
    }

    /// Only the game's clock.
    pub fn clock(clock: GameTime) -> Limits {
        Limits { clock: Some(clock), ..Limits::default() }
    }
}

/// Both clocks, indexed by [`Color::index`](tabiya_core::Color::index).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameTime {
    /// The time left.
    pub remaining: [Duration; 2],
    /// The time gained with each move.
    pub increment: [Duration; 2],
    /// The moves until the next time control, if there is one.
    pub moves_to_go: Option<u32>,
}

/// A move, the best play expected after it, and its worth to the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// From the side to move.
    pub score: Score,
    /// Legal in turn from the searched position.
    pub moves: Vec<Move>,
}

/// How far a search has come.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The depth searched, in half-moves.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
    /// Best first; empty when there is no legal move.
    pub lines: Vec<Line>,
    pub(crate) is_unscored: bool,
    /// The most nodes a second that another engine has claimed during the search.
    pub(crate) claimed_speed: u64,
}

impl Report {
    /// A report with these values.
    pub fn new(depth: u32, nodes: u64, elapsed: Duration, lines: Vec<Line>) -> Report {
        Report { depth, nodes, elapsed, lines, ..Report::default() }
    }

    /// The best line's score. It is `None` too if another engine gave a move and no score: the
    /// zero in its line is then nobody's opinion.
    pub fn score(&self) -> Option<Score> {
        self.lines.first().filter(|_| !self.is_unscored).map(|line| line.score)
    }

    /// The first move of the best line.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.moves.first().copied()
    }
}

/// A signal that ends a search from another thread. Clones share it, and it stays raised.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Raises the signal.
    pub fn stop(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether it has been raised.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Why an engine gave no answer, in words for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct EngineError {
    message: String,
    illegal_move: bool,
}

impl EngineError {
    /// An error with this message.
    pub fn new(message: impl Into<String>) -> EngineError {
        EngineError { message: message.into(), illegal_move: false }
    }

    pub(crate) fn with_illegal_move(self, illegal_move: bool) -> EngineError {
        EngineError { illegal_move, ..self }
    }

    /// Whether the engine did answer, but with a move that the rules forbid.
    pub fn is_illegal_move(&self) -> bool {
        self.illegal_move
    }
}
