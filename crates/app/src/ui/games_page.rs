//! The Games section: a file's games, to filter, sort and open.

use std::path::{Path, PathBuf};

use egui::{Button, ScrollArea, Ui};

use super::command::Command;
use super::game_list::GameList;
use super::theme::space;
use super::widgets::card;
use super::{Memo, Output};
use crate::model::files::{FileAction, Format, Subject};
use crate::model::library::LibraryAction;
use crate::model::reviews::Batch;
use crate::model::{Action, Model};
use crate::words;

#[derive(Default)]
pub struct GamesPage {
    list: Memo<PathBuf, GameList>,
}

impl GamesPage {
    pub fn show(&mut self, ui: &mut Ui, model: &Model, out: &mut Output) {
        let source = model.library().source();
        card(ui).inner_margin(space::M).show(ui, |ui| {
            ScrollArea::horizontal()
                .show(ui, |ui| ui.horizontal(|ui| sources(ui, source, model, out)));
            if let Some(list) = model.library().list(source) {
                let is_mine = source == model.my_games().path();
                self.list.get(source.to_owned(), GameList::default).show(ui, list, is_mine, out);
            }
        });
    }
}

fn sources(ui: &mut Ui, current: &Path, model: &Model, out: &mut Output) {
    let mut paths = vec![model.my_games().path()];
    paths.extend(model.settings().recent.iter().map(PathBuf::as_path));
    if !paths.contains(&current) {
        paths.insert(1, current);
    }
    if ui.button("Open…").clicked() {
        out.run(Command::Open);
    }
    if model.files().is_pasted(current) && ui.button("Save these games…").clicked() {
        out.act(Action::File(FileAction::SaveAs(Subject::Collection(current.into()), Format::Pgn)));
    }
    let batch = || Batch { files: vec![current.to_owned()], players: Vec::new() };
    super::review_all::show(ui, model.reviews(), batch, out);
    for path in paths {
        let button = ui.add(Button::selectable(path == current, words::collection(path)));
        if button.on_hover_text(path.display().to_string()).clicked() {
            out.act(Action::Library(LibraryAction::Browse(path.to_owned())));
        }
    }
}
