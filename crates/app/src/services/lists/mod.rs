//! The threads that index files, and answer questions about their games.

pub mod answers;
pub mod changes;
mod indexer;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use tabiya_ai::Stop;
use tabiya_core::Game;
use tabiya_library::Reviews;
use tabiya_library::index::{Index, Options};

use self::answers::Explorer;
use self::indexer::Indexer;
use super::Mailbox;
use crate::model::Action;
use crate::model::library::explorer::Question;
use crate::model::library::{LibraryAction, ListTask, Picked, Query};

type Post<'a> = &'a dyn Fn(LibraryAction);

pub struct Lists {
    mailbox: Mailbox,
    options: Options,
    indexers: HashMap<PathBuf, Indexer>,
    listing: Latest<Query>,
    describing: Latest<Picked>,
    completing: Latest<(Arc<Index>, String)>,
    exploring: Latest<(Question, Arc<Game>)>,
}

impl Lists {
    pub fn new(cache: PathBuf, mailbox: Mailbox) -> Lists {
        let (mut explorer, reviews) = (Explorer::default(), Reviews::new(&cache));
        Lists {
            listing: Latest::start(&mailbox, answers::list),
            describing: Latest::start(&mailbox, move |picked, _, post| {
                post(answers::describe(&picked, &reviews))
            }),
            completing: Latest::start(&mailbox, |(index, typed): (Arc<Index>, _), _, post| {
                post(answers::complete(&index, typed));
            }),
            exploring: Latest::start(
                &mailbox,
                move |(question, game): (_, Arc<Game>), stop, post| {
                    explorer.answer(&question, &game, stop, post);
                },
            ),
            options: Options::with_cache(cache),
            indexers: HashMap::new(),
            mailbox,
        }
    }

    pub fn carry_out(&mut self, task: ListTask) {
        match task {
            ListTask::Index(path, charset) => {
                let known = self.indexers.remove(&path).filter(|it| it.charset == charset);
                let mut indexer = known.unwrap_or_else(|| {
                    Indexer::start(
                        &path,
                        Options { charset, ..self.options.clone() },
                        &self.mailbox,
                    )
                });
                indexer.refresh();
                self.indexers.insert(path, indexer);
            }
            ListTask::Stop(path) => self.indexers.get(&path).into_iter().for_each(Indexer::stop),
            ListTask::Forget(path) => _ = self.indexers.remove(&path),
            ListTask::List(query) => self.listing.ask(*query),
            ListTask::Describe(picked) => self.describing.ask(picked),
            ListTask::Complete(index, typed) => self.completing.ask((index, typed)),
            ListTask::Explore(question, game) => self.exploring.ask((*question, game)),
        }
    }
}

/// A thread for questions of which only the latest matters.
struct Latest<Q> {
    questions: Sender<(Q, Stop)>,
    stop: Stop,
}

impl<Q: Send + 'static> Latest<Q> {
    fn start(mailbox: &Mailbox, mut answer: impl FnMut(Q, &Stop, Post) + Send + 'static) -> Self {
        let (questions, asked) = mpsc::channel::<(Q, Stop)>();
        mailbox.spawn(move |mailbox| {
            for (question, stop) in asked.into_iter().filter(|(_, stop)| !stop.is_stopped()) {
                answer(question, &stop, &|action| mailbox.post(Action::Library(action)));
            }
        });
        Latest { questions, stop: Stop::default() }
    }

    fn ask(&mut self, question: Q) {
        std::mem::take(&mut self.stop).stop();
        _ = self.questions.send((question, self.stop.clone()));
    }
}
