//! A position that is being played out: its lesson, how it is going, and what can be done next.

use egui::{Button, Label, Response, RichText, Sides, Ui};
use tabiya_core::{Color, NodeId, Status};
use tabiya_study::endgame::{End, Goal, HOLD_MOVES, Practice, Question, Stage, Variant};

use super::banner::offer;
use crate::model::board::BoardAction;
use crate::model::board::endgame::EndgameAction;
use crate::model::board::ending::Reason;
use crate::model::moves::{move_at, numbered};
use crate::ui::theme::{Palette, space};
use crate::ui::widgets::{Icon, caption, choice_button, icon_button, strong};
use crate::ui::{Output, View, announce};

const RESTART: BoardAction = BoardAction::Endgame(EndgameAction::Restart);
const LEAVE: BoardAction = BoardAction::Endgame(EndgameAction::Leave);

pub fn show(ui: &mut Ui, practice: &Practice, view: View, out: &mut Output) {
    let title = practice.lesson().map_or("Play it out", |lesson| lesson.title);
    let heading = |ui: &mut Ui| ui.add(Label::new(RichText::new(title).heading()).wrap());
    let close = |ui: &mut Ui| icon_button(ui, Icon::X, "Stop playing it out");
    if Sides::new().shrink_left().show(ui, heading, close).1.clicked() {
        out.on_board(LEAVE);
    }
    if let Some(lesson) = practice.lesson() {
        say(ui, lesson.text);
    }
    ui.separator();
    match practice.stage() {
        Stage::Waiting(_) | Stage::Asking => task(ui, practice, out),
        Stage::Stopped(slip) => {
            announce(&say(ui, strong(slip.verdict()).color(Palette::of(ui).danger)));
            say(ui, slip.explanation());
            let back = ("Take it back", BoardAction::TakeBack);
            match practice.can_play_on() {
                true => offer(ui, [back, ("Play on", BoardAction::PlayOn)], out),
                false => offer(ui, [back], out),
            };
        }
        Stage::Done(end) => done(ui, practice, *end, out),
    }
    if practice.lesson().is_some() {
        variants(ui, view, out);
    }
    moves(ui, view);
}

fn task(ui: &mut Ui, practice: &Practice, out: &mut Output) {
    let user = practice.user();
    let goal = match (practice.question(), practice.goal()) {
        (Some(Question::Fresh(..)), _) => "Finding a position…".to_owned(),
        (_, None) => "Working it out…".to_owned(),
        (_, Some(Goal::Win)) => format!("Win with {user}."),
        (_, Some(Goal::Hold)) => format!("Hold the draw with {user}."),
        (_, Some(Goal::Resist)) => format!("{user} is worse. Resist for as long as you can."),
    };
    announce(&say(ui, strong(goal)));
    say(ui, caption(progress(practice)));
    ui.horizontal_wrapped(|ui| {
        for (name, applies, action) in [
            ("Hint", practice.has_hints(), BoardAction::Hint),
            ("Undo", practice.can_take_back(), BoardAction::TakeBack),
            ("Restart", practice.can_take_back(), RESTART),
        ] {
            if ui.add_enabled(applies, Button::new(name)).clicked() {
                out.on_board(action);
            }
        }
    });
}

fn progress(practice: &Practice) -> String {
    let Some(standing) = practice.standing() else { return "One moment…".into() };
    let mate = standing.exact.map(|outcome| (outcome, outcome.moves_to_mate()));
    let mut text = match (mate, practice.goal()) {
        (Some((outcome, Some(moves))), _)
            if outcome.may_exceed_fifty_moves(&practice.position()) =>
        {
            format!("Mate in {moves} with best play, if the 50-move rule allows.")
        }
        (Some((_, Some(moves))), _) => format!("Mate in {moves} with best play."),
        (Some(_), _) => "A draw with best play.".into(),
        (None, _) => "Judged by the engine.".into(),
    };
    if practice.goal() == Some(Goal::Hold) && !practice.plays_to_the_end() {
        text += &format!(" {} of {HOLD_MOVES} moves held.", practice.own_moves());
    }
    text
}

fn done(ui: &mut Ui, practice: &Practice, end: End, out: &mut Output) {
    let (palette, moves) = (Palette::of(ui), practice.own_moves());
    let has_succeeded = practice.has_succeeded() == Some(true);
    let (headline, detail) = match end {
        End::Over(Status::Checkmate) if has_succeeded => (
            "You won",
            match practice.par() {
                Some(par) if usize::from(par) < moves => {
                    format!("Mate in {moves} moves. Best play needs {par}.")
                }
                Some(_) => format!("Mate in {moves}, as fast as can be."),
                None => format!("Mate in {moves}."),
            },
        ),
        End::Over(Status::Checkmate) => ("You lost", "Checkmate.".into()),
        End::Over(status) if has_succeeded => {
            ("You held the draw", format!("{}.", Reason::Rule(status)))
        }
        End::Over(status) => ("Only a draw", format!("{}.", Reason::Rule(status))),
        End::Converted => ("You won", "The rest is easy.".into()),
        End::Held => ("You held the draw", "There is no way through.".into()),
        End::SlippedEarlier => (
            "It has slipped away",
            "The engine sees only now that an earlier move was wrong.".into(),
        ),
    };
    let color = if has_succeeded { palette.good } else { palette.danger };
    announce(&say(ui, RichText::new(headline).heading().color(color)));
    say(ui, detail);
    let mut choices = match has_succeeded {
        true => vec![("Analyse", LEAVE), ("Again", RESTART)],
        false => vec![("Try again", RESTART), ("Undo", BoardAction::TakeBack), ("Analyse", LEAVE)],
    };
    choices.extend(practice.can_play_on().then_some(("Play on", BoardAction::PlayOn)));
    ui.horizontal_wrapped(|ui| {
        for (index, (name, action)) in choices.into_iter().enumerate() {
            if choice_button(ui, name, index == 0).clicked() {
                out.on_board(action);
            }
        }
    });
}

fn variants(ui: &mut Ui, view: View, out: &mut Output) {
    ui.separator();
    let fresh = Variant::Fresh(view.env.now.as_nanos() as u64);
    ui.horizontal_wrapped(|ui| {
        for (name, variant) in [
            ("New position", fresh),
            ("Mirrored", Variant::Mirrored),
            ("Colours swapped", Variant::ColorsSwapped),
        ] {
            if ui.button(name).clicked() {
                out.on_board(BoardAction::Endgame(EndgameAction::Vary(variant)));
            }
        }
    });
}

fn moves(ui: &mut Ui, view: View) {
    let game = view.document.game();
    let word = |node: NodeId| {
        let (before, mv) = move_at(game, node)?;
        let is_numbered = before.turn() == Color::White || game[node].ply() == 1;
        Some(if is_numbered { numbered(before, mv) } else { before.san(mv) })
    };
    let words: Vec<_> = game.path(view.document.cursor()).into_iter().filter_map(word).collect();
    if !words.is_empty() {
        ui.add_space(space::XS);
        say(ui, RichText::new(words.join(" ")).weak());
    }
}

fn say(ui: &mut Ui, text: impl Into<RichText>) -> Response {
    ui.add(Label::new(text.into()).wrap())
}
