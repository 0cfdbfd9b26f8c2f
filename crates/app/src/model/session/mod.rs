//! Where the user is, for the next start. Field names are the stored format.

pub mod version1;

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tabiya_core::{Game, NodeId};

use super::boards::SavedBoards;
use super::document::{Revision, Snapshot};
use super::my_games::SavedEntry;
use super::reviews::Batch;

/// All that a window needs to carry on.
pub struct Recovery {
    pub session: Session,
    pub games: Games,
}

/// The small part, which changes at every step. It names its games by their revisions.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Session {
    pub boards: SavedBoards,
    /// Games on their way to "My games".
    pub my_games: Vec<SavedEntry>,
    /// The games that "Review all" is working through.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub review_all: Option<Batch>,
}

/// The large part. A revision never changes, so each is written once.
#[derive(Default)]
pub struct Games(HashMap<Revision, Arc<Game>>);

impl Games {
    pub fn add(&mut self, snapshot: Snapshot) -> Revision {
        self.0.insert(snapshot.revision, snapshot.game);
        snapshot.revision
    }

    pub fn get(&self, revision: Revision) -> Option<Snapshot> {
        self.0.get(&revision).map(|game| Snapshot { game: Arc::clone(game), revision })
    }

    pub fn iter(&self) -> impl Iterator<Item = (Revision, &Game)> {
        self.0.iter().map(|(&revision, game)| (revision, &**game))
    }
}

/// The way to a node: which child to take at each step. Node ids do not outlive the process.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Route(Vec<usize>);

impl Route {
    pub fn to(game: &Game, node: NodeId) -> Route {
        let turn = |node: NodeId| {
            game[game[node].parent()?].children().iter().position(|&child| child == node)
        };
        Route(game.path(node).into_iter().filter_map(turn).collect())
    }

    pub fn follow(&self, game: &Game) -> NodeId {
        let mut node = NodeId::ROOT;
        for &turn in &self.0 {
            let Some(&child) = game[node].children().get(turn) else { break };
            node = child;
        }
        node
    }
}
