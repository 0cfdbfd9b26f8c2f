//! Training's files and slow work. One thread keeps the log and the repertoires, one looks through
//! the user's games, and each long job has its own.

mod games;
mod jobs;
mod log;
mod repertoires;

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};

use tabiya_library::index::Options;
use tabiya_study::trainer::Trainer;

use self::games::Scanner;
use self::log::Log;
use self::repertoires::Repertoires;
use super::Mailbox;
use super::home::Folders;
use super::worker::Worker;
use crate::model::Action;
use crate::model::message::Topic;
use crate::model::training::{Loaded, TrainingAction, TrainingMessage, TrainingTask};

/// Hands an action to the model.
type Post<'a> = &'a dyn Fn(Action);

/// Does each task to its end, on the caller's thread.
pub struct Store {
    log: Log,
    repertoires: Repertoires,
    scanner: Scanner,
    cache: PathBuf,
}

impl Store {
    pub fn new(folders: &Folders) -> Store {
        let (repertoires, scanner) = Default::default();
        Store {
            log: Log::new(folders.data.join("training.jsonl")),
            repertoires,
            scanner,
            cache: folders.cache.clone(),
        }
    }

    pub fn carry_out(&mut self, task: TrainingTask, post: Post) {
        let options = Options::with_cache(self.cache.clone());
        match task {
            TrainingTask::Load => self.load(post),
            TrainingTask::Log(day, events) => post(match self.log.append(day, &events) {
                Ok(()) => Action::Resolved(Topic::Training),
                Err(error) => Action::from(TrainingMessage::CannotLog(error.to_string())),
            }),
            TrainingTask::AddLine(source, start, moves) => {
                repertoires::add_line(&source, &start, &moves, &options, post);
            }
            TrainingTask::Scan(scan) => self.scanner.scan(&scan, &options, post),
            TrainingTask::OpenGame(mistake, files) => games::open(&mistake, &files, &options, post),
            TrainingTask::Work(id, what, path, stop) => jobs::work(id, what, &path, &stop, post),
            TrainingTask::Inspect(id, repertoire, rating, stop) => {
                repertoires::inspect(id, &repertoire, rating, &stop, post);
            }
        }
    }

    fn load(&mut self, post: Post) {
        let history = self.log.read(post);
        let (repertoires, unreadable) = self.repertoires.read(history.repertoires(), post);
        let loaded = Loaded { trainer: Trainer { history, repertoires }, unreadable };
        post(Action::Training(TrainingAction::Loaded(Box::new(loaded))));
    }
}

pub struct Training {
    /// Is waited for at the end, so that nothing is missing from the log.
    files: Worker<TrainingTask>,
    scans: Sender<TrainingTask>,
    folders: Folders,
    mailbox: Mailbox,
}

impl Training {
    pub fn start(folders: &Folders, mailbox: Mailbox) -> Training {
        let serve = || {
            let (mut store, mailbox) = (Store::new(folders), mailbox.clone());
            move |tasks: Receiver<TrainingTask>| {
                tasks.into_iter().for_each(|task| store.carry_out(task, &|it| mailbox.post(it)));
                // What could not be written earlier gets a last chance.
                _ = store.log.flush();
            }
        };
        let (files, mut scan) = (Worker::start(serve()), serve());
        let (scans, queue) = mpsc::channel();
        std::thread::spawn(move || scan(queue));
        Training { files, scans, folders: folders.clone(), mailbox }
    }

    pub fn carry_out(&self, task: TrainingTask) {
        match task {
            TrainingTask::Load | TrainingTask::Log(..) | TrainingTask::AddLine(..) => {
                self.files.send(task);
            }
            TrainingTask::Scan(_) => _ = self.scans.send(task),
            _ => {
                let mut store = Store::new(&self.folders);
                self.mailbox.spawn(move |mailbox| store.carry_out(task, &|it| mailbox.post(it)));
            }
        }
    }

    pub fn finish(&mut self) {
        self.files.finish();
    }
}
