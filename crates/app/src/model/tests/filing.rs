use std::fs;

use super::*;
use crate::model::files::{Format, IfExists, Purpose, Subject};

pub fn opened(text: &str) -> (Table, PathBuf) {
    let mut table = Table::new();
    let path = table.folder.path().join("club.pgn");
    fs::write(&path, text).unwrap();
    table.open(&path);
    (table, path)
}

fn save_as(table: &mut Table, name: &str) {
    table.file(FileAction::SaveAs(Subject::Board(table.board().id()), Format::Pgn));
    let (purpose, path) = (Purpose::Save(Format::Pgn), table.folder.path().join(name));
    table.file(FileAction::Picked { purpose, path, confirmed: true });
}

#[test]
fn bad_input_names_its_cause_and_leaves_the_game_alone() {
    let paste = |text: &str| FileAction::Paste(text.into());
    for (action, cause) in [
        (FileAction::LoadFen("8/8/8/8/8/8/8/8 w - - 0 1".into(), Placement::NewTab), "king"),
        (paste("rnbqkbnr/ppppXppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"), "line 1, column 14"),
        (paste("1. e5"), "line 1, column 4"),
        (paste("Shopping list"), "PGN"),
        (paste(" "), "PGN"),
        (FileAction::Open("no-such-file.pgn".into(), None, Placement::NewTab), "no-such-file.pgn"),
        (FileAction::Write(Format::Pgn, "no/such/folder.pgn".into(), IfExists::Ask), "folder.pgn"),
    ] {
        let mut table = Table::new();
        table.exchange("e4 e5");
        table.file(action);
        assert!(table.notices().contains(cause), "{cause} in {}", table.notices());
        assert_eq!(table.movetext(), "1. e4 e5 *", "{cause}");
        assert!(table.board().running().is_some());
    }
}

#[test]
fn saving_one_game_leaves_the_others_byte_for_byte() {
    let original = fs::read_to_string(case("23-annotated-with-typo.pgn")).unwrap();
    let (mut table, path) = opened(&original);
    for text in ["First {try}", "Second"] {
        table.comment(text);
        table.save();
    }
    let saved = fs::read_to_string(path).unwrap();
    let second_game = original.match_indices("[Event").nth(1).unwrap().0;
    assert!(saved.contains("Second") && saved.ends_with(&original[second_game..]));
    assert!(!table.document().is_unsaved());
}

#[test]
fn a_game_changed_by_another_program_is_not_overwritten() {
    let (mut table, path) = opened("1. e4 *\n");
    table.comment("Ours");
    fs::write(&path, "1. e4 {Theirs} *\n").unwrap();
    table.save();
    assert_eq!(table.prompt(), Some(Prompt::Changed(path.clone())));
    table.file(FileAction::Write(Format::Pgn, path.clone(), IfExists::Append));
    let saved = fs::read_to_string(path).unwrap();
    assert!(saved.starts_with("1. e4 {Theirs} *\n") && saved.contains("{Ours}"));
}

#[test]
fn save_as_adds_the_extension_and_never_replaces_games_unasked() {
    let (mut table, path) = opened("1. e4 *\n");
    save_as(&mut table, "club");
    assert_eq!(table.prompt(), Some(Prompt::Exists(Format::Pgn, path)));
    save_as(&mut table, "start.fen");
    assert_eq!(
        fs::read_to_string(table.folder.path().join("start.fen")).unwrap().trim(),
        table.fen()
    );
}

#[test]
fn a_game_that_cannot_be_kept_is_held_until_it_can() {
    let mut table = Table::new();
    let my_games = table.model.my_games().path().to_owned();
    fs::create_dir(&my_games).unwrap();
    table.exchange("e4 e5");
    table.boards(BoardsAction::Restart);
    assert!(table.notices().contains("My games.pgn"));
    fs::remove_dir(&my_games).unwrap();
    table.wait(10.0);
    assert_eq!(table.my_games(), ["1. e4 e5 *"]);
    assert_eq!(table.notices(), "", "the error goes with its cause");
}

#[test]
fn a_game_from_my_games_is_updated_in_place() {
    let mut table = Table::new();
    table.exchange("f3 e5 g4 Qh4#");
    table.crash();
    table.boards(BoardsAction::Restart);
    table.open(table.model.my_games().path().to_owned());
    table.comment("Never again");
    table.save();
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
fn undoing_a_finished_game_and_restarting_leaves_it_whole() {
    let mut table = Table::new();
    table.exchange("f3 e5 g4 Qh4#");
    (0..3).for_each(|_| table.on_board(BoardAction::Undo));
    assert_eq!(table.document().node().ply(), 1);
    table.boards(BoardsAction::Restart);
    assert_eq!(table.my_games(), ["1. f3 e5 2. g4 Qh4# 0-1"]);

    table.open(table.model.my_games().path().to_owned());
    table.on_board(BoardAction::Edit(Edit::Delete(table.document().main_end())));
    table.boards(BoardsAction::Discard(table.board().id()));
    table.crash();
    assert_eq!(table.my_games(), ["1. f3 e5 2. g4 Qh4# 0-1"]);
}

#[test]
fn a_stored_result_or_note_outlives_its_undoing() {
    let mut table = Table::new();
    table.exchange("e4 e5");
    table.comment("Nervous");
    table.on_board(BoardAction::Resign);
    (0..2).for_each(|_| table.on_board(BoardAction::Undo));
    table.boards(BoardsAction::Show(Section::Games));
    assert_eq!(table.my_games(), ["1. e4 e5 {Nervous} 0-1"]);
    table.boards(BoardsAction::Show(Section::Play));
    table.play("Nf3");
    table.boards(BoardsAction::Restart);
    assert_eq!(table.my_games(), ["1. e4 e5 {Nervous} 0-1", "1. e4 e5 2. Nf3 *"]);
}

#[test]
fn quitting_waits_for_every_save() {
    let (mut table, path) = opened("1. e4 *\n");
    table.held = Some(VecDeque::new());
    for text in ["First", "Second"] {
        table.comment(text);
        table.save();
    }
    table.file(FileAction::Quit);
    for _ in 0..2 {
        assert!(table.model.is_saving() && !table.has_quit);
        let done = table.disk_works().unwrap();
        table.act(done);
    }
    assert!(table.has_quit && fs::read_to_string(path).unwrap().contains("{Second}"));
}

#[test]
fn a_kill_during_a_save_is_not_blamed_on_another_program() {
    for got_through in [false, true] {
        let (mut table, path) = opened("1. e4 *\n");
        table.held = Some(VecDeque::new());
        table.comment("First");
        table.save();
        table.comment("Second");
        if got_through {
            table.disk_works();
        }
        table.held = None;
        table.crash();
        table.save();
        assert_eq!(table.prompt(), None);
        assert!(fs::read_to_string(path).unwrap().contains("{Second}"));
    }
}

#[test]
fn a_kill_while_a_game_goes_to_my_games_leaves_it_there_once() {
    let mut table = Table::new();
    table.held = Some(VecDeque::new());
    table.exchange("f3 e5 g4 Qh4#");
    table.disk_works();
    table.held = None;
    table.crash();
    table.boards(BoardsAction::Restart);
    assert_eq!(table.my_games().len(), 1);
}

#[test]
fn a_move_past_the_limit_of_depth_is_refused_and_all_else_is_kept() {
    let mut table = Table::new();
    table.open(case("60-variations-at-the-limit.pgn"));
    let (game, mut deepest) = (table.document().game().clone(), tabiya_core::NodeId::ROOT);
    while let Some(&last) = game[deepest].children().last() {
        deepest = last;
    }
    table.step(Step::To(deepest), 1);
    let moves = table.document().position().legal_moves();
    table.on_board(BoardAction::Move(moves[0]));
    table.step(Step::Back, 1);
    let before = table.movetext();
    table.on_board(BoardAction::Move(moves[1]));
    assert!(table.notices().contains("cannot nest more than 256"), "{}", table.notices());
    table.crash();
    assert_eq!(table.movetext(), before);
}

#[test]
fn several_pasted_games_are_a_collection_that_can_be_saved() {
    let text = "1. e4 *\n\n1. d4 *\n";
    let mut table = Table::analysing(text);
    let pasted = table.document().path().unwrap().to_owned();
    assert!(table.model.files().is_pasted(&pasted) && table.model.settings().recent.is_empty());
    let path = table.folder.path().join("mine.pgn");
    table.file(FileAction::SaveAs(Subject::Collection(pasted), Format::Pgn));
    table.file(FileAction::Write(Format::Pgn, path.clone(), IfExists::Ask));
    assert_eq!(fs::read_to_string(path).unwrap(), text);
}
