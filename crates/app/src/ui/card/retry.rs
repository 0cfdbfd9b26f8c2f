//! "Try again". It takes the place of the move list, which would give the answer away.

use egui::{Label, Sides, Ui};
use tabiya_ai::review::Judgement;

use super::banner::offer;
use crate::model::moves::{move_at, numbered};
use crate::model::retry::{Retry, RetryAction, Stage};
use crate::model::{Action, Model};
use crate::ui::Output;
use crate::ui::theme::Palette;
use crate::ui::widgets::{Icon, caption, icon_button, strong};

pub fn show(ui: &mut Ui, retry: &Retry, model: &Model, out: &mut Output) {
    let act = Action::Retry;
    let total = retry.mistakes.len();
    Sides::new().show(
        ui,
        |ui| {
            ui.heading("Try again");
            ui.label(caption(format!("{} of {total}", total.min(retry.index + 1))));
        },
        |ui| {
            icon_button(ui, Icon::X, "Close the exercise")
                .clicked()
                .then(|| out.act(act(RetryAction::Close)))
        },
    );
    let game = model.document.game();
    let Some((mistake, (before, played))) =
        retry.mistake().and_then(|m| Some((m, move_at(game, m.node)?)))
    else {
        say(ui, format!("That was the last. You found {} of {total}.", retry.solved));
        offer(ui, [("Back to the review", act(RetryAction::Close))], out);
        return;
    };

    let palette = Palette::of(ui);
    let onward = if retry.index + 1 < total { "Next" } else { "Finish" };
    let (next, answer) =
        ((onward, act(RetryAction::Next)), ("Show the answer", act(RetryAction::ShowAnswer)));
    match &retry.stage {
        Stage::Looking => {
            let fault = match mistake.judgement {
                Judgement::Blunder => "was a blunder",
                Judgement::MissedMate => "missed a mate",
                _ => "was a mistake",
            };
            ui.label(strong(format!("{} {fault}.", numbered(before, played))));
            say(ui, format!("Find a better move for {}.", retry.color));
            offer(ui, [("Give a hint", Action::Hint), answer, ("Skip", next.1)], out);
        }
        Stage::Judging(mv) => say(ui, format!("Checking {}…", before.san(*mv))),
        Stage::Wrong { mv, reason, .. } => {
            ui.label(
                strong(format!("There is better than {}.", before.san(*mv))).color(palette.danger),
            );
            reason.iter().for_each(|reason| say(ui, reason.clone()));
            offer(ui, [("Try another move", act(RetryAction::Again)), answer], out);
        }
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
