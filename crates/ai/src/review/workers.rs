//! Sharing a game's positions among engines.
//!
//! Positions go out in stretches, each to an engine with a cleared table, so that the result does
//! not depend on which engine was free. A stretch is searched backwards: the table then knows what
//! is coming.

use std::ops::Range;
use std::sync::{Mutex, mpsc};
use std::thread;

use super::analysis::Analyser;
use crate::{Engine, EngineError, Stop};

const LONGEST_STRETCH: usize = 8;

pub(super) struct Workers<'a> {
    engines: &'a mut [Box<dyn Engine>],
    stop: &'a Stop,
    progress: &'a dyn Fn(usize, usize),
    /// The share of the work that has been reported as done.
    done: f32,
}

impl<'a> Workers<'a> {
    pub fn new(
        engines: &'a mut [Box<dyn Engine>],
        stop: &'a Stop,
        progress: &'a dyn Fn(usize, usize),
    ) -> Self {
        Self { engines, stop, progress, done: 0.0 }
    }

    /// Runs `job` on each `wanted` position, and counts that as `share` of the work that is
    /// left. Once stopped it returns only some of them.
    pub fn run<T: Send>(
        &mut self,
        wanted: &[bool],
        share: f32,
        job: impl Fn(&mut Analyser, usize) -> Result<T, EngineError> + Sync,
    ) -> Result<Vec<(usize, T)>, EngineError> {
        let each = (1.0 - self.done) * share / wanted.iter().filter(|&&is| is).count() as f32;
        let (queue, stop) = (Mutex::new(stretches(wanted)), self.stop);
        let work = |engine: &mut dyn Engine, found: mpsc::Sender<_>| {
            while let Some(stretch) = queue.lock().ok().and_then(|mut queue| queue.pop()) {
                engine.new_game();
                for index in stretch.rev() {
                    let answer = job(&mut Analyser { engine, stop }, index);
                    let is_last = answer.is_err() || stop.is_stopped();
                    // After another engine's failure nobody listens.
                    if found.send((index, answer)).is_err() || is_last {
                        return;
                    }
                }
            }
        };
        thread::scope(|scope| {
            let (sender, found) = mpsc::channel();
            for engine in self.engines.iter_mut() {
                let sender = sender.clone();
                scope.spawn(|| work(&mut **engine, sender));
            }
            drop(sender);
            let take = |(index, answer): (usize, Result<T, EngineError>)| {
                self.done += each;
                (self.progress)((self.done * wanted.len() as f32) as usize, wanted.len());
                Ok((index, answer?))
            };
            found.into_iter().take_while(|_| !stop.is_stopped()).map(take).collect()
        })
    }
}

/// The runs of `true`, cut to size, with the longest last.
fn stretches(wanted: &[bool]) -> Vec<Range<usize>> {
    let mut stretches: Vec<Range<usize>> = Vec::new();
    for index in (0..wanted.len()).filter(|&index| wanted[index]) {
        match stretches.last_mut() {
            Some(last) if last.end == index && last.len() < LONGEST_STRETCH => last.end += 1,
            _ => stretches.push(index..index + 1),
        }
    }
    stretches.sort_by_key(Range::len);
    stretches
}
