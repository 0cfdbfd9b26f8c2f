//! The problems of a worksheet. Each is a game that starts at the question; its first comment sets
//! the task, its moves are the answer, and its tags say where it comes from.

use tabiya_core::{Game, Move, Nag, NodeId, Position};

use crate::heading::Heading;
use crate::notation::{line_from, move_text, nodes};

/// How far an answer follows a game from a marked position.
const ANSWER_PLIES: usize = 7;

/// `answer` is played as far as it is legal.
pub fn new(position: Position, answer: &[Move], source: &str) -> Game {
    let mut problem = from_source(position, source);
    let mut end = NodeId::ROOT;
    for &mv in answer {
        let Ok(next) = problem.play(end, mv) else { break };
        end = next;
    }
    problem
}

/// Asks for better than `played`, and gives `reason` for it with the answer.
pub fn of_mistake(
    position: Position,
    played: Move,
    better: &[Move],
    source: &str,
    reason: &str,
) -> Game {
    let mut problem = new(position, better, source);
    if let Ok(mistake) = problem.play(NodeId::ROOT, played) {
        let task = format!("Find a better move than {}", move_text(&problem, mistake, true));
        problem.notes_mut(NodeId::ROOT).comment = task;
        problem.notes_mut(mistake).toggle_nag(Nag::MISTAKE);
        problem.notes_mut(mistake).comment = reason.into();
    }
    problem
}

/// One for each position marked with `[#]` that has a move after it. With no such mark, a game
/// from a position of its own is one problem.
pub fn in_game(game: &Game) -> Vec<Game> {
    if let Some(first) = game.main_line().next().filter(|_| is_puzzle_row(game)) {
        return vec![at(game, first, usize::MAX)];
    }
    let is_marked =
        |&id: &NodeId| game[id].notes().wants_diagram() && !game[id].children().is_empty();
    let marked: Vec<_> = nodes(game).filter(is_marked).collect();
    if marked == [NodeId::ROOT] || (marked.is_empty() && !starts_as_usual(game)) {
        return vec![game.clone()];
    }
    marked.into_iter().map(|id| at(game, id, ANSWER_PLIES)).collect()
}

/// Whether `game` was read from a row of Lichess's puzzles, where the opponent moves first.
fn is_puzzle_row(game: &Game) -> bool {
    let has_no_id_column = game.tags().iter().count() == 1;
    game.orientation() == Some(!game.start().turn())
        && (game.tags().get("PuzzleId").is_some() || has_no_id_column)
}

/// Whether the game starts from the position that needs no diagram.
pub(crate) fn starts_as_usual(game: &Game) -> bool {
    game.start().hash() == Position::initial().hash()
}

/// The position at `id`, answered by the next `plies` and their alternatives.
fn at(game: &Game, id: NodeId, plies: usize) -> Game {
    let mut problem = from_source(*game[id].position(), &Heading::of(game).title);
    for &first in game[id].children() {
        let mut end = NodeId::ROOT;
        for node in line_from(game, first).take(plies).map(|id| &game[id]) {
            let Some(Ok(next)) = node.mv().map(|mv| problem.play(end, mv)) else { break };
            *problem.notes_mut(next) = node.notes().clone();
            end = next;
        }
    }
    problem
}

fn from_source(position: Position, source: &str) -> Game {
    let mut problem = Game::new(position);
    problem.tags_mut().set("Event", source).expect("Event is a tag");
    problem
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::game;

    #[test]
    fn marks_and_set_up_positions_make_problems() {
        assert!(in_game(&game("1. e4 e5 *")).is_empty());
        let study = game(r#"[FEN "7k/8/6K1/8/8/8/8/R7 w - - 0 1"] {Mate in one} 1. Ra8# *"#);
        assert_eq!(in_game(&study), std::slice::from_ref(&study));

        let row = game("a1,7k/8/6K1/8/8/8/8/R7 b - - 0 1,h8g8 a1a8,600");
        assert_eq!(in_game(&row)[0].start().fen(), "6k1/8/6K1/8/8/8/8/R7 w - - 1 2");

        let marked = game("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {[#] Oops} 4. Qxf7# {Mate [#]} 1-0");
        let [problem] = &in_game(&marked)[..] else { panic!("the last mark has no answer") };
        assert_eq!(problem.start().fullmove_number(), 4);
        assert!(problem[NodeId::ROOT].notes().is_empty(), "a comment might give it away");
        assert!(problem[problem.line_end(NodeId::ROOT)].position().is_checkmate());
    }
}
