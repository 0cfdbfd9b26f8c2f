//! The moves, variations and comments of the game.

mod layout;
mod ruler;
mod writer;

use std::collections::{HashMap, HashSet};

use egui::{Align2, Color32, Rect, Response, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2};
use tabiya_core::NodeId;

use self::layout::{Item, Kind, Layout, PAD, ROW, alternatives};
use self::ruler::Ruler;
use super::command::Command;
use super::theme::{self, Palette, size, space};
use super::widgets::Icon;
use super::{Memo, Output, glyphs, menu};
use crate::model::board::BoardAction;
use crate::model::board::edit::Edit;
use crate::model::board::scoresheet::Correction;
use crate::model::document::{BoardId, Revision, Step};
use crate::model::moves::{move_at, numbered};
use crate::ui::View;

/// A narrower cell has no room for an evaluation beside the move.
const CELL_WITH_EVAL: f32 = 110.0;

#[derive(Default)]
pub struct MoveList {
    /// The first move that the explorer's source does not know.
    pub unknown: Option<NodeId>,
    /// By scale.
    ruler: Memo<f32, Ruler>,
    /// By the last revision that was more than typing, the width and the scale; with its own revision.
    layout: Memo<(Revision, [f32; 2]), (Layout, Revision)>,
    /// For each board, the first moves of the variations that are folded.
    folded: HashMap<BoardId, HashSet<NodeId>>,
    /// What the list last scrolled for. While that holds, the scrolling is the user's.
    followed: Option<(Revision, NodeId, Vec2)>,
}

/// A change to what is folded.
#[derive(Clone, Copy)]
enum Folding {
    Toggle(NodeId),
    All(bool),
}

impl MoveList {
    pub fn show(&mut self, ui: &mut Ui, view: View, out: &mut Output) {
        let (document, game, room) = (view.document, view.document.game(), ui.available_size());
        let now = Some((document.revision(), document.cursor(), room));
        let follow = std::mem::replace(&mut self.followed, now) != now;
        let folded = self.folded.entry(view.board.id()).or_default();
        if follow && !folded.is_empty() {
            // A folded variation shows its first move, and opens when the cursor goes past that.
            let passed = game.path(document.cursor()).into_iter().rev().skip(1);
            if passed.filter(|node| folded.remove(node)).count() > 0 {
                self.layout = Memo::default();
            }
        }

        let ruler =
            self.ruler.get(ui.pixels_per_point(), || Ruler::new(ui.ctx(), Kind::Comment.font()));
        let (typing, revision) = (document.typing(), document.revision());
        let key = (typing.map_or(revision, |(_, first)| first), [room.x, ui.pixels_per_point()]);
        let (layout, laid_out) =
            self.layout.get(key, || (Layout::new(ruler, game, room.x, folded), revision));
        if let Some((node, _)) =
            typing.filter(|_| std::mem::replace(laid_out, revision) != revision)
        {
            layout.rewrite(ruler, game, node, folded);
        }

        let mut folding = None;
        let area =
            ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).animated(false);
        area.id_salt("moves").show_viewport(ui, |ui, viewport| {
            let origin = ui.max_rect().min.to_vec2();
            ui.set_height(layout.height());
            if follow {
                let rect = layout.rect_of(document.cursor()).unwrap_or(Rect::ZERO);
                let context = ((room.y - ROW) / 2.0).clamp(0.0, 2.0 * ROW);
                ui.scroll_to_rect(rect.expand2(vec2(0.0, context)).translate(origin), None);
            }
            for paragraph in layout.within(viewport.y_range()) {
                let origin = origin + vec2(0.0, paragraph.top);
                for &block in &paragraph.blocks {
                    let rect = Rect::from_x_y_ranges(0.0..=room.x, block).translate(origin);
                    ui.painter().rect_filled(rect, 0, Palette::of(ui).raised);
                }
                for item in paragraph.items_within(viewport.y_range()) {
                    folding =
                        paint(ui, item, item.rect.translate(origin), folded, view, out).or(folding);
                }
            }
            if let Some(rect) = self.unknown.and_then(|node| layout.rect_of(node)) {
                let (rect, stroke) = (rect.translate(origin), (1.5, Palette::of(ui).warning));
                ui.painter().rect_stroke(rect, 4, stroke, egui::StrokeKind::Inside);
            }
        });
        if let Some(folding) = folding {
            fold(folded, folding, view, out);
            self.layout = Memo::default();
            ui.ctx().request_repaint();
        }
    }
}

fn fold(folded: &mut HashSet<NodeId>, folding: Folding, view: View, out: &mut Output) {
    let game = view.document.game();
    match folding {
        Folding::Toggle(node) if folded.remove(&node) => {}
        Folding::Toggle(node) => _ = folded.insert(node),
        Folding::All(true) => {
            folded.extend(game.main_line().flat_map(|node| alternatives(game, node)))
        }
        Folding::All(false) => folded.clear(),
    }
    if let Some(hider) =
        game.path(view.document.cursor()).into_iter().find(|node| folded.contains(node))
    {
        out.on_board(BoardAction::Look(Step::To(hider)));
    }
}

fn paint(
    ui: &Ui,
    item: &Item,
    rect: Rect,
    folded: &HashSet<NodeId>,
    view: View,
    out: &mut Output,
) -> Option<Folding> {
    let mut folding = None;
    let palette = Palette::of(ui);
    let write = |inset: f32, color: Color32| {
        let (at, painter) = (rect.left_center() + vec2(inset, 0.0), ui.painter());
        let text = item.text(view.document.game());
        painter.text(at, Align2::LEFT_CENTER, text, item.kind.font(), color);
    };
    match item.kind {
        Kind::Guide => drop(ui.painter().rect_filled(rect, 0, palette.muted.gamma_multiply(0.4))),
        Kind::Fold(node) => {
            let (sign, verb) = if folded.contains(&node) {
                (Icon::ChevronRight, "Unfold")
            } else {
                (Icon::ChevronDown, "Fold")
            };
            let response = ui.interact(rect, ui.scope_id().with(("fold", node)), Sense::CLICK);
            response.widget_info(|| {
                WidgetInfo::labeled(Role::Button, true, format!("{verb} {}", name(node, view)))
            });
            let ink = if response.hovered() { palette.link } else { palette.muted };
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                sign.unicode(),
                item.kind.font(),
                ink,
            );
            folding = response.clicked().then_some(Folding::Toggle(node));
        }
        Kind::Number => write(space::M, palette.muted),
        Kind::Comment => write(PAD, palette.text.lerp_to_gamma(palette.muted, 0.4)),
        Kind::Fault => write(PAD, palette.danger),
        Kind::Cell(node) | Kind::Inline(node) => {
            let response = move_button(ui, rect, node, view, out);
            response.context_menu(|ui| folding = context_menu(ui, node, view, out));
            let notes = view.document.game()[node].notes();
            let current = node == view.document.cursor();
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
    folding
}

fn name(node: NodeId, view: View) -> String {
    let game = view.document.game();
    let name = move_at(game, node).map(|(before, mv)| numbered(before, mv)).unwrap_or_default();
    let diagram = if game[node].notes().wants_diagram() { ", diagram" } else { "" };
    glyphs::annotated(name, &game[node].notes().nags) + diagram
}

fn move_button(ui: &Ui, rect: Rect, node: NodeId, view: View, out: &mut Output) -> Response {
    // The arrow keys walk the moves, so Tab passes them by.
    let response = ui.interact(rect, ui.scope_id().with(node), Sense::CLICK);
    response.widget_info(|| {
        WidgetInfo::selected(Role::Button, true, node == view.document.cursor(), name(node, view))
    });
    if response.clicked() {
        out.on_board(BoardAction::Look(Step::To(node)));
    }
    response
}

fn context_menu(ui: &mut Ui, node: NodeId, view: View, out: &mut Output) -> Option<Folding> {
    menu::restyle(ui);
    let game = view.document.game();
    if ui.button("Comment and glyphs").clicked() {
        out.on_board(BoardAction::Look(Step::To(node)));
        out.run(Command::Annotate);
    }
    for (name, kind) in
        [("Replace this move", Correction::Replace), ("Insert moves before it", Correction::Insert)]
    {
        if ui.add_enabled(view.board.is_analysis(), egui::Button::new(name)).clicked() {
            out.on_board(BoardAction::Correct(kind, node));
        }
    }
    let in_variation = !game.is_main_line(node);
    for (name, edit, applies) in [
        ("Promote variation", Edit::Promote(node), in_variation),
        ("Make main line", Edit::MakeMainLine(node), in_variation),
        ("Delete from here", Edit::Delete(node), true),
        ("Discard the text that was not read", Edit::DiscardFault, game.fault().is_some()),
    ] {
        if applies && ui.add_enabled(view.board.is_analysis(), egui::Button::new(name)).clicked() {
            out.on_board(BoardAction::Edit(edit));
        }
    }
    ui.separator();
    let (fold, unfold) =
        (ui.button("Fold all variations").clicked(), ui.button("Unfold all variations").clicked());
    (fold || unfold).then_some(Folding::All(fold))
}
