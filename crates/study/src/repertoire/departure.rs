//! Where a game leaves a repertoire.

use std::sync::Arc;

use tabiya_core::{Color, Game, Move, NodeId, Position};

use super::{Repertoire, item_at};
use crate::schedule::Item;

/// One of the two who played a game, as the repertoire's owner sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    User,
    Opponent,
}

/// The move after the last position of a game that a repertoire holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Departure {
    pub node: NodeId,
    /// From 1.
    pub ply: usize,
    pub by: Player,
    /// The position before the move.
    pub position: Position,
    pub mv: Move,
    /// What the repertoire has there. Empty if the line simply ends.
    pub expected: Vec<Move>,
}

impl Departure {
    /// The item that the user got wrong, if they had a move to remember.
    pub fn slip(&self) -> Option<Item> {
        (self.by == Player::User && !self.expected.is_empty()).then(|| item_at(&self.position))
    }
}

impl Repertoire {
    /// Where the main line leaves for good; `None` if it ends inside. A game that transposes back
    /// has not left, and one that was never inside leaves with its first move.
    pub fn departure(&self, game: &Game) -> Option<Departure> {
        let line: Vec<_> = game.main_line().collect();
        let held = line.iter().rposition(|&node| self.holds(game[node].position()));
        let node = *line.get(held.map_or(0, |held| held + 1))?;
        let position = *game[game[node].parent()?].position();
        let by = if position.turn() == self.color() { Player::User } else { Player::Opponent };
        let (ply, mv, expected) = (game[node].ply(), game[node].mv()?, self.moves(&position));
        Some(Departure { node, ply, by, position, mv, expected })
    }

    /// Of the repertoires for `color` that the game enters, the one that it follows furthest.
    pub fn closest<'a>(
        repertoires: &'a [Arc<Self>],
        game: &Game,
        color: Color,
    ) -> Option<(&'a Arc<Self>, Option<Departure>)> {
        let own = repertoires.iter().filter(|repertoire| repertoire.color() == color);
        own.map(|repertoire| (repertoire, repertoire.departure(game)))
            .filter(|(repertoire, left)| {
                left.as_ref().is_none_or(|it| repertoire.holds(&it.position))
            })
            .max_by_key(|(_, departure)| departure.as_ref().map_or(usize::MAX, |it| it.ply))
    }
}
