//! The real `tabiya-cli` as an engine, and its `perft`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Output, Stdio};

const CLI: &str = env!("CARGO_BIN_EXE_tabiya-cli");
const MATE_IN_ONE: &str = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80";

struct Engine {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Engine {
    fn start() -> Engine {
        let mut command = Command::new(CLI);
        command.env("TABIYA_CACHE", env!("CARGO_TARGET_TMPDIR"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Engine { output: BufReader::new(child.stdout.take().unwrap()), child }
    }

    fn send(&mut self, commands: impl AsRef<[u8]>) {
        self.child.stdin.as_mut().unwrap().write_all(&[commands.as_ref(), b"\n"].concat()).unwrap();
    }

    /// Sends commands, and gives the output up to the first line that starts with `last`.
    fn ask(&mut self, commands: &str, last: &str) -> String {
        self.send(commands);
        let mut text = String::new();
        while !text.lines().last().is_some_and(|line| line.starts_with(last)) {
            assert!(self.output.read_line(&mut text).unwrap() > 0, "no {last} in:\n{text}");
        }
        text
    }

    fn best(&mut self, commands: &str) -> String {
        let text = self.ask(commands, "bestmove");
        text.lines().last().unwrap().split(' ').nth(1).unwrap().to_owned()
    }

    /// Closes the input, and gives the rest of the output.
    fn finish(mut self) -> String {
        self.child.stdin = None;
        let rest = std::io::read_to_string(&mut self.output).unwrap();
        assert!(self.child.wait().unwrap().success());
        rest
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn double_chess960_keeps_all_its_castling_rights() {
    let mut engine = Engine::start();
    engine.send("setoption name UCI_Chess960 value true");
    let start = "fen rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1";
    let moves = "moves d1e3 e7e5 e1d3 g8f6 c2c3 f8e7 c1c2 e8h8";
    let later = "fen r3k2r/pppppppp/8/8/8/8/PPPPPPPP/5RKR w KQkq - 0 9";
    for position in [&format!("{start} {moves}"), later] {
        assert_eq!(
            engine.best(&format!("position {position}\ngo depth 1 searchmoves g1f1")),
            "g1f1"
        );
    }
}

#[test]
fn wins_draws_and_losses_are_shown_on_request() {
    let mut engine = Engine::start();
    assert!(!engine.ask("go depth 1", "bestmove").contains("wdl"));
    engine.send("setoption name UCI_ShowWDL value true");
    for (position, expected) in [
        (MATE_IN_ONE, "score mate 1 wdl 1000 0 0 "),
        ("position fen 6k1/8/8/8/8/8/8/R3K3 b - - 0 1", " wdl 0 0 1000 "),
        ("position fen 6k1/8/8/8/8/8/8/N3K3 b - - 0 1", "score cp 0 wdl 4 992 4 "),
    ] {
        let answer = engine.ask(&format!("{position}\ngo depth 2"), "bestmove");
        assert!(answer.contains(expected), "{answer}");
    }
}

#[test]
fn greets_with_its_options() {
    let greeting = Engine::start().ask("uci", "uciok");
    for name in ["Hash", "Threads", "MultiPV", "Ponder", "UCI_Chess960", "Move Overhead", "UCI_Elo"]
    {
        assert!(greeting.contains(&format!("option name {name} type")), "{name}");
    }
    assert!(greeting.contains("option name OwnBook type check default false"));
}

#[test]
fn every_limit_ends_the_search() {
    let mut engine = Engine::start();
    engine.send(MATE_IN_ONE);
    for limit in [
        "depth 5",
        "nodes 1",
        "movetime 5",
        "mate 1",
        "wtime 200 btime 200 winc 1 binc 1 movestogo 3",
        "wtime -40 btime 99999999999999999999999",
    ] {
        let answer = engine.ask(&format!("go {limit}"), "bestmove");
        assert!(
            answer.contains("score mate 1 ") && answer.ends_with("bestmove a1a8\n"),
            "{answer}"
        );
    }
    assert_eq!(engine.best("go searchmoves a1a2 depth 3"), "a1a2");
}

#[test]
fn is_ready_while_searching_and_moves_only_when_told() {
    let mut engine = Engine::start();
    for (position, go, release) in [
        ("position startpos", "go infinite", "stop"),
        (MATE_IN_ONE, "go infinite", "stop"),
        ("position startpos", "go ponder wtime 50 btime 50", "ponderhit"),
        ("position startpos", "go ponder wtime 50 btime 50", "stop"),
    ] {
        let thinking = engine.ask(&format!("{position}\n{go}"), "info depth 12");
        assert!(!(thinking + &engine.ask("isready", "readyok")).contains("bestmove"));
        assert_eq!(engine.best(release).len(), 4);
    }
    assert_eq!(engine.finish(), "");
}

#[test]
fn each_go_gets_one_bestmove_however_it_ends() {
    let mut engine = Engine::start();
    engine.send(
        "setoption name Threads value 2\nstop\ngo\nstop\nstop\ngo infinite\ngo depth 2\ngo ponder",
    );
    assert_eq!(engine.finish().matches("bestmove").count(), 4);

    let mut engine = Engine::start();
    engine.send("go depth 99\nquit");
    assert_eq!(engine.finish().matches("bestmove").count(), 1);
}

#[test]
fn a_finished_game_gets_the_null_move() {
    let mut engine = Engine::start();
    let mut answer = |fen| engine.ask(&format!("position fen {fen}\ngo depth 9"), "bestmove");
    assert_eq!(
        answer("R5k1/5ppp/8/8/8/8/8/4K3 b - - 1 1"),
        "info depth 0 score mate 0\nbestmove 0000\n"
    );
    assert_eq!(
        answer("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"),
        "info depth 0 score cp 0\nbestmove 0000\n"
    );
}

#[test]
fn bad_input_gets_an_explanation() {
    let mut engine = Engine::start();
    for (command, explanation) in [
        (&b"castle \xff\xfe"[..], "unknown command castle"),
        (&vec![b'x'; 3 << 20], "too long"),
        (b"setoption name Hash value 0", "Hash must be a number from 1"),
        (b"setoption name Style value wild", "no option named Style"),
        (b"position fen 8/8/8/8/8/8/8/8 w - -", "White has no king"),
        (b"position startpos moves e2e4 e2e4", "move 2 of the list: e2e4 is not legal"),
    ] {
        engine.send(command);
        let answer = engine.ask("isready", "readyok");
        assert!(answer.starts_with("info string ") && answer.contains(explanation), "{answer}");
    }
    assert_eq!(engine.best("go depth 1"), "0000");
    let answer = engine.ask("position startpos\ngo depth nodes 9 searchmoves e2e5", "bestmove");
    assert!(answer.contains("depth needs a number") && answer.contains("e2e5 is not legal"));
}

#[test]
fn reports_several_lines() {
    let answer = Engine::start().ask("setoption name multipv value 3\ngo depth 4", "bestmove");
    assert_eq!(answer.matches("info depth 4 multipv").count(), 3);
}

#[test]
fn writes_castling_as_the_variant_does() {
    let mut engine = Engine::start();
    let castle = "position fen 4k3/8/8/8/8/8/8/4K2R w K -\ngo depth 1 searchmoves e1h1";
    assert_eq!(engine.best(castle), "e1g1");
    engine.send("setoption name UCI_Chess960 value true");
    assert_eq!(engine.best(castle), "e1h1");
}

#[test]
fn uses_the_book_and_the_levels_only_when_asked() {
    let mut engine = Engine::start();
    assert!(!engine.ask("go depth 1", "bestmove").contains("book"));
    assert!(
        engine.ask("setoption name OwnBook value true\ngo depth 1", "bestmove").contains("book")
    );
    engine.send("setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value 800");
    let answer = engine.ask("position fen 4k3/pp6/8/8/8/8/PP6/4K3 w - -\ngo depth 60", "bestmove");
    assert_eq!(answer.lines().count(), 2, "{answer}");
}

#[test]
fn perft_counts_divides_and_refuses() {
    let perft =
        |arguments: &[&str]| Command::new(CLI).arg("perft").args(arguments).output().unwrap();
    let text = |output: Output| String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(text(perft(&["4"])), "197281\n");
    let divided = text(perft(&["2", "--divide", "--fen", "4k3/8/8/8/8/8/8/4K2R w K -"]));
    assert!(divided.contains("e1g1: 3\n") && divided.ends_with("\n66\n"), "{divided}");
    let refused = perft(&["1", "--fen", "4k3/8/8/8/8/8/8/4X3 w - -"]);
    assert_eq!(refused.status.code(), Some(1));
    assert!(text(refused).contains("column 18"));
}
