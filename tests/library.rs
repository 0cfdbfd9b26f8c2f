//! `tabiya-cli index`, `explore` and `search`, run as a user runs them.

use std::fs::{self, File};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const FIRST: &str = "[White \"Carlsen,M\"]\n[Black \"So,W\"]\n\n1.e4 e5 2.Nf3 Nc6 3.Bb5 1-0\n\n";
const SECOND: &str =
    "[White \"Watson,J\"]\n[Black \"Carlsen, Magnus\"]\n\n1.Nf3 Nc6 2.e4 e5 0-1\n\n";
const OPEN_GAME: &str = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq e6 0 9";

/// A folder with `games.pgn` and the cache.
struct Folder(TempDir);

impl Folder {
    fn with(games: &str) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        folder.write(games);
        folder
    }

    fn write(&self, games: &str) {
        fs::write(self.0.path().join("games.pgn"), games).unwrap();
    }

    /// The exit status, standard output and standard error. The games are standard input too.
    fn run(&self, arguments: &[&str]) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya-cli"));
        command
            .args(arguments)
            .current_dir(&self.0)
            .env("TABIYA_CACHE", self.0.path().join("cache"));
        let output =
            command.stdin(File::open(self.0.path().join("games.pgn")).unwrap()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }
}

#[test]
fn explore_gives_a_line_for_each_position() {
    let folder = Folder::with(&[FIRST, SECOND].concat());
    let nowhere = "4k3/8/8/8/8/8/8/4K3 w - - 0 1";
    for file in ["games.pgn", "games.pgn", "-"] {
        let (status, out, _) = folder.run(&["explore", file, "--fen", OPEN_GAME, "--fen", nowhere]);
        let lines: Vec<Value> = out.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
        assert_eq!((status, &lines[0]["games"], &lines[1]["games"]), (0, &2.into(), &0.into()));
        let played = r#""moves":[{"san":"Bb5","games":1,"white":1,"draws":0,"black":0,"#;
        assert!(out.contains(played), "{out}");
    }
    let (_, out, _) =
        folder.run(&["explore", "games.pgn", "--player", "CARLSEN", "--color", "black"]);
    assert!(out.contains(r#"[{"san":"Nf3","games":1,"#) && !out.contains("e4"), "{out}");
}

#[test]
fn search_writes_the_games_and_follows_the_file() {
    let folder = Folder::with(&[FIRST, SECOND].concat());
    let search = |filters: &[&str]| folder.run(&[&["search", "games.pgn"], filters].concat()).1;
    assert_eq!(
        search(&["--player", "Magnus Carlsen", "--fen", OPEN_GAME]),
        [FIRST, SECOND].concat()
    );
    assert_eq!(search(&["--player", "So,W"]), FIRST);
    assert_eq!(search(&["--pieces", "Bb5", "--length", "-3", "--result", "1-0"]), FIRST);
    folder.write(&[SECOND, SECOND].concat());
    assert_eq!([search(&["--player", "So,W"]), search(&["--duplicates"])], ["", SECOND]);
}

#[test]
fn problems_are_reported_every_time_and_bad_filters_are_refused() {
    let folder = Folder::with(&[FIRST, "1. e4 Ke6 *\n"].concat());
    for _ in 0..2 {
        let (status, out, errors) = folder.run(&["index", "games.pgn"]);
        assert_eq!((status, &out[..]), (1, "2 games\n"));
        assert!(errors.starts_with("games.pgn:6:7: 1... Ke6 is illegal"), "{errors}");
    }
    let (status, _, errors) = folder.run(&["index", "missing.pgn"]);
    assert!(status == 1 && errors.starts_with("tabiya-cli: cannot read missing.pgn: "), "{errors}");
    for filter in [["--color", "white"], ["--date", "soon"], ["--fen", "8/8"], ["--result", "win"]]
    {
        assert_eq!(folder.run(&["search", "games.pgn", filter[0], filter[1]]).0, 2, "{filter:?}");
    }
}
