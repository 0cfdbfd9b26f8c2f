//! Reviews that are made on spare time: of the game being played, and of whole collections.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tabiya_ai::review::Review;
use tabiya_library::Origin;

use super::boards::Boards;
use super::document::{Revision, Snapshot};
use super::env::Env;
use super::library::LibraryAction;
use super::message::{Message, Topic};
use super::session::Recovery;
use super::{Action, Effect};

/// Whoever reads a whole collection again for its new reviews is told no more often than this.
const NEWS_INTERVAL: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Reviews {
    run: Option<Run>,
    /// What the reviewer was last told to do.
    work: Option<Work>,
    /// The latest state of the game in Play that has been reviewed.
    followed: Option<Revision>,
    /// The document whose kept review was last asked for, and `revision` at the time.
    looked_up: Option<(Revision, u64)>,
    revision: u64,
    revised_at: Duration,
}

/// The games that "Review all" works through. Field names are the recovery format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Batch {
    pub files: Vec<PathBuf>,
    /// Only their games; if there are none, every game.
    pub players: Vec<String>,
}

pub struct Run {
    id: u64,
    pub batch: Batch,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Counting,
    Reviewing { done: usize, total: usize },
    Finished { total: usize },
    Writing { total: usize },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Work {
    Follow(Revision),
    Run(u64),
}

pub enum ReviewsAction {
    Start(Batch),
    /// Ends the run. Its reviews are kept.
    Stop,
    /// Puts the reviews of a finished run into its files.
    Write,

    /// How far the run with this id has come.
    Reached(u64, Stage),
    Failed(u64, String),
    /// With the review, if the game is over.
    Followed(Revision, Option<Review>),
    Found(Revision, Review),
    /// So many reviews went into this file.
    Written(PathBuf, Result<usize, String>),
}

pub enum ReviewTask {
    /// Reviews the game as far as it goes, in place of any other work.
    Follow(Snapshot),
    /// Carries on with the run of this id, in place of any other work.
    Run(u64, Batch),
    Rest,
    LookUp(Snapshot),
    /// Leaves these games as they are: their tabs would no longer find them in the file.
    Write(PathBuf, Vec<Origin>),
}

impl Run {
    fn new(batch: Batch, env: &mut Env) -> Run {
        Run { id: env.random.u64(..), batch, stage: Stage::Counting }
    }

    pub fn is_going(&self) -> bool {
        matches!(self.stage, Stage::Counting | Stage::Reviewing { .. })
    }
}

impl Reviews {
    pub(super) fn restore(recoveries: &[Recovery], env: &mut Env) -> Reviews {
        let batch = recoveries.iter().find_map(|it| it.session.review_all.clone());
        Reviews { run: batch.map(|batch| Run::new(batch, env)), ..Reviews::default() }
    }

    pub fn run(&self) -> Option<&Run> {
        self.run.as_ref()
    }

    /// Whether the run makes way for the user just now.
    pub fn is_paused(&self) -> bool {
        self.run().is_some_and(|run| run.is_going() && self.work != Some(Work::Run(run.id)))
    }

    /// Grows when more reviews are kept.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub(super) fn update(&mut self, action: ReviewsAction, boards: &mut Boards, env: &mut Env) {
        match action {
            ReviewsAction::Start(batch) => {
                env.notices.resolve(Topic::Reviews);
                self.run = Some(Run::new(batch, env));
            }
            ReviewsAction::Stop => {
                self.run = None;
                self.revise(env);
            }
            ReviewsAction::Write => self.write(boards, env),
            ReviewsAction::Reached(id, stage) => self.reached(id, stage, env),
            ReviewsAction::Failed(id, cause) => {
                if self.run.take_if(|run| run.id == id).is_some() {
                    self.revise(env);
                    env.tell(Message::CannotReviewAll(cause));
                }
            }
            ReviewsAction::Followed(revision, review) => {
                self.followed = Some(revision);
                if let Some(review) = review {
                    self.revise(env);
                    env.then(Action::Reviews(ReviewsAction::Found(revision, review)));
                }
            }
            ReviewsAction::Found(revision, review) => {
                if let Some(board) = boards.get_mut(revision.board) {
                    board.take_kept_review(revision, review, env);
                }
            }
            ReviewsAction::Written(path, outcome) => {
                self.run.take_if(|run| matches!(run.stage, Stage::Writing { .. }));
                env.then(Action::Library(LibraryAction::Changed(path.clone())));
                env.tell(match outcome {
                    Ok(count) => Message::ReviewsWritten(path, count),
                    Err(cause) => Message::CannotSave(cause),
                });
            }
        }
    }

    fn reached(&mut self, id: u64, stage: Stage, env: &mut Env) {
        let Some(run) = self.run.as_mut().filter(|run| run.id == id && run.is_going()) else {
            return;
        };
        run.stage = stage;
        if let Stage::Finished { total } = stage {
            env.tell(Message::AllReviewed(total));
            self.revise(env);
        } else if env.now >= self.revised_at + NEWS_INTERVAL {
            self.revise(env);
        }
    }

    fn revise(&mut self, env: &Env) {
        (self.revision, self.revised_at) = (self.revision + 1, env.now);
    }

    fn write(&mut self, boards: &Boards, env: &mut Env) {
        let Some(run) = &mut self.run else { return };
        let Stage::Finished { total } = run.stage else { return };
        run.stage = Stage::Writing { total };
        let documents = boards.tabs().iter().chain([boards.play()]).map(|board| board.document());
        let links =
            documents.flat_map(|document| document.file().into_iter().chain(document.kept()));
        let open: Vec<_> = links.map(|link| link.origin.clone()).collect();
        for path in &run.batch.files {
            env.effect(Effect::Review(ReviewTask::Write(path.clone(), open.clone())));
        }
    }

    pub(super) fn settle(&mut self, boards: &Boards, env: &mut Env) {
        if let Some(board) = boards.shown().filter(|board| board.may_show_kept_review()) {
            let asked = Some((board.document().revision(), self.revision()));
            if std::mem::replace(&mut self.looked_up, asked) != asked {
                env.effect(Effect::Review(ReviewTask::LookUp(board.document().snapshot())));
            }
        }
        let work = self.wanted(boards, env);
        if std::mem::replace(&mut self.work, work) != work {
            env.effect(Effect::Review(match (work, &self.run) {
                (Some(Work::Follow(_)), _) => {
                    ReviewTask::Follow(boards.play().document().snapshot())
                }
                (Some(Work::Run(id)), Some(run)) => ReviewTask::Run(id, run.batch.clone()),
                _ => ReviewTask::Rest,
            }));
        }
    }

    /// Nothing while an engine works for the user, and no collection while their clock runs.
    fn wanted(&self, boards: &Boards, env: &Env) -> Option<Work> {
        let (board, revision) = (boards.play(), boards.play().document().revision());
        let is_to_follow = self.followed != Some(revision)
            && board.document().has_moves()
            && env.settings.analyst().is_none();
        let clock = board.running().and_then(|play| play.clock);
        match self.run() {
            _ if boards.is_thinking() => None,
            _ if is_to_follow => Some(Work::Follow(revision)),
            _ if clock.is_some_and(|clock| clock.running().is_some()) => None,
            run => run.filter(|run| run.is_going()).map(|run| Work::Run(run.id)),
        }
    }

    /// What the next start carries on with. JSON cannot hold a path that is not Unicode.
    pub(super) fn save(&self) -> Option<Batch> {
        let batch = &self.run().filter(|run| run.is_going())?.batch;
        batch.files.iter().all(|path| path.to_str().is_some()).then(|| batch.clone())
    }
}
