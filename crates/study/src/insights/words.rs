//! Findings and caveats in plain words.

use std::fmt;

use tabiya_core::Color;

use super::{Caveat, FEWEST_GAMES, Finding, Measure, Total};

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Total { games, count, out_of } = self.own;
        let (rate, one_in) = (percent(count / out_of), (out_of / count).round());
        let others = |verb| match self.others {
            Some(rate) => format!(" Others at your level {verb} {}.", percent(rate)),
            None => String::new(),
        };
        match self.measure {
            Measure::Reason(reason) => {
                let most = if self.is_costliest_reason { "most" } else { "points" };
                let (kind, beside) = (reason.plural(), self.beside_others());
                write!(f, "You lose {most} to {kind}: {count} in {games} games{beside}.")
            }
            Measure::Phase(phase) => {
                let (phase, beside) = (phase.keyword(), self.beside_others());
                write!(
                    f,
                    "The {phase} costs you points: {count} mistakes in {games} games{beside}."
                )
            }
            Measure::Clock(_) => {
                write!(f, "Time trouble costs you: with under a tenth of your time left, ")?;
                write!(f, "{rate} of your moves are mistakes ({count} in {games} games)")?;
                let otherwise =
                    self.elsewhere.map(|rate| format!(", against {} before", percent(rate)));
                write!(f, "{}.", otherwise.unwrap_or_default())
            }
            Measure::Opening(color, name) => {
                let side = if color == Color::White { "White" } else { "Black" };
                write!(f, "{name} with {side} goes badly: you score {rate} in {games} games")?;
                let otherwise =
                    self.elsewhere.map(|rate| format!(", and {} in the rest", percent(rate)));
                write!(f, "{}.{}", otherwise.unwrap_or_default(), others("would score"))
            }
            Measure::Converted => {
                write!(f, "You let winning positions slip: you won {count} of {games} ({rate}).")?;
                f.write_str(&others("win"))
            }
            Measure::Saved => {
                write!(f, "You seldom save a lost position: {count} of {games} ({rate}).")?;
                f.write_str(&others("save"))
            }
            Measure::LostOnTime => {
                let beside = self.beside_others();
                write!(f, "You lose one game in {one_in} on time: {count} of {games}{beside}.")
            }
            measure => write!(f, "{measure}: {rate} in {games} games.{}", others("have")),
        }
    }
}

impl Finding {
    fn beside_others(&self) -> String {
        let Some(others) = self.others else { return String::new() };
        let ratio = self.own.count / self.own.out_of / others;
        let words = match ratio {
            0.8..1.25 => "about as many as".to_owned(),
            _ if !self.differs_from_others => return String::new(),
            ..0.8 => "though fewer than".to_owned(),
            ..1.85 => format!("{:.0}% more than", ((ratio - 1.0) * 10.0).round() * 10.0),
            ..2.2 => "twice as many as".to_owned(),
            ..2.8 => "over twice as many as".to_owned(),
            _ => format!("{ratio:.0} times as many as"),
        };
        format!(", {words} others at your level")
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Measure::Score(Color::White) => f.pad("With White"),
            Measure::Score(Color::Black) => f.pad("With Black"),
            Measure::Opening(_, name) => f.pad(name),
            Measure::Accuracy => f.pad("Accuracy"),
            Measure::Mistakes => f.pad("All moves"),
            Measure::Phase(phase) => phase.fmt(f),
            Measure::Clock(time) => time.fmt(f),
            Measure::Reason(reason) => f.pad(&reason.to_string()),
            Measure::Converted => f.pad("Winning positions won"),
            Measure::Saved => f.pad("Lost positions saved"),
            Measure::LostOnTime => f.pad("Games lost on time"),
            Measure::RanShort => f.pad("Games in time trouble"),
        }
    }
}

impl fmt::Display for Caveat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Caveat::TooFewGames(games) => write!(
                f,
                "Too few games to tell a pattern from chance: {games}, where it takes at least {FEWEST_GAMES}."
            ),
            Caveat::TooFewReviewed(games) => write!(
                f,
                "Too few reviewed games to tell a pattern in your mistakes from chance: {games}, where it takes at least {FEWEST_GAMES}."
            ),
            Caveat::NothingStandsOut => {
                f.write_str("No weakness stands out by more than chance. More games may show one.")
            }
            Caveat::NotCompared(games) => write!(
                f,
                "Bullet games and games without ratings are not compared with others: {games} here."
            ),
        }
    }
}

fn percent(rate: f32) -> String {
    format!("{:.0}%", 100.0 * rate)
}
