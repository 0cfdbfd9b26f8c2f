//! A piece can simply be taken.

use tabiya_core::exchange::{self, stake};
use tabiya_core::{Position, Role};

use super::{Reason, Sequence, Tactic};
use crate::control::hangs;
use crate::review::sequence::Step;

const MATERIAL: &str = "material";

pub(super) fn find(line: &Sequence, ply: usize) -> Option<Tactic> {
    let step = line.steps.get(ply).filter(|step| !step.mv.is_en_passant())?;
    let (victim, square, after) = (step.captured()?, step.to(), &step.after);
    if exchange::gain(after, square, step.role(), after.turn(), after.occupied()) >= stake(victim) {
        return None;
    }
    if ply > 0 && !waits_for_check(line, ply) {
        return None;
    }
    let guards = after.attackers(square, after.occupied()) & after.by_color(after.turn());
    let capture = Capture {
        step,
        moves: line.san_through(ply),
        is_delayed: ply > 0,
        victim,
        is_defended: !guards.is_empty(),
        is_answered: line.steps.get(ply + 1).is_some_and(|reply| reply.captures_on(square)),
        arrival: line.previous.filter(|previous| previous.to() == square),
        gain: line.lead_from(ply) - line.lead_before(0),
    };
    let tactic = Tactic::new(line, capture.reason(), ply, ply, &capture.effect());
    Some(Tactic { allowed: capture.allowed_sentence(), ..tactic }.showing([(square, square)]))
}

/// Whether the victim could have been taken at once, and a check was only put in first.
fn waits_for_check(line: &Sequence, ply: usize) -> bool {
    let (square, defender) = (line.steps[ply].to(), !line.attacker());
    let guards = |position: &Position| {
        position.attackers(square, position.occupied()) & position.by_color(defender)
    };
    ply == 2
        && line.steps[0].after.is_check()
        && line.steps[..ply].iter().all(|step| step.to() != square && step.from() != square)
        && hangs(&line.start, square)
        && guards(&line.start) == guards(&line.steps[ply].before)
}

struct Capture<'a> {
    step: &'a Step,
    /// The line up to the capture.
    moves: String,
    is_delayed: bool,
    victim: Role,
    is_defended: bool,
    /// Whether the defender takes back.
    is_answered: bool,
    /// The move that has just put the victim there.
    arrival: Option<Step>,
    gain: i32,
}

impl Capture<'_> {
    /// What the victim took on arriving.
    fn first_victim(&self) -> Option<Role> {
        self.arrival?.captured()
    }

    fn reason(&self) -> Reason {
        match self.victim {
            victim
                if self
                    .first_victim()
                    .is_some_and(|first_victim| stake(first_victim) >= stake(victim)) =>
            {
                Reason::Recapture
            }
            _ if self.is_delayed => Reason::InBetweenMove,
            _ if self.is_defended => Reason::LosingExchange,
            Role::Pawn => Reason::HangingPawn,
            _ => Reason::HangingPiece,
        }
    }

    /// A piece is won even if a pawn goes in return.
    fn is_outright(&self) -> bool {
        self.gain >= (stake(self.victim) - 1).max(1)
    }

    /// What is won, with `victim` as the words for the victim.
    fn winnings(&self, victim: &str) -> String {
        let taker = self.step.role();
        let price_gap = stake(self.victim) - stake(taker);
        if self.is_outright() {
            victim.to_owned()
        } else if !self.is_answered || price_gap < 2 || self.gain < price_gap {
            MATERIAL.to_owned()
        } else if self.victim == Role::Rook && taker != Role::Pawn {
            "the exchange".to_owned()
        } else {
            format!("{victim} for a {}", taker.name())
        }
    }

    fn effect(&self) -> String {
        let (name, square) = (self.victim.name(), self.step.to());
        if self.first_victim().is_some() {
            return format!("taking back on {square}");
        }
        let state = if self.is_defended { "" } else { "undefended " };
        let victim = format!("the {state}{name} on {square}");
        match self.winnings(&victim).as_str() {
            MATERIAL => format!("taking {victim} and coming out ahead"),
            winnings => format!("winning {winnings}"),
        }
    }

    fn allowed_sentence(&self) -> String {
        let (name, square, taker) = (self.victim.name(), self.step.to(), self.step.role());
        let (san, winnings) = (&self.moves, self.winnings("it"));
        if let Some(first_victim) = self.first_victim().filter(|_| self.gain >= stake(self.victim))
        {
            return format!(
                "This gives up the {name} for a {}, as {san} takes back.",
                first_victim.name()
            );
        }
        if self.arrival.is_some() {
            let winnings = if self.first_victim().is_some() { MATERIAL } else { &winnings };
            return format!("The {name} is not safe on {square}, and {san} wins {winnings}.");
        }
        let state = if !self.is_defended {
            "undefended".to_owned()
        } else if stake(taker) < stake(self.victim) {
            format!("attacked by a {}", taker.name())
        } else {
            "with too few defenders".to_owned()
        };
        format!("This leaves the {name} on {square} {state}, and {san} wins {winnings}.")
    }
}
