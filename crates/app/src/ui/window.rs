//! The whole window: the menus and tabs, the rail, and the section's page.

use egui::{
    Align, CentralPanel, Context, Frame, Id, Layout, Margin, Panel, Rect, Role, Sense, Ui,
    ViewportCommand, WidgetInfo, vec2,
};

use super::board::BoardWidget;
use super::board_page::BoardPage;
use super::command::Command;
use super::dialogs::Dialogs;
use super::games_page::GamesPage;
use super::insights::InsightsPage;
use super::keys::Focus;
use super::theme::{Palette, space};
use super::train::TrainSection;
use super::{Output, keys, menu, notices, rail, tabs};
use crate::model::board::endgame::EndgameAction;
use crate::model::board::exercise::ExerciseAction;
use crate::model::board::{Board, BoardAction};
use crate::model::boards::BoardsAction;
use crate::model::files::FileAction;
use crate::model::{Action, Model, Section};

#[derive(Default)]
pub struct Window {
    pub board: BoardWidget,
    board_page: BoardPage,
    games_page: GamesPage,
    train: TrainSection,
    insights: InsightsPage,
    dialogs: Dialogs,
    /// What had the keyboard last frame, so that an Esc now is meant for it.
    focus: Focus,
    /// The modifier keys at the end of the last frame.
    held: egui::Modifiers,
}

impl Window {
    pub fn show(&mut self, ui: &mut Ui, model: &Model) -> Vec<Action> {
        let ctx = ui.ctx().clone();
        let mut out = Output { board: model.board().map(Board::id), ..Output::default() };
        keys::read_drops(&ctx, &mut out);
        let pastes = model.board().is_none_or(|board| board.editor().is_none());
        keys::read_shortcuts(&ctx, self.focus, self.held, pastes, &self.board, &mut out);
        self.run_commands(&ctx, model, &mut out);
        self.held = ctx.input(|input| input.modifiers);

        let palette = Palette::of(ui);
        let bar = Frame::new().fill(palette.surface).inner_margin(Margin::symmetric(8, 2));
        Panel::top("menu").frame(bar).show(ui, |ui| top_bar(ui, model, &mut out));
        rail::show(ui, model.section(), &mut out);
        let ground = Frame::new().fill(palette.background).inner_margin(space::S);
        CentralPanel::no_frame().frame(ground).show(ui, |ui| self.page(ui, model, &mut out));
        self.dialogs.show(&ctx, model, &mut out);

        self.run_commands(&ctx, model, &mut out);
        self.focus = match () {
            _ if ctx.any_popup_open() || self.dialogs.is_open(model) => Focus::Dialog,
            _ if ctx.text_edit_focused() => Focus::Field,
            _ => Focus::Window,
        };
        out.actions
    }

    fn page(&mut self, ui: &mut Ui, model: &Model, out: &mut Output) {
        let dot = Rect::from_min_size(ui.max_rect().min, vec2(1.0, 1.0));
        match model.board() {
            Some(board) => self.board_page.show(ui, &mut self.board, board, model, out),
            None => notices::problems(ui, &model.env().notices, out),
        }
        match model.section() {
            Section::Play | Section::Analyse => {}
            Section::Games => {
                let has_keys = self.focus != Focus::Dialog;
                self.games_page.show(ui, &mut self.board, has_keys, model, out);
            }
            Section::Train if model.board().is_some() => {}
            Section::Train => self.train.show(ui, model.training(), out),
            Section::Insights => self.insights.show(ui, model, out),
        }

        let voice = ui.interact(dot, Id::unique("voice"), Sense::hover());
        let said =
            || model.env().announcement.as_ref().map(ToString::to_string).unwrap_or_default();
        voice.widget_info(|| WidgetInfo::labeled(Role::Status, true, said()));
        super::announce(&voice);
    }

    fn run_commands(&mut self, ctx: &Context, model: &Model, out: &mut Output) {
        for command in std::mem::take(&mut out.commands) {
            self.run(command, ctx, model, out);
        }
    }

    fn run(&mut self, command: Command, ctx: &Context, model: &Model, out: &mut Output) {
        // A step that goes nowhere still restarts the computer's countdown.
        if !command.is_enabled(model) && !matches!(command, Command::Go(_)) {
            return;
        }
        ctx.request_repaint();
        match command {
            Command::Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::Escape => out.actions.extend(escape(model)),
            Command::Resign | Command::TypeMove | Command::Annotate => {
                self.board_page.panel.run(command)
            }
            Command::Scoresheet | Command::Correct(_) | Command::Review | Command::DeepReview => {
                out.actions.extend(command.action(model));
                self.board_page.panel.run(command);
            }
            Command::UseKeyboard => self.board.focus(ctx),
            Command::Show(page) => self.dialogs.open(page, model),
            _ => out.actions.extend(command.action(model)),
        }
    }
}

/// The menus, the tabs of Analyse, and the latest news.
fn top_bar(ui: &mut Ui, model: &Model, out: &mut Output) {
    egui::MenuBar::new().ui(ui, |ui| {
        menu::show(ui, model, out);
        let whole = ui.available_width();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            notices::opening(ui, model.files().reading().slow(model.env().now), out);
            notices::news(ui, &model.env().notices, model.is_saving());
            if model.section() == Section::Analyse {
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    tabs::show(ui, model.boards(), whole, out)
                });
            }
        });
    });
}

/// Esc does the first of these that there is to do.
fn escape(model: &Model) -> Option<Action> {
    let board = model.board();
    let on_board = |action| board.map(|board| Action::Board(board.id(), action));
    let problem = model.env().notices.problems(board.map(Board::id)).next();
    match (board, problem) {
        _ if model.files().reading().slow(model.env().now).is_some() => {
            Some(Action::File(FileAction::StopOpening))
        }
        (Some(board), _) if board.drawn_shapes().next().is_some() => {
            on_board(BoardAction::Edit(crate::model::board::edit::Edit::ClearDrawn))
        }
        (_, Some(problem)) => Some(Action::Dismiss(problem.clone())),
        (Some(board), _) if board.editor().is_some() => {
            Some(Action::Boards(BoardsAction::SetUpDone(board.id(), None)))
        }
        (Some(board), _) if board.exercise().is_some() => {
            on_board(BoardAction::Exercise(ExerciseAction::Close))
        }
        (Some(board), _) if board.is_lesson() => {
            on_board(BoardAction::Endgame(EndgameAction::Close))
        }
        _ => on_board(BoardAction::AnswerUnrating(false)),
    }
}
