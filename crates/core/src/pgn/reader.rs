//! A stream of any size, cut into records in constant memory.

use std::io::{self, Read};
use std::ops::Range;

use super::charset::Legacy;
use super::encoding::binary_kind;
use super::lexer::LOOKAHEAD;
use super::problem::Place;
use super::record::Content;
use super::source::Source;
use super::split::{self, Kind};
use super::{Bookmark, Charset, Encoding, Entry, MAX_GAME_BYTES, Record};

/// Reads every game or position of a text, such as one that was pasted.
pub fn read_str(text: &str) -> Vec<Entry> {
    // Reading from memory cannot fail.
    Reader::new(text.as_bytes()).map_while(Result::ok).collect()
}

/// Reads PGN games, and positions given as lines of FEN or EPD. It does its own buffering.
///
/// As an iterator it gives an [`Entry`] for each of them, and mentions text that belongs to none
/// among the problems of the next. [`next_record`](Self::next_record) leaves it to the caller how
/// much of each to read.
///
/// If the input fails, as a cut-off download does, every whole game comes before the error.
///
/// ```
/// use tabiya_core::pgn::Reader;
///
/// let file: &[u8] = b"[White \"Morphy\"]\n\n1. e4 1-0\n\n[White \"Tal\"]\n\n1. d4 d5 *\n";
/// let mut lengths = Vec::new();
/// for entry in Reader::new(file) {
///     lengths.extend(entry?.game.map(|game| game.main_line().count()));
/// }
/// assert_eq!(lengths, [1, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Reader<R> {
    source: Source<R>,
    buffer: Vec<u8>,
    /// Where the unread text starts: in `buffer`, in the stream, and as an editor counts.
    cursor: usize,
    offset: u64,
    place: Place,
    legacy: Legacy,
    progress: Progress,
}

/// What has been read so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Progress {
    Nothing,
    Blanks,
    OnlyProse,
    /// A game or position, and last of all this.
    After(Kind),
    Done,
}

impl<R: Read> Reader<R> {
    /// Reads `input` from its start.
    pub fn new(input: R) -> Self {
        Self::at(Source::new(input, None), Bookmark::START, Progress::Nothing)
    }

    /// Goes on from a record that was seen before. `input` must stand at the bookmark's offset.
    pub fn resume(input: R, from: Bookmark) -> Self {
        Self::at(Source::new(input, Some(from.encoding)), from, Progress::Blanks)
    }

    fn at(source: Source<R>, start: Bookmark, progress: Progress) -> Self {
        let Bookmark { offset, place, legacy, .. } = start;
        Self { source, buffer: Vec::new(), cursor: 0, offset, place, legacy, progress }
    }

    /// Takes all that is not UTF-8 to be in `charset`. With `None` the reader guesses.
    pub fn with_charset(mut self, charset: Option<Charset>) -> Self {
        if let Some(charset) = charset {
            self.legacy = Legacy::Given(charset);
            if charset.encoding() != Encoding::EightBit {
                self.source.start_in(charset.encoding());
            }
        }
        self
    }

    /// The encoding of the text that was read last.
    pub fn encoding(&self) -> Encoding {
        self.source.encoding()
    }

    /// The next record, or `None` at the end.
    pub fn next_record(&mut self) -> io::Result<Option<Record<'_>>> {
        let Some((content, mut start, range)) = self.advance() else {
            return self.source.failure.take().map_or(Ok(None), Err);
        };
        let bytes = &self.buffer[range.clone()];
        let utf8 = str::from_utf8(bytes).ok();
        let charset = match utf8 {
            Some(_) => Charset::unicode(start.encoding),
            None => self.legacy.of_game(bytes, &self.buffer[range.start..]),
        };
        start.legacy = self.legacy;
        Ok(Some(Record { content, bytes, utf8, charset, start, end: self.offset }))
    }

    /// Passes the next record: what it is, where it starts, and where its text is in the buffer.
    fn advance(&mut self) -> Option<(Content, Bookmark, Range<usize>)> {
        if self.progress == Progress::Nothing {
            self.refill();
            self.progress = Progress::Blanks;
            if let Some(kind) = binary_kind(&self.buffer) {
                self.progress = Progress::Done;
                return Some((Content::Binary(kind), self.bookmark(), 0..0));
            }
        }
        while self.progress != Progress::Done {
            let (kind, len) = self.measure();
            let start = self.bookmark();
            let Some(len) = len else {
                self.skip_to_next_game();
                self.progress = Progress::After(Kind::Game);
                return Some((Content::Oversized, start, 0..0));
            };
            let text = self.cursor..self.cursor + len;
            if self.source.is_cut_off() && !split::is_whole(kind, &self.buffer[self.cursor..], len)
            {
                self.progress = Progress::Done;
                break;
            }
            self.consume(len);
            if len == 0 && !self.source.next_run() {
                let last_word = match std::mem::replace(&mut self.progress, Progress::Done) {
                    Progress::Blanks => Content::Empty,
                    Progress::OnlyProse => Content::NoGames,
                    _ => break,
                };
                return Some((last_word, Bookmark { place: Place::START, ..start }, 0..0));
            }
            match self.classify(kind) {
                Some(_) if len > MAX_GAME_BYTES => return Some((Content::Oversized, start, 0..0)),
                Some(content) => return Some((content, start, text)),
                None => {}
            }
        }
        None
    }

    /// What to tell of a piece. Of a run of prose, only the first line is mentioned.
    fn classify(&mut self, kind: Kind) -> Option<Content> {
        let (content, progress) = match (kind, self.progress) {
            (Kind::Game, _) => (Content::Game, Progress::After(kind)),
            (Kind::Position, _) | (Kind::Stray, Progress::After(Kind::Position)) => {
                (Content::Position, Progress::After(kind))
            }
            (Kind::Note, progress) => (Content::Note, progress),
            (Kind::Blank, _)
            | (Kind::Stray, Progress::OnlyProse | Progress::After(Kind::Stray)) => {
                return None;
            }
            (Kind::Stray, Progress::After(_)) => (Content::Prose, Progress::After(kind)),
            (Kind::Stray, _) => (Content::Prose, Progress::OnlyProse),
        };
        self.progress = progress;
        Some(content)
    }

    /// Goes to the next piece and buffers all of it. Tells its length, unless it is far too long.
    fn measure(&mut self) -> (Kind, Option<usize>) {
        loop {
            let text = &self.buffer[self.cursor..];
            let piece = split::first_piece(text);
            let is_full = text.len() > MAX_GAME_BYTES + 4 * LOOKAHEAD;
            // If no more can be buffered, a long way of blanks after the piece is proof enough.
            let needed = if is_full { piece.range.end } else { piece.scanned };
            let is_whole = self.source.run_is_over() || needed + LOOKAHEAD <= text.len();
            if is_whole || is_full {
                self.consume(piece.range.start);
                return (piece.kind, is_whole.then_some(piece.range.len()));
            }
            if let Some(last_break) = memchr::memrchr(b'\n', &text[..piece.range.start]) {
                self.consume(last_break + 1);
            }
            self.refill();
        }
    }

    /// Passes a game that is too long to hold, up to the next line that opens one.
    fn skip_to_next_game(&mut self) {
        const OPENING: &[u8] = b"[Event ";
        loop {
            let text = &self.buffer[self.cursor..];
            let starts_line = |at: &usize| matches!(text[..*at], [.., b'\n' | b'\r']);
            let next = memchr::memmem::find_iter(text, OPENING).find(starts_line);
            if next.is_some() || self.source.run_is_over() {
                self.consume(next.unwrap_or(text.len()));
                return;
            }
            let passed = text.len().saturating_sub(OPENING.len() + 1);
            self.consume(passed - usize::from(text[..passed].ends_with(b"\r")));
            self.refill();
        }
    }

    /// Doubles the unread text at least, so that scanning a long game again stays linear.
    fn refill(&mut self) {
        self.buffer.drain(..std::mem::take(&mut self.cursor));
        let wanted = (2 * self.buffer.len()).clamp(8 * LOOKAHEAD, MAX_GAME_BYTES + 5 * LOOKAHEAD);
        self.source.fill(&mut self.buffer, wanted);
    }

    fn consume(&mut self, len: usize) {
        let text = &self.buffer[self.cursor..][..len];
        self.offset += self.source.encoding().stored_len(text);
        self.place = self.place.after(text);
        self.cursor += len;
    }

    fn bookmark(&self) -> Bookmark {
        let Self { offset, place, legacy, .. } = *self;
        Bookmark { offset, place, encoding: self.source.encoding(), legacy }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut skipped = Vec::new();
        loop {
            let record = match self.next_record().transpose()? {
                Ok(record) => record,
                Err(error) => return Some(Err(error)),
            };
            let mut entry = record.read();
            match record.content {
                Content::Prose | Content::Note | Content::Empty => {
                    skipped.append(&mut entry.problems)
                }
                Content::NoGames => return Some(Ok(entry)),
                _ => {
                    entry.problems.splice(..0, skipped);
                    return Some(Ok(entry));
                }
            }
        }
    }
}
