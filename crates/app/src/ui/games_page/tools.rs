//! What can be done with a collection, and with the selected games.

use egui::{Button, Ui};

use crate::model::export::Material;
use crate::model::files::{FileAction, Format, Purpose, Subject};
use crate::model::library::{
    Change, CollectionTask, LibraryAction, List, MOST_MERGED, MOST_ON_CLIPBOARD, Picked, Search,
    Shift,
};
use crate::model::reviews::Batch;
use crate::model::{Action, Model};
use crate::ui::command::{Command, Page};
use crate::ui::{Output, menu, review_all, train};
use crate::words;

/// Below the list of collections.
pub fn ways_to_add(ui: &mut Ui, _: &Model, out: &mut Output) {
    if ui.button("New collection…").clicked() {
        out.run(Command::Show(Page::NewCollection));
    }
    if ui.button("Open a file…").clicked() {
        out.act(Action::File(FileAction::Pick(Purpose::Collection)));
    }
    if ui.button("Import…").on_hover_text("From Lichess or chess.com").clicked() {
        out.run(Command::Show(Page::Import));
    }
}

/// Beside the title, from the right. There is room for three.
pub fn buttons(ui: &mut Ui, list: &List, model: &Model, out: &mut Output) {
    let is_mine = list.path == model.my_games().path();
    if model.files().is_pasted(&list.path) {
        if ui.button("Save these games…").clicked() {
            let games = Subject::Collection(list.path.clone());
            out.act(Action::File(FileAction::SaveAs(games, Format::Pgn)));
        }
    } else if list.index().is_some_and(|it| !it.is_archive())
        && !is_mine
        && ui.button("New game").clicked()
    {
        out.act(Action::File(FileAction::NewGameIn(list.path.clone())));
    }
    if list.total() > 0 {
        let batch = || Batch { files: vec![list.path.clone()], players: Vec::new() };
        review_all::show(ui, model.reviews(), batch, out);
    }
    if list.total() > 0 && !is_mine && ui.button("Prepare against…").clicked() {
        out.run(Command::Show(Page::Prepare));
    }
}

pub fn collection_menu(ui: &mut Ui, list: &List, model: &Model, out: &mut Output) {
    menu::restyle(ui);
    if item(ui, "Explore its openings", list.total() > 0) {
        out.act(Action::Library(LibraryAction::Explore));
    }
    if item(ui, "Find duplicates", list.total() > 1) {
        let search = Search { duplicates: true, ..Search::default() };
        out.act(Action::Library(LibraryAction::Find(list.path.clone(), search.into())));
    }
    if item(ui, "Save the listed games as PGN…", list.len() > 0) {
        out.actions.extend(list.listed().map(save_as));
    }
    if item(ui, "Export or print the listed games…", list.len() > 0) {
        export(list.listed(), out);
    }
    ui.add_enabled_ui(list.total() > 0, |ui| {
        ui.menu_button("Train", |ui| train::file_menu(ui, &list.path, out));
    });
    ui.separator();
    let remove =
        ui.add_enabled(list.path != model.my_games().path(), Button::new("Remove from the list"));
    if remove.on_hover_text("The file stays where it is.").clicked() {
        out.act(Action::Library(LibraryAction::Remove(list.path.clone())));
    }
}

pub fn selection_menu(ui: &mut Ui, list: &List, model: &Model, out: &mut Output) {
    menu::restyle(ui);
    let count = list.selected_count();
    let task = |task| Action::Library(LibraryAction::Task(task));
    if item(ui, "Add to a collection…", count > 0) {
        out.run(Command::Show(Page::AddToCollection));
    }
    if item(ui, "Move to a collection…", count > 0 && list.can_change()) {
        out.run(Command::Show(Page::MoveToCollection));
    }
    if item(ui, "Save as PGN…", count > 0) {
        out.actions.extend(list.selected().map(save_as));
    }
    if item(ui, "Export or print…", count > 0) {
        export(list.selected(), out);
    }
    if limited_item(ui, "Copy PGN", count, MOST_ON_CLIPBOARD) {
        out.actions.extend(list.selected().map(CollectionTask::ToClipboard).map(task));
    }
    ui.separator();
    let tab = model.boards().tab().filter(|tab| tab.is_analysis() && !tab.is_empty());
    let into_tab = tab.map(|tab| (format!("Merge into “{}”", words::title(tab)), Some(tab.id())));
    for (name, into) in into_tab.into_iter().chain([("Merge into a new game".into(), None)]) {
        if limited_item(ui, &name, count, MOST_MERGED) {
            out.actions
                .extend(list.selected().map(|games| task(CollectionTask::Merge(games, into))));
        }
    }
    ui.separator();
    let shifts = [
        (Shift::Top, "Move to the top"),
        (Shift::Up, "Move up"),
        (Shift::Down, "Move down"),
        (Shift::Bottom, "Move to the end"),
    ];
    ui.add_enabled_ui(list.is_as_stored() && list.can_change(), |ui| {
        ui.menu_button("Reorder", |ui| {
            menu::restyle(ui);
            for (shift, name) in shifts {
                if item(ui, name, shift.change(list).is_some()) {
                    change(list, shift.change(list), out);
                }
            }
        })
        .response
        .on_disabled_hover_text("List all the games in the order of the file first.");
    });
    if item(ui, "Delete", count > 0 && list.can_change()) {
        change(list, Some(Change::Delete), out);
    }
}

/// Makes a change to the selected games.
pub fn change(list: &List, change: Option<Change>, out: &mut Output) {
    if let Some((games, change)) = list.selected().zip(change) {
        out.act(Action::Library(LibraryAction::Change(games, change)));
    }
}

fn export(games: Option<Picked>, out: &mut Output) {
    if let Some(games) = games {
        out.export(Material::Games(words::collection(games.path()), games));
    }
}

fn save_as(games: Picked) -> Action {
    Action::File(FileAction::SaveAs(Subject::Games(games), Format::Pgn))
}

fn item(ui: &mut Ui, name: &str, applies: bool) -> bool {
    ui.add_enabled(applies, Button::new(name)).clicked()
}

fn limited_item(ui: &mut Ui, name: &str, count: usize, most: usize) -> bool {
    let response = ui.add_enabled((1..=most).contains(&count), Button::new(name));
    response.on_disabled_hover_text(format!("For up to {}", words::games(most))).clicked()
}
