//! News and errors, over the side column so that the board stays free.

use egui::{Area, Context, Frame, Id, Label, Order, Rect, Sides, Stroke};

use super::Output;
use super::theme::{Palette, space};
use super::widgets::{Icon, icon, icon_button};
use crate::model::notice::Kind;
use crate::model::{Action, Model};

/// Shows the notices downwards from the top of `column`.
pub fn show(ctx: &Context, column: Rect, model: &Model, out: &mut Output) {
    if model.notices.shown().is_empty() {
        return;
    }
    let area = Area::new(Id::unique("notices")).order(Order::Foreground).fixed_pos(column.min);
    area.accessible_name("Notices").show(ctx, |ui| {
        ui.set_width(column.width());
        let palette = Palette::of(ui);
        for notice in model.notices.shown() {
            let (symbol, color) = match notice.kind {
                Kind::News { .. } => (Icon::Info, palette.link),
                Kind::Warning => (Icon::TriangleAlert, palette.warning),
                Kind::Error => (Icon::CircleX, palette.danger),
            };
            let frame =
                Frame::popup(ui.style()).stroke(Stroke::new(1.0, color)).inner_margin(space::S);
            frame.show(ui, |ui| {
                Sides::new().shrink_left().wrap().show(
                    ui,
                    |ui| {
                        ui.label(icon(symbol).color(color)).accessible_name("Notice");
                        super::announce(&ui.add(Label::new(&notice.text).wrap()));
                    },
                    |ui| {
                        if icon_button(ui, Icon::X, "Dismiss").clicked() {
                            out.act(Action::Dismiss(notice.text.clone()));
                        }
                    },
                );
            });
        }
    });
}
