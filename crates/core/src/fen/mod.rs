//! Forsyth-Edwards Notation, with EPD and the castling fields of X-FEN and Shredder.

pub(crate) mod address;
mod castling;
mod read;

use std::fmt;

use crate::{Color, InvalidSetup, Position, Setup, Square};

/// Something that a FEN claimed, which could not hold and was left out, or that it did not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FenNotice {
    /// The castling right with this letter.
    CastlingDropped(char),
    /// The en passant square.
    EnPassantDropped(Square),
    /// The FEN is only a board. This side was given the move, and neither may castle.
    TurnAssumed(Color),
    /// The FEN ends before the castling rights, and neither side was given any.
    CastlingMissing,
    /// The FEN ends before the en passant square.
    EnPassantMissing,
}

impl fmt::Display for FenNotice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            FenNotice::CastlingDropped(letter) => {
                write!(f, "dropped the castling right {letter}: its king or rook has moved")
            }
            FenNotice::EnPassantDropped(square) => {
                write!(f, "dropped the en passant square {square}: no pawn has just passed it")
            }
            FenNotice::TurnAssumed(color) => {
                write!(f, "the FEN has only the pieces: assumed {color} to move, and no castling")
            }
            FenNotice::CastlingMissing => {
                f.write_str("the FEN ends before the castling rights: assumed none")
            }
            FenNotice::EnPassantMissing => {
                f.write_str("the FEN ends before the en passant square: assumed none")
            }
        }
    }
}

/// Why a text is not the FEN of a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fault}")]
pub struct FenError {
    column: usize,
    fault: Fault,
}

impl FenError {
    /// Where the fault is, in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("the FEN ends before the board")]
    Empty,
    #[error("the web address holds no FEN")]
    Address,
    #[error("{0:?} is not a piece letter or a number of empty squares")]
    Piece(char),
    #[error("rank {0} does not have 8 squares")]
    RankLength(usize),
    #[error("the board does not have 8 ranks")]
    RankCount,
    #[error("the side to move must be w or b")]
    Turn,
    #[error("{0:?} is not a castling right")]
    Castling(char),
    #[error("the en passant field must be a square or -")]
    EnPassant,
    #[error("{0} must be a whole number")]
    Number(&'static str),
    #[error("unexpected text after the FEN")]
    Trailing,
    #[error("the variant {0} is not supported")]
    Variant(&'static str),
    #[error("not a legal position: {0}")]
    Invalid(InvalidSetup),
}

/// Reads a FEN, a line of EPD or a web address that holds a FEN, forgiving stray spaces and quotes.
/// Castling rights and an en passant square that cannot hold are dropped, and fields that are
/// missing from the end are assumed, each with a notice.
///
/// ```
/// let (position, notices) = tabiya_core::read_fen("4k3/8/8/8/8/8/8/4K2R w KQ -")?;
/// assert_eq!(position.fen(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
/// assert_eq!(notices.len(), 1);
/// # Ok::<(), tabiya_core::FenError>(())
/// ```
pub fn read_fen(text: &str) -> Result<(Position, Vec<FenNotice>), FenError> {
    read_position(text, false).map(|(position, notices, _)| (position, notices))
}

/// The same with the EPD operations, for a game that may be known to be Chess960.
pub(crate) fn read_position(
    text: &str,
    is_chess960: bool,
) -> Result<(Position, Vec<FenNotice>, &str), FenError> {
    let read::Fields { mut setup, mut notices, operations } = read::read(text, is_chess960)?;
    if let Some(square) = setup.impossible_en_passant() {
        setup.en_passant = None;
        notices.push(FenNotice::EnPassantDropped(square));
    }
    let invalid = |problems| FenError { column: 1, fault: Fault::Invalid(problems) };
    Ok((setup.position().map_err(invalid)?, notices, operations))
}

impl Position {
    /// [`read_fen`] without the notices.
    pub fn from_fen(text: &str) -> Result<Position, FenError> {
        read_fen(text).map(|(position, _)| position)
    }

    /// The same for a game that is known to be Chess960, where `K` and `Q` name the outermost rooks
    /// even if the two sides began differently.
    pub fn from_chess960_fen(text: &str) -> Result<Position, FenError> {
        read_position(text, true).map(|(position, ..)| position)
    }

    /// The FEN, with castling as in X-FEN and an en passant square only if the capture is legal.
    pub fn fen(&self) -> String {
        self.setup().fen()
    }
}

impl Setup {
    /// Reads like [`read_fen`], but accepts any placement of the pieces.
    pub fn from_fen(text: &str) -> Result<Setup, FenError> {
        read::read(text, false).map(|fields| fields.setup)
    }

    /// The FEN, valid or not.
    pub fn fen(&self) -> String {
        let turn = if self.turn == Color::White { 'w' } else { 'b' };
        let en_passant = self.en_passant.map_or("-".to_owned(), |square| square.to_string());
        let (placement, castling) = (self.placement(), castling::write(self));
        let (clock, number) = (self.halfmove_clock, self.fullmove_number);
        format!("{placement} {turn} {castling} {en_passant} {clock} {number}")
    }

    fn placement(&self) -> String {
        let mut text = String::with_capacity(72);
        for rank in self.board.chunks(8).rev() {
            for run in rank.chunk_by(|a, b| a.is_none() && b.is_none()) {
                text.push(run[0].map_or((b'0' + run.len() as u8).into(), |piece| piece.fen_char()));
            }
            text.push('/');
        }
        text.pop();
        text
    }
}
