//! The one thing that needs the user's attention now.

use std::time::Duration;

use egui::{Button, Label, ProgressBar, RichText, Ui};
use tabiya_core::{Color, GameResult};

use crate::model::Action;
use crate::model::board::BoardAction;
use crate::model::board::ending::Ending;
use crate::model::board::play::COUNTDOWN;
use crate::model::boards::BoardsAction;
use crate::model::document::Step;
use crate::model::moves::{move_at, numbered};
use crate::model::record::rating_text;
use crate::ui::command::Command;
use crate::ui::theme::{self, Palette, space};
use crate::ui::widgets::{caption, choice_button, primary, primary_button, strong};
use crate::ui::{Output, View, announce, glyphs};
use crate::words;

const UNRATING: &str = "Playing on from here makes the game unrated.";

pub enum Banner {
    Resign,
    Unrating,
    Reviewing(f32),
    Paused,
    Coach(Option<String>),
    DrawOffer(Color),
    Countdown(Duration),
    /// The user looks at an earlier move while the game goes on.
    Behind,
    /// The user has taken moves back in a rated game.
    TakenBack,
    Claim,
    Ended(Ending),
    /// A game that was left unfinished here is open in a tab.
    Interrupted,
}

impl Banner {
    pub fn current(view: View, resigning: bool) -> Option<Banner> {
        let View { board, document, settings, env } = view;
        let (play, cursor) = (board.unfinished(), document.cursor());
        // The result stays in view while a finished game is browsed in Play.
        let is_over = board.play().is_some_and(|play| play.is_over());
        let end = if is_over { document.main_end() } else { cursor };
        resigning
            .then_some(Banner::Resign)
            .or_else(|| play?.unrating.as_ref().map(|_| Banner::Unrating))
            .or_else(|| board.review_progress().map(Banner::Reviewing))
            .or_else(|| board.is_paused().then_some(Banner::Paused))
            .or_else(|| {
                board.coach_warning().map(|verdict| Banner::Coach(verdict.sentence.clone()))
            })
            .or_else(|| {
                play.filter(|play| play.terms.people() == 2)?.draw_offer.map(Banner::DrawOffer)
            })
            .or_else(|| board.countdown(env).map(Banner::Countdown))
            .or_else(|| (play?.live != cursor).then_some(Banner::Behind))
            .or_else(|| is_about_to_unrate(view).then_some(Banner::TakenBack))
            .or_else(|| board.ending(end, settings).map(Banner::Ended))
            .or_else(|| board.can_claim_draw().then_some(Banner::Claim))
            .or_else(|| board.interrupted(settings).map(|_| Banner::Interrupted))
    }

    /// Whether it stands above the moves. What comes and goes with a click stands below them, so that
    /// they stay under the pointer.
    pub fn leads(&self, view: View) -> bool {
        match self {
            Banner::Ended(_) => view.board.play().is_some(),
            Banner::Reviewing(_) | Banner::Paused | Banner::Coach(_) | Banner::Interrupted => true,
            _ => false,
        }
    }

    pub fn show(self, ui: &mut Ui, resigning: &mut bool, view: View, out: &mut Output) {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(space::XS);
        match self {
            Banner::Resign => {
                let who = view.board.acting_person().unwrap_or(Color::White);
                let choices =
                    [("Yes, resign", BoardAction::Resign), ("Play on", BoardAction::PlayOn)];
                *resigning = !ask(ui, &format!("Resign for {who}?"), choices, out);
            }
            Banner::Unrating => {
                let choices = [("Go ahead", true), ("Keep it rated", false)];
                let choices = choices.map(|(name, yes)| (name, BoardAction::AnswerUnrating(yes)));
                ask(ui, "That makes the game unrated", choices, out);
            }
            Banner::Reviewing(progress) => {
                egui::Sides::new().show(
                    ui,
                    |ui| ui.label(strong("Reviewing the game")),
                    |ui| {
                        ui.button("Cancel")
                            .clicked()
                            .then(|| out.on_board(BoardAction::CancelReview))
                    },
                );
                bar(ui, progress, "Review progress");
            }
            Banner::Paused => {
                _ = ask(ui, "Paused", [("Resume the game", BoardAction::TogglePause)], out)
            }
            Banner::Coach(reason) => {
                ui.label(strong("That is a blunder").color(Palette::of(ui).danger));
                if let Some(reason) = reason {
                    ui.add(Label::new(reason).wrap());
                }
                offer(
                    ui,
                    [("Take it back", BoardAction::TakeBack), ("Play on", BoardAction::PlayOn)],
                    out,
                );
            }
            Banner::DrawOffer(color) => {
                let answers = [("Accept", true), ("Decline", false)];
                let choices = answers.map(|(name, yes)| (name, BoardAction::AnswerDrawOffer(yes)));
                ask(ui, &format!("{color} offers a draw"), choices, out);
            }
            Banner::Countdown(left) => {
                ui.label(format!("The computer moves in {} s", left.as_secs_f32().ceil()));
                bar(ui, left.div_duration_f32(COUNTDOWN), "Countdown");
                if is_about_to_unrate(view) {
                    ui.add(Label::new(caption(UNRATING).color(Palette::of(ui).warning)).wrap());
                }
            }
            Banner::Behind => {
                let live = view.board.play().map_or(Step::End, |play| Step::To(play.live));
                ask(ui, "The game goes on", [("Back to the game", BoardAction::Look(live))], out);
            }
            Banner::TakenBack => {
                _ = ask(ui, UNRATING, [("Back to the game", BoardAction::Step(Step::End))], out)
            }
            Banner::Claim => {
                _ = ask(
                    ui,
                    "A draw can be claimed",
                    [("Claim the draw", BoardAction::OfferDraw)],
                    out,
                )
            }
            Banner::Ended(ending) => ended(ui, &ending, view, out),
            Banner::Interrupted => {
                let resume = |ui: &mut Ui| primary_button(ui, "Resume").clicked();
                if egui::Sides::new().show(ui, |ui| ui.label(strong("Unfinished game")), resume).1 {
                    out.act(Action::Boards(BoardsAction::Resume(view.board.id())));
                }
                ui.add(Label::new(caption("A resumed game is not rated.")).wrap());
            }
        }
    }
}

fn is_about_to_unrate(view: View) -> bool {
    view.board.unfinished().is_some_and(|play| play.rated && play.live != view.document.main_end())
}

fn ask<const N: usize>(
    ui: &mut Ui,
    question: &str,
    choices: [(&str, BoardAction); N],
    out: &mut Output,
) -> bool {
    announce(&ui.add(Label::new(strong(question)).wrap()));
    offer(ui, choices, out)
}

/// Buttons, of which the first is the expected one. Returns whether one was pressed.
pub fn offer<const N: usize>(
    ui: &mut Ui,
    choices: [(&str, BoardAction); N],
    out: &mut Output,
) -> bool {
    let mut pressed = false;
    ui.horizontal_wrapped(|ui| {
        for (index, (name, action)) in choices.into_iter().enumerate() {
            if choice_button(ui, name, index == 0).clicked() {
                out.on_board(action);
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

fn ended(ui: &mut Ui, ending: &Ending, view: View, out: &mut Output) {
    let score = match ending.result {
        GameResult::WhiteWins => "1–0",
        GameResult::BlackWins => "0–1",
        GameResult::Draw | GameResult::Unfinished => "½–½",
    };
    let (palette, play, reason) = (Palette::of(ui), view.board.play(), ending.reason.to_string());
    let user = play.and_then(|play| play.terms.lone_person());
    let headline = words::headline(ending.result, user);
    let details =
        if reason.is_empty() { score.to_owned() } else { format!("{reason}  ·  {score}") };
    let Some(play) = play else {
        ui.horizontal_wrapped(|ui| (ui.label(strong(headline)), ui.weak(details)));
        return;
    };
    let has_won = user.is_some_and(|user| ending.result == GameResult::win(user));
    ui.vertical_centered(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.label(RichText::new(headline).font(theme::bold(26.0)).color(if has_won {
            palette.good
        } else {
            palette.text
        }));
        ui.add(Label::new(details).wrap());
        if let Some([before, after]) = play.rating_change {
            let change = after.rating.round() - before.rating.round();
            let tone = if change < 0.0 { palette.danger } else { palette.good };
            let change = format!("{change:+.0}").replace('-', "−");
            ui.label(
                strong(format!("Your rating: {} ({change})", rating_text(&after))).color(tone),
            )
            .on_hover_text("A question mark means that it rests on few games so far.");
        }
    });
    let size = |share: f32| egui::vec2((ui.available_width() - space::XS) * share, 34.0);
    let buttons = [
        (size(0.6), primary(ui, strong("Review")), Command::Review),
        (size(0.4), Button::new("Rematch"), Command::Rematch),
    ];
    ui.horizontal(|ui| {
        for (size, button, command) in buttons {
            if ui.add_sized(size, button).clicked() {
                out.run(command);
            }
        }
    });
}

/// The moves ahead, where they branch.
pub fn fork(ui: &mut Ui, view: View, out: &mut Output) {
    let document = view.document;
    ui.spacing_mut().button_padding.x = space::S;
    ui.spacing_mut().item_spacing.x = space::XS;
    ui.horizontal_wrapped(|ui| {
        ui.label(caption("Next"));
        for &child in document.node().children() {
            let Some((before, mv)) = move_at(document.game(), child) else { continue };
            let name = glyphs::annotated(before.san(mv), &document.game()[child].notes().nags);
            let button = ui.add(Button::selectable(document.next() == Some(child), name));
            if button.accessible_name(format!("Go on with {}", numbered(before, mv))).clicked() {
                out.on_board(BoardAction::Look(Step::To(child)));
            }
        }
    });
}
