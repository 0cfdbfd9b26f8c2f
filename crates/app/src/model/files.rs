//! Opening, saving, copying and pasting. What cannot be read leaves the board untouched.

use std::path::{Path, PathBuf};

use tabiya_core::{Color, Game, NodeId, pgn, read_fen};

use super::action::{DiskTask, Draft};
use super::document::{Link, Revision, Step};
use super::{Effect, Model};
use tabiya_library::{Locator, Opened, Origin};

const PROBLEMS_SHOWN: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Pgn,
    Fen,
    Png,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Format::Pgn => "pgn",
            Format::Fen => "fen",
            Format::Png => "png",
        }
    }

    fn names(self, path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(self.extension()))
    }
}

/// Why the user is asked for a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save(Format),
    Pieces,
    Engine,
}

impl Purpose {
    pub fn title(self) -> &'static str {
        match self {
            Purpose::Open => "Open a game or position",
            Purpose::Save(Format::Pgn) => "Save the game",
            Purpose::Save(Format::Fen) => "Save the position",
            Purpose::Save(Format::Png) => "Export the board",
            Purpose::Pieces => "Choose a folder of twelve pieces",
            Purpose::Engine => "Choose a UCI engine",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfExists {
    Ask,
    Replace,
    Append,
}

/// A question that a file operation waits on.
#[derive(Clone, Debug, PartialEq)]
pub enum Prompt {
    Exists(Format, PathBuf),
    /// Another program changed the game in this file.
    Changed(PathBuf),
    /// No native dialog can open; the path is a suggestion.
    TypePath(Purpose, PathBuf),
}

pub enum FileAction {
    Pick(Purpose),
    /// `confirmed`: a native dialog has asked about replacing this very path.
    Picked {
        purpose: Purpose,
        path: PathBuf,
        confirmed: bool,
    },
    Ask(Option<Prompt>),

    Open(PathBuf, Option<Locator>),
    Opened {
        path: PathBuf,
        opened: Box<Opened>,
        from_list: bool,
    },
    LoadFen(String),
    Paste(String),
    CopyFen,
    CopyPgn,

    Save,
    Write(Format, PathBuf, IfExists),
    Saved(Result<(Revision, Origin), Unsaved>),
    Exported(Result<PathBuf, Unsaved>),
    Kept(Revision, Result<Origin, String>),

    ShowMyGames,
    MyGamesFound(bool),
}

pub enum Unsaved {
    Ask(Prompt),
    Failed(String),
}

/// A save must know where the one before it left the game, so saves take turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Saving {
    #[default]
    Idle,
    Busy,
    BusyAndAskedAgain,
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

impl Model {
    pub(super) fn file_action(&mut self, action: FileAction) {
        match action {
            FileAction::Pick(purpose) => {
                self.prompt = None;
                self.effects.push(Effect::Pick(purpose, self.suggested_path(purpose)));
            }
            FileAction::Picked { purpose, path, confirmed } => {
                self.picked(purpose, path, confirmed)
            }
            FileAction::Ask(prompt) => self.prompt = prompt,
            FileAction::Open(path, locator) => self.disk(DiskTask::Open(path, locator)),
            FileAction::Opened { path, opened, from_list } => self.opened(path, *opened, from_list),
            FileAction::LoadFen(fen) => self.load_fen(&fen),
            FileAction::Paste(text) => self.paste(&text),
            FileAction::CopyFen => self.copy("FEN", self.shown().0.fen()),
            FileAction::CopyPgn => self.copy("PGN", pgn::write(self.document.game())),
            FileAction::Save => self.save(),
            FileAction::Write(format, path, if_exists) => self.write(format, path, if_exists),
            FileAction::Saved(outcome) => self.saved(outcome),
            FileAction::Exported(Ok(path)) => {
                self.notices.news(format!("Saved {}", file_name(&path)))
            }
            FileAction::Exported(Err(unsaved)) => self.unsaved(unsaved),
            FileAction::Kept(revision, outcome) => self.kept(revision, outcome),
            FileAction::ShowMyGames => self.show_my_games(),
            FileAction::MyGamesFound(true) => {
                self.effects.push(Effect::ShowList(self.keeper.path.clone()));
            }
            FileAction::MyGamesFound(false) => {
                self.notices.news("No games yet. Every game you play will be kept here.");
            }
        }
    }

    pub(super) fn disk(&mut self, task: DiskTask) {
        self.effects.push(Effect::Disk(Box::new(task)));
    }

    /// The folder last used and, for saving, a name made of the players.
    fn suggested_path(&self, purpose: Purpose) -> PathBuf {
        let folder = self.settings.recent.first().and_then(|path| path.parent());
        let folder = folder.unwrap_or(Path::new("")).to_owned();
        let Purpose::Save(format) = purpose else { return folder };
        let player = |color: Color| {
            let name = self.document.game().tags().get(&color.to_string())?;
            let word: String = name.chars().take_while(|c| c.is_alphanumeric()).take(40).collect();
            (!word.is_empty()).then_some(word)
        };
        let stem = match (format, player(Color::White), player(Color::Black)) {
            (Format::Pgn, Some(white), Some(black)) => format!("{white}-{black}"),
            (Format::Pgn, ..) => "game".into(),
            _ => "position".into(),
        };
        folder.join(stem).with_extension(format.extension())
    }

    fn picked(&mut self, purpose: Purpose, mut path: PathBuf, mut confirmed: bool) {
        self.prompt = None;
        match purpose {
            Purpose::Open => self.disk(DiskTask::Open(path, None)),
            Purpose::Pieces => self.settings.piece_folder = Some(path),
            Purpose::Engine => self.probe(path),
            Purpose::Save(mut format) => {
                if format == Format::Pgn && Format::Fen.names(&path) {
                    format = Format::Fen;
                }
                if !format.names(&path) {
                    path.add_extension(format.extension());
                    confirmed = false;
                }
                // A PGN file may hold a life's games, so replacing one is always asked about.
                let replace = confirmed && format != Format::Pgn;
                self.write(format, path, if replace { IfExists::Replace } else { IfExists::Ask });
            }
        }
    }

    fn opened(&mut self, path: PathBuf, opened: Opened, from_list: bool) {
        self.load(opened.game);
        self.report_problems(&file_name(&path), &opened.problems);
        let revision = self.document.revision();
        let link = opened.origin.map(|origin| Link { origin, revision });
        if path == self.keeper.path {
            self.document.kept = link;
        } else {
            self.document.file = link;
            self.settings.add_recent(&path);
        }
        if opened.more && !from_list {
            self.effects.push(Effect::ShowList(path));
        }
    }

    /// Puts a game on the analysis board.
    pub(super) fn load(&mut self, game: Game) {
        self.replace(game);
        self.bottom = Color::White;
        self.announcement = "Loaded on the analysis board".into();
    }

    fn report_problems(&mut self, source: &str, problems: &[pgn::Problem]) {
        if !problems.is_empty() {
            self.notices.flaw(describe(source, problems));
        }
    }

    fn load_fen(&mut self, fen: &str) {
        match read_fen(fen) {
            Ok((position, notices)) => {
                self.load(Game::new(position));
                for notice in notices {
                    self.notices.flaw(notice.to_string());
                }
            }
            Err(error) => {
                self.notices
                    .error(format!("The FEN is not valid at column {}: {error}", error.column()));
            }
        }
    }

    fn paste(&mut self, text: &str) {
        let mut entries = pgn::read_str(text).into_iter();
        let Some(entry) = entries.next() else {
            return self.notices.error("The clipboard holds neither a FEN nor a PGN.");
        };
        let is_empty = |game: &Game| game[NodeId::ROOT].children().is_empty();
        match entry.game.filter(|game| !(game.fault().is_some() && is_empty(game))) {
            None => self.notices.error(describe("Pasted text", &entry.problems)),
            Some(game) => {
                self.load(game);
                self.document.step(Step::End);
                if self.document.has_moves() {
                    self.document.mark_edited();
                }
                self.report_problems("Pasted text", &entry.problems);
                if let more @ 1.. = entries.len() {
                    self.notices.flaw(format!(
                        "This is the first of {} pasted. To see the rest, open them from a file.",
                        more + 1
                    ));
                }
            }
        }
    }

    fn copy(&mut self, what: &str, text: String) {
        self.effects.push(Effect::Copy(text));
        self.notices.news(format!("{what} copied"));
    }

    fn draft(&self) -> Draft {
        Draft { game: self.document.game().clone(), revision: self.document.revision() }
    }

    fn save(&mut self) {
        match &self.document.file {
            _ if self.saving != Saving::Idle => self.saving = Saving::BusyAndAskedAgain,
            Some(link) => {
                self.saving = Saving::Busy;
                self.disk(DiskTask::Save(self.draft(), link.origin.clone()));
            }
            None if self.document.kept.is_some() && !self.document.played => {
                self.save_in_my_games()
            }
            None => self.file_action(FileAction::Pick(Purpose::Save(Format::Pgn))),
        }
    }

    fn write(&mut self, format: Format, path: PathBuf, if_exists: IfExists) {
        self.prompt = None;
        match format {
            Format::Pgn => {
                self.saving = Saving::Busy;
                self.disk(DiskTask::SaveAs(self.draft(), path, if_exists));
            }
            Format::Fen => {
                let line = self.shown().0.fen() + "\n";
                self.disk(DiskTask::Export(format, line.into_bytes(), path, if_exists));
            }
            Format::Png => self.effects.push(Effect::Picture(path, if_exists)),
        }
    }

    fn saved(&mut self, outcome: Result<(Revision, Origin), Unsaved>) {
        let again = std::mem::take(&mut self.saving) == Saving::BusyAndAskedAgain;
        match outcome {
            Ok((revision, origin)) => {
                self.notices.news(format!("Saved {}", file_name(origin.path())));
                self.settings.add_recent(origin.path());
                self.effects.push(Effect::Rewrote(origin.path().to_owned()));
                if let Some(document) = self.document_of(revision) {
                    document.file = Some(Link { origin, revision });
                }
                if again {
                    self.save();
                }
            }
            Err(unsaved) => self.unsaved(unsaved),
        }
    }

    fn unsaved(&mut self, unsaved: Unsaved) {
        match unsaved {
            Unsaved::Ask(prompt) => self.prompt = Some(prompt),
            Unsaved::Failed(cause) => self.notices.error(cause),
        }
    }
}

fn describe(source: &str, problems: &[pgn::Problem]) -> String {
    let mut problems: Vec<&pgn::Problem> = problems.iter().collect();
    problems.sort_by_key(|problem| !problem.is_error());
    let place = |problem: &&pgn::Problem| {
        format!("line {}, column {}: {}", problem.line, problem.column, problem.message)
    };
    let mut lines: Vec<String> = problems.iter().take(PROBLEMS_SHOWN).map(place).collect();
    if let Some(more @ 1..) = problems.len().checked_sub(PROBLEMS_SHOWN) {
        lines.push(format!("and {more} more"));
    }
    format!("{source}, {}", lines.join(";\n"))
}
