//! The text of a teaching position that cannot be played.

use egui::{Label, ScrollArea, Ui};
use tabiya_core::Setup;

use crate::ui::command::Command;
use crate::ui::widgets::{caption, strong};
use crate::ui::{Output, View};
use crate::words;

/// A label lays all of its text out at once.
const TEXT_SHOWN: usize = 20_000;

/// Scrolls rather than be taller than `height`.
pub fn show(ui: &mut Ui, setup: &Setup, height: f32, view: View, out: &mut Output) {
    let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    area.auto_shrink([false, true]).show(ui, |ui| text(ui, setup, view, out));
}

fn text(ui: &mut Ui, setup: &Setup, view: View, out: &mut Output) {
    let (tags, text) = (view.document.game().tags(), &view.document.node().notes().comment);
    let title = tags.get("ChapterName").or(tags.get("Event"));
    ui.add(Label::new(strong(title.unwrap_or("Diagram"))).wrap());
    if !text.is_empty() {
        let shown = &text[..text.floor_char_boundary(TEXT_SHOWN)];
        let more = if shown.len() < text.len() { "…" } else { "" };
        ui.add(Label::new(format!("{shown}{more}")).wrap().selectable(true));
    }
    let cause = setup.position().err().map(words::sentence).unwrap_or_default();
    let why = format!("{} to move. This diagram cannot be played. {cause}", setup.turn);
    ui.add(Label::new(caption(why)).wrap());
    if ui.button("Edit the position…").clicked() {
        out.run(Command::SetUp);
    }
}
