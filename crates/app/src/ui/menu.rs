//! The menus.

use egui::{Button, ScrollArea, Ui};

use super::command::{Command as C, Page};
use super::theme::space;
use super::widgets::Icon;
use super::{Output, keys};
use crate::model::board::scoresheet::Correction;
use crate::model::boards::Placement;
use crate::model::files::{FileAction, file_name};
use crate::model::{Action, Model};

/// Groups of commands, with a line between groups.
type Menu = &'static [&'static [C]];

const FILE_OPENING: Menu =
    &[&[C::Open, C::Show(Page::Encoding), C::MyGames, C::Show(Page::Import)]];
const FILE: Menu = &[
    &[C::Save, C::SaveAs, C::Show(Page::AddToCollection), C::SaveFen, C::Export],
    &[C::NewTab, C::CloseTab, C::ReopenTab],
    &[C::Show(Page::Settings), C::Quit],
];
const EDIT: Menu = &[
    &[C::Undo, C::Redo],
    &[C::CopyFen, C::CopyPgn, C::CopyImage, C::Paste],
    &[C::Annotate, C::Diagram, C::ClearShapes],
    &[C::Promote, C::MakeMainLine, C::DeleteFromHere, C::Show(Page::Merge)],
];
const GAME: Menu = &[
    &[C::Show(Page::NewGame), C::Restart, C::Rematch, C::SwitchOpponent],
    &[C::TypeMove, C::UseKeyboard],
    &[C::Hint, C::TakeBack, C::Pause, C::OfferDraw, C::Resign],
    &[C::Show(Page::Tags), C::Show(Page::Rating)],
];
const SCORESHEET: Menu =
    &[&[C::Scoresheet, C::Correct(Correction::Replace), C::Correct(Correction::Insert)]];
const ANALYSIS: Menu = &[
    &[C::AnalyseGame, C::SetUp, C::PlayOut, C::Show(Page::Train)],
    &[C::Explorer, C::Show(Page::Prepare)],
    &[C::Lines, C::Threat, C::Control, C::PlayBest, C::Show(Page::Engines)],
    &[C::Review, C::DeepReview],
];
const VIEW: Menu = &[
    &[C::Flip, C::NextTheme],
    &[C::Mute, C::Blindfold, C::ShowThinking],
    &[C::ZoomIn, C::ZoomOut, C::ZoomReset],
];
const HELP: Menu = &[&[C::Show(Page::Keys), C::Show(Page::About)]];

const ITEM_HEIGHT: f32 = 24.0;
const WIDTH: f32 = 240.0;

pub fn show(ui: &mut Ui, model: &Model, out: &mut Output) {
    ui.spacing_mut().button_padding.x = space::S;
    ui.spacing_mut().item_spacing.x = 0.0;
    menu_button(ui, "File", |ui| {
        items(ui, FILE_OPENING, model, out);
        ui.add_enabled_ui(!model.settings().recent.is_empty(), |ui| {
            ui.menu_button("Recent files", |ui| recent(ui, model, out));
        });
        ui.separator();
        items(ui, FILE, model, out);
    });
    menu_button(ui, "Edit", |ui| items(ui, EDIT, model, out));
    menu_button(ui, "Game", |ui| {
        items(ui, GAME, model, out);
        ui.menu_button("Scoresheet", |ui| items(ui, SCORESHEET, model, out));
    });
    for (name, menu) in [("Analysis", ANALYSIS), ("View", VIEW), ("Help", HELP)] {
        menu_button(ui, name, |ui| items(ui, menu, model, out));
    }
}

/// A menu that scrolls where the window is too short for it.
fn menu_button(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    let height = ui.ctx().content_rect().bottom() - ui.max_rect().top() - 2.0 * ITEM_HEIGHT;
    let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    ui.menu_button(name, |ui| area.show(ui, contents));
}

/// Gives the inside of a menu its measures.
pub fn restyle(ui: &mut Ui) {
    ui.set_min_width(WIDTH);
    let spacing = ui.spacing_mut();
    spacing.item_spacing.y = 0.0;
    spacing.interact_size.y = ITEM_HEIGHT;
    spacing.button_padding.x = space::S;
}

fn items(ui: &mut Ui, menu: Menu, model: &Model, out: &mut Output) {
    restyle(ui);
    for (index, group) in menu.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &command in *group {
            let key = command.shortcut().map(|key| keys::label(ui.ctx(), key)).unwrap_or_default();
            let on = command.is_on(model) == Some(true);
            let name = match command.is_on(model) {
                Some(on) => format!(
                    "{}  {}",
                    if on { Icon::SquareCheck } else { Icon::Square }.unicode(),
                    command.name(model)
                ),
                None => command.name(model).to_owned(),
            };
            let button = Button::new(name).shortcut_text(key);
            let response = ui.add_enabled(command.is_enabled(model), button);
            ui.ctx().accesskit_node_builder(response.id, |node| {
                node.set_label(command.name(model));
                if command.is_on(model).is_some() {
                    node.set_toggled(on.into());
                }
            });
            if response.clicked() {
                out.run(command);
            }
        }
    }
}

fn recent(ui: &mut Ui, model: &Model, out: &mut Output) {
    restyle(ui);
    for path in &model.settings().recent {
        if ui.button(file_name(path)).on_hover_text(path.display().to_string()).clicked() {
            out.act(Action::File(FileAction::Open(path.clone(), None, Placement::NewTab)));
        }
    }
}
