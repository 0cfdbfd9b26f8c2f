//! The squares that a piece attacks. Every table is built at compile time.
//!
//! ```
//! use tabiya_core::{Bitboard, Square, attacks};
//!
//! let blocked = attacks::rook(Square::A1, Bitboard::from(Square::A2));
//! assert!(blocked.contains(Square::A2) && !blocked.contains(Square::A3));
//! ```

use crate::{Bitboard, Color, File, Piece, Role, Square};

/// What `build.rs` works out, in one place so that one register can point at all of it.
struct Tables {
    pawn: [[u64; 64]; 2],
    knight: [u64; 64],
    king: [u64; 64],
    bishop_rays: [u64; 64],
    rook_rays: [u64; 64],
    /// The rising diagonal, the falling one and the file through each square.
    pawn_lines: [[u64; 64]; 3],
    bishop: [Magic<512>; 64],
    /// A rook's two lines apart take 64 KB, where together they would take 2 MB.
    file: [Magic<64>; 64],
    rank: [Magic<64>; 64],
    line: [[u64; 64]; 64],
    between: [[u64; 64]; 64],
}

static TABLES: Tables = include!(concat!(env!("OUT_DIR"), "/tables.rs"));

#[repr(align(64))]
struct Aligned<T: ?Sized>(T);

static BISHOP_ATTACKS: &Aligned<[u8]> =
    &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/bishop.bin")));
static FILE_ATTACKS: &Aligned<[u8]> =
    &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/file.bin")));
static RANK_ATTACKS: &Aligned<[u8]> =
    &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/rank.bin")));

/// The squares that a pawn of this colour attacks.
#[inline]
pub fn pawn(color: Color, square: Square) -> Bitboard {
    Bitboard(TABLES.pawn[color.index()][square.index()])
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
    Bitboard(TABLES.knight[square.index()])
}

/// The squares that a king attacks.
#[inline]
pub fn king(square: Square) -> Bitboard {
    Bitboard(TABLES.king[square.index()])
}

/// The squares that a bishop attacks, up to and including the first occupied one each way.
#[inline]
pub fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    TABLES.bishop[square.index()].attacks(occupied)
}

/// The squares that a rook attacks, up to and including the first occupied one each way.
#[inline]
pub fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    TABLES.file[square.index()].attacks(occupied) | TABLES.rank[square.index()].attacks(occupied)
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
    Bitboard(TABLES.between[a.index()][b.index()])
}

/// The whole rank, file or diagonal through two different squares; otherwise no square.
#[inline]
pub fn line(a: Square, b: Square) -> Bitboard {
    Bitboard(TABLES.line[a.index()][b.index()])
}

/// What a bishop attacks on an empty board.
#[inline]
pub(crate) fn bishop_rays(square: Square) -> Bitboard {
    Bitboard(TABLES.bishop_rays[square.index()])
}

/// What a rook attacks on an empty board.
#[inline]
pub(crate) fn rook_rays(square: Square) -> Bitboard {
    Bitboard(TABLES.rook_rays[square.index()])
}

/// The diagonal or file through a square that a pawn's step runs along.
#[inline]
pub(crate) fn line_of_step(square: Square, step: i8) -> Bitboard {
    let [rising, falling, file] = &TABLES.pawn_lines;
    let lines = match step.abs() {
        9 => rising,
        7 => falling,
        _ => file,
    };
    Bitboard(lines[square.index()])
}

/// What a pawn's step adds to its square's index.
#[inline]
pub(crate) const fn forward(color: Color) -> i8 {
    match color {
        Color::White => 8,
        Color::Black => -8,
    }
}

/// A slider's attacks from one square, by "magic bitboards": a multiplication gathers the pieces
/// that could be in the way into an index.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Magic<const ENTRIES: usize> {
    mask: u64,
    multiplier: u64,
    attacks: &'static [[u8; 8]; ENTRIES],
}

impl<const ENTRIES: usize> Magic<ENTRIES> {
    const fn for_each_square(numbers: [[u64; 2]; 64], bytes: &'static [u8]) -> [Self; 64] {
        let rows = bytes.as_chunks().0.as_chunks().0;
        let mut magics = [Magic { mask: 0, multiplier: 0, attacks: &rows[0] }; 64];
        let mut square = 0;
        while square < 64 {
            let [mask, multiplier] = numbers[square];
            magics[square] = Magic { mask, multiplier, attacks: &rows[square] };
            square += 1;
        }
        magics
    }

    #[inline(always)]
    fn attacks(&self, occupied: Bitboard) -> Bitboard {
        let index =
            (occupied.0 & self.mask).wrapping_mul(self.multiplier) >> (64 - ENTRIES.ilog2());
        Bitboard(u64::from_le_bytes(self.attacks[index as usize]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_queen_reaches_what_nothing_hides() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let (from, occupied) =
                (Square::ALL[rng.usize(..64)], Bitboard(rng.u64(..) & rng.u64(..)));
            let is_seen = |&to: &Square| {
                line(from, to).contains(to) && (between(from, to) & occupied).is_empty()
            };
            assert_eq!(queen(from, occupied), Square::ALL.into_iter().filter(is_seen).collect());
        }
    }

    #[test]
    fn between_leaves_out_both_ends() {
        assert_eq!(between(Square::H8, Square::E5), Bitboard::from(Square::F6) | Square::G7);
        assert_eq!(between(Square::A1, Square::B3), Bitboard::EMPTY);
        assert_eq!(between(Square::A1, Square::A1), Bitboard::EMPTY);
    }
}
