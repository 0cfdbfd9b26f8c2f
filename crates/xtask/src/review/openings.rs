//! Our opening families beside those that Lichess's table gives when read independently.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};
use tabiya_ai::opening;
use tabiya_core::{NodeId, pgn};

use super::{Share, for_games};
use crate::data;

pub fn run(folder: &Path) -> Result<()> {
    let families = families(folder)?;
    let mut agreed = Share::default();
    for file in data::MASTERS {
        for_games(&folder.join(file), 0, 1, |game| {
            let theirs =
                game.main_line().filter_map(|node| families.get(&game[node].position().hash()));
            let ours = opening::of_line(&game, game.line_end(NodeId::ROOT));
            agreed.count(theirs.last().map(String::as_str) == ours.map(|opening| opening.family()));
            Ok(())
        })?;
    }
    println!("same opening family: {agreed}");
    Ok(())
}

/// By the hash of the position.
fn families(folder: &Path) -> Result<HashMap<u64, String>> {
    let mut families = HashMap::new();
    for file in data::files(&folder.join("openings"))? {
        for row in String::from_utf8(data::read(&file)?)?.lines().skip(1) {
            let (name, moves) =
                row.split('\t').nth(1).zip(row.split('\t').nth(2)).context(row.to_owned())?;
            let game =
                pgn::read_str(moves).pop().and_then(|entry| entry.game).context(row.to_owned())?;
            let family = name.split(':').next().unwrap_or(name);
            families.insert(game[game.line_end(NodeId::ROOT)].position().hash(), family.to_owned());
        }
    }
    Ok(families)
}
