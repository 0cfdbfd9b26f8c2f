//! The position editor.

mod draft;
mod form;
mod hand;
mod palette;
#[cfg(test)]
mod tests;

use egui::{Align, Key, Layout, Modifiers, Popup, Rect, ScrollArea, Ui, UiBuilder, Vec2, vec2};
use tabiya_core::{Color, Position, Setup};

use super::board::{self, Board, BoardView, Input};
use super::theme::{CONTROL_HEIGHT, Palette, RADIUS, space};
use super::widgets::{self, Icon};
use crate::look::BoardTheme;
use draft::Draft;
use hand::Hand;
use palette::Tray;

const ADVICE: &str =
    "Drag pieces on and off the board, or choose one and click. A right click removes.";
const PANEL_WIDTHS: std::ops::RangeInclusive<f32> = 256.0..=420.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditorOutcome {
    Done(Position),
    Cancelled,
}

pub struct Editor {
    draft: Draft,
    hand: Hand,
    bottom: Color,
}

impl Editor {
    pub fn new(position: &Position, bottom: Color) -> Self {
        Self { draft: Draft::new(position.setup()), hand: Hand::default(), bottom }
    }

    /// Fills all the room that `ui` has. The editor's keys are F to flip, and Esc to put down a
    /// piece or a tool; a pasted FEN replaces the position.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        board: &mut Board,
        theme: BoardTheme,
    ) -> Option<EditorOutcome> {
        let room = ui.available_rect_before_wrap();
        let (board_rect, panel) = layout(room, ui.pixels_per_point());
        self.keys(ui);

        let mut view = BoardView {
            bottom: self.bottom,
            theme,
            animate: false,
            ..BoardView::new(self.draft.setup().board)
        };
        view.hint = self.hand.selected();
        let dragged = self.hand.dragged();
        if let Some((_, Some(from), _)) = dragged {
            view.pieces[from.index()] = None;
        }
        let inputs = board.show_inert(ui, board_rect, &view, self.hand.keys());
        let (tray, outcome) = self.panel(ui, panel, board, theme);

        // What they change shows in the next frame.
        if inputs.iter().any(|input| !matches!(input, Input::Interrupt)) {
            ui.ctx().request_repaint();
        }
        for input in inputs {
            self.hand.handle(input, &mut self.draft, |pos| tray.piece_at(pos));
        }
        if let Some((piece, _, pos)) = dragged {
            board.paint_lifted(
                ui,
                piece,
                ui.ctx().pointer_latest_pos().unwrap_or(pos),
                board_rect.width() / 8.0,
            );
        }
        ui.advance_cursor_after_rect(room);
        outcome
    }

    fn keys(&mut self, ui: &Ui) {
        let covered = !ui.memory(|memory| memory.allows_interaction(ui.layer_id()));
        if covered || ui.ctx().text_edit_focused() || Popup::is_any_open(ui.ctx()) {
            return;
        }
        ui.input_mut(|input| {
            if input.consume_key(Modifiers::NONE, Key::F) {
                self.bottom = !self.bottom;
            }
            for event in &input.events {
                if let egui::Event::Paste(text) = event {
                    self.draft.fen = text.trim().chars().take(form::LONGEST_FEN).collect();
                    self.draft.read_fen();
                }
            }
        });
    }

    fn panel(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        board: &mut Board,
        theme: BoardTheme,
    ) -> (Tray, Option<EditorOutcome>) {
        ui.painter().rect_filled(rect, RADIUS, Palette::of(ui).surface);
        let inner = rect.shrink(space::M);
        let footer = inner.with_min_y(inner.bottom() - CONTROL_HEIGHT);
        let body = inner.with_max_y(footer.top() - space::S);

        let mut body = ui
            .new_child(UiBuilder::new().id_salt("editor").max_rect(body).layout(Layout::default()));
        let scrolled = ScrollArea::vertical().auto_shrink(false).show(&mut body, |ui| {
            self.header(ui);
            let tray = palette::show(ui, board, &mut self.hand.tool, !self.bottom, theme);
            form::rights(ui, &mut self.draft);
            form::fen(ui, &mut self.draft);
            form::verdict(ui, &self.draft.position());
            if ui.available_height() > 1.5 * CONTROL_HEIGHT {
                ui.label(widgets::caption(ADVICE));
            }
            tray
        });

        let footer = UiBuilder::new().max_rect(footer).layout(Layout::right_to_left(Align::Center));
        (scrolled.inner, self.footer(&mut ui.new_child(footer)))
    }

    fn header(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.heading("Set up");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = space::XS;
                if widgets::icon_button(ui, Icon::ArrowUpDown, "Flip the board").clicked() {
                    self.bottom = !self.bottom;
                }
                if ui.button("Clear").on_hover_text("Take all the pieces off").clicked() {
                    self.draft = Draft::new(Setup::empty());
                }
                if ui.button("Start").on_hover_text("The starting position").clicked() {
                    self.draft = Draft::new(Position::initial().setup());
                }
            });
        });
    }

    fn footer(&self, ui: &mut Ui) -> Option<EditorOutcome> {
        let position = self.draft.position().ok();
        let done =
            ui.add_enabled_ui(position.is_some(), |ui| widgets::primary_button(ui, "Use position"));
        if ui.button("Cancel").clicked() {
            return Some(EditorOutcome::Cancelled);
        }
        position.filter(|_| done.inner.clicked()).map(EditorOutcome::Done)
    }
}

/// The board, as large as can be, and the panel beside it; the two centred in `room`.
fn layout(room: Rect, pixels_per_point: f32) -> (Rect, Rect) {
    const SHORTEST_PANEL: f32 = 480.0;
    let spare = room.width() - space::M;
    let panel_width =
        (spare - room.height()).max(spare / 4.0).clamp(*PANEL_WIDTHS.start(), *PANEL_WIDTHS.end());
    let side = (spare - panel_width).min(room.height()).max(0.0);
    let left = room.left() + (spare - panel_width - side) / 2.0;
    let square =
        Rect::from_center_size(egui::pos2(left + side / 2.0, room.center().y), Vec2::splat(side));
    let board = board::fit(square, pixels_per_point);
    let size = vec2(panel_width, board.height().max(room.height().min(SHORTEST_PANEL)));
    (
        board,
        Rect::from_center_size(
            board.right_center() + vec2(space::M + panel_width / 2.0, 0.0),
            size,
        ),
    )
}
