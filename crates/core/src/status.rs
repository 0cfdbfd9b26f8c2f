//! Whether a game is over, and why.

use crate::{Bitboard, Color, Position, Role};

/// The state of a game. Where several hold, the first listed counts.
///
/// ```
/// use tabiya_core::{NodeId, Status, pgn};
///
/// let text = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 *";
/// let game = pgn::read_str(text).remove(0).game.ok_or("no game")?;
/// assert_eq!(game.status(game.line_end(NodeId::ROOT)), Status::ThreefoldRepetition);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// The side to move is mated.
    Checkmate,
    /// The side to move has no move and is not in check.
    Stalemate,
    /// Neither side has the pieces to mate.
    InsufficientMaterial,
    /// The position stands for the fifth time.
    FivefoldRepetition,
    /// 75 moves each without a capture or a pawn move.
    SeventyFiveMoves,
    /// The position stands for the third time: a draw that FIDE's laws leave to a claim.
    ThreefoldRepetition,
    /// 50 moves each without a capture or a pawn move: a draw that FIDE's laws leave to a claim.
    FiftyMoves,
    /// None of the others.
    Ongoing,
}

impl Status {
    /// The status of a position that has stood `occurrences` times, this time included.
    pub fn of(position: &Position, occurrences: usize) -> Status {
        if position.legal_moves().is_empty() {
            if position.is_check() { Status::Checkmate } else { Status::Stalemate }
        } else if position.is_insufficient_material() {
            Status::InsufficientMaterial
        } else if occurrences >= 5 {
            Status::FivefoldRepetition
        } else if position.halfmove_clock() >= 150 {
            Status::SeventyFiveMoves
        } else if occurrences >= 3 {
            Status::ThreefoldRepetition
        } else if position.halfmove_clock() >= 100 {
            Status::FiftyMoves
        } else {
            Status::Ongoing
        }
    }

    /// Whether the game is drawn by rule, or a draw can be claimed.
    pub const fn is_draw(self) -> bool {
        !matches!(self, Status::Ongoing | Status::Checkmate)
    }

    /// A name for programs to read, such as `insufficient-material`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Status::Checkmate => "checkmate",
            Status::Stalemate => "stalemate",
            Status::InsufficientMaterial => "insufficient-material",
            Status::FivefoldRepetition => "fivefold-repetition",
            Status::SeventyFiveMoves => "seventy-five-moves",
            Status::ThreefoldRepetition => "threefold-repetition",
            Status::FiftyMoves => "fifty-moves",
            Status::Ongoing => "ongoing",
        }
    }
}

impl Position {
    /// Whether the side to move is mated.
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && self.legal_moves().is_empty()
    }

    /// Whether the side to move has no move and is not in check.
    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && self.legal_moves().is_empty()
    }

    /// Whether neither side [can mate](Position::can_mate).
    #[inline]
    pub fn is_insufficient_material(&self) -> bool {
        !self.can_mate(Color::White) && !self.can_mate(Color::Black)
    }

    /// Whether the material allows `color` a mate, with the other side's help if need be. This
    /// decides a loss on time (FIDE 6.9). Blocked positions are not recognised.
    #[inline]
    pub fn can_mate(&self, color: Color) -> bool {
        let [pawns, knights, bishops, rooks, _, kings] = Role::ALL.map(|role| self.by_role(role));
        let ours = self.by_color(color) & !kings;
        if ours.is_empty() {
            false
        } else if (ours & !bishops).is_empty() {
            let on_both_colors =
                !(bishops & Bitboard::LIGHT).is_empty() && !(bishops & !Bitboard::LIGHT).is_empty();
            on_both_colors || !(pawns | knights).is_empty()
        } else if (ours & !knights).is_empty() && !ours.has_several() {
            // The king must be hemmed in by its own piece, and a queen there takes the knight.
            !(self.by_color(!color) & (pawns | knights | bishops | rooks)).is_empty()
        } else {
            true
        }
    }
}
