//! The buttons under the moves.

use egui::{Ui, vec2};

use crate::model::Model;
use crate::model::document::Step;
use crate::ui::Output;
use crate::ui::command::{Command, Page, is_paused};
use crate::ui::theme::CONTROL_HEIGHT;
use crate::ui::widgets::{Icon, sized_icon_button};

const NARROWEST_BUTTON: f32 = 34.0;

const NAVIGATION: [(Command, Icon); 5] = [
    (Command::Go(Step::Start), Icon::ChevronFirst),
    (Command::Go(Step::Back), Icon::ChevronLeft),
    (Command::Go(Step::Forward), Icon::ChevronRight),
    (Command::Go(Step::End), Icon::ChevronLast),
    (Command::Flip, Icon::ArrowUpDown),
];

pub fn show(ui: &mut Ui, annotating: bool, model: &Model, out: &mut Output) {
    let tools = match model.unfinished() {
        Some(play) => [
            (Command::Hint, Icon::Lightbulb),
            (Command::TakeBack, Icon::Undo2),
            (Command::OfferDraw, Icon::Handshake),
            (Command::Resign, Icon::Flag),
            match is_paused(model) {
                true => (Command::Pause, Icon::Play),
                false if play.runs_by_itself() && model.document.has_moves() => {
                    (Command::Pause, Icon::Pause)
                }
                false => (Command::Show(Page::NewGame), Icon::Plus),
            },
        ],
        None => [
            (Command::Lines, Icon::Cpu),
            (Command::Threat, Icon::Crosshair),
            (Command::Annotate, Icon::MessageSquareText),
            (Command::Review, Icon::ChartSpline),
            (Command::Show(Page::NewGame), Icon::Plus),
        ],
    };
    let buttons = [NAVIGATION, tools].concat();
    let one_row = ui.available_width() >= NARROWEST_BUTTON * buttons.len() as f32;
    let per_row = if one_row { buttons.len() } else { NAVIGATION.len() };
    let size = vec2(ui.available_width() / per_row as f32, CONTROL_HEIGHT);
    ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
    for row in buttons.chunks(per_row) {
        ui.horizontal(|ui| {
            for &(command, icon) in row {
                let on = command.is_on(model).unwrap_or(command == Command::Annotate && annotating);
                let name = command.name(model).trim_end_matches('…');
                let button = |ui: &mut Ui| sized_icon_button(ui, icon, name, on, size);
                if ui.add_enabled_ui(command.is_enabled(model), button).inner.clicked() {
                    out.run(command);
                }
            }
        });
    }
}
