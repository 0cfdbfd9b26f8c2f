//! What a board asks of the endgame tables.

use tabiya_ai::Report;
use tabiya_ai::endgame::{Ending, Estimate, Solution};
use tabiya_core::Position;

use super::Board;
use crate::model::search::{Answer, Ask, Lane, Question};
use crate::model::tables::{Coverage, Exact};

impl Board {
    /// The position that is looked up. A practice only wants to know whether its ending is solved.
    fn subject(&self) -> Option<(&Position, Ending)> {
        let position = match self.practice() {
            Some(practice) => practice.start(),
            None => Some(self.document.position()).filter(|_| self.aids.lines)?,
        };
        let ending = Ending::of(position).ok()?;
        let is_needless = self.practice().is_some() && ending.is_small();
        (!is_needless && !position.legal_moves().is_empty()).then_some((position, ending))
    }

    pub(super) fn exact_question(&self) -> Option<Question> {
        Some(Question::about(self.subject()?.0, Ask::Exact))
    }

    pub(super) fn looked_up(&mut self, exact: Exact) {
        let missing = if let Exact::Unsolved(estimate) = exact { Some(estimate) } else { None };
        self.coverage = self.subject().map(|(_, ending)| Coverage { ending, missing });
        self.searches.set_answer(Lane::Exact, Answer::Exact(exact));
    }

    fn coverage(&self) -> Option<Coverage> {
        let (_, ending) = self.subject()?;
        let small = ending.is_small().then_some(Coverage { ending, missing: None });
        small.or(self.coverage.filter(|coverage| coverage.ending == ending))
    }

    /// Whether the tables analyse the position in place of an engine.
    pub fn is_exact(&self) -> bool {
        self.aids.lines && self.coverage().is_some_and(|coverage| coverage.missing.is_none())
    }

    /// Their answer, with the best lines.
    pub fn solution(&self) -> Option<(&Solution, &Report)> {
        match self.searches.answer(Lane::Exact)? {
            Answer::Exact(Exact::Solved(solution, lines)) if self.aids.lines => {
                Some((solution, lines))
            }
            _ => None,
        }
    }

    /// The five-piece ending on the board, if it has yet to be solved, and what that would take.
    pub fn unsolved(&self) -> Option<(Ending, Estimate)> {
        let Coverage { ending, missing } = self.coverage()?;
        Some((ending, missing?))
    }
}
