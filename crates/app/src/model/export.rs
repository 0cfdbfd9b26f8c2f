//! The Export dialog: what is being exported, as what, and how far that has come.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tabiya_core::{Color, Game};
use tabiya_diagram::{Caption, Diagrams, Format, Games, Picture};
use tabiya_study::mistake::Mistake;
use tabiya_study::puzzle::Theme;
use tabiya_study::repertoire::Repertoire;

use super::Effect;
use super::board::Board;
use super::boards::Boards;
use super::document::BoardId;
use super::env::Env;
use super::files::Purpose;
use super::library::Picked;
use super::message::Message;

/// The sizes of worksheet on offer, in problems: whole pages.
pub const WORKSHEET_SIZES: [usize; 4] = [6, 12, 24, 48];
pub const PUZZLE_RATINGS: RangeInclusive<u16> = 600..=2200;

/// What the dialog is opened for, other than a board.
pub enum Material {
    /// Of a collection, with its name.
    Games(String, Picked),
    Repertoire(Arc<Repertoire>),
    Mistakes(Vec<Mistake>),
    /// The built-in ones, at first for this rating.
    Puzzles(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Book,
    Worksheet,
    WebPage,
    Animation,
    Picture,
}

/// The material as it was when the dialog opened. A game may go on behind it.
#[derive(Default)]
pub struct Contents {
    pub games: Games,
    /// The same with the reviews that are kept outside their file, if there are any.
    pub reviewed: Option<Games>,
    /// Only for a board.
    pub picture: Option<(Picture, Caption)>,
    /// None is empty.
    pub problem_sets: Vec<ProblemSet>,
}

pub struct ProblemSet {
    pub source: ProblemSource,
    pub problems: Vec<Game>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum ProblemSource {
    /// Those that the user trains.
    OwnMistakes,
    /// Set-up positions, and those with a diagram mark.
    Marked,
    MistakesOf(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choices {
    pub kind: Kind,
    pub title: String,
    pub diagrams: Diagrams,
    /// `None` leaves it to each game.
    pub bottom: Option<Color>,
    pub with_reviews: bool,
    /// The rating and theme of built-in puzzles, which take the place of any problem set.
    pub puzzles: Option<(u16, Option<Theme>)>,
    /// An index into [`Contents::problem_sets`].
    pub problem_set: usize,
    pub most_problems: usize,
    /// A picture is an SVG, and not a PNG.
    pub vector: bool,
}

impl Choices {
    pub fn format(&self) -> Format {
        match self.kind {
            Kind::Book | Kind::Worksheet => Format::Pdf,
            Kind::WebPage => Format::Html,
            Kind::Animation => Format::Gif,
            Kind::Picture if self.vector => Format::Svg,
            Kind::Picture => Format::Png,
        }
    }
}

#[derive(Debug, PartialEq)]
pub enum Stage {
    Gathering,
    Choosing,
    /// Asks whether to replace this file.
    Exists(PathBuf),
    /// With the share that is done.
    Writing(f32),
    Failed(String),
    /// With what the user should know of the file.
    Written(PathBuf, Option<String>),
}

pub struct Draft {
    /// Those that suit the material.
    pub kinds: &'static [Kind],
    pub choices: Choices,
    /// `None` until it is gathered, and if that failed.
    pub contents: Option<Arc<Contents>>,
    pub stage: Stage,
}

pub enum ExportAction {
    Open(Material),
    OpenBoard(BoardId),
    Choose(Choices),
    /// Asks for a path.
    Save,
    /// `replace`: the user has agreed to replace this very path.
    Write {
        path: PathBuf,
        replace: bool,
    },
    /// Goes back to the choices.
    Cancel,
    Close,
    CopyImage(BoardId),
    Gathered(Ticket, Result<Contents, String>),
    Reached(Ticket, Stage),
}

/// Tells the answers to the latest task from those to earlier ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ticket(u64);

/// Each but the last stops the one before it.
pub enum ExportTask {
    Gather(Ticket, Material),
    GatherBoard(Ticket, BoardId),
    Write(Ticket, Box<Order>),
    Stop,
    CopyImage(BoardId),
}

pub struct Order {
    pub contents: Arc<Contents>,
    pub choices: Choices,
    pub path: PathBuf,
    pub replace: bool,
    /// Decides which puzzles are set.
    pub seed: u64,
}

#[derive(Default)]
pub struct Export {
    draft: Option<Draft>,
    ticket: Ticket,
    /// Where the last export went.
    folder: Option<PathBuf>,
}

impl Export {
    /// The dialog is open while there is one.
    pub fn draft(&self) -> Option<&Draft> {
        self.draft.as_ref()
    }

    pub(super) fn update(&mut self, action: ExportAction, boards: &Boards, env: &mut Env) {
        match (action, &mut self.draft) {
            (ExportAction::Open(material), _) => {
                self.draft = Some(Draft::of(&material));
                self.start(|ticket| ExportTask::Gather(ticket, material), env);
            }
            (ExportAction::OpenBoard(id), _) => {
                self.draft = boards.get(id).map(Draft::of_board);
                self.start(|ticket| ExportTask::GatherBoard(ticket, id), env);
            }
            (ExportAction::CopyImage(board), _) => {
                env.effect(Effect::Export(ExportTask::CopyImage(board)));
            }
            // A file that was finished in spite of Cancel must not go unmentioned.
            (ExportAction::Reached(ticket, Stage::Written(path, _)), _)
                if ticket != self.ticket =>
            {
                env.tell(Message::Saved(path));
            }
            (ExportAction::Gathered(ticket, _) | ExportAction::Reached(ticket, _), _)
                if ticket != self.ticket => {}
            (_, None) => {}

            (ExportAction::Gathered(_, Ok(contents)), Some(draft)) => {
                (draft.contents, draft.stage) = (Some(Arc::new(contents)), Stage::Choosing);
            }
            (ExportAction::Gathered(_, Err(cause)), Some(draft)) => {
                draft.stage = Stage::Failed(cause);
            }
            (ExportAction::Reached(_, stage), Some(draft)) => draft.stage = stage,
            (ExportAction::Choose(choices), Some(draft)) => draft.choices = choices,
            (ExportAction::Save, Some(draft)) => {
                let recent = env.settings.recent.first().and_then(|path| path.parent());
                let folder = self.folder.as_deref().or(recent).unwrap_or(Path::new(""));
                let place = folder.join(draft.file_name());
                env.effect(Effect::Pick(Purpose::Export(draft.choices.format()), place));
            }
            (ExportAction::Write { path, replace }, Some(draft)) => {
                let Some(order) = draft.order(path, replace, env.random.u64(..)) else { return };
                draft.stage = Stage::Writing(0.0);
                self.folder = order.path.parent().map(Path::to_owned);
                self.start(|ticket| ExportTask::Write(ticket, Box::new(order)), env);
            }
            (ExportAction::Cancel, Some(draft)) if draft.contents.is_some() => {
                draft.stage = Stage::Choosing;
                self.start(|_| ExportTask::Stop, env);
            }
            (ExportAction::Cancel | ExportAction::Close, Some(_)) => {
                self.draft = None;
                self.start(|_| ExportTask::Stop, env);
            }
        }
    }

    fn start(&mut self, task: impl FnOnce(Ticket) -> ExportTask, env: &mut Env) {
        self.ticket.0 += 1;
        env.effect(Effect::Export(task(self.ticket)));
    }
}

impl Draft {
    fn new(kinds: &'static [Kind], title: &str, bottom: Option<Color>) -> Draft {
        let choices = Choices {
            kind: kinds[0],
            title: title.into(),
            diagrams: Diagrams::default(),
            bottom,
            with_reviews: false,
            puzzles: None,
            problem_set: 0,
            most_problems: WORKSHEET_SIZES[1],
            vector: false,
        };
        Draft { kinds, choices, contents: None, stage: Stage::Gathering }
    }

    fn of_board(board: &Board) -> Draft {
        use Kind::*;
        match board.exercise() {
            // Its game would give the answer away.
            Some(_) => Draft::new(&[Picture], "", None),
            None => Draft::new(
                &[Book, Worksheet, WebPage, Animation, Picture],
                "",
                Some(board.bottom()),
            ),
        }
    }

    fn of(material: &Material) -> Draft {
        const FOR_GAMES: &[Kind] = &[Kind::Book, Kind::Worksheet, Kind::WebPage];
        let mut draft = match material {
            Material::Games(_, games) if games.numbers.len() == 1 => {
                Draft::new(&[Kind::Book, Kind::Worksheet, Kind::WebPage, Kind::Animation], "", None)
            }
            Material::Games(name, _) => Draft::new(FOR_GAMES, name, None),
            Material::Repertoire(it) => Draft::new(FOR_GAMES, &it.name(), Some(it.color())),
            Material::Mistakes(_) | Material::Puzzles(_) => {
                Draft::new(&[Kind::Worksheet], "", None)
            }
        };
        if let Material::Puzzles(rating) = material {
            let rating = (rating / 100 * 100).clamp(*PUZZLE_RATINGS.start(), *PUZZLE_RATINGS.end());
            draft.choices.puzzles = Some((rating, None));
        }
        draft
    }

    /// Whether there is something to make a file of.
    pub fn is_ready(&self) -> bool {
        self.contents.as_ref().is_some_and(|contents| {
            let has_problems = self.choices.puzzles.is_some() || !contents.problem_sets.is_empty();
            self.choices.kind != Kind::Worksheet || has_problems
        })
    }

    /// A name that lacks the format's ending gets it, so no export ever replaces a file of games.
    fn order(&self, mut path: PathBuf, mut replace: bool, seed: u64) -> Option<Order> {
        let format = self.choices.format();
        if Format::of(&path) != Some(format) {
            path.add_extension(format.extension());
            replace = false;
        }
        let contents = self.contents.clone().filter(|_| self.is_ready())?;
        Some(Order { contents, choices: self.choices.clone(), path, replace, seed })
    }

    /// From the title, or else the players, in letters that every file system takes.
    fn file_name(&self) -> String {
        let game = self.contents.as_ref().and_then(|contents| contents.games.as_slice().first());
        let surname = |color: Color| game?.tags().get(&color.to_string())?.split(',').next();
        let players = surname(Color::White).zip(surname(Color::Black));
        let stem = match (self.choices.kind, self.choices.title.trim(), players) {
            (Kind::Picture, ..) => "position".into(),
            (Kind::Worksheet, "", _) => "worksheet".into(),
            (Kind::Worksheet, title, _) if self.kinds.len() > 1 => {
                format!("{title} worksheet")
            }
            (_, "", Some((white, black))) => format!("{white}-{black}"),
            (_, title, _) => title.into(),
        };
        let is_safe = |letter: &char| letter.is_alphanumeric() || " -_".contains(*letter);
        let stem: String = stem.chars().filter(is_safe).take(60).collect();
        let stem = if stem.trim().is_empty() { "game" } else { stem.trim() };
        format!("{stem}.{}", self.choices.format().extension())
    }
}
