//! The first recovery format: one board, with its games as PGN inside the file.

use std::sync::Arc;

use serde::Deserialize;
use tabiya_core::pgn;
use tabiya_library::Origin;

use super::{Games, Recovery, Route};
use crate::model::Section;
use crate::model::board::SavedBoard;
use crate::model::board::play::SavedPlay;
use crate::model::boards::SavedBoards;
use crate::model::document::{BoardId, Link, Revision, SavedDocument, Snapshot};
use crate::model::my_games::{Overwrite, SavedEntry};

#[derive(Deserialize)]
pub struct Session {
    document: Document,
    /// Games that were left, on their way to "My games".
    shelf: Vec<Document>,
    black_at_bottom: bool,
    play: Option<SavedPlay>,
}

#[derive(Deserialize)]
struct Document {
    game: String,
    cursor: Route,
    edited: bool,
    played: bool,
    file: Option<StoredCopy>,
    kept: Option<StoredCopy>,
}

#[derive(Deserialize)]
struct StoredCopy {
    origin: Origin,
    up_to_date: bool,
}

impl Session {
    /// Also returns the text of the games that cannot be read.
    pub fn migrate(self, random: &mut fastrand::Rng) -> (Recovery, Vec<String>) {
        let (mut games, mut unreadable) = (Games::default(), Vec::new());
        let (mut boards, mut my_games) = (SavedBoards::default(), Vec::new());
        let mut play = self.play;
        for (index, old) in std::iter::once(self.document).chain(self.shelf).enumerate() {
            let (was_shown, play) = (index == 0, play.take());
            let Some(game) = pgn::read_str(&old.game).into_iter().next().and_then(|it| it.game)
            else {
                unreadable.push(old.game);
                continue;
            };
            let revision = Revision { board: BoardId(random.u64(..)), edit: old.edited.into() };
            let document = old.into_saved(games.add(Snapshot { game: Arc::new(game), revision }));
            let is_kept = document.kept.as_ref().is_some_and(|link| link.revision.is_some());
            if document.played && play.is_none() && !is_kept {
                let origin = document.kept.clone().map(|link| link.origin);
                my_games.push(SavedEntry {
                    game: revision,
                    origin,
                    overwrite: Overwrite::IfNothingIsLost,
                });
            }
            let black_at_bottom = was_shown && self.black_at_bottom;
            let board = SavedBoard {
                document,
                black_at_bottom,
                play,
                setup: None,
                diagram: None,
                plays_out_black: None,
            };
            if board.play.is_some() {
                boards.play = Some(board);
            } else if was_shown || !board.document.played {
                boards.tabs.push(board);
            }
        }
        boards.section = if boards.play.is_some() { Section::Play } else { Section::Analyse };
        (
            Recovery { session: super::Session { boards, my_games, review_all: None }, games },
            unreadable,
        )
    }
}

impl Document {
    fn into_saved(self, game: Revision) -> SavedDocument {
        let link = |copy: StoredCopy| Link {
            origin: copy.origin,
            revision: copy.up_to_date.then_some(game),
        };
        let (file, kept) = (self.file.map(link), self.kept.map(link));
        SavedDocument {
            game,
            cursor: self.cursor,
            file,
            kept,
            played: self.played,
            saves: Vec::new(),
        }
    }
}
