//! `tabiya-cli review` with other engines, as a user runs it.
#![cfg(unix)]

use std::fs;
use std::process::Command;

const TABIYA: &str = env!("CARGO_BIN_EXE_tabiya-cli");

/// Reviews a fool's mate with a shell script for an engine, which is named by a relative path.
/// Gives the exit code, the output and the problems.
fn review_with(script: &str, args: &[&str]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.pgn"), "1. f3 e5 2. g4 {Space!} Qh4# 0-1\n").unwrap();
    fs::write(folder.path().join("engine.sh"), script).unwrap();
    let mut command = Command::new(TABIYA);
    command.args(["review", "game.pgn", "--threads", "1", "--engine", "/bin/sh"]);
    for arg in ["engine.sh"].iter().chain(args) {
        command.args(["--engine-arg", arg]);
    }
    let output = command.env("TABIYA", TABIYA).current_dir(&folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn arguments_reach_the_engine_as_they_were_typed() {
    let args = ["--weights=a b", "-v", "$HOME; *", ""];
    let (code, _, problems) = review_with(r#"printf '[%s]' "$@" >&2"#, &args);
    assert_eq!(code, 1);
    assert!(problems.contains(r#"saying "[--weights=a b][-v][$HOME; *][]""#), "{problems}");

    let (code, output, problems) = review_with(r#"exec "$TABIYA" "$1""#, &["uci"]);
    assert!(code == 0 && output.contains("Blunder"), "{output}{problems}");
}

#[test]
fn an_argument_needs_an_engine() {
    let output = Command::new(TABIYA).args(["review", "-", "--engine-arg", "x"]).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn an_engine_that_gives_no_scores_is_not_given_ours() {
    let (code, output, problems) = review_with(
        r#""$TABIYA" | while read -r line; do
        case $line in info*) ;; *) echo "$line";; esac; done"#,
        &[],
    );
    assert!(code == 1 && problems.contains("gave a move but no score"), "{problems}");
    assert!(output.contains("Space!") && !output.contains("%eval"), "{output}");
}

#[test]
fn scores_without_lines_are_enough() {
    let (code, output, problems) = review_with(
        r#""$TABIYA" | while read -r line; do
        echo "${line% pv *}"; done"#,
        &[],
    );
    assert!(code == 0 && output.contains("[%eval #-1]"), "{output}{problems}");
}
