//! Looking positions up.

use std::cmp::Reverse;

use tabiya_core::{Color, Move, Position};

use super::ending::Ending;
use super::outcome::{Outcome, Solution};
use super::placement::Placement;
use super::row::NEVER;
use super::tables::Tables;
use crate::Stop;

impl Tables {
    /// The solution, after making what is missing for up to four pieces, which can take seconds.
    /// Five pieces are answered only after [`Tables::prepare`].
    pub fn solve(&self, position: &Position, stop: &Stop) -> Option<Solution> {
        let ending = Ending::of(position).ok()?;
        if ending.is_small() {
            self.prepare(ending, stop, &|_| {}).ok()?;
        }
        self.solution(position)
    }

    /// The outcome, if the tables on hand hold it.
    pub fn probe(&self, position: &Position) -> Option<Outcome> {
        Ending::of(position).ok()?;
        if position.en_passant().is_some() {
            // The tables hold no such rights, so they are asked a move later.
            return self.outcomes(position)?.into_iter().map(|entry| entry.1).max();
        }
        Some(match self.distance(position, position.turn())? {
            NEVER => match self.distance(position, !position.turn())? {
                NEVER => Outcome::Draw,
                moves => Outcome::Loss(moves),
            },
            moves => Outcome::Win(moves),
        })
    }

    /// The outcome of the position and of each move, if the tables on hand hold them. Among moves
    /// that draw, those that leave the other side the most ways to go wrong come first.
    pub fn solution(&self, position: &Position) -> Option<Solution> {
        let outcome = self.probe(position)?;
        let mut moves = self.outcomes(position)?;
        moves.sort_by_cached_key(|&(mv, after)| {
            let is_tried = outcome == Outcome::Draw && after == Outcome::Draw;
            Reverse((after, is_tried.then(|| self.pitfalls(&position.play_unchecked(mv)))))
        });
        Some(Solution { outcome, moves })
    }

    /// The legal move `first`, and best play after it until mate. In a draw, only `first`.
    pub fn line(&self, position: &Position, first: Move) -> Vec<Move> {
        let (mut line, mut position) = (vec![first], position.play_unchecked(first));
        for _ in 0..self.probe(&position).map_or(0, Outcome::plies) {
            let outcomes = self.outcomes(&position).unwrap_or_default();
            let Some((mv, _)) = outcomes.into_iter().min_by_key(|entry| Reverse(entry.1)) else {
                break;
            };
            line.push(mv);
            position = position.play_unchecked(mv);
        }
        line
    }

    fn outcomes(&self, position: &Position) -> Option<Vec<(Move, Outcome)>> {
        let outcome = |mv| Some((mv, self.probe(&position.play_unchecked(mv))?.before_move()));
        position.legal_moves().into_iter().map(outcome).collect()
    }

    /// How hard a draw is to keep: the percentage of moves that lose, or 0 if it is plain to see,
    /// as when a capture keeps it. `None` if the game is over.
    fn pitfalls(&self, position: &Position) -> Option<usize> {
        let outcomes = self.outcomes(position)?;
        let drawing = || outcomes.iter().filter(|entry| entry.1 == Outcome::Draw);
        let losing = (100 * (outcomes.len() - drawing().count())).checked_div(outcomes.len())?;
        let is_plain = drawing().any(|entry| position.captured(entry.0).is_some());
        Some(if is_plain { 0 } else { 1 + losing })
    }

    /// The moves until `winner` mates.
    fn distance(&self, position: &Position, winner: Color) -> Option<u8> {
        let (placement, black_king) = Placement::of(position, winner);
        if !placement.ending.white_may_win() {
            return Some(NEVER);
        }
        let turn = if position.turn() == winner { Color::White } else { Color::Black };
        self.get(placement.ending)?.distance(&placement, black_king, turn)
    }
}
