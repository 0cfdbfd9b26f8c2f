//! The thread that reviews on spare time.

mod memory;
mod queue;

use std::panic::{self, AssertUnwindSafe};

use tabiya_ai::review::{Depth, review};
use tabiya_ai::{Engine, Stop};
use tabiya_core::GameResult;
use tabiya_library::Reviews;
use tabiya_library::index::{Index, Options};

use self::memory::Memory;
use self::queue::Queue;
use super::Mailbox;
use super::worker::Worker;
use crate::model::Action;
use crate::model::document::{BoardId, Snapshot};
use crate::model::reviews::{Batch, ReviewTask, ReviewsAction};

pub struct Reviewer {
    mailbox: Mailbox,
    options: Options,
    /// Of the latest work.
    stop: Stop,
    worker: Worker<(ReviewTask, Stop)>,
}

impl Reviewer {
    pub fn new(options: Options, mailbox: Mailbox) -> Reviewer {
        let (mut desk, poster) = (Desk::new(options.clone()), mailbox.clone());
        let worker = Worker::start(move |tasks| {
            for (task, stop) in tasks {
                desk.carry_out(task, &stop, &|action| poster.post(Action::Reviews(action)));
            }
        });
        Reviewer { mailbox, options, stop: Stop::default(), worker }
    }

    pub fn carry_out(&mut self, task: ReviewTask) {
        if let ReviewTask::LookUp(_) | ReviewTask::Write(..) = task {
            let mut desk = Desk::new(self.options.clone());
            return self.mailbox.spawn(move |mailbox| {
                desk.carry_out(task, &Stop::default(), &|it| mailbox.post(Action::Reviews(it)));
            });
        }
        std::mem::take(&mut self.stop).stop();
        self.worker.send((task, self.stop.clone()));
    }
}

impl Drop for Reviewer {
    fn drop(&mut self) {
        self.stop.stop();
    }
}

type Tell<'a> = &'a (dyn Fn(ReviewsAction) + Sync);

/// The work itself, with what it keeps from one task to the next.
pub struct Desk {
    options: Options,
    reviews: Reviews,
    /// The engine that has followed the game of this board so far.
    follower: Option<(BoardId, [Box<dyn Engine>; 1])>,
    /// What is left of the run with this id.
    queue: Option<(u64, Queue)>,
}

impl Desk {
    pub fn new(options: Options) -> Desk {
        Desk { reviews: Reviews::new(&options.cache), options, follower: None, queue: None }
    }

    pub fn carry_out(&mut self, task: ReviewTask, stop: &Stop, tell: Tell) {
        match task {
            _ if stop.is_stopped() => {}
            ReviewTask::Rest => {}
            ReviewTask::Follow(snapshot) => {
                // Should this fail, the review is made when the user asks for it.
                _ = panic::catch_unwind(AssertUnwindSafe(|| self.follow(&snapshot, stop)));
                let is_over = snapshot.game.result() != GameResult::Unfinished;
                let kept = is_over.then(|| self.reviews.find(&snapshot.game)).flatten();
                if kept.is_some() || !stop.is_stopped() {
                    self.follower.take_if(|_| is_over);
                    tell(ReviewsAction::Followed(snapshot.revision, kept));
                }
            }
            ReviewTask::Run(id, batch) => {
                let run = AssertUnwindSafe(|| self.run(id, &batch, stop, tell));
                let crashed = |_| Err("The engine hit an internal error.".into());
                if let Err(cause) = panic::catch_unwind(run).unwrap_or_else(crashed) {
                    tell(ReviewsAction::Failed(id, cause));
                }
            }
            ReviewTask::LookUp(Snapshot { game, revision }) => {
                if let Some(review) = self.reviews.find(&game) {
                    tell(ReviewsAction::Found(revision, review));
                }
            }
            ReviewTask::Write(path, open) => {
                let index = Index::open(&path, &self.options);
                let written = index.and_then(|index| self.reviews.write_into(&index, &open));
                tell(ReviewsAction::Written(path, written.map_err(|error| error.to_string())));
            }
        }
    }

    /// The review of an unfinished game is thrown away. Its searches are what is wanted.
    fn follow(&mut self, Snapshot { game, revision }: &Snapshot, stop: &Stop) {
        self.follower.take_if(|(board, _)| *board != revision.board);
        let (_, engine) =
            self.follower.get_or_insert_with(|| (revision.board, [Box::new(Memory::builtin())]));
        if game.result() == GameResult::Unfinished {
            _ = review(game, engine, Depth::Quick, stop, &|_, _| {});
        } else if self.reviews.find(game).is_none() {
            _ = self.reviews.make(game, engine, stop);
        }
    }

    fn run(&mut self, id: u64, batch: &Batch, stop: &Stop, tell: Tell) -> Result<(), String> {
        let mut queue = self.queue.take().filter(|(old, _)| *old == id).map(|(_, queue)| queue);
        let report = |stage| tell(ReviewsAction::Reached(id, stage));
        while !stop.is_stopped() {
            let mut current = match queue.take().filter(Queue::is_current) {
                Some(queue) => queue,
                None => Queue::of(batch, &self.options, stop).map_err(|it| it.to_string())?,
            };
            // Games are missing from a queue whose making was stopped.
            if stop.is_stopped() {
                break;
            }
            if current.work(&self.reviews, stop, &report).map_err(|it| it.to_string())? {
                return Ok(());
            }
            queue = Some(current);
        }
        self.queue = queue.map(|queue| (id, queue));
        Ok(())
    }
}
