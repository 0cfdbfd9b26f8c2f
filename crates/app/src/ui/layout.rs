//! Where the parts of the window go: the board as large as it can be, and all of it centred.

use egui::{Rangef, Rect, Vec2, pos2};

use super::board;
use super::theme::space;

const COLUMN_WIDTH: Rangef = Rangef { min: 236.0, max: 440.0 };
const EVAL_BAR_WIDTH: f32 = 10.0;
/// A player on one line, along the board.
const SLIM_PLAYER: f32 = 26.0;
/// A player on two lines, in the column.
pub const TALL_PLAYER: f32 = 44.0;

pub struct Layout {
    pub eval_bar: Rect,
    pub board: Rect,
    pub far_player: Rect,
    pub near_player: Rect,
    /// The moves and everything around them.
    pub card: Rect,
}

impl Layout {
    pub fn new(room: Rect, pixels_per_point: f32) -> Layout {
        // The bar hangs into the window's margin.
        let (lead, gap) = (EVAL_BAR_WIDTH - space::XS, space::M);
        let wanted = COLUMN_WIDTH.clamp(room.width() * 0.3);
        let length = room.height().min(room.width() - wanted - lead - gap).max(64.0);
        let width = COLUMN_WIDTH.clamp(room.width() - length - lead - gap).floor();
        let left = room.center().x - (lead + length + gap + width) / 2.0 + lead;
        let square =
            Rect::from_min_size(pos2(left, room.center().y - length / 2.0), Vec2::splat(length));
        let board = board::fit(square, pixels_per_point);

        let bar_right = board.left() - space::XS;
        let eval_bar =
            Rect::from_x_y_ranges(bar_right - EVAL_BAR_WIDTH..=bar_right, board.y_range());
        let column = Rangef::new(board.right() + gap, board.right() + gap + width);
        // Height that the board cannot use goes to the players, which leaves the column to the card.
        let strip = SLIM_PLAYER + space::XS;
        let (players, height, card) = if room.height() - board.height() >= 2.0 * strip {
            let heights = board.y_range().expand(strip);
            (Rect::from_x_y_ranges(board.x_range(), heights), SLIM_PLAYER, heights)
        } else {
            let card = board.y_range().shrink(TALL_PLAYER + space::S);
            (Rect::from_x_y_ranges(column, board.y_range()), TALL_PLAYER, card)
        };
        Layout {
            eval_bar,
            board,
            far_player: players.with_max_y(players.top() + height),
            near_player: players.with_min_y(players.bottom() - height),
            card: Rect::from_x_y_ranges(column, card),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_every_size_the_parts_stay_inside_and_apart() {
        for width in (616..3900).step_by(97) {
            for height in (423..2200).step_by(53) {
                let room =
                    Rect::from_min_size(pos2(12.0, 45.0), Vec2::new(width as f32, height as f32));
                let Layout { eval_bar, board, far_player, near_player, card } =
                    Layout::new(room, 1.5);
                let parts = [eval_bar, board, far_player, near_player, card];
                for (index, part) in parts.iter().enumerate() {
                    assert!(room.expand(space::M).contains_rect(*part), "{room:?}");
                    assert!(
                        !parts[..index].iter().any(|other| other.intersects(*part)),
                        "{room:?}"
                    );
                }
            }
        }
    }
}
