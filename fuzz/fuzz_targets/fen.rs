//! Any text is refused with a place inside it, or is a position that survives its own FEN and can
//! be played from.

#![no_main]

use tabiya_core::{Position, Setup, read_fen};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(setup) = Setup::from_fen(text) {
        assert!(Setup::from_fen(&setup.fen()).is_ok());
    }
    match read_fen(text) {
        Ok((position, _)) => {
            assert_eq!(read_fen(&position.fen()), Ok((position, Vec::new())));
            for mv in position.legal_moves() {
                let after = position.play_unchecked(mv);
                assert_eq!(Position::from_fen(&after.fen()), Ok(after));
            }
        }
        Err(error) => assert!((1..=text.chars().count() + 1).contains(&error.column())),
    }
});
