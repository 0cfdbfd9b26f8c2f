//! How a position stands, in words.

use tabiya_core::{Color, Score};

use super::measure::centipawns;

/// From -3 (lost) to 3 (won), in the steps that annotators use.
fn grade(score: Score) -> i32 {
    let centipawns = centipawns(score);
    centipawns.signum()
        * [50, 150, 350].iter().filter(|&&step| centipawns.abs() >= step).count() as i32
}

/// "a clear advantage", for the side whose score it is.
pub(super) fn describe(score: Score) -> &'static str {
    match grade(score) {
        3.. => "a winning position",
        2 => "a clear advantage",
        1 => "a slight edge",
        0 => "a level game",
        -1 => "a slightly worse position",
        -2 => "a clearly worse position",
        _ => "a lost position",
    }
}

/// The sentence for a move by `mover` that lowered its score, when no tactic shows why.
pub(super) fn change(mover: Color, before: Score, after: Score) -> String {
    if grade(before) != grade(after) {
        return format!("{mover} goes from {} to {}.", describe(before), describe(after));
    }
    match grade(after) {
        3.. => format!("{mover} is still winning, but less easily."),
        1.. => format!("This gives up part of {mover}'s advantage."),
        0 => format!("The game stays about level, but {} now has the better of it.", !mover),
        _ => format!("This adds to {}'s advantage.", !mover),
    }
}

/// The sentence for a move by `mover` that scores `best`, when no other scores above `second`.
pub(super) fn alternative(mover: Color, best: Score, second: Score) -> String {
    match (grade(best), grade(second)) {
        (_, ..0) => format!("Anything else leaves {mover} in {}.", describe(second)),
        (3.., 3..) => "Anything else makes the win much harder.".to_owned(),
        _ => format!("Anything else leaves {mover} with no more than {}.", describe(second)),
    }
}
