//! Who controls each square, and which pieces hang.

use tabiya_core::{Bitboard, Color, Position, Role, Square, exchange};

/// For each square, by [`Square::index`], White's attackers less Black's.
///
/// ```
/// use tabiya_core::{Position, Square};
///
/// // Two pawns and a knight.
/// assert_eq!(tabiya_ai::control::control(&Position::initial())[Square::F3.index()], 3);
/// ```
pub fn control(position: &Position) -> [i8; 64] {
    Square::ALL.map(|square| {
        let attackers = position.attackers(square, position.occupied());
        let count = |color| (attackers & position.by_color(color)).len() as i8;
        count(Color::White) - count(Color::Black)
    })
}

/// The pieces and pawns, of both sides, that the other side would gain material by taking if it
/// were to move. Batteries and pins to the king count; other tactics do not.
pub fn hanging(position: &Position) -> Bitboard {
    position.occupied().into_iter().filter(|&square| hangs(position, square)).collect()
}

pub(crate) fn hangs(position: &Position, square: Square) -> bool {
    position.piece_at(square).is_some_and(|piece| {
        piece.role != Role::King
            && exchange::gain(position, square, piece.role, !piece.color, position.occupied()) > 0
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_is_the_difference_in_attackers() {
        let control = control(&Position::initial());
        let of = |square: Square| control[square.index()];
        assert_eq!([Square::F3, Square::E4, Square::A6, Square::D2].map(of), [3, 0, -2, 4]);
    }

    #[test]
    fn hanging_counts_the_whole_exchange() {
        for (why, fen, expected) in [
            ("undefended", "4k3/8/8/3n4/8/8/8/3RK3 b - - 0 1", "d5"),
            ("defended", "4k3/8/4p3/3n4/8/8/8/3RK3 w - - 0 1", ""),
            ("a cheaper attacker", "4k3/8/4p3/3n4/2P5/8/8/4K3 w - - 0 1", "d5"),
            ("a battery", "3rk3/8/8/3n4/8/8/3R4/3RK3 w - - 0 1", "d5"),
            ("a pinned defender", "4k3/8/4p3/3n4/8/8/8/3RR1K1 w - - 0 1", "d5 e6"),
            ("the king cannot take back", "4k3/5p2/8/6N1/8/8/8/4KR2 w - - 0 1", "f7"),
        ] {
            let squares = hanging(&Position::from_fen(fen).unwrap()).into_iter();
            let squares: Vec<_> = squares.map(|square| square.to_string()).collect();
            assert_eq!(squares.join(" "), expected, "{why}");
        }
    }
}
