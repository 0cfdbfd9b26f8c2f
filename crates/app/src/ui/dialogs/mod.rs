//! The modal dialogs. One is open at a time, and a question about a file comes before any.

mod collections;
mod encoding;
mod engines;
mod export;
mod help;
mod import;
mod merge;
mod new_game;
mod prepare;
mod prompt;
mod rating;
mod settings;
mod tags;
mod train;

use egui::{Align, Context, Frame, Id, Layout, Modal, ScrollArea, Sides, Ui};

use self::collections::CollectionDialog;
use self::encoding::EncodingDialog;
use self::import::ImportDialog;
use self::merge::MergeDialog;
use self::new_game::NewGameDialog;
use self::prepare::PrepareDialog;
use self::prompt::PromptDialog;
use self::settings::SettingsDialog;
use self::tags::TagsDialog;
use super::Output;
use super::command::Page;
use super::theme::space;
use super::widgets::{Icon, icon_button};
use crate::model::Model;

/// What a dialog's title, buttons and margins take of the window's height.
const CHROME: f32 = 140.0;

enum Open {
    NewGame(NewGameDialog),
    Import(ImportDialog),
    Tags(Box<TagsDialog>),
    Train,
    Encoding(EncodingDialog),
    Collection(CollectionDialog),
    Merge(MergeDialog),
    Prepare(PrepareDialog),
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
}

impl Dialogs {
    pub fn is_open(&self, model: &Model) -> bool {
        self.open.is_some() || model.files().prompt().is_some() || model.export().draft().is_some()
    }

    pub fn open(&mut self, page: Page, model: &Model) {
        self.open = Some(match page {
            Page::NewGame => Open::NewGame(NewGameDialog::new(model)),
            Page::Import => Open::Import(ImportDialog::new(model)),
            Page::Tags => match model.board() {
                Some(board) => {
                    Open::Tags(Box::new(TagsDialog::new(board.document(), model.env().today)))
                }
                None => return,
            },
            Page::Encoding => match model.board().and_then(|it| EncodingDialog::new(it.document()))
            {
                Some(dialog) => Open::Encoding(dialog),
                None => return,
            },
            Page::Train => Open::Train,
            Page::NewCollection => Open::Collection(CollectionDialog::creating()),
            Page::AddToCollection => Open::Collection(CollectionDialog::adding(model)),
            Page::MoveToCollection => Open::Collection(CollectionDialog::moving(model)),
            Page::Merge => Open::Merge(MergeDialog::new()),
            Page::Prepare => Open::Prepare(PrepareDialog::new(model)),
            Page::Rating => Open::Rating,
            Page::Settings => Open::Settings(SettingsDialog::default()),
            Page::Engines => Open::Engines,
            Page::Keys => Open::Keys,
            Page::About => Open::About,
        });
    }

    pub fn show(&mut self, ctx: &Context, model: &Model, out: &mut Output) {
        if let Some(prompt) = model.files().prompt() {
            return self.prompt.show(ctx, prompt, model.boards(), out);
        }
        if let Some(draft) = model.export().draft() {
            return export::show(ctx, draft, model.settings(), out);
        }
        let stays = match &mut self.open {
            None => return,
            Some(Open::NewGame(dialog)) => dialog.show(ctx, model, out),
            Some(Open::Tags(dialog)) => dialog.show(ctx, out),
            Some(Open::Train) => train::show(ctx, model, out),
            Some(Open::Encoding(dialog)) => dialog.show(ctx, out),
            Some(Open::Collection(dialog)) => dialog.show(ctx, model, out),
            Some(Open::Merge(dialog)) => model.board().is_some_and(|it| dialog.show(ctx, it, out)),
            Some(Open::Prepare(dialog)) => dialog.show(ctx, model, out),
            Some(Open::Import(dialog)) => dialog.show(ctx, model, out),
            Some(Open::Rating) => rating::show(ctx, &model.env().record),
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

/// A titled modal, which `ui.close()`, Esc and its close button end. Returns whether it stays.
fn dialog(ctx: &Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let id = Id::unique(("dialog", title));
    let frame = Frame::window(&ctx.global_style());
    // It hangs from its top, so that it grows away from the pointer. And it lies below the order of
    // drop-downs, since within one order a click brings the dialog to the front.
    let down = ((ctx.content_rect().height() - 480.0) / 4.0).max(0.0) + space::S;
    let area = Modal::default_area(id)
        .anchor(egui::Align2::CENTER_TOP, [0.0, down])
        .order(egui::Order::Middle);
    let modal = Modal::new(id).frame(frame).area(area.accessible_name(title));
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
    let height = (ui.ctx().content_rect().height() - 480.0) * 0.75 + 480.0 - CHROME;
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
