//! Scrolling counted in rows. egui's own counts `f32` points, too coarse for a million rows.

use egui::{Rect, Role, Sense, Ui, WidgetInfo};

use crate::ui::theme::Palette;

pub const BAR_WIDTH: f32 = 12.0;
const SHORTEST_THUMB: f32 = 28.0;

#[derive(Default)]
pub struct Scroll {
    /// How many rows lie above the view.
    top: f64,
    /// How far down the thumb the pointer holds it.
    grip: Option<f32>,
}

impl Scroll {
    /// Scrolls as little as brings `row` into a view of `visible` rows.
    pub fn reveal(&mut self, row: usize, visible: f64) {
        self.top = self.top.max(row as f64 + 1.0 - visible).min(row as f64);
    }

    /// Follows the wheel over `view` and draws the bar at its right. Returns the rows in view,
    /// each with its top.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: Rect,
        row_height: f32,
        rows: usize,
    ) -> Vec<(usize, f32)> {
        let above = self.follow(ui, view, row_height, rows);
        let top = |row: usize| view.top() + ((row as f64 - above) as f32 * row_height).round();
        let rows = (above as usize..rows).map(|row| (row, top(row)));
        rows.take_while(|&(_, top)| top < view.bottom()).collect()
    }

    fn follow(&mut self, ui: &mut Ui, view: Rect, row_height: f32, rows: usize) -> f64 {
        let visible = f64::from(view.height() / row_height);
        let most = rows as f64 - visible;
        if most <= 0.0 {
            return 0.0;
        }
        if ui.rect_contains_pointer(view) {
            let wheel = ui.input_mut(|input| std::mem::take(&mut input.smooth_scroll_delta.y));
            if wheel != 0.0 {
                self.top = (self.top.min(most) - f64::from(wheel / row_height)).max(0.0);
            }
        }

        let track = view.with_min_x(view.right() - BAR_WIDTH);
        let length = (track.height() * (visible / rows as f64) as f32).max(SHORTEST_THUMB);
        let travel = (track.height() - length).max(1.0);
        let thumb_top = |top: f64| track.top() + travel * (top.min(most) / most) as f32;
        let response = ui.interact(track, ui.scope_id().with("scroll"), Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::ScrollBar, true, "Scroll the games"));
        match response.interact_pointer_pos() {
            Some(pointer) => {
                let below_top = pointer.y - thumb_top(self.top);
                let is_on_thumb = (0.0..=length).contains(&below_top);
                let grip =
                    self.grip.get_or_insert(if is_on_thumb { below_top } else { length / 2.0 });
                self.top =
                    f64::from((pointer.y - *grip - track.top()) / travel).clamp(0.0, 1.0) * most;
            }
            None => self.grip = None,
        }

        let palette = Palette::of(ui);
        let is_held = response.hovered() || self.grip.is_some();
        let color = palette.muted.gamma_multiply(if is_held { 0.9 } else { 0.45 });
        let top = thumb_top(self.top);
        let thumb = Rect::from_x_y_ranges(track.x_range().shrink(3.0), top..=top + length);
        ui.painter().rect_filled(thumb, 3.0, color);
        // `top` itself may be beyond the end, and waits there for the rows of a reload.
        self.top.min(most)
    }
}
