//! Move numbers that do not count up, as when a scoresheet has lost a move.

use crate::{Color, Position};

/// How far a line's written numbers are from the position's own.
#[derive(Clone, Copy)]
pub(super) struct Numbering {
    /// At the last number. Unknown before the first if a FEN gave the start, as few count right.
    shift: Option<i64>,
    /// Before the last jump, so that the return from a mistyped number is not a second jump.
    earlier: Option<i64>,
}

impl Numbering {
    pub fn new(has_fen: bool) -> Self {
        Self { shift: (!has_fen).then_some(0), earlier: None }
    }

    /// Takes the number written before the move from `position`, and says what is odd about it.
    #[inline(always)]
    pub fn note(&mut self, written: &[u8], position: &Position) -> Option<String> {
        let digits = written.iter().take(9).take_while(|byte| byte.is_ascii_digit());
        let number = digits.fold(0, |number, digit| number * 10 + i64::from(digit - b'0'));
        let shift = number - i64::from(position.fullmove_number());
        if self.shift == Some(shift) { None } else { self.jump(number, shift, position.turn()) }
    }

    #[cold]
    fn jump(&mut self, number: i64, shift: i64, turn: Color) -> Option<String> {
        let before = self.shift.replace(shift)?;
        if self.earlier.take() == Some(shift) {
            return None;
        }
        self.earlier = Some(before);
        Some(match number - shift + before {
            due @ 2.. if turn == Color::White => format!("move {number} follows move {}", due - 1),
            due => format!("move {due} is numbered {number}"),
        })
    }
}
