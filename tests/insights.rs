//! `tabiya-cli insights`, as a user runs it.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

/// Black allows mate in one, in a game with evaluations from elsewhere.
const MATED: &str = "1. e4 {[%eval 0.2]} e5 {[%eval 0.2]} 2. Bc4 {[%eval 0.1]} Nc6 {[%eval 0.1]} \
                     3. Qh5 {[%eval -0.1]} Nf6 {[%eval #1]} 4. Qxf7# 1-0";

fn game(white: &str, black: &str, date: &str, control: &str, moves: &str) -> String {
    let tags = [("White", white), ("Black", black), ("Date", date), ("TimeControl", control)];
    let tags = tags.into_iter().chain([("WhiteElo", "1500"), ("BlackElo", "1500")]);
    tags.map(|(name, value)| format!("[{name} \"{value}\"]\n")).collect::<String>()
        + "\n"
        + moves
        + "\n\n"
}

/// The exit code, the output and the problems.
fn insights(games: &str, options: &[&str]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games.pgn"), games).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya-cli"));
    let output =
        command.args(["insights", "games.pgn"]).args(options).current_dir(&folder).output();
    let output = output.unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code().unwrap(), stdout, stderr)
}

fn as_json(games: &str, options: &[&str]) -> Value {
    let (code, output, problems) = insights(games, &[options, &["--json"]].concat());
    assert_eq!((code, problems.as_str()), (0, ""));
    serde_json::from_str(&output).unwrap()
}

fn results(insights: &Value) -> [[u64; 3]; 2] {
    ["white", "black"]
        .map(|side| ["wins", "draws", "losses"].map(|it| insights[side][it].as_u64().unwrap()))
}

#[test]
fn games_are_chosen_by_name_date_and_speed() {
    let games = [
        game("Ann", "Bo", "2023.12.31", "180+2", "1. e4 1-0"),
        game("Bo", "ANN", "2024.01.31", "600", "1. e4 1/2-1/2"),
        game("Bo", "ann_online", "2024.02.01", "600", "1. e4 1-0"),
        game("Annabel", "Bo", "2024.01.05", "600", "1. e4 0-1"),
        game("Ann", "Bo", "2024.01.06", "600", "1. e4 *"),
    ];
    let results = |options: &[&str]| {
        results(&as_json(&games.concat(), &[&["--player", "ann"], options].concat()))
    };
    assert_eq!(results(&[]), [[1, 0, 0], [0, 1, 0]]);
    assert_eq!(results(&["--player", "Ann_online"]), [[1, 0, 0], [0, 1, 1]]);
    assert_eq!(
        results(&["--player", "Ann_online", "--from", "2024", "--to", "2024-01"]),
        [[0; 3], [0, 1, 0]]
    );
    assert_eq!(results(&["--speed", "Blitz"]), [[1, 0, 0], [0; 3]]);
}

#[test]
fn a_habit_is_a_finding_only_with_enough_games() {
    let mated = game("Bo", "Ann", "2024.01.01", "600+0", MATED);
    let few = as_json(&mated.repeat(3), &["--player", "Ann"]);
    assert_eq!(few["findings"], json!([]));
    assert!(few["notes"][0].as_str().unwrap().starts_with("Too few games"));

    let games = game("Bo", "Cy", "2024.01.01", "600+0", "1. d4 1-0") + &mated.repeat(12);
    let many = as_json(&games, &["--player", "Ann"]);
    let mates =
        many["findings"].as_array().unwrap().iter().find(|it| it["measure"] == "reason mate");
    let mates = mates.unwrap_or_else(|| panic!("{many}"));
    assert_eq!((&mates["count"], &mates["games"][0]), (&json!(12), &json!({"game": 13, "ply": 6})));
    assert_eq!(many["openings"][0]["goes_wrong"], json!({"move": 3, "san": "Nf6", "games": 12}));
    let text = insights(&games, &["--player", "Ann"]).1;
    assert!(
        text.contains(mates["text"].as_str().unwrap()) && text.contains("3... Nf6 (12 games)"),
        "{text}"
    );
}

#[test]
fn bad_input_is_named() {
    let games = game("Ann", "Bo", "2024.01.01", "600", "1. e4 e5 2. Ke3 1-0");
    let (code, _, problems) = insights(&games, &["--player", "Ann"]);
    assert!(code == 1 && problems.starts_with("games.pgn:8:13: "), "{problems}");
    assert!(insights(&games, &["--player", "Cy"]).2.contains("no game has a player named Cy"));
    let (code, _, problems) = insights(&games, &["--player", "Ann", "--from", "05/03/2024"]);
    assert!(code == 2 && problems.contains("as in 2024"), "{problems}");
}
