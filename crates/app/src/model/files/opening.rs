//! Bringing games and positions into tabs.

use tabiya_core::pgn::{Charset, Problem, Reader, RecordKind};
use tabiya_core::{Game, NodeId, read_fen};
use tabiya_library::{Asides, Opened};

use super::{Files, Wanted};
use crate::model::Action;
use crate::model::action::DiskTask;
use crate::model::board::Board;
use crate::model::boards::{Boards, Placement};
use crate::model::document::{BoardId, Link, Step};
use crate::model::env::Env;
use crate::model::library::LibraryAction;
use crate::model::message::{Announcement, Message, Source, Topic};

impl Files {
    pub(super) fn opened(
        &mut self,
        opened: Opened,
        placement: Placement,
        boards: &mut Boards,
        env: &mut Env,
    ) {
        let Opened { game, origin, problems, notes, diagram } = opened;
        let path = origin.path().to_owned();
        let is_mine = path == self.my_games;
        if !is_mine && !self.is_pasted(&path) {
            env.settings.add_recent(&path);
        }
        if boards.go_to(&origin, env) {
            return env.notices.resolve(Topic::Opening);
        }
        let mut board = match diagram {
            Some(diagram) => Board::of_diagram(diagram, env),
            None => Board::analysing(game, env),
        };
        if board.interrupted(&env.settings).is_some() {
            board.document_mut().step(Step::End);
        }
        report(&board, Source::File(path), problems, notes, env);
        if let Some(guess) = self.reading.new_guess(&origin) {
            env.tell(Message::Guessed(board.id(), guess));
        }
        let is_kept = is_mine && !origin.is_read_only();
        let link = Link { origin, revision: Some(board.document().revision()) };
        match is_kept {
            true => board.document_mut().set_kept(link),
            false => board.document_mut().set_file(link),
        }
        open(board, placement, boards, env);
    }

    pub(super) fn reopen(
        &mut self,
        id: BoardId,
        charset: Option<Charset>,
        boards: &Boards,
        env: &mut Env,
    ) {
        let Some(Link { origin, .. }) = boards.get(id).and_then(|it| it.document().file()) else {
            return;
        };
        let path = origin.path().to_owned();
        env.settings.set_encoding(&path, charset);
        origin.charset().into_iter().for_each(|it| env.notices.dismiss(&Message::Guessed(id, it)));
        env.then(Action::Library(LibraryAction::Changed(path.clone())));
        self.reading.start(path, Wanted::Again(origin.clone()), Placement::InsteadOf(id), env);
    }

    /// Reads no further than the second game: more than one make a collection.
    pub(super) fn paste(&self, text: String, boards: &mut Boards, env: &mut Env) {
        let (mut reader, mut asides) = (Reader::new(text.as_bytes()), Asides::default());
        let Some(Ok(mut entry)) = reader.next() else { return env.tell(Message::NothingToPaste) };
        if asides.gather(&mut reader).unwrap_or(false) {
            return env.disk(DiskTask::Collect(text, self.pasted.clone()));
        }
        entry.problems.append(&mut asides.warnings);
        // The first reading passed over the notes before the game.
        let mut before = Asides::default();
        _ = before.gather(&mut Reader::new(text.as_bytes()));
        let notes = [before.notes, asides.notes].concat();
        if let Some(diagram) = entry.diagram.filter(|_| entry.kind == RecordKind::Game) {
            return open(Board::of_diagram(diagram, env), Placement::NewTab, boards, env);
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
        report(&board, Source::Clipboard, entry.problems, notes, env);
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

fn report(
    board: &Board,
    source: Source,
    problems: Vec<Problem>,
    notes: Vec<String>,
    env: &mut Env,
) {
    if !notes.is_empty() {
        env.tell(Message::Notes(board.id(), notes));
    }
    if !problems.is_empty() {
        env.tell(Message::Flaws(board.id(), source, problems));
    }
}

fn open(board: Board, placement: Placement, boards: &mut Boards, env: &mut Env) {
    env.notices.resolve(Topic::Opening);
    env.announce(Announcement::Opened);
    boards.open(board, placement, env);
}
