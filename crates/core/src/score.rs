//! What a position is worth.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

/// An evaluation, from a side that each user of the type names.
///
/// Scores order from worst to best: a near mate against that side, a distant one, centipawns, a
/// distant mate for it, a near one.
///
/// ```
/// use tabiya_core::Score;
///
/// assert!(Score::Mate(-3) < Score::Centipawns(-900));
/// assert!(Score::Mate(5) < Score::Mate(2));
/// assert_eq!(Score::Centipawns(35).to_string(), "+0.35");
/// assert_eq!((-Score::Mate(3)).to_string(), "#-3");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// An advantage in hundredths of a pawn.
    Centipawns(i32),
    /// Mate in so many moves, negative for the side that gets mated. Zero: it is mated already.
    Mate(i32),
}

impl Score {
    fn rank(self) -> (i8, i64) {
        match self {
            Self::Mate(moves) if moves > 0 => (1, -i64::from(moves)),
            Self::Mate(moves) => (-1, -i64::from(moves)),
            Self::Centipawns(centipawns) => (0, i64::from(centipawns)),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The other side's score. `Mate(0)` has no sign and stays as it is: who is mated shows on the
/// board, so test for checkmate before changing sides.
impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Centipawns(centipawns) => Self::Centipawns(centipawns.saturating_neg()),
            Self::Mate(moves) => Self::Mate(moves.saturating_neg()),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Mate(moves) => format!("#{moves}"),
            Self::Centipawns(0) => "0.00".to_owned(),
            Self::Centipawns(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
        })
    }
}
