//! Why a move throws the result away, without naming the right one.

use tabiya_core::{Move, Position, Rank, Role, Square, Status};

use super::judge::{Goal, positions};

/// The half-moves of a refutation in which its point is looked for.
const HORIZON: usize = 7;

/// A move that gives up the win or the draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slip {
    pub(super) from: Position,
    pub mv: Move,
    pub(super) goal: Goal,
    pub(super) loses: bool,
    pub(super) status: Status,
    /// The answer to it, and what follows. Empty if the move ends the game.
    pub refutation: Vec<Move>,
    /// How many moves were right; `None` if the verdict is the engine's.
    pub(super) right_moves: Option<usize>,
}

impl Slip {
    /// Like "Kd4 turns a win into a draw."
    pub fn verdict(&self) -> String {
        let had = if self.goal == Goal::Win { "a win" } else { "a draw" };
        let has = if self.loses { "a loss" } else { "a draw" };
        let is_sure = self.right_moves.is_some() || self.status != Status::Ongoing;
        let source = if is_sure { "" } else { ", as the engine sees it" };
        format!("{} turns {had} into {has}{source}.", self.from.san(self.mv))
    }

    /// Like "Black answers Kd6 and has the opposition. Only one move wins."
    pub fn explanation(&self) -> String {
        let cause = match self.status {
            Status::Ongoing | Status::Checkmate => self.punishment().unwrap_or_default(),
            Status::Stalemate => "It is stalemate.".to_owned(),
            Status::InsufficientMaterial => "What is left cannot mate.".to_owned(),
            Status::ThreefoldRepetition | Status::FivefoldRepetition => {
                "The position stands for the third time.".to_owned()
            }
            Status::FiftyMoves | Status::SeventyFiveMoves => {
                "Fifty moves have passed without a capture or a pawn move.".to_owned()
            }
        };
        let verb = if self.goal == Goal::Win { "win" } else { "hold" };
        match self.right_moves {
            Some(1) => format!("{cause} Only one move {verb}s."),
            Some(2) => format!("{cause} Only two moves {verb}."),
            _ => cause,
        }
    }

    fn punishment(&self) -> Option<String> {
        let after = self.from.play_unchecked(self.mv);
        let (&reply, them) = (self.refutation.first()?, after.turn());
        let line = &self.refutation[..self.refutation.len().min(HORIZON)];
        let along = positions(&after, line);
        let (next, last) = (&along[1], &along[line.len()]);
        let theirs = || along.iter().zip(line).step_by(2);
        let lost = theirs().filter_map(|(position, &mv)| position.captured(mv)).max();
        let is_down = last.material(!them) - last.material(them)
            < after.material(!them) - after.material(them);

        let point = if next.is_checkmate() {
            String::new()
        } else if last.is_checkmate() && last.turn() != them {
            format!(" and mates in {}", line.len().div_ceil(2))
        } else if let Some(role) = after.captured(reply) {
            format!(", taking your {}", role.name())
        } else if let Some(role) = lost.filter(|_| is_down) {
            format!(" and wins your {}", role.name())
        } else if let Some(point) = pawn_point(&after, reply) {
            format!(" and {point}")
        } else if theirs().any(|(_, mv)| mv.promotion().is_some()) {
            " and the pawn goes through".to_owned()
        } else if self.loses {
            " and wins".to_owned()
        } else {
            " and holds".to_owned()
        };
        Some(format!("{them} answers {}{point}.", after.san(reply)))
    }
}

/// What a king's move achieves against a lone pawn or in its support.
fn pawn_point(position: &Position, mv: Move) -> Option<&'static str> {
    if takes_opposition(position, mv) {
        return Some("has the opposition");
    }
    let (mover, pawns) = (position.turn(), position.by_role(Role::Pawn));
    let pawn = pawns.first().filter(|_| pawns.len() == 1 && mv.from() == position.king(mover))?;
    let owner = position.piece_at(pawn)?.color;
    let rank = |square: Square| square.rank().relative_to(owner).index();
    let goal = Square::new(pawn.file(), Rank::Eighth.relative_to(owner));
    let is_rook_pawn = matches!(pawn.file().index(), 0 | 7);
    let is_alone = position.occupied().len() == 3;
    if owner == mover {
        let ahead = rank(mv.to()).checked_sub(rank(pawn))?;
        let is_key = (ahead == 2 || ahead == 1 && rank(pawn) >= 4) && files(mv.to(), pawn) <= 1;
        return (is_alone && is_key && !is_rook_pawn).then_some("stands on a key square");
    }
    let steps = 7 - rank(pawn).max(2);
    if is_rook_pawn && distance(mv.to(), goal) <= 1 && distance(mv.from(), goal) > 1 {
        Some("reaches the corner")
    } else if is_alone && distance(mv.to(), goal) <= steps && distance(mv.from(), goal) > steps {
        Some("is inside the pawn's square")
    } else {
        (mv.to().file() == pawn.file() && rank(mv.to()) > rank(pawn))
            .then_some("is in front of the pawn")
    }
}

/// Whether, with only kings and pawns left, the move makes the kings face each other.
pub(super) fn takes_opposition(position: &Position, mv: Move) -> bool {
    let other = position.king(!position.turn());
    position.occupied() == position.by_role(Role::King) | position.by_role(Role::Pawn)
        && mv.from() == position.king(position.turn())
        && files(mv.to(), other) == 0
        && distance(mv.to(), other) == 2
}

fn files(a: Square, b: Square) -> usize {
    a.file().index().abs_diff(b.file().index())
}

fn distance(a: Square, b: Square) -> usize {
    files(a, b).max(a.rank().index().abs_diff(b.rank().index()))
}
