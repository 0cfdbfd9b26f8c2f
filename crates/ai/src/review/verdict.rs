//! Judging one move.

use tabiya_core::{Move, Shape};

use super::analysis::{Analyser, after};
use super::comment::search_threats;
use super::explain::Comparison;
use super::measure::win_percent;
use super::sequence::Step;
use super::{Explanation, Judgement, Kind};
use crate::{Engine, EngineError, Request, Stop};

const NODES: u64 = 80_000;
/// The points of win% that a move may lose and still count as a right answer.
const AS_GOOD: f32 = 4.0;

/// What [`judge_move`] makes of a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// What is wrong with the move, if anything. Never [`Judgement::OnlyMove`].
    pub judgement: Option<Judgement>,
    /// Whether it is the best move or loses next to nothing.
    pub about_as_good: bool,
    /// The engine's choice.
    pub best: Move,
    /// Why the move is bad. There is one whenever there is a judgement.
    pub sentence: Option<String>,
    /// What shows the sentence, on the position after the move.
    pub arrows: Vec<Shape>,
    /// Whether the sentence and the arrows give away [`best`](Self::best), which would spoil a
    /// second try.
    pub names_best_move: bool,
    /// What the sentence says, if it names something on the board.
    pub explanation: Option<Explanation>,
    /// How the opponent answers a bad move.
    pub punishing_line: Vec<Move>,
}

/// Judges `mv`, played in the position of `request`, in a fraction of a second. The request's
/// limits are not used. If `stop` is raised the verdict is worthless.
pub fn judge_move(
    engine: &mut dyn Engine,
    request: &Request,
    mv: Move,
    stop: &Stop,
) -> Result<Verdict, EngineError> {
    let comparison = compare(&mut Analyser { engine, stop }, request, mv, NODES)?;
    let judgement = comparison.fault();
    let best = comparison.best.steps.first().map_or(mv, |step| step.mv);
    let drop = win_percent(comparison.before) - win_percent(comparison.after);
    let mut verdict = Verdict {
        judgement,
        about_as_good: judgement.is_none() && (mv == best || drop < AS_GOOD),
        best,
        sentence: None,
        arrows: Vec::new(),
        names_best_move: false,
        explanation: None,
        punishing_line: Vec::new(),
    };
    if judgement.is_some() {
        let account = comparison.explain();
        verdict.punishing_line = comparison.shown(Kind::Allows, account.explanation.as_ref());
        verdict.sentence = Some(account.sentence);
        verdict.arrows = account.arrows;
        verdict.names_best_move = account.names_best_move;
        verdict.explanation = account.explanation;
    }
    Ok(verdict)
}

/// Searches before and after `mv`, with so many nodes each.
pub(super) fn compare(
    analyser: &mut Analyser,
    request: &Request,
    mv: Move,
    nodes: u64,
) -> Result<Comparison, EngineError> {
    let played = Step::new(request.position(), mv)
        .ok_or_else(|| EngineError::new("the move to judge is not legal"))?;
    let reply = analyser.search_line(&after(request, &[mv]), nodes)?;
    let best = analyser.search_line(&after(request, &[]), nodes)?;
    let previous = request
        .moves
        .len()
        .checked_sub(1)
        .and_then(|last| Step::new(request.positions().nth(last)?, request.moves[last]));
    let mut comparison = Comparison::new(previous, played, &best, &reply);
    if comparison.fault().is_some() || played.before.occupied().len() <= 3 {
        comparison.consult_tables(analyser.stop);
    }
    if comparison.fault().is_some() {
        search_threats(analyser, request, &mut comparison, nodes / 8)?;
    }
    Ok(comparison)
}
