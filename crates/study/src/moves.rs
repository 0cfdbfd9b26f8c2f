//! Lines of moves as text, in UCI notation.

use tabiya_core::{CastlingNotation, Move, Position, UciMoveError};

/// Reads moves with spaces between them, which must be legal in turn from `start`.
pub fn read_moves(start: &Position, text: &str) -> Result<Vec<Move>, UciMoveError> {
    let mut position = *start;
    let play = |uci| position.parse_uci(uci).inspect(|&mv| position = position.play_unchecked(mv));
    text.split_whitespace().map(play).collect()
}

/// Writes the moves from `start` as [`read_moves`] reads them.
pub fn write_moves(start: &Position, moves: &[Move]) -> String {
    let notation = if start.needs_chess960() {
        CastlingNotation::Chess960
    } else {
        CastlingNotation::Standard
    };
    moves.iter().map(|mv| mv.uci(notation).to_string()).collect::<Vec<_>>().join(" ")
}

/// The moves from `start` as a player writes them: `3... a6 4. Ba4`.
pub fn numbered(start: &Position, moves: &[Move]) -> String {
    let (mut position, mut words) = (*start, Vec::new());
    for &mv in moves {
        let (number, san) = (position.fullmove_number(), position.san(mv));
        words.push(match position.turn() {
            tabiya_core::Color::White => format!("{number}. {san}"),
            tabiya_core::Color::Black if words.is_empty() => format!("{number}... {san}"),
            tabiya_core::Color::Black => san,
        });
        position = position.play_unchecked(mv);
    }
    words.join(" ")
}

/// The position after legal `moves`.
pub fn after(start: &Position, moves: &[Move]) -> Position {
    moves.iter().fold(*start, |position, &mv| position.play_unchecked(mv))
}
