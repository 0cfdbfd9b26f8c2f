//! Choosing the engine that analyses, adding others, and editing their options.

use std::path::PathBuf;

use egui::{Button, ComboBox, Context, DragValue, Grid, Id, Label, RichText, Sides, Ui};
use tabiya_ai::external::{EngineOption, OptionKind};

use super::{body, buttons, dialog, form_row};
use crate::model::engines::{EnginesAction, Probe, Probed};
use crate::model::files::{FileAction, Purpose};
use crate::model::settings::{EngineSpec, Settings};
use crate::model::{Action, Model};
use crate::ui::Output;
use crate::ui::theme::{Palette, space};
use crate::ui::widgets::{Icon, caption, field, icon_button, strong};

pub fn show(ctx: &Context, model: &Model, out: &mut Output) -> bool {
    let mut settings = model.settings().clone();
    let stays = dialog(ctx, "Engines", 520.0, |ui| {
        body(ui, |ui| {
            ui.label(caption(
                "The chosen engine analyses and reviews. Any of them can play a new game.",
            ));
            ui.spacing_mut().item_spacing.y = space::XS;
            ui.radio_value(&mut settings.analyst, None, "Tabiya (built in)");
            for engine in model.engines().all(model.settings()) {
                row(ui, &engine, &mut settings, out);
            }
            if let Some(probe) = model.engines().probe() {
                ui.separator();
                set_up(ui, probe, &mut settings, out);
            }
        });
        buttons(ui, |ui| {
            if ui.button("Add an engine…").clicked() {
                out.act(Action::File(FileAction::Pick(Purpose::Engine)));
            }
        });
    });
    if settings != *model.settings() {
        out.act(Action::Configure(Box::new(settings)));
    }
    stays
}

fn row(ui: &mut Ui, engine: &EngineSpec, settings: &mut Settings, out: &mut Output) {
    let added = settings.engines.contains(engine);
    let (_, forgotten) = Sides::new().shrink_left().truncate().show(
        ui,
        |ui| {
            ui.radio_value(&mut settings.analyst, Some(engine.path.clone()), &engine.name);
            ui.label(caption(engine.path.display().to_string()));
        },
        |ui| {
            if icon_button(ui, Icon::SlidersHorizontal, &format!("Options of {}", engine.name))
                .clicked()
            {
                out.act(Action::Engines(EnginesAction::Probe(engine.path.clone())));
            }
            added && icon_button(ui, Icon::Trash, &format!("Forget {}", engine.name)).clicked()
        },
    );
    if forgotten {
        out.act(Action::Engines(EnginesAction::Forget(engine.path.clone())));
    }
}

fn set_up(ui: &mut Ui, probe: &Probe, settings: &mut Settings, out: &mut Output) {
    ui.label(strong(probe.answer.as_ref().map_or(&probe.engine.name, |answer| &answer.name)));
    form_row(ui, "Arguments", |ui| arguments(ui, probe, out));
    let status = match (&probe.outcome, &probe.answer) {
        (None, None) => caption("Starting the engine…"),
        (None, Some(_)) => caption("The engine is loading…"),
        (Some(Ok(())), _) => caption("The engine is ready."),
        (Some(Err(cause)), _) => RichText::new(cause).color(Palette::of(ui).danger),
    };
    let status = ui.add(Label::new(status).wrap());
    // A long list of engines would hide the one just chosen.
    let (id, path) = (Id::unique("engine set up"), &probe.engine.path);
    if ui.data(|data| data.get_temp::<PathBuf>(id)).as_ref() != Some(path) {
        ui.data_mut(|data| data.insert_temp(id, path.clone()));
        status.scroll_to_me(None);
    }
    if let Some(answer) = &probe.answer {
        options(ui, answer, settings.engine(&probe.engine.path), settings);
    }
}

fn arguments(ui: &mut Ui, probe: &Probe, out: &mut Output) {
    let mut text = probe.arguments.clone();
    let (input, is_clicked) = Sides::new().shrink_left().show(
        ui,
        |ui| {
            let input = field(&mut text).hint_text("Most engines need none");
            ui.add(input.desired_width(f32::INFINITY)).accessible_name("Arguments")
        },
        |ui| ui.button("Try again").clicked(),
    );
    let is_entered = input.lost_focus() && text != probe.engine.arguments;
    if input.changed() {
        out.act(Action::Engines(EnginesAction::TypeArguments(text)));
    }
    if is_clicked || is_entered {
        out.act(Action::Engines(EnginesAction::ProbeAgain));
    }
}

fn options(ui: &mut Ui, probed: &Probed, before: EngineSpec, settings: &mut Settings) {
    let mut engine = before.clone();
    let reset =
        |ui: &mut Ui| ui.add_enabled(!before.options.is_empty(), Button::new("Reset")).clicked();
    if Sides::new().show(ui, |ui| ui.label(strong("Options")), reset).1 {
        engine.options.clear();
    }
    for name in before.options.keys() {
        if !probed.options.iter().any(|option| option.name.eq_ignore_ascii_case(name)) {
            let text = caption(format!("The engine no longer has \"{name}\"."));
            let forget = |ui: &mut Ui| icon_button(ui, Icon::Trash, &format!("Forget {name}"));
            if Sides::new()
                .shrink_left()
                .truncate()
                .show(ui, |ui| ui.label(text), forget)
                .1
                .clicked()
            {
                engine.options.remove(name);
            }
        }
    }
    Grid::new("options").num_columns(2).show(ui, |ui| {
        for option in &probed.options {
            if let Some(value) = control(ui, option, engine.options.get(&option.name)) {
                engine.options.insert(option.name.clone(), value);
            }
        }
    });
    if engine != before {
        settings.set_engine(engine);
    }
}

/// One row of the form. Returns the option's new value if the user changed it.
fn control(ui: &mut Ui, option: &EngineOption, set: Option<&String>) -> Option<String> {
    // A button acts on a running engine; there is nothing of it to store.
    if matches!(option.kind, OptionKind::Button) {
        return None;
    }
    ui.label(&option.name);
    let (response, value) = match &option.kind {
        OptionKind::Check { default } => {
            let mut on = set.and_then(|text| text.parse().ok()).unwrap_or(*default);
            (ui.checkbox(&mut on, ""), on.to_string())
        }
        OptionKind::Spin { default, min, max } => {
            let mut number = set.and_then(|text| text.parse().ok()).unwrap_or(*default);
            let input = DragValue::new(&mut number).range(*min..=*max).update_while_editing(false);
            (ui.add(input.clamp_existing_to_range(false)), number.to_string())
        }
        OptionKind::Combo { default, choices } => {
            let current = set.unwrap_or(default);
            let mut chosen = current;
            let mut list =
                ComboBox::from_id_salt(&option.name).selected_text(current).show_ui(ui, |ui| {
                    choices
                        .iter()
                        .for_each(|choice| drop(ui.selectable_value(&mut chosen, choice, choice)));
                });
            if chosen != current {
                list.response.mark_changed();
            }
            (list.response, chosen.clone())
        }
        OptionKind::Text { default } => {
            let mut text = set.unwrap_or(default).clone();
            (ui.add(field(&mut text)), text)
        }
        _ => (ui.label(""), String::new()),
    };
    ui.end_row();
    response.accessible_name(&option.name).changed().then_some(value)
}
