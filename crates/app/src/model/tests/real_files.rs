use std::fs;

use tabiya_core::pgn::Charset;

use super::*;
use crate::model::files::{Format, IfExists};

fn copy_of(source: PathBuf) -> (Table, PathBuf) {
    let mut table = Table::new();
    let path = table.folder.path().join(source.file_name().unwrap());
    fs::copy(source, &path).unwrap();
    table.open(&path);
    (table, path)
}

fn white(table: &Table) -> &str {
    table.document().game().tags().get("White").unwrap()
}

#[test]
fn a_guessed_encoding_is_named_and_the_users_choice_is_remembered() {
    let (mut table, path) = copy_of(case("24-windows-1251.pgn"));
    assert_eq!(white(&table), "Соколов, Пётр");
    assert!(table.notices().contains("Windows-1251 (Cyrillic)"), "{}", table.notices());

    table.file(FileAction::ReopenAs(table.board().id(), Some(Charset::WINDOWS_1252)));
    assert_eq!((white(&table), &*table.notices()), ("Ñîêîëîâ, Ï¸òð", ""));
    assert_eq!(table.model.boards().tabs().len(), 1);
    table.boards(BoardsAction::Close(table.board().id()));
    table.open(&path);
    assert!(white(&table).starts_with("Ñîê"));
    table.file(FileAction::ReopenAs(table.board().id(), None));
    assert_eq!(white(&table), "Соколов, Пётр");
}

#[test]
fn reopening_leaves_unsaved_work_in_its_tab() {
    let (mut table, _) = copy_of(case("24-windows-1251.pgn"));
    table.comment("Моё");
    table.file(FileAction::ReopenAs(table.board().id(), Some(Charset::WINDOWS_1252)));
    let unsaved = table.model.boards().tabs().iter().map(|tab| tab.document().is_unsaved());
    assert!(unsaved.eq([true, false]));
}

#[test]
fn a_letter_that_does_not_fit_waits_for_leave_to_convert() {
    let (mut table, path) = copy_of(case("24-windows-1251.pgn"));
    let before = fs::read(&path).unwrap();
    table.comment("Réti");
    table.file(FileAction::SaveAndClose(table.board().id()));
    let Some(Prompt::DoesNotFit { board, letter: 'é', .. }) = table.prompt() else { panic!() };
    assert_eq!(fs::read(&path).unwrap(), before);

    table.file(FileAction::Convert(board));
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains("{Réti}") && text.contains("Соколов"), "{text}");
    assert!(table.model.boards().tabs().iter().all(|tab| tab.id() != board));
}

#[test]
fn archives_puzzles_and_positions_are_saved_elsewhere_even_after_a_crash() {
    for name in ["../archives/rounds.pgn.xz", "39-puzzle-row.csv", "57-epd-operations.epd"] {
        let (mut table, path) = copy_of(case(name));
        table.comment("Mine");
        table.crash();
        table.save();
        assert!(table.notices().contains("is only read"), "{name}: {}", table.notices());
        let copy = table.folder.path().join("copy.pgn");
        table.file(FileAction::Write(Format::Pgn, copy.clone(), IfExists::Ask));
        assert!(
            fs::read_to_string(copy).unwrap().contains("{Mine}") && !table.document().is_unsaved()
        );
        assert_eq!(fs::read(path).unwrap(), fs::read(case(name)).unwrap());
    }
}

#[test]
fn a_slow_opening_is_shown_and_can_be_stopped() {
    let mut table = Table::new();
    table.held = Some(VecDeque::new());
    table.open(case("../archives/rounds.pgn.xz"));
    let is_slow = |table: &Table| table.model.files().reading().slow(table.now).is_some();
    assert!(!is_slow(&table) && table.model.next_tick().is_some());
    table.wait(1.0);
    assert!(is_slow(&table));
    table.file(FileAction::StopOpening);
    let outcome = table.disk_works().unwrap();
    table.act(outcome);
    assert!(!is_slow(&table) && table.model.boards().tabs().is_empty());
    assert_eq!(table.notices(), "");
}

#[test]
fn a_position_with_no_kings_is_a_diagram_that_cannot_be_played() {
    let (mut table, _) = copy_of(case("25-kingless-lesson.pgn"));
    for _ in 0..2 {
        assert_eq!(table.board().diagram().unwrap().fen(), "8/5ppp/8/5PPP/8/8/8/8 w - - 0 1");
        table.play("e4");
        table.comment("Lost");
        assert_eq!((table.hand(), &*table.notices()), (Hand::Still, ""));
        assert!(
            table.movetext().starts_with("{Three against three") && !table.document().has_moves()
        );
        table.crash();
    }
    let pasted =
        Table::analysing(&fs::read_to_string(case("55-paste-first-game-refused.pgn")).unwrap());
    assert!(pasted.board().diagram().is_some());
    assert!(pasted.model.files().is_pasted(pasted.document().path().unwrap()));
}

#[test]
fn a_web_address_is_pasted_as_its_position() {
    let table = Table::analysing(&fs::read_to_string(case("29-lichess-url.txt")).unwrap());
    assert_eq!(table.fen(), "r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3");
}

#[test]
fn text_between_games_is_shown_and_stays_in_the_file() {
    let (mut table, path) = copy_of(case("58-notes-between-games.pgn"));
    let (pasted, texts) = (
        Table::analysing("; Before\n\n[Event \"E\"] 1. e4 *\n\n; After"),
        ["Intro to my collection", "note for round two"],
    );
    assert!(texts.iter().all(|text| table.notices().contains(text)), "{}", table.notices());
    assert!(pasted.notices().contains("“Before” “After”"), "{}", pasted.notices());
    table.comment("Mine");
    table.save();
    assert!(texts.iter().all(|text| fs::read_to_string(&path).unwrap().contains(text)));
}
