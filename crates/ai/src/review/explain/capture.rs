//! A line's first captures. What follows is too wild to count, so no more than that is claimed.

use super::quiet::Contrast;
use super::{Account, Comparison};
use crate::control::hangs;
use crate::review::motif::{Tactic, the};
use crate::review::sequence::lead;
use crate::review::{Kind, Reason};

pub(super) fn allowed(comparison: &Comparison) -> Option<Account> {
    let tactic = bad_trade(comparison)
        .or_else(|| run_of_captures(comparison))
        .or_else(|| free_capture(comparison, Kind::Allows))
        .or_else(|| prepared_capture(comparison))?;
    let plies = tactic.payoff + 1;
    Some(comparison.tell(Kind::Allows, tactic, plies))
}

pub(super) fn missed(comparison: &Comparison) -> Option<Account> {
    Some(comparison.tell(Kind::Misses, free_capture(comparison, Kind::Misses)?, 1))
}

/// A piece that was safe takes a much smaller one, and is taken.
fn bad_trade(comparison: &Comparison) -> Option<Tactic> {
    let (it, played) = (Contrast::new(comparison, Kind::Allows), &comparison.played);
    let [capture, answer, ..] = &it.line.steps[..] else { return None };
    let (given, won) = (played.role().name(), played.captured()?.name());
    let is_bad = capture.captures_on(played.to())
        && capture.prize() >= played.prize() + 2
        && answer.prize() == 0
        && !hangs(&played.before, played.from())
        && comparison.swing() >= 200;
    let allowed =
        format!("This gives up the {given} for a {won}, as {} takes back.", capture.san());
    is_bad
        .then(|| Tactic { allowed, ..it.tactic(Reason::LosingExchange, 0, "", played.to().into()) })
}

/// Both sides take on different squares, and the one that began ends up a piece ahead.
fn run_of_captures(comparison: &Comparison) -> Option<Tactic> {
    let it = Contrast::new(comparison, Kind::Allows);
    let run @ [first, answer, _] = it.line.steps.first_chunk()?;
    let gain = it.line.lead_before(3).min(it.line.lead_at_lull(3)) - lead(it.start, it.attacker);
    let is_won = run.iter().all(|step| step.prize() >= 3)
        && !answer.captures_on(first.to())
        && gain >= 2
        && comparison.swing() >= 250;
    let effect = format!("and {} comes out of the captures ahead", it.attacker);
    is_won.then(|| it.tactic(Reason::Combination, 2, &effect, first.to().into()))
}

/// The line takes something for nothing, or for far less, which the other line leaves alone.
fn free_capture(comparison: &Comparison, kind: Kind) -> Option<Tactic> {
    let it = Contrast::new(comparison, kind);
    let [capture, answer, ..] = &it.line.steps[..] else { return None };
    let (square, prize) = (capture.to(), capture.prize());
    let (played, best) = (&comparison.played, comparison.best.steps.first()?);
    // What the move takes, beyond what the better one does, is set against it.
    let in_return = played.prize() - if kind == Kind::Allows { best.prize() } else { 0 };
    let is_loose = hangs(&capture.before, square);
    let is_kept = match answer.prize() {
        0 => is_loose || (prize == 1 && it.line.lead_at_lull(1) > it.line.lead_before(0)),
        lost => is_loose && !answer.captures_on(square) && prize >= lost + 3,
    };
    let is_free = prize > in_return.max(0)
        && !played.captures_on(square)
        && capture.before.piece_at(square).is_some()
        && is_kept
        && comparison.swing() <= 400 * prize
        && !it.other_attacks().take(3).any(|step| step.captures_on(square));
    let (reason, remark) = match (is_loose, prize) {
        (false, _) => (Reason::Combination, ", where taking back does not pay"),
        (true, 1) => (Reason::HangingPawn, ""),
        (true, _) => (Reason::HangingPiece, ""),
    };
    let effect = format!("taking {}{remark}", the(&capture.before, square));
    is_free.then(|| it.tactic(reason, 0, &effect, square.into()))
}

/// The punishing line takes something with its second move, and stays ahead by it.
fn prepared_capture(comparison: &Comparison) -> Option<Tactic> {
    let it = Contrast::new(comparison, Kind::Allows);
    let [first, answer, capture, next, ..] = &it.line.steps[..] else { return None };
    let (square, prize) = (capture.to(), capture.prize());
    let is_won = first.prize() + answer.prize() == 0
        && prize > next.prize()
        && answer.to() != square
        && capture.before.piece_at(square).is_some()
        && hangs(&capture.before, square)
        && it.line.lead_at_lull(3) > lead(it.start, it.attacker)
        && comparison.swing() <= 300 * prize
        && !it.other_attacks().take(3).any(|step| step.captures_on(square) && prize == 1);
    let effect = format!("taking {}", the(&capture.before, square));
    is_won.then(|| it.tactic(Reason::Combination, 2, &effect, square.into()))
}
