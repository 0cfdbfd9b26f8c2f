//! The transposition table, which all threads share without locks.
//!
//! A key and its data are written one after the other, so a reader may now and then get another
//! position's entry, as it may from a clash of keys. Stored moves are therefore always checked.

use std::collections::TryReserveError;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU16, AtomicU64};

use tabiya_core::Move;

use super::cache;
use super::value::{self, Window};

/// What a stored score says about the true one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    /// Nothing: the entry only saves an evaluation.
    None,
    Lower,
    Upper,
    Exact,
}

impl Bound {
    /// What a search of this window has proved by returning `score`.
    pub fn of(score: i32, window: Window) -> Bound {
        if score >= window.beta {
            Bound::Lower
        } else if score > window.alpha {
            Bound::Exact
        } else {
            Bound::Upper
        }
    }

    /// Whether `score`, with this bound, tells on which side of `mark` the true score lies.
    pub fn decides(self, score: i32, mark: i32) -> bool {
        self == Bound::Exact || self == if score >= mark { Bound::Lower } else { Bound::Upper }
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    /// The best move, or the null move.
    pub mv: Move,
    pub score: i32,
    /// The static evaluation before any correction.
    pub eval: i32,
    pub depth: i32,
    pub bound: Bound,
    /// Whether the position has been on a principal variation.
    pub was_pv: bool,
}

impl Entry {
    /// Stands for an entry that was not found.
    pub const NONE: Entry =
        Entry { mv: Move::NULL, score: 0, eval: 0, depth: 0, bound: Bound::None, was_pv: false };

    fn pack(self, age: u8) -> u64 {
        u64::from(self.mv.to_bits())
            | u64::from(self.score as u16) << 16
            | u64::from(self.eval as u16) << 32
            | u64::from(self.depth as u8 + 1) << 48
            | (self.bound as u64) << 56
            | u64::from(self.was_pv) << 58
            | u64::from(age) << 59
    }

    /// An empty slot unpacks to a depth of -1.
    fn unpack(data: u64) -> Entry {
        Entry {
            mv: Move::from_bits(data as u16),
            score: i32::from((data >> 16) as i16),
            eval: i32::from((data >> 32) as i16),
            depth: i32::from((data >> 48) as u8) - 1,
            bound: [Bound::None, Bound::Lower, Bound::Upper, Bound::Exact]
                [(data >> 56) as usize % 4],
            was_pv: data >> 58 & 1 != 0,
        }
    }
}

const SLOTS: usize = 3;
const AGES: u8 = 32;

/// Half a cache line.
#[derive(Default)]
#[repr(align(32))]
struct Cluster {
    data: [AtomicU64; SLOTS],
    keys: [AtomicU16; SLOTS],
}

pub struct Table {
    clusters: Vec<Cluster>,
    /// Counts searches, so that entries of old ones give way.
    age: u8,
}

impl Table {
    pub fn new(megabytes: usize) -> Result<Table, TryReserveError> {
        let count = megabytes.max(1).saturating_mul((1 << 20) / size_of::<Cluster>());
        let mut clusters = Vec::new();
        clusters.try_reserve_exact(count)?;
        #[cfg(target_os = "linux")]
        cache::ask_for_huge_pages(clusters.spare_capacity_mut());
        clusters.resize_with(count, Cluster::default);
        Ok(Table { clusters, age: 0 })
    }

    pub fn clear(&mut self) {
        self.clusters.fill_with(Cluster::default);
        self.age = 0;
    }

    pub fn new_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline]
    pub fn probe(&self, hash: u64, ply: usize) -> Option<Entry> {
        let cluster = self.cluster(hash);
        let data = cluster.data[cluster.find(hash)?].load(Relaxed);
        let entry = Entry::unpack(data);
        (data != 0).then_some(Entry { score: value::from_table(entry.score, ply), ..entry })
    }

    /// Takes the position's own slot unless that holds a much deeper result of this search, or
    /// else the slot that is shallowest and oldest.
    #[inline]
    pub fn store(&self, hash: u64, ply: usize, mut entry: Entry) {
        let cluster = self.cluster(hash);
        let read = |slot: usize| {
            let data = cluster.data[slot].load(Relaxed);
            (Entry::unpack(data), i32::from(self.age.wrapping_sub((data >> 59) as u8) % AGES))
        };
        let slot = if let Some(slot) = cluster.find(hash) {
            let (old, searches_ago) = read(slot);
            let reach = entry.depth + 4 + 2 * i32::from(entry.was_pv);
            if entry.bound != Bound::Exact && searches_ago == 0 && reach <= old.depth {
                return;
            }
            if entry.mv.is_null() {
                entry.mv = old.mv;
            }
            slot
        } else {
            let worth = |&slot: &usize| {
                let (old, searches_ago) = read(slot);
                old.depth - 4 * searches_ago
            };
            (0..SLOTS).min_by_key(worth).unwrap_or(0)
        };
        entry.score = value::to_table(entry.score, ply);
        cluster.keys[slot].store(hash as u16, Relaxed);
        cluster.data[slot].store(entry.pack(self.age), Relaxed);
    }

    /// Starts fetching a position's entries from memory.
    #[inline]
    pub fn prefetch(&self, hash: u64) {
        cache::prefetch(self.cluster(hash));
    }

    #[inline]
    fn cluster(&self, hash: u64) -> &Cluster {
        &self.clusters[((u128::from(hash) * self.clusters.len() as u128) >> 64) as usize]
    }
}

impl Cluster {
    #[inline]
    fn find(&self, hash: u64) -> Option<usize> {
        self.keys.iter().position(|key| key.load(Relaxed) == hash as u16)
    }
}
