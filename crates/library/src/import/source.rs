//! What the user asks for: an account by its name, or a game or study by its address.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Longer than either site allows.
const LONGEST_NAME: usize = 50;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Site {
    #[default]
    Lichess,
    ChessCom,
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Site::Lichess => "Lichess",
            Site::ChessCom => "chess.com",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// Every finished game of the account with this name.
    Account(Site, String),
    /// A Lichess game, by its id.
    Game(String),
    /// A Lichess study by its id, or one chapter as `study/chapter`.
    Study(String),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidSource {
    #[error("Give the name of an account")]
    NoName,
    #[error("An account's name has at most {LONGEST_NAME} characters")]
    TooLong,
    #[error("This is not the address of a Lichess game, study or player")]
    LichessAddress,
    #[error("chess.com hands out games only by account: give the player's name")]
    ChessComAddress,
    #[error("Only addresses at lichess.org and chess.com can be imported")]
    OtherSite,
}

impl Source {
    /// Reads a name on `site`, or an address, which says for itself what site it is on.
    pub fn parse(site: Site, text: &str) -> Result<Source, InvalidSource> {
        let text = text.trim();
        let (host, path) = split_address(text);
        match (host.as_str(), &path[..]) {
            ("lichess.org", ["@", name, ..]) => account(Site::Lichess, name),
            ("lichess.org", ["study", study]) if is_id(study) => Ok(Source::Study((*study).into())),
            ("lichess.org", ["study", study, chapter]) if is_id(study) && is_id(chapter) => {
                Ok(Source::Study(format!("{study}/{chapter}")))
            }
            ("lichess.org", [id] | [id, "white" | "black"]) => {
                game_id(id).map(|id| Source::Game(id.into())).ok_or(InvalidSource::LichessAddress)
            }
            ("lichess.org", _) => Err(InvalidSource::LichessAddress),
            ("chess.com", ["member", name, ..]) => account(Site::ChessCom, name),
            ("chess.com", _) => Err(InvalidSource::ChessComAddress),
            _ if text.contains("://") => Err(InvalidSource::OtherSite),
            _ => account(site, text.trim_start_matches('@')),
        }
    }

    pub fn site(&self) -> Site {
        match self {
            Source::Account(site, _) => *site,
            Source::Game(_) | Source::Study(_) => Site::Lichess,
        }
    }

    /// The account's name.
    pub fn name(&self) -> Option<&str> {
        match self {
            Source::Account(_, name) => Some(name),
            Source::Game(_) | Source::Study(_) => None,
        }
    }
}

/// The host without `www.`, and the parts of the path.
pub(super) fn split_address(text: &str) -> (String, Vec<&str>) {
    let rest = text.split_once("://").map_or(text, |(_, rest)| rest);
    let rest = rest.split(['?', '#']).next().unwrap_or_default();
    let mut parts = rest.split('/').filter(|part| !part.is_empty());
    let host = parts.next().unwrap_or_default().to_lowercase();
    (host.trim_start_matches("www.").to_owned(), parts.collect())
}

/// A player's own address of a game has four more characters, which are a secret.
pub(super) fn game_id(text: &str) -> Option<&str> {
    text.get(..8).filter(|id| is_id(id) && matches!(text.len(), 8 | 12))
}

fn is_id(text: &str) -> bool {
    text.len() == 8 && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

fn account(site: Site, name: &str) -> Result<Source, InvalidSource> {
    if name.chars().count() > LONGEST_NAME {
        Err(InvalidSource::TooLong)
    } else if !name.contains(char::is_alphanumeric) {
        Err(InvalidSource::NoName)
    } else {
        Ok(Source::Account(site, name.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_addresses_are_read_as_people_paste_them() {
        let account = |site| Ok(Source::Account(site, "Ann_1".into()));
        let game = || Ok(Source::Game("aB3dE6gH".into()));
        for (text, expected) in [
            (" Ann_1\n", account(Site::ChessCom)),
            ("@Ann_1", account(Site::ChessCom)),
            ("https://lichess.org/@/Ann_1/all", account(Site::Lichess)),
            ("https://www.Chess.com/member/Ann_1?ref=1", account(Site::ChessCom)),
            ("lichess.org/aB3dE6gH", game()),
            ("https://lichess.org/aB3dE6gH/black#12", game()),
            ("https://lichess.org/aB3dE6gHwxyz", game()),
            ("https://lichess.org/study/aB3dE6gH/", Ok(Source::Study("aB3dE6gH".into()))),
            ("lichess.org/study/aB3dE6gH/12345678", Ok(Source::Study("aB3dE6gH/12345678".into()))),
            ("https://lichess.org/tv", Err(InvalidSource::LichessAddress)),
            ("https://www.chess.com/game/live/1", Err(InvalidSource::ChessComAddress)),
            ("https://example.org/aB3dE6gH", Err(InvalidSource::OtherSite)),
            ("..", Err(InvalidSource::NoName)),
            (&"a".repeat(51), Err(InvalidSource::TooLong)),
        ] {
            assert_eq!(Source::parse(Site::ChessCom, text), expected, "{text}");
        }
    }
}
