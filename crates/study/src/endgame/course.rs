//! The course, and the forms in which a lesson's position is set.

use tabiya_core::{Color, File, Piece, Position, Setup, Square};

use super::judge::Goal;
use super::lessons::LESSONS;
use crate::schedule::{Item, Kind};

/// A group of lessons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Chapter {
    Mates,
    Square,
    Opposition,
    RookPawns,
    Breakthroughs,
    Queen,
    RookAgainstPawn,
    WrongBishop,
    Rooks,
}

/// A position to win or to hold, and how.
#[derive(Debug, PartialEq, Eq)]
pub struct Lesson {
    pub chapter: Chapter,
    pub goal: Goal,
    pub title: &'static str,
    pub text: &'static str,
    /// The pieces and the turn. Changing them makes it a new item of the schedule.
    pub(super) fen: &'static str,
    pub(super) fresh: Fresh,
}

/// Where other positions of a lesson's kind come from.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Fresh {
    /// The same pieces on any squares.
    Anywhere,
    /// The same pieces a few squares off.
    Nearby,
    /// For more pieces than the small tables can check.
    Listed(&'static [&'static str]),
}

/// The form in which a lesson's position is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Original,
    /// On the other wing.
    Mirrored,
    ColorsSwapped,
    /// Another position of its kind, chosen by this seed.
    Fresh(u64),
}

impl Chapter {
    /// Its heading.
    pub fn title(self) -> &'static str {
        match self {
            Self::Mates => "Basic mates",
            Self::Square => "The square of the pawn",
            Self::Opposition => "Opposition and key squares",
            Self::RookPawns => "Rook's pawns",
            Self::Breakthroughs => "Breakthroughs",
            Self::Queen => "Queen against pawn or rook",
            Self::RookAgainstPawn => "Rook against pawn",
            Self::WrongBishop => "The wrong bishop",
            Self::Rooks => "Rook and pawn against rook",
        }
    }
}

impl Lesson {
    /// The whole course in its order, chapter by chapter.
    pub fn all() -> &'static [Self] {
        LESSONS
    }

    /// The lesson that an item of the schedule stands for.
    pub fn of(item: Item) -> Option<&'static Self> {
        LESSONS.iter().find(|lesson| lesson.item() == item)
    }

    /// What the schedule knows it by, in whichever variant it is played.
    pub fn item(&self) -> Item {
        Item::new(Kind::Endgame, &self.position())
    }

    /// Its place in the course, from 0.
    pub fn index(&self) -> usize {
        LESSONS.iter().take_while(|&lesson| lesson != self).count()
    }

    /// Its position, with the user to move.
    pub fn position(&self) -> Position {
        parse(self.fen)
    }
}

pub(super) fn parse(fen: &str) -> Position {
    Position::from_fen(&format!("{fen} - -")).expect("the course's positions are tested")
}

/// A position without special rights, on the other wing and with the other colours as asked.
pub(super) fn turned(position: &Position, mirrored: bool, swapped: bool) -> Position {
    let color = |color: Color| if swapped { !color } else { color };
    let mut setup = Setup { turn: color(position.turn()), ..Setup::empty() };
    for square in position.occupied() {
        let file = if mirrored { File::ALL[7 - square.file().index()] } else { square.file() };
        let rank = square.rank().relative_to(color(Color::White));
        setup.board[Square::new(file, rank).index()] =
            position.piece_at(square).map(|piece| Piece::new(color(piece.color), piece.role));
    }
    setup.position().unwrap_or(*position)
}
