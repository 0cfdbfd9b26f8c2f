//! A move that wins nothing yet, but makes a threat that the other line has no room for.

use tabiya_core::{Role, Score};

use super::quiet::Contrast;
use super::{Account, Comparison};
use crate::control::hangs;
use crate::review::measure::centipawns;
use crate::review::motif::{Tactic, behind, reach, the};
use crate::review::sequence::Step;
use crate::review::{Kind, Reason};

/// The centipawns that passing must cost for there to be a threat.
const LEAST_COST: i32 = 150;

/// The most centipawns that missing a threat short of mate can account for.
const MOST_MISSED: i32 = 360;

/// What the engine would do if the first move of one of the two lines went unanswered.
pub(in crate::review) struct Threat {
    pub kind: Kind,
    pub blow: Step,
    /// For the side that threatens.
    pub score: Score,
}

pub(super) fn find(comparison: &Comparison) -> Option<Account> {
    let fits = |threat: &&Threat| {
        threat.kind == Kind::Allows
            || matches!(threat.score, Score::Mate(_))
            || comparison.swing() <= MOST_MISSED
    };
    comparison.threats.iter().filter(fits).find_map(|threat| {
        let tactic = threat.tactic(&Contrast::new(comparison, threat.kind))?;
        Some(comparison.tell(threat.kind, tactic, 1))
    })
}

impl Threat {
    fn tactic(&self, it: &Contrast) -> Option<Tactic> {
        let ([step, answer, next, ..], blow) = (&it.line.steps[..], &self.blow) else {
            return None;
        };
        // A threat that cannot be met costs nothing more by being ignored.
        let is_real = centipawns(self.score) >= it.score + LEAST_COST
            || (next.mv == blow.mv && next.prize() >= 3 && answer.prize() == 0);
        let is_new = blow.from() == step.to()
            || !step.before.is_legal(blow.mv)
            || (blow.prize() > 0 && !hangs(&step.before, blow.to()));
        let comes_anyway = it.other_attacks().take(3).any(|other| other.mv == step.mv);
        // To have a piece step aside is seldom what the mover has missed.
        let only_chases = answer.from() == blow.to() && answer.prize() == 0;
        let only_trades = blow.captured() == Some(blow.role())
            && blow.prize() > 1
            && !hangs(&step.after, blow.to());
        let is_point = is_real
            && !only_trades
            && is_new
            && blow.is_forcing()
            && step.prize() == 0
            && !step.before.is_check()
            && !answer.captures_on(step.to())
            && !comes_anyway
            && !(only_chases && self.kind == Kind::Misses && step.role() != Role::Pawn);
        let tactic = Tactic::new(it.line, Reason::Threat, 0, 0, &self.effect(step, next));
        is_point.then(|| tactic.showing([(blow.from(), blow.to())]))
    }

    /// `next` is the move that follows `step` up.
    fn effect(&self, step: &Step, next: &Step) -> String {
        let (blow, position, target) = (&self.blow, &step.after, self.blow.to());
        if matches!(self.score, Score::Mate(2..=4)) {
            return format!("threatening mate, starting with {}", blow.san());
        } else if (blow.after.is_check() && blow.prize() < 9)
            || blow.prize() < 3
            || blow.mv.promotion().is_some()
            || !hangs(position, target)
        {
            return format!("threatening {}", blow.san());
        }
        let pieces = position.by_color(position.turn()) & !position.by_role(Role::Pawn);
        let mut others = (reach(position, step.to()) & pieces).into_iter();
        let second = others
            .find(|&other| other != target && (hangs(position, other) || next.captures_on(other)));
        let back = behind(position, blow.from(), target).filter(|&back| pieces.contains(back));
        let target = the(position, target);
        match (second, back) {
            (Some(second), _) => format!("attacking both {target} and {}", the(position, second)),
            (None, Some(back)) => {
                format!("attacking {target}, with {} behind it", the(position, back))
            }
            (None, None) => format!("attacking {target}"),
        }
    }
}
