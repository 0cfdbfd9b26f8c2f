//! The thread that imports. It alone uses the network.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use tabiya_ai::Stop;
use tabiya_library::import::Import;

use super::Mailbox;
use super::worker::Worker;
use crate::model::Action;
use crate::model::import::{ImportAction, ImportTask};

/// Each report draws a frame.
const REPORT_INTERVAL: Duration = Duration::from_millis(200);

pub struct Importer {
    stop: Stop,
    worker: Worker<(Import, Stop)>,
}

impl Importer {
    pub fn new(cache: PathBuf, mailbox: Mailbox) -> Importer {
        let worker = Worker::start(move |tasks| {
            for (import, stop) in tasks {
                run(&Import { cache: Some(cache.join("import")), ..import }, &stop, &mailbox);
            }
        });
        Importer { stop: Stop::default(), worker }
    }

    pub fn carry_out(&mut self, task: ImportTask) {
        std::mem::take(&mut self.stop).stop();
        if let ImportTask::Start(import) = task {
            self.worker.send((*import, self.stop.clone()));
        }
    }

    /// Waits until what has arrived is in its file.
    pub fn finish(&mut self) {
        self.stop.stop();
        self.worker.finish();
    }
}

impl Drop for Importer {
    fn drop(&mut self) {
        self.finish();
    }
}

fn run(import: &Import, stop: &Stop, mailbox: &Mailbox) {
    #[cfg(test)]
    assert!(import.connection.server.is_some(), "a test must not ask the real sites");
    let mut next_report = Instant::now();
    let outcome = import.run(&|| stop.is_stopped(), &mut |progress| {
        if Instant::now() >= next_report {
            next_report = Instant::now() + REPORT_INTERVAL;
            mailbox.post(Action::Import(ImportAction::Progressed(progress)));
        }
    });
    mailbox.post(Action::Import(ImportAction::Ended(outcome)));
}
