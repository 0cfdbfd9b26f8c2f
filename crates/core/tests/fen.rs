//! Reading the FEN that people have, and refusing the rest by name.

use tabiya_core::{Color, Position, Setup, SetupProblem, Square, read_fen};

#[test]
fn forgiving_forms_read_right() {
    let board = "4k3/8/8/8/8/8/8/4K2R";
    for (text, rest) in [
        (format!("{board} w K -"), "w K - 0 1"),
        (format!("{board} b H - 7"), "b K - 7 1"),
        (format!("\u{feff} “{board}\u{a0} w  –  — 3 0” \r\n"), "w - - 3 1"),
        (format!("{board} w K - bm O-O; hmvc 4; fmvn 9; id \"a; b\";"), "w K - 4 9"),
        (format!("{board} w K - 2 5 ;D1 15"), "w K - 2 5"),
    ] {
        let (position, notices) = read_fen(&text).unwrap();
        assert_eq!((position.fen(), notices), (format!("{board} {rest}"), Vec::new()), "{text}");
    }
}

#[test]
fn what_cannot_hold_is_dropped_with_a_notice() {
    for (text, kept, dropped) in [
        ("r3k2r/8/8/8/8/8/8/5RK1 b HQkq - 0 1", "kq -", 2),
        ("4k3/8/8/8/8/8/8/4K3 w KQkq - 0 1", "- -", 4),
        ("r3k2r/8/8/8/8/8/8/R4K1R w KQkq - 0 1", "kq -", 2),
        ("r4k1r/8/8/8/8/8/8/R4K1R w KQkq - 0 1", "KQkq -", 0),
        ("r3k2r/8/8/8/8/8/8/R4K1R w HAha - 0 1", "HAkq -", 0),
        ("4k3/8/8/8/8/8/8/4KR1R w F e6 0 1", "F -", 1),
    ] {
        let (position, notices) = read_fen(text).unwrap();
        assert!(position.fen().ends_with(&format!(" {kept} 0 1")), "{text}: {position:?}");
        assert_eq!(notices.len(), dropped, "{text}");
    }
}

#[test]
fn errors_name_the_cause_and_the_column() {
    for (text, column, message) in [
        ("", 1, "ends before the board"),
        ("https://lichess.org/abcdefgh", 1, "holds no FEN"),
        ("https://lichess.org/analysis/atomic/4k3/8/8/8/8/8/8/4K3_w_-_-", 1, "Atomic"),
        ("4k3/8/8/3x4/8/8/8/4K3 w - -", 10, "'x' is not a piece"),
        ("4k3/8/44p/8/8/8/8/4K3 w - -", 7, "rank 6"),
        ("4k3/8/8/4K3 w - -", 1, "8 ranks"),
        ("4k3/8/8/8/8/8/8/4K3 x - -", 21, "w or b"),
        ("4k3/8/8/8/8/8/8/4K3 w Kz -", 24, "'z' is not a castling"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", 25, "en passant"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", 27, "halfmove clock"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 2", 31, "unexpected text"),
        ("4k3/8/8/8/8/8/8/4K3[Q] w - -", 20, "Crazyhouse"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 3+3 0 1", 27, "Three-check"),
        ("4k3/4R3/8/8/8/8/8/4K3 w - -", 1, "Black is in check"),
    ] {
        let error = Position::from_fen(text).unwrap_err();
        assert!(error.to_string().contains(message), "{text}: {error}");
        assert_eq!(error.column(), column, "{text}");
    }
}

#[test]
fn a_setup_lists_all_its_problems() {
    let invalid = Setup::from_fen("P7/8/8/8/8/8/8/K3K3 w - -").unwrap().position().unwrap_err();
    let expected = [
        SetupProblem::TooManyKings(Color::White),
        SetupProblem::NoKing(Color::Black),
        SetupProblem::PawnOnBackRank(Square::A8),
    ];
    assert_eq!(invalid.problems(), expected);
}

#[test]
fn damaged_text_is_refused_or_round_trips() {
    let mut rng = fastrand::Rng::with_seed(3);
    let alphabet: Vec<char> = "rkRKpP1289/ -wbHhaeQq36;\"é".chars().collect();
    for _ in 0..20_000 {
        let mut text: Vec<char> = "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1".chars().collect();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..text.len());
            text[at] = alphabet[rng.usize(..alphabet.len())];
        }
        if let Ok(position) = Position::from_fen(&String::from_iter(text)) {
            assert_eq!(Position::from_fen(&position.fen()), Ok(position));
        }
    }
}
