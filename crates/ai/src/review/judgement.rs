//! What a review can say of a move.

use std::fmt;

use tabiya_core::Nag;

/// A move worth remarking on. The first three go by the points of win% that it loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Judgement {
    /// Loses 5 points or more.
    Inaccuracy,
    /// Loses 10 points or more.
    Mistake,
    /// Loses 15 points or more.
    Blunder,
    /// Lets a short forced mate go, without being a mistake or a blunder.
    MissedMate,
    /// The best move, not an obvious one, where any other would have been a blunder.
    OnlyMove,
}

impl Judgement {
    pub(super) const ALL: [Self; 5] =
        [Self::Inaccuracy, Self::Mistake, Self::Blunder, Self::MissedMate, Self::OnlyMove];

    pub(super) fn of_drop(points: f32) -> Option<Self> {
        match points {
            15.0.. => Some(Self::Blunder),
            10.0.. => Some(Self::Mistake),
            5.0.. => Some(Self::Inaccuracy),
            _ => None,
        }
    }

    /// The glyph that stands for it in PGN.
    pub fn nag(self) -> Nag {
        match self {
            Self::Inaccuracy | Self::MissedMate => Nag::DUBIOUS,
            Self::Mistake => Nag::MISTAKE,
            Self::Blunder => Nag::BLUNDER,
            Self::OnlyMove => Nag::ONLY_MOVE,
        }
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Inaccuracy => "Inaccuracy",
            Self::Mistake => "Mistake",
            Self::Blunder => "Blunder",
            Self::MissedMate => "Missed mate",
            Self::OnlyMove => "Only move",
        })
    }
}
