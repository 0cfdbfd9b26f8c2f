//! Makes the file of an order, whole or not at all.

use tabiya_core::Game;
use tabiya_diagram::{ExportError, Exported, Games, Options, PNG_PIXELS, Progress, problem};
use tabiya_study::puzzle::{Puzzle, Puzzles, Theme};

use super::Outcome;
use crate::model::export::{Kind, Order, Stage};

pub fn file(order: &Order, look: Options, progress: Progress) -> Outcome<Stage> {
    let path = std::path::absolute(&order.path)?;
    if !order.replace && path.is_file() {
        return Ok(Stage::Exists(path));
    }
    let exported = make(order, look, progress)?;
    progress(1.0).continue_value().ok_or(ExportError::Cancelled)?;
    tabiya_library::write_atomically(&path, &exported.bytes)?;
    Ok(Stage::Written(path, exported.warning()))
}

fn make(order: &Order, look: Options, progress: Progress) -> Outcome<Exported> {
    let Order { contents, choices, .. } = order;
    let mut options = Options { title: choices.title.clone(), diagrams: choices.diagrams, ..look };
    Ok(match (choices.kind, &contents.picture) {
        (Kind::Picture, Some((picture, caption))) => Exported::from(match choices.vector {
            true => picture.svg(caption)?.into_bytes(),
            false => picture.png(PNG_PIXELS)?,
        }),
        (Kind::Worksheet, _) => {
            if let (Some((_, Some(theme))), "") = (choices.puzzles, options.title.trim()) {
                options.title = theme.to_string();
            }
            let mut sheet = Games::default();
            problems(order).into_iter().try_for_each(|problem| sheet.push(problem))?;
            sheet.worksheet(&options, progress)?
        }
        _ => {
            let reviewed = contents.reviewed.as_ref().filter(|_| choices.with_reviews);
            options.bottom = choices.bottom;
            reviewed.unwrap_or(&contents.games).export(choices.format(), &options, progress)?
        }
    })
}

fn problems(Order { contents, choices, seed, .. }: &Order) -> Vec<Game> {
    if let Some((rating, theme)) = choices.puzzles {
        return puzzles(rating, theme, choices.most_problems, *seed);
    }
    let set = contents.problem_sets.get(choices.problem_set);
    set.iter().flat_map(|set| &set.problems).take(choices.most_problems).cloned().collect()
}

/// Different built-in puzzles near `rating`, the easiest first.
fn puzzles(rating: u16, theme: Option<Theme>, count: usize, seed: u64) -> Vec<Game> {
    let (mut chosen, mut random) = (Vec::<Puzzle>::new(), fastrand::Rng::with_seed(seed));
    while chosen.len() < count
        && let Some(puzzle) =
            Puzzles::built_in().choose(rating, theme, &mut random, |it| !chosen.contains(it))
    {
        chosen.push(puzzle);
    }
    chosen.sort_by_key(|puzzle| puzzle.rating);
    let problem_of =
        |it: &Puzzle| problem::new(it.position(), it.solution(), &format!("Rated {}", it.rating));
    chosen.iter().map(problem_of).collect()
}
