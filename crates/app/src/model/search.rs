//! What the model asks of engines, and what they have answered.
//!
//! The model never starts or stops a search by hand. After each action it states the question that
//! each lane should be working on; a changed question gets a new id and an empty answer, so an
//! answer on hand always belongs to the present question.

use std::time::Duration;

use tabiya_ai::opponent::{Level, Thought};
use tabiya_ai::review::{Depth, Review, Verdict};
use tabiya_ai::{GameTime, Report, Request};
use tabiya_core::{Game, Move, NodeId, Position};

use super::settings::EngineSpec;
use super::{Effect, Model};

/// Searches in different lanes run side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lane {
    Opponent,
    Analysis,
    Threat,
    Hint,
    Judge,
    Review,
}

impl Lane {
    pub const ALL: [Lane; 6] =
        [Lane::Opponent, Lane::Analysis, Lane::Threat, Lane::Hint, Lane::Judge, Lane::Review];
}

/// In each, an `engine` of `None` is the built-in one.
#[derive(Clone, Debug, PartialEq)]
pub enum Ask {
    LevelMove(Level),
    EngineMove(EngineSpec),
    Lines {
        engine: Option<EngineSpec>,
        count: usize,
    },
    /// A quick look for the best move.
    Best,
    Judge(Move),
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
    pub game: Game,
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

pub enum Answer {
    Reply(Reply),
    Lines(Report),
    Verdict(Verdict),
    Reviewing { done: usize, total: usize },
    Reviewed(Review),
    Failed(String),
}

struct Search {
    id: u64,
    question: Question,
    asked: Duration,
    answer: Option<Answer>,
}

#[derive(Default)]
pub struct Searches {
    lanes: [Option<Search>; Lane::ALL.len()],
    last_id: u64,
}

impl Searches {
    pub fn answer(&self, lane: Lane) -> Option<&Answer> {
        self.lanes[lane as usize].as_ref()?.answer.as_ref()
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
}

impl Model {
    /// Brings every lane in line with what the model now wants to know.
    pub(super) fn ask(&mut self) {
        for lane in Lane::ALL {
            let wanted = match lane {
                Lane::Opponent => self.opponent_question(),
                Lane::Analysis => self.analysis_question(),
                Lane::Threat => self.threat_question(),
                Lane::Hint => self.hint_question(),
                Lane::Judge => self.retry_question().or_else(|| self.coach_question()),
                Lane::Review => self.review_question(),
            };
            let search = &mut self.searches.lanes[lane as usize];
            if search.as_ref().map(|search| &search.question) == wanted.as_ref() {
                continue;
            }
            *search = None;
            let effect = match wanted {
                Some(question) => Effect::Search(lane, Box::new(self.begin(lane, question))),
                None => Effect::Stop(lane),
            };
            self.effects.push(effect);
        }
    }

    fn begin(&mut self, lane: Lane, question: Question) -> Job {
        self.searches.last_id += 1;
        let id = self.searches.last_id;
        self.searches.lanes[lane as usize] =
            Some(Search { id, question: question.clone(), asked: self.now, answer: None });
        Job {
            id,
            question,
            game: self.document.game().clone(),
            clock: self.play.as_ref().and_then(|play| play.game_time(self.now)),
            seed: self.random.u64(..),
        }
    }

    pub(super) fn answered(&mut self, lane: Lane, id: u64, answer: Answer) {
        let search = self.searches.lanes[lane as usize].as_mut();
        let Some(search) = search.filter(|search| search.id == id) else { return };
        match answer {
            Answer::Reviewed(review) => self.reviewed(&review),
            Answer::Failed(cause) => self.give_up(lane, cause),
            answer => search.answer = Some(answer),
        }
    }

    /// Stops wanting what an engine failed to give, so that it is not asked again and again.
    pub(super) fn give_up(&mut self, lane: Lane, cause: String) {
        self.notices.error(cause);
        match lane {
            Lane::Opponent => self.pause(),
            Lane::Analysis => self.aids.lines = false,
            Lane::Threat => self.aids.threat = false,
            Lane::Hint => self.aids.hint = None,
            Lane::Judge => {
                self.retry = None;
                self.play_on();
            }
            Lane::Review => self.reviewing = None,
        }
    }
}
