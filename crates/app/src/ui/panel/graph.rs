//! White's winning chances over a reviewed game, as the white area.

use egui::{Color32, Mesh, Pos2, Rect, Role, Sense, Shape, StrokeKind, Ui, WidgetInfo, pos2, vec2};
use tabiya_ai::review::{Judgement, Summary};
use tabiya_core::{Color, NodeId};

use crate::model::board::BoardAction;
use crate::model::document::Step;
use crate::model::moves::{move_at, numbered};
use crate::ui::View;
use crate::ui::stage::side_color;
use crate::ui::theme::Palette;
use crate::ui::{Output, glyphs};

pub fn show(ui: &mut Ui, height: f32, summary: &Summary, view: View, out: &mut Output) {
    let size = vec2(ui.available_width(), height);
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Graph of the game"));
    let Some(last) = summary.graph.len().checked_sub(1) else { return };
    let point = |index: usize| {
        rect.lerp_inside(vec2(
            index as f32 / last.max(1) as f32,
            1.0 - summary.graph[index].1 / 100.0,
        ))
    };
    let game = view.document.game();
    let index_of = |node: NodeId| {
        let found =
            summary.graph.binary_search_by_key(&game[node].ply(), |&(other, _)| game[other].ply());
        found.ok().filter(|&index| summary.graph[index].0 == node)
    };
    let (palette, painter, white) =
        (Palette::of(ui), ui.painter_at(rect), side_color(Color::White));

    // More points than pixels would only cost time.
    let stride = (summary.graph.len() / rect.width().max(1.0) as usize).max(1);
    let curve: Vec<Pos2> = (0..last).step_by(stride).chain([last]).map(point).collect();
    painter.rect_filled(rect, 0, side_color(Color::Black));
    painter.add(area_under(&curve, rect, white));
    painter.add(Shape::line(curve, (1.0, white)));
    painter.hline(rect.x_range(), rect.center().y, (1.0, Color32::GRAY));
    painter.rect_stroke(rect, 0, (1.0, palette.border), StrokeKind::Inside);
    if let Some(index) = index_of(view.document.cursor()) {
        painter.vline(point(index).x, rect.y_range(), (2.0, palette.accent));
    }
    for judged in summary.judged.iter().filter(|judged| judged.judgement != Judgement::OnlyMove) {
        if let Some(index) = index_of(judged.node) {
            let tone = glyphs::judgement_color(judged.judgement, Palette::light());
            painter.circle(point(index), 3.0, tone, (1.0, white));
        }
    }

    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    let index = ((pointer.x - rect.left()) / rect.width() * last as f32).round() as usize;
    let node = summary.graph[index.min(last)].0;
    if (response.clicked() || response.dragged()) && node != view.document.cursor() {
        out.on_board(BoardAction::Look(Step::To(node)));
    }
    if let Some((before, mv)) = move_at(game, node) {
        let eval = game[node].notes().eval.map(|eval| eval.to_string()).unwrap_or_default();
        response.on_hover_text_at_pointer(format!("{}   {eval}", numbered(before, mv)));
    }
}

fn area_under(curve: &[Pos2], rect: Rect, color: Color32) -> Mesh {
    let mut area = Mesh::default();
    for &point in curve {
        area.colored_vertex(point, color);
        area.colored_vertex(pos2(point.x, rect.bottom()), color);
    }
    for corner in 2..area.vertices.len() as u32 {
        area.add_triangle(corner - 2, corner - 1, corner);
    }
    area
}
