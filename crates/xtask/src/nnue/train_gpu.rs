//! Trains the network on a CUDA GPU, by way of `train_gpu.py`.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tabiya_ai::unstable::network::HIDDEN;

#[derive(clap::Args)]
pub struct Args {
    /// The folder of shards, which may still be filling. The first is held out, to validate.
    #[arg(long, default_value = "target/nnue")]
    data: PathBuf,
    /// Where to write the weights.
    #[arg(long, default_value = "assets/network.nnue")]
    out: PathBuf,
    /// The state after the last round, from which an interrupted run goes on.
    #[arg(long, default_value = "target/nnue/gpu-checkpoint")]
    checkpoint: PathBuf,
    /// How many rounds to train in all, of 65.5 million positions each.
    #[arg(long, default_value_t = 100)]
    rounds: u64,
    /// The learning rate at its height.
    #[arg(long, default_value_t = 0.0015)]
    rate: f32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let mut python = Command::new("python3");
    python.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/src/nnue/train_gpu.py"));
    python.arg("--data").arg(&args.data).arg("--out").arg(&args.out);
    python.arg("--checkpoint").arg(&args.checkpoint).arg(format!("--hidden={HIDDEN}"));
    python.arg(format!("--rounds={}", args.rounds)).arg(format!("--rate={}", args.rate));
    let status =
        python.arg(format!("--seed={}", args.seed)).status().context("cannot start python3")?;
    ensure!(status.success(), "the trainer failed; it needs PyTorch, NumPy and a CUDA GPU");
    Ok(())
}
