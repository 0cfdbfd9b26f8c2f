//! A fixed search, whose node count changes with any change to the search or the network.

use tabiya_core::Position;

use crate::{Builtin, Engine, EngineError, Limits, Request, Stop};

const DEPTH: u32 = 14;

/// Openings, middlegames and endgames.
const POSITIONS: [&str; 10] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
    "r1bq1rk1/2p1bppp/p1np1n2/1p2p3/4P3/1BP2N1P/PP1P1PP1/RNBQR1K1 b - -",
    "r2q1rk1/1p1nbppp/p2pbn2/4p3/4P1P1/1NN1BP2/PPPQ3P/2KR1B1R b - -",
    "r1bq1rk1/pppnn1bp/3p4/3Pp1p1/2P1Pp2/2N2P2/PP2BBPP/R2QNRK1 w - -",
    "2r2rk1/pp2bppp/1q2pn2/3p4/3P1B2/2PQ1N2/PP3PPP/R3R1K1 w - -",
    "2r3k1/5pp1/p3p2p/1p1nP3/3N4/P4P2/1P3KPP/3R4 b - -",
    "8/5pk1/6p1/R6p/P6P/r5P1/5PK1/8 w - -",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -",
    "8/1p3k2/p1p1b1p1/P1P2p1p/1P1K1P1P/4N1P1/8/8 w - -",
];

/// Runs the search on one thread and gives its node count.
pub fn run() -> Result<u64, EngineError> {
    count_nodes(Builtin::new(16, 1))
}

fn count_nodes(mut engine: Builtin) -> Result<u64, EngineError> {
    let mut search = |fen| {
        let position =
            Position::from_fen(fen).map_err(|error| EngineError::new(error.to_string()))?;
        let request = Request::new(position, Vec::new()).with_limits(Limits::depth(DEPTH));
        Ok(engine.search(&request, &Stop::default(), &mut |_| {})?.nodes)
    };
    POSITIONS.into_iter().map(&mut search).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::InstructionSet;

    /// A commit that changes this number says so in its message.
    const NODES: u64 = 744_879;

    #[test]
    fn every_instruction_set_searches_the_pinned_number_of_nodes() {
        for instructions in InstructionSet::available() {
            assert_eq!(count_nodes(Builtin { instructions, ..Builtin::new(16, 1) }), Ok(NODES));
        }
    }
}
