//! Each case is a position, a move with the line that answers it, and what is said of the move.

use tabiya_core::{Position, Score};

use crate::Line;
use crate::review::unstable;

fn sentence(fen: &str, moves: &str) -> Option<String> {
    let start = Position::from_fen(&format!("{fen} - - 0 1")).unwrap();
    let mut position = start;
    let play = |san| {
        let mv = position.parse_san(san).unwrap_or_else(|error| panic!("{san}: {error}"));
        position = position.play_unchecked(mv);
        mv
    };
    let mut moves: Vec<_> = moves.split(' ').map(play).collect();
    let mv = moves.remove(0);
    let mate = Score::Mate(moves.len().div_ceil(2) as i32);
    let score = if position.is_checkmate() { mate } else { Score::Centipawns(300) };
    unstable::told(&start, mv, &Line { score, moves }).map(|(_, sentence)| sentence)
}

fn check(cases: &[(&str, &str, &str)]) {
    for (fen, moves, expected) in cases {
        assert_eq!(sentence(fen, moves).unwrap_or_default(), *expected, "{fen}: {moves}");
    }
}

#[test]
fn hanging_pieces() {
    check(&[
        (
            "6k1/8/4q3/8/2B5/1P6/6P1/6K1 w",
            "b4 Qxc4 Kh2 Kf7",
            "This leaves the bishop on c4 undefended, and Qxc4 wins it.",
        ),
        (
            "6k1/8/4p3/8/8/2N5/8/3R2K1 w",
            "Nd5 exd5 Rxd5 Kf7",
            "The knight is not safe on d5, and exd5 wins it.",
        ),
        (
            "6k1/6b1/8/8/8/8/7P/R2R2K1 w",
            "h3 Bxa1 Rxa1 Kf7",
            "This leaves the rook on a1 attacked by a bishop, and Bxa1 wins the exchange.",
        ),
        (
            "6k1/8/4p3/3p4/8/8/8/3Q2K1 w",
            "Qxd5 exd5 Kf2 Kf7",
            "This gives up the queen for a pawn, as exd5 takes back.",
        ),
        (
            "6k1/8/5n2/7b/6P1/7P/8/6K1 b",
            "Bxg4 hxg4 Nxg4 Kg2 Kf7",
            "The bishop is not safe on g4, and hxg4 wins material.",
        ),
        (
            "8/8/8/Rp3kp1/8/2P2pK1/1P1r4/8 b",
            "Rh2 Rxb5+ Ke4 Kxh2 g4 Kg3",
            "The rook is not safe on h2, and Rxb5+ Ke4 Kxh2 wins it.",
        ),
    ]);
}

#[test]
fn forks() {
    check(&[
        (
            "r3k3/7p/8/1N6/8/8/7P/4K3 b",
            "h6 Nc7+ Kd7 Nxa8 Kc6",
            "This allows Nc7+, forking king and rook.",
        ),
        (
            "3q2k1/5p1p/8/4N3/8/8/7P/5R1K b",
            "Kh8 Nxf7+ Kg7 Nxd8 h5",
            "This allows Nxf7+, forking king and queen.",
        ),
        (
            "4Q3/ppkr1pp1/6n1/8/8/4K3/P5P1/8 w",
            "a3 Re7+ Qxe7+ Nxe7 a4 a5",
            "This allows Re7+, forking king and queen.",
        ),
    ]);
}

#[test]
fn pins() {
    check(&[
        (
            "4k3/3q4/8/8/P7/8/8/5BK1 b",
            "Qc6 Bb5 Qxb5 axb5 Kd7",
            "This allows Bb5, pinning the queen to the king.",
        ),
        (
            "4k3/1p5p/2n5/1B6/3P4/8/8/6K1 b",
            "h6 d5 Ke7 dxc6 bxc6 Bxc6",
            "This allows d5, attacking the knight on c6, which is pinned to the king.",
        ),
        (
            "6k1/p4p2/6n1/8/2B5/6Q1/8/6K1 b",
            "a6 Qxg6+ Kf8 Kf2 a5",
            "This allows Qxg6+, which works because the pawn on f7 is pinned to the king.",
        ),
        (
            "3q2k1/7p/5n2/6B1/4P3/8/8/6K1 b",
            "Kg7 e5 h6 exf6+ Kg6 Bh4",
            "This allows e5, attacking the knight on f6, which is pinned to the queen.",
        ),
    ]);
}

#[test]
fn skewers_and_discoveries() {
    check(&[
        (
            "4q3/8/8/3k4/8/8/8/R5K1 b",
            "Ke5 Re1+ Kd4 Rxe8 Kd5",
            "This allows Re1+, skewering king and queen.",
        ),
        (
            "3q2k1/p6p/8/8/8/3B4/8/3R2K1 b",
            "a6 Bxh7+ Kxh7 Rxd8 a5",
            "This allows Bxh7+, a discovered attack on the queen.",
        ),
        (
            "4k3/q6p/8/4N3/8/8/8/4R2K b",
            "h6 Nc6+ Kd7 Nxa7 h5",
            "This allows Nc6+, a discovered check that wins the queen.",
        ),
    ]);
}

#[test]
fn trapped_pieces_and_promotion() {
    check(&[
        (
            "6k1/8/4b3/8/8/8/PPP5/2K5 b",
            "Bxa2 b3 Kf7 Kb2 Ke6 Kxa2 Kd5",
            "This allows b3 Kf7 Kb2, trapping the bishop on a2.",
        ),
        (
            "6k1/8/8/8/8/1P6/b1P4P/2K5 b",
            "Kf7 Kb2 Bxb3 cxb3 Ke6",
            "This allows Kb2, trapping the bishop on a2.",
        ),
        (
            "8/8/1P6/3k4/8/8/8/6K1 b",
            "Ke6 b7 Kd7 b8=Q Kc6",
            "This allows b7, after which the pawn from b6 goes on to promote.",
        ),
    ]);
}

#[test]
fn mates() {
    check(&[
        (
            "2r3k1/p4ppp/8/8/8/8/4R3/4R1K1 b",
            "a6 Re8+ Rxe8 Rxe8#",
            "This allows a back-rank mate in 2, starting with Re8+.",
        ),
        ("5r1k/6pp/7N/8/8/8/8/6K1 b", "Rg8 Nf7#", "This allows a smothered mate in one, Nf7#."),
        (
            "7k/8/5K2/8/8/8/8/1Q6 b",
            "Kg8 Qg6+ Kh8 Qg7#",
            "This allows mate in 2, starting with Qg6+.",
        ),
    ]);
}

#[test]
fn a_pattern_that_the_line_does_not_cash_in_is_not_told() {
    check(&[
        // The forking knight is taken.
        ("r2bk3/7p/8/1N6/8/8/7P/4K3 b", "h6 Nc7+ Bxc7 h3 Kd7", ""),
        // An even trade.
        ("6k1/8/4p3/3n4/8/8/1P2N3/6K1 w", "Nc3 Nxc3", ""),
        // The bishop is undefended, but taking it costs the queen.
        ("8/3k4/4q3/8/2B3N1/1P6/6P1/6K1 w", "b4 Qxc4 Ne5+ Kd6 Nxc4+ Kd5", ""),
    ]);
}

#[test]
fn whatever_is_told_of_a_random_line_names_its_first_move() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut told = 0;
    for _ in 0..40 {
        let mut position = Position::chess960(random.u16(..960)).unwrap();
        let mut game = Vec::new();
        while let Some(&mv) =
            random.choice(&position.legal_moves()[..]).filter(|_| game.len() < 200)
        {
            game.push((position, mv));
            position = position.play_unchecked(mv);
        }
        for stretch in game.windows(8) {
            let moves = stretch[1..].iter().map(|&(_, mv)| mv).collect();
            let line = Line { score: Score::Centipawns(0), moves };
            if let Some((_, sentence)) = unstable::told(&stretch[0].0, stretch[0].1, &line) {
                assert!(sentence.contains(&stretch[1].0.san(stretch[1].1)), "{sentence}");
                told += 1;
            }
        }
    }
    assert!(told > 100, "{told}");
}
