//! The one thing that needs the user's attention now, shown under the moves.

use std::time::Duration;

use egui::{Button, Label, ProgressBar, RichText, Ui};
use tabiya_core::{Color, GameResult};

use crate::model::document::Step;
use crate::model::ending::Ending;
use crate::model::moves::{move_at, numbered};
use crate::model::play::COUNTDOWN;
use crate::model::{Action, Model};
use crate::ui::command::{Command, is_paused};
use crate::ui::theme::{Palette, space};
use crate::ui::widgets::{caption, choice_button, strong};
use crate::ui::{Output, glyphs};

/// From this width on, the result and its buttons share a row.
const ONE_ROW_WIDTH: f32 = 340.0;

pub enum Banner {
    Resign,
    Reviewing(f32),
    Paused,
    Coach(Option<String>),
    DrawOffer(Color),
    Countdown(Duration),
    /// The user looks at an earlier move while the game goes on.
    Behind,
    Claim,
    Ended {
        ending: Ending,
        reviewed: bool,
    },
    /// The moves ahead branch.
    Fork,
}

pub fn current(model: &Model, resigning: bool, reviewed: bool) -> Option<Banner> {
    let cursor = model.document.cursor();
    let play = model.unfinished();
    resigning
        .then_some(Banner::Resign)
        .or_else(|| model.review_progress().map(Banner::Reviewing))
        .or_else(|| is_paused(model).then_some(Banner::Paused))
        .or_else(|| model.coach_warning().map(|verdict| Banner::Coach(verdict.sentence.clone())))
        .or_else(|| play.filter(|play| play.terms.people() == 2)?.draw_offer.map(Banner::DrawOffer))
        .or_else(|| model.countdown().map(Banner::Countdown))
        .or_else(|| (play?.live != cursor).then_some(Banner::Behind))
        .or_else(|| model.ending(cursor).map(|ending| Banner::Ended { ending, reviewed }))
        .or_else(|| model.can_claim_draw().then_some(Banner::Claim))
        .or_else(|| (model.document.node().children().len() > 1).then_some(Banner::Fork))
}

impl Banner {
    pub fn show(self, ui: &mut Ui, resigning: &mut bool, model: &Model, out: &mut Output) {
        ui.spacing_mut().item_spacing.y = space::XS;
        match self {
            Banner::Resign => {
                let who = model.acting_person().unwrap_or(Color::White);
                ui.label(strong(format!("Resign for {who}?")));
                let choices = [("Yes, resign", Action::Resign), ("Play on", Action::Tick)];
                *resigning = !offer(ui, choices, out);
            }
            Banner::Reviewing(progress) => {
                egui::Sides::new().show(
                    ui,
                    |ui| ui.label(strong("Reviewing the game")),
                    |ui| ui.button("Cancel").clicked().then(|| out.act(Action::CancelReview)),
                );
                bar(ui, progress, "Review progress");
            }
            Banner::Paused => ask(ui, "Paused", [("Resume the game", Action::TogglePause)], out),
            Banner::Coach(reason) => {
                ui.label(strong("That is a blunder").color(Palette::of(ui).danger));
                if let Some(reason) = reason {
                    ui.add(Label::new(reason).wrap());
                }
                offer(ui, [("Take it back", Action::TakeBack), ("Play on", Action::PlayOn)], out);
            }
            Banner::DrawOffer(color) => {
                let answers = [("Accept", true), ("Decline", false)];
                let choices = answers.map(|(name, yes)| (name, Action::AnswerDrawOffer(yes)));
                ask(ui, &format!("{color} offers a draw"), choices, out);
            }
            Banner::Countdown(left) => {
                ui.label(format!("The computer moves in {} s", left.as_secs_f32().ceil()));
                bar(ui, left.div_duration_f32(COUNTDOWN), "Countdown");
            }
            Banner::Behind => {
                let live = model.play.as_ref().map_or(Step::End, |play| Step::To(play.live));
                ask(ui, "The game goes on", [("Back to the game", Action::Step(live))], out);
            }
            Banner::Claim => {
                ask(ui, "A draw can be claimed", [("Claim the draw", Action::OfferDraw)], out)
            }
            Banner::Ended { ending, reviewed } => ended(ui, &ending, reviewed, model, out),
            Banner::Fork => fork(ui, model, out),
        }
    }
}

fn ask<const N: usize>(
    ui: &mut Ui,
    question: &str,
    choices: [(&str, Action); N],
    out: &mut Output,
) {
    ui.label(strong(question));
    offer(ui, choices, out);
}

/// Buttons, of which the first is the expected one. Returns whether one was pressed.
pub fn offer<const N: usize>(ui: &mut Ui, choices: [(&str, Action); N], out: &mut Output) -> bool {
    let mut pressed = false;
    ui.horizontal_wrapped(|ui| {
        for (index, (name, action)) in choices.into_iter().enumerate() {
            if choice_button(ui, name, index == 0).clicked() {
                out.act(action);
                pressed = true;
            }
        }
    });
    pressed
}

fn bar(ui: &mut Ui, fraction: f32, name: &str) {
    let bar = ProgressBar::new(fraction).desired_height(space::XS).fill(Palette::of(ui).accent);
    ui.add(bar).accessible_name(name);
}

fn ended(ui: &mut Ui, ending: &Ending, reviewed: bool, model: &Model, out: &mut Output) {
    let score = match ending.result {
        GameResult::WhiteWins => "1–0",
        GameResult::BlackWins => "0–1",
        GameResult::Draw | GameResult::Unfinished => "½–½",
    };
    let review = (!reviewed && model.can_review()).then_some(("Review", Command::Review));
    let rematch = model.terms().map(|_| ("Rematch", Command::Rematch));
    let mut buttons = |ui: &mut Ui| {
        let mut commands: Vec<_> = review.into_iter().chain(rematch).enumerate().collect();
        if ui.layout().prefer_right_to_left() {
            commands.reverse();
        }
        for (index, (name, command)) in commands {
            if choice_button(ui, name, index == 0).clicked() {
                out.run(command);
            }
        }
    };
    let words = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add(
            Label::new(RichText::new(format!("{}  {score}", ending.headline())).heading()).extend(),
        );
        if !ending.reason.is_empty() {
            ui.add(Label::new(RichText::new(&ending.reason).weak()).wrap());
        }
    };
    if ui.available_width() >= ONE_ROW_WIDTH {
        egui::Sides::new().height(44.0).shrink_left().show(ui, |ui| ui.vertical(words), buttons);
    } else {
        ui.vertical(words);
        if review.or(rematch).is_some() {
            ui.horizontal(&mut buttons);
        }
    }
}

fn fork(ui: &mut Ui, model: &Model, out: &mut Output) {
    let document = &model.document;
    ui.spacing_mut().button_padding.x = space::S;
    ui.spacing_mut().item_spacing.x = space::XS;
    ui.horizontal_wrapped(|ui| {
        ui.label(caption("Next"));
        for &child in document.node().children() {
            let Some((before, mv)) = move_at(document.game(), child) else { continue };
            let name = glyphs::annotated(before.san(mv), &document.game()[child].notes().nags);
            let button = ui.add(Button::selectable(document.next() == Some(child), name));
            if button.accessible_name(format!("Go on with {}", numbered(before, mv))).clicked() {
                out.act(Action::Step(Step::To(child)));
            }
        }
    });
}
