//! No segment makes the index's reader panic, and the segment of any text is accepted.
//!
//! Random bytes would fail on the lengths alone. So the input up to its first zero is indexed as
//! PGN, and each three bytes after that overwrite one of the segment's.

#![no_main]

use tabiya_library::index::fuzzing;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (pgn, damage) = bytes.split_at(bytes.iter().position(|&it| it == 0).unwrap_or(bytes.len()));
    let mut segment = fuzzing::segment_of(pgn);
    assert!(fuzzing::read(&segment));
    for &[byte, low, high] in damage.as_chunks().0 {
        let at = usize::from(u16::from_le_bytes([low, high])) % segment.len();
        segment[at] = byte;
    }
    fuzzing::read(&segment);
});
