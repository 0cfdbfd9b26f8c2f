//! Reviews that are kept outside the user's files.
//!
//! Each is a small PGN file, named after the game's moves, so it serves every copy of the game and
//! outlasts any change to the file that the game is in.

use std::fs;
use std::hash::Hasher;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tabiya_ai::review::{Depth, Review, is_reviewed, review};
use tabiya_ai::{Engine, EngineError, Stop};
use tabiya_core::{Game, NodeId, pgn};
use tempfile::NamedTempFile;
use twox_hash::XxHash64;

use crate::index::Index;
use crate::{Origin, StorageError, cache_folder, collection};

/// The tags that a review depends on.
const RATINGS: [&str; 2] = ["WhiteElo", "BlackElo"];

/// A cache: a review that is missing or damaged is made again.
#[derive(Clone, Debug)]
pub struct Reviews {
    folder: PathBuf,
}

#[derive(Debug, thiserror::Error)]
pub enum ReviewError {
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Storage(#[from] StorageError),
}

impl Reviews {
    /// Those under `cache`, which need not exist yet.
    pub fn new(cache: &Path) -> Reviews {
        Reviews { folder: cache.join("reviews") }
    }

    /// Those in the [`cache_folder`].
    pub fn in_cache() -> Reviews {
        Reviews::new(&cache_folder())
    }

    pub fn find(&self, game: &Game) -> Option<Review> {
        let text = fs::read_to_string(self.path(game)).ok()?;
        let entry = pgn::read_str(&text).pop().filter(|entry| entry.problems.is_empty())?;
        Review::carried_over(&entry.game?, game)
    }

    /// Gives `game` its kept review, unless it has one of its own. Tells whether it did.
    pub fn fill_in(&self, game: &mut Game) -> bool {
        !is_reviewed(game) && self.find(game).map(|review| review.apply(game)).is_some()
    }

    /// Whether the game has moves, and a review neither of its own nor here.
    pub fn lack(&self, game: &Game) -> bool {
        game.main_line().next().is_some() && !is_reviewed(game) && self.find(game).is_none()
    }

    /// Reviews `game` and keeps the review. False if `stop` was raised first.
    pub fn make(
        &self,
        game: &Game,
        engines: &mut [Box<dyn Engine>],
        stop: &Stop,
    ) -> Result<bool, ReviewError> {
        let mut bare = bare(game);
        let Some(review) = review(&bare, engines, Depth::Quick, stop, &|_, _| {})? else {
            return Ok(false);
        };
        review.apply(&mut bare);
        let path = self.path(game);
        save(&path, &pgn::write(&bare)).map_err(StorageError::writing(&path))?;
        Ok(true)
    }

    /// Puts the kept reviews into the file, and tells how many. The `spared` games stay as they are,
    /// and so do those that were not read without a problem.
    pub fn write_into(&self, index: &Index, spared: &[Origin]) -> Result<usize, StorageError> {
        collection::rewrite(index, |record| {
            let (origin, entry) = (Origin::of(index.path(), record), record.read());
            let is_spared = spared.iter().any(|other| other.is_same_game(&origin));
            let mut game = entry.game.filter(|_| entry.problems.is_empty() && !is_spared)?;
            self.fill_in(&mut game).then_some(game)
        })
    }

    fn path(&self, game: &Game) -> PathBuf {
        let mut hasher = XxHash64::with_seed(0);
        for node in [NodeId::ROOT].into_iter().chain(game.main_line()) {
            hasher.write(&game[node].position().key().to_le_bytes());
        }
        for rating in RATINGS.map(|name| game.tags().get(name).unwrap_or_default()) {
            hasher.write(format!("{rating}/").as_bytes());
        }
        let name = format!("{:016x}.pgn", hasher.finish());
        self.folder.join(&name[..2]).join(name)
    }
}

/// The main line and the ratings, with nothing else of the user's.
fn bare(game: &Game) -> Game {
    let mut bare = Game::new(*game.start());
    bare.set_chess960(game.is_chess960());
    for (name, rating) in game.tags().iter().filter(|(name, _)| RATINGS.contains(name)) {
        _ = bare.tags_mut().set(name, rating);
    }
    let mut moves = game.main_line().filter_map(|node| game[node].mv());
    // They were legal in `game`.
    _ = moves.try_fold(NodeId::ROOT, |at, mv| bare.play(at, mv));
    bare
}

/// Not synced: what a power cut leaves of it is no whole review, and is made again.
fn save(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    file.persist(path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use tabiya_ai::Builtin;

    use super::*;
    use crate::index::Options;

    const MOVES: &str = "1. e4 e5 2. Bc4 {Mine} (2. Nf3) Nc6 3. Qh5 Nf6 4. Qf3 Ba3 5. Nxa3 1-0";

    fn read(text: &str) -> Game {
        pgn::read_str(text).remove(0).game.unwrap()
    }

    fn engines() -> [Box<dyn Engine>; 1] {
        [Box::new(Builtin::new(1, 1))]
    }

    #[test]
    fn a_kept_review_is_the_one_that_the_game_itself_would_get() {
        let cache = tempfile::tempdir().unwrap();
        let (reviews, stop) = (Reviews::new(cache.path()), Stop::default());
        let game = read(&format!("[BlackElo \"1210\"]\n\n{MOVES}"));
        assert!(reviews.lack(&game));
        assert!(reviews.make(&game, &mut engines(), &stop).unwrap());
        assert!(!reviews.lack(&game));
        assert!(reviews.lack(&read(MOVES)), "the odds are for another rating");

        let (mut filled, mut direct) = (game.clone(), game.clone());
        assert!(reviews.fill_in(&mut filled));
        let review = review(&game, &mut engines(), Depth::Quick, &stop, &|_, _| {});
        review.unwrap().unwrap().apply(&mut direct);
        assert_eq!(pgn::write(&filled), pgn::write(&direct));
        assert!(pgn::write(&filled).contains("reason=mate"));
        assert!(!reviews.fill_in(&mut filled));
    }

    #[test]
    fn writing_keeps_the_encoding_the_line_breaks_and_every_other_byte() {
        let folder = tempfile::tempdir().unwrap();
        let (reviews, path) = (Reviews::new(folder.path()), folder.path().join("games.pgn"));
        let rest =
            b"\r\n\r\n[White \"Broken\"]\r\n\r\n1. f3 e5 2. g4 Qh4# 3. Ke9 0-1\r\n\r\n1.d4   *";
        let first = b"[White \"M\xfcller, J\xfcrgen\"]\r\n\r\n1. f3 e5 2. g4 Qh4# 0-1";
        fs::write(&path, [&first[..], rest].concat()).unwrap();
        reviews.make(&read("1. f3 e5 2. g4 Qh4#"), &mut engines(), &Stop::default()).unwrap();
        let index = || Index::open(&path, &Options::with_cache(folder.path().into())).unwrap();
        assert_eq!(reviews.write_into(&index(), &[]).unwrap(), 1);

        let bytes = fs::read(&path).unwrap();
        let text: String = bytes.iter().map(|&byte| char::from(byte)).collect();
        assert!(bytes.ends_with(rest) && text.contains("Müller") && text.contains("[%review"));
        assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());
        assert_eq!(reviews.write_into(&index(), &[]).unwrap(), 0);
    }

    #[test]
    fn a_damaged_review_or_another_games_is_lacking() {
        let cache = tempfile::tempdir().unwrap();
        let reviews = Reviews::new(cache.path());
        let (game, other) = (read("1. f3 e5 2. g4 Qh4#"), read("1. g4 e5 2. f3 Qh4#"));
        for game in [&game, &other] {
            reviews.make(game, &mut engines(), &Stop::default()).unwrap();
        }
        let [text, others] = [&game, &other].map(|it| fs::read(reviews.path(it)).unwrap());
        for damaged in [&text[..text.len() / 2], &others, b"", b"\0\xff"] {
            fs::write(reviews.path(&game), damaged).unwrap();
            assert!(reviews.lack(&game));
        }
    }
}
