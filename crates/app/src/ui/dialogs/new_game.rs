//! The new-game dialog, which starts from the choices made last time.

use egui::{Button, ComboBox, Context, DragValue, Slider, Ui, vec2};
use tabiya_ai::opponent::Level;

use super::{body, buttons, dialog, form_row};
use crate::model::terms::{NewGame, Seat, Side, Start, Timing};
use crate::model::{Action, Model};
use crate::ui::Output;
use crate::ui::theme::space;
use crate::ui::widgets::{caption, primary_button, segmented};

/// Minutes, and seconds added to each move.
const PRESETS: [(u32, u32); 10] =
    [(1, 0), (2, 1), (3, 0), (3, 2), (5, 0), (5, 3), (10, 0), (10, 5), (15, 10), (30, 0)];
const STANDARD_NUMBER: u16 = 518;

pub struct NewGameDialog {
    choices: NewGame,
    custom_time: bool,
    wants_focus: bool,
}

impl NewGameDialog {
    pub fn new(model: &Model) -> NewGameDialog {
        let choices = model.settings.new_game.clone();
        let is_preset = |timing| PRESETS.iter().any(|&(m, s)| Timing::new(m, s) == timing);
        let custom_time = choices.timing.is_some_and(|timing| !is_preset(timing));
        NewGameDialog { choices, custom_time, wants_focus: true }
    }

    pub fn show(&mut self, ctx: &Context, model: &Model, out: &mut Output) -> bool {
        dialog(ctx, "New game", 480.0, |ui| {
            body(ui, |ui| self.form(ui, model));
            buttons(ui, |ui| {
                let start = primary_button(ui, "Start the game");
                if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
                    start.request_focus();
                }
                let unfocused = ui.memory(|memory| memory.focused().is_none());
                if start.clicked()
                    || unfocused && ui.input(|input| input.key_pressed(egui::Key::Enter))
                {
                    out.act(Action::NewGame(self.choices.clone()));
                    ui.close();
                }
                if ui.button("Cancel").clicked() {
                    ui.close();
                }
            });
        })
    }

    fn form(&mut self, ui: &mut Ui, model: &Model) {
        let choices = &mut self.choices;
        form_row(ui, "Opponent", |ui| seat(ui, "Opponent", &mut choices.far, model));
        form_row(ui, "Your side", |ui| seat(ui, "Your side", &mut choices.near, model));
        form_row(ui, "Your colour", |ui| {
            let sides = [(Side::White, "White"), (Side::Random, "Random"), (Side::Black, "Black")];
            segmented(ui, &mut choices.side, &sides);
        });
        form_row(ui, "Position", |ui| start(ui, &mut choices.start));
        form_row(ui, "Clock", |ui| self.clock(ui));
    }

    fn clock(&mut self, ui: &mut Ui) {
        let timing = &mut self.choices.timing;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(space::XS, space::XS);
            ui.spacing_mut().button_padding.x = space::XS;
            let mut chip = |name: &str, on: bool| {
                ui.add(Button::new(name).selected(on).min_size(vec2(58.0, 0.0))).clicked()
            };
            let presets = PRESETS.map(|(m, s)| (format!("{m}+{s}"), Some(Timing::new(m, s))));
            for (name, preset) in [("None".to_owned(), None)].into_iter().chain(presets) {
                if chip(&name, !self.custom_time && *timing == preset) {
                    (*timing, self.custom_time) = (preset, false);
                }
            }
            self.custom_time |= chip("Custom", self.custom_time);
        });
        if self.custom_time {
            let timing = timing.get_or_insert(Timing::new(10, 0));
            ui.horizontal(|ui| {
                let mut minutes = f64::from(timing.seconds) / 60.0;
                let base =
                    DragValue::new(&mut minutes).range(0.25..=300.0).max_decimals(2).speed(0.25);
                ui.add(base.suffix(" min")).accessible_name("Minutes");
                timing.seconds = (minutes * 60.0).round() as u32;
                let bonus = DragValue::new(&mut timing.bonus_seconds)
                    .range(0..=180)
                    .prefix("+")
                    .suffix(" s");
                ui.add(bonus).accessible_name("Seconds for each move");
                segmented(ui, &mut timing.delay, &[(false, "Increment"), (true, "Delay")]);
            });
        }
    }
}

fn seat(ui: &mut Ui, name: &str, seat: &mut Seat, model: &Model) {
    let suggested = model.record.rating().map(|rating| rating.suggested_level());
    let usual =
        model.settings.new_game.machine().level().or(suggested).unwrap_or(Level::nearest(1200));
    let own = [
        (Seat::Person, "A person".into()),
        (Seat::computer(seat.level().unwrap_or(usual)), "The computer".into()),
    ];
    let engines =
        model.engines().into_iter().map(|engine| (Seat::Engine(engine.path), engine.name));
    let kinds: Vec<(Seat, String)> = own.into_iter().chain(engines).collect();
    let chosen = match &*seat {
        Seat::Engine(path) => model.settings.engine(path).name,
        Seat::Person => kinds[0].1.clone(),
        Seat::Computer { .. } => kinds[1].1.clone(),
    };
    ui.horizontal(|ui| {
        let list = ComboBox::from_id_salt(name).width(160.0).selected_text(chosen).truncate();
        let shown = list.show_ui(ui, |ui| {
            for (kind, name) in kinds {
                ui.selectable_value(seat, kind, name);
            }
        });
        shown.response.accessible_name(name);
        if let Some(level) = suggested.filter(|_| seat.level().is_some())
            && ui
                .add(Button::new(caption(format!("Suggested: {level}"))).frame_when_inactive(false))
                .clicked()
        {
            *seat = Seat::computer(level);
        }
    });

    let Some(level) = seat.level() else { return };
    let levels: Vec<Level> = Level::all().collect();
    let mut index = levels.iter().position(|&other| other == level).unwrap_or_default();
    ui.horizontal(|ui| {
        ui.spacing_mut().slider_width = ui.available_width() - 110.0;
        let slider = ui.add(Slider::new(&mut index, 0..=levels.len() - 1).show_value(false));
        slider.accessible_name(format!("{name}: level {level}"));
        ui.label(crate::ui::widgets::strong(levels[index].to_string()));
    });
    *seat = Seat::computer(levels[index]);
}

fn start(ui: &mut Ui, start: &mut Start) {
    let shuffled = if let Start::Chess960(_) = start { *start } else { Start::Chess960(None) };
    let starts =
        [(Start::Standard, "Standard"), (shuffled, "Chess960"), (Start::Board, "As on the board")];
    segmented(ui, start, &starts);
    if let Start::Chess960(number) = start {
        ui.horizontal(|ui| {
            let numbered = Some(number.unwrap_or(STANDARD_NUMBER));
            segmented(ui, number, &[(None, "At random"), (numbered, "By number")]);
            if let Some(number) = number {
                ui.add(DragValue::new(number).range(0..=959)).accessible_name("Chess960 number");
            }
        });
    }
}
