//! New positions of a lesson's kind.

use fastrand::Rng;
use tabiya_ai::Stop;
use tabiya_ai::endgame::{Solution, Tables};
use tabiya_core::{File, Position, Role, Setup, Square};

use super::course::{Fresh, Lesson, parse, turned};

const TRIES: usize = 2000;

/// A position with the lesson's result that is about as hard, on either wing and with either
/// colour. `None` if stopped.
pub(super) fn position(
    lesson: &Lesson,
    seed: u64,
    tables: &Tables,
    stop: &Stop,
) -> Option<Position> {
    let (model, mut rng) = (lesson.position(), Rng::with_seed(seed));
    let found = match lesson.fresh {
        Fresh::Listed(fens) => rng.choice(fens).map(|fen| parse(fen)),
        Fresh::Anywhere | Fresh::Nearby => {
            let wanted = tables.solve(&model, stop)?;
            let reach = if lesson.fresh == Fresh::Anywhere { 7 } else { 2 };
            (0..TRIES).filter_map(|_| scattered(&model, reach, &mut rng)).find(|position| {
                *position != model
                    && is_quiet(position)
                    && tables.probe(position).is_some_and(|it| it.wdl() == wanted.outcome.wdl())
                    && tables.solution(position).is_some_and(|it| is_as_hard(&it, &wanted))
            })
        }
    };
    Some(turned(&found.unwrap_or(model), rng.bool(), rng.bool()))
}

/// Slides the whole position sideways, unless a pawn near the edge is its point, and then moves
/// each piece but the pawns by up to `reach` squares. Bishops keep their colour.
fn scattered(model: &Position, reach: i8, rng: &mut Rng) -> Option<Position> {
    let pawns = model.by_role(Role::Pawn);
    let is_central = |pawn: Square| (File::C..=File::F).contains(&pawn.file());
    let slides = !pawns.is_empty() && pawns.into_iter().all(is_central);
    let (slide, reach) = (if slides { rng.i8(-2..=2) } else { 0 }, rng.i8(1..=reach));
    let mut setup = Setup { turn: model.turn(), ..Setup::empty() };
    for from in model.occupied() {
        let piece = model.piece_at(from)?;
        let reach = if piece.role == Role::Pawn { 0 } else { reach };
        let to = from.offset(slide + rng.i8(-reach..=reach), rng.i8(-reach..=reach))?;
        let keeps_color = piece.role != Role::Bishop || to.is_light() == from.is_light();
        if setup.board[to.index()].replace(piece).is_some() || !keeps_color {
            return None;
        }
    }
    setup.position().ok()
}

fn is_quiet(position: &Position) -> bool {
    position.legal_moves().into_iter().all(|mv| position.captured(mv).is_none())
}

/// The mate is about as far, and if the model has few right moves, so has this.
fn is_as_hard(solution: &Solution, model: &Solution) -> bool {
    let [moves, model_moves] = [solution, model].map(|it| it.outcome.moves_to_mate().unwrap_or(0));
    let share = |it: &Solution| it.keeping().count() as f32 / it.moves.len().max(1) as f32;
    solution.moves.len() > 1
        && moves.abs_diff(model_moves) <= 4
        && share(solution) <= share(model) + 0.25
}
