//! Searching a whole game: quickly at every position, closely where the score moves, and then for
//! what it takes to comment on the moves that stand out.

use tabiya_core::{Game, NodeId, Score, Status, exchange};

use super::analysis::{Analyser, Analysis};
use super::comment::{Comment, search_threats};
use super::doubt::{self, Check};
use super::explain::Comparison;
use super::measure::win_percent;
use super::odds::Prediction;
use super::sequence::Step;
use super::workers::Workers;
use super::{Depth, Judgement};
use crate::control::hangs;
use crate::endgame::{Ending, Tables};
use crate::{Engine, EngineError, Line, Request, Stop};

const QUICK_NODES: u64 = 7_000;
const CLOSE_NODES: u64 = 32_000;
/// In place of a close search, where only the line is in doubt and not the judgement.
const PLAIN_NODES: u64 = 14_000;
/// Around a mistake whose reason is in doubt, and for the check that raises the doubt.
const DOUBT_NODES: u64 = 80_000;
const CHECK_NODES: u64 = 14_000;
/// For a threat, or a move that another player might have chosen.
const SIDE_NODES: u64 = 2_000;
/// The change of win%, up or down, that earns a move a close search: a little under an inaccuracy.
const SUSPECT_CHANGE: f32 = 4.0;
/// The loss that is a blunder however closely one looks.
const PLAIN_LOSS: f32 = 22.0;
/// The lead of the best move over the next that earns one: a little under what earns praise.
const SUSPECT_MARGIN: f32 = 13.0;
const SUSPECT_MARGIN_IF_HARD: f32 = 9.0;
/// The points of win% by which a move must beat the engine's for that not to be noise.
const CLEARLY_BETTER: f32 = 5.0;

/// The main line's positions, from the start, with what the engine makes of each.
pub(super) struct Survey<'a> {
    pub game: &'a Game,
    pub nodes: Vec<NodeId>,
    pub analyses: Vec<Analysis>,
    /// On the move from each position.
    pub comments: Vec<Option<Comment>>,
    /// What every limit on nodes is multiplied by.
    scale: u64,
}

impl<'a> Survey<'a> {
    pub fn of(
        game: &'a Game,
        engines: &mut [Box<dyn Engine>],
        depth: Depth,
        stop: &Stop,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Option<Self>, EngineError> {
        if engines.is_empty() {
            return Err(EngineError::new("a review needs an engine"));
        }
        let scale = match depth {
            Depth::Quick => 1,
            Depth::Deep => 8,
        };
        let nodes: Vec<_> = [NodeId::ROOT].into_iter().chain(game.main_line()).collect();
        let analyses =
            nodes.iter().map(|&node| Analysis::finished(game[node].position())).collect();
        let count = nodes.len();
        let mut survey = Self { game, nodes, analyses, comments: vec![None; count], scale };
        let mut workers = Workers::new(engines, stop, progress);

        let quick = |analyser: &mut Analyser, index| survey.search_quickly(analyser, index);
        for (index, analysis) in workers.run(&vec![true; count], 0.2, quick)? {
            survey.analyses[index] = analysis;
        }

        // A close search can change a score enough to make the next move suspect too.
        let mut examined = vec![false; count];
        while !stop.is_stopped() {
            let wanted: Vec<_> =
                (0..count).map(|at| !examined[at] && survey.is_suspect(at)).collect();
            if !wanted.contains(&true) {
                break;
            }
            let close = |analyser: &mut Analyser, index| survey.search_closely(analyser, index);
            for (index, analysis) in workers.run(&wanted, 0.5, close)? {
                (survey.analyses[index], examined[index]) = (analysis, true);
            }
            survey.learn_from_players(&examined);
        }
        if stop.is_stopped() {
            return Ok(None);
        }

        // The tables see what the engine does not.
        let is_exact = |at: usize| {
            let position = game[survey.nodes[at]].position();
            Ending::of(position).is_ok_and(Ending::is_small)
                || Tables::global().probe(position).is_some()
        };
        let wanted: Vec<_> = (0..count).map(|at| examined[at] || is_exact(at)).collect();
        let doubted = survey.comment_on(&wanted, &mut workers)?;

        let deepened: Vec<_> =
            (0..count).map(|at| doubted[at] || at > 0 && doubted[at - 1]).collect();
        let deep =
            |analyser: &mut Analyser, index| survey.search_with(analyser, index, DOUBT_NODES);
        for (index, analysis) in workers.run(&deepened, 0.7, deep)? {
            survey.analyses[index] = analysis;
        }
        survey.learn_from_players(&deepened);
        // A comment rests on the position after its move too.
        let is_stale =
            |at: usize| deepened[at] || wanted[at] && deepened.get(at + 1) == Some(&true);
        survey.comment_on(&(0..count).map(is_stale).collect::<Vec<_>>(), &mut workers)?;
        if stop.is_stopped() {
            return Ok(None);
        }
        progress(count, count);
        Ok(Some(survey))
    }

    /// The move from position `index`, unless there is none or it is a null move.
    fn step(&self, index: usize) -> Option<Step> {
        let mv = self.game[*self.nodes.get(index + 1)?].mv()?;
        Step::new(*self.game[self.nodes[index]].position(), mv)
    }

    fn previous_step(&self, index: usize) -> Option<Step> {
        self.step(index.checked_sub(1)?)
    }

    /// Nothing if the game ends here by rule.
    fn request(&self, index: usize) -> Option<Request> {
        let node = self.nodes[index];
        (index + 1 < self.nodes.len() || self.game.status(node) == Status::Ongoing)
            .then(|| request_at(self.game, node))
    }

    fn search_quickly(
        &self,
        analyser: &mut Analyser,
        index: usize,
    ) -> Result<Analysis, EngineError> {
        let Some(request) = self.request(index) else { return Ok(self.analyses[index].clone()) };
        let nodes = QUICK_NODES * self.scale;
        let mut analysis = analyser.search(&request, nodes)?;
        // So short a search can pass over a free capture, which no player would forgive.
        let (position, found) = (request.position(), analysis.best_move());
        if found.is_some_and(|mv| position.captured(mv).is_none())
            && let Some(capture) =
                analyser.best_of(&request, |mv| exchange::of_move(&position, mv) > 0, nodes / 2)?
            && win_percent(capture.score) > win_percent(analysis.best.score) + CLEARLY_BETTER
        {
            analysis.best = capture;
        }
        if let Some(step) = self.praiseworthy(index, &analysis) {
            let odds = Prediction::of(self.game, &request).odds_of(step.mv);
            let least = if odds.is_hard() { SUSPECT_MARGIN_IF_HARD } else { SUSPECT_MARGIN };
            analysis.second_best = analyser.second_best(&request, step.mv, nodes / 3)?;
            if analysis.margin() < least {
                analysis.second_best = None;
            }
        }
        Ok(analysis)
    }

    fn search_closely(
        &self,
        analyser: &mut Analyser,
        index: usize,
    ) -> Result<Analysis, EngineError> {
        self.search_with(
            analyser,
            index,
            if self.is_plain(index) { PLAIN_NODES } else { CLOSE_NODES },
        )
    }

    fn search_with(
        &self,
        analyser: &mut Analyser,
        index: usize,
        nodes: u64,
    ) -> Result<Analysis, EngineError> {
        let Some(request) = self.request(index) else { return Ok(self.analyses[index].clone()) };
        let nodes = self.scale * nodes;
        let mut analysis = analyser.search_line(&request, nodes)?;
        if let Some(step) = self.praiseworthy(index, &analysis)
            && self.analyses[index].second_best.is_some()
        {
            analysis.second_best = analyser.second_best(&request, step.mv, nodes / 2)?;
        }
        Ok(analysis)
    }

    /// Comments on the `wanted` moves, and says for each move whether its reason is in doubt.
    fn comment_on(
        &mut self,
        wanted: &[bool],
        workers: &mut Workers,
    ) -> Result<Vec<bool>, EngineError> {
        let mut doubted = vec![false; wanted.len()];
        let comment = |analyser: &mut Analyser, index| self.comment(analyser, index);
        for (index, (comment, check)) in workers.run(wanted, 0.4, comment)? {
            (self.comments[index], doubted[index]) = (comment, check != Check::Holds);
        }
        Ok(doubted)
    }

    fn comment(
        &self,
        analyser: &mut Analyser,
        index: usize,
    ) -> Result<(Option<Comment>, Check), EngineError> {
        let Some(played) = self.step(index) else { return Ok((None, Check::Holds)) };
        let (before, after) = (&self.analyses[index], &self.analyses[index + 1]);
        let mut comparison = Comparison::new(self.previous_step(index), played, before, after);
        comparison.consult_tables(analyser.stop);
        let request = request_at(self.game, self.nodes[index]);
        let prediction = Prediction::of(self.game, &request);
        let Some(judgement) = comparison.fault() else {
            let praise = Comment::praise(&comparison, before, prediction.odds_of(played.mv));
            return Ok((praise, Check::Holds));
        };
        let nodes = SIDE_NODES * self.scale;
        search_threats(analyser, &request, &mut comparison, 2 * nodes)?;
        let odds = Some(prediction.odds_of_better(analyser, &request, &comparison, nodes)?);
        let account = comparison.explain();
        let check = match (&account.explanation, judgement) {
            (Some(it), Judgement::Mistake | Judgement::Blunder) => {
                doubt::check(analyser, &request, &comparison, it, CHECK_NODES * self.scale)?
            }
            _ => Check::Holds,
        };
        let account = if check == Check::Fails { comparison.bare_account() } else { account };
        Ok((Some(Comment { odds, ..Comment::blame(judgement, &comparison, account) }), check))
    }

    /// The move from `index`, if it was the best, and of a kind that takes some finding.
    fn praiseworthy(&self, index: usize, analysis: &Analysis) -> Option<Step> {
        self.step(index).filter(|step| {
            let takes_back = self.previous_step(index).is_some_and(|it| step.captures_on(it.to()));
            let takes_gift = step.captured().is_some() && hangs(&step.before, step.to());
            let is_obvious = takes_back
                || takes_gift
                || step.before.is_check()
                || step.after.is_checkmate()
                || step.mv.promotion().is_some()
                || (step.captured().is_none() && hangs(&step.before, step.from()));
            analysis.best_move() == Some(step.mv) && !is_obvious
        })
    }

    /// Whether the position is a short mate, or the moves to and from it are each sound or gross.
    fn is_plain(&self, index: usize) -> bool {
        let around = &self.analyses[index.saturating_sub(1)..self.analyses.len().min(index + 2)];
        let drops: Vec<_> = around.windows(2).map(|pair| pair[0].drop_to(&pair[1])).collect();
        let is_gross = |drop: &f32| *drop >= PLAIN_LOSS;
        matches!(self.analyses[index].best.score, Score::Mate(-3..=3))
            || (drops.iter().any(is_gross)
                && drops.iter().all(|drop| is_gross(drop) || drop.abs() < SUSPECT_CHANGE))
    }

    fn is_suspect(&self, index: usize) -> bool {
        let changes = |from: usize| {
            let Some([before, after]) = self.analyses.get(from..from + 2) else { return false };
            let changes_mate = match (before.best.score, after.score_for_mover()) {
                (Score::Mate(1), _) => after.best_move().is_some(),
                (Score::Mate(2..), Score::Centipawns(_)) => true,
                (Score::Centipawns(_), Score::Mate(..0)) => true,
                _ => false,
            };
            before.drop_to(after).abs() >= SUSPECT_CHANGE || changes_mate
        };
        changes(index)
            || index.checked_sub(1).is_some_and(changes)
            || self.analyses[index].second_best.is_some()
    }

    /// Where a player's move proves clearly better than the engine's, it becomes the best line.
    /// The fault then falls on the move that allowed it.
    fn learn_from_players(&mut self, examined: &[bool]) {
        for index in (0..self.nodes.len() - 1).rev() {
            let next = &self.analyses[index + 1];
            if let Some(step) = self.step(index)
                && examined[index]
                && examined[index + 1]
                && self.analyses[index].drop_to(next) <= -CLEARLY_BETTER
            {
                let score = match next.best.score {
                    Score::Mate(moves @ ..=0) => Score::Mate(1 - moves),
                    score => -score,
                };
                let moves = [&[step.mv], &next.best.moves[..]].concat();
                self.analyses[index] = Analysis { best: Line { score, moves }, second_best: None };
            }
        }
    }
}

pub(super) fn request_at(game: &Game, node: NodeId) -> Request {
    let mut request = Request::new(*game.start(), game.moves_to(node));
    request.chess960 = game.is_chess960();
    request
}
