//! Putting moves into a game: after a node, or in the place of others with the rest played again.

use std::iter::successors;

use tabiya_core::{Game, Move, NodeId, Notes, Position};

use super::moves::move_at;

/// What became of the moves after a correction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rest {
    /// All of them are still legal.
    Kept,
    /// The line now stops before this move, given with the position that it was made in.
    StopsBefore(Position, Move),
    /// The line is whole, but a variation or unread text could not follow it.
    VariationLeft,
}

/// Adds all of `moves`, a game that starts in the position of `at`. Returns where its main line ends.
pub fn graft(game: &mut Game, at: NodeId, moves: &Game) -> NodeId {
    let (end, mut reached) = (moves.line_end(NodeId::ROOT), at);
    let mut pending = vec![(NodeId::ROOT, at)];
    while let Some((from, to)) = pending.pop() {
        add_notes(game, to, moves[from].notes());
        if from == end {
            reached = to;
        }
        for &child in moves[from].children() {
            let added = moves[child].mv().and_then(|mv| game.play(to, mv).ok());
            pending.extend(added.map(|added| (child, added)));
        }
    }
    reached
}

fn add_notes(game: &mut Game, node: NodeId, added: &Notes) {
    if added.is_empty() {
        return;
    }
    let notes = game.notes_mut(node);
    if notes.is_empty() {
        return notes.clone_from(added);
    }
    for (text, more) in [(&mut notes.before, &added.before), (&mut notes.comment, &added.comment)] {
        if !text.contains(more.as_str()) {
            *text = format!("{text} {more}").trim_start().to_owned();
        }
    }
    for &nag in &added.nags {
        if !notes.nags.contains(&nag) {
            notes.toggle_nag(nag);
        }
    }
}

/// Puts the main line of `moves` before `target`, or with `replaces` in the place of as many moves,
/// and plays the rest again with its notes and variations. If any of that is no longer legal, the
/// old moves stay as a variation. Returns the last of `moves`.
pub fn splice(game: &mut Game, target: NodeId, moves: &Game, replaces: bool) -> (NodeId, Rest) {
    let old = game.clone();
    let Some(parent) = old[target].parent() else { return (target, Rest::Kept) };
    let line: Vec<NodeId> =
        successors(Some(target), |&it| old[it].children().first().copied()).collect();

    // Old nodes whose children are yet to be played again, with the nodes that stand for them.
    let (mut pending, mut replaced) = (Vec::new(), Vec::new());
    let (mut first, mut last) = (None, parent);
    for (ply, typed) in moves.main_line().enumerate() {
        let Some(node) = moves[typed].mv().and_then(|mv| play_anew(game, last, mv)) else { break };
        if let Some(&was) = line.get(ply).filter(|_| replaces) {
            carry_notes(game, node, &old, was);
            pending.push((old[was].children(), node));
            replaced.push(was);
        }
        add_notes(game, node, moves[typed].notes());
        (first, last) = (first.or(Some(node)), node);
    }
    let Some(first) = first else { return (parent, Rest::Kept) };
    if !replaces {
        pending.push((&line[..1], last));
    }
    let mut rest = Rest::Kept;
    while let Some((children, to)) = pending.pop() {
        for &was in children.iter().filter(|was| !replaced.contains(was)) {
            let Some((before, mv)) = move_at(&old, was) else { continue };
            match again(before, mv, game[to].position()).and_then(|mv| play_anew(game, to, mv)) {
                Some(node) => {
                    carry_notes(game, node, &old, was);
                    pending.push((old[was].children(), node));
                }
                None if line.get(old[was].ply() - old[target].ply()) == Some(&was) => {
                    rest = Rest::StopsBefore(*before, mv);
                    // No variation may move up to pass for what was played.
                    break;
                }
                None if rest == Rest::Kept => rest = Rest::VariationLeft,
                None => {}
            }
        }
    }
    if rest == Rest::Kept && old.faults().any(|fault| old.path(fault.node()).contains(&target)) {
        rest = Rest::VariationLeft;
    }

    let place = |game: &Game, node| game[parent].children().iter().position(|&it| it == node);
    while place(game, first) > place(game, target) {
        game.promote(first);
    }
    if rest == Rest::Kept {
        game.delete(target);
    }
    (last, rest)
}

/// A node of its own for the move, even if `at` has that move already.
fn play_anew(game: &mut Game, at: NodeId, mv: Move) -> Option<NodeId> {
    match game[at].children().iter().copied().find(|&child| game[child].mv() == Some(mv)) {
        Some(twin) => game.repeat(twin),
        None => game.play(at, mv).ok(),
    }
}

/// What a move that was made in `before` becomes in `now`: the move that a scoresheet spells the
/// same, or if several are, the one from the same square.
fn again(before: &Position, mv: Move, now: &Position) -> Option<Move> {
    let same_piece = before.piece_at(mv.from()) == now.piece_at(mv.from());
    let by_squares = || (same_piece && now.is_legal(mv)).then_some(mv);
    now.parse_san(&before.san(mv)).ok().or_else(by_squares)
}

/// An evaluation goes with its position; all else belongs to the move.
fn carry_notes(game: &mut Game, node: NodeId, old: &Game, was: NodeId) {
    add_notes(game, node, old[was].notes());
    if game[node].notes().eval.is_some()
        && game[node].position().hash() != old[was].position().hash()
    {
        game.notes_mut(node).eval = None;
    }
}
