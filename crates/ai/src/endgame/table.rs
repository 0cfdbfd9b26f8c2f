//! One table, and its form on disk.
//!
//! | Bytes | Hold |
//! |---|---|
//! | 8, 4, 8 | `TabiyaEG`, the version, and the ending's name padded with spaces |
//! | 4 and 8 for each block | Its length, and its XXH64 with its number as the seed |
//! | 8 | The XXH64 of all the above |
//! | The rest | The blocks, compressed with LZ4: the first words of up to 256 rows, the second, and so on |
//!
//! Numbers are little-endian. The ending alone decides how many blocks and rows there are.

use std::io::{Read, Seek, SeekFrom};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, Once, PoisonError};

use tabiya_core::{Color, Square};
use twox_hash::XxHash64;

use super::ending::Ending;
use super::placement::{Layout, Placement};
use super::row::Row;

const VERSION: u32 = 1;
const BLOCK_ROWS: usize = 256;
/// The unpacked blocks that a table keeps: all of a four-piece table, which is 13 MB at most.
const KEPT_BLOCKS: usize = 768;
const ENTRY_BYTES: usize = 12;

pub trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

pub type Block = Box<[Row]>;

struct Entry {
    offset: u64,
    len: usize,
    checksum: u64,
}

pub struct Table {
    pub layout: Layout,
    entries: Vec<Entry>,
    source: Mutex<Box<dyn Source>>,
    kept: Vec<Mutex<Option<(usize, Block)>>>,
    verified: Once,
    damaged: AtomicBool,
}

/// The rows in each of a table's blocks. No block spans two chunks.
pub fn block_rows(layout: &Layout) -> usize {
    layout.chunk_len.min(BLOCK_ROWS)
}

/// The number of the block that holds a row, and the row's place in it.
#[inline]
pub fn block_of(layout: &Layout, row: usize) -> (usize, usize) {
    match layout.chunk_len {
        BLOCK_ROWS.. => (row / BLOCK_ROWS, row % BLOCK_ROWS),
        fewer => (row / fewer, row % fewer),
    }
}

fn title(ending: Ending) -> Vec<u8> {
    [b"TabiyaEG", &VERSION.to_le_bytes()[..], format!("{ending:8}").as_bytes()].concat()
}

/// Compresses a block of encoded rows.
pub fn pack(rows: &[[u64; Row::WORDS]]) -> Box<[u8]> {
    let mut words = Vec::with_capacity(rows.len() * Row::WORDS);
    for bit in 0..Row::WORDS {
        words.extend(rows.iter().map(|row| row[bit].to_le_bytes()));
    }
    lz4_flex::compress(words.as_flattened()).as_slice().into()
}

/// The file that holds these packed blocks.
pub fn assemble(ending: Ending, blocks: Vec<Box<[u8]>>) -> Vec<u8> {
    let mut file = title(ending);
    for (number, block) in (0..).zip(&blocks) {
        file.extend((block.len() as u32).to_le_bytes());
        file.extend(XxHash64::oneshot(number, block).to_le_bytes());
    }
    file.extend(XxHash64::oneshot(0, &file).to_le_bytes());
    file.reserve_exact(blocks.iter().map(|block| block.len()).sum());
    blocks.into_iter().for_each(|block| file.extend_from_slice(&block));
    file
}

impl Table {
    /// `None` unless the source is as long as its head says, and that is a sound head of this
    /// version and ending. Each block is checked when it is read.
    pub fn open(ending: Ending, mut source: Box<dyn Source>) -> Option<Table> {
        let (layout, title) = (Layout::new(ending), title(ending));
        let blocks = layout.rows() / block_rows(&layout);
        let mut head = vec![0; title.len() + blocks * ENTRY_BYTES + 8];
        source.read_exact(&mut head).ok()?;
        let (checked, checksum) = head.split_last_chunk()?;
        if XxHash64::oneshot(0, checked) != u64::from_le_bytes(*checksum) {
            return None;
        }
        let (mut entries, mut offset) = (Vec::with_capacity(blocks), head.len() as u64);
        for entry in checked.strip_prefix(title.as_slice())?.as_chunks::<ENTRY_BYTES>().0 {
            let len = u32::from_le_bytes(*entry.first_chunk()?) as usize;
            entries.push(Entry { offset, len, checksum: u64::from_le_bytes(*entry.last_chunk()?) });
            offset += len as u64;
        }
        let is_whole = source.seek(SeekFrom::End(0)).ok()? == offset;
        let fits = entries.iter().all(|entry| entry.len <= 2 * BLOCK_ROWS * Row::BYTES);
        let kept = (0..blocks.min(KEPT_BLOCKS)).map(|_| Mutex::default()).collect();
        let (source, verified, damaged) = (Mutex::new(source), Once::new(), false.into());
        (is_whole && fits).then_some(Table { layout, entries, source, kept, verified, damaged })
    }

    /// Checks every block now, unless that has been done.
    pub fn verify(&self) {
        self.verified.call_once(|| {
            let is_sound = (0..self.blocks()).all(|number| self.packed(number).is_some());
            self.damaged.fetch_or(!is_sound, Relaxed);
        });
    }

    pub fn blocks(&self) -> usize {
        self.entries.len()
    }

    /// Whether a block has turned out unreadable.
    pub fn is_damaged(&self) -> bool {
        self.damaged.load(Relaxed)
    }

    /// The moves until White mates in a legal position; `None` if the table is damaged there.
    pub fn distance(&self, placement: &Placement, black_king: Square, turn: Color) -> Option<u8> {
        let (row, mirror) = self.layout.locate(placement, turn);
        let (number, row) = block_of(&self.layout, row);
        let kept = &self.kept[number % self.kept.len()];
        let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
        let block = match &mut *kept {
            Some((held, block)) if *held == number => block,
            other => &other.insert((number, self.block(number)?)).1,
        };
        Some(block[row].get(mirror.square(black_king)))
    }

    /// Reads and unpacks a block, or else marks the table as damaged.
    pub fn block(&self, number: usize) -> Option<Block> {
        let rows = block_rows(&self.layout);
        let mut bytes = vec![0; rows * Row::BYTES];
        let unpack = |packed: Vec<u8>| lz4_flex::decompress_into(&packed, &mut bytes).ok();
        if self.packed(number).and_then(unpack) != Some(bytes.len()) {
            self.damaged.store(true, Relaxed);
            return None;
        }
        let words = bytes.as_chunks().0;
        let encoded = |row| std::array::from_fn(|bit| u64::from_le_bytes(words[bit * rows + row]));
        Some((0..rows).map(encoded).map(Row::decode).collect())
    }

    fn packed(&self, number: usize) -> Option<Vec<u8>> {
        let Entry { offset, len, checksum } = self.entries[number];
        let mut packed = vec![0; len];
        let mut source = self.source.lock().unwrap_or_else(PoisonError::into_inner);
        source.seek(SeekFrom::Start(offset)).ok()?;
        source.read_exact(&mut packed).ok()?;
        drop(source);
        (XxHash64::oneshot(number as u64, &packed) == checksum).then_some(packed)
    }
}
