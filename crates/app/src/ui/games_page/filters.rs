//! The filters above the table: the commonest always, and the others on request.

use egui::{Button, Key, Modifiers, Ui};
use tabiya_core::{Color, Position, Role};

use crate::model::library::{LibraryAction, List, Search};
use crate::model::{Action, Model};
use crate::ui::Output;
use crate::ui::name_field::Names;
use crate::ui::search_form::{self, Field};
use crate::ui::theme::{CONTROL_HEIGHT, space};
use crate::ui::widgets::{Icon, caption, icon_button};

const OTHERS: [Field; 11] = [
    Field::Opponent,
    Field::Event,
    Field::Dates,
    Field::Ratings,
    Field::Result,
    Field::Speed,
    Field::Eco,
    Field::Length,
    Field::Comment,
    Field::Material,
    Field::Pieces,
];

const COLOR_WIDTH: f32 = 124.0;

#[derive(Default)]
pub struct Filters {
    shows_all: bool,
}

impl Filters {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        list: &List,
        has_keys: bool,
        model: &Model,
        out: &mut Output,
    ) {
        let mut search = list.search.clone();
        let names = Names { library: model.library(), path: &list.path };
        if has_keys && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::F)) {
            ui.memory_mut(|memory| memory.request_focus(Field::Player.id()));
        }
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(space::XS + 2.0);
            ui.horizontal(|ui| {
                let width = ui.available_width() - COLOR_WIDTH - 150.0 - CONTROL_HEIGHT;
                Field::Player.show(ui, width.min(320.0), &mut search, names, out);
                Field::Color.show(ui, COLOR_WIDTH, &mut search, names, out);
                self.switch(ui, &mut search);
                if search != Search::default()
                    && icon_button(ui, Icon::X, "Clear the filters").clicked()
                {
                    search = Search::default();
                }
            });
            if self.shows_all {
                search_form::grid(ui, &OTHERS, &mut search, names, out);
                let position = model.boards().tab().map(|tab| tab.shown().0);
                position.into_iter().for_each(|position| from_board(ui, &position, &mut search));
            }
            search_form::advise(ui, &OTHERS, &mut search);
            chips(ui, &mut search);
        });
        if search != list.search {
            out.act(Action::Library(LibraryAction::Ask(search.into(), list.sort)));
        }
    }

    fn switch(&mut self, ui: &mut Ui, search: &mut Search) {
        let name = match OTHERS.iter().filter(|field| field.is_set(search)).count() {
            0 => "More filters".to_owned(),
            set => format!("More filters ({set})"),
        };
        self.shows_all ^= ui.add(Button::new(name).selected(self.shows_all)).clicked();
    }
}

fn from_board(ui: &mut Ui, position: &Position, search: &mut Search) {
    ui.horizontal(|ui| {
        ui.label(caption("As on the board in Analyse:"));
        if ui.button("Position").clicked() {
            search.position = Some(*position);
        }
        if ui.button("Pawn structure").clicked() {
            search.pawns = Some(*position);
        }
        if ui.button("Material").clicked() {
            let roles =
                [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];
            let side = |color| {
                let letters = |role: Role| {
                    role.letter().to_string().repeat(position.pieces(color, role).len())
                };
                roles.map(letters).concat()
            };
            search.material = Color::ALL.map(side).join(" v ");
        }
    });
}

/// The filters that have no field, each with a cross that removes it.
fn chips(ui: &mut Ui, search: &mut Search) {
    let Search { position, pawns, duplicates, among, .. } = search;
    if position.is_none() && pawns.is_none() && !*duplicates && among.is_none() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        let mut removes = |name: &str, help: String| {
            let chip = Button::selectable(true, format!("{name}  {}", Icon::X.unicode()));
            ui.add(chip)
                .accessible_name(format!("Remove the filter: {name}"))
                .on_hover_text(help)
                .clicked()
        };
        position.take_if(|it| removes("Reaches the position", it.fen()));
        pawns.take_if(|it| removes("Has the pawn structure", it.fen()));
        among.take_if(|(name, _)| removes(name, "Show all the games".into()));
        let help = "The first copy of each game is not listed, so all of these can be deleted.";
        *duplicates = *duplicates && !removes("Repeats an earlier game", help.into());
    });
}
