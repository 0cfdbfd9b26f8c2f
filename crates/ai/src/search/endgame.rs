//! What the search takes from the endgame tables, if it has been given any.

use std::time::Instant;

use tabiya_core::{MoveList, Position, Status};

use super::time::Budget;
use super::value::{self, DRAW};
use super::worker::Worker;
use crate::endgame::{Ending, Outcome, Tables};
use crate::{Line, Report, Request, Stop};

/// Has the small tables made that this position needs, or will after one capture. It waits only for
/// its own, and only for a part of the time that the move may take.
pub fn prepare(tables: &Tables, request: &Request, threads: usize, budget: Budget, stop: &Stop) {
    let Ok(ending) = Ending::of(&request.position()) else { return };
    let now = Instant::now();
    if ending.is_small() {
        let tenths = if request.limits.clock.is_some() { 1 } else { 7 };
        let deadline = budget.hard.and_then(|hard| now.checked_add(hard / 10 * tenths));
        tables.prepare_small(ending, threads, deadline, stop);
    } else {
        tables.prepare_small(ending, 1, Some(now), stop);
    }
}

/// The whole answer, if the tables hold it. When the 50-move rule would cut the best line short,
/// they only narrow the `choices`, and the search finds what those are worth under the rule.
pub fn answer(
    tables: &Tables,
    request: &Request,
    choices: &mut MoveList,
    started: Instant,
) -> Option<Report> {
    let position = request.position();
    let mut moves = tables.solution(&position)?.moves;
    moves.retain(|(mv, _)| choices.contains(mv));
    let is_cut_short = |line: &[_]| {
        let mut positions = line.iter().scan(position, |at, &mv| {
            *at = at.play_unchecked(mv);
            Some(*at)
        });
        positions
            .any(|at| matches!(Status::of(&at, 1), Status::FiftyMoves | Status::SeventyFiveMoves))
    };
    let is_in_doubt = |mv, outcome: Outcome| {
        outcome.may_exceed_fifty_moves(&position) && is_cut_short(&tables.line(&position, mv))
    };
    // Rather than mate too late, start the count again.
    let fastest = moves.first()?.0;
    let is_sure_win = |&(mv, outcome): &(_, Outcome)| {
        (mv == fastest || position.play_unchecked(mv).halfmove_clock() == 0)
            && outcome > Outcome::Draw
            && !is_in_doubt(mv, outcome)
    };
    if let Some(sure) = moves.iter().position(is_sure_win) {
        moves[..=sure].rotate_right(1);
    }
    moves.truncate(request.lines.max(1));
    if is_in_doubt(moves[0].0, moves[0].1) {
        choices.retain(|mv| moves.iter().any(|entry| entry.0 == *mv));
        return None;
    }
    let line = |&(mv, outcome): &(_, Outcome)| Line {
        score: outcome.score(),
        moves: tables.line(&position, mv),
    };
    let lines: Vec<_> = moves.iter().map(line).collect();
    let depth = request.limits.depth.unwrap_or(lines[0].moves.len() as u32).max(1);
    Some(Report::new(depth, choices.len() as u64, started.elapsed(), lines))
}

impl Worker<'_> {
    /// The exact score, where a capture or a pawn move has just led into a table on hand.
    #[inline]
    pub fn endgame_score(&self, position: &Position) -> Option<i32> {
        let tables = self.shared.endgames.filter(|_| position.halfmove_clock() == 0)?;
        let outcome = tables.probe(position).filter(|it| !it.may_exceed_fifty_moves(position))?;
        let mate = self.ply + outcome.plies() as usize;
        Some(match outcome {
            Outcome::Loss(_) => value::mated_in(mate),
            Outcome::Draw => DRAW,
            Outcome::Win(_) => value::mate_in(mate),
        })
    }
}

#[cfg(test)]
mod tests {
    use tabiya_core::Score;

    use super::*;
    use crate::endgame::tests::TABLES;
    use crate::opponent::{Level, Opponent};
    use crate::{Builtin, Engine, Limits};

    fn request(fen: &str, depth: u32) -> Request {
        Request::new(Position::from_fen(fen).unwrap(), Vec::new()).with_limits(Limits::depth(depth))
    }

    fn best(request: &Request) -> Line {
        let mut engine = Builtin::new(1, 1).with_tables(TABLES.clone());
        engine.search(request, &Stop::default(), &mut |_| {}).unwrap().lines.remove(0)
    }

    #[test]
    fn bishop_and_knight_mate_as_fast_as_can_be() {
        let mut request = request("8/8/8/4k3/8/8/8/KBN5 w - -", 1);
        let Score::Mate(moves @ 25..) = best(&request).score else { panic!() };
        while !request.position().is_checkmate() {
            request.moves.push(best(&request).moves[0]);
        }
        assert_eq!(request.moves.len() as i32, 2 * moves - 1);
    }

    #[test]
    fn the_search_sees_a_won_ending_behind_an_exchange() {
        let fork = request("8/8/8/4k3/8/8/K1B2N2/4r3 w - -", 6);
        TABLES.solve(&Position::from_fen("8/8/8/4k3/8/8/8/KBN5 w - -").unwrap(), &Stop::default());
        let line = best(&fork);
        assert_eq!(fork.position().san(line.moves[0]), "Nd3+");
        assert!(matches!(line.score, Score::Mate(20..)), "{line:?}");
    }

    #[test]
    fn no_mate_is_promised_that_the_fifty_move_rule_prevents() {
        assert_eq!(
            best(&request("8/8/8/4k3/8/8/8/KR6 w - - 96 90", 8)).score,
            Score::Centipawns(0)
        );
        let request = request("8/8/2K5/8/8/8/1P6/7k w - - 99 90", 1);
        let line = best(&request);
        assert!(matches!(line.score, Score::Mate(1..)));
        assert_eq!(request.start.play_unchecked(line.moves[0]).halfmove_clock(), 0);
    }

    #[test]
    fn only_full_strength_looks_at_the_tables() {
        let request = request("8/8/8/4k3/8/8/8/KBN5 w - -", 4);
        let thought = |mut opponent: Opponent| {
            opponent.choose(&request, 1, &Stop::default()).unwrap().thought
        };
        for level in [Level::nearest(3000), Level::FULL] {
            let with_tables = thought(Opponent::new(level).with_tables(TABLES.clone()));
            assert_eq!(with_tables == thought(Opponent::new(level)), level != Level::FULL);
        }
    }
}
