//! The model at a table of its own: time moves when told, and engines answer when told.

mod annotating;
mod clocks;
mod endgames;
mod engines;
mod filing;
mod helping;
mod monkey;
mod playing;
mod real_files;
mod recovering;
mod reviewing;
mod scoresheet;
mod tabs;
mod training;

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::path::PathBuf;
use std::time::Duration;

use tabiya_ai::Stop;
use tabiya_core::{Color, GameResult, pgn};
use tempfile::TempDir;

use super::action::DiskTask;
use super::board::edit::Edit;
use super::board::moves::Hand;
use super::board::{Board, BoardAction};
use super::boards::{BoardsAction, Placement};
use super::document::{CommentSide, Document, Step};
use super::files::{FileAction, Prompt};
use super::record::RatedGame;
use super::reviews::ReviewTask;
use super::search::{Answer, Job, Lane, Reply, Thought};
use super::session::Recovery;
use super::settings::Settings;
use super::terms::{NewGame, Seat, Side, Start, Style, Timing};
use super::{Action, Effect, Model, Moment, Section};
use crate::look::Sound;
use crate::services::disk;
use crate::services::home::{Folders, Home};
use crate::services::thinker::Thinker;
use crate::services::training::Store;
use crate::words;

pub const COMPUTER: Seat = Seat::Computer { rating: Some(1200), style: Style::AllRounder };

pub struct Table {
    pub model: Model,
    pub folder: TempDir,
    now: Duration,
    jobs: HashMap<Lane, Job>,
    /// What the reviewer was told, and has yet to do.
    reviews: Vec<ReviewTask>,
    sounds: Vec<Sound>,
    rated: Vec<RatedGame>,
    home: Option<Home>,
    /// The latest, which is written only when a test needs it.
    recovery: Option<Box<Recovery>>,
    /// While this is `Some`, the disk is slow and its tasks wait here.
    held: Option<VecDeque<DiskTask>>,
    has_quit: bool,
    training: Store,
    /// Since the first day.
    days: i32,
    seed: u64,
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
        let (home, stored) = Home::open(Folders::under(folder.path()));
        let (now, jobs, sounds, rated, recovery, held, has_quit) = Default::default();
        let training = Store::new(home.folders());
        let model = Model::new(stored, 1, moment(now));
        Table {
            model,
            folder,
            now,
            jobs,
            reviews: Vec::new(),
            sounds,
            rated,
            home: Some(home),
            recovery,
            held,
            has_quit,
            training,
            days: 0,
            seed: 1,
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
        let choices = NewGame { near: Seat::Person, far, side: Side::White, start, timing };
        self.boards(BoardsAction::NewGame(choices));
    }

    pub fn act(&mut self, action: Action) {
        let mut next = Vec::new();
        let today = moment(self.now).today + jiff::Span::new().days(self.days);
        for effect in self.model.update(action, Moment { now: self.now, today }) {
            match effect {
                Effect::Search(lane, job) => drop(self.jobs.insert(lane, *job)),
                Effect::Stop(lane) => drop(self.jobs.remove(&lane)),
                Effect::Review(task) => self.reviews.push(task),
                Effect::Sound(sound, _) => self.sounds.push(sound),
                Effect::Rate(game) => self.rated.push(game),
                Effect::Remember(recovery) => self.recovery = Some(recovery),
                Effect::RememberAndQuit(recovery) => {
                    let written = self.home.as_mut().unwrap().remember(&recovery);
                    next.push(Action::File(FileAction::Remembered(
                        written.map_err(|it| it.to_string()),
                    )));
                }
                Effect::Training(task) => {
                    let posted = RefCell::new(&mut next);
                    self.training.carry_out(*task, &|action| posted.borrow_mut().push(action));
                }
                Effect::CloseWindow => self.has_quit = true,
                Effect::Disk(task) => match &mut self.held {
                    Some(held) => held.push_back(*task),
                    None => next.push(disk::carry_out(*task)),
                },
                _ => {}
            }
        }
        next.into_iter().for_each(|action| self.act(action));
    }

    /// Lets a slow disk do its oldest task. The model has yet to hear of it.
    pub fn disk_works(&mut self) -> Option<Action> {
        self.held.as_mut()?.pop_front().map(disk::carry_out)
    }

    pub fn board(&self) -> &Board {
        self.model.board().unwrap()
    }

    pub fn document(&self) -> &Document {
        self.board().document()
    }

    pub fn hand(&self) -> Hand {
        self.board().hand(self.model.settings())
    }

    pub fn countdown(&self) -> Option<Duration> {
        self.board().countdown(self.model.env())
    }

    pub fn thinking(&self) -> Option<Color> {
        self.board().thinking(self.model.env())
    }

    pub fn prompt(&self) -> Option<Prompt> {
        self.model.files().prompt().cloned()
    }

    pub fn on_board(&mut self, action: BoardAction) {
        self.act(Action::Board(self.board().id(), action));
    }

    /// Does something that takes a game out of the rating, and confirms that.
    pub fn unrated(&mut self, action: BoardAction) {
        self.on_board(action);
        self.on_board(BoardAction::AnswerUnrating(true));
    }

    pub fn boards(&mut self, action: BoardsAction) {
        self.act(Action::Boards(action));
    }

    pub fn open(&mut self, path: impl Into<PathBuf>) {
        self.file(FileAction::Open(path.into(), None, Placement::NewTab));
    }

    pub fn save(&mut self) {
        self.file(FileAction::Save(self.board().id()));
    }

    pub fn file(&mut self, action: FileAction) {
        self.act(Action::File(action));
    }

    pub fn configure(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = Box::new(self.model.settings().clone());
        change(&mut settings);
        self.act(Action::Configure(settings));
    }

    pub fn comment(&mut self, text: &str) {
        self.on_board(BoardAction::Edit(Edit::Comment(
            self.document().cursor(),
            CommentSide::After,
            text.into(),
        )));
    }

    pub fn wait(&mut self, seconds: f64) {
        self.now += Duration::from_secs_f64(seconds);
        self.act(Action::Tick);
    }

    pub fn step(&mut self, step: Step, times: usize) {
        (0..times).for_each(|_| self.on_board(BoardAction::Step(step)));
    }

    /// The user's moves.
    pub fn play(&mut self, moves: &str) {
        for san in moves.split_whitespace() {
            let mv = self.board().shown().0.parse_san(san).unwrap();
            self.on_board(BoardAction::Move(mv));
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
            if self.thinking().is_some() {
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
        Thinker::new(Stop::default()).answer(&job, &Stop::default(), &tell).unwrap();
        for answer in answers.into_inner().unwrap() {
            self.act(Action::Answered(lane, job.id, answer));
        }
    }

    /// Starts again from the last recovery file, as after `kill -9`.
    pub fn crash(&mut self) {
        let mut home = self.home.take().unwrap();
        self.recovery.take().iter().for_each(|recovery| home.remember(recovery).unwrap());
        drop(home);
        let (home, stored) = Home::open(Folders::under(self.folder.path()));
        (self.home, self.now, self.has_quit) = (Some(home), Duration::ZERO, false);
        self.seed += 1;
        self.model = Model::new(stored, self.seed, moment(self.now));
        self.held.iter_mut().for_each(VecDeque::clear);
        self.jobs.clear();
        self.act(Action::Tick);
    }

    pub fn fen(&self) -> String {
        self.document().position().fen()
    }

    pub fn result(&self) -> GameResult {
        self.document().game().result()
    }

    pub fn movetext(&self) -> String {
        movetext(self.document().game())
    }

    pub fn banner(&self) -> Option<String> {
        let ending = self.board().ending(self.document().cursor(), self.model.settings())?;
        Some(format!("{}: {}", words::headline(ending.result, None), ending.reason))
    }

    pub fn notices(&self) -> String {
        let notices = &self.model.env().notices;
        let all = notices.problems(self.model.board().map(Board::id)).chain(notices.news());
        all.map(|message| format!("{message}\n")).collect()
    }

    pub fn my_games(&self) -> Vec<String> {
        let text = std::fs::read_to_string(self.model.my_games().path()).unwrap_or_default();
        pgn::read_str(&text).iter().map(|entry| movetext(entry.game.as_ref().unwrap())).collect()
    }
}

fn movetext(game: &tabiya_core::Game) -> String {
    pgn::write(game).split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

fn reply(mv: tabiya_core::Move) -> Reply {
    Reply { mv, thought: Thought::Book, pause: Duration::ZERO, resigns: false, accepts_draw: false }
}
