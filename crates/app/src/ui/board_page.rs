//! A board with all that stands around it.

use egui::{Event, MouseWheelUnit, Rect, Ui, UiBuilder};

use super::board::BoardWidget;
use super::editor::{EditorOutcome, EditorPage};
use super::eval_bar::EvalBar;
use super::layout::Layout;
use super::panel::SidePanel;
use super::{Output, View, player, stage};
use crate::model::board::{Board, BoardAction};
use crate::model::boards::BoardsAction;
use crate::model::document::{BoardId, Step};
use crate::model::{Action, Model};

/// How far a touchpad scrolls for one move.
const POINTS_PER_STEP: f32 = 40.0;

#[derive(Default)]
pub struct BoardPage {
    pub panel: SidePanel,
    eval_bar: EvalBar,
    editor: EditorPage,
    /// The board of the last frame.
    shown: Option<BoardId>,
    /// Scrolling that has not yet added up to a step.
    wheel: f32,
}

impl BoardPage {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        widget: &mut BoardWidget,
        board: &Board,
        model: &Model,
        out: &mut Output,
    ) {
        if self.shown.replace(board.id()) != Some(board.id()) {
            widget.turn_to_another_game();
            self.editor = EditorPage::default();
        }
        if let Some(editor) = board.editor() {
            let mut draft = editor.draft().clone();
            let outcome = self.editor.show(
                ui,
                widget,
                &mut draft,
                board.bottom(),
                model.settings().board_theme,
            );
            if draft != *editor.draft() {
                out.on_board(BoardAction::SetUp(Box::new(draft)));
            }
            let end = |position| Action::Boards(BoardsAction::SetUpDone(board.id(), position));
            match outcome {
                Some(EditorOutcome::Done(position)) => out.act(end(Some(position))),
                Some(EditorOutcome::Cancelled) => out.act(end(None)),
                Some(EditorOutcome::Flipped) => out.on_board(BoardAction::Flip),
                None => {}
            }
            return;
        }

        let view = View::of(board, model);
        let layout = Layout::new(ui.max_rect(), ui.pixels_per_point(), board.is_analysis());
        let mut column = |salt, rect| ui.new_child(UiBuilder::new().id_salt(salt).max_rect(rect));
        let (mut first, second) = (
            column("panel", layout.panel),
            layout.second_panel.map(|it| column("second panel", it)),
        );
        // The panel comes first: pointing at an engine's line there changes what the board shows.
        self.panel.show(&mut first, second, view, model, out);
        stage::show(ui, layout.board, widget, view, out);
        player::show(ui, layout.far_player, !board.bottom(), widget, view);
        player::show(ui, layout.near_player, board.bottom(), widget, view);
        if board.aids().lines || self.panel.summary(view).is_some() {
            self.eval_bar.show(ui, layout.eval_bar, view);
        }
        self.read_wheel(ui, layout.board, out);
    }

    fn read_wheel(&mut self, ui: &Ui, board: Rect, out: &mut Output) {
        if !ui.rect_contains_pointer(board) {
            return;
        }
        let steps = |event: &Event| match event {
            Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => {
                delta.y / POINTS_PER_STEP
            }
            Event::MouseWheel { delta, .. } => delta.y.clamp(-1.0, 1.0),
            _ => 0.0,
        };
        self.wheel += ui.input(|input| input.events.iter().map(steps).sum::<f32>());
        let step = if self.wheel > 0.0 { Step::Back } else { Step::Forward };
        (0..self.wheel.abs() as usize).for_each(|_| out.on_board(BoardAction::Look(step)));
        self.wheel = self.wheel.fract();
    }
}
