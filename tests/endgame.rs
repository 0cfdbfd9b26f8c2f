//! `tabiya-cli endgame`, and the engine with the tables, as a user runs them.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

const ROOK: &str = "k7/8/1K6/8/8/8/8/7R w - - 0 1";

/// The exit code, the output and the problems.
fn run(cache: &Path, arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya-cli"));
    command.args(arguments).env("TABIYA_CACHE", cache);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let [out, problems] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code().unwrap(), out, problems)
}

fn parse(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_position_gets_its_line_in_order() {
    let cache = tempfile::tempdir().unwrap();
    let input = "\u{feff}8/8/8/4k3/8/4K3/4P3/8 w - -\r\n\r\n8/8/8/4k3/8/8/8/KR6 b - - 90 90\r\n";
    let arguments = ["endgame", "--fen", ROOK, "--fen", "-", "--fen", "k6R/8/1K6/8/8/8/8/8 b - -"];
    let (code, output, problems) = run(cache.path(), &arguments, input);
    let lines = parse(&output);
    let field = |name| Value::from_iter(lines.iter().map(|line| line[name].clone()));
    assert_eq!(code, 0, "{problems}");
    assert_eq!(field("result"), json!(["win", "draw", "loss", "loss"]));
    assert_eq!(field("mate"), json!([1, null, 15, 0]));
    assert_eq!(field("may_exceed_50_moves"), json!([false, false, true, false]));
    let mate = json!({
        "san": "Rh8#", "uci": "h1h8", "result": "win", "mate": 1, "may_exceed_50_moves": false
    });
    assert_eq!(lines[0]["moves"][0], mate);
    assert_eq!(lines[0]["moves"].as_array().unwrap().len(), 20);
}

#[test]
fn a_position_without_an_answer_says_why_and_the_rest_go_on() {
    let cache = tempfile::tempdir().unwrap();
    let fens = ["4k3/8/8/8/8/8/8/4K2R w K -", "4k3/pp6/8/8/8/8/PP6/4K3 w - -", "4k3/9", ROOK];
    let (code, output, problems) = run(cache.path(), &["endgame", "--fen", "-"], &fens.join("\n"));
    let lines = parse(&output);
    for (line, why) in lines.iter().zip(["castling rights", "6 pieces", "column"]) {
        assert!(line["error"].as_str().unwrap().contains(why) && problems.contains(why), "{line}");
    }
    assert_eq!((code, &lines[3]["result"]), (1, &json!("win")));
    assert_eq!(run(cache.path(), &["endgame"], "").0, 2);
}

#[test]
fn a_damaged_table_is_replaced() {
    let cache = tempfile::tempdir().unwrap();
    let first = run(cache.path(), &["endgame", "--fen", ROOK], "");
    let path = cache.path().join("endgames/KRvK.dtm");
    let sound = fs::read(&path).unwrap();
    fs::write(&path, &sound[..sound.len() / 2]).unwrap();
    assert_eq!(run(cache.path(), &["endgame", "--fen", ROOK], ""), first);
    assert_eq!(fs::read(&path).unwrap(), sound);
}

#[test]
fn the_engine_knows_the_mate_unless_told_to_do_without_tables() {
    let cache = tempfile::tempdir().unwrap();
    let go = "position fen 8/8/8/4k3/8/8/8/KR6 b - -\ngo depth 2\n";
    let without = run(cache.path(), &[], &format!("setoption name OwnTables value false\n{go}")).1;
    assert!(without.contains("score cp -") && !cache.path().join("endgames").exists(), "{without}");
    let with = run(cache.path(), &[], go).1;
    assert!(with.contains("score mate -15 "), "{with}");
}
