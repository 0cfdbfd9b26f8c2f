//! The review at a glance: the graph, each side's accuracy, and counts that jump to the moves.

use egui::{Align, Button, Direction, Label, Layout, Rect, RichText, Sense, Ui, vec2};
use tabiya_ai::review::{Judgement, Summary};
use tabiya_core::{Color, NodeId};

use super::graph;
use crate::model::board::BoardAction;
use crate::model::board::exercise::{ExerciseAction, is_mistake};
use crate::model::document::Step;
use crate::ui::command::Command;
use crate::ui::theme::{Palette, size, space};
use crate::ui::widgets::{caption, primary_button, strong, within};
use crate::ui::{Output, View, glyphs};

const ROW: f32 = 22.0;

const COUNTS: [(Judgement, &str); 5] = [
    (Judgement::Blunder, "Blunders"),
    (Judgement::Mistake, "Mistakes"),
    (Judgement::Inaccuracy, "Inaccuracies"),
    (Judgement::MissedMate, "Missed mates"),
    (Judgement::OnlyMove, "Only moves"),
];

pub fn show(ui: &mut Ui, summary: Option<&Summary>, view: View, out: &mut Output) {
    let Some(summary) = summary else { return offer(ui, view, out) };
    ui.spacing_mut().item_spacing = vec2(0.0, 1.0);
    ui.spacing_mut().interact_size.y = ROW;
    ui.spacing_mut().button_padding = vec2(2.0, 0.0);
    graph::show(ui, (ui.clip_rect().height() / 4.0).clamp(40.0, 140.0), summary, view, out);
    ui.add_space(space::XS);

    row(ui, RichText::default(), |ui, color| _ = ui.label(caption(color.to_string())));
    row(ui, "Accuracy".into(), |ui, color| {
        let text = summary.accuracy[color.index()].map_or("–".into(), |it| format!("{it:.0}%"));
        let name = format!("{color}'s accuracy {text}");
        let info = || egui::WidgetInfo::labeled(egui::Role::Label, true, &name);
        ui.label(strong(&text)).widget_info(info);
    });
    for (judgement, name) in COUNTS {
        let tone = glyphs::judgement_color(judgement, Palette::of(ui));
        let of_kind = summary.judged.iter().filter(|judged| judged.judgement == judgement);
        if of_kind.clone().next().is_some()
            || !matches!(judgement, Judgement::MissedMate | Judgement::OnlyMove)
        {
            row(ui, RichText::new(name).color(tone), |ui, color| {
                let nodes: Vec<NodeId> =
                    of_kind.clone().filter(|it| it.color == color).map(|it| it.node).collect();
                count(ui, &format!("{name} by {color}"), &nodes, view, out);
            });
        }
    }
    ui.add_space(space::XS);
    row(ui, "All mistakes".into(), |ui, color| {
        let has_any = summary
            .judged
            .iter()
            .any(|it| it.color == color && it.better.is_some() && is_mistake(it));
        let response =
            ui.add_enabled(has_any, Button::new(RichText::new("Try again").size(size::SMALL)));
        if response.accessible_name(format!("Try {color}'s mistakes again")).clicked() {
            out.on_board(BoardAction::Exercise(ExerciseAction::Begin(color, None)));
        }
    });
}

fn offer(ui: &mut Ui, view: View, out: &mut Output) {
    let can_start = view.board.can_review() && view.board.review_progress().is_none();
    ui.add(
        Label::new("A review finds each side's mistakes, and says why they are mistakes.").wrap(),
    );
    if ui.add_enabled_ui(can_start, |ui| primary_button(ui, "Start the review")).inner.clicked() {
        out.run(Command::Review);
    }
}

/// A name, and a cell for each side.
fn row(ui: &mut Ui, name: RichText, mut cell: impl FnMut(&mut Ui, Color)) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
    let width = (rect.width() * 0.28).min(110.0);
    within(ui, rect, Layout::left_to_right(Align::Center)).label(name);
    for (color, left) in
        Color::ALL.into_iter().zip([rect.right() - 2.0 * width, rect.right() - width])
    {
        let rect = Rect::from_x_y_ranges(left + 2.0..=left + width, rect.y_range());
        cell(&mut within(ui, rect, Layout::centered_and_justified(Direction::TopDown)), color);
    }
}

/// A count that leads to the next such move after the cursor, and round again.
fn count(ui: &mut Ui, name: &str, nodes: &[NodeId], view: View, out: &mut Output) {
    let button = Button::new(nodes.len().to_string()).frame_when_inactive(false);
    let response = ui.add_enabled(!nodes.is_empty(), button).on_hover_text("Go to the next");
    if response.accessible_name(format!("{name}: {}", nodes.len())).clicked() {
        let later =
            |node: &&NodeId| view.document.game()[**node].ply() > view.document.node().ply();
        if let Some(&node) = nodes.iter().find(later).or(nodes.first()) {
            out.on_board(BoardAction::Look(Step::To(node)));
        }
    }
}
