use std::fs;

use super::*;
use crate::model::files::{Format, IfExists, Prompt, Purpose};

fn opened(text: &str) -> (Table, PathBuf) {
    let mut table = Table::new();
    let path = table.folder.path().join("club.pgn");
    fs::write(&path, text).unwrap();
    table.file(FileAction::Open(path.clone(), None));
    (table, path)
}

fn save_as(table: &mut Table, name: &str) {
    let (purpose, path) = (Purpose::Save(Format::Pgn), table.folder.path().join(name));
    table.file(FileAction::Picked { purpose, path, confirmed: true });
}

#[test]
fn bad_input_names_its_cause_and_leaves_the_game_alone() {
    let paste = |text: &str| FileAction::Paste(text.into());
    for (action, cause) in [
        (FileAction::LoadFen("8/8/8/8/8/8/8/8 w - - 0 1".into()), "king"),
        (paste("rnbqkbnr/ppppXppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"), "line 1, column 14"),
        (paste("1. e5"), "line 1, column 4"),
        (paste("Shopping list"), "PGN"),
        (paste(" "), "PGN"),
        (FileAction::Open("no-such-file.pgn".into(), None), "no-such-file.pgn"),
        (FileAction::Write(Format::Pgn, "no/such/folder.pgn".into(), IfExists::Ask), "folder.pgn"),
    ] {
        let mut table = Table::new();
        table.exchange("e4 e5");
        table.file(action);
        assert!(table.notices().contains(cause), "{cause} in {}", table.notices());
        assert_eq!(table.movetext(), "1. e4 e5 *", "{cause}");
        assert!(table.model.running().is_some());
    }
}

#[test]
fn saving_one_game_leaves_the_others_byte_for_byte() {
    let original = fs::read_to_string(case("23-annotated-with-typo.pgn")).unwrap();
    let (mut table, path) = opened(&original);
    for text in ["First {try}", "Second"] {
        table.comment(text);
        table.file(FileAction::Save);
    }
    let saved = fs::read_to_string(path).unwrap();
    let second_game = original.match_indices("[Event").nth(1).unwrap().0;
    assert!(saved.contains("Second") && saved.ends_with(&original[second_game..]));
    table.act(Action::Restart);
    assert!(table.my_games().is_empty(), "a saved game needs no keeping");
}

#[test]
fn unsaved_changes_go_to_my_games_when_the_game_is_left() {
    let (mut table, path) = opened("1. e4 *\n");
    table.comment("Unsaved");
    table.crash();
    table.start(COMPUTER, Start::Standard, None);
    assert_eq!(table.my_games(), ["{Unsaved} 1. e4 *"]);
    assert_eq!(fs::read_to_string(path).unwrap(), "1. e4 *\n");
    assert!(table.notices().contains("club.pgn"));
}

#[test]
fn a_game_changed_by_another_program_is_not_overwritten() {
    let (mut table, path) = opened("1. e4 *\n");
    table.comment("Ours");
    fs::write(&path, "1. e4 {Theirs} *\n").unwrap();
    table.file(FileAction::Save);
    assert_eq!(table.model.prompt, Some(Prompt::Changed(path.clone())));
    table.file(FileAction::Write(Format::Pgn, path.clone(), IfExists::Append));
    let saved = fs::read_to_string(path).unwrap();
    assert!(saved.starts_with("1. e4 {Theirs} *\n") && saved.contains("{Ours}"));
}

#[test]
fn save_as_adds_the_extension_and_never_replaces_games_unasked() {
    let (mut table, path) = opened("1. e4 *\n");
    save_as(&mut table, "club");
    assert_eq!(table.model.prompt, Some(Prompt::Exists(Format::Pgn, path)));
    save_as(&mut table, "start.fen");
    assert_eq!(
        fs::read_to_string(table.folder.path().join("start.fen")).unwrap().trim(),
        table.fen()
    );
}

#[test]
fn a_game_that_cannot_be_kept_is_held_until_it_can() {
    let mut table = Table::new();
    let my_games = table.model.my_games().to_owned();
    fs::create_dir(&my_games).unwrap();
    table.exchange("e4 e5");
    table.act(Action::Restart);
    assert!(table.notices().contains("My games.pgn"));
    fs::remove_dir(&my_games).unwrap();
    table.crash();
    assert_eq!(table.my_games(), ["1. e4 e5 *"]);
}

#[test]
fn a_game_from_my_games_is_updated_in_place() {
    let mut table = Table::new();
    table.exchange("f3 e5 g4 Qh4#");
    table.crash();
    table.file(FileAction::Open(table.model.my_games().to_owned(), None));
    table.comment("Never again");
    table.file(FileAction::Save);
    assert_eq!(table.my_games(), ["{Never again} 1. f3 e5 2. g4 Qh4# 0-1"]);
}

#[test]
fn the_next_start_is_back_at_the_same_move_of_the_same_variation() {
    let mut table = Table::analysing("1. e4 e5 2. Nf3 *");
    table.step(Step::Back, 2);
    table.play("c5 Nf3 d6");
    table.step(Step::Back, 1);
    let before = (table.fen(), table.movetext());
    table.crash();
    assert_eq!((table.fen(), table.movetext()), before);
}

#[test]
fn a_pasted_game_is_kept_when_it_is_left() {
    let mut table = Table::analysing("1. d4 f5 *");
    table.act(Action::Restart);
    assert_eq!(table.my_games(), ["1. d4 f5 *"]);
}
