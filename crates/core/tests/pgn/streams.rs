//! Encodings, spans, and text that arrives in pieces.

use std::io::{self, Read};

use tabiya_core::pgn::{self, Encoding, Entry, Reader};

const GAME: &str = "[Event \"Zürich – “Ωpen” 😀\"]\r\n\r\n1.\u{A0}e4 e5 2. Ké3 ½–½";

fn read(input: impl Read) -> Vec<Entry> {
    Reader::new(input).collect::<io::Result<_>>().unwrap()
}

fn event(entry: &Entry) -> &str {
    entry.game.as_ref().unwrap().tags().get("Event").unwrap()
}

#[test]
fn encodings_mix_game_by_game() {
    let windows_1252 =
        b"[Event \"Z\xFCrich \x96 \x93Open\x94\"]\r\n\r\n1.\xA0e4 e5 2. K\xE93 \xBD\x96\xBD";
    let stored = [
        (Encoding::EightBit, ""),
        (Encoding::EightBit, "\u{FEFF}"),
        (Encoding::Utf16Le, "\u{FEFF}"),
        (Encoding::Utf16Be, "\u{FEFF}"),
        (Encoding::EightBit, ""),
        (Encoding::Utf16Le, ""),
    ];
    // Enough of them to cross every boundary of the reader's buffers.
    let (mut file, mut spans) = (Vec::new(), Vec::new());
    for (encoding, mark) in stored.into_iter().cycle().take(6000) {
        file.extend(encoding.encode(mark).iter());
        let start = file.len() as u64;
        let is_windows = spans.len() % stored.len() == 0;
        file.extend(if is_windows { windows_1252.into() } else { encoding.encode(GAME) }.iter());
        spans.push(start..file.len() as u64);
        file.extend(encoding.encode("\r\n").iter());
    }
    let entries = read(file.as_slice());
    assert_eq!(entries.len(), spans.len());
    for (index, entry) in entries.iter().enumerate() {
        assert_eq!(entry.span, spans[index]);
        assert_eq!(
            event(entry),
            if index % 6 == 0 { "Zürich – “Open”" } else { "Zürich – “Ωpen” 😀" }
        );
        let problems: Vec<_> = entry.problems.iter().map(ToString::to_string).collect();
        assert_eq!(problems, [format!("{}:13: “Ké3” is not a move", 3 * index + 3)]);
        assert_eq!(entry.game.as_ref().unwrap().result().as_str(), "1/2-1/2");
    }
}

#[test]
fn a_bookmark_resumes_with_the_same_places() {
    let file = Encoding::Utf16Be.encode(&format!("{GAME}\r\n{GAME} {GAME}")).into_owned();
    let mut reader = Reader::new(file.as_slice());
    while let Some(record) = reader.next_record().unwrap() {
        let rest = &file[record.bookmark().offset() as usize..];
        let resumed = Reader::resume(rest, record.bookmark()).next().unwrap().unwrap();
        assert_eq!((resumed.span, resumed.problems), (record.span(), record.check()));
    }
}

#[test]
fn an_endless_stream_gives_its_first_games() {
    struct Endless(usize);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            buffer[0] = b"1. e4 *\n"[self.0 % 8];
            self.0 += 1;
            Ok(1)
        }
    }
    assert_eq!(Reader::new(Endless(0)).nth(2).unwrap().unwrap().span, 16..23);
    let zeros = read(io::repeat(0));
    assert_eq!(zeros[0].problems[0].to_string(), "1:1: this is binary data, not text");
}

#[test]
fn zeros_left_by_a_crash_cost_no_other_game() {
    let entries =
        pgn::read_str(&format!("[Event \"a\"] 1. e4 {}[Event \"b\"] 1. d4 *", "\0".repeat(500)));
    assert_eq!(entries.iter().map(event).collect::<Vec<_>>(), ["a", "b"]);
    assert_eq!([entries[0].problems.len(), entries[1].problems.len()], [1, 0]);
}

#[test]
fn a_stream_that_breaks_off_keeps_its_whole_games() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("cut off"))
        }
    }
    let game = "[Event \"a\"]\n[Site \"b\"]\n\n1. e4 {c} e5 1-0\n\n";
    let file = game.repeat(3);
    for len in 0..file.len() {
        let mut entries: Vec<_> = Reader::new(file.as_bytes()[..len].chain(Broken)).collect();
        assert_eq!(entries.pop().unwrap().unwrap_err().to_string(), "cut off");
        assert_eq!(entries.len(), (len + 2) / game.len(), "{len}");
        assert!(entries.into_iter().all(|entry| entry.unwrap().problems.is_empty()));
    }
}
