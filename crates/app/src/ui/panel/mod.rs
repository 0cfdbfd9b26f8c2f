//! The panel beside the board: what needs attention, one of several tabs, and the buttons.

mod banner;
mod departure;
mod diagram;
mod endgame;
mod exact;
mod exercise;
mod explorer;
mod fen;
mod games;
mod graph;
mod lines;
mod move_entry;
mod notes;
mod review;
mod start;
mod thinking;
mod toolbar;
mod verdict;

use egui::{Align, Button, CentralPanel, Frame, Label, Layout, Panel, ScrollArea, Sides, Ui, vec2};
use tabiya_ai::opening;
use tabiya_ai::review::Summary;
use tabiya_core::{NodeId, Position};

use self::banner::Banner;
use self::explorer::ExplorerTab;
use self::fen::FenField;
use self::games::FileGames;
use self::move_entry::MoveEntry;
use self::notes::NotesTab;
use self::review::Reviewed;
use super::command::Command;
use super::move_list::MoveList;
use super::theme::{Palette, size, space};
use super::widgets::{caption, card};
use super::{Memo, Output, View, notices};
use crate::model::Model;
use crate::model::document::Revision;
use crate::model::library::List;

/// With less height than this left for a tab, what can be done without makes way.
const CRAMPED: f32 = 220.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Moves,
    Review,
    Explorer,
    Notes,
    /// The games of the board's file.
    Games,
}

impl Tab {
    fn name(self) -> &'static str {
        match self {
            Tab::Moves => "Moves",
            Tab::Review => "Review",
            Tab::Explorer => "Explorer",
            Tab::Notes => "Notes",
            Tab::Games => "Games",
        }
    }
}

#[derive(Default)]
pub struct SidePanel {
    /// The chosen tab in Play, and in Analyse.
    tabs: [Tab; 2],
    is_analysis: bool,
    move_entry: Option<MoveEntry>,
    /// The user pressed Resign and has yet to confirm it.
    resigning: bool,
    moves: MoveList,
    notes: NotesTab,
    fen: FenField,
    games: FileGames,
    departure: Memo<(Revision, u64), Option<departure::Note>>,
    reviewed: Memo<Revision, Option<Reviewed>>,
    explorer: ExplorerTab,
    /// How often the explorer had been called for.
    explorer_calls: u64,
    opening: Memo<(Revision, NodeId), Option<String>>,
    /// The file whose games the chosen tab last made way for.
    listed: Option<std::path::PathBuf>,
}

impl SidePanel {
    /// The game's review, unless it would spoil a game or an exercise.
    pub fn summary(&mut self, view: View) -> Option<&Summary> {
        self.reviewed(view).map(|reviewed| &reviewed.summary)
    }

    fn reviewed(&mut self, view: View) -> Option<&Reviewed> {
        let reviewed = self.reviewed.get(view.document.revision(), || Reviewed::of(view));
        reviewed.as_ref().filter(|_| view.board.is_analysis())
    }

    pub fn run(&mut self, command: Command) {
        match command {
            Command::Resign => self.resigning ^= true,
            Command::TypeMove => self.move_entry = Some(MoveEntry::default()),
            Command::Scoresheet => {
                (self.move_entry, self.tabs[1]) = (Some(MoveEntry::default()), Tab::Moves)
            }
            Command::Correct(_) => self.move_entry.iter_mut().for_each(MoveEntry::focus),
            Command::Review | Command::DeepReview => self.tabs[1] = Tab::Review,
            Command::Annotate => {
                self.tabs[usize::from(self.is_analysis)] = Tab::Notes;
                self.notes.focus();
            }
            _ => {}
        }
    }

    /// With a `second` column, the moves stay in the first and the other tabs go there.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        second: Option<Ui>,
        view: View,
        model: &Model,
        out: &mut Output,
    ) {
        self.is_analysis = view.board.is_analysis();
        let list = view.document.path().and_then(|path| model.library().list(path));
        let list = list.filter(|list| list.total() > 1);
        if let Some(setup) = view.board.diagram() {
            let lists_below = list.is_some() && second.is_none();
            column(ui, |ui| {
                notices::problems(ui, &view.env.notices, out);
                let height = ui.available_height() * if lists_below { 0.55 } else { 0.95 };
                above(ui, "diagram", |ui| diagram::show(ui, setup, height, view, out));
                lists_below.then(|| self.tabbed(ui, &[Tab::Games], list, view, model, out));
            });
            if let Some(mut ui) = second.filter(|_| list.is_some()) {
                column(&mut ui, |ui| self.tabbed(ui, &[Tab::Games], list, view, model, out));
            }
            return;
        }
        let list = list.filter(|_| self.is_analysis);
        self.follow_file(list.filter(|_| view.document.file().is_some()));
        let explorer = model.library().explorer();
        if std::mem::replace(&mut self.explorer_calls, explorer.calls()) != explorer.calls() {
            self.tabs[1] = Tab::Explorer;
        }
        self.moves.unknown = explorer.first_unknown(view.document);
        let mut tabs = vec![Tab::Moves, Tab::Review, Tab::Explorer, Tab::Notes, Tab::Games];
        tabs.retain(|tab| match tab {
            Tab::Moves => second.is_none(),
            Tab::Review | Tab::Explorer => self.is_analysis,
            Tab::Notes => true,
            Tab::Games => list.is_some(),
        });

        column(ui, |ui| {
            notices::problems(ui, &view.env.notices, out);
            below(ui, "toolbar", |ui| toolbar::show(ui, view.board, model, out));
            if view.board.correction().is_some() {
                self.move_entry.get_or_insert_with(MoveEntry::for_correction);
            }
            self.move_entry
                .take_if(|entry| !below(ui, "move entry", |ui| entry.show(ui, view, out)));
            if let Some(exercise) = view.board.exercise() {
                return exercise::show(ui, exercise, model.training(), out);
            }
            let solving = model.solver().solving();
            exact::solver(ui, solving, view, out);
            if let Some(practice) = view.board.practice() {
                return endgame::show(ui, practice, solving.is_some(), view, out);
            }
            self.cards(ui, view, out);
            match second {
                Some(_) => self.moves(ui, view, model, out),
                None => self.tabbed(ui, &tabs, list, view, model, out),
            }
        });
        if let Some(mut ui) = second {
            column(&mut ui, |ui| self.tabbed(ui, &tabs, list, view, model, out));
        }
    }

    /// Turns to a file's games when the file is opened.
    fn follow_file(&mut self, list: Option<&List>) {
        if let Some(list) = list.filter(|list| self.listed.as_ref() != Some(&list.path)) {
            self.listed = Some(list.path.clone());
            // A game that is opened from the explorer is explored further.
            if self.tabs[1] != Tab::Explorer {
                self.tabs[1] = Tab::Games;
            }
        }
    }

    /// What stands above the tabs: the engine, and the one thing that matters most just now.
    fn cards(&mut self, ui: &mut Ui, view: View, out: &mut Output) {
        if view.board.is_exact() {
            let room = ui.available_height();
            above(ui, "lines", |ui| exact::verdict(ui, room, view, out));
        } else if view.board.aids().lines {
            above(ui, "lines", |ui| lines::show(ui, view, out));
        }
        if let Some((color, thought)) = thinking::latest(view) {
            above(ui, "thinking", |ui| thinking::show(ui, color, thought));
        }
        self.resigning &= view.board.acting_person().is_some();
        let is_cramped = ui.available_height() < CRAMPED + 60.0;
        let is_writing = self.tabs[usize::from(self.is_analysis)] == Tab::Notes;
        let banner = Banner::current(view, self.resigning);
        match (banner, self.reviewed(view)) {
            (None | Some(Banner::Ended(_)), Some(_))
                if is_cramped && (is_writing || view.board.aids().lines) => {}
            (None | Some(Banner::Ended(_)), Some(reviewed)) => {
                above(ui, "verdict", |ui| verdict::show(ui, reviewed, view, out));
            }
            (Some(banner), _) => {
                let place = if banner.leads(view) { Panel::top } else { Panel::bottom };
                section(place("banner"))
                    .show(ui, |ui| banner.show(ui, &mut self.resigning, view, out));
            }
            (None, None) => {}
        }
    }

    fn tabbed(
        &mut self,
        ui: &mut Ui,
        tabs: &[Tab],
        list: Option<&List>,
        view: View,
        model: &Model,
        out: &mut Output,
    ) {
        let chosen = &mut self.tabs[usize::from(self.is_analysis)];
        let shown = if tabs.contains(chosen) { *chosen } else { tabs[0] };
        section(Panel::top("tabs")).frame(Frame::new().inner_margin(space::XS)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.spacing_mut().button_padding.x = 0.0;
            // Each tab's share of the width goes by its name, so that five fit a narrow panel.
            let letters = |tab: &Tab| tab.name().len() as f32 + 1.0;
            let letter = ui.available_width() / tabs.iter().map(letters).sum::<f32>();
            let font = if letter < 7.5 { size::SMALL } else { size::BODY };
            ui.horizontal(|ui| {
                for &tab in tabs {
                    let name = egui::RichText::new(tab.name()).size(font);
                    let size = vec2(letter * letters(&tab), 26.0);
                    let button = ui.add_sized(size, Button::selectable(tab == shown, name));
                    if button.accessible_name(format!("{} tab", tab.name())).clicked() {
                        *chosen = tab;
                    }
                }
            });
        });
        match (shown, list) {
            (Tab::Moves, _) => self.moves(ui, view, model, out),
            (Tab::Review, _) => scrolled(ui, |ui| review::show(ui, self.reviewed(view), view, out)),
            (Tab::Explorer, _) => {
                scrolled(ui, |ui| self.explorer.show(ui, view, model.library(), out))
            }
            (Tab::Notes, _) => scrolled(ui, |ui| self.notes.show(ui, view, out)),
            (Tab::Games, Some(list)) => {
                let is_pasted = model.files().is_pasted(&list.path);
                CentralPanel::no_frame().show(ui, |ui| {
                    self.games.show(ui, model.library(), list, is_pasted, view, out)
                });
            }
            (Tab::Games, None) => {}
        }
    }

    fn moves(&mut self, ui: &mut Ui, view: View, model: &Model, out: &mut Output) {
        let is_cramped = ui.available_height() < CRAMPED;
        if self.is_analysis && !(is_cramped && view.document.has_moves()) {
            below(ui, "FEN", |ui| self.fen.show(ui, view, out));
        }
        if !(is_cramped && self.is_analysis) {
            section(Panel::top("heading"))
                .frame(Frame::new().inner_margin(egui::Margin::symmetric(8, 2)))
                .show(ui, |ui| self.heading(ui, view));
        }
        let (training, revision) = (model.training(), view.document.revision());
        if self.is_analysis
            && let Some(note) = self
                .departure
                .get((revision, training.revision()), || departure::Note::of(view, training))
        {
            above(ui, "departure", |ui| note.show(ui, view, out));
        }
        if view.document.is_blank() && view.document.game().fault().is_none() {
            let is_typing = self.is_analysis && self.move_entry.is_some();
            let is_set_up = self.is_analysis && *view.document.position() != Position::initial();
            return scrolled(ui, |ui| match is_typing || is_set_up {
                true => start::advice(ui, is_typing),
                false => start::show(ui, model.boards().can_continue(), out),
            });
        }
        if view.document.node().children().len() > 1 && !is_cramped {
            below(ui, "fork", |ui| banner::fork(ui, view, out));
        }
        CentralPanel::no_frame().show(ui, |ui| self.moves.show(ui, view, out));
    }

    /// The opening's name, and whether the game is rated.
    fn heading(&mut self, ui: &mut Ui, view: View) {
        let document = view.document;
        let name = self.opening.get((document.revision(), document.cursor()), || {
            let opening = opening::of_line(document.game(), document.cursor())?;
            Some(format!("{}  {}", opening.eco, opening.name))
        });
        let unnamed = match view.board.play().map(|play| play.terms.people()) {
            _ if document.game().is_chess960() => "Chess960",
            None => "Analysis board",
            Some(0) => "Two computers",
            Some(1) => "Against the computer",
            Some(_) => "Two players",
        };
        let rating = |ui: &mut Ui| {
            let Some(play) = view.board.unfinished().filter(|play| play.terms.can_be_rated())
            else {
                return;
            };
            let (word, color, why) = match play.rated {
                true => (
                    "Rated",
                    Palette::of(ui).good,
                    "The result counts for your rating, unless you take help.",
                ),
                false => (
                    "Unrated",
                    Palette::of(ui).muted,
                    "Only a game from the start, without help, is rated.",
                ),
            };
            ui.label(caption(word).color(color)).on_hover_text(why);
        };
        let opening = |ui: &mut Ui| {
            ui.add(Label::new(caption(name.as_deref().unwrap_or(unnamed))).truncate())
        };
        Sides::new().height(22.0).shrink_left().show(ui, opening, rating);
    }
}

fn column(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    CentralPanel::no_frame().frame(card(ui).inner_margin(0)).show(ui, contents);
}

/// Fills what is left, and scrolls if that is too little.
fn scrolled(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    CentralPanel::no_frame().show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            Frame::new()
                .inner_margin(space::S)
                .show(ui, |ui| ui.with_layout(Layout::top_down(Align::Min), contents));
        });
    });
}

fn above<T>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> T) -> T {
    section(Panel::top(name)).show(ui, contents).inner
}

fn below<T>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> T) -> T {
    section(Panel::bottom(name))
        .frame(Frame::new().inner_margin(space::XS + 2.0))
        .show(ui, contents)
        .inner
}

/// A part of the panel that is as tall as its contents.
fn section(panel: Panel) -> Panel {
    panel.resizable(false).min_size(0.0).frame(Frame::new().inner_margin(space::S))
}
