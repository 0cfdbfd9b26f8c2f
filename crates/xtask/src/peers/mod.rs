//! Deriving `assets/peers.tsv`: what people of each rating do, for the insights to compare with.

mod fit;
mod sample;

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tabiya_core::pgn::Reader;
use tabiya_core::{Color, Game};
use tabiya_study::insights::peers::Curve;
use tabiya_study::insights::{Filter, Insights, Measure, Peers, PlayedGame, Speed};

use self::fit::fit;
use crate::data;

/// An opening with fewer games is compared with all games of its colour.
const FEWEST_OPENING_GAMES: usize = 300;

#[derive(clap::Args)]
pub struct Args {
    /// The folder of rated games.
    #[arg(long, default_value_os_t = Path::new(data::DEFAULT).join("people"))]
    people: PathBuf,
    /// Games to leave out, so that the insights can be checked on them.
    #[arg(long, default_value_os_t = Path::new(data::DEFAULT).join("users/lichess-player-a.pgn"))]
    held_out: PathBuf,
    /// How many games to review, spread evenly over ratings, and over blitz and slower games.
    #[arg(long, default_value_t = 400)]
    reviews: usize,
    /// Where the reviewed games are kept, so that a run can be resumed.
    #[arg(long, default_value_os_t = std::env::temp_dir().join("tabiya-peers"))]
    cache: PathBuf,
    /// Only review.
    #[arg(long)]
    reviews_only: bool,
    #[arg(long, default_value = "assets/peers.tsv")]
    output: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let mut held_out = HashSet::new();
    for entry in Reader::new(data::read(&args.held_out)?.as_slice()) {
        held_out.extend(entry?.game.as_ref().map(sample::identity));
    }
    let (mut played, mut sample) = (Vec::new(), sample::Sample::new(args.reviews));
    for file in data::files(&args.people)? {
        for entry in Reader::new(data::read(&file)?.as_slice()) {
            let Some(game) = entry?.game else { continue };
            let speed = game.tags().get("TimeControl").and_then(Speed::of);
            // Inserting also drops the games that the data has twice.
            if speed.is_some_and(|it| it != Speed::Bullet)
                && held_out.insert(sample::identity(&game))
            {
                if !args.reviews_only {
                    played.extend(sides(&game));
                }
                sample.offer(game, speed == Some(Speed::Blitz));
            }
        }
    }
    let reviewed: Vec<_> = sample.reviewed(&args.cache)?.iter().flat_map(sides).collect();
    if args.reviews_only {
        return Ok(());
    }

    let rows = rows(&played, &reviewed);
    let mut table = format!(
        "# Version 1, written by `cargo xtask peers` from {} rated Lichess games (CC0), {} of them reviewed.\n\
         # measure\tplayers' games\terror\tconstant\trating\tblitz\tincrement\n",
        played.len() / 2,
        reviewed.len() / 2
    );
    for (key, (games, Curve { weights, error })) in &rows {
        let weights = weights.map(|weight| format!("{weight:.4}")).join("\t");
        writeln!(table, "{key}\t{games}\t{error:.4}\t{weights}")?;
    }
    fs::write(&args.output, table)?;
    let peers = rows.into_iter().map(|(key, (_, curve))| (key, curve)).collect();
    println!("Of 400 players made of games drawn at random, so many have a finding by comparison:");
    println!("  50 reviewed games each: {}", false_alarms(&reviewed, 50, &peers));
    println!("  500 games without a review: {}", false_alarms(&played, 500, &peers));
    Ok(())
}

fn sides(game: &Game) -> impl Iterator<Item = PlayedGame> {
    Color::ALL.into_iter().filter_map(|color| PlayedGame::of(game, color))
}

/// Each measure's games and curve.
fn rows(played: &[PlayedGame], reviewed: &[PlayedGame]) -> BTreeMap<String, (usize, Curve)> {
    let mistakes = fit(Measure::Mistakes, reviewed, None);
    let mut rows = BTreeMap::new();
    for measure in Measure::all() {
        let like = mistakes.map(|(_, curve)| curve).filter(|_| measure.counts_mistakes());
        let row = fit(measure, played, None).or_else(|| fit(measure, reviewed, like));
        rows.extend(row.map(|row| (measure.key(), row)));
    }
    let mut openings = BTreeMap::<_, Vec<_>>::new();
    for game in played {
        if let Some(name) = game.opening {
            openings.entry((game.color.index(), name)).or_default().push(game.clone());
        }
    }
    for ((color, name), games) in openings {
        let measure = Measure::Opening(Color::ALL[color], name);
        let row = fit(measure, &games, None).filter(|_| games.len() >= FEWEST_OPENING_GAMES);
        rows.extend(row.map(|row| (measure.key(), row)));
    }
    rows
}

/// Such a player has no weakness, so every finding is chance, but for two kinds that are true of
/// nearly everybody: the costliest reason, and more mistakes in time trouble.
fn false_alarms(games: &[PlayedGame], each: usize, peers: &Peers) -> usize {
    let mut random = fastrand::Rng::with_seed(1);
    let has_finding = |_: &usize| {
        let drawn: Vec<_> = (0..each).map(|_| games[random.usize(..games.len())].clone()).collect();
        let findings = Insights::of(&drawn, &Filter::default(), peers).findings;
        findings.iter().any(|it| it.differs_from_others && !matches!(it.measure, Measure::Clock(_)))
    };
    (0..400).filter(has_finding).count()
}
