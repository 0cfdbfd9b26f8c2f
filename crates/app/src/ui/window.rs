//! The whole window: where its parts go, and the commands that concern only it.

use std::path::{Path, PathBuf};

use egui::{
    CentralPanel, Context, Frame, Id, Margin, Panel, Rect, Role, Sense, Ui, UiBuilder,
    ViewportCommand, WidgetInfo, pos2, vec2,
};

use super::board::{self, Board};
use super::command::Command;
use super::dialogs::Dialogs;
use super::editor::{Editor, EditorOutcome};
use super::side::Side;
use super::stage::{self, EvalBar};
use super::theme::{Palette, space};
use super::{Output, keys, menu, toasts};
use crate::model::{Action, Model};

const SIDE_WIDTH: std::ops::RangeInclusive<f32> = 236.0..=440.0;
const EVAL_BAR_WIDTH: f32 = 10.0;

#[derive(Default)]
pub struct Window {
    pub board: Board,
    side: Side,
    eval_bar: EvalBar,
    dialogs: Dialogs,
    editor: Option<Editor>,
    /// A field, menu or dialog had the keyboard last frame, so an Esc now is meant for it.
    keyboard_was_taken: bool,
}

impl Window {
    pub fn show(&mut self, ui: &mut Ui, model: &Model) -> Vec<Action> {
        let ctx = ui.ctx().clone();
        let mut out = Output::default();
        keys::read_drops(&ctx, &mut out);
        if !self.keyboard_was_taken {
            keys::read_shortcuts(&ctx, &self.board, &mut out);
        }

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

        for command in std::mem::take(&mut out.commands) {
            self.run(command, &ctx, model, &mut out);
        }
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
        let (bar, board, side) = arrange(ui.max_rect(), ui.pixels_per_point());
        if let Some(editor) = &mut self.editor {
            if let Some(outcome) = editor.show(ui, &mut self.board, model.settings.board_theme) {
                self.editor = None;
                if let EditorOutcome::Done(position) = outcome {
                    out.act(Action::Analyse(position));
                }
            }
            return side;
        }
        // The side comes first: pointing at an engine's line there changes what the board shows.
        let mut column = ui.new_child(UiBuilder::new().id_salt("side").max_rect(side));
        self.side.show(&mut column, &mut self.board, model, out);
        stage::show(ui, board, &mut self.board, model, out);
        if model.aids.lines || self.side.summary(model).is_some() {
            self.eval_bar.show(ui, bar, model);
        }

        let voice = ui.interact(
            Rect::from_min_size(bar.min, vec2(1.0, 1.0)),
            Id::unique("voice"),
            Sense::hover(),
        );
        voice.widget_info(|| WidgetInfo::labeled(Role::Status, true, &model.announcement));
        super::announce(&voice);
        // Below the far player, whose clock must stay in sight.
        side.with_min_y(side.top() + 50.0)
    }

    fn run(&mut self, command: Command, ctx: &Context, model: &Model, out: &mut Output) {
        if !command.is_enabled(model) && !matches!(command, Command::Go(_)) {
            return;
        }
        ctx.request_repaint();
        match command {
            Command::Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::Quit => ctx.send_viewport_cmd(ViewportCommand::Close),
            Command::Resign => self.side.resigning ^= true,
            Command::TypeMove => self.side.move_entry = Some(Default::default()),
            Command::UseKeyboard => self.board.focus(ctx),
            Command::SetUp => self.editor = Some(Editor::new(&model.shown().0, model.bottom)),
            Command::Annotate => self.side.annotate = Some(Default::default()),
            Command::Show(page) => self.dialogs.open(page, ctx, model),
            _ => out.actions.extend(command.action(model)),
        }
    }
}

/// The evaluation bar, the board as large as it can be, and the side column, centred together.
fn arrange(room: Rect, pixels_per_point: f32) -> (Rect, Rect, Rect) {
    let (narrowest, widest) = (*SIDE_WIDTH.start(), *SIDE_WIDTH.end());
    // The bar hangs into the window's margin.
    let (lead, gap) = (EVAL_BAR_WIDTH - space::XS, space::M);
    let wanted = (room.width() * 0.3).clamp(narrowest, widest);
    let length = room.height().min(room.width() - wanted - lead - gap).max(64.0);
    let width = (room.width() - length - lead - gap).clamp(narrowest, widest).floor();
    let left = room.center().x - (lead + length + gap + width) / 2.0 + lead;
    let square =
        Rect::from_min_size(pos2(left, room.center().y - length / 2.0), vec2(length, length));
    let board = board::fit(square, pixels_per_point);

    let bar_right = board.left() - space::XS;
    let bar = Rect::from_x_y_ranges(bar_right - EVAL_BAR_WIDTH..=bar_right, board.y_range());
    // In a narrow window the column takes the height that the board cannot use.
    let heights = if room.height() - length > space::L { room.y_range() } else { board.y_range() };
    let side = Rect::from_x_y_ranges(board.right() + gap..=board.right() + gap + width, heights);
    (bar, board, side)
}
