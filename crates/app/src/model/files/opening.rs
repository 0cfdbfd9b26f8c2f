//! Bringing games and positions into tabs.

use std::path::PathBuf;

use tabiya_core::pgn::{Problem, Reader, RecordKind};
use tabiya_core::{Game, NodeId, read_fen};
use tabiya_library::Opened;

use super::Files;
use crate::model::action::DiskTask;
use crate::model::board::Board;
use crate::model::boards::{Boards, Placement};
use crate::model::document::{Link, Step};
use crate::model::env::Env;
use crate::model::message::{Announcement, Message, Source, Topic};

impl Files {
    pub(super) fn opened(
        &self,
        path: PathBuf,
        opened: Opened,
        placement: Placement,
        boards: &mut Boards,
        env: &mut Env,
    ) {
        let is_mine = path == self.my_games;
        if !is_mine && !self.is_pasted(&path) {
            env.settings.add_recent(&path);
        }
        if opened.origin.as_ref().is_some_and(|origin| boards.go_to(origin, env)) {
            return env.notices.resolve(Topic::Opening);
        }
        let mut board = Board::analysing(opened.game, env);
        let revision = Some(board.document().revision());
        match opened.origin.map(|origin| Link { origin, revision }) {
            Some(link) if is_mine => board.document_mut().set_kept(link),
            Some(link) => board.document_mut().set_file(link),
            None => {}
        }
        report(&board, Source::File(path), opened.problems, env);
        open(board, placement, boards, env);
    }

    /// Reads no further than the second game: more than one make a collection.
    pub(super) fn paste(&self, text: String, boards: &mut Boards, env: &mut Env) {
        let mut reader = Reader::new(text.as_bytes());
        let Some(Ok(entry)) = reader.next() else { return env.tell(Message::NothingToPaste) };
        while let Ok(Some(record)) = reader.next_record() {
            if record.kind() != RecordKind::Other {
                return env.disk(DiskTask::Collect(text, self.pasted.clone()));
            }
        }
        let is_lost =
            |game: &Game| game.fault().is_some() && game[NodeId::ROOT].children().is_empty();
        let Some(game) = entry.game.filter(|game| !is_lost(game)) else {
            return env.tell(Message::Unreadable(Source::Clipboard, entry.problems));
        };
        let mut board = Board::analysing(game, env);
        let document = board.document_mut();
        document.step(Step::End);
        if !document.is_blank() {
            document.mark_edited();
        }
        report(&board, Source::Clipboard, entry.problems, env);
        open(board, Placement::NewTab, boards, env);
    }
}

pub(super) fn load_fen(fen: &str, placement: Placement, boards: &mut Boards, env: &mut Env) {
    match read_fen(fen) {
        Ok((position, notices)) => {
            let board = Board::analysing(Game::new(position), env);
            for notice in notices {
                env.tell(Message::FenMended(board.id(), notice.to_string()));
            }
            open(board, placement, boards, env);
        }
        Err(error) => {
            env.tell(Message::BadFen { cause: error.to_string(), column: error.column() })
        }
    }
}

fn report(board: &Board, source: Source, problems: Vec<Problem>, env: &mut Env) {
    if !problems.is_empty() {
        env.tell(Message::Flaws(board.id(), source, problems));
    }
}

fn open(board: Board, placement: Placement, boards: &mut Boards, env: &mut Env) {
    env.notices.resolve(Topic::Opening);
    env.announce(Announcement::Opened);
    boards.open(board, placement, env);
}
