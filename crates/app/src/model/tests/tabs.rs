use std::fs;

use tabiya_ai::review::Depth;
use tabiya_core::{Brush, Shape, Square};

use super::filing::opened;
use super::*;

#[test]
fn opening_a_game_replaces_neither_the_one_in_play_nor_another_tab() {
    let mut table = Table::new();
    table.play("e4");
    for text in ["1. d4 *", "1. c4 *"] {
        table.file(FileAction::Paste(text.into()));
    }
    assert!(table.jobs.is_empty(), "the computer waits while the user is away");
    table.boards(BoardsAction::Cycle(1));
    assert_eq!(table.movetext(), "1. d4 *");
    table.boards(BoardsAction::Continue);
    table.exchange("e5");
    assert_eq!(table.movetext(), "1. e4 e5 *");
    assert!(table.my_games().is_empty(), "scratch boards stay out of My games");
}

#[test]
fn an_edit_stays_in_its_tab_and_tied_to_its_file_across_restarts() {
    let (mut table, path) = opened("1. e4 *\n\n1. d4 *\n");
    table.comment("Unsaved");
    table.file(FileAction::Paste("1. c4 *".into()));
    table.crash();
    table.open(&path);
    assert_eq!(
        (table.movetext(), table.model.boards().tabs().len()),
        ("{Unsaved} 1. e4 *".into(), 2)
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), "1. e4 *\n\n1. d4 *\n");
    table.save();
    assert!(fs::read_to_string(&path).unwrap().ends_with("{Unsaved} 1. e4 *\n\n1. d4 *\n"));
    assert!(table.my_games().is_empty());
}

#[test]
fn closing_an_edited_tab_asks_and_a_closed_tab_can_be_reopened() {
    let (mut table, path) = opened("1. e4 *\n");
    let id = table.board().id();
    table.comment("Unsaved");
    table.boards(BoardsAction::Close(id));
    assert_eq!((table.prompt(), table.board().id()), (Some(Prompt::Close(id)), id));
    table.boards(BoardsAction::Discard(id));
    assert!(table.board().is_empty());
    table.boards(BoardsAction::Reopen);
    table.file(FileAction::SaveAndClose(id));
    assert!(table.board().is_empty() && fs::read_to_string(path).unwrap().contains("Unsaved"));
}

#[test]
fn opening_the_entry_of_the_game_in_play_goes_to_that_game() {
    let mut table = Table::new();
    table.exchange("e4 e5");
    table.boards(BoardsAction::Show(Section::Games));
    table.boards(BoardsAction::Show(Section::Play));
    table.exchange("Nf3 Nc6");
    table.open(table.model.my_games().path().to_owned());
    assert_eq!(
        (table.model.section(), table.movetext()),
        (Section::Play, "1. e4 e5 2. Nf3 Nc6 *".into())
    );
}

#[test]
fn a_finished_game_moves_to_a_tab_for_its_review_which_is_stored_with_it() {
    let mut table = Table::new();
    table.exchange("f3 e5 g4 Qh4#");
    table.on_board(BoardAction::Review(Depth::Quick));
    assert_eq!(table.model.section(), Section::Analyse);
    table.boards(BoardsAction::Show(Section::Play));
    table.think(Lane::Review);
    assert_eq!(table.movetext(), "*");
    let games = table.my_games();
    assert!(games.len() == 1 && games[0].contains("Blunder."), "{games:?}");
    assert!(!table.model.boards().tabs()[0].document().is_unsaved());
}

#[test]
fn a_game_faces_its_orientation_or_else_the_user() {
    for (tags, bottom) in [
        ("[Black \"player\"]", Color::Black),
        ("[Orientation \"black\"]", Color::Black),
        ("[Black \"Player\"] [Orientation \"white\"]", Color::White),
        ("[Black \"Another\"]", Color::White),
    ] {
        assert_eq!(Table::analysing(&format!("{tags} 1. e4 *")).board().bottom(), bottom, "{tags}");
    }
}

#[test]
fn only_shapes_that_were_just_drawn_are_cleared_in_passing() {
    let mut table = Table::analysing("1. e4 {[%cal Ge7e5]} *");
    let arrow = Shape { from: Square::C7, to: Square::C5, brush: Brush::Red };
    for edit in [Edit::Shape(arrow), Edit::ClearDrawn] {
        table.on_board(BoardAction::Edit(edit));
    }
    assert_eq!(table.movetext(), "1. e4 {[%cal Ge7e5]} *");
}
