//! What a review has to say about one move.

use tabiya_core::{Brush, Move, Shape};

use super::analysis::{Analyser, Analysis, after};
use super::explain::{Account, Comparison, Threat};
use super::measure::win_percent;
use super::sequence::Step;
use super::{Explanation, Judgement, Kind, Odds, assessment};
use crate::{EngineError, Line, Request};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Comment {
    pub judgement: Judgement,
    /// The reason, and the better move unless the reason names it.
    pub sentences: Vec<String>,
    pub explanation: Option<Explanation>,
    pub shapes: Vec<Shape>,
    /// Both lines are empty if the move was good.
    pub better_line: Vec<Move>,
    pub punishing_line: Vec<Move>,
    pub odds: Option<Odds>,
}

impl Comment {
    /// `comparison` must have a best move.
    pub fn blame(judgement: Judgement, comparison: &Comparison, account: Account) -> Self {
        let best = &comparison.best.steps[0];
        let (mut sentences, mut shapes) = (vec![account.sentence], account.arrows);
        if !account.names_best_move {
            sentences.push(format!("{} was best.", best.san()));
            shapes.push(Shape { from: best.from(), to: best.to(), brush: Brush::Blue });
        }
        let explanation = account.explanation;
        Self {
            judgement,
            sentences,
            shapes,
            better_line: comparison.shown(Kind::Misses, explanation.as_ref()),
            punishing_line: comparison.shown(Kind::Allows, explanation.as_ref()),
            explanation,
            odds: None,
        }
    }

    /// Praise for the best move, if the next best would have been bad enough.
    pub fn praise(comparison: &Comparison, analysis: &Analysis, odds: Odds) -> Option<Self> {
        let second = analysis.second_best.as_ref()?.score;
        let score = comparison.before.min(comparison.after);
        match Judgement::of_drop(win_percent(score) - win_percent(second))? {
            Judgement::Blunder => {}
            Judgement::Mistake if odds.is_hard() => {}
            _ => return None,
        }
        let mover = comparison.played.before.turn();
        Some(Self {
            judgement: Judgement::OnlyMove,
            sentences: vec![assessment::alternative(mover, comparison.before, second)],
            explanation: None,
            shapes: Vec::new(),
            better_line: Vec::new(),
            punishing_line: Vec::new(),
            odds: Some(odds),
        })
    }
}

/// Finds out what was threatened, for a move that has a fault.
pub(super) fn search_threats(
    analyser: &mut Analyser,
    request: &Request,
    comparison: &mut Comparison,
    nodes: u64,
) -> Result<(), EngineError> {
    comparison.was_threatened = was_threatened(analyser, request, comparison, nodes)?;
    if comparison.weighty_account().is_some() {
        return Ok(());
    }
    for (kind, before) in [(Kind::Allows, &[comparison.played.mv][..]), (Kind::Misses, &[])] {
        let Some(first) = comparison.line(kind).steps.first() else { continue };
        let Some(passed) = first.after.pass() else { continue };
        let request = after(request, &[before, &[first.mv, Move::NULL]].concat());
        let Line { score, moves } = analyser.search(&request, 2 * nodes)?.best;
        let blow = moves.first().and_then(|&mv| Step::new(passed, mv));
        comparison.threats.extend(blow.map(|blow| Threat { kind, score, blow }));
    }
    Ok(())
}

/// Whether the reply to the move would have come, to much the same effect, had the mover passed.
fn was_threatened(
    analyser: &mut Analyser,
    request: &Request,
    comparison: &Comparison,
    nodes: u64,
) -> Result<bool, EngineError> {
    let (Some(reply), Some(passed)) =
        (comparison.reply.steps.first(), comparison.played.before.pass())
    else {
        return Ok(false);
    };
    let is_same = passed.is_legal(reply.mv) && passed.captured(reply.mv) == reply.captured();
    if !is_same || comparison.played.is_forcing() {
        return Ok(false);
    }
    let threat = analyser.search(&after(request, &[Move::NULL]), nodes)?;
    let is_as_strong = win_percent(threat.score_for_mover()) < win_percent(comparison.after) + 5.0;
    Ok(threat.best_move() == Some(reply.mv) && is_as_strong)
}
