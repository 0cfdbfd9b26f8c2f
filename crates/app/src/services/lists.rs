//! The threads that list files' games.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};

use tabiya_library::list::Index;

use super::Mailbox;
use crate::model::Action;
use crate::model::library::{LibraryAction, ListTask};

pub struct Lists {
    mailbox: Mailbox,
    indexes: HashMap<PathBuf, Index>,
    /// The files that have a new listing.
    news: (Sender<PathBuf>, Receiver<PathBuf>),
}

impl Lists {
    pub fn new(mailbox: Mailbox) -> Lists {
        Lists { mailbox, indexes: HashMap::new(), news: mpsc::channel() }
    }

    pub fn carry_out(&mut self, task: ListTask) {
        match task {
            ListTask::Read(path, query) => {
                let (news, mailbox, listed) =
                    (self.news.0.clone(), self.mailbox.clone(), path.clone());
                let wake = move || {
                    _ = news.send(listed.clone());
                    mailbox.post(Action::Tick);
                };
                self.indexes.insert(path.clone(), Index::open(path, query, wake));
            }
            ListTask::Ask(path, query) => _ = self.indexes.get(&path).map(|index| index.ask(query)),
            ListTask::Stop(path) => _ = self.indexes.get(&path).map(Index::cancel),
            ListTask::Forget(path) => _ = self.indexes.remove(&path),
        }
    }

    pub fn news(&self) -> Option<Action> {
        self.news.1.try_iter().find_map(|path| {
            let listing = self.indexes.get(&path)?.listing();
            Some(Action::Library(LibraryAction::Listed(path, listing)))
        })
    }
}
