//! The card beside the board: the moves, and above and below them whatever is in use.

mod annotate;
mod banner;
mod graph;
mod lines;
mod move_entry;
mod retry;
mod review;
mod thinking;
mod toolbar;

use egui::{CentralPanel, Frame, Label, Panel, ScrollArea, Ui};
use tabiya_ai::opening;
use tabiya_ai::review::Summary;
use tabiya_core::NodeId;

use self::annotate::Annotate;
use self::banner::Banner;
use self::move_entry::MoveEntry;
use super::move_list::MoveList;
use super::theme::space;
use super::widgets::{caption, card};
use super::{Memo, Output};
use crate::model::Model;
use crate::model::document::Revision;

/// What the moves keep for themselves, however much else is open.
const ROOM_FOR_MOVES: f32 = 110.0;

#[derive(Default)]
pub struct Card {
    /// Open while the user annotates; it takes the place of the review.
    pub annotate: Option<Annotate>,
    pub move_entry: Option<MoveEntry>,
    /// The user pressed Resign and has yet to confirm it.
    pub resigning: bool,
    moves: MoveList,
    summary: Memo<Revision, Option<Summary>>,
    opening: Memo<(Revision, NodeId), Option<String>>,
}

impl Card {
    /// The game's review, unless it would spoil a game or an exercise.
    pub fn summary(&mut self, model: &Model) -> Option<&Summary> {
        let summary =
            self.summary.get(model.document.revision(), || Summary::of(model.document.game()));
        summary.as_ref().filter(|_| model.unfinished().is_none() && model.retry.is_none())
    }

    pub fn show(&mut self, ui: &mut Ui, model: &Model, out: &mut Output) {
        let panel = CentralPanel::no_frame().frame(card(ui).inner_margin(0));
        panel.show(ui, |ui| self.contents(ui, model, out));
    }

    fn contents(&mut self, ui: &mut Ui, model: &Model, out: &mut Output) {
        below(ui, "toolbar", |ui| toolbar::show(ui, self.annotate.is_some(), model, out));
        self.move_entry.take_if(|entry| !below(ui, "move entry", |ui| entry.show(ui, model, out)));
        if let Some(exercise) = &model.retry {
            let panel = CentralPanel::no_frame().frame(Frame::new().inner_margin(space::M));
            panel.show(ui, |ui| retry::show(ui, exercise, model, out));
            return;
        }
        if model.aids.lines {
            above(ui, "lines", |ui| lines::show(ui, model, out));
        }
        if let Some((color, thought)) = thinking::latest(model) {
            above(ui, "thinking", |ui| thinking::show(ui, color, thought));
        }
        above(ui, "opening", |ui| self.opening(ui, model));
        self.drawer(ui, model, out);

        self.resigning &= model.acting_person().is_some();
        let cramped = ui.available_height() < 2.0 * ROOM_FOR_MOVES;
        match banner::current(model, self.resigning, self.summary(model).is_some()) {
            Some(Banner::Fork) if cramped => {}
            Some(banner) => {
                below(ui, "banner", |ui| banner.show(ui, &mut self.resigning, model, out))
            }
            None => {}
        }
        CentralPanel::no_frame().show(ui, |ui| self.moves.show(ui, model, out));
    }

    /// The annotation tools, or else the review.
    fn drawer(&mut self, ui: &mut Ui, model: &Model, out: &mut Output) {
        let room = ui.available_height() - ROOM_FOR_MOVES - 2.0 * space::S;
        if self.annotate.is_some() {
            let room = room.max(ROOM_FOR_MOVES);
            let scroll = ScrollArea::vertical().max_height(room).min_scrolled_height(room);
            self.annotate.take_if(|tools| {
                !below(ui, "annotate", |ui| scroll.show(ui, |ui| tools.show(ui, model, out)).inner)
            });
        } else if let Some(summary) = self.summary(model) {
            below(ui, "review", |ui| review::show(ui, room, summary, model, out));
        }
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
        ui.add(Label::new(caption(name.as_deref().unwrap_or(unnamed))).truncate());
    }
}

fn above<T>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> T) -> T {
    section(Panel::top(name)).show(ui, contents).inner
}

fn below<T>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> T) -> T {
    section(Panel::bottom(name)).show(ui, contents).inner
}

/// A part of the card that is as tall as its contents.
fn section(panel: Panel) -> Panel {
    panel.resizable(false).min_size(0.0).frame(Frame::new().inner_margin(space::S))
}
