//! The values of the tags that games are searched by, and ranges of them as people type them.

use std::fmt;
use std::ops::RangeInclusive;

/// A year, month and day, each zero if it is unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date(pub u16, pub u8, pub u8);

impl Date {
    /// Reads `2024.03.05`, `2024-03` or `2024.??.??`, and `23/12/2026` where no month could be meant
    /// by the day. Of `03/05/2024` only the year is certain.
    pub fn parse(text: &str) -> Option<Date> {
        let number = |part: &str, most: u8| match part {
            "" | "?" | "??" => Some(0),
            _ => part.parse().ok().filter(|&number| number <= most),
        };
        let year = |part: &str| part.parse().ok().filter(|_| part.len() == 4);
        let mut parts = text.trim().split(['.', '-', '/']);
        let [first, second, third] = [(); 3].map(|()| parts.next().unwrap_or_default());
        if parts.next().is_some() {
            return None;
        }
        if let Some(year) = year(first) {
            return Some(Date(year, number(second, 12)?, number(third, 31)?));
        }
        match (number(first, 31)?, number(second, 31)?, year(third)?) {
            (day @ 13.., month @ ..=12, year) | (month @ ..=12, day @ 13.., year) => {
                Some(Date(year, month, day))
            }
            (day @ ..=12, month, year) if day == month => Some(Date(year, month, day)),
            (..=12, _, year) => Some(Date(year, 0, 0)),
            _ => None,
        }
    }

    /// A year, month or day, or a range such as `1990-1999` or `2010-`. `2024-03` is a month.
    pub fn parse_range(text: &str) -> Result<RangeInclusive<Date>, &'static str> {
        // A year that comes last might leave the month in doubt.
        let date =
            |text: &str| Date::parse(text).filter(|it| text.trim().starts_with(&it.0.to_string()));
        let single = date(text).filter(|_| !text.trim().ends_with('-')).map(|it| it..=it);
        let range = single.or_else(|| range(text, date, Date(1, 0, 0), Date(9999, 0, 0)));
        let last_day = |Date(year, month, day)| {
            Date(year, if month == 0 { 12 } else { month }, if day == 0 { 31 } else { day })
        };
        let range = range.map(|it| *it.start()..=last_day(*it.end())).filter(|it| !it.is_empty());
        range.ok_or("Dates go like 1972, 2024.03, 1990-1999 or 2010-")
    }

    /// A number of 23 bits that rises with the date, and is 0 if the year is unknown.
    pub(crate) fn ordinal(self) -> u32 {
        let Date(year, month, day) = self;
        if year == 0 {
            0
        } else {
            u32::from(year.min(9999)) << 9 | u32::from(month) << 5 | u32::from(day)
        }
    }

    pub(crate) fn from_ordinal(ordinal: u32) -> Date {
        Date((ordinal >> 9) as u16, (ordinal >> 5 & 15) as u8, (ordinal & 31) as u8)
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Date(0, ..) => Ok(()),
            Date(year, 0, _) => write!(f, "{year}"),
            Date(year, month, 0) => write!(f, "{year}.{month:02}"),
            Date(year, month, day) => write!(f, "{year}.{month:02}.{day:02}"),
        }
    }
}

/// A code of the Encyclopaedia of Chess Openings, from A00 to E99.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Eco(u16);

impl Eco {
    /// Reads `B90`, and passes over a subcode as in `B90a` or `B90/12`.
    pub fn parse(text: &str) -> Option<Eco> {
        let &[letter, tens, ones] = text.trim().as_bytes().first_chunk()?;
        let volume = letter.to_ascii_uppercase().checked_sub(b'A').filter(|&it| it < 5)?;
        let digit = |byte: u8| byte.is_ascii_digit().then(|| u16::from(byte - b'0'));
        Some(Eco(1 + 100 * u16::from(volume) + 10 * digit(tens)? + digit(ones)?))
    }

    /// `B90`, `B9` for B90 to B99, `B`, or `B20-B99`.
    pub fn parse_range(text: &str) -> Result<RangeInclusive<Eco>, &'static str> {
        let (from, to) = ends(text).unwrap_or((text.trim(), text.trim()));
        let padded =
            |code: &str, digits| Eco::parse(&format!("{code}{digits}")).filter(|_| code.len() <= 3);
        let range = padded(from, "00").zip(padded(to, "99")).map(|(from, to)| from..=to);
        range.filter(|it| !it.is_empty()).ok_or("ECO codes go like B90, B9, B or B20-B99")
    }

    /// From 1 to 500.
    pub(crate) fn number(self) -> u16 {
        self.0
    }

    pub(crate) fn from_number(number: u16) -> Option<Eco> {
        (1..=500).contains(&number).then_some(Eco(number))
    }
}

impl fmt::Display for Eco {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:02}", char::from(b'A' + ((self.0 - 1) / 100) as u8), (self.0 - 1) % 100)
    }
}

/// A kind of time control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speed {
    Bullet,
    Blitz,
    Rapid,
    Classical,
    /// Days for a move, or no clock at all.
    Correspondence,
}

impl Speed {
    pub const ALL: [Speed; 5] =
        [Speed::Bullet, Speed::Blitz, Speed::Rapid, Speed::Classical, Speed::Correspondence];

    pub fn name(self) -> &'static str {
        ["Bullet", "Blitz", "Rapid", "Classical", "Correspondence"][self as usize]
    }

    /// By the time for forty moves, with the limits that Lichess uses.
    pub(crate) fn of_time_control(tag: &str) -> Option<Speed> {
        if tag.trim() == "-" {
            return Some(Speed::Correspondence);
        }
        let first_period = tag.split(':').next()?.rsplit('/').next()?;
        let (base, bonus) = first_period.split_once(['+', 'd']).unwrap_or((first_period, "0"));
        let seconds = base.trim().parse::<f32>().ok()? + 40.0 * bonus.trim().parse::<f32>().ok()?;
        let limits = [180.0, 480.0, 1500.0, 86_400.0];
        Some(Speed::ALL[limits.iter().filter(|&&limit| seconds >= limit).count()])
    }
}

/// `2400` (and above), `1600-1900` or `-1200`.
pub fn parse_ratings(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    numbers(text).ok_or("Ratings go like 2400 (and above), 1600-1900 or -1200")
}

/// A game's length in moves: `60` (and more), `20-40` or `-25`.
pub fn parse_lengths(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    numbers(text).ok_or("Numbers of moves go like 60 (and more), 20-40 or -25")
}

fn numbers(text: &str) -> Option<RangeInclusive<u16>> {
    let least = text.trim().trim_end_matches('+').parse().ok().map(|least| least..=u16::MAX);
    least.or_else(|| range(text, |it| it.parse().ok(), 0, u16::MAX)).filter(|it| !it.is_empty())
}

/// The two ends of `a-b`, of which one may be empty.
fn ends(text: &str) -> Option<(&str, &str)> {
    let (from, to) = text.split_once("..").or_else(|| text.split_once(['-', '–']))?;
    Some((from.trim(), to.trim())).filter(|&ends| ends != ("", ""))
}

fn range<T>(
    text: &str,
    parse: impl Fn(&str) -> Option<T>,
    least: T,
    most: T,
) -> Option<RangeInclusive<T>> {
    let (from, to) = ends(text)?;
    let or = |text: &str, open| if text.is_empty() { Some(open) } else { parse(text) };
    Some(or(from, least)?..=or(to, most)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_read_as_far_as_it_is_certain() {
        let read = |text| Date::parse(text).map(|date| date.to_string());
        assert_eq!(read("2024.03.??").unwrap(), "2024.03");
        assert_eq!(read("23/12/2026").unwrap(), "2026.12.23");
        assert_eq!(read("12/23/2026").unwrap(), "2026.12.23");
        assert_eq!(read("03.05.2024").unwrap(), "2024");
        assert_eq!(
            [read("????.??.??"), read("2024.13.01"), read("23/23/2026")],
            [None, None, None]
        );
    }

    #[test]
    fn ranges_are_read_as_typed_or_refused() {
        assert_eq!(Date::parse_range("2024-03"), Ok(Date(2024, 3, 0)..=Date(2024, 3, 31)));
        assert_eq!(Date::parse_range("1990 – 1999"), Ok(Date(1990, 0, 0)..=Date(1999, 12, 31)));
        assert_eq!(Date::parse_range("2010-"), Ok(Date(2010, 0, 0)..=Date(9999, 12, 31)));
        assert_eq!(
            Date::parse_range("2020-01-05..2020-02"),
            Ok(Date(2020, 1, 5)..=Date(2020, 2, 31))
        );
        assert!(
            ["1999-1990", "03/05/2024", "soon"].iter().all(|it| Date::parse_range(it).is_err())
        );
        assert_eq!(
            [parse_ratings("2400+"), parse_ratings("-1200")],
            [Ok(2400..=u16::MAX), Ok(0..=1200)]
        );
        let eco = |text| Eco::parse_range(text).map(|it| format!("{}-{}", it.start(), it.end()));
        assert_eq!([eco("b9").unwrap(), eco("A-C4").unwrap()], ["B90-B99", "A00-C49"]);
        assert!(["F00", "B900", "C-B", ""].iter().all(|it| eco(it).is_err()));
    }

    #[test]
    fn time_controls_fall_into_speeds() {
        let speeds =
            ["60+2", "180+0", "600+5", "40/7200:3600", "1/259200"].map(Speed::of_time_control);
        assert_eq!(speeds, Speed::ALL.map(Some));
        assert_eq!(Speed::of_time_control("?"), None);
    }
}
