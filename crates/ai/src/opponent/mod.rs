//! Computer opponents that play like people of a stated rating.
//!
//! ```
//! use tabiya_ai::opponent::{Level, Opponent};
//! use tabiya_ai::{Request, Stop};
//! use tabiya_core::Position;
//!
//! let request = Request::new(Position::initial(), Vec::new());
//! let choice = Opponent::new(Level::nearest(1200)).choose(&request, 7, &Stop::default());
//! assert!(choice.is_some_and(|choice| request.position().is_legal(choice.mv)));
//! ```

mod character;
mod level;
mod manners;
#[doc(hidden)]
pub mod model;
mod search;
mod sense;
mod style;
#[cfg(test)]
mod tests;
mod think;

use std::time::Duration;

use fastrand::Rng;
use tabiya_core::{Move, Position, Score};

pub use character::Character;
pub use level::Level;
use manners::Manners;
use model::{Moment, Network};
use search::Search;
use sense::Sense;
use style::{Style, TOP_RATING};

use crate::endgame::Tables;
use crate::{Builtin, Engine, Limits, Request, Stop, book, classical};

const HASH_MB: usize = 16;
/// How long full strength thinks when the game has no clock.
const UNTIMED_THOUGHT: Duration = Duration::from_millis(1500);

/// A computer player of one level. It is cheap to make, and keeps nothing between moves that a
/// takeback or a new game would spoil.
pub struct Opponent {
    level: Level,
    character: Character,
    /// Made when first needed, by a level above the move model's.
    engine: Option<Builtin>,
}

/// A move, and how the player would behave in making it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// A legal move, even when the player would rather resign.
    pub mv: Move,
    /// How it was found.
    pub thought: Thought,
    /// How long a person would take over it, the choosing included. It fits within the clock.
    pub pause: Duration,
    /// Whether the player gives up instead of moving.
    pub resigns: bool,
    /// Whether the player would take a draw, if offered one now.
    pub accepts_draw: bool,
}

/// Where a move came from. Scores are from the mover's side, and only as good as its sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thought {
    /// It was known from the opening book.
    Book,
    /// It was worked out.
    Search {
        /// The static evaluation before searching, in centipawns.
        before: i32,
        /// The score of the chosen move.
        after: Score,
        /// The plies looked ahead.
        depth: u32,
        /// The positions looked at.
        nodes: u64,
    },
}

/// What is known on the opponent's turn, before any thought.
struct Turn {
    moment: Moment,
    /// The game's positions before this one.
    earlier: Vec<Position>,
    /// The moves allowed, with the chance that a person would play each, likeliest first.
    prediction: Vec<(Move, f32)>,
    style: Style,
}

impl Opponent {
    /// An opponent that plays at `level`.
    pub fn new(level: Level) -> Self {
        Self { level, character: Character::default(), engine: None }
    }

    /// The same opponent with other openings and another taste in moves.
    #[must_use]
    pub fn with_character(self, character: Character) -> Self {
        Self { character, ..self }
    }

    /// The same opponent, with endgame tables if it is at full strength. A rated level never uses
    /// them, so that it plays as it was measured.
    #[must_use]
    pub fn with_tables(mut self, tables: Tables) -> Self {
        if self.level == Level::FULL {
            self.engine = Some(Builtin::new(HASH_MB, 1).with_tables(tables));
        }
        self
    }

    /// The level that it plays at.
    pub fn level(&self) -> Level {
        self.level
    }

    /// Chooses a move, or `None` if there is no legal one. It never sleeps, and on `stop` it
    /// answers at once with its best move so far.
    ///
    /// `request.limits.clock` is the game's clock. The other limits bind only the levels above
    /// 2400, since the rest need only milliseconds. Below full strength, the same request
    /// and seed give the same move, so one seed repeats a whole game.
    pub fn choose(&mut self, request: &Request, seed: u64, stop: &Stop) -> Option<Choice> {
        let rating = self.level.rating().unwrap_or(u32::MAX);
        let turn = Turn::new(request, Style::of(rating, self.character))?;
        let position = &turn.moment.position;
        let mut rng = Rng::with_seed(seed).fork();
        rng.seed(rng.get_seed() ^ position.hash() ^ turn.earlier.len() as u64);

        let (mv, thought) = match turn.recall(&mut rng) {
            Some(mv) => (mv, Thought::Book),
            None if rating <= TOP_RATING => turn.think(&mut rng, stop),
            None => self.ask_engine(request, stop).unwrap_or_else(|| turn.think(&mut rng, stop)),
        };
        let clock = request.limits.clock.as_ref();
        let manners = Manners { rating, position, earlier: &turn.earlier, clock, thought };
        Some(Choice {
            mv,
            thought,
            pause: manners.pause(&turn.prediction, &mut rng),
            resigns: manners.resigns(),
            accepts_draw: manners.accepts_draw(),
        })
    }

    fn ask_engine(&mut self, request: &Request, stop: &Stop) -> Option<(Move, Thought)> {
        let engine = self.engine.get_or_insert_with(|| Builtin::new(HASH_MB, 1));
        let mut request = Request { lines: 1, ..request.clone() };
        let limits = &mut request.limits;
        if let Some(rating) = self.level.rating() {
            // What it remembered of earlier moves would keep a seed from repeating a game.
            engine.new_game();
            limits.nodes = Some(style::engine_nodes(rating).min(limits.nodes.unwrap_or(u64::MAX)));
        } else if *limits == Limits::default() {
            limits.time = Some(UNTIMED_THOUGHT);
        }
        let report = engine.search(&request, stop, &mut |_| {}).ok()?;
        let thought = Thought::Search {
            before: crate::evaluate(&request.position()),
            after: report.lines.first()?.score,
            depth: report.depth,
            nodes: report.nodes,
        };
        Some((report.best_move()?, thought))
    }
}

impl Turn {
    fn new(request: &Request, style: Style) -> Option<Self> {
        let mut earlier: Vec<_> = request.positions().collect();
        earlier.pop();
        let played = request.moves.iter().take(earlier.len());
        let moment = played.fold(Moment::new(request.start), |moment, &mv| moment.after(mv));
        let mut prediction = Network::embedded().predict(&moment, style.player);
        if prediction.iter().any(|(mv, _)| request.only.contains(mv)) {
            prediction.retain(|(mv, _)| request.only.contains(mv));
        }
        let style = style.suited_to(&moment.position);
        (!prediction.is_empty()).then_some(Self { moment, earlier, prediction, style })
    }

    /// A book move, if the player knows one here, drawn as people of its rating would choose.
    fn recall(&self, rng: &mut Rng) -> Option<Move> {
        let position = &self.moment.position;
        let pets = self.style.character.pet_moves(position);
        if position.fullmove_number() <= self.style.pet_moves && !pets.is_empty() {
            let pet = pets[rng.usize(..pets.len())];
            if self.prediction.iter().any(|&(mv, _)| mv == pet) {
                return Some(pet);
            }
        }
        let known = book::moves(position);
        if rng.f32() >= self.style.theory {
            return None;
        }
        let moves = self.prediction.iter().filter(|(mv, _)| known.contains(mv));
        let drawn = moves.map(|&(mv, probability)| (mv, probability.ln() + think::gumbel(rng)));
        drawn.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(mv, _)| mv)
    }

    fn think(&self, rng: &mut Rng, stop: &Stop) -> (Move, Thought) {
        let position = &self.moment.position;
        let game = self.earlier.iter().chain([position]).map(Position::hash).collect();
        let mut search = Search::new(game, stop);
        let sense = Sense::new(position, &self.earlier);
        let decision =
            think::decide(&self.moment, &self.prediction, &sense, self.style, &mut search, rng);
        let thought = Thought::Search {
            before: classical::evaluate(position),
            after: decision.score,
            depth: decision.depth,
            nodes: search.nodes,
        };
        (decision.mv, thought)
    }
}
