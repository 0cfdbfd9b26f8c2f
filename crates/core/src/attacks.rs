//! The squares that a piece attacks. Every table is built at compile time.
//!
//! ```
//! use tabiya_core::{Bitboard, Square, attacks};
//!
//! let blocked = attacks::rook(Square::A1, Bitboard::from(Square::A2));
//! assert!(blocked.contains(Square::A2) && !blocked.contains(Square::A3));
//! ```

use crate::{Bitboard, Color, File, Piece, Role, Square};

/// The squares that a pawn of this colour attacks.
#[inline]
pub fn pawn(color: Color, square: Square) -> Bitboard {
    static TABLE: [[u64; 64]; 2] = [leaps(&[(-1, 1), (1, 1)]), leaps(&[(-1, -1), (1, -1)])];
    Bitboard(TABLE[color.index()][square.index()])
}

/// The squares that any of these pawns attacks.
#[inline]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    let beside = (pawns & !Bitboard::from(File::A)).shifted(-1)
        | (pawns & !Bitboard::from(File::H)).shifted(1);
    beside.shifted(forward(color))
}

/// The squares that a knight attacks.
#[inline]
pub fn knight(square: Square) -> Bitboard {
    static TABLE: [u64; 64] =
        leaps(&[(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]);
    Bitboard(TABLE[square.index()])
}

/// The squares that a king attacks.
#[inline]
pub fn king(square: Square) -> Bitboard {
    static TABLE: [u64; 64] =
        leaps(&[(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]);
    Bitboard(TABLE[square.index()])
}

/// The squares that a bishop attacks, up to and including the first occupied one each way.
#[inline]
pub fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    let [rising, falling, ..] = LINES[square.index()];
    Bitboard(across_files(square, rising, occupied) | across_files(square, falling, occupied))
}

/// The squares that a rook attacks, up to and including the first occupied one each way.
#[inline]
pub fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    let rank = LINES[square.index()][2];
    Bitboard(across_files(square, rank, occupied) | along_file(square, occupied))
}

/// The attacks of a bishop and a rook together.
#[inline]
pub fn queen(square: Square, occupied: Bitboard) -> Bitboard {
    bishop(square, occupied) | rook(square, occupied)
}

/// The squares that any piece attacks.
#[inline]
pub fn of(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    match piece.role {
        Role::Pawn => pawn(piece.color, square),
        Role::Knight => knight(square),
        Role::Bishop => bishop(square, occupied),
        Role::Rook => rook(square, occupied),
        Role::Queen => queen(square, occupied),
        Role::King => king(square),
    }
}

/// The squares strictly between two on a rank, file or diagonal; otherwise none.
#[inline]
pub fn between(a: Square, b: Square) -> Bitboard {
    let span = (!0 << a.index()) ^ (!0 << b.index());
    let with_lower_end = line(a, b).0 & span;
    Bitboard(with_lower_end & with_lower_end.wrapping_sub(1))
}

/// The whole rank, file or diagonal through two different squares; otherwise no square.
#[inline]
pub fn line(a: Square, b: Square) -> Bitboard {
    static TABLE: [[u64; 64]; 64] = table!(|a: 64| table!(|b: 64| line_through(a, b), 0), [0; 64]);
    Bitboard(TABLE[a.index()][b.index()])
}

/// What a bishop attacks on an empty board.
#[inline]
pub(crate) fn bishop_rays(square: Square) -> Bitboard {
    static TABLE: [u64; 64] = table!(|at: 64| LINES[at][0] ^ LINES[at][1], 0);
    Bitboard(TABLE[square.index()])
}

/// What a rook attacks on an empty board.
#[inline]
pub(crate) fn rook_rays(square: Square) -> Bitboard {
    static TABLE: [u64; 64] = table!(|at: 64| LINES[at][2] ^ LINES[at][3], 0);
    Bitboard(TABLE[square.index()])
}

/// The diagonal or file through a square that a pawn's step runs along.
#[inline]
pub(crate) fn line_of_step(square: Square, step: i8) -> Bitboard {
    let [rising, falling, _, file] = LINES[square.index()];
    Bitboard(match step.abs() {
        9 => rising,
        7 => falling,
        _ => file,
    })
}

/// What a pawn's step adds to its square's index.
#[inline]
pub(crate) const fn forward(color: Color) -> i8 {
    match color {
        Color::White => 8,
        Color::Black => -8,
    }
}

/// `std::array::from_fn` for constants: each index's entry, then any value of that type.
macro_rules! table {
    (|$index:ident: $len:literal| $entry:expr, $blank:expr) => {{
        let mut table = [$blank; $len];
        let mut $index = 0;
        while $index < $len {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}
use table;

const A_FILE: u64 = 0x0101_0101_0101_0101;

/// The two diagonals, the rank and the file through each square.
static LINES: [[u64; 4]; 64] = table!(
    |at: 64| table!(|way: 4| slide(at, [(1, 1), (1, -1), (1, 0), (0, 1)][way], 0) | 1 << at, 0),
    [0; 4]
);

/// Attacks along a line with one square on each file. A multiplication gathers the line's six
/// inner squares into an index ("kindergarten bitboards"), so the table stays in the first cache.
#[inline]
fn across_files(square: Square, line: u64, occupied: Bitboard) -> u64 {
    static TABLE: [[u64; 64]; 8] = table!(
        |file: 8| table!(|inner: 64| slide(file, (1, 0), (inner as u64) << 1) * A_FILE, 0),
        [0; 64]
    );
    let inner = (occupied.0 & line).wrapping_mul(A_FILE << 1) >> 58;
    TABLE[square.file().index()][inner as usize] & line
}

#[inline]
fn along_file(square: Square, occupied: Bitboard) -> u64 {
    const fn index(a_file: u64) -> usize {
        (a_file.wrapping_mul(0x0004_0810_2040_8000) >> 58) as usize
    }
    static TABLE: [[u64; 64]; 8] = table!(
        |rank: 8| {
            let inner = A_FILE << 16 >> 8;
            let (mut row, mut subset) = ([0; 64], inner);
            loop {
                row[index(subset)] = slide(rank * 8, (0, 1), subset);
                if subset == 0 {
                    break row;
                }
                subset = (subset - 1) & inner;
            }
        },
        [0; 64]
    );
    let file = square.file().index();
    TABLE[square.rank().index()][index(occupied.0 >> file & A_FILE)] << file
}

const fn leaps(steps: &[(i8, i8)]) -> [u64; 64] {
    table!(
        |from: 64| {
            let (mut set, mut rest) = (0, steps);
            while let [(files, ranks), tail @ ..] = rest {
                if let Some(to) = Square::wrapping(from).offset(*files, *ranks) {
                    set |= 1 << to.index();
                }
                rest = tail;
            }
            set
        },
        0
    )
}

/// Slides both ways along a line, one square at a time.
const fn slide(from: usize, (files, ranks): (i8, i8), occupied: u64) -> u64 {
    ray(from, files, ranks, occupied) | ray(from, -files, -ranks, occupied)
}

const fn ray(from: usize, files: i8, ranks: i8, occupied: u64) -> u64 {
    let (mut set, mut at) = (0, Square::wrapping(from));
    while set & occupied == 0
        && let Some(next) = at.offset(files, ranks)
    {
        set |= 1 << next.index();
        at = next;
    }
    set
}

const fn line_through(a: usize, b: usize) -> u64 {
    let mut way = 0;
    while way < 4 && a != b {
        if LINES[a][way] >> b & 1 != 0 {
            return LINES[a][way];
        }
        way += 1;
    }
    0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sliders_agree_with_stepping() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let (at, occupied) = (rng.usize(..64), rng.u64(..) & rng.u64(..));
            let stepped = |a, b| Bitboard(slide(at, a, occupied) | slide(at, b, occupied));
            assert_eq!(bishop(Square::ALL[at], Bitboard(occupied)), stepped((1, 1), (1, -1)));
            assert_eq!(rook(Square::ALL[at], Bitboard(occupied)), stepped((1, 0), (0, 1)));
        }
    }

    #[test]
    fn between_leaves_out_both_ends() {
        assert_eq!(between(Square::H8, Square::E5), Bitboard::from(Square::F6) | Square::G7);
        assert_eq!(between(Square::A1, Square::B3), Bitboard::EMPTY);
        assert_eq!(between(Square::A1, Square::A1), Bitboard::EMPTY);
    }
}
