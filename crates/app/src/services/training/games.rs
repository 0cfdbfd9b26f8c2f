//! The user's own games: what they give to train, and the way back to one.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tabiya_ai::Stop;
use tabiya_ai::review::is_reviewed;
use tabiya_core::GameResult;
use tabiya_library::index::{Index, Options};
use tabiya_library::search::Filter;
use tabiya_library::unpack::Watch;
use tabiya_library::{self as library, Opened, Reviews, StorageError};
use tabiya_study::history::Event;
use tabiya_study::mistake::{GameLink, Mistake};
use tabiya_study::repertoire::Repertoire;

use super::Post;
use crate::model::Action;
use crate::model::boards::Placement;
use crate::model::files::FileAction;
use crate::model::training::{Scan, TrainingAction, TrainingMessage, users_side};

/// Remembers what it has looked through, so that only a change costs anything.
#[derive(Default)]
pub struct Scanner {
    done: HashMap<PathBuf, Index>,
    /// The names, the repertoires and the count of reviews that those were looked through with.
    grounds: (Vec<String>, Vec<Arc<Repertoire>>, u64),
}

impl Scanner {
    /// A file that cannot be read is passed over: the Games section says what is wrong with it.
    pub fn scan(&mut self, scan: &Scan, options: &Options, post: Post) {
        let grounds = (scan.settings.names(), scan.repertoires.clone(), scan.reviews);
        self.done.retain(|_, index| grounds == self.grounds && index.is_current());
        self.grounds = grounds;
        // Without a name, no game of the other files can be the user's.
        let count = if self.grounds.0.is_empty() { 1 } else { scan.files.len() };
        for (number, path) in scan.files.iter().enumerate().take(count) {
            if !self.done.contains_key(path)
                && let Ok(index) = Index::open(path, options)
                && let Ok(events) = events(&index, number == 0, scan, options)
            {
                post(Action::Training(TrainingAction::Scanned(events)));
                self.done.insert(path.clone(), index);
            }
        }
    }
}

/// The oldest game's come first.
fn events(
    index: &Index,
    is_my_games: bool,
    scan: &Scan,
    options: &Options,
) -> Result<Vec<Event>, StorageError> {
    // An empty name stands for everybody.
    let names = if is_my_games { vec![String::new()] } else { scan.settings.names() };
    let mut numbers = Vec::new();
    for player in names {
        let selection = index.select(&Filter { player, ..Filter::default() }, &Stop::default())?;
        numbers.extend(selection.rows_in_file_order().map(|row| (row.date(), row.number())));
    }
    numbers.sort();
    numbers.dedup();

    let (mut texts, reviews, mut events) =
        (index.texts()?, Reviews::new(&options.cache), Vec::new());
    for row in numbers.into_iter().filter_map(|(_, number)| index.row(number)) {
        let Some(mut game) = texts.with_record(&row, |record| record.read().game)? else {
            continue;
        };
        let Some(color) = users_side(&game, &scan.settings) else { continue };
        reviews.fill_in(&mut game);
        if game.result() != GameResult::Unfinished || is_reviewed(&game) {
            let file = (!is_my_games).then(|| index.path());
            events.extend(Event::of_game(&game, color, file, &scan.repertoires));
        }
    }
    Ok(events)
}

/// Opens the game of a mistake, from where it was or from any of `files`.
pub fn open(mistake: &Mistake, files: &[PathBuf], options: &Options, post: Post) {
    let mut paths = mistake.game.file.iter().chain(files);
    let Some(opened) = paths.find_map(|path| find(mistake, path, options)) else {
        return post(Action::from(TrainingMessage::GameIsGone(mistake.game.title.clone())));
    };
    post(Action::File(FileAction::Opened(
        Watch::default(),
        Ok(Box::new(opened)),
        Placement::NewTab,
    )));
    post(Action::Training(TrainingAction::GameOpened(mistake.ply)));
}

fn find(mistake: &Mistake, path: &Path, options: &Options) -> Option<Opened> {
    let filter = Filter { position: Some(mistake.position()), ..Filter::default() };
    let selection = Index::open(path, options).ok()?.select(&filter, &Stop::default()).ok()?;
    let mut opened = selection
        .rows_in_file_order()
        .filter_map(|row| library::open_at(path, row.locator()?).ok());
    opened.find(|opened| GameLink::id_of(&opened.game) == mistake.game.id)
}
