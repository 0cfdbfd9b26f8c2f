//! A game as a tree of annotated moves.

mod fault;
mod nag;
mod node;
mod notes;
mod result;
mod shape;
pub(crate) mod tags;
mod variant;

use std::iter::successors;
use std::ops::Index;
use std::sync::Arc;

pub use fault::Fault;
pub use nag::Nag;
pub use node::{Node, NodeId};
pub use notes::Notes;
pub(crate) use notes::Spelled;
pub use result::GameResult;
pub use shape::{Brush, Shape};
pub use tags::{InvalidTag, Tags};
pub(crate) use variant::Variant;

use crate::{Color, IllegalMove, Move, Position, Status};

/// Tags, a result, and a tree of moves from a starting position.
///
/// Clones share the nodes that neither has changed, so a snapshot for undo is cheap. Games are
/// equal if they hold the same, however they were built. Every method that takes a [`NodeId`]
/// panics, as indexing does, unless the game [`contains`](Self::contains) it.
///
/// ```
/// use tabiya_core::{Game, NodeId};
///
/// let mut game = Game::default();
/// let e4 = game.play(NodeId::ROOT, game.start().parse_san("e4")?)?;
/// let d4 = game.play(NodeId::ROOT, game.start().parse_san("d4")?)?;
/// assert_eq!(game[NodeId::ROOT].children(), [e4, d4]);
/// game.promote(d4);
/// assert!(game.main_line().eq([d4]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    /// By id; `None` once deleted.
    nodes: Vec<Option<Arc<Node>>>,
    tags: Tags,
    result: GameResult,
    faults: Vec<Arc<Fault>>,
    /// The file gave a `FEN` tag, so it is written back even for the initial position.
    pub(crate) has_fen_tag: bool,
    /// The file gave evaluations from the mover's side, which the notes hold from White's.
    pub(crate) has_movers_evals: bool,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Self {
        let root = Node { link: None, position: start, ply: 0, children: Vec::new(), notes: None };
        let mut game = Self {
            nodes: vec![Some(Arc::new(root))],
            tags: Tags::default(),
            result: GameResult::Unfinished,
            faults: Vec::new(),
            has_fen_tag: false,
            has_movers_evals: false,
        };
        game.set_chess960(start.needs_chess960());
        game
    }

    /// Whether `id` names a node that has not been deleted.
    pub fn contains(&self, id: NodeId) -> bool {
        self.get(id).is_some()
    }

    /// The node, unless it has been deleted.
    pub fn get(&self, id: NodeId) -> Option<&Node> {
        self.nodes.get(id.index())?.as_deref()
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        self[NodeId::ROOT].position()
    }

    /// The tags.
    pub fn tags(&self) -> &Tags {
        &self.tags
    }

    /// The tags, to change them.
    pub fn tags_mut(&mut self) -> &mut Tags {
        &mut self.tags
    }

    /// The recorded result. Moves never change it.
    pub fn result(&self) -> GameResult {
        self.result
    }

    /// Records the result.
    pub fn set_result(&mut self, result: GameResult) {
        self.result = result;
    }

    /// The side that belongs at the bottom of the board, if the `Orientation` tag names one.
    pub fn orientation(&self) -> Option<Color> {
        let side = self.tags.get("Orientation")?.trim();
        Color::ALL.into_iter().find(|color| color.to_string().eq_ignore_ascii_case(side))
    }

    /// Whether the `Variant` tag says Chess960, or the castling rights do.
    pub fn is_chess960(&self) -> bool {
        self.variant() == Some(Variant::Chess960) || self.start().needs_chess960()
    }

    /// Sets or removes the `Variant` tag. A start that only Chess960 allows keeps it.
    pub fn set_chess960(&mut self, chess960: bool) {
        let chess960 = chess960 || self.start().needs_chess960();
        if chess960 != (self.variant() == Some(Variant::Chess960)) {
            self.tags.remove(Variant::TAG);
            if chess960 {
                self.tags.push(Variant::TAG, Variant::Chess960.portable_name(""));
            }
        }
    }

    /// Plays a move after `at`: the child that has this move already, or a new last child.
    /// [`Move::NULL`] is allowed unless in check.
    pub fn play(&mut self, at: NodeId, mv: Move) -> Result<NodeId, IllegalMove> {
        let node = &self[at];
        if let Some(&child) = node.children.iter().find(|&&child| self[child].mv() == Some(mv)) {
            return Ok(child);
        }
        let passed = if mv.is_null() { node.position.pass() } else { None };
        let position = passed.map_or_else(|| node.position.play(mv), Ok)?;
        Ok(self.push(at, mv, position))
    }

    /// Plays the move at `id` once more, as a new last variation beside it. That is how PGN shows
    /// play beyond the end of a line. `None` for the root.
    pub fn repeat(&mut self, id: NodeId) -> Option<NodeId> {
        let (parent, mv) = self[id].link?;
        Some(self.push(parent, mv, self[id].position))
    }

    /// The annotations of a node, to change them.
    pub fn notes_mut(&mut self, id: NodeId) -> &mut Notes {
        self.node_mut(id).notes.get_or_insert_default()
    }

    /// Moves the innermost variation that holds `id` one place up among its siblings.
    pub fn promote(&mut self, id: NodeId) {
        let branch = self.branches(id).next();
        if let Some((parent, place)) = branch {
            self.node_mut(parent).children.swap(place - 1, place);
        }
    }

    /// Makes the line to `id` the main line. The lines it passes keep their order.
    pub fn make_main_line(&mut self, id: NodeId) {
        for (parent, place) in self.branches(id).collect::<Vec<_>>() {
            self.node_mut(parent).children[..=place].rotate_right(1);
        }
    }

    /// Deletes a move and all that follows from it. The root itself stays.
    pub fn delete(&mut self, id: NodeId) {
        let mut doomed = match self[id].parent() {
            Some(parent) => {
                self.node_mut(parent).children.retain(|&child| child != id);
                vec![id]
            }
            None => std::mem::take(&mut self.node_mut(id).children),
        };
        while let Some(id) = doomed.pop() {
            if let Some(node) = self.nodes[id.index()].take() {
                doomed.extend(&node.children);
            }
        }
        self.faults.retain(|fault| self.nodes[fault.node.index()].is_some());
    }

    /// The moves of the main line.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        self.line_from(NodeId::ROOT).skip(1)
    }

    /// Where the line through `id` ends.
    pub fn line_end(&self, id: NodeId) -> NodeId {
        self.line_from(id).last().unwrap_or(id)
    }

    /// Whether `id` is the root or on the main line.
    pub fn is_main_line(&self, id: NodeId) -> bool {
        self.branches(id).next().is_none()
    }

    /// The nodes from the first move to `id`.
    pub fn path(&self, id: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = self.back_from(id).take(self[id].ply()).collect();
        path.reverse();
        path
    }

    /// The moves from the start to `id`.
    pub fn moves_to(&self, id: NodeId) -> Vec<Move> {
        self.path(id).into_iter().filter_map(|id| self[id].mv()).collect()
    }

    /// What the rules say of the position at `id`, given the line that leads to it.
    pub fn status(&self, id: NodeId) -> Status {
        let position = self[id].position();
        let reversible = (position.halfmove_clock() as usize).saturating_add(1);
        let earlier = self.back_from(id).take(reversible).step_by(2);
        let occurrences = earlier.filter(|&id| self[id].position.hash() == position.hash()).count();
        Status::of(position, occurrences)
    }

    /// The first place where the game's PGN could not be read.
    pub fn fault(&self) -> Option<&Fault> {
        self.faults().next()
    }

    /// Every such place. A fault in a variation costs only the rest of that variation.
    pub fn faults(&self) -> impl Iterator<Item = &Fault> {
        self.faults.iter().map(Arc::as_ref)
    }

    /// Gives up the unread text of the first fault.
    pub fn discard_fault(&mut self) {
        if !self.faults.is_empty() {
            self.faults.remove(0);
        }
    }

    pub(crate) fn push_fault(&mut self, fault: Fault) {
        self.faults.push(Arc::new(fault));
    }

    /// Adds a last child, even beside one with the same move, as PGN files may have.
    pub(crate) fn push(&mut self, parent: NodeId, mv: Move, position: Position) -> NodeId {
        let id = NodeId(u32::try_from(self.nodes.len()).expect("memory ends before ids do"));
        let (link, ply) = (Some((parent, mv)), self[parent].ply + 1);
        let node = Node { link, position, ply, children: Vec::new(), notes: None };
        self.nodes.push(Some(Arc::new(node)));
        self.node_mut(parent).children.push(id);
        id
    }

    fn variant(&self) -> Option<Variant> {
        Variant::named(self.tags.get(Variant::TAG)?)
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        let node = self.nodes.get_mut(id.index()).and_then(Option::as_mut);
        Arc::make_mut(node.expect("the node is in this game"))
    }

    fn line_from(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id), |&id| self[id].children.first().copied())
    }

    fn back_from(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id), |&id| self[id].parent())
    }

    /// Where the line to `id` leaves a better one, innermost first: the parent, and which child.
    fn branches(&self, id: NodeId) -> impl Iterator<Item = (NodeId, usize)> {
        self.back_from(id).filter_map(|id| {
            let parent = self[id].parent()?;
            let place = self[parent].children.iter().position(|&child| child == id)?;
            (place > 0).then_some((parent, place))
        })
    }

    /// Every node, each before its children.
    pub(crate) fn preorder(&self) -> impl Iterator<Item = NodeId> {
        let mut pending = vec![NodeId::ROOT];
        std::iter::from_fn(move || {
            let id = pending.pop()?;
            pending.extend(self[id].children.iter().rev());
            Some(id)
        })
    }

    /// What equality compares, node by node.
    fn contents(&self) -> impl Iterator<Item = impl PartialEq> {
        self.preorder().map(|id| {
            let unread = self.faults().filter(|fault| fault.node == id).map(Fault::text);
            (self[id].mv(), self[id].children.len(), self[id].notes(), unread.collect::<Vec<_>>())
        })
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Position::initial())
    }
}

impl Index<NodeId> for Game {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        self.get(id).expect("the node is in this game")
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        (self.start(), self.result, &self.tags) == (other.start(), other.result, &other.tags)
            && self.contents().eq(other.contents())
    }
}

impl Eq for Game {}
