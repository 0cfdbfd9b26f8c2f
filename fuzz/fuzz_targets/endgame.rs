//! Any bytes are refused as an endgame table, or read as one with or without damaged blocks. The
//! same goes for any blocks behind sound checksums, which chance alone would never get past.

#![no_main]

use tabiya_ai::endgame::{Ending, fuzzing};
use tabiya_core::Position;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let ending = Ending::of(&Position::from_fen("k7/8/8/8/8/8/8/KQ6 w - -").unwrap()).unwrap();
    fuzzing::read(ending, bytes.to_vec());
    assert!(fuzzing::read(ending, fuzzing::file_of_blocks(ending, bytes)));
});
