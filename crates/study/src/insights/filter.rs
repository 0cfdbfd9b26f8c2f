//! Choosing games by date and time control.

use jiff::civil::Date;

use super::{PlayedGame, Speed};

/// Which games count. The default lets all pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    pub from: Option<Date>,
    /// Inclusive.
    pub to: Option<Date>,
    pub speed: Option<Speed>,
}

impl Filter {
    pub fn passes(&self, game: &PlayedGame) -> bool {
        let date = game.when.map(|when| when.date());
        self.from.is_none_or(|from| date.is_some_and(|date| date >= from))
            && self.to.is_none_or(|to| date.is_some_and(|date| date <= to))
            && self.speed.is_none_or(|speed| game.speed == Some(speed))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a year, a month or a day, as in 2024, 2024-03 or 2024-03-05")]
pub struct InvalidDate;

/// The first and the last day of `2024`, `2024-03` or `2024.03.05`. A part may be `??`, as in PGN.
pub fn period(text: &str) -> Result<(Date, Date), InvalidDate> {
    let parts = text.trim().split(['.', '-', '/']);
    let parts: Vec<_> = parts.take_while(|part| !matches!(*part, "??" | "00")).collect();
    let date = |year: &str, month: &str, day: &str| {
        let year = year.parse().ok().filter(|&year| year >= 1000)?;
        Date::new(year, month.parse().ok()?, day.parse().ok()?).ok()
    };
    let period = match parts[..] {
        [year] => date(year, "1", "1").map(|first| (first, first.last_of_year())),
        [year, month] => date(year, month, "1").map(|first| (first, first.last_of_month())),
        [year, month, day] => date(year, month, day).map(|day| (day, day)),
        _ => None,
    };
    period.ok_or(InvalidDate)
}
