//! A threat of mate wins material.

use tabiya_core::{Move, Position};

use super::{Reason, Sequence, Tactic, the};
use crate::control::hangs;

/// The first move of a mate by checks alone, in at most so many moves.
fn mate_by_checks(position: &Position, moves: u32) -> Option<Move> {
    position.legal_moves().into_iter().find(|&mv| {
        let after = position.play_unchecked(mv);
        let loses = |&reply: &Move| {
            moves > 1 && mate_by_checks(&after.play_unchecked(reply), moves - 1).is_some()
        };
        after.is_check() && after.legal_moves().iter().all(loses)
    })
}

/// The first move of the shortest mate that the side to move has, up to three moves.
fn short_mate(position: &Position) -> Option<Move> {
    (1..=3).find_map(|moves| mate_by_checks(position, moves))
}

/// The mate that the side that has just moved threatens: its first move, and its name, which is
/// "Qxh7#", or "mate" if it takes longer.
pub(in crate::review) fn threat(position: &Position) -> Option<(Move, String)> {
    let passed = position.pass()?;
    let mv = short_mate(&passed)?;
    let san = passed.san(mv);
    Some((mv, if san.ends_with('#') { san } else { "mate".to_owned() }))
}

/// The move captures with a piece that cannot be taken, because mate would follow.
pub(super) fn find_poisoned(line: &Sequence, ply: usize) -> Option<Tactic> {
    let step = line.steps.get(ply).filter(|step| step.captured().is_some())?;
    let (position, square) = (&step.after, step.to());
    if !hangs(position, square) || line.steps.get(ply + 1)?.captures_on(square) {
        return None;
    }
    let captures = position.legal_moves().into_iter().filter(|mv| mv.to() == square);
    let mates: Option<Vec<_>> =
        captures.map(|mv| Some((mv, short_mate(&position.play_unchecked(mv))?))).collect();
    let &(capture, mate) = mates?.first()?;
    let mate = position.play_unchecked(capture).san(mate);
    let effect = format!(
        "winning {}, as {} {mate} {}",
        the(&step.before, square),
        position.san(capture),
        if mate.ends_with('#') { "is mate" } else { "leads to mate" }
    );
    Some(Tactic::new(line, Reason::MatingAttack, ply, ply, &effect).showing([(square, square)]))
}
