//! Where every piece but the black king stands, and where a table keeps that.
//!
//! A table has a *chunk* for each side to move and each home square of the white king, and in a
//! chunk a [`Row`](super::row::Row) for each placement of the other pieces. The board is mirrored
//! to bring the king home: to files a to d, and without pawns to the triangle a1-d1-d4.

use arrayvec::ArrayVec;
use tabiya_core::{Bitboard, Color, Piece, Position, Role, Square, attacks};

use super::ending::{Ending, MAX_OTHERS, order};

/// The squares of an ending's pieces besides the kings, in their order. Spare ones mean nothing.
pub type Squares = [Square; MAX_OTHERS];

#[derive(Clone, Copy)]
pub struct Placement {
    pub ending: Ending,
    /// White's.
    pub king: Square,
    pub squares: Squares,
}

impl Placement {
    #[inline]
    pub fn new(king: Square, pieces: impl IntoIterator<Item = (Piece, Square)>) -> Placement {
        let mut pieces: ArrayVec<_, MAX_OTHERS> = pieces.into_iter().collect();
        pieces.sort_unstable_by_key(|&(piece, _)| order(piece));
        let squares = std::array::from_fn(|i| pieces.get(i).map_or(king, |entry| entry.1));
        Placement { ending: Ending::new(pieces.iter().map(|entry| entry.0)), king, squares }
    }

    /// A position of five pieces at most, turned so that `winner` is White, and Black's king in it.
    pub fn of(position: &Position, winner: Color) -> (Placement, Square) {
        let turned = |square: Square| Square::new(square.file(), square.rank().relative_to(winner));
        let others = position.occupied() & !position.by_role(Role::King);
        let pieces = others.into_iter().filter_map(|square| {
            let Piece { color, role } = position.piece_at(square)?;
            let color = if color == winner { Color::White } else { Color::Black };
            Some((Piece::new(color, role), turned(square)))
        });
        (Placement::new(turned(position.king(winner)), pieces), turned(position.king(!winner)))
    }

    /// The pieces besides the kings.
    #[inline]
    pub fn pieces(&self) -> impl Iterator<Item = (Piece, Square)> + Clone {
        self.ending.others().iter().copied().zip(self.squares)
    }

    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.pieces().fold(self.king.into(), |all, (_, square)| all | square)
    }

    /// Whether no two pieces share a square.
    #[inline]
    pub fn is_possible(&self) -> bool {
        self.occupied().len() + 1 == self.ending.pieces()
    }

    /// Where the black king can stand with `turn` to move, so that the other side is not in check.
    #[inline]
    pub fn legal(&self, turn: Color) -> Bitboard {
        let occupied = self.occupied();
        let free = !occupied & !attacks::king(self.king);
        let movers = self.pieces().filter(|(piece, _)| piece.color == turn);
        movers.fold(free, |legal, (piece, square)| {
            let attacked = attacks::of(piece, square, occupied);
            match turn {
                Color::White => legal & !attacked,
                _ if attacked.contains(self.king) => legal & attacks::between(square, self.king),
                _ => legal,
            }
        })
    }
}

/// How the rows of one ending's table are numbered.
#[derive(Clone, Copy)]
pub struct Layout {
    pub ending: Ending,
    homes: Bitboard,
    /// What a piece's moving one square on adds to a row's number; nothing for a spare one.
    strides: [usize; MAX_OTHERS],
    /// Pawns do not stand on the first rank, so their squares are counted from the second.
    skipped: usize,
    /// The rows in a chunk.
    pub chunk_len: usize,
}

impl Layout {
    pub fn new(ending: Ending) -> Layout {
        let (mut strides, mut skipped, mut chunk_len) = ([0; MAX_OTHERS], 0, 1);
        for (i, piece) in ending.others().iter().enumerate().rev() {
            let is_pawn = piece.role == Role::Pawn;
            strides[i] = chunk_len;
            skipped += if is_pawn { 8 * chunk_len } else { 0 };
            chunk_len *= if is_pawn { 48 } else { 64 };
        }
        let homes = Bitboard(if ending.has_pawns() { 0x0f0f_0f0f_0f0f_0f0f } else { 0x080c_0e0f });
        Layout { ending, homes, strides, skipped, chunk_len }
    }

    /// The squares of the white king that have chunks.
    pub fn homes(&self) -> Bitboard {
        self.homes
    }

    /// The rows of the whole table.
    pub fn rows(&self) -> usize {
        2 * self.homes.len() * self.chunk_len
    }

    /// The place among the homes of the one that `king` is mirrored to, and that mirror.
    #[inline]
    pub fn home(&self, king: Square) -> (usize, Mirror) {
        let mirror = Mirror::bringing_home(king, self.ending.has_pawns());
        let earlier = Bitboard::from(mirror.square(king)).0 - 1;
        ((self.homes & Bitboard(earlier)).len(), mirror)
    }

    /// A placement's row in the whole table, and the mirror in which that row sees the board.
    #[inline]
    pub fn locate(&self, placement: &Placement, turn: Color) -> (usize, Mirror) {
        let (home, mirror) = self.home(placement.king);
        let row = self.row(placement.squares.map(|square| mirror.square(square)));
        ((2 * home + turn.index()) * self.chunk_len + row, mirror)
    }

    /// The row within a chunk.
    #[inline]
    pub fn row(&self, squares: Squares) -> usize {
        (0..MAX_OTHERS).map(|i| self.strides[i] * squares[i].index()).sum::<usize>() - self.skipped
    }

    /// The row that `row` becomes when the piece with this number goes from `from` to any square.
    #[inline]
    pub fn moving(
        &self,
        row: usize,
        piece: usize,
        from: Square,
    ) -> impl Fn(Square) -> usize + use<> {
        let stride = self.strides[piece];
        let base = row.wrapping_sub(stride * from.index());
        move |to| base.wrapping_add(stride * to.index())
    }

    /// The reverse of [`Layout::row`].
    #[inline]
    pub fn placement(&self, king: Square, mut row: usize) -> Placement {
        let mut squares = [king; MAX_OTHERS];
        for (square, piece) in squares.iter_mut().zip(self.ending.others()).rev() {
            let index;
            (row, index) =
                if piece.role == Role::Pawn { (row / 48, row % 48 + 8) } else { (row / 64, row) };
            *square = square_at(index);
        }
        Placement { ending: self.ending, king, squares }
    }
}

#[inline]
fn square_at(index: usize) -> Square {
    Square::from_index(index % 64).unwrap_or(Square::A1)
}

/// A symmetry of the board: files and ranks reversed, and then exchanged.
#[derive(Clone, Copy)]
pub struct Mirror {
    files: bool,
    ranks: bool,
    diagonal: bool,
}

impl Mirror {
    #[inline]
    fn bringing_home(king: Square, has_pawns: bool) -> Mirror {
        let (file, rank) = (king.file().index(), king.rank().index());
        let diagonal = !has_pawns && rank.min(7 - rank) > file.min(7 - file);
        Mirror { files: file > 3, ranks: !has_pawns && rank > 3, diagonal }
    }

    /// The mirror that undoes this one.
    #[inline]
    pub fn inverse(self) -> Mirror {
        if self.diagonal { Mirror { files: self.ranks, ranks: self.files, ..self } } else { self }
    }

    #[inline]
    pub fn square(self, square: Square) -> Square {
        let index = square.index() ^ (7 * usize::from(self.files)) ^ (56 * usize::from(self.ranks));
        square_at(if self.diagonal { index >> 3 | index << 3 } else { index })
    }

    #[inline]
    pub fn squares(self, Bitboard(mut bits): Bitboard) -> Bitboard {
        if self.files {
            bits = bits.reverse_bits().swap_bytes();
        }
        if self.ranks {
            bits = bits.swap_bytes();
        }
        if self.diagonal {
            // Exchanges the blocks of 4 by 4 squares off the diagonal, then of 2 by 2, then of 1.
            for (shift, below) in
                [(28, 0xf0f0_f0f0), (14, 0xcccc_0000_cccc), (7, 0xaa_00aa_00aa_00aa_u64)]
            {
                let differing = (bits ^ bits >> shift) & below;
                bits ^= differing | differing << shift;
            }
        }
        Bitboard(bits)
    }
}
