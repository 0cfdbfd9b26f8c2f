//! Where the board is on screen.

use egui::emath::GuiRounding;
use egui::{Pos2, Rect, Vec2};
use tabiya_core::Color;
pub use tabiya_diagram::spot::{area, centre, square_at, square_in_cell};

/// The largest board centred in `rect` whose squares are a whole number of pixels.
///
/// The board draws itself there; use it to line other things up with the board.
pub fn fit(rect: Rect, pixels_per_point: f32) -> Rect {
    // The slack keeps a rect that was already fitted from losing a pixel to rounding.
    let square_pixels = (rect.size().min_elem() * pixels_per_point / 8.0 + 0.01).floor().max(1.0);
    let size = Vec2::splat(square_pixels * 8.0 / pixels_per_point);
    Rect::from_min_size((rect.center() - size / 2.0).round_to_pixels(pixels_per_point), size)
}

/// The board's place on screen.
#[derive(Clone, Copy)]
pub struct Grid {
    pub rect: Rect,
    pub bottom: Color,
}

impl Grid {
    /// The side of a square, in points.
    pub fn side(self) -> f32 {
        self.rect.width() / 8.0
    }

    pub fn screen_pos(self, spot: Pos2) -> Pos2 {
        self.rect.min + spot.to_vec2() * self.side()
    }

    pub fn screen_rect(self, area: Rect) -> Rect {
        Rect::from_min_max(self.screen_pos(area.min), self.screen_pos(area.max))
    }

    pub fn spot(self, pos: Pos2) -> Pos2 {
        ((pos - self.rect.min) / self.side()).to_pos2()
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    #[test]
    fn a_fitted_board_has_whole_pixels_and_fits_itself() {
        for scale in [1.0, 1.1, 1.25, 1.5, 2.0] {
            for side in 300..340 {
                let room = Rect::from_min_size(pos2(10.3, 7.7), Vec2::splat(side as f32));
                let board = fit(room, scale);
                let pixels = board.width() * scale / 8.0;
                assert!((pixels - pixels.round()).abs() < 1e-3);
                assert!((fit(board, scale).width() - board.width()).abs() < 1e-3);
            }
        }
    }
}
