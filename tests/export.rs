//! `tabiya-cli export`, run as a user runs it. Poppler reads the PDFs back.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

const GAMES: &str = r#"[White "Ёжиков, Пётр"] [Black "Παπάς, Νίκος"] [Event "Club evening"]

1. e4 e5 2. Bc4 Nc6 3. Qh5 {[#] Угроза: ματ (first).} Nf6?? (3... g6 4. Qf3) 4. Qxf7# 1-0

[White "Alder"] [Black "Birch"]

1. f3 e5 2. g4?? Qh4# 0-1
"#;
#[cfg(target_os = "linux")]
const PUZZLE: &str = "[FEN \"r7/8/8/8/8/6k1/8/7K b - - 0 1\"]\n\n{Mate in one} 1... Ra1# *\n\n";

fn folder_with(games: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.pgn"), games).unwrap();
    folder
}

/// The exit status and standard error.
fn export(folder: &TempDir, arguments: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya-cli"));
    command.current_dir(folder).args(["export", "in.pgn"]).args(arguments.split(' '));
    let output = command.output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn names(folder: impl AsRef<Path>) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn the_ending_of_the_name_chooses_the_kind() {
    let folder = folder_with(GAMES);
    for (name, start) in [
        ("a.pdf", &b"%PDF"[..]),
        ("a.HTML", b"<!DOCTYPE html>"),
        ("a.gif", b"GIF89a"),
        ("a.svg", b"<svg"),
        ("a.png", b"\x89PNG"),
    ] {
        assert_eq!(export(&folder, &format!("--to {name} --game 2")), (0, String::new()));
        assert!(fs::read(folder.path().join(name)).unwrap().starts_with(start), "{name}");
    }
}

#[test]
fn a_picture_is_of_the_first_games_end_unless_told_otherwise() {
    let folder = folder_with(GAMES);
    let svg = || fs::read_to_string(folder.path().join("a.svg")).unwrap();
    let (status, warning) = export(&folder, "--to a.svg");
    assert!(status == 0 && warning.contains("only the first game"));
    assert!(svg().contains("<desc>r1bqkb1r/pppp1Qpp/"));
    export(&folder, "--to a.svg --game 2 --ply 1");
    assert!(svg().contains("<desc>rnbqkbnr/pppppppp/8/8/8/5P2/"));
}

#[test]
fn a_failure_names_its_cause_and_leaves_the_old_file_and_no_other() {
    let folder = folder_with(GAMES);
    fs::write(folder.path().join("a.png"), "old").unwrap();
    for (arguments, expected, cause) in [
        ("--to a.doc", 2, "must end in .pdf, .html"),
        ("--to a.png --worksheet", 2, "must end in .pdf"),
        ("--to a.pdf --paper a3", 2, "`a4` or `letter`"),
        ("--to a.png --game 3", 1, "there is no game 3: the file has 2"),
        ("--to a.png --game 2 --ply 5", 1, "the game has only 4 half-moves"),
        ("--to a.pdf --game 2 --worksheet", 1, "marked with [#]"),
        ("--to a.pdf --mistakes-of Birch", 1, "no reviewed game has a mistake by Birch"),
        ("--to missing/a.svg", 1, "a.svg"),
    ] {
        let (status, message) = export(&folder, arguments);
        assert!(status == expected && message.contains(cause), "{arguments}: {status} {message}");
    }
    assert_eq!(names(&folder), ["a.png", "in.pgn"]);
    assert_eq!(fs::read(folder.path().join("a.png")).unwrap(), b"old");
}

#[test]
fn letters_that_no_font_has_are_reported() {
    let (status, warning) = export(&folder_with("1. e4 {象棋} *"), "--to a.pdf");
    assert!(status == 0 && warning.contains("棋"), "{warning}");
}

#[cfg(target_os = "linux")]
mod read_by_poppler {
    use super::*;

    fn poppler(folder: &TempDir, command: &str) -> String {
        let (program, arguments) = command.split_once(' ').unwrap();
        let output = Command::new(program).current_dir(folder).args(arguments.split(' ')).output();
        let output = output.expect("poppler-utils is installed, as by scripts/test");
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        String::from_utf8(output.stdout).unwrap()
    }

    fn pages(folder: &TempDir) -> Vec<String> {
        let text = poppler(folder, "pdftotext -raw a.pdf -");
        text.split_terminator('\u{C}').map(|page| page.replace('\n', " ")).collect()
    }

    #[test]
    fn a_book_is_text_in_embedded_fonts_with_diagrams_at_marks_or_else_key_moments() {
        let folder = folder_with(GAMES);
        assert_eq!(export(&folder, "--to a.pdf --paper Letter"), (0, String::new()));
        let text = pages(&folder).concat();
        for expected in [
            "1. Ёжиков, Пётр – Παπάς, Νίκος",
            "1.e4 e5 2.♗c4 ♘c6 3.♕h5",
            "Угроза: ματ (first).",
            "3...g6 4.♕f3",
            "After 3.♕h5",
            "After 2.g4??",
        ] {
            assert!(text.contains(expected), "{expected} is not in {text}");
        }
        assert_eq!(text.matches("After").count(), 2);
        assert!(poppler(&folder, "pdfinfo a.pdf").contains("612 x 792"));
        let fonts = poppler(&folder, "pdffonts a.pdf");
        assert_eq!((fonts.lines().count(), fonts.matches("yes yes yes").count()), (5, 3));
        assert_eq!(poppler(&folder, "pdfimages -list a.pdf").lines().count(), 2, "all is vector");
    }

    #[test]
    fn a_lone_game_without_notes_shows_its_final_position() {
        let folder = folder_with("1. e4 e5 2. Nf3 *\n\n1. d4 d5 *\n");
        for (options, diagrams) in [(" --game 1", 1), (" --game 1 --diagrams marked", 0), ("", 0)] {
            assert_eq!(export(&folder, &format!("--to a.pdf{options}")), (0, String::new()));
            assert_eq!(pages(&folder).concat().matches("After 2.♘f3").count(), diagrams);
        }
    }

    #[test]
    fn a_worksheet_sets_one_players_mistakes() {
        let folder = folder_with(GAMES);
        let mut review = Command::new(env!("CARGO_BIN_EXE_tabiya-cli"));
        review.current_dir(&folder).env("TABIYA_CACHE", folder.path()).args(["review", "in.pgn"]);
        fs::write(folder.path().join("in.pgn"), review.output().unwrap().stdout).unwrap();
        assert_eq!(export(&folder, "--to a.pdf --mistakes-of παπάς"), (0, String::new()));
        let [problems, answers] = &pages(&folder)[..] else { panic!("two pages") };
        assert!(
            problems.contains("1. Black to move Find a better move than 3...♘f6"),
            "{problems}"
        );
        assert!(!problems.contains("White to move") && answers.contains("mate"), "{answers}");
    }

    #[test]
    fn a_worksheet_has_six_problems_a_page_and_the_answers_last() {
        let folder = folder_with(&(PUZZLE.repeat(6) + GAMES));
        assert_eq!(export(&folder, "--to a.pdf --worksheet"), (0, String::new()));
        let [first, second, answers] = &pages(&folder)[..] else { panic!("three pages") };
        assert_eq!(first.matches("Black to move Mate in one").count(), 6);
        assert!(second.contains("7. Black to move") && !(first.clone() + second).contains('♖'));
        assert_eq!(answers.matches("1...♖a1#").count(), 6);
        assert!(answers.contains("No. 7 Ёжиков") && answers.contains("3...g6"));
    }
}
