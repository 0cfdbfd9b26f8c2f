//! Choosing among the user's collections.

use egui::{Align, Atom, Button, Layout, Panel, RichText, ScrollArea, Ui};

use super::{fixed, tools};
use crate::model::library::LibraryAction;
use crate::model::{Action, Model};
use crate::ui::theme::space;
use crate::ui::widgets::{Icon, caption};
use crate::ui::{Output, menu};
use crate::words;

pub fn column(ui: &mut Ui, model: &Model, out: &mut Output) {
    let rows = Layout::top_down_justified(Align::Min);
    ui.spacing_mut().button_padding.x = space::S;
    ui.spacing_mut().item_spacing.y = space::XS;
    ui.label(caption("Collections"));
    fixed(Panel::bottom("ways to add"))
        .show(ui, |ui| ui.with_layout(rows, |ui| tools::ways_to_add(ui, model, out)));
    ScrollArea::vertical().show(ui, |ui| ui.with_layout(rows, |ui| collections(ui, model, out)));
}

/// For a narrow window: the title opens the same as a menu.
pub fn menu(ui: &mut Ui, model: &Model, out: &mut Output) {
    let name = RichText::new(words::collection(model.library().shown())).strong();
    let shown = ui.menu_button((name, Icon::ChevronDown.unicode().to_string()), |ui| {
        menu::restyle(ui);
        ui.set_max_width(300.0);
        ScrollArea::vertical().max_height(260.0).show(ui, |ui| collections(ui, model, out));
        ui.separator();
        tools::ways_to_add(ui, model, out);
    });
    shown.response.accessible_name("Collections");
}

fn collections(ui: &mut Ui, model: &Model, out: &mut Output) {
    let shown = model.library().shown();
    let mut paths: Vec<_> = model.library().collections(model.settings()).collect();
    paths.extend((!paths.contains(&shown)).then_some(shown));
    for path in paths {
        let button = Button::selectable(path == shown, (words::collection(path), Atom::grow()));
        let response = ui.add(button.truncate()).on_hover_text(path.display().to_string());
        if response.clicked() {
            out.act(Action::Library(LibraryAction::Browse(path.into())));
        }
    }
}
