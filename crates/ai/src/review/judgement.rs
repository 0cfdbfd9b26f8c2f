//! What a review can say of a move.

use std::fmt;

use tabiya_core::{Nag, Score};

use super::measure::win_percent;

/// A move worth remarking on. The first three go by the points of win% that it loses, or by
/// the forced mate that it allows or lets go.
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
    /// The best move, not an obvious one, where any other would have been a blunder; or a mistake,
    /// if few players would find it.
    OnlyMove,
}

impl Judgement {
    pub(super) const ALL: [Self; 5] =
        [Self::Inaccuracy, Self::Mistake, Self::Blunder, Self::MissedMate, Self::OnlyMove];

    /// Lichess's judgement of a move that takes the mover's score from `before` to `after`.
    pub(super) fn of_scores(before: Score, after: Score) -> Option<Self> {
        // A mate matters less where the game is decided without it.
        let of_mate = |lead: i32| match lead {
            1000.. => Self::Inaccuracy,
            701.. => Self::Mistake,
            _ => Self::Blunder,
        };
        match (before, after) {
            (Score::Centipawns(own), Score::Mate(..=0)) => Some(of_mate(own.saturating_neg())),
            (Score::Mate(1..), Score::Centipawns(own)) => Some(of_mate(own)),
            _ => Self::of_drop(win_percent(before) - win_percent(after)),
        }
    }

    pub(super) fn of_drop(points: f32) -> Option<Self> {
        match points {
            15.0.. => Some(Self::Blunder),
            10.0.. => Some(Self::Mistake),
            5.0.. => Some(Self::Inaccuracy),
            _ => None,
        }
    }

    /// The word for it in files and JSON, such as `missed-mate`.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
            Self::MissedMate => "missed-mate",
            Self::OnlyMove => "only-move",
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

#[cfg(test)]
mod tests {
    use Judgement::{Blunder, Inaccuracy, Mistake};
    use Score::{Centipawns, Mate};

    use super::*;

    #[test]
    fn a_mate_allowed_or_lost_is_judged_by_how_the_game_stands_without_it() {
        for (lead, expected) in [(0, Blunder), (700, Blunder), (701, Mistake), (1000, Inaccuracy)] {
            assert_eq!(Judgement::of_scores(Centipawns(-lead), Mate(-1)), Some(expected));
            assert_eq!(Judgement::of_scores(Mate(7), Centipawns(lead)), Some(expected));
        }
        assert_eq!(Judgement::of_scores(Mate(2), Mate(-2)), Some(Blunder));
        assert_eq!(Judgement::of_scores(Mate(-9), Mate(-1)), None);
        assert_eq!(Judgement::of_scores(Mate(2), Mate(9)), None);
    }
}
