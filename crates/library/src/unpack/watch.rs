//! Following and stopping, from another thread, the reading of a file.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// Clones follow the same reading.
#[derive(Clone, Debug, Default)]
pub struct Watch(Arc<State>);

#[derive(Debug, Default)]
struct State {
    done: AtomicU64,
    size: AtomicU64,
    is_cancelled: AtomicBool,
}

impl PartialEq for Watch {
    fn eq(&self, other: &Watch) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Watch {
    /// How far into the file, as it is stored, reading has come.
    pub fn bytes(&self) -> u64 {
        self.0.done.load(Relaxed)
    }

    /// The same from 0 to 1. It stays 0 for a stream, whose size is not known.
    pub fn share(&self) -> f32 {
        match self.0.size.load(Relaxed) {
            0 => 0.0,
            size => (self.bytes() as f32 / size as f32).min(1.0),
        }
    }

    /// Makes every further read fail.
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Relaxed)
    }

    pub(super) fn begin(&self, size: u64) {
        self.0.size.store(size, Relaxed);
    }

    pub(super) fn go_on(&self) -> io::Result<()> {
        if self.is_cancelled() { Err(refusal("reading was stopped")) } else { Ok(()) }
    }

    pub(super) fn over<R>(&self, input: R) -> Watched<R> {
        Watched { input, watch: self.clone() }
    }
}

/// An error whose words reach the user as they are.
pub(super) fn refusal(message: &str) -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, message)
}

pub(super) struct Watched<R> {
    input: R,
    watch: Watch,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.watch.go_on()?;
        self.input.read(buffer).inspect(|&len| _ = self.watch.0.done.fetch_add(len as u64, Relaxed))
    }
}

impl<R: Seek> Seek for Watched<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.input.seek(to).inspect(|&at| self.watch.0.done.store(at, Relaxed))
    }
}
