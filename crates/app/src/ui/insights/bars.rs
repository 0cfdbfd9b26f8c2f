//! A bar chart of the user beside others, whose rows lead to their games.

use std::fmt::Debug;
use std::hash::Hash;

use egui::{
    Align, Align2, CursorIcon, Rect, Response, RichText, Role, Sense, StrokeKind, TextStyle,
    TextWrapMode, Ui, WidgetInfo, WidgetText, vec2,
};
use egui_plot::{Bar, BarChart};
use tabiya_study::insights::Measure;

use super::trend::still_plot;
use crate::ui::theme::{Palette, RADIUS, space};
use crate::ui::widgets::{caption, within};

const LINE: f32 = 28.0;
const TWO_LINES: f32 = 42.0;
const NUMBER_WIDTH: f32 = 50.0;
const LABEL_WIDTH: f32 = 190.0;

pub struct Row {
    pub measure: Measure,
    pub label: String,
    /// A second line.
    pub note: Option<String>,
    pub own: f32,
    pub others: Option<f32>,
    /// What was counted, such as "12 mistakes in 340 moves".
    pub counts: String,
}

/// Returns the row that was chosen.
pub fn show(ui: &mut Ui, rows: &[Row], number: fn(f32) -> String) -> Option<Measure> {
    let (palette, width) = (Palette::of(ui), ui.available_width());
    let has_notes = rows.iter().any(|row| row.note.is_some());
    let height = if has_notes { TWO_LINES } else { LINE };
    let (_, whole) = ui.allocate_space(vec2(width, space::L + height * rows.len() as f32));
    let (heading, table) = whole.split_top_bottom_at_y(whole.top() + space::L);
    let numbers = |line: Rect, texts: [RichText; 2]| {
        for (text, right) in texts.into_iter().zip([NUMBER_WIDTH, 0.0]) {
            write(ui, line.with_max_x(line.right() - space::XS - right), Align::Max, text);
        }
    };
    numbers(heading, [caption("You").color(palette.link), caption("Others")]);

    let labels_end = table.left() + LABEL_WIDTH.min(0.45 * width);
    let mut chosen = None;
    for (index, row) in rows.iter().enumerate() {
        let line = table.with_min_y(table.top() + height * index as f32);
        let line = line.with_max_y(line.top() + height);
        let others = row.others.map(|it| format!("\nOthers at your level: {}", number(it)));
        let note = row.note.as_ref().map(|note| format!("\n{note}")).unwrap_or_default();
        let (own, others) = (number(row.own), others.unwrap_or_default());
        let text = format!("{}: {own} ({}){others}{note}", row.label, row.counts);
        let response = clickable_row(ui, line, row.measure, &text.replace('\n', ". "));
        if response.on_hover_text_at_pointer(text).clicked() {
            chosen = Some(row.measure);
        }
        let (line, below) = line.split_top_bottom_at_y(line.top() + LINE);
        let label = line.with_min_x(line.left() + space::XS).with_max_x(labels_end - space::S);
        write(ui, label, Align::Min, RichText::new(&row.label));
        if let Some(note) = &row.note {
            write(ui, below.translate(vec2(space::XS, -space::XS)), Align::Min, caption(note));
        }
        let others = row.others.map_or("–".to_owned(), number);
        numbers(line, [RichText::new(own), RichText::new(others).weak()]);
    }
    let room = table.with_min_x(labels_end).with_max_x(table.right() - 2.0 * NUMBER_WIDTH);
    plot(&mut within(ui, room, *ui.layout()), rows, height);
    chosen
}

/// The rows under it speak for it, and take the pointer.
fn plot(ui: &mut Ui, rows: &[Row], row_height: f32) {
    let palette = Palette::of(ui);
    let bar = |index: usize, value: f32, down: f32, thickness: f32, color| {
        let middle = index as f32 * row_height + LINE / 2.0 + down;
        let bar = Bar::new((-middle).into(), value.into()).width(thickness.into());
        bar.fill(color).stroke(egui::Stroke::NONE)
    };
    let bars = rows.iter().enumerate().flat_map(|(index, row)| {
        let others = row.others.map(|it| bar(index, it, 6.0, 4.0, palette.muted));
        [bar(index, row.own, -3.0, 10.0, palette.link)].into_iter().chain(others)
    });
    let chart = BarChart::new("", bars.collect()).horizontal().allow_hover(false);
    let longest =
        rows.iter().flat_map(|row| [row.own, row.others.unwrap_or(0.0)]).fold(0.0, f32::max);
    let size = ui.available_size();
    let plot = still_plot("bars").width(size.x).height(size.y).show_axes(false).show_grid(false);
    plot.show(ui, |plot| {
        plot.set_plot_bounds_x(0.0..=longest.max(f32::EPSILON).into());
        plot.set_plot_bounds_y((-size.y).into()..=0.0);
        plot.bar_chart(chart);
    });
}

/// A row that acts as one button. Its contents are drawn over it.
pub fn clickable_row(ui: &Ui, rect: Rect, key: impl Hash + Debug, name: &str) -> Response {
    let response = ui.interact(rect, ui.make_persistent_id(key), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if response.hovered() || response.has_focus() {
        let (fill, outline) = (Palette::of(ui).raised, ui.style().interact(&response).bg_stroke);
        ui.painter().rect(rect, RADIUS - 1, fill, outline, StrokeKind::Inside);
    }
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// Paints one line, cut to the width of `rect`.
pub fn write(ui: &Ui, rect: Rect, align: Align, text: RichText) {
    let cut = Some(TextWrapMode::Truncate);
    let galley = WidgetText::from(text).into_galley(ui, cut, rect.width(), TextStyle::Body);
    let place = Align2([align, Align::Center]).align_size_within_rect(galley.size(), rect);
    ui.painter().galley(place.min, galley, Palette::of(ui).text);
}
