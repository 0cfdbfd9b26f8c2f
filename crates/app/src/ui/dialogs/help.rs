//! The table of keys, and the about box.

use egui::{Context, Label, Sides, Ui};

use super::{body, dialog};
use crate::model::Model;
use crate::ui::command::{Command, KEYS};
use crate::ui::keys;
use crate::ui::theme::{size, space};
use crate::ui::widgets::caption;

const MOUSE: &str = "Right-drag draws an arrow and a right-click a circle: green, with Shift red, \
    with Alt blue, with both yellow. Draw one again to remove it. The wheel over the board steps through the moves.";

pub fn keys(ctx: &Context, model: &Model) -> bool {
    let mut commands: Vec<Command> = KEYS.iter().map(|&(command, ..)| command).collect();
    commands.dedup();
    dialog(ctx, "Keys", 600.0, |ui| {
        body(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0 * space::L;
            ui.columns(2, |columns| {
                for (ui, half) in
                    columns.iter_mut().zip(commands.chunks(commands.len().div_ceil(2)))
                {
                    ui.spacing_mut().item_spacing = egui::vec2(space::S, 0.0);
                    half.iter().for_each(|&command| key_row(ui, command, model));
                }
            });
            ui.add(Label::new(caption(MOUSE)).wrap());
        });
    })
}

fn key_row(ui: &mut Ui, command: Command, model: &Model) {
    let name = match command {
        Command::SwitchOpponent => "Person or computer",
        _ => command.name(model).trim_end_matches('…'),
    };
    let key = command.shortcut().map(|key| keys::label(ui.ctx(), key)).unwrap_or_default();
    let key = egui::RichText::new(key).font(crate::ui::theme::bold(size::SMALL));
    Sides::new().height(22.0).show(ui, |ui| ui.label(name), |ui| ui.label(key));
}

pub fn about(ctx: &Context, model: &Model) -> bool {
    dialog(ctx, "About Tabiya", 420.0, |ui| {
        ui.label(format!("Version {}", env!("CARGO_PKG_VERSION")));
        ui.add(
            Label::new(
                "Play, see what went wrong, understand why, and keep it. Tabiya works offline.",
            )
            .wrap(),
        );
        let games = format!("Your games are in {}", model.my_games().path().display());
        ui.add(Label::new(caption(games)).wrap().selectable(true));
        let credits = "Free software under the MIT or Apache 2.0 licence. Type: Noto Sans and \
            DejaVu. Icons: Lucide. Opening names: Lichess.";
        ui.add(Label::new(caption(credits)).wrap());
    })
}
