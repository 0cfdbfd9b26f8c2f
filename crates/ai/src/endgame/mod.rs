//! Exact results for endings of up to five pieces, from tables that are worked out on demand.
//!
//! ```
//! use tabiya_ai::Stop;
//! use tabiya_ai::endgame::{Outcome, Tables};
//! use tabiya_core::Position;
//!
//! let position = Position::from_fen("4k3/8/8/4K3/4P3/8/8/8 w - -")?;
//! let solution = Tables::in_memory().solve(&position, &Stop::default()).unwrap();
//! assert!(matches!(solution.outcome, Outcome::Win(_)));
//! assert_eq!(solution.after(position.parse_san("Kd4")?), Some(Outcome::Draw));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A table says only how fast White mates. Black's wins are in the table with the colours swapped,
//! and a position that neither table knows as a win is drawn.

mod ending;
#[doc(hidden)]
pub mod fuzzing;
mod outcome;
mod placement;
mod prepare;
mod probe;
mod row;
mod solver;
mod table;
mod tables;
#[cfg(test)]
pub(crate) mod tests;

pub use ending::{Ending, Unsolvable};
pub use outcome::{Outcome, Solution, Wdl};
pub use prepare::{Estimate, PrepareError};
pub use tables::Tables;
