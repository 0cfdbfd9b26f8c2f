//! Game review: which moves were mistakes, what was better, and why.
//!
//! [`review`] searches a game's main line, [`Review::apply`] writes the findings into the game as
//! ordinary annotations, and [`Summary::of`] reads them back. [`judge_move`] does the same for a
//! single move.

mod annotate;
mod explain;
mod judgement;
mod look;
mod measure;
mod motif;
mod outlook;
mod record;
mod remark;
mod sequence;
mod summary;
mod survey;
#[doc(hidden)]
pub mod unstable;
mod verdict;

use tabiya_core::Game;

pub use annotate::Review;
pub use judgement::Judgement;
pub use measure::win_percent;
pub use summary::{Judged, Summary};
pub use verdict::{Verdict, judge_move};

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
/// `progress` is told, from any of those threads, how much is done out of a total that stays the
/// same. The answer is `None` if `stop` was raised.
pub fn review(
    game: &Game,
    engines: &mut [Box<dyn Engine>],
    depth: Depth,
    stop: &Stop,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Option<Review>, EngineError> {
    let survey = survey::Survey::of(game, engines, depth, stop, progress)?;
    Ok(survey.map(|survey| Review::of(&survey)))
}
