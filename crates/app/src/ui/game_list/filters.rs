//! The row of filters, and what the text typed into them means.

use std::ops::RangeInclusive;

use egui::{ComboBox, Response, Ui};
use tabiya_core::GameResult;

use crate::ui::theme::Palette;
use crate::ui::widgets::field;
use tabiya_library::list::{Date, Filter};

const PLAYER_HELP: &str = "Part of a name. Two names find the games between them.";
const DATE_HELP: &str = "Dates go like 1972, 2024.03, 1990-1999 or 2010-";
const RATING_HELP: &str = "Ratings go like 2400 (and above), 1600-1900 or -1200";

/// The width of the date, rating and result.
const NARROW: f32 = 92.0;

/// The ranges as they are typed, which may be half finished.
#[derive(Default)]
pub struct Filters {
    dates: String,
    ratings: String,
}

impl Filters {
    /// Updates `filter`. Returns advice if a range cannot be understood, and is being ignored.
    pub fn show(&mut self, ui: &mut Ui, filter: &mut Filter) -> Option<&'static str> {
        let mut mistake = None;
        ui.horizontal(|ui| {
            let gaps = 4.0 * ui.spacing().item_spacing.x;
            let wide = ((ui.available_width() - 3.0 * NARROW - gaps) / 2.0).floor().max(0.0);
            text_field(ui, "Player", &mut filter.player, wide, true).on_hover_text(PLAYER_HELP);
            text_field(ui, "Event", &mut filter.event, wide, true);
            let mut advise = |help| mistake = Some(help);
            filter.dates = range_field(ui, "Date", DATE_HELP, &mut self.dates, dates, &mut advise);
            filter.ratings =
                range_field(ui, "Rating", RATING_HELP, &mut self.ratings, ratings, advise);
            result_choice(ui, &mut filter.result);
        });
        mistake
    }
}

fn text_field(ui: &mut Ui, name: &str, text: &mut String, width: f32, is_valid: bool) -> Response {
    let color = (!is_valid).then_some(Palette::of(ui).danger);
    let field = field(text).hint_text(name).text_color_opt(color);
    let size = [width, ui.spacing().interact_size.y];
    ui.add_sized(size, field).accessible_name(format!("Filter by {}", name.to_lowercase()))
}

fn range_field<T>(
    ui: &mut Ui,
    name: &str,
    help: &'static str,
    text: &mut String,
    parse: fn(&str) -> Option<T>,
    mut advise: impl FnMut(&'static str),
) -> Option<T> {
    let is_valid = text.trim().is_empty() || parse(text).is_some();
    text_field(ui, name, text, NARROW, is_valid).on_hover_text(help);
    if !is_valid {
        advise(help);
    }
    parse(text)
}

fn result_choice(ui: &mut Ui, chosen: &mut Option<GameResult>) {
    let name = |result| match result {
        None => "Any result",
        Some(GameResult::WhiteWins) => "White won",
        Some(GameResult::BlackWins) => "Black won",
        Some(GameResult::Draw) => "Drawn",
        Some(GameResult::Unfinished) => "Unfinished",
    };
    let shown = chosen.map_or("Result", super::table::result_text);
    let combo = ComboBox::from_id_salt("result filter").width(NARROW).selected_text(shown);
    let response = combo.show_ui(ui, |ui| {
        for result in [None].into_iter().chain(GameResult::ALL.map(Some)) {
            ui.selectable_value(chosen, result, name(result));
        }
    });
    response.response.accessible_name("Filter by result");
}

/// The two ends of `a-b`, of which one may be empty.
fn ends(text: &str) -> Option<(&str, &str)> {
    let (from, to) = text.split_once(['-', '–'])?;
    Some((from.trim(), to.trim())).filter(|&ends| ends != ("", ""))
}

/// A year, month or day, or a range from one to another. `2024-03` is a month.
fn dates(text: &str) -> Option<RangeInclusive<Date>> {
    let last_day = |Date(year, month, day)| {
        Date(year, if month == 0 { 12 } else { month }, if day == 0 { 31 } else { day })
    };
    if let Some(date) = Date::parse(text).filter(|_| !text.trim().ends_with('-')) {
        return Some(date..=last_day(date));
    }
    let (from, to) = ends(text)?;
    let or = |text: &str, open| if text.is_empty() { Some(open) } else { Date::parse(text) };
    Some(or(from, Date(1, 0, 0))?..=last_day(or(to, Date(9999, 0, 0))?))
}

fn ratings(text: &str) -> Option<RangeInclusive<u16>> {
    if let Ok(least) = text.trim().trim_end_matches('+').parse() {
        return Some(least..=u16::MAX);
    }
    let (from, to) = ends(text)?;
    let or = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    Some(or(from, 0)?..=or(to, u16::MAX)?)
}
