//! What a review has to say about one move.

use tabiya_core::{Brush, Move, Shape};

use super::explain::Comparison;
use super::sequence::{Sequence, Step};
use super::survey::Survey;
use super::{Judgement, outlook};

/// The usual and the greatest length of a better line, in plies.
const SHORT_LINE: usize = 5;
const LONG_LINE: usize = 11;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Remark {
    pub judgement: Judgement,
    pub sentences: Vec<String>,
    pub shapes: Vec<Shape>,
    /// To be played instead. Empty if the move was good.
    pub better_line: Vec<Move>,
}

impl Remark {
    /// The remark on the move from position `index`, if it deserves one.
    pub fn on(survey: &Survey, index: usize) -> Option<Self> {
        let previous = index.checked_sub(1).and_then(|index| survey.step(index));
        let played = survey.step(index)?;
        let comparison =
            Comparison::new(previous, played, &survey.looks[index], &survey.looks[index + 1]);
        match comparison.fault() {
            Some(judgement) => Self::blame(judgement, &comparison),
            None => Self::praise(survey, index, &played),
        }
    }

    fn blame(judgement: Judgement, comparison: &Comparison) -> Option<Self> {
        let (explanation, best) = (comparison.explain(), comparison.best.steps.first()?);
        let mut sentences = vec![format!("{judgement}."), explanation.sentence];
        let mut shapes = explanation.arrows;
        if !explanation.names_best_move {
            sentences.push(format!("{} was best.", best.san()));
            shapes.push(Shape { from: best.from(), to: best.to(), brush: Brush::Blue });
        }
        let better_line = worth_showing(&comparison.best, explanation.plies_of_best_line);
        Some(Self { judgement, sentences, shapes, better_line })
    }

    fn praise(survey: &Survey, index: usize, played: &Step) -> Option<Self> {
        let (look, judgement) = (&survey.looks[index], Judgement::OnlyMove);
        let second = look.runner_up.as_ref()?;
        let margin = look.margin() - look.drop_to(&survey.looks[index + 1]).max(0.0);
        if Judgement::of_drop(margin) != Some(Judgement::Blunder)
            || !survey.may_be_only_move(index, look)
        {
            return None;
        }
        let reason = outlook::alternative(played.before.turn(), look.best.score, second.score);
        let sentences = vec![format!("{judgement}."), reason];
        Some(Self { judgement, sentences, shapes: Vec::new(), better_line: Vec::new() })
    }
}

/// The start of a line: at least `plies` of it, and never cut in the middle of an exchange.
fn worth_showing(line: &Sequence, plies: usize) -> Vec<Move> {
    let shown = |&(ply, step): &(usize, &Step)| {
        ply < plies.max(SHORT_LINE) || (ply < LONG_LINE && step.captured().is_some())
    };
    line.steps.iter().enumerate().take_while(shown).map(|(_, step)| step.mv).collect()
}
