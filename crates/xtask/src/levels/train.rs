//! Fits the move model to people's moves.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fastrand::Rng;
use tabiya_ai::opponent::model::Network;

use super::games::{self, Turn};
use super::trainer::Trainer;
use crate::data;

const BATCH: usize = 1024;
const REPORTS: u64 = 20;
/// The masters' share of the positions at the start and at the end. They teach chess early on, and
/// the rated games then teach the ratings.
const MASTER_SHARE: (f32, f32) = (0.3, 0.04);

#[derive(clap::Args)]
pub struct Args {
    /// How many times to go through the rated games.
    #[arg(long, default_value_t = 3.0)]
    passes: f32,
    /// The share of the rated games to learn from.
    #[arg(long, default_value_t = 1.0)]
    share: f32,
    /// Weights to start from, in place of random ones.
    #[arg(long)]
    from: Option<PathBuf>,
    /// The learning rate at its height.
    #[arg(long, default_value_t = 0.003)]
    rate: f32,
    /// AdamW's weight decay.
    #[arg(long, default_value_t = 0.1)]
    decay: f32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value = "assets/moves.bin")]
    out: PathBuf,
    /// The state from which the same command goes on if it is interrupted.
    #[arg(long, default_value = "target/moves.checkpoint")]
    checkpoint: PathBuf,
}

pub fn run(data: &Path, args: &Args) -> Result<()> {
    let mut rng = Rng::with_seed(args.seed);
    let (mut people, masters) = (games::people(data)?.training, games::masters(data)?);
    people.retain(|_| rng.f32() < args.share);
    let (mut rated, mut masters) = (Deck::new(&people)?, Deck::new(&masters)?);
    println!("{} rated games, {} positions", people.len(), rated.turns.len());
    let first = args.from.as_deref().map(read).transpose()?;
    let mut trainer = Trainer::new(first.unwrap_or_else(|| Network::untrained(&mut rng)));
    if args.checkpoint.exists() {
        trainer.load(&args.checkpoint)?;
    }
    let rated_per_batch = BATCH as f32 * (1.0 - MASTER_SHARE.0.midpoint(MASTER_SHARE.1));
    let batches = (args.passes * rated.turns.len() as f32 / rated_per_batch) as u64;
    let mut losses = Vec::new();
    for batch in 0..batches {
        let progress = batch as f32 / batches as f32;
        let master_share = MASTER_SHARE.0 + progress * (MASTER_SHARE.1 - MASTER_SHARE.0);
        let from_masters = (master_share * BATCH as f32) as usize;
        // Batches before the checkpoint are dealt too, so that a resumed run sees the same moves.
        let deal =
            |nth| if nth < from_masters { masters.draw(&mut rng) } else { rated.draw(&mut rng) };
        let (turns, mut chance): (Vec<_>, _) = ((0..BATCH).map(deal).collect(), rng.fork());
        if batch < trainer.steps {
            continue;
        }
        let learnt: Vec<_> = turns.iter().map(|&turn| trainer.learn(turn, &mut chance)).collect();
        losses.extend_from_slice(&learnt[from_masters..]);
        let warm_up = (progress * 100.0 + 0.01).min(1.0);
        trainer.step(args.rate * warm_up * (1.0 - progress), args.decay);
        if trainer.steps.is_multiple_of((batches / REPORTS).max(1)) {
            let loss = losses.iter().sum::<f32>() / losses.len() as f32;
            println!("{:3.0}%  loss on rated games {loss:.4}", 100.0 * progress);
            losses.clear();
            trainer.save(&args.checkpoint)?;
        }
    }
    data::write_whole(&args.out, &trainer.network.to_bytes())?;
    Ok(fs::remove_file(&args.checkpoint)?)
}

/// The weights in a file.
pub fn read(path: &Path) -> Result<Network> {
    let network = Network::from_bytes(&data::read(path)?);
    network.with_context(|| format!("{} is not a move model of this version", path.display()))
}

/// Deals every move once, in random order, before it deals any again.
struct Deck<'a> {
    turns: Vec<Turn<'a>>,
    left: usize,
}

impl<'a> Deck<'a> {
    fn new(games: &'a [games::Record]) -> Result<Self> {
        let turns: Vec<_> = games::turns(games).collect();
        anyhow::ensure!(!turns.is_empty(), "a file of games has no moves to learn from");
        Ok(Self { turns, left: 0 })
    }

    fn draw(&mut self, rng: &mut Rng) -> Turn<'a> {
        self.left = self.left.checked_sub(1).unwrap_or(self.turns.len() - 1);
        self.turns.swap(self.left, rng.usize(..=self.left));
        self.turns[self.left]
    }
}
