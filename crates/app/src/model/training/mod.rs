//! The Train section: the user's history, the session in hand, and the slow work around them.

mod job;
mod message;
mod repertoires;
mod run;

use std::path::PathBuf;
use std::sync::Arc;

use jiff::civil::{Date, date};
use tabiya_ai::Stop;
use tabiya_core::{Color, Game, Move, Position};
use tabiya_study::history::{Event, History, Source};
use tabiya_study::mistake::Mistake;
use tabiya_study::repertoire::Repertoire;
use tabiya_study::schedule::{Day, Item};
use tabiya_study::session::Plan;
use tabiya_study::trainer::{Overview, Trainer};

pub use self::job::{FileUse, Job};
pub use self::message::TrainingMessage;
pub use self::repertoires::{Finding, Inspection};
pub use self::run::{Outcome, Run};
use super::boards::{Boards, BoardsAction};
use super::env::Env;
use super::settings::Settings;
use super::terms::Terms;
use super::{Action, Effect, Section};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TrainPage {
    #[default]
    Today,
    Mistakes,
    Repertoires,
    Puzzles,
    Endgames,
}

pub enum TrainingAction {
    /// Goes to a page of the section.
    Show(TrainPage),
    /// Goes to the section, and begins.
    Start(Plan),
    /// Sets the session's next task, or ends it.
    Next,
    Stop,
    /// Goes through the session's file from its beginning.
    StartOver,
    /// Opens the exercise's line in a tab.
    Analyse,
    Record(Event),
    /// A game has just been reviewed on a board, and is in this file if in any.
    Reviewed(Arc<Game>, Option<PathBuf>),
    OpenGame(Item),
    /// The game of a mistake is on screen; the mistake is at this ply.
    GameOpened(usize),

    UseFile(FileUse, PathBuf),
    /// Ends the job. Puzzles that have been found are set.
    StopJob,
    /// The share of the job that is done, and how many puzzles it has found.
    Working(u64, f32, usize),
    Worked(u64, Option<Plan>),

    /// Shows one repertoire, or the list.
    Inspect(Option<Source>),
    Inspected(u64, Finding),
    /// Adds the moves from a position to a repertoire, whose file is made if need be.
    AddLine(Source, Position, Vec<Move>),
    OpenLine(Color, Position, Vec<Move>),
    Spar(Arc<Repertoire>),

    Loaded(Box<Loaded>),
    /// What the user's games give to train.
    Scanned(Vec<Event>),
}

pub enum TrainingTask {
    /// Reads the log and the repertoires.
    Load,
    Log(Day, Vec<Event>),
    AddLine(Source, Position, Vec<Move>),
    /// Looks through the user's games for mistakes and slips.
    Scan(Scan),
    OpenGame(Box<Mistake>, Vec<PathBuf>),
    Work(u64, FileUse, PathBuf, Stop),
    /// Finds a repertoire's gaps for a rating, and then its refuted moves.
    Inspect(u64, Arc<Repertoire>, u32, Stop),
}

pub struct Loaded {
    pub trainer: Trainer,
    /// The repertoires that could not be read, each with the cause.
    pub unreadable: Vec<(Source, String)>,
}

pub struct Scan {
    /// "My games" comes first.
    pub files: Vec<PathBuf>,
    pub settings: Box<Settings>,
    pub repertoires: Vec<Arc<Repertoire>>,
    /// Grows when reviews are made that are in no file.
    pub reviews: u64,
}

/// How far the reading of the log has come.
enum Loading {
    NotBegun,
    /// With the events since it began, which it will lack, and whether to read once more.
    UnderWay {
        since: Vec<(Day, Event)>,
        again: bool,
    },
    Done,
}

pub struct Training {
    my_games: PathBuf,
    trainer: Trainer,
    unreadable: Vec<(Source, String)>,
    loading: Loading,
    /// What was on screen after the last action.
    section: Option<Section>,
    /// The count of reviews that the last scan knew, unless another is wanted.
    scanned: Option<u64>,
    today: Day,
    /// Worked out only while it may be wanted.
    overview: Option<Overview>,
    /// Grows with each change to the history or the repertoires.
    revision: u64,
    page: TrainPage,
    run: Option<Run>,
    /// Of the last session, until the user turns to something else.
    outcome: Option<Outcome>,
    /// The mistake that was last dropped, for a change of mind.
    dropped: Option<Item>,
    job: Option<Job>,
    inspection: Option<Inspection>,
}

/// The side that the user played, if the game tells.
pub fn users_side(game: &Game, settings: &Settings) -> Option<Color> {
    let is_user = |color: &Color| {
        game.tags().get(&color.to_string()).is_some_and(|name| settings.is_user(name))
    };
    match Terms::of(game, settings) {
        Some(terms) => terms.lone_person(),
        None => Color::ALL.into_iter().find(is_user),
    }
}

fn day_of(today: Date) -> Day {
    Day((today.duration_since(date(1970, 1, 1)).as_hours() / 24) as i32)
}

fn ask(task: TrainingTask, env: &mut Env) {
    env.effect(Effect::Training(Box::new(task)));
}

impl Training {
    pub(super) fn new(my_games: PathBuf, env: &Env) -> Training {
        Training {
            my_games,
            trainer: Trainer::default(),
            unreadable: Vec::new(),
            loading: Loading::NotBegun,
            section: None,
            scanned: None,
            today: day_of(env.today),
            overview: None,
            revision: 0,
            page: TrainPage::default(),
            run: None,
            outcome: None,
            dropped: None,
            job: None,
            inspection: None,
        }
    }

    pub fn trainer(&self) -> &Trainer {
        &self.trainer
    }

    pub fn history(&self) -> &History {
        &self.trainer.history
    }

    pub fn unreadable(&self) -> &[(Source, String)] {
        &self.unreadable
    }

    pub fn today(&self) -> Day {
        self.today
    }

    pub fn overview(&self) -> Option<&Overview> {
        self.overview.as_ref()
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn page(&self) -> TrainPage {
        self.page
    }

    pub fn run(&self) -> Option<&Run> {
        self.run.as_ref()
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    pub fn dropped(&self) -> Option<Item> {
        self.dropped
    }

    pub fn job(&self) -> Option<&Job> {
        self.job.as_ref()
    }

    pub fn inspection(&self) -> Option<&Inspection> {
        self.inspection.as_ref()
    }

    pub(super) fn update(&mut self, action: TrainingAction, boards: &mut Boards, env: &mut Env) {
        use TrainingAction::*;
        match action {
            Show(page) => {
                self.stop(boards);
                (self.page, self.outcome, self.inspection) = (page, None, None);
                env.then(Action::Boards(BoardsAction::Show(Section::Train)));
            }
            Start(plan) => self.start(plan, boards, env),
            Next => self.next(boards, env),
            Stop => self.stop(boards),
            StartOver => self.start_over(boards, env),
            Analyse => run::analyse(boards, env),
            Record(event) => self.record([event], env),
            Reviewed(game, file) => {
                let Some(color) = users_side(&game, &env.settings) else { return };
                let file = file.filter(|file| *file != self.my_games);
                let events =
                    Event::of_game(&game, color, file.as_deref(), &self.trainer.repertoires);
                self.record(events, env);
            }
            OpenGame(item) => {
                if let Some(mistake) = self.history().mistake(item) {
                    ask(TrainingTask::OpenGame(Box::new(mistake.clone()), self.files(env)), env);
                }
            }
            GameOpened(ply) => run::go_to_ply(ply, boards, env),

            UseFile(what, path) => self.use_file(what, path, env),
            StopJob => self.job.iter().for_each(Job::stop),
            Working(id, share, found) => {
                self.job.iter_mut().for_each(|it| it.hear(id, share, found))
            }
            Worked(id, plan) => self.worked(id, plan, boards, env),

            Inspect(source) => self.inspect(source, env),
            Inspected(id, finding) => {
                self.inspection.iter_mut().for_each(|it| it.hear(id, finding.clone()));
            }
            AddLine(source, start, moves) => {
                ask(TrainingTask::AddLine(source.clone(), start, moves), env);
                self.record([Event::AddRepertoire(source)], env);
                self.load(env);
            }
            OpenLine(color, start, moves) => {
                repertoires::open_line(color, start, &moves, boards, env)
            }
            Spar(repertoire) => boards.spar(repertoire, env),

            Loaded(loaded) => self.loaded(*loaded, env),
            Scanned(events) => self.scanned(events, boards, env),
        }
    }

    /// The files that may hold games of the user's.
    fn files(&self, env: &Env) -> Vec<PathBuf> {
        [&self.my_games].into_iter().chain(&env.settings.collections).cloned().collect()
    }

    /// Adds to the history, and to the log, those of the events that are news.
    fn record(&mut self, events: impl IntoIterator<Item = Event>, env: &mut Env) {
        let (history, today) = (&mut self.trainer.history, self.today);
        let news: Vec<_> = events.into_iter().filter(|event| history.apply(event, today)).collect();
        if news.is_empty() {
            return;
        }
        self.changed();
        if let Loading::UnderWay { since, .. } = &mut self.loading {
            since.extend(news.iter().map(|event| (today, event.clone())));
        }
        ask(TrainingTask::Log(today, news.clone()), env);
        for event in news {
            match event {
                Event::Drop { item } => self.dropped = Some(item),
                Event::Restore { .. } => self.dropped = None,
                Event::AddRepertoire(_) | Event::RemoveRepertoire(_) => self.load(env),
                _ => {}
            }
        }
    }

    fn changed(&mut self) {
        self.overview = None;
        self.revision += 1;
    }

    fn load(&mut self, env: &mut Env) {
        if let Loading::UnderWay { again, .. } = &mut self.loading {
            *again = true;
        } else {
            self.loading = Loading::UnderWay { since: Vec::new(), again: false };
            ask(TrainingTask::Load, env);
        }
    }

    fn loaded(&mut self, loaded: Loaded, env: &mut Env) {
        (self.trainer, self.unreadable) = (loaded.trainer, loaded.unreadable);
        self.scanned = None;
        self.changed();
        self.follow_inspected(env);
        if let Loading::UnderWay { since, again } =
            std::mem::replace(&mut self.loading, Loading::Done)
        {
            since.iter().for_each(|(day, event)| _ = self.trainer.history.apply(event, *day));
            if again {
                self.load(env);
            }
        }
    }

    /// Takes in what the exercise has come to, and keeps the section up to date while it shows.
    pub(super) fn settle(&mut self, boards: &mut Boards, reviews: u64, env: &mut Env) {
        let today = day_of(env.today);
        if std::mem::replace(&mut self.today, today) != today {
            self.changed();
        }
        self.take_results(boards, env);

        // Insights leads to drills of the user's mistakes, which should be known by then.
        let section = boards.section();
        let is_shown = matches!(section, Section::Train | Section::Insights);
        // Another window may have trained meanwhile, and a repertoire may have been edited.
        let has_arrived = self.section.replace(section) != Some(section) && is_shown;
        if has_arrived || matches!(self.loading, Loading::NotBegun) {
            self.load(env);
        }
        if !is_shown || !matches!(self.loading, Loading::Done) {
            return;
        }
        if self.scanned.replace(reviews) != Some(reviews) {
            let (files, settings) = (self.files(env), Box::new(env.settings.clone()));
            let repertoires = self.trainer.repertoires.clone();
            ask(TrainingTask::Scan(Scan { files, settings, repertoires, reviews }), env);
        }
        if self.overview.is_none() && self.run.is_none() {
            self.overview = Some(self.trainer.overview(today));
        }
    }
}
