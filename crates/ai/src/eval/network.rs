//! The network's shape and weights, as the search and the trainer both know them.
//!
//! Each side sees the board from its own first rank, mirrored so that its king stands on files a
//! to d. One input for each piece on each square feeds [`HIDDEN`] neurons a side, by the weights
//! of that king's [`zone`]. The neurons' clipped and squared values feed one of [`OUTPUTS`]
//! outputs, chosen by the number of pieces.

/// Six roles of the viewer and six of the other side, on 64 squares.
pub const INPUTS: usize = 12 * 64;
/// The parts of its half of the board that a king may stand in, each with weights of its own.
pub const ZONES: usize = 8;
/// The neurons of each side.
pub const HIDDEN: usize = 768;
/// The outputs to choose from.
pub const OUTPUTS: usize = 8;

/// The integer that stands for 1.0 in the hidden layer.
pub const HIDDEN_ONE: i16 = 160;
/// The integer that stands for 1.0 in the output weights.
pub const OUTPUT_ONE: i16 = 96;
/// No output weight is larger, so that a neuron times one fits 16 bits.
pub const MAX_OUTPUT_WEIGHT: i16 = i16::MAX / HIDDEN_ONE;
/// The centipawns that an output of 1.0 stands for.
pub const CENTIPAWNS: i32 = 200;

/// The start of a weights file; the digit is the format's version. Padded with zeros to 64 bytes,
/// it is followed by the fields of `Network` in order, in little-endian integers.
pub const MAGIC: &[u8; 8] = b"TABIYAN2";

/// The zone of the viewer's king, whose square is counted from the viewer's side. Zones are
/// smaller where kings stand most often.
#[inline]
pub fn zone(king: usize) -> usize {
    let file = (king ^ mirror(king)) % 4;
    match king / 8 {
        0 => file,
        1 => 4 + file / 2,
        2 => 6,
        _ => 7,
    }
}

/// What to exclusive-or squares with, so that the viewer's king stands on files a to d.
#[inline]
pub fn mirror(king: usize) -> usize {
    if king % 8 < 4 { 0 } else { 7 }
}

/// The input for a piece. `kind` is its role's index, plus 6 if it is not the viewer's; `square`
/// and the viewer's `king` are counted from the viewer's side.
#[inline]
pub fn input(kind: usize, square: usize, king: usize) -> usize {
    kind * 64 + (square ^ mirror(king))
}

/// The output for a position with 2 to 32 pieces.
#[inline]
pub fn output(pieces: usize) -> usize {
    (pieces - 1) / 4 % OUTPUTS
}

/// One value for each of a side's neurons.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Layer(pub [i16; HIDDEN]);

/// What one input adds to the neurons. Single bytes keep all zones within reach of the CPU's caches.
pub(super) type Weights = [i8; HIDDEN];

#[repr(C)]
pub(super) struct Network {
    header: [u8; 64],
    pub input_weights: [[Weights; INPUTS]; ZONES],
    pub hidden_bias: Layer,
    /// For the side to move, then for the other.
    pub output_weights: [[Layer; 2]; OUTPUTS],
    /// In units of 1 / (`HIDDEN_ONE` * `OUTPUT_ONE`) * 4. Only the first `OUTPUTS` are used.
    output_bias: [i16; 32],
}

#[allow(unsafe_code)]
pub(super) static NETWORK: Network = {
    let bytes = include_bytes!("../../../../assets/network.nnue");
    assert!(cfg!(target_endian = "little"), "the weights are little-endian");
    assert!(u64::from_le_bytes(*bytes.first_chunk().unwrap()) == u64::from_le_bytes(*MAGIC));
    // SAFETY: `Network` is integers without padding, and `transmute` checks the size. Casting
    // while compiling leaves nothing to decode or copy at start.
    unsafe { std::mem::transmute(*bytes) }
};

impl Network {
    /// Turns the weighted sum of the squared neurons into the search's units.
    #[inline]
    pub(super) fn score(&self, output: usize, sum: i32) -> i32 {
        let (hidden_one, output_one) = (i64::from(HIDDEN_ONE), i64::from(OUTPUT_ONE));
        let total = i64::from(sum) + i64::from(self.output_bias[output]) * 4 * hidden_one;
        let units = i64::from(CENTIPAWNS * super::UNITS_PER_CENTIPAWN);
        (total * units / (hidden_one * hidden_one * output_one)) as i32
    }
}
