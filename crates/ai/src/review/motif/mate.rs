//! Forced mate, and the patterns that have names.

use tabiya_core::{Bitboard, Position, Rank, Role, attacks};

use super::{Reason, Sequence, Tactic};

/// The tactic of a line that the engine scores as mate in `moves`.
pub(in crate::review) fn find(line: &Sequence, moves: i32) -> Option<Tactic> {
    let (first, last) = (line.steps.first()?, line.steps.last()?);
    let (reason, name) = match &last.after {
        end if line.ends_in_mate() && is_smothered(end) => {
            (Reason::SmotheredMate, "a smothered mate")
        }
        end if line.ends_in_mate() && is_back_rank(end) => {
            (Reason::BackRankMate, "a back-rank mate")
        }
        _ => (Reason::Mate, "mate"),
    };
    let king = line.start.king(!line.attacker());
    let mate = if first.after.is_checkmate() {
        format!("{name} in one, {}", first.san())
    } else {
        format!("{name} in {moves}, starting with {}", first.san())
    };
    let [allowed, missed] = ["allows", "misses"].map(|verb| format!("This {verb} {mate}."));
    let payoff = line.steps.len() - 1;
    Some(Tactic { reason, ply: 0, payoff, allowed, missed, arrows: vec![(king, king)] })
}

fn is_smothered(end: &Position) -> bool {
    let around = attacks::king(end.king(end.turn()));
    (around & !end.by_color(end.turn())).is_empty()
        && !(end.checkers() & end.by_role(Role::Knight)).is_empty()
}

/// Mate along the first rank, with nothing but the king's own pieces barring the way off it.
fn is_back_rank(end: &Position) -> bool {
    let (king, own) = (end.king(end.turn()), end.by_color(end.turn()));
    let home = Rank::First.relative_to(end.turn());
    let is_blocked =
        |exit| own.contains(exit) && (end.attackers(exit, end.occupied()) & !own).is_empty();
    king.rank() == home
        && !(end.checkers() & home).is_empty()
        && (attacks::king(king) & !Bitboard::from(home)).into_iter().all(is_blocked)
}
