//! The labels: the static scores of Stockfish 15.1's network.
//!
//! Asking the program for a score costs many times more than working it out. So the program only
//! exports its weights, which its authors have put in the public domain, and they are run here.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{array, fs};

use anyhow::{Context, Result, ensure};
use arrayvec::ArrayVec;
use tabiya_core::{Bitboard, Color, Position, Role, Square};

/// The format's version and the hash of the network's shape, with which the file starts.
const HEADER: [u8; 8] = [0x20, 0x2f, 0xf3, 0x7a, 0xf2, 0x2e, 0x10, 0x1c];
/// For each of 32 squares of the viewer's king, ten kinds of piece and the kings on 64 squares.
const INPUTS: usize = 32 * 11 * 64;
const NEURONS: usize = 1024;
/// So many neurons are summed at a time, in registers.
const TILE: usize = 128;
/// The number of pieces chooses the last layers.
const HEADS: usize = 8;
/// What Stockfish's scores count a pawn as.
const PAWN: f32 = 361.0;

/// What Stockfish 15.1's `eval` prints, for the side to move. The labels must agree within a margin.
const KNOWN: [(&str, i16); 5] = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 25),
    ("r2q1rk1/1p1nbppp/p2pbn2/4p3/4P1P1/1NN1BP2/PPPQ3P/2KR1B1R b - -", -46),
    ("2r3k1/5pp1/p3p2p/1p1nP3/3N4/P4P2/1P3KPP/3R4 b - -", 27),
    ("8/1p3k2/p1p1b1p1/P1P2p1p/1P1K1P1P/4N1P1/8/8 w - -", 55),
    ("8/5pk1/6p1/R6p/P6P/6P1/1b3PK1/8 w - -", 589),
];
const MARGIN: u16 = 5;

pub struct Weights {
    bias: Neurons,
    rows: Vec<Neurons>,
    /// What each input adds to each head's score directly.
    values: Vec<[i32; HEADS]>,
    heads: Vec<Head>,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Neurons([i16; NEURONS]);

struct Head(Dense<NEURONS, 16>, Dense<32, 32>, Dense<32, 1>);

#[repr(C, align(64))]
struct Dense<const IN: usize, const OUT: usize> {
    weights: [[i16; IN]; OUT],
    bias: [i32; OUT],
}

/// One side's neurons and values for the last board on which its king stood on a certain square.
#[derive(Clone)]
struct Sums {
    neurons: Neurons,
    values: [i32; HEADS],
    pieces: [[Bitboard; 6]; 2],
}

/// Scores positions, the faster the more alike they are.
pub struct Labeller<'a> {
    weights: &'a Weights,
    sums: Vec<Sums>,
}

impl Weights {
    pub fn exported_by(program: &Path) -> Result<Weights> {
        const FILE: &str = "weights.nnue";
        let cannot_start = || format!("cannot start {}", program.display());
        let folder = tempfile::tempdir()?;
        let mut command = Command::new(std::path::absolute(program)?);
        command.current_dir(&folder).stdin(Stdio::piped()).stdout(Stdio::null());
        let mut child = command.spawn().with_context(cannot_start)?;
        writeln!(child.stdin.take().with_context(cannot_start)?, "export_net {FILE}\nquit")?;
        child.wait()?;
        let bytes = fs::read(folder.path().join(FILE)).unwrap_or_default();
        ensure!(bytes.starts_with(&HEADER), "{} is not Stockfish 15.1", program.display());
        let mut file = Numbers { rest: &bytes[HEADER.len()..], is_short: false };
        let weights = file.weights();
        ensure!(file.rest.is_empty() && !file.is_short, "the exported network has the wrong size");
        for (fen, known) in KNOWN {
            let score = Labeller::new(&weights).score(&Position::from_fen(fen)?);
            ensure!(score.abs_diff(known) <= MARGIN, "{fen} scores {score}, and not {known}");
        }
        Ok(weights)
    }
}

/// Reads little-endian numbers, and zeros after the end.
struct Numbers<'a> {
    rest: &'a [u8],
    is_short: bool,
}

impl Numbers<'_> {
    fn weights(&mut self) -> Weights {
        let description = u32::from_le_bytes(self.bytes());
        self.rest = self.rest.get(description as usize..).unwrap_or_default();
        let _hash: [u8; 4] = self.bytes();
        let bias = Neurons(self.array(i16::from_le_bytes));
        let rows = (0..INPUTS).map(|_| Neurons(self.array(i16::from_le_bytes))).collect();
        let values = (0..INPUTS).map(|_| self.array(i32::from_le_bytes)).collect();
        let head = |_| {
            let _hash: [u8; 4] = self.bytes();
            Head(self.dense(), self.dense(), self.dense())
        };
        Weights { bias, rows, values, heads: (0..HEADS).map(head).collect() }
    }

    fn dense<const IN: usize, const OUT: usize>(&mut self) -> Dense<IN, OUT> {
        let bias = self.array(i32::from_le_bytes);
        Dense { bias, weights: array::from_fn(|_| self.array(|it| i8::from_le_bytes(it).into())) }
    }

    fn array<T, const N: usize, const SIZE: usize>(
        &mut self,
        of: impl Fn([u8; SIZE]) -> T,
    ) -> [T; N] {
        array::from_fn(|_| of(self.bytes()))
    }

    fn bytes<const SIZE: usize>(&mut self) -> [u8; SIZE] {
        self.is_short |= self.rest.len() < SIZE;
        let (bytes, rest) = self.rest.split_first_chunk().unwrap_or((&[0; SIZE], &[]));
        self.rest = rest;
        *bytes
    }
}

impl Labeller<'_> {
    pub fn new(weights: &Weights) -> Labeller<'_> {
        let pieces = [[Bitboard::EMPTY; 6]; 2];
        let empty = Sums { neurons: weights.bias, values: [0; HEADS], pieces };
        Labeller { weights, sums: vec![empty; 2 * 64] }
    }

    /// In centipawns, for the side to move.
    pub fn score(&mut self, position: &Position) -> i16 {
        let head = (position.occupied().len() - 1) / 4 % HEADS;
        let (mut products, mut values) = (Neurons([0; NEURONS]), [0; 2]);
        for (side, viewer) in [position.turn(), !position.turn()].into_iter().enumerate() {
            let sums = &mut self.sums[viewer.index() * 64 + position.king(viewer).index()];
            sums.catch_up(self.weights, position, viewer);
            values[side] = sums.values[head];
            let (left, right) = sums.neurons.0.split_at(NEURONS / 2);
            for ((product, &a), &b) in
                products.0[side * NEURONS / 2..].iter_mut().zip(left).zip(right)
            {
                *product = (a.clamp(0, 127) * b.clamp(0, 127)) >> 7;
            }
        }
        let score =
            ((values[0] - values[1]) / 2 + self.weights.heads[head].score(&products.0)) / 16;

        // Stockfish counts a lead for more, the more pieces are left to press it with.
        let material: i32 = Color::ALL.map(|color| position.material(color)).iter().sum();
        let pieces = material - position.by_role(Role::Pawn).len() as i32;
        let factor = 0.967 + 0.0045 * pieces as f32;
        (score as f32 * factor * 100.0 / PAWN).round() as i16
    }
}

impl Sums {
    fn catch_up(&mut self, weights: &Weights, position: &Position, viewer: Color) {
        // The viewer's king is seen from its own side, on files e to h.
        let king = position.king(viewer).index();
        let flip = 56 * viewer.index() + if king % 8 < 4 { 7 } else { 0 };
        let place = (7 - (king ^ flip) / 8) * 4 + 7 - (king ^ flip) % 8;
        let mut changes = ArrayVec::<_, 64>::new();
        for color in Color::ALL {
            for role in Role::ALL {
                let kind = (2 * role.index() + usize::from(color != viewer)).min(10);
                let input = |square: Square| (place * 11 + kind) * 64 + (square.index() ^ flip);
                let now = position.pieces(color, role);
                let then = std::mem::replace(&mut self.pieces[color.index()][role.index()], now);
                changes.extend((then & !now).into_iter().map(|at| (input(at), -1)));
                changes.extend((now & !then).into_iter().map(|at| (input(at), 1)));
            }
        }
        // Reading all rows side by side lets their waits for memory overlap.
        for (tile, neurons) in self.neurons.0.as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
            let mut held = *neurons;
            for &(input, sign) in &changes {
                let row = &weights.rows[input].0.as_chunks::<TILE>().0[tile];
                (0..TILE).for_each(|i| held[i] = held[i].wrapping_add(sign * row[i]));
            }
            *neurons = held;
        }
        for &(input, sign) in &changes {
            for (sum, value) in self.values.iter_mut().zip(&weights.values[input]) {
                *sum += i32::from(sign) * value;
            }
        }
    }
}

impl Head {
    /// Fifteen outputs of the first layer go on, squared and plain, and the last skips the rest.
    fn score(&self, products: &[i16; NEURONS]) -> i32 {
        let clipped = |sum: i32| (sum >> 6).clamp(0, 127) as i16;
        let [onward @ .., direct] = self.0.apply(products);
        let mut inputs = [0; 32];
        for (index, sum) in onward.into_iter().enumerate() {
            inputs[index] = (i64::from(sum).pow(2) >> 19).min(127) as i16;
            inputs[onward.len() + index] = clipped(sum);
        }
        let [score] = self.2.apply(&self.1.apply(&inputs).map(clipped));
        score + direct * (600 * 16) / (127 * 64)
    }
}

impl<const IN: usize, const OUT: usize> Dense<IN, OUT> {
    fn apply(&self, inputs: &[i16; IN]) -> [i32; OUT] {
        let mut sums = self.bias;
        for (sum, weights) in sums.iter_mut().zip(&self.weights) {
            let products = inputs.iter().zip(weights).map(|(&a, &b)| i32::from(a) * i32::from(b));
            *sum += products.sum::<i32>();
        }
        sums
    }
}
