//! The session in hand: setting its tasks on Train's board, and taking in how they went.

use std::path::PathBuf;

use tabiya_ai::rating::Rating;
use tabiya_core::NodeId;
use tabiya_study::exercise::Subject;
use tabiya_study::history::Event;
use tabiya_study::session::{Plan, Score, Session, Task};

use super::{Training, TrainingMessage};
use crate::model::board::{Board, BoardAction};
use crate::model::boards::{Boards, BoardsAction, Placement};
use crate::model::document::Step;
use crate::model::env::Env;
use crate::model::message::Message;
use crate::model::{Action, Section};

pub struct Run {
    pub session: Session,
    /// Where the exercises come from, if the user chose a file.
    pub file: Option<PathBuf>,
    /// What was left of the day's queue when the task in hand was set.
    pub due: usize,
    /// The user's puzzle rating at that time.
    pub rating: Rating,
}

/// How a session went.
pub struct Outcome {
    pub score: Score,
    pub is_streak: bool,
}

impl Training {
    pub(super) fn start(&mut self, plan: Plan, boards: &mut Boards, env: &mut Env) {
        self.job = None;
        self.begin(plan, None, boards, env);
        if self.run.is_some() {
            env.then(Action::Boards(BoardsAction::Show(Section::Train)));
        } else {
            env.tell(Message::Training(TrainingMessage::NothingToTrain));
        }
    }

    /// A file is taken up where it was left.
    pub(super) fn begin(
        &mut self,
        plan: Plan,
        file: Option<PathBuf>,
        boards: &mut Boards,
        env: &mut Env,
    ) {
        let mut session = Session::new(plan, env.random.u64(..));
        session.skip(file.as_ref().map_or(0, |file| self.history().bookmark(file)));
        self.run = Some(Run { session, file, due: 0, rating: Rating::default() });
        self.set_task(boards, env);
    }

    /// A drill that began with a puzzle for want of the user's own mistakes begins again.
    pub(super) fn scanned(&mut self, events: Vec<Event>, boards: &mut Boards, env: &mut Env) {
        let known = self.history().mistakes().count();
        self.record(events, env);
        let exercise = boards.training_mut().and_then(Board::exercise_mut);
        if exercise.is_some_and(|it| matches!(it.subject(), Subject::Puzzle(_)))
            && self.history().mistakes().count() > known
            && let Some(Run { session, .. }) = &self.run
            && matches!(session.plan(), Plan::Drill { .. })
            && session.score().total == 0
        {
            self.begin(session.plan().clone(), None, boards, env);
        }
    }

    pub(super) fn start_over(&mut self, boards: &mut Boards, env: &mut Env) {
        if let Some(Run { session, file: Some(file), .. }) = self.run.take() {
            self.record([Event::Bookmark { file: file.clone(), done: 0 }], env);
            self.begin(session.plan().clone(), Some(file), boards, env);
        }
    }

    pub(super) fn next(&mut self, boards: &mut Boards, env: &mut Env) {
        self.bookmark(env);
        self.set_task(boards, env);
    }

    /// Notes that the exercise in hand is behind the user, if it is one of a file's.
    fn bookmark(&mut self, env: &mut Env) {
        if let Some(Run { session, file: Some(file), .. }) = &self.run
            && let Some((done, _)) = session.place()
        {
            self.record([Event::Bookmark { file: file.clone(), done }], env);
        }
    }

    fn set_task(&mut self, boards: &mut Boards, env: &mut Env) {
        let Some(run) = &mut self.run else { return self.stop(boards) };
        run.rating = self.trainer.history.puzzle_rating();
        if *run.session.plan() == Plan::Today {
            run.due = self.trainer.queue(self.today).len();
        }
        let board = match run.session.next(&self.trainer, self.today) {
            None => return self.stop(boards),
            Some(Task::Endgame(practice)) => Board::practising(*practice, env),
            Some(Task::Exercise(exercise)) => {
                let is_brisk = matches!(exercise.subject(), Subject::Line { .. })
                    || *run.session.plan() == Plan::Streak;
                Board::solving(*exercise, is_brisk, env)
            }
        };
        boards.set_training(Some(board));
    }

    pub(super) fn stop(&mut self, boards: &mut Boards) {
        boards.set_training(None);
        self.outcome = self.run.take().filter(|run| run.session.score().total > 0).map(|run| {
            Outcome { score: run.session.score(), is_streak: *run.session.plan() == Plan::Streak }
        });
    }

    pub(super) fn take_results(&mut self, boards: &mut Boards, env: &mut Env) {
        let practice = boards.training_mut().and_then(Board::practice_mut);
        if let Some((run, practice)) = self.run.as_mut().zip(practice) {
            let event = run.session.record_endgame(practice);
            return self.record(event, env);
        }
        let exercise = boards.training_mut().and_then(Board::exercise_mut);
        let Some((run, exercise)) = self.run.as_mut().zip(exercise) else { return };
        let before = run.session.score();
        let events = run.session.record(exercise, &self.trainer);
        if run.session.score() != before {
            self.bookmark(env);
        }
        self.record(events, env);
    }
}

/// Opens the line of the exercise on screen in a tab. The session waits.
pub(super) fn analyse(boards: &mut Boards, env: &mut Env) {
    let Some(shown) = boards.shown() else { return };
    let (game, node) = match shown.exercise() {
        Some(solving) => solving.exercise().to_game(),
        None => (shown.document().game().clone(), shown.document().cursor()),
    };
    let board = Board::analysing_at(game, node, shown.bottom(), env);
    boards.open(board, Placement::NewTab, env);
}

pub(super) fn go_to_ply(ply: usize, boards: &Boards, env: &mut Env) {
    let Some(board) = boards.shown().filter(|board| board.is_analysis()) else { return };
    let node = board.document().game().main_line().take(ply).last().unwrap_or(NodeId::ROOT);
    env.then(Action::Board(board.id(), BoardAction::Look(Step::To(node))));
}
