//! The card for the current move of a reviewed game: what it was, why, and what to do about it.

use egui::{Button, Label, RichText, Ui, vec2};
use tabiya_ai::review::{Judged, Judgement, Summary};
use tabiya_core::{Game, NodeId};

use crate::model::board::BoardAction;
use crate::model::board::exercise::{ExerciseAction, is_mistake};
use crate::model::document::Step;
use crate::model::moves::{move_at, numbered};
use crate::model::terms::Terms;
use crate::ui::theme::{self, Palette, size, space};
use crate::ui::widgets::primary;
use crate::ui::{Output, View, announce, glyphs};

/// Room for two lines of reason is always kept, so that the buttons mostly stay put.
const REASON_HEIGHT: f32 = 38.0;
const LONGEST_REASON: usize = 280;

pub fn show(ui: &mut Ui, summary: &Summary, view: View, out: &mut Output) {
    let (game, cursor) = (view.document.game(), view.document.cursor());
    let node = move_in_question(game, cursor);
    let judged = summary.judged.iter().find(|judged| judged.node == node);
    let name = move_at(game, node).map(|(before, mv)| numbered(before, mv));
    let (headline, reason) = match (name, judged) {
        (Some(name), Some(judged)) => {
            (format!("{name} {}", in_words(judged.judgement)), reason(game, judged))
        }
        (Some(name), None) => (name, "The review has nothing against this move.".into()),
        (None, _) => ("The game is reviewed".into(), "Go through the mistakes one by one.".into()),
    };
    let palette = Palette::of(ui);
    let tone =
        judged.map_or(palette.text, |judged| glyphs::judgement_color(judged.judgement, palette));
    ui.spacing_mut().item_spacing = vec2(space::XS, 2.0);
    ui.spacing_mut().button_padding.x = space::XS + 1.0;
    ui.add(
        Label::new(RichText::new(headline).font(theme::bold(size::BODY + 2.0)).color(tone))
            .truncate(),
    );
    ui.vertical(|ui| {
        ui.set_min_height(REASON_HEIGHT);
        announce(&ui.add(Label::new(reason).wrap()));
    });
    ui.add_space(2.0);

    let better = judged.and_then(|judged| better_line(game, judged));
    let next = next_mistake(summary, node, view);
    let text = |name: &str| {
        RichText::new(name).size(if ui.available_width() < 280.0 {
            size::SMALL
        } else {
            size::BODY
        })
    };
    let line = match node == cursor {
        true => (Button::new(text("Show line")), better.map(BoardAction::ShowLine)),
        false => (Button::new(text("Go back")), Some(BoardAction::Look(Step::To(node)))),
    };
    let again = judged
        .filter(|it| it.better.is_some())
        .map(|it| ExerciseAction::Begin(it.color, Some(node)));
    let buttons = [
        line,
        (Button::new(text("Try again")), again.map(BoardAction::Exercise)),
        (primary(ui, text("Next mistake")), next.map(|node| BoardAction::Look(Step::To(node)))),
    ];
    ui.horizontal_wrapped(|ui| {
        for (button, action) in buttons {
            if ui.add_enabled(action.is_some(), button).clicked() {
                action.into_iter().for_each(|action| out.on_board(action));
            }
        }
    });
}

/// The main line's move at the cursor or, in a variation, the one that it is an alternative to.
fn move_in_question(game: &Game, cursor: NodeId) -> NodeId {
    let leaves =
        game.path(cursor).into_iter().zip(game.main_line()).find(|(taken, main)| taken != main);
    leaves.map_or(cursor, |(_, main)| main)
}

fn in_words(judgement: Judgement) -> &'static str {
    match judgement {
        Judgement::Inaccuracy => "is an inaccuracy",
        Judgement::Mistake => "is a mistake",
        Judgement::Blunder => "is a blunder",
        Judgement::MissedMate => "misses a mate",
        Judgement::OnlyMove => "is the only move",
    }
}

/// The move's comment from the review's verdict on, which the headline has already.
fn reason(game: &Game, judged: &Judged) -> String {
    let comment = &game[judged.node].notes().comment;
    let reason = comment
        .split_once(&format!("{}. ", judged.judgement))
        .map_or(&comment[..], |(_, rest)| rest);
    let better =
        judged.better.zip(move_at(game, judged.node)).map(|(mv, (before, _))| before.san(mv));
    match better {
        Some(better) if reason.trim().is_empty() => format!("{better} was better."),
        _ => reason
            .chars()
            .take(LONGEST_REASON)
            .chain(reason.chars().nth(LONGEST_REASON).map(|_| '…'))
            .collect(),
    }
}

fn better_line(game: &Game, judged: &Judged) -> Option<NodeId> {
    let siblings = game[game[judged.node].parent()?].children();
    siblings
        .iter()
        .copied()
        .find(|&other| other != judged.node && game[other].mv() == judged.better)
}

/// The next after `node`, and round again. In a game against the computer, the user's own.
fn next_mistake(summary: &Summary, node: NodeId, view: View) -> Option<NodeId> {
    let game = view.document.game();
    let user = Terms::of(game, view.settings).and_then(|terms| terms.lone_person());
    let counts = |it: &&Judged| is_mistake(it) && user.is_none_or(|user| it.color == user);
    let mistakes = summary.judged.iter().filter(counts).map(|judged| judged.node);
    let later = mistakes.clone().find(|&other| game[other].ply() > game[node].ply());
    later.or(mistakes.take(1).find(|&first| first != view.document.cursor()))
}
