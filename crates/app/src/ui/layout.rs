//! Where the parts of the window go: the board as large as it can be, and all of it centred.

use egui::{Rangef, Rect, Vec2, pos2};

use super::board;
use super::theme::space;

const COLUMN_WIDTH: Rangef = Rangef { min: 236.0, max: 560.0 };
/// With this much width beside the board, an analysis board gets two columns.
const TWO_COLUMNS: Rangef = Rangef { min: 600.0, max: 900.0 };
const EVAL_BAR_WIDTH: f32 = 20.0;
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
    pub panel: Rect,
    pub second_panel: Option<Rect>,
}

impl Layout {
    pub fn new(room: Rect, pixels_per_point: f32, may_split: bool) -> Layout {
        // The bar hangs into the window's margin.
        let (lead, gap) = (EVAL_BAR_WIDTH - 2.0, space::S);
        let wanted = COLUMN_WIDTH.clamp((room.width() * 0.28).min(400.0));
        let length = room.height().min(room.width() - wanted - lead - gap).max(64.0);
        let spare = room.width() - length - lead - gap;
        let is_split = may_split && spare >= TWO_COLUMNS.min;
        let width = if is_split { TWO_COLUMNS } else { COLUMN_WIDTH }.clamp(spare).floor();
        let (width, whole) = (if is_split { ((width - gap) / 2.0).floor() } else { width }, width);
        let left = room.center().x - (lead + length + gap + whole) / 2.0 + lead;
        let square =
            Rect::from_min_size(pos2(left, room.center().y - length / 2.0), Vec2::splat(length));
        let board = board::fit(square, pixels_per_point);

        let bar_right = board.left() - 3.0;
        let eval_bar =
            Rect::from_x_y_ranges(bar_right - EVAL_BAR_WIDTH..=bar_right, board.y_range());
        let column = Rangef::new(board.right() + gap, board.right() + gap + width);
        // Height that the board cannot use goes to the players, which leaves the column to the card.
        let strip = SLIM_PLAYER + space::XS;
        let (players, height, card) = if room.height() - board.height() >= 2.0 * strip {
            let heights = board.y_range().expand(strip);
            let panel = if room.height() < 600.0 { room.y_range() } else { heights };
            (Rect::from_x_y_ranges(board.x_range(), heights), SLIM_PLAYER, panel)
        } else {
            let card = board.y_range().shrink(TALL_PLAYER + space::S);
            (Rect::from_x_y_ranges(column, board.y_range()), TALL_PLAYER, card)
        };
        Layout {
            eval_bar,
            board,
            far_player: players.with_max_y(players.top() + height),
            near_player: players.with_min_y(players.bottom() - height),
            panel: Rect::from_x_y_ranges(column, card),
            second_panel: is_split.then(|| {
                Rect::from_x_y_ranges(column.max + gap..=column.max + gap + width, board.y_range())
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_every_size_the_parts_stay_inside_and_apart() {
        for width in (586..3900).step_by(97) {
            for height in (423..2200).step_by(53) {
                let room =
                    Rect::from_min_size(pos2(12.0, 45.0), Vec2::new(width as f32, height as f32));
                let Layout { eval_bar, board, far_player, near_player, panel, second_panel } =
                    Layout::new(room, 1.5, height % 2 == 0);
                let parts: Vec<Rect> = [eval_bar, board, far_player, near_player, panel]
                    .into_iter()
                    .chain(second_panel)
                    .collect();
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
