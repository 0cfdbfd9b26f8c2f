//! Game review: which moves were mistakes, what was better, and why.
//!
//! [`review`] searches a game's main line, [`Review::apply`] writes the findings into the game as
//! ordinary annotations, and [`Summary::of`] and [`Finding::all`] read them back. [`judge_move`]
//! does the same for a single move.
//!
//! ```
//! use tabiya_ai::review::{Depth, Judgement, Summary, review};
//! use tabiya_ai::{Builtin, Engine, Stop};
//!
//! let pgn = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";
//! let mut game = tabiya_core::pgn::read_str(pgn).remove(0).game.unwrap();
//! let mut engines: [Box<dyn Engine>; 1] = [Box::new(Builtin::new(16, 1))];
//! let review = review(&game, &mut engines, Depth::Quick, &Stop::default(), &|_, _| {})?;
//! review.expect("nobody cancelled it").apply(&mut game);
//!
//! let last = Summary::of(&game).unwrap().judged.pop().unwrap();
//! assert_eq!(last.judgement, Judgement::Blunder);
//! assert!(game[last.node].notes().comment.contains("This allows mate in one, Qxf7#."));
//! # Ok::<(), tabiya_ai::EngineError>(())
//! ```

mod analysis;
mod annotate;
mod assessment;
mod comment;
mod doubt;
mod explain;
mod finding;
mod judgement;
mod measure;
mod motif;
mod odds;
mod reason;
mod record;
mod sequence;
mod summary;
mod survey;
#[doc(hidden)]
pub mod unstable;
mod verdict;
mod workers;

use tabiya_core::{Game, Move, Position};

pub use annotate::Review;
pub use finding::Finding;
pub use judgement::Judgement;
pub use measure::win_percent;
pub use odds::Odds;
pub use reason::{Explanation, Kind, Reason};
pub use summary::{Judged, Summary, is_reviewed};
pub use verdict::{Verdict, judge_move};

use self::sequence::{Sequence, Step};
use crate::{Engine, EngineError, Stop};

/// How hard a review looks. The limits are in nodes, so a busy computer gives the same result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Depth {
    /// Seconds for a game.
    #[default]
    Quick,
    /// Eight times as long.
    Deep,
}

/// Reviews the main line, with each of `engines` on a thread of its own. Their number changes the
/// time taken and not the result.
///
/// `progress` is told how much is done out of a total that stays the
/// same. The answer is `None` if `stop` was raised.
pub fn review(
    game: &Game,
    engines: &mut [Box<dyn Engine>],
    depth: Depth,
    stop: &Stop,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Option<Review>, EngineError> {
    let survey = survey::Survey::of(game, engines, depth, stop, progress)?;
    Ok(survey.map(Review::of))
}

/// The motifs of `line`, which answers `mv` in `position`, with the one that a player would name
/// first. Every mate has [`Reason::Mate`], and as on Lichess only a pin to the king counts.
///
/// ```
/// use tabiya_ai::review::{Reason, motifs};
///
/// let position = tabiya_core::Position::from_fen("6k1/p4ppp/8/8/8/8/8/4R1K1 b - - 0 1")?;
/// let mv = position.parse_san("a6")?;
/// let mate = position.play(mv)?.parse_san("Re8#")?;
/// assert_eq!(motifs(&position, mv, &[mate]), [Reason::BackRankMate, Reason::Mate]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn motifs(position: &Position, mv: Move, line: &[Move]) -> Vec<Reason> {
    let Some(previous) = Step::new(*position, mv) else { return Vec::new() };
    let line = Sequence::new(Some(previous), previous.after, line);
    let mate = motif::mate(&line, 1).filter(|_| line.ends_in_mate());
    let mates = mate.into_iter().flat_map(|mate| [mate.reason, Reason::Mate]);
    let mut tactics = explain::material::ranked_tactics(&line, false);
    tactics.extend(motif::tactics(&line));
    tactics.retain(|tactic| {
        let king = line.position(tactic.ply + 1).king(!line.attacker());
        tactic.reason != Reason::Pin || tactic.arrows.iter().any(|&(_, target)| target == king)
    });
    let mut reasons = Vec::new();
    for reason in mates.chain(tactics.iter().map(|tactic| tactic.reason)) {
        if !reasons.contains(&reason) {
            reasons.push(reason);
        }
    }
    reasons
}
