//! The computer's choice among moves that are equally good.

use std::cmp::Reverse;

use tabiya_ai::Line;
use tabiya_core::{Move, Position, Role, Score, exchange};

use super::explain::takes_opposition;

/// Scores this many centipawns apart count as equal.
const TOLERANCE: i32 = 20;
/// After so many half-moves of manoeuvring, it tries a pawn move.
const PATIENCE: u32 = 4;

/// The move that asks the most of the user. With a mate in sight, that is the fastest or the
/// slowest. In a draw it keeps its pieces, tries something new, and in time advances a pawn.
pub(super) fn choose(history: &[Position], lines: &[Line]) -> Option<Move> {
    let position = history.last()?;
    let dullness = |&mv: &Move| {
        let after = position.play_unchecked(mv);
        let is_exchange = |&reply: &Move| {
            after.captured(reply).is_some() && exchange::of_move(&after, reply) >= 0
        };
        let replies = after.legal_moves();
        let is_advance = position.role_at(mv.from()) == Some(Role::Pawn)
            && position.halfmove_clock() >= PATIENCE;
        (
            Reverse(exchange::of_move(position, mv).max(0)),
            replies.is_empty() || replies.iter().any(is_exchange),
            history.iter().filter(|earlier| earlier.hash() == after.hash()).count(),
            !is_advance,
        )
    };
    best(lines).map(|line| line.moves[0]).min_by_key(dullness)
}

/// The best line whose point is easiest to see.
pub(super) fn refute<'a>(position: &Position, lines: &'a [Line]) -> Option<&'a Line> {
    best(lines).min_by_key(|line| {
        (position.captured(line.moves[0]).is_none(), !takes_opposition(position, line.moves[0]))
    })
}

fn best(lines: &[Line]) -> impl Iterator<Item = &Line> {
    let floor = lines.first().map(|line| match line.score {
        Score::Centipawns(centipawns) => Score::Centipawns(centipawns.saturating_sub(TOLERANCE)),
        mate => mate,
    });
    lines.iter().filter(move |line| Some(line.score) >= floor && !line.moves.is_empty())
}
