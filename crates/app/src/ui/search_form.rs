//! The filters for games, laid out in as many columns as there is room for.

use egui::{ComboBox, Id, Label, TextEdit, Ui, vec2};
use tabiya_core::{Color, GameResult};
use tabiya_library::search::{Material, Outcome, Pattern};
use tabiya_library::tags::{self, Date, Eco, Speed};

use super::Output;
use super::name_field::{self, Names};
use super::theme::{CONTROL_HEIGHT, Palette, space};
use super::widgets::{caption, field};
use crate::model::library::Search;

const NARROWEST: f32 = 150.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Player,
    Color,
    Opponent,
    Event,
    Dates,
    Ratings,
    Result,
    Speed,
    Eco,
    Length,
    Comment,
    Material,
    Pieces,
}

impl Field {
    fn name(self) -> &'static str {
        match self {
            Field::Player => "Player",
            Field::Color => "Colour",
            Field::Opponent => "Opponent",
            Field::Event => "Event",
            Field::Dates => "Date",
            Field::Ratings => "Rating",
            Field::Result => "Result",
            Field::Speed => "Time control",
            Field::Eco => "ECO",
            Field::Length => "Moves",
            Field::Comment => "Comment",
            Field::Material => "Material",
            Field::Pieces => "Pieces",
        }
    }

    fn example(self) -> &'static str {
        match self {
            Field::Dates => "e.g. 2010-2019",
            Field::Ratings => "e.g. 1600-1900",
            Field::Eco => "e.g. B20-B99",
            Field::Length => "e.g. 20-40",
            Field::Material => "e.g. RP v R",
            Field::Pieces => "e.g. Nf5 kg8",
            _ => "",
        }
    }

    pub fn id(self) -> Id {
        Id::unique(("filter", self.name()))
    }

    fn text(self, search: &mut Search) -> Option<&mut String> {
        Some(match self {
            Field::Player => &mut search.player,
            Field::Opponent => &mut search.opponent,
            Field::Event => &mut search.event,
            Field::Dates => &mut search.dates,
            Field::Ratings => &mut search.ratings,
            Field::Eco => &mut search.eco,
            Field::Length => &mut search.lengths,
            Field::Comment => &mut search.comment,
            Field::Material => &mut search.material,
            Field::Pieces => &mut search.pieces,
            Field::Color | Field::Result | Field::Speed => return None,
        })
    }

    pub fn is_set(self, search: &mut Search) -> bool {
        match self {
            Field::Color => search.players_color().is_some(),
            Field::Result => search.outcome.is_some(),
            Field::Speed => search.speed.is_some(),
            _ => self.text(search).is_some_and(|text| !text.trim().is_empty()),
        }
    }

    /// How to write it, if `text` cannot be understood.
    fn advice(self, text: &str) -> Option<&'static str> {
        match self {
            _ if text.trim().is_empty() => None,
            Field::Dates => Date::parse_range(text).err(),
            Field::Ratings => tags::parse_ratings(text).err(),
            Field::Eco => Eco::parse_range(text).err(),
            Field::Length => tags::parse_lengths(text).err(),
            Field::Material => text.parse::<Material>().err(),
            Field::Pieces => text.parse::<Pattern>().err(),
            _ => None,
        }
    }

    pub fn show(
        self,
        ui: &mut Ui,
        width: f32,
        search: &mut Search,
        names: Names,
        out: &mut Output,
    ) {
        let (name, size) = (format!("Filter by {}", self.name()), vec2(width, CONTROL_HEIGHT));
        let Some(text) = self.text(search) else {
            return ui.allocate_ui(size, |ui| self.choice(ui, width, search, &name)).inner;
        };
        let color = self.advice(text).map(|_| Palette::of(ui).danger);
        let response = match self {
            Field::Player | Field::Opponent => name_field::show(
                ui,
                self.id(),
                text,
                names,
                |it| styled(it, self.name(), size),
                out,
            ),
            _ => ui.add(
                styled(field(text).id(self.id()), self.name(), size)
                    .hint_text(caption(self.example()))
                    .text_color_opt(color),
            ),
        };
        response.accessible_name(name);
    }

    fn choice(self, ui: &mut Ui, width: f32, search: &mut Search, name: &str) {
        let has_player = !search.player.trim().is_empty();
        match self {
            Field::Color => {
                let colors = [
                    (None, "Either colour"),
                    (Some(Color::White), "With White"),
                    (Some(Color::Black), "With Black"),
                ];
                ui.add_enabled_ui(has_player, |ui| {
                    combo(ui, name, width, &mut search.color, &colors)
                });
            }
            Field::Result => {
                let result = |result| Some(Outcome::Result(result));
                let outcomes = [
                    (None, "Any result"),
                    (result(GameResult::WhiteWins), "White won"),
                    (result(GameResult::BlackWins), "Black won"),
                    (result(GameResult::Draw), "Drawn"),
                    (result(GameResult::Unfinished), "Unfinished"),
                    (Some(Outcome::PlayerWon), "The player won"),
                    (Some(Outcome::PlayerLost), "The player lost"),
                ];
                combo(
                    ui,
                    name,
                    width,
                    &mut search.outcome,
                    &outcomes[..if has_player { 7 } else { 5 }],
                );
            }
            _ => {
                let speeds = Speed::ALL.map(|speed| (Some(speed), speed.name()));
                let speeds = [&[(None, "Any time control")], &speeds[..]].concat();
                combo(ui, name, width, &mut search.speed, &speeds);
            }
        }
    }
}

fn styled<'a>(field: TextEdit<'a>, name: &str, size: egui::Vec2) -> TextEdit<'a> {
    let field = field.prefix(caption(name)).align(egui::Align2::LEFT_CENTER);
    field.desired_width(size.x).min_size(size)
}

fn combo<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    value: &mut T,
    choices: &[(T, &str)],
) {
    ui.spacing_mut().button_padding.x = space::S;
    let (_, shown) = choices.iter().find(|(choice, _)| choice == value).unwrap_or(&choices[0]);
    let combo = ComboBox::from_id_salt(name).width(width).truncate().selected_text(*shown);
    let shown = combo.show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for &(choice, name) in choices {
            ui.selectable_value(value, choice, name);
        }
    });
    shown.response.accessible_name(name);
}

pub fn grid(ui: &mut Ui, fields: &[Field], search: &mut Search, names: Names, out: &mut Output) {
    let (room, gap) = (ui.available_width(), ui.spacing().item_spacing.x);
    let columns = ((room + gap) / (NARROWEST + gap)).floor().clamp(1.0, 4.0);
    let width = ((room + gap) / columns - gap).floor();
    for row in fields.chunks(columns as usize) {
        ui.horizontal(|ui| row.iter().for_each(|field| field.show(ui, width, search, names, out)));
    }
}

/// Says how to write the first of the fields that is being ignored.
pub fn advise(ui: &mut Ui, fields: &[Field], search: &mut Search) {
    if let Some(advice) = fields.iter().find_map(|field| field.advice(field.text(search)?)) {
        let text = caption(format!("This filter is left out. {advice}"));
        ui.add(Label::new(text.color(Palette::of(ui).danger)).wrap());
    }
}
