//! The weights of the puzzles' ratings, by least squares on Lichess's puzzles.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use tabiya_study::puzzle::Puzzles;

use crate::data;

/// Keeps the weights of features that say the same from growing against each other.
const RIDGE: f64 = 1.0;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, default_value = data::DEFAULT)]
    data: PathBuf,
    /// Use so many puzzles: the first half to fit, and the second to test.
    #[arg(long, default_value_t = 20_000)]
    count: usize,
    #[arg(long, default_value = "assets/puzzle-rating.txt")]
    to: PathBuf,
}

struct Sample {
    features: Vec<f64>,
    rating: f64,
}

pub fn run(args: &Args) -> Result<()> {
    let text = data::read(&args.data.join("puzzles/lichess-puzzles-20k.csv"))?;
    let puzzles = Puzzles::read_csv(text.as_slice(), &mut |row| eprintln!("{row}"))?;
    let samples: Vec<_> = (puzzles.iter().take(args.count))
        .map(|puzzle| Sample {
            features: puzzle.rating_features().into_iter().map(f64::from).collect(),
            rating: puzzle.rating.into(),
        })
        .collect();
    let (training, held_out) = samples.split_at(samples.len() / 2);
    let mut weights = least_squares(training);

    // A regression draws its estimates towards the mean. They are spread as widely as the truth.
    let (estimates, ratings) = estimate(&weights, training);
    let stretch = (covariance(&ratings, &ratings) / covariance(&estimates, &estimates)).sqrt();
    weights.iter_mut().for_each(|weight| *weight *= stretch);
    weights[0] += mean(&ratings) - stretch * mean(&estimates);
    let lines: Vec<_> = weights.iter().map(|weight| format!("{weight:.2}\n")).collect();
    fs::write(&args.to, format!("Tabiya puzzle rating 1\n{}", lines.concat()))?;

    let (estimates, ratings) = estimate(&weights, held_out);
    let spread = (covariance(&estimates, &estimates) * covariance(&ratings, &ratings)).sqrt();
    let errors: Vec<_> = estimates.iter().zip(&ratings).map(|(a, b)| (a - b).powi(2)).collect();
    println!(
        "fitted on {}; on {} held out: correlation {:.3}, root mean square error {:.0}",
        training.len(),
        held_out.len(),
        covariance(&estimates, &ratings) / spread,
        mean(&errors).sqrt(),
    );
    Ok(())
}

fn estimate(weights: &[f64], samples: &[Sample]) -> (Vec<f64>, Vec<f64>) {
    let sum =
        |sample: &Sample| sample.features.iter().zip(weights).map(|(a, b)| a * b).sum::<f64>();
    samples.iter().map(|sample| (sum(sample), sample.rating)).unzip()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn covariance(a: &[f64], b: &[f64]) -> f64 {
    mean(&a.iter().zip(b).map(|(a, b)| a * b).collect::<Vec<_>>()) - mean(a) * mean(b)
}

/// Solves the normal equations by elimination, which needs no pivoting as they are positive definite.
fn least_squares(samples: &[Sample]) -> Vec<f64> {
    let size = samples[0].features.len();
    let mut rows = vec![vec![0.0; size + 1]; size];
    for Sample { features, rating } in samples {
        for (row, factor) in rows.iter_mut().zip(features) {
            row.iter_mut()
                .zip(features.iter().chain([rating]))
                .for_each(|(sum, it)| *sum += factor * it);
        }
    }
    (0..size).for_each(|index| rows[index][index] += RIDGE);
    for index in 0..size {
        let pivot: Vec<_> = rows[index].iter().map(|value| value / rows[index][index]).collect();
        for row in &mut rows {
            let factor = row[index];
            row.iter_mut().zip(&pivot).for_each(|(value, pivot)| *value -= factor * pivot);
        }
        rows[index] = pivot;
    }
    rows.iter().map(|row| row[size]).collect()
}
