//! Carries out the model's effects, away from the UI thread, and posts back what came of them.

pub mod autosave;
pub mod crash;
pub mod dialogs;
pub mod disk;
pub mod export;
pub mod home;
pub mod import;
pub mod insights;
pub mod lists;
mod probe;
mod recovery;
pub mod reviews;
pub mod searches;
pub mod sound;
pub mod tables;
pub mod thinker;
pub mod training;
pub mod worker;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use crate::model::Action;

/// Lets any thread send an action to the UI thread and wake it.
#[derive(Clone)]
pub struct Mailbox {
    sender: Sender<Action>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl Mailbox {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> (Mailbox, Receiver<Action>) {
        let (sender, receiver) = mpsc::channel();
        (Mailbox { sender, wake: Arc::new(wake) }, receiver)
    }

    pub fn post(&self, action: Action) {
        // A closed window no longer needs to hear.
        if self.sender.send(action).is_ok() {
            (self.wake)();
        }
    }

    /// Does a one-off job on a thread of its own.
    pub fn spawn(&self, job: impl FnOnce(&Mailbox) + Send + 'static) {
        let mailbox = self.clone();
        std::thread::spawn(move || job(&mailbox));
    }
}
