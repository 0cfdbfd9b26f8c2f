//! Static exchange evaluation: what a series of captures on one square wins.

use tabiya_core::{Move, Position, Role, attacks};

/// What a piece counts for in an exchange, in centipawns. The king is never captured.
#[inline]
pub(crate) fn value(role: Role) -> i32 {
    [100, 300, 300, 500, 900, 0][role.index()]
}

/// Whether a legal move gains at least `threshold` centipawns if both sides go on capturing on its
/// square, cheapest piece first, for as long as that pays. Pins are ignored.
#[inline(always)]
pub fn gains_at_least(position: &Position, mv: Move, threshold: i32) -> bool {
    let Some(mover) = position.role_at(mv.from()).filter(|_| !mv.is_castle()) else {
        return threshold <= 0;
    };
    let promotion_gain = mv.promotion().map_or(0, |role| value(role) - value(Role::Pawn));
    let mut balance = position.captured(mv).map_or(0, value) + promotion_gain - threshold;
    if balance < 0 {
        return false;
    }
    balance -= value(mv.promotion().unwrap_or(mover));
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
            balance = -balance - 1 - value(role);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_exact_gain() {
        for (fen, text, gain) in [
            ("4k3/8/8/4p3/8/8/8/4RK2 w - -", "e1e5", 100),
            ("4k3/8/3p4/4p3/8/8/8/4RK2 w - -", "e1e5", -400),
            ("4r1k1/8/8/4p3/8/8/4R3/4RK2 w - -", "e2e5", 100),
            ("4r1k1/4r3/8/4p3/8/8/4R3/4RK2 w - -", "e2e5", -400),
            ("8/8/3k4/4p3/8/8/4R3/4RK2 w - -", "e2e5", 100),
            ("4k3/8/3p4/8/8/5N2/8/5K2 w - -", "f3e5", -300),
            ("r3k3/1P6/8/8/8/8/8/5K2 w - -", "b7b8q", -100),
        ] {
            let position = Position::from_fen(fen).unwrap();
            let mv = position.parse_uci(text).unwrap();
            assert!(gains_at_least(&position, mv, gain), "{fen}");
            assert!(!gains_at_least(&position, mv, gain + 1), "{fen}");
        }
    }
}
