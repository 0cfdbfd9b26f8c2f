//! "Try again". It takes the place of the move list, which would give the answer away.

use egui::{Label, Sides, Ui};
use tabiya_ai::review::Judgement;

use super::banner::offer;
use crate::model::board::BoardAction;
use crate::model::board::exercise::{Exercise, ExerciseAction, Stage};
use crate::model::moves::{move_at, numbered};
use crate::ui::Output;
use crate::ui::View;
use crate::ui::theme::Palette;
use crate::ui::widgets::{Icon, caption, icon_button, strong};

pub fn show(ui: &mut Ui, exercise: &Exercise, view: View, out: &mut Output) {
    let act = BoardAction::Exercise;
    let total = exercise.mistakes.len();
    Sides::new().show(
        ui,
        |ui| {
            ui.heading("Try again");
            ui.label(caption(format!("{} of {total}", total.min(exercise.index + 1))));
        },
        |ui| {
            icon_button(ui, Icon::X, "Close the exercise")
                .clicked()
                .then(|| out.on_board(act(ExerciseAction::Close)))
        },
    );
    let game = view.document.game();
    let Some((mistake, (before, played))) =
        exercise.mistake().and_then(|m| Some((m, move_at(game, m.node)?)))
    else {
        say(ui, format!("That was the last. You found {} of {total}.", exercise.solved));
        offer(ui, [("Back to the review", act(ExerciseAction::Close))], out);
        return;
    };

    let palette = Palette::of(ui);
    let onward = if exercise.index + 1 < total { "Next" } else { "Finish" };
    let (next, answer) =
        ((onward, act(ExerciseAction::Next)), ("Show the answer", act(ExerciseAction::ShowAnswer)));
    match &exercise.stage {
        Stage::Looking | Stage::Refuted { .. } => {
            let fault = match mistake.judgement {
                Judgement::Blunder => "was a blunder",
                Judgement::MissedMate => "missed a mate",
                Judgement::Inaccuracy => "was an inaccuracy",
                _ => "was a mistake",
            };
            ui.label(strong(format!("{} {fault}.", numbered(before, played))));
            say(ui, format!("Find a better move for {}.", exercise.color));
            if let Some(wrong) = &exercise.wrong {
                let san = before.san(wrong.mv);
                let verdict = match wrong.was_played {
                    true => format!("{san} is the move of the game."),
                    false => format!("There is better than {san}."),
                };
                crate::ui::announce(
                    &ui.add(Label::new(strong(verdict).color(palette.danger)).wrap()),
                );
                wrong.reason.iter().for_each(|reason| say(ui, reason.clone()));
            }
            offer(ui, [("Give a hint", BoardAction::Hint), answer, ("Skip", next.1)], out);
        }
        Stage::Judging(mv) => say(ui, format!("Checking {}…", before.san(*mv))),
        Stage::Solved(mv) => {
            let praise =
                if mistake.better == Some(*mv) { "is the best move" } else { "is good too" };
            ui.label(strong(format!("Yes, {} {praise}.", before.san(*mv))).color(palette.good));
            offer(ui, [next], out);
        }
        Stage::Shown(mv) => {
            ui.label(strong(format!("{} was best.", before.san(*mv))));
            offer(ui, [next], out);
        }
    }
}

fn say(ui: &mut Ui, text: String) {
    ui.add(Label::new(text).wrap());
}
