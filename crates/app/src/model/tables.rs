//! What the endgame tables say of a position, and solving a five-piece ending on request.

use tabiya_ai::Report;
use tabiya_ai::endgame::{Ending, Estimate, Solution};

use super::Effect;
use super::boards::Boards;
use super::env::Env;
use super::message::{Message, Topic};
use super::search::Lane;

/// The tables' answer about a position of up to five pieces.
pub enum Exact {
    /// With the best moves played out, in the form of an engine's lines.
    Solved(Solution, Report),
    Unsolved(Estimate),
}

/// What the tables last said of a five-piece ending. It outlasts a move, which their answer does
/// not, so that the panel does not flicker between them and the engine.
#[derive(Clone, Copy)]
pub struct Coverage {
    pub ending: Ending,
    /// What solving it would take; `None` if it is solved.
    pub missing: Option<Estimate>,
}

/// One ending is solved at a time, since it takes every core and much memory.
#[derive(Default)]
pub struct Solver {
    job: Option<Solving>,
}

#[derive(Clone, Copy)]
pub struct Solving {
    pub ending: Ending,
    /// From 0 to 1.
    pub progress: f32,
    /// Its threads have yet to stop.
    pub is_cancelled: bool,
}

pub enum SolverAction {
    Start(Ending),
    Cancel,
    Progress(f32),
    Solved,
    Stopped,
    Failed(String),
}

pub enum SolverTask {
    Start(Ending),
    Stop,
}

impl Solver {
    pub fn solving(&self) -> Option<Solving> {
        self.job
    }

    pub(super) fn update(&mut self, action: SolverAction, boards: &mut Boards, env: &mut Env) {
        match (action, &mut self.job) {
            (SolverAction::Start(ending), None) => {
                self.job = Some(Solving { ending, progress: 0.0, is_cancelled: false });
                env.notices.resolve(Topic::Tables);
                env.effect(Effect::Solver(SolverTask::Start(ending)));
            }
            (SolverAction::Start(_), Some(_)) | (_, None) => {}
            (SolverAction::Cancel, Some(job)) => {
                job.is_cancelled = true;
                env.effect(Effect::Solver(SolverTask::Stop));
            }
            (SolverAction::Progress(share), Some(job)) => job.progress = job.progress.max(share),
            (SolverAction::Solved, Some(job)) => {
                env.tell(Message::EndingSolved(job.ending));
                self.end(boards, env);
            }
            (SolverAction::Stopped, _) => self.end(boards, env),
            (SolverAction::Failed(cause), _) => {
                env.tell(Message::CannotSolve(cause));
                self.end(boards, env);
            }
        }
    }

    /// Even a job that was cut short leaves tables, so the answers on hand are out of date.
    fn end(&mut self, boards: &mut Boards, env: &mut Env) {
        self.job = None;
        boards.ask_again(Lane::Exact, env);
    }
}
