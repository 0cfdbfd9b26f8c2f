//! What is played in a position: in a collection, in a book, or by the players built in.

mod book;
pub mod builtin;
mod prepare;

use std::cmp::Reverse;

pub use book::Book;
pub use prepare::{Line, Repertoire};
use tabiya_core::{Color, Game, GameResult, Move, NodeId, Position};

use crate::index::Section;
use crate::index::scan::{self, Exact, Slots};
use crate::parallel;
use crate::search::Selection;
use crate::tags::Date;

/// How many of the strongest games are named, and how many of the latest.
const NOTABLE: usize = 8;

/// Some games, counted. Those without a result count only among `games`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: u32,
    pub white: u32,
    pub draws: u32,
    pub black: u32,
    rated: u32,
    rating_sum: u64,
    last_year: u16,
}

impl Tally {
    /// Counts a game. The rating and the year are 0 if they are unknown.
    #[inline(always)]
    pub fn count(&mut self, result: GameResult, rating: u16, year: u16) {
        self.games += 1;
        self.white += u32::from(result == GameResult::WhiteWins);
        self.draws += u32::from(result == GameResult::Draw);
        self.black += u32::from(result == GameResult::BlackWins);
        self.rated += u32::from(rating > 0);
        self.rating_sum += u64::from(rating);
        self.last_year = self.last_year.max(year);
    }

    fn add(&mut self, other: &Tally) {
        self.games += other.games;
        self.white += other.white;
        self.draws += other.draws;
        self.black += other.black;
        self.rated += other.rated;
        self.rating_sum += other.rating_sum;
        self.last_year = self.last_year.max(other.last_year);
    }

    /// Of those who made the move.
    pub fn mean_rating(&self) -> Option<u16> {
        let rated = u64::from(self.rated);
        (self.rating_sum + rated / 2).checked_div(rated).map(|mean| mean as u16)
    }

    pub fn last_year(&self) -> Option<u16> {
        Some(self.last_year).filter(|&year| year > 0)
    }

    /// The share of the points that a side made, from 0 to 1.
    pub fn score(&self, color: Color) -> Option<f32> {
        let wins = [self.white, self.black][color.index()];
        let decided = self.white + self.draws + self.black;
        (decided > 0).then(|| (wins as f32 + self.draws as f32 / 2.0) / decided as f32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveStats {
    pub mv: Move,
    pub tally: Tally,
}

/// A game that reaches the position, and after how many half-moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Visit {
    pub number: usize,
    pub ply: usize,
}

/// A game counts once, with the move that it first played in the position.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tree {
    /// Games that end in the position count here too.
    pub total: Tally,
    /// The most played first.
    pub moves: Vec<MoveStats>,
    pub strongest: Vec<Visit>,
    pub latest: Vec<Visit>,
}

impl Tree {
    /// For a source that has no games.
    pub fn of_moves(mut moves: Vec<MoveStats>) -> Tree {
        moves.sort_by_key(|it| (Reverse(it.tally.games), it.mv.code()));
        let mut total = Tally::default();
        moves.iter().for_each(|it| total.add(&it.tally));
        Tree { total, moves, ..Tree::default() }
    }
}

impl Selection {
    pub fn explore(&self, position: &Position) -> Tree {
        let (target, sections) = (Exact::new(position), self.sections().collect::<Vec<_>>());
        let mut all = Counts::default();
        for counts in
            parallel::map(&sections, |&(it, slots)| count(it, slots, &target, position.turn()))
        {
            counts.moves.iter().for_each(|(mv, tally)| all.tally(*mv).add(tally));
            counts.strongest.games.iter().for_each(|&(key, it)| all.strongest.offer(key, || it));
            counts.latest.games.iter().for_each(|&(key, it)| all.latest.offer(key, || it));
        }
        let ended = *all.tally(None);
        let is_playable =
            |mv: &Move| position.is_legal(*mv) || (mv.is_null() && !position.is_check());
        let moves = all
            .moves
            .iter()
            .filter_map(|&(mv, tally)| Some(MoveStats { mv: mv.filter(is_playable)?, tally }));
        let mut tree = Tree::of_moves(moves.collect());
        tree.total.add(&ended);
        Tree { strongest: all.strongest.visits(), latest: all.latest.visits(), ..tree }
    }
}

/// The first move of the line through `node` that a source does not have, given a way to ask it
/// for its moves. `None` if it knows the whole line, or not even the start.
pub fn first_unknown(
    game: &Game,
    node: NodeId,
    mut moves: impl FnMut(&Position) -> Vec<MoveStats>,
) -> Option<NodeId> {
    let mut known = Some(moves(game.start())).filter(|it| !it.is_empty())?;
    game.path(game.line_end(node)).into_iter().find(|&id| {
        let is_listed = known.iter().any(|it| Some(it.mv) == game[id].mv());
        known = moves(game[id].position());
        // A move that transposes into the source's games is no novelty.
        !is_listed && known.is_empty()
    })
}

#[derive(Default)]
struct Counts {
    moves: Vec<(Option<Move>, Tally)>,
    strongest: Best,
    latest: Best,
}

impl Counts {
    fn tally(&mut self, mv: Option<Move>) -> &mut Tally {
        match self.moves.iter().position(|it| it.0 == mv) {
            Some(place) => &mut self.moves[place].1,
            None => &mut self.moves.push_mut((mv, Tally::default())).1,
        }
    }
}

fn count(section: &Section, among: &Slots, target: &Exact, turn: Color) -> Counts {
    let (segment, mut counts) = (&*section.segment, Counts::default());
    let summaries = segment.summaries();
    scan::scan(segment, among, target, |hit, slots| {
        let mut tally = *counts.tally(hit.next);
        for slot in slots {
            let summary = summaries(slot);
            let ratings = u32::from(summary.rating(turn)) + u32::from(summary.rating(!turn));
            tally.count(
                summary.result(),
                summary.rating(turn),
                Date::from_ordinal(summary.date()).0,
            );
            let visit =
                || Visit { number: section.games_before + segment.number(slot), ply: hit.ply };
            counts.strongest.offer(ratings, visit);
            counts.latest.offer(summary.date(), visit);
        }
        *counts.tally(hit.next) = tally;
    });
    counts
}

/// The games with the highest keys, and of those that tie the last in the file.
#[derive(Default)]
struct Best {
    games: Vec<(u32, Visit)>,
    /// A lower key stands no chance.
    floor: u32,
}

impl Best {
    #[inline(always)]
    fn offer(&mut self, key: u32, visit: impl FnOnce() -> Visit) {
        if key >= self.floor {
            self.insert((key, visit()));
        }
    }

    fn insert(&mut self, game: (u32, Visit)) {
        if self.games.get(NOTABLE - 1).is_none_or(|&last| last < game) {
            self.games.insert(self.games.partition_point(|&it| it > game), game);
            self.games.truncate(NOTABLE);
            self.floor = self.games.get(NOTABLE - 1).map_or(0, |last| last.0);
        }
    }

    fn visits(&self) -> Vec<Visit> {
        self.games.iter().map(|game| game.1).collect()
    }
}
