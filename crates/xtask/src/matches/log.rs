//! The results of a match, kept in a file so that it can be interrupted.
//!
//! The first line has the format's version and the match's terms. Each other line is a pair of
//! games: its number, and for each game the first engine's half points and how the game ended.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::game::{FAULTS, Played};
use super::statistics::Pairs;

pub struct Log {
    file: Option<File>,
    pairs: BTreeMap<usize, [Played; 2]>,
}

impl Log {
    pub fn open(path: Option<&Path>, terms: &str) -> Result<Log> {
        let Some(path) = path else { return Ok(Log { file: None, pairs: BTreeMap::new() }) };
        let header = format!("tabiya match 1: {terms}");
        let mut file = (File::options().read(true).append(true).create(true).open(path))
            .with_context(|| format!("cannot open {}", path.display()))?;
        let mut text = String::new();
        if file.read_to_string(&mut text)? == 0 {
            writeln!(file, "{header}")?;
        }
        let mut lines = text.lines();
        let is_same_match = lines.next().is_none_or(|first| first == header);
        ensure!(is_same_match, "{} is the log of a different match", path.display());
        Ok(Log { file: Some(file), pairs: lines.map(parse).collect::<Result<_>>()? })
    }

    pub fn has(&self, pair: usize) -> bool {
        self.pairs.contains_key(&pair)
    }

    pub fn record(&mut self, pair: usize, games: [Played; 2]) -> Result<()> {
        let [white, black] =
            games.each_ref().map(|game| format!("{} {}", game.half_points, game.ending));
        if let Some(file) = &mut self.file {
            file.write_all(format!("{pair} {white} {black}\n").as_bytes())?;
        }
        self.pairs.insert(pair, games);
        Ok(())
    }

    pub fn pairs(&self) -> Pairs {
        let mut counts = [0; 5];
        self.pairs.values().for_each(|[a, b]| counts[a.half_points + b.half_points] += 1);
        Pairs(counts)
    }

    /// The wins, draws and losses, and each engine's faults.
    pub fn summary(&self) -> String {
        let with = |half_points| {
            self.pairs.values().flatten().filter(move |game| game.half_points == half_points)
        };
        let faults = |half_points| {
            let count = |fault| with(half_points).filter(|game| game.ending == fault).count();
            FAULTS.map(|fault| format!("{fault} {}", count(fault))).join(", ")
        };
        let [losses, draws, wins] = [0, 1, 2].map(|half_points| with(half_points).count());
        let (first, second) = (faults(0), faults(2));
        format!(
            "{wins} won, {draws} drawn, {losses} lost\nfirst lost by: {first}\nsecond lost by: {second}"
        )
    }
}

fn parse(line: &str) -> Result<(usize, [Played; 2])> {
    let game = |half_points: &str, ending: &str| {
        let half_points = ["0", "1", "2"].iter().position(|&known| known == half_points)?;
        Some(Played { half_points, ending: ending.to_owned() })
    };
    if let [pair, points_a, ending_a, points_b, ending_b] = line.split(' ').collect::<Vec<_>>()[..]
        && let (Ok(pair), Some(a), Some(b)) =
            (pair.parse(), game(points_a, ending_a), game(points_b, ending_b))
    {
        return Ok((pair, [a, b]));
    }
    bail!("cannot read this line of the log: {line}")
}
