//! The column beside the board: the players, and between them the card with the moves.

mod annotate;
mod banner;
mod lines;
mod move_entry;
mod player;
mod retry;
mod review;
mod toolbar;

use egui::{CentralPanel, Frame, Label, Margin, Panel, RichText, ScrollArea, Ui};
use tabiya_ai::opening;
use tabiya_ai::review::Summary;
use tabiya_core::NodeId;

use self::annotate::Annotate;
use self::move_entry::MoveEntry;
use super::board::Board;
use super::move_list::MoveList;
use super::theme::{size, space};
use super::widgets::card;
use super::{Memo, Output};
use crate::model::Model;
use crate::model::document::Revision;

#[derive(Default)]
pub struct Side {
    /// Open while the user annotates; it takes the place of the review.
    pub annotate: Option<Annotate>,
    pub move_entry: Option<MoveEntry>,
    /// The user pressed Resign and has yet to confirm it.
    pub resigning: bool,
    review_folded: bool,
    moves: MoveList,
    summary: Memo<Revision, Option<Summary>>,
    opening: Memo<(Revision, NodeId), Option<String>>,
}

impl Side {
    /// The game's review, unless it would spoil a game or an exercise.
    pub fn summary(&mut self, model: &Model) -> Option<&Summary> {
        let summary =
            self.summary.get(model.document.revision(), || Summary::of(model.document.game()));
        summary.as_ref().filter(|_| model.unfinished().is_none() && model.retry.is_none())
    }

    pub fn show(&mut self, ui: &mut Ui, board: &mut Board, model: &Model, out: &mut Output) {
        let gap = space::S as i8;
        strip(Panel::top("far player"), Margin { bottom: gap, ..Margin::ZERO })
            .show(ui, |ui| player::show(ui, !model.bottom, board, model));
        strip(Panel::bottom("near player"), Margin { top: gap, ..Margin::ZERO })
            .show(ui, |ui| player::show(ui, model.bottom, board, model));
        CentralPanel::no_frame()
            .frame(card(ui).inner_margin(0))
            .show(ui, |ui| self.card(ui, model, out));
    }

    fn card(&mut self, ui: &mut Ui, model: &Model, out: &mut Output) {
        section(Panel::bottom("toolbar"))
            .show(ui, |ui| toolbar::show(ui, self.annotate.is_some(), model, out));
        if let Some(entry) = &mut self.move_entry
            && !section(Panel::bottom("move entry")).show(ui, |ui| entry.show(ui, model, out)).inner
        {
            self.move_entry = None;
        }
        if let Some(exercise) = &model.retry {
            let frame = Frame::new().inner_margin(space::M);
            CentralPanel::no_frame()
                .frame(frame)
                .show(ui, |ui| retry::show(ui, exercise, model, out));
            return;
        }
        if model.aids.lines {
            section(Panel::top("lines")).show(ui, |ui| lines::show(ui, model, out));
        }
        section(Panel::top("opening")).show(ui, |ui| self.opening(ui, model));
        self.drawer(ui, model, out);
        self.resigning &= model.acting_person().is_some();
        if let Some(banner) = banner::current(model, self.resigning, self.summary(model).is_some())
        {
            section(Panel::bottom("banner"))
                .show(ui, |ui| banner.show(ui, &mut self.resigning, model, out));
        }
        CentralPanel::no_frame().show(ui, |ui| self.moves.show(ui, model, out));
    }

    /// The annotation tools or the review, which leave the moves at least half of the room.
    fn drawer(&mut self, ui: &mut Ui, model: &Model, out: &mut Output) {
        let room = ui.available_height() / 2.0;
        let scroll = || ScrollArea::vertical().max_height(room).min_scrolled_height(room);
        if let Some(annotate) = &mut self.annotate {
            let panel = section(Panel::bottom("annotate"));
            if !panel
                .show(ui, |ui| scroll().show(ui, |ui| annotate.show(ui, model, out)).inner)
                .inner
            {
                self.annotate = None;
            }
            return;
        }
        let mut folded = self.review_folded;
        if let Some(summary) = self.summary(model) {
            section(Panel::bottom("review")).show(ui, |ui| {
                scroll().show(ui, |ui| review::show(ui, summary, &mut folded, model, out));
            });
        }
        self.review_folded = folded;
    }

    fn opening(&mut self, ui: &mut Ui, model: &Model) {
        let document = &model.document;
        let name = self.opening.get((document.revision(), document.cursor()), || {
            let opening = opening::of_line(document.game(), document.cursor())?;
            Some(format!("{}  {}", opening.eco, opening.name))
        });
        let unnamed = match &model.play {
            _ if document.game().is_chess960() => "Chess960",
            None => "Analysis board",
            Some(play) if play.terms.people() == 2 => "Two players",
            Some(_) => "Game against the computer",
        };
        let text = RichText::new(name.as_deref().unwrap_or(unnamed)).size(size::SMALL).weak();
        ui.add(Label::new(text).truncate());
    }
}

fn strip(panel: Panel, margin: Margin) -> Panel {
    section(panel).show_separator_line(false).frame(Frame::new().inner_margin(margin))
}

/// A part of the card that is as tall as its contents.
fn section(panel: Panel) -> Panel {
    panel.resizable(false).min_size(0.0).frame(Frame::new().inner_margin(space::S))
}
