//! Turning a file into something to solve. One such job runs at a time.

use std::path::PathBuf;

use tabiya_ai::Stop;
use tabiya_core::Color;
use tabiya_study::history::{Event, Source};
use tabiya_study::session::Plan;

use super::{TrainPage, Training, TrainingAction, TrainingMessage, TrainingTask, ask};
use crate::model::boards::Boards;
use crate::model::env::Env;
use crate::model::message::{Message, Topic};
use crate::model::{Action, Section};

/// What a file is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileUse {
    Repertoire(Color),
    Solve,
    FindPuzzles,
    /// The moves of one of its games.
    Guess,
}

/// Dropping it ends the work.
pub struct Job {
    id: u64,
    stop: Stop,
    pub what: FileUse,
    pub path: PathBuf,
    /// From 0 to 1.
    pub share: f32,
    pub found: usize,
}

impl Job {
    pub(super) fn stop(&self) {
        self.stop.stop();
    }

    pub(super) fn hear(&mut self, id: u64, share: f32, found: usize) {
        if id == self.id {
            (self.share, self.found) = (share, found);
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Training {
    pub(super) fn use_file(&mut self, what: FileUse, path: PathBuf, env: &mut Env) {
        env.notices.resolve(Topic::Opening);
        // The log outlives the working directory.
        let path = std::path::absolute(&path).unwrap_or(path);
        let show = |page| Action::Training(TrainingAction::Show(page));
        if let FileUse::Repertoire(color) = what {
            if path.to_str().is_none() {
                return env.tell(Message::Training(TrainingMessage::NameIsNotUnicode(path)));
            }
            self.record([Event::AddRepertoire(Source { path, color })], env);
            return env.then(show(TrainPage::Repertoires));
        }
        let (id, stop) = (env.random.u64(..), Stop::default());
        ask(TrainingTask::Work(id, what, path.clone(), stop.clone()), env);
        self.job = Some(Job { id, stop, what, path, share: 0.0, found: 0 });
        env.then(show(TrainPage::Puzzles));
    }

    pub(super) fn worked(
        &mut self,
        id: u64,
        plan: Option<Plan>,
        boards: &mut Boards,
        env: &mut Env,
    ) {
        let Some((job, plan)) = self.job.take_if(|job| job.id == id).zip(plan) else { return };
        let file = Some(job.path.clone());
        let file = file.filter(|path| job.what == FileUse::Solve && path.to_str().is_some());
        self.begin(plan, file, boards, env);
        // Whoever has gone back to their game meanwhile stays there.
        if boards.section() != Section::Train {
            env.tell(Message::Training(TrainingMessage::PuzzlesReady));
        }
    }
}
