//! Mating a bare king. To the network all such positions are simply won, which shows no way on.

use tabiya_core::{Bitboard, Color, Position, Role, Square};

use super::UNITS_PER_CENTIPAWN;

/// More than the network gives for the material just before, so that the search trades down.
const WON: i32 = 1500;

/// The side that has only its king.
#[inline]
pub(crate) fn bare_side(position: &Position) -> Option<Color> {
    let kings = position.by_role(Role::King);
    Color::ALL.into_iter().find(|&color| (position.by_color(color) & !kings).is_empty())
}

/// The score for the side to move if one side has a bare king and the other can force mate.
#[inline]
pub(super) fn evaluate(position: &Position) -> Option<i32> {
    let loser = bare_side(position)?;
    let score = for_winner(position, !loser)? * UNITS_PER_CENTIPAWN;
    Some(if position.turn() == loser { -score } else { score })
}

fn for_winner(position: &Position, winner: Color) -> Option<i32> {
    let has = |role, squares: Bitboard| !(position.by_role(role) & squares).is_empty();
    let (light, dark) = (has(Role::Bishop, Bitboard::LIGHT), has(Role::Bishop, !Bitboard::LIGHT));
    let (file, rank) = coordinates(position.king(!winner));
    let cornered =
        if has(Role::Queen, Bitboard::ALL) || has(Role::Rook, Bitboard::ALL) || light && dark {
            20 * ((2 * file - 7).abs() + (2 * rank - 7).abs())
        } else if (light || dark) && has(Role::Knight, Bitboard::ALL) {
            // Bishop and knight mate only in a corner of the bishop's colour.
            120 * if light { (file - rank).abs() } else { (7 - file - rank).abs() }
        } else {
            return None;
        };
    let (own_file, own_rank) = coordinates(position.king(winner));
    let distance = (file - own_file).abs() + (rank - own_rank).abs();
    Some(WON + 100 * position.material(winner) + cornered - 25 * distance)
}

fn coordinates(square: Square) -> (i32, i32) {
    (square.file().index() as i32, square.rank().index() as i32)
}
