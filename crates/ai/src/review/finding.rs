//! All that a game says about one judged move.

use std::iter::successors;

use tabiya_core::{Color, Game, Move, NodeId};

use super::analysis::Analyser;
use super::comment::Comment;
use super::measure::win_percent;
use super::record::{Record, read_moves};
use super::summary::movers_scores;
use super::survey::request_at;
use super::verdict::compare;
use super::{Explanation, Judged, Judgement, Kind, Odds, Summary};
use crate::{Engine, EngineError, Stop};

const NODES_TO_EXPLAIN: u64 = 16_000;

/// A judged move of the main line, with its reason and lines.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// The move.
    pub node: NodeId,
    /// Who played it.
    pub color: Color,
    /// What it was.
    pub judgement: Judgement,
    /// The points of win% that it lost.
    pub loss: f32,
    /// The review's words, without the judgement and the [`remark`](Self::remark). Empty if the
    /// game has none, or the user has rewritten them.
    pub text: String,
    /// The reason, if something on the board shows it.
    pub explanation: Option<Explanation>,
    /// From the position before the move. May be empty.
    pub better_line: Vec<Move>,
    /// From the position after the move. May be empty.
    pub punishing_line: Vec<Move>,
    /// How many players like the mover get the position right.
    pub odds: Option<Odds>,
    is_explained: bool,
}

impl Finding {
    /// The moves that [`Summary::of`] judges, in order. Needs no engine.
    pub fn all(game: &Game) -> Vec<Self> {
        let judged = Summary::of(game).map(|summary| summary.judged).unwrap_or_default();
        judged.iter().filter_map(|judged| Self::of(game, judged)).collect()
    }

    /// What the game says about one of its judged moves. `None` if it no longer has that move.
    pub fn of(game: &Game, judged: &Judged) -> Option<Self> {
        let Judged { node, color, judgement, better } = *judged;
        let parent = game.get(node)?.parent()?;
        let (before, after) = movers_scores(game, node)?;
        let record = Record::read(game[node].notes());
        let is_explained = record.as_ref().is_some_and(|record| !record.is_old);
        let record = record.unwrap_or_default();

        let mut better_line = read_moves(game[parent].position(), &record.better_line);
        let variation = game[parent].children().iter().find(|&&id| game[id].mv() == better);
        if let Some(&first) = variation.filter(|_| !is_explained) {
            let nodes = successors(Some(first), |&id| game[id].children().first().copied());
            better_line = nodes.filter_map(|id| game[id].mv()).collect();
        }
        let punishing_line = read_moves(game[node].position(), &record.punishing_line);
        let explanation = record.reason.and_then(|stored| {
            let line = if stored.kind == Kind::Allows { &punishing_line } else { &better_line };
            Some(Explanation {
                reason: stored.reason,
                kind: stored.kind,
                squares: stored.squares,
                line: line.get(..stored.plies)?.to_vec(),
                material: stored.material,
            })
        });

        let comment = &game[node].notes().comment;
        let words = record.added_text.and_then(|text| text.find_in(comment)).unwrap_or_default();
        let text = comment[words].split_whitespace().collect::<Vec<_>>().join(" ");
        let remark = remark(judgement, explanation.as_ref(), record.odds).unwrap_or_default();
        let text = text.trim_start_matches(&format!("{judgement}."));
        Some(Self {
            node,
            color,
            judgement,
            loss: (win_percent(before) - win_percent(after)).max(0.0),
            text: text.strip_suffix(&remark).unwrap_or(text).trim().to_owned(),
            explanation,
            better_line,
            punishing_line,
            odds: record.odds,
            is_explained,
        })
    }

    /// How other players would have fared, if that is worth saying.
    pub fn remark(&self) -> Option<String> {
        remark(self.judgement, self.explanation.as_ref(), self.odds)
    }

    /// Finds the text, the explanation and both lines for a move that was judged by another
    /// program's evaluations or an older review, in a few hundredths of a second. Nothing changes
    /// if so short a search sees no fault, or if `stop` is raised.
    pub fn explain(
        &mut self,
        game: &Game,
        engine: &mut dyn Engine,
        stop: &Stop,
    ) -> Result<(), EngineError> {
        let link = game.get(self.node).and_then(|node| node.parent().zip(node.mv()));
        let is_wanted = !self.is_explained && self.judgement != Judgement::OnlyMove;
        let Some((parent, mv)) = link.filter(|_| is_wanted) else { return Ok(()) };
        engine.new_game();
        let request = request_at(game, parent);
        let comparison = compare(&mut Analyser { engine, stop }, &request, mv, NODES_TO_EXPLAIN)?;
        if comparison.fault().is_some() && !stop.is_stopped() {
            let comment = Comment::blame(self.judgement, &comparison, comparison.explain());
            self.text = comment.sentences.join(" ");
            self.explanation = comment.explanation;
            (self.better_line, self.punishing_line) = (comment.better_line, comment.punishing_line);
            self.is_explained = true;
        }
        Ok(())
    }
}

pub(super) fn remark(
    judgement: Judgement,
    explanation: Option<&Explanation>,
    odds: Option<Odds>,
) -> Option<String> {
    let is_missed = explanation.is_some_and(|it| it.kind == Kind::Misses);
    odds?.remark(
        judgement == Judgement::OnlyMove,
        if is_missed { "do better" } else { "avoid this" },
    )
}
