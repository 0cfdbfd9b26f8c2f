//! `go mate`: a search that leaves nothing out, for the mates that pruning hides.
//!
//! It takes turns with the ordinary search, which finds most long mates far sooner.

use tabiya_core::{Move, MoveList, Position};

use super::worker::{Aborted, Worker};

const TABLE_SIZE: usize = 1 << 18;
/// A longer mate would not fit a line, and is beyond any exhaustive search.
const MAX_MOVES: u32 = 60;

pub enum Proof {
    /// The shortest mate, against the longest defence.
    Mate(Vec<Move>),
    NoMate,
    /// The nodes allowed did not suffice.
    Open,
}

enum Halt {
    OutOfNodes,
    Aborted,
}

/// What is known so far, which the next turn builds on.
pub struct MateSearch {
    /// The nodes that it has used.
    pub nodes: u64,
    wanted: u32,
    /// There is no mate in fewer moves than this.
    moves: u32,
    /// Positions by their key, with a number of moves in which they have no mate.
    failed: Vec<(u64, u32)>,
    /// The defence that last held, by the moves left.
    defences: [Move; MAX_MOVES as usize + 1],
    node_limit: u64,
}

impl MateSearch {
    pub fn new(wanted: u32) -> MateSearch {
        MateSearch {
            nodes: 0,
            wanted: wanted.min(MAX_MOVES),
            moves: 1,
            failed: vec![(0, 0); TABLE_SIZE],
            defences: [Move::NULL; MAX_MOVES as usize + 1],
            node_limit: 0,
        }
    }

    /// Searches on for about so many nodes.
    pub fn resume(&mut self, worker: &mut Worker, nodes: u64) -> Result<Proof, Aborted> {
        let before = worker.nodes;
        self.node_limit = before.saturating_add(nodes);
        let outcome = self.deepen(worker);
        self.nodes += worker.nodes - before;
        match outcome {
            Ok(line) => Ok(line.map_or(Proof::NoMate, Proof::Mate)),
            Err(Halt::OutOfNodes) => Ok(Proof::Open),
            Err(Halt::Aborted) => Err(Aborted),
        }
    }

    fn deepen(&mut self, worker: &mut Worker) -> Result<Option<Vec<Move>>, Halt> {
        let root = worker.shared.position;
        let mut choices = root.legal_moves();
        choices.retain(|mv| worker.root.allows(*mv));
        while self.moves <= self.wanted {
            if let Some(mv) = self.first_to_mate(worker, &root, &choices, self.moves)? {
                self.node_limit = u64::MAX;
                return self.line(worker, root, mv).map(Some);
            }
            self.moves += 1;
        }
        Ok(None)
    }

    /// The play after `first`, which mates in `self.moves` and no fewer.
    fn line(
        &mut self,
        worker: &mut Worker,
        root: Position,
        first: Move,
    ) -> Result<Vec<Move>, Halt> {
        let (mut line, mut position) = (vec![first], root.play_unchecked(first));
        for left in (1..self.moves).rev() {
            let Some(defence) = self.defence(worker, &position, left - 1)? else { break };
            position = position.play_unchecked(defence);
            let Some(attack) = self.attack(worker, &position, left)? else { break };
            position = position.play_unchecked(attack);
            line.extend([defence, attack]);
        }
        Ok(line)
    }

    /// A move that mates within so many `moves`.
    fn attack(
        &mut self,
        worker: &mut Worker,
        position: &Position,
        moves: u32,
    ) -> Result<Option<Move>, Halt> {
        // The 50-move rule sets positions apart only when it is within reach.
        let clock = position.halfmove_clock();
        let key =
            position.hash() ^ if clock + 2 * self.wanted >= 100 { u64::from(clock) } else { 0 };
        let slot = key as usize % TABLE_SIZE;
        if moves == 0
            || clock >= 100
            || (self.failed[slot].0 == key && self.failed[slot].1 >= moves)
        {
            return Ok(None);
        }
        let found = self.first_to_mate(worker, position, &position.legal_moves(), moves)?;
        if found.is_none() && moves > 1 {
            self.failed[slot] = (key, moves);
        }
        Ok(found)
    }

    fn first_to_mate(
        &mut self,
        worker: &mut Worker,
        position: &Position,
        choices: &MoveList,
        moves: u32,
    ) -> Result<Option<Move>, Halt> {
        // Checks first, and for the last move nothing else.
        for is_check in [true, false].into_iter().take(moves as usize) {
            for &mv in choices.iter() {
                let next = position.play_unchecked(mv);
                if next.is_check() == is_check
                    && self.defence(worker, &next, moves - 1)?.is_none()
                    && !next.is_stalemate()
                {
                    return Ok(Some(mv));
                }
            }
        }
        Ok(None)
    }

    /// A move after which there is no mate within so many `moves`.
    fn defence(
        &mut self,
        worker: &mut Worker,
        position: &Position,
        moves: u32,
    ) -> Result<Option<Move>, Halt> {
        if worker.nodes >= self.node_limit {
            return Err(Halt::OutOfNodes);
        }
        worker.count_node().map_err(|Aborted| Halt::Aborted)?;
        let mut replies = position.legal_moves();
        if position.halfmove_clock() >= 100 || moves == 0 {
            return Ok(replies.first().copied());
        }
        let favourite = self.defences[moves as usize];
        replies.sort_unstable_by_key(|&mv| (mv != favourite, position.captured(mv).is_none()));
        for &mv in replies.iter() {
            if self.attack(worker, &position.play_unchecked(mv), moves)?.is_none() {
                self.defences[moves as usize] = mv;
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }
}
