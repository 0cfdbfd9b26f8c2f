//! A game's tags as a book prints them.

use tabiya_core::{Color, Game, GameResult};

/// Each part may be empty.
pub(crate) struct Heading {
    /// The players, or else the name of the chapter or the event.
    pub title: String,
    /// Event, place, round and date; then the opening; then the annotator.
    pub details: Vec<String>,
}

impl Heading {
    pub fn of(game: &Game) -> Self {
        let tag = |name| tag(game, name);
        let players = match Color::ALL.map(|color| player(game, color)) {
            [None, None] => None,
            both => Some(both.map(|name| name.unwrap_or_else(|| "?".into())).join(" – ")),
        };
        let title = players.or(tag("ChapterName").or(tag("Event")).map(String::from));

        let event = tag("StudyName").or(tag("Event")).filter(|&it| Some(it) != title.as_deref());
        let site = tag("Site").filter(|site| !site.contains("://") && Some(*site) != event);
        let round = tag("Round").map(|round| format!("round {round}"));
        let date = tag("Date").or(tag("UTCDate")).and_then(date);
        let annotator = tag("Annotator").map(|name| format!("Notes by {name}"));
        let details = [
            joined(", ", [event, site, round.as_deref(), date.as_deref()]),
            joined(" ", [tag("ECO"), tag("Opening")]),
            annotator.unwrap_or_default(),
        ];
        Self {
            title: title.unwrap_or_default(),
            details: details.into_iter().filter(|line| !line.is_empty()).collect(),
        }
    }
}

/// "Name (1850)".
pub(crate) fn player(game: &Game, color: Color) -> Option<String> {
    let [name, rating] = match color {
        Color::White => ["White", "WhiteElo"],
        Color::Black => ["Black", "BlackElo"],
    };
    let rating = tag(game, rating).filter(|&rating| rating != "0");
    Some(tag(game, name)?.to_owned() + &rating.map_or(String::new(), |it| format!(" ({it})")))
}

pub(crate) fn result(game: &Game) -> Option<&'static str> {
    match game.result() {
        GameResult::WhiteWins => Some("1–0"),
        GameResult::BlackWins => Some("0–1"),
        GameResult::Draw => Some("½–½"),
        GameResult::Unfinished => None,
    }
}

fn tag<'a>(game: &'a Game, name: &str) -> Option<&'a str> {
    game.tags().get(name).map(str::trim).filter(|value| !["", "?", "-"].contains(value))
}

fn joined<const N: usize>(separator: &str, parts: [Option<&str>; N]) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(separator)
}

/// As much of the date as is known.
fn date(tag: &str) -> Option<String> {
    let known: Vec<_> = tag.split('.').take_while(|part| !part.contains('?')).collect();
    (!known.is_empty()).then(|| known.join("."))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::game;

    #[test]
    fn what_is_unknown_is_left_out() {
        let heading = Heading::of(&game(
            r#"[Event "Open"] [Site "https://a.example"] [Date "1999.??.??"] [Round "-"]
               [White "Alder"] [WhiteElo "1850"] [Black "Birch"] [BlackElo "?"] [ECO "C20"] 1. e4 *"#,
        ));
        assert_eq!(heading.title, "Alder (1850) – Birch");
        assert_eq!(heading.details, ["Open, 1999", "C20"]);

        let heading = Heading::of(&game(r#"[Event "My Sicilian"] 1. e4 *"#));
        assert_eq!((heading.title.as_str(), heading.details.len()), ("My Sicilian", 0));
    }
}
