//! Where the game on the board left the user's repertoire, and who left it.

use egui::{Label, RichText, Ui};
use tabiya_ai::review::Summary;
use tabiya_core::{Move, NodeId};
use tabiya_study::history::Source;
use tabiya_study::moves::numbered;
use tabiya_study::repertoire::{Departure, Player, Repertoire};

use crate::model::Action;
use crate::model::board::BoardAction;
use crate::model::document::Step;
use crate::model::training::{Training, TrainingAction, users_side};
use crate::ui::theme::{size, space};
use crate::ui::{Output, View};

pub struct Note {
    text: String,
    node: NodeId,
    /// The line by which the repertoire would cover the game one move further.
    addition: Option<(Source, Vec<Move>)>,
}

impl Note {
    /// `None` unless the game is the user's, and goes through one of their repertoires and out.
    pub fn of(view: View, training: &Training) -> Option<Note> {
        let game = view.document.game();
        let color = users_side(game, view.settings)?;
        let (repertoire, left) = Repertoire::closest(&training.trainer().repertoires, game, color)?;
        let Departure { node, by, position, mv, expected, .. } = left?;
        let (name, played) = (repertoire.name(), numbered(&position, &[mv]));
        let expected: Vec<_> = expected.into_iter().map(|mv| position.san(mv)).collect();
        let is_slip = by == Player::User && !expected.is_empty();
        let text = match by {
            _ if is_slip => {
                format!("You left {name} with {played}. It has {}.", expected.join(" or "))
            }
            Player::User => format!("{name} ends before your {played}."),
            Player::Opponent => format!("Your opponent left {name} with {played}."),
        };
        let addition = (!is_slip).then(|| {
            let own = if by == Player::User {
                Some(node)
            } else {
                game[node].children().first().copied()
            };
            let mut moves = game.moves_to(own.unwrap_or(node));
            // Where the review knows better than the user did, its move is the one to learn.
            let judged = Summary::of(game).into_iter().flat_map(|summary| summary.judged);
            let better = judged.filter(|it| Some(it.node) == own).find_map(|it| it.better);
            if let Some((last, better)) = moves.last_mut().zip(better) {
                *last = better;
            }
            (repertoire.source().clone(), moves)
        });
        Some(Note { text, node, addition })
    }

    pub fn show(&self, ui: &mut Ui, view: View, out: &mut Output) {
        let small = |text: &str| RichText::new(text).size(size::SMALL);
        ui.spacing_mut().interact_size.y = 0.0;
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().item_spacing.x = space::S;
        ui.horizontal_wrapped(|ui| {
            ui.add(Label::new(small(&self.text)).wrap());
            if ui.link(small("Go there")).clicked() {
                out.on_board(BoardAction::Look(Step::To(self.node)));
            }
            let Some((source, moves)) = &self.addition else { return };
            let start = *view.document.game().start();
            if ui.link(small("Add it")).on_hover_text(numbered(&start, moves)).clicked() {
                out.act(Action::Training(TrainingAction::AddLine(
                    source.clone(),
                    start,
                    moves.clone(),
                )));
            }
        });
    }
}
