//! Writing a review into a game, beside the user's own notes and in place of an earlier review's.

use tabiya_core::{CastlingNotation, Color, Game, Move, NodeId, Notes, Position, Score};

use super::record::{Fingerprint, Record};
use super::remark::Remark;
use super::survey::Survey;

/// The findings of [`review`](super::review).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review(Vec<Finding>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Finding {
    node: NodeId,
    position: Position,
    /// From White's side. Checkmate has none.
    eval: Option<Score>,
    remark: Option<Remark>,
}

impl Review {
    pub(super) fn of(survey: &Survey) -> Self {
        let findings =
            survey.nodes.iter().zip(&survey.looks).enumerate().map(|(index, (&node, look))| {
                let (position, score) = (*survey.game[node].position(), look.best.score);
                let eval = if position.turn() == Color::White { score } else { -score };
                Finding {
                    node,
                    position,
                    eval: (!position.is_checkmate()).then_some(eval),
                    remark: index.checked_sub(1).and_then(|from| Remark::on(survey, from)),
                }
            });
        Self(findings.collect())
    }

    /// Adds evaluations, glyphs, comments, arrows and better lines to the game that was reviewed.
    ///
    /// What an earlier review added goes, unless the user has changed it, so the nodes of an
    /// earlier better line may no longer exist afterwards. Moves that have been deleted since the
    /// review began are passed over.
    pub fn apply(&self, game: &mut Game) {
        for Finding { node, position, eval, remark } in &self.0 {
            if !game.contains(*node) || game[*node].position() != position {
                continue;
            }
            withdraw(game, *node);
            game.notes_mut(*node).eval = *eval;
            if let Some(remark) = remark {
                add(game, *node, remark);
            } else if *node == NodeId::ROOT {
                Record::default().write(game.notes_mut(*node));
            }
        }
    }
}

fn add(game: &mut Game, node: NodeId, remark: &Remark) {
    let mut record = Record {
        judgement: Some(remark.judgement),
        better: remark.better_line.first().map(|&mv| uci(mv)),
        added_line: add_line(game, node, &remark.better_line),
        ..Record::default()
    };
    let notes = game.notes_mut(node);
    record.added_text = add_text(notes, &remark.sentences);
    if !notes.nags.iter().any(|nag| nag.judges_move()) {
        notes.toggle_nag(remark.judgement.nag());
        record.added_glyph = true;
    }
    for &shape in &remark.shapes {
        if notes.shapes.iter().all(|drawn| (drawn.from, drawn.to) != (shape.from, shape.to)) {
            notes.toggle_shape(shape);
            record.added_shapes.push(shape);
        }
    }
    record.write(notes);
}

fn withdraw(game: &mut Game, node: NodeId) {
    let Some(record) = Record::read(game[node].notes()) else { return };
    if let Some(line) = record.added_line {
        withdraw_line(game, node, line);
    }
    let notes = game.notes_mut(node);
    if let Some(text) = record.added_text {
        withdraw_text(&mut notes.comment, text);
    }
    if let Some(judgement) = record.judgement.filter(|_| record.added_glyph) {
        notes.nags.retain(|&nag| nag != judgement.nag());
    }
    notes.shapes.retain(|shape| !record.added_shapes.contains(shape));
    Record::erase(notes);
}

/// Adds the line beside `node`, unless one with the same first move is there already.
fn add_line(game: &mut Game, node: NodeId, moves: &[Move]) -> Option<Fingerprint> {
    let (parent, first) = (game[node].parent()?, *moves.first()?);
    if game[parent].children().iter().any(|&child| game[child].mv() == Some(first)) {
        return None;
    }
    moves.iter().try_fold(parent, |at, &mv| game.play(at, mv).ok())?;
    Some(Fingerprint::of(&moves.iter().map(|&mv| uci(mv)).collect::<Vec<_>>()))
}

fn withdraw_line(game: &mut Game, node: NodeId, line: Fingerprint) {
    let Some(parent) = game[node].parent() else { return };
    let is_untouched = |first: NodeId| {
        let nodes = std::iter::successors(Some(first), |&id| game[id].children().first().copied());
        let is_bare = |id: NodeId| game[id].notes().is_empty() && game[id].children().len() <= 1;
        let moves: Option<Vec<_>> =
            nodes.map(|id| game[id].mv().filter(|_| is_bare(id)).map(uci)).collect();
        moves.is_some_and(|moves| Fingerprint::of(&moves) == line)
    };
    if let Some(first) = game[parent].children()[1..].iter().copied().find(|&id| is_untouched(id)) {
        game.delete(first);
    }
}

/// Adds the sentences that the comment does not have yet, as one from Lichess may.
fn add_text(notes: &mut Notes, sentences: &[String]) -> Option<Fingerprint> {
    let said = notes.comment.split_whitespace().collect::<Vec<_>>().join(" ");
    let new = sentences.iter().filter(|&sentence| !said.contains(sentence));
    let words: Vec<_> = new.flat_map(|sentence| sentence.split(' ')).collect();
    if words.is_empty() {
        return None;
    }
    if !notes.comment.is_empty() {
        notes.comment.push(' ');
    }
    notes.comment += &words.join(" ");
    Some(Fingerprint::of(&words))
}

fn withdraw_text(comment: &mut String, text: Fingerprint) {
    let words: Vec<_> = comment.split_whitespace().collect();
    let Some(found) = words.windows(text.words).rfind(|run| Fingerprint::of(run) == text) else {
        return;
    };
    let offset = |word: &str| word.as_ptr().addr() - comment.as_ptr().addr();
    let (first, last) = (found[0], found[text.words - 1]);
    let (before, after) = (&comment[..offset(first)], &comment[offset(last) + last.len()..]);
    *comment = [before.trim_end(), after].concat().trim_start().to_owned();
}

fn uci(mv: Move) -> String {
    mv.uci(CastlingNotation::Chess960).to_string()
}
