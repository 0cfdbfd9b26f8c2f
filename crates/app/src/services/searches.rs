//! Runs the model's questions, each lane on a thread of its own.

use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tabiya_ai::Stop;

use super::Mailbox;
use super::probe::Probe;
use super::thinker::Thinker;
use crate::model::Action;
use crate::model::search::{Answer, Job, Lane};
use crate::model::settings::EngineSpec;

/// A lane that has been idle this long gives up its engine and its memory.
const IDLE_LIMIT: Duration = Duration::from_secs(600);

pub struct Searches {
    mailbox: Mailbox,
    lanes: HashMap<Lane, Runner>,
    probe: Option<Probe>,
    shutdown: Stop,
}

struct Runner {
    jobs: Sender<(Box<Job>, Stop)>,
    /// Of the latest job.
    stop: Stop,
    thread: JoinHandle<()>,
}

impl Searches {
    pub fn new(mailbox: Mailbox) -> Searches {
        Searches { mailbox, lanes: HashMap::new(), probe: None, shutdown: Stop::default() }
    }

    /// The job starts once the one before it has stopped.
    pub fn start(&mut self, lane: Lane, job: Box<Job>) {
        let runner = self
            .lanes
            .entry(lane)
            .or_insert_with(|| Runner::new(lane, self.mailbox.clone(), self.shutdown.clone()));
        std::mem::take(&mut runner.stop).stop();
        // The thread catches panics, so it lives as long as this sender.
        let _ = runner.jobs.send((job, runner.stop.clone()));
    }

    pub fn stop(&self, lane: Lane) {
        if let Some(runner) = self.lanes.get(&lane) {
            runner.stop.stop();
        }
    }

    pub fn probe(&mut self, engine: EngineSpec) {
        self.probe = Some(Probe::start(engine, self.probe.take(), self.mailbox.clone()));
    }

    /// Ends every engine without waiting for its answer, so that no process outlives the app.
    pub fn finish(&mut self) {
        self.shutdown.stop();
        self.probe = None;
        Lane::ALL.into_iter().for_each(|lane| self.stop(lane));
        let threads: Vec<_> = self.lanes.drain().map(|(_, runner)| runner.thread).collect();
        for thread in threads {
            let _ = thread.join();
        }
    }
}

impl Drop for Searches {
    fn drop(&mut self) {
        self.finish();
    }
}

impl Runner {
    fn new(lane: Lane, mailbox: Mailbox, shutdown: Stop) -> Runner {
        let (jobs, queue) = mpsc::channel::<(Box<Job>, Stop)>();
        let thread = thread::spawn(move || {
            let fresh = || Thinker::new(shutdown.clone());
            let mut thinker = fresh();
            loop {
                match queue.recv_timeout(IDLE_LIMIT) {
                    Ok((_, stop)) if stop.is_stopped() => {}
                    Ok((job, stop)) => {
                        let tell = |answer| mailbox.post(Action::Answered(lane, job.id, answer));
                        let think = AssertUnwindSafe(|| thinker.answer(&job, &stop, &tell));
                        let failure = match panic::catch_unwind(think) {
                            Ok(outcome) => outcome.err().map(|error| error.to_string()),
                            Err(_) => Some("The engine hit an internal error.".into()),
                        };
                        if let Some(cause) = failure {
                            thinker = fresh();
                            tell(Answer::Failed(cause));
                        }
                    }
                    Err(RecvTimeoutError::Timeout) => thinker = fresh(),
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
        });
        Runner { jobs, stop: Stop::default(), thread }
    }
}
