//! A reviewed game at a glance, read from its annotations.

use tabiya_core::{Color, Game, Move, NodeId, Score};

use super::Judgement;
use super::measure::{game_accuracy, win_percent};
use super::record::Record;

/// What Lichess takes the starting position to be worth; its files give no score there.
const INITIAL_SCORE: Score = Score::Centipawns(15);
/// The share of the moves that another program must have evaluated for that to be an analysis of
/// the game, and not a few remarks.
const LEAST_COVERAGE: f32 = 0.6;

/// The accuracy, the graph and the judged moves of a main line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// From 0 to 100, by [`Color::index`]; `None` for a side with no evaluated move.
    pub accuracy: [Option<f32>; 2],
    /// White's win% at each evaluated position, in order. The start is one of them if its score is
    /// known.
    pub graph: Vec<(NodeId, f32)>,
    /// In the order of the game.
    pub judged: Vec<Judged>,
}

/// A move with a judgement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judged {
    /// The move.
    pub node: NodeId,
    /// Who played it.
    pub color: Color,
    /// What it was.
    pub judgement: Judgement,
    /// What was better, in the position before.
    pub better: Option<Move>,
}

impl Summary {
    /// Needs no engine and one pass over the main line. The evaluations may come from another
    /// program; moves are then judged by those alone. `None` unless some move has an evaluation both
    /// before and after it, and for evaluations that are only a few, or two engines' own.
    pub fn of(game: &Game) -> Option<Self> {
        let has_review = Record::read(game[NodeId::ROOT].notes()).is_some();
        if !has_review && game.main_line().all(|node| game[node].notes().eval.is_none()) {
            return None;
        }
        let nodes = [NodeId::ROOT].into_iter().chain(game.main_line());
        let graph: Vec<_> =
            nodes.filter_map(|node| Some((node, win_percent(whites_score(game, node)?)))).collect();

        let (mut drops, mut judged) = ([Vec::new(), Vec::new()], Vec::new());
        for (index, &(node, _)) in graph.iter().skip(1).enumerate() {
            let Some((before, after)) = movers_scores(game, node) else { continue };
            let color = !game[node].position().turn();
            drops[color.index()].push((index, win_percent(before) - win_percent(after)));
            let found = if has_review {
                recorded(game, node)
            } else {
                Judgement::of_scores(before, after).map(|it| (it, alternative(game, node)))
            };
            judged.extend(found.map(|(judgement, better)| Judged {
                node,
                color,
                judgement,
                better,
            }));
        }
        let all: Vec<_> = drops.iter().flatten().map(|&(_, drop)| drop).collect();
        if all.is_empty() || !(has_review || is_analysis(game, &all)) {
            return None;
        }
        let chances: Vec<_> = graph.iter().map(|&(_, chances)| chances).collect();
        let accuracy = drops.map(|drops| game_accuracy(&chances, &drops));
        Some(Self { accuracy, graph, judged })
    }
}

/// Whether another program's evaluations are one judge's view of the game. `drops` are the points
/// that they take from each move.
fn is_analysis(game: &Game, drops: &[f32]) -> bool {
    let count =
        |sign: f32| drops.iter().filter(|&&drop| Judgement::of_drop(sign * drop).is_some()).count();
    // No move improves on best play. Where many seem to, each side has scored its own moves.
    let (losses, gains) = (count(1.0), count(-1.0));
    let is_program = |tag| game.tags().get(tag) == Some("program");
    let are_the_players =
        (gains >= 3 && 2 * gains >= losses) || (is_program("WhiteType") && is_program("BlackType"));
    !are_the_players && drops.len() as f32 >= LEAST_COVERAGE * game.main_line().count() as f32
}

/// Whether the game has a review by this version, up to its last move.
pub fn is_reviewed(game: &Game) -> bool {
    Record::read(game[NodeId::ROOT].notes()).is_some_and(|record| !record.is_old)
        && game.main_line().all(|node| whites_score(game, node).is_some())
}

/// The mover's score before and after the move at `node`.
pub(super) fn movers_scores(game: &Game, node: NodeId) -> Option<(Score, Score)> {
    let parent = game[node].parent().filter(|_| game[node].mv() != Some(Move::NULL))?;
    let (before, after) = (whites_score(game, parent)?, whites_score(game, node)?);
    let is_white = game[parent].position().turn() == Color::White;
    Some(if is_white { (before, after) } else { (-before, -after) })
}

fn whites_score(game: &Game, node: NodeId) -> Option<Score> {
    let position = game[node].position();
    match game[node].notes().eval {
        _ if game[node].children().is_empty() && position.is_checkmate() => {
            Some(Score::Mate(if position.turn() == Color::White { -1 } else { 1 }))
        }
        None if node == NodeId::ROOT && *position == tabiya_core::Position::initial() => {
            Some(INITIAL_SCORE)
        }
        // Without a mate on the board, this does not say whose it is.
        Some(Score::Mate(0)) => None,
        eval => eval,
    }
}

fn recorded(game: &Game, node: NodeId) -> Option<(Judgement, Option<Move>)> {
    let record = Record::read(game[node].notes())?;
    let before = game[game[node].parent()?].position();
    let better = record.better_line.first().and_then(|uci| before.parse_uci(uci).ok());
    Some((record.judgement?, better))
}

/// The first move that the game gives in place of the one at `node`.
fn alternative(game: &Game, node: NodeId) -> Option<Move> {
    let siblings = game[game[node].parent()?].children().iter();
    siblings.filter_map(|&id| game[id].mv()).find(|&mv| Some(mv) != game[node].mv())
}
