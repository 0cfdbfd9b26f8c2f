//! The user's choices. Field names are the stored format: add freely, never rename.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tabiya_ai::pool::Program;
use tabiya_core::pgn::Charset;
use tabiya_diagram::{Paper, PieceStyle};
use tabiya_library::PlayerName;

use super::import::Account;
use super::library::explorer::Source;
use super::terms::NewGame;
use crate::look::BoardTheme;

pub const LINES: RangeInclusive<usize> = 1..=5;
pub const ZOOM: RangeInclusive<f32> = 0.75..=3.0;
pub const SMALLEST_WINDOW: [f32; 2] = [640.0, 480.0];
const RECENT_FILES: usize = 10;
pub const DEFAULT_NAME: &str = "Player";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub appearance: Appearance,
    pub board_theme: BoardTheme,
    pub piece_style: PieceStyle,
    /// Overrules the style.
    pub piece_folder: Option<PathBuf>,
    pub coordinates: bool,
    pub animate: bool,
    pub blindfold: bool,
    pub zoom: f32,
    pub window_size: [f32; 2],
    pub maximized: bool,
    pub paper: Paper,

    pub volume: f32,
    pub muted: bool,

    pub name: String,
    /// What else the user is called in their games.
    pub other_names: Vec<String>,
    /// The latest import first.
    pub accounts: Vec<Account>,
    pub auto_queen: bool,
    pub premoves: bool,
    /// Threefold repetition and fifty moves must be claimed, as under FIDE.
    pub claim_draws: bool,
    /// With two players, the side to move sits at the bottom.
    pub turn_board: bool,
    pub human_pace: bool,
    pub computer_resigns: bool,
    pub coach: bool,
    pub show_thinking: bool,
    pub new_game: NewGame,

    pub lines: usize,
    /// The engine that analyses and reviews; `None` is the built-in one.
    pub analyst: Option<PathBuf>,
    pub engines: Vec<EngineSpec>,

    /// The files of the Games section, besides "My games".
    pub collections: Vec<PathBuf>,
    pub explorer: Source,
    /// The Polyglot book that the explorer offers.
    pub book: Option<PathBuf>,

    pub recent: Vec<PathBuf>,
    /// The encodings that the user chose for files, by name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub encodings: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Appearance {
    System,
    Light,
    Dark,
}

/// Another UCI engine, with the options that the user changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EngineSpec {
    pub name: String,
    pub path: PathBuf,
    /// As the user typed them.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub arguments: String,
    pub options: BTreeMap<String, String>,
}

impl EngineSpec {
    /// An engine that has not told its name yet goes by that of its file.
    pub fn at(path: &Path) -> EngineSpec {
        let mut name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if let Some(initial) = name.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        EngineSpec {
            name,
            path: path.to_owned(),
            arguments: String::new(),
            options: BTreeMap::new(),
        }
    }

    pub fn program(&self) -> Program {
        let mut program = Program::new(&self.path);
        program.args = split_arguments(&self.arguments).map(Into::into).collect();
        program.options.clone_from(&self.options);
        program
    }
}

/// Spaces divide arguments, except within double quotes. Nothing else is special, since paths hold
/// backslashes and apostrophes.
fn split_arguments(text: &str) -> impl Iterator<Item = String> {
    let mut is_quoted = false;
    let divides = move |letter: char| {
        is_quoted ^= letter == '"';
        letter.is_whitespace() && !is_quoted
    };
    text.split(divides).filter(|word| !word.is_empty()).map(|word| word.replace('"', ""))
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            appearance: Appearance::System,
            board_theme: BoardTheme::default(),
            piece_style: PieceStyle::default(),
            piece_folder: None,
            coordinates: true,
            animate: true,
            blindfold: false,
            zoom: 1.0,
            window_size: [1080.0, 720.0],
            maximized: false,
            paper: Paper::default(),
            volume: 0.7,
            muted: false,
            name: DEFAULT_NAME.into(),
            other_names: Vec::new(),
            accounts: Vec::new(),
            auto_queen: false,
            premoves: true,
            claim_draws: false,
            turn_board: false,
            human_pace: true,
            computer_resigns: true,
            coach: false,
            show_thinking: false,
            new_game: NewGame::default(),
            lines: 3,
            analyst: None,
            engines: Vec::new(),
            collections: Vec::new(),
            explorer: Source::default(),
            book: None,
            recent: Vec::new(),
            encodings: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// All that the user is called.
    pub fn names(&self) -> Vec<String> {
        let names = [&self.name].into_iter().chain(&self.other_names);
        names.filter(|name| !name.trim().is_empty()).cloned().collect()
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.names().iter().any(|known| known.trim().to_lowercase() == name.trim().to_lowercase())
    }

    pub fn add_name(&mut self, name: &str) {
        if !name.trim().is_empty() && !self.has_name(name) {
            self.other_names.push(name.trim().to_owned());
        }
    }

    /// Brings every number into its range, since people edit the file by hand.
    pub fn in_range(mut self) -> Settings {
        self.zoom = self.zoom.clamp(*ZOOM.start(), *ZOOM.end());
        self.lines = self.lines.clamp(*LINES.start(), *LINES.end());
        self.volume = self.volume.clamp(0.0, 1.0);
        for (side, least) in self.window_size.iter_mut().zip(SMALLEST_WINDOW) {
            *side = side.clamp(least, 8192.0);
        }
        self
    }

    /// Whether a game's player is the user, who may have played before choosing a name.
    pub fn is_user(&self, player: &str) -> bool {
        let is_called = |name: &String| PlayerName::new(name).matches(player);
        player == DEFAULT_NAME || self.names().iter().any(is_called)
    }

    pub fn engine(&self, path: &Path) -> EngineSpec {
        let known = self.engines.iter().find(|engine| engine.path == path);
        known.cloned().unwrap_or_else(|| EngineSpec::at(path))
    }

    /// The engine that analyses and reviews, unless it is the built-in one.
    pub fn analyst(&self) -> Option<EngineSpec> {
        self.analyst.as_deref().map(|path| self.engine(path))
    }

    pub fn set_engine(&mut self, engine: EngineSpec) {
        match self.engines.iter_mut().find(|known| known.path == engine.path) {
            Some(known) => *known = engine,
            None => self.engines.push(engine),
        }
    }

    /// `None` leaves it to a guess.
    pub fn encoding_of(&self, path: &Path) -> Option<Charset> {
        self.encodings.get(&*path.to_string_lossy())?.parse().ok()
    }

    pub fn set_encoding(&mut self, path: &Path, charset: Option<Charset>) {
        let path = path.to_string_lossy().into_owned();
        match charset {
            Some(charset) => self.encodings.insert(path, charset.to_string()),
            None => self.encodings.remove(&path),
        };
    }

    pub fn add_recent(&mut self, path: &Path) {
        // JSON cannot hold a path that is not Unicode.
        if path.to_str().is_some() {
            self.recent.retain(|recent| recent != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(RECENT_FILES);
        }
    }
}
