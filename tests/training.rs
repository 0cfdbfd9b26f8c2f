//! `tabiya-cli repertoire` and `puzzles`, as a user runs them.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tabiya_study::puzzle::{CSV_HEADER, Puzzles};

/// The exit code, the output and the problems, in a folder that holds `files`.
fn run(files: &[(&str, &str)], args: &str) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya-cli"));
    let output = command.args(args.split(' ')).current_dir(&folder).output().unwrap();
    let [out, problems] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code().unwrap(), out, problems)
}

const FILES: [(&str, &str); 3] = [
    ("french.pgn", "1. e4 e6 2. d4 d5 3. e5 (3. Nc3 Bb4) c5 (3... f6? 4. Bd3) *"),
    ("empty.pgn", "[Event \"Nothing yet\"]\n*"),
    (
        "games.pgn",
        "[White \"B\"][Black \"Ann\"] 1. d4 e6 2. e4 d5 3. exd5 *\n
        [White \"Ann\"][Black \"B\"] 1. e4 e6 *\n
        [White \"B\"][Black \"Ann\"] 1. e4 e6 2. d4 d5 3. e5 f6 4. Bd3 *\n
        [White \"B\"][Black \"Ann\"] 1. e4 e6 2. d4 *",
    ),
];

#[test]
fn each_of_the_players_games_gets_its_departure() {
    let (code, out, problems) =
        run(&FILES, "repertoire french.pgn --color Black --games games.pgn --player ann");
    assert_eq!((code, problems.as_str()), (0, ""));
    let lines = out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let told: Vec<_> =
        lines.map(|it| json!([it["game"], it["ply"], it["by"], it["expected"]])).collect();
    let expected =
        json!([[1, 5, "opponent", ["e5", "Nc3"]], [3, 6, "player", ["c5"]], [4, null, null, []]]);
    assert_eq!(json!(told), expected);
}

#[test]
fn what_is_missing_is_named() {
    for (args, status, message) in [
        (
            "repertoire empty.pgn --color black --games games.pgn --player Ann",
            1,
            "empty.pgn holds no moves",
        ),
        (
            "repertoire french.pgn --color black --games none.pgn --player Ann",
            1,
            "cannot read none.pgn",
        ),
        (
            "repertoire french.pgn --color black --games games.pgn --player Zed",
            0,
            "Zed has Black in no game",
        ),
        ("repertoire french.pgn --color red --games games.pgn --player Ann", 2, "white, black"),
        ("puzzles none.pgn", 1, "cannot read none.pgn"),
    ] {
        let (code, out, problems) = run(&FILES, args);
        assert!(
            code == status && out.is_empty() && problems.contains(message),
            "{args}: {problems}"
        );
    }
}

#[test]
fn the_built_in_puzzles_read_back_from_their_csv() {
    let (code, out, _) = run(&[], "puzzles");
    assert_eq!((code, out.lines().next()), (0, Some(CSV_HEADER)));
    let read = Puzzles::read_csv(out.as_bytes(), &mut |row| panic!("{row}")).unwrap();
    assert_eq!(&read, Puzzles::built_in());
}

#[test]
fn a_games_puzzle_comes_once_with_its_address() {
    let game =
        "[Site \"https://example.org/abc\"]\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n";
    let (code, out, _) = run(&[("games.pgn", &game.repeat(2))], "puzzles games.pgn");
    let rows: Vec<Vec<_>> = out.lines().skip(1).map(|row| row.split(',').collect()).collect();
    let told: Vec<_> = rows.iter().map(|row| [row[2], row[7], row[8]]).collect();
    assert_eq!((code, told), (0, vec![["g8f6 h5f7", "mateIn1 mate", "https://example.org/abc#6"]]));
}
