//! A stream of bytes as runs of eight-bit text. Each run was stored in one encoding; a file has
//! several when UTF-16 and eight-bit files were joined.

use std::io::{self, Read};

use super::Encoding;

const CHUNK: usize = 64 << 10;

/// Bytes held back until those after them are known, enough to recognise a change of encoding.
const HELD: usize = 32;

#[derive(Debug)]
pub(super) struct Source<R> {
    input: R,
    raw: Vec<u8>,
    /// How much of `raw` has been handed on.
    taken: usize,
    at_end: bool,
    /// `None` until the first bytes have been seen.
    encoding: Option<Encoding>,
    /// The encoding of the run that starts at `taken`.
    next: Option<Encoding>,
}

impl<R: Read> Source<R> {
    pub fn new(input: R, encoding: Option<Encoding>) -> Self {
        Self { input, raw: Vec::new(), taken: 0, at_end: false, encoding, next: None }
    }

    pub fn encoding(&self) -> Encoding {
        self.encoding.unwrap_or(Encoding::EightBit)
    }

    /// Whether all of this run has been handed on.
    pub fn run_is_over(&self) -> bool {
        self.next.is_some() || (self.at_end && self.taken == self.raw.len())
    }

    /// Goes on to the next run, if there is one.
    pub fn next_run(&mut self) -> bool {
        self.next.take().map(|next| self.encoding = Some(next)).is_some()
    }

    /// Extends `text` to at least `wanted` bytes, or to the end of the run.
    pub fn fill(&mut self, text: &mut Vec<u8>, wanted: usize) -> io::Result<()> {
        while text.len() < wanted && !self.run_is_over() {
            if !self.at_end && self.raw.len() - self.taken < 2 * HELD {
                self.raw.drain(..std::mem::take(&mut self.taken));
                let read = self.input.by_ref().take(CHUNK as u64).read_to_end(&mut self.raw)?;
                self.at_end = read < CHUNK;
            }
            let raw = &self.raw[self.taken..];
            let usable = if self.at_end { raw.len() } else { raw.len() - HELD };
            let (taken, next) = match *self.encoding.get_or_insert_with(|| Encoding::sniff(raw)) {
                Encoding::EightBit => copy_eight_bit(raw, usable, text),
                wide => decode_utf16(raw, usable, wide, text),
            };
            self.taken = self.raw.len().min(self.taken + taken);
            self.next = next;
        }
        Ok(())
    }
}

/// Hands on the first `usable` bytes, or those before UTF-16 starts.
fn copy_eight_bit(raw: &[u8], usable: usize, text: &mut Vec<u8>) -> (usize, Option<Encoding>) {
    let candidates = memchr::memchr_iter(0, raw).flat_map(|zero| zero.saturating_sub(3)..zero);
    let change = candidates.filter(|&start| start < usable).find_map(|start| match raw[start..] {
        [0xFF, 0xFE, 1..0x80, 0, ..] | [b'[' | b'\r' | b'\n', 0, 1..0x80, 0, 1..0x80, 0, ..] => {
            Some((start, Encoding::Utf16Le))
        }
        [0xFE, 0xFF, 0, 1..0x80, ..] => Some((start, Encoding::Utf16Be)),
        _ => None,
    });
    let end = change.map_or(usable, |(start, _)| start);
    text.extend_from_slice(&raw[..end]);
    (end, change.map(|(_, encoding)| encoding))
}

/// Hands on about `usable` bytes as UTF-8, or those before another encoding starts.
fn decode_utf16(
    raw: &[u8],
    usable: usize,
    encoding: Encoding,
    text: &mut Vec<u8>,
) -> (usize, Option<Encoding>) {
    let (from_bytes, reversed): (fn([u8; 2]) -> u16, _) = match encoding {
        Encoding::Utf16Be => (u16::from_be_bytes, Encoding::Utf16Le),
        _ => (u16::from_le_bytes, Encoding::Utf16Be),
    };
    let mut at = 0;
    for character in char::decode_utf16(raw.as_chunks().0.iter().copied().map(from_bytes)) {
        match character.unwrap_or(char::REPLACEMENT_CHARACTER) {
            _ if at >= usable => return (at, None),
            '\u{FFFE}' => return (at, Some(reversed)),
            '\u{100}'.. if starts_eight_bit_game(&raw[at..]) => {
                return (at, Some(Encoding::EightBit));
            }
            character => {
                text.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
                at += 2 * character.len_utf16();
            }
        }
    }
    // Half a character at the end of the file goes with the rest.
    (raw.len(), None)
}

fn starts_eight_bit_game(raw: &[u8]) -> bool {
    let breaks = raw.iter().take(8).take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
    [&b"[Event "[..], b"\xEF\xBB\xBF["].iter().any(|start| raw[breaks..].starts_with(start))
}
