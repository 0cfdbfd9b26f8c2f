//! The board widget. It knows no rules: it is handed pieces, targets and marks, and reports what
//! the user did with them.
//!
//! Each frame, `input` lists what happened, `gesture` makes moves and shapes of it, a `Scene` and
//! `motion` lay out marks, and `screen` draws them.

mod gesture;
mod grid;
mod input;
mod motion;
mod promotion;
mod screen;
mod sprites;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use egui::{Context, CursorIcon, IconData, Id, Key, LayerId, Order, Pos2, Rect, Ui, Vec2};
use tabiya_core::{Piece, Square};
use tabiya_diagram::Scene;
pub use tabiya_diagram::{
    Badge, BoardView, Control, PieceSet, Suggestion, SuggestionKind, Targets, piece_name,
};

use gesture::Gesture;
pub use gesture::{BoardEvent, DRAG_THRESHOLD};
use grid::Grid;
pub use grid::fit;
use input::{Cursor, Spoken};
pub use input::{Input, Place};
use motion::Motion;
use promotion::{Backdrop, Promotion};
use sprites::Sprites;

/// How much a piece grows in the hand.
const LIFT: f32 = 1.12;

/// The window's icon.
pub fn app_icon() -> IconData {
    const SIDE: u32 = 128;
    IconData { rgba: tabiya_diagram::icon(SIDE), width: SIDE, height: SIDE }
}

/// What the board keeps between frames. A window shows one board at a time.
#[derive(Default)]
pub struct BoardWidget {
    sprites: Sprites,
    motion: Motion,
    gesture: Gesture,
    cursor: Cursor,
    /// Inputs that came after a move in the same frame, and wait for the position that follows it.
    waiting: VecDeque<Input>,
    backdrop: Option<Backdrop>,
    /// The keys that the caller of [`show_inert`](Self::show_inert) has a use for.
    lent_keys: Vec<Key>,
}

impl BoardWidget {
    pub fn pieces(&self) -> &PieceSet {
        self.sprites.set()
    }

    pub fn set_pieces(&mut self, pieces: PieceSet) {
        self.sprites = Sprites::new(pieces);
    }

    /// Whether the board has a use for `key` just now: Esc for a selection, the promotion letters,
    /// the keyboard cursor's keys. A shortcut on that key should then stand back.
    pub fn wants_key(&self, key: Key) -> bool {
        self.gesture.wants_key(key) || self.cursor.wants_key(key) || self.lent_keys.contains(&key)
    }

    /// Lets go of the selected piece, and shows the next position without gliding to it.
    pub fn turn_to_another_game(&mut self) {
        (self.gesture, self.motion) = (Gesture::Idle, Motion::default());
        self.waiting.clear();
        self.lent_keys.clear();
    }

    /// Starts the keyboard cursor.
    pub fn focus(&self, ctx: &Context) {
        self.cursor.focus(ctx);
    }

    /// Shows the board in [`fit`]`(rect)`, and consumes the keys that it uses.
    ///
    /// Whatever should take clicks away from the board must lie in an `Area` above it.
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, view: &BoardView) -> Vec<BoardEvent> {
        let grid = Grid { rect: fit(rect, ui.pixels_per_point()), bottom: view.bottom };
        self.motion.follow(view, ui.input(|input| input.time));
        self.gesture.follow(view);
        self.waiting.extend(self.cursor.read(ui, grid, |key| self.gesture.wants_key(key)));

        let mut events = Vec::new();
        while !matches!(events.last(), Some(BoardEvent::Move { .. }))
            && let Some(input) = self.waiting.pop_front()
        {
            events.extend(self.gesture.handle(input, view, &mut self.motion));
        }
        if !events.is_empty() {
            ui.ctx().request_repaint();
        }
        self.paint(ui, grid, view);
        events
    }

    /// Shows the board, but leaves it to the caller what clicks, drags and `keys` mean.
    pub fn show_inert(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        view: &BoardView,
        keys: &[Key],
    ) -> Vec<Input> {
        let grid = Grid { rect: fit(rect, ui.pixels_per_point()), bottom: view.bottom };
        self.motion.follow(view, ui.input(|input| input.time));
        (self.gesture, self.lent_keys) = (Gesture::Idle, keys.to_vec());
        let inputs = self.cursor.read(ui, grid, |key| keys.contains(&key));
        self.paint(ui, grid, view);
        inputs
    }

    /// Draws a board that is only looked at.
    pub fn show_picture(&mut self, ui: &Ui, rect: Rect, view: &BoardView) {
        let grid = Grid { rect: fit(rect, ui.pixels_per_point()), bottom: view.bottom };
        screen::paint(
            &ui.painter_at(grid.rect),
            grid,
            &mut self.sprites,
            &Scene::still(view).marks,
        );
    }

    /// Draws a piece of the board's set anywhere, such as among the captured ones.
    pub fn paint_piece(&mut self, ui: &Ui, piece: Piece, rect: Rect) {
        screen::paint_piece(ui.painter(), &mut self.sprites, piece, rect, 1.0);
    }

    /// Draws a piece in the hand, above all else. `side` is the side of a square.
    pub fn paint_lifted(&mut self, ui: &Ui, piece: Piece, pointer: Pos2, side: f32) {
        let painter =
            ui.ctx().layer_painter(LayerId::new(Order::Tooltip, Id::unique("lifted piece")));
        let rect = Rect::from_center_size(pointer, Vec2::splat(side * LIFT));
        screen::paint_piece(&painter, &mut self.sprites, piece, rect, 1.0);
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    }

    fn paint(&mut self, ui: &mut Ui, grid: Grid, view: &BoardView) {
        self.cursor.add_squares(ui, grid, |square| spoken(&self.gesture, view, square));
        let pointer = ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(grid.rect));
        let hovered = pointer.and_then(|pos| grid::square_at(grid.spot(pos), view.bottom));
        if hovered.is_some_and(|square| self.invites_click(view, square)) {
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        }
        match self.gesture {
            Gesture::Promoting(promotion) => {
                self.paint_promotion(ui, grid, view, promotion, hovered);
            }
            _ => self.paint_position(ui, grid, view, hovered),
        }
    }

    fn invites_click(&self, view: &BoardView, square: Square) -> bool {
        match self.gesture {
            Gesture::Promoting(promotion) => promotion.role_on(square).is_some(),
            Gesture::Selected(picked) if view.allows(picked.from, square) => true,
            Gesture::Drawing { .. } => false,
            _ => !view.blindfold && view.movable(square).is_some(),
        }
    }

    fn paint_position(&mut self, ui: &Ui, grid: Grid, view: &BoardView, hovered: Option<Square>) {
        self.backdrop = None;
        let dragged = self.gesture.dragged();
        let mut scene = Scene::ground(view);
        if let Some(picked) = self.gesture.selected() {
            scene.selection(picked.from, hovered);
        }
        if let Some(square) = dragged.and_then(|(_, place)| place.square) {
            scene.drop_outline(square);
        } else if let Some(square) = hovered {
            scene.hover_outline(square);
        }
        if !view.blindfold {
            scene.marks.extend(self.motion.marks(dragged.map(|(picked, _)| picked.from)));
        }
        scene.overlays(self.gesture.sketch());
        if let Some(square) = self.cursor.square(grid) {
            scene.cursor(square);
        }
        screen::paint(&ui.painter_at(grid.rect), grid, &mut self.sprites, &scene.marks);

        if let Some((picked, place)) = dragged.filter(|_| !view.blindfold) {
            self.paint_lifted(ui, picked.piece, place.pos, grid.side());
        }
        if self.motion.is_moving() {
            ui.ctx().request_repaint();
        }
    }

    fn paint_promotion(
        &mut self,
        ui: &Ui,
        grid: Grid,
        view: &BoardView,
        promotion: Promotion,
        hovered: Option<Square>,
    ) {
        let mut behind = *view;
        behind.pieces[promotion.pawn.from.index()] = None;
        let texture = Backdrop::texture(&mut self.backdrop, ui.ctx(), &behind, self.sprites.set());
        let painter = ui.painter_at(grid.rect);
        painter.image(texture, grid.rect, screen::WHOLE_TEXTURE, Backdrop::TINT);
        let marks = promotion.marks(view.bottom, self.cursor.square(grid).or(hovered));
        screen::paint(&painter, grid, &mut self.sprites, &marks);
    }
}

fn spoken(gesture: &Gesture, view: &BoardView, square: Square) -> Spoken {
    if let Gesture::Promoting(promotion) = gesture
        && let Some(role) = promotion.role_on(square)
    {
        return Spoken { name: format!("Promote to {}", role.name()), state: None };
    }
    let name = match view.pieces[square.index()] {
        _ if view.blindfold => square.to_string(),
        Some(piece) => format!("{square}, {}", piece_name(piece)),
        None => format!("{square}, empty"),
    };
    let state = match gesture.selected() {
        Some(picked) if picked.from == square => Some("selected"),
        Some(picked) if view.allows(picked.from, square) => Some("possible move"),
        _ if view.check == Some(square) => Some("in check"),
        _ => (view.hint == Some(square)).then_some("hint"),
    };
    Spoken { name, state }
}
