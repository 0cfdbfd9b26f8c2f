//! Dates as people type them, turned into PGN's `2026.12.23`.

use jiff::civil::Date;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// A date of which any part may be unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GameDate {
    pub year: Option<i16>,
    pub month: Option<i8>,
    pub day: Option<i8>,
}

/// One part of a typed date.
#[derive(Clone, Copy)]
enum Part {
    Unknown,
    /// With the count of its digits.
    Number(i16, usize),
    Month(i8),
}

impl GameDate {
    /// Every date that `typed` can mean: none if it is no date, and two for `03/04/2026`.
    pub fn meanings(typed: &str, today: Date) -> Vec<GameDate> {
        let typed = typed.trim().to_lowercase();
        let day = match &*typed {
            "today" => Some(today),
            "yesterday" => today.yesterday().ok(),
            _ => None,
        };
        if let Some(it) = day {
            let (year, month, day) = (Some(it.year()), Some(it.month()), Some(it.day()));
            return vec![GameDate { year, month, day }];
        }
        let words = typed.split(['.', '/', '-', ',', ' ']).filter(|word| !word.is_empty());
        let parts: Vec<Part> = words.map(Part::read).collect::<Option<_>>().unwrap_or_default();
        let orders = match parts[..] {
            [year @ (Part::Number(_, 4) | Part::Unknown)] => {
                vec![[year, Part::Unknown, Part::Unknown]]
            }
            [year @ Part::Number(_, 4), month] | [month, year @ Part::Number(_, 4)] => {
                vec![[year, month, Part::Unknown]]
            }
            [a, b, year @ Part::Number(_, 4)] => vec![[year, b, a], [year, a, b]],
            [year @ (Part::Number(_, 4) | Part::Unknown), month, day] => vec![[year, month, day]],
            [a, b, c] => vec![[c, b, a], [c, a, b], [a, b, c]],
            _ => Vec::new(),
        };
        let mut dates: Vec<_> = orders.into_iter().filter_map(|it| Self::of(it, today)).collect();
        dates.sort();
        dates.dedup();
        dates
    }

    fn of([year, month, day]: [Part; 3], today: Date) -> Option<GameDate> {
        let year = match year {
            Part::Unknown => None,
            Part::Number(year, 4) => Some(year),
            // The last year with these digits that has begun.
            Part::Number(year, 2) => Some(today.year() - (today.year() - year) % 100),
            _ => return None,
        };
        let small = |part| match part {
            Part::Unknown => Some(None),
            Part::Number(number, ..=2) => Some(Some(number as i8)),
            _ => None,
        };
        let month = if let Part::Month(month) = month { Some(month) } else { small(month)? };
        let day = small(day)?;
        Date::new(year.unwrap_or(2000), month.unwrap_or(1), day.unwrap_or(1)).ok()?;
        Some(GameDate { year, month, day })
    }

    /// The value of a `Date` tag.
    pub fn to_tag(self) -> String {
        let part = |part: Option<i8>| part.map_or("??".into(), |it| format!("{it:02}"));
        let year = self.year.map_or("????".into(), |year| format!("{year:04}"));
        format!("{year}.{}.{}", part(self.month), part(self.day))
    }

    /// A form that nobody can take for another day, such as "3 Apr 2026".
    pub fn spelled(self) -> String {
        let date = || Date::new(self.year?, self.month?, self.day?).ok();
        date().map_or_else(|| self.to_tag(), |date| date.strftime("%-d %b %Y").to_string())
    }
}

impl Part {
    fn read(word: &str) -> Option<Part> {
        let ordinal = ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end));
        let digits = ordinal.unwrap_or(word);
        if word.bytes().all(|byte| byte == b'?') {
            Some(Part::Unknown)
        } else if digits.bytes().all(|byte| byte.is_ascii_digit()) {
            Some(Part::Number(digits.parse().ok()?, digits.len()))
        } else {
            let index = MONTHS.iter().position(|it| word.len() >= 3 && it.starts_with(word))?;
            Some(Part::Month(index as i8 + 1))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_has_one_meaning_or_several_or_none() {
        for (typed, expected) in [
            ("2026.12.23", "2026.12.23"),
            ("2026-3-4", "2026.03.04"),
            ("23/12/2026", "2026.12.23"),
            ("12/23/2026", "2026.12.23"),
            ("5.5.1999", "1999.05.05"),
            ("3rd August 2026", "2026.08.03"),
            ("Dec 1, 2026", "2026.12.01"),
            ("12/2026", "2026.12.??"),
            ("1972", "1972.??.??"),
            ("1972.??.??", "1972.??.??"),
            ("????.??.??", "????.??.??"),
            ("Yesterday", "2026.12.31"),
            ("31/12/99", "1999.12.31"),
            ("03/04/2026", "2026.03.04 2026.04.03"),
            ("23/12/26", "2023.12.26 2026.12.23"),
            ("29/02/2026", ""),
            ("2026.13.01", ""),
            ("23/12", ""),
            ("last spring", ""),
            ("1/2/99999", ""),
        ] {
            let dates = GameDate::meanings(typed, jiff::civil::date(2027, 1, 1));
            let tags: Vec<_> = dates.into_iter().map(GameDate::to_tag).collect();
            assert_eq!(tags.join(" "), expected, "{typed}");
        }
    }
}
