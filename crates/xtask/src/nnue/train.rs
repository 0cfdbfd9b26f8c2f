//! Trains the network on one CPU core.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use fastrand::Rng;

use super::model::Model;
use super::optimizer::Optimizer;
use super::sample::{Sample, read_shard, shard_path};
use crate::data::write_whole;

/// A round shuffles so many shards together and trains on them once.
const SHARDS_PER_ROUND: usize = 16;
const BATCH: usize = 4096;

#[derive(clap::Args)]
pub struct Args {
    /// The folder of shards. The first is held out, to validate.
    #[arg(long, default_value = "target/nnue")]
    data: PathBuf,
    /// Where to write the weights.
    #[arg(long, default_value = "assets/network.nnue")]
    out: PathBuf,
    /// The state after the last round, from which an interrupted run goes on.
    #[arg(long, default_value = "target/nnue/checkpoint")]
    checkpoint: PathBuf,
    /// How many rounds to train in all, of about 5.6 million positions each.
    #[arg(long, default_value_t = 200)]
    rounds: u64,
    /// The learning rate at its height.
    #[arg(long, default_value_t = 0.0015)]
    rate: f32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let mut held_out = Vec::new();
    read_shard(&shard_path(&args.data, 0), &mut held_out)?;
    let mut optimizer = if args.checkpoint.exists() {
        Optimizer::load(&args.checkpoint)?
    } else {
        Optimizer::new(Model::random(&mut Rng::with_seed(args.seed)))
    };

    let (mut samples, mut gradient) = (Vec::new(), Model::zero());
    while optimizer.rounds < args.rounds {
        let round = optimizer.rounds;
        draw_round(&args.data, args.seed, round, &mut samples)?;
        let mut loss = 0.0;
        for (index, batch) in samples.chunks(BATCH).enumerate() {
            let rounds_done = round as f32 + (index * BATCH) as f32 / samples.len() as f32;
            loss += optimizer.model.backpropagate(batch, &mut gradient);
            optimizer.step(&mut gradient, args.rate * schedule(rounds_done, args.rounds as f32));
        }
        optimizer.rounds += 1;
        optimizer.save(&args.checkpoint)?;
        let validation = optimizer.model.backpropagate(&held_out, &mut Model::zero());
        let (loss, validation) = (loss / samples.len() as f64, validation / held_out.len() as f64);
        println!("round {}: loss {loss:.6}, held out {validation:.6}", optimizer.rounds);
    }
    write_whole(&args.out, &optimizer.model.quantised())
}

/// The share of the full learning rate: a short rise, then a straight fall to nothing.
fn schedule(rounds_done: f32, rounds: f32) -> f32 {
    (rounds_done * 2.0).min(1.0 - rounds_done / rounds)
}

/// Fills `samples` with the next shards of a shuffled pass over all of them.
fn draw_round(folder: &Path, seed: u64, round: u64, samples: &mut Vec<Sample>) -> Result<()> {
    let paths = (1..).map(|number| shard_path(folder, number));
    let mut shards: Vec<_> = paths.take_while(|path| path.exists()).collect();
    ensure!(!shards.is_empty(), "{} has no shards to train on", folder.display());
    samples.clear();
    let first = round as usize * SHARDS_PER_ROUND;
    Rng::with_seed(seed << 32 | (first / shards.len()) as u64).shuffle(&mut shards);
    for nth in first..first + SHARDS_PER_ROUND {
        read_shard(&shards[nth % shards.len()], samples)?;
    }
    Rng::with_seed(!(seed << 32 | round)).shuffle(samples);
    Ok(())
}
