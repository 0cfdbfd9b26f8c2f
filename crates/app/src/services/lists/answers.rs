//! What an index is asked: for a list, for details, for names, and by the explorer.

use std::collections::HashSet;
use std::sync::Arc;

use tabiya_ai::Stop;
use tabiya_ai::review::Summary;
use tabiya_core::{Game, NodeId, Position};
use tabiya_library::explorer::builtin::Players;
use tabiya_library::explorer::{self, Book, Repertoire, Tree};
use tabiya_library::index::{Index, Row};
use tabiya_library::search::Selection;
use tabiya_library::{Origin, Reviews, StorageError};

use super::Post;
use crate::model::library::explorer::{Answer, ExplorerAction, Question, Spot, Supply};
use crate::model::library::{Details, LibraryAction, Listing, Picked, Query};

const NAMES_OFFERED: usize = 6;

pub fn list(query: Query, stop: &Stop, post: Post) {
    let selection = query.index.select(&query.search.filter(), stop);
    let (mut order, failure) = match selection {
        _ if stop.is_stopped() => return,
        Ok(selection) => (selection.sorted(query.sort), None),
        Err(error) => (Vec::new(), Some(error.to_string())),
    };
    if let Some((_, numbers)) = &query.search.among {
        let numbers: HashSet<_> = numbers.iter().collect();
        order.retain(|number| numbers.contains(number));
    }
    post(LibraryAction::Listed(Arc::new(Listing { query, order, failure })));
}

pub fn describe(picked: &Picked, reviews: &Reviews) -> LibraryAction {
    let accuracy = |row: &Row| {
        let mut game = row.read().ok()?.game?;
        reviews.fill_in(&mut game);
        Some(Summary::of(&game)?.accuracy)
    };
    let details = picked.rows().map(|row| {
        let accuracy = accuracy(&row).unwrap_or_default();
        (row.fingerprint(), Details { opening: row.opening(), accuracy })
    });
    LibraryAction::Described(picked.path().into(), details.collect())
}

pub fn complete(index: &Index, typed: String) -> LibraryAction {
    let names = index.players(&typed, NAMES_OFFERED);
    LibraryAction::Completed(typed, names)
}

/// Keeps what stays the same from one position to the next.
#[derive(Default)]
pub struct Explorer {
    opened: Option<(Supply, Opened)>,
    /// The end of the line that was last asked about, and its first unknown move.
    followed: Option<(Spot, Option<NodeId>)>,
}

enum Opened {
    BuiltIn(Players),
    Book(Book),
    Games(Box<Selection>, Option<Arc<Repertoire>>),
}

impl Opened {
    fn of(supply: &Supply) -> Result<Opened, StorageError> {
        Ok(match supply {
            Supply::BuiltIn(players) => Opened::BuiltIn(*players),
            Supply::Book(path) => Opened::Book(Book::open(path)?),
            Supply::Games(index, search) => {
                let games = index.select(&search.filter(), &Stop::default())?;
                let repertoire = search.players_color().map(|it| Arc::new(games.repertoire(it)));
                Opened::Games(Box::new(games), repertoire)
            }
        })
    }

    fn holds(&self, origin: &Origin) -> bool {
        let Opened::Games(games, _) = self else { return false };
        let number = games.index().number_of(origin);
        number.is_some_and(|number| games.rows_in_file_order().any(|row| row.number() == number))
    }

    fn explore(&self, position: &Position) -> Result<Tree, StorageError> {
        match self {
            Opened::BuiltIn(players) => Ok(players.explore(position)),
            Opened::Book(book) => book.explore(position),
            Opened::Games(games, _) => Ok(games.explore(position)),
        }
    }
}

impl Explorer {
    pub fn answer(&mut self, question: &Question, game: &Game, stop: &Stop, post: Post) {
        let (revision, node) = question.spot;
        let answer = self.explore(&question.supply, game[node].position());
        let answer = Box::new(answer.map_err(|error| error.to_string()));
        post(LibraryAction::Explorer(ExplorerAction::Answered(answer)));

        let line = (revision, game.line_end(node));
        let unknown = match self.followed.filter(|&(followed, _)| followed == line) {
            Some((_, unknown)) => unknown,
            None => self.first_unknown(question, game, stop),
        };
        if !stop.is_stopped() {
            self.followed = Some((line, unknown));
            let unknown = unknown.map(|node| (revision, node));
            post(LibraryAction::Explorer(ExplorerAction::Unknown(unknown)));
        }
    }

    fn explore(&mut self, supply: &Supply, position: &Position) -> Result<Answer, StorageError> {
        let opened = match self.opened.take().filter(|(known, _)| known == supply) {
            Some(opened) => opened,
            None => {
                self.followed = None;
                (supply.clone(), Opened::of(supply)?)
            }
        };
        let (_, opened) = self.opened.insert(opened);
        let repertoire = if let Opened::Games(_, it) = opened { it.clone() } else { None };
        let tree = opened.explore(position)?;
        Ok(Answer { supply: supply.clone(), position: *position, tree, repertoire })
    }

    /// A game of the source would know all its own moves, so it is left out.
    fn first_unknown(&self, question: &Question, game: &Game, stop: &Stop) -> Option<NodeId> {
        let (_, opened) = self.opened.as_ref()?;
        let played =
            |node: NodeId| Some((game[game[node].parent()?].position().key(), game[node].mv()?));
        let is_among = question.origin.as_ref().is_some_and(|origin| opened.holds(origin));
        let own: HashSet<_> = game.main_line().filter(|_| is_among).filter_map(played).collect();
        explorer::first_unknown(game, question.spot.1, |position| {
            let tree = (!stop.is_stopped()).then(|| opened.explore(position).ok()).flatten();
            let mut moves = tree.unwrap_or_default().moves;
            moves.retain(|it| it.tally.games > 1 || !own.contains(&(position.key(), it.mv)));
            moves
        })
    }
}
