//! Tactics, recognised in a line. A pattern on the board is not enough: the line must cash it in.

mod discovery;
mod fork;
mod hanging;
mod mate;
mod pin;
mod promotion;
mod skewer;
#[cfg(test)]
mod tests;
mod trapped;

use tabiya_core::{Bitboard, Position, Role, Square, attacks};

use super::sequence::{Sequence, role_at};

/// A kind of tactic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motif {
    HangingPiece,
    HangingPawn,
    /// Defended, but attacked by a cheaper piece or by more pieces.
    Underdefended,
    Recapture,
    /// A hanging piece that is taken after a check.
    InBetweenCheck,
    Fork,
    /// A pin to the king.
    Pin,
    /// A pin to the queen or a rook.
    RelativePin,
    Skewer,
    DiscoveredAttack,
    TrappedPiece,
    Promotion,
    BackRankMate,
    SmotheredMate,
    Mate,
}

/// A motif at a place in a line, with the words and arrows that show it.
pub(super) struct Tactic {
    pub motif: Motif,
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
    fn new(line: &Sequence, motif: Motif, ply: usize, payoff: usize, effect: &str) -> Self {
        let moves = line.san_through(ply);
        let [allowed, missed] =
            ["allows", "misses"].map(|verb| format!("This {verb} {moves}, {effect}."));
        Self { motif, ply, payoff, allowed, missed, arrows: Vec::new() }
    }

    fn showing(mut self, arrows: impl IntoIterator<Item = (Square, Square)>) -> Self {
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
        promotion::find,
        pin::find_shelter,
    ];
    line.attacks()
        .flat_map(|(ply, _)| finders.iter().filter_map(move |find| find(line, ply)))
        .filter(|tactic| tactic.pays(line))
        .collect()
}

/// The squares that the piece on `square` attacks.
fn reach(position: &Position, square: Square) -> Bitboard {
    let reach = |piece| attacks::of(piece, square, position.occupied());
    position.piece_at(square).map_or(Bitboard::EMPTY, reach)
}

/// The piece that the one on `from` would attack if `front` were not in the way, if it is of the
/// same colour as `front`.
fn behind(position: &Position, from: Square, front: Square) -> Option<Square> {
    let through = attacks::of(position.piece_at(from)?, from, position.occupied() ^ front);
    (through & !reach(position, from) & position.by_color(position.piece_at(front)?.color)).first()
}

/// "the knight on c6", or just "the king", or "the queen" if she is the only one.
fn the(position: &Position, square: Square) -> String {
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
