//! Merging one game into another as variations.

use std::collections::HashMap;

use tabiya_core::{Game, GameResult, NodeId, Notes, pgn};

/// What a merge did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Merged {
    /// How many half-moves are new, and the first of them.
    pub moves: usize,
    pub first: Option<NodeId>,
    /// Games that never reach a position of the open one.
    pub unrelated: usize,
}

/// Adds the lines and notes of `others` to `game`, each from the first of its positions that `game`
/// has: at `at`, if it is that one. The main line of a finished game stays as it is.
pub fn merge<'a>(
    game: &mut Game,
    at: NodeId,
    others: impl IntoIterator<Item = &'a Game>,
) -> Merged {
    let mut nodes = HashMap::from([(game[at].position().key(), at)]);
    let mut pending = vec![NodeId::ROOT];
    while let Some(id) = pending.pop() {
        nodes.entry(game[id].position().key()).or_insert(id);
        pending.extend(game[id].children().iter().rev());
    }
    let mut merged = Merged::default();
    for other in others {
        let mut line = [NodeId::ROOT].into_iter().chain(other.main_line());
        match line.find_map(|from| Some((from, *nodes.get(&other[from].position().key())?))) {
            Some((from, to)) => graft(game, to, other, from, &mut merged),
            None => merged.unrelated += 1,
        }
    }
    merged
}

/// Merges pasted games. Bare moves may also go on from `at`, or be an alternative to its move.
/// Nothing is merged if the text has a fault.
pub fn merge_text(game: &mut Game, at: NodeId, text: &str) -> Result<Merged, String> {
    let read = |text: &str| {
        let entries = pgn::read_str(text);
        match entries.iter().flat_map(|it| &it.problems).find(|problem| problem.is_error()) {
            Some(problem) => Err(problem.message.clone()),
            None => Ok(entries.into_iter().filter_map(|entry| entry.game).collect::<Vec<_>>()),
        }
    };
    let has_moves = |games: &Vec<Game>| games.iter().any(|it| it.main_line().next().is_some());
    let mut starts =
        [Some(at), game[at].parent(), Some(NodeId::ROOT)].into_iter().flatten().collect::<Vec<_>>();
    // A move number tells which of them is meant.
    let digits = text.trim_start().split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    starts.sort_by_key(|&id| {
        digits.parse().is_ok_and(|number: u32| number != game[id].position().fullmove_number())
    });

    let mut fault = None;
    for start in starts {
        let is_bare = !text.contains("[FEN ") && !text.trim_start().starts_with('[');
        let header = if is_bare {
            format!("[FEN \"{}\"]\n", game[start].position().fen())
        } else {
            String::new()
        };
        match read(&(header + text)) {
            Ok(games) if has_moves(&games) => return Ok(merge(game, start, &games)),
            Ok(_) => {}
            Err(message) => _ = fault.get_or_insert(message),
        }
    }
    Err(fault.unwrap_or_else(|| "there are no moves in the text".to_owned()))
}

fn graft(game: &mut Game, to: NodeId, other: &Game, from: NodeId, merged: &mut Merged) {
    let end_of_game =
        (game.result() != GameResult::Unfinished).then(|| game.line_end(NodeId::ROOT));
    let end_of_other = other.line_end(from);
    let mut pending = vec![(from, to, false)];
    while let Some((from, mut to, is_new)) = pending.pop() {
        add_notes(game, to, other[from].notes());
        if let Some(source) = source(other).filter(|_| is_new && from == end_of_other) {
            add_text(&mut game.notes_mut(to).comment, &source);
        }
        if Some(to) == end_of_game && !other[from].children().is_empty() {
            let siblings = game[to].parent().map_or(&[][..], |parent| game[parent].children());
            let twin =
                siblings.iter().copied().find(|&it| it != to && game[it].mv() == game[to].mv());
            to = twin.or_else(|| game.repeat(to)).unwrap_or(to);
        }
        let first_pending = pending.len();
        for &child in other[from].children() {
            let known = game[to].children().len();
            let Some(id) = other[child].mv().and_then(|mv| game.play(to, mv).ok()) else {
                continue;
            };
            let is_new = game[to].children().len() > known;
            merged.moves += usize::from(is_new);
            merged.first = merged.first.or(is_new.then_some(id));
            pending.push((child, id, is_new));
        }
        pending[first_pending..].reverse();
    }
}

/// Clocks and evaluations belong to the other game, and stay there.
fn add_notes(game: &mut Game, id: NodeId, from: &Notes) {
    if from.before.is_empty()
        && from.comment.is_empty()
        && from.nags.is_empty()
        && from.shapes.is_empty()
    {
        return;
    }
    let notes = game.notes_mut(id);
    add_text(&mut notes.before, &from.before);
    add_text(&mut notes.comment, &from.comment);
    if notes.nags.is_empty() {
        notes.nags.clone_from(&from.nags);
    }
    for &shape in &from.shapes {
        if !notes.shapes.iter().any(|it| (it.from, it.to) == (shape.from, shape.to)) {
            notes.toggle_shape(shape);
        }
    }
}

fn add_text(text: &mut String, more: &str) {
    if !text.contains(more) {
        *text += if text.is_empty() { "" } else { " " };
        *text += more;
    }
}

/// As in `1-0 Tal – Botvinnik, Moscow 1960`.
fn source(game: &Game) -> Option<String> {
    let tag = |name| game.tags().get(name).filter(|value| !value.trim().is_empty());
    let year = tag("Date").and_then(|date| date.get(..4)).filter(|year| !year.contains('?'));
    let occasion = [tag("Event"), year].into_iter().flatten().collect::<Vec<_>>().join(" ");
    let result = Some(game.result()).filter(|&it| it != GameResult::Unfinished);
    let result = result.map(|it| format!("{it} ")).unwrap_or_default();
    let comma = if occasion.is_empty() { "" } else { ", " };
    Some(format!("{result}{} – {}{comma}{occasion}", tag("White")?, tag("Black")?))
}
