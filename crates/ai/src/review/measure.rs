//! Lichess's published measures, so that figures compare with theirs.

use tabiya_core::Score;

const MAX_CENTIPAWNS: i32 = 1000;

/// The chance of winning, from 0 to 100, of the side whose score this is.
///
/// ```
/// use tabiya_ai::review::win_percent;
/// use tabiya_core::Score;
///
/// assert_eq!(win_percent(Score::Centipawns(0)), 50.0);
/// assert_eq!(win_percent(Score::Centipawns(300)).round(), 75.0);
/// assert_eq!(win_percent(Score::Mate(3)), win_percent(Score::Centipawns(1000)));
/// ```
pub fn win_percent(score: Score) -> f32 {
    100.0 / (1.0 + (-0.003_682_08 * centipawns(score) as f32).exp())
}

pub(super) fn centipawns(score: Score) -> i32 {
    match score {
        Score::Centipawns(centipawns) => centipawns.clamp(-MAX_CENTIPAWNS, MAX_CENTIPAWNS),
        Score::Mate(1..) => MAX_CENTIPAWNS,
        Score::Mate(_) => -MAX_CENTIPAWNS,
    }
}

/// The 1 is Lichess's allowance for an imperfect analysis.
fn move_accuracy(drop: f32) -> f32 {
    (103.1668 * (-0.043_544 * drop.max(0.0)).exp() - 3.1669 + 1.0).clamp(0.0, 100.0)
}

/// One side's accuracy, from White's win% in each position of the game and that side's moves, as
/// the index of the position before each and the points it lost.
pub(super) fn game_accuracy(graph: &[f32], moves: &[(usize, f32)]) -> Option<f32> {
    if moves.is_empty() {
        return None;
    }
    let (mut weighted, mut weights, mut reciprocals) = (0.0, 0.0, 0.0);
    for &(index, drop) in moves {
        let (accuracy, weight) = (move_accuracy(drop), volatility(graph, index));
        weighted += accuracy * weight;
        weights += weight;
        reciprocals += 1.0 / accuracy.max(1.0);
    }
    Some((weighted / weights + moves.len() as f32 / reciprocals) / 2.0)
}

/// The standard deviation of the win% over the stretch that ends with the move from `index`.
fn volatility(graph: &[f32], index: usize) -> f32 {
    let width = ((graph.len() - 1) / 10).clamp(2, 8);
    let window = &graph[(index + 2).saturating_sub(width)..][..width];
    let mean = window.iter().sum::<f32>() / width as f32;
    let variance = window.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / width as f32;
    variance.sqrt().clamp(0.5, 12.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_that_loses_nothing_is_perfect() {
        assert_eq!(
            [-5.0, 0.0, 10.0, 95.0].map(|drop| move_accuracy(drop).round()),
            [100., 100., 65., 0.]
        );
    }

    #[test]
    fn a_game_averages_the_weighted_and_the_harmonic_mean() {
        // The moves score 100 and 41.0 with weights 0.5 and 10: the means are 43.8 and 58.2.
        let accuracy = game_accuracy(&[50.0, 50.0, 50.0, 30.0], &[(0, 0.0), (2, 20.0)]).unwrap();
        assert!((accuracy - 51.0).abs() < 0.01, "{accuracy}");
        assert_eq!(game_accuracy(&[50.0], &[]), None);
    }
}
