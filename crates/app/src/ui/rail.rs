//! The sections, down the left edge.

use egui::{Frame, Margin, Panel, Ui, vec2};

use super::Output;
use super::command::{Command, Page};
use super::theme::{Palette, space};
use super::widgets::{Icon, labelled_button, sized_icon_button};
use crate::model::Section;
use crate::words;

/// In a narrower window the rail has only icons.
const WIDTH_FOR_WORDS: f32 = 900.0;

fn icon(section: Section) -> Icon {
    match section {
        Section::Play => Icon::Swords,
        Section::Analyse => Icon::Microscope,
        Section::Games => Icon::LibraryBig,
        Section::Train => Icon::Dumbbell,
        Section::Insights => Icon::ChartLine,
    }
}

pub fn show(ui: &mut Ui, current: Section, out: &mut Output) {
    let has_words = ui.ctx().content_rect().width() >= WIDTH_FOR_WORDS;
    let size = if has_words { vec2(62.0, 52.0) } else { vec2(32.0, 36.0) };
    let frame = Frame::new().fill(Palette::of(ui).surface).inner_margin(Margin::symmetric(3, 6));
    let mut button = |ui: &mut Ui, icon, name, on, command| {
        let response = match has_words {
            true => labelled_button(ui, icon, name, name, on, size),
            false => sized_icon_button(ui, icon, name, on, size),
        };
        if response.clicked() {
            out.run(command);
        }
    };
    Panel::left("rail").resizable(false).exact_size(size.x + 6.0).frame(frame).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = space::XS;
        for &section in Section::ALL {
            button(
                ui,
                icon(section),
                words::section(section),
                section == current,
                Command::Section(section),
            );
        }
        ui.add_space((ui.available_height() - size.y).max(0.0));
        button(ui, Icon::Settings, "Settings", false, Command::Show(Page::Settings));
    });
}
