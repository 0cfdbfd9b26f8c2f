//! Any text is refused, or is a legal move that its own SAN names again.

#![no_main]

use tabiya_core::Position;

/// Between them: castling, Chess960, en passant, promotion, pins, checks and every ambiguity.
const STARTS: [&str; 5] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "1r3k1r/P1p4p/8/3pP3/8/8/p6P/1R3K1R w KQkq d6 0 1",
    "7k/8/8/1N3N2/8/1N3N2/8/6K1 w - - 0 1",
    "1k6/8/8/8/4Q2Q/8/8/K6Q w - - 0 1",
];

libfuzzer_sys::fuzz_target!(|input: (u8, &str)| {
    let (start, text) = input;
    let mut position = Position::from_fen(STARTS[usize::from(start) % STARTS.len()]).unwrap();
    for word in text.split(',') {
        match position.parse_san(word) {
            Ok(mv) => {
                assert!(position.is_legal(mv) || (mv.is_null() && !position.is_check()));
                assert_eq!(position.parse_san(&position.san(mv)), Ok(mv));
                position = position.play_unchecked(mv);
            }
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
});
