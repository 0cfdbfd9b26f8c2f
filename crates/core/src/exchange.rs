//! Static exchange evaluation: what a series of captures on one square wins, when both sides take
//! with their cheapest piece and may stop at any point.
//!
//! ```
//! use tabiya_core::{Position, exchange};
//!
//! // The pawn is defended, so taking it gives a rook for it.
//! let position = Position::from_fen("4k3/8/3p4/4p3/8/8/8/4RK2 w - -")?;
//! assert_eq!(exchange::of_move(&position, position.parse_san("Rxe5+")?), 1 - 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::{Bitboard, Color, Move, Position, Role, Square, attacks};

/// What losing a piece would cost, in pawns: its [`Role::value`], and for the king more than all
/// the rest together.
#[inline]
pub const fn stake(role: Role) -> i32 {
    if matches!(role, Role::King) { 1000 } else { role.value() }
}

/// The most pawns that `taker` gains from the `victim` on `square`. Only the pieces on `occupied`
/// take part, and none that is pinned to its king.
pub fn gain(
    position: &Position,
    square: Square,
    victim: Role,
    taker: Color,
    occupied: Bitboard,
) -> i32 {
    play_out::<true>(position, square, victim, taker, occupied)
}

/// Like [`gain`], but pinned pieces capture too.
pub fn gain_ignoring_pins(
    position: &Position,
    square: Square,
    victim: Role,
    taker: Color,
    occupied: Bitboard,
) -> i32 {
    play_out::<false>(position, square, victim, taker, occupied)
}

/// The pawns that a legal move wins, or loses if negative. Pins are ignored.
pub fn of_move(position: &Position, mv: Move) -> i32 {
    let Some(mover) = position.role_at(mv.from()).filter(|_| !mv.is_castle()) else { return 0 };
    let (victim, occupied) = (mv.promotion().unwrap_or(mover), position.occupied() ^ mv.from());
    won_at_once(position, mv)
        - gain_ignoring_pins(position, mv.to(), victim, !position.turn(), occupied)
}

/// Whether [`of_move`] reaches so many hundredths of a pawn. This is the form for a search: it
/// stops as soon as the answer is known.
#[inline(always)]
pub fn gains_at_least(position: &Position, mv: Move, centipawns: i32) -> bool {
    let Some(mover) = position.role_at(mv.from()).filter(|_| !mv.is_castle()) else {
        return centipawns <= 0;
    };
    let mut balance = 100 * won_at_once(position, mv) - centipawns;
    if balance < 0 {
        return false;
    }
    balance -= 100 * mv.promotion().unwrap_or(mover).value();
    if balance >= 0 {
        return true;
    }

    let to = mv.to();
    let queens = position.by_role(Role::Queen);
    let diagonal = position.by_role(Role::Bishop) | queens;
    let straight = position.by_role(Role::Rook) | queens;
    let mut occupied = position.occupied() ^ mv.from();
    let mut attackers = position.attackers(to, occupied) & occupied;
    // `side` is always the one that loses unless it captures.
    let mut side = !position.turn();
    'exchange: loop {
        let own = attackers & position.by_color(side);
        if own.is_empty() {
            break;
        }
        for role in Role::ALL {
            let Some(from) = (own & position.by_role(role)).first() else { continue };
            if role == Role::King && attackers != own {
                break 'exchange;
            }
            side = !side;
            balance = -balance - 1 - 100 * role.value();
            if balance >= 0 {
                break 'exchange;
            }
            occupied ^= from;
            attackers |= attacks::bishop(to, occupied) & diagonal;
            attackers |= attacks::rook(to, occupied) & straight;
            attackers &= occupied;
            break;
        }
    }
    side != position.turn()
}

/// What the move itself adds, by capture and promotion.
#[inline(always)]
fn won_at_once(position: &Position, mv: Move) -> i32 {
    let promotion = mv.promotion().map_or(0, |role| role.value() - Role::Pawn.value());
    position.captured(mv).map_or(0, Role::value) + promotion
}

fn play_out<const PINS: bool>(
    position: &Position,
    square: Square,
    victim: Role,
    taker: Color,
    occupied: Bitboard,
) -> i32 {
    let attackers = position.attackers(square, occupied) & occupied;
    let is_free =
        |&from: &Square| !PINS || keeps_king_safe(position, from, square, taker, occupied);
    let cheapest = Role::ALL.into_iter().find_map(|role| {
        Some((role, (attackers & position.pieces(taker, role)).into_iter().find(is_free)?))
    });
    cheapest.map_or(0, |(role, from)| {
        let reply = play_out::<PINS>(position, square, role, !taker, occupied ^ from);
        (stake(victim) - reply).max(0)
    })
}

/// Whether the capture keeps the taker's king out of any new attack.
fn keeps_king_safe(
    position: &Position,
    from: Square,
    to: Square,
    taker: Color,
    occupied: Bitboard,
) -> bool {
    let enemies = position.by_color(!taker) & occupied & !Bitboard::from(to);
    let (king, after) = (position.king(taker), occupied ^ from);
    let attacks = if from == king {
        position.attackers(to, after)
    } else {
        position.attackers(king, after) & !position.attackers(king, position.occupied())
    };
    (attacks & enemies).is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_forms_find_the_exact_gain() {
        for (fen, text, pawns) in [
            ("4k3/8/8/4p3/8/8/8/4RK2 w - -", "e1e5", 1),
            ("4k3/8/3p4/4p3/8/8/8/4RK2 w - -", "e1e5", -4),
            ("4r1k1/8/8/4p3/8/8/4R3/4RK2 w - -", "e2e5", 1),
            ("4r1k1/4r3/8/4p3/8/8/4R3/4RK2 w - -", "e2e5", -4),
            ("8/8/3k4/4p3/8/8/4R3/4RK2 w - -", "e2e5", 1),
            ("4k3/8/3p4/8/8/5N2/8/5K2 w - -", "f3e5", -3),
            ("4k3/5p2/8/6N1/2B5/8/8/4K3 w - -", "g5f7", 1),
            ("4k3/5p2/8/6N1/8/8/8/4K3 w - -", "g5f7", -2),
            ("r3k3/1P6/8/8/8/8/8/5K2 w - -", "b7b8q", -1),
            ("4k3/P7/8/8/8/8/8/4K3 w - -", "a7a8q", 8),
        ] {
            let position = Position::from_fen(fen).unwrap();
            let mv = position.parse_uci(text).unwrap();
            assert_eq!(of_move(&position, mv), pawns, "{fen}");
            assert!(gains_at_least(&position, mv, 100 * pawns), "{fen}");
            assert!(!gains_at_least(&position, mv, 100 * pawns + 1), "{fen}");
        }
    }

    #[test]
    fn a_pinned_defender_counts_only_when_pins_are_ignored() {
        let position = Position::from_fen("4k3/8/4p3/3n4/8/8/8/3RR1K1 w - -").unwrap();
        let gains = [gain, gain_ignoring_pins].map(|gain| {
            gain(&position, Square::D5, Role::Knight, Color::White, position.occupied())
        });
        assert_eq!(gains, [3, 0]);
    }
}
