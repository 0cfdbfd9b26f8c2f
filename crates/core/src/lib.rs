//! The rules of chess, its notations, game trees and PGN.

mod score;

pub use score::Score;
