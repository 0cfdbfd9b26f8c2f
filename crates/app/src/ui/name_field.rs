//! A field for a player's name, which offers the names of a collection that begin so.

use std::path::Path;

use egui::{Area, Button, Frame, Id, Key, Modifiers, Order, Response, TextEdit, Ui};

use super::Output;
use super::theme::space;
use super::widgets::{caption, field};
use crate::model::Action;
use crate::model::library::{Library, LibraryAction};
use crate::words;

#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub library: &'a Library,
    pub path: &'a Path,
}

/// The list under the field, which is open while there is one of these.
#[derive(Clone, Default)]
struct Offer {
    /// The name that the arrow keys have reached.
    reached: Option<usize>,
    /// How many games there were to look through when the names were asked for.
    asked_of: Option<usize>,
}

/// `style` gives the field its prefix and its width.
pub fn show(
    ui: &mut Ui,
    id: Id,
    text: &mut String,
    Names { library, path }: Names,
    style: impl FnOnce(TextEdit) -> TextEdit,
    out: &mut Output,
) -> Response {
    let names = library.names(text);
    let mut offer = ui.data_mut(|data| data.remove_temp::<Offer>(id));
    let mut chosen = offer.as_mut().and_then(|offer| offer.follow_keys(ui, names.len()));
    let response = ui.add(style(field(text).id(id)));
    if response.changed() {
        offer = (!text.trim().is_empty()).then(Offer::default);
    }
    let Some(mut offer) = offer else { return response };
    let games = Some(library.list(path).and_then(|list| list.index()).map_or(0, |it| it.len()));
    if std::mem::replace(&mut offer.asked_of, games) != games {
        out.act(Action::Library(LibraryAction::Complete(path.into(), text.clone())));
    }

    let mut is_pressed = false;
    if !names.is_empty() {
        let area = Area::new(id.with("names")).order(Order::Foreground).accessible_name("Names");
        let shown = area.fixed_pos(response.rect.left_bottom()).show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).inner_margin(space::XS).show(ui, |ui| {
                ui.set_width(response.rect.width().max(200.0));
                super::menu::restyle(ui);
                ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
                    for (place, player) in names.iter().enumerate() {
                        let button = Button::selectable(offer.reached == Some(place), &player.name);
                        let button = button.right_text(caption(words::grouped(player.games)));
                        let button = button.truncate().sense(egui::Sense::CLICK);
                        if ui.add(button).accessible_name(&player.name).clicked() {
                            chosen = Some(place);
                        }
                    }
                });
            });
        });
        // A press on a name takes the focus from the field before it becomes a click.
        is_pressed = shown.response.contains_pointer() && ui.input(|it| it.pointer.any_down());
    }
    if let Some(player) = chosen.and_then(|place| names.get(place)) {
        text.clone_from(&player.name);
        // Forgetting its cursor puts that at the end.
        TextEdit::store_state(ui.ctx(), id, Default::default());
        response.request_focus();
    } else if response.has_focus() || is_pressed {
        ui.data_mut(|data| data.insert_temp(id, offer));
    }
    response
}

impl Offer {
    /// Returns the place of the name that Enter has chosen.
    fn follow_keys(&mut self, ui: &Ui, names: usize) -> Option<usize> {
        let last = names.checked_sub(1)?;
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if pressed(Key::ArrowDown) {
            self.reached = Some(self.reached.map_or(0, |place| last.min(place + 1)));
        } else if pressed(Key::ArrowUp) {
            self.reached = self.reached.and_then(|place| place.checked_sub(1));
        }
        self.reached.filter(|_| pressed(Key::Enter))
    }
}
