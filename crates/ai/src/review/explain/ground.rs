//! Ground that one line gains and the other does not. It is the least that is worth naming.

use tabiya_core::{Bitboard, Position, Role, Square};

use super::features::{advance, officers};
use super::quiet::{Contrast, Finder};
use super::{Account, Comparison};
use crate::review::motif::Tactic;
use crate::review::{Kind, Reason};

/// Each finder, with the most centipawns that it can account for.
const FINDERS: [(Finder, i32); 3] = [(bishop_for_knight, 200), (centre, 190), (queen_gets_in, 260)];

pub(super) fn find(comparison: &Comparison) -> Option<Account> {
    let mut fitting = FINDERS.iter().filter(|(_, most)| comparison.swing() <= *most);
    fitting.find_map(|(find, _)| {
        [Kind::Allows, Kind::Misses].into_iter().find_map(|kind| {
            let tactic = find(&Contrast::new(comparison, kind))?;
            let plies = comparison.line(kind).settled(tactic.payoff + 1);
            Some(comparison.tell(kind, tactic, plies))
        })
    })
}

/// The move trades a bishop that was in no danger, and the better line keeps it.
fn bishop_for_knight(it: &Contrast) -> Option<Tactic> {
    let (played, recapture) = (it.played?, it.line.steps.first()?);
    let bishops = |at: &Position| at.pieces(it.defender, Role::Bishop).len();
    let is_needless = (played.role(), played.captured()) == (Role::Bishop, Some(Role::Knight))
        && recapture.captures_on(played.to())
        && it.other.steps.first()?.captured().is_none()
        && bishops(it.other.position(4)) == bishops(it.start);
    let allowed =
        format!("This gives up a bishop for a knight, as {} takes back.", recapture.san());
    let tactic = it.tactic(Reason::Activity, 0, "", played.to().into());
    is_needless.then_some(Tactic { allowed, ..tactic })
}

/// A pawn move leaves the attacker with more pawns in the centre than the defender.
fn centre(it: &Contrast) -> Option<Tactic> {
    let centre: Bitboard = [Square::D4, Square::E4, Square::D5, Square::E5].into_iter().collect();
    let pawns = |at: &Position, color| at.pieces(color, Role::Pawn) & centre;
    let surplus =
        |at: &Position| pawns(at, it.attacker).len() as i32 - pawns(at, it.defender).len() as i32;
    let (first, plies) = (it.line.steps.first()?, it.line.settled(1));
    let (then, least) = (it.line.position(plies), surplus(it.start).max(0) + 1);
    let is_gained = first.role() == Role::Pawn
        && centre.contains(first.to())
        && officers(then).len() >= 10
        && surplus(then).min(surplus(it.end())) >= least
        && surplus(it.other_end()) < least;
    let effect = format!("after which {}'s pawns hold the centre", it.attacker);
    is_gained.then(|| it.tactic(Reason::Activity, plies - 1, &effect, pawns(then, it.attacker)))
}

/// The queen crosses into the defender's half, and is not driven out.
fn queen_gets_in(it: &Contrast) -> Option<Tactic> {
    let is_in = |at: &Position| {
        at.pieces(it.attacker, Role::Queen).into_iter().any(|on| advance(on, it.attacker) >= 4)
    };
    let step = it.line.steps.first().filter(|step| step.role() == Role::Queen)?;
    let gets_in = step.captured().is_none()
        && !step.before.is_check()
        && !is_in(&step.before)
        && (1..=6).all(|plies| is_in(it.line.position(plies)))
        && !it.other_attacks().take(3).any(|other| is_in(&other.after));
    let effect = format!("bringing the queen into {}'s half", it.defender);
    gets_in.then(|| it.tactic(Reason::Activity, 0, &effect, step.to().into()))
}
