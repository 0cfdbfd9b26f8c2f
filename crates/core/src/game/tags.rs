//! Who played, where and when.

use super::Variant;

/// The tags that every PGN game starts with, but for `Result`, and what stands for "unknown".
pub(crate) const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

/// Tags that are written from the game itself, so that they cannot disagree with it.
const DERIVED: [&str; 3] = ["Result", "FEN", "SetUp"];

/// Why a tag cannot be set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidTag {
    /// PGN does not allow the name.
    #[error("a tag's name starts with a letter or digit and holds only letters, digits and _")]
    Name,
    /// `Result`, `FEN` and `SetUp` follow from the game.
    #[error("the {0} tag follows from the game and cannot be set")]
    Derived(String),
    /// The `Variant` tag would make the game unreadable.
    #[error("“{0}” is neither standard chess nor Chess960")]
    Variant(String),
}

/// A game's tags in the order they are written: `Event`, `Site`, `Date`, `Round`, `White` and
/// `Black`, then the others in the ASCII order of their names.
///
/// One of those six that is unknown (`?`) is absent here. So are `Result`, `FEN` and `SetUp`: see
/// [`Game::result`](super::Game::result) and [`Game::start`](super::Game::start).
///
/// ```
/// use tabiya_core::{Color, Game, GameResult, pgn};
///
/// let mut game = Game::default();
/// game.tags_mut().set("White", "Morphy, Paul")?;
/// assert!(game.tags_mut().set("Result", "1-0").is_err());
/// game.set_result(GameResult::win(Color::White));
/// assert!(pgn::write(&game).contains("[Result \"1-0\"]"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags {
    roster: [Option<String>; ROSTER.len()],
    others: Vec<(String, String)>,
}

impl Tags {
    /// From valid names and their values, in any order.
    pub(crate) fn of(pairs: &[(impl AsRef<str>, impl AsRef<str>)]) -> Self {
        let mut sorted: Vec<_> = pairs.iter().map(|(a, b)| (a.as_ref(), b.as_ref())).collect();
        sorted.sort_by_key(|&(name, _)| name);
        let mut tags = Self::default();
        sorted.into_iter().for_each(|(name, value)| tags.push(name, value));
        tags
    }

    /// The value of a tag.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(other, _)| *other == name).map(|(_, value)| value)
    }

    /// Adds a tag or changes its value. Line breaks and other control characters become spaces.
    pub fn set(&mut self, name: &str, value: impl AsRef<str>) -> Result<(), InvalidTag> {
        let value = value.as_ref();
        if !is_valid_name(name) {
            return Err(InvalidTag::Name);
        }
        if DERIVED.iter().any(|derived| derived.eq_ignore_ascii_case(name)) {
            return Err(InvalidTag::Derived(name.to_owned()));
        }
        if name.eq_ignore_ascii_case(Variant::TAG) && Variant::named(value).is_none() {
            return Err(InvalidTag::Variant(value.to_owned()));
        }
        match self.others.iter_mut().find(|(other, _)| other == name) {
            Some((_, old)) => *old = one_line(value),
            None => self.push(name, value),
        }
        Ok(())
    }

    /// Removes a tag and returns its value.
    pub fn remove(&mut self, name: &str) -> Option<String> {
        if let Some(index) = roster_index(name) {
            return self.roster[index].take();
        }
        let index = self.others.iter().position(|(other, _)| other == name)?;
        Some(self.others.remove(index).1)
    }

    /// Every name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        let roster = ROSTER.iter().zip(&self.roster);
        let known = roster.filter_map(|((name, _), value)| Some((*name, value.as_deref()?)));
        known.chain(self.others())
    }

    /// The tags outside the roster.
    pub(crate) fn others(&self) -> impl Iterator<Item = (&str, &str)> {
        self.others.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Adds a valid tag. Outside the roster a name may come twice, and both values are kept.
    pub(crate) fn push(&mut self, name: &str, value: &str) {
        let value = one_line(value);
        match roster_index(name) {
            Some(index) => self.roster[index] = (value != ROSTER[index].1).then_some(value),
            None => {
                let place = self.others.partition_point(|(other, _)| other.as_str() <= name);
                self.others.insert(place, (name.to_owned(), value));
            }
        }
    }
}

pub(crate) fn roster_index(name: &str) -> Option<usize> {
    ROSTER.iter().position(|(other, _)| *other == name)
}

pub(crate) fn is_valid_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

fn one_line(value: &str) -> String {
    value.replace(char::is_control, " ")
}
