//! The comment and glyphs of the move at the cursor.

use egui::{Button, Margin, Sides, TextEdit, Ui, vec2};
use tabiya_core::{Nag, NodeId};

use crate::model::edit::{Edit, Place};
use crate::model::moves::{move_at, numbered};
use crate::model::{Action, Model};
use crate::ui::theme::space;
use crate::ui::widgets::{Icon, focus_once, icon_button, segmented, strong};
use crate::ui::{Output, glyphs};

/// On the move, then on the position.
const GLYPHS: [u8; 18] = [3, 1, 5, 6, 2, 4, 7, 22, 146, 18, 16, 14, 10, 15, 17, 19, 13, 44];

pub struct Annotate {
    place: Place,
    wants_focus: bool,
    /// The document and the move that the user is writing about, even if the computer moves on.
    pinned: Option<(u64, NodeId)>,
}

impl Default for Annotate {
    fn default() -> Annotate {
        Annotate { place: Place::After, wants_focus: true, pinned: None }
    }
}

impl Annotate {
    /// Returns whether the panel stays open.
    pub fn show(&mut self, ui: &mut Ui, model: &Model, out: &mut Output) -> bool {
        let (game, document) = (model.document.game(), model.document.revision().document);
        let pinned = self.pinned.filter(|&(of, node)| of == document && game.contains(node));
        let node = pinned.map_or(model.document.cursor(), |(_, node)| node);
        let (notes, made) = (game[node].notes(), move_at(game, node));
        ui.spacing_mut().item_spacing = vec2(space::XS, space::XS);
        ui.spacing_mut().button_padding.x = space::XS;
        let (_, closed) = Sides::new().show(
            ui,
            |ui| {
                ui.label(strong(
                    made.map_or("The game".into(), |(before, mv)| numbered(before, mv)),
                ))
            },
            |ui| {
                let closed = icon_button(ui, Icon::X, "Close the comment").clicked();
                if made.is_some() {
                    segmented(
                        ui,
                        &mut self.place,
                        &[(Place::After, "After"), (Place::Before, "Before")],
                    );
                }
                closed
            },
        );

        let place = if made.is_some() { self.place } else { Place::After };
        let mut text = if place == Place::Before { &notes.before } else { &notes.comment }.clone();
        let id = focus_once(ui, "comment", &mut self.wants_focus);
        let field = TextEdit::multiline(&mut text).id(id).hint_text("Write a comment");
        let field =
            field.desired_rows(2).desired_width(f32::INFINITY).margin(Margin::from(space::S));
        let response = ui.add(field).accessible_name("Comment");
        self.pinned = response.has_focus().then_some((document, node));
        if response.changed() {
            out.act(Action::Edit(Edit::Comment(node, place, text)));
        }

        ui.add_enabled_ui(made.is_some(), |ui| {
            ui.horizontal_wrapped(|ui| {
                for nag in GLYPHS.map(Nag) {
                    let meaning = nag.meaning().unwrap_or_default();
                    let button = Button::new(glyphs::text(nag)).selected(notes.nags.contains(&nag));
                    let response =
                        ui.add(button.min_size(vec2(27.0, 0.0))).accessible_name(meaning);
                    if response.on_hover_text(meaning).clicked() {
                        out.act(Action::Edit(Edit::Glyph(nag)));
                    }
                }
            });
        });
        !closed
    }
}
