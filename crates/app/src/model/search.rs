//! What the model asks of engines, and what they have answered.
//!
//! The model never starts or stops a search by hand. After each action it states the question that
//! each lane should be working on; a changed question gets a new id and an empty answer, so an
//! answer on hand always belongs to the present question.

use std::sync::Arc;
use std::time::Duration;

use tabiya_ai::opponent;
use tabiya_ai::review::{Depth, Review, Verdict};
use tabiya_ai::{GameTime, Report, Request};
use tabiya_core::{Game, Move, NodeId, Position, Score};
use tabiya_study::endgame;

use super::settings::EngineSpec;
use super::tables::Exact;
use super::terms::Computer;

/// Searches in different lanes run side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lane {
    Opponent,
    Analysis,
    Threat,
    Hint,
    Judge,
    Review,
    /// The endgame tables.
    Exact,
}

impl Lane {
    pub const ALL: [Lane; 7] = [
        Lane::Opponent,
        Lane::Analysis,
        Lane::Threat,
        Lane::Hint,
        Lane::Judge,
        Lane::Review,
        Lane::Exact,
    ];

    /// Whether the lane also works for a board that is not on screen.
    pub fn works_unseen(self) -> bool {
        self == Lane::Review
    }
}

/// In each, an `engine` of `None` is the built-in one.
#[derive(Clone, Debug, PartialEq)]
pub enum Ask {
    LevelMove(Computer),
    EngineMove(EngineSpec),
    /// Any of these moves.
    OneOf(Vec<Move>),
    Lines {
        engine: Option<EngineSpec>,
        count: usize,
    },
    /// A quick look for the best move.
    Best,
    Judge(Move),
    Exact,
    Practice(endgame::Question),
    Review {
        engine: Option<EngineSpec>,
        depth: Depth,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub ask: Ask,
    pub start: Position,
    pub moves: Vec<Move>,
    pub chess960: bool,
}

impl Question {
    pub fn at(game: &Game, node: NodeId, ask: Ask) -> Question {
        Question {
            ask,
            start: *game.start(),
            moves: game.moves_to(node),
            chess960: game.is_chess960(),
        }
    }

    /// About a position, whatever led to it.
    pub fn about(position: &Position, ask: Ask) -> Question {
        Question { ask, start: *position, moves: Vec::new(), chess960: false }
    }

    pub fn request(&self) -> Request {
        let mut request = Request::new(self.start, self.moves.clone());
        request.chess960 = self.chess960;
        request
    }
}

/// A question with the circumstances in which it was asked.
#[derive(Clone)]
pub struct Job {
    pub id: u64,
    pub question: Question,
    pub game: Arc<Game>,
    pub clock: Option<GameTime>,
    pub seed: u64,
}

/// A machine's turn.
#[derive(Clone, Debug)]
pub struct Reply {
    pub mv: Move,
    pub thought: Thought,
    /// How long a person would have taken.
    pub pause: Duration,
    pub resigns: bool,
    pub accepts_draw: bool,
}

/// Where a machine's move came from. Scores are from its side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Thought {
    Book,
    /// Another engine gives no score `before` its search, and perhaps none `after`.
    Search {
        before: Option<Score>,
        after: Option<Score>,
        depth: u32,
        nodes: u64,
    },
}

impl From<opponent::Thought> for Thought {
    fn from(thought: opponent::Thought) -> Thought {
        match thought {
            opponent::Thought::Book => Thought::Book,
            opponent::Thought::Search { before, after, depth, nodes } => {
                let (before, after) = (Some(Score::Centipawns(before)), Some(after));
                Thought::Search { before, after, depth, nodes }
            }
        }
    }
}

pub enum Answer {
    /// Another engine is starting. Until it has `Loaded`, its clock stands still.
    Loading,
    Loaded,
    /// What the user should know of an engine that works all the same.
    Notice(String),
    Reply(Reply),
    Lines(Report),
    Verdict(Verdict),
    Exact(Exact),
    Practice(endgame::Answer),
    Reviewing {
        done: usize,
        total: usize,
    },
    Reviewed(Review),
    Failed(String),
}

struct Search {
    id: u64,
    question: Question,
    asked: Duration,
    answer: Option<Answer>,
}

/// One board's questions.
#[derive(Default)]
pub struct Searches {
    lanes: [Option<Search>; Lane::ALL.len()],
    /// The lane whose failure the user was last told of.
    pub failed: Option<Lane>,
}

impl Searches {
    pub fn answer(&self, lane: Lane) -> Option<&Answer> {
        self.lanes[lane as usize].as_ref()?.answer.as_ref()
    }

    pub fn is_loading(&self, lane: Lane) -> bool {
        matches!(self.answer(lane), Some(Answer::Loading))
    }

    /// When the lane's present question was asked.
    pub fn asked(&self, lane: Lane) -> Option<Duration> {
        self.lanes[lane as usize].as_ref().map(|search| search.asked)
    }

    pub fn report(&self, lane: Lane) -> Option<&Report> {
        match self.answer(lane)? {
            Answer::Lines(report) => Some(report),
            _ => None,
        }
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        match self.answer(Lane::Judge)? {
            Answer::Verdict(verdict) => Some(verdict),
            _ => None,
        }
    }

    pub fn question(&self, lane: Lane) -> Option<&Question> {
        self.lanes[lane as usize].as_ref().map(|search| &search.question)
    }

    pub fn awaits(&self, lane: Lane, id: u64) -> bool {
        self.lanes[lane as usize].as_ref().is_some_and(|search| search.id == id)
    }

    pub fn begin(&mut self, lane: Lane, job: &Job, asked: Duration) {
        let (id, question) = (job.id, job.question.clone());
        self.lanes[lane as usize] = Some(Search { id, question, asked, answer: None });
    }

    pub fn end(&mut self, lane: Lane) {
        self.lanes[lane as usize] = None;
    }

    pub fn set_answer(&mut self, lane: Lane, answer: Answer) {
        if let Some(search) = &mut self.lanes[lane as usize] {
            search.answer = Some(answer);
        }
    }
}
