//! Writing a review into a game, beside the user's own notes and in place of an earlier review's.

use std::iter::successors;

use tabiya_core::{Color, Game, Move, NodeId, Notes, Position, Score};

use super::comment::Comment;
use super::finding::remark;
use super::odds::rating;
use super::record::{Fingerprint, Record, StoredReason, read_moves, write_moves};
use super::survey::Survey;
use super::{Finding, is_reviewed};

/// The findings of [`review`](super::review).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review(Vec<Entry>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Entry {
    node: NodeId,
    position: Position,
    /// From White's side. Checkmate has none.
    eval: Option<Score>,
    comment: Option<Comment>,
}

impl Review {
    pub(super) fn of(survey: Survey) -> Self {
        let comments = [None].into_iter().chain(survey.comments);
        let entries = survey.nodes.into_iter().zip(survey.analyses).zip(comments);
        let entries = entries.map(|((node, analysis), comment)| {
            let (position, score) = (*survey.game[node].position(), analysis.best.score);
            let eval = if position.turn() == Color::White { score } else { -score };
            Entry { node, position, eval: (!position.is_checkmate()).then_some(eval), comment }
        });
        Self(entries.collect())
    }

    /// The review that `reviewed` holds, for `game`, which has the same main line. `None` if it has
    /// another, or if `reviewed` is not [reviewed](super::is_reviewed).
    pub fn carried_over(reviewed: &Game, game: &Game) -> Option<Self> {
        let nodes = |game: &Game| [NodeId::ROOT].into_iter().chain(game.main_line()).collect();
        let (sources, targets): (Vec<_>, Vec<_>) = (nodes(reviewed), nodes(game));
        if sources.len() != targets.len() || !is_reviewed(reviewed) {
            return None;
        }
        let mut findings = Finding::all(reviewed).into_iter().peekable();
        let entries = sources.into_iter().zip(targets).map(|(source, node)| {
            let (notes, position) = (reviewed[source].notes(), *reviewed[source].position());
            let comment = findings.next_if(|it| it.node == source).map(|it| Comment {
                judgement: it.judgement,
                sentences: it.text.split_inclusive(". ").map(|it| it.trim().to_owned()).collect(),
                explanation: it.explanation,
                shapes: Record::read(notes).unwrap_or_default().added_shapes,
                better_line: it.better_line,
                punishing_line: it.punishing_line,
                odds: it.odds,
            });
            let entry = Entry { node, position, eval: notes.eval, comment };
            (*game[node].position() == position).then_some(entry)
        });
        entries.collect::<Option<_>>().map(Self)
    }

    /// Adds evaluations, glyphs, comments, arrows, and better and punishing lines to the game that
    /// was reviewed.
    ///
    /// What an earlier review added goes, unless the user has changed it, so the nodes of an
    /// earlier line may no longer exist afterwards. Moves that have been deleted since the
    /// review began are passed over.
    pub fn apply(&self, game: &mut Game) {
        let mut entries: Vec<_> = self.0.iter().collect();
        entries.retain(|it| game.get(it.node).is_some_and(|node| *node.position() == it.position));
        entries.iter().for_each(|entry| withdraw(game, entry.node));
        // Backwards, so that a line which both punishes one move and betters the next stands once,
        // as the first alternative to the next.
        for Entry { node, eval, comment, .. } in entries.into_iter().rev() {
            // The user may have made an earlier review's line the main one, and back again.
            if !game.contains(*node) {
                continue;
            }
            game.notes_mut(*node).eval = *eval;
            if let Some(comment) = comment {
                add(game, *node, comment);
            } else if *node == NodeId::ROOT {
                Record::default().write(game.notes_mut(*node));
            }
        }
    }
}

fn add(game: &mut Game, node: NodeId, comment: &Comment) {
    let Comment { judgement, explanation, better_line, punishing_line, odds, .. } = comment;
    let better = game[node].parent().is_some_and(|at| add_variation(game, at, better_line));
    let mut record = Record {
        judgement: Some(*judgement),
        better_line: write_moves(better_line),
        punishing_line: write_moves(punishing_line),
        reason: explanation.as_ref().map(|it| StoredReason {
            reason: it.reason,
            kind: it.kind,
            plies: it.line.len(),
            squares: it.squares.clone(),
            material: it.material,
        }),
        odds: *odds,
        added_line: better.then(|| Fingerprint::of(&write_moves(better_line))),
        added_punishment: add_punishment(game, node, punishing_line),
        ..Record::default()
    };

    let mut sentences = [&[format!("{judgement}.")], &comment.sentences[..]].concat();
    if rating(game, !game[node].position().turn()).is_some() {
        sentences.extend(remark(*judgement, explanation.as_ref(), *odds));
    }
    let notes = game.notes_mut(node);
    record.added_text = add_text(notes, &sentences);
    if !notes.nags.iter().any(|nag| nag.judges_move()) {
        notes.toggle_nag(judgement.nag());
        record.added_glyph = true;
    }
    for &shape in &comment.shapes {
        if notes.shapes.iter().all(|drawn| (drawn.from, drawn.to) != (shape.from, shape.to)) {
            notes.toggle_shape(shape);
            record.added_shapes.push(shape);
        }
    }
    record.write(notes);
}

fn withdraw(game: &mut Game, node: NodeId) {
    let Some(record) = game.get(node).and_then(|it| Record::read(it.notes())) else { return };
    if let Some((parent, line)) = game[node].parent().zip(record.added_line) {
        withdraw_variation(game, parent, line);
    }
    if record.added_punishment {
        withdraw_punishment(game, node, &read_moves(game[node].position(), &record.punishing_line));
    }
    let notes = game.notes_mut(node);
    if let Some(found) = record.added_text.and_then(|text| text.find_in(&notes.comment)) {
        let (before, after) = (&notes.comment[..found.start], &notes.comment[found.end..]);
        notes.comment = [before.trim_end(), after].concat().trim_start().to_owned();
    }
    if let Some(judgement) = record.judgement.filter(|_| record.added_glyph) {
        notes.nags.retain(|&nag| nag != judgement.nag());
    }
    notes.shapes.retain(|shape| !record.added_shapes.contains(shape));
    Record::erase(notes);
}

/// Adds the moves after `at`, unless a line with the same first move is there already.
fn add_variation(game: &mut Game, at: NodeId, moves: &[Move]) -> bool {
    let is_new = |&first: &Move| game[at].children().iter().all(|&id| game[id].mv() != Some(first));
    moves.first().is_some_and(is_new)
        && moves.iter().try_fold(at, |at, &mv| game.play(at, mv)).is_ok()
}

/// Deletes the variation after `at` that has these moves, and nothing of the user's.
fn withdraw_variation(game: &mut Game, at: NodeId, line: Fingerprint) -> bool {
    let is_untouched = |first: NodeId| {
        let nodes = successors(Some(first), |&id| game[id].children().first().copied());
        let is_bare = |id: NodeId| game[id].notes().is_empty() && game[id].children().len() <= 1;
        let moves: Option<Vec<_>> = nodes.map(|id| game[id].mv().filter(|_| is_bare(id))).collect();
        moves.is_some_and(|moves| Fingerprint::of(&write_moves(&moves)) == line)
    };
    let found = game[at].children().iter().skip(1).copied().find(|&id| is_untouched(id));
    found.map(|first| game.delete(first)).is_some()
}

/// `node`, and the nodes after it for as long as the game goes the way of `moves`.
fn follow(game: &Game, node: NodeId, moves: &[Move]) -> Vec<NodeId> {
    let mut moves = moves.iter().copied();
    let next = |&at: &NodeId| {
        game[at].children().first().copied().filter(|&next| game[next].mv() == moves.next())
    };
    successors(Some(node), next).collect()
}

/// Adds the line where the game leaves it. If the game ends first, it repeats the last move.
fn add_punishment(game: &mut Game, node: NodeId, moves: &[Move]) -> bool {
    let shared = follow(game, node, moves);
    let (last, rest) = (shared[shared.len() - 1], &moves[shared.len() - 1..]);
    if rest.is_empty() || !game[last].children().is_empty() {
        return add_variation(game, last, rest);
    }
    let mut siblings = game[last].parent().into_iter().flat_map(|it| game[it].children());
    !siblings.any(|&id| id != last && game[id].mv() == game[last].mv())
        && game.repeat(last).is_some_and(|again| add_variation(game, again, rest))
}

fn withdraw_punishment(game: &mut Game, node: NodeId, moves: &[Move]) {
    let (Some(parent), Some(played)) = (game[node].parent(), game[node].mv()) else { return };
    // The game may have been carried on since, so the line can branch off anywhere.
    let moves = [&[played], moves].concat();
    let shared = [vec![parent], follow(game, node, &moves[1..])].concat();
    for (ply, at) in shared.into_iter().enumerate().rev() {
        if withdraw_variation(game, at, Fingerprint::of(&write_moves(&moves[ply..]))) {
            return;
        }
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
