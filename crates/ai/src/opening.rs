//! Opening names, by position, so that transpositions count.
//!
//! The table is Lichess's `chess-openings` (CC0), as the `esca` crate carries it.

use std::fmt;

use tabiya_core::{Game, NodeId, Position};

/// No line in the table is longer than this, even after a few wasted moves.
const LAST_NAMED_MOVE: u32 = 30;

/// A named position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Opening {
    /// The code in the Encyclopaedia of Chess Openings, such as `B90`.
    pub eco: &'static str,
    /// `Family: Variation, Subvariation`, or as much of that as applies.
    pub name: &'static str,
}

impl Opening {
    /// The name without its variation, such as `Sicilian Defense`.
    pub fn family(&self) -> &'static str {
        self.name.split_once(':').map_or(self.name, |(family, _)| family)
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.eco, self.name)
    }
}

/// The name of this very position, if it has one.
pub fn of_position(position: &Position) -> Option<Opening> {
    if position.fullmove_number() > LAST_NAMED_MOVE {
        return None;
    }
    let named = esca::openings::lookup(&esca::Position::from_fen(&position.fen()).ok()?)?;
    Some(Opening { eco: named.eco, name: named.name })
}

/// The last named position on the way to `node`, that node included.
///
/// ```
/// use tabiya_core::{NodeId, pgn};
///
/// let game = pgn::read_str("1. Nf3 c5 2. e4 *").remove(0).game.ok_or("no game")?;
/// let opening = tabiya_ai::opening::of_line(&game, game.line_end(NodeId::ROOT));
/// assert_eq!(opening.map(|opening| opening.family()), Some("Sicilian Defense"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn of_line(game: &Game, node: NodeId) -> Option<Opening> {
    std::iter::successors(Some(node), |&id| game[id].parent())
        .find_map(|id| of_position(game[id].position()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(moves: &str) -> Option<String> {
        let mut game = Game::default();
        let end = moves.split(' ').fold(NodeId::ROOT, |at, san| {
            game.play(at, game[at].position().parse_san(san).unwrap()).unwrap()
        });
        of_line(&game, end).map(|opening| opening.to_string())
    }

    #[test]
    fn a_line_keeps_its_last_name() {
        let najdorf = "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Ke2 Kd7";
        assert_eq!(name(najdorf).unwrap(), "B90 Sicilian Defense: Najdorf Variation");
        assert_eq!(of_position(&Position::initial()), None);
    }

    #[test]
    fn transpositions_count() {
        assert_eq!(name("c4 e6 Nc3 Bb4 d4 Nf6").unwrap(), "E20 Nimzo-Indian Defense");
    }

    #[test]
    fn castling_and_en_passant_do_not_hide_a_name() {
        let berlin = name("e4 e5 Nf3 Nc6 Bb5 Nf6 O-O Nxe4").unwrap();
        assert!(berlin.starts_with("C67 Ruy Lopez: Berlin Defense"), "{berlin}");
        assert_eq!(name("e4 Nf6 e5 Ne4 d4 f5"), name("e4 Nf6 e5 Ne4"));
    }
}
