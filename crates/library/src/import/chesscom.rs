//! chess.com: an account's games, a month at a time.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::client::{Client, escape};
use super::target::Target;
use super::{ImportError, Site};

/// The site may take a day to list a game, so the latest months are always fetched again.
const OPEN_MONTHS: usize = 2;

#[derive(Deserialize)]
struct Archives {
    archives: Vec<String>,
}

#[derive(Deserialize)]
struct Month {
    games: Vec<Exported>,
}

#[derive(Deserialize)]
struct Exported {
    rules: Option<String>,
    pgn: Option<String>,
}

pub(super) fn account(client: &Client, name: &str, target: &mut Target) -> Result<(), ImportError> {
    let player = format!("/pub/player/{}", escape(&name.to_lowercase()));
    let mut months = months(client, name, &player)?;
    let first_open = months.iter().rev().take(OPEN_MONTHS).next_back().copied();
    months.retain(|&month| target.resume_point().is_none_or(|first| month >= first));

    let mut missing = Vec::new();
    for (index, &number) in months.iter().enumerate() {
        let (year, month) = (number / 100, number % 100);
        if missing.is_empty() {
            target.set_resume_point(number.min(first_open.unwrap_or(number)));
        }
        match client.get_json::<Month>(&format!("{player}/games/{year}/{month:02}")) {
            Ok(month) => month.games.iter().for_each(|game| add(game, target)),
            // The site's way to say that it will never have this month.
            Err(ImportError::Status { status: 410, .. }) => {}
            Err(ImportError::Status { .. }) => missing.push(format!("{year}-{month:02}")),
            Err(error) => return Err(error),
        }
        target.advance((index + 1) as f64 / months.len() as f64)?;
    }
    if missing.is_empty() { Ok(()) } else { Err(ImportError::MissingMonths(missing)) }
}

fn add(game: &Exported, target: &mut Target) {
    match (game.rules.as_deref(), &game.pgn) {
        (None | Some("chess" | "chess960"), Some(pgn)) => target.add_text(pgn),
        _ => target.skip(),
    }
}

/// The months with games, such as 202403, in order. The list's own addresses are never followed.
fn months(client: &Client, name: &str, player: &str) -> Result<Vec<u64>, ImportError> {
    let is_missing = |error: &_| matches!(error, ImportError::Status { status: 404 | 410, .. });
    let list: Archives = client.get_json(&format!("{player}/games/archives")).map_err(|error| {
        // The site also answers 404 when it fails, so the profile has the last word.
        if is_missing(&error)
            && client.get_json::<IgnoredAny>(player).is_err_and(|error| is_missing(&error))
        {
            return ImportError::UnknownName { site: Site::ChessCom, name: name.to_owned() };
        }
        error
    })?;
    let number = |address: &String| {
        let mut parts = address.rsplit('/').map(str::parse::<u16>);
        let (month, year) = (parts.next()?.ok()?, parts.next()?.ok()?);
        (1..=12).contains(&month).then(|| u64::from(year) * 100 + u64::from(month))
    };
    let months: Option<Vec<_>> = list.archives.iter().map(number).collect();
    let mut months = months.ok_or(ImportError::WrongReply(Site::ChessCom))?;
    months.sort_unstable();
    months.dedup();
    Ok(months)
}
