//! The reader's limits for one game, which no edit may pass: the game could not be opened again.

use tabiya_core::pgn::{MAX_DEPTH, MAX_GAME_BYTES, MAX_MOVES};
use tabiya_core::{Game, NodeId};

/// Typing in a comment up to this long need not be checked: the margin below covers it.
pub const SHORT_COMMENT: usize = 4096;
/// A quarter is left for the moves, the tags and the layout.
const MOST_TEXT: usize = MAX_GAME_BYTES / 4 * 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Depth,
    Moves,
    Text,
}

pub fn check(game: &Game) -> Result<(), Limit> {
    let (mut moves, mut text) = (0, 0);
    let mut pending = vec![(NodeId::ROOT, 0)];
    while let Some((node, depth)) = pending.pop() {
        if depth > MAX_DEPTH {
            return Err(Limit::Depth);
        }
        let (notes, children) = (game[node].notes(), game[node].children());
        moves += children.len();
        text += notes.before.len() + notes.comment.len();
        let deeper = |(index, &child)| (child, depth + usize::from(index > 0));
        pending.extend(children.iter().enumerate().map(deeper));
    }
    match () {
        _ if moves > MAX_MOVES => Err(Limit::Moves),
        _ if text > MOST_TEXT => Err(Limit::Text),
        _ => Ok(()),
    }
}
