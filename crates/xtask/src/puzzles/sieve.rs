//! A search of forcing moves that counts only material. It takes a twentieth of the time of the
//! engine's briefest look, and so can try every move that a player might make.

use tabiya_core::exchange::gains_at_least;
use tabiya_core::{Move, MoveKind, Piece, Position, Role, attacks};
use tabiya_study::puzzle::Miner;

/// What a move seems to allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suspicion {
    /// This reply mates or takes a piece at once.
    Plain(Move),
    /// This reply starts a combination.
    Combination(Move),
}

/// The way in which `mv` may lose a piece or the king, if there is one. So many `checks` may follow
/// the first move of a combination.
pub fn suspect(position: &Position, mv: Move, checks: u32) -> Option<Suspicion> {
    let next = position.play_unchecked(mv);
    let need = Miner::lead_to_reach(position) - next.material(next.turn())
        + next.material(position.turn());
    if let Some(reply) = collect(&next, need.max(1)).or_else(|| mate(&next)) {
        return Some(Suspicion::Plain(reply));
    }
    attack(&next, need, checks).map(Suspicion::Combination)
}

/// Whether `mv` leaves nothing to be taken for free, not even a pawn.
pub fn is_tidy(position: &Position, mv: Move) -> bool {
    grab(&position.play_unchecked(mv), prize(position, mv) + 1).is_none()
}

/// Whether a piece of the side to move is attacked, and can move only to where it is lost too.
pub fn has_trapped_piece(position: &Position) -> bool {
    let Some(passed) = position.pass() else { return false };
    let wins_on = |position: &Position, square, need: i32| {
        let wins = |mv: Move| mv.to() == square && gains_at_least(position, mv, 100 * need);
        find(position, MoveKind::Noisy, wins).is_some()
    };
    let escapes =
        |mv: &Move| !wins_on(&position.play_unchecked(*mv), mv.to(), prize(position, *mv) + 1);
    let moves = position.legal_moves();
    (position.by_color(position.turn()) & !position.pinned()).into_iter().any(|square| {
        wins_on(&passed, square, 2) && !moves.iter().filter(|mv| mv.from() == square).any(escapes)
    })
}

fn find(position: &Position, kind: MoveKind, mut test: impl FnMut(Move) -> bool) -> Option<Move> {
    let mut found = None;
    position.for_each_move(kind, |mv| {
        if found.is_none() && test(mv) {
            found = Some(mv);
        }
    });
    found
}

/// A capture that wins `need` pawns on its square.
fn grab(position: &Position, need: i32) -> Option<Move> {
    find(position, MoveKind::Noisy, |mv| gains_at_least(position, mv, 100 * need))
}

/// A capture that wins `need` pawns, whatever the opponent takes in return.
fn collect(position: &Position, need: i32) -> Option<Move> {
    find(position, MoveKind::Noisy, |mv| {
        gains_at_least(position, mv, 100 * need)
            && grab(&position.play_unchecked(mv), prize(position, mv) - need + 1).is_none()
    })
}

/// A direct check that passes `test`, which sees the position after it.
fn check(position: &Position, mut test: impl FnMut(Move, &Position) -> bool) -> Option<Move> {
    let (defender, occupied) = (!position.turn(), position.occupied());
    let king = position.king(defender);
    let squares = Role::ALL.map(|role| attacks::of(Piece::new(defender, role), king, occupied));
    find(position, MoveKind::All, |mv| {
        let role = mv.promotion().or(position.role_at(mv.from())).unwrap_or(Role::King);
        squares[role.index()].contains(mv.to()) && test(mv, &position.play_unchecked(mv))
    })
}

fn mate(position: &Position) -> Option<Move> {
    check(position, |_, next| next.is_checkmate())
}

/// A check, capture or threat against which there is no defence.
fn attack(position: &Position, need: i32, checks: u32) -> Option<Move> {
    position.legal_moves().iter().copied().find(|&mv| {
        let (next, need) = (position.play_unchecked(mv), need - prize(position, mv));
        let threatens = |again: Position| wins(&again, need, 0);
        (next.is_check() || position.captured(mv).is_some() || next.pass().is_some_and(threatens))
            && always(&next, need, &|position, need| wins(position, need, checks))
    })
}

/// Whether the side to move collects or mates, after at most so many `checks`.
fn wins(position: &Position, need: i32, checks: u32) -> bool {
    let forces = |mv, next: &Position| {
        always(next, need - prize(position, mv), &|later, need| wins(later, need, checks - 1))
    };
    collect(position, need).or_else(|| mate(position)).is_some()
        || (checks > 0 && check(position, forces).is_some())
}

/// Whether `test` holds after every reply, for what is then needed.
fn always(position: &Position, need: i32, test: &dyn Fn(&Position, i32) -> bool) -> bool {
    let defends = |mv| {
        let need = need + prize(position, mv);
        need > 0 && !test(&position.play_unchecked(mv), need)
    };
    [MoveKind::Noisy, MoveKind::Quiet]
        .into_iter()
        .all(|kind| find(position, kind, defends).is_none())
}

fn prize(position: &Position, mv: Move) -> i32 {
    position.captured(mv).map_or(0, Role::value) + mv.promotion().map_or(0, |role| role.value() - 1)
}
