//! Sets the levels' pauses beside the time that people took, in the same positions and with the
//! same time on the clock.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use tabiya_ai::opponent::model::Pace;
use tabiya_ai::opponent::{Level, Opponent};
use tabiya_ai::{GameTime, Limits, Request, Stop};
use tabiya_core::{Game, Position};

use super::games::{self, Record};

/// The last move of each row.
const STAGES: [u32; 7] = [5, 10, 15, 20, 30, 40, u32::MAX];
/// In slower games a level does not keep you waiting as a person would.
const BLITZ: std::ops::RangeInclusive<u64> = 180..=300;

#[derive(clap::Args)]
pub struct Args {
    /// How many blitz games with clocks to take.
    #[arg(long, default_value_t = 200)]
    games: usize,
    /// How many to pass over first, such as those that the pace was fitted to.
    #[arg(long, default_value_t = 3000)]
    skip: usize,
}

struct Sample {
    number: u32,
    /// The person's seconds and the level's.
    seconds: [f64; 2],
}

pub fn run(data: &Path, args: &Args) -> Result<()> {
    let is_wanted = |game: &Game| {
        games::time_control(game).is_some_and(|(base, _)| BLITZ.contains(&base.as_secs()))
            && game.main_line().nth(2).is_some_and(|node| game[node].notes().clock.is_some())
    };
    let games = games::read(&data.join("people/lichess-few-players.pgn.xz"))?.filter(is_wanted);
    let mut samples = Vec::new();
    for (seed, game) in (0..).zip(games.skip(args.skip).take(args.games)) {
        samples.extend(time_moves(&game, seed).context("a game lacks its ratings")?);
    }
    println!("from move   moves  people, s  level, s");
    let mut first = 1;
    for last in STAGES {
        let stage: Vec<_> =
            samples.iter().filter(|it| (first..=last).contains(&it.number)).collect();
        let [people, level] = [0, 1]
            .map(|who| stage.iter().map(|it| it.seconds[who]).sum::<f64>() / stage.len() as f64);
        println!("{first:9} {:7} {people:10.2} {level:9.2}", stage.len());
        first = last.saturating_add(1);
    }
    println!("correlation of log(1 + seconds): {:.2}", correlation(&samples));
    Ok(())
}

/// Each side's first move is left out, since Lichess does not time it.
fn time_moves(game: &Game, seed: u64) -> Option<Vec<Sample>> {
    let (Record { players, moves }, (_, increment)) =
        (Record::rated(game, Pace::Blitz)?, games::time_control(game)?);
    let played = game.main_line().filter(|&node| game[node].mv().is_some());
    let clocks: Vec<Duration> = played.map_while(|node| game[node].notes().clock).collect();
    let sample = |ply: usize| {
        let (us, mut remaining) = (ply % 2, [clocks[ply - 1]; 2]);
        remaining[us] = clocks[ply - 2];
        let clock = GameTime { remaining, increment: [increment; 2], moves_to_go: None };
        let request = Request::new(Position::initial(), moves[..ply].to_vec())
            .with_limits(Limits::clock(clock));
        let taken = (remaining[us] + increment).saturating_sub(clocks[ply]);
        let choice = Opponent::new(Level::nearest(players[us].rating)).choose(
            &request,
            seed,
            &Stop::default(),
        )?;
        Some(Sample {
            number: ply as u32 / 2 + 1,
            seconds: [taken, choice.pause].map(|time| time.as_secs_f64()),
        })
    };
    (2..clocks.len().min(moves.len())).map(sample).collect()
}

fn correlation(samples: &[Sample]) -> f64 {
    let logs: Vec<_> = samples.iter().map(|sample| sample.seconds.map(f64::ln_1p)).collect();
    let mean = |who: usize| logs.iter().map(|log| log[who]).sum::<f64>() / logs.len() as f64;
    let means = [mean(0), mean(1)];
    let covariance = |a: usize, b: usize| -> f64 {
        logs.iter().map(|log| (log[a] - means[a]) * (log[b] - means[b])).sum()
    };
    covariance(0, 1) / (covariance(0, 0) * covariance(1, 1)).sqrt()
}
