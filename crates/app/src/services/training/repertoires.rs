//! Reading repertoires, adding lines to their files, and looking for what is wrong with them.

use std::collections::HashMap;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use tabiya_ai::{Builtin, Stop};
use tabiya_core::pgn::Problem;
use tabiya_core::{Game, Move, NodeId, Position};
use tabiya_library::index::{Index, Options};
use tabiya_library::{self as library, StorageError, builtin};
use tabiya_study::history::Source;
use tabiya_study::repertoire::Repertoire;

use super::Post;
use super::jobs::reader;
use crate::model::Action;
use crate::model::library::LibraryAction;
use crate::model::message::Message;
use crate::model::training::{Finding, TrainingAction, TrainingMessage};

/// A file with more is a collection of games, and would take all the memory.
const MOST_MOVES: usize = 500_000;
const HASH_MB: usize = 16;

/// The repertoires that have been read, each with its file's length and time.
#[derive(Default)]
pub struct Repertoires(HashMap<Source, (Stamp, Result<Arc<Repertoire>, String>)>);

type Stamp = Option<(u64, SystemTime)>;

impl Repertoires {
    /// Those that can be read, and the cause for each of the others.
    pub fn read(
        &mut self,
        sources: &[Source],
        post: Post,
    ) -> (Vec<Arc<Repertoire>>, Vec<(Source, String)>) {
        self.0.retain(|source, (was, _)| sources.contains(source) && *was == stamp(&source.path));
        let (mut readable, mut unreadable) = (Vec::new(), Vec::new());
        for source in sources {
            let read = || (stamp(&source.path), read(source, post));
            match &self.0.entry(source.clone()).or_insert_with(read).1 {
                Ok(repertoire) => readable.push(Arc::clone(repertoire)),
                Err(cause) => unreadable.push((source.clone(), cause.clone())),
            }
        }
        self.0.retain(|_, (_, outcome)| outcome.is_ok());
        (readable, unreadable)
    }
}

fn stamp(path: &Path) -> Stamp {
    path.metadata().and_then(|file| Ok((file.len(), file.modified()?))).ok()
}

fn read(source: &Source, post: Post) -> Result<Arc<Repertoire>, String> {
    let path = source.path.clone();
    let (games, errors) = chapters(&path)
        .map_err(|cause| StorageError::Read { path: path.clone(), cause }.to_string())?;
    if !errors.is_empty() {
        post(Action::from(TrainingMessage::PartlyRead(path, errors)));
    }
    Ok(Arc::new(Repertoire::new(source.clone(), games)))
}

/// A file's games, and the errors in them.
fn chapters(path: &Path) -> io::Result<(Vec<Game>, Vec<Problem>)> {
    let (mut games, mut errors, mut moves) = (Vec::new(), Vec::new(), 0);
    for entry in reader(path)?.0 {
        let entry = entry?;
        errors.extend(entry.problems.into_iter().filter(Problem::is_error));
        moves += entry.game.as_ref().map_or(0, size);
        games.extend(entry.game);
        if moves > MOST_MOVES {
            return Err(io::Error::other("a repertoire can have half a million moves at most"));
        }
    }
    if games.is_empty() {
        return Err(io::Error::other("it holds no game"));
    }
    Ok((games, errors))
}

/// How many nodes a game has.
fn size(game: &Game) -> usize {
    let (mut pending, mut count) = (vec![NodeId::ROOT], 0);
    while let Some(node) = pending.pop() {
        pending.extend(game[node].children());
        count += 1;
    }
    count
}

pub fn add_line(source: &Source, start: &Position, moves: &[Move], options: &Options, post: Post) {
    let path = source.path.clone();
    match write_line(source, start, moves, options) {
        Ok(false) => post(Action::from(TrainingMessage::LineIsKnown(path))),
        Ok(true) => {
            post(Action::Library(LibraryAction::Changed(path.clone())));
            post(Action::from(TrainingMessage::LineAdded(path)));
        }
        Err(error) => post(Action::Tell(Message::CannotSave(error.to_string()))),
    }
}

/// Whether the file lacked the line. It is read afresh, since it may have been edited.
fn write_line(
    source: &Source,
    start: &Position,
    moves: &[Move],
    options: &Options,
) -> Result<bool, StorageError> {
    let (path, mut opened) = (&source.path, Vec::new());
    if path.exists() {
        let index = Index::open(path, options)?;
        let open = |locator| library::open_at(path, locator);
        for outcome in index.rows().filter_map(|row| row.locator()).map(open) {
            match outcome {
                Err(StorageError::Refused { .. }) => {}
                outcome => opened.push(outcome?),
            }
        }
    }
    let games = opened.iter().map(|chapter| chapter.game.clone()).collect();
    let Some((index, game)) = Repertoire::new(source.clone(), games).with_line(start, moves) else {
        return Ok(false);
    };
    match opened.get(index).map(|chapter| &chapter.origin).filter(|it| !it.is_read_only()) {
        Some(origin) => library::save(origin, &game),
        None => library::append(path, &game),
    }?;
    Ok(true)
}

pub fn inspect(id: u64, repertoire: &Repertoire, rating: u32, stop: &Stop, post: Post) {
    let tell = |finding| post(Action::Training(TrainingAction::Inspected(id, finding)));
    let people = |position: &Position| {
        let moves = builtin::people(position, rating as u16).into_iter();
        moves.map(|stats| (stats.mv, stats.tally.games)).collect()
    };
    tell(Finding::Gaps(repertoire.gaps(rating, people)));
    let mut told = 0.0;
    let checked = repertoire.check(&mut Builtin::new(HASH_MB, 1), stop, |share, refuted| {
        refuted.into_iter().for_each(|it| tell(Finding::Refuted(Box::new(it))));
        if share >= told + 0.05 {
            told = share;
            tell(Finding::Checked(share));
        }
    });
    match checked {
        Ok(()) => tell(Finding::Checked(1.0)),
        Err(error) => post(Action::Tell(Message::EngineFailed(error.to_string()))),
    }
}
