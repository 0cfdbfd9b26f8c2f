//! The files that are being opened, and the encodings that they are read in.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tabiya_core::pgn::Charset;
use tabiya_library::unpack::Watch;
use tabiya_library::{Locator, Opening, Origin};

use crate::model::action::DiskTask;
use crate::model::boards::Placement;
use crate::model::env::Env;

/// An opening that is quicker than this is not worth a word.
const PATIENCE: Duration = Duration::from_millis(400);

/// Which game of a file to open.
pub enum Wanted {
    First,
    Row(Locator),
    Again(Origin),
}

pub struct OpenTask {
    pub path: PathBuf,
    pub wanted: Wanted,
    pub opening: Opening,
    pub placement: Placement,
}

#[derive(Default)]
pub struct Reading {
    /// Each with the time from which it counts as slow.
    under_way: Vec<(PathBuf, Watch, Duration)>,
    /// The guesses that the user has been told of.
    named: HashSet<(PathBuf, Charset)>,
}

impl Reading {
    pub(super) fn start(
        &mut self,
        path: PathBuf,
        wanted: Wanted,
        placement: Placement,
        env: &mut Env,
    ) {
        // Paths outlive the working directory, in the settings and the recovery file.
        let path = std::path::absolute(&path).unwrap_or(path);
        let (charset, watch) = (env.settings.encoding_of(&path), Watch::default());
        if matches!(wanted, Wanted::First) {
            self.named.retain(|(named, _)| *named != path);
        }
        self.under_way.push((path.clone(), watch.clone(), env.now + PATIENCE));
        let opening = Opening { charset, watch, takes_diagrams: true };
        env.disk(DiskTask::Open(Box::new(OpenTask { path, wanted, opening, placement })));
    }

    /// Returns whether the user still wants what was read.
    pub(super) fn end(&mut self, watch: &Watch) -> bool {
        self.under_way.retain(|(_, other, _)| other != watch);
        !watch.is_cancelled()
    }

    pub(super) fn stop(&mut self) {
        self.under_way.drain(..).for_each(|(_, watch, _)| watch.cancel());
    }

    /// The file that keeps the user waiting.
    pub fn slow(&self, now: Duration) -> Option<&Path> {
        self.under_way.first().filter(|(.., due)| *due <= now).map(|(path, ..)| path.as_path())
    }

    pub fn deadline(&self, now: Duration) -> Option<Duration> {
        self.under_way.first().map(|&(.., due)| due).filter(|&due| due > now)
    }

    /// The guess at a game's encoding, once for each file: not again with every page that is turned.
    pub(super) fn new_guess(&mut self, origin: &Origin) -> Option<Charset> {
        let guess = origin.charset().filter(|_| origin.given_charset().is_none())?;
        self.named.insert((origin.path().to_owned(), guess)).then_some(guess)
    }
}
