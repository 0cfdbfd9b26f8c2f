//! The client against stand-ins that misbehave. Real engines are in `tests/external.rs`.

use std::fs;
use std::process::Command;
use std::time::Duration;

use tabiya_core::{CastlingNotation, Move, Position, Score};

use super::stand_in::StandIn;
use super::watch::Patience;
use super::*;

const BRIEF: Duration = Duration::from_millis(100);

fn start_with(stand_in: &StandIn, patience: Patience) -> Result<External, EngineError> {
    External::start_with(Launch { path: stand_in.path(), patience, ..Launch::default() })
}

fn request() -> Request {
    let mut request = Request::new(Position::initial(), Vec::new());
    request.limits.depth = Some(1);
    request
}

fn search(engine: &mut External, request: &Request) -> Result<Report, String> {
    engine.search(request, &Stop::default(), &mut |_| {}).map_err(|error| error.to_string())
}

fn lines(report: &Report) -> Vec<(Score, String)> {
    let uci = |mv: &Move| mv.uci(CastlingNotation::Standard).to_string();
    let text = |moves: &[Move]| moves.iter().map(uci).collect::<Vec<_>>().join(" ");
    report.lines.iter().map(|line| (line.score, text(&line.moves))).collect()
}

#[test]
fn a_program_that_is_no_engine_is_named_and_ended() {
    for (body, reason) in [
        ("exit 3", "quit unexpectedly (exit status: 3)"),
        (
            "echo No such flag >&2; exit 1",
            "quit unexpectedly (exit status: 1), saying \"No such flag\"",
        ),
        ("exec yes", "flooded its output"),
        ("exec cat /dev/zero", "flooded its output"),
    ] {
        let program = StandIn::program(body);
        let error = External::start(&program.path()).err().unwrap().to_string();
        assert!(
            error.ends_with(&format!("engine is not a UCI chess engine: it {reason}")),
            "{error}"
        );
        assert!(!program.is_running());
    }
}

#[test]
fn a_silent_program_is_given_up_on() {
    let program = StandIn::program("exec sleep 600");
    let patience = Patience { greeting: BRIEF, ..Patience::default() };
    let error = start_with(&program, patience).err().unwrap().to_string();
    assert!(error.ends_with("it did not answer \"uci\" in time"), "{error}");
}

#[test]
fn a_file_that_cannot_run_is_named() {
    let folder = StandIn::program("").0;
    for name in ["missing", "text"] {
        let error = External::start(&folder.path().join(name)).err().unwrap().to_string();
        assert!(error.contains(&format!("{name} could not be started: ")), "{error}");
    }
}

#[test]
fn a_failed_search_says_why_and_leaves_no_process() {
    for (on_go, reason) in [
        ("kill -KILL $$", "quit unexpectedly (signal: 9"),
        ("exec yes info nodes 1", "flooded its output"),
        ("exec sleep 600", "did not answer \"stop\" in time"),
        (
            "echo info string ERROR: no net; echo info string ERROR: bye; exit 1",
            "quit unexpectedly (exit status: 1), saying \"info string ERROR: no net\"",
        ),
        ("echo bestmove e2e5", "answered with \"e2e5\""),
        ("echo bestmove a1a1", "answered with \"a1a1\""),
        ("echo 'bestmove (none)'", "answered with \"(none)\""),
        ("echo bestmove 0000", "answered with \"0000\""),
    ] {
        let stand_in = StandIn::engine(&format!("go*) {on_go};;"));
        let (mut patience, mut request) = (Patience::default(), request());
        if on_go.contains("sleep") {
            (patience.stopping, request.limits.time) = (BRIEF, Some(BRIEF));
        }
        let mut engine = start_with(&stand_in, patience).unwrap();
        let error = search(&mut engine, &request).unwrap_err();
        assert!(error.starts_with(&format!("Stand-in {reason}")), "{error}");
        assert!(!stand_in.is_running(), "{on_go}");
    }
}

#[test]
fn after_a_crash_the_engine_starts_again_with_its_options() {
    let stand_in = StandIn::engine("*'depth 2') rm heard; exit 1;;");
    let mut engine = stand_in.start();
    engine.set_option("hash", "4").unwrap();
    let mut fatal = request();
    fatal.limits.depth = Some(2);
    assert!(search(&mut engine, &fatal).is_err());
    assert!(search(&mut engine, &request()).is_ok());
    assert!(stand_in.read("heard").contains("setoption name Hash value 4\n"));
}

#[test]
fn dropping_ends_an_engine_that_ignores_quit_and_what_it_started() {
    let stand_in = StandIn::engine("ucinewgame) sleep 600 >pipe & ;;");
    let pipe = stand_in.0.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let mut engine = stand_in.start();
    search(&mut engine, &request()).unwrap();
    let pipe = fs::File::open(pipe).unwrap();
    drop(engine);
    assert!(!stand_in.is_running());
    // The pipe closes only when the grandchild is gone.
    assert_eq!(std::io::read_to_string(pipe).unwrap(), "");
}

#[test]
fn only_legal_lines_and_exact_scores_get_through() {
    let stand_in = StandIn::engine(
        "go*) echo 'info depth 3 multipv 1 score mate 2 pv e2e4 e7e5 e4e5 d2d4'
            echo 'info depth 3 multipv 2 score cp -9 pv d2d4'
            echo 'info depth 3 multipv 3 score cp 1 pv e7e5'
            echo 'info depth 4 multipv 1 score cp 900 lowerbound pv a2a3'
            echo 'info string score cp 1 pv h2h3'; printf '\\377\\n\\ninfo score\\n'
            printf 'bestmove e2e4 ponder a1a1\\r\\n';;",
    );
    let mut request = request();
    request.lines = 3;
    let report = search(&mut stand_in.start(), &request).unwrap();
    let expected = [(Score::Mate(2), "e2e4 e7e5".into()), (Score::Centipawns(-9), "d2d4".into())];
    assert_eq!((report.depth, lines(&report)), (3, expected.to_vec()));
}

#[test]
fn what_an_engine_says_is_used_however_it_says_it() {
    let cp = |centipawns| Some(Score::Centipawns(centipawns));
    for (infos, best, score, moves) in [
        (&["depth 2 score 35 pv e2e4 e7e5"][..], "e2e4", cp(35), "e2e4 e7e5"),
        (&["score -1.25 pv e2e4"], "e2e4", cp(-125), "e2e4"),
        (&["score cp +7.6 pv e2e4"], "e2e4", cp(8), "e2e4"),
        (&["depth 9 score cp -321"], "e2e4", cp(-321), "e2e4"),
        (&["score mate 3"], "e2e4", Some(Score::Mate(3)), "e2e4"),
        (&["score cp 1 pv e2e4 e7e5", "score cp 44"], "e2e4", cp(44), "e2e4 e7e5"),
        (&["score cp 1 pv e2e4", "currmove a2a3 score cp -70"], "e2e4", cp(1), "e2e4"),
        (&["score cp 9", "pv d2d4", "score cp 12", "pv e2e4 c7c5"], "e2e4", cp(12), "e2e4 c7c5"),
        (&["score cp 20 pv 1. e4 e5 2.Nf3 2... Nc6 nodes 5"], "e4", cp(20), "e2e4 e7e5 g1f3 b8c6"),
        (&["score cp 20 pv Ng1-f3 d7-d5"], "g1f3", cp(20), "g1f3 d7d5"),
        (&["score cp 20 pv 52-54"], "e2e4", cp(20), "e2e4"),
        (&["pv e2e4 e7e5"], "e2e4", None, "e2e4 e7e5"),
        (&["score nan pv e2e4"], "e2e4", None, "e2e4"),
        (&[], "e2e4", None, "e2e4"),
    ] {
        let infos: String = infos.iter().map(|info| format!("echo 'info {info}'; ")).collect();
        let stand_in = StandIn::engine(&format!("go*) {infos}echo bestmove {best};;"));
        let report = search(&mut stand_in.start(), &request()).unwrap();
        assert_eq!((report.score(), &*lines(&report)[0].1), (score, moves), "{infos}");
    }
}

#[test]
fn a_forced_move_with_no_score_gets_that_of_the_next_position() {
    let stand_in = StandIn::engine(
        "position*moves*) next=1;;
        go*) if [ $next ]; then echo 'info score mate 1 pv b7h7'; echo bestmove b7h7
            else echo bestmove h8g8; fi;;",
    );
    let mut request = request();
    request.start = Position::from_fen("7k/1R6/8/8/8/8/R7/K7 b - -").unwrap();
    let report = search(&mut stand_in.start(), &request).unwrap();
    assert_eq!(lines(&report), [(Score::Mate(-1), "h8g8".to_owned())]);
    assert!(report.score().is_some());
}

#[test]
fn an_analysis_with_no_lines_is_ended_so_that_it_shows_something() {
    let stand_in = StandIn::engine("go*) echo 'info score cp 77';; stop) echo bestmove d2d4;;");
    let mut engine =
        start_with(&stand_in, Patience { first_line: BRIEF, ..Patience::default() }).unwrap();
    let report = search(&mut engine, &Request::new(Position::initial(), Vec::new())).unwrap();
    assert_eq!(lines(&report), [(Score::Centipawns(77), "d2d4".to_owned())]);
}

#[test]
fn an_error_is_shown_if_the_engine_does_not_carry_on() {
    for branches in [
        "ucinewgame|go*) echo 'error No network';;",
        "ucinewgame) echo 'error No network';; go*) ;;",
        "ucinewgame) echo 'error No network'; exec sleep 600;;",
        "go*) echo 'error No network'; echo bestmove a1a1;;",
    ] {
        let stand_in = StandIn::engine(branches);
        let mut engine =
            start_with(&stand_in, Patience { recovering: BRIEF, ..Patience::default() }).unwrap();
        let failure = search(&mut engine, &request()).unwrap_err();
        assert_eq!(failure, "Stand-in said \"error No network\"", "{branches}");
    }
    let stand_in = StandIn::engine("ucinewgame) echo 'error No book';;");
    assert_eq!(stand_in.start().load(&Stop::default()), Ok(true));
}

#[test]
fn loading_has_a_limit_and_goes_on_after_a_stop() {
    let stand_in = StandIn::engine("ucinewgame) until [ -e loaded ]; do sleep 0.02; done;;");
    let (mut engine, stopped) = (stand_in.start(), Stop::default());
    stopped.stop();
    assert_eq!(engine.load(&stopped), Ok(false));
    fs::write(stand_in.0.path().join("loaded"), "").unwrap();
    assert_eq!(engine.load(&Stop::default()), Ok(true));
    assert!(search(&mut engine, &request()).is_ok());
    assert_eq!(stand_in.read("heard").matches("ucinewgame").count(), 1);

    let stand_in = StandIn::engine("ucinewgame) exec sleep 600;;");
    let mut engine =
        start_with(&stand_in, Patience { loading: BRIEF, ..Patience::default() }).unwrap();
    let failure = engine.load(&Stop::default()).unwrap_err();
    assert_eq!(failure.to_string(), "Stand-in did not answer \"isready\" in time");
}

#[test]
fn a_stopped_search_is_finished_before_the_next_begins() {
    let stand_in = StandIn::engine(
        "'go infinite') echo 'info depth 1 score cp 1 pv a2a3';;
        stop) sleep 0.1; echo 'bestmove a2a3'; echo 'bestmove h2h3';;",
    );
    let (mut engine, stop) = (stand_in.start(), Stop::default());
    let endless = Request::new(Position::initial(), Vec::new());
    let first = engine.search(&endless, &stop, &mut |_| stop.stop()).unwrap();
    assert_eq!(lines(&first)[0].1, "a2a3");
    assert_eq!(lines(&search(&mut engine, &request()).unwrap())[0].1, "e2e4");
}

#[test]
fn the_whole_game_is_sent_from_its_last_null_move() {
    let stand_in = StandIn::engine("");
    let mut engine = stand_in.start();
    let mut request = request();
    for uci in ["g1f3", "g8f6"] {
        request.moves.push(request.position().parse_uci(uci).unwrap());
    }
    search(&mut engine, &request).unwrap();
    request.moves.push(Move::NULL);
    request.moves.push(request.position().parse_uci("a7a6").unwrap());
    search(&mut engine, &request).unwrap();

    let heard = stand_in.read("heard");
    assert!(heard.contains("OwnBook value false\nsetoption name Ponder value false\n"), "{heard}");
    assert!(heard.contains("position startpos moves g1f3 g8f6\n"), "{heard}");
    assert!(heard.contains("/5N2/PPPPPPPP/RNBQKB1R b KQkq - "), "{heard}");
    assert!(heard.contains(" moves a7a6\n"), "{heard}");
}

#[test]
fn what_the_engine_cannot_do_is_refused() {
    let stand_in = StandIn::engine("");
    let mut engine = stand_in.start();
    let names: Vec<_> = engine.options().iter().map(|option| option.name.as_str()).collect();
    assert_eq!(names, ["Hash", "Threads", "OwnBook"]);
    let refusal = engine.set_option("Hash", "9").unwrap_err().to_string();
    assert_eq!(refusal, "Stand-in: \"Hash\" must be a whole number from 1 to 8");
    let refusal = engine.set_option("Style", "wild").unwrap_err().to_string();
    assert_eq!(refusal, "Stand-in has no option named \"Style\"");
    let shuffled = Request::new(Position::chess960(0).unwrap(), Vec::new());
    assert_eq!(search(&mut engine, &shuffled).unwrap_err(), "Stand-in does not play Chess960");
}

#[test]
fn installed_engines_are_programs_with_known_names_each_once() {
    let stand_in = StandIn::engine("");
    let folder = stand_in.0.path().to_owned();
    std::os::unix::fs::symlink("engine", folder.join("stockfish")).unwrap();
    fs::write(folder.join("glaurung"), "not a program").unwrap();
    let found = installed::installed_in(&[folder.clone(), folder.clone()]);
    assert_eq!(found, [folder.join("stockfish")]);
}
