//! A stream of bytes as runs of eight-bit text. Each run was stored in one encoding; a file has
//! several when UTF-16 and eight-bit files were joined.

use std::io::{self, Read};
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::{Charset, Encoding};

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
    /// Why the input ended early. What came before is handed on all the same.
    pub failure: Option<io::Error>,
}

// An `io::Error` is neither, but `failure` is only stored and handed on, and readers promise both.
impl<R: UnwindSafe> UnwindSafe for Source<R> {}
impl<R: RefUnwindSafe> RefUnwindSafe for Source<R> {}

impl<R: Read> Source<R> {
    pub fn new(input: R, encoding: Option<Encoding>) -> Self {
        Self {
            input,
            raw: Vec::new(),
            taken: 0,
            at_end: false,
            encoding,
            next: None,
            failure: None,
        }
    }

    /// Takes the stream to start in `encoding`, whatever it looks like.
    pub fn start_in(&mut self, encoding: Encoding) {
        self.encoding.get_or_insert(encoding);
    }

    /// Whether a failure, and not the end of the file, ends what has been handed on.
    pub fn is_cut_off(&self) -> bool {
        self.failure.is_some() && self.next.is_none() && self.run_is_over()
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
    pub fn fill(&mut self, text: &mut Vec<u8>, wanted: usize) {
        while text.len() < wanted && !self.run_is_over() {
            if !self.at_end && self.raw.len() - self.taken < 2 * HELD {
                self.raw.drain(..std::mem::take(&mut self.taken));
                let read = self.input.by_ref().take(CHUNK as u64).read_to_end(&mut self.raw);
                self.at_end = !matches!(read, Ok(CHUNK));
                self.failure = read.err();
            }
            let raw = &self.raw[self.taken..];
            let usable = if self.at_end { raw.len() } else { raw.len() - HELD };
            let (taken, next) = match *self.encoding.get_or_insert_with(|| first_encoding(raw)) {
                Encoding::EightBit => copy_eight_bit(raw, usable, text),
                wide => decode_utf16(raw, usable, wide, text),
            };
            self.taken = self.raw.len().min(self.taken + taken);
            self.next = next;
        }
    }
}

/// UTF-16 shows by its byte order mark, or by the zeros between the letters of PGN.
fn first_encoding(raw: &[u8]) -> Encoding {
    match raw {
        [0xFF, 0xFE, ..] | [1..0x80, 0, 1..0x80, 0, ..] => Encoding::Utf16Le,
        [0xFE, 0xFF, ..] | [0, 1..0x80, 0, 1..0x80, ..] => Encoding::Utf16Be,
        _ => Encoding::EightBit,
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
    let (high, reversed) = match encoding {
        Encoding::Utf16Be => (0, Encoding::Utf16Le),
        _ => (1, Encoding::Utf16Be),
    };
    let whole = usable & !1;
    let change = (0..whole).step_by(2).find_map(|at| match [raw[at + high], raw[at + 1 - high]] {
        [0xFF, 0xFE] => Some((at, reversed)),
        [1..=0xFF, _] if starts_eight_bit_game(&raw[at..]) => Some((at, Encoding::EightBit)),
        _ => None,
    });
    let is_last = usable == raw.len();
    let splits_pair = !is_last && matches!(raw[whole - 2 + high], 0xD8..=0xDB);
    let end = change.map_or(whole - 2 * usize::from(splits_pair), |(at, _)| at);
    text.extend_from_slice(Charset::unicode(encoding).decode(&raw[..end]).as_bytes());
    // Half a character at the end of the file goes with the rest.
    let taken = if is_last && change.is_none() { raw.len() } else { end };
    (taken, change.map(|(_, next)| next))
}

fn starts_eight_bit_game(raw: &[u8]) -> bool {
    let breaks = raw.iter().take(8).take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
    [&b"[Event "[..], b"\xEF\xBB\xBF["].iter().any(|start| raw[breaks..].starts_with(start))
}
