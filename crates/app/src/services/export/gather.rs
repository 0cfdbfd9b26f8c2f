//! Reads the games to export, and finds the problems in them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use tabiya_ai::Stop;
use tabiya_core::{Color, Game};
use tabiya_diagram::{ExportError, Games, MAX_GAMES, problem};
use tabiya_library::Reviews;
use tabiya_study::mistake::Mistake;

use super::Outcome;
use crate::model::export::{Contents, Material, ProblemSet, ProblemSource};

/// How many players' mistakes are on offer: those who made the most.
const MOST_PLAYERS: usize = 12;

pub fn material(material: Material, reviews: &Reviews, stop: &Stop) -> Outcome<Contents> {
    match material {
        Material::Games(_, picked) if picked.numbers.len() > MAX_GAMES => {
            Err(format!("{}; select or filter some", ExportError::TOO_MANY_GAMES).into())
        }
        Material::Games(_, picked) => {
            let read = picked.rows().map(|row| {
                let entry = row.read()?;
                let cause = entry.problems.iter().find(|problem| problem.is_error());
                let cause = cause.map(|it| format!(": {} (line {})", it.message, it.line));
                let refusal = || format!("a game cannot be read{}", cause.unwrap_or_default());
                Ok(entry.game.ok_or_else(refusal)?)
            });
            games(read, reviews, stop)
        }
        Material::Repertoire(repertoire) => {
            games(repertoire.chapters().iter().map(|it| Ok(it.game.clone())), reviews, stop)
        }
        Material::Mistakes(mistakes) => {
            let problems = mistakes.iter().map(problem_of).collect();
            let set = ProblemSet { source: ProblemSource::OwnMistakes, problems };
            Ok(Contents { problem_sets: not_empty([set]), ..Contents::default() })
        }
        Material::Puzzles(_) => Ok(Contents::default()),
    }
}

pub fn games(
    read: impl IntoIterator<Item = Outcome<Game>>,
    reviews: &Reviews,
    stop: &Stop,
) -> Outcome<Contents> {
    let (mut games, mut marked) = (Games::default(), Vec::new());
    // With their reviews the games may be more than one file holds.
    let (mut reviewed, mut has_reviews) = (Some(Games::default()), false);
    let mut mistakes = BTreeMap::<String, Vec<Game>>::new();
    for game in read {
        if stop.is_stopped() {
            return Err(ExportError::Cancelled.into());
        }
        let mut game = game?;
        games.push(game.clone())?;
        marked.extend(problem::in_game(&game));
        has_reviews |= reviews.fill_in(&mut game);
        for color in Color::ALL {
            let side = color.to_string();
            let made = mistakes.entry(game.tags().get(&side).unwrap_or(&side).into()).or_default();
            made.extend(Mistake::all(&game, color, None).iter().map(problem_of));
        }
        reviewed.take_if(|reviewed| reviewed.push(game).is_err());
    }
    if games.as_slice().is_empty() {
        return Err(ExportError::Empty.into());
    }
    let mut mistakes = Vec::from_iter(mistakes);
    mistakes.sort_by_key(|(_, problems)| Reverse(problems.len()));
    let mistakes = (mistakes.into_iter().take(MOST_PLAYERS)).map(|(player, problems)| ProblemSet {
        source: ProblemSource::MistakesOf(player),
        problems,
    });
    let marked = ProblemSet { source: ProblemSource::Marked, problems: marked };
    let problem_sets = not_empty([marked].into_iter().chain(mistakes));
    Ok(Contents { games, reviewed: reviewed.filter(|_| has_reviews), picture: None, problem_sets })
}

fn not_empty(sets: impl IntoIterator<Item = ProblemSet>) -> Vec<ProblemSet> {
    sets.into_iter().filter(|set| !set.problems.is_empty()).collect()
}

fn problem_of(mistake: &Mistake) -> Game {
    let Mistake { game, text, .. } = mistake;
    problem::of_mistake(mistake.position(), mistake.played(), mistake.better(), &game.title, text)
}
