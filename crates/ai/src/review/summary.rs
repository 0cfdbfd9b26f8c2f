//! A reviewed game at a glance, read from its annotations.

use tabiya_core::{Color, Game, Move, NodeId, Score};

use super::Judgement;
use super::measure::{game_accuracy, win_percent};
use super::record::Record;

/// What Lichess takes the starting position to be worth; its files give no score there.
const INITIAL_SCORE: Score = Score::Centipawns(15);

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
    /// program; moves are then judged by those alone. `None` unless some move has an evaluation
    /// both before and after it.
    pub fn of(game: &Game) -> Option<Self> {
        if game.main_line().all(|node| game[node].notes().eval.is_none()) && !is_reviewed(game) {
            return None;
        }
        let nodes = [NodeId::ROOT].into_iter().chain(game.main_line());
        let graph: Vec<_> =
            nodes.filter_map(|node| Some((node, whites_chances(game, node)?))).collect();

        let (mut drops, mut judged) = ([Vec::new(), Vec::new()], Vec::new());
        let is_reviewed = is_reviewed(game);
        for (index, pair) in graph.windows(2).enumerate() {
            let [(parent, before), (node, after)] = [pair[0], pair[1]];
            if game[node].parent() != Some(parent) || game[node].mv() == Some(Move::NULL) {
                continue;
            }
            let color = game[parent].position().turn();
            let drop = if color == Color::White { before - after } else { after - before };
            drops[color.index()].push((index, drop));
            let found = if is_reviewed {
                recorded(game, parent, node)
            } else {
                inferred(game, parent, drop)
            };
            judged.extend(found.map(|(judgement, better)| Judged {
                node,
                color,
                judgement,
                better,
            }));
        }
        let chances: Vec<_> = graph.iter().map(|&(_, chances)| chances).collect();
        let accuracy = drops.map(|drops| game_accuracy(&chances, &drops));
        (accuracy != [None, None]).then_some(Self { accuracy, graph, judged })
    }
}

fn is_reviewed(game: &Game) -> bool {
    Record::read(game[NodeId::ROOT].notes()).is_some()
}

fn whites_chances(game: &Game, node: NodeId) -> Option<f32> {
    let position = game[node].position();
    let is_last = game[node].children().is_empty();
    let score = match game[node].notes().eval {
        _ if is_last && position.is_checkmate() => {
            Score::Mate(if position.turn() == Color::White { -1 } else { 1 })
        }
        None if node == NodeId::ROOT && *position == tabiya_core::Position::initial() => {
            INITIAL_SCORE
        }
        eval => eval?,
    };
    Some(win_percent(score))
}

fn recorded(game: &Game, parent: NodeId, node: NodeId) -> Option<(Judgement, Option<Move>)> {
    let record = Record::read(game[node].notes())?;
    let better = record.better.and_then(|uci| game[parent].position().parse_uci(&uci).ok());
    Some((record.judgement?, better))
}

fn inferred(game: &Game, parent: NodeId, drop: f32) -> Option<(Judgement, Option<Move>)> {
    let better = game[parent].children().get(1).and_then(|&variation| game[variation].mv());
    Some((Judgement::of_drop(drop)?, better))
}
