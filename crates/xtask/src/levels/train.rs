//! Fits the move model to people's moves, by cross-entropy and AdamW.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fastrand::Rng;
use tabiya_ai::opponent::model::{Encoder, Moment, Network, ROWS, Row, WIDTH, add_scaled, softmax};

use super::games::{self, Turn};

const BATCH: usize = 512;
const LEARNING_RATE: f32 = 0.003;
const WEIGHT_DECAY: f32 = 0.15;
const REPORTS: usize = 20;
/// Moves with a smaller error are learnt from only now and then, with this error.
const SMALL_ERROR: f32 = 0.02;
/// The share of positions shown without their last moves, as when play starts from a FEN.
const WITHOUT_PAST: f32 = 0.01;

#[derive(clap::Args)]
pub struct Args {
    /// How many positions to learn from, in thousands.
    #[arg(long, default_value_t = 5000)]
    thousands: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value = "assets/moves.bin")]
    out: PathBuf,
}

pub fn run(data: &Path, args: &Args) -> Result<()> {
    let mut rng = Rng::with_seed(args.seed);
    let (lichess, masters) = (games::lichess(data)?.training, games::masters(data)?);
    let (mut lichess, mut masters) = (Deck::new(&lichess)?, Deck::new(&masters)?);
    let mut trainer = Trainer::new(Network::untrained(&mut rng));
    let batches = args.thousands * 1000 / BATCH;
    let mut losses = Vec::new();
    for batch in 0..batches {
        // The masters' many games teach chess early on; the rated games then teach the ratings.
        let progress = batch as f32 / batches as f32;
        let master_share = 0.95 - 0.85 * progress * progress;
        for _ in 0..BATCH {
            if rng.f32() < master_share {
                trainer.learn(masters.draw(&mut rng), &mut rng);
            } else {
                losses.push(trainer.learn(lichess.draw(&mut rng), &mut rng));
            }
        }
        let warm_up = (progress * 100.0 + 0.01).min(1.0);
        trainer.step(LEARNING_RATE * warm_up * (1.0 - progress));
        if (batch + 1) % (batches / REPORTS).max(1) == 0 {
            let loss = losses.iter().sum::<f32>() / losses.len() as f32;
            println!("{:3.0}%  loss on rated games {loss:.4}", 100.0 * progress);
            losses.clear();
        }
    }
    std::fs::write(&args.out, trainer.network.to_bytes())
        .with_context(|| format!("cannot write {}", args.out.display()))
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

struct Trainer {
    network: Network,
    gradient: Vec<Row>,
    /// Adam's running means of the gradient and of its square.
    mean: Vec<Row>,
    square: Vec<Row>,
}

impl Trainer {
    fn new(network: Network) -> Self {
        let zeros = || vec![[0.0; WIDTH]; ROWS];
        Self { network, gradient: zeros(), mean: zeros(), square: zeros() }
    }

    /// Adds one position to the gradient, and returns its loss.
    fn learn(&mut self, turn: Turn, rng: &mut Rng) -> f32 {
        let (mut moment, player) = (turn.moment(), turn.player());
        if rng.f32() < WITHOUT_PAST {
            moment = Moment::new(moment.position);
        }
        let encoder = Encoder::new(&moment);
        let shared = encoder.context(player);
        let context = self.network.context(&shared, player);
        let moves = moment.position.legal_moves();
        let features: Vec<_> = moves.iter().map(|&mv| encoder.features(mv)).collect();
        let activations: Vec<_> =
            features.iter().map(|own| self.network.forward(&context, own, player)).collect();
        let mut shares: Vec<_> = activations.iter().map(|activation| activation.score).collect();
        softmax(&mut shares);

        let (mut loss, mut sum) = (0.0, [0.0; WIDTH]);
        for (index, &mv) in moves.iter().enumerate() {
            let mut error = shares[index];
            if mv == turn.played() {
                (loss, error) = (-error.max(1e-9).ln(), error - 1.0);
            } else if error < rng.f32() * SMALL_ERROR {
                continue;
            } else {
                error = error.max(SMALL_ERROR);
            }
            let (own, activation) = (&features[index], &activations[index]);
            let inner = self.network.backward(own, activation, error, &mut self.gradient);
            add_scaled(&mut sum, &inner, 1.0);
        }
        Network::backward_context(&shared, player, &sum, &mut self.gradient);
        loss
    }

    fn step(&mut self, rate: f32) {
        let [weights, gradient, mean, square] =
            [&mut self.network.rows, &mut self.gradient, &mut self.mean, &mut self.square]
                .map(|rows| rows.as_flattened_mut());
        for (((weight, gradient), mean), square) in
            weights.iter_mut().zip(gradient).zip(mean).zip(square)
        {
            // The tiny terms keep idle weights out of the slow subnormal numbers.
            let gradient = std::mem::take(gradient) + 1e-12;
            *mean += 0.1 * (gradient - *mean);
            *square += 0.005 * (gradient * gradient - *square);
            *weight -= rate * (*mean / (square.sqrt() + 0.01) + WEIGHT_DECAY * *weight);
        }
    }
}
