//! Searching some moves deeper than others: extensions and reductions.

use tabiya_core::{Move, Position};

use super::negamax::{Candidate, Kind, Node, ScoutNode};
use super::picker::is_quiet;
use super::settings::Settings;
use super::table::Bound;
use super::value::{Window, is_mate};
use super::worker::{Aborted, Worker};

/// What the other moves say about the table's move.
pub enum Singularity {
    /// Search it so many plies deeper; fewer if negative.
    Extend(i32),
    /// Another move reaches beta too, so the node is refuted with this score.
    MultiCut(i32),
}

/// The usual reduction of a late quiet move in 1024ths of a ply, which grows with the logarithms
/// of the depth and of the move's number.
#[inline]
pub fn base_reduction(depth: i32, number: usize, settings: &Settings) -> i32 {
    /// 32 times the binary logarithm, in integers so that every platform searches alike.
    const LOG: [u8; 64] = {
        let (mut table, mut n) = ([0; 64], 1);
        while n < 64 {
            let sixteenths = (n as u128).pow(16).ilog2();
            table[n] = 2 * sixteenths as u8;
            n += 1;
        }
        table
    };
    let growth = i32::from(LOG[(depth as usize).min(63)]) * i32::from(LOG[number.min(63)]);
    settings.reduction_base + growth * settings.reduction_growth / 1024
}

impl Worker<'_> {
    /// Check extension: a check at the horizon is answered by a full search, since quiescence
    /// would try only one way out and none of the checks that follow.
    #[inline(always)]
    pub fn extend_check(&self, position: &Position, depth: i32) -> i32 {
        if position.is_check() && self.may_extend() { depth.max(1) } else { depth }
    }

    /// Keeps extensions from feeding on each other without end.
    fn may_extend(&self) -> bool {
        (self.ply as i32) < 2 * self.root.depth
    }

    /// Singular extension: the table's move gets more depth if every other move is clearly worse.
    #[inline(always)]
    pub fn singularity<K: Kind>(&mut self, node: &Node, mv: Move) -> Result<Singularity, Aborted> {
        let stored = node.stored;
        let is_trusted = mv == stored.mv
            && matches!(stored.bound, Bound::Lower | Bound::Exact)
            && stored.depth >= node.depth - 3
            && !is_mate(stored.score);
        if K::ROOT || !is_trusted || !self.may_extend() {
            return Ok(Singularity::Extend(0));
        }
        if node.depth < 6 {
            // Too near the leaves to test: a move that refutes a position which looks bad is
            // likely the only one.
            let looks_bad = node.eval <= node.window.alpha - self.settings.rescue_margin;
            let rescues = node.expects_cutoff && stored.bound == Bound::Lower && looks_bad;
            return Ok(Singularity::Extend((rescues && !node.position.is_check()).into()));
        }
        let plies = node.depth * (1 + i32::from(node.was_pv && !K::PV));
        let mark = stored.score - plies * self.settings.singular_margin / 16;
        let (depth, window) = ((node.depth - 1) / 2, Window::below(mark));
        let others =
            self.search_moves::<ScoutNode>(&Node { depth, window, excluded: mv, ..*node })?;

        Ok(if others < mark {
            let by_far = !K::PV && others < mark - self.settings.double_margin;
            let by_very_far = by_far
                && others < mark - self.settings.triple_margin
                && is_quiet(node.position, mv);
            Singularity::Extend(1 + i32::from(by_far) + i32::from(by_very_far))
        } else if !K::PV && others >= node.window.beta && !is_mate(others) {
            Singularity::MultiCut(others)
        } else if stored.score >= node.window.beta || node.expects_cutoff {
            Singularity::Extend(-2)
        } else {
            Singularity::Extend(0)
        })
    }

    /// Late move reduction, in plies, for a move that has just been played and has led to `next`.
    #[inline(always)]
    pub fn late_move_reduction<K: Kind>(
        &self,
        node: &Node,
        candidate: &Candidate,
        next: &Position,
    ) -> i32 {
        let when = |condition: bool, amount: i32| if condition { amount } else { 0 };
        let settings = &self.settings;
        let base = base_reduction(node.depth, candidate.number, settings);
        let is_outdone = candidate.is_quiet && !is_quiet(node.position, node.stored.mv);
        let has_failed = node.stored.bound != Bound::None && node.stored.score <= node.window.alpha;
        let reduction =
            if candidate.is_quiet { base } else { base / 2 - settings.reduction_capture }
                + when(!K::PV, settings.reduction_scout)
                + when(node.expects_cutoff, settings.reduction_expected_cutoff)
                + when(!node.improving, settings.reduction_not_improving)
                + when(is_outdone, settings.reduction_stored_capture)
                + when(self.frames[self.ply].cutoffs > 2, settings.reduction_many_cutoffs)
                + when(has_failed && !K::ROOT, settings.reduction_stored_failure)
                - when(K::ROOT, settings.reduction_root)
                - when(node.was_pv, settings.reduction_was_pv)
                - when(next.is_check(), settings.reduction_check)
                - node.doubt() * settings.reduction_correction
                - candidate.history * settings.reduction_history / 1024;
        reduction / 1024
    }

    /// Corrects the last move's reduction now that its evaluation is known: a ply more if it was
    /// cut hard and has gained, a ply less if it has lost ground.
    pub fn hindsight(&self, node: &Node) -> i32 {
        let Some((reduction, Some(before))) =
            self.ago(1).map(|frame| (frame.reduction, frame.eval))
        else {
            return 0;
        };
        let mover_gain = -node.eval - before;
        i32::from(reduction >= 3 && mover_gain >= 0)
            - i32::from(
                reduction >= 1 && node.depth >= 2 && mover_gain < -self.settings.hindsight_loss,
            )
    }
}

impl Node<'_> {
    /// Where the evaluation has needed much correcting, the position is hard to judge.
    pub fn doubt(&self) -> i32 {
        if self.position.is_check() { 0 } else { (self.eval - self.raw_eval).abs().min(128) }
    }

    /// A node that matters but has no stored move is new, and cheaper to get to know a ply shallower.
    pub fn internal_iterative_reduction<K: Kind>(&self) -> i32 {
        let matters = !K::ROOT && (K::PV || self.expects_cutoff);
        i32::from(matters && self.depth >= 4 && self.stored.mv.is_null())
    }
}
