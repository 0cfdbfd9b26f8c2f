//! The built-in engine.
//!
//! [`deepening`] drives [`negamax`], which ends in [`quiescence`]. What they leave out is in
//! [`pruning`] and [`depth`]; the order of their moves comes from [`picker`] and [`history`].

pub mod bench;
mod cache;
mod correction;
mod deepening;
mod depth;
mod endgame;
mod history;
mod learning;
mod mate;
mod negamax;
mod picker;
mod pruning;
mod quiescence;
mod settings;
mod table;
#[cfg(test)]
mod tests;
mod time;
mod value;
mod worker;

use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Instant;
use std::{fmt, thread};

use crate::endgame::Tables;
use crate::eval::InstructionSet;
use crate::{Engine, EngineError, Report, Request, Stop};
use deepening::Root;
pub use settings::Settings;
use table::Table;
use time::Budget;
use worker::{Memory, Shared, Worker};

/// Tabiya's own engine. With one thread and no limit on time, the same requests in the same order
/// get the same answers on every machine.
///
/// ```
/// use tabiya_ai::{Builtin, Engine, Limits, Request, Stop};
/// use tabiya_core::{Position, Score};
///
/// let position = Position::from_fen("6k1/5ppp/8/8/8/8/8/R3K3 w - -")?;
/// let request = Request::new(position, Vec::new()).with_limits(Limits::depth(4));
/// let report = Builtin::new(1, 1).search(&request, &Stop::default(), &mut |_| {})?;
/// assert_eq!(report.lines[0].score, Score::Mate(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Builtin {
    hash_mb: usize,
    threads: usize,
    instructions: InstructionSet,
    settings: Settings,
    /// Both are made by the first search, so that an engine that is never asked costs nothing.
    table: Option<Table>,
    memories: Vec<Memory>,
    endgames: Option<Tables>,
}

impl Builtin {
    /// An engine with a table of so many megabytes and so many threads, at least 1 of each.
    pub fn new(hash_mb: usize, threads: usize) -> Builtin {
        let (threads, instructions) = (threads.max(1), InstructionSet::best());
        Builtin {
            hash_mb,
            threads,
            instructions,
            settings: Settings::default(),
            table: None,
            memories: Vec::new(),
            endgames: None,
        }
    }

    /// The same engine, playing endings of up to four pieces perfectly and searching with whatever
    /// tables are on hand. Its answers then depend on which those are.
    #[must_use]
    pub fn with_tables(self, tables: Tables) -> Builtin {
        Builtin { endgames: Some(tables), ..self }
    }

    /// Takes the memory that a search needs, if that has not happened yet.
    pub(crate) fn allocate(&mut self) -> Result<(), EngineError> {
        self.resources().map(|_| ())
    }

    fn resources(&mut self) -> Result<(&mut Table, &mut [Memory]), EngineError> {
        let too_big = |_| EngineError::new(format!("no memory for {} MB of hash", self.hash_mb));
        let table =
            self.table.take().map_or_else(|| Table::new(self.hash_mb), Ok).map_err(too_big)?;
        self.memories.resize_with(self.threads, || Memory::new(self.instructions));
        Ok((self.table.insert(table), &mut self.memories))
    }

    /// [`Engine::search`], whose time does not run out while `pondering` is set.
    pub(crate) fn ponder(
        &mut self,
        request: &Request,
        stop: &Stop,
        pondering: &AtomicBool,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, EngineError> {
        let started = Instant::now();
        let mut position = request.start;
        let game: Vec<_> =
            request.positions().inspect(|p| position = *p).map(|p| p.hash()).collect();
        if let Some(mv) = request.moves.get(game.len() - 1) {
            return Err(EngineError::new(format!("the move {mv:?} is not legal")));
        }
        let mut choices = position.legal_moves();
        choices.retain(|mv| request.only.is_empty() || request.only.contains(mv));
        if choices.is_empty() {
            return Ok(Report::default());
        }

        let budget = Budget::new(&request.limits, position.turn(), choices.len());
        let (endgames, settings) = (self.endgames.clone(), self.settings);
        if let Some(tables) = &endgames {
            endgame::prepare(tables, request, self.threads, budget, stop);
            if let Some(report) = endgame::answer(tables, request, &mut choices, started) {
                progress(&report);
                return Ok(report);
            }
        }

        let (table, memories) = self.resources()?;
        table.new_search();
        let shared = Shared {
            request,
            position,
            game,
            table,
            stop,
            pondering,
            started,
            budget,
            settings,
            endgames: endgames.as_ref(),
            finished: Stop::default(),
            nodes: AtomicU64::new(0),
        };
        let report = search_together(&shared, memories, &Root::new(&choices), progress);
        Ok(Report { nodes: shared.nodes.into_inner(), ..report })
    }
}

/// An engine of one thread that searches by other settings, for tuning them.
pub fn engine_with(settings: Settings, hash_mb: usize) -> Builtin {
    Builtin { settings, ..Builtin::new(hash_mb, 1) }
}

/// Lazy SMP: every thread searches the same root, and they help each other only through the table.
fn search_together(
    shared: &Shared,
    memories: &mut [Memory],
    root: &Root,
    progress: &mut dyn FnMut(&Report),
) -> Report {
    let [main, helpers @ ..] = memories else { return Report::default() };
    thread::scope(|scope| {
        for memory in helpers {
            // If the system has no thread to give, the search goes on with fewer.
            let _ = thread::Builder::new()
                .spawn_scoped(scope, move || Worker::new(shared, memory, root.clone()).help());
        }
        let report = Worker::new(shared, main, root.clone()).deepen(progress);
        shared.finished.stop();
        report
    })
}

impl Engine for Builtin {
    fn name(&self) -> &str {
        "Tabiya"
    }

    fn new_game(&mut self) {
        self.table.iter_mut().for_each(Table::clear);
        self.memories.clear();
    }

    fn search(
        &mut self,
        request: &Request,
        stop: &Stop,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, EngineError> {
        self.ponder(request, stop, &AtomicBool::new(false), progress)
    }
}

impl fmt::Debug for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Builtin");
        fields
            .field("hash_mb", &self.hash_mb)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
