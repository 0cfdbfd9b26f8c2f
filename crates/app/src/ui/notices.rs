//! News in the top bar, and problems in a place of their own, so that neither covers anything.

use std::path::Path;

use egui::{Frame, Label, Panel, RichText, Role, Stroke, Ui, Vec2, WidgetInfo};

use super::command::{Command, Page};
use super::theme::{Palette, RADIUS, size, space};
use super::widgets::{Icon, icon, sized_icon_button};
use super::{Output, announce};
use crate::model::Action;
use crate::model::files::{FileAction, file_name};
use crate::model::message::{Message, Severity};
use crate::model::notice::Notices;

const ROW: f32 = 20.0;

pub fn news(ui: &mut Ui, notices: &Notices, is_saving: bool) {
    let text = match notices.news() {
        _ if is_saving => "Saving…".to_owned(),
        Some(news) => news.to_string(),
        None => return,
    };
    let text = RichText::new(text).size(size::SMALL + 1.0).color(Palette::of(ui).link);
    ui.scope(|ui| {
        ui.set_max_width(ui.available_width() * 0.65);
        announce(&ui.add(Label::new(text).truncate()));
    });
}

/// The file that is slow to open, and the way to stop that.
pub fn opening(ui: &mut Ui, path: Option<&Path>, out: &mut Output) {
    let Some(path) = path else { return };
    if ui.button("Stop").accessible_name("Stop opening").clicked() {
        out.act(Action::File(FileAction::StopOpening));
    }
    let text = RichText::new(format!("Opening {}…", file_name(path)));
    ui.scope(|ui| {
        ui.set_max_width(ui.available_width() * 0.65);
        announce(
            &ui.add(
                Label::new(text.size(size::SMALL + 1.0).color(Palette::of(ui).link)).truncate(),
            ),
        );
    });
}

/// Takes its room from the top of `ui`, and scrolls rather than take more than a third.
pub fn problems(ui: &mut Ui, notices: &Notices, out: &mut Output) {
    let shown: Vec<&Message> = notices.problems(out.board).collect();
    if shown.is_empty() {
        return;
    }
    let most = ui.available_height() / 3.0;
    let panel = Panel::top("problems").resizable(false).min_size(0.0).show_separator_line(false);
    panel.frame(Frame::new().inner_margin(space::XS)).show(ui, |ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(space::XS);
        ui.spacing_mut().interact_size = Vec2::splat(ROW);
        egui::ScrollArea::vertical().max_height(most).min_scrolled_height(most).show(ui, |ui| {
            shown.into_iter().for_each(|message| problem(ui, message, out));
        });
    });
}

fn problem(ui: &mut Ui, message: &Message, out: &mut Output) {
    let palette = Palette::of(ui);
    let (symbol, color) = match message.severity() {
        Severity::Error => (Icon::CircleX, palette.danger),
        Severity::Warning | Severity::News => (Icon::TriangleAlert, palette.warning),
    };
    let frame = Frame::new().fill(palette.surface).stroke(Stroke::new(1.0, color));
    frame.corner_radius(RADIUS).inner_margin(space::XS + 2.0).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            let sign = ui.label(icon(symbol).size(size::BODY).color(color));
            sign.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Notice"));
            ui.vertical(|ui| {
                ui.set_width(ui.available_width() - ROW - space::XS);
                let text = RichText::new(message.to_string()).size(size::SMALL + 1.0);
                announce(&ui.add(Label::new(text).wrap()));
                if matches!(message, Message::Guessed(..)) && ui.button("Reopen as…").clicked() {
                    out.run(Command::Show(Page::Encoding));
                }
            });
            if sized_icon_button(ui, Icon::X, "Dismiss", false, Vec2::splat(ROW)).clicked() {
                out.act(Action::Dismiss(message.clone()));
            }
        });
    });
}
