//! Retrograde analysis: from the mates, backwards, one move at a time.
//!
//! Every operation handles all 64 squares of the black king at once, as a bitboard. Each home of
//! the white king is a [`Chunk`] that one thread works on. Only a move of that king leads from one
//! chunk to another, so in each round the chunks share just the losses found in the last.

mod chunk;
mod conversions;
mod en_passant;
mod moves;
mod pending;
mod start;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use super::ending::Ending;
use super::placement::Layout;
use super::row::NEVER;
use super::table::{self, Table};
use crate::Stop;
use chunk::Chunk;

/// How many threads solve, and how they are stopped and watched.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub threads: usize,
    pub stop: &'a Stop,
    /// Hears the share of the work that is done.
    pub progress: &'a (dyn Fn(f32) + Sync),
}

/// The file of an ending's table; `None` if stopped. `sources` are the tables it converts into.
pub fn solve(ending: Ending, sources: &[Arc<Table>], job: &Job) -> Option<Vec<u8>> {
    let layout = Layout::new(ending);
    // Three pieces are done before a thread has started.
    let job = Job { threads: if ending.pieces() > 3 { job.threads } else { 1 }, ..*job };

    let kings = layout.homes().into_iter();
    let started = job.map(kings, [0.0, 0.35], |king| Chunk::start(layout, king, sources))?;
    let (mut chunks, mut lost): (Vec<_>, Vec<_>) = started.into_iter().unzip();

    // How many rounds it takes is not known, but the late ones are short.
    let share = |round: u8| 0.85 - 0.5 * 0.9_f32.powi(round.into());
    for round in 1..NEVER {
        if lost.iter().all(Vec::is_empty) && chunks.iter().all(|chunk| chunk.is_idle_from(round)) {
            break;
        }
        let shares = [share(round - 1), share(round)];
        lost = job.map(chunks.iter_mut(), shares, |chunk| chunk.play_round(round, &lost))?;
    }

    let blocks = job.map(chunks.into_iter(), [0.85, 1.0], Chunk::pack)?;
    Some(table::assemble(ending, blocks.into_iter().flatten().collect()))
}

impl Job<'_> {
    /// Shares the items among the threads, while the progress goes from `from` to `to`.
    fn map<T: Send, R: Send>(
        &self,
        items: impl ExactSizeIterator<Item = T> + Send,
        [from, to]: [f32; 2],
        work: impl Fn(T) -> R + Sync,
    ) -> Option<Vec<R>> {
        let (len, done) = (items.len(), AtomicUsize::new(0));
        let queue = Mutex::new(items.enumerate());
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let drain = || {
            let items = std::iter::from_fn(next).take_while(|_| !self.stop.is_stopped());
            let results = items.map(|(place, item)| {
                let result = work(item);
                let share = (done.fetch_add(1, Relaxed) + 1) as f32 / len as f32;
                (self.progress)(from + share * (to - from));
                (place, result)
            });
            results.collect::<Vec<_>>()
        };
        let mut results = thread::scope(|scope| {
            // If the system has no thread to give, the work goes on with fewer.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, drain).ok();
            let helpers: Vec<_> = (1..self.threads.min(len)).filter_map(spawn).collect();
            let mut results = drain();
            for helper in helpers {
                results.extend(helper.join().unwrap_or_else(|why| std::panic::resume_unwind(why)));
            }
            results
        });
        results.sort_by_key(|result| result.0);
        (results.len() == len).then(|| results.into_iter().map(|result| result.1).collect())
    }
}
