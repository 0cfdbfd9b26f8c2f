//! Starts an engine for the Engines dialog, to learn its name and options and to see that it works.

use std::thread::{self, JoinHandle};

use tabiya_ai::pool::Pool;
use tabiya_ai::{Engine, Stop};

use super::Mailbox;
use crate::model::Action;
use crate::model::engines::{EnginesAction, Probed};
use crate::model::settings::EngineSpec;

/// Dropping it ends the engine at once, even a hung one.
pub struct Probe {
    shutdown: Stop,
    thread: Option<JoinHandle<()>>,
}

impl Probe {
    /// Takes the place of the `earlier` one, which is ended on the new thread.
    pub fn start(spec: EngineSpec, earlier: Option<Probe>, mailbox: Mailbox) -> Probe {
        let shutdown = Stop::default();
        let stop = shutdown.clone();
        let thread = thread::spawn(move || {
            drop(earlier);
            let post = |action| {
                if !stop.is_stopped() {
                    mailbox.post(Action::Engines(action));
                }
            };
            let mut pool = Pool::with_shutdown(stop.clone());
            let outcome = pool.external(&spec.program()).and_then(|mut engine| {
                let (name, options) = (engine.name().to_owned(), engine.options().to_vec());
                post(EnginesAction::Answered(spec.clone(), Probed { name, options }));
                engine.load(&stop)
            });
            post(EnginesAction::Tried(spec, outcome.map(drop).map_err(|error| error.to_string())));
        });
        Probe { shutdown, thread: Some(thread) }
    }
}

impl Drop for Probe {
    fn drop(&mut self) {
        self.shutdown.stop();
        _ = self.thread.take().map(JoinHandle::join);
    }
}
