//! The settings, each of which takes effect at once.

use egui::{Color32, Context, Rect, Role, Sense, Slider, StrokeKind, Ui, WidgetInfo, vec2};
use tabiya_diagram::PieceStyle;

use super::{body, dialog, form_row};
use crate::look::BoardTheme;
use crate::model::files::{FileAction, Purpose, file_name};
use crate::model::settings::{Appearance, Settings};
use crate::model::{Action, Model};
use crate::ui::Output;
use crate::ui::theme::{Palette, space};
use crate::ui::widgets::{field, segmented};

const SWATCH: f32 = 40.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum SettingsDialog {
    #[default]
    Look,
    Play,
}

impl SettingsDialog {
    pub fn show(&mut self, ctx: &Context, model: &Model, out: &mut Output) -> bool {
        let mut settings = model.settings().clone();
        let stays = dialog(ctx, "Settings", 460.0, |ui| {
            segmented(ui, self, &[(Self::Look, "Look and sound"), (Self::Play, "Playing")]);
            body(ui, |ui| {
                ui.set_min_height(320.0);
                match self {
                    Self::Look => look(ui, &mut settings, out),
                    Self::Play => play(ui, &mut settings),
                }
            });
        });
        if settings != *model.settings() {
            out.act(Action::Configure(Box::new(settings)));
        }
        stays
    }
}

fn look(ui: &mut Ui, settings: &mut Settings, out: &mut Output) {
    form_row(ui, "Window", |ui| {
        let choices = [
            (Appearance::System, "As the system"),
            (Appearance::Light, "Light"),
            (Appearance::Dark, "Dark"),
        ];
        segmented(ui, &mut settings.appearance, &choices);
    });
    form_row(ui, "Zoom", |ui| {
        segmented(
            ui,
            &mut settings.zoom,
            &[(1.0, "100%"), (1.25, "125%"), (1.5, "150%"), (2.0, "200%")],
        );
    });
    form_row(ui, "Board", |ui| {
        ui.horizontal(|ui| {
            BoardTheme::ALL.map(|theme| swatch(ui, theme, &mut settings.board_theme))
        });
        switches(
            ui,
            [
                (&mut settings.coordinates, "Coordinates"),
                (&mut settings.animate, "Pieces glide (off reduces all motion)"),
                (&mut settings.blindfold, "Blindfold: hide the pieces"),
            ],
        );
    });
    form_row(ui, "Pieces", |ui| {
        ui.horizontal_wrapped(|ui| {
            for style in PieceStyle::ALL {
                let is_chosen = settings.piece_folder.is_none() && settings.piece_style == style;
                if ui.selectable_label(is_chosen, style.name()).clicked() {
                    (settings.piece_style, settings.piece_folder) = (style, None);
                }
            }
            let folder = settings.piece_folder.as_deref().map(file_name);
            let name = folder.as_deref().unwrap_or("Choose a folder…");
            if ui.add(egui::Button::new(name).selected(folder.is_some()).truncate()).clicked() {
                out.act(Action::File(FileAction::Pick(Purpose::Pieces)));
            }
        });
    });
    form_row(ui, "Sound", |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().slider_width = 180.0;
            let volume = Slider::new(&mut settings.volume, 0.0..=1.0).show_value(false);
            ui.add_enabled(!settings.muted, volume).accessible_name("Volume");
            ui.checkbox(&mut settings.muted, "Mute");
        });
    });
}

fn play(ui: &mut Ui, settings: &mut Settings) {
    form_row(ui, "Your name", |ui| {
        drop(ui.add(field(&mut settings.name)).accessible_name("Your name"))
    });
    form_row(ui, "Moving", |ui| {
        switches(
            ui,
            [
                (&mut settings.premoves, "Premoves"),
                (&mut settings.auto_queen, "Always promote to a queen"),
                (&mut settings.turn_board, "Two players: turn the board each move"),
            ],
        );
    });
    form_row(ui, "Draws", |ui| {
        switches(ui, [(&mut settings.claim_draws, "Repetition and fifty moves need a claim")]);
    });
    form_row(ui, "Computer", |ui| {
        switches(
            ui,
            [
                (&mut settings.human_pace, "Takes its time, as a person would"),
                (&mut settings.computer_resigns, "Resigns when it is lost"),
                (&mut settings.coach, "Coach: a takeback after a blunder (unrated)"),
                (&mut settings.show_thinking, "Show its evaluation and depth (unrated)"),
            ],
        );
    });
}

fn switches<const N: usize>(ui: &mut Ui, switches: [(&mut bool, &str); N]) {
    ui.spacing_mut().item_spacing.y = 0.0;
    for (on, name) in switches {
        ui.checkbox(on, name);
    }
}

fn swatch(ui: &mut Ui, theme: BoardTheme, chosen: &mut BoardTheme) {
    let (rect, response) = ui.allocate_exact_size(vec2(SWATCH, SWATCH), Sense::click());
    response.widget_info(|| {
        WidgetInfo::selected(Role::RadioButton, true, theme == *chosen, theme.name())
    });
    let board = rect.shrink(space::XS);
    for (column, row) in [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)] {
        let [red, green, blue] = if column == row { theme.light() } else { theme.dark() };
        let square =
            Rect::from_min_size(board.lerp_inside(vec2(column, row) / 2.0), board.size() / 2.0);
        ui.painter().rect_filled(square, 0, Color32::from_rgb(red, green, blue));
    }
    if theme == *chosen || response.has_focus() {
        let color = if theme == *chosen { Palette::of(ui).link } else { Palette::of(ui).muted };
        ui.painter().rect_stroke(rect, 4, (2.0, color), StrokeKind::Inside);
    }
    if response.on_hover_text(theme.name()).clicked() {
        *chosen = theme;
    }
}
