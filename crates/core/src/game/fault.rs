//! The part of a game that could not be read.

use super::NodeId;
use crate::pgn::Problem;

/// Where a line of a PGN game stopped making sense, and the rest of that line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub(crate) node: NodeId,
    pub(crate) problem: Problem,
    pub(crate) text: String,
}

impl Fault {
    /// The last position that was read.
    pub fn node(&self) -> NodeId {
        self.node
    }

    /// What is wrong, and where it stood in the file.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The unread text, which is written back with the game: after the node if the line ends
    /// there, and as a variation if it has been played on.
    pub fn text(&self) -> &str {
        &self.text
    }
}
