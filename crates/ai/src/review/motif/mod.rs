//! Tactics, recognised in a line. A pattern on the board is not enough: the line must cash it in.

mod defender;
mod discovery;
mod double_attack;
mod fork;
mod hanging;
mod in_between;
mod mate;
mod mate_threat;
mod pin;
mod promotion;
mod skewer;
#[cfg(test)]
mod tests;
mod trapped;

use tabiya_core::{Bitboard, Piece, Position, Role, Square, attacks};

use super::Reason;
use super::sequence::{Sequence, role_at};

/// A motif at a place in a line, with the words and arrows that show it.
pub(super) struct Tactic {
    pub reason: Reason,
    /// The ply of the move that springs it.
    pub ply: usize,
    /// The ply of the move that collects.
    pub payoff: usize,
    /// The sentence for a move that allows it.
    pub allowed: String,
    /// The sentence for a move that misses it.
    pub missed: String,
    /// Arrows besides those of the moves. One that goes nowhere is a circle.
    pub arrows: Vec<(Square, Square)>,
}

impl Tactic {
    /// A tactic told as its moves and then `effect`, such as "forking king and rook".
    pub fn new(line: &Sequence, reason: Reason, ply: usize, payoff: usize, effect: &str) -> Self {
        let moves = line.san_through(ply);
        let [allowed, missed] =
            ["allows", "misses"].map(|verb| format!("This {verb} {moves}, {effect}."));
        Self { reason, ply, payoff, allowed, missed, arrows: Vec::new() }
    }

    pub fn showing(mut self, arrows: impl IntoIterator<Item = (Square, Square)>) -> Self {
        self.arrows.extend(arrows);
        self
    }

    /// The material that the attacker has gained since the start of the line, when it is over.
    pub fn gain(&self, line: &Sequence) -> i32 {
        line.lead_from(self.payoff) - line.lead_before(0)
    }

    fn pays(&self, line: &Sequence) -> bool {
        let lead = line.lead_from(self.payoff);
        line.ends_in_mate() || lead > line.lead_before(0).max(line.lead_before(self.ply))
    }
}

pub(super) use mate::find as mate;
pub(super) use mate_threat::threat as mate_threat;

/// Every tactic in the line, other than mate, that wins material or leads to mate: the earliest
/// first, and of those at one move the one that a player would name first.
pub(super) fn tactics(line: &Sequence) -> Vec<Tactic> {
    let finders = [
        fork::find,
        discovery::find,
        skewer::find,
        pin::find_victim,
        pin::find_helpless_guard,
        trapped::find,
        hanging::find,
        defender::find_removed,
        defender::find_overloaded,
        mate_threat::find_poisoned,
        double_attack::find,
        in_between::find,
        promotion::find,
        pin::find_shelter,
    ];
    line.attacks()
        .flat_map(|(ply, _)| finders.iter().filter_map(move |find| find(line, ply)))
        .filter(|tactic| tactic.pays(line))
        .collect()
}

/// The squares that the piece on `square` attacks.
pub(super) fn reach(position: &Position, square: Square) -> Bitboard {
    let reach = |piece| attacks::of(piece, square, position.occupied());
    position.piece_at(square).map_or(Bitboard::EMPTY, reach)
}

/// The piece that the one on `from` would attack if `front` were not in the way, if it is of the
/// same colour as `front`.
pub(super) fn behind(position: &Position, from: Square, front: Square) -> Option<Square> {
    let through = attacks::of(position.piece_at(from)?, from, position.occupied() ^ front);
    (through & !reach(position, from) & position.by_color(position.piece_at(front)?.color)).first()
}

/// "the knight on c6", or just "the king", or "the queen" if she is the only one.
pub(super) fn the(position: &Position, square: Square) -> String {
    let role = role_at(position, square);
    let is_alone =
        position.piece_at(square).is_some_and(|it| position.pieces(it.color, role).len() == 1);
    match role {
        Role::King | Role::Queen if is_alone => format!("the {}", role.name()),
        _ => format!("the {} on {square}", role.name()),
    }
}

/// "king and rook", or "two rooks".
fn pair(first: Role, second: Role) -> String {
    if first == second {
        format!("two {}s", first.name())
    } else {
        format!("{} and {}", first.name(), second.name())
    }
}

/// The pieces that defend the one on `square`.
fn defenders(position: &Position, square: Square) -> Bitboard {
    let own = |piece: Piece| position.by_color(piece.color);
    position.attackers(square, position.occupied())
        & position.piece_at(square).map_or(Bitboard::EMPTY, own)
}
