//! Puzzles: finding them in games, rating them, and keeping many in little memory.

mod lichess;
mod material;
mod mine;
mod rating;
mod set;
#[cfg(test)]
mod tests;
mod theme;

use serde::{Deserialize, Serialize};
use tabiya_core::{Move, Position};

pub use lichess::{BadRow, CSV_HEADER};
pub use mine::Miner;
pub use set::Puzzles;
pub use theme::{Theme, Themes};

use crate::moves::{after, read_moves, write_moves};
use crate::schedule::{Item, Kind};

/// A mistake and the line that punishes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Puzzle {
    start: Position,
    /// The mistake, then the solution: legal in turn, and at least two.
    moves: Vec<Move>,
    /// On the scale of Lichess's puzzles; 0 if it has none.
    pub rating: u16,
    /// What it is about.
    pub themes: Themes,
}

impl Puzzle {
    /// An unrated puzzle with no themes. `None` unless `moves` are a legal move of the opponent's
    /// and at least one of the solver's.
    pub fn new(start: Position, moves: Vec<Move>) -> Option<Self> {
        moves.iter().try_fold(start, |position, &mv| position.play(mv).ok())?;
        (moves.len() >= 2).then_some(Self { start, moves, rating: 0, themes: Themes::default() })
    }

    /// The position before the opponent's mistake.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The mistake, then the solution.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The position that the solver faces.
    pub fn position(&self) -> Position {
        self.start.play_unchecked(self.moves[0])
    }

    /// The solver's moves, with the replies between them.
    pub fn solution(&self) -> &[Move] {
        &self.moves[1..]
    }

    /// The position after the last move.
    pub fn end(&self) -> Position {
        after(&self.start, &self.moves)
    }

    /// Its place on the schedule.
    pub fn item(&self) -> Item {
        Item::new(Kind::Puzzle, &self.position())
    }
}

/// A puzzle as the log holds it: whole, so that it comes back whatever becomes of its file.
#[derive(Serialize, Deserialize)]
struct Stored {
    fen: String,
    moves: String,
    rating: u16,
    themes: String,
}

impl From<Puzzle> for Stored {
    fn from(Puzzle { start, moves, rating, themes }: Puzzle) -> Self {
        let (fen, moves) = (start.fen(), write_moves(&start, &moves));
        Self { fen, moves, rating, themes: themes.to_string() }
    }
}

impl TryFrom<Stored> for Puzzle {
    type Error = Box<dyn std::error::Error>;

    fn try_from(Stored { fen, moves, rating, themes }: Stored) -> Result<Self, Self::Error> {
        let start = Position::from_fen(&fen)?;
        let puzzle = Self::new(start, read_moves(&start, &moves)?).ok_or("a move is missing")?;
        Ok(Self {
            rating,
            themes: themes.split(' ').filter_map(Theme::from_tag).collect(),
            ..puzzle
        })
    }
}
