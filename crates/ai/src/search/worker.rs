//! One thread's state during a search, and stepping through the tree.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Instant;

use arrayvec::ArrayVec;
use tabiya_core::{Bitboard, Move, Position};

use super::correction::Correction;
use super::deepening::Root;
use super::history::{Butterfly, Context, History, PieceTo};
use super::picker::is_quiet;
use super::settings::Settings;
use super::table::Table;
use super::time::Budget;
use super::value::{DRAW, MAX_PLY, Window};
use crate::endgame::Tables;
use crate::eval::{self, Evaluator, InstructionSet};
use crate::{Request, Stop};

/// The nodes between looks at the clock and the stop signal: well under a millisecond's worth.
const POLL_INTERVAL: u64 = 512;

/// What all threads of a search see.
pub struct Shared<'a> {
    pub request: &'a Request,
    /// The position to search.
    pub position: Position,
    /// The hashes of the game's positions, the one to search last.
    pub game: Vec<u64>,
    pub table: &'a Table,
    pub stop: &'a Stop,
    /// While this is set the time is the opponent's, and does not run out.
    pub pondering: &'a AtomicBool,
    pub started: Instant,
    pub budget: Budget,
    pub settings: Settings,
    pub endgames: Option<&'a Tables>,
    /// Raised when the main thread has its answer.
    pub finished: Stop,
    pub nodes: AtomicU64,
}

/// What a thread keeps from one search to the next. It is written at every node, so it must not
/// share a cache line with another thread's.
#[repr(align(128))]
pub struct Memory {
    pub history: History,
    pub correction: Correction,
    evaluator: Evaluator,
}

impl Memory {
    pub fn new(instructions: InstructionSet) -> Memory {
        let evaluator = Evaluator::new(instructions);
        Memory { history: History::new(), correction: Correction::new(), evaluator }
    }
}

/// What is known about one ply of the current line.
#[derive(Clone)]
pub struct Frame {
    /// The corrected static evaluation; `None` in check.
    pub eval: Option<i32>,
    pub occupied: Bitboard,
    /// The move being searched from here.
    pub played: PieceTo,
    /// Its place in the butterfly history, if it is quiet.
    pub played_quiet: Option<Butterfly>,
    /// The plies taken off that move's search.
    pub reduction: i32,
    pub context: Context,
    /// The last quiet move that refuted a position at this ply.
    pub killer: Move,
    /// How often positions at this ply have been refuted of late.
    pub cutoffs: u32,
    /// The best line found from here.
    pub pv: ArrayVec<Move, MAX_PLY>,
}

/// The search has to end now, and what it was doing has no result.
pub struct Aborted;

pub type Searched = Result<i32, Aborted>;

pub struct Worker<'a> {
    pub shared: &'a Shared<'a>,
    pub memory: &'a mut Memory,
    /// A copy, which is quicker to reach.
    pub settings: Settings,
    pub root: Root,
    pub frames: Box<[Frame; MAX_PLY + 2]>,
    /// The distance from the root.
    pub ply: usize,
    /// No null move is tried before this ply, while one is being verified.
    pub null_move_ply: usize,
    pub nodes: u64,
    /// Those of `nodes` that the shared count includes.
    published_nodes: u64,
    next_poll: u64,
    /// The hashes of the game and the current line. A null move starts afresh at `hashes_start`.
    hashes: Vec<u64>,
    hashes_start: usize,
}

impl<'a> Worker<'a> {
    pub fn new(shared: &'a Shared<'a>, memory: &'a mut Memory, root: Root) -> Worker<'a> {
        memory.evaluator.reset();
        let frame = Frame {
            eval: None,
            occupied: Bitboard::EMPTY,
            played: PieceTo::NONE,
            played_quiet: None,
            reduction: 0,
            context: Context::NONE,
            killer: Move::NULL,
            cutoffs: 0,
            pv: ArrayVec::new(),
        };
        Worker {
            shared,
            memory,
            settings: shared.settings,
            root,
            frames: super::cache::blank(frame),
            ply: 0,
            null_move_ply: 0,
            nodes: 0,
            published_nodes: 0,
            next_poll: 0,
            hashes: shared.game.clone(),
            hashes_start: 0,
        }
    }

    #[inline]
    pub fn frame(&mut self) -> &mut Frame {
        &mut self.frames[self.ply]
    }

    /// The frame so many plies back, if the search has it.
    #[inline]
    pub fn ago(&self, plies: usize) -> Option<&Frame> {
        self.frames.get(self.ply.wrapping_sub(plies))
    }

    #[inline]
    pub fn earlier_moves<const N: usize>(&self, plies: [usize; N]) -> [PieceTo; N] {
        plies.map(|plies| self.ago(plies).map_or(PieceTo::NONE, |frame| frame.played))
    }

    /// Plays a move, runs `search` on the new position, and takes the move back.
    #[inline(always)]
    pub fn after(
        &mut self,
        position: &Position,
        mv: Move,
        search: impl FnOnce(&mut Self, &Position) -> Searched,
    ) -> Searched {
        let next = position.play_unchecked(mv);
        self.frame().occupied = position.occupied();
        self.frame().played = PieceTo::of(position, mv);
        let context = &self.frames[self.ply].context;
        self.frame().played_quiet = is_quiet(position, mv).then(|| context.butterfly(position, mv));
        self.memory.evaluator.push(position, mv);
        let score = self.descend(&next, search);
        self.memory.evaluator.pop();
        score
    }

    /// Like [`Worker::after`] for a null move, which has led to `next`.
    pub fn after_pass(
        &mut self,
        next: &Position,
        search: impl FnOnce(&mut Self, &Position) -> Searched,
    ) -> Searched {
        self.shared.table.prefetch(next.hash());
        self.frame().played = PieceTo::NONE;
        self.frame().played_quiet = None;
        let start = std::mem::replace(&mut self.hashes_start, self.hashes.len());
        let score = self.descend(next, search);
        self.hashes_start = start;
        score
    }

    #[inline(always)]
    fn descend(
        &mut self,
        next: &Position,
        search: impl FnOnce(&mut Self, &Position) -> Searched,
    ) -> Searched {
        self.count_node()?;
        self.hashes.push(next.hash());
        self.ply += 1;
        self.memory.correction.prefetch(next, self.earlier_moves([1, 2]));
        let score = search(self, next);
        self.ply -= 1;
        self.hashes.pop();
        score
    }

    #[inline(always)]
    pub fn count_node(&mut self) -> Result<(), Aborted> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Puts a move, and the line just found after it, in this ply's principal variation.
    pub fn extend_pv(&mut self, mv: Move) {
        if let [here, next, ..] = &mut self.frames[self.ply..] {
            here.pv.clear();
            here.pv.push(mv);
            here.pv.extend(next.pv.iter().copied());
        }
    }

    #[inline]
    pub fn is_draw(&self, position: &Position) -> bool {
        (position.halfmove_clock() >= 100 && !position.is_checkmate())
            || position.is_insufficient_material()
            || self.is_repetition(position)
    }

    /// Within the search one repetition is a draw, since whoever chose it can choose it again.
    /// A position from before the root has to stand for the third time.
    #[inline]
    fn is_repetition(&self, position: &Position) -> bool {
        let line = &self.hashes[self.hashes_start..];
        let reach = (position.halfmove_clock() as usize).min(line.len() - 1);
        let same = |&back: &usize| line[line.len() - 1 - back] == position.hash();
        let mut repeats = (4..reach + 1).step_by(2).filter(same);
        repeats.next().is_some_and(|back| back < self.ply || repeats.next().is_some())
    }

    /// Whether the position is drawn, or a draw is enough to reach beta and can be had at once.
    #[inline]
    pub fn ends_in_draw(&self, position: &Position, window: Window) -> bool {
        self.is_draw(position) || (window.beta <= DRAW && self.can_repeat(position))
    }

    /// Whether one move leads back to a position of this line, and so to a draw.
    #[inline]
    fn can_repeat(&self, position: &Position) -> bool {
        let line = &self.hashes[self.hashes_start..];
        let reach = (position.halfmove_clock() as usize + 1).min(line.len()).min(self.ply);
        (3..reach).step_by(2).any(|back| {
            let (then, now) = (self.frames[self.ply - back].occupied, position.occupied());
            let (from, to) = (now & !then, then & !now);
            let squares = from.first().filter(|&only| from == only.into()).zip(to.first());
            squares.is_some_and(|(from, to)| {
                let mv = Move::normal(from, to);
                position.likely_hash_after(mv) == line[line.len() - 1 - back]
                    && position.is_legal(mv)
            })
        })
    }

    #[inline]
    pub fn raw_eval(&mut self, position: &Position) -> i32 {
        self.memory.evaluator.evaluate(position)
    }

    /// Fades an evaluation as the 50-move rule nears, and adds what similar positions have taught.
    #[inline]
    pub fn corrected(&self, position: &Position, raw: i32) -> i32 {
        // Either would drown the small steps by which a bare king is driven to the edge.
        if eval::bare_side(position).is_some() {
            return raw;
        }
        let faded = raw * (200 - position.halfmove_clock().min(100) as i32) / 200;
        faded + self.memory.correction.get(position, self.earlier_moves([1, 2]), &self.settings)
    }

    /// The nodes of all threads.
    pub fn total_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.published_nodes, self.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    /// The limits wait for the first iteration, so that even the smallest gives a considered move.
    #[cold]
    fn poll(&mut self) -> Result<(), Aborted> {
        let shared = self.shared;
        let allowed = shared.request.limits.nodes.unwrap_or(u64::MAX);
        let nodes_left = allowed.saturating_sub(self.total_nodes());
        self.next_poll = self.nodes + nodes_left.min(POLL_INTERVAL);
        let out_of_time = shared.budget.hard.is_some_and(|hard| shared.started.elapsed() >= hard)
            && !shared.pondering.load(Relaxed);
        let over = nodes_left == 0 || out_of_time || shared.stop.is_stopped();
        let is_warming_up = self.root.depth <= 1 && self.nodes < 8 * POLL_INTERVAL;
        if shared.finished.is_stopped() || (over && !is_warming_up) { Err(Aborted) } else { Ok(()) }
    }
}
