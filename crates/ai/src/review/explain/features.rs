//! Lasting traits of a position that a player can see.

use tabiya_core::{Bitboard, Color, Position, Rank, Role, Square, attacks};

use crate::review::motif::reach;

/// How far a square is from `color`'s first rank, from 0 to 7.
pub(super) fn advance(square: Square, color: Color) -> usize {
    square.rank().relative_to(color).index()
}

pub(super) fn files_apart(a: Square, b: Square) -> usize {
    a.file().index().abs_diff(b.file().index())
}

pub(super) fn may_castle(position: &Position, color: Color) -> bool {
    !(position.castling_rooks() & Rank::First.relative_to(color)).is_empty()
}

pub(super) fn has_queen(position: &Position, color: Color) -> bool {
    !position.pieces(color, Role::Queen).is_empty()
}

/// The knights, bishops, rooks and queens of both sides.
pub(super) fn officers(position: &Position) -> Bitboard {
    position.occupied() & !position.by_role(Role::Pawn) & !position.by_role(Role::King)
}

/// How many of the three files around a king on a wing have its own pawn close in front.
pub(super) fn shelter(position: &Position, color: Color) -> Option<usize> {
    let king = position.king(color);
    let shelters = |&pawn: &Square| {
        files_apart(pawn, king) <= 1
            && (1..=2).contains(&advance(pawn, color).saturating_sub(advance(king, color)))
    };
    let pawns = position.pieces(color, Role::Pawn).into_iter().filter(shelters);
    let files = pawns.fold(0_u8, |files, pawn| files | 1 << pawn.file().index());
    let is_on_wing = !(3..=4).contains(&king.file().index()) && advance(king, color) <= 1;
    is_on_wing.then_some(files.count_ones() as usize)
}

/// The enemy pieces that attack a square next to `color`'s king.
pub(super) fn king_attackers(position: &Position, color: Color) -> Bitboard {
    let around = attacks::king(position.king(color));
    let enemies = (officers(position) & position.by_color(!color)).into_iter();
    enemies.filter(|&enemy| !(reach(position, enemy) & around).is_empty()).collect()
}

/// The enemy pawns that are still ahead of `square`, on its file or the next.
fn pawns_ahead(position: &Position, square: Square, color: Color) -> impl Iterator<Item = Square> {
    position.pieces(!color, Role::Pawn).into_iter().filter(move |&enemy| {
        files_apart(enemy, square) <= 1 && advance(enemy, color) > advance(square, color)
    })
}

/// The passed pawn that has come furthest.
pub(super) fn best_passed_pawn(position: &Position, color: Color) -> Option<Square> {
    let pawns = position.pieces(color, Role::Pawn).into_iter();
    let passed = pawns.filter(|&pawn| pawns_ahead(position, pawn, color).next().is_none());
    passed.max_by_key(|&pawn| advance(pawn, color))
}

/// A square in the enemy's half and off the edge, that a pawn defends and no pawn can attack.
pub(super) fn is_outpost(position: &Position, square: Square, color: Color) -> bool {
    (4..=5).contains(&advance(square, color))
        && (1..=6).contains(&square.file().index())
        && attacks::pawns(color, position.pieces(color, Role::Pawn)).contains(square)
        && pawns_ahead(position, square, color).all(|enemy| enemy.file() == square.file())
}

pub(super) fn doubled_pawns(position: &Position, color: Color) -> Bitboard {
    let pawns = position.pieces(color, Role::Pawn);
    pawns.into_iter().filter(|pawn| (pawns & pawn.file()).len() > 1).collect()
}

pub(super) fn isolated_pawns(position: &Position, color: Color) -> Bitboard {
    let pawns = position.pieces(color, Role::Pawn);
    let is_alone = |&pawn: &Square| pawns.into_iter().all(|other| files_apart(pawn, other) != 1);
    pawns.into_iter().filter(is_alone).collect()
}

/// How many squares the piece can go to where no pawn takes it.
pub(super) fn mobility(position: &Position, square: Square, color: Color) -> usize {
    let barred = attacks::pawns(!color, position.pieces(!color, Role::Pawn));
    (reach(position, square) & !position.by_color(color) & !barred).len()
}

/// Whether the kings face each other across one square.
pub(super) fn kings_are_opposed(position: &Position) -> bool {
    let [white, black] = Color::ALL.map(|color| position.king(color));
    let ranks_apart = white.rank().index().abs_diff(black.rank().index());
    matches!((files_apart(white, black), ranks_apart), (0, 2) | (2, 0))
}
