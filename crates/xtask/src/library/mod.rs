//! The explorer's built-in counts, and the index beside Scid's.

pub mod bench;
pub mod counts;
mod games;
