//! Carries out the model's effects, away from the UI thread, and posts back what came of them.

pub mod crash;
pub mod dialogs;
pub mod disk;
pub mod home;
pub mod searches;
pub mod sound;
pub mod thinker;

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};

use crate::model::Action;
use crate::ui::board::PieceSet;

pub enum Message {
    Action(Action),
    /// What came of reading a folder of pieces.
    Pieces(PathBuf, Result<PieceSet, String>),
}

/// Lets any thread send word to the UI thread and wake it.
#[derive(Clone)]
pub struct Mailbox {
    sender: Sender<Message>,
    ctx: egui::Context,
}

impl Mailbox {
    pub fn new(ctx: egui::Context) -> (Mailbox, Receiver<Message>) {
        let (sender, receiver) = mpsc::channel();
        (Mailbox { sender, ctx }, receiver)
    }

    pub fn post(&self, action: Action) {
        self.send(Message::Action(action));
    }

    pub fn send(&self, message: Message) {
        // A closed window no longer needs to hear.
        if self.sender.send(message).is_ok() {
            self.ctx.request_repaint();
        }
    }

    /// Does a one-off job on a thread of its own.
    pub fn spawn(&self, job: impl FnOnce(&Mailbox) + Send + 'static) {
        let mailbox = self.clone();
        std::thread::spawn(move || job(&mailbox));
    }
}
