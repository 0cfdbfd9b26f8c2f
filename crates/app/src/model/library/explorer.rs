//! What a source of moves knows of the position on the board.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tabiya_core::{Game, NodeId, Position};
use tabiya_library::Origin;
use tabiya_library::explorer::builtin::Players;
use tabiya_library::explorer::{Repertoire, Tree};
use tabiya_library::index::Index;

use super::{List, ListTask, Search};
use crate::model::Effect;
use crate::model::board::{Board, BoardAction};
use crate::model::boards::{Boards, Placement};
use crate::model::document::{Document, Revision};
use crate::model::env::Env;

/// The names are part of the settings' format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    #[default]
    Masters,
    /// The band that holds this rating.
    People(u16),
    Collection(PathBuf),
    Book(PathBuf),
}

#[derive(Default)]
pub struct Explorer {
    source: Source,
    search: Search,
    /// Where the panel was last shown. While it is hidden, nothing is asked.
    spot: Option<Spot>,
    asked: Option<Question>,
    /// The latest, which may be to an earlier question.
    answer: Option<Result<Answer, String>>,
    unknown: Option<(Revision, NodeId)>,
    /// Counts the wishes to see the panel.
    calls: u64,
}

pub type Spot = (Revision, NodeId);

pub enum ExplorerAction {
    Show,
    Look(Spot),
    Use(Source),
    Filter(Box<Search>),
    /// Opens a tab on these games of a collection, with their player on the far side.
    Open(PathBuf, Box<Search>),
    Answered(Box<Result<Answer, String>>),
    /// The first move that the source does not know, on the line that was asked about.
    Unknown(Option<Spot>),
}

#[derive(Clone, PartialEq)]
pub enum Supply {
    BuiltIn(Players),
    Book(PathBuf),
    Games(Arc<Index>, Box<Search>),
}

#[derive(Clone, PartialEq)]
pub struct Question {
    pub supply: Supply,
    pub spot: Spot,
    /// Where the board's game is, if that is in the source's file.
    pub origin: Option<Origin>,
}

pub struct Answer {
    pub supply: Supply,
    pub position: Position,
    pub tree: Tree,
    /// If the games are one player's with one colour.
    pub repertoire: Option<Arc<Repertoire>>,
}

impl Explorer {
    pub(super) fn new(source: Source) -> Explorer {
        Explorer { source, ..Explorer::default() }
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn search(&self) -> &Search {
        &self.search
    }

    pub fn answer(&self) -> Option<&Result<Answer, String>> {
        self.answer.as_ref()
    }

    pub fn calls(&self) -> u64 {
        self.calls
    }

    pub fn looks_at(&self, document: &Document) -> bool {
        self.spot == Some((document.revision(), document.cursor()))
    }

    pub fn first_unknown(&self, document: &Document) -> Option<NodeId> {
        self.unknown.filter(|&(revision, _)| revision == document.revision()).map(|(_, node)| node)
    }

    /// The file whose index it needs beside this board.
    pub(super) fn collection(&self, board: &Board) -> Option<&PathBuf> {
        let is_shown = self.spot.is_some_and(|(revision, _)| revision.board == board.id());
        if let Source::Collection(path) = &self.source { is_shown.then_some(path) } else { None }
    }

    pub(super) fn update(&mut self, action: ExplorerAction, boards: &mut Boards, env: &mut Env) {
        match action {
            ExplorerAction::Show => self.calls += 1,
            ExplorerAction::Look(spot) => self.spot = Some(spot),
            ExplorerAction::Use(source) => self.turn_to(source, env),
            ExplorerAction::Filter(search) => self.search = *search,
            ExplorerAction::Open(path, search) => {
                self.turn_to(Source::Collection(path), env);
                self.search = *search;
                self.calls += 1;
                boards.open(Board::analysing(Game::default(), env), Placement::NewTab, env);
                if let Some(board) = boards
                    .shown()
                    .filter(|board| Some(board.bottom()) == self.search.players_color())
                {
                    boards.act(board.id(), BoardAction::Flip, env);
                }
            }
            // An answer from the source before is no longer wanted.
            ExplorerAction::Answered(_) | ExplorerAction::Unknown(_) if self.asked.is_none() => {}
            ExplorerAction::Answered(answer) => self.answer = Some(*answer),
            ExplorerAction::Unknown(unknown) => self.unknown = unknown,
        }
    }

    fn turn_to(&mut self, source: Source, env: &mut Env) {
        match &source {
            // JSON cannot hold such a path.
            Source::Collection(path) | Source::Book(path) if path.to_str().is_none() => {}
            source => {
                if let Source::Book(path) = source {
                    env.settings.book = Some(path.clone());
                }
                env.settings.explorer = source.clone();
            }
        }
        (self.source, self.asked, self.answer, self.unknown) = (source, None, None, None);
    }

    pub(super) fn settle(&mut self, board: &Board, lists: &[List], env: &mut Env) {
        let document = board.document();
        let Some(spot) = self.spot.filter(|_| board.is_analysis() && self.looks_at(document))
        else {
            return;
        };
        let supply = match &self.source {
            Source::Masters => Supply::BuiltIn(Players::Masters),
            Source::People(rating) => Supply::BuiltIn(Players::rated(*rating)),
            Source::Book(path) => Supply::Book(path.clone()),
            Source::Collection(path) => {
                let Some(index) = lists.iter().find(|it| it.path == *path).and_then(List::index)
                else {
                    return (self.asked, self.answer, self.unknown) = (None, None, None);
                };
                Supply::Games(Arc::clone(index), Box::new(self.search.clone()))
            }
        };
        let home = document
            .home()
            .filter(|_| document.path() == self.collection(board).map(PathBuf::as_path));
        let question = Question { supply, spot, origin: home.map(|link| link.origin.clone()) };
        if self.asked.as_ref() != Some(&question) {
            self.asked = Some(question.clone());
            env.effect(Effect::List(ListTask::Explore(question.into(), document.snapshot().game)));
        }
    }
}
