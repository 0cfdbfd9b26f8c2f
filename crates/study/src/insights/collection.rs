//! Gathering a player's games, and finding reasons where they came with bare evaluations.

use std::collections::{BTreeMap, HashMap};

use jiff::civil::DateTime;
use tabiya_ai::review::Finding;
use tabiya_ai::{Builtin, Stop};
use tabiya_core::{Color, Game};

use super::{Filter, PlayedGame};

/// A reason takes a short search, so only so many games get theirs without a review.
pub const MOST_EXPLAINED: usize = 50;

#[derive(Default)]
pub struct Collection {
    filter: Filter,
    games: Vec<PlayedGame>,
    /// The latest games that lack reasons, by their time and their place in `games`.
    unexplained: BTreeMap<(Option<DateTime>, usize), Game>,
}

impl Collection {
    /// Takes only the games that pass `filter`.
    pub fn new(filter: Filter) -> Collection {
        Collection { filter, ..Collection::default() }
    }

    /// Tells whether the game counts, which takes a result.
    pub fn add(&mut self, game: Game, color: Color) -> bool {
        self.add_if(game, color, |_| true)
    }

    /// The same, if `is_new` takes its [`identity`](PlayedGame::identity).
    pub fn add_if(&mut self, game: Game, color: Color, is_new: impl FnOnce(u64) -> bool) -> bool {
        let played =
            PlayedGame::of(&game, color).filter(|it| self.filter.passes(it) && is_new(it.identity));
        let Some(played) = played else { return false };
        if played.analysis.as_ref().is_some_and(|analysis| !analysis.has_reasons) {
            self.unexplained.insert((played.when, self.games.len()), game);
            if self.unexplained.len() > MOST_EXPLAINED {
                self.unexplained.pop_first();
            }
        }
        self.games.push(played);
        true
    }

    /// In the order in which they were added.
    pub fn games(&self) -> &[PlayedGame] {
        &self.games
    }

    /// Takes over the reasons that were found for the same games before.
    pub fn inherit(&mut self, earlier: &[PlayedGame]) {
        let known: HashMap<_, _> =
            earlier.iter().filter_map(|it| Some((it.identity, it.analysis.as_ref()?))).collect();
        self.unexplained.retain(|&(_, index), _| {
            let game = &mut self.games[index];
            let (Some(ours), Some(&theirs)) = (&mut game.analysis, known.get(&game.identity))
            else {
                return true;
            };
            if theirs.has_reasons && theirs.accuracy == ours.accuracy {
                ours.clone_from(theirs);
            }
            !ours.has_reasons
        });
    }

    /// How many more calls of [`explain_next`](Self::explain_next) have something to do.
    pub fn unexplained(&self) -> usize {
        self.unexplained.len()
    }

    /// Finds the reasons of one game's mistakes, in a fraction of a second.
    pub fn explain_next(&mut self) {
        let Some(((_, index), game)) = self.unexplained.pop_last() else { return };
        let Some(analysis) = &mut self.games[index].analysis else { return };
        let mut engine = Builtin::new(1, 1);
        for mut finding in Finding::all(&game) {
            let ply = game[finding.node].ply();
            let error = analysis.errors.iter_mut().find(|it| it.ply == ply && it.is_mistake);
            if let Some(error) = error
                && finding.explain(&game, &mut engine, &Stop::default()).is_ok()
            {
                error.reason = finding.explanation.map(|explanation| explanation.reason);
            }
        }
        analysis.has_reasons = true;
    }
}
