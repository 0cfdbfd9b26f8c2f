//! Game review: which moves were mistakes, what was better, and why.
//!
//! [`review`] searches a game's main line, [`Review::apply`] writes the findings into the game as
//! ordinary annotations, and [`Summary::of`] reads them back. [`judge_move`] does the same for a
//! single move.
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

mod annotate;
mod crew;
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
    Ok(survey.map(|survey| Review::of(&survey)))
}
