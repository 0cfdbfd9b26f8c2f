//! A line's first captures. What follows is too wild to count, so no more than that is claimed.

use tabiya_core::exchange::stake;

use super::quiet::Contrast;
use super::{Account, Comparison};
use crate::control::hangs;
use crate::review::motif::{Tactic, the};
use crate::review::sequence::{Step, lead};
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
    let is_second_pawn = played.prize() == 1
        && answer.prize() == 1
        && it.line.lead_at_lull(2) > lead(it.start, it.attacker);
    let won = if is_second_pawn { "two pawns".to_owned() } else { format!("a {won}") };
    let is_bad = capture.captures_on(played.to())
        && capture.prize() >= played.prize() + 2
        && (answer.prize() == 0 || is_second_pawn)
        && (!hangs(&played.before, played.from()) || comparison.saves(played.from()))
        && comparison.swing() >= 200;
    let allowed = format!("This gives up the {given} for {won}, as {} takes back.", capture.san());
    let tactic = it.tactic(Reason::LosingExchange, 0, "", played.to().into());
    is_bad.then_some(Tactic { allowed, payoff: usize::from(is_second_pawn), ..tactic })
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
        // To decline an even trade is a matter of taste, and shows nothing.
        0 => {
            is_loose
                || (stake(capture.role()) > prize
                    && it.line.lead_at_lull(1) - it.line.lead_before(0) >= prize)
        }
        _ if !is_loose || answer.captures_on(square) => false,
        // The answer takes something else, but that is less, or is taken back.
        lost => {
            let kept = it.line.lead_before(it.line.settled(1)) - it.line.lead_before(0);
            prize >= lost + 3 || (kept >= 1 && comparison.swing() >= 80 * prize)
        }
    };
    // To trade a piece is not to win it.
    let comes_anyway = |step: &Step| {
        step.captures_on(square) && (prize == 1 || !is_loose || hangs(&step.before, square))
    };
    let is_free = prize > in_return.max(0)
        && !played.captures_on(square)
        && capture.before.piece_at(square).is_some()
        && is_kept
        && comparison.swing() <= 400 * prize
        && !it.other_attacks().take(3).any(comes_anyway);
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
