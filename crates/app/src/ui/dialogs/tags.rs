//! The game's tags and result.

use egui::{Context, Label, RichText, Ui};
use tabiya_core::{Game, GameResult, Tags};

use super::{body, buttons, dialog, form_row};
use crate::model::Action;
use crate::model::board::BoardAction;
use crate::model::board::edit::Edit;
use crate::model::document::{BoardId, Document};
use crate::ui::Output;
use crate::ui::theme::Palette;
use crate::ui::widgets::{Icon, field, icon_button, primary_button, segmented};

const ROSTER: [&str; 6] = ["White", "Black", "Event", "Site", "Date", "Round"];

pub struct TagsDialog {
    board: BoardId,
    /// As the dialog found it. Only what the user changes is applied, since a game may go on behind it.
    original: Game,
    tags: Vec<(String, String)>,
    result: GameResult,
    new_name: String,
    complaint: Option<String>,
}

impl TagsDialog {
    pub fn new(document: &Document) -> TagsDialog {
        let game = document.game();
        let roster = ROSTER.map(|name| (name, game.tags().get(name).unwrap_or_default()));
        let others = game.tags().iter().filter(|(name, _)| !ROSTER.contains(name));
        let tags =
            roster.into_iter().chain(others).map(|(name, value)| (name.into(), value.into()));
        TagsDialog {
            board: document.revision().board,
            original: game.clone(),
            tags: tags.collect(),
            result: game.result(),
            new_name: String::new(),
            complaint: None,
        }
    }

    pub fn show(&mut self, ctx: &Context, out: &mut Output) -> bool {
        dialog(ctx, "Game details", 460.0, |ui| {
            body(ui, |ui| self.form(ui));
            buttons(ui, |ui| {
                if primary_button(ui, "Apply").clicked() {
                    out.act(Action::Board(self.board, BoardAction::Edit(self.changes())));
                    ui.close();
                }
                if ui.button("Cancel").clicked() {
                    ui.close();
                }
            });
        })
    }

    fn changes(&self) -> Edit {
        let is_known = |(name, value): &(&str, &str)| !value.is_empty() || !ROSTER.contains(name);
        let new: Vec<_> =
            self.tags.iter().map(|(name, value)| (&**name, &**value)).filter(is_known).collect();
        let old: Vec<_> = self.original.tags().iter().collect();
        let removed = old.iter().filter(|(name, _)| new.iter().all(|(kept, _)| kept != name));
        let set = new.iter().filter(|tag| !old.contains(tag));
        let changes = removed
            .map(|&(name, _)| (name.into(), None))
            .chain(set.map(|&(name, value)| (name.into(), Some(value.into()))));
        Edit::Tags(
            changes.collect(),
            (self.result != self.original.result()).then_some(self.result),
        )
    }

    fn form(&mut self, ui: &mut Ui) {
        form_row(ui, "Result", |ui| {
            segmented(
                ui,
                &mut self.result,
                &[
                    (GameResult::WhiteWins, "1–0"),
                    (GameResult::Draw, "½–½"),
                    (GameResult::BlackWins, "0–1"),
                    (GameResult::Unfinished, "Unfinished"),
                ],
            );
        });
        self.tags.retain_mut(|(name, value)| tag_row(ui, name, value));
        form_row(ui, "New tag", |ui| {
            ui.horizontal(|ui| {
                ui.add(field(&mut self.new_name).hint_text("Annotator").desired_width(180.0))
                    .accessible_name("New tag");
                if ui
                    .add_enabled(!self.new_name.trim().is_empty(), egui::Button::new("Add"))
                    .clicked()
                {
                    self.add_tag();
                }
            });
            if let Some(complaint) = &self.complaint {
                ui.add(Label::new(RichText::new(complaint).color(Palette::of(ui).danger)).wrap());
            }
        });
    }

    fn add_tag(&mut self) {
        let name = self.new_name.trim().to_owned();
        self.complaint = if self.tags.iter().any(|(other, _)| *other == name) {
            Some(format!("The game has a {name} tag already."))
        } else {
            Tags::default().set(&name, "").err().map(|error| error.to_string())
        };
        if self.complaint.is_none() {
            self.tags.push((name, String::new()));
            self.new_name.clear();
        }
    }
}

/// Returns whether the tag stays.
fn tag_row(ui: &mut Ui, name: &str, value: &mut String) -> bool {
    let mut stays = true;
    form_row(ui, name, |ui| {
        ui.horizontal(|ui| {
            let width = ui.available_width() - 52.0;
            let hint = if name == "Date" { "2024.12.31" } else { "" };
            ui.add(field(value).id_salt(name).hint_text(hint).desired_width(width))
                .accessible_name(name);
            stays = ROSTER.contains(&name)
                || !icon_button(ui, Icon::Trash, &format!("Remove {name}")).clicked();
        });
    });
    stays
}
