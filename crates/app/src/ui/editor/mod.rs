//! The position editor.

mod form;
mod hand;
mod palette;
#[cfg(test)]
mod tests;

use egui::{Align, Layout, Popup, Rect, ScrollArea, Ui, UiBuilder, Vec2, vec2};
use tabiya_core::{Color, Position, Setup};

use super::board::{self, BoardView, BoardWidget, Input};
use super::theme::{CONTROL_HEIGHT, Palette, RADIUS, space};
use super::widgets::{self, Icon};
use crate::look::BoardTheme;
use crate::model::board::draft::Draft;
use hand::Hand;
use palette::Tray;

const ADVICE: &str =
    "Drag pieces on and off the board, or choose one and click. A right click removes.";
const PANEL_WIDTHS: std::ops::RangeInclusive<f32> = 256.0..=420.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditorOutcome {
    Done(Position),
    Cancelled,
    Flipped,
}

#[derive(Default)]
pub struct EditorPage {
    hand: Hand,
}

impl EditorPage {
    /// Fills all the room that `ui` has. Esc puts down a piece or a tool, and a pasted FEN or game
    /// replaces the position.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        board: &mut BoardWidget,
        draft: &mut Draft,
        bottom: Color,
        theme: BoardTheme,
    ) -> Option<EditorOutcome> {
        let room = ui.available_rect_before_wrap();
        let (board_rect, panel) = layout(room, ui.pixels_per_point());
        read_paste(ui, draft);

        let mut view =
            BoardView { bottom, theme, animate: false, ..BoardView::new(draft.setup().board) };
        view.hint = self.hand.selected();
        let dragged = self.hand.dragged();
        if let Some((_, Some(from), _)) = dragged {
            view.pieces[from.index()] = None;
        }
        let inputs = board.show_inert(ui, board_rect, &view, self.hand.keys());
        let (tray, outcome) = self.panel(ui, panel, board, draft, bottom, theme);

        // What they change shows in the next frame.
        if inputs.iter().any(|input| !matches!(input, Input::Interrupt)) {
            ui.ctx().request_repaint();
        }
        for input in inputs {
            self.hand.handle(input, draft, |pos| tray.piece_at(pos));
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

    fn panel(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        board: &mut BoardWidget,
        draft: &mut Draft,
        bottom: Color,
        theme: BoardTheme,
    ) -> (Tray, Option<EditorOutcome>) {
        ui.painter().rect_filled(rect, RADIUS, Palette::of(ui).surface);
        let inner = rect.shrink(space::M);
        let footer = inner.with_min_y(inner.bottom() - CONTROL_HEIGHT);
        let body = inner.with_max_y(footer.top() - space::S);

        let mut body = ui
            .new_child(UiBuilder::new().id_salt("editor").max_rect(body).layout(Layout::default()));
        let scrolled = ScrollArea::vertical().auto_shrink(false).show(&mut body, |ui| {
            let flipped = header(ui, draft).then_some(EditorOutcome::Flipped);
            let tray = palette::show(ui, board, &mut self.hand.tool, !bottom, theme);
            form::rights(ui, draft);
            form::fen(ui, draft);
            form::verdict(ui, &draft.position());
            if ui.available_height() > 1.5 * CONTROL_HEIGHT {
                ui.label(widgets::caption(ADVICE));
            }
            (tray, flipped)
        });

        let footer = UiBuilder::new().max_rect(footer).layout(Layout::right_to_left(Align::Center));
        (scrolled.inner.0, buttons(&mut ui.new_child(footer), draft).or(scrolled.inner.1))
    }
}

fn read_paste(ui: &Ui, draft: &mut Draft) {
    let covered = !ui.memory(|memory| memory.allows_interaction(ui.layer_id()));
    if covered || ui.ctx().text_edit_focused() || Popup::is_any_open(ui.ctx()) {
        return;
    }
    ui.input(|input| {
        for event in &input.events {
            if let egui::Event::Paste(text) = event {
                draft.paste(text);
            }
        }
    });
}

/// Returns whether the board is to be flipped.
fn header(ui: &mut Ui, draft: &mut Draft) -> bool {
    let mut flipped = false;
    ui.horizontal(|ui| {
        ui.heading("Set up");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = space::XS;
            flipped = widgets::icon_button(ui, Icon::ArrowUpDown, "Flip the board").clicked();
            if ui.button("Clear").on_hover_text("Take all the pieces off").clicked() {
                *draft = Draft::new(Setup::empty());
            }
            if ui.button("Start").on_hover_text("The starting position").clicked() {
                *draft = Draft::new(Position::initial().setup());
            }
        });
    });
    flipped
}

fn buttons(ui: &mut Ui, draft: &Draft) -> Option<EditorOutcome> {
    let position = draft.position().ok();
    let done =
        ui.add_enabled_ui(position.is_some(), |ui| widgets::primary_button(ui, "Use position"));
    if ui.button("Cancel").clicked() {
        return Some(EditorOutcome::Cancelled);
    }
    position.filter(|_| done.inner.clicked()).map(EditorOutcome::Done)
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
