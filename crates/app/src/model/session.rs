//! Where the user is, for the next start. Field names are the stored format.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tabiya_core::{Color, Game, GameResult, NodeId};

use super::Model;
use super::document::{Document, Link, Revision, Step};
use super::play::{COUNTDOWN, Phase, Play};
use super::terms::Terms;
use tabiya_library::Origin;

#[derive(Serialize, Deserialize)]
pub struct Session {
    document: Sheet,
    /// Games on their way to "My games".
    shelf: Vec<Sheet>,
    black_at_bottom: bool,
    play: Option<Sitting>,
    finished_terms: Option<Terms>,
}

/// A document.
#[derive(Serialize, Deserialize)]
struct Sheet {
    #[serde(with = "as_pgn")]
    game: Game,
    cursor: Route,
    edited: bool,
    played: bool,
    file: Option<Copy>,
    kept: Option<Copy>,
}

#[derive(Serialize, Deserialize)]
struct Copy {
    origin: Origin,
    up_to_date: bool,
}

/// A game being played.
#[derive(Serialize, Deserialize)]
struct Sitting {
    terms: Terms,
    live: Route,
    over: bool,
    rated: bool,
    /// White's and Black's time.
    milliseconds: Option<[u64; 2]>,
}

/// The way to a node: which child to take at each step. Node ids do not outlive the process.
#[derive(Serialize, Deserialize)]
struct Route(Vec<usize>);

impl Route {
    fn to(game: &Game, node: NodeId) -> Route {
        let turn = |node: NodeId| {
            game[game[node].parent()?].children().iter().position(|&child| child == node)
        };
        Route(game.path(node).into_iter().filter_map(turn).collect())
    }

    fn follow(&self, game: &Game) -> NodeId {
        let mut node = NodeId::ROOT;
        for &turn in &self.0 {
            let Some(&child) = game[node].children().get(turn) else { break };
            node = child;
        }
        node
    }
}

impl Sheet {
    fn of(document: &Document) -> Sheet {
        // JSON cannot hold a path that is not Unicode; the game matters more than its address.
        let copy = |link: Option<&Link>| {
            let origin = link?.origin.clone();
            origin.path().to_str()?;
            Some(Copy { origin, up_to_date: document.matches(link) })
        };
        Sheet {
            game: document.game().clone(),
            cursor: Route::to(document.game(), document.cursor()),
            edited: document.is_edited(),
            played: document.played,
            file: copy(document.file.as_ref()),
            kept: copy(document.kept.as_ref()),
        }
    }
}

impl Model {
    pub fn session(&self) -> Session {
        let sitting = |play: &Play| Sitting {
            terms: play.terms.clone(),
            live: Route::to(self.document.game(), play.live),
            over: play.is_over(),
            rated: play.rated,
            milliseconds: play.clock.map(|clock| {
                Color::ALL.map(|color| clock.remaining(color, self.now).as_millis() as u64)
            }),
        };
        Session {
            document: Sheet::of(&self.document),
            shelf: self.keeper.shelf.iter().map(Sheet::of).collect(),
            black_at_bottom: self.bottom == Color::Black,
            play: self.play.as_ref().map(sitting),
            finished_terms: self.finished_terms.clone(),
        }
    }

    pub(super) fn restore(&mut self, session: Session) {
        self.document = self.unfold(session.document);
        self.keeper.shelf = session.shelf.into_iter().map(|sheet| self.unfold(sheet)).collect();
        self.bottom = if session.black_at_bottom { Color::Black } else { Color::White };
        self.finished_terms = session.finished_terms;
        self.play = session.play.map(|sitting| self.sit_down(sitting));
        if self.document.played && self.document.game().result() != GameResult::Unfinished {
            self.keeper.keep_soon();
        }
    }

    pub(super) fn adopt(&mut self, orphan: Session) {
        for sheet in orphan.shelf.into_iter().chain([orphan.document]) {
            let document = self.unfold(sheet);
            if document.needs_keeping() {
                self.notices.news("The game of another window is kept in My games.");
                self.keeper.shelf.push(document);
            }
        }
    }

    fn unfold(&mut self, sheet: Sheet) -> Document {
        let mut document = self.new_document(sheet.game);
        document.step(Step::To(sheet.cursor.follow(document.game())));
        if sheet.edited {
            document.mark_edited();
        }
        let current = document.revision();
        let link = |copy: Copy| Link {
            origin: copy.origin,
            revision: if copy.up_to_date { current } else { Revision::OUTDATED },
        };
        document.file = sheet.file.map(link);
        document.kept = sheet.kept.map(link);
        document.played = sheet.played;
        document
    }

    fn sit_down(&self, sitting: Sitting) -> Play {
        let mut play = Play::new(sitting.terms, sitting.live.follow(self.document.game()));
        play.rated = sitting.rated;
        play.countdown_until = Some(self.now + COUNTDOWN);
        if let (Some(clock), Some(times)) = (&mut play.clock, sitting.milliseconds) {
            for (color, time) in Color::ALL.into_iter().zip(times) {
                clock.set_remaining(color, Duration::from_millis(time));
            }
        }
        if sitting.over {
            play.phase = Phase::Over;
        } else if play.runs_by_itself() && self.document.has_moves() {
            play.phase = Phase::Paused;
        }
        play
    }
}

/// Stores a game as its PGN text, which a person can still rescue from a damaged file.
mod as_pgn {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};
    use tabiya_core::{Game, pgn};

    pub fn serialize<S: Serializer>(game: &Game, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&pgn::write(game))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Game, D::Error> {
        let entry = pgn::read_str(&String::deserialize(deserializer)?).into_iter().next();
        entry.and_then(|entry| entry.game).ok_or_else(|| D::Error::custom("the game is unreadable"))
    }
}
