//! Turns pointer, keyboard and screen reader into one ordered list of inputs.
//!
//! This reads raw events, because egui's own drag detection loses a drag that fits in one frame.

use egui::accesskit::Action;
use egui::{
    Context, Event, FocusDirection, Id, Key, Modifiers, PointerButton, Pos2, Role, Sense, Ui,
    UiBuilder, WidgetInfo,
};
use tabiya_core::Square;

use super::grid::{self, Grid};

/// Where the pointer is.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub pos: Pos2,
    pub square: Option<Square>,
}

#[derive(Clone, Copy, Debug)]
pub enum Input {
    /// Anywhere that no popup or dialog covers, on the board or off it.
    Press(PointerButton, Place, Modifiers),
    Release(PointerButton, Place, Modifiers),
    Move(Place),
    /// Enter or Space on the keyboard cursor, or a screen reader's click.
    Activate(Square, Modifiers),
    /// One of the keys that were asked for.
    Key(Key),
    /// The window lost the pointer, so no release will come.
    Interrupt,
}

/// What a screen reader says of a square.
pub struct Spoken {
    pub name: String,
    pub state: Option<&'static str>,
}

/// The keyboard cursor. Only its square can take focus, so the board is a single Tab stop, and a
/// screen reader follows the cursor because egui's focus does.
pub struct Cursor {
    cell: usize,
    focused: bool,
}

impl Default for Cursor {
    /// On the nearer side's fifth pawn.
    fn default() -> Self {
        Self { cell: 6 * 8 + 4, focused: false }
    }
}

fn cell_id(cell: usize) -> Id {
    Id::unique(("board cell", cell))
}

impl Cursor {
    pub fn focus(&self, ctx: &Context) {
        ctx.memory_mut(|memory| memory.request_focus(cell_id(self.cell)));
        ctx.request_repaint();
    }

    pub fn square(&self, grid: Grid) -> Option<Square> {
        self.focused.then(|| grid::square_in_cell(self.cell, grid.bottom))
    }

    pub fn wants_key(&self, key: Key) -> bool {
        use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Escape, Space};
        self.focused
            && [ArrowLeft, ArrowRight, ArrowUp, ArrowDown, Enter, Space, Escape].contains(&key)
    }

    /// This frame's inputs. The cursor's own keys and those that `wanted` picks are consumed.
    pub fn read(&mut self, ui: &Ui, grid: Grid, wanted: impl Fn(Key) -> bool) -> Vec<Input> {
        let layer = ui.layer_id();
        if !ui.is_enabled() || !ui.memory(|memory| memory.allows_interaction(layer)) {
            return vec![Input::Interrupt];
        }
        let focus = ui.memory(|memory| memory.focused());
        // egui has already dropped the focus if Esc was pressed, so no focus counts as ours.
        self.focused &= focus.is_none_or(|id| id == cell_id(self.cell));
        let typing = ui.ctx().text_edit_focused();
        let place = |pos| Place { pos, square: grid::square_at(grid.spot(pos), grid.bottom) };

        let mut inputs = Vec::new();
        let mut used_keys = Vec::new();
        for event in ui.input(|input| input.events.clone()) {
            inputs.extend(match event {
                Event::PointerMoved(pos) => Some(Input::Move(place(pos))),
                Event::PointerButton { pos, button, pressed: true, modifiers } => {
                    self.leave(ui);
                    let covered = ui.ctx().layer_id_at(pos).is_some_and(|top| top != layer);
                    (!covered).then(|| Input::Press(button, place(pos), modifiers))
                }
                Event::PointerButton { pos, button, pressed: false, modifiers } => {
                    Some(Input::Release(button, place(pos), modifiers))
                }
                Event::WindowFocused(false) => Some(Input::Interrupt),
                Event::Key { key, pressed: true, repeat, modifiers, .. } if !typing => {
                    if wanted(key) && !modifiers.command {
                        used_keys.push((modifiers, key));
                        self.hold_focus(ui);
                        Some(Input::Key(key))
                    } else if self.wants_key(key) {
                        used_keys.push((modifiers, key));
                        // Arrows repeat when held; Enter does not.
                        self.press(ui, grid, key, modifiers).filter(|_| !repeat)
                    } else {
                        None
                    }
                }
                Event::AccessKitActionRequest(request) => (0..64)
                    .find(|&cell| cell_id(cell).accesskit_id() == request.target_node)
                    .and_then(|cell| self.request(ui, grid, cell, request.action)),
                _ => None,
            });
        }
        for (modifiers, key) in used_keys {
            ui.input_mut(|input| input.consume_key(modifiers, key));
        }
        inputs
    }

    /// Adds the 64 squares as widgets, for focus and for screen readers.
    pub fn add_squares(&mut self, ui: &mut Ui, grid: Grid, spoken: impl Fn(Square) -> Spoken) {
        let ui = ui.new_child(UiBuilder::new().id_salt("board").max_rect(grid.rect));
        ui.ctx().accesskit_node_builder(ui.unique_id(), |node| {
            node.set_role(Role::Group);
            node.set_label("Board");
        });
        for cell in 0..64 {
            let square = grid::square_in_cell(cell, grid.bottom);
            let rect = grid.screen_rect(grid::area(square, grid.bottom));
            let focusable = if cell == self.cell { Sense::FOCUSABLE } else { Sense::hover() };
            let response = ui.interact(rect, cell_id(cell), Sense::CLICK | Sense::DRAG | focusable);
            response.widget_info(|| {
                WidgetInfo::labeled(Role::Button, ui.is_enabled(), spoken(square).name)
            });
            ui.ctx().accesskit_node_builder(response.id, |node| {
                node.add_action(Action::Focus);
                if let Some(state) = spoken(square).state {
                    node.set_description(state);
                }
            });
        }
        self.focused = ui.memory(|memory| memory.has_focus(cell_id(self.cell)));
    }

    fn press(&mut self, ui: &Ui, grid: Grid, key: Key, modifiers: Modifiers) -> Option<Input> {
        let (row, column) = (self.cell / 8, self.cell % 8);
        match key {
            Key::ArrowLeft if column > 0 => self.cell -= 1,
            Key::ArrowRight if column < 7 => self.cell += 1,
            Key::ArrowUp if row > 0 => self.cell -= 8,
            Key::ArrowDown if row < 7 => self.cell += 8,
            Key::Escape => self.leave(ui),
            Key::Enter | Key::Space => return Some(Input::Activate(self.square(grid)?, modifiers)),
            _ => {}
        }
        self.hold_focus(ui);
        None
    }

    fn request(&mut self, ui: &Ui, grid: Grid, cell: usize, action: Action) -> Option<Input> {
        if action == Action::Focus {
            self.cell = cell;
            self.focus(ui.ctx());
        }
        let square = grid::square_in_cell(cell, grid.bottom);
        (action == Action::Click).then_some(Input::Activate(square, Modifiers::NONE))
    }

    /// Keeps egui from taking an arrow key or Esc to mean that the focus should move.
    fn hold_focus(&self, ui: &Ui) {
        if self.focused {
            self.focus(ui.ctx());
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
    }

    fn leave(&mut self, ui: &Ui) {
        self.focused = false;
        ui.memory_mut(|memory| memory.surrender_focus(cell_id(self.cell)));
    }
}
