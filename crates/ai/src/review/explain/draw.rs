//! A draw that spoils a good game, or would have saved a bad one.

use tabiya_core::Score;

use super::{Account, Comparison};
use crate::review::measure::centipawns;
use crate::review::sequence::Sequence;
use crate::review::{Kind, Reason, assessment};

/// The centipawns within which an engine's score stands for a forced draw.
const DRAWN: i32 = 15;
/// So many checks in a row, at such a score, are taken to be perpetual.
const ENDLESS_CHECKS: usize = 5;

/// The move itself ends the game.
pub(super) fn at_once(comparison: &Comparison) -> Option<Account> {
    let (played, mover) = (&comparison.played, comparison.played.before.turn());
    if !comparison.reply.steps.is_empty() {
        return None;
    }
    let (reason, draw) = if played.after.is_stalemate() {
        (Reason::Stalemate, "is stalemate")
    } else if played.after.is_insufficient_material() {
        (Reason::Draw, "leaves too little to mate with")
    } else if played.after.halfmove_clock() >= 100 {
        (Reason::Draw, "draws by the fifty-move rule")
    } else {
        (Reason::Draw, "draws by repetition")
    };
    let had = assessment::describe(comparison.before);
    let sentence = format!("This {draw}, and {mover} had {had}.");
    Some(comparison.say((Kind::Allows, reason), sentence, 0, [played.after.king(!mover)]))
}

pub(super) fn find(comparison: &Comparison) -> Option<Account> {
    let is_drawn = |score: Score| centipawns(score).abs() <= DRAWN;
    let kind = match (is_drawn(comparison.before), is_drawn(comparison.after)) {
        (_, true) => Kind::Allows,
        (true, _) => Kind::Misses,
        _ => return None,
    };
    let line = comparison.line(kind);
    let (first, end) = (line.steps.first()?.san(), line.position(usize::MAX));
    let (verb, king) = (kind.keyword(), line.start.king(!line.attacker()));
    let (reason, plies, draw) = if end.is_stalemate() {
        (Reason::Stalemate, line.steps.len(), "a draw by stalemate")
    } else if let Some(plies) = perpetual_check(line) {
        (Reason::PerpetualCheck, plies, "a draw by perpetual check")
    } else if line.steps.len() == 1 && !end.is_insufficient_material() {
        (Reason::Draw, 1, "a draw by repetition")
    } else {
        let bare = line.steps.iter().position(|step| step.after.is_insufficient_material())?;
        let moves = line.san_through(bare);
        let sentence = format!("This {verb} {moves}, which leaves too little to mate with.");
        return (bare < 6).then(|| comparison.say((kind, Reason::Draw), sentence, bare + 1, []));
    };
    let sentence = format!("This {verb} {draw}, starting with {first}.");
    Some(comparison.say((kind, reason), sentence, plies, [king]))
}

/// The plies that show checks without end, which may take one move to set up.
fn perpetual_check(line: &Sequence) -> Option<usize> {
    let first = line.attacks().take(2).find(|(_, step)| step.after.is_check())?.0;
    let checks = line.attacks().skip(first / 2).take_while(|(_, step)| step.after.is_check());
    let checks: Vec<_> = checks.map(|(_, step)| step.after.hash()).collect();
    let repeats = (1..checks.len()).find(|&index| checks[..index].contains(&checks[index]));
    let last = repeats.or((checks.len() >= ENDLESS_CHECKS).then_some(ENDLESS_CHECKS - 1))?;
    Some(first + 2 * last + 1)
}
