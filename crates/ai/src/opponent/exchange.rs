//! What a run of captures on one square wins, counted in pawns as people count it.

use tabiya_core::{Bitboard, Color, Move, Position, Role, Square};

/// The customary worth of a piece. A king's is so high that it never captures into an attack.
pub(super) fn worth(role: Role) -> i32 {
    [1, 3, 3, 5, 9, 100][role.index()]
}

/// The material that `mv` wins or loses once both sides have captured on its square while it pays.
pub(super) fn of_move(position: &Position, mv: Move) -> i32 {
    let Some(piece) = position.piece_at(mv.from()).filter(|_| !mv.is_castle()) else { return 0 };
    let standing = worth(mv.promotion().unwrap_or(piece.role));
    let won = position.captured(mv).map_or(0, worth) + standing - worth(piece.role);
    let occupied = position.occupied() ^ Bitboard::from(mv.from());
    won - gain(position, mv.to(), standing, !piece.color, occupied)
}

/// What `side` wins by starting to capture on `square`, where a piece worth `prize` stands.
pub(super) fn gain(
    position: &Position,
    square: Square,
    prize: i32,
    side: Color,
    occupied: Bitboard,
) -> i32 {
    let attackers = position.attackers(square, occupied) & occupied & position.by_color(side);
    let cheapest = Role::ALL
        .into_iter()
        .find_map(|role| Some((role, (attackers & position.by_role(role)).first()?)));
    cheapest.map_or(0, |(role, from)| {
        (prize - gain(position, square, worth(role), !side, occupied ^ Bitboard::from(from))).max(0)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_batteries_and_keeps_the_king_out_of_check() {
        for (fen, uci, pawns) in [
            ("3rk3/8/8/3p4/8/8/3R4/4K3 w - - 0 1", "d2d5", -4),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - - 0 1", "d2d5", 1),
            ("4k3/5p2/8/6N1/2B5/8/8/4K3 w - - 0 1", "g5f7", 1),
            ("4k3/5p2/8/6N1/8/8/8/4K3 w - - 0 1", "g5f7", -2),
            ("4k3/P7/8/8/8/8/8/4K3 w - - 0 1", "a7a8q", 8),
        ] {
            let position = Position::from_fen(fen).unwrap();
            assert_eq!(of_move(&position, position.parse_uci(uci).unwrap()), pawns, "{fen}");
        }
    }
}
