//! The Insights section: which games are asked about, and the latest answer.

use std::path::PathBuf;
use std::sync::Arc;

use tabiya_core::pgn::Charset;
use tabiya_library::Locator;
use tabiya_library::search::Player;
use tabiya_study::insights::{self, Example, Filter, PlayedGame};

use super::boards::Placement;
use super::env::Env;
use super::library::LibraryAction;
use super::{Action, Effect};

#[derive(Default)]
pub struct Insights {
    filter: Filter,
    /// The one file that counts, if not all do.
    source: Option<PathBuf>,
    /// With its id.
    asked: Option<(u64, Question)>,
    /// The files or their reviews may have changed since.
    is_stale: bool,
    reviews_seen: u64,
    work: Option<Work>,
    report: Option<Arc<Report>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub my_games: PathBuf,
    /// Each with the encoding that the user chose for it.
    pub files: Vec<(PathBuf, Option<Charset>)>,
    pub names: Vec<String>,
    pub filter: Filter,
}

/// What is being done for the question.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Work {
    Reading,
    /// Looking for the reasons of mistakes, with so many games to go.
    Explaining(usize),
}

pub struct Report {
    /// The user's finished games, whatever the filter.
    pub games: Vec<PlayedGame>,
    /// Where each of them is.
    pub places: Vec<(Arc<PathBuf>, Locator)>,
    pub filter: Filter,
    pub insights: insights::Insights,
    /// Those who play most of some file's games, and so may be the user.
    pub regulars: Vec<Player>,
    /// Why some games could not be read.
    pub problems: Vec<String>,
}

pub enum InsightsAction {
    Filter(Filter),
    Source(Option<PathBuf>),
    AddName(String),
    RemoveName(String),
    Open(Example),
    /// With the question's id, and what is left to do.
    Answered(u64, Option<Arc<Report>>, Option<Work>),
}

pub struct InsightsTask {
    pub id: u64,
    pub question: Question,
    /// Grows when games have been reviewed.
    pub reviews: u64,
}

impl Insights {
    pub fn filter(&self) -> Filter {
        self.filter
    }

    pub fn source(&self) -> Option<&PathBuf> {
        self.source.as_ref()
    }

    pub fn question(&self) -> Option<&Question> {
        self.asked.as_ref().map(|(_, question)| question)
    }

    pub fn work(&self) -> Option<Work> {
        self.work
    }

    /// It may answer an earlier question.
    pub fn report(&self) -> Option<&Arc<Report>> {
        self.report.as_ref()
    }

    /// Has the files looked at again, now or when the section is next on screen.
    pub(super) fn refresh(&mut self) {
        self.is_stale = true;
    }

    pub(super) fn update(&mut self, action: InsightsAction, env: &mut Env) {
        match action {
            InsightsAction::Filter(filter) => self.filter = filter,
            InsightsAction::Source(source) => self.source = source,
            InsightsAction::AddName(name) => env.settings.add_name(&name),
            InsightsAction::RemoveName(name) => env.settings.other_names.retain(|it| *it != name),
            InsightsAction::Open(Example { game, ply }) => {
                if let Some((path, locator)) =
                    self.report.as_ref().and_then(|it| it.places.get(game))
                {
                    let (path, ply) = (path.to_path_buf(), ply.unwrap_or(0));
                    env.then(Action::Library(LibraryAction::Open(
                        path,
                        *locator,
                        ply,
                        Placement::NewTab,
                    )));
                }
            }
            InsightsAction::Answered(id, report, work) => {
                if self.asked.as_ref().is_some_and(|&(asked, _)| asked == id) {
                    (self.report, self.work) = (report.or(self.report.take()), work);
                }
            }
        }
    }

    /// Keeps the answer up to date while the section is on screen. `collections` starts with My games.
    pub(super) fn settle(&mut self, collections: Vec<PathBuf>, reviews: u64, env: &mut Env) {
        self.source.take_if(|source| !collections.contains(source));
        let files = collections.iter().filter(|&path| self.source().is_none_or(|it| it == path));
        let question = Question {
            my_games: collections[0].clone(),
            files: files.map(|path| (path.clone(), env.settings.encoding_of(path))).collect(),
            names: env.settings.names(),
            filter: self.filter,
        };
        // News waits for the work in hand, which in a long run of reviews would else never end.
        let has_news = (self.is_stale || reviews != self.reviews_seen) && self.work.is_none();
        if has_news || self.question() != Some(&question) {
            let id = self.asked.as_ref().map_or(0, |(id, _)| id + 1);
            self.asked = Some((id, question.clone()));
            (self.is_stale, self.reviews_seen, self.work) = (false, reviews, Some(Work::Reading));
            env.effect(Effect::Insights(Box::new(InsightsTask { id, question, reviews })));
        }
    }
}
