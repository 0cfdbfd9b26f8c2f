//! The tables' verdict and every move's result, and the offer to solve a five-piece ending.

use egui::text::LayoutJob;
use egui::{Button, Label, ProgressBar, RichText, ScrollArea, Sense, Sides, TextFormat, Ui, vec2};
use tabiya_ai::endgame::{Outcome, Solution, Wdl};
use tabiya_core::{Color, Move};

use super::{below, lines};
use crate::model::Action;
use crate::model::board::BoardAction;
use crate::model::tables::{SolverAction, Solving};
use crate::ui::command::Command;
use crate::ui::theme::{self, CONTROL_HEIGHT, Palette, size, space};
use crate::ui::widgets::{Icon, caption, flat, icon_button, strong};
use crate::ui::{Output, View, announce};
use crate::words;

const FIFTY_MOVES: &str = "The mate is further off than the rule allows, unless a capture or a pawn \
                           move on the way starts the count again.";

/// It keeps its height from move to move, so that what is below stays put.
pub fn verdict(ui: &mut Ui, room: f32, view: View, out: &mut Output) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let position = view.document.position();
    let rows = (room / 4.5 / lines::ROW).clamp(2.0, 6.0).floor();
    let Some((solution, report)) = view.board.solution() else {
        heading(ui, "…", "Working it out", view, out);
        ui.add_space((rows + 1.0) * lines::ROW);
        return;
    };
    let (headline, detail) = headline(solution.outcome, position.turn());
    heading(ui, &headline, &detail, view, out);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), lines::ROW), Sense::hover());
    if let Some(line) = report.lines.first() {
        lines::row(ui, rect, 0, line, view, out);
    }
    let height = rows * lines::ROW;
    let area = ScrollArea::vertical().id_salt(position.hash()).auto_shrink(false);
    area.min_scrolled_height(height).max_height(height).show(ui, |ui| {
        if solution.outcome.may_exceed_fifty_moves(position) {
            let warning =
                caption("It may not fit the 50-move rule.").color(Palette::of(ui).warning);
            ui.add(Label::new(warning).wrap()).on_hover_text(FIFTY_MOVES);
        }
        moves(ui, solution, view, out);
    });
}

fn headline(outcome: Outcome, turn: Color) -> (String, String) {
    match outcome {
        Outcome::Win(moves) => (format!("Mate in {moves}"), format!("{turn} wins")),
        Outcome::Loss(moves) => (format!("Mate in {moves}"), format!("{} wins", !turn)),
        Outcome::Draw => ("Draw".into(), "With best play".into()),
    }
}

fn heading(ui: &mut Ui, headline: &str, detail: &str, view: View, out: &mut Output) {
    let title = |ui: &mut Ui| {
        ui.label(RichText::new(headline).heading());
        ui.add(Label::new(caption(detail)).truncate());
    };
    let play = |ui: &mut Ui| {
        view.board.can_play_out() && icon_button(ui, Icon::Target, "Play it out").clicked()
    };
    if Sides::new().height(CONTROL_HEIGHT).shrink_left().show(ui, title, play).1 {
        out.run(Command::PlayOut);
    }
}

/// The moves by their result. Pointing at one previews it, and clicking plays it.
fn moves(ui: &mut Ui, solution: &Solution, view: View, out: &mut Output) {
    let palette = Palette::of(ui);
    let spacing = ui.spacing_mut();
    (spacing.item_spacing.x, spacing.interact_size.y) = (0.0, lines::ROW);
    spacing.button_padding = vec2(space::XS, 0.0);
    for group in solution.moves.chunk_by(|a, b| a.1.wdl() == b.1.wdl()) {
        let (name, color) = match group[0].1.wdl() {
            Wdl::Win => ("Win", palette.good),
            Wdl::Draw => ("Draw", palette.muted),
            Wdl::Loss => ("Loss", palette.danger),
        };
        ui.horizontal_top(|ui| {
            ui.allocate_ui(vec2(lines::SCORE_WIDTH, lines::ROW), |ui| {
                ui.set_width(lines::SCORE_WIDTH);
                ui.horizontal(|ui| ui.label(strong(name).size(lines::FONT_SIZE).color(color)));
            });
            ui.horizontal_wrapped(|ui| {
                group.iter().for_each(|&(mv, outcome)| one_move(ui, mv, outcome, view, out));
            });
        });
    }
}

fn one_move(ui: &mut Ui, mv: Move, outcome: Outcome, view: View, out: &mut Output) {
    let (palette, position) = (Palette::of(ui), view.document.position());
    let format = |size, color| TextFormat::simple(theme::regular(size), color);
    let (san, mut text) = (position.san(mv), LayoutJob::default());
    text.append(&san, 0.0, format(lines::FONT_SIZE, palette.text));
    if let Some(moves) = outcome.moves_to_mate() {
        text.append(&format!("#{moves}"), 2.0, format(size::SMALL - 1.0, palette.muted));
    }
    let result = match outcome {
        Outcome::Win(moves) => format!("{san} mates in {moves}"),
        Outcome::Draw => format!("{san} draws"),
        Outcome::Loss(moves) => format!("{san} is mated in {moves}"),
    };
    let button = flat(false, text).wrap_mode(egui::TextWrapMode::Extend);
    let response = ui.add(button).accessible_name(result);
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if response.hovered() {
        out.preview = Some((position.play_unchecked(mv), mv));
    }
    if response.clicked() {
        out.on_board(BoardAction::Move(mv));
    }
}

/// The foot of the panel. A game in Play is not disturbed by it, and a practice has its own offer.
pub fn solver(ui: &mut Ui, solving: Option<Solving>, view: View, out: &mut Output) {
    let is_offered = view.board.unsolved().is_some();
    match solving {
        Some(solving) if is_offered || view.board.play().is_none() => {
            below(ui, "solver", |ui| progress(ui, solving, out));
        }
        None if is_offered && view.board.practice().is_none() => {
            below(ui, "solver", |ui| offer(ui, view, out));
        }
        _ => {}
    }
}

/// The button that solves the board's ending, if that has yet to be done.
pub fn offer(ui: &mut Ui, view: View, out: &mut Output) {
    let Some((ending, estimate)) = view.board.unsolved() else { return };
    ui.spacing_mut().item_spacing.y = space::XS;
    let name = if estimate.is_begun { "Go on solving" } else { "Solve exactly" };
    if ui.button(name).on_hover_text(words::ending(ending)).clicked() {
        out.act(Action::Solver(SolverAction::Start(ending)));
    }
    ui.add(Label::new(caption(format!("It takes {estimate}, once."))).wrap());
}

fn progress(ui: &mut Ui, solving: Solving, out: &mut Output) {
    ui.spacing_mut().item_spacing.y = space::XS;
    let cancel = |ui: &mut Ui| ui.add_enabled(!solving.is_cancelled, Button::new("Cancel"));
    let title = |ui: &mut Ui| {
        announce(&ui.label(strong("Solving")));
        ui.label(caption(format!("{:.0}%", (solving.progress * 100.0).floor())));
    };
    if Sides::new().height(CONTROL_HEIGHT).show(ui, title, cancel).1.clicked() {
        out.act(Action::Solver(SolverAction::Cancel));
    }
    let bar = ProgressBar::new(solving.progress).fill(Palette::of(ui).accent);
    ui.add(bar.desired_height(space::XS)).accessible_name("Solving progress");
    ui.add(Label::new(caption(words::ending(solving.ending))).truncate());
}
