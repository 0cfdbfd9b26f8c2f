//! The model at a table of its own: time moves when told, and engines answer when told.

mod annotating;
mod clocks;
mod filing;
mod helping;
mod monkey;
mod playing;

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use tabiya_ai::Stop;
use tabiya_ai::opponent::Thought;
use tabiya_core::{GameResult, pgn};
use tempfile::TempDir;

use super::action::DiskTask;
use super::document::Step;
use super::edit::{Edit, Place};
use super::files::FileAction;
use super::record::RatedGame;
use super::search::{Answer, Job, Lane, Reply};
use super::settings::Settings;
use super::terms::{NewGame, Seat, Side, Start, Timing};
use super::{Action, Effect, Model, Moment, Stored};
use crate::look::Sound;
use crate::services::disk;
use crate::services::thinker::Thinker;

pub const COMPUTER: Seat = Seat::Computer { rating: Some(1200) };

pub struct Table {
    pub model: Model,
    pub folder: TempDir,
    now: Duration,
    jobs: HashMap<Lane, Job>,
    sounds: Vec<Sound>,
    rated: Vec<RatedGame>,
    recovery: String,
}

pub fn moment(now: Duration) -> Moment {
    Moment { now, today: jiff::civil::date(2024, 5, 17) }
}

pub fn case(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../tests/cases", name].iter().collect()
}

impl Table {
    /// As on first launch: White against the computer.
    pub fn new() -> Table {
        let folder = tempfile::tempdir().unwrap();
        let stored = Stored { my_games: folder.path().join("My games.pgn"), ..Stored::default() };
        Table {
            model: Model::new(stored, 1, moment(Duration::ZERO)),
            folder,
            now: Duration::ZERO,
            jobs: HashMap::new(),
            sounds: Vec::new(),
            rated: Vec::new(),
            recovery: String::new(),
        }
    }

    pub fn against(far: Seat, timing: Option<Timing>) -> Table {
        let mut table = Table::new();
        table.start(far, Start::Standard, timing);
        table
    }

    pub fn analysing(text: &str) -> Table {
        let mut table = Table::new();
        table.file(FileAction::Paste(text.into()));
        table
    }

    pub fn start(&mut self, far: Seat, start: Start, timing: Option<Timing>) {
        self.act(Action::NewGame(NewGame {
            near: Seat::Person,
            far,
            side: Side::White,
            start,
            timing,
        }));
    }

    pub fn act(&mut self, action: Action) {
        let mut tasks: Vec<DiskTask> = Vec::new();
        for effect in self.model.update(action, moment(self.now)) {
            match effect {
                Effect::Search(lane, job) => drop(self.jobs.insert(lane, *job)),
                Effect::Stop(lane) => drop(self.jobs.remove(&lane)),
                Effect::Sound(sound, _) => self.sounds.push(sound),
                Effect::Rate(game) => self.rated.push(game),
                Effect::Remember(session) => {
                    self.recovery = serde_json::to_string(&session).unwrap()
                }
                Effect::Disk(task) => tasks.push(*task),
                _ => {}
            }
        }
        for task in tasks {
            self.act(disk::carry_out(task, self.model.my_games()));
        }
    }

    pub fn file(&mut self, action: FileAction) {
        self.act(Action::File(action));
    }

    pub fn configure(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = Box::new(self.model.settings.clone());
        change(&mut settings);
        self.act(Action::Configure(settings));
    }

    pub fn comment(&mut self, text: &str) {
        self.act(Action::Edit(Edit::Comment(
            self.model.document.cursor(),
            Place::After,
            text.into(),
        )));
    }

    pub fn wait(&mut self, seconds: f64) {
        self.now += Duration::from_secs_f64(seconds);
        self.act(Action::Tick);
    }

    pub fn step(&mut self, step: Step, times: usize) {
        (0..times).for_each(|_| self.act(Action::Step(step)));
    }

    /// The user's moves.
    pub fn play(&mut self, moves: &str) {
        for san in moves.split_whitespace() {
            let mv = self.model.document.position().parse_san(san).unwrap();
            self.act(Action::Move(mv));
        }
    }

    /// The computer has found this move; whether it makes it yet is up to the model.
    pub fn decide(&mut self, san: &str) {
        self.decide_with(san, |_| {});
    }

    pub fn decide_with(&mut self, san: &str, adjust: impl FnOnce(&mut Reply)) {
        let job = &self.jobs[&Lane::Opponent];
        let mut reply = reply(job.question.request().position().parse_san(san).unwrap());
        adjust(&mut reply);
        self.act(Action::Answered(Lane::Opponent, job.id, Answer::Reply(reply)));
    }

    /// The user's and the computer's moves in turn, a second for each of the computer's.
    pub fn exchange(&mut self, moves: &str) {
        for san in moves.split_whitespace() {
            if self.model.thinking().is_some() {
                self.decide(san);
                self.wait(1.0);
            } else {
                self.play(san);
            }
        }
    }

    /// Lets the real engine answer a question that ends by itself.
    pub fn think(&mut self, lane: Lane) {
        let job = self.jobs[&lane].clone();
        let answers = std::sync::Mutex::new(Vec::new());
        let tell = |answer| answers.lock().unwrap().push(answer);
        Thinker::default().answer(&job, &Stop::default(), &tell).unwrap();
        for answer in answers.into_inner().unwrap() {
            self.act(Action::Answered(lane, job.id, answer));
        }
    }

    /// Starts again from the last recovery file, as after `kill -9`.
    pub fn crash(&mut self) {
        let stored = Stored {
            session: Some(serde_json::from_str(&self.recovery).unwrap()),
            my_games: self.model.my_games().to_owned(),
            ..Stored::default()
        };
        self.now = Duration::ZERO;
        self.model = Model::new(stored, 2, moment(self.now));
        self.jobs.clear();
        self.act(Action::Tick);
    }

    pub fn fen(&self) -> String {
        self.model.document.position().fen()
    }

    pub fn result(&self) -> GameResult {
        self.model.document.game().result()
    }

    pub fn movetext(&self) -> String {
        movetext(self.model.document.game())
    }

    pub fn banner(&self) -> Option<String> {
        let ending = self.model.ending(self.model.document.cursor())?;
        Some(format!("{}: {}", ending.headline(), ending.reason))
    }

    pub fn notices(&self) -> String {
        self.model.notices.shown().iter().map(|notice| notice.text.clone() + "\n").collect()
    }

    pub fn my_games(&self) -> Vec<String> {
        let text = std::fs::read_to_string(self.model.my_games()).unwrap_or_default();
        pgn::read_str(&text).iter().map(|entry| movetext(entry.game.as_ref().unwrap())).collect()
    }
}

fn movetext(game: &tabiya_core::Game) -> String {
    pgn::write(game).split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

fn reply(mv: tabiya_core::Move) -> Reply {
    Reply { mv, thought: Thought::Book, pause: Duration::ZERO, resigns: false, accepts_draw: false }
}
