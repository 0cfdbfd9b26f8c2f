//! What a board asks of the engines, and what it does with their answers.

use super::Board;
use crate::model::Effect;
use crate::model::env::Env;
use crate::model::message::{Message, Topic};
use crate::model::search::{Answer, Job, Lane, Question, Searches};

impl Board {
    /// What the board wants to know of a lane just now.
    pub(in crate::model) fn question(&self, lane: Lane, env: &Env) -> Option<Question> {
        match lane {
            Lane::Opponent => self.opponent_question(env),
            Lane::Analysis => self.analysis_question(env),
            Lane::Threat => self.threat_question(),
            Lane::Hint => self.hint_question(),
            Lane::Judge if self.practice().is_some() => self.practice_question(),
            Lane::Judge => self.exercise_question().or_else(|| self.coach_question()),
            Lane::Review => self.review_question(env),
            Lane::Exact => self.exact_question(),
        }
    }

    pub(in crate::model) fn is_asking(&self, lane: Lane) -> bool {
        self.searches.question(lane).is_some()
    }

    /// Whether the lane waits for another engine to start.
    pub fn is_loading(&self, lane: Lane) -> bool {
        self.searches.is_loading(lane)
    }

    pub(in crate::model) fn awaits(&self, lane: Lane, id: u64) -> bool {
        self.searches.awaits(lane, id)
    }

    pub(in crate::model) fn forget_searches(&mut self) {
        self.searches = Searches::default();
    }

    /// Starts the lane on `question`, unless that is what it is doing.
    pub(in crate::model) fn ask(&mut self, lane: Lane, question: Option<Question>, env: &mut Env) {
        match question {
            None => self.searches.end(lane),
            Some(question) if self.searches.question(lane) == Some(&question) => {}
            Some(question) => {
                let job = Job {
                    id: env.random.u64(..),
                    question,
                    game: self.document.snapshot().game,
                    clock: self.play().and_then(|play| play.game_time(env.now)),
                    seed: env.random.u64(..),
                };
                self.searches.begin(lane, &job, env.now);
                env.effect(Effect::Search(lane, Box::new(job)));
            }
        }
    }

    pub(in crate::model) fn answered(&mut self, lane: Lane, answer: Answer, env: &mut Env) {
        // That another lane works does not mend the one that failed.
        if self.searches.failed.is_none_or(|failed| failed == lane) {
            env.notices.resolve(Topic::Engine);
        }
        match answer {
            Answer::Reviewed(review) => self.reviewed(&review, env),
            Answer::Exact(exact) => self.looked_up(exact),
            Answer::Failed(cause) => self.give_up(lane, Message::EngineFailed(cause), env),
            answer => self.searches.set_answer(lane, answer),
        }
    }

    /// Stops wanting what an engine failed to give, so that it is not asked again and again.
    pub(super) fn give_up(&mut self, lane: Lane, why: Message, env: &mut Env) {
        env.tell(why);
        self.searches.failed = Some(lane);
        match lane {
            Lane::Opponent => self.pause(),
            Lane::Analysis | Lane::Exact => self.aids.lines = false,
            Lane::Threat => self.aids.threat = false,
            Lane::Hint => self.aids.hint = None,
            Lane::Judge => {
                self.close_exercise(env);
                self.close_practice(env);
                self.play_on();
            }
            Lane::Review => self.set_reviewing(None),
        }
    }
}
