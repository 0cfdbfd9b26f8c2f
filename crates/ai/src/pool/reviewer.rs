//! Another engine at work on a review, with a budget that fits its speed.

use std::time::Duration;

use tabiya_core::Position;

use crate::external::External;
use crate::{Engine, EngineError, Limits, Report, Request, Stop};

/// Far under any alpha-beta engine's speed, even on a busy computer, so that theirs are always
/// the same reviews.
const SLOW_NODES_PER_SECOND: u64 = 50_000;
/// A slow engine is given about the time that one of this speed would take.
const USUAL_NODES_PER_SECOND: u64 = 200_000;
/// The searches that time an engine grow, so that neither its delay in answering nor its warming
/// up passes for slowness.
const TRIAL_NODES: [u64; 5] = [500, 2_000, 8_000, 16_000, 32_000];
const TRIAL_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Speed {
    Fast,
    Slow {
        nodes_per_second: u64,
    },
    /// It failed or was stopped. The review will meet that too, and say so.
    Unknown,
}

impl Speed {
    /// The best of a few short searches, which a fast engine ends after the first.
    pub fn measure(engine: &mut External, stop: &Stop) -> Speed {
        if engine.load(stop) != Ok(true) {
            return Speed::Unknown;
        }
        let mut best = 1;
        for nodes in TRIAL_NODES {
            let limits = Limits { time: Some(TRIAL_TIME), ..Limits::nodes(nodes) };
            let request = Request::new(Position::initial(), Vec::new()).with_limits(limits);
            engine.new_game();
            let report = engine.search(&request, stop, &mut |_| {});
            let Some(report) = report.ok().filter(|_| !stop.is_stopped()) else {
                return Speed::Unknown;
            };
            // Not every engine counts its nodes aloud.
            let ran_out_of_time = report.elapsed >= TRIAL_TIME * 9 / 10;
            let done = if ran_out_of_time && report.nodes > 0 {
                report.nodes
            } else {
                nodes.max(report.nodes)
            };
            let timed = (done as f64 / report.elapsed.as_secs_f64()) as u64;
            // The engine's own timing suffers less from a busy computer.
            best = best.max(timed).max(report.claimed_speed);
            if best >= SLOW_NODES_PER_SECOND {
                return Speed::Fast;
            } else if report.elapsed >= TRIAL_TIME / 2 && nodes > TRIAL_NODES[0] {
                break;
            }
        }
        Speed::Slow { nodes_per_second: best }
    }

    /// What limits in nodes are divided by: a power of two, which timing's noise seldom changes.
    pub fn divisor(self) -> u64 {
        match self {
            Speed::Slow { nodes_per_second } => {
                1 << (USUAL_NODES_PER_SECOND / nodes_per_second).ilog2()
            }
            Speed::Fast | Speed::Unknown => 1,
        }
    }
}

pub(super) struct Reviewer {
    engine: External,
    divisor: u64,
}

impl Reviewer {
    pub fn new(engine: External, speed: Speed) -> Reviewer {
        Reviewer { engine, divisor: speed.divisor() }
    }
}

impl Engine for Reviewer {
    fn name(&self) -> &str {
        self.engine.name()
    }

    fn new_game(&mut self) {
        self.engine.new_game();
    }

    fn search(
        &mut self,
        request: &Request,
        stop: &Stop,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, EngineError> {
        let mut limits = request.limits;
        if let Some(nodes) = limits.nodes.filter(|_| self.divisor > 1) {
            limits.nodes = Some(nodes.div_ceil(self.divisor));
            // For the engine that only seemed slow, because it heeds no limit in nodes.
            let ample = Duration::from_millis(nodes.saturating_mul(3000) / USUAL_NODES_PER_SECOND);
            limits.time = limits.time.or(Some(ample));
        }
        let report = self.engine.search(&request.clone().with_limits(limits), stop, progress)?;
        if report.best_move().is_some() && report.score().is_none() && !stop.is_stopped() {
            let name = self.name();
            return Err(EngineError::new(format!(
                "{name} gave a move but no score, which a review needs"
            )));
        }
        Ok(report)
    }
}
