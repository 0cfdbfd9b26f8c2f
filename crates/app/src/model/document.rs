//! The game in hand: where the user is in it, its undo history, and where it is stored.

use std::collections::VecDeque;

use tabiya_core::{Game, Node, NodeId, Position};

use tabiya_library::Origin;

const UNDO_DEPTH: usize = 1000;

/// Names one state of one document. Undoing an edit brings its earlier revision back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision {
    pub document: u64,
    edit: u64,
}

impl Revision {
    /// Of a stored copy that no state of the document equals.
    pub const OUTDATED: Revision = Revision { document: u64::MAX, edit: u64::MAX };
}

/// A stored copy of the document.
#[derive(Clone, Debug)]
pub struct Link {
    pub origin: Origin,
    pub revision: Revision,
}

#[derive(Clone)]
struct State {
    game: Game,
    cursor: NodeId,
    revision: Revision,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Back,
    Forward,
    Start,
    End,
    PreviousVariation,
    NextVariation,
    To(NodeId),
}

pub struct Document {
    state: State,
    past: VecDeque<State>,
    future: Vec<State>,
    edits: u64,
    /// The child of the cursor that a step forward enters, if not the first.
    branch: Option<NodeId>,
    /// The user's own file.
    pub file: Option<Link>,
    /// The entry in "My games".
    pub kept: Option<Link>,
    /// The game was played here, so it belongs in "My games" wherever else it is saved.
    pub played: bool,
}

impl Document {
    pub fn new(id: u64, game: Game) -> Document {
        let revision = Revision { document: id, edit: 0 };
        Document {
            state: State { game, cursor: NodeId::ROOT, revision },
            past: VecDeque::new(),
            future: Vec::new(),
            edits: 0,
            branch: None,
            file: None,
            kept: None,
            played: false,
        }
    }

    pub fn game(&self) -> &Game {
        &self.state.game
    }

    pub fn cursor(&self) -> NodeId {
        self.state.cursor
    }

    pub fn node(&self) -> &Node {
        &self.game()[self.cursor()]
    }

    pub fn position(&self) -> &Position {
        self.node().position()
    }

    pub fn revision(&self) -> Revision {
        self.state.revision
    }

    pub fn main_end(&self) -> NodeId {
        self.game().line_end(NodeId::ROOT)
    }

    pub fn has_moves(&self) -> bool {
        !self.game()[NodeId::ROOT].children().is_empty()
    }

    /// The node that a step forward leads to.
    pub fn next(&self) -> Option<NodeId> {
        let children = self.node().children();
        self.branch.filter(|branch| children.contains(branch)).or(children.first().copied())
    }

    pub fn step(&mut self, step: Step) {
        let (game, from) = (self.game(), self.cursor());
        let to = match step {
            Step::Back => game[from].parent(),
            Step::Forward => self.next(),
            Step::Start => Some(NodeId::ROOT),
            Step::End => Some(game.line_end(from)),
            Step::To(node) => game.contains(node).then_some(node),
            Step::PreviousVariation => return self.turn(-1),
            Step::NextVariation => return self.turn(1),
        };
        if let Some(to) = to {
            self.state.cursor = to;
            self.branch = Some(from);
        }
    }

    /// At a fork, chooses the line ahead; elsewhere, crosses to the neighbouring line.
    fn turn(&mut self, direction: isize) {
        let neighbour = |node: NodeId| {
            let siblings = self.game()[self.game()[node].parent()?].children();
            let index = siblings.iter().position(|&sibling| sibling == node)? as isize;
            let other = siblings[(index + direction).rem_euclid(siblings.len() as isize) as usize];
            (other != node).then_some(other)
        };
        if let Some(branch) = self.next().and_then(neighbour) {
            self.branch = Some(branch);
        } else if let Some(node) =
            self.game().path(self.cursor()).into_iter().rev().find_map(neighbour)
        {
            self.state.cursor = node;
        }
    }

    /// Changes the game as one step of undo; a change that changes nothing leaves no step.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Game) -> T) -> T {
        let mut game = self.game().clone();
        let answer = change(&mut game);
        if game != self.state.game {
            if self.past.len() == UNDO_DEPTH {
                self.past.pop_front();
            }
            self.past.push_back(self.state.clone());
            self.amend(|old| *old = game);
        }
        answer
    }

    /// Changes the game as part of the last step of undo.
    pub fn amend(&mut self, change: impl FnOnce(&mut Game)) {
        let path = self.game().path(self.cursor());
        change(&mut self.state.game);
        let nearest = path.into_iter().rfind(|&node| self.game().contains(node));
        self.state.cursor = nearest.unwrap_or(NodeId::ROOT);
        self.edits += 1;
        self.state.revision.edit = self.edits;
        self.future.clear();
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(state) = self.past.pop_back() {
            self.future.push(std::mem::replace(&mut self.state, state));
        }
    }

    pub fn redo(&mut self) {
        if let Some(state) = self.future.pop() {
            self.past.push_back(std::mem::replace(&mut self.state, state));
        }
    }

    pub fn forget_history(&mut self) {
        self.past.clear();
        self.future.clear();
    }

    /// For a game that exists nowhere else, so that it is kept even if it is never changed.
    pub fn mark_edited(&mut self) {
        self.amend(|_| {});
    }

    pub fn is_edited(&self) -> bool {
        self.revision().edit != 0
    }

    /// Whether the copy that `link` points to is up to date.
    pub fn matches(&self, link: Option<&Link>) -> bool {
        link.is_some_and(|link| link.revision == self.revision())
    }

    /// Whether closing the document without putting it in "My games" would lose something.
    pub fn needs_keeping(&self) -> bool {
        let root = &self.game()[NodeId::ROOT];
        let blank = !self.has_moves() && root.notes().is_empty();
        if self.matches(self.kept.as_ref()) {
            false
        } else if self.played {
            !blank
        } else if self.file.is_some() {
            !self.matches(self.file.as_ref())
        } else {
            self.is_edited() || self.kept.is_some()
        }
    }
}

/// Sets a tag whose name the program chose, and which is therefore valid.
pub fn set_tag(game: &mut Game, name: &str, value: &str) {
    let outcome = game.tags_mut().set(name, value);
    debug_assert!(outcome.is_ok(), "{name} is no tag name");
}
