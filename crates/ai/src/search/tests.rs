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
        let found = best(&request(fen, "", Limits::nodes(100_000)));
        assert_eq!(found, (sacrifice.into(), Score::Mate(4)));
    }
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
