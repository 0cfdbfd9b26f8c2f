//! Labelled positions, and the shard files that hold them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tabiya_core::{Bitboard, Color, Position, Square};

use crate::data::write_whole;

/// The start of every shard; the digit is the format's version.
const MAGIC: &[u8; 8] = b"TABIYAD1";

/// A position seen from the side to move, with its score: the occupied squares (8 bytes), a nibble
/// for each piece (16 bytes: 0 to 5 the mover's roles, 6 to 11 the other's), and centipawns.
#[derive(Clone, Copy)]
pub struct Sample([u8; Sample::BYTES]);

impl Sample {
    const BYTES: usize = 26;

    pub fn new(position: &Position, centipawns: i16) -> Sample {
        let (occupied, flip) = match position.turn() {
            Color::White => (position.occupied(), 0),
            Color::Black => (Bitboard(position.occupied().0.swap_bytes()), 56),
        };
        let pieces =
            occupied.into_iter().flat_map(|at| position.piece_at(Square::ALL[at.index() ^ flip]));
        let nibbles = pieces.enumerate().fold(0, |nibbles, (nth, piece)| {
            let kind = piece.role.index() + if piece.color == position.turn() { 0 } else { 6 };
            nibbles | (kind as u128) << (4 * nth)
        });
        let mut bytes = [0; Sample::BYTES];
        bytes[..8].copy_from_slice(&occupied.0.to_le_bytes());
        bytes[8..24].copy_from_slice(&nibbles.to_le_bytes());
        bytes[24..].copy_from_slice(&centipawns.to_le_bytes());
        Sample(bytes)
    }

    /// The kind and the square of each piece.
    #[inline(always)]
    pub fn pieces(&self) -> impl Iterator<Item = (usize, usize)> {
        let occupied = Bitboard(u64::from_le_bytes(std::array::from_fn(|i| self.0[i])));
        let kind = |nth: usize| usize::from(self.0[8 + nth / 2 % 16] >> (nth % 2 * 4) & 15);
        occupied.into_iter().enumerate().map(move |(nth, square)| (kind(nth), square.index()))
    }

    /// The squares of the mover's king and of the other, each counted from its own side.
    pub fn kings(&self) -> [usize; 2] {
        let mut squares = [0; 16];
        self.pieces().for_each(|(kind, square)| squares[kind] = square);
        [squares[5], squares[11] ^ 56]
    }

    #[inline(always)]
    pub fn centipawns(&self) -> f32 {
        i16::from_le_bytes([self.0[24], self.0[25]]).into()
    }
}

pub fn shard_path(folder: &Path, number: usize) -> PathBuf {
    folder.join(format!("{number:05}.shard"))
}

pub fn write_shard(path: &Path, samples: &[Sample]) -> Result<()> {
    let mut bytes = MAGIC.to_vec();
    samples.iter().for_each(|sample| bytes.extend_from_slice(&sample.0));
    write_whole(path, &bytes)
}

/// Adds a shard's samples to `samples`.
pub fn read_shard(path: &Path, samples: &mut Vec<Sample>) -> Result<()> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let (records, rest) = bytes.strip_prefix(MAGIC).unwrap_or(MAGIC).as_chunks();
    ensure!(rest.is_empty(), "{} is not a shard of this version", path.display());
    samples.extend(records.iter().copied().map(Sample));
    Ok(())
}
