//! What only a whole game shows of how its clocks and evaluations are meant.
//!
//! These are guesses. They change what the notes say, and the file's own text is written back.

use std::time::Duration;

use super::commands;
use crate::game::Spelled;
use crate::{Color, Game, NodeId, Score};

pub(super) fn apply(game: &mut Game) {
    if clocks_count_hours_and_minutes(game) {
        for id in game.preorder().collect::<Vec<_>>() {
            if short_clock(game, id).is_some() {
                let notes = game.notes_mut(id);
                if let Some(spelled) = &mut notes.clock_spelling {
                    spelled.value *= 60;
                    notes.clock = Some(spelled.value);
                }
            }
        }
    }
    if evals_are_the_movers(game) {
        game.has_movers_evals = true;
        for id in game.preorder().collect::<Vec<_>>() {
            turn_to_white(game, id);
        }
    }
}

/// Whether evaluations from the mover's side can go back as they came: none has been added or
/// changed, and they would be recognised again.
pub(super) fn keeps_movers_evals(game: &Game) -> bool {
    let is_untouched = |id| {
        let notes = game[id].notes();
        notes.eval.is_none() || Spelled::of(&notes.eval_spelling, notes.eval).is_some()
    };
    let as_written =
        |id: NodeId| commands::read_eval(&game[id].notes().eval_spelling.as_ref()?.text);
    game.has_movers_evals
        && game.preorder().all(is_untouched)
        && alternate(game.main_line().map(|id| game[id].notes().eval.and(as_written(id))))
}

/// A clock of two parts, such as `1:30`, taken as minutes and seconds.
fn short_clock(game: &Game, id: NodeId) -> Option<Duration> {
    let spelled = game[id].notes().clock_spelling.as_ref()?;
    (spelled.text.contains(':') && !spelled.text.contains('.')).then_some(spelled.value)
}

/// The first clock must be near the time control's start as hours and minutes.
fn clocks_count_hours_and_minutes(game: &Game) -> bool {
    let seconds = || {
        let control = game.tags().get("TimeControl")?;
        let period = control.split([':', '+', 'd']).next()?.rsplit('/').next()?;
        let base: u64 = period.trim().parse().ok()?;
        let first = game.main_line().find(|&id| game[id].notes().clock.is_some())?;
        Some((base, short_clock(game, first)?.as_secs()))
    };
    seconds().is_some_and(|(base, first)| base >= 600 && (60 * first).abs_diff(base) <= base / 2)
}

fn evals_are_the_movers(game: &Game) -> bool {
    alternate(game.main_line().map(|id| game[id].notes().eval))
}

/// Whether a clear advantage changes its sign with nearly every move. No players blunder so evenly.
fn alternate(evals: impl Iterator<Item = Option<Score>>) -> bool {
    let is_ahead = |eval| match eval {
        Score::Centipawns(-30..=30) | Score::Mate(0) => None,
        _ => Some(eval > Score::Centipawns(0)),
    };
    let (mut previous, mut changes, mut stays) = (None, 0, 0);
    for ahead in evals.map(|eval| eval.and_then(is_ahead)) {
        match previous.zip(ahead) {
            Some((before, after)) if before != after => changes += 1,
            Some(_) => stays += 1,
            None => {}
        }
        previous = ahead;
    }
    changes >= 6 && changes > 3 * stays
}

fn turn_to_white(game: &mut Game, id: NodeId) {
    let Some(written) = game[id].notes().eval else { return };
    let black_moved = id != NodeId::ROOT && game[id].position().turn() == Color::White;
    let value = if black_moved { -written } else { written };
    let notes = game.notes_mut(id);
    let spelled = notes.eval_spelling.take();
    let text = spelled.map_or_else(|| commands::write_eval(written).into(), |it| it.text);
    (notes.eval, notes.eval_spelling) = (Some(value), Some(Spelled { text, value }));
}
