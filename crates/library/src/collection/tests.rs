use std::fs;

use tabiya_core::pgn::{self, Encoding};
use tabiya_core::{Game, NodeId};

use super::*;
use crate::index::tests::Fixture;

const A: &str = "[White \"A\"]\n\n1.e4   e5 1-0";
const B: &str = "[White \"B\"]\n\n1.d4 {Süß} d5 0-1";
const C: &str = "[White \"C\"]\n\n1.c4 *";

fn game(text: &str) -> Game {
    pgn::read_str(text).remove(0).game.unwrap()
}

fn moves(game: &Game) -> String {
    pgn::write(game).split("\n\n").nth(1).unwrap().trim().replace('\n', " ")
}

#[test]
fn deleting_and_reordering_keep_every_other_byte_and_can_be_undone() {
    for (encoding, line_break) in [(Encoding::EightBit, "\n"), (Encoding::Utf16Be, "\r\n")] {
        let bytes = |text: String| encoding.encode(&text.replace('\n', line_break)).into_owned();
        let original = bytes(format!("\u{FEFF}{A}\n\nA title\n\n{B}\n\n\n{C}"));
        let fixture = Fixture::new(&original);
        let check = |undo: Undo, expected| {
            assert_eq!(fs::read(&fixture.path).unwrap(), bytes(expected));
            undo.apply().unwrap();
            assert_eq!(fs::read(&fixture.path).unwrap(), original);
        };
        check(delete(&fixture.open(), &[1, 0]).unwrap(), format!("\u{FEFF}\n\nA title\n\n{C}"));
        let first = format!("\u{FEFF}{C}\n\n{A}\n\nA title\n\n{B}\n\n\n");
        check(reorder(&fixture.open(), &[2], 0).unwrap(), first);
        let last = format!("\u{FEFF}{A}\n\nA title\n\n{C}\n\n{B}\n\n\n");
        check(reorder(&fixture.open(), &[1], 3).unwrap(), last);
    }
}

#[test]
fn undo_loses_nothing_that_came_since() {
    let fixture = Fixture::new(format!("{A}\n\n{B}\n\n"));
    let undo = delete(&fixture.open(), &[0]).unwrap();
    crate::append(&fixture.path, &game(C)).unwrap();
    undo.apply().unwrap();
    assert_eq!(fixture.whites(), ["A", "B", "C"]);

    let undo = delete(&fixture.open(), &[0]).unwrap();
    fs::write(&fixture.path, C).unwrap();
    undo.apply().unwrap();
    assert_eq!(fixture.whites(), ["C", "A"]);
}

#[test]
fn a_change_is_refused_if_the_file_has_changed_or_games_would_join() {
    let fixture = Fixture::new(format!("{A}\n\n{B}\n\n"));
    let stale = fixture.open();
    fs::write(&fixture.path, format!("{A}\n\n{C}\n\n{B}\n\n")).unwrap();
    assert!(delete(&stale, &[0]).unwrap_err().to_string().ends_with("it has changed meanwhile"));

    let fixture = Fixture::new(format!("[White \"Tags\"]\n\n{A}\n\n1. d4 *"));
    assert!(delete(&fixture.open(), &[1]).unwrap_err().to_string().contains("would run into"));
    assert_eq!(fixture.whites(), ["Tags", "A", ""]);
}

#[test]
fn copies_and_exports_keep_the_text_and_make_games_of_positions() {
    let from = Fixture::new(format!("{B}\n\n4k3/8/8/8/8/8/8/4K2R w K - 0 1\n"));
    let to = Fixture::new(A);
    let undo = copy(&from.open(), &[0, 1], &to.path).unwrap();
    let text = fs::read_to_string(&to.path).unwrap();
    assert!(text.starts_with(&format!("{A}\n\n{B}\n\n[Event ")) && text.contains("[FEN \"4k3/"));
    undo.apply().unwrap();
    assert_eq!(fs::read_to_string(&to.path).unwrap(), A);
    export(&from.open(), &[0], &to.path).unwrap();
    assert_eq!(fs::read_to_string(&to.path).unwrap(), format!("{B}\n\n"));
}

#[test]
fn a_large_file_grows_in_place_by_all_the_games_or_none() {
    let filler = format!("[Event \"Long\"]\n\n{{{}}} *\n\n", "word ".repeat(20_000));
    let original = filler.repeat(45) + A;
    let fixture = Fixture::new(&original);
    let texts = [Ok(B.to_owned()), Err(StorageError::Changed { path: "other".into() })];
    assert!(append::append_texts(&fixture.path, texts.into_iter(), drop).is_err());
    assert_eq!(fs::read_to_string(&fixture.path).unwrap(), original);

    let origins = append_all(&fixture.path, &[game(B), game(C)]).unwrap();
    crate::save(&origins[1], &game(A)).unwrap();
    let added = format!("\n\n{}\n{}\n", pgn::write(&game(B)), pgn::write(&game(A)));
    assert_eq!(
        fs::read_to_string(&fixture.path).unwrap().strip_prefix(&original),
        Some(&added[..])
    );
}

#[test]
fn merged_games_become_variations_once() {
    let mut open = game("1. e4 e5 2. Nf3 1-0");
    let others = [
        game(
            "[White \"Tal\"][Black \"Keres\"][Date \"1959.??.??\"] 1. e4 {Best} c5 (1... e6) 2. Nf3 0-1",
        ),
        game("1. e4 e5 2. Nf3 Nc6 *"),
        game("4k3/8/8/8/8/8/8/4K2R w K - 0 1"),
    ];
    let expected = "1. e4 {Best} 1... e5 (1... c5 2. Nf3 {0-1 Tal – Keres, 1959}) (1... e6) \
                    2. Nf3 (2. Nf3 Nc6) 1-0";
    for new_moves in [4, 0] {
        let merged = merge(&mut open, NodeId::ROOT, &others);
        assert_eq!((merged.moves, merged.unrelated, &moves(&open)[..]), (new_moves, 1, expected));
    }
}

#[test]
fn pasted_moves_start_where_they_fit() {
    let merged = |text| {
        let mut open = game("1. e4 e5 2. Nf3 Nc6 *");
        let nf3 = open.main_line().nth(2).unwrap();
        merge_text(&mut open, nf3, text).map(|_| moves(&open))
    };
    assert_eq!(merged("d6 d4").unwrap(), "1. e4 e5 2. Nf3 Nc6 (2... d6 3. d4) *");
    assert_eq!(merged("2. f4 exf4").unwrap(), "1. e4 e5 2. Nf3 (2. f4 exf4) 2... Nc6 *");
    assert_eq!(merged("1. d4").unwrap(), "1. e4 (1. d4) 1... e5 2. Nf3 Nc6 *");
    assert!(merged("2... Ke6").unwrap_err().contains("Ke6 is illegal"));
}
