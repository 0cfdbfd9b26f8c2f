//! Brings the parts of an index in line with its file, reading as little as it can.
//!
//! Parts are reused, or read side by side from likely starts of games. Either way, a part counts
//! only if the one before it ends exactly where it starts, so the outcome is that of one reading.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::{io, thread};

use super::part::{Failure, Part, Start, Text};
use super::stamp::Edit;
use crate::parallel;

/// How a file is cut up. All follow from the usual length of a part.
#[derive(Clone, Copy)]
pub(super) struct Sizes(pub u64);

impl Sizes {
    /// Of the first part, so that the list starts at once, and of the last, so that adding a game
    /// reads little.
    fn short(self) -> u64 {
        self.0 / 128
    }

    /// How far beyond its end the text can decide where a part ends.
    fn margin(self) -> u64 {
        self.0 / 256
    }

    /// A part below this length is read again with its neighbour, or edits would leave ever more.
    fn least(self) -> u64 {
        self.0 / 16
    }
}

/// The parts that the edits of one write have left alone, where they are now.
pub(super) fn after_edits(parts: Vec<Part>, edits: &[Edit], sizes: Sizes) -> Vec<Part> {
    let mut edits = edits.iter().peekable();
    let mut shift = 0u64;
    let survives = |mut part: Part| {
        let range = part.extent.range();
        while let Some(edit) = edits.next_if(|edit| edit.replaced.end <= range.start) {
            shift =
                shift.wrapping_add(edit.len).wrapping_sub(edit.replaced.end - edit.replaced.start);
        }
        part.extent.start.0 = range.start.wrapping_add(shift);
        edits
            .peek()
            .is_none_or(|edit| edit.replaced.start > range.end + sizes.margin())
            .then_some(part)
    };
    parts.into_iter().filter_map(survives).collect()
}

/// The parts whose bytes are still there, counted from the start of the file or from its end.
pub(super) fn unchanged(parts: Vec<Part>, old_len: u64, text: &Text) -> Vec<Part> {
    let found = parallel::map(&parts, |part| {
        let start = part.extent.start.0;
        let from_end = (start + text.len).checked_sub(old_len).filter(|&it| it != start);
        let is_there = |&at: &u64| {
            !text.stop.is_stopped()
                && text.hash(at..at + part.extent.len).is_ok_and(|it| it == part.extent.hash)
        };
        [start].into_iter().chain(from_end).find(is_there)
    });
    let survives = |(index, mut part): (usize, Part)| {
        part.extent.start.0 = found[index]?;
        // Where it ends depends on the text that follows.
        let end = part.extent.range().end;
        let follower = part.extent.next.map_or(Some(text.len), |_| *found.get(index + 1)?);
        (follower == Some(end)).then_some(part)
    };
    parts.into_iter().enumerate().filter_map(survives).collect()
}

/// Extends `parts`, which is empty, to the end of the text, and calls `grown` as it goes.
pub(super) fn complete(
    parts: &mut Vec<Part>,
    known: Vec<Part>,
    text: &Text,
    sizes: Sizes,
    grown: &mut dyn FnMut(&[Part]),
) -> Result<(), Failure> {
    let known = worth_keeping(known, text.len, sizes);
    let jobs = plan(&known, text, sizes)?;
    // `None` while it is being read.
    let mut ahead: BTreeMap<u64, Option<Part>> = jobs.iter().map(|(it, _)| (it.0, None)).collect();
    ahead.extend(known.into_iter().map(|part| (part.extent.start.0, Some(part))));

    let taken = AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, read) = mpsc::channel();
        for _ in 0..parallel::cores().min(jobs.len()) {
            let (sender, jobs, taken) = (sender.clone(), &jobs, &taken);
            scope.spawn(move || {
                while let Some(&(start, until)) = jobs.get(taken.fetch_add(1, Ordering::Relaxed)) {
                    let part = text.read(start, until.min(start.0 + 2 * sizes.0));
                    if sender.send((start.0, part)).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);
        loop {
            let start = parts.last().map_or((0, None), |part| part.extent.end());
            if start.0 >= text.len {
                return Ok(());
            }
            while let Some(None) = ahead.get(&start.0) {
                grown(parts);
                let (offset, part) = read.recv().map_err(io::Error::other)?;
                ahead.insert(offset, Some(part?));
            }
            match ahead.remove(&start.0).flatten().filter(|part| part.extent.start == start) {
                Some(part) => parts.push(part),
                None => {
                    grown(parts);
                    let next = ahead.range(start.0..).next().map_or(text.len, |(&at, _)| at);
                    parts.push(text.read(start, next.min(start.0 + sizes.0))?);
                }
            }
        }
    })
}

/// Leaves out parts that overlap, and short ones beside a gap.
fn worth_keeping(mut parts: Vec<Part>, len: u64, sizes: Sizes) -> Vec<Part> {
    let mut end = 0;
    parts.retain(|part| {
        let fits = part.extent.start.0 >= end && part.extent.range().end <= len;
        end = if fits { part.extent.range().end } else { end };
        fits
    });
    let gaps = gaps(&parts, len);
    parts.retain(|part| {
        let Range { start, end } = part.extent.range();
        end - start >= sizes.least() || !gaps.iter().any(|gap| gap.start == end || gap.end == start)
    });
    parts
}

fn gaps(parts: &[Part], len: u64) -> Vec<Range<u64>> {
    let ends = [0].into_iter().chain(parts.iter().map(|part| part.extent.range().end));
    let starts = parts.iter().map(|part| part.extent.start.0).chain([len]);
    ends.zip(starts).map(|(end, start)| end..start).filter(|gap| !gap.is_empty()).collect()
}

/// From where to where to read.
fn plan(known: &[Part], text: &Text, sizes: Sizes) -> io::Result<Vec<(Start, u64)>> {
    let mut jobs = Vec::new();
    for gap in gaps(known, text.len) {
        let before = known.iter().find(|part| part.extent.range().end == gap.start);
        let mut start = before.map_or((0, None), |part| part.extent.end());
        let storage = if gap.start == 0 { text.storage()? } else { start.1 };

        let len = gap.end - gap.start;
        let step = (len / parallel::cores() as u64).clamp(2 * sizes.least(), sizes.0);
        let count = len.div_ceil(step + step / 8);
        let mut cuts: Vec<_> = (1..count).map(|index| gap.start + len / count * index).collect();
        if len > 3 * sizes.short() {
            cuts.extend((gap.start == 0).then_some(sizes.short()));
            cuts.extend((gap.end == text.len).then(|| gap.end - sizes.short()));
        }
        cuts.sort_unstable();
        for cut in cuts {
            if let Some(at) = text.likely_start(cut)?.filter(|&at| start.0 < at && at < gap.end) {
                jobs.push((start, at));
                start = (at, storage);
            }
        }
        jobs.push((start, gap.end));
    }
    Ok(jobs)
}
