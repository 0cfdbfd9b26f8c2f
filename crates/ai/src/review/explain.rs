//! Choosing the one sentence that says why a move was bad.

use tabiya_core::{Brush, Score, Shape};

use super::Judgement;
use super::look::Look;
use super::measure::{centipawns, win_percent};
use super::motif::{self, Motif, Tactic};
use super::outlook;
use super::sequence::{Sequence, Step};

/// The plies beyond which a line is too unsure, and too long, to quote.
const LATEST_TACTIC: usize = 4;
const LATEST_PAYOFF: usize = 10;
/// In moves.
const LONGEST_MISSED_MATE: i32 = 5;

/// A move beside the engine's choice. Both scores are from the mover's side.
pub(super) struct Comparison {
    played: Step,
    /// The engine's line from the position before the move.
    pub best: Sequence,
    before: Score,
    /// The engine's line from the position after the move.
    reply: Sequence,
    after: Score,
}

pub(super) struct Explanation {
    pub sentence: String,
    pub arrows: Vec<Shape>,
    pub names_best_move: bool,
    /// How much of the best line it takes to show the sentence.
    pub plies_of_best_line: usize,
}

impl Comparison {
    pub fn new(previous: Option<Step>, played: Step, before: &Look, after: &Look) -> Self {
        Self {
            played,
            best: Sequence::new(previous, played.before, &before.best.moves),
            before: before.best.score,
            reply: Sequence::new(Some(played), played.after, &after.best.moves),
            after: after.score_for_mover(),
        }
    }

    /// What is wrong with the move. The engine's own choice is never blamed.
    pub fn fault(&self) -> Option<Judgement> {
        self.best.steps.first().filter(|best| best.mv != self.played.mv)?;
        match Judgement::of_drop(win_percent(self.before) - win_percent(self.after)) {
            None | Some(Judgement::Inaccuracy) if self.misses_mate() => Some(Judgement::MissedMate),
            judgement => judgement,
        }
    }

    pub fn explain(&self) -> Explanation {
        let tactic = (!self.ends_game()).then(|| self.mate().or_else(|| self.material()));
        tactic.flatten().unwrap_or_else(|| Explanation {
            sentence: self.outlook(),
            arrows: Vec::new(),
            names_best_move: false,
            plies_of_best_line: 0,
        })
    }

    /// A slower mate is good enough, unless there was one at once.
    fn misses_mate(&self) -> bool {
        match self.before {
            Score::Mate(1) => !self.played.after.is_checkmate(),
            Score::Mate(2..=LONGEST_MISSED_MATE) => !matches!(self.after, Score::Mate(1..)),
            _ => false,
        }
    }

    fn mate(&self) -> Option<Explanation> {
        match (self.before, self.after) {
            (_, Score::Mate(moves @ ..0)) => Some(self.allows(motif::mate(&self.reply, -moves)?)),
            (Score::Mate(moves @ 1..), _) => Some(self.misses(motif::mate(&self.best, moves)?)),
            _ => None,
        }
    }

    /// A tactic counts only if the material that it wins is the difference between the two lines:
    /// a piece that was lost anyway is not this move's fault.
    fn material(&self) -> Option<Explanation> {
        let level = self.best.lead_before(0);
        let allowed = tellable(&self.reply, false).and_then(|tactic| {
            let lead = -self.reply.lead_from(tactic.payoff);
            let cost = self.best.lead_after(tactic.payoff + 1) - lead;
            self.accounts_for_swing(cost.min(level - lead)).then_some((level - lead, tactic))
        });
        // To take the same thing with another piece is not to miss it.
        let was_taken = |tactic: &Tactic| {
            tactic.payoff == 0 && self.played.captures_on(self.best.steps[0].to())
        };
        let missed =
            tellable(&self.best, true).filter(|tactic| !was_taken(tactic)).and_then(|tactic| {
                let lead = self.best.lead_from(tactic.payoff);
                let cost = lead + self.reply.lead_after(tactic.payoff + 1);
                self.accounts_for_swing(cost.min(lead - level)).then_some((lead - level, tactic))
            });
        match (allowed, missed) {
            (Some((lost, _)), Some((not_won, tactic))) if not_won > lost => {
                Some(self.misses(tactic))
            }
            (Some((_, tactic)), _) => Some(self.allows(tactic)),
            (None, missed) => Some(self.misses(missed?.1)),
        }
    }

    /// A pawn is not the reason why a game went from level to lost.
    fn accounts_for_swing(&self, pawns: i32) -> bool {
        let swing = centipawns(self.before) - centipawns(self.after);
        pawns >= 2 || (pawns == 1 && swing <= 400)
    }

    fn ends_game(&self) -> bool {
        self.reply.steps.is_empty()
    }

    fn outlook(&self) -> String {
        let mover = self.played.before.turn();
        if !self.ends_game() {
            return outlook::change(mover, self.before, self.after);
        }
        let draw = if self.played.after.is_stalemate() { "is stalemate" } else { "gives a draw" };
        format!("This {draw}, and {mover} had {}.", outlook::describe(self.before))
    }

    fn allows(&self, tactic: Tactic) -> Explanation {
        let arrows = arrows(&self.reply, &tactic, Brush::Red);
        Explanation {
            sentence: tactic.allowed,
            arrows,
            names_best_move: false,
            plies_of_best_line: 0,
        }
    }

    fn misses(&self, tactic: Tactic) -> Explanation {
        let arrows = arrows(&self.best, &tactic, Brush::Blue);
        Explanation {
            sentence: tactic.missed,
            arrows,
            names_best_move: true,
            plies_of_best_line: tactic.payoff + 1,
        }
    }
}

/// The tactic that tells the line best: the earliest that wins more than a pawn, if any does.
/// A recapture can be missed, but allowing one is just a trade.
pub(super) fn tellable(line: &Sequence, may_be_recapture: bool) -> Option<Tactic> {
    let is_forced = |ply| ply <= 2 || line.steps[..ply].iter().step_by(2).all(Step::is_forcing);
    // A pawn is not worth a long story.
    let least_gain = |ply| if ply > 2 { 2 } else { 1 };
    motif::tactics(line)
        .into_iter()
        .filter(|tactic| tactic.motif != Motif::Recapture || may_be_recapture)
        .filter(|tactic| tactic.ply <= LATEST_TACTIC && tactic.payoff <= LATEST_PAYOFF)
        .filter(|tactic| is_forced(tactic.ply) && tactic.gain(line) >= least_gain(tactic.ply))
        .min_by_key(|tactic| {
            let prize = line.steps.get(tactic.payoff).map_or(0, Step::prize).min(tactic.gain(line));
            let lateness = tactic.ply.max(tactic.payoff.saturating_sub(2));
            (prize < 2, lateness, -prize)
        })
}

/// The attacker's moves up to the tactic, and in yellow what makes it work.
fn arrows(line: &Sequence, tactic: &Tactic, brush: Brush) -> Vec<Shape> {
    let moves = line.attacks().take_while(|&(ply, _)| ply <= tactic.ply);
    let moves = moves.map(|(_, step)| Shape { from: step.from(), to: step.to(), brush });
    let pattern = tactic.arrows.iter().map(|&(from, to)| Shape { from, to, brush: Brush::Yellow });
    moves.chain(pattern).collect()
}
