//! Reading and writing PGN, through the public interface.

mod charsets;
mod faults;
mod real_files;
mod round_trip;
mod spelling;
mod streams;

use tabiya_core::pgn::{self, Entry};

/// The movetext of each game as it is written back, on one line, and then each problem.
fn outcome(text: &str) -> Vec<String> {
    let entries = pgn::read_str(text);
    let problems = entries.iter().flat_map(|entry| &entry.problems).map(ToString::to_string);
    entries.iter().map(movetext).chain(problems).collect()
}

fn movetext(entry: &Entry) -> String {
    let Some(game) = &entry.game else { return "refused".to_owned() };
    let text = pgn::write(game);
    let again = pgn::read_str(&text);
    assert_eq!(pgn::write(again[0].game.as_ref().unwrap()), text);
    text.split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    assert_eq!(outcome(text), expected, "{text}");
}
