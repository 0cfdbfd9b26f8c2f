//! A piece can simply be taken.

use tabiya_core::Role;

use super::{Motif, Sequence, Tactic};
use crate::control::{exchange, worth};

pub(super) fn find(line: &Sequence, ply: usize) -> Option<Tactic> {
    let step = line.steps.get(ply).filter(|step| ply == 0 && !step.mv.is_en_passant())?;
    let (victim, square, after) = (step.captured()?, step.to(), &step.after);
    let cost = exchange(after, square, step.role(), after.turn(), after.occupied());
    if cost >= worth(victim) {
        return None;
    }
    let is_undefended = after.legal_moves().iter().all(|mv| mv.to() != square)
        && (step.before.attackers(square, step.before.occupied()) & after.by_color(after.turn()))
            .is_empty();
    let arrival = line.previous.filter(|previous| previous.to() == square);
    let taken_first = arrival.and_then(|arrival| arrival.captured());
    let motif = match victim {
        _ if taken_first.is_some_and(|role| worth(role) >= worth(victim)) => Motif::Recapture,
        _ if !is_undefended => Motif::Underdefended,
        Role::Pawn => Motif::HangingPawn,
        _ => Motif::HangingPiece,
    };

    let (name, capture) = (victim.name(), step.san());
    let piece = format!("the {name} on {square}");
    let gain = line.lead_after(ply) - line.lead_before(ply);
    let wins_it = gain >= (worth(victim) - 1).max(1);
    let spoils = if wins_it { "it" } else { "material" };
    let allowed = match (arrival, taken_first) {
        (_, Some(role)) if wins_it => {
            format!("This gives up the {name} for a {}, as {capture} takes back.", role.name())
        }
        (Some(_), _) => format!("The {name} is not safe on {square}, and {capture} wins {spoils}."),
        _ => {
            let state = if is_undefended {
                "undefended".to_owned()
            } else if worth(step.role()) < worth(victim) {
                format!("attacked by a {}", step.role().name())
            } else {
                "with too few defenders".to_owned()
            };
            format!("This leaves {piece} {state}, and {capture} wins {spoils}.")
        }
    };
    let effect = match motif {
        _ if taken_first.is_some() => format!("taking back on {square}"),
        _ if !wins_it => format!("winning material on {square}"),
        Motif::Underdefended => format!("winning {piece}"),
        _ => format!("winning the undefended {name} on {square}"),
    };
    Some(
        Tactic { allowed, ..Tactic::new(line, motif, ply, ply, &effect) }
            .showing([(square, square)]),
    )
}
