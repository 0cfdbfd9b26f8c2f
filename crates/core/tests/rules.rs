//! The rules, against known counts and on seeded random games.

use tabiya_core::*;

fn position(fen: &str) -> Position {
    Position::from_fen(fen).unwrap()
}

/// Calls `check` on every position of seeded random games of chess and Chess960.
fn for_random_positions(mut check: impl FnMut(&Position)) {
    let mut rng = fastrand::Rng::with_seed(7);
    for game in 0..60 {
        let mut position = Position::chess960(if game % 3 == 0 { 518 } else { rng.u16(..960) });
        for _ in 0..120 {
            let Some(current) = position else { break };
            check(&current);
            let moves = current.legal_moves();
            position = rng.choice(moves.iter()).map(|&mv| current.play(mv).unwrap());
        }
    }
}

#[test]
fn perft_gives_the_known_counts() {
    for (fen, depth, leaves) in [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 5, 4_865_609),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 6, 11_030_083),
        ("r2q1rk1/pP1p2pp/Q4n2/bbp1p3/Np6/1B3NBn/pPPP1PPP/R3K2R b KQ -", 4, 422_333),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 4, 2_103_487),
        ("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf -", 4, 326_672),
        ("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -", 1, 218),
    ] {
        assert_eq!(perft(&position(fen), depth), leaves, "{fen}");
    }
}

#[test]
fn fen_round_trips_and_rebuilds_the_incremental_hash() {
    for_random_positions(|played| {
        assert_eq!(read_fen(&played.fen()), Ok((*played, Vec::new())));
        if let Some(passed) = played.pass() {
            assert_eq!(passed.setup().position(), Ok(passed));
        }
    });
}

#[test]
fn uci_moves_round_trip() {
    for_random_positions(|position| {
        for mv in position.legal_moves() {
            let read_back = |notation| position.parse_uci(&mv.uci(notation).to_string());
            assert_eq!(read_back(CastlingNotation::Chess960), Ok(mv));
            if !position.needs_chess960() {
                assert_eq!(read_back(CastlingNotation::Standard), Ok(mv));
            }
        }
    });
}

#[test]
fn every_way_to_ask_finds_the_same_moves() {
    let sorted = |mut moves: Vec<Move>| {
        moves.sort_by_key(|mv| mv.to_bits());
        moves
    };
    let mut count = 0;
    for_random_positions(|position| {
        let legal = sorted(position.legal_moves().to_vec());
        let mut by_kind = Vec::new();
        for kind in [MoveKind::Noisy, MoveKind::Quiet] {
            position.for_each_move(kind, |mv| {
                let noisy = position.captured(mv).or(mv.promotion()).is_some();
                assert_eq!(noisy, kind == MoveKind::Noisy);
                by_kind.push(mv);
            });
        }
        assert_eq!(sorted(by_kind), legal, "{position:?}");
        count += 1;
        if count % 40 == 0 {
            let accepted = (0..=u16::MAX).map(Move::from_bits).filter(|&mv| position.is_legal(mv));
            assert_eq!(accepted.collect::<Vec<_>>(), legal, "{position:?}");
        }
    });
}

#[test]
fn chess960_has_960_starts_and_the_standard_one_among_them() {
    let all: std::collections::HashSet<_> = (0..1000).filter_map(Position::chess960).collect();
    assert_eq!(all.len(), 960);
    assert!(all.iter().all(|start| start.setup().position() == Ok(*start)));
    assert!(Position::chess960(0).unwrap().fen().starts_with("bbqnnrkr/"));
    assert_eq!(
        Position::initial().fen(),
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
    );
}

#[test]
fn chess960_tells_castling_from_a_king_step() {
    let position = position("1r3k1r/8/8/8/8/8/8/1R3K1R w KQkq - 0 1");
    assert!(position.needs_chess960());
    assert_eq!(position.parse_uci("f1h1").ok(), position.castle(CastlingSide::King));
    assert!(!position.parse_uci("f1g1").unwrap().is_castle());
}

#[test]
fn en_passant_counts_only_when_the_capture_is_legal() {
    let pinned = position("8/8/8/8/k2pP2R/8/8/4K3 b - e3 0 1");
    assert_eq!(pinned, position("8/8/8/8/k2pP2R/8/8/4K3 b - - 0 1"));
    let free = position("8/8/8/8/k2pP3/8/8/4K3 b - e3 0 1");
    assert_ne!(free.hash(), position("8/8/8/8/k2pP3/8/8/4K3 b - - 0 1").hash());
}

#[test]
fn mate_beats_the_fifty_move_rule() {
    let before = position("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80");
    let after = |text| Status::of(&before.play(before.parse_uci(text).unwrap()).unwrap(), 1);
    assert_eq!(after("a1a8"), Status::Checkmate);
    assert_eq!(after("a1a7"), Status::FiftyMoves);
}

#[test]
fn status_is_the_first_that_holds() {
    for (fen, occurrences, status) in [
        ("R5k1/5ppp/8/8/8/8/8/4K3 b - - 1 1", 1, "checkmate"),
        ("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", 1, "stalemate"),
        ("7k/8/5b2/8/8/8/8/B3K3 b - - 150 1", 5, "insufficient-material"),
        ("7k/8/8/8/8/8/8/1R2K3 b - - 150 1", 5, "fivefold-repetition"),
        ("7k/8/8/8/8/8/8/1R2K3 b - - 150 1", 3, "seventy-five-moves"),
        ("7k/8/8/8/8/8/8/1R2K3 b - - 100 1", 3, "threefold-repetition"),
        ("7k/8/4b3/8/8/8/8/2B1K3 b - - 99 1", 2, "ongoing"),
    ] {
        assert_eq!(Status::of(&position(fen), occurrences).as_str(), status, "{fen}");
    }
}

#[test]
fn a_lone_knight_wins_on_time_only_if_a_helpmate_exists() {
    assert!(position("8/p7/4k3/8/8/3N4/4K3/8 b - - 0 1").can_mate(Color::White));
    assert!(!position("8/q7/4k3/8/8/3N4/4K3/8 b - - 0 1").can_mate(Color::White));
    assert!(!position("8/q7/4k3/8/8/8/4K3/8 b - - 0 1").can_mate(Color::White));
}
