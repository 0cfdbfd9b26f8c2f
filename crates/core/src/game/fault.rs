//! The part of a game that could not be read.

use super::NodeId;
use crate::pgn::Problem;

/// Where a line of a PGN game stopped making sense, and the rest of that line.
///
/// ```
/// use tabiya_core::pgn;
///
/// let game = pgn::read_str("1. e4 e5 2. Ke3 {Still here} *").remove(0).game.ok_or("no game")?;
/// assert_eq!(game.main_line().count(), 2);
/// assert_eq!(game.fault().map(|fault| fault.problem().column), Some(13));
/// assert!(pgn::write(&game).contains("Ke3 {Still here}"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
