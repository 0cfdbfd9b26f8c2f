//! Labelled positions, and the shard files that hold them.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tabiya_ai::unstable::network;
use tabiya_core::{Bitboard, Color, Position, Role, Square};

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

    /// The network's output for this material.
    pub fn output(&self) -> usize {
        let worth = |kind: usize| Role::ALL[kind % 6].value() * if kind < 6 { 1 } else { -1 };
        network::output(self.pieces().count(), self.pieces().map(|(kind, _)| worth(kind)).sum())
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

/// Adds to `samples` those of the `nth` of so many equal `parts` of a shard.
pub fn read_shard(path: &Path, nth: usize, parts: usize, samples: &mut Vec<Sample>) -> Result<()> {
    let mut file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    let length = (file.metadata()?.len() as usize).saturating_sub(MAGIC.len());
    let mut magic = [0; MAGIC.len()];
    let is_shard = file.read_exact(&mut magic).is_ok() && magic == *MAGIC;
    let is_whole = length.is_multiple_of(Sample::BYTES);
    ensure!(is_shard && is_whole, "{} is not a shard of this version", path.display());
    let [start, end] = [nth, nth + 1].map(|part| length / Sample::BYTES * part / parts);
    let mut records = vec![[0; Sample::BYTES]; end - start];
    file.seek_relative((start * Sample::BYTES) as i64)?;
    file.read_exact(records.as_flattened_mut())?;
    samples.extend(records.into_iter().map(Sample));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_of_a_shard_hold_each_sample_once() {
        let folder = tempfile::tempdir().unwrap();
        let path = shard_path(folder.path(), 0);
        let written: Vec<_> = (0..10).map(|it| Sample::new(&Position::initial(), it)).collect();
        write_shard(&path, &written).unwrap();
        let mut read = Vec::new();
        (0..3).for_each(|nth| read_shard(&path, nth, 3, &mut read).unwrap());
        assert!(read.iter().map(|it| it.0).eq(written.iter().map(|it| it.0)));

        std::fs::write(&path, "TABIYA").unwrap();
        let error = read_shard(&path, 0, 1, &mut read).unwrap_err().to_string();
        assert!(error.ends_with("is not a shard of this version"), "{error}");
    }
}
