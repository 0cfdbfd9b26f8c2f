//! What can be exported, how, and how much of it.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::Path;

use serde::{Deserialize, Serialize};
use tabiya_core::{Color, Game, NodeId};

use crate::heading::Heading;
use crate::notation::{self, nodes};
use crate::{Badge, BoardTheme, BoardView, Picture, PieceSet, animation, html, pdf};

/// The most games, or problems of a worksheet, in one file.
pub const MAX_GAMES: usize = 2_000;
/// The most half-moves in one file, variations included.
const MAX_MOVES: usize = 300_000;
/// The most bytes of comments and tags in one file.
const MAX_TEXT: usize = 4_000_000;
/// The width of a PNG.
pub const PNG_PIXELS: u32 = 1200;

/// A kind of file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    #[default]
    Pdf,
    Html,
    Gif,
    Svg,
    Png,
}

impl Format {
    pub const ALL: [Self; 5] = [Self::Pdf, Self::Html, Self::Gif, Self::Svg, Self::Png];

    /// By the name's ending, in either case.
    pub fn of(path: &Path) -> Option<Self> {
        let ending = path.extension()?.to_str()?.to_ascii_lowercase();
        let ending = if ending == "htm" { "html" } else { &ending };
        Self::ALL.into_iter().find(|format| format.extension() == ending)
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Pdf => "pdf",
            Self::Html => "html",
            Self::Gif => "gif",
            Self::Svg => "svg",
            Self::Png => "png",
        }
    }

    /// Whether a file can hold more than one game.
    pub fn holds_many(self) -> bool {
        matches!(self, Self::Pdf | Self::Html)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

/// Where a PDF has diagrams, besides those marked with `[#]` and a start that is not the usual one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Diagrams {
    /// At the key moments of a game that has no marks, or at the end of a lone game with neither.
    #[default]
    Auto,
    /// Nowhere.
    Marked,
    /// After the main line's worst and best moves, by the glyphs of a review or an annotator.
    KeyMoments,
    /// Wherever arrows or circles are drawn.
    Arrows,
}

#[derive(Clone)]
pub struct Options {
    /// Heads a PDF or a web page. It may be empty.
    pub title: String,
    pub paper: Paper,
    pub diagrams: Diagrams,
    /// Overrules a game's `Orientation` tag, and a worksheet's side to move.
    pub bottom: Option<Color>,
    /// The squares of all but a PDF, which has its own for print.
    pub theme: BoardTheme,
    /// A PDF takes only our own sets, and the default for any other.
    pub pieces: PieceSet,
    pub coordinates: bool,
    /// The half-moves before the position of an SVG or a PNG. `None` is the main line's end.
    pub ply: Option<usize>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            title: String::new(),
            paper: Paper::default(),
            diagrams: Diagrams::default(),
            bottom: None,
            theme: BoardTheme::default(),
            pieces: PieceSet::builtin(),
            coordinates: true,
            ply: None,
        }
    }
}

impl Options {
    pub(crate) fn bottom_of(&self, game: &Game) -> Color {
        self.bottom.or(game.orientation()).unwrap_or(Color::White)
    }

    /// The board after a move, with all that is drawn on it.
    pub(crate) fn view<'a>(&self, game: &'a Game, id: NodeId) -> BoardView<'a> {
        let node = &game[id];
        BoardView {
            bottom: self.bottom_of(game),
            theme: self.theme,
            coordinates: self.coordinates,
            shapes: &node.notes().shapes,
            badge: Badge::of(node),
            ..BoardView::of(node.position(), node.mv())
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("there is nothing to export")]
    Empty,
    #[error("one export holds at most {0}")]
    TooLarge(&'static str),
    #[error("the game has only {0} half-moves")]
    NoSuchPly(usize),
    #[error("the export was cancelled")]
    Cancelled,
    #[error("the file could not be made: {0}")]
    Failed(String),
}

impl ExportError {
    /// More than [`MAX_GAMES`].
    pub const TOO_MANY_GAMES: Self = Self::TooLarge("2,000 games or positions");

    pub(crate) fn failed(error: impl ToString) -> Self {
        Self::Failed(error.to_string())
    }
}

/// Is told the share of the work that is done, and may cancel the rest.
pub type Progress<'a> = &'a mut dyn FnMut(f32) -> ControlFlow<()>;

pub(crate) fn report(progress: Progress, done: f32, total: usize) -> Result<(), ExportError> {
    progress(done / total as f32).continue_value().ok_or(ExportError::Cancelled)
}

/// A finished file.
#[derive(Debug)]
pub struct Exported {
    pub bytes: Vec<u8>,
    /// The characters that no built-in font has, and that came out as boxes.
    pub(crate) missing: BTreeSet<char>,
}

impl Exported {
    /// What the user should know of the file, if anything.
    pub fn warning(&self) -> Option<String> {
        let examples: String = self.missing.iter().take(8).collect();
        (!examples.is_empty()).then(|| {
            format!("the built-in fonts lack some characters, such as {examples}, so they show as boxes; a web page has them all")
        })
    }
}

impl From<Vec<u8>> for Exported {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes, missing: BTreeSet::new() }
    }
}

/// No more games than one file may hold. They are counted as they come, so that a huge file is
/// refused before it has been read.
#[derive(Clone, Debug, Default)]
pub struct Games {
    games: Vec<Game>,
    moves: usize,
    text: usize,
}

impl Games {
    pub fn push(&mut self, game: Game) -> Result<(), ExportError> {
        self.text += game.tags().iter().map(|(_, value)| value.len()).sum::<usize>();
        self.text += game.faults().map(|fault| fault.text().len()).sum::<usize>();
        for node in nodes(&game).map(|id| &game[id]) {
            self.moves += usize::from(node.mv().is_some());
            self.text += node.notes().before.len() + node.notes().comment.len();
        }
        if self.games.len() == MAX_GAMES {
            return Err(ExportError::TOO_MANY_GAMES);
        } else if self.moves > MAX_MOVES {
            return Err(ExportError::TooLarge("300,000 half-moves"));
        } else if self.text > MAX_TEXT {
            return Err(ExportError::TooLarge("4 MB of comments and tags"));
        }
        self.games.push(game);
        Ok(())
    }

    pub fn as_slice(&self) -> &[Game] {
        &self.games
    }

    /// The games as one file; or the first of them, unless the format
    /// [holds many](Format::holds_many).
    pub fn export(
        &self,
        format: Format,
        options: &Options,
        progress: Progress,
    ) -> Result<Exported, ExportError> {
        let first = self.games.first().ok_or(ExportError::Empty)?;
        match format {
            Format::Pdf => pdf::book(&self.games, options, progress),
            Format::Html => html::page(&self.games, options, progress),
            Format::Gif => animation::gif(first, options, progress),
            Format::Svg | Format::Png => {
                let id = match options.ply {
                    None => first.line_end(NodeId::ROOT),
                    Some(ply) => notation::line_from(first, NodeId::ROOT)
                        .nth(ply)
                        .ok_or_else(|| ExportError::NoSuchPly(first.main_line().count()))?,
                };
                let picture = Picture::new(&options.view(first, id), &options.pieces);
                Ok(match format {
                    Format::Png => picture.png(PNG_PIXELS).map_err(ExportError::failed)?,
                    _ => picture.svg(&Caption::of(first, id))?.into_bytes(),
                }
                .into())
            }
        }
    }

    /// A PDF with the start of each game as a problem, and its moves as the answer.
    pub fn worksheet(
        &self,
        options: &Options,
        progress: Progress,
    ) -> Result<Exported, ExportError> {
        match self.games.is_empty() {
            true => Err(ExportError::Empty),
            false => pdf::worksheet(&self.games, options, progress),
        }
    }
}

/// What an SVG says of its position, to a screen reader or a search.
#[derive(Clone, Debug)]
pub struct Caption {
    pub(crate) title: String,
    pub(crate) description: String,
}

impl Caption {
    pub fn of(game: &Game, id: NodeId) -> Self {
        let (node, title) = (&game[id], Heading::of(game).title);
        Self {
            title: if title.is_empty() { "Chess position".into() } else { title },
            description: format!("{}\n{}", node.position().fen(), node.notes().comment),
        }
    }
}
