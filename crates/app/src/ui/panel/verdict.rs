//! The card for the current move of a reviewed game: what it was, why, and what to do about it.

use egui::text::LayoutJob;
use egui::{Button, Label, RichText, TextFormat, Ui, vec2};
use tabiya_ai::review::{Finding, Judgement};
use tabiya_core::{Game, NodeId};

use super::review::Reviewed;
use crate::model::board::BoardAction;
use crate::model::board::exercise::ExerciseAction;
use crate::model::board::review::ShownLine;
use crate::model::document::Step;
use crate::model::moves::{move_at, numbered};
use crate::ui::theme::{self, Palette, size, space};
use crate::ui::widgets::primary;
use crate::ui::{Output, View, announce, glyphs};

/// Room for this much text is always kept, in square points, so that the buttons mostly stay put.
const TEXT_AREA: f32 = 17_500.0;
const BUTTON_HEIGHT: f32 = 26.0;

struct Words {
    headline: String,
    reason: String,
    /// How other players would have fared.
    remark: Option<String>,
}

pub fn show(ui: &mut Ui, reviewed: &Reviewed, view: View, out: &mut Output) {
    let (game, cursor) = (view.document.game(), view.document.cursor());
    let node =
        view.board.shown_line().map_or_else(|| move_in_question(reviewed, view), |it| it.about);
    let finding = reviewed.findings.iter().find(|finding| finding.node == node);
    let is_overview = finding.is_none() && [NodeId::ROOT, view.document.main_end()].contains(&node);
    let words =
        if is_overview { overview(reviewed, game) } else { about_move(game, node, finding) };
    write(ui, words, finding.map(|it| it.judgement));

    let go_to = |node| BoardAction::Look(Step::To(node));
    let shown = view.board.shown_line();
    // The button of the line that the board is in leads back out of it.
    let line_button = |name, line: Option<ShownLine>| match line {
        Some(line) if Some(&line) == shown && cursor != node => ("Go back", Some(go_to(node))),
        line => (name, line.map(BoardAction::ShowLine)),
    };
    let lines = [
        match shown {
            None if cursor != node => ("Go back", Some(go_to(node))),
            _ => line_button("Show reply", finding.and_then(|it| ShownLine::punishing(game, it))),
        },
        line_button("Show best", finding.and_then(|it| ShownLine::better(game, it))),
    ];
    let again = finding.filter(|it| !it.better_line.is_empty());
    let again = again.map(|it| BoardAction::Exercise(ExerciseAction::Begin(it.color, Some(node))));
    let next = next_mistake(reviewed, game, node).filter(|&next| next != cursor);
    let onward = [("Try again", again), ("Next mistake", next.map(go_to))];

    ui.spacing_mut().item_spacing = vec2(space::XS, space::XS);
    ui.spacing_mut().button_padding = vec2(0.0, 0.0);
    ui.spacing_mut().interact_size.y = BUTTON_HEIGHT;
    let size = vec2((ui.available_width() - space::XS) / 2.0, BUTTON_HEIGHT);
    for (row, buttons) in [lines, onward].into_iter().enumerate() {
        ui.horizontal(|ui| {
            for (column, (name, action)) in buttons.into_iter().enumerate() {
                let button =
                    if (row, column) == (1, 1) { primary(ui, name) } else { Button::new(name) };
                if ui
                    .add_enabled_ui(action.is_some(), |ui| ui.add_sized(size, button))
                    .inner
                    .clicked()
                {
                    action.into_iter().for_each(|action| out.on_board(action));
                }
            }
        });
    }
}

fn write(ui: &mut Ui, Words { headline, reason, remark }: Words, judgement: Option<Judgement>) {
    let palette = Palette::of(ui);
    let tone = judgement.map_or(palette.text, |it| glyphs::judgement_color(it, palette));
    let mut text = LayoutJob::default();
    text.append(&reason, 0.0, TextFormat::simple(theme::regular(size::BODY), palette.text));
    if let Some(remark) = remark {
        text.append(
            &format!(" {remark}"),
            0.0,
            TextFormat::simple(theme::regular(size::BODY), palette.muted),
        );
    }
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.set_min_height(size::TITLE + space::S + TEXT_AREA / ui.available_width().max(1.0));
        let headline = RichText::new(headline).font(theme::bold(size::BODY + 2.0)).color(tone);
        announce(&ui.add(Label::new(headline).wrap()));
        announce(&ui.add(Label::new(text).wrap()));
    });
}

/// The main line's move at the cursor. In a variation, the move that the review gave it for, or
/// else the one that it is an alternative to.
fn move_in_question(reviewed: &Reviewed, view: View) -> NodeId {
    let (game, cursor) = (view.document.game(), view.document.cursor());
    let mut pairs = game.path(cursor).into_iter().zip(game.main_line());
    let Some((first, main)) = pairs.find(|(taken, main)| taken != main) else { return cursor };
    let gave_it = |finding: &&Finding| {
        let lines = [ShownLine::better(game, finding), ShownLine::punishing(game, finding)];
        lines.iter().flatten().any(|line| line.nodes.contains(&first))
    };
    reviewed.findings.iter().rfind(gave_it).map_or(main, |finding| finding.node)
}

fn overview(reviewed: &Reviewed, game: &Game) -> Words {
    let [white, black] =
        reviewed.summary.accuracy.map(|it| it.map_or("–".into(), |it| format!("{it:.0}%")));
    let headline = match reviewed.user {
        Some(user) => format!("Your accuracy: {}", [white, black][user.index()]),
        None => format!("White {white}, Black {black}"),
    };
    let mistakes = reviewed.by_avoidability();
    let first = mistakes.first().and_then(|it| Some((it.odds.is_some(), move_at(game, it.node)?)));
    let who = if reviewed.user.is_some() { "You made" } else { "The players made" };
    let reason = match first.map(|(has_odds, (before, mv))| (has_odds, numbered(before, mv))) {
        None => format!("{who} no mistakes or blunders."),
        Some((_, name)) if mistakes.len() == 1 => format!("{who} one serious error, {name}."),
        Some((has_odds, name)) => {
            let most = if has_odds { "most avoidable" } else { "worst" };
            format!("{who} {} serious errors. The {most} was {name}.", mistakes.len())
        }
    };
    Words { headline, reason, remark: None }
}

fn about_move(game: &Game, node: NodeId, finding: Option<&Finding>) -> Words {
    let played = move_at(game, node);
    let name = played.map(|(before, mv)| numbered(before, mv)).unwrap_or_default();
    let Some(finding) = finding else {
        let reason = match game[node].notes().eval {
            Some(_) => "The review has nothing against this move.",
            None => "This move is not reviewed.",
        };
        return Words { headline: name, reason: reason.into(), remark: None };
    };
    let verdict = match finding.judgement {
        Judgement::Inaccuracy => "is an inaccuracy",
        Judgement::Mistake => "is a mistake",
        Judgement::Blunder => "is a blunder",
        Judgement::MissedMate => "misses a mate",
        Judgement::OnlyMove => "is the only move",
    };
    // Another program's evaluations come without words, and the user may have rewritten ours.
    let reason = match played.zip(finding.better_line.first()) {
        _ if !finding.text.is_empty() => finding.text.clone(),
        Some(((before, _), &better)) => format!("{} was better.", before.san(better)),
        None if finding.judgement == Judgement::OnlyMove => "Anything else is much worse.".into(),
        None => format!("It costs {:.0} points of winning chances in 100.", finding.loss),
    };
    Words { headline: format!("{name} {verdict}"), reason, remark: finding.remark() }
}

/// The next after `node`, and round again.
fn next_mistake(reviewed: &Reviewed, game: &Game, node: NodeId) -> Option<NodeId> {
    let mut mistakes = reviewed.mistakes().map(|finding| finding.node);
    let later = mistakes.clone().find(|&other| game[other].ply() > game[node].ply());
    later.or(mistakes.next())
}
