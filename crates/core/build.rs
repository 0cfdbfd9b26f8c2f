//! Works out the attack tables, so that no program has to when it starts.

use std::path::PathBuf;
use std::{array, env, fs, io};

/// So many files to the right and ranks up.
type Step = (i32, i32);

const KNIGHT: [Step; 4] = [(1, 2), (2, 1), (2, -1), (1, -2)];
const DIAGONAL: [Step; 2] = [(1, 1), (1, -1)];
const STRAIGHT: [Step; 2] = [(0, 1), (1, 0)];
const ALL_LINES: [Step; 4] = [DIAGONAL[0], DIAGONAL[1], STRAIGHT[0], STRAIGHT[1]];
const FULL_BOARD: u64 = !0;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    let (bishop_magics, bishop_attacks) = magic_table(&DIAGONAL, 9);
    let [(file_magics, file_attacks), (rank_magics, rank_attacks)] =
        STRAIGHT.map(|step| magic_table(&[step], 6));
    fs::write(out.join("bishop.bin"), bishop_attacks)?;
    fs::write(out.join("file.bin"), file_attacks)?;
    fs::write(out.join("rank.bin"), rank_attacks)?;

    let pawn =
        [1, -1].map(|up| each(|at| ray(at, (-1, up), FULL_BOARD) | ray(at, (1, up), FULL_BOARD)));
    let knight = each(|at| slide(at, &KNIGHT, FULL_BOARD));
    let king = each(|at| slide(at, &ALL_LINES, FULL_BOARD));
    let [bishop_rays, rook_rays] =
        [DIAGONAL, STRAIGHT].map(|steps| each(|at| slide(at, &steps, 0)));
    let pawn_lines = [(1, 1), (1, -1), (0, 1)].map(|step| each(|at| slide(at, &[step], 0)));
    let line = each(|a| each(|b| joining(a, b).map_or(0, |step| slide(a, &[step], 0) | 1 << a)));
    let between = each(|a| {
        each(|b| {
            joining(a, b).map_or(0, |step| slide(a, &[step], 1 << b) & slide(b, &[step], 1 << a))
        })
    });
    let tables = format!(
        "Tables {{ pawn: {pawn:?}, knight: {knight:?}, king: {king:?}, \
         bishop_rays: {bishop_rays:?}, rook_rays: {rook_rays:?}, pawn_lines: {pawn_lines:?}, \
         bishop: Magic::for_each_square({bishop_magics:?}, &BISHOP_ATTACKS.0), \
         file: Magic::for_each_square({file_magics:?}, &FILE_ATTACKS.0), \
         rank: Magic::for_each_square({rank_magics:?}, &RANK_ATTACKS.0), \
         line: {line:?}, between: {between:?} }}"
    );
    fs::write(out.join("tables.rs"), tables)
}

fn each<T>(of_square: impl FnMut(usize) -> T) -> [T; 64] {
    array::from_fn(of_square)
}

/// Repeats a step up to the edge of the board or the first occupied square.
fn ray(from: usize, (files, ranks): Step, occupied: u64) -> u64 {
    let (mut file, mut rank, mut set) = (from as i32 % 8 + files, from as i32 / 8 + ranks, 0);
    while (0..8).contains(&file) && (0..8).contains(&rank) && set & occupied == 0 {
        set |= 1 << (rank * 8 + file);
        (file, rank) = (file + files, rank + ranks);
    }
    set
}

/// The rays of these steps and of their opposites.
fn slide(from: usize, steps: &[Step], occupied: u64) -> u64 {
    let both_ways = |&(x, y): &Step| ray(from, (x, y), occupied) | ray(from, (-x, -y), occupied);
    steps.iter().map(both_ways).sum()
}

fn joining(a: usize, b: usize) -> Option<Step> {
    ALL_LINES.into_iter().find(|&step| slide(a, &[step], 0) >> b & 1 != 0)
}

/// For each square a mask and a multiplier, and as bytes the attacks that they index.
fn magic_table(steps: &[Step], index_bits: u32) -> ([[u64; 2]; 64], Vec<u8>) {
    let (mut bytes, mut seed) = (Vec::new(), 0x2545_f491_4f6c_dd1d);
    let magics = each(|at| {
        // A piece on the edge hides nothing, so it is left out of the index.
        let matters = |blocker: &u64| slide(at, steps, *blocker) != slide(at, steps, 0);
        let mask: u64 = (0..64).map(|square| 1 << square).filter(matters).sum();
        let subsets = std::iter::successors(Some(mask), |&set| Some(set.checked_sub(1)? & mask));
        let cases: Vec<_> =
            subsets.map(|blockers| (blockers, slide(at, steps, blockers))).collect();
        loop {
            let multiplier = xorshift(&mut seed) & xorshift(&mut seed) & xorshift(&mut seed);
            if let Some(attacks) = fill(&cases, multiplier, index_bits) {
                bytes.extend(attacks.into_iter().flat_map(u64::to_le_bytes));
                break [mask, multiplier];
            }
        }
    });
    (magics, bytes)
}

/// The attacks by index, unless the multiplier gives one index to two different ones.
fn fill(cases: &[(u64, u64)], multiplier: u64, index_bits: u32) -> Option<Vec<u64>> {
    let mut table = vec![0; 1 << index_bits];
    for &(blockers, attacks) in cases {
        let slot = &mut table[(blockers.wrapping_mul(multiplier) >> (64 - index_bits)) as usize];
        if *slot != 0 && *slot != attacks {
            return None;
        }
        *slot = attacks;
    }
    Some(table)
}

fn xorshift(state: &mut u64) -> u64 {
    *state ^= *state << 13;
    *state ^= *state >> 7;
    *state ^= *state << 17;
    *state
}
