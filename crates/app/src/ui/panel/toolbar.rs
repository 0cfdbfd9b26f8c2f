//! The buttons at the foot of the panel.

use egui::{Ui, vec2};

use crate::model::Model;
use crate::model::board::Board;
use crate::model::document::Step;
use crate::ui::Output;
use crate::ui::command::{Command, Page};
use crate::ui::theme::CONTROL_HEIGHT;
use crate::ui::widgets::{Icon, labelled_button, sized_icon_button};

const NARROWEST_ACTION: f32 = 44.0;
const ACTION_HEIGHT: f32 = 42.0;

const NAVIGATION: [(Command, Icon); 5] = [
    (Command::Go(Step::Start), Icon::ChevronFirst),
    (Command::Go(Step::Back), Icon::ChevronLeft),
    (Command::Go(Step::Forward), Icon::ChevronRight),
    (Command::Go(Step::End), Icon::ChevronLast),
    (Command::Flip, Icon::ArrowUpDown),
];

type Tool = (Command, Icon, &'static str);

/// The most wanted first: a narrow panel leaves the last ones to the menus.
fn tools(board: &Board) -> Vec<Tool> {
    let save = (Command::Save, Icon::Save, "Save");
    let new_game = (Command::Show(Page::NewGame), Icon::Plus, "New");
    let open = (Command::Open, Icon::FolderOpen, "Open");
    let pause = match board.is_paused() {
        true => (Command::Pause, Icon::Play, "Resume"),
        false => (Command::Pause, Icon::Pause, "Pause"),
    };
    match board.play() {
        _ if board.exercise().is_some() || board.practice().is_some() => Vec::new(),
        Some(play) if play.is_over() => {
            vec![
                (Command::AnalyseGame, Icon::Microscope, "Analyse"),
                (Command::Undo, Icon::Undo2, "Undo"),
                save,
                open,
                new_game,
            ]
        }
        Some(play) if play.terms.people() == 0 => vec![pause, save, new_game],
        Some(play) => [
            (Command::Hint, Icon::Lightbulb, "Hint"),
            (Command::TakeBack, Icon::Undo2, "Undo"),
            (Command::OfferDraw, Icon::Handshake, "Draw"),
            (Command::Resign, Icon::Flag, "Resign"),
            save,
        ]
        .into_iter()
        .chain(play.runs_by_itself().then_some(pause))
        .chain([new_game])
        .collect(),
        None => vec![
            (Command::Lines, Icon::Cpu, "Engine"),
            (Command::Review, Icon::ChartSpline, "Review"),
            (Command::SetUp, Icon::ChessPawn, "Set up"),
            open,
            save,
            (Command::Threat, Icon::Crosshair, "Threat"),
            (Command::SwitchOpponent, Icon::Swords, "Play on"),
        ],
    }
}

pub fn show(ui: &mut Ui, board: &Board, model: &Model, out: &mut Output) {
    let width = ui.available_width();
    ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
    let mut run = |ui: &mut Ui,
                   command: Command,
                   button: &dyn Fn(&mut Ui, &str, bool) -> egui::Response| {
        let (name, on) =
            (command.name(model).trim_end_matches('…'), command.is_on(model) == Some(true));
        if ui.add_enabled_ui(command.is_enabled(model), |ui| button(ui, name, on)).inner.clicked() {
            out.run(command);
        }
    };
    ui.horizontal(|ui| {
        let size = vec2(width / NAVIGATION.len() as f32, CONTROL_HEIGHT);
        for (command, icon) in NAVIGATION {
            run(ui, command, &|ui, name, on| sized_icon_button(ui, icon, name, on, size));
        }
    });
    let mut tools = tools(board);
    tools.truncate((width / NARROWEST_ACTION) as usize);
    if !tools.is_empty() {
        let size = vec2(width / tools.len() as f32, ACTION_HEIGHT);
        ui.horizontal(|ui| {
            for (command, icon, label) in tools {
                run(ui, command, &|ui, name, on| labelled_button(ui, icon, label, name, on, size));
            }
        });
    }
}
