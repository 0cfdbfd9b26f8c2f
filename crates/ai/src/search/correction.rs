//! Correction history: how far searches have ended from the static evaluation in similar positions.

use tabiya_core::{Bitboard, Color, Position, Role};

use super::cache::{blank, prefetch};
use super::history::{PieceTo, Tally};
use super::settings::Settings;

const LIMIT: i32 = 1024;
const KEY_BITS: u32 = 14;
const KEYS: usize = 1 << KEY_BITS;
/// Positions are similar by their pawns, by either side's other pieces, or by the last two moves.
const LIKENESSES: usize = 4;

pub struct Correction(Box<[Tally<LIMIT>; 2 * LIKENESSES * KEYS]>);

impl Correction {
    pub fn new() -> Correction {
        Correction(blank(Tally::default()))
    }

    /// What to add to the static evaluation.
    #[inline]
    pub fn get(&self, position: &Position, last_moves: [PieceTo; 2], settings: &Settings) -> i32 {
        let [pawns, white, black, moves] = slots(position, last_moves).map(|at| self.0[at].get());
        (pawns * settings.correction_pawns
            + (white + black) * settings.correction_pieces
            + moves * settings.correction_moves)
            / 1024
    }

    #[inline]
    pub fn prefetch(&self, position: &Position, last_moves: [PieceTo; 2]) {
        slots(position, last_moves).iter().for_each(|&slot| prefetch(&self.0[slot]));
    }

    /// Learns that a search of this depth ended `error` above the corrected evaluation.
    pub fn learn(&mut self, position: &Position, last_moves: [PieceTo; 2], depth: i32, error: i32) {
        for slot in slots(position, last_moves) {
            self.0[slot].add((error * depth / 8).clamp(-LIMIT / 4, LIMIT / 4));
        }
    }
}

#[inline]
fn slots(position: &Position, [last, before]: [PieceTo; 2]) -> [usize; LIKENESSES] {
    let pawns = position.by_role(Role::Pawn);
    let minors = position.by_role(Role::Knight) | position.by_role(Role::Bishop);
    let [white, black] = Color::ALL.map(|color| position.by_color(color));
    let keys = [
        mix(pawns & white, pawns & black),
        mix(white & !pawns, white & minors),
        mix(black & !pawns, black & minors),
        mix(Bitboard(last.index() as u64), Bitboard(before.index() as u64)),
    ];
    std::array::from_fn(|likeness| (likeness * KEYS + keys[likeness]) * 2 + position.turn().index())
}

/// Hashing two bitboards when needed is cheaper than keeping more Zobrist keys in every position.
#[inline]
pub fn mix(a: Bitboard, b: Bitboard) -> usize {
    let product = u128::from(a.0 ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b.0 ^ 0xbf58_476d_1ce4_e5b9);
    let folded = product as u64 ^ (product >> 64) as u64;
    (folded.wrapping_mul(0x94d0_49bb_1331_11eb) >> (64 - KEY_BITS)) as usize
}
