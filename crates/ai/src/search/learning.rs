//! What a finished node teaches the histories.

use tabiya_core::{Move, Position};

use super::history::Context;
use super::negamax::{Node, Outcome};
use super::picker::is_quiet;
use super::table::Bound;
use super::value;
use super::worker::Worker;

/// No one result moves a history further.
const MAX_BONUS: i32 = 2000;
/// What an ordinary move seems to lose, by giving up the turn.
const TEMPO: i32 = 30;

fn bonus(per_ply: i32, depth: i32) -> i32 {
    (per_ply * depth - per_ply / 2).clamp(0, MAX_BONUS)
}

impl Worker<'_> {
    /// The move that reached beta gains, and those tried before it lose.
    pub fn reward_refutation(&mut self, node: &Node, outcome: &Outcome) {
        let position = node.position;
        let surprising = node.eval <= node.window.alpha;
        let [bonus, malus] = [self.settings.bonus_per_ply, self.settings.malus_per_ply]
            .map(|per_ply| bonus(per_ply, node.depth + i32::from(surprising)));
        let (frame, history) = (&mut self.frames[self.ply], &mut self.memory.history);
        frame.cutoffs += 1;
        let best_is_quiet = is_quiet(position, outcome.best);
        if best_is_quiet {
            frame.killer = outcome.best;
            history.reward_quiet(position, &frame.context, outcome.best, bonus);
        } else {
            history.reward_noisy(position, outcome.best, bonus);
        }
        for &mv in &outcome.failed {
            if !is_quiet(position, mv) {
                history.reward_noisy(position, mv, -malus);
            } else if best_is_quiet {
                history.reward_quiet(position, &frame.context, mv, -malus);
            }
        }
    }

    /// A quiet move gains when the table shows that it reaches beta.
    pub fn reward_stored(&mut self, position: &Position, mv: Move, depth: i32) {
        if !mv.is_null() && is_quiet(position, mv) && position.is_legal(mv) {
            let bonus = bonus(self.settings.bonus_per_ply, depth) * self.settings.bonus_stored / 16;
            let context = Context::new(position, self.earlier_moves([1, 2, 4]));
            self.memory.history.reward_quiet(position, &context, mv, bonus);
        }
    }

    /// A quiet move that left the other side no good answer gains.
    pub fn reward_previous_move(&mut self, node: &Node) {
        if let Some(previous) = self.ago(1)
            && let Some(butterfly) = previous.played_quiet
            && node.expects_cutoff
        {
            let (context, played, settings) = (previous.context, previous.played, &self.settings);
            let bonus = bonus(settings.bonus_per_ply, node.depth) * settings.bonus_unanswered / 16;
            self.memory.history.reward_continuation(&context, played, bonus);
            self.memory.history.reward_butterfly(butterfly, bonus / 2);
        }
    }

    /// A reduced quiet move that was searched again gains if it held, and loses if not.
    pub fn reward_second_look(&mut self, depth: i32, held: bool) {
        let (frame, settings) = (&self.frames[self.ply - 1], &self.settings);
        if frame.played_quiet.is_some() {
            let bonus = bonus(settings.bonus_per_ply, depth) * settings.bonus_second_look / 16;
            let bonus = if held { bonus } else { -bonus };
            self.memory.history.reward_continuation(&frame.context, frame.played, bonus);
        }
    }

    /// The last move, if quiet, gains or loses as the evaluation has.
    #[inline(always)]
    pub fn reward_by_evaluation(&mut self, node: &Node) {
        if let Some(previous) = self.ago(1)
            && let (Some(butterfly), Some(before)) = (previous.played_quiet, previous.eval)
        {
            let gain = (TEMPO - node.eval - before).clamp(-100, 100);
            self.memory
                .history
                .reward_butterfly(butterfly, gain * self.settings.bonus_evaluation / 16);
        }
    }

    /// Notes the evaluation's error, if the search has proved one that no capture explains.
    pub fn correct_evaluation(&mut self, node: &Node, outcome: &Outcome, bound: Bound) {
        let position = node.position;
        if !position.is_check()
            && is_quiet(position, outcome.best)
            && !value::is_mate(outcome.score)
            && bound.decides(outcome.score, node.eval)
        {
            let (last_moves, error) = (self.earlier_moves([1, 2]), outcome.score - node.eval);
            self.memory.correction.learn(position, last_moves, node.depth, error);
        }
    }
}
