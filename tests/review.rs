//! `tabiya-cli review`, as a user runs it.

use std::io::Write;
use std::process::{Child, Command, Output, Stdio};

use serde_json::{Value, json};

const FOOLS_MATE: &str = "1. f3 e5 2. g4 {Space!} Qh4# 0-1\n\n";

fn start(options: &[&str], input: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya-cli"));
    command.env("TABIYA_CACHE", env!("CARGO_TARGET_TMPDIR"));
    command.args(["review", "-"]).args(options);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A program that refuses its options may be gone before it has read anything.
    _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    child
}

/// The exit code, the output and the problems.
fn finish(child: Child) -> (i32, String, String) {
    let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
    let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (status.code().unwrap(), stdout, stderr)
}

fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_review_explains_and_a_second_one_changes_nothing() {
    let (code, once, problems) = finish(start(&[], FOOLS_MATE));
    assert_eq!((code, problems.as_str()), (0, ""));
    assert!(unwrapped(&once).contains("Space! Blunder. This allows mate in one, Qh4#."), "{once}");
    assert_eq!(finish(start(&["--threads", "1"], &once)).1, once);
}

#[test]
fn a_game_with_a_bad_move_is_reported_and_keeps_its_text() {
    let (code, output, problems) = finish(start(&[], "1. e4 e5 2. Ke3 {Kept} *"));
    assert!(code == 1 && problems.starts_with("-:1:13: "), "{problems}");
    assert!(output.contains("[%eval ") && output.contains("Kept"), "{output}");
}

#[test]
fn a_missing_engine_is_named() {
    let (code, output, problems) = finish(start(&["--engine", "./no-such-engine"], FOOLS_MATE));
    assert_eq!((code, output.as_str()), (1, ""));
    assert!(problems.contains("no-such-engine could not be started"), "{problems}");
}

#[cfg(target_os = "linux")]
#[test]
fn another_engine_can_review() {
    let (code, output, problems) = finish(start(&["--engine", "/usr/games/glaurung"], FOOLS_MATE));
    assert_eq!((code, problems.as_str()), (0, ""));
    assert!(unwrapped(&output).contains("This allows mate in one, Qh4#."), "{output}");
}

#[cfg(unix)]
#[test]
fn after_an_interrupt_the_other_games_pass_through() {
    let mut child = start(&[], &FOOLS_MATE.repeat(200));
    // The first byte of output shows that the review is under way.
    std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    let interrupt = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    let (code, output, problems) = finish(child);
    assert!(code == 130 && problems.contains("cancelled"), "{code}: {problems}");
    assert_eq!(output.matches("Space!").count(), 200);
    assert!((1..200).contains(&output.matches("Blunder.").count()));
}

#[test]
fn json_has_a_line_for_each_game_with_its_judged_moves() {
    let variant = "[Variant \"Crazyhouse\"]\n\n1. e4 *\n\n";
    let (_, output, _) = finish(start(&["--json"], &format!("{variant}{FOOLS_MATE}")));
    let games: Vec<Value> =
        output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let [refused, game] = &games[..] else { panic!("{output}") };
    assert_eq!((&refused["reviewed"], &refused["moves"]), (&json!(false), &json!([])));

    let blunder = game["moves"].as_array().unwrap().last().unwrap();
    let fields = ["ply", "san", "judgement", "reason", "kind", "line", "material"];
    let expected = json!([3, "g4", "blunder", "mate", "allows", ["Qh4#"], 0]);
    assert_eq!(json!(fields.map(|name| &blunder[name])), expected);
    assert!(blunder["text"].as_str().unwrap().starts_with("This allows mate in one, Qh4#."));
}
