//! The review at a glance: the graph, each side's accuracy and counts, and the mistakes to learn from.

use egui::{Align, Button, Direction, Label, Layout, Rect, RichText, Sense, Ui, vec2};
use tabiya_ai::review::{Finding, Judgement, Summary, is_reviewed};
use tabiya_core::{Color, NodeId};
use tabiya_library::PlayerName;

use super::graph;
use crate::model::board::BoardAction;
use crate::model::board::exercise::{ExerciseAction, is_mistake};
use crate::model::document::Step;
use crate::model::moves::{move_at, numbered};
use crate::model::terms::Terms;
use crate::ui::command::Command;
use crate::ui::theme::{Palette, size, space};
use crate::ui::widgets::{caption, flat, primary_button, strong, within};
use crate::ui::{Output, View, glyphs};

const ROW: f32 = 22.0;

const COUNTS: [(Judgement, &str); 5] = [
    (Judgement::Blunder, "Blunders"),
    (Judgement::Mistake, "Mistakes"),
    (Judgement::Inaccuracy, "Inaccuracies"),
    (Judgement::MissedMate, "Missed mates"),
    (Judgement::OnlyMove, "Only moves"),
];

/// The list of mistakes is no longer than this.
const MOST_LISTED: usize = 30;

/// What a game says of its review.
pub struct Reviewed {
    pub summary: Summary,
    pub findings: Vec<Finding>,
    /// The side that the user played, if the tags tell.
    pub user: Option<Color>,
    /// False for evaluations from another program, which come without reasons.
    pub is_ours: bool,
}

impl Reviewed {
    pub fn of(view: View) -> Option<Reviewed> {
        let (game, settings) = (view.document.game(), view.settings);
        let summary = Summary::of(game)?;
        let names: Vec<_> = settings.names().iter().map(|name| PlayerName::new(name)).collect();
        let is_user = |color: &Color| {
            let player = game.tags().get(&color.to_string());
            player.is_some_and(|player| names.iter().any(|name| name.matches(player)))
        };
        let played = Terms::of(game, settings).and_then(|terms| terms.lone_person());
        Some(Reviewed {
            findings: summary.judged.iter().filter_map(|it| Finding::of(game, it)).collect(),
            summary,
            user: played.or(Color::ALL.into_iter().find(is_user)),
            is_ours: is_reviewed(game),
        })
    }

    /// The user's, or both sides', in the order of the game.
    pub fn mistakes(&self) -> impl Iterator<Item = &Finding> + Clone {
        let is_grave =
            |it: &Finding| !matches!(it.judgement, Judgement::Inaccuracy | Judgement::OnlyMove);
        let is_own = |it: &Finding| self.user.is_none_or(|user| it.color == user);
        self.findings.iter().filter(move |it| is_grave(it) && is_own(it))
    }

    /// The same, led by those that cost much and that most players would have avoided.
    pub fn by_avoidability(&self) -> Vec<&Finding> {
        let weight = |it: &Finding| {
            // A mate that is missed or allowed can cost next to nothing in win%.
            it.loss.max(10.0).sqrt() * it.odds.map_or(50.0, |odds| f32::from(odds.percent))
        };
        let mut mistakes: Vec<_> = self.mistakes().collect();
        mistakes.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        mistakes
    }
}

pub fn show(ui: &mut Ui, reviewed: Option<&Reviewed>, view: View, out: &mut Output) {
    let Some(reviewed) = reviewed else {
        let about = "A review finds each side's mistakes, and says why they are mistakes.";
        return offer(ui, about, view, out);
    };
    let summary = &reviewed.summary;
    ui.spacing_mut().item_spacing = vec2(0.0, 1.0);
    ui.spacing_mut().interact_size.y = ROW;
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding, vec2(2.0, 0.0));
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
    ui.add_space(space::S);
    mistakes(ui, reviewed, view, out);
    if !reviewed.is_ours {
        ui.add_space(space::S);
        ui.spacing_mut().button_padding = padding;
        offer(ui, "A new review would give the reasons for these judgements.", view, out);
    }
}

fn mistakes(ui: &mut Ui, reviewed: &Reviewed, view: View, out: &mut Output) {
    let (game, mistakes) = (view.document.game(), reviewed.by_avoidability());
    if let Some(first) = mistakes.first() {
        let whose = if reviewed.user.is_some() { "Your mistakes" } else { "Mistakes" };
        let order = if first.odds.is_some() { "avoidable" } else { "worst" };
        ui.label(caption(format!("{whose}, {order} ones first")));
    }
    for finding in mistakes.into_iter().take(MOST_LISTED) {
        let Some((before, mv)) = move_at(game, finding.node) else { continue };
        let name = numbered(before, mv) + &glyphs::text(finding.judgement.nag());
        let reason =
            finding.explanation.as_ref().map(|it| it.reason.to_string()).unwrap_or_default();
        let tone = glyphs::judgement_color(finding.judgement, Palette::of(ui));
        let button =
            Button::selectable(finding.node == view.document.cursor(), strong(&name).color(tone))
                .right_text(RichText::new(&reason).size(size::SMALL))
                .min_size(vec2(ui.available_width(), ROW))
                .truncate();
        let mut response = ui.add(button).accessible_name(format!("Go to {name} {reason}"));
        if let Some(odds) = finding.odds {
            let (percent, rating) = (odds.percent, odds.rating);
            response = response
                .on_hover_text(format!("About {percent}% of players rated {rating} do better"));
        }
        if response.clicked() {
            out.on_board(BoardAction::Look(Step::To(finding.node)));
        }
    }
}

fn offer(ui: &mut Ui, about: &str, view: View, out: &mut Output) {
    let can_start = view.board.can_review() && view.board.review_progress().is_none();
    ui.add(Label::new(about).wrap());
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
    let button = flat(false, nodes.len().to_string());
    let response = ui.add_enabled(!nodes.is_empty(), button).on_hover_text("Go to the next");
    if response.accessible_name(format!("{name}: {}", nodes.len())).clicked() {
        let later =
            |node: &&NodeId| view.document.game()[**node].ply() > view.document.node().ply();
        if let Some(&node) = nodes.iter().find(later).or(nodes.first()) {
            out.on_board(BoardAction::Look(Step::To(node)));
        }
    }
}
