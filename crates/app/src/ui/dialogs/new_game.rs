//! The new-game dialog, which starts from the choices made last time.

use egui::{Button, Checkbox, ComboBox, Context, DragValue, Ui, vec2};
use tabiya_ai::opponent::Level;

use super::{body, buttons, dialog, form_row};
use crate::model::boards::BoardsAction;
use crate::model::terms::{Computer, NewGame, Seat, Side, Start, Style, TABIYA, Timing};
use crate::model::{Action, Model};
use crate::ui::Output;
use crate::ui::theme::{CONTROL_HEIGHT, space};
use crate::ui::widgets::{caption, primary_button, segmented};
use crate::words;

/// Minutes, and seconds added to each move.
const PRESETS: [(u32, u32); 10] =
    [(1, 0), (2, 1), (3, 0), (3, 2), (5, 0), (5, 3), (10, 0), (10, 5), (15, 10), (30, 0)];
const STANDARD_NUMBER: u16 = 518;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Computer,
    Friend,
    Watch,
}

pub struct NewGameDialog {
    coach: bool,
    choices: NewGame,
    custom_time: bool,
    wants_focus: bool,
}

impl NewGameDialog {
    pub fn new(model: &Model) -> NewGameDialog {
        let mut choices = model.settings().new_game.clone();
        if choices.far == Seat::Person {
            std::mem::swap(&mut choices.near, &mut choices.far);
        }
        let is_preset = |timing| PRESETS.iter().any(|&(m, s)| Timing::new(m, s) == timing);
        let custom_time = choices.timing.is_some_and(|timing| !is_preset(timing));
        NewGameDialog { coach: model.settings().coach, choices, custom_time, wants_focus: true }
    }

    pub fn show(&mut self, ctx: &Context, model: &Model, out: &mut Output) -> bool {
        dialog(ctx, "New game", 540.0, |ui| {
            body(ui, |ui| {
                ui.spacing_mut().item_spacing.y = space::XS + 2.0;
                self.form(ui, model);
            });
            buttons(ui, |ui| {
                let start = primary_button(ui, "Start the game");
                if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
                    start.request_focus();
                }
                let unfocused = ui.memory(|memory| memory.focused().is_none());
                if start.clicked()
                    || unfocused && ui.input(|input| input.key_pressed(egui::Key::Enter))
                {
                    out.act(Action::Adjust(if self.coach {
                        |it| it.coach = true
                    } else {
                        |it| it.coach = false
                    }));
                    out.act(Action::Boards(BoardsAction::NewGame(self.choices.clone())));
                    ui.close();
                }
                if ui.button("Cancel").clicked() {
                    ui.close();
                }
            });
        })
    }

    /// Every choice keeps its place and its height, whatever the others are set to.
    fn form(&mut self, ui: &mut Ui, model: &Model) {
        let NewGame { near, far, side, start: position, .. } = &mut self.choices;
        let before = match (&*near, &*far) {
            (Seat::Person, Seat::Person) => Kind::Friend,
            (Seat::Person, _) => Kind::Computer,
            _ => Kind::Watch,
        };
        let mut kind = before;
        let kinds =
            [(Kind::Computer, "Computer"), (Kind::Friend, "Friend"), (Kind::Watch, "Watch")];
        form_row(ui, "Play", |ui| _ = segmented(ui, &mut kind, &kinds));
        if kind != before {
            let machine = if before == Kind::Friend {
                model.settings().new_game.machine()
            } else {
                far.clone()
            };
            *near = if kind == Kind::Watch { machine.clone() } else { Seat::Person };
            *far = if kind == Kind::Friend { Seat::Person } else { machine };
        }

        let sides = [(Side::White, "White"), (Side::Random, "Random"), (Side::Black, "Black")];
        match kind {
            Kind::Computer => {
                form_row(ui, "Opponent", |ui| seat(ui, "Opponent", far, model));
                form_row(ui, "Your colour", |ui| _ = segmented(ui, side, &sides));
            }
            Kind::Friend => {
                form_row(ui, "Opponent", |ui| {
                    _ = ui.horizontal(|ui| ui.label("A friend at this board"))
                });
                form_row(ui, "At the bottom", |ui| _ = segmented(ui, side, &sides));
            }
            Kind::Watch => {
                *side = Side::White;
                form_row(ui, "White", |ui| seat(ui, "White", near, model));
                form_row(ui, "Black", |ui| seat(ui, "Black", far, model));
            }
        }
        form_row(ui, "Coach", |ui| {
            let coach = Checkbox::new(&mut self.coach, "Warn me of blunders (unrated)");
            ui.add_enabled(kind == Kind::Computer, coach);
        });
        form_row(ui, "Position", |ui| start(ui, position));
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
        ui.horizontal(|ui| {
            ui.set_min_height(CONTROL_HEIGHT);
            if self.custom_time {
                let timing = timing.get_or_insert(Timing::new(10, 0));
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
            }
        });
    }
}

/// The program, and for our own its level and style.
fn seat(ui: &mut Ui, name: &str, seat: &mut Seat, model: &Model) {
    let settings = model.settings();
    let suggested = model.env().record.rating().map(|rating| rating.suggested_level());
    let usual = settings.new_game.machine().level().or(suggested).unwrap_or(Level::nearest(1200));
    let own = (seat.as_computer().map_or(Seat::computer(usual), Seat::from), TABIYA.to_owned());
    let engines =
        model.engines().all(settings).into_iter().map(|it| (Seat::Engine(it.path), it.name));
    let chosen =
        if let Seat::Engine(path) = &*seat { settings.engine(path).name } else { own.1.clone() };
    ui.horizontal(|ui| {
        let programs = ComboBox::from_id_salt(name)
            .width(if seat.level().is_some() { 80.0 } else { 200.0 })
            .selected_text(chosen)
            .truncate()
            .show_ui(ui, |ui| {
                for (kind, name) in [own].into_iter().chain(engines) {
                    ui.selectable_value(seat, kind, name);
                }
            });
        programs.response.accessible_name(name);
        let Some(Computer { level, style }) = seat.as_computer() else { return };
        let levels = ComboBox::from_id_salt((name, "level"))
            .width(185.0)
            .selected_text(words::level(level))
            .show_ui(ui, |ui| {
                for level in Level::all() {
                    let hint = if Some(level) == suggested { "  ·  suggested" } else { "" };
                    let item = ui.selectable_value(
                        seat,
                        Computer { level, style }.into(),
                        words::level(level) + hint,
                    );
                    if ui.is_sizing_pass() && seat.level() == Some(level) {
                        item.scroll_to_me(Some(egui::Align::Center));
                    }
                }
            });
        levels.response.accessible_name(format!("{name}'s level"));
        let styles = ComboBox::from_id_salt((name, "style"))
            .width(110.0)
            .selected_text(words::style(style).0)
            .show_ui(ui, |ui| {
                for style in Style::ALL {
                    let (name, habit) = words::style(style);
                    let text = (name, caption(habit));
                    ui.selectable_value(seat, Computer { level, style }.into(), text);
                }
            });
        styles.response.accessible_name(format!("{name}'s style"));
    });
}

fn start(ui: &mut Ui, start: &mut Start) {
    let shuffled = if let Start::Chess960(_) = start { *start } else { Start::Chess960(None) };
    let starts =
        [(Start::Standard, "Standard"), (shuffled, "Chess960"), (Start::Board, "As on the board")];
    segmented(ui, start, &starts);
    ui.horizontal(|ui| {
        ui.set_min_height(CONTROL_HEIGHT);
        if let Start::Chess960(number) = start {
            let numbered = Some(number.unwrap_or(STANDARD_NUMBER));
            segmented(ui, number, &[(None, "At random"), (numbered, "By number")]);
            if let Some(number) = number {
                ui.add(DragValue::new(number).range(0..=959)).accessible_name("Chess960 number");
            }
        }
    });
}
