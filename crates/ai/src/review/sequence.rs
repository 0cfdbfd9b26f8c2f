//! An engine's line, played out, so that one can ask what happens in it.

use tabiya_core::exchange::{self, stake};
use tabiya_core::{Color, Move, Position, Role, Square};

/// For how many plies a gain must be kept in order to count.
const LASTING_PLIES: usize = 4;

/// One move with the positions around it.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub before: Position,
    pub mv: Move,
    pub after: Position,
}

impl Step {
    pub fn new(before: Position, mv: Move) -> Option<Self> {
        Some(Self { before, mv, after: before.play(mv).ok()? })
    }

    pub fn from(&self) -> Square {
        self.mv.from()
    }

    /// Where the moved piece ends up. In castling that is the king.
    pub fn to(&self) -> Square {
        self.mv.king_destination()
    }

    /// The piece that moved, as it was before any promotion.
    pub fn role(&self) -> Role {
        role_at(&self.before, self.from())
    }

    pub fn captured(&self) -> Option<Role> {
        self.before.captured(self.mv)
    }

    pub fn captures_on(&self, square: Square) -> bool {
        self.to() == square && self.captured().is_some()
    }

    /// The material that the move itself adds, by capture and promotion.
    pub fn prize(&self) -> i32 {
        lead(&self.after, self.before.turn()) - lead(&self.before, self.before.turn())
    }

    pub fn is_forcing(&self) -> bool {
        self.captured().is_some() || self.mv.promotion().is_some() || self.after.is_check()
    }

    pub fn san(&self) -> String {
        self.before.san(self.mv)
    }
}

/// A line in which the attacker moves on the even plies and the defender on the odd ones.
pub(super) struct Sequence {
    pub start: Position,
    /// The defender's move that led to the start.
    pub previous: Option<Step>,
    pub steps: Vec<Step>,
}

impl Sequence {
    /// Plays as much of `moves` as is legal.
    pub fn new(previous: Option<Step>, start: Position, moves: &[Move]) -> Self {
        let mut position = start;
        let play = |&mv| Step::new(position, mv).inspect(|step| position = step.after);
        Self { start, previous, steps: moves.iter().map_while(play).collect() }
    }

    pub fn attacker(&self) -> Color {
        self.start.turn()
    }

    pub fn attacks(&self) -> impl Iterator<Item = (usize, &Step)> {
        self.steps.iter().enumerate().step_by(2)
    }

    pub fn ends_in_mate(&self) -> bool {
        self.steps.len() % 2 == 1 && self.steps.last().is_some_and(|end| end.after.is_checkmate())
    }

    pub fn moves(&self, plies: usize) -> Vec<Move> {
        self.steps.iter().take(plies).map(|step| step.mv).collect()
    }

    /// The position after so many plies, or the last one.
    pub fn position(&self, plies: usize) -> &Position {
        self.steps.iter().take(plies).next_back().map_or(&self.start, |step| &step.after)
    }

    /// Where the piece that stands on `square` after so many plies stood at the start.
    pub fn origin(&self, square: Square, plies: usize) -> Square {
        let earlier = self.steps.iter().take(plies).rev();
        earlier.fold(square, |at, step| if step.to() == at { step.from() } else { at })
    }

    /// The moves up to and including `ply`, in SAN.
    pub fn san_through(&self, ply: usize) -> String {
        self.steps[..=ply].iter().map(Step::san).collect::<Vec<_>>().join(" ")
    }

    /// The ply at which the defender's piece that stands on `square` after `ply` is taken,
    /// wherever it has gone, if that is by one of the attacker's next two moves.
    pub fn falls(&self, mut square: Square, ply: usize) -> Option<usize> {
        for (later, step) in self.steps.iter().enumerate().skip(ply + 1).take(4) {
            if later % 2 == 0 && step.captures_on(square) {
                return Some(later);
            } else if later % 2 == 1 && step.from() == square {
                square = step.to();
            }
        }
        None
    }

    /// The ply at which the attacker takes back, if the defender gives up a greater piece at once
    /// for the one moved at `ply`.
    pub fn given_up_for(&self, ply: usize) -> Option<usize> {
        let [step, reply, next] = self.steps.get(ply..ply + 3)? else { return None };
        let is_given_up = reply.captures_on(step.to())
            && next.captures_on(step.to())
            && stake(reply.role()) > stake(step.role())
            && !self.ends_in_mate();
        is_given_up.then_some(ply + 2)
    }

    /// Whether the capture at `payoff` wins something beyond what the move at `ply` took, and so
    /// is more than a trade.
    pub fn collects(&self, ply: usize, payoff: usize) -> bool {
        self.ends_in_mate() || self.lead_from(payoff) > self.lead_before(ply + 1)
    }

    /// The attacker's lead in material before `ply`.
    pub fn lead_before(&self, ply: usize) -> i32 {
        lead(self.position(ply), self.attacker())
    }

    /// The attacker's lead in material once `ply` and the captures and checks that follow it are
    /// over, which two quiet moves in a row are taken to show.
    fn lead_after(&self, ply: usize) -> i32 {
        self.lead_when_calm(ply, 2)
    }

    /// The lead that `ply` itself brings and that lasts: without anything won after a lull.
    pub fn lead_from(&self, ply: usize) -> i32 {
        self.lead_when_calm(ply, 1).min(self.lead_after(ply))
    }

    /// The least lead that the attacker has at a lull from `plies` on, over the next few moves.
    pub fn lasting_lead(&self, plies: usize) -> i32 {
        (plies..=plies + LASTING_PLIES).map(|at| self.lead_at_lull(at)).min().unwrap_or_default()
    }

    /// The attacker's lead at the first point from `plies` on where neither side takes anything.
    pub fn lead_at_lull(&self, plies: usize) -> i32 {
        // Checks may only put a capture off.
        let is_lull = |&at: &usize| {
            let has_check = |step: &&Step| step.before.is_check() || step.after.is_check();
            let checks = self.steps[at..].iter().take_while(has_check).count();
            (at..at + checks + 2).all(|at| self.is_settled(at))
        };
        let lull = (plies..self.steps.len().saturating_sub(1)).find(is_lull);
        lull.map_or_else(|| self.final_lead(), |at| self.lead_before(at))
    }

    /// At least so many plies, if the line has them, and on to the end of any exchange.
    pub fn settled(&self, plies: usize) -> usize {
        (plies..self.steps.len()).find(|&it| self.is_settled(it)).unwrap_or(self.steps.len())
    }

    fn is_settled(&self, plies: usize) -> bool {
        self.steps.get(plies).is_none_or(|next| next.prize() == 0)
    }

    fn lead_when_calm(&self, ply: usize, quiet_moves: usize) -> i32 {
        let is_quiet = |step: &Step| !step.is_forcing() && !step.before.is_check();
        let rest = self.steps.get(ply + 1..).unwrap_or_default();
        let calm = rest.windows(quiet_moves).find(|steps| steps.iter().all(is_quiet));
        calm.map_or_else(|| self.final_lead(), |calm| lead(&calm[0].before, self.attacker()))
    }

    fn final_lead(&self) -> i32 {
        let Some(last) = self.steps.last() else { return self.lead_before(0) };
        // The line may stop in the middle of an exchange.
        let (end, turn) = (&last.after, last.after.turn());
        let pending = exchange::gain(end, last.to(), role_at(end, last.to()), turn, end.occupied());
        lead(end, self.attacker()) + if turn == self.attacker() { pending } else { -pending }
    }
}

/// The role on a square that is known to be occupied.
pub(super) fn role_at(position: &Position, square: Square) -> Role {
    position.piece_at(square).map_or(Role::Pawn, |piece| piece.role)
}

/// How much more material `color` has than the other side, in pawns.
pub(super) fn lead(position: &Position, color: Color) -> i32 {
    position.material(color) - position.material(!color)
}
