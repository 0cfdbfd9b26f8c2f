//! Quiescence: playing out the captures, so that only calm positions are judged by evaluation.

use tabiya_core::exchange::gains_at_least;
use tabiya_core::{Move, Position};

use super::history::Context;
use super::negamax::Kind;
use super::picker::Picker;
use super::table::{Bound, Entry};
use super::value::{self, DRAW, MAX_PLY, Window};
use super::worker::{Searched, Worker};

/// If so many captures do not help, the lesser ones will not.
const MAX_CAPTURES: usize = 3;
/// With so few, any capture may turn a loss into a draw, whatever its victim is worth.
const FEW_MEN: usize = 8;

impl Worker<'_> {
    pub fn quiescence<K: Kind>(&mut self, position: &Position, mut window: Window) -> Searched {
        if K::PV {
            self.frame().pv.clear();
        }
        if self.ends_in_draw(position, window) {
            return Ok(DRAW);
        }
        if self.ply >= MAX_PLY - 1 {
            return Ok(self.raw_eval(position));
        }
        let found = self.shared.table.probe(position.hash(), self.ply);
        let stored = found.unwrap_or(Entry::NONE);
        if !K::PV && stored.bound.decides(stored.score, window.beta) {
            return Ok(stored.score);
        }

        let (raw_eval, eval) = self.static_eval::<K>(position, found);
        let mut best_score = eval.map_or(value::mated_in(self.ply), |eval| stand_pat(eval, stored));
        if best_score >= window.beta {
            return Ok(value::tempered(best_score, window.beta, 1));
        }
        window.alpha = window.alpha.max(best_score);

        let mut picker = Picker::all(stored.mv, Move::NULL);
        if eval.is_some() {
            picker.only_gaining(-self.settings.quiescence_loss);
        }
        let is_ending = position.occupied().len() <= FEW_MEN;
        let need = if is_ending { 0 } else { self.settings.quiescence_need };
        let (mut best, mut tried) = (Move::NULL, 0);
        while let Some(mv) = picker.next(position, &self.memory.history, &Context::NONE) {
            tried += 1;
            if tried > MAX_CAPTURES && eval.is_some() {
                break;
            }
            self.shared.table.prefetch(position.likely_hash_after(mv));
            if let Some(hope) = eval.map(|eval| eval + self.settings.quiescence_margin)
                && hope <= window.alpha
                && let needed = (window.alpha - hope) * need / 256
                && !gains_at_least(position, mv, 1 + needed)
            {
                best_score = best_score.max(hope);
                continue;
            }
            let reply =
                |worker: &mut Self, next: &_| worker.quiescence::<K>(next, window.flipped());
            let score = -self.after(position, mv, reply)?;
            best_score = best_score.max(score);
            if score > window.alpha {
                (best, window.alpha) = (mv, score);
                if K::PV {
                    self.extend_pv(mv);
                }
                if score >= window.beta {
                    break;
                }
            }
            // One way out of check shows that it is not mate.
            if eval.is_none() && !value::is_loss(best_score) {
                picker.only_gaining(-self.settings.quiescence_loss);
            }
        }

        let bound = if best_score >= window.beta { Bound::Lower } else { Bound::Upper };
        let was_pv = stored.was_pv;
        let entry = Entry { mv: best, score: best_score, eval: raw_eval, depth: 0, bound, was_pv };
        self.shared.table.store(position.hash(), self.ply, entry);
        Ok(best_score)
    }
}

/// What the side to move can have by capturing nothing.
fn stand_pat(eval: i32, stored: Entry) -> i32 {
    let is_better_known = stored.bound.decides(stored.score, eval) && !value::is_mate(stored.score);
    if is_better_known { stored.score } else { eval }
}
