//! Endings in which a lead does not win. The network learnt from static scores, which do not know them.
//!
//! A rule need not be exact, since the search sees any quick win. It must be wide enough that the
//! defender can stay within it, and leave some of the score so that the attacker still presses.

use tabiya_core::{Bitboard, Color, Position, Role};

/// The share of a score that an ending keeps, in 64ths.
type Share = i32;

const WHOLE: Share = 64;
const DEAD: Share = 0;
const BOOK_DRAW: Share = 4;
const DRAWISH: Share = 8;
/// No rule knows an ending with more pieces than this, kings and pawns aside.
const MAX_PIECES: usize = 5;

/// The score for the side to move, less what the ending will not let the leader cash.
#[inline]
pub(super) fn scale(position: &Position, score: i32) -> i32 {
    if (position.occupied() & !position.by_role(Role::Pawn)).len() > MAX_PIECES + 2 {
        return score;
    }
    let leader = if score > 0 { position.turn() } else { !position.turn() };
    score * Ending::new(position, leader).share() / WHOLE
}

/// A square, with ranks counted from the leader's side: its pawns queen on rank 7.
#[derive(Clone, Copy, PartialEq)]
struct Point {
    file: i32,
    rank: i32,
}

impl Point {
    fn distance(self, other: Point) -> i32 {
        (self.file - other.file).abs().max((self.rank - other.rank).abs())
    }

    fn is_on_rook_file(self) -> bool {
        matches!(self.file, 0 | 7)
    }
}

/// One side's men, on a board turned so that the leader plays up it.
struct Side {
    pawns: Bitboard,
    knights: Bitboard,
    bishops: Bitboard,
    rooks: Bitboard,
    queens: Bitboard,
    king: Point,
    /// What its pieces are worth, in pawns.
    force: i32,
}

fn points(squares: Bitboard) -> impl Iterator<Item = Point> {
    squares.into_iter().map(|square| Point {
        file: square.file().index() as i32,
        rank: square.rank().index() as i32,
    })
}

fn only(squares: Bitboard) -> Option<Point> {
    points(squares).next().filter(|_| squares.len() == 1)
}

impl Side {
    fn new(position: &Position, color: Color, leader: Color) -> Side {
        let [pawns, knights, bishops, rooks, queens, king] = Role::ALL.map(|role| {
            let squares = position.pieces(color, role);
            if leader == Color::White { squares } else { Bitboard(squares.0.swap_bytes()) }
        });
        let king = points(king).next().unwrap_or(Point { file: 0, rank: 0 });
        let force = position.material(color) - pawns.len() as i32;
        Side { pawns, knights, bishops, rooks, queens, king, force }
    }

    fn pieces(&self) -> Bitboard {
        self.knights | self.bishops | self.rooks | self.queens
    }

    /// The square of its one piece, if that is all it has and is among `kind`.
    fn lone(&self, kind: Bitboard) -> Option<Point> {
        only(kind).filter(|_| kind == self.pieces())
    }
}

struct Ending {
    leader: Side,
    defender: Side,
}

impl Ending {
    fn new(position: &Position, leader: Color) -> Ending {
        let [leader, defender] = [leader, !leader].map(|color| Side::new(position, color, leader));
        Ending { leader, defender }
    }

    fn share(&self) -> Share {
        let share = if self.leader.pawns.is_empty() {
            self.queen_fortress().or_else(|| self.too_little_force())
        } else {
            (self.rook_pawn())
                .or_else(|| self.king_and_pawn())
                .or_else(|| self.vancura())
                .or_else(|| self.opposite_bishops())
                .or_else(|| self.one_wing())
        };
        share.unwrap_or(WHOLE)
    }

    /// Without pawns it takes more than an extra minor piece to win.
    fn too_little_force(&self) -> Option<Share> {
        let Ending { leader, defender } = self;
        let has_minors_only = |side: &Side| (side.rooks | side.queens).is_empty();
        let is_known_win = match leader.force {
            6 => leader.bishops.len() == 2 && defender.lone(defender.knights).is_some(),
            9.. => !leader.queens.is_empty() && has_minors_only(defender),
            _ => false,
        };
        if leader.force <= 3 {
            Some(DEAD)
        } else if leader.force == 6 && leader.knights.len() == 2 {
            // A pawn's moves can spare the cornered king from stalemate.
            Some(if defender.pawns.is_empty() { DEAD } else { 2 * DRAWISH })
        } else if leader.force - defender.force > 3 || is_known_win {
            None
        } else if defender.lone(defender.knights).is_some_and(|at| at.distance(defender.king) > 2) {
            // A knight that strays from its king may be hunted down.
            Some(3 * DRAWISH)
        } else {
            Some(DRAWISH)
        }
    }

    /// A queen cannot break a rook that its pawn anchors, nor stop a rook's or bishop's pawn that
    /// has stalemate to help it, while her king is far.
    fn queen_fortress(&self) -> Option<Share> {
        let Ending { leader, defender } = self;
        let queen = leader.lone(leader.queens)?;
        let holds = if let Some(rook) = defender.lone(defender.rooks) {
            let anchors = |pawn: Point| {
                pawn.rank == 6
                    && !pawn.is_on_rook_file()
                    && pawn.distance(defender.king) == 1
                    && rook.rank == 5
                    && (rook.file - pawn.file).abs() == 1
            };
            defender.king.rank >= 6 && leader.king.rank <= 4 && points(defender.pawns).any(anchors)
        } else {
            let pawn = only(defender.pawns).filter(|_| defender.force == 0)?;
            let goal = Point { rank: 0, ..pawn };
            let corner = Point { file: if pawn.file < 4 { 0 } else { 7 }, rank: 0 };
            pawn.rank == 1
                && matches!(pawn.file, 0 | 2 | 5 | 7)
                && (defender.king.distance(pawn) == 1 || defender.king == corner)
                && leader.king.distance(goal) >= 5
                && queen != goal
        };
        holds.then_some(BOOK_DRAW)
    }

    /// A king cannot be driven from the corner by rook's pawns, nor by a bishop of the wrong
    /// colour, nor by a knight that is tied to a pawn on the seventh.
    fn rook_pawn(&self) -> Option<Share> {
        let Ending { leader, defender } = self;
        let front = points(leader.pawns).last().filter(|pawn| pawn.is_on_rook_file())?;
        let corner = Point { rank: 7, ..front };
        let corner_colour = if corner.file == 0 { Bitboard::LIGHT } else { !Bitboard::LIGHT };
        let stands_ahead =
            (defender.king.file - front.file).abs() <= 1 && defender.king.rank > front.rank;
        let holds = if leader.force == 0 {
            stands_ahead || defender.king.distance(corner) <= 1
        } else {
            let has_wrong_bishops = leader.pieces() == leader.bishops & !corner_colour;
            let has_tied_knight = leader.lone(leader.knights).is_some()
                && only(leader.pawns).is_some_and(|pawn| pawn.rank == 6)
                && defender.pawns.is_empty();
            defender.king.distance(corner) <= 1 && (has_wrong_bishops || has_tied_knight)
        };
        // A pawn on the next file may be forced to offer itself, and make a knight's pawn of ours.
        let may_be_forced = |pawn: Point| (pawn.file - front.file).abs() == 1 && pawn.rank > 1;
        (holds && points(leader.pawns).all(|pawn| pawn.file == front.file))
            .then(|| if points(defender.pawns).any(may_be_forced) { DRAWISH } else { DEAD })
    }

    /// A king just in front of a lone pawn holds, unless the other king is ahead of the pawn.
    fn king_and_pawn(&self) -> Option<Share> {
        let Ending { leader, defender } = self;
        let pawn = only(leader.pawns).filter(|pawn| leader.force == 0 && pawn.rank <= 5)?;
        let holds = defender.king.file == pawn.file
            && defender.pawns.is_empty()
            && (1..=2).contains(&(defender.king.rank - pawn.rank))
            && leader.king.rank < pawn.rank;
        holds.then_some(DEAD)
    }

    /// A rook in front of its rook's pawn is tied to it. The defending king waits on the far side,
    /// and its rook attacks the pawn from the flank, or from behind once it is on the seventh.
    fn vancura(&self) -> Option<Share> {
        let Ending { leader, defender } = self;
        let (rook, other) = (leader.lone(leader.rooks)?, defender.lone(defender.rooks)?);
        let pawn = only(leader.pawns).filter(|pawn| pawn.is_on_rook_file())?;
        let files_away = |point: Point| (point.file - pawn.file).abs();
        let holds = rook.file == pawn.file
            && rook.rank > pawn.rank
            && defender.king.rank >= 5
            && files_away(defender.king) >= 5
            && (pawn.rank == 6 || other.rank == pawn.rank || files_away(other) >= 4);
        holds.then_some(BOOK_DRAW)
    }

    /// With bishops of opposite colours it takes two passed pawns, far apart, to win.
    fn opposite_bishops(&self) -> Option<Share> {
        let Ending { leader, defender } = self;
        let (ours, theirs) = (leader.lone(leader.bishops)?, defender.lone(defender.bishops)?);
        if (ours.file + ours.rank + theirs.file + theirs.rank) % 2 == 0 {
            return None;
        }
        let passed = || points(leader.pawns).filter(|&pawn| self.is_passed(pawn));
        let files = || passed().map(|pawn| pawn.file);
        let spread = files().max().zip(files().min()).map_or(0, |(right, left)| right - left);
        let far_advanced = passed().filter(|pawn| pawn.rank >= 5).count();
        Some(match self.extra_pawns() {
            _ if leader.pawns.len() == 1 => BOOK_DRAW,
            extra if extra >= 3 || (spread >= 1 && far_advanced >= 2) => return None,
            2 if spread >= 3 => return None,
            _ if spread >= 3 => 6 * DRAWISH,
            2 if leader.pawns.len() > 2 => 4 * DRAWISH,
            _ => 2 * DRAWISH,
        })
    }

    /// With like pieces, one extra pawn seldom wins while all are on the wing where the defending
    /// king stands before them. Philidor's defence is the plainest case.
    fn one_wing(&self) -> Option<Share> {
        let Ending { leader, defender } = self;
        if leader.force == 0 || leader.force > defender.force || self.extra_pawns() > 1 {
            return None;
        }
        let files = || points(leader.pawns | defender.pawns).map(|pawn| pawn.file);
        let (left, right) = (files().min()?, files().max()?);
        let king = defender.king;
        let is_held = |pawn: Point| {
            !self.is_passed(pawn) || ((king.file - pawn.file).abs() <= 1 && king.rank > pawn.rank)
        };
        // Its king on the sixth rank beside a pawn, the leader threatens mate as well.
        let has_broken_in = leader.king.rank >= 5
            && points(leader.pawns)
                .any(|pawn| pawn.distance(leader.king) == 1 && !pawn.is_on_rook_file());
        let holds = right - left <= 3
            && (left - 1..=right + 1).contains(&king.file)
            && points(leader.pawns).all(is_held)
            && !has_broken_in;
        holds.then(|| (DRAWISH * (1 + leader.pawns.len() as i32)).min(WHOLE))
    }

    fn extra_pawns(&self) -> i32 {
        self.leader.pawns.len() as i32 - self.defender.pawns.len() as i32
    }

    fn is_passed(&self, pawn: Point) -> bool {
        let stops = |other: Point| (other.file - pawn.file).abs() <= 1 && other.rank > pawn.rank;
        !points(self.defender.pawns).any(stops)
    }
}
