//! What a board without moves offers.

use egui::{Button, Label, Ui, vec2};

use crate::ui::Output;
use crate::ui::command::{Command, Page};
use crate::ui::theme::{CONTROL_HEIGHT, space};
use crate::ui::widgets::{caption, primary};

const ADVICE: &str =
    "Drag a piece to move it. Drag with the right button to draw an arrow. Press ? for the keys.";

const ENTERING: &str = "Type the moves below, as many at once as you like, or make them on the board. \
    Game details (Ctrl+D) has the names, the date and the result.";

/// For a board that the user has begun with: it has a position of theirs, or moves are being typed.
pub fn advice(ui: &mut Ui, is_typing: bool) {
    ui.add(Label::new(caption(if is_typing { ENTERING } else { ADVICE })).wrap());
}

pub fn show(ui: &mut Ui, can_continue: bool, out: &mut Output) {
    ui.spacing_mut().item_spacing = vec2(space::XS, space::XS + 2.0);
    ui.spacing_mut().button_padding.x = space::XS;
    let whole = vec2(ui.available_width(), CONTROL_HEIGHT + space::XS);
    let half = vec2((whole.x - space::XS) / 2.0, whole.y);
    let mut button = |ui: &mut Ui, size, button: Button, command| {
        if ui.add_sized(size, button).clicked() {
            out.run(command);
        }
    };
    let new_game = primary(ui, "New game…");
    button(ui, whole, new_game, Command::Show(Page::NewGame));
    if can_continue {
        button(ui, whole, Button::new("Continue your game"), Command::Continue);
    }
    ui.horizontal(|ui| {
        button(ui, half, Button::new("Open a file…"), Command::Open);
        button(ui, half, Button::new("Paste FEN/PGN"), Command::Paste);
    });
    advice(ui, false);
}
