//! A position that is being played out: how it is going, its lesson, and what can be done next.

use egui::{Button, Color32, Label, Response, RichText, Sides, TextWrapMode, Ui};
use tabiya_core::Status;
use tabiya_study::endgame::{End, Goal, HOLD_MOVES, Lesson, Practice, Question, Stage, Variant};
use tabiya_study::moves::numbered;

use super::{above, below, exact, scrolled};
use crate::model::board::BoardAction;
use crate::model::board::endgame::EndgameAction;
use crate::model::board::ending::Reason;
use crate::model::board::exercise::ExerciseAction;
use crate::ui::theme::{self, Palette, size, space};
use crate::ui::widgets::{Icon, caption, choice_button, icon_button};
use crate::ui::{Output, View, announce};

pub fn show(ui: &mut Ui, practice: &Practice, is_solving: bool, view: View, out: &mut Output) {
    above(ui, "practice", |ui| heading(ui, practice.lesson(), out));
    below(ui, "practice buttons", |ui| buttons(ui, practice, out));
    scrolled(ui, |ui| {
        ui.spacing_mut().item_spacing.y = space::XS + 2.0;
        let (headline, color, detail) = status(practice, Palette::of(ui));
        announce(&say(
            ui,
            RichText::new(headline).font(theme::bold(size::BODY + 2.0)).color(color),
        ));
        announce(&say(ui, detail));
        if let Some(lesson) = practice.lesson() {
            ui.separator();
            say(ui, lesson.text);
            variants(ui, view, out);
        }
        if !is_solving {
            exact::offer(ui, view, out);
        }
        if !practice.moves().is_empty() {
            say(ui, caption(numbered(practice.start(), practice.moves())));
        }
    });
}

fn heading(ui: &mut Ui, lesson: Option<&Lesson>, out: &mut Output) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let title = |ui: &mut Ui| ui.heading(lesson.map_or("Play it out", |lesson| lesson.title));
    let close = |ui: &mut Ui| icon_button(ui, Icon::X, "Stop playing it out").clicked();
    if Sides::new().shrink_left().wrap().show(ui, title, close).1 {
        out.on_board(BoardAction::Endgame(EndgameAction::Close));
    }
    if let Some(lesson) = lesson {
        let place = format!("{} of {}", lesson.index() + 1, Lesson::all().len());
        ui.add(Label::new(caption(format!("{place} · {}", lesson.chapter.title()))).truncate());
    }
}

/// The one thing to know just now, its colour, and a sentence on it.
fn status(practice: &Practice, palette: &Palette) -> (String, Color32, String) {
    let user = practice.user();
    // The engine's "about level" is no proof of a draw.
    let is_open =
        practice.moves_held().is_none() && practice.standing().is_none_or(|it| it.exact.is_none());
    let task = match (practice.stage(), practice.goal()) {
        (Stage::Stopped(slip), _) => return (slip.verdict(), palette.danger, slip.explanation()),
        (&Stage::Done(end), _) => {
            let has_succeeded = practice.has_succeeded() == Some(true);
            let (headline, detail) = outcome(practice, end, has_succeeded);
            let color = if has_succeeded { palette.good } else { palette.danger };
            return (headline.into(), color, detail);
        }
        (Stage::Waiting(Question::Fresh(..)), _) => "Finding a position…".into(),
        (_, None) => "Working it out…".into(),
        (_, Some(Goal::Win)) => format!("Win with {user}"),
        (_, Some(Goal::Hold)) if is_open => format!("Win or draw with {user}"),
        (_, Some(Goal::Hold)) => format!("Hold the draw with {user}"),
        (_, Some(Goal::Resist)) => format!("Resist with {user}"),
    };
    (task, palette.text, hint(practice).unwrap_or_else(|| progress(practice)))
}

/// The hint in words, which the board also shows.
fn hint(practice: &Practice) -> Option<String> {
    let (shape, position) = (practice.shape()?, practice.position());
    Some(match shape.is_circle() {
        true => {
            format!("Hint: move the {} on {}.", position.role_at(shape.from)?.name(), shape.from)
        }
        false => format!("Play {}.", position.san(practice.standing()?.best?)),
    })
}

fn progress(practice: &Practice) -> String {
    let Some(standing) = practice.standing() else { return "One moment…".into() };
    let Some(outcome) = standing.exact else {
        return match practice.moves_held() {
            Some(moves) => format!("{moves} of {HOLD_MOVES} moves held, as the engine sees it."),
            None => "The engine judges your moves.".into(),
        };
    };
    match (outcome.moves_to_mate(), practice.moves_held()) {
        (Some(moves), _) if outcome.may_exceed_fifty_moves(&practice.position()) => {
            format!("Mate in {moves} with best play, if the 50-move rule allows.")
        }
        (Some(moves), _) => format!("Mate in {moves} with best play."),
        (None, Some(moves)) => format!("{moves} of {HOLD_MOVES} moves held."),
        (None, None) => "A draw with best play.".into(),
    }
}

fn outcome(practice: &Practice, end: End, has_succeeded: bool) -> (&'static str, String) {
    let moves = practice.own_moves();
    let headline = match (end, has_succeeded) {
        (End::Over(Status::Checkmate) | End::Converted, true) => "You won",
        (End::Over(Status::Checkmate), false) => "You lost",
        (_, true) => "You held the draw",
        (End::SlippedEarlier, _) => "It has slipped away",
        (_, false) => "Only a draw",
    };
    let detail = match (end, practice.par().map(usize::from)) {
        (End::Over(Status::Checkmate), Some(par)) if has_succeeded && par < moves => {
            format!("Mate in {moves}. Best play needs {par}.")
        }
        (End::Over(Status::Checkmate), Some(_)) if has_succeeded => {
            format!("Mate in {moves}, as fast as can be.")
        }
        (End::Over(status), _) => format!("{}.", Reason::Rule(status)),
        (End::Converted, _) => "The rest is simple.".into(),
        (End::Held, _) => "They have no way through.".into(),
        (End::SlippedEarlier, _) => {
            "The engine sees only now that an earlier move was wrong.".into()
        }
    };
    (headline, detail)
}

fn buttons(ui: &mut Ui, practice: &Practice, out: &mut Output) {
    let restart = BoardAction::Endgame(EndgameAction::Restart);
    let analyse = ("Analyse", BoardAction::Endgame(EndgameAction::Analyse));
    let next =
        |name| practice.lesson().map(|_| (name, BoardAction::Exercise(ExerciseAction::Next)));
    let play_on = practice.can_play_on().then_some(("Play on", BoardAction::PlayOn));
    let undo = Some(("Undo", BoardAction::TakeBack));
    let choices = match (practice.stage(), practice.has_succeeded()) {
        (Stage::Stopped(_), _) => vec![Some(("Take it back", BoardAction::TakeBack)), play_on],
        (_, Some(true)) => vec![next("Next"), Some(analyse), Some(("Again", restart)), play_on],
        (_, Some(false)) => {
            vec![Some(("Again", restart)), undo, Some(analyse), play_on, next("Next")]
        }
        (_, None) => {
            vec![Some(("Hint", BoardAction::Hint)), undo, next("Skip").or(Some(("Again", restart)))]
        }
    };
    let is_under_way = matches!(practice.stage(), Stage::Waiting(_) | Stage::Asking);
    ui.spacing_mut().item_spacing = egui::Vec2::splat(space::XS);
    ui.horizontal_wrapped(|ui| {
        for (index, (name, action)) in choices.into_iter().flatten().enumerate() {
            let applies = match action {
                BoardAction::Hint => practice.has_hints(),
                BoardAction::TakeBack => practice.can_take_back(),
                _ => true,
            };
            let is_pressed = match applies {
                true => choice_button(ui, name, index == 0 && !is_under_way).clicked(),
                false => ui.add_enabled(false, Button::new(name)).clicked(),
            };
            if is_pressed {
                out.on_board(action);
            }
        }
    });
}

fn variants(ui: &mut Ui, view: View, out: &mut Output) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(space::M, 0.0);
        ui.spacing_mut().interact_size.y = space::L + space::XS;
        for (name, variant) in [
            ("New position", Variant::Fresh(view.env.now.as_nanos() as u64)),
            ("Mirror", Variant::Mirrored),
            ("Swap colours", Variant::ColorsSwapped),
        ] {
            // A link would break across two lines.
            let text = RichText::new(name).color(Palette::of(ui).link);
            if ui.add(Button::new(text).frame(false).wrap_mode(TextWrapMode::Extend)).clicked() {
                out.on_board(BoardAction::Endgame(EndgameAction::Vary(variant)));
            }
        }
    });
}

fn say(ui: &mut Ui, text: impl Into<RichText>) -> Response {
    ui.add(Label::new(text.into()).wrap())
}
