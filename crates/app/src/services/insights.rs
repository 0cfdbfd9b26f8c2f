//! The thread that reads the user's games and sums them up.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tabiya_ai::Stop;
use tabiya_core::Color;
use tabiya_core::pgn::Charset;
use tabiya_library::index::{Index, Options};
use tabiya_library::search::{self, Player};
use tabiya_library::{Locator, Names, Reviews, StorageError};
use tabiya_study::insights::{Collection, FEWEST_GAMES, Insights, Peers};

use super::Mailbox;
use super::worker::Worker;
use crate::model::Action;
use crate::model::insights::{InsightsAction, InsightsTask, Question, Report, Work};
use crate::model::settings::DEFAULT_NAME;
use crate::model::terms::TABIYA;

pub struct Reporter {
    /// For the latest task.
    stop: Stop,
    worker: Worker<(InsightsTask, Stop)>,
}

impl Reporter {
    pub fn new(cache: PathBuf, mailbox: Mailbox) -> Reporter {
        let worker = Worker::start(move |tasks| {
            let mut games = Games::default();
            for (task, stop) in tasks {
                answer(&task, &mut games, &cache, &stop, &mailbox);
            }
        });
        Reporter { stop: Stop::default(), worker }
    }

    pub fn start(&mut self, task: InsightsTask) {
        std::mem::take(&mut self.stop).stop();
        self.worker.send((task, self.stop.clone()));
    }
}

impl Drop for Reporter {
    fn drop(&mut self) {
        self.stop.stop();
    }
}

fn answer(task: &InsightsTask, games: &mut Games, cache: &Path, stop: &Stop, mailbox: &Mailbox) {
    let post = |report, work| {
        mailbox.post(Action::Insights(InsightsAction::Answered(task.id, report, work)));
    };
    if !games.is_current(task) {
        let Some(mut new) = Games::read(task, cache, stop) else { return };
        new.collection.inherit(games.collection.games());
        *games = new;
    }
    let mut report = Some(games.report(&task.question));
    while let left @ 1.. = games.collection.unexplained() {
        post(report.take(), Some(Work::Explaining(left)));
        if stop.is_stopped() {
            return;
        }
        games.collection.explain_next();
    }
    post(report.or_else(|| Some(games.report(&task.question))), None);
}

/// The user's games in some files, and what they were read from.
#[derive(Default)]
struct Games {
    names: Vec<String>,
    reviews: u64,
    files: Vec<(PathBuf, Option<Charset>)>,
    indexes: Vec<Index>,
    collection: Collection,
    places: Vec<(Arc<PathBuf>, Locator)>,
    /// By a game's identity, the first file that has it.
    homes: HashMap<u64, Arc<PathBuf>>,
    regulars: Vec<Player>,
    problems: Vec<String>,
}

impl Games {
    fn is_current(&self, InsightsTask { question, reviews, .. }: &InsightsTask) -> bool {
        let indexed = self.indexes.iter().map(Index::path);
        (&self.names, &self.files, self.reviews) == (&question.names, &question.files, *reviews)
            && self.problems.is_empty()
            && self.files.iter().map(|(path, _)| path).filter(|path| path.exists()).eq(indexed)
            && self.indexes.iter().all(Index::is_current)
    }

    /// `None` if it is stopped.
    fn read(task: &InsightsTask, cache: &Path, stop: &Stop) -> Option<Games> {
        let Question { my_games, files, names, .. } = &task.question;
        let (names, files) = (names.clone(), files.clone());
        let mut games = Games { names, files, reviews: task.reviews, ..Games::default() };
        for (path, charset) in &task.question.files {
            // My games comes into being with the first game.
            if path != my_games || path.exists() {
                let options =
                    Options { charset: *charset, ..Options::with_cache(cache.to_owned()) };
                let added = games.add(path, path == my_games, &options, stop);
                games.problems.extend(added.err().map(|error| error.to_string()));
            }
        }
        (!stop.is_stopped()).then_some(games)
    }

    fn add(
        &mut self,
        path: &Path,
        is_my_games: bool,
        options: &Options,
        stop: &Stop,
    ) -> Result<(), StorageError> {
        let index = Index::open_with(path, options, stop, &mut |_, _| {})?;
        // Elsewhere, somebody called Player is a stranger.
        let mut wanted = self.names.clone();
        wanted.retain(|name| is_my_games || name != DEFAULT_NAME);
        let names = Names::new(&wanted);
        wanted.extend(is_my_games.then(|| TABIYA.to_owned()));
        let mut numbers = BTreeSet::new();
        for player in wanted {
            let found = index.select(&search::Filter { player, ..Default::default() }, stop)?;
            numbers.extend(found.rows_in_file_order().map(|row| row.number()));
        }

        let (home, reviews) = (Arc::new(path.to_owned()), Reviews::new(&options.cache));
        let mut texts = index.texts()?;
        let rows = numbers.into_iter().filter_map(|number| index.row(number));
        for row in rows.take_while(|_| !stop.is_stopped()) {
            let players = Color::ALL.map(|color| row.player(color));
            // Whoever played the computer here was the user, under whatever name.
            let side = names.side(players).or(match players {
                [_, TABIYA] if is_my_games && players[0] != TABIYA => Some(Color::White),
                [TABIYA, _] if is_my_games && players[1] != TABIYA => Some(Color::Black),
                _ => None,
            });
            let Some((color, locator)) = side.zip(row.locator()) else { continue };
            let Some(mut game) = texts.with_record(&row, |record| record.read().game)? else {
                continue;
            };
            reviews.fill_in(&mut game);
            // A game that has been copied to another collection counts once.
            let is_new = |identity| *self.homes.entry(identity).or_insert(home.clone()) == home;
            if self.collection.add_if(game, color, is_new) {
                self.places.push((home.clone(), locator));
            }
        }

        let is_regular = |player: &Player| {
            player.games >= FEWEST_GAMES.max(index.len() / 2)
                && player.name != TABIYA
                && names.side([&player.name, ""]).is_none()
                && self.regulars.iter().all(|known| known.name != player.name)
        };
        let regulars: Vec<_> = index.players("", 2).into_iter().filter(is_regular).collect();
        self.regulars.extend(regulars);
        self.indexes.push(index);
        Ok(())
    }

    fn report(&self, &Question { filter, .. }: &Question) -> Arc<Report> {
        let games = self.collection.games().to_vec();
        Arc::new(Report {
            insights: Insights::of(&games, &filter, Peers::built_in()),
            games,
            filter,
            places: self.places.clone(),
            regulars: self.regulars.clone(),
            problems: self.problems.clone(),
        })
    }
}
