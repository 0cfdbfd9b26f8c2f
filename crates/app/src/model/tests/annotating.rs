use tabiya_core::{Brush, Nag, Shape, Square};

use super::*;

fn edit(table: &mut Table, edit: Edit) {
    table.on_board(BoardAction::Edit(edit));
}

#[test]
fn every_edit_is_one_step_of_undo_and_redo() {
    let mut table = Table::analysing("1. e4 e5 (1... c5) (1... e6) *");
    let game = table.document().game().clone();
    let &[e5, c5, e6] = game[game.main_line().next().unwrap()].children() else { panic!() };
    let mut states = vec![game];
    for change in [
        Edit::Shape(Shape { from: Square::G1, to: Square::F3, brush: Brush::Green }),
        Edit::Glyph(Nag::GOOD),
        Edit::Comment(e5, CommentSide::After, "Open".into()),
        Edit::Comment(e5, CommentSide::Before, "Now".into()),
        Edit::ClearShapes,
        Edit::Promote(e6),
        Edit::MakeMainLine(c5),
        Edit::Delete(e5),
        Edit::Tags(vec![("White".into(), Some("Réti".into()))], Some(GameResult::Draw)),
    ] {
        edit(&mut table, change);
        states.push(table.document().game().clone());
    }
    assert_eq!(table.movetext(), "1. e4 c5 (1... e6) 1/2-1/2");
    for state in states.iter().rev().skip(1) {
        table.on_board(BoardAction::Undo);
        assert_eq!(table.document().game(), state);
    }
    assert!(!table.document().can_undo());
    for state in &states[1..] {
        table.on_board(BoardAction::Redo);
        assert_eq!(table.document().game(), state);
    }
}

#[test]
fn typing_a_comment_is_one_step_of_undo() {
    let mut table = Table::analysing("1. e4 *");
    for text in ["B", "Be", "Best"] {
        table.comment(text);
    }
    assert_eq!(table.movetext(), "1. e4 {Best} *");
    table.on_board(BoardAction::Undo);
    assert_eq!(table.movetext(), "1. e4 *");
}

#[test]
fn a_move_on_the_analysis_board_is_a_variation_and_a_mate_sets_the_result() {
    let mut table = Table::analysing("1. f3 e5 2. g4 *");
    table.play("Qh4#");
    assert_eq!(table.result(), GameResult::BlackWins);
    table.step(Step::Back, 2);
    table.play("e4");
    assert_eq!(table.movetext(), "1. f3 e5 2. g4 (2. e4) 2... Qh4# 0-1");
    let mate = table.document().main_end();
    edit(&mut table, Edit::Delete(mate));
    assert_eq!(table.result(), GameResult::Unfinished);
}

#[test]
fn up_and_down_choose_the_line_ahead_or_cross_to_a_neighbour() {
    let mut table = Table::analysing("1. e4 (1. d4 d5) (1. c4) 1... e5 *");
    let last_move = |table: &Table| table.document().node().mv().unwrap().to();
    table.step(Step::Start, 1);
    table.step(Step::NextVariation, 1);
    table.step(Step::Forward, 2);
    assert_eq!(last_move(&table), Square::D5);
    table.step(Step::NextVariation, 1);
    assert_eq!(last_move(&table), Square::C4);
    table.step(Step::Back, 1);
    table.step(Step::Forward, 1);
    assert_eq!(last_move(&table), Square::C4, "redo returns to the line that undo left");
}

#[test]
fn a_bad_tag_changes_nothing() {
    let mut table = Table::analysing("1. e4 *");
    edit(
        &mut table,
        Edit::Tags(vec![("Two words".into(), Some("x".into()))], Some(GameResult::Draw)),
    );
    assert!(table.notices().contains("tag's name") && !table.document().can_undo());
}

#[test]
fn analysis_beyond_the_end_of_a_decided_game_is_a_variation() {
    let mut table = Table::analysing("1. e4 e5 1-0");
    let end = table.document().cursor();
    table.play("Nf3 Nc6");
    table.step(Step::To(end), 1);
    table.play("f4");
    assert_eq!(table.movetext(), "1. e4 e5 (1... e5 2. Nf3 (2. f4) 2... Nc6) 1-0");
}
