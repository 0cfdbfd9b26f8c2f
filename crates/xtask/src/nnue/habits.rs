//! How often people play a move when they can, which makes random moves look like a search's.

use arrayvec::ArrayVec;
use fastrand::Rng;
use tabiya_ai::unstable::gains_at_least;
use tabiya_core::{Move, MoveList, Position, Role};

/// By phase, whether the move captures, role, and the two squares.
const KINDS: usize = 4 * 2 * 6 * 64 * 64;

pub struct Habits(Vec<f32>);

impl Habits {
    pub fn of(games: &[Vec<Move>]) -> Habits {
        // A move that was never possible counts as played one time in forty.
        let (mut played, mut possible) = (vec![0.1_f32; KINDS], vec![4.0_f32; KINDS]);
        for moves in games {
            let mut position = Position::initial();
            for &mv in moves {
                played[kind(&position, mv)] += 1.0;
                position.legal_moves().iter().for_each(|&mv| possible[kind(&position, mv)] += 1.0);
                position = position.play_unchecked(mv);
            }
        }
        Habits(played.iter().zip(&possible).map(|(played, possible)| played / possible).collect())
    }

    /// Draws different legal moves, likely ones first, and seldom one that gives material away.
    pub fn draw<'a>(
        &self,
        position: &'a Position,
        mut rng: Rng,
    ) -> impl Iterator<Item = Move> + use<'a> {
        let weigh = |&mv: &Move| (mv, self.0[kind(position, mv)]);
        let mut moves: ArrayVec<_, { MoveList::CAPACITY }> =
            position.legal_moves().iter().map(weigh).collect();
        std::iter::from_fn(move || {
            while !moves.is_empty() {
                let mut mark = rng.f32() * moves.iter().map(|it| it.1).sum::<f32>();
                let index = moves.iter().position(|it| {
                    mark -= it.1;
                    mark < 0.0
                });
                let (mv, _) = moves.swap_remove(index.unwrap_or(0));
                if moves.is_empty() || gains_at_least(position, mv, 0) || rng.u8(..8) == 0 {
                    return Some(mv);
                }
            }
            None
        })
    }
}

fn kind(position: &Position, mv: Move) -> usize {
    let phase = (position.occupied().len() - 1) / 8 % 4;
    let role = position.role_at(mv.from()).unwrap_or(Role::Pawn).index();
    let [from, to] = [mv.from(), mv.to()].map(|at| at.index() ^ (56 * position.turn().index()));
    (((phase * 2 + usize::from(position.captured(mv).is_some())) * 6 + role) * 64 + from) * 64 + to
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_move_that_people_play_comes_first_and_none_comes_twice() {
        let start = Position::initial();
        let usual = start.parse_san("e4").unwrap();
        let habits = Habits::of(&vec![vec![usual]; 100_000]);
        let mut drawn: Vec<_> = habits.draw(&start, Rng::with_seed(1)).map(Move::to_bits).collect();
        assert_eq!(drawn[0], usual.to_bits());
        drawn.sort_unstable();
        assert!(drawn.len() == 20 && drawn.is_sorted_by(|a, b| a < b), "{drawn:?}");
    }
}
