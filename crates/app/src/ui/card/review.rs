//! The review at a glance: the graph, each side's accuracy, and counts that jump to the moves.

use egui::{Button, Direction, Layout, Rect, RichText, Role, Sense, Ui, WidgetInfo, vec2};
use tabiya_ai::review::{Judgement, Summary};
use tabiya_core::{Color, NodeId};

use super::graph;
use crate::model::document::Step;
use crate::model::retry::{RetryAction, mistakes};
use crate::model::{Action, Model};
use crate::ui::stage::side_color;
use crate::ui::theme::{Palette, size, space};
use crate::ui::widgets::{caption, strong, within};
use crate::ui::{Output, glyphs};

const GRAPH_HEIGHT: std::ops::RangeInclusive<f32> = 36.0..=72.0;
const ROW: f32 = 22.0;
const ACCURACY_WIDTH: f32 = 56.0;
const RETRY_WIDTH: f32 = 62.0;

const COUNTS: [(Judgement, &str, &str); 5] = [
    (Judgement::Inaccuracy, "?!", "Inaccuracies"),
    (Judgement::Mistake, "?", "Mistakes"),
    (Judgement::Blunder, "??", "Blunders"),
    (Judgement::MissedMate, "#", "Missed mates"),
    (Judgement::OnlyMove, "!", "Only moves"),
];

/// With little `room` the graph shrinks, and with less still it stands alone.
pub fn show(ui: &mut Ui, room: f32, summary: &Summary, model: &Model, out: &mut Output) {
    ui.spacing_mut().item_spacing = vec2(0.0, 2.0);
    ui.spacing_mut().interact_size.y = ROW;
    ui.spacing_mut().button_padding = vec2(2.0, 0.0);
    let spare = room - 3.0 * (ROW + 2.0);
    graph::show(ui, spare.clamp(*GRAPH_HEIGHT.start(), *GRAPH_HEIGHT.end()), summary, model, out);
    if spare < *GRAPH_HEIGHT.start() {
        return;
    }

    let (mut accuracy, counts, _) = row(ui);
    accuracy.label(caption("Accuracy"));
    for (mut cell, (judgement, sign, name)) in counts.into_iter().zip(COUNTS) {
        let tone = glyphs::judgement_color(judgement, Palette::of(ui));
        cell.label(strong(sign).color(tone)).on_hover_text(name);
    }
    for color in Color::ALL {
        let (mut accuracy_cell, counts, mut retry) = row(ui);
        show_accuracy(&mut accuracy_cell, color, summary.accuracy[color.index()]);
        for (mut cell, (judgement, _, name)) in counts.into_iter().zip(COUNTS) {
            let of_kind =
                summary.judged.iter().filter(|j| j.color == color && j.judgement == judgement);
            let nodes: Vec<NodeId> = of_kind.map(|judged| judged.node).collect();
            count(&mut cell, &format!("{name} by {color}"), &nodes, model, out);
        }
        let button = Button::new(RichText::new("Try again").size(size::SMALL));
        let response = retry.add_enabled(mistakes(summary, color).next().is_some(), button);
        if response.accessible_name(format!("Try {color}'s mistakes again")).clicked() {
            out.act(Action::Retry(RetryAction::Begin(color)));
        }
    }
}

/// The cells of one row: the accuracy, the counts, and the button.
fn row(ui: &mut Ui) -> (Ui, [Ui; COUNTS.len()], Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
    let mut cell = |left: f32, width: f32| {
        let rect = Rect::from_x_y_ranges(left..=left + width, rect.y_range());
        within(ui, rect, Layout::centered_and_justified(Direction::TopDown))
    };
    let width = (rect.width() - ACCURACY_WIDTH - RETRY_WIDTH - space::XS) / COUNTS.len() as f32;
    (
        cell(rect.left(), ACCURACY_WIDTH),
        std::array::from_fn(|index| {
            cell(rect.left() + ACCURACY_WIDTH + index as f32 * width, width)
        }),
        cell(rect.right() - RETRY_WIDTH, RETRY_WIDTH),
    )
}

fn show_accuracy(ui: &mut Ui, color: Color, accuracy: Option<f32>) {
    let disc = ui.max_rect().left_center() + vec2(space::S, 0.0);
    ui.painter().circle(disc, 4.5, side_color(color), (1.0, Palette::of(ui).muted));
    let text = accuracy.map_or("–".into(), |accuracy| format!("{accuracy:.0}%"));
    let response = ui
        .put(ui.max_rect().with_min_x(disc.x + space::S), egui::Label::new(strong(&text)).extend());
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Label, true, format!("{color}'s accuracy {text}"))
    });
}

/// A count that leads to the next such move after the cursor, and round again.
fn count(ui: &mut Ui, name: &str, nodes: &[NodeId], model: &Model, out: &mut Output) {
    let button = Button::new(nodes.len().to_string()).frame_when_inactive(false);
    let response = ui.add_enabled(!nodes.is_empty(), button).on_hover_text(name);
    if response.accessible_name(format!("{name}: {}", nodes.len())).clicked() {
        let later =
            |node: &&NodeId| model.document.game()[**node].ply() > model.document.node().ply();
        if let Some(&node) = nodes.iter().find(later).or(nodes.first()) {
            out.act(Action::Step(Step::To(node)));
        }
    }
}
