//! Making a collection, and choosing one to put games in.

use std::path::{Path, PathBuf};

use egui::{Align, Atom, Button, Context, Key, Label, Layout, ScrollArea, Ui};

use super::{buttons, dialog};
use crate::model::files::{FileAction, Subject};
use crate::model::library::{Change, CollectionTask, LibraryAction, Picked};
use crate::model::{Action, Model};
use crate::ui::Output;
use crate::ui::theme::{Palette, space};
use crate::ui::widgets::{caption, field, focus_once, primary, strong};
use crate::words;

const WIDTH: f32 = 380.0;
const LONGEST_NAME: usize = 60;

/// Some system or other has no file with one of these in its name.
const FORBIDDEN: [char; 9] = ['/', '\\', ':', '*', '?', '"', '<', '>', '|'];

pub struct CollectionDialog {
    /// What goes into the collection, if anything does.
    games: Option<Games>,
    name: String,
    wants_focus: bool,
}

enum Games {
    Added(Subject),
    Moved(Picked),
}

impl CollectionDialog {
    pub fn creating() -> CollectionDialog {
        CollectionDialog { games: None, name: String::new(), wants_focus: true }
    }

    /// For the game on the board, or else the selected ones.
    pub fn adding(model: &Model) -> CollectionDialog {
        let board = model.board().map(|board| Subject::Board(board.id()));
        let games = board.or_else(|| selected(model).map(Subject::Games)).map(Games::Added);
        CollectionDialog { games, ..CollectionDialog::creating() }
    }

    pub fn moving(model: &Model) -> CollectionDialog {
        CollectionDialog {
            games: selected(model).map(Games::Moved),
            ..CollectionDialog::creating()
        }
    }

    pub fn show(&mut self, ctx: &Context, model: &Model, out: &mut Output) -> bool {
        let title = match &self.games {
            None => "New collection".to_owned(),
            Some(Games::Added(Subject::Games(it))) => {
                format!("Add {} to", words::games(it.numbers.len()))
            }
            Some(Games::Added(_)) => "Add the game to".to_owned(),
            Some(Games::Moved(it)) => format!("Move {} to", words::games(it.numbers.len())),
        };
        dialog(ctx, &title, WIDTH, |ui| {
            let known = self.games.is_some().then(|| self.choose(ui, model)).flatten();
            if let Some(path) = known.or(self.name_one(ui, model, out)) {
                out.act(Action::Library(LibraryAction::Remember(path.clone())));
                out.act(self.action(path));
                ui.close();
            }
        })
    }

    fn action(&self, path: PathBuf) -> Action {
        match &self.games {
            None => Action::Library(LibraryAction::Task(CollectionTask::Create(path))),
            Some(Games::Added(subject)) => {
                Action::File(FileAction::AddTo(subject.clone(), Some(path)))
            }
            Some(Games::Moved(games)) => {
                Action::Library(LibraryAction::Change(games.clone(), Change::MoveTo(path)))
            }
        }
    }

    fn choose(&self, ui: &mut Ui, model: &Model) -> Option<PathBuf> {
        let own = match &self.games {
            Some(Games::Added(Subject::Games(games)) | Games::Moved(games)) => Some(games.path()),
            _ => model.board().and_then(|board| board.document().path()),
        };
        // Such a game goes to "My games" by itself.
        let is_played = model.board().is_some_and(|board| board.document().is_played());
        let takes_games = |path: &&Path| {
            let index = model.library().list(path).and_then(|list| list.index());
            Some(*path) != own
                && !(is_played && *path == model.my_games().path())
                && index.is_none_or(|index| !index.is_archive())
        };
        let mut chosen = None;
        ScrollArea::vertical().max_height(200.0).min_scrolled_height(200.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = space::XS;
            ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                for path in model.library().collections(model.settings()).filter(takes_games) {
                    let button =
                        ui.add(Button::new((words::collection(path), Atom::grow())).truncate());
                    if button.on_hover_text(path.display().to_string()).clicked() {
                        chosen = Some(path.to_owned());
                    }
                }
            });
        });
        chosen
    }

    /// A new collection lies beside "My games".
    fn name_one(&mut self, ui: &mut Ui, model: &Model, out: &mut Output) -> Option<PathBuf> {
        let name_field =
            field(&mut self.name).id(focus_once(ui, "collection", &mut self.wants_focus));
        let name_field =
            name_field.hint_text("The name of a new collection").char_limit(LONGEST_NAME);
        let response = ui.add(name_field.desired_width(f32::INFINITY)).accessible_name("Name");
        let name = self.name.trim().trim_end_matches(".pgn");
        let is_taken = |path: &Path| words::collection(path).to_lowercase() == name.to_lowercase();
        let mistake = if name.contains(FORBIDDEN) || name.starts_with('.') {
            Some("A name cannot start with a dot, or hold any of / \\ : * ? \" < > |")
        } else {
            let mut collections = model.library().collections(model.settings());
            collections.any(is_taken).then_some("There is a collection of that name.")
        };
        if let Some(mistake) = mistake {
            ui.add(Label::new(caption(mistake).color(Palette::of(ui).danger)).wrap());
        }
        let is_valid = mistake.is_none() && !name.is_empty();
        let mut accepted = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        self.wants_focus |= accepted && !is_valid;
        buttons(ui, |ui| {
            accepted |= ui.add_enabled(is_valid, primary(ui, strong("Create"))).clicked();
            if let Some(Games::Added(subject)) = &self.games
                && ui.button("Another file…").clicked()
            {
                out.act(Action::File(FileAction::AddTo(subject.clone(), None)));
                ui.close();
            }
        });
        (accepted && is_valid)
            .then(|| model.my_games().path().with_file_name(format!("{name}.pgn")))
    }
}

fn selected(model: &Model) -> Option<Picked> {
    model.library().list(model.library().shown())?.selected()
}
