//! Choosing the games: dates, time control, collection and the user's names.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{ComboBox, Key, Label, PopupCloseBehavior, RichText, Sides, Ui};
use jiff::ToSpan;
use jiff::civil::Date;
use tabiya_study::insights::{Filter, Speed, period};

use crate::model::insights::{InsightsAction, Work};
use crate::model::{Action, Model};
use crate::ui::Output;
use crate::ui::command::{Command, Page};
use crate::ui::theme::{CONTROL_HEIGHT, Palette};
use crate::ui::widgets::{Icon, caption, field, icon_button};
use crate::words;

const LONGEST_NAME: usize = 100;

#[derive(Default)]
pub struct Toolbar {
    dates: Dates,
    /// The first and the last date, as typed.
    between: [String; 2],
    new_name: String,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Dates {
    #[default]
    All,
    LastMonths(i32),
    Between,
}

impl Toolbar {
    pub fn show(&mut self, ui: &mut Ui, model: &Model, out: &mut Output) {
        let mut filter = model.insights().filter();
        ui.horizontal_wrapped(|ui| {
            let dates = [1, 3, 12].map(Dates::LastMonths);
            let dates = [&[Dates::All][..], &dates, &[Dates::Between]].concat();
            choose(ui, "Dates", &mut self.dates, dates, |dates| match dates {
                Dates::All => "All dates".into(),
                Dates::LastMonths(1) => "Last month".into(),
                Dates::LastMonths(months) => format!("Last {months} months"),
                Dates::Between => "Between…".into(),
            });
            let speeds = [None].into_iter().chain(Speed::ALL.map(Some));
            choose(ui, "Time control", &mut filter.speed, speeds, |speed| {
                speed.map_or("All speeds".into(), |speed| speed.to_string())
            });
            source(ui, model, out);
            let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
            MenuButton::new("Names").config(config).ui(ui, |ui| self.names(ui, model, out));
            let import =
                model.imports().running().map(|run| format!("Imported {}…", run.progress.added));
            if ui.button(import.as_deref().unwrap_or("Import…")).clicked() {
                out.run(Command::Show(Page::Import));
            }
            match model.insights().work() {
                Some(Work::Reading) if model.insights().report().is_none() => {
                    ui.label(caption("Reading your games…"));
                }
                Some(Work::Explaining(left)) => {
                    ui.label(caption(format!("Looking for reasons: {left} to go")));
                }
                _ => {}
            }
        });
        (filter.from, filter.to) = match self.dates {
            Dates::All => (None, None),
            Dates::LastMonths(months) => {
                (Some(model.env().today.saturating_sub(months.months())), None)
            }
            Dates::Between => ui.horizontal_wrapped(|ui| self.between(ui, filter)).inner,
        };
        if filter != model.insights().filter() {
            out.act(Action::Insights(InsightsAction::Filter(filter)));
        }
    }

    /// A date that cannot be read leaves its end as it was.
    fn between(&mut self, ui: &mut Ui, old: Filter) -> (Option<Date>, Option<Date>) {
        let [from, to] = &mut self.between;
        let [from, to] = [("From", from), ("To", to)].map(|(name, text)| {
            ui.label(RichText::new(name).weak());
            let edit = field(text).hint_text("2024-03").char_limit(10).desired_width(100.0);
            ui.add(edit).accessible_name(name);
            (!text.trim().is_empty()).then(|| period(text)).transpose()
        });
        if let Err(error) = from.and(to) {
            ui.label(caption(words::sentence(error)).color(Palette::of(ui).danger));
        }
        (from.map_or(old.from, |it| it.map(|it| it.0)), to.map_or(old.to, |it| it.map(|it| it.1)))
    }

    fn names(&mut self, ui: &mut Ui, model: &Model, out: &mut Output) {
        ui.set_width(260.0);
        ui.spacing_mut().interact_size.y = CONTROL_HEIGHT;
        ui.label(caption("Games under these names are yours"));
        let settings = model.settings();
        ui.add(Label::new(format!("{} (your name in Settings)", settings.name)).truncate());
        for name in &settings.other_names {
            let remove =
                |ui: &mut Ui| icon_button(ui, Icon::X, &format!("Remove {name}")).clicked();
            let sides = Sides::new().height(CONTROL_HEIGHT).shrink_left().truncate();
            if sides.show(ui, |ui| ui.label(name), remove).1 {
                out.act(Action::Insights(InsightsAction::RemoveName(name.clone())));
            }
        }
        ui.horizontal(|ui| {
            let edit = field(&mut self.new_name).hint_text("Another name").char_limit(LONGEST_NAME);
            let response = ui.add(edit.desired_width(200.0)).accessible_name("Another name");
            let is_entered = response.lost_focus() && ui.input(|it| it.key_pressed(Key::Enter));
            if ui.button("Add").clicked() || is_entered {
                let name = std::mem::take(&mut self.new_name);
                out.act(Action::Insights(InsightsAction::AddName(name)));
            }
        });
        if let Some(report) = model.insights().report() {
            super::regulars(ui, report, out);
        }
    }
}

fn source(ui: &mut Ui, model: &Model, out: &mut Output) {
    let mut source = model.insights().source().cloned();
    let sources = [None].into_iter().chain(model.collections().into_iter().map(Some));
    choose(ui, "Collection", &mut source, sources, |source| {
        source.as_deref().map_or("All collections".into(), words::collection)
    });
    if source.as_ref() != model.insights().source() {
        out.act(Action::Insights(InsightsAction::Source(source)));
    }
}

fn choose<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    choices: impl IntoIterator<Item = T>,
    label: impl Fn(&T) -> String,
) {
    ui.allocate_ui(egui::vec2(150.0, CONTROL_HEIGHT), |ui| {
        let combo = ComboBox::from_id_salt(name).selected_text(label(value)).truncate();
        let shown = combo.show_ui(ui, |ui| {
            for choice in choices {
                let text = label(&choice);
                ui.selectable_value(value, choice, text);
            }
        });
        shown.response.accessible_name(name);
    });
}
