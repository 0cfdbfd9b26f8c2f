//! Trains the network on one CPU core.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use fastrand::Rng;
use tabiya_ai::unstable::network::zone;

use super::gradient::{Gradient, Pass};
use super::model::Model;
use super::optimizer::Optimizer;
use super::sample::{Sample, read_shard, shard_path};
use crate::data::{self, write_whole};

/// A round trains on as many samples as so many shards hold.
const SHARDS_PER_ROUND: usize = 32;
const BATCH: usize = 65_536;

#[derive(clap::Args)]
pub struct Args {
    /// The folder of shards. The first is held out, to validate.
    #[arg(long, default_value = "target/nnue")]
    data: PathBuf,
    /// Where to write the weights.
    #[arg(long, default_value = "assets/network.nnue")]
    out: PathBuf,
    /// Weights to start from, in place of random ones.
    #[arg(long)]
    from: Option<PathBuf>,
    /// The state after the last round, from which an interrupted run goes on.
    #[arg(long, default_value = "target/nnue/checkpoint")]
    checkpoint: PathBuf,
    /// How many rounds to train in all, of 16 million positions each.
    #[arg(long, default_value_t = 100)]
    rounds: u64,
    /// The learning rate at its height.
    #[arg(long, default_value_t = 0.0015)]
    rate: f32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let mut held_out = Vec::new();
    read_shard(&shard_path(&args.data, 0), 0, 1, &mut held_out)?;
    let mut optimizer = if args.checkpoint.exists() {
        Optimizer::load(&args.checkpoint)?
    } else if let Some(path) = &args.from {
        Optimizer::new(Model::from_bytes(&data::read(path)?)?)
    } else {
        Optimizer::new(Model::random(&mut Rng::with_seed(args.seed)))
    };

    let (mut samples, mut gradient) = (Vec::new(), Gradient::zero());
    while optimizer.rounds < args.rounds {
        let round = optimizer.rounds;
        draw_round(&args.data, args.seed, round, &mut samples)?;
        let (mut loss, count) = (0.0, samples.len());
        for (index, batch) in samples.chunks_exact_mut(BATCH).enumerate() {
            let rounds_done = round as f32 + (index * BATCH) as f32 / count as f32;
            // One pair of zones and one output at a time suit the CPU's caches.
            batch.sort_by_cached_key(|it| (it.kings().map(|at| zone(at) as u8), it.output() as u8));
            loss += Pass::new(&optimizer.model).backpropagate(batch, &mut gradient);
            optimizer.step(&mut gradient, args.rate * schedule(rounds_done, args.rounds as f32));
        }
        optimizer.rounds += 1;
        optimizer.save(&args.checkpoint)?;
        let validation =
            Pass::new(&optimizer.model).backpropagate(&held_out, &mut Gradient::zero());
        let (loss, validation) =
            (loss / (count - count % BATCH) as f64, validation / held_out.len() as f64);
        println!("round {}: loss {loss:.6}, held out {validation:.6}", optimizer.rounds);
    }
    write_whole(&args.out, &optimizer.model.to_bytes())
}

/// The share of the full learning rate: a short rise, then a straight fall to nothing.
fn schedule(rounds_done: f32, rounds: f32) -> f32 {
    (rounds_done * 2.0).min(1.0 - rounds_done / rounds)
}

/// Fills `samples` with the next part of every shard. A shard's samples come from few games, which
/// the network would learn by heart if it met them all in one round.
fn draw_round(folder: &Path, seed: u64, round: u64, samples: &mut Vec<Sample>) -> Result<()> {
    let paths = (1..).map(|number| shard_path(folder, number));
    let shards: Vec<_> = paths.take_while(|path| path.exists()).collect();
    ensure!(!shards.is_empty(), "{} has no shards to train on", folder.display());
    samples.clear();
    let parts = (shards.len() / SHARDS_PER_ROUND).max(1);
    for shard in &shards {
        read_shard(shard, round as usize % parts, parts, samples)?;
    }
    Rng::with_seed(!(seed << 32 | round)).shuffle(samples);
    Ok(())
}
