//! What each move comes to at a glance: the engine's evaluation once the captures are played out.

use arrayvec::ArrayVec;
use tabiya_core::{Bitboard, Move, MoveKind, Piece, Position, Role, attacks, exchange};

use crate::eval::{Evaluator, InstructionSet, UNITS_PER_CENTIPAWN};

/// Beyond any evaluation.
const MATE: i32 = 15_000;
/// How many captures are tried at each ply after the move, which bounds the cost in any position.
const BREADTH: [usize; 6] = [3, 2, 1, 1, 1, 1];

/// Scores are in centipawns, for the side that moves.
#[derive(Clone, Copy)]
pub(super) struct Glance {
    pub mv: Move,
    /// The score if nothing were taken.
    pub at_once: i32,
    pub settled: i32,
    pub allows_mate: bool,
    pub threatens_mate: bool,
}

/// The position's own score, and a glance at each legal move, best first.
pub(super) fn glances(position: &Position) -> (i32, Vec<Glance>) {
    let mut eye = Eye(Evaluator::new(InstructionSet::best()));
    let standing = eye.evaluate(position);
    let mut glances: Vec<_> =
        position.legal_moves().into_iter().map(|mv| eye.glance(position, mv)).collect();
    glances.sort_by_key(|glance| (-glance.settled, glance.mv.to_bits()));
    (standing, glances)
}

/// Whether the side to move would be mated at once if it passed.
pub(super) fn is_mate_threatened(position: &Position) -> bool {
    position.pass().is_some_and(|passed| can_mate(&passed))
}

struct Eye(Evaluator);

impl Eye {
    fn glance(&mut self, position: &Position, mv: Move) -> Glance {
        let after = position.play_unchecked(mv);
        self.0.push(position, mv);
        let (standing, allows_mate) = (self.evaluate(&after), can_mate(&after));
        let settled =
            if allows_mate { MATE } else { self.settle(&after, standing, 0, [-MATE, MATE]) };
        let (at_once, settled) = (-standing, -settled);
        self.0.pop();
        Glance { mv, at_once, settled, allows_mate, threatens_mate: is_mate_threatened(&after) }
    }

    fn evaluate(&mut self, position: &Position) -> i32 {
        self.0.evaluate(position) / UNITS_PER_CENTIPAWN
    }

    fn settle(
        &mut self,
        position: &Position,
        standing: i32,
        ply: usize,
        [alpha, beta]: [i32; 2],
    ) -> i32 {
        let Some(&breadth) = BREADTH.get(ply) else { return standing };
        let (mut best, kind, breadth) = if position.is_check() {
            (-MATE, MoveKind::All, breadth + 2)
        } else {
            (standing, MoveKind::Noisy, breadth)
        };
        if best >= beta {
            return best;
        }
        let mut replies = ArrayVec::<_, 64>::new();
        position.for_each_move(kind, |mv| {
            let is_sound = || exchange::gains_at_least(position, mv, 0);
            if (kind == MoveKind::All || is_sound())
                && mv.promotion().is_none_or(|it| it == Role::Queen)
            {
                let victim = position.captured(mv).map_or(0, Role::value);
                let _ = replies.try_push((
                    16 * victim - position.role_at(mv.from()).map_or(0, Role::value),
                    mv,
                ));
            }
        });
        replies.sort_unstable_by_key(|&(order, mv)| (-order, mv.to_bits()));
        for &(_, mv) in replies.iter().take(breadth) {
            self.0.push(position, mv);
            let next = position.play_unchecked(mv);
            let standing = self.evaluate(&next);
            best = best.max(-self.settle(&next, standing, ply + 1, [-beta, -alpha.max(best)]));
            self.0.pop();
            if best >= beta {
                break;
            }
        }
        best
    }
}

/// Whether the side to move has a mate in one by a queen, a rook, a bishop or a knight.
fn can_mate(position: &Position) -> bool {
    let (us, occupied) = (position.turn(), position.occupied());
    let king = position.king(!us);
    [Role::Queen, Role::Rook, Role::Bishop, Role::Knight].into_iter().any(|role| {
        let reach = |square| attacks::of(Piece::new(us, role), square, occupied);
        let reached = position.pieces(us, role).into_iter().map(reach);
        let checks = reached.fold(Bitboard::EMPTY, |all, more| all | more) & reach(king);
        let mates = |&mv: &Move| position.play_unchecked(mv).is_checkmate();
        (checks & !position.by_color(us))
            .into_iter()
            .any(|to| position.moves_to(role, to).iter().any(mates))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn glance(fen: &str, mv: &str) -> Glance {
        let position = Position::from_fen(fen).unwrap();
        let mv = position.parse_uci(mv).unwrap();
        glances(&position).1.into_iter().find(|glance| glance.mv == mv).unwrap()
    }

    #[test]
    fn a_defended_pawn_looks_good_only_until_the_recapture() {
        let grab = glance("rnbqkbnr/ppp2ppp/3p4/4p2Q/4P3/8/PPPP1PPP/RNB1KBNR w KQkq -", "h5e5");
        assert!(grab.at_once > grab.settled + 300 && grab.settled < -300);
    }

    #[test]
    fn mates_in_one_are_seen_for_both_sides() {
        let fen = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq -";
        assert!(is_mate_threatened(&Position::from_fen(fen).unwrap()));
        assert!(glance(fen, "g8f6").allows_mate && !glance(fen, "g7g6").allows_mate);
        let fen = "r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq -";
        assert!(glance(fen, "d1h5").threatens_mate && !glance(fen, "d1g4").threatens_mate);
    }
}
