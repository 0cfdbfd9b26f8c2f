//! What a puzzle is about.

use std::fmt;

use tabiya_ai::review::{Reason, motifs};
use tabiya_core::{Position, Role};

use super::Puzzle;
use crate::mistake::Mistake;

/// The most pieces, kings and pawns aside, that an endgame has.
const ENDGAME_PIECES: usize = 4;

/// A kind of puzzle. After a change here, the built-in puzzles must be packed again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Theme {
    HangingPiece,
    Fork,
    Pin,
    Skewer,
    DiscoveredAttack,
    RemovedDefender,
    TrappedPiece,
    Promotion,
    BackRankMate,
    MateInOne,
    MateInTwo,
    Mate,
    /// Wins material, by whatever means.
    Advantage,
    Endgame,
}

impl Theme {
    /// Every theme, in order.
    pub const ALL: [Self; 14] = [
        Self::HangingPiece,
        Self::Fork,
        Self::Pin,
        Self::Skewer,
        Self::DiscoveredAttack,
        Self::RemovedDefender,
        Self::TrappedPiece,
        Self::Promotion,
        Self::BackRankMate,
        Self::MateInOne,
        Self::MateInTwo,
        Self::Mate,
        Self::Advantage,
        Self::Endgame,
    ];

    /// Lichess's tag for it.
    pub fn tag(self) -> &'static str {
        self.words().0
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::HangingPiece => ("hangingPiece", "Hanging piece"),
            Self::Fork => ("fork", "Fork"),
            Self::Pin => ("pin", "Pin"),
            Self::Skewer => ("skewer", "Skewer"),
            Self::DiscoveredAttack => ("discoveredAttack", "Discovered attack"),
            Self::RemovedDefender => ("capturingDefender", "Removing the defender"),
            Self::TrappedPiece => ("trappedPiece", "Trapped piece"),
            Self::Promotion => ("promotion", "Promotion"),
            Self::BackRankMate => ("backRankMate", "Back-rank mate"),
            Self::MateInOne => ("mateIn1", "Mate in one"),
            Self::MateInTwo => ("mateIn2", "Mate in two"),
            Self::Mate => ("mate", "Mate"),
            Self::Advantage => ("advantage", "Winning material"),
            Self::Endgame => ("endgame", "Endgame"),
        }
    }

    /// The theme of one of Lichess's tags, if we have it.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let tag = if tag == "crushing" { "advantage" } else { tag };
        Self::ALL.into_iter().find(|theme| theme.tag() == tag)
    }

    /// The theme that trains a motif of the review's.
    pub fn of(reason: Reason) -> Option<Self> {
        match reason {
            Reason::SmotheredMate => Some(Self::Mate),
            _ => Self::from_tag(reason.puzzle_theme()?),
        }
    }

    /// Whether one of the user's mistakes is a case of it.
    pub(crate) fn suits(self, mistake: &Mistake) -> bool {
        match self {
            Self::Endgame => is_endgame(&mistake.position()),
            _ => mistake.reason.and_then(Self::of) == Some(self),
        }
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.words().1)
    }
}

fn is_endgame(position: &Position) -> bool {
    position.occupied().len() - position.by_role(Role::Pawn).len() - 2 <= ENDGAME_PIECES
}

/// A set of themes. It prints as Lichess's tags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Themes(pub(super) u16);

impl Themes {
    /// What the review recognises in the puzzle's solution.
    pub fn of(puzzle: &Puzzle) -> Self {
        let solution = puzzle.solution();
        let mate = puzzle.end().is_checkmate().then_some(solution.len().div_ceil(2));
        let others = [
            Some(if mate.is_some() { Theme::Mate } else { Theme::Advantage }),
            (mate == Some(1)).then_some(Theme::MateInOne),
            (mate == Some(2)).then_some(Theme::MateInTwo),
            is_endgame(&puzzle.position()).then_some(Theme::Endgame),
        ];
        let motifs = motifs(puzzle.start(), puzzle.moves()[0], solution);
        motifs.into_iter().map(Theme::of).chain(others).flatten().collect()
    }

    /// Whether `theme` is one of them.
    pub fn contains(self, theme: Theme) -> bool {
        self.0 & 1 << theme as u16 != 0
    }

    /// The themes, the most particular first.
    pub fn iter(self) -> impl Iterator<Item = Theme> {
        Theme::ALL.into_iter().filter(move |&theme| self.contains(theme))
    }
}

impl FromIterator<Theme> for Themes {
    fn from_iter<I: IntoIterator<Item = Theme>>(themes: I) -> Self {
        Self(themes.into_iter().fold(0, |bits, theme| bits | 1 << theme as u16))
    }
}

impl fmt::Display for Themes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(Theme::tag).collect::<Vec<_>>().join(" "))
    }
}
