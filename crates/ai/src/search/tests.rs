use tabiya_core::{Move, Position, Score, Status};

use crate::{Builtin, Engine, Limits, Report, Request, Stop};

fn request(fen: &str, moves: &str, limits: Limits) -> Request {
    let mut request =
        Request::new(Position::from_fen(fen).unwrap(), Vec::new()).with_limits(limits);
    for text in moves.split_whitespace() {
        request.moves.push(request.position().parse_uci(text).unwrap());
    }
    request
}

fn opening(limits: Limits) -> Request {
    Request::new(Position::initial(), Vec::new()).with_limits(limits)
}

fn search(request: &Request) -> Report {
    Builtin::new(1, 1).search(request, &Stop::default(), &mut |_| {}).unwrap()
}

fn best(request: &Request) -> (String, Score) {
    let line = &search(request).lines[0];
    (request.position().san(line.moves[0]), line.score)
}

#[test]
fn counts_the_moves_to_mate_for_both_sides() {
    let fen = "r5k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w - -";
    assert_eq!(best(&request(fen, "", Limits::depth(8))), ("Rd8+".into(), Score::Mate(2)));
    assert_eq!(best(&request(fen, "d2d8", Limits::depth(8))), ("Rxd8".into(), Score::Mate(-1)));
    let until_mate = Limits { mate: Some(2), ..Limits::default() };
    assert_eq!(best(&request(fen, "", until_mate)).1, Score::Mate(2));
}

#[test]
fn sees_a_sacrifice_whose_mate_needs_a_quiet_move() {
    for (fen, sacrifice) in [
        ("6k1/2p3p1/1p1p1nN1/1B1P4/4PK2/8/2r3b1/7R w - -", "Rh8+"),
        ("r3r1k1/pp1q1pp1/4b1p1/3p2B1/3Q1R2/8/PPP3PP/4R1K1 w - -", "Qxg7+"),
    ] {
        let found = best(&request(fen, "", Limits::nodes(300_000)));
        assert_eq!(found, (sacrifice.into(), Score::Mate(4)));
    }
}

#[test]
fn a_search_for_mate_misses_none_and_ends_if_there_is_none() {
    let until_mate =
        |fen, moves| request(fen, "", Limits { mate: Some(moves), ..Limits::default() });
    // Each needs a quiet move or zugzwang.
    for (fen, moves) in [
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - -", 2),
        ("5K2/p2p2pp/2pQ4/rp4pr/4k1B1/n1b5/1R3P2/2n3N1 w - -", 4),
    ] {
        let request = until_mate(fen, moves);
        let report = search(&request);
        assert_eq!(report.score(), Some(Score::Mate(moves as i32)), "{fen}");
        let end = report.lines[0].moves.iter().try_fold(request.start, |at, &mv| at.play(mv));
        assert!(end.unwrap().is_checkmate(), "{fen}");
        assert!(search(&until_mate(fen, moves - 1)).score() < Some(Score::Mate(moves as i32 - 1)));
    }
}

#[test]
fn textbook_draws_are_level_and_their_neighbours_still_win() {
    let lead = |fen| match best(&request(fen, "", Limits::nodes(40_000))).1 {
        Score::Centipawns(centipawns) => centipawns.abs(),
        Score::Mate(_) => i32::MAX,
    };
    let draws = [
        ("Vancura", "R7/6k1/P4r2/8/8/8/8/6K1 w - -"),
        ("Vancura, for Black", "1k6/8/8/8/8/2R4p/1K6/7r b - -"),
        ("Philidor", "4k3/7R/r7/3KP3/8/8/8/8 w - -"),
        ("the wrong bishop", "7k/8/7P/6K1/8/3B4/8/8 w - -"),
        ("a tied knight", "k7/P7/2N5/8/3K4/8/8/8 w - -"),
        ("the opposition", "8/8/4k3/8/4P3/4K3/8/8 w - -"),
        ("opposite bishops", "8/3bk3/8/4PP2/3BK3/8/8/8 b - -"),
        ("rook against bishop", "6k1/8/5K2/8/8/8/b7/7R w - -"),
        ("rook against knight", "8/8/4kn2/8/8/3K4/8/R7 w - -"),
        ("two knights", "8/8/4k3/8/8/3K4/8/1N4N1 w - -"),
        ("rook and bishop against rook", "4k3/4r3/8/3K4/3B4/8/8/R7 w - -"),
        ("a rook on its pawn", "6k1/6p1/5r2/8/8/3Q4/4K3/8 w - -"),
        ("queen against bishop's pawn", "6K1/8/8/Q7/8/8/1kp5/8 w - -"),
        ("three against two", "6k1/6p1/7p/8/r7/5PPP/1R3K2/8 w - -"),
    ];
    let wins = [
        ("Lucena", "1K1k4/1P6/8/8/8/8/r7/2R5 w - -"),
        ("a passive rook", "r3k3/7R/3KP3/8/8/8/8/8 w - -"),
        ("the right bishop", "7k/8/7P/6K1/8/4B3/8/8 w - -"),
        ("a king in front of its pawn", "4k3/8/4K3/8/4P3/8/8/8 w - -"),
        ("opposite bishops, pawns far apart", "8/3bk3/8/1P4P1/3BK3/8/8/8 w - -"),
        ("queen against rook", "8/8/4kr2/8/8/3K4/8/Q7 w - -"),
        ("queen against knight's pawn", "6K1/8/8/4Q3/8/8/kp6/8 w - -"),
    ];
    let overrated =
        draws.iter().map(|(name, fen)| (name, lead(fen))).filter(|&(_, lead)| lead >= 50);
    let faded = wins.iter().map(|(name, fen)| (name, lead(fen))).filter(|&(_, lead)| lead < 150);
    assert_eq!(overrated.chain(faded).collect::<Vec<_>>(), []);
}

#[test]
fn mates_a_bare_king_against_its_own_defence() {
    for (fen, nodes, most_moves) in [
        ("8/8/8/4k3/8/8/8/3QK3 w - -", 10_000, 15),
        ("8/8/8/4k3/8/8/8/R3K3 w - -", 10_000, 30),
        ("r6k/8/8/8/3K4/8/8/8 b - -", 10_000, 30),
    ] {
        let (mut request, mut engine) =
            (request(fen, "", Limits::nodes(nodes)), Builtin::new(1, 1));
        while request.moves.len() < 2 * most_moves
            && let Some(mv) =
                engine.search(&request, &Stop::default(), &mut |_| {}).unwrap().best_move()
        {
            request.moves.push(mv);
        }
        assert_eq!(Status::of(&request.position(), 1), Status::Checkmate, "{fen}");
    }
}

#[test]
fn a_lost_side_takes_the_third_repetition() {
    let fen = "1n4k1/8/8/8/8/8/8/QR4K1 w - -";
    let request = request(fen, "g1h1 b8c6 h1g1 c6b8 g1h1 b8c6 h1g1", Limits::depth(6));
    assert_eq!(best(&request), ("Nb8".into(), Score::Centipawns(0)));
}

#[test]
fn a_lost_side_finds_perpetual_check() {
    let request = request("6k1/6p1/8/7Q/8/8/qrr5/7K w - -", "", Limits::depth(8));
    assert_eq!(best(&request), ("Qe8+".into(), Score::Centipawns(0)));
}

#[test]
fn the_fifty_move_rule_draws_unless_the_last_move_mates() {
    let on_the_brink = |fen| best(&request(fen, "", Limits::depth(6)));
    assert_eq!(
        on_the_brink("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80"),
        ("Ra8#".into(), Score::Mate(1))
    );
    assert_eq!(on_the_brink("8/8/8/4k3/8/8/8/3QK3 b - - 97 80").1, Score::Centipawns(0));
}

#[test]
fn a_finished_game_has_no_line() {
    for fen in ["R5k1/5ppp/8/8/8/8/8/4K3 b - - 1 1", "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"] {
        assert_eq!(search(&request(fen, "", Limits::default())).lines, []);
    }
}

#[test]
fn lines_are_legal_distinct_and_in_order_wherever_the_search_breaks_off() {
    let mut rng = fastrand::Rng::with_seed(9);
    let (mut request, mut engine) = (opening(Limits::default()), Builtin::new(1, 1));
    for _ in 0..150 {
        (request.lines, request.limits) = (rng.usize(1..5), Limits::nodes(rng.u64(..6000)));
        let position = request.position();
        let lines = engine.search(&request, &Stop::default(), &mut |_| {}).unwrap().lines;
        assert_eq!(lines.len(), request.lines.min(position.legal_moves().len()));
        assert!(lines.is_sorted_by(|a, b| a.score >= b.score));
        for (rank, line) in lines.iter().enumerate() {
            assert!(line.moves.iter().try_fold(position, |at, &mv| at.play(mv)).is_ok());
            assert!(lines[..rank].iter().all(|better| better.moves[0] != line.moves[0]));
        }
        request.moves.extend(lines.last().map(|line| line.moves[0]));
    }
}

#[test]
fn chooses_only_among_the_given_moves() {
    let mut request = opening(Limits::depth(5));
    request.only = vec![request.start.parse_uci("g2g4").unwrap()];
    assert_eq!(best(&request).0, "g4");
}

#[test]
fn keeps_to_a_node_limit_and_repeats_itself() {
    let [first, second] = [(); 2].map(|()| search(&opening(Limits::nodes(12_345))));
    assert_eq!((first.nodes, first.lines), (12_345, second.lines));
}

#[test]
fn stops_within_a_few_nodes_and_still_has_a_move() {
    let (stop, mut nodes_at_stop) = (Stop::default(), 0);
    let mut progress = |report: &Report| {
        if report.depth == 8 {
            nodes_at_stop = report.nodes;
            stop.stop();
        }
    };
    let mut engine = Builtin::new(1, 1);
    let report = engine.search(&opening(Limits::default()), &stop, &mut progress).unwrap();
    assert!(report.nodes < nodes_at_stop + 1000);
    let stopped_already = engine.search(&opening(Limits::default()), &stop, &mut |_| {}).unwrap();
    assert!(stopped_already.best_move().is_some());
}

#[test]
fn several_threads_agree_on_a_mate() {
    let request = request("r5k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w - -", "", Limits::depth(12));
    let report = Builtin::new(1, 3).search(&request, &Stop::default(), &mut |_| {}).unwrap();
    assert_eq!(report.lines[0].score, Score::Mate(2));
}

#[test]
fn an_illegal_game_or_an_impossible_table_is_an_error() {
    let fails = |hash_mb, moves| {
        let request = Request { moves, ..opening(Limits::depth(1)) };
        Builtin::new(hash_mb, 1).search(&request, &Stop::default(), &mut |_| {}).is_err()
    };
    assert!(fails(1, vec![Move::from_bits(4000)]) && fails(usize::MAX, Vec::new()));
    assert!(!fails(1, vec![Move::NULL]));
}
