//! News and errors, over the side column so that the board stays free.

use egui::{Area, Context, Frame, Id, Label, Order, Rect, RichText, Sides, Stroke, Vec2};

use super::Output;
use super::theme::{Palette, size, space};
use super::widgets::{Icon, icon, sized_icon_button};
use crate::model::notice::Kind;
use crate::model::{Action, Model};

const ROW: f32 = 20.0;

/// Shows the notices downwards from the top of `column`.
pub fn show(ctx: &Context, column: Rect, model: &Model, out: &mut Output) {
    if model.notices.shown().is_empty() {
        return;
    }
    let area = Area::new(Id::unique("notices")).order(Order::Foreground).fixed_pos(column.min);
    area.accessible_name("Notices").show(ctx, |ui| {
        ui.set_width(column.width());
        ui.spacing_mut().item_spacing = Vec2::splat(space::XS);
        ui.spacing_mut().interact_size = Vec2::splat(ROW);
        let palette = Palette::of(ui);
        for notice in model.notices.shown() {
            let (symbol, color) = match notice.kind {
                Kind::News { .. } => (Icon::Info, palette.link),
                Kind::Flaw | Kind::Warning => (Icon::TriangleAlert, palette.warning),
                Kind::Error => (Icon::CircleX, palette.danger),
            };
            let frame =
                Frame::popup(ui.style()).stroke(Stroke::new(1.0, color)).inner_margin(space::S);
            frame.show(ui, |ui| {
                Sides::new().shrink_left().wrap().show(
                    ui,
                    |ui| {
                        ui.label(icon(symbol).size(size::BODY).color(color))
                            .accessible_name("Notice");
                        super::announce(&ui.add(
                            Label::new(RichText::new(&notice.text).size(size::SMALL + 1.0)).wrap(),
                        ));
                    },
                    |ui| {
                        if sized_icon_button(ui, Icon::X, "Dismiss", false, Vec2::splat(ROW))
                            .clicked()
                        {
                            out.act(Action::Dismiss(notice.text.clone()));
                        }
                    },
                );
            });
        }
    });
}
