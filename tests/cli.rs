//! `tabiya-cli info`, `check` and `format`, run as a user runs them.

use std::fs;
use std::io::{Read, Seek, Write};
use std::process::{Command, Stdio};

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya-cli"));
    command.args(arguments).current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/cases"));
    command
}

fn file_of(bytes: &[u8]) -> fs::File {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(bytes).unwrap();
    file.rewind().unwrap();
    file
}

/// The exit status, standard output and standard error.
fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> (i32, String, String) {
    let output = command(arguments).stdin(file_of(input.as_ref())).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn info_describes_the_end_of_each_main_line() {
    let input = b"[White \"M\xFCller \\\"J\\\"\"]\n1. f3 e5 2. g4 (2. e4) Qh4# 0-1\n\n1. e4";
    let expected = r#"{"white":"Müller \"J\"","black":"?","result":"0-1","plies":4,"fen":"rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3","status":"checkmate"}
{"white":"?","black":"?","result":"*","plies":1,"fen":"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1","status":"ongoing"}
"#;
    assert_eq!(run(&["info", "-"], input), (0, expected.into(), String::new()));
}

#[test]
fn info_reads_fen_files_and_warnings_are_no_failure() {
    let (status, out, errors) = run(&["info", "07-stale-castling-rights.fen"], "");
    assert_eq!((status, out.lines().count()), (0, 2));
    assert!(out.ends_with("4K3 w - - 0 1\",\"status\":\"insufficient-material\"}\n"));
    assert!(errors.starts_with("07-stale-castling-rights.fen:1:1: warning: dropped the castling"));
}

#[test]
fn check_reports_each_problem_and_reads_on() {
    let problem = "23-annotated-with-typo.pgn:22:44: \
                   3... Nf5 is illegal: Black has no knight that can go to f5\n";
    let expected = (1, "3 games, 1 problem\n".into(), problem.into());
    assert_eq!(run(&["check", "23-annotated-with-typo.pgn"], ""), expected);
    assert_eq!(run(&["check", "-"], "1. e4"), (0, "1 game, 0 problems\n".into(), String::new()));
    assert_eq!(run(&["check", "-"], "\n").2, "-:1:1: warning: the file is empty\n");
}

#[test]
fn format_writes_export_format_and_then_changes_nothing() {
    let canonical = include_str!("cases/21-black-first-numbering.pgn");
    let loose = canonical.replace('\n', "\r\n").replace("23... e5 24. e4", "e7-e5 e2e4");
    let in_order =
        canonical.replace("[SetUp \"1\"]\n", "").replace("]\n\n", "]\n[SetUp \"1\"]\n\n");
    assert_eq!(run(&["format", "-"], loose), (0, format!("{in_order}\n"), String::new()));

    let (status, once, _) = run(&["format", "23-annotated-with-typo.pgn"], "");
    assert!(
        status == 1 && once.contains("Nf5 {typo: precious comment} 4. Bg5 Be7 {more precious}")
    );
    assert_eq!(run(&["format", "-"], &once).1, once);
}

#[test]
fn format_passes_on_a_game_that_it_cannot_read() {
    let game = "[Variant \"Crazyhouse\"]\n\n1. e4 N@f3 *\n\n";
    let problem = "-:1:11: the variant Crazyhouse is not supported\n";
    assert_eq!(run(&["format", "-"], game), (1, game.into(), problem.into()));
}

#[test]
fn format_keeps_a_note_between_games_or_warns_of_it() {
    let (status, out, errors) = run(&["format", "58-notes-between-games.pgn"], "");
    assert!(status == 0 && out.contains("1. e4 e5 1-0\n\n; note for round two\n\n[Event"));
    assert!(
        errors.ends_with("warning: skipped text outside any game: “{Intro to my collection}”\n")
    );
    assert_eq!(run(&["format", "-"], &out), (0, out, String::new()));
}

#[test]
fn the_encoding_is_guessed_unless_it_is_given() {
    let file = "24-windows-1251.pgn";
    assert!(run(&["info", file], "").1.starts_with("{\"white\":\"Соколов, Пётр\""));
    let note = "1:1: note: the text was read as Windows-1251; --encoding overrules this guess";
    assert_eq!(
        run(&["check", file], ""),
        (0, "1 game, 0 problems\n".into(), format!("{file}:{note}\n"))
    );
    assert!(run(&["format", file, "--encoding", "windows-1252"], "").1.contains("Ñîêîëîâ"));
    assert_eq!(run(&["check", file, "--encoding", "klingon"], "").0, 2);
}

#[test]
fn an_archive_is_unpacked_and_a_cut_off_one_keeps_its_whole_games() {
    let whole = (0, "600 games, 0 problems\n".into(), String::new());
    assert_eq!(run(&["check", "../archives/rounds.pgn.xz"], ""), whole);
    let packed = include_bytes!("archives/rounds.pgn.xz");
    let (status, out, errors) = run(&["info", "-"], &packed[..packed.len() / 2]);
    let games = out.lines().count();
    assert!(status == 1 && (200..400).contains(&games), "{games}");
    let cause = "the xz archive is cut off or damaged";
    assert_eq!(errors, format!("tabiya-cli: cannot read - after game {games}: {cause}\n"));
}

#[test]
fn unreadable_input_is_status_1_and_wrong_usage_is_2() {
    let (status, _, errors) = run(&["info", "missing.pgn"], "");
    assert!(status == 1 && errors.starts_with("tabiya-cli: cannot read missing.pgn: "));
    let refusal = "tabiya-cli: cannot read -: the gzip archive is cut off or damaged\n";
    assert_eq!(run(&["format", "-"], b"\x1F\x8B\x08\0"), (1, String::new(), refusal.into()));
    assert_eq!([run(&["check"], "").0, run(&["frobnicate"], "").0], [2, 2]);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for subcommand in ["info", "format"] {
        let mut command = command(&[subcommand, "-"]);
        command.stdin(file_of("1. e4 *\n".repeat(50_000).as_bytes()));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]));
    }
}
