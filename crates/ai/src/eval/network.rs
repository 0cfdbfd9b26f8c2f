//! The network's shape and weights, as the search and the trainer both know them.
//!
//! Each side sees the board from its own first rank, mirrored so that its king stands on files a
//! to d. One input for each piece on each square feeds [`HIDDEN`] neurons a side, by the weights
//! of that king's [`zone`]. The neurons' clipped and squared values feed two weighted sums, by the
//! weights of the material's [`output`]. The score is their product: the first sum is the edge that
//! one side has, and the second how much an edge counts for in this position.

/// Six roles of the viewer and six of the other side on 64 squares, less pawns on the end ranks
/// and the viewer's king on files e to h.
pub const INPUTS: usize = 12 * 64 - 2 * 16 - 32;
/// The parts of its half of the board that a king may stand in, each with weights of its own.
pub const ZONES: usize = 8;
/// The neurons of each side.
pub const HIDDEN: usize = 768;
/// The outputs to choose from: for each of 8 numbers of pieces, 7 leads in material.
pub const OUTPUTS: usize = 8 * 7;

/// The integer that stands for 1.0 in the hidden layer.
pub const HIDDEN_ONE: i16 = 160;
/// The integer that stands for 1.0 in the output weights.
pub const OUTPUT_ONE: i16 = 512;
/// The bounds of the second sum. However odd the position, it cannot turn an edge around.
pub const FACTOR: (f32, f32) = (0.125, 4.0);
/// The centipawns that an output of 1.0 stands for.
pub const CENTIPAWNS: i32 = 200;

/// The start of a weights file; the digit is the format's version. Padded with zeros to 64 bytes,
/// it is followed by the fields of `Network` in order, in little-endian integers.
pub const MAGIC: &[u8; 8] = b"TABIYAN3";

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
    static NUMBERS: [u16; 12 * 64] = {
        let (mut numbers, mut at, mut next) = ([0; 12 * 64], 0, 0);
        while at < numbers.len() {
            let can_occur = match at / 64 {
                0 | 6 => matches!(at % 64, 8..56),
                5 => at % 8 < 4,
                _ => true,
            };
            if can_occur {
                (numbers[at], next) = (next, next + 1);
            }
            at += 1;
        }
        assert!(next as usize == INPUTS);
        numbers
    };
    NUMBERS[kind * 64 + (square ^ mirror(king))].into()
}

/// The output for a position with 2 to 32 pieces, where the side to move is `lead` pawns ahead.
#[inline]
pub fn output(pieces: usize, lead: i32) -> usize {
    (pieces - 1) / 4 % 8 * 7 + (lead.clamp(-3, 3) + 3) as usize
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
    /// For the side to move and then the other, those of both sums.
    pub output_weights: [[[Layer; 2]; 2]; OUTPUTS],
    /// For both sums. The pairs beyond `OUTPUTS` only fill the row.
    output_bias: [[i16; 2]; HIDDEN / 2],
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
    /// Turns the two weighted sums of the squared neurons into the search's units.
    #[inline]
    pub(super) fn score(&self, output: usize, sums: [i32; 2]) -> i32 {
        const SQUARED_ONE: i64 = HIDDEN_ONE as i64 * HIDDEN_ONE as i64;
        const ONE: i64 = SQUARED_ONE * OUTPUT_ONE as i64;
        const UNIT: i64 = ONE / (CENTIPAWNS * super::UNITS_PER_CENTIPAWN) as i64;
        let [edge, factor] = [0, 1]
            .map(|i| i64::from(sums[i]) + i64::from(self.output_bias[output][i]) * SQUARED_ONE);
        let [least, most] = [FACTOR.0, FACTOR.1].map(|bound| (bound * ONE as f32) as i64);
        // Training sees few huge leads, and the factor may fade there. So its floor rises with the
        // edge, to three quarters at twelve pawns.
        let least = (edge.abs() / 8).clamp(least, ONE * 3 / 4);
        (edge * factor.clamp(least, most) / (ONE * UNIT)) as i32
    }
}
