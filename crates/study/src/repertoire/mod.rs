//! A repertoire: the games of a file seen as one graph of positions, for one colour.

mod check;
mod departure;
mod lines;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};

use tabiya_core::{Color, Game, Move, Nag, NodeId, Position};

pub use check::{Gap, Refuted};
pub use departure::{Departure, Player};
pub use lines::{Line, Scope};

use crate::history::Source;
use crate::mistake::{tag, title};
use crate::schedule::{Item, Kind};

/// One game of a repertoire's file.
#[derive(Clone, Debug, PartialEq)]
pub struct Chapter {
    pub name: String,
    pub game: Game,
    /// The file calls it a model game or an exercise, so it is trained only when asked for.
    pub is_example: bool,
}

/// A move of the repertoire, with each chapter's node for it.
#[derive(Clone, Debug, PartialEq)]
struct Edge {
    mv: Move,
    nodes: Vec<(usize, NodeId)>,
}

/// What the user plays with one colour, and the replies that they have prepared for.
#[derive(Clone, Debug, PartialEq)]
pub struct Repertoire {
    source: Source,
    chapters: Vec<Chapter>,
    /// By the key of every position held, in the order of the file.
    moves: HashMap<u64, Vec<Edge>>,
    /// The user's moves that are marked as bad, by the key of the position before.
    rejected: HashMap<u64, Vec<Edge>>,
    /// The lines that the daily queue teaches from, then those of the examples.
    lines: Vec<Line>,
    /// The items of the former, in the order of teaching.
    items: Vec<Item>,
    /// The first of the lines that asks for each item.
    homes: HashMap<Item, usize>,
}

impl Repertoire {
    /// The repertoire that `games` hold. A move of the user's that is marked `?` or `??` anywhere
    /// is left out with all that follows it. The opponent's bad moves stay, to be punished.
    pub fn new(source: Source, games: Vec<Game>) -> Self {
        let chapters: Vec<_> =
            (1..).zip(games).map(|(number, game)| chapter(number, game)).collect();
        let (mut moves, mut rejected) = (HashMap::new(), HashMap::new());
        for (index, Chapter { game, .. }) in chapters.iter().enumerate() {
            walk(game, |position, mv, node| {
                let nags = &game[node].notes().nags;
                let is_bad = nags.contains(&Nag::MISTAKE) || nags.contains(&Nag::BLUNDER);
                if is_bad && position.turn() == source.color {
                    add_edge(&mut rejected, position, mv, (index, node));
                }
                true
            });
        }
        for (index, Chapter { game, .. }) in chapters.iter().enumerate() {
            walk(game, |position, mv, node| {
                let bad = rejected.get(&position.key());
                let is_taught = bad.is_none_or(|edges| edges.iter().all(|edge| edge.mv != mv));
                moves.entry(position.key()).or_default();
                if is_taught {
                    add_edge(&mut moves, position, mv, (index, node));
                    moves.entry(game[node].position().key()).or_default();
                }
                is_taught
            });
        }
        let (lines, items, homes) = Default::default();
        let mut repertoire = Self { source, chapters, moves, rejected, lines, items, homes };
        repertoire.index();
        repertoire
    }

    fn index(&mut self) {
        let mut lines = self.lines(&Scope::default());
        let core = lines.len();
        for chapter in (0..self.chapters.len()).filter(|&index| self.chapters[index].is_example) {
            lines.extend(self.lines(&Scope { chapter: Some(chapter), ..Scope::default() }));
        }
        for (index, line) in lines.iter().enumerate() {
            for item in line.items(self.color()) {
                if *self.homes.entry(item).or_insert(index) == index && index < core {
                    self.items.push(item);
                }
            }
        }
        self.lines = lines;
    }

    /// Its file and colour.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The side that the user plays.
    pub fn color(&self) -> Color {
        self.source.color
    }

    /// The file's name without its ending.
    pub fn name(&self) -> String {
        self.source.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// One for each game of the file, with moves or without.
    pub fn chapters(&self) -> &[Chapter] {
        &self.chapters
    }

    /// Where its games begin: the initial position if it holds that, and else its first line's.
    pub fn start(&self) -> Position {
        let initial = Position::initial();
        self.lines.first().filter(|_| !self.holds(&initial)).map_or(initial, |line| *line.start())
    }

    /// The positions in which the user has a move to learn, in the order of teaching.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// The same for one chapter.
    pub fn chapter_items(&self, chapter: usize) -> HashSet<Item> {
        let lines = self.lines(&Scope { chapter: Some(chapter), ..Scope::default() });
        lines.iter().flat_map(|line| line.items(self.color())).collect()
    }

    /// Whether some line asks for the item.
    pub fn has_item(&self, item: Item) -> bool {
        self.homes.contains_key(&item)
    }

    /// Whether the position is in the repertoire, by whatever order of moves.
    pub fn holds(&self, position: &Position) -> bool {
        self.moves.contains_key(&position.key())
    }

    /// The repertoire's moves in a position, of either side. A sparring partner chooses among them.
    pub fn moves(&self, position: &Position) -> Vec<Move> {
        self.edges(position).iter().map(|edge| edge.mv).collect()
    }

    fn edges(&self, position: &Position) -> &[Edge] {
        self.moves.get(&position.key()).map_or(&[], Vec::as_slice)
    }

    /// What adding a line would do to the file: the index of the chapter that follows it furthest,
    /// and that chapter with the rest of the line. An index past the last is a new chapter.
    /// `None` if the repertoire has the line's last move already.
    pub fn with_line(&self, start: &Position, moves: &[Move]) -> Option<(usize, Game)> {
        let mut position = *start;
        let chapters = self.chapters.iter().enumerate().filter(|(_, chapter)| !chapter.is_example);
        let mut roots = chapters.filter(|(_, chapter)| chapter.game.start().key() == start.key());
        let mut join = roots.next().map(|(index, _)| (index, NodeId::ROOT, 0));
        for (ply, &mv) in moves.iter().enumerate() {
            let edges = self.edges(&position).iter().filter(|edge| edge.mv == mv);
            let mut nodes = edges.flat_map(|edge| &edge.nodes);
            if let Some(&(index, node)) = nodes.find(|(index, _)| !self.chapters[*index].is_example)
            {
                join = Some((index, node, ply + 1));
            }
            position = position.play(mv).ok()?;
        }
        let (index, node, known) = join.unwrap_or((self.chapters.len(), NodeId::ROOT, 0));
        let mut game =
            self.chapters.get(index).map_or_else(|| Game::new(*start), |it| it.game.clone());
        let end = moves[known..].iter().try_fold(node, |node, &mv| game.play(node, mv).ok())?;
        (known < moves.len() && self.chapters.get(index).is_none_or(|old| !old.game.contains(end)))
            .then_some((index, game))
    }
}

fn item_at(position: &Position) -> Item {
    Item::new(Kind::Repertoire, position)
}

fn chapter(number: usize, game: Game) -> Chapter {
    let content =
        tag(&game, "ContentType").filter(|kind| ["Model Game", "Exercise"].contains(kind));
    let name = match (tag(&game, "ChapterTitle"), title(&game)) {
        (Some(name), _) if content.is_none() => name.to_owned(),
        (_, title) if title.is_empty() => format!("{} {number}", content.unwrap_or("Chapter")),
        (_, title) => title,
    };
    Chapter { name, is_example: content.is_some(), game }
}

/// Visits each move with the position before it, and what follows it if `visit` says so.
/// Analysis after a null move is no part of a repertoire.
fn walk(game: &Game, mut visit: impl FnMut(&Position, Move, NodeId) -> bool) {
    let mut pending = vec![NodeId::ROOT];
    while let Some(parent) = pending.pop() {
        let first = pending.len();
        for &node in game[parent].children() {
            let mv = game[node].mv().filter(|mv| !mv.is_null());
            if mv.is_some_and(|mv| visit(game[parent].position(), mv, node)) {
                pending.push(node);
            }
        }
        pending[first..].reverse();
    }
}

fn add_edge(moves: &mut HashMap<u64, Vec<Edge>>, from: &Position, mv: Move, node: (usize, NodeId)) {
    let edges = moves.entry(from.key()).or_default();
    match edges.iter_mut().find(|edge| edge.mv == mv) {
        Some(edge) => edge.nodes.push(node),
        None => edges.push(Edge { mv, nodes: vec![node] }),
    }
}
