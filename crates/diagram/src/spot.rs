//! Where the squares are. A *spot* is a place on the board as seen, in squares from its top left.

use emath::{Pos2, Rect, Vec2, pos2};
use tabiya_core::{Color, Square};

/// The spot in the middle of `square`.
pub fn centre(square: Square, bottom: Color) -> Pos2 {
    let (file, rank) = (square.file().index() as f32, square.rank().index() as f32);
    match bottom {
        Color::White => pos2(file + 0.5, 7.5 - rank),
        Color::Black => pos2(7.5 - file, rank + 0.5),
    }
}

/// The spots that `square` covers.
pub fn area(square: Square, bottom: Color) -> Rect {
    Rect::from_center_size(centre(square, bottom), Vec2::splat(1.0))
}

pub fn square_at(spot: Pos2, bottom: Color) -> Option<Square> {
    let on_board = (0.0..8.0).contains(&spot.x) && (0.0..8.0).contains(&spot.y);
    on_board.then(|| square_in_cell(spot.y as usize * 8 + spot.x as usize, bottom))
}

/// The square in one of the 64 cells, which count in reading order.
pub fn square_in_cell(cell: usize, bottom: Color) -> Square {
    Square::ALL[match bottom {
        Color::White => cell ^ 56,
        Color::Black => cell ^ 7,
    }]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squares_are_found_where_they_are_drawn() {
        for bottom in Color::ALL {
            for square in Square::ALL {
                assert_eq!(square_at(centre(square, bottom), bottom), Some(square));
            }
            assert_eq!(square_at(pos2(-0.1, 3.0), bottom), None);
            assert_eq!(square_at(pos2(3.0, 8.0), bottom), None);
        }
        assert_eq!(square_in_cell(0, Color::White), Square::A8);
        assert_eq!(square_in_cell(0, Color::Black), Square::H1);
    }
}
