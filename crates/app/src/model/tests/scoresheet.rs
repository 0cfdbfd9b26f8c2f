use tabiya_core::NodeId;

use super::*;
use crate::model::board::scoresheet::Correction::{self, Insert, Replace};
use crate::model::typed;

/// Returns the text that is left, and the reader's remark.
fn enter(table: &mut Table, text: &str) -> (String, String) {
    let typed = typed::read(table.document().position(), false, text);
    table.on_board(BoardAction::Enter(Box::new(typed.game)));
    (typed.rest, typed.remark.unwrap_or_default())
}

fn blank() -> Table {
    let mut table = Table::new();
    table.boards(BoardsAction::NewTab);
    table
}

/// Starts to correct the main line's half-move of this number, from 1.
fn correcting(game: &str, kind: Correction, ply: usize) -> Table {
    let mut table = Table::analysing(game);
    let node = table.document().game().main_line().nth(ply - 1).unwrap();
    table.on_board(BoardAction::Correct(kind, node));
    table
}

fn eco(table: &Table) -> Option<&str> {
    table.document().game().tags().get("ECO")
}

#[test]
fn many_moves_go_in_at_once_with_their_glyphs_result_and_opening() {
    let mut table = blank();
    assert_eq!(enter(&mut table, "e4 e5 Nf3"), Default::default());
    assert_eq!(enter(&mut table, "Nc6, 3.Bb5!? (3. Bc4) a6 {Morphy} 1/2-1/2"), Default::default());
    assert_eq!(table.movetext(), "1. e4 e5 2. Nf3 Nc6 3. Bb5 $5 (3. Bc4) 3... a6 {Morphy} 1/2-1/2");
    assert_eq!(eco(&table), Some("C70"));
    table.on_board(BoardAction::Undo);
    assert_eq!((&*table.movetext(), eco(&table)), ("1. e4 e5 2. Nf3 *", Some("C40")));
}

#[test]
fn a_mistake_keeps_the_moves_before_it_and_hands_back_the_rest() {
    let mut table = blank();
    let (rest, remark) = enter(&mut table, "1. e4 {très} e5 2. Nf4 Nc6 1-0");
    assert_eq!((&*rest, &*table.movetext()), ("Nf4 Nc6 1-0", "1. e4 {très} 1... e5 *"));
    assert!(remark.starts_with("2. Nf4 is illegal"), "{remark}");
    for wrong in ["Nf3 (Nf4) Nc6", "Nf3 {never closed", "hello there"] {
        assert_eq!(enter(&mut table, wrong).0, wrong);
        assert_eq!(table.movetext(), "1. e4 {très} 1... e5 *");
    }
    assert!(enter(&mut table, "Sf3 Sc6 Lb5").1.contains("German"));
    assert!(table.movetext().ends_with("2. Nf3 Nc6 3. Bb5 *"));
}

#[test]
fn a_result_that_was_filled_in_first_does_not_end_the_game_early() {
    let mut table = blank();
    table.on_board(BoardAction::Edit(Edit::Tags(Vec::new(), Some(GameResult::WhiteWins))));
    table.play("d4 d5");
    enter(&mut table, "c4 e6");
    assert_eq!(table.movetext(), "1. d4 d5 2. c4 e6 1-0");
}

#[test]
fn an_opening_code_that_came_with_the_game_is_left_alone() {
    for tags in ["[ECO \"A00\"]", ""] {
        let mut table = Table::analysing(&format!("{tags} 1. e4 c5"));
        table.play("Nf3 d6");
        assert_eq!(eco(&table), (!tags.is_empty()).then_some("A00"));
    }
}

#[test]
fn a_replaced_move_keeps_the_rest_with_its_notes_and_is_one_step_of_undo() {
    let game = "1. e4 e5 (1... c5) 2. Nf3 {Here} 2... Nc6 (2... d6 3. d4) 3. Bb5 $1 1-0";
    let mut table = correcting(game, Replace, 2);
    table.play("e6");
    assert_eq!(table.movetext(), game.replace("e5", "e6"));
    assert_eq!((table.document().node().ply(), table.board().correction()), (2, None));
    table.on_board(BoardAction::Undo);
    assert_eq!(table.movetext(), game);

    let mut table = correcting(game, Replace, 3);
    enter(&mut table, "Nc3 Nf6");
    assert_eq!(table.movetext(), game.replace("Nf3", "Nc3").replace("Nc6", "Nf6"));
    let mut table = correcting(game, Replace, 3);
    table.play("Nf3");
    assert_eq!((&*table.movetext(), table.document().node().ply()), (game, 3));
}

#[test]
fn later_moves_are_read_as_the_scoresheet_spells_them() {
    let mut table = correcting("1. Nf3 a6 2. Ng5 b6 3. Ne4 c6", Replace, 3);
    table.play("Nc3");
    assert_eq!(table.movetext(), "1. Nf3 a6 2. Nc3 b6 3. Ne4 c6 *");
    let mut table = correcting("1. Nf3 a6 2. h3 b6 3. d3 c6 4. Nc3 d6 5. Nd2", Replace, 7);
    table.play("h4");
    assert!(table.movetext().ends_with("4. h4 d6 5. Nfd2 *"), "{}", table.movetext());
}

#[test]
fn what_no_longer_fits_stays_as_a_variation() {
    let mut table = correcting("1. e4 e5 2. Nf3 Nc6 3. Bb5 (3. Nc3) a6", Replace, 1);
    table.play("d4");
    assert_eq!(
        table.movetext(),
        "1. d4 (1. e4 e5 2. Nf3 Nc6 3. Bb5 (3. Nc3) 3... a6) 1... e5 2. Nf3 Nc6 *"
    );
    assert!(table.notices().starts_with("3.\u{a0}Bb5 is no longer legal"), "{}", table.notices());
}

#[test]
fn an_insertion_waits_for_both_moves_and_can_be_given_up() {
    let game = "1. Nf3 Nf6 2. e4 e5 *";
    let mut table = correcting(game, Insert, 3);
    table.play("Nc3");
    table.on_board(BoardAction::StopCorrecting);
    assert_eq!((&*table.movetext(), table.board().correction()), (game, None));

    table.on_board(BoardAction::Correct(Insert, table.document().cursor()));
    table.play("Nc3 Nc6");
    assert_eq!(table.movetext(), "1. Nf3 Nf6 2. Nc3 Nc6 3. e4 e5 *");
    table.on_board(BoardAction::Undo);
    assert_eq!(table.movetext(), game);

    let mut table = correcting(game, Insert, 1);
    table.play("Nf3");
    enter(&mut table, "Nf6 Ng1 Ng8");
    assert_eq!(table.movetext(), "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. e4 e5 *");
}

#[test]
fn going_elsewhere_ends_a_correction() {
    let mut table = correcting("1. e4 e5", Replace, 1);
    table.step(Step::Forward, 1);
    table.step(Step::Back, 1);
    table.play("d4");
    assert_eq!(table.movetext(), "1. e4 (1. d4) 1... e5 *");
}

#[test]
fn no_correction_loses_a_comment_or_leaves_a_game_that_cannot_be_read() {
    fn random_move(
        position: &tabiya_core::Position,
        random: &mut fastrand::Rng,
    ) -> Option<tabiya_core::Move> {
        random.choice(position.legal_moves().to_vec())
    }
    for seed in 0..200 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (mut game, mut nodes) = (tabiya_core::Game::default(), vec![NodeId::ROOT]);
        for number in 0..12 {
            let at = nodes
                [if random.u8(..4) == 0 { random.usize(..nodes.len()) } else { nodes.len() - 1 }];
            let Some(mv) = random_move(game[at].position(), random) else { break };
            let node = *nodes.push_mut(game.play(at, mv).unwrap());
            game.notes_mut(node).comment += &format!("<{number}>");
        }
        let (target, before) = (nodes[random.usize(1..nodes.len())], pgn::write(&game));
        let mut moves = tabiya_core::Game::new(*game[game[target].parent().unwrap()].position());
        for _ in 0..random.usize(1..4) {
            let end = moves.line_end(NodeId::ROOT);
            random_move(moves[end].position(), random).map(|mv| moves.play(end, mv));
        }
        crate::model::splice::splice(&mut game, target, &moves, random.bool());
        let after = pgn::write(&game);
        for mark in (0..12).map(|number| format!("<{number}>")) {
            assert_eq!(after.contains(&mark), before.contains(&mark), "{before}{after}");
        }
        assert_eq!(pgn::read_str(&after)[0].game.as_ref(), Some(&game), "seed {seed}");
    }
}
