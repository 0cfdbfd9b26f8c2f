//! What a finished node teaches the histories.

use super::history::History;
use super::negamax::{Node, Outcome};
use super::picker::is_quiet;
use super::table::Bound;
use super::value;
use super::worker::Worker;

impl Worker<'_> {
    /// The move that reached beta gains, and those tried before it lose.
    pub fn reward_refutation(&mut self, node: &Node, outcome: &Outcome) {
        let position = node.position;
        let surprising = node.eval <= node.window.alpha;
        let bonus = History::bonus(node.depth + i32::from(surprising));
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
                history.reward_noisy(position, mv, -bonus);
            } else if best_is_quiet {
                history.reward_quiet(position, &frame.context, mv, -bonus);
            }
        }
    }

    /// A quiet move that left the other side no good answer gains.
    pub fn reward_previous_move(&mut self, node: &Node) {
        if let Some(previous) = self.ago(1).filter(|frame| frame.played_quiet)
            && node.expects_cutoff
        {
            let (context, played) = (previous.context, previous.played);
            self.memory.history.reward_continuation(
                &context,
                played,
                History::bonus(node.depth) / 2,
            );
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
