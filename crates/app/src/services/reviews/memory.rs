//! An engine that answers a question once. Reviewing a game again after each move then costs only
//! the searches that the move adds.

use std::collections::HashMap;

use tabiya_ai::{Builtin, Engine, EngineError, Report, Request, Stop};
use tabiya_core::Move;

const HASH_MB: usize = 4;

/// What tells a review's searches of one game apart: the moves, those to choose from, and the nodes.
type Key = (Vec<Move>, Vec<Move>, Option<u64>);

/// For one game only.
pub struct Memory<E> {
    engine: E,
    reports: HashMap<Key, Report>,
}

impl Memory<Builtin> {
    pub fn builtin() -> Self {
        Memory { engine: Builtin::new(HASH_MB, 1), reports: HashMap::new() }
    }
}

impl<E: Engine> Engine for Memory<E> {
    fn name(&self) -> &str {
        self.engine.name()
    }

    /// It is the same game, and what the table knows of it is of use.
    fn new_game(&mut self) {}

    fn search(
        &mut self,
        request: &Request,
        stop: &Stop,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, EngineError> {
        let key = (request.moves.clone(), request.only.clone(), request.limits.nodes);
        if let Some(report) = self.reports.get(&key) {
            return Ok(report.clone());
        }
        let report = self.engine.search(request, stop, progress)?;
        if !stop.is_stopped() {
            self.reports.insert(key, report.clone());
        }
        Ok(report)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    use tabiya_ai::review::{Depth, Finding, Reason, review};
    use tabiya_core::pgn;

    use super::*;

    const MOVES: &str = "e4 e5 Nf3 Nc6 Bc4 Nd4 Nxe5 Qg5 Nxf7 Qxg2 Rf1 Qxe4+ Be2 Nf3#";

    struct Counting(Builtin, Arc<AtomicU64>);

    impl Engine for Counting {
        fn name(&self) -> &str {
            "Counting"
        }

        fn new_game(&mut self) {}

        fn search(
            &mut self,
            request: &Request,
            stop: &Stop,
            progress: &mut dyn FnMut(&Report),
        ) -> Result<Report, EngineError> {
            let report = self.0.search(request, stop, progress)?;
            self.1.fetch_add(report.nodes, Relaxed);
            Ok(report)
        }
    }

    #[test]
    fn little_is_left_to_search_when_a_followed_game_ends() {
        let nodes = Arc::new(AtomicU64::new(0));
        let engine = Counting(Builtin::new(1, 1), Arc::clone(&nodes));
        let mut engine: [Box<dyn Engine>; 1] =
            [Box::new(Memory { engine, reports: HashMap::new() })];
        let mut review_to = |plies| {
            let text = MOVES.split(' ').take(plies).collect::<Vec<_>>().join(" ");
            let mut game = pgn::read_str(&format!("1. {text}")).remove(0).game.unwrap();
            let review = review(&game, &mut engine, Depth::Quick, &Stop::default(), &|_, _| {});
            review.unwrap().unwrap().apply(&mut game);
            (game, nodes.swap(0, Relaxed))
        };
        let during: u64 = (2..14).step_by(2).map(|plies| review_to(plies).1).sum();
        let (game, at_the_end) = review_to(14);
        assert!(at_the_end * 5 < during, "{at_the_end} after {during}");
        let reason = Finding::all(&game).pop().unwrap().explanation.unwrap().reason;
        assert_eq!(reason, Reason::SmotheredMate);
        assert_eq!(review_to(14).1, 0);
    }
}
