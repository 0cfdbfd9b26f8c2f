//! The table, of which only the rows in view are laid out.

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, CursorIcon, FontId, Key, Modifiers, Painter, Rangef, Rect, Role, Sense, Ui,
    UiBuilder, WidgetInfo, pos2,
};
use tabiya_core::{Color, GameResult};

use super::scroll::{BAR_WIDTH, Scroll};
use crate::ui::theme::{self, Palette, RADIUS, size, space};
use crate::ui::widgets::Icon;
use tabiya_library::Locator;
use tabiya_library::list::{Column, Listing, Progress, Row, Sort};

const ROW_HEIGHT: f32 = 26.0;

/// Each column's title, the points it takes, and its share of what those leave.
const COLUMNS: [(Column, &str, f32, f32); 8] = [
    (Column::Number, "#", 0.0, 0.0),
    (Column::Player(Color::White), "White", 0.0, 0.34),
    (Column::Rating(Color::White), "Elo", 42.0, 0.0),
    (Column::Player(Color::Black), "Black", 0.0, 0.34),
    (Column::Rating(Color::Black), "Elo", 42.0, 0.0),
    (Column::Result, "Result", 58.0, 0.0),
    (Column::Date, "Date", 76.0, 0.0),
    (Column::Event, "Event", 0.0, 0.32),
];

#[derive(Default)]
pub struct Table {
    scroll: Scroll,
    /// The place that the keys have reached, or that was last chosen.
    cursor: Option<usize>,
}

impl Table {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        listing: &Listing,
        sort: &mut Sort,
    ) -> Option<Locator> {
        let (head, body) = area.split_top_bottom_at_y(area.top() + ROW_HEIGHT);
        let width = Rangef::new(area.left(), area.right() - BAR_WIDTH);
        let cells = cells(width, listing.total());
        header(ui, head, &cells, sort);

        let ui = &mut ui.new_child(UiBuilder::new().max_rect(body));
        ui.shrink_clip_rect(body);
        if listing.is_empty()
            && !matches!(listing.progress, Progress::Reading(_) | Progress::Failed(_))
        {
            let text = if listing.total() == 0 { "This file has no games" } else { "No game fits" };
            ui.centered_and_justified(|ui| ui.weak(text));
        }
        let mut chosen = self.follow_keys(ui, listing.len(), f64::from(body.height() / ROW_HEIGHT));
        let top = self.scroll.show(ui, body, ROW_HEIGHT, listing.len());
        for place in top as usize.. {
            let y = body.top() + ((place as f64 - top) as f32 * ROW_HEIGHT).round();
            let Some((number, row)) = listing.get(place).filter(|_| y < body.bottom()) else {
                break;
            };
            let rect = Rect::from_x_y_ranges(width, y..=y + ROW_HEIGHT);
            if self.row(ui, rect, &cells, place, number, row) {
                self.cursor = Some(place);
                chosen = true;
            }
        }
        Some(listing.get(self.cursor.filter(|_| chosen)?)?.1.locator)
    }

    /// Moves the cursor, also while the user types a filter. Returns whether Enter chose a game.
    fn follow_keys(&mut self, ui: &Ui, rows: usize, visible: f64) -> bool {
        if rows == 0 || ui.ctx().any_popup_open() {
            return false;
        }
        let is_typing = ui.ctx().text_edit_focused();
        let page = (visible as isize - 1).max(1);
        let ends = [(Key::Home, isize::MIN), (Key::End, isize::MAX)];
        let steps =
            [(Key::ArrowUp, -1), (Key::ArrowDown, 1), (Key::PageUp, -page), (Key::PageDown, page)];
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        for (key, step) in steps.into_iter().chain(ends.into_iter().filter(|_| !is_typing)) {
            for _ in 0..presses(key) {
                let from = self.cursor.map_or(-1, |cursor| cursor as isize);
                let to = from.saturating_add(step).clamp(0, rows as isize - 1) as usize;
                self.cursor = Some(to);
                self.scroll.reveal(to, visible);
                // The arrows move the cursor here, and not the focus.
                ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
            }
        }
        let is_free = is_typing || ui.memory(|memory| memory.focused().is_none());
        is_free && self.cursor.is_some() && presses(Key::Enter) > 0
    }

    /// Returns whether the row was clicked.
    fn row(
        &self,
        ui: &Ui,
        rect: Rect,
        cells: &[Rangef],
        place: usize,
        number: usize,
        row: &Row,
    ) -> bool {
        let palette = Palette::of(ui);
        let response = ui.interact(rect, ui.scope_id().with(("game", number)), Sense::CLICK);
        let is_cursor = self.cursor == Some(place);
        response.widget_info(|| {
            WidgetInfo::selected(Role::Button, true, is_cursor, summary(number, row))
        });
        let fill = match place % 2 {
            _ if is_cursor => ui.visuals().selection.bg_fill,
            _ if response.hovered() => palette.hover,
            0 => Color32::TRANSPARENT,
            _ => palette.raised.gamma_multiply(0.6),
        };
        ui.painter().rect_filled(rect, RADIUS - 2, fill);

        let mut is_cut = false;
        for (&(column, ..), &cell) in COLUMNS.iter().zip(cells) {
            let (font, color) = match column {
                Column::Player(_) | Column::Result => (size::BODY, palette.text),
                _ => (size::SMALL, palette.muted),
            };
            let cell = Rect::from_x_y_ranges(cell, rect.y_range());
            is_cut |=
                paint(ui.painter(), cell, text(column, number, row), theme::regular(font), color);
        }
        let response = response.on_hover_cursor(CursorIcon::PointingHand);
        if is_cut && response.hovered() {
            return response.on_hover_text_at_pointer(summary(number, row)).clicked();
        }
        response.clicked()
    }
}

/// Where each column lies. The first is as wide as the highest number needs.
fn cells(width: Rangef, total: usize) -> [Rangef; COLUMNS.len()] {
    let number = 7.0 * (total.max(10).ilog10() + 1) as f32 + space::M;
    let spare = (width.span() - number - COLUMNS.iter().map(|it| it.2).sum::<f32>()).max(0.0);
    let mut left = width.min;
    COLUMNS.map(|(column, _, points, share)| {
        let span = if column == Column::Number { number } else { (points + share * spare).floor() };
        left += span;
        Rangef::new(left - span, left)
    })
}

fn header(ui: &Ui, rect: Rect, cells: &[Rangef], sort: &mut Sort) {
    let palette = Palette::of(ui);
    for (index, (&(column, title, ..), &cell)) in COLUMNS.iter().zip(cells).enumerate() {
        let cell = Rect::from_x_y_ranges(cell, rect.y_range());
        let response = ui.interact(cell, ui.scope_id().with(("column", index)), Sense::click());
        let name = match column {
            Column::Number => "Sort as in the file".to_owned(),
            Column::Rating(color) => format!("Sort by {color}'s rating"),
            _ => format!("Sort by {title}"),
        };
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        if response.clicked() {
            // The strongest and the latest are what one looks for first.
            let from_top = matches!(column, Column::Rating(_) | Column::Date);
            let descending = if sort.column == column { !sort.descending } else { from_top };
            *sort = Sort { column, descending };
        }
        if response.hovered() || response.has_focus() {
            ui.painter().rect_filled(cell, RADIUS - 2, palette.hover);
        }
        let arrow = if sort.descending { Icon::ChevronDown } else { Icon::ChevronUp };
        let (title, color) = match sort.column == column {
            true => (format!("{title}{}", arrow.unicode()), palette.link),
            false => (title.to_owned(), palette.muted),
        };
        let start = pos2(cell.left() + space::XS, cell.center().y);
        ui.painter().text(start, Align2::LEFT_CENTER, title, theme::bold(size::SMALL), color);
        response.on_hover_text(name);
    }
    ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, (1.0, palette.border));
}

/// Paints one line of text, and returns whether it had to be cut short.
fn paint(painter: &Painter, cell: Rect, text: String, font: FontId, color: Color32) -> bool {
    let mut job = LayoutJob::simple_singleline(text, font, color);
    job.wrap = TextWrapping::truncate_at_width(cell.width() - space::S);
    let galley = painter.layout_job(job);
    let is_cut = galley.elided;
    let top_left = pos2(cell.left() + space::XS, cell.center().y - galley.size().y / 2.0);
    painter.galley(top_left, galley, color);
    is_cut
}

fn text(column: Column, number: usize, row: &Row) -> String {
    match column {
        Column::Number => number.to_string(),
        Column::Player(color) => match row.players[color.index()].as_str() {
            "" => "?".to_owned(),
            name => name.to_owned(),
        },
        Column::Rating(color) => {
            row.ratings[color.index()].map(|it| it.to_string()).unwrap_or_default()
        }
        Column::Result => result_text(row.result).to_owned(),
        Column::Date => row.date.to_string(),
        Column::Event => row.event.as_str().to_owned(),
    }
}

pub fn result_text(result: GameResult) -> &'static str {
    match result {
        GameResult::WhiteWins => "1–0",
        GameResult::BlackWins => "0–1",
        GameResult::Draw => "½–½",
        GameResult::Unfinished => "*",
    }
}

/// The row in full, for its tooltip and for screen readers.
fn summary(number: usize, row: &Row) -> String {
    let text = |column| text(column, number, row);
    let [white, black] = Color::ALL.map(|color| text(Column::Player(color)));
    let details = [Column::Result, Column::Event, Column::Date].map(text);
    let details: Vec<_> = details.into_iter().filter(|detail| !detail.is_empty()).collect();
    format!("Game {number}: {white} – {black}, {}", details.join(", "))
}
