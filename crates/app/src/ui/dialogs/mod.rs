//! The modal dialogs. One is open at a time, and a question about a file comes before any.

mod engines;
mod help;
mod new_game;
mod prompt;
mod rating;
mod settings;
mod tags;

use std::path::{Path, PathBuf};

use egui::{Align, Context, Frame, Id, Layout, Modal, ScrollArea, Sides, Ui};

use self::new_game::NewGameDialog;
use self::prompt::PromptDialog;
use self::settings::SettingsDialog;
use self::tags::TagsDialog;
use super::Output;
use super::command::Page;
use super::game_list::GameList;
use super::theme::space;
use super::widgets::{Icon, icon_button};
use crate::model::files::{FileAction, file_name};
use crate::model::{Action, Model};

/// What a dialog's title, buttons and margins take of the window's height.
const CHROME: f32 = 140.0;

enum Open {
    NewGame(NewGameDialog),
    List,
    Tags(Box<TagsDialog>),
    Rating,
    Settings(SettingsDialog),
    Engines,
    Keys,
    About,
}

#[derive(Default)]
pub struct Dialogs {
    open: Option<Open>,
    prompt: PromptDialog,
    /// Outlives its dialog, so that going back to a big file needs no second scan.
    list: Option<GameList>,
}

impl Dialogs {
    pub fn is_open(&self, model: &Model) -> bool {
        self.open.is_some() || model.prompt.is_some()
    }

    pub fn open(&mut self, page: Page, ctx: &Context, model: &Model) {
        self.open = Some(match page {
            Page::NewGame => Open::NewGame(NewGameDialog::new(model)),
            Page::GameList => {
                let Some(link) = &model.document.file else { return };
                if self.list.as_ref().is_none_or(|list| list.path() != link.origin.path()) {
                    self.show_list(ctx, link.origin.path().to_owned());
                }
                Open::List
            }
            Page::Tags => Open::Tags(Box::new(TagsDialog::new(&model.document))),
            Page::Rating => Open::Rating,
            Page::Settings => Open::Settings(SettingsDialog::default()),
            Page::Engines => Open::Engines,
            Page::Keys => Open::Keys,
            Page::About => Open::About,
        });
    }

    pub fn show_list(&mut self, ctx: &Context, path: PathBuf) {
        self.list = Some(GameList::open(path, ctx.clone()));
        self.open = Some(Open::List);
    }

    pub fn file_changed(&mut self, path: &Path) {
        if let Some(list) = self.list.as_mut().filter(|list| list.path() == path) {
            list.reload();
        }
    }

    pub fn show(&mut self, ctx: &Context, model: &Model, out: &mut Output) {
        if let Some(prompt) = &model.prompt {
            return self.prompt.show(ctx, prompt, out);
        }
        let stays = match &mut self.open {
            None => return,
            Some(Open::NewGame(dialog)) => dialog.show(ctx, model, out),
            Some(Open::List) => self.list.as_mut().is_some_and(|list| games(ctx, list, out)),
            Some(Open::Tags(dialog)) => dialog.show(ctx, model, out),
            Some(Open::Rating) => rating::show(ctx, &model.record),
            Some(Open::Settings(dialog)) => dialog.show(ctx, model, out),
            Some(Open::Engines) => engines::show(ctx, model, out),
            Some(Open::Keys) => help::keys(ctx, model),
            Some(Open::About) => help::about(ctx, model),
        };
        if !stays {
            self.open = None;
            ctx.request_repaint();
        }
    }
}

fn games(ctx: &Context, list: &mut GameList, out: &mut Output) -> bool {
    let room = ctx.content_rect().size();
    dialog(ctx, &file_name(list.path()), 1000.0, |ui| {
        let size = egui::vec2(ui.available_width(), (room.y - CHROME + 40.0).min(800.0));
        if let Some(locator) = ui.allocate_ui(size, |ui| list.show(ui)).inner {
            out.act(Action::File(FileAction::Open(list.path().to_owned(), Some(locator))));
            ui.close();
        }
    })
}

/// A titled modal, which `ui.close()`, Esc and its close button end. Returns whether it stays.
fn dialog(ctx: &Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let id = Id::unique(("dialog", title));
    let frame = Frame::window(&ctx.global_style());
    let modal = Modal::new(id).frame(frame).area(Modal::default_area(id).accessible_name(title));
    let shown = modal.show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 3.5 * space::L));
        let close = |ui: &mut Ui| icon_button(ui, Icon::X, "Close").clicked();
        if Sides::new().shrink_left().truncate().show(ui, |ui| ui.heading(title), close).1 {
            ui.close();
        }
        contents(ui);
    });
    // A stray click beside the dialog must not throw away what was typed into it.
    !shown.should_close() || shown.backdrop_response.clicked()
}

/// The part of a dialog that scrolls when the window is short.
fn body(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let height = ui.ctx().content_rect().height() - CHROME;
    // A bar that floats would cover the ends of the rows.
    ui.spacing_mut().scroll.floating_allocated_width = space::M;
    let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    area.auto_shrink([false, true]).show(ui, contents);
}

/// The row of buttons, filled from the right.
fn buttons(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.add_space(space::XS);
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), contents));
}

/// A label in the left column and its controls in the right.
fn form_row(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        let size = egui::vec2(96.0, ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.add(egui::Label::new(egui::RichText::new(label).weak()).truncate());
        });
        ui.vertical(controls);
    });
}
