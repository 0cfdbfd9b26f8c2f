//! What a repertoire lacks, and what is unsound in it.

use std::collections::{HashMap, HashSet, VecDeque};

use tabiya_ai::opponent::model::{Moment, Network, Pace, Player};
use tabiya_ai::review::{Judgement, judge_move, win_percent};
use tabiya_ai::{Engine, EngineError, Limits, Request, Stop};
use tabiya_core::{Move, Position};

use super::Repertoire;

/// A reply that comes in fewer of the user's games is not worth preparing.
const RARE: f32 = 0.001;
/// The move model's opinion counts as this many games, so it decides where people's games are few.
const MODEL_GAMES: f32 = 8.0;
/// Lines are followed for so many plies at most, which also ends repetitions.
const MAX_PLIES: usize = 60;
const GLANCE_NODES: u64 = 3_000;
/// A move that seems to lose so many points of win% gets a closer look.
const SUSPICIOUS: f32 = 8.0;

/// A reply that the repertoire has no answer to.
#[derive(Clone, Debug, PartialEq)]
pub struct Gap {
    pub start: Position,
    /// The reply comes last.
    pub moves: Vec<Move>,
    /// The share of the user's games with this colour in which it will come.
    pub chance: f32,
}

/// A move of the user's that the engine calls a mistake or worse.
#[derive(Clone, Debug, PartialEq)]
pub struct Refuted {
    pub start: Position,
    /// The move comes last.
    pub moves: Vec<Move>,
    pub reason: String,
}

impl Repertoire {
    /// The replies that people of `rating` play and the repertoire lacks, the likeliest first.
    /// `people` gives the moves of their games in a position, each with its count. Where the user
    /// has several moves, each is taken to be played as often.
    pub fn gaps(&self, rating: u32, people: impl Fn(&Position) -> Vec<(Move, u32)>) -> Vec<Gap> {
        let core = |position: &Position| -> Vec<Move> {
            let edges = self.edges(position).iter().filter(|edge| {
                edge.nodes
                    .iter()
                    .any(|&(index, _)| self.lines.is_empty() || !self.chapters[index].is_example)
            });
            edges.map(|edge| edge.mv).collect()
        };
        let start = self.start();
        let mut pending = VecDeque::from([(Moment::new(start), Vec::new(), 1.0)]);
        let mut gaps: HashMap<u64, Gap> = HashMap::new();
        while let Some((moment, moves, chance)) = pending.pop_front() {
            let position = &moment.position;
            let choices = if position.turn() == self.color() {
                let own = core(position);
                own.iter().map(|&mv| (mv, 1.0 / own.len() as f32)).collect()
            } else {
                replies(&moment, rating, &people(position))
            };
            for (mv, share) in choices {
                let (next, chance) = (moment.after(mv), chance * share);
                if chance < RARE / 4.0 || moves.len() >= MAX_PLIES {
                    continue;
                }
                let moves = [&moves[..], &[mv]].concat();
                if position.turn() == self.color() || !core(&next.position).is_empty() {
                    pending.push_back((next, moves, chance));
                } else if !next.position.legal_moves().is_empty() {
                    let gap = Gap { start, moves, chance: 0.0 };
                    gaps.entry(next.position.key()).or_insert(gap).chance += chance;
                }
            }
        }
        let mut gaps: Vec<_> = gaps.into_iter().filter(|(_, gap)| gap.chance >= RARE).collect();
        gaps.sort_by(|a, b| b.1.chance.total_cmp(&a.1.chance).then(a.0.cmp(&b.0)));
        gaps.into_iter().map(|(_, gap)| gap).collect()
    }

    /// Has `engine` check each move of the user's outside the examples. `progress` is told the
    /// share that is done and any move just refuted.
    pub fn check(
        &self,
        engine: &mut dyn Engine,
        stop: &Stop,
        mut progress: impl FnMut(f32, Option<Refuted>),
    ) -> Result<(), EngineError> {
        let lines = self.lines(&super::Scope::default());
        let mut checked = HashSet::new();
        for (done, line) in lines.iter().enumerate() {
            let share = done as f32 / lines.len() as f32;
            for (ply, (position, mv)) in line.turns().enumerate().skip(line.shared()) {
                if position.turn() != self.color() || !checked.insert((position.key(), mv)) {
                    continue;
                }
                let reason = refutation(engine, &position, mv, stop)?;
                if stop.is_stopped() {
                    return Ok(());
                }
                let (start, moves) = (*line.start(), line.moves()[..=ply].to_vec());
                progress(share, reason.map(|reason| Refuted { start, moves, reason }));
            }
        }
        Ok(())
    }
}

/// Each move with the chance that a person plays it.
fn replies(moment: &Moment, rating: u32, played: &[(Move, u32)]) -> Vec<(Move, f32)> {
    let total = played.iter().map(|&(_, games)| games as f32).sum::<f32>() + MODEL_GAMES;
    let games = |mv| played.iter().find(|it| it.0 == mv).map_or(0.0, |it| it.1 as f32);
    let prediction = Network::embedded().predict(moment, Player { rating, pace: Pace::Rapid });
    prediction
        .into_iter()
        .map(|(mv, guess)| (mv, (games(mv) + guess * MODEL_GAMES) / total))
        .collect()
}

fn refutation(
    engine: &mut dyn Engine,
    position: &Position,
    mv: Move,
    stop: &Stop,
) -> Result<Option<String>, EngineError> {
    let mut request = Request::new(*position, Vec::new()).with_limits(Limits::nodes(GLANCE_NODES));
    let mut glance = |request: &Request| {
        let line = engine.search(request, stop, &mut |_| {})?.lines.into_iter().next();
        Ok::<_, EngineError>(
            line.map(|line| (line.moves.first().copied(), win_percent(line.score))),
        )
    };
    let Some((_, best)) = glance(&request)?.filter(|&(best, _)| best != Some(mv)) else {
        return Ok(None);
    };
    request.only = vec![mv];
    if glance(&request)?.is_none_or(|(_, own)| best - own < SUSPICIOUS) {
        return Ok(None);
    }
    let verdict = judge_move(engine, &request, mv, stop)?;
    let is_bad = matches!(verdict.judgement, Some(Judgement::Mistake | Judgement::Blunder));
    Ok(verdict.sentence.filter(|_| is_bad))
}
