//! Any bytes split into records in order; checking and reading agree; and every game that is read
//! is written as one game, which is written the same way again.

#![no_main]

use tabiya_core::pgn::{self, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut reader = Reader::new(bytes);
    let mut end = 0;
    while let Some(record) = reader.next_record().unwrap() {
        let span = record.span();
        assert!(end <= span.start && span.start <= span.end && span.end <= bytes.len() as u64);
        end = span.end;

        let entry = record.read();
        assert_eq!(record.check(), entry.problems);
        let Some(game) = entry.game else { continue };
        let text = pgn::write(&game);
        let again = pgn::read_str(&text);
        assert_eq!(again.len(), 1, "{text}");
        // Once the moves before a fault are in English, the rest may look like another language.
        let Some(same) = &again[0].game else {
            assert!(game.fault().is_some(), "{text}");
            continue;
        };
        assert_eq!(pgn::write(same), text);
    }
});
