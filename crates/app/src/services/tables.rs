//! Looks positions up in the endgame tables, and solves the endings that the user asks for.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use tabiya_ai::endgame::{Ending, Outcome, PrepareError, Tables};
use tabiya_ai::{EngineError, Line, Report, Stop};
use tabiya_core::{Move, Position};

use super::Mailbox;
use crate::model::Action;
use crate::model::tables::{Exact, SolverAction, SolverTask};

/// As many as get an arrow on the board.
const LINES: usize = 3;

/// Makes a small ending's tables if need be. `None` if stopped.
pub fn look_up(position: &Position, stop: &Stop) -> Result<Option<Exact>, EngineError> {
    let Ok(ending) = Ending::of(position) else { return Ok(None) };
    let tables = Tables::global();
    if let Some(solution) = tables.solve(position, stop) {
        let line = |&(mv, outcome): &(Move, Outcome)| Line {
            score: outcome.score(),
            moves: tables.line(position, mv),
        };
        let best = solution.moves.iter().take_while(|(_, it)| *it == solution.outcome);
        let report = Report::new(0, 0, Duration::ZERO, best.take(LINES).map(line).collect());
        return Ok(Some(Exact::Solved(solution, report)));
    }
    match tables.estimate(ending) {
        _ if stop.is_stopped() => Ok(None),
        Some(estimate) if !ending.is_small() => Ok(Some(Exact::Unsolved(estimate))),
        _ => Err(EngineError::new(crate::words::sentence(PrepareError::Damaged))),
    }
}

/// Nothing waits for its thread on quitting: a table is saved whole or not at all.
#[derive(Default)]
pub struct Solver {
    stop: Stop,
}

impl Solver {
    pub fn carry_out(&mut self, task: SolverTask, mailbox: &Mailbox) {
        std::mem::take(&mut self.stop).stop();
        if let SolverTask::Start(ending) = task {
            let stop = self.stop.clone();
            mailbox.spawn(move |mailbox| solve(ending, &stop, mailbox));
        }
    }
}

fn solve(ending: Ending, stop: &Stop, mailbox: &Mailbox) {
    let post = |action| mailbox.post(Action::Solver(action));
    let told = AtomicU32::new(0);
    // Every report costs a frame, so there is one for each percent.
    let progress = |share: f32| {
        let percent = (share * 100.0) as u32;
        if told.fetch_max(percent, Ordering::Relaxed) < percent {
            post(SolverAction::Progress(share));
        }
    };
    post(match Tables::global().prepare(ending, stop, &progress) {
        Ok(()) => SolverAction::Solved,
        Err(PrepareError::Stopped) => SolverAction::Stopped,
        Err(error) => SolverAction::Failed(error.to_string()),
    });
}
