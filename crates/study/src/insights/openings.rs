//! Results by colour and opening, and where each opening goes wrong.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use tabiya_core::Color;

use super::figure::Numbered;
use super::{Example, Figure, Measure, Outcome, Peers};

/// A mistake after this move is no longer put down to the opening.
const LAST_MOVE: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Results {
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    pub score: Figure,
}

impl Results {
    pub(super) fn of(measure: Measure, games: &[Numbered], peers: &Peers) -> Results {
        let counted = games.iter().filter(|(_, game)| measure.observe(game).is_some());
        let count = |outcome| counted.clone().filter(|(_, game)| game.outcome == outcome).count();
        Results {
            wins: count(Outcome::Win),
            draws: count(Outcome::Draw),
            losses: count(Outcome::Loss),
            score: Figure::of(measure, games, peers),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    pub color: Color,
    pub name: &'static str,
    pub results: Results,
    pub goes_wrong: Option<GoesWrong>,
    /// The latest first, each at its first early mistake.
    pub games: Vec<Example>,
}

/// The move at which an opening usually goes wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct GoesWrong {
    pub color: Color,
    pub move_number: u32,
    /// The move itself, if the same error recurs in the same position. Otherwise the number is the
    /// median of the games' first mistakes.
    pub san: Option<String>,
    /// In how many games.
    pub times: usize,
}

impl fmt::Display for GoesWrong {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let GoesWrong { move_number, times, .. } = self;
        let dots = if self.color == Color::White { "." } else { "..." };
        match &self.san {
            Some(san) => write!(f, "{move_number}{dots} {san} ({times} games)"),
            None => write!(f, "around move {move_number} ({times} games)"),
        }
    }
}

/// The most played first.
pub(super) fn all(games: &[Numbered], peers: &Peers) -> Vec<Opening> {
    let mut groups = BTreeMap::<_, Vec<Numbered>>::new();
    for &(index, game) in games {
        if let Some(name) = game.opening {
            groups.entry((game.color.index(), name)).or_default().push((index, game));
        }
    }
    let mut openings: Vec<_> = groups
        .into_iter()
        .map(|((color, name), games)| {
            let color = Color::ALL[color];
            let example = |&(game, played): &Numbered| {
                let first = Measure::Mistakes.mistakes(played).next();
                Example {
                    game,
                    ply: first.filter(|it| it.move_number <= LAST_MOVE).map(|it| it.ply),
                }
            };
            Opening {
                color,
                name,
                results: Results::of(Measure::Opening(color, name), &games, peers),
                goes_wrong: recurring_error(color, &games).or_else(|| usual_move(color, &games)),
                games: games.iter().rev().map(example).collect(),
            }
        })
        .collect();
    openings.sort_by_key(|opening| Reverse(opening.games.len()));
    openings
}

/// Of the errors that were made in more than one game, the one that has cost most.
fn recurring_error(color: Color, games: &[Numbered]) -> Option<GoesWrong> {
    let mut made = BTreeMap::<_, (usize, f32)>::new();
    let errors = games.iter().flat_map(|(_, game)| &game.analysis).flat_map(|it| &it.errors);
    for error in errors.filter(|error| error.move_number <= LAST_MOVE) {
        let (times, loss) =
            made.entry((error.move_number, error.position, &error.san)).or_default();
        (*times, *loss) = (*times + 1, *loss + error.loss);
    }
    let recurring = made.into_iter().filter(|(_, (times, _))| *times > 1);
    let ((move_number, _, san), (times, _)) = recurring.max_by(|a, b| a.1.1.total_cmp(&b.1.1))?;
    Some(GoesWrong { color, move_number, san: Some(san.clone()), times })
}

fn usual_move(color: Color, games: &[Numbered]) -> Option<GoesWrong> {
    let firsts = games.iter().filter_map(|(_, game)| Measure::Mistakes.mistakes(game).next());
    let mut numbers: Vec<_> =
        firsts.map(|it| it.move_number).filter(|&it| it <= LAST_MOVE).collect();
    numbers.sort_unstable();
    let times = numbers.len();
    (times > 1).then(|| GoesWrong {
        color,
        move_number: numbers[(times - 1) / 2],
        san: None,
        times,
    })
}
