//! A hand-written evaluation, tapered from the middlegame to the ending.
//!
//! The levels are calibrated on it: after a change here, train and measure them again.

use std::ops::{Add, AddAssign, Mul, Sub};

use tabiya_core::{Bitboard, Color, Piece, Position, Role, Square, attacks};

/// Centipawns in the middlegame and in the ending.
#[derive(Clone, Copy)]
struct Tapered(i32, i32);

const MATERIAL: [Tapered; 6] = [
    Tapered(85, 110),
    Tapered(325, 320),
    Tapered(335, 335),
    Tapered(460, 560),
    Tapered(980, 1020),
    Tapered(0, 0),
];
/// For each role: the worth of a safe square, and how many an ordinary piece has.
const MOBILITY: [(Tapered, i32); 6] = [
    (Tapered(0, 0), 0),
    (Tapered(5, 5), 4),
    (Tapered(5, 5), 6),
    (Tapered(3, 4), 6),
    (Tapered(1, 3), 12),
    (Tapered(0, 0), 0),
];
/// For each role, the danger of an attack on a square next to the king.
const KING_ATTACK: [i32; 6] = [0, 3, 2, 3, 4, 0];
const PASSED_PAWN: [Tapered; 8] = [
    Tapered(0, 0),
    Tapered(0, 8),
    Tapered(2, 12),
    Tapered(8, 28),
    Tapered(24, 52),
    Tapered(50, 100),
    Tapered(90, 160),
    Tapered(0, 0),
];
const DOUBLED_PAWN: Tapered = Tapered(-9, -18);
const ISOLATED_PAWN: Tapered = Tapered(-10, -11);
const SUPPORTED_PAWN: Tapered = Tapered(7, 7);
const BISHOP_PAIR: Tapered = Tapered(26, 48);
const ROOK_ON_OPEN_FILE: Tapered = Tapered(28, 8);
const ROOK_ON_HALF_OPEN_FILE: Tapered = Tapered(12, 8);
const THREAT_BY_PAWN: Tapered = Tapered(44, 30);
const THREAT_BY_LESSER_PIECE: Tapered = Tapered(32, 24);
const KING_SHELTER: Tapered = Tapered(11, 0);
const KING_ON_PAWNLESS_FILE: Tapered = Tapered(-24, 0);
const TEMPO: i32 = 12;

/// The [`phase`] of the initial position.
pub(crate) const FULL_PHASE: i32 = 24;

const A_FILE: u64 = 0x0101_0101_0101_0101;
const H_FILE: u64 = A_FILE << 7;

/// Material and placement, by role and by square as White sees it.
static PIECE_SQUARE: [[Tapered; 64]; 6] = {
    let mut table = [[Tapered(0, 0); 64]; 6];
    let mut i = 0;
    while i < 6 * 64 {
        let (role, square) = (i / 64, i % 64);
        let Tapered(middle, end) = placement(Role::ALL[role], square as i32 % 8, square as i32 / 8);
        table[role][square] = Tapered(MATERIAL[role].0 + middle, MATERIAL[role].1 + end);
        i += 1;
    }
    table
};

const fn placement(role: Role, file: i32, rank: i32) -> Tapered {
    let (inward, upward) = (from_edge(file), from_edge(rank));
    let centre = inward + upward;
    let at_home = (rank == 0) as i32;
    match role {
        Role::Pawn => {
            let advance = if rank > 4 { 3 } else { rank - 1 };
            Tapered([0, 0, 3, 8][inward as usize] * advance - 6 * (inward / 3), 3 * (rank - 1))
        }
        Role::Knight => Tapered(8 * centre + 3 * rank - 38 - 4 * at_home, 7 * centre - 24),
        Role::Bishop => Tapered(2 * centre - 2 - 14 * at_home, 3 * centre - 9),
        Role::Rook => Tapered(4 * inward - 6 + 16 * (rank == 6) as i32, 2 * rank - 4),
        Role::Queen => Tapered(centre - 3, 5 * centre - 15),
        Role::King => {
            let exposure = if rank > 4 { 4 } else { rank };
            Tapered([22, 34, 4, -14][inward as usize] - 22 * exposure, 11 * centre - 36)
        }
    }
}

const fn from_edge(line: i32) -> i32 {
    if line < 4 { line } else { 7 - line }
}

/// The static worth of `position` in centipawns, for the side to move.
pub(crate) fn evaluate(position: &Position) -> i32 {
    let us = position.turn();
    let Tapered(middle, end) = side(position, us) - side(position, !us);
    let phase = phase(position);
    let score = (middle * phase + end * (FULL_PHASE - phase)) / FULL_PHASE;
    let (leader, sign) = if score >= 0 { (us, 1) } else { (!us, -1) };
    if is_hard_to_win(position, leader) {
        score / 8
    } else if position.by_color(!leader).len() == 1 {
        score + sign * mating_net(position, leader)
    } else {
        score + TEMPO
    }
}

/// How much of the pieces' force is left, from [`FULL_PHASE`] down to 0 in a pawn ending.
pub(crate) fn phase(position: &Position) -> i32 {
    let of = |role| count(position.by_role(role));
    (of(Role::Knight) + of(Role::Bishop) + 2 * of(Role::Rook) + 4 * of(Role::Queen)).min(FULL_PHASE)
}

fn side(position: &Position, color: Color) -> Tapered {
    pawns(position, color) + pieces(position, color) + king(position, color)
}

fn pawns(position: &Position, color: Color) -> Tapered {
    let ours = position.pieces(color, Role::Pawn);
    let guarded = attacks::pawns(color, ours);
    let their_pieces = position.by_color(!color) & !position.by_role(Role::Pawn);
    let mut score =
        SUPPORTED_PAWN * count(ours & guarded) + THREAT_BY_PAWN * count(their_pieces & guarded);
    for square in ours {
        score += piece_square(color, Role::Pawn, square);
        if (ours & beside(square.file().into())).is_empty() {
            score += ISOLATED_PAWN;
        }
        if !(ours & ahead(color, square)).is_empty() {
            score += DOUBLED_PAWN;
        } else if is_passed(position, color, square) {
            score += passed_pawn(position, color, square);
        }
    }
    score
}

fn passed_pawn(position: &Position, color: Color, square: Square) -> Tapered {
    let rank = relative(color, square) / 8;
    let stop = square.offset(0, if color == Color::White { 1 } else { -1 }).unwrap_or(square);
    let escort = 2 * distance(position.king(!color), stop) - distance(position.king(color), stop);
    let Tapered(middle, end) = PASSED_PAWN[rank];
    let end = if position.occupied().contains(stop) { end * 2 / 3 } else { end };
    Tapered(middle, end + 2 * (escort - 3) * (rank as i32 - 2).max(0))
}

/// Placement, mobility, threats and the attack on the king, for all but pawns and king.
fn pieces(position: &Position, color: Color) -> Tapered {
    let unsafe_squares = attacks::pawns(!color, position.pieces(!color, Role::Pawn));
    let safe = !(position.by_color(color) | unsafe_squares);
    let king_zone = attacks::king(position.king(!color));
    let queens = position.pieces(!color, Role::Queen);
    let majors = queens | position.pieces(!color, Role::Rook);
    let none = Bitboard::EMPTY;
    let (mut score, mut danger, mut attackers) = (Tapered(0, 0), 0, 0);
    for (role, prey) in
        [(Role::Knight, majors), (Role::Bishop, majors), (Role::Rook, queens), (Role::Queen, none)]
    {
        let (per_square, ordinary) = MOBILITY[role.index()];
        for square in position.pieces(color, role) {
            let reach = attacks::of(Piece::new(color, role), square, position.occupied());
            score += piece_square(color, role, square);
            score += per_square * (count(reach & safe) - ordinary);
            if !(reach & prey).is_empty() {
                score += THREAT_BY_LESSER_PIECE;
            }
            if !(reach & king_zone).is_empty() {
                attackers += 1;
                danger += KING_ATTACK[role.index()] * count(reach & king_zone);
            }
        }
    }
    for square in position.pieces(color, Role::Rook) {
        let pawns = position.by_role(Role::Pawn) & square.file();
        if pawns.is_empty() {
            score += ROOK_ON_OPEN_FILE;
        } else if (pawns & position.by_color(color)).is_empty() {
            score += ROOK_ON_HALF_OPEN_FILE;
        }
    }
    if position.pieces(color, Role::Bishop).len() > 1 {
        score += BISHOP_PAIR;
    }
    // A lone attacker is harmless, and an attack without the queen seldom mates.
    let with_queen = !position.pieces(color, Role::Queen).is_empty();
    score + Tapered((danger * attackers * attackers).min(400) / if with_queen { 1 } else { 3 }, 0)
}

fn king(position: &Position, color: Color) -> Tapered {
    let square = position.king(color);
    let pawns = position.pieces(color, Role::Pawn);
    let front = ahead(color, square);
    let near = attacks::king(square);
    let within_two = near | Bitboard(near.0 << 8 | near.0 >> 8);
    let shelter = pawns & (front | beside(front)) & within_two;
    piece_square(color, Role::King, square)
        + KING_SHELTER * count(shelter).min(3)
        + KING_ON_PAWNLESS_FILE * i32::from((pawns & front).is_empty())
}

/// Without pawns, a lead of one minor piece or of two knights does not win.
fn is_hard_to_win(position: &Position, leader: Color) -> bool {
    if !position.pieces(leader, Role::Pawn).is_empty() {
        return false;
    }
    let force = |color| -> i32 {
        [(Role::Knight, 3), (Role::Bishop, 3), (Role::Rook, 5), (Role::Queen, 9)]
            .into_iter()
            .map(|(role, worth)| worth * count(position.pieces(color, role)))
            .sum()
    };
    let two_knights = force(leader) == 6 && position.pieces(leader, Role::Knight).len() == 2;
    two_knights || force(leader) - force(!leader) < 4
}

/// Rewards driving a bare king to the edge, or to the corner where a bishop and knight can mate.
fn mating_net(position: &Position, leader: Color) -> i32 {
    let (hunter, prey) = (position.king(leader), position.king(!leader));
    let (file, rank) = (prey.file().index() as i32, prey.rank().index() as i32);
    let apart = hunter.file().index().abs_diff(prey.file().index())
        + hunter.rank().index().abs_diff(prey.rank().index());
    let only_minors = position.occupied().len() == 4 && phase(position) == 2;
    let cornered = match position.pieces(leader, Role::Bishop).first() {
        Some(bishop) if only_minors && !position.by_role(Role::Knight).is_empty() => {
            40 * if bishop.is_light() { file - rank } else { file + rank - 7 }.abs()
        }
        _ => 20 * (6 - from_edge(file) - from_edge(rank)),
    };
    200 + cornered + 14 * (14 - apart as i32)
}

fn piece_square(color: Color, role: Role, square: Square) -> Tapered {
    PIECE_SQUARE[role.index()][relative(color, square)]
}

/// The index of `square` on a board where `color` plays upwards.
pub(crate) fn relative(color: Color, square: Square) -> usize {
    square.index() ^ if color == Color::White { 0 } else { 56 }
}

/// The number of king's steps between two squares.
pub(crate) fn distance(a: Square, b: Square) -> i32 {
    let files = a.file().index().abs_diff(b.file().index());
    files.max(a.rank().index().abs_diff(b.rank().index())) as i32
}

/// Whether no enemy pawn could stop a pawn of `color` on `square`.
pub(crate) fn is_passed(position: &Position, color: Color, square: Square) -> bool {
    let front = ahead(color, square);
    (position.pieces(!color, Role::Pawn) & (front | beside(front))).is_empty()
}

fn ahead(color: Color, square: Square) -> Bitboard {
    Bitboard(match color {
        Color::White => A_FILE << 8 << square.index(),
        Color::Black => H_FILE >> 8 >> (63 - square.index()),
    })
}

fn beside(squares: Bitboard) -> Bitboard {
    Bitboard((squares.0 & !A_FILE) >> 1 | (squares.0 & !H_FILE) << 1)
}

fn count(squares: Bitboard) -> i32 {
    squares.len() as i32
}

impl Add for Tapered {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl AddAssign for Tapered {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Tapered {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<i32> for Tapered {
    type Output = Self;
    fn mul(self, times: i32) -> Self {
        Self(self.0 * times, self.1 * times)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(fen: &str) -> i32 {
        evaluate(&Position::from_fen(fen).unwrap())
    }

    #[test]
    fn both_colours_are_judged_alike() {
        assert_eq!(evaluate(&Position::initial()), TEMPO);
        assert_eq!(
            of("r4rk1/1pq2ppp/p1n5/2bP4/6n1/2N2N1P/PP2QPP1/R1B2RK1 w - - 0 1"),
            of("r1b2rk1/pp2qpp1/2n2n1p/6N1/2Bp4/P1N5/1PQ2PPP/R4RK1 b - - 0 1"),
        );
    }

    #[test]
    fn a_bare_king_is_worse_off_on_the_edge() {
        assert!(of("4k3/8/4K3/8/8/8/8/R7 w - - 0 1") > of("8/8/8/4k3/8/4K3/8/R7 w - - 0 1"));
    }

    #[test]
    fn a_minor_piece_alone_is_worth_less_than_a_pawn() {
        assert!(of("4k3/8/8/8/8/8/8/2B1K3 w - - 0 1") < of("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"));
    }
}
