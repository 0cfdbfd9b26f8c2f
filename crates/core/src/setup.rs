//! Positions that are not yet known to be valid.

use std::fmt;
use std::sync::LazyLock;

use crate::castling::back_rank;
use crate::{Bitboard, CastlingSide, Color, File, Piece, Position, Rank, Role, Square, attacks};

/// All that a FEN says, unchecked: what a position editor works on.
///
/// ```
/// use tabiya_core::{Color, Piece, Role, Setup, Square};
///
/// let mut setup = Setup::empty();
/// setup.board[Square::E1.index()] = Some(Piece::new(Color::White, Role::King));
/// assert!(setup.position().is_err(), "Black has no king");
/// setup.board[Square::E8.index()] = Some(Piece::new(Color::Black, Role::King));
/// assert_eq!(setup.position()?.fen(), "4k3/8/8/8/8/8/8/4K3 w - - 0 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The piece on each square, by [`Square::index`].
    pub board: [Option<Piece>; 64],
    /// The side to move.
    pub turn: Color,
    /// The squares of the rooks that may castle.
    pub castling: Bitboard,
    /// The square behind a pawn that has just moved two squares.
    pub en_passant: Option<Square>,
    /// The half-moves since the last capture or pawn move.
    pub halfmove_clock: u32,
    /// The number of the move, from 1.
    pub fullmove_number: u32,
}

/// One reason why a [`Setup`] is not a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupProblem {
    #[error("{0} has no king")]
    NoKing(Color),
    #[error("{0} has more than one king")]
    TooManyKings(Color),
    #[error("{0} has more than 8 pawns")]
    TooManyPawns(Color),
    #[error("{0} has more than 16 pieces")]
    TooManyPieces(Color),
    #[error("the pawn on {0} stands on the first or last rank")]
    PawnOnBackRank(Square),
    #[error("{0} is in check but it is not {0}'s move")]
    WaitingSideInCheck(Color),
    #[error("{0} is in check from more than two pieces")]
    TooManyCheckers(Color),
    #[error("castling needs an unmoved king and an unmoved rook on {0}")]
    ImpossibleCastling(Square),
    #[error("en passant on {0} needs a pawn that has just passed that square")]
    ImpossibleEnPassant(Square),
}

/// Everything that keeps a [`Setup`] from being a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct InvalidSetup(Vec<SetupProblem>);

impl InvalidSetup {
    /// The problems, of which there is at least one.
    pub fn problems(&self) -> &[SetupProblem] {
        &self.0
    }
}

impl fmt::Display for InvalidSetup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(ToString::to_string).collect::<Vec<_>>().join("; "))
    }
}

impl Setup {
    /// An empty board with White to move.
    pub const fn empty() -> Setup {
        Setup {
            board: [None; 64],
            turn: Color::White,
            castling: Bitboard::EMPTY,
            en_passant: None,
            halfmove_clock: 0,
            fullmove_number: 1,
        }
    }

    /// Checks the set-up. It need not be reachable from a starting position.
    pub fn position(&self) -> Result<Position, InvalidSetup> {
        use SetupProblem::*;
        let position = Position::unvalidated(self);
        let mut problems = Vec::new();
        for color in Color::ALL {
            let count = |role| position.pieces(color, role).len();
            problems.extend((count(Role::King) == 0).then_some(NoKing(color)));
            problems.extend((count(Role::King) > 1).then_some(TooManyKings(color)));
            problems.extend((count(Role::Pawn) > 8).then_some(TooManyPawns(color)));
            problems.extend((position.by_color(color).len() > 16).then_some(TooManyPieces(color)));
        }
        let stranded = position.by_role(Role::Pawn) & (Bitboard::from(Rank::First) | Rank::Eighth);
        problems.extend(stranded.into_iter().map(PawnOnBackRank));
        if Color::ALL.iter().all(|&color| position.pieces(color, Role::King).len() == 1) {
            let waiting = !self.turn;
            if position.is_attacked(position.king(waiting), self.turn, position.occupied()) {
                problems.push(WaitingSideInCheck(waiting));
            }
            problems.extend((position.checkers().len() > 2).then_some(TooManyCheckers(self.turn)));
        }
        problems.extend(self.impossible_castling().into_iter().map(ImpossibleCastling));
        problems.extend(self.impossible_en_passant().map(ImpossibleEnPassant));
        if problems.is_empty() { Ok(position) } else { Err(InvalidSetup(problems)) }
    }

    /// The pieces of a role on their own side's first rank.
    pub(crate) fn at_home(&self, color: Color, role: Role) -> Bitboard {
        let home = Bitboard::from(back_rank(color)).into_iter();
        home.filter(|square| self.board[square.index()] == Some(Piece::new(color, role))).collect()
    }

    /// The castling rights that cannot hold: a king has at most one rook on each side.
    pub(crate) fn impossible_castling(&self) -> Bitboard {
        let mut impossible = self.castling;
        for color in Color::ALL {
            let Some(king) = self.at_home(color, Role::King).first() else { continue };
            let rooks = self.castling & self.at_home(color, Role::Rook);
            for side in [CastlingSide::King, CastlingSide::Queen] {
                if let Some(rook) = outermost(rooks, king, side) {
                    impossible ^= rook;
                }
            }
        }
        impossible
    }

    pub(crate) fn impossible_en_passant(&self) -> Option<Square> {
        self.en_passant.filter(|&square| {
            let up = attacks::forward(self.turn);
            let at = |step| self.board[square.shifted(step).index()];
            let passed = Some(Piece::new(!self.turn, Role::Pawn));
            square.rank() != Rank::Sixth.relative_to(self.turn)
                || [at(-up), at(0), at(up)] != [passed, None, None]
        })
    }
}

/// The rook farthest from the king on one side of it.
pub(crate) fn outermost(rooks: Bitboard, king: Square, side: CastlingSide) -> Option<Square> {
    match side {
        CastlingSide::King => rooks.last().filter(|&rook| rook > king),
        CastlingSide::Queen => rooks.first().filter(|&rook| rook < king),
    }
}

impl Position {
    /// The starting position of standard chess.
    pub fn initial() -> Position {
        static INITIAL: LazyLock<Position> = LazyLock::new(|| starting_position(518));
        *INITIAL
    }

    /// A starting position of Chess960 by its usual number, from 0 to 959; 518 is standard chess.
    pub fn chess960(number: u16) -> Option<Position> {
        (number < 960).then(|| starting_position(number.into()))
    }

    /// The position in a form that can be edited.
    pub fn setup(&self) -> Setup {
        Setup {
            board: Square::ALL.map(|square| self.piece_at(square)),
            turn: self.turn(),
            castling: self.castling_rooks(),
            en_passant: self.en_passant(),
            halfmove_clock: self.halfmove_clock(),
            fullmove_number: self.fullmove_number(),
        }
    }
}

impl Default for Position {
    fn default() -> Position {
        Position::initial()
    }
}

fn starting_position(number: usize) -> Position {
    use Role::*;
    let mut knight_pairs = (0..4).flat_map(|left| (left + 1..5).map(move |right| (left, right)));
    let (left, right) = knight_pairs.nth(number / 96).unwrap_or_default();

    // Scharnagl's numbering: the bishops have set files, and each other piece takes the nth free.
    let mut row = [None; 8];
    row[number % 4 * 2 + 1] = Some(Bishop);
    row[number / 4 % 4 * 2] = Some(Bishop);
    let rest = [
        (Queen, number / 16 % 6),
        (Knight, right),
        (Knight, left),
        (Rook, 0),
        (King, 0),
        (Rook, 0),
    ];
    for (role, nth) in rest {
        if let Some(free) = row.iter_mut().filter(|place| place.is_none()).nth(nth) {
            *free = Some(role);
        }
    }

    let mut setup = Setup::empty();
    for color in Color::ALL {
        for (file, role) in File::ALL.into_iter().zip(row) {
            let index = |rank: Rank| Square::new(file, rank.relative_to(color)).index();
            setup.board[index(Rank::First)] = role.map(|role| Piece::new(color, role));
            setup.board[index(Rank::Second)] = Some(Piece::new(color, Pawn));
        }
        setup.castling |= setup.at_home(color, Rook);
    }
    Position::unvalidated(&setup)
}
