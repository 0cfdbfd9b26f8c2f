//! Captures and promotions, whose results are in other tables.

use std::sync::Arc;

use tabiya_core::{Bitboard, Color, Piece, Rank, Role, Square, attacks};

use super::moves::ahead;
use crate::endgame::ending::PROMOTIONS;
use crate::endgame::placement::{Mirror, Placement};
use crate::endgame::row::{NEVER, Row};
use crate::endgame::table::{self, Block, Table};

/// The tables that an ending converts into, with the blocks that one chunk has needed of them.
pub struct Conversions<'a>(Vec<(&'a Table, Vec<Option<Block>>)>);

/// The best that one side gets by the conversions offered so far.
#[derive(Clone, Copy)]
pub struct Best {
    mover: Color,
    /// The moves to mate, counted from before the conversion. Where there is none, the worst.
    pub distances: Row,
    /// The squares of the black king on which there is a legal one.
    pub possible: Bitboard,
}

impl Best {
    pub fn none(mover: Color) -> Best {
        let worst = if mover == Color::White { NEVER } else { 0 };
        Best { mover, distances: Row::all(worst), possible: Bitboard::EMPTY }
    }

    #[inline]
    fn offer(&mut self, squares: Bitboard, after: Row) {
        self.possible |= squares;
        match self.mover {
            Color::White => self.distances.shorten(squares, &after.one_move_longer()),
            Color::Black => self.distances.lengthen(squares, &after),
        }
    }
}

impl<'a> Conversions<'a> {
    pub fn new(sources: &'a [Arc<Table>]) -> Conversions<'a> {
        Conversions(sources.iter().map(|table| (&**table, vec![None; table.blocks()])).collect())
    }

    /// The best of a side's captures and promotions, en passant aside.
    pub fn best(&mut self, from: &Placement, mover: Color) -> Best {
        let (mut best, occupied) = (Best::none(mover), from.occupied());
        let victims: Bitboard =
            from.pieces().filter(|(piece, _)| piece.color != mover).map(|entry| entry.1).collect();
        let without = |gone: Bitboard| from.pieces().filter(move |entry| !gone.contains(entry.1));

        for (piece, square) in from.pieces().filter(|(piece, _)| piece.color == mover) {
            let mut targets = attacks::of(piece, square, occupied) & victims;
            let mut roles = &[piece.role][..];
            if piece.role == Role::Pawn && square.rank() == Rank::Seventh.relative_to(mover) {
                targets |= ahead(mover, square.into()) & !occupied;
                roles = &PROMOTIONS;
            }
            for to in targets {
                for &role in roles {
                    let pieces = without(Bitboard::from(square) | to);
                    let pieces = pieces.chain([(Piece::new(mover, role), to)]);
                    let after = Placement::new(from.king, pieces);
                    self.consider(&mut best, &after, attacks::between(square, to));
                }
            }
        }
        for to in victims {
            if mover == Color::Black {
                self.consider_black_king(
                    &mut best,
                    &Placement::new(from.king, without(to.into())),
                    to,
                );
            } else if attacks::king(from.king).contains(to) {
                self.consider(&mut best, &Placement::new(to, without(to.into())), Bitboard::EMPTY);
            }
        }
        best
    }

    /// Offers a move that leads to `after`, and passes over the squares of `way`.
    pub fn consider(&mut self, best: &mut Best, after: &Placement, way: Bitboard) {
        let legal = after.legal(!best.mover) & !way;
        if !legal.is_empty() {
            let row = self.row(after, !best.mover).map_or(Row::all(NEVER), |(row, mirror)| {
                row.map(|squares| mirror.inverse().squares(squares))
            });
            best.offer(legal, row);
        }
    }

    fn consider_black_king(&mut self, best: &mut Best, after: &Placement, to: Square) {
        if after.legal(Color::White).contains(to) {
            let row = self.row(after, Color::White);
            let distance = row.map_or(NEVER, |(row, mirror)| row.get(mirror.square(to)));
            best.offer(attacks::king(to), Row::all(distance));
        }
    }

    /// `None` if White cannot win that ending, or if its table is damaged, as it then says itself.
    fn row(&mut self, placement: &Placement, turn: Color) -> Option<(&Row, Mirror)> {
        let mut sources = self.0.iter_mut().rev();
        let (table, blocks) = sources.find(|(table, _)| table.layout.ending == placement.ending)?;
        let (row, mirror) = table.layout.locate(placement, turn);
        let (number, row) = table::block_of(&table.layout, row);
        if blocks[number].is_none() && !table.is_damaged() {
            blocks[number] = table.block(number);
        }
        Some((&blocks[number].as_ref()?[row], mirror))
    }
}
