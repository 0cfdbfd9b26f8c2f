//! Weighs what comes to mind against what calculation shows.
//!
//! Each move's merit is its appeal plus `care` times the utility of its score, and the greatest
//! merit is played. The appeal is the model's log-probability with Gumbel noise, so without care
//! this samples the model. Drawing the noise first lets the search ask of most moves only whether
//! they score enough to overtake the leader, which is cheap.

use fastrand::Rng;
use tabiya_core::{Move, Score, exchange};

use super::{
    model::{Moment, Network},
    search::{Interrupted, MATE, MATE_BOUND, Search, Window},
    sense::Sense,
    style::Style,
};
use crate::classical;

/// A move less likely than this share of the favourite is never played on a whim, only on merit.
const PLAUSIBLE: f32 = 0.02;
/// The same for a move that simply gives a piece away.
const PLAUSIBLE_GIFT: f32 = 0.08;
/// Gumbel noise all but never falls this low.
const WORST_LUCK: f32 = -2.5;

/// Every level may spend this much on its first two plies, which only a freak position needs.
const FIRST_LOOK_NODES: u64 = 20_000;

/// The move chosen, and what was seen of it.
pub(super) struct Decision {
    pub mv: Move,
    pub score: Score,
    pub depth: u32,
}

struct Candidate {
    mv: Move,
    after: Moment,
    appeal: f32,
    /// The replies that do not come to mind, once they have been drawn.
    overlooked: Option<Vec<Move>>,
}

struct Thinker<'a, 'b> {
    style: Style,
    search: &'a mut Search<'b>,
    rng: &'a mut Rng,
}

/// Chooses among the moves of `prediction`, which is not empty and has the likeliest first.
pub(super) fn decide(
    moment: &Moment,
    prediction: &[(Move, f32)],
    sense: &Sense,
    style: Style,
    search: &mut Search,
    rng: &mut Rng,
) -> Decision {
    let candidate = |&guess| Candidate::new(moment, guess, prediction[0], style, rng);
    let mut candidates: Vec<_> = prediction.iter().map(candidate).collect();
    candidates.iter_mut().for_each(|candidate| candidate.appeal -= sense.penalty(candidate.mv));
    candidates.sort_by(|a, b| b.appeal.total_cmp(&a.appeal));

    let score = Score::Centipawns(classical::evaluate(&moment.position));
    let mut decision = Decision { mv: candidates[0].mv, score, depth: 0 };
    search.node_limit = FIRST_LOOK_NODES;
    let mut thinker = Thinker { style, search, rng };
    for depth in 2..=style.depth {
        if thinker.compare(&mut candidates, depth, &mut decision).is_err() {
            break;
        }
        thinker.search.node_limit = style.nodes;
    }
    decision
}

impl Candidate {
    /// Only plausible moves get a chance by whim. The model's long tail holds slips of the mouse
    /// and of the last seconds on the clock, which from a computer look like gifts.
    fn new(
        moment: &Moment,
        (mv, probability): (Move, f32),
        favourite: (Move, f32),
        style: Style,
        rng: &mut Rng,
    ) -> Self {
        let gain = |mv| exchange::of_move(&moment.position, mv);
        let neglects_recapture =
            moment.is_recapture(favourite.0) && gain(favourite.0) >= 3 && gain(mv) <= 0;
        let least_share = if gain(mv) <= -3 { PLAUSIBLE_GIFT } else { PLAUSIBLE };
        // A move that does not come naturally is checked against every reply.
        let (whim, overlooked) = if neglects_recapture {
            (WORST_LUCK, Some(Vec::new()))
        } else if probability / favourite.1 < least_share {
            (0.0, Some(Vec::new()))
        } else {
            (gumbel(rng) + style.character.taste(&moment.position, mv), None)
        };
        let appeal = probability.max(1e-6).ln() / style.whim + whim;
        Self { mv, after: moment.after(mv), appeal, overlooked }
    }
}

impl Thinker<'_, '_> {
    /// Moves the candidate of most merit to the front. Whenever this is interrupted, `decision`
    /// holds the best so far, since the last depth's leader goes first.
    fn compare(
        &mut self,
        candidates: &mut [Candidate],
        depth: i32,
        decision: &mut Decision,
    ) -> Result<(), Interrupted> {
        let mut best_merit = f32::NEG_INFINITY;
        for index in 0..candidates.len() {
            let candidate = &mut candidates[index];
            let bar = highest_score_within((best_merit - candidate.appeal) / self.style.care);
            if bar >= MATE - 1
                || index > 0 && self.score(candidate, depth, Window::above(bar))? <= bar
            {
                continue;
            }
            let score = self.score(candidate, depth, Window { alpha: bar, beta: MATE })?;
            if score > bar {
                best_merit = candidate.appeal + self.style.care * utility(score);
                *decision =
                    Decision { mv: candidate.mv, score: as_score(score), depth: depth as u32 };
                candidates[..=index].rotate_right(1);
            }
        }
        Ok(())
    }

    fn score(
        &mut self,
        candidate: &mut Candidate,
        depth: i32,
        window: Window,
    ) -> Result<i32, Interrupted> {
        let after = &candidate.after;
        let overlooked =
            candidate.overlooked.get_or_insert_with(|| overlook(after, self.style, self.rng));
        Ok(-self.search.score(&after.position, depth - 1, window.flipped(), overlooked)?)
    }
}

/// The replies that a player fails to consider: the less natural, the likelier. The most natural
/// reply and recaptures are always seen.
fn overlook(moment: &Moment, style: Style, rng: &mut Rng) -> Vec<Move> {
    if style.attention.is_infinite() {
        return Vec::new();
    }
    let replies = Network::embedded().predict(moment, style.player).into_iter().skip(1);
    replies
        .filter(|&(mv, probability)| {
            !moment.is_recapture(mv) && rng.f32() < (1.0 - probability).powf(style.attention)
        })
        .map(|(mv, _)| mv)
        .collect()
}

/// What a score is worth to a person: a pawn matters less the more lopsided the game, and a
/// nearer mate matters more.
fn utility(score: i32) -> f32 {
    if score.abs() > MATE_BOUND {
        score.signum() as f32 * (4.0 + 4.0 / (1 + MATE - score.abs()) as f32)
    } else {
        (score as f32 / 400.0).asinh().clamp(-4.0, 4.0)
    }
}

/// The inverse of [`utility`], by bisection.
fn highest_score_within(limit: f32) -> i32 {
    let (mut low, mut high) = (-MATE, MATE);
    while high - low > 1 {
        let middle = low.midpoint(high);
        *if utility(middle) <= limit { &mut low } else { &mut high } = middle;
    }
    low
}

fn as_score(score: i32) -> Score {
    if score.abs() > MATE_BOUND {
        Score::Mate(score.signum() * (MATE - score.abs() + 1) / 2)
    } else {
        Score::Centipawns(score)
    }
}

/// Added to log-probabilities, this noise makes the greatest a fair sample.
pub(super) fn gumbel(rng: &mut Rng) -> f32 {
    -(-rng.f32().max(f32::MIN_POSITIVE).ln()).ln()
}
