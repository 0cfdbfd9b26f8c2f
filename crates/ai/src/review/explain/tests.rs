//! Each case is a position, the better line and the line played with the mover's score at the end
//! of each, and what is said of the move.

use tabiya_core::{Move, Position, Score};

use super::Comparison;
use crate::Line;
use crate::review::Kind;
use crate::review::Reason::{self, *};
use crate::review::analysis::Analysis;
use crate::review::sequence::Step;

fn parse(mut position: Position, sans: &str) -> Vec<Move> {
    let play = |san| {
        let mv = position.parse_san(san).unwrap_or_else(|error| panic!("{san}: {error}"));
        position = position.play_unchecked(mv);
        mv
    };
    sans.split(' ').map(play).collect()
}

fn compare(fen: &str, best: (&str, i32), played: (&str, i32)) -> Comparison {
    let start = Position::from_fen(&format!("{fen} - 0 1")).unwrap();
    let analysis = |moves, score| Analysis {
        best: Line { score: Score::Centipawns(score), moves },
        second_best: None,
    };
    let mut reply = parse(start, played.0);
    let step = Step::new(start, reply.remove(0)).unwrap();
    Comparison::new(
        None,
        step,
        &analysis(parse(start, best.0), best.1),
        &analysis(reply, -played.1),
    )
}

#[track_caller]
fn check(fen: &str, best: (&str, i32), played: (&str, i32), reason: Reason, sentence: &str) {
    let account = compare(fen, best, played).explain();
    let said = (account.explanation.map(|it| it.reason), account.sentence.as_str());
    assert_eq!(said, (Some(reason), sentence));
}

#[track_caller]
fn check_omits(fen: &str, best: (&str, i32), played: (&str, i32), words: &str) {
    let sentence = compare(fen, best, played).explain().sentence;
    assert!(!sentence.contains(words), "{sentence}");
}

#[test]
fn a_pawn_forks_king_and_knight() {
    check(
        "6k1/8/8/5pp1/8/6K1/2N4P/8 w -",
        ("Kf3 Kf7 Nd4 Kf6", 100),
        ("Ne3 f4+ Kf3 fxe3 Kxe3 Kf7 Ke4 Kf6", -50),
        Fork,
        "This allows f4+, forking king and knight.",
    );
}

#[test]
fn a_threat_of_mate_is_drawn_as_its_move() {
    let account = compare(
        "rn1qkbnr/ppp2ppp/8/4p3/2B1P3/5Q2/PPP2PPP/RNB1K2R b KQkq",
        ("Qf6 Qb3 Nd7 O-O Bc5 Nc3", -100),
        ("Nf6 Qb3 Qe7 Qxb7 Qb4+ Qxb4 Bxb4+ c3", -250),
    )
    .explain();
    assert_eq!(account.sentence, "This allows Qb3, threatening both mate and the pawn on b7.");
    let arrows: Vec<_> = account.arrows.iter().map(|it| format!("{}{}", it.from, it.to)).collect();
    assert_eq!(arrows, ["f3b3", "c4f7", "b3b7"]);
}

#[test]
fn the_main_loss_is_named_and_not_the_first() {
    // The knight on a4 falls to a check, two moves after the pawn.
    check(
        "3r1rk1/pp3ppp/8/8/n7/8/PP3PP1/RQ3K1R b -",
        ("h6 Kg1 Nb6 Kf1", -200),
        ("Rfe8 Qxh7+ Kf8 Qh8+ Ke7 Qh4+ f6 Qxa4 a6 Kg1 Kf7", -700),
        Fork,
        "This allows Qxh7+ Kf8 Qh8+ Ke7 Qh4+, forking king and knight.",
    );
}

#[test]
fn defenders_are_driven_off_and_overloaded() {
    check(
        "r1b1k1nr/pppp1ppp/2n2q2/2b2N2/4P3/2N5/PPP2PPP/R1BQKB1R b KQkq",
        ("Nge7 Ne3 d6 Bd3 Ne5 O-O c6", -7),
        ("Nh6 Nd5 Qe5 Nxh6 Ne7 Be3 Bd6 Ng4", -230),
        RemovedDefender,
        "This allows Nd5, driving off the queen, which defends the knight on h6.",
    );
    check(
        "r2qk2r/pQ2bppp/5n2/3p4/8/P2p3P/1PP2PP1/RNB1R1K1 w kq",
        ("Rxe7+ Qxe7 Qxa8+ Qd8 Qxd8+ Kxd8 cxd3 Kd7 Nd2 a5", 518),
        ("Qb5+ Qd7 Qxd3 O-O Be3 a5 Nc3 Rfd8", 159),
        OverloadedDefender,
        "This misses Rxe7+, and the queen cannot both take on e7 and defend the rook on a8.",
    );
}

#[test]
fn a_threat_of_mate_wins_material() {
    check(
        "1n1r2k1/p6p/4p3/1P6/2R5/2N4b/P3P2P/6K1 w -",
        ("Ne4 Bf5 Ng3 Bb1 Rc7 Nd7 a4 Nb6", -147),
        ("a4 Rf8 Rg4+ Bxg4 Kg2 Kh8 Kg3 Rg8", -561),
        MatingAttack,
        "This allows Rf8 Rg4+ Bxg4, winning a rook through the threat of Rf1#.",
    );
    check(
        "rnbqkb1r/7p/p1n2p2/1p2p1p1/8/1B1P1QBN/PPP2PPP/RN2K2R b KQkq",
        ("Qd7 Nc3 Bb7 Ne4 Be7", 0),
        ("Bb7 Nxg5 Qe7 Qh5+ Kd7 Qh3+ Kc7 Ne6+ Kb6 O-O Qd7", -332),
        MatingAttack,
        "This allows Nxg5, winning the pawn on g5, as fxg5 Qf7# is mate.",
    );
}

#[test]
fn a_threat_without_a_name_is_still_a_threat() {
    let mut comparison = compare(
        "6k1/ppp2rpp/8/4P3/1BP5/PP4Pb/5P2/4R1K1 b -",
        ("Be6 Rd1 Rd7 Rxd7 Bxd7 f4 Kf7", -31),
        ("h6 e6 Bxe6 Rxe6 b6 Re8+ Kh7 Re2 Kg6", -415),
    );
    let line = "e6 Bxe6 Rxe6, winning a bishop for a pawn.";
    assert_eq!(comparison.explain().sentence, format!("This allows {line}"));
    comparison.was_threatened = true;
    let account = comparison.explain();
    assert_eq!(account.sentence, format!("This ignores the threat of {line}"));
    let explanation = account.explanation.unwrap();
    assert_eq!((explanation.reason, explanation.material), (IgnoredThreat, -2));
}

#[test]
fn a_piece_put_where_it_is_taken_is_the_fault_whatever_the_better_line_gives_up() {
    check(
        "2kr1b1r/1ppb1p2/p5qp/4p1p1/8/P3BQN1/1P3PPP/2R2RK1 w -",
        ("Qd5 Qe6 Rxc7+ Kxc7 Qa5+ Kc8 Ne4 Bc6 Rc1 Qd5 Qxd5 Rxd5", -194),
        ("Bb6 Qxb6 b4 Qe6 Rfd1 Kb8", -531),
        HangingPiece,
        "The bishop is not safe on b6, and Qxb6 wins it.",
    );
}

#[test]
fn a_capture_is_named_where_what_follows_cannot_be_counted() {
    check(
        "r1bqkb1r/ppp2ppp/2np1n2/4p3/4P3/3P1QB1/PPP2PPP/RN2KBNR w KQkq",
        ("h3 Nd4 Qd1 Ne6 Nf3 g6 Nc3 c5 Bh4 Bh6 g4 Bf4", -57),
        ("d4 Nxd4 Qd3 Nxe4 Qxe4 Bf5 Qxb7 Rb8 Qa6 Nxc2+ Kd2 Nxa1 Kc1", -261),
        HangingPawn,
        "This allows Nxd4, taking the pawn on d4.",
    );
}

#[test]
fn a_threat_is_a_reason_only_if_ignoring_it_would_cost() {
    let said = |score| {
        let mut comparison = compare(
            "r1b1kb2/pppp1p2/4p3/7Q/4P1p1/2Nq4/PP4PP/KN6 b q",
            ("b6 Qxg4 Ba6 Qg5 Qc2 a3 Bd3 h3 Bxe4 Nxe4 Qxe4 Nc3", 646),
            ("Bb4 Nb5 Rb8 Qh8+ Bf8 Nxc7+ Ke7 e5 Qg6 Nc3 Qh6 N3d5+ exd5 Nxd5+", 271),
        );
        let passed = comparison.reply.position(1).pass().unwrap();
        let blow = Step::new(passed, parse(passed, "Nxc7+")[0]).unwrap();
        let score = Score::Centipawns(score);
        comparison.threats.push(super::Threat { kind: Kind::Allows, blow, score });
        let account = comparison.explain();
        account.explanation.map(|it| (it.reason, account.sentence))
    };
    assert_eq!(said(100), Some((Threat, "This allows Nb5, threatening Nxc7+.".into())));
    assert_eq!(said(-250), None);
}

#[test]
fn what_both_moves_take_is_not_missed() {
    check(
        "rnb1k2r/pp1p1ppp/1qp1pn2/8/1PBbP3/P2P1N2/2PK2PP/RNBQ3R b kq",
        ("Bxa1 Qe1 d5 Bb3 O-O h4", 446),
        ("Nxe4+ dxe4 Bxa1 c3 O-O Bd3 a5", 257),
        Combination,
        "This allows dxe4, winning a knight for a pawn.",
    );
}

#[test]
fn draws() {
    check(
        "r1b1k2r/p2p1ppp/2p1p3/Kpn5/1PB1P3/B4N2/2PN2PP/b2QR3 w kq",
        ("bxc5 Bc3+ Bb4 Bf6", 415),
        ("Qxa1 Nb7+ Ka6 Nd8+ Ka5 Nb7+", 0),
        PerpetualCheck,
        "This allows a draw by perpetual check, starting with Nb7+.",
    );
    check(
        "k7/2Q5/8/8/8/8/1r4PP/6K1 w -",
        ("Qc8+ Ka7 Qc3", 900),
        ("h3 Rxg2+ Kxg2", 0),
        Stalemate,
        "This allows a draw by stalemate, starting with Rxg2+.",
    );
}

#[test]
fn pawn_endings() {
    check(
        "3r4/pp2kppp/8/8/8/8/P3KPPP/2R5 w -",
        ("Rc7+ Rd7 Rc3 Kd6 Ke3", -90),
        ("Rd1 Rxd1 Kxd1 Kd6 Kd2 Kd5", -350),
        LostEnding,
        "This allows Rxd1 Kxd1, trading into a pawn ending that Black wins.",
    );
    check(
        "8/7p/8/8/P3k3/8/8/K7 b -",
        ("Kd5 a5 Kc5 a6 Kb6", 600),
        ("h5 a5 h4 a6 h3 a7 h2 a8=Q+", -800),
        PawnRace,
        "This allows a5, after which the pawn from a4 wins the race to promote.",
    );
    check(
        "8/4k3/8/p7/P3K3/8/8/8 w -",
        ("Ke5 Kd7 Kd5 Kc7 Kc5", 300),
        ("Kd4 Kd6 Kc4 Kc6", 0),
        Opposition,
        "This allows Kd6, taking the opposition.",
    );
}

#[test]
fn quiet_errors() {
    check(
        "rnbqkb1r/4n2p/p1P2p2/1p2p1p1/8/1B1P2BN/PPP2PPP/RN1QK2R b KQkq",
        ("Nbxc6 Qh5+ Ng6 Nc3 Nd4 O-O Be7", -16),
        ("Nexc6 Qh5+ Kd7 Nc3 Kc7 Qf7+ Be7", -190),
        LostCastling,
        "This allows Qh5+ Kd7, after which Black can no longer castle.",
    );
    check(
        "r4rk1/pppnqp1p/4p3/3pPbp1/5P2/2P3P1/PP2P1BP/RN1Q1RK1 w -",
        ("Qd4 gxf4 Rxf4 Bg6 Nd2 c5 Qe3", -7),
        ("b3 gxf4 gxf4 f6 c4 Kh8", -122),
        KingSafety,
        "This allows gxf4 gxf4, which breaks up the pawns in front of White's king.",
    );
    check(
        "1k5r/pppr4/3p2p1/4P3/8/2PP4/PP5p/4RR1K w -",
        ("e6 Re7 Rf7 Ree8 d4 g5", 14),
        ("Rf2 dxe5 Rxe5 Rd6 Rd2", -111),
        PassedPawn,
        "This misses e6, after which White has a passed pawn on e6.",
    );
    check(
        "rnbqk2r/pppp1ppp/4pn2/2b5/2B1P3/3P1N2/PPP2PPP/RNBQK2R b KQkq",
        ("d5 exd5 exd5 Bb3 O-O O-O", 19),
        ("c6 e5 Nd5 Bb3 b5 a4 O-O", -112),
        LostTime,
        "This allows e5, which gains time by driving the knight from f6.",
    );
    check(
        "r1bqkb1r/pppp1ppp/2n2n2/4p1B1/4P3/3P4/PPP2PPP/RN1QKBNR b KQkq",
        ("Be7 Nf3 O-O Be2 d5", 10),
        ("Qe7 Nc3 d6 Nf3 Be6", -120),
        ShutInPiece,
        "This leaves the bishop on f8 shut in, without a good square.",
    );
}

#[test]
fn where_the_lines_show_nothing_no_reason_is_given() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";
    let account = compare(start, ("Nf3 Nf6 g3 g6", 30), ("Nh3 Nf6 g3 g6", -100)).explain();
    assert_eq!(account.explanation, None);
    assert_eq!(account.sentence, "White goes from a level game to a slightly worse position.");
}

#[test]
fn a_piece_that_slides_along_its_pin_makes_no_pin() {
    check_omits(
        "8/2p3k1/2P3pp/p7/1bP2pPP/5P1K/5rB1/1R6 w -",
        ("Rd1 Bd2 g5 hxg5 hxg5 Kf7", -40),
        ("Kh2 Rc2 Rd1 Bd6 Kh3 Kf6", -194),
        "pinning",
    );
}

#[test]
fn a_line_that_only_the_move_makes_possible_is_no_ignored_threat() {
    let mut comparison = compare(
        "8/5kpp/r1p1pn2/8/2RPP3/6P1/5PBP/6K1 w -",
        ("Bf3 Ke7 Kg2 Kd6 h4 h6", 150),
        ("h4 Ra1+ Kh2 Ng4+ Kh3 Nxf2+ Kh2 Ng4+ Kh3 h5 Bf3 Ke7", 0),
    );
    comparison.was_threatened = true;
    let sentence = comparison.explain().sentence;
    assert!(sentence.starts_with("This allows Ra1+ Kh2 Ng4+ Kh3 Nxf2+"), "{sentence}");
}

#[test]
fn a_first_capture_is_named_however_wild_the_rest() {
    check(
        "rnbqkb1r/pppp1ppp/5n2/4p3/3PP3/5P2/PPP3PP/RNBQKBNR b KQkq",
        ("exd4 Qxd4 Nc6 Qe3 Nb4 Bd3", 82),
        ("Nxe4 fxe4 Qh4+ Kd2 Qxe4 Nf3 exd4 Bd3", -160),
        LosingExchange,
        "This gives up the knight for a pawn, as fxe4 takes back.",
    );
}

#[test]
fn nothing_is_won_while_two_pieces_hang() {
    check_omits(
        "rn1qr1k1/ppp2pbp/3p1np1/3Np3/3PP1b1/3BBN2/PPP2PPP/R2QR1K1 w -",
        ("Nxf6+ Bxf6 d5 c6 Be2 cxd5 Qxd5", 39),
        ("h3 Bxf3 Nxf6+ Qxf6 dxe5 Qh4 Qd2 Bh5 Rf1 Nc6", -87),
        "Qxf6 dxe5, winning",
    );
}

#[test]
fn a_run_of_captures_that_never_settles_is_still_told() {
    check(
        "rnbqkb1r/ppp2ppp/3p1n2/4p1B1/4P3/2NP4/PPP2PPP/R2QKBNR b KQkq",
        ("h6 Be3 c5 g3 Be7 Bg2", 13),
        ("Bg4 Bxf6 Bxd1 Bxd8 Bxc2 Bxc7 Bxd3 Bxd6 Bxf1 Bxf8 Bxg2 Bxg7 Rg8 Bxe5", -398),
        Combination,
        "This allows Bxf6 Bxd1 Bxd8, and White comes out of the captures ahead.",
    );
}

#[test]
fn a_passed_pawn_that_the_move_itself_makes_is_put_down_to_it() {
    check(
        "rnb1kbnr/ppppq2p/6p1/4pP2/2B5/5Q2/PPPP1PPP/RNB1K1NR b KQkq",
        ("Nc6 fxg6 hxg6 Nc3 Nf6 Nge2", -6),
        ("g5 d3 h6 Nc3 c6 Nge2", -149),
        PassedPawn,
        "This gives White a passed pawn on f5.",
    );
}

#[test]
fn a_piece_that_falls_slowly_is_still_the_reason() {
    check(
        "r2q1rk1/pp5p/2ppb1p1/5n2/3b1B2/P1NP2P1/1PP3BP/R2Q1R1K b -",
        ("Qd7 Qe2 Rae8 Rae1 d5 Nd1 h6 c3 Bb6 d4 c5 g4 Nh4", 70),
        (
            "Ne3 Bxe3 Bxe3 Qe2 Qb6 Rxf8+ Rxf8 Nd1 d5 Nxe3 Qxb2 Re1 Bd7 c4 Qxe2 Rxe2 dxc4 dxc4 Be6 Kg1",
            -334,
        ),
        Combination,
        "This allows Bxe3 Bxe3 Qe2 Qb6 Rxf8+ Rxf8 Nd1 d5 Nxe3 Qxb2 Re1, winning a knight for a pawn.",
    );
}

#[test]
fn ground_is_named_where_nothing_else_is_lost() {
    check(
        "rnb1kbnr/pp3ppp/4p3/3q4/3p4/5N2/PPPN1PPP/R1BQKB1R w KQkq",
        ("Bc4 Qd8 O-O Nf6 Nb3 Nc6 Nbxd4 Nxd4 Nxd4 a6", 40),
        ("Nb3 e5 Be2 Nc6 O-O Be6 Re1 O-O-O Bd2", -70),
        Activity,
        "This allows e5, after which Black's pawns hold the centre.",
    );
    check(
        "1r3rk1/2q2ppp/2p5/8/8/3P3P/P1Q2PP1/R4RK1 w -",
        ("Rab1 h6 Rxb8 Rxb8 Rc1 Rb6 Kh1 Kh7 Kg1", 90),
        ("Rfe1 Qf4 Qd1 h6 Qe2 Kh7 Qd1 Kg8 Qe2", -30),
        Activity,
        "This allows Qf4, bringing the queen into White's half.",
    );
}

#[test]
fn a_piece_given_for_a_pawn_is_not_a_pawn_missed() {
    check(
        "r5k1/1p1b1ppp/p3pn2/3P4/4P3/4qPP1/PP1NB2P/R3K1NR b KQ",
        ("exd5 exd5 Rc8 Rd1 Rc2 Nf1 Qc5 Nd2 Nxd5", 550),
        ("Nxd5 exd5 Bb5 Nb3 Bxe2 Nxe2 Qxf3 Rf1 Qxd5", 181),
        LosingExchange,
        "This gives up the knight for a pawn, as exd5 takes back.",
    );
}

#[test]
fn a_piece_that_the_better_move_leaves_too_is_not_the_reason() {
    check_omits(
        "r1b4r/1p3Npp/p1nkp3/3p4/8/2P4P/3K2P1/R3RB2 b -",
        ("Ke7 Nxh8 Bd7 Reb1 Rxh8 Rxb7 Ra8 Rb6 a5", -52),
        ("Kc7 Nxh8 Bd7 Nf7 Rf8 Ng5 Rf2+ Re2 Rf5 Nf3", -346),
        "rook on h8",
    );
}

#[test]
fn a_declined_trade_of_pawns_wins_nothing() {
    check_omits(
        "rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq",
        ("exd5 Nf6 d4 Bg4 Be2 Bxe2 Qxe2 Qxd5", 78),
        ("Qf3 dxe4 Qxe4 Nf6 Qa4+ Nc6 Nf3 e5", -67),
        "does not pay",
    );
}

#[test]
fn a_quiet_reason_does_not_hide_what_is_taken_on_the_way() {
    check(
        "r1b1k2r/p1pp1ppp/1p6/4P1q1/4P3/NP4PP/P1P5/R2QKB1R w KQkq",
        ("Qd3 O-O Bg2 Ba6 Nc4 Bxc4 bxc4 Qxe5 O-O", 354),
        ("h4 Qe3+ Be2 Qxg3+ Kd2 Qxe5 Bd3 O-O Qf3 d5", 167),
        LostCastling,
        "This allows Qe3+ Be2 Qxg3+ Kd2, after which White can no longer castle; Black also wins material.",
    );
}
