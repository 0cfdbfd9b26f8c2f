//! The UCI client against Debian's engines, which `scripts/test` installs.
#![cfg(target_os = "linux")]

use std::time::Duration;

use tabiya_ai::external::{External, installed};
use tabiya_ai::{Engine, GameTime, Report, Request, Stop};
use tabiya_core::{Position, Score};

fn engines() -> [External; 3] {
    ["stockfish", "ethereal-chess", "glaurung"].map(|name| {
        let path = installed().into_iter().find(|path| path.ends_with(name));
        let path = path.unwrap_or_else(|| panic!("this test needs the package {name}"));
        let mut engine = External::start(&path).unwrap();
        engine.set_option("Threads", "1").unwrap();
        engine
    })
}

fn request(fen: &str) -> Request {
    let mut request = Request::new(Position::from_fen(fen).unwrap(), Vec::new());
    request.limits.nodes = Some(20_000);
    request
}

fn search(engine: &mut External, request: &Request) -> Report {
    engine.search(request, &Stop::default(), &mut |_| {}).unwrap()
}

#[test]
fn they_find_a_mate_within_a_node_limit_and_have_no_move_after_it() {
    for mut engine in engines() {
        let mut request = request("1r4k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 1");
        let line = search(&mut engine, &request).lines.remove(0);
        assert_eq!(line.score, Score::Mate(2), "{}", engine.name());
        request.moves = line.moves;
        assert!(request.position().is_checkmate(), "{}", engine.name());
        assert_eq!(search(&mut engine, &request).best_move(), None);
    }
}

#[test]
fn they_analyse_several_lines_until_stopped_however_soon() {
    for mut engine in engines() {
        let mut request = Request::new(Position::initial(), Vec::new());
        request.lines = 3;
        let stop = Stop::default();
        let mut stop_when_deep = |report: &Report| {
            if report.depth >= 5 {
                stop.stop();
            }
        };
        let report = engine.search(&request, &stop, &mut stop_when_deep).unwrap();
        assert!(report.depth >= 5 && report.lines.len() >= 2, "{}: {report:?}", engine.name());
        for _ in 0..5 {
            assert!(engine.search(&request, &stop, &mut |_| {}).unwrap().best_move().is_some());
        }
    }
}

#[test]
fn they_move_on_a_clock() {
    for mut engine in engines() {
        let mut request = Request::new(Position::initial(), Vec::new());
        request.limits.clock = Some(GameTime {
            remaining: [Duration::from_secs(1); 2],
            increment: [Duration::ZERO; 2],
            moves_to_go: None,
        });
        assert!(search(&mut engine, &request).best_move().is_some(), "{}", engine.name());
    }
}

#[test]
fn stockfish_castles_in_double_chess960() {
    let [mut stockfish, ..] = engines();
    let mut request = request("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1");
    for san in "Ne3 e5 Nd3 Nf6 c3 Be7 Qc2 O-O".split(' ') {
        request.moves.push(request.position().parse_san(san).unwrap());
    }
    request.only = vec![request.position().parse_san("O-O-O").unwrap()];
    assert_eq!(search(&mut stockfish, &request).best_move(), Some(request.only[0]));
}

#[test]
fn they_follow_castling_in_both_notations() {
    for mut engine in engines() {
        for (fen, castle) in [
            ("k7/8/8/8/8/8/r4PPP/5K1R w K - 0 1", "f1h1"),
            ("k7/8/8/8/8/8/r4PPP/4K2R w K - 0 1", "e1g1"),
        ] {
            let mut request = request(fen);
            let castle = request.start.parse_uci(castle).unwrap();
            assert!(castle.is_castle());
            // Any other move but a king's or a pawn's loses the rook to Ra1+.
            request.lines = 5;
            let report = search(&mut engine, &request);
            assert!(report.lines.iter().any(|line| line.moves[0] == castle), "{}", engine.name());
            request.moves.push(castle);
            assert!(search(&mut engine, &request).best_move().is_some());
        }
    }
}
