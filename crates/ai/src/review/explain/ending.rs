//! Trades into an ending, and pawn endings.

use tabiya_core::{Bitboard, Position, Role};

use super::features::{best_passed_pawn, kings_are_opposed, officers};
use super::quiet::{Contrast, Finder};
use super::{Account, Comparison};
use crate::review::motif::Tactic;
use crate::review::sequence::lead;
use crate::review::{Kind, Reason};

/// The centipawns from which a pawn ending counts as won, and within which as level.
const WON: i32 = 250;
const LEVEL: i32 = 50;

/// What explains a move in or into a pawn ending better than the material that falls later.
pub(super) fn find(comparison: &Comparison) -> Option<Account> {
    let finders: [Finder; 3] = [pawn_ending, pawn_race, opposition];
    let mut tries = finders.iter().flat_map(|find| [(find, Kind::Allows), (find, Kind::Misses)]);
    tries.find_map(|(find, kind)| {
        let tactic = find(&Contrast::new(comparison, kind))?;
        let plies = comparison.line(kind).settled(tactic.payoff + 1);
        Some(comparison.tell(kind, tactic, plies))
    })
}

fn is_pawn_ending(position: &Position) -> bool {
    officers(position).is_empty()
}

/// The ply, among the first four, that completes an even trade of all such pieces, if the other
/// line keeps some.
fn trade(it: &Contrast, pieces: impl Fn(&Position) -> Bitboard) -> Option<usize> {
    let count = |color| (pieces(it.start) & it.start.by_color(color)).len();
    let is_even = count(it.attacker) == count(it.defender) && count(it.attacker) > 0;
    let ply = it.line.steps.iter().take(4).position(|step| pieces(&step.after).is_empty())?;
    (is_even && !pieces(it.other_end()).is_empty()).then_some(ply)
}

fn pawn_ending(it: &Contrast) -> Option<Tactic> {
    let wins_no_piece =
        |&ply: &usize| it.line.lead_before(ply + 1) < lead(it.start, it.attacker) + 2;
    let ply = trade(it, officers).filter(wins_no_piece)?;
    let effect = match it.score {
        WON.. => format!("trading into a pawn ending that {} wins", it.attacker),
        score if score.abs() <= LEVEL => "trading into a level pawn ending".to_owned(),
        _ => return None,
    };
    Some(it.tactic(Reason::LostEnding, ply, &effect, Bitboard::EMPTY))
}

fn pawn_race(it: &Contrast) -> Option<Tactic> {
    let (ply, promotion) =
        it.line.steps.iter().enumerate().find(|(_, step)| step.mv.promotion().is_some())?;
    let pawn = it.line.origin(promotion.from(), ply);
    let is_pawn_move = |ply: usize| it.line.steps[ply].role() == Role::Pawn;
    // Most of the attacker's moves go to the pawn, or it is no race.
    let is_race = is_pawn_ending(it.start)
        && it.score >= WON
        && promotion.before.turn() == it.attacker
        && (0..ply).step_by(2).filter(|&ply| !is_pawn_move(ply)).count() <= 1;
    let effect = match best_passed_pawn(&promotion.before, it.defender) {
        Some(_) => format!("after which the pawn from {pawn} wins the race to promote"),
        None => format!("after which the king cannot stop the pawn from {pawn}"),
    };
    is_race.then(|| Tactic { payoff: ply, ..it.tactic(Reason::PawnRace, 0, &effect, pawn.into()) })
}

fn opposition(it: &Contrast) -> Option<Tactic> {
    // The mover has had the choice already, and the opponent may need a move to get there.
    let plies = if it.played.is_some() { 3 } else { 1 };
    let walks = it
        .line
        .steps
        .iter()
        .take(plies)
        .take_while(|step| step.role() == Role::King && step.prize() == 0);
    let (ply, step) =
        walks.enumerate().step_by(2).find(|(_, step)| kings_are_opposed(&step.after))?;
    let kings = it.line.start.by_role(Role::King);
    let is_kept = it.line.steps.get(ply + 1).is_none_or(|answer| answer.prize() == 0);
    (is_pawn_ending(&step.before) && is_pawn_ending(it.start) && is_kept)
        .then(|| it.tactic(Reason::Opposition, ply, "taking the opposition", kings))
}

pub(super) fn queen_trade(it: &Contrast) -> Option<Tactic> {
    let ply = trade(it, |position| position.by_role(Role::Queen)).filter(|&ply| ply <= 2)?;
    let first = it.line.steps.first()?;
    if first.role() != Role::Queen && first.captured() != Some(Role::Queen) {
        return None;
    }
    let effect = format!("a trade of queens that suits {}", it.attacker);
    Some(it.tactic(Reason::LostEnding, ply, &effect, it.line.start.by_role(Role::Queen)))
}
