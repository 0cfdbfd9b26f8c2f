//! The thread that gathers what is to be exported, and makes the file.

mod gather;
mod write;

use std::error::Error;
use std::ops::ControlFlow;

use tabiya_ai::Stop;
use tabiya_core::Game;
use tabiya_diagram::{Caption, Options, Picture};
use tabiya_library::Reviews;

use super::Mailbox;
use super::worker::Worker;
use crate::model::Action;
use crate::model::export::{Contents, ExportAction, Material, Order, Stage, Ticket};

type Outcome<T> = Result<T, Box<dyn Error>>;

pub enum Job {
    Gather(Material),
    Board(Box<Game>, Picture, Caption),
    /// The options give the look of the window's board.
    Write(Box<Order>, Options),
}

pub struct Exports {
    worker: Worker<(Ticket, Job, Stop)>,
    /// Of the latest job.
    stop: Stop,
}

impl Exports {
    pub fn new(reviews: Reviews, mailbox: Mailbox) -> Exports {
        let worker = Worker::start(move |jobs| {
            for (ticket, job, stop) in jobs {
                let post = |action| mailbox.post(Action::Export(action));
                post(carry_out(ticket, job, &reviews, &stop, &post));
            }
        });
        Exports { worker, stop: Stop::default() }
    }

    pub fn start(&mut self, ticket: Ticket, job: Job) {
        self.stop();
        self.worker.send((ticket, job, self.stop.clone()));
    }

    pub fn stop(&mut self) {
        std::mem::take(&mut self.stop).stop();
    }

    /// Waits until no file is half written.
    pub fn finish(&mut self) {
        self.stop();
        self.worker.finish();
    }
}

impl Drop for Exports {
    fn drop(&mut self) {
        self.finish();
    }
}

fn carry_out(
    ticket: Ticket,
    job: Job,
    reviews: &Reviews,
    stop: &Stop,
    post: &dyn Fn(ExportAction),
) -> ExportAction {
    let gathered = match job {
        Job::Gather(material) => gather::material(material, reviews, stop),
        Job::Board(game, picture, caption) => gather::games([Ok(*game)], reviews, stop)
            .map(|contents| Contents { picture: Some((picture, caption)), ..contents }),
        Job::Write(order, look) => {
            let mut told = 0.0;
            let progress = &mut |share: f32| {
                // Each report costs a frame.
                if share - told >= 0.02 {
                    told = share;
                    post(ExportAction::Reached(ticket, Stage::Writing(share)));
                }
                if stop.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            let stage = write::file(&order, look, progress);
            let stage = stage.unwrap_or_else(|error| Stage::Failed(error.to_string()));
            return ExportAction::Reached(ticket, stage);
        }
    };
    ExportAction::Gathered(ticket, gathered.map_err(|error| error.to_string()))
}
