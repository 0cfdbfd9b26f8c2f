//! Choosing the one sentence that says why a move was bad.

mod capture;
mod draw;
mod ending;
mod exact;
mod features;
mod ground;
pub(super) mod material;
mod quiet;
#[cfg(test)]
mod tests;
mod threat;

use tabiya_core::{Brush, Move, Score, Shape, Square};

pub(super) use self::threat::Threat;
use super::analysis::Analysis;
use super::measure::centipawns;
use super::motif::{self, Tactic};
use super::sequence::{Sequence, Step, lead};
use super::{Explanation, Judgement, Kind, Reason, assessment};

/// In moves. A search that does not find so short a mate shows that there is none.
const LONGEST_SURE_MATE: i32 = 5;
/// The least that is shown of the better line and of the punishing line, in plies.
const BETTER_PLIES: usize = 5;
const PUNISHING_PLIES: usize = 3;

/// A move beside the engine's choice. Both scores are from the mover's side.
pub(super) struct Comparison {
    pub played: Step,
    /// The engine's line from the position before the move.
    pub best: Sequence,
    pub before: Score,
    /// The engine's line from the position after the move.
    pub reply: Sequence,
    pub after: Score,
    /// Whether the reply's first move would have been as strong had the mover passed.
    pub was_threatened: bool,
    /// What the first moves of the lines threaten, if that was looked for.
    pub threats: Vec<Threat>,
    /// What the tables say, if the move changes the result.
    slip: Option<exact::Slip>,
}

/// What is said about a bad move.
pub(super) struct Account {
    pub sentence: String,
    pub arrows: Vec<Shape>,
    /// Nothing if the sentence tells only of the score.
    pub explanation: Option<Explanation>,
    pub names_best_move: bool,
}

impl Account {
    /// Whether a piece falls within two moves.
    fn is_plain_loss(&self) -> bool {
        self.explanation.as_ref().is_some_and(|it| it.material.abs() >= 3 && it.line.len() <= 3)
    }
}

impl Comparison {
    pub fn new(previous: Option<Step>, played: Step, before: &Analysis, after: &Analysis) -> Self {
        Self {
            played,
            best: Sequence::new(previous, played.before, &before.best.moves),
            before: before.best.score,
            reply: Sequence::new(Some(played), played.after, &after.best.moves),
            after: after.score_for_mover(),
            was_threatened: false,
            threats: Vec::new(),
            slip: None,
        }
    }

    /// What is wrong with the move. The engine's own choice is never blamed.
    pub fn fault(&self) -> Option<Judgement> {
        self.best.steps.first().filter(|best| best.mv != self.played.mv)?;
        // In a decided game, that a long mate is seen on one side of a move only is chance.
        let is_long_mate =
            |score| matches!(score, Score::Mate(moves) if moves.abs() > LONGEST_SURE_MATE);
        if (is_long_mate(self.before) || is_long_mate(self.after))
            && self.swing() < 300
            && !self.misses_mate()
        {
            return None;
        }
        match Judgement::of_scores(self.before, self.after) {
            None | Some(Judgement::Inaccuracy) if self.misses_mate() => Some(Judgement::MissedMate),
            judgement => judgement,
        }
    }

    pub fn explain(&self) -> Account {
        self.weighty_account().or_else(|| ground::find(self)).unwrap_or_else(|| self.bare_account())
    }

    /// Any reason that weighs more than ground gained.
    pub fn weighty_account(&self) -> Option<Account> {
        let finders = [
            draw::at_once,
            exact::find,
            Self::mate,
            draw::find,
            ending::find,
            material::find,
            Self::quiet_or_capture,
            capture::missed,
            material::find_slow,
            threat::find,
        ];
        finders.iter().find_map(|find| find(self))
    }

    /// Tells only of the score.
    pub fn bare_account(&self) -> Account {
        Account {
            sentence: assessment::change(self.played.before.turn(), self.before, self.after),
            arrows: Vec::new(),
            explanation: None,
            names_best_move: false,
        }
    }

    /// Whether the tables show that the move changes the result.
    pub fn is_exact(&self) -> bool {
        self.slip.is_some()
    }

    /// What to show of the line that `kind` is about: all that the explanation needs, and never
    /// half an exchange.
    pub fn shown(&self, kind: Kind, explanation: Option<&Explanation>) -> Vec<Move> {
        let (line, needed) = (self.line(kind), explanation.filter(|it| it.kind == kind));
        match (kind, needed) {
            (Kind::Allows, Some(explanation)) => explanation.line.clone(),
            (Kind::Allows, None) => line.moves(line.settled(PUNISHING_PLIES)),
            (Kind::Misses, _) => {
                line.moves(line.settled(needed.map_or(0, |it| it.line.len()).max(BETTER_PLIES)))
            }
        }
    }

    /// A slower mate is good enough, unless there was one at once.
    fn misses_mate(&self) -> bool {
        match self.before {
            Score::Mate(1) => !self.played.after.is_checkmate(),
            Score::Mate(2..=LONGEST_SURE_MATE) => !matches!(self.after, Score::Mate(1..)),
            _ => false,
        }
    }

    fn mate(&self) -> Option<Account> {
        let (kind, moves) = match (self.before, self.after) {
            (_, Score::Mate(moves @ ..0)) => (Kind::Allows, -moves),
            (Score::Mate(moves @ 1..), _) => (Kind::Misses, moves),
            _ => return None,
        };
        // To give a piece away, and the win with it, is worse than to miss a mate of some length.
        if kind == Kind::Misses
            && moves > 1
            && centipawns(self.after) < 150
            && let Some(account) =
                material::find(self).filter(|it| it.is_plain_loss() && !it.names_best_move)
        {
            return Some(account);
        }
        let line = self.line(kind);
        Some(self.tell(kind, motif::mate(line, moves)?, line.steps.len()))
    }

    /// What a move loses is plainer than a quiet move that it misses.
    fn quiet_or_capture(&self) -> Option<Account> {
        match quiet::find(self) {
            Some(allowed) if !allowed.names_best_move => Some(allowed),
            missed => capture::allowed(self).or(missed),
        }
    }

    /// Whether the better move takes the piece on `square` to where the line leaves it alone.
    fn saves(&self, square: Square) -> bool {
        matches!(&self.best.steps[..], [best, reply, ..]
            if best.from() == square && !reply.captures_on(best.to()))
    }

    /// The centipawns that the move loses.
    fn swing(&self) -> i32 {
        centipawns(self.before) - centipawns(self.after)
    }

    pub fn line(&self, kind: Kind) -> &Sequence {
        match kind {
            Kind::Allows => &self.reply,
            Kind::Misses => &self.best,
        }
    }

    fn other_line(&self, kind: Kind) -> &Sequence {
        self.line(if kind == Kind::Allows { Kind::Misses } else { Kind::Allows })
    }

    /// The account of a tactic that the first `plies` of its line show. The attacker's moves up to
    /// the tactic get arrows, and what makes it work is marked in yellow.
    fn tell(&self, kind: Kind, tactic: Tactic, plies: usize) -> Account {
        let (line, mover) = (self.line(kind), self.played.before.turn());
        let (sentence, brush) = match kind {
            Kind::Allows => (tactic.allowed, Brush::Red),
            Kind::Misses => (tactic.missed, Brush::Blue),
        };
        let moves = line.attacks().take_while(|&(ply, _)| ply <= tactic.ply);
        let moves = moves.map(|(_, step)| Shape { from: step.from(), to: step.to(), brush });
        let marks =
            tactic.arrows.iter().map(|&(from, to)| Shape { from, to, brush: Brush::Yellow });
        Account {
            sentence,
            arrows: moves.chain(marks).collect(),
            explanation: Some(Explanation {
                reason: tactic.reason,
                kind,
                squares: tactic.arrows.iter().map(|&(_, target)| target).collect(),
                line: line.moves(plies),
                material: lead(line.position(plies), mover) - lead(&self.played.before, mover),
            }),
            names_best_move: kind == Kind::Misses,
        }
    }

    /// The account of something that is no tactic, which `squares` show after `plies`.
    fn say(
        &self,
        (kind, reason): (Kind, Reason),
        sentence: String,
        plies: usize,
        squares: impl IntoIterator<Item = Square>,
    ) -> Account {
        let arrows = squares.into_iter().map(|square| (square, square)).collect();
        let (allowed, missed) = (sentence.clone(), sentence);
        let tactic = Tactic { reason, ply: 0, payoff: 0, allowed, missed, arrows };
        self.tell(kind, tactic, self.line(kind).settled(plies))
    }
}
