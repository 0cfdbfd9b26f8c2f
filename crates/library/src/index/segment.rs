//! The index of a stretch of a file: columns of bytes that are never changed once written.
//!
//! Games lie in *slots*, in the order of their moves, so that those with the same opening are
//! neighbours and one replay answers for them all. A game's *number* counts in the order of the file.

use std::ops::{Deref, Range};

use memmap2::Mmap;

use super::summary::Summary;

const MAGIC: &[u8; 8] = b"TabiyaI1";

/// Each game has a Bloom filter of its phases, with this many bits, of which a phase sets a few.
pub(super) const FILTER_BITS: usize = 512;

pub(super) fn filter_bits(phase: u64) -> [usize; 5] {
    [0, 9, 18, 27, 36].map(|shift| (phase >> shift) as usize % FILTER_BITS)
}

/// In the order of the file, after the magic word and each column's length.
#[derive(Clone, Copy)]
pub(super) enum Column {
    /// For each bit of the Bloom filters, a bit for each slot: a search reads only five of these.
    Filters,
    /// How many bytes of a game's moves are those of the slot before, up to 255.
    Shared,
    /// How many pieces are left at the end. A refused game has too many for any search.
    Men,
    Summaries,
    Numbers,
    /// By number, unlike the others.
    Slots,
    /// White, Black and the event.
    NameIds,
    Details,
    MoveEnds,
    Moves,
    NameEnds,
    Names,
}

pub(super) const COLUMNS: usize = Column::Names as usize + 1;

/// What only a listed game needs.
#[derive(Clone, Copy, Default)]
pub(crate) struct Details {
    pub fingerprint: u64,
    /// The second half of its bookmark, with lines counted from the start of the segment.
    pub mark: u64,
    /// From the start of the segment.
    pub offset: u32,
    pub len: u32,
    /// The id of a chapter's title.
    pub title: u32,
    pub plies: u16,
    /// 1 for A00, and 0 for none.
    pub eco: u16,
}

impl Details {
    const SIZE: usize = 32;

    pub(super) fn write(&self, out: &mut Vec<u8>) {
        let halves = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        let short = u32::from(self.plies) | u32::from(self.eco) << 16;
        let words =
            [self.fingerprint, self.mark, halves(self.offset, self.len), halves(self.title, short)];
        out.extend(words.into_iter().flat_map(u64::to_le_bytes));
    }

    #[inline]
    fn read(bytes: &[u8; Details::SIZE]) -> Details {
        let word = |index: usize| u64::from_le_bytes(bytes.as_chunks().0[index]);
        Details {
            fingerprint: word(0),
            mark: word(1),
            offset: word(2) as u32,
            len: (word(2) >> 32) as u32,
            title: word(3) as u32,
            plies: (word(3) >> 32) as u16,
            eco: (word(3) >> 48) as u16,
        }
    }
}

pub(super) enum Bytes {
    Mapped(Mmap),
    /// The cache cannot be written.
    Owned(Vec<u8>),
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Bytes::Mapped(map) => map,
            Bytes::Owned(bytes) => bytes,
        }
    }
}

/// No content that [`Segment::new`] accepts makes a method panic, given a slot below [`Segment::len`].
pub(crate) struct Segment {
    bytes: Bytes,
    columns: [Range<usize>; COLUMNS],
}

impl Segment {
    pub(super) fn assemble(columns: &[Vec<u8>; COLUMNS]) -> Vec<u8> {
        let lengths = columns.iter().flat_map(|column| (column.len() as u64).to_le_bytes());
        let header: Vec<u8> = MAGIC.iter().copied().chain(lengths).collect();
        let parts: Vec<&[u8]> = [&header].into_iter().chain(columns).map(|it| &it[..]).collect();
        parts.concat()
    }

    /// `None` unless the version and every length are right.
    pub(super) fn new(bytes: Bytes) -> Option<Segment> {
        let lengths = bytes.strip_prefix(MAGIC)?.get(..8 * COLUMNS)?.as_chunks().0;
        let mut columns = [const { 0..0 }; COLUMNS];
        let mut at = MAGIC.len() + 8 * COLUMNS;
        for (column, length) in columns.iter_mut().zip(lengths) {
            let end = at.checked_add(u64::from_le_bytes(*length).try_into().ok()?)?;
            (*column, at) = (at..end, end);
        }
        if at != bytes.len() {
            return None;
        }
        let games = columns[Column::Shared as usize].len();
        let expected = [
            (Column::Filters, games.div_ceil(64) * 8 * FILTER_BITS),
            (Column::Men, games),
            (Column::Summaries, 8 * games),
            (Column::Numbers, 4 * games),
            (Column::Slots, 4 * games),
            (Column::NameIds, 12 * games),
            (Column::Details, Details::SIZE * games),
            (Column::MoveEnds, 4 * games),
        ];
        let is_sound = expected.iter().all(|&(it, len)| columns[it as usize].len() == len);
        is_sound.then_some(Segment { bytes, columns })
    }

    #[inline]
    fn column<const N: usize>(&self, column: Column) -> &[[u8; N]] {
        self.bytes[self.columns[column as usize].clone()].as_chunks().0
    }

    #[inline]
    fn flat(&self, column: Column) -> &[u8] {
        self.column::<1>(column).as_flattened()
    }

    /// The part of `column` that ends where entry `index` of `ends` says.
    #[inline]
    fn part(&self, ends: Column, column: Column, index: usize) -> Option<&[u8]> {
        let end = |index: usize| Some(u32::from_le_bytes(*self.column(ends).get(index)?) as usize);
        self.flat(column).get(index.checked_sub(1).map_or(Some(0), end)?..end(index)?)
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    /// How many games there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.columns[Column::Shared as usize].len()
    }

    /// Clears the bits of most slots whose game never has this phase.
    pub fn narrow_to_phase(&self, phase: u64, slots: &mut [u64]) {
        let filters = self.column(Column::Filters);
        for bit in filter_bits(phase) {
            let slice = &filters[bit * self.len().div_ceil(64)..];
            slots.iter_mut().zip(slice).for_each(|(word, it)| *word &= u64::from_le_bytes(*it));
        }
    }

    #[inline]
    pub fn shared(&self) -> &[u8] {
        self.flat(Column::Shared)
    }

    #[inline]
    pub fn men(&self) -> &[u8] {
        self.flat(Column::Men)
    }

    /// A function of the slot, so that a loop finds the column once.
    #[inline]
    pub fn summaries(&self) -> impl Fn(usize) -> Summary + Copy {
        let column = self.column(Column::Summaries);
        move |slot| Summary(u64::from_le_bytes(column[slot]))
    }

    #[inline]
    pub fn number(&self, slot: usize) -> usize {
        (u32::from_le_bytes(self.column(Column::Numbers)[slot]) as usize).min(self.len() - 1)
    }

    #[inline]
    pub fn slot(&self, number: usize) -> usize {
        (u32::from_le_bytes(self.column(Column::Slots)[number]) as usize).min(self.len() - 1)
    }

    /// White, Black and the event.
    #[inline]
    pub fn name_ids(&self, slot: usize) -> [usize; 3] {
        let ids = self.column::<12>(Column::NameIds)[slot].as_chunks().0;
        [0, 1, 2].map(|index| u32::from_le_bytes(ids[index]) as usize)
    }

    #[inline]
    pub fn details(&self, slot: usize) -> Details {
        Details::read(&self.column(Column::Details)[slot])
    }

    #[inline]
    pub fn moves(&self, slot: usize) -> &[u8] {
        self.part(Column::MoveEnds, Column::Moves, slot).unwrap_or_default()
    }

    /// Empty if it is unknown.
    pub fn name(&self, id: usize) -> &str {
        let bytes = self.part(Column::NameEnds, Column::Names, id).unwrap_or_default();
        str::from_utf8(bytes).unwrap_or_default()
    }

    /// The names of players, events and chapters, by id.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.column::<4>(Column::NameEnds).len()).map(|id| self.name(id))
    }
}
