//! The review at a glance: the graph, each side's accuracy, and counts that jump to the moves.

use egui::{
    Button, Label, Layout, Pos2, Rect, RichText, Role, Sense, Shape, Ui, WidgetInfo, pos2, vec2,
};
use tabiya_ai::review::{Judgement, Summary};
use tabiya_core::{Color, Nag, NodeId};

use crate::model::document::Step;
use crate::model::moves::{move_at, numbered};
use crate::model::retry::{RetryAction, mistakes};
use crate::model::{Action, Model};
use crate::ui::stage::{BLACK_SIDE, WHITE_SIDE};
use crate::ui::theme::{Palette, size, space};
use crate::ui::widgets::{Icon, caption, sized_icon_button, strong};
use crate::ui::{Output, glyphs};

const GRAPH_HEIGHT: f32 = 64.0;
const ROW: f32 = 22.0;

/// Each judgement's name, and the glyph whose colour it takes.
const COUNTS: [(Judgement, &str, Nag); 5] = [
    (Judgement::Inaccuracy, "Inaccuracies", Nag::DUBIOUS),
    (Judgement::Mistake, "Mistakes", Nag::MISTAKE),
    (Judgement::Blunder, "Blunders", Nag::BLUNDER),
    (Judgement::MissedMate, "Missed mates", Nag::BLUNDER),
    (Judgement::OnlyMove, "Only moves", Nag::GOOD),
];

pub fn show(ui: &mut Ui, summary: &Summary, folded: &mut bool, model: &Model, out: &mut Output) {
    ui.spacing_mut().item_spacing = vec2(space::XS, 0.0);
    ui.spacing_mut().interact_size.y = ROW;
    ui.spacing_mut().button_padding = vec2(space::XS, 0.0);
    graph(ui, summary, model, out);
    ui.add_space(space::XS);

    let fold = |ui: &mut Ui| {
        let (icon, name) = match *folded {
            true => (Icon::ChevronRight, "Show the counts"),
            false => (Icon::ChevronDown, "Hide the counts"),
        };
        *folded ^= sized_icon_button(ui, icon, name, false, vec2(ROW, ROW)).clicked();
        ui.add(Label::new(caption("Accuracy")).truncate());
    };
    row(ui, fold, |ui, color| {
        let accuracy = summary.accuracy[color.index()].map_or("–".into(), |a| format!("{a:.0}%"));
        let disc = if (color == Color::White) == ui.visuals().dark_mode { '●' } else { '○' };
        ui.label(strong(format!("{disc} {accuracy}")))
            .accessible_name(format!("{color}'s accuracy {accuracy}"));
    });
    if *folded {
        return;
    }
    for (judgement, name, nag) in COUNTS {
        let is_rare = matches!(judgement, Judgement::MissedMate | Judgement::OnlyMove);
        if !is_rare || summary.judged.iter().any(|judged| judged.judgement == judgement) {
            let tone = glyphs::color(nag, Palette::of(ui)).unwrap_or_default();
            let title =
                |ui: &mut Ui| drop(ui.label(RichText::new(name).size(size::SMALL).color(tone)));
            row(ui, title, |ui, color| count(ui, summary, (color, judgement, name), model, out));
        }
    }
    ui.add_space(space::XS);
    row(
        ui,
        |_| {},
        |ui, color| {
            let button = Button::new(RichText::new("Try again").size(size::SMALL));
            let response = ui.add_enabled(mistakes(summary, color).next().is_some(), button);
            if response.accessible_name(format!("Try {color}'s mistakes again")).clicked() {
                out.act(Action::Retry(RetryAction::Begin(color)));
            }
        },
    );
}

/// A title, then a cell for White and one for Black.
fn row(ui: &mut Ui, title: impl FnOnce(&mut Ui), mut cell: impl FnMut(&mut Ui, Color)) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
    let (left, cells) = rect.split_left_right_at_fraction(0.38);
    let within = |ui: &mut Ui, rect: Rect, layout| {
        ui.new_child(egui::UiBuilder::new().max_rect(rect).layout(layout))
    };
    title(&mut within(ui, left, Layout::left_to_right(egui::Align::Center)));
    let (white, black) = cells.split_left_right_at_fraction(0.5);
    for (color, rect) in Color::ALL.into_iter().zip([white, black]) {
        let centred = Layout::centered_and_justified(egui::Direction::TopDown);
        cell(&mut within(ui, rect.shrink2(vec2(2.0, 0.0)), centred), color);
    }
}

/// A count that leads to the next such move after the cursor, and round again.
fn count(
    ui: &mut Ui,
    summary: &Summary,
    what: (Color, Judgement, &str),
    model: &Model,
    out: &mut Output,
) {
    let (color, judgement, name) = what;
    let of_kind = summary.judged.iter().filter(|j| j.color == color && j.judgement == judgement);
    let nodes: Vec<NodeId> = of_kind.map(|judged| judged.node).collect();
    let button = Button::new(nodes.len().to_string()).frame_when_inactive(false);
    let response = ui.add_enabled(!nodes.is_empty(), button);
    if response.accessible_name(format!("{name} by {color}: {}", nodes.len())).clicked() {
        let later =
            |node: &&NodeId| model.document.game()[**node].ply() > model.document.node().ply();
        if let Some(&node) = nodes.iter().find(later).or(nodes.first()) {
            out.act(Action::Step(Step::To(node)));
        }
    }
}

/// White's winning chances over the game, as the white area.
fn graph(ui: &mut Ui, summary: &Summary, model: &Model, out: &mut Output) {
    let size = vec2(ui.available_width(), GRAPH_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Graph of the game"));
    let Some(last) = summary.graph.len().checked_sub(1) else { return };
    let point = |index: usize| -> Pos2 {
        rect.lerp_inside(vec2(
            index as f32 / last.max(1) as f32,
            1.0 - summary.graph[index].1 / 100.0,
        ))
    };
    let index_of = |node: NodeId| summary.graph.iter().position(|&(other, _)| other == node);
    let (palette, painter) = (Palette::of(ui), ui.painter_at(rect));

    painter.rect_filled(rect, 0, BLACK_SIDE);
    let mut area = egui::Mesh::default();
    for index in 0..=last {
        area.colored_vertex(point(index), WHITE_SIDE);
        area.colored_vertex(pos2(point(index).x, rect.bottom()), WHITE_SIDE);
        if let Some(corner) = (2 * index as u32).checked_sub(2) {
            area.add_triangle(corner, corner + 1, corner + 2);
            area.add_triangle(corner + 1, corner + 2, corner + 3);
        }
    }
    painter.add(area);
    painter.add(Shape::line((0..=last).map(point).collect(), (1.0, WHITE_SIDE)));
    painter.hline(rect.x_range(), rect.center().y, (1.0, egui::Color32::from_gray(150)));
    painter.rect_stroke(rect, 0, (1.0, palette.border), egui::StrokeKind::Inside);
    if let Some(index) = index_of(model.document.cursor()) {
        painter.vline(point(index).x, rect.y_range(), (2.0, palette.accent));
    }
    for judged in &summary.judged {
        let nag = COUNTS
            .iter()
            .find(|(judgement, ..)| *judgement == judged.judgement)
            .map(|count| count.2);
        let tone = nag
            .filter(|&nag| nag != Nag::GOOD)
            .and_then(|nag| glyphs::color(nag, Palette::light()));
        if let (Some(index), Some(tone)) = (index_of(judged.node), tone) {
            painter.circle(point(index), 3.0, tone, (1.0, WHITE_SIDE));
        }
    }

    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    let index = ((pointer.x - rect.left()) / rect.width() * last as f32).round() as usize;
    let (node, game) = (summary.graph[index.min(last)].0, model.document.game());
    if (response.clicked() || response.dragged()) && node != model.document.cursor() {
        out.act(Action::Step(Step::To(node)));
    }
    if let Some((before, mv)) = move_at(game, node) {
        let eval = game[node].notes().eval.map(|eval| eval.to_string()).unwrap_or_default();
        response.on_hover_text_at_pointer(format!("{}   {eval}", numbered(before, mv)));
    }
}
