//! A board's game: where the user is in it, its undo history, and where it is stored.

mod limits;
mod storage;

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tabiya_core::{Game, Node, NodeId, Position};

pub use self::limits::Limit;
use self::storage::Storage;
pub use self::storage::{Link, SavedDocument};

const UNDO_DEPTH: usize = 1000;

/// Names a board and its one document, from one run to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BoardId(pub u64);

/// Names one state of one document. Undoing an edit brings its earlier revision back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Revision {
    pub board: BoardId,
    /// 0 until the first edit.
    pub edit: u64,
}

/// A document as it was at one moment.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub game: Arc<Game>,
    pub revision: Revision,
}

#[derive(Clone)]
struct State {
    game: Arc<Game>,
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
    /// Starts at random, so that no two runs give one revision to different games.
    last_edit: u64,
    /// The child of the cursor that a step forward enters, if not the first.
    branch: Option<NodeId>,
    typing: Option<Typing>,
    storage: Storage,
}

/// A run of keystrokes in one comment.
#[derive(Clone, Copy)]
struct Typing {
    node: NodeId,
    side: CommentSide,
    /// The revisions after its first keystroke and after its latest.
    first: Revision,
    latest: Revision,
}

/// Where a comment stands beside its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CommentSide {
    Before,
    After,
}

impl Document {
    pub fn new(game: Game, random: &mut fastrand::Rng) -> Document {
        let revision = Revision { board: BoardId(random.u64(..)), edit: 0 };
        Document::of(Snapshot { game: Arc::new(game), revision }, random)
    }

    fn of(Snapshot { game, revision }: Snapshot, random: &mut fastrand::Rng) -> Document {
        Document {
            state: State { game, cursor: NodeId::ROOT, revision },
            past: VecDeque::new(),
            future: Vec::new(),
            last_edit: random.u64(..u64::MAX / 2),
            branch: None,
            typing: None,
            storage: Storage::default(),
        }
    }

    pub fn game(&self) -> &Game {
        &self.state.game
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { game: Arc::clone(&self.state.game), revision: self.revision() }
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

    /// Changes the game as one step of undo; a change that changes nothing leaves no step. One
    /// that would leave a game that no file can hold is refused.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Game) -> T) -> Result<T, Limit> {
        let mut game = self.game().clone();
        let answer = change(&mut game);
        if game != *self.game() {
            limits::check(&game)?;
            if self.past.len() == UNDO_DEPTH {
                self.past.pop_front();
            }
            self.past.push_back(self.state.clone());
            self.replace(game);
        }
        Ok(answer)
    }

    /// Sets a comment. A run of keystrokes in it is one step of undo.
    pub fn comment(&mut self, node: NodeId, side: CommentSide, text: String) -> Result<(), Limit> {
        let is_long = text.len() > limits::SHORT_COMMENT;
        let write = |game: &mut Game| match side {
            CommentSide::Before if node != NodeId::ROOT => game.notes_mut(node).before = text,
            _ => game.notes_mut(node).comment = text,
        };
        let before = self.revision();
        let run =
            self.typing.filter(|run| (run.node, run.side, run.latest) == (node, side, before));
        if run.is_some() {
            let mut game = self.game().clone();
            write(&mut game);
            if is_long {
                limits::check(&game)?;
            }
            self.replace(game);
        } else {
            self.edit(write)?;
        }
        let latest = self.revision();
        if latest != before {
            self.typing =
                Some(Typing { node, side, first: run.map_or(latest, |run| run.first), latest });
        }
        Ok(())
    }

    /// While a comment is being typed: its node, and a revision from which the game differs in
    /// nothing else.
    pub fn typing(&self) -> Option<(NodeId, Revision)> {
        self.typing.filter(|run| run.latest == self.revision()).map(|run| (run.node, run.first))
    }

    /// Changes the tags as part of the last step of undo.
    pub fn amend(&mut self, change: impl FnOnce(&mut Game)) {
        let mut game = self.game().clone();
        change(&mut game);
        self.replace(game);
    }

    fn replace(&mut self, game: Game) {
        let path = self.game().path(self.cursor());
        let nearest = path.into_iter().rfind(|&node| game.contains(node));
        self.last_edit += 1;
        self.state = State {
            game: Arc::new(game),
            cursor: nearest.unwrap_or(NodeId::ROOT),
            revision: Revision { edit: self.last_edit, ..self.revision() },
        };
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

    /// For a game that exists nowhere else, so that it counts as unsaved even if it is never changed.
    pub fn mark_edited(&mut self) {
        self.amend(|_| {});
    }

    pub fn is_edited(&self) -> bool {
        self.revision().edit != 0
    }

    /// It has neither moves nor notes.
    pub fn is_blank(&self) -> bool {
        !self.has_moves() && self.game()[NodeId::ROOT].notes().is_empty()
    }
}

/// Sets a tag whose name the program chose, and which is therefore valid.
pub fn set_tag(game: &mut Game, name: &str, value: &str) {
    let outcome = game.tags_mut().set(name, value);
    debug_assert!(outcome.is_ok(), "{name} is no tag name");
}
