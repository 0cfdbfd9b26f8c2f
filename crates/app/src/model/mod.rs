//! The state of the app and the actions that change it.
//!
//! Nothing here draws, reads a clock or touches a file: time and the random seed come in, and
//! [`Effect`]s go out. Each part has private fields and its own `update`; [`Model`] only routes.

pub mod action;
pub mod board;
pub mod boards;
pub mod date;
pub mod document;
pub mod engines;
pub mod env;
pub mod export;
pub mod files;
pub mod import;
pub mod insights;
pub mod library;
pub mod message;
pub mod moves;
pub mod my_games;
pub mod notice;
pub mod record;
pub mod reviews;
pub mod search;
pub mod session;
pub mod settings;
pub mod splice;
pub mod tables;
pub mod terms;
#[cfg(test)]
pub mod tests;
pub mod training;
pub mod typed;

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tabiya_library::import::Connection;

pub use self::action::{Action, Effect};
use self::board::Board;
use self::boards::Boards;
use self::engines::Engines;
use self::env::Env;
pub use self::env::Moment;
use self::export::Export;
use self::files::Files;
use self::import::Imports;
use self::insights::Insights;
use self::library::Library;
use self::message::Message;
use self::my_games::MyGames;
use self::record::Record;
use self::reviews::Reviews;
use self::search::Answer;
use self::session::{Recovery, Session};
use self::settings::Settings;
use self::tables::Solver;
use self::training::Training;

/// The parts of the window that the rail chooses from. The names are part of the recovery format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Section {
    #[default]
    Play,
    Analyse,
    Games,
    Train,
    Insights,
}

impl Section {
    pub const ALL: &[Section] =
        &[Section::Play, Section::Analyse, Section::Games, Section::Train, Section::Insights];
}

/// What earlier runs left behind.
#[derive(Default)]
pub struct Stored {
    pub settings: Settings,
    pub record: Record,
    /// One for each window that was open, the latest first.
    pub recoveries: Vec<Recovery>,
    pub my_games: PathBuf,
    /// The folder of pasted collections that have no file of their own yet.
    pub pasted: PathBuf,
    /// How the environment would have imports connect.
    pub connection: Connection,
    /// What went wrong in reading it.
    pub warnings: Vec<String>,
}

pub struct Model {
    env: Env,
    boards: Boards,
    files: Files,
    my_games: MyGames,
    library: Library,
    engines: Engines,
    export: Export,
    imports: Imports,
    insights: Insights,
    training: Training,
    solver: Solver,
    reviews: Reviews,
    /// What was last sent to the disk.
    stored_settings: Settings,
    stored_session: Option<Session>,
}

impl Model {
    pub fn new(stored: Stored, seed: u64, moment: Moment) -> Model {
        let mut env = Env::new(stored.settings.in_range(), stored.record, seed, moment);
        let mut boards = Boards::new(&mut env);
        let mut my_games = MyGames::new(stored.my_games.clone());
        for (index, recovery) in stored.recoveries.iter().enumerate() {
            my_games.restore(&recovery.session.my_games, &recovery.games);
            match index {
                0 => boards.restore(&recovery.session.boards, &recovery.games, &mut env),
                _ => boards.adopt(&recovery.session.boards, &recovery.games, &mut env),
            }
        }
        let reviews = Reviews::restore(&stored.recoveries, &mut env);
        stored.warnings.into_iter().for_each(|warning| env.tell(Message::Warning(warning)));
        Model {
            stored_settings: env.settings.clone(),
            library: Library::new(stored.my_games.clone(), stored.pasted.clone(), &env.settings),
            stored_session: None,
            imports: Imports::new(&stored.my_games, stored.connection),
            insights: Insights::default(),
            training: Training::new(stored.my_games.clone(), &env),
            env,
            files: Files::new(stored.my_games, stored.pasted, boards.play().id()),
            boards,
            my_games,
            engines: Engines::default(),
            export: Export::default(),
            solver: Solver::default(),
            reviews,
        }
    }

    pub fn env(&self) -> &Env {
        &self.env
    }

    pub fn settings(&self) -> &Settings {
        &self.env.settings
    }

    pub fn section(&self) -> Section {
        self.boards.section()
    }

    pub fn boards(&self) -> &Boards {
        &self.boards
    }

    /// The board on screen, unless the section has none.
    pub fn board(&self) -> Option<&Board> {
        self.boards.shown()
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    pub fn my_games(&self) -> &MyGames {
        &self.my_games
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn engines(&self) -> &Engines {
        &self.engines
    }

    pub fn export(&self) -> &Export {
        &self.export
    }

    pub fn training(&self) -> &Training {
        &self.training
    }

    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    pub fn reviews(&self) -> &Reviews {
        &self.reviews
    }

    pub fn imports(&self) -> &Imports {
        &self.imports
    }

    pub fn insights(&self) -> &Insights {
        &self.insights
    }

    /// My games first.
    pub fn collections(&self) -> Vec<PathBuf> {
        self.library.collections(self.settings()).map(PathBuf::from).collect()
    }

    /// Whether a game is being written.
    pub fn is_saving(&self) -> bool {
        self.boards.is_saving() || self.my_games.is_writing()
    }

    pub fn update(&mut self, action: Action, moment: Moment) -> Vec<Effect> {
        self.env.advance(moment);
        self.env.then(action);
        while let Some(action) = self.env.next_action() {
            self.route(action);
            self.boards.settle(&mut self.env);
            self.training.settle(&mut self.boards, self.reviews.revision(), &mut self.env);
        }
        self.my_games.settle(&mut self.env);
        self.library.settle(&mut self.boards, self.reviews.revision(), &mut self.env);
        self.reviews.settle(&self.boards, &mut self.env);
        match self.section() {
            Section::Insights => {
                self.insights.settle(self.collections(), self.reviews.revision(), &mut self.env)
            }
            _ => self.insights.refresh(),
        }
        let is_saving = self.is_saving();
        let quits = self.files.is_ready_to_quit(is_saving);
        // The recovery file comes first: it must know of a write before that begins.
        let mut effects = self.store();
        effects.append(&mut self.env.take_effects());
        effects.extend(quits.then(|| Effect::RememberAndQuit(Box::new(self.recovery()))));
        effects
    }

    fn route(&mut self, action: Action) {
        let Model { env, boards, files, my_games, library, engines, .. } = self;
        match action {
            Action::Tick => {}
            Action::Board(id, action) => boards.act(id, action, env),
            Action::Boards(action) => boards.update(action, env),
            // A notice holds even if its question has passed.
            Action::Answered(_, _, Answer::Notice(text)) => env.tell(Message::Warning(text)),
            Action::Answered(lane, id, answer) => boards.answered(lane, id, answer, env),
            Action::File(action) => files.update(action, boards, my_games, env),
            Action::MyGames(action) => my_games.update(action, boards, env),
            Action::Library(action) => {
                if matches!(action, library::LibraryAction::Changed(_)) {
                    self.insights.refresh();
                }
                library.update(action, boards, env);
            }
            Action::Import(action) => self.imports.update(action, env),
            Action::Insights(action) => self.insights.update(action, env),
            Action::Engines(action) => engines.update(action, env),
            Action::Export(action) => self.export.update(action, boards, env),
            Action::Training(action) => self.training.update(action, boards, env),
            Action::Solver(action) => self.solver.update(action, boards, env),
            Action::Reviews(action) => self.reviews.update(action, boards, env),
            Action::Configure(settings) => env.settings = settings.in_range(),
            Action::Adjust(change) => {
                change(&mut env.settings);
                env.settings = env.settings.clone().in_range();
            }
            Action::UsePieces(folder) => {
                env.notices.resolve(message::Topic::Pieces);
                env.settings.piece_folder = Some(folder);
            }
            Action::Rated(record) => env.record = record,
            Action::Tell(message) => env.tell(message),
            Action::Resolved(topic) => env.notices.resolve(topic),
            Action::Dismiss(message) => env.notices.dismiss(&message),
        }
    }

    /// The effects that bring the settings and the recovery file up to date.
    fn store(&mut self) -> Vec<Effect> {
        let mut effects = Vec::new();
        if self.env.settings != self.stored_settings {
            self.stored_settings = self.env.settings.clone();
            effects.push(Effect::StoreSettings(Box::new(self.stored_settings.clone())));
        }
        let recovery = self.recovery();
        if self.stored_session.as_ref() != Some(&recovery.session) {
            self.stored_session = Some(recovery.session.clone());
            effects.push(Effect::Remember(Box::new(recovery)));
        }
        effects
    }

    pub fn recovery(&self) -> Recovery {
        let mut games = session::Games::default();
        let boards = self.boards.save(&mut games, self.env.now);
        Recovery {
            session: Session {
                boards,
                my_games: self.my_games.save(&mut games),
                review_all: self.reviews.save(),
            },
            games,
        }
    }

    /// How soon time alone changes something, if it will.
    pub fn next_tick(&self) -> Option<Duration> {
        let deadlines = [
            self.boards.deadline(&self.env),
            self.my_games.deadline(),
            self.files.reading().deadline(self.env.now),
            self.env.notices.next_expiry(),
        ];
        deadlines.into_iter().flatten().min().map(|due| due.saturating_sub(self.env.now))
    }
}
