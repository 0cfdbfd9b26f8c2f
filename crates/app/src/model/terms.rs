//! Who plays, from which position and with how much time. Names here are part of stored formats.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tabiya_ai::opponent::{Character, Level};
use tabiya_core::{Bonus, Color, Game, TimeControl};

use super::document::set_tag;
use super::settings::Settings;

/// The site of the games played here, and the name of the built-in opponent in them.
pub const TABIYA: &str = "Tabiya";
const FIRST_OPPONENT: Seat = Seat::Computer { rating: Some(1200), style: Style::AllRounder };

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Seat {
    Person,
    /// The built-in opponent; without a rating, at full strength.
    Computer {
        rating: Option<u32>,
        #[serde(default, skip_serializing_if = "Style::is_plain")]
        style: Style,
    },
    Engine(PathBuf),
}

/// The built-in opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Computer {
    pub level: Level,
    pub style: Style,
}

/// A [`Character`] as it is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Style {
    Attacker,
    Defender,
    Trader,
    #[default]
    #[serde(other)]
    AllRounder,
}

impl Style {
    pub const ALL: [Style; 4] =
        [Style::AllRounder, Style::Attacker, Style::Defender, Style::Trader];

    fn is_plain(&self) -> bool {
        *self == Style::AllRounder
    }

    /// The value of its [tag](style_tag).
    fn in_pgn(self) -> Option<&'static str> {
        match self {
            Style::AllRounder => None,
            Style::Attacker => Some("Attacker"),
            Style::Defender => Some("Defender"),
            Style::Trader => Some("Trader"),
        }
    }
}

pub fn style_tag(color: Color) -> String {
    format!("{color}Style")
}

impl From<Style> for Character {
    fn from(style: Style) -> Character {
        match style {
            Style::AllRounder => Character::AllRounder,
            Style::Attacker => Character::Attacker,
            Style::Defender => Character::Defender,
            Style::Trader => Character::Trader,
        }
    }
}

impl From<Computer> for Seat {
    fn from(Computer { level, style }: Computer) -> Seat {
        Seat::Computer { rating: level.rating(), style }
    }
}

impl Seat {
    pub fn computer(level: Level) -> Seat {
        Computer { level, style: Style::AllRounder }.into()
    }

    pub fn level(&self) -> Option<Level> {
        self.as_computer().map(|computer| computer.level)
    }

    pub fn as_computer(&self) -> Option<Computer> {
        let Seat::Computer { rating, style } = *self else { return None };
        Some(Computer { level: rating.map_or(Level::FULL, Level::nearest), style })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timing {
    pub seconds: u32,
    pub bonus_seconds: u32,
    /// The bonus is a delay, not an increment.
    pub delay: bool,
}

impl Timing {
    pub const fn new(minutes: u32, increment: u32) -> Timing {
        Timing { seconds: minutes * 60, bonus_seconds: increment, delay: false }
    }

    fn of(control: TimeControl) -> Timing {
        let (Bonus::Increment(bonus) | Bonus::Delay(bonus)) = control.bonus;
        let seconds = |time: Duration| time.as_secs().try_into().unwrap_or(u32::MAX);
        let delay = matches!(control.bonus, Bonus::Delay(_));
        Timing { seconds: seconds(control.base), bonus_seconds: seconds(bonus), delay }
    }

    pub fn control(self) -> TimeControl {
        let bonus = Duration::from_secs(self.bonus_seconds.into());
        TimeControl {
            base: Duration::from_secs(self.seconds.into()),
            bonus: if self.delay { Bonus::Delay(bonus) } else { Bonus::Increment(bonus) },
        }
    }
}

/// The choices of the new-game dialog.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct NewGame {
    /// The player at the bottom of the board.
    pub near: Seat,
    pub far: Seat,
    /// The colour of `near`.
    pub side: Side,
    pub start: Start,
    pub timing: Option<Timing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    White,
    Random,
    Black,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Start {
    Standard,
    /// By its number, or at random.
    Chess960(Option<u16>),
    Board,
}

impl Default for NewGame {
    fn default() -> NewGame {
        NewGame {
            near: Seat::Person,
            far: FIRST_OPPONENT,
            side: Side::White,
            start: Start::Standard,
            timing: None,
        }
    }
}

impl NewGame {
    /// The machine that the user last chose to play.
    pub fn machine(&self) -> Seat {
        let chosen = [&self.far, &self.near].into_iter().find(|&seat| *seat != Seat::Person);
        chosen.cloned().unwrap_or(FIRST_OPPONENT)
    }
}

/// What a game is played under, with the colours settled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub white: Seat,
    pub black: Seat,
    pub timing: Option<Timing>,
    /// The half-moves that were on the board when play began.
    pub given_plies: usize,
}

impl Terms {
    /// `near` plays `color`.
    pub fn new(color: Color, near: Seat, far: Seat, timing: Option<Timing>) -> Terms {
        let terms = Terms { white: near, black: far, timing, given_plies: 0 };
        if color == Color::White { terms } else { terms.swapped() }
    }

    /// The terms of a game that was played here, from the tags that [`sign`](Self::sign) wrote.
    pub fn of(game: &Game, settings: &Settings) -> Option<Terms> {
        let tags = game.tags();
        tags.get("Site").filter(|&site| site == TABIYA)?;
        let [white, black] = Color::ALL.map(|color| {
            let name = tags.get(&color.to_string()).unwrap_or_default();
            let rating = tags.get(&format!("{color}Elo")).and_then(|elo| elo.parse().ok());
            let style = tags.get(&style_tag(color));
            let style = Style::ALL.into_iter().find(|it| it.in_pgn() == style).unwrap_or_default();
            match settings.engines.iter().find(|engine| engine.name == name) {
                _ if name == TABIYA => Seat::Computer { rating, style },
                Some(engine) => Seat::Engine(engine.path.clone()),
                None => Seat::Person,
            }
        });
        let timing = tags.get("TimeControl").and_then(|text| text.parse().ok()).map(Timing::of);
        Some(Terms { white, black, timing, given_plies: 0 })
    }

    pub fn swapped(self) -> Terms {
        Terms { white: self.black, black: self.white, ..self }
    }

    pub fn seat(&self, color: Color) -> &Seat {
        match color {
            Color::White => &self.white,
            Color::Black => &self.black,
        }
    }

    pub fn is_person(&self, color: Color) -> bool {
        *self.seat(color) == Seat::Person
    }

    pub fn people(&self) -> usize {
        Color::ALL.into_iter().filter(|&color| self.is_person(color)).count()
    }

    /// The colour of the person, when one plays a machine.
    pub fn lone_person(&self) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.is_person(color) && !self.is_person(!color))
    }

    /// One person plays a level that has a rating.
    pub fn can_be_rated(&self) -> bool {
        self.lone_person().and_then(|person| self.seat(!person).level()?.rating()).is_some()
    }

    /// Writes the players and the time control into the game's tags.
    pub fn sign(&self, game: &mut Game, settings: &Settings) {
        for color in Color::ALL {
            let name = match self.seat(color) {
                Seat::Person if self.people() == 2 || settings.name.trim().is_empty() => "?".into(),
                Seat::Person => settings.name.trim().to_owned(),
                Seat::Computer { .. } => TABIYA.into(),
                Seat::Engine(path) => settings.engine(path).name,
            };
            set_tag(game, &color.to_string(), &name);
            let elo = format!("{color}Elo");
            match self.seat(color).level().and_then(Level::rating) {
                Some(rating) => set_tag(game, &elo, &rating.to_string()),
                None => drop(game.tags_mut().remove(&elo)),
            }
            match self.seat(color).as_computer().and_then(|computer| computer.style.in_pgn()) {
                Some(style) => set_tag(game, &style_tag(color), style),
                None => drop(game.tags_mut().remove(&style_tag(color))),
            }
        }
        if let Some(timing) = self.timing {
            set_tag(game, "TimeControl", &timing.control().to_string());
        }
    }
}
