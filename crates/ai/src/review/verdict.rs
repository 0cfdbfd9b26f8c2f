//! Judging one move.

use tabiya_core::{Move, Shape};

use super::Judgement;
use super::explain::Comparison;
use super::look::Look;
use super::sequence::Step;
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
}

/// Judges `mv`, played in the position of `request`, in a fraction of a second. The request's
/// limits are not used. If `stop` is raised the verdict is worthless.
pub fn judge_move(
    engine: &mut dyn Engine,
    request: &Request,
    mv: Move,
    stop: &Stop,
) -> Result<Verdict, EngineError> {
    let played = Step::new(request.position(), mv)
        .ok_or_else(|| EngineError::new("the move to judge is not legal"))?;
    let mut look = |moves: &[Move]| {
        let mut search = Request::new(request.start, [&request.moves, moves].concat());
        search.chess960 = request.chess960;
        let mut look = Look::search(engine, &search, NODES, stop)?;
        look.complete(engine, &search, stop).map(|()| look)
    };
    let (after, before) = (look(&[mv])?, look(&[])?);

    let previous = request
        .moves
        .len()
        .checked_sub(1)
        .and_then(|last| Step::new(request.positions().nth(last)?, request.moves[last]));
    let comparison = Comparison::new(previous, played, &before, &after);
    let judgement = comparison.fault();
    let explanation = judgement.map(|_| comparison.explain());
    let best = before.best_move().unwrap_or(mv);
    Ok(Verdict {
        judgement,
        about_as_good: judgement.is_none() && (mv == best || before.drop_to(&after) < AS_GOOD),
        best,
        names_best_move: explanation.as_ref().is_some_and(|it| it.names_best_move),
        arrows: explanation.as_ref().map(|it| it.arrows.clone()).unwrap_or_default(),
        sentence: explanation.map(|it| it.sentence),
    })
}
