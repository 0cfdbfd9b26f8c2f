//! Leaving out nodes and moves that are very unlikely to matter.

use tabiya_core::exchange::gains_at_least;
use tabiya_core::{Move, Role};

use super::depth::base_reduction;
use super::history::{Context, PieceTo};
use super::negamax::{Candidate, Node, ScoutNode};
use super::picker::Picker;
use super::settings::Settings;
use super::table::{Bound, Entry};
use super::value::{Window, is_mate};
use super::worker::{Aborted, Worker};
use crate::eval::UNITS_PER_CENTIPAWN;

/// A score to return at once, if the node need not be searched.
type Pruned = Result<Option<i32>, Aborted>;

pub enum Prune {
    Nothing,
    ThisMove,
    /// This move and every quiet one after it.
    QuietMoves,
}

impl Worker<'_> {
    /// For scout nodes that are not in check.
    #[inline(always)]
    pub fn prune_node(&mut self, node: &Node) -> Pruned {
        if is_mate(node.window.beta) {
            return Ok(None);
        }
        if let Some(score) = node.reverse_futility(&self.settings) {
            return Ok(Some(score));
        }
        if let Some(score) = self.null_move(node)? {
            return Ok(Some(score));
        }
        self.probcut(node)
    }

    /// If passing the turn still reaches beta, a move will too, but for zugzwang.
    fn null_move(&mut self, node: &Node) -> Pruned {
        let (beta, surplus) = (node.window.beta, node.estimate() - node.window.beta);
        let margin = self.settings.pass_margin - self.settings.pass_margin_per_ply * node.depth
            + self.settings.pass_unexpected * i32::from(!node.expects_cutoff);
        let is_promising = node.depth >= 3 && surplus >= 0 && node.eval >= beta + margin;
        let is_allowed = self.ply >= self.null_move_ply
            && self.earlier_moves([1]) != [PieceTo::NONE]
            && node.has_pieces();
        let Some(passed) = (is_promising && is_allowed).then(|| node.position.pass()).flatten()
        else {
            return Ok(None);
        };
        // At least a ply, since quiescence would not see a threat of mate by a quiet move.
        let reduction = self.settings.pass_reduction + 341 * node.depth + 6 * surplus.min(512);
        let depth = (node.depth - reduction / 1024).max(1);
        let score = -self.after_pass(&passed, |worker, next| {
            worker.negamax::<ScoutNode>(next, depth, node.window.flipped(), !node.expects_cutoff)
        })?;
        if score < beta {
            return Ok(None);
        }
        let holds =
            node.depth < 14 || self.null_move_ply > 0 || self.verify_null_move(node, depth)?;
        Ok(holds.then_some(if is_mate(score) { beta } else { score }))
    }

    /// Guards deep nodes against zugzwang by searching them again without passing.
    fn verify_null_move(&mut self, node: &Node, depth: i32) -> Result<bool, Aborted> {
        self.null_move_ply = self.ply + 1 + 3 * depth as usize / 4;
        let score = self.negamax::<ScoutNode>(node.position, depth, node.window, false);
        self.null_move_ply = 0;
        Ok(score? >= node.window.beta)
    }

    /// A move that beats beta by a margin in a shallow search will beat beta in a deep one. The
    /// table may know of one, or else the captures are tried.
    fn probcut(&mut self, node: &Node) -> Pruned {
        let Entry { score, bound, depth, .. } = node.stored;
        let far = node.window.beta + self.settings.probcut_stored_margin;
        if bound == Bound::Lower && depth >= node.depth - 4 && score >= far && !is_mate(score) {
            return Ok(Some(far));
        }
        let margin = self.settings.probcut_margin - 40 * i32::from(node.improving);
        let raised = Window::below(node.window.beta + margin);
        if node.depth < 5 || (bound != Bound::None && score < raised.beta) {
            return Ok(None);
        }
        let mut picker = Picker::all(node.stored.mv, Move::NULL);
        picker.only_gaining(((raised.beta - node.eval) / UNITS_PER_CENTIPAWN).max(0));
        while let Some(mv) = picker.next(node.position, &self.memory.history, &Context::NONE) {
            let score = -self.after(node.position, mv, |worker, next| {
                let (window, expects_cutoff) = (raised.flipped(), !node.expects_cutoff);
                match worker.quiescence::<ScoutNode>(next, window)? {
                    reply if reply >= window.beta => Ok(reply),
                    _ => worker.negamax::<ScoutNode>(next, node.depth - 4, window, expects_cutoff),
                }
            })?;
            if score >= raised.beta {
                let (depth, eval, was_pv) = (node.depth - 3, node.raw_eval, node.was_pv);
                let entry = Entry { mv, score, eval, depth, bound: Bound::Lower, was_pv };
                self.shared.table.store(node.position.hash(), self.ply, entry);
                return Ok(Some(score));
            }
        }
        Ok(None)
    }
}

impl Node<'_> {
    /// The static evaluation, or the stored score where that is known to be nearer the truth.
    fn estimate(&self) -> i32 {
        let Entry { score, bound, .. } = self.stored;
        if bound.decides(score, self.eval) && !is_mate(score) { score } else { self.eval }
    }

    /// Whether the side to move has more than pawns. Without, zugzwang is the rule.
    fn has_pieces(&self) -> bool {
        let position = self.position;
        let lesser = position.by_role(Role::Pawn) | position.by_role(Role::King);
        !(position.by_color(position.turn()) & !lesser).is_empty()
    }

    /// Far enough above beta, the few plies left will not bring the score down to it.
    fn reverse_futility(&self, settings: &Settings) -> Option<i32> {
        let margin = (settings.surplus_per_ply + settings.surplus_per_square * self.depth)
            * self.depth
            - settings.surplus_improving * i32::from(self.improving)
            + settings.surplus_was_pv * i32::from(self.was_pv)
            + self.doubt() * settings.surplus_correction / 64;
        let holds = self.depth <= 9 && self.estimate() - margin.max(20) >= self.window.beta;
        holds.then(|| self.estimate().midpoint(self.window.beta))
    }

    /// For moves after one that avoids being mated.
    #[inline(always)]
    pub fn prune_move(&self, candidate: &Candidate, alpha: i32, settings: &Settings) -> Prune {
        let loses = |most: i32| !gains_at_least(self.position, candidate.mv, -most);
        if !self.has_pieces() {
            return Prune::Nothing;
        }
        let reduction = base_reduction(self.depth, candidate.number, settings) / 1024;
        let depth = (self.depth - reduction + candidate.history / 8192).max(0);
        if !candidate.is_quiet || candidate.gives_check {
            // Combinations run on checks, so those may give up more.
            let leeway = if candidate.gives_check { settings.check_loss } else { 0 };
            let victim = self.position.captured(candidate.mv).map_or(0, Role::value);
            let hope = settings.capture_futility_margin + settings.victim_per_pawn * victim;
            let hopeless = !candidate.gives_check && self.is_futile(depth, alpha - hope, settings)
                || loses(
                    leeway + settings.capture_loss_per_ply * self.depth + candidate.history / 128,
                );
            return if hopeless { Prune::ThisMove } else { Prune::Nothing };
        }
        if self.is_late(candidate, settings)
            || self.is_futile(depth, alpha - settings.futility_margin, settings)
            || self.has_bad_history(candidate, settings)
        {
            Prune::QuietMoves
        } else if loses(settings.quiet_loss_per_square * depth * depth) {
            Prune::ThisMove
        } else {
            Prune::Nothing
        }
    }

    /// Late move pruning: near the leaves, only the first few quiet moves are worth a look.
    fn is_late(&self, candidate: &Candidate, settings: &Settings) -> bool {
        let moves = settings.late_moves + settings.late_moves_per_square * self.depth * self.depth;
        candidate.number as i32 > moves >> if self.improving { 4 } else { 5 }
    }

    /// Futility pruning: no move climbs to `mark` in so few plies.
    fn is_futile(&self, depth: i32, mark: i32, settings: &Settings) -> bool {
        !self.position.is_check()
            && depth <= 8
            && mark < 2000
            && self.eval + settings.futility_per_ply * depth <= mark
    }

    /// History pruning: the move has failed nearly everywhere.
    fn has_bad_history(&self, candidate: &Candidate, settings: &Settings) -> bool {
        self.depth <= 5 && candidate.history < -settings.bad_history_per_ply * self.depth
    }
}
