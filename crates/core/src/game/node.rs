//! One move of a game tree.

use super::Notes;
use crate::{Move, Position};

/// Names a node of a [`Game`](super::Game) and of its clones. It stays valid through every edit
/// but the node's deletion, and a game never gives it to another node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(super) u32);

impl NodeId {
    /// The starting position, before any move.
    pub const ROOT: Self = Self(0);

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A move, the position it leads to, and what is said about it.
#[derive(Clone, Debug)]
pub struct Node {
    /// The parent and the move from it; the root has neither.
    pub(super) link: Option<(NodeId, Move)>,
    pub(super) position: Position,
    pub(super) ply: u32,
    pub(super) children: Vec<NodeId>,
    /// Boxed, as most moves have none.
    pub(super) notes: Option<Box<Notes>>,
}

impl Node {
    /// The move that leads here; `None` at the root.
    pub fn mv(&self) -> Option<Move> {
        self.link.map(|(_, mv)| mv)
    }

    /// The position after the move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The node before; `None` at the root.
    pub fn parent(&self) -> Option<NodeId> {
        self.link.map(|(parent, _)| parent)
    }

    /// The moves from here: the main one, then the variations.
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }

    /// The annotations.
    pub fn notes(&self) -> &Notes {
        self.notes.as_deref().unwrap_or(Notes::EMPTY)
    }

    /// How many half-moves lie between the root and here.
    pub fn ply(&self) -> usize {
        self.ply as usize
    }
}
