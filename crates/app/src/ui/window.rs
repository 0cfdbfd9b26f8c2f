//! The whole window: where its parts go, and the commands that concern only it.

use std::path::{Path, PathBuf};

use egui::{
    CentralPanel, Context, Frame, Id, Margin, Panel, Rect, Role, Sense, Ui, UiBuilder,
    ViewportCommand, WidgetInfo, vec2,
};

use super::board::Board;
use super::card::Card;
use super::command::Command;
use super::dialogs::Dialogs;
use super::editor::{Editor, EditorOutcome};
use super::layout::Layout;
use super::stage::{self, EvalBar};
use super::theme::{Palette, space};
use super::{Output, keys, menu, player, toasts};
use crate::model::retry::RetryAction;
use crate::model::{Action, Model};

#[derive(Default)]
pub struct Window {
    pub board: Board,
    card: Card,
    eval_bar: EvalBar,
    dialogs: Dialogs,
    editor: Option<Editor>,
    /// A field, menu or dialog had the keyboard last frame, so an Esc now is meant for it.
    keyboard_was_taken: bool,
    /// The modifier keys at the end of the last frame.
    held: egui::Modifiers,
}

impl Window {
    pub fn show(&mut self, ui: &mut Ui, model: &Model) -> Vec<Action> {
        let ctx = ui.ctx().clone();
        let mut out = Output::default();
        keys::read_drops(&ctx, &mut out);
        if !self.keyboard_was_taken {
            keys::read_shortcuts(&ctx, self.held, &self.board, &mut out);
            self.run_commands(&ctx, model, &mut out);
        }
        self.held = ctx.input(|input| input.modifiers);

        let bar = Frame::new().fill(Palette::of(ui).surface).inner_margin(Margin::symmetric(8, 2));
        Panel::top("menu").frame(bar).show(ui, |ui| {
            ui.add_enabled_ui(self.editor.is_none(), |ui| menu::show(ui, model, &mut out));
        });
        let ground = Frame::new().fill(Palette::of(ui).background).inner_margin(space::M);
        let column = CentralPanel::no_frame()
            .frame(ground)
            .show(ui, |ui| self.centre(ui, model, &mut out))
            .inner;
        self.dialogs.show(&ctx, model, &mut out);
        toasts::show(&ctx, column, model, &mut out);

        self.run_commands(&ctx, model, &mut out);
        self.keyboard_was_taken = ctx.text_edit_focused()
            || ctx.any_popup_open()
            || self.dialogs.is_open(model)
            || self.editor.is_some();
        out.actions
    }

    pub fn show_list(&mut self, ctx: &Context, path: PathBuf) {
        self.dialogs.show_list(ctx, path);
    }

    pub fn file_changed(&mut self, path: &Path) {
        self.dialogs.file_changed(path);
    }

    /// Returns the place for notices.
    fn centre(&mut self, ui: &mut Ui, model: &Model, out: &mut Output) -> Rect {
        let layout = Layout::new(ui.max_rect(), ui.pixels_per_point());
        if let Some(editor) = &mut self.editor {
            if let Some(outcome) = editor.show(ui, &mut self.board, model.settings.board_theme) {
                self.editor = None;
                if let EditorOutcome::Done(position) = outcome {
                    out.act(Action::Analyse(position));
                }
            }
            return layout.card;
        }
        // The card comes first: pointing at an engine's line there changes what the board shows.
        let mut card = ui.new_child(UiBuilder::new().id_salt("card").max_rect(layout.card));
        self.card.show(&mut card, model, out);
        stage::show(ui, layout.board, &mut self.board, model, out);
        for (rect, color) in
            [(layout.far_player, !model.bottom), (layout.near_player, model.bottom)]
        {
            player::show(ui, rect, color, &mut self.board, model);
        }
        if model.aids.lines || self.card.summary(model).is_some() {
            self.eval_bar.show(ui, layout.eval_bar, model);
        }

        let dot = Rect::from_min_size(layout.eval_bar.min, vec2(1.0, 1.0));
        let voice = ui.interact(dot, Id::unique("voice"), Sense::hover());
        voice.widget_info(|| WidgetInfo::labeled(Role::Status, true, &model.announcement));
        super::announce(&voice);
        layout.card.shrink(space::XS)
    }

    fn run_commands(&mut self, ctx: &Context, model: &Model, out: &mut Output) {
        for command in std::mem::take(&mut out.commands) {
            self.run(command, ctx, model, out);
        }
    }

    fn run(&mut self, command: Command, ctx: &Context, model: &Model, out: &mut Output) {
        // A step that goes nowhere still restarts the computer's countdown.
        if !command.is_enabled(model) && !matches!(command, Command::Go(_)) {
            // With no shapes to clear, Esc is free to dismiss a notice or leave the exercise.
            if command == Command::ClearShapes {
                let notice = model.notices.shown().last();
                let leave = model.retry.is_some().then_some(Action::Retry(RetryAction::Close));
                out.actions.extend(notice.map(|it| Action::Dismiss(it.text.clone())).or(leave));
            }
            return;
        }
        ctx.request_repaint();
        match command {
            Command::Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::Quit => ctx.send_viewport_cmd(ViewportCommand::Close),
            Command::Resign => self.card.resigning ^= true,
            Command::TypeMove => self.card.move_entry = Some(Default::default()),
            Command::UseKeyboard => self.board.focus(ctx),
            Command::SetUp => self.editor = Some(Editor::new(&model.shown().0, model.bottom)),
            Command::Annotate => self.card.annotate = Some(Default::default()),
            Command::Show(page) => self.dialogs.open(page, ctx, model),
            _ => out.actions.extend(command.action(model)),
        }
    }
}
