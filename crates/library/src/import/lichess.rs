//! Lichess: an account's games as one stream, oldest first; a game; a study.

use serde::Deserialize;
use tabiya_core::GameResult;
use tabiya_core::pgn::{self, Entry, RecordKind};

use super::client::{Client, escape};
use super::target::Target;
use super::{ImportError, Site};

const PGN: &str = "application/x-chess-pgn";
const DETAILS: &str = "clocks=true&evals=true&opening=true";
/// Lichess refuses an earlier `since`.
const EARLIEST: u64 = 1_356_998_400_070;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Exported {
    /// In milliseconds.
    created_at: u64,
    variant: String,
    status: String,
    pgn: Option<String>,
}

pub(super) fn account(client: &Client, name: &str, target: &mut Target) -> Result<(), ImportError> {
    let mut path = format!(
        "/api/games/user/{}?sort=dateAsc&pgnInJson=true&ongoing=true&{DETAILS}",
        escape(name)
    );
    if let Some(since) = target.resume_point() {
        path += &format!("&since={}", since.max(EARLIEST));
    }
    let mut reply = client.get(&path, "application/x-ndjson").map_err(|error| match error {
        ImportError::Status { status: 404, .. } => {
            ImportError::UnknownName { site: Site::Lichess, name: name.to_owned() }
        }
        error => error,
    })?;

    let now = jiff::Timestamp::now().as_millisecond() as f64;
    let (mut first, mut has_passed_unfinished) = (None, false);
    while let Some(game) = reply.next_json::<Exported>()? {
        let is_chess = matches!(game.variant.as_str(), "standard" | "chess960" | "fromPosition");
        let is_unfinished = matches!(game.status.as_str(), "created" | "started");
        let was_played = !matches!(game.status.as_str(), "aborted" | "noStart");
        if is_chess && was_played && !is_unfinished {
            target.add_text(&game.pgn.ok_or(ImportError::WrongReply(Site::Lichess))?);
        } else {
            target.skip();
        }
        // Games are asked for by when they began, so the next import must start at this one.
        if !has_passed_unfinished {
            target.set_resume_point(game.created_at);
        }
        has_passed_unfinished |= is_unfinished;
        // The stream does not say how long it is, but it ends today at the latest.
        let first = *first.get_or_insert(game.created_at) as f64;
        target.advance((game.created_at as f64 - first) / (now - first).max(1.0))?;
    }
    Ok(())
}

pub(super) fn game(client: &Client, id: &str, target: &mut Target) -> Result<(), ImportError> {
    let mut bytes = Vec::new();
    let reply = client.get(&format!("/game/export/{id}?{DETAILS}"), PGN);
    let mut reply =
        reply.map_err(|error| if is_missing(&error) { ImportError::UnknownGame } else { error })?;
    reply.read_all(&mut bytes)?;
    let entry = entries(&bytes)?.swap_remove(0);
    match entry.game {
        Some(game) if game.result() == GameResult::Unfinished => Err(ImportError::Unfinished),
        Some(game) => {
            target.add(game);
            Ok(())
        }
        None => {
            let causes: Vec<_> = entry.problems.into_iter().map(|it| it.message).collect();
            Err(ImportError::Unreadable(causes.join("; ")))
        }
    }
}

pub(super) fn study(client: &Client, id: &str, target: &mut Target) -> Result<(), ImportError> {
    let path = format!("/api/study/{id}.pgn?orientation=true");
    let mut reply = client.get(&path, PGN).map_err(|error| {
        let is_private = matches!(error, ImportError::Forbidden(_));
        if is_private || is_missing(&error) { ImportError::UnknownStudy } else { error }
    })?;
    let mut bytes = Vec::new();
    let read = reply.read_all(&mut bytes);
    let mut chapters = match (entries(&bytes), &read) {
        (Err(_), Err(_)) => return read,
        (chapters, _) => chapters?,
    };
    // Half a chapter would pass for the whole one at the next import.
    if read.is_err() {
        chapters.pop();
    }
    for chapter in chapters {
        match chapter.game {
            Some(game) => target.add(game),
            None => target.skip(),
        }
    }
    read
}

/// One game or more.
fn entries(bytes: &[u8]) -> Result<Vec<Entry>, ImportError> {
    let mut entries = pgn::read_str(&String::from_utf8_lossy(bytes));
    entries.retain(|entry| entry.kind == RecordKind::Game);
    if entries.is_empty() || !bytes.trim_ascii_start().starts_with(b"[") {
        return Err(ImportError::WrongReply(Site::Lichess));
    }
    Ok(entries)
}

fn is_missing(error: &ImportError) -> bool {
    matches!(error, ImportError::Status { status: 404, .. } | ImportError::NotFoundPage)
}
