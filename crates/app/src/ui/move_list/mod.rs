//! The moves, variations and comments of the game.

mod layout;
mod ruler;

use egui::{Align2, Color32, Rect, Response, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2};
use tabiya_core::NodeId;

use self::layout::{Item, Kind, Layout, PAD, ROW};
use self::ruler::Ruler;
use super::command::Command;
use super::theme::{self, Palette, size, space};
use super::{Memo, Output, glyphs, menu};
use crate::model::document::{Revision, Step};
use crate::model::edit::Edit;
use crate::model::moves::{move_at, numbered};
use crate::model::{Action, Model};

/// A narrower cell has no room for an evaluation beside the move.
const CELL_WITH_EVAL: f32 = 110.0;

const WELCOME: &str = "Drag a piece, or click it and its square.\nPress ? for the keys.";

#[derive(Default)]
pub struct MoveList {
    /// By document and scale.
    ruler: Memo<(u64, f32), Ruler>,
    layout: Memo<(Revision, [f32; 2]), Layout>,
    /// What the list last scrolled for. While that holds, the scrolling is the user's.
    followed: Option<(Revision, NodeId, Vec2)>,
}

impl MoveList {
    pub fn show(&mut self, ui: &mut Ui, model: &Model, out: &mut Output) {
        let (document, room) = (&model.document, ui.available_size());
        let key = (document.revision(), [room.x, ui.pixels_per_point()]);
        let new_ruler = || Ruler::new(ui.ctx(), Kind::Comment.font());
        let ruler =
            self.ruler.get((document.revision().document, ui.pixels_per_point()), new_ruler);
        let layout = self.layout.get(key, || Layout::new(ruler, document.game(), room.x));
        if layout.height == 0.0 {
            let hint = egui::Label::new(super::widgets::caption(WELCOME))
                .halign(egui::Align::Center)
                .wrap();
            ui.put(ui.max_rect().shrink(space::L), hint);
            return;
        }
        let now = Some((document.revision(), document.cursor(), room));
        let follow = std::mem::replace(&mut self.followed, now) != now;

        let area =
            ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).animated(false);
        area.id_salt("moves").show_viewport(ui, |ui, viewport| {
            let origin = ui.max_rect().min.to_vec2();
            ui.set_height(layout.height);
            if follow {
                let rect = layout.rect_of(document.cursor()).unwrap_or(Rect::ZERO);
                let context = ((room.y - ROW) / 2.0).clamp(0.0, 2.0 * ROW);
                ui.scroll_to_rect(rect.expand2(vec2(0.0, context)).translate(origin), None);
            }
            for &block in layout.blocks.iter().filter(|block| block.intersects(viewport.y_range()))
            {
                let rect = Rect::from_x_y_ranges(0.0..=room.x, block).translate(origin);
                ui.painter().rect_filled(rect, 0, Palette::of(ui).raised);
            }
            for item in layout.items_within(viewport.y_range()) {
                paint(ui, item, item.rect.translate(origin), model, out);
            }
        });
    }
}

fn paint(ui: &Ui, item: &Item, rect: Rect, model: &Model, out: &mut Output) {
    let palette = Palette::of(ui);
    let write = |inset: f32, color: Color32| {
        let (at, painter) = (rect.left_center() + vec2(inset, 0.0), ui.painter());
        let text = item.text(model.document.game());
        painter.text(at, Align2::LEFT_CENTER, text, item.kind.font(), color);
    };
    match item.kind {
        Kind::Guide => drop(ui.painter().rect_filled(rect, 0, palette.muted.gamma_multiply(0.4))),
        Kind::Number => write(space::M, palette.muted),
        Kind::Comment => write(PAD, palette.muted),
        Kind::Fault => write(PAD, palette.danger),
        Kind::Cell(node) | Kind::Inline(node) => {
            let response = move_button(ui, rect, node, model, out);
            let notes = model.document.game()[node].notes();
            let current = node == model.document.cursor();
            if current || response.hovered() || response.context_menu_opened() {
                let fill = if current { palette.accent } else { palette.hover };
                ui.painter().rect_filled(rect, 4, fill);
            }
            let tone = glyphs::verdict(&notes.nags).and_then(|nag| glyphs::color(nag, palette));
            let ink = |usual: Color32| if current { Color32::WHITE } else { usual };
            let in_table = item.kind == Kind::Cell(node);
            write(if in_table { space::S } else { PAD }, ink(tone.unwrap_or(palette.text)));
            if let Some(eval) = notes.eval.filter(|_| in_table && rect.width() >= CELL_WITH_EVAL) {
                let (at, font) =
                    (rect.right_center() - vec2(space::M, 0.0), theme::regular(size::SMALL));
                ui.painter().text(at, Align2::RIGHT_CENTER, eval, font, ink(palette.muted));
            }
        }
    }
}

fn move_button(ui: &Ui, rect: Rect, node: NodeId, model: &Model, out: &mut Output) -> Response {
    let game = model.document.game();
    // The arrow keys walk the moves, so Tab passes them by.
    let response = ui.interact(rect, ui.scope_id().with(node), Sense::CLICK);
    response.widget_info(|| {
        let name = move_at(game, node).map(|(before, mv)| numbered(before, mv)).unwrap_or_default();
        let name = glyphs::annotated(name, &game[node].notes().nags);
        WidgetInfo::selected(Role::Button, true, node == model.document.cursor(), name)
    });
    if response.clicked() {
        out.act(Action::Step(Step::To(node)));
    }
    response.context_menu(|ui| context_menu(ui, node, model, out));
    response
}

fn context_menu(ui: &mut Ui, node: NodeId, model: &Model, out: &mut Output) {
    menu::restyle(ui);
    let game = model.document.game();
    if ui.button(Command::Annotate.name(model)).clicked() {
        out.act(Action::Step(Step::To(node)));
        out.run(Command::Annotate);
    }
    let in_variation = !game.is_main_line(node);
    for (name, edit, applies) in [
        (Command::Promote.name(model), Edit::Promote(node), in_variation),
        (Command::MakeMainLine.name(model), Edit::MakeMainLine(node), in_variation),
        (Command::DeleteFromHere.name(model), Edit::Delete(node), true),
        ("Discard the text that was not read", Edit::DiscardFault, game.fault().is_some()),
    ] {
        if applies && ui.add_enabled(model.can_restructure(), egui::Button::new(name)).clicked() {
            out.act(Action::Edit(edit));
        }
    }
}
