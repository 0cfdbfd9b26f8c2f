//! What is wrong with a file, and where.

use std::fmt;

/// How much a [`Problem`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Everything was read, but something had to be put right or passed over.
    Warning,
    /// A game, or a part of it, could not be read.
    Error,
}

/// Something wrong with the text. Displays as `line:column: message`, with `warning: ` before the
/// message if it is one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The line, from 1.
    pub line: u64,
    /// The column in characters, from 1.
    pub column: u64,
    /// Whether anything was left unread.
    pub severity: Severity,
    /// What is wrong, in plain words.
    pub message: String,
}

impl Problem {
    /// Whether something could not be read.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = if self.is_error() { "" } else { "warning: " };
        write!(f, "{}:{}: {label}{}", self.line, self.column, self.message)
    }
}

/// A place in the text, as an editor counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub line: u64,
    pub column: u64,
}

impl Place {
    pub const START: Self = Self { line: 1, column: 1 };

    /// The place after `text`, which starts here and does not end between a CR and its LF.
    pub fn after(self, text: &[u8]) -> Self {
        let Some(last_break) = memchr::memrchr2(b'\n', b'\r', text) else {
            return Self { column: self.column + width(text), ..self };
        };
        Self { line: self.line + line_breaks(text), column: 1 + width(&text[last_break + 1..]) }
    }

    pub fn problem(self, severity: Severity, message: impl Into<String>) -> Problem {
        Problem { line: self.line, column: self.column, severity, message: message.into() }
    }
}

/// Counts in bytes and without branches, which the compiler turns into vector instructions.
fn line_breaks(text: &[u8]) -> u64 {
    let Some((last, all_but_last)) = text.split_last() else { return 0 };
    let ends_line = |byte: u8, next: u8| (byte == b'\n') | ((byte == b'\r') & (next != b'\n'));
    let count = |(bytes, following): (&[u8], &[u8])| {
        bytes
            .iter()
            .zip(following)
            .map(|(&byte, &next)| u8::from(ends_line(byte, next)))
            .fold(0, u8::wrapping_add)
    };
    let inner: u64 =
        all_but_last.chunks(128).zip(text[1..].chunks(128)).map(count).map(u64::from).sum();
    inner + u64::from(matches!(last, b'\n' | b'\r'))
}

/// The number of characters that show. A byte that is not UTF-8 counts as one.
fn width(text: &[u8]) -> u64 {
    let shown = |text: &str| text.chars().filter(|&c| c != '\u{FEFF}').count();
    text.utf8_chunks().map(|chunk| (shown(chunk.valid()) + chunk.invalid().len()) as u64).sum()
}

/// Collects the problems of one game, turning offsets in its text into lines and columns.
pub(super) struct Report<'a> {
    text: &'a str,
    start: Place,
    /// The offset that was located last. Problems mostly come in order, so counting resumes here.
    last: (usize, Place),
    warnings: usize,
    problems: Vec<Problem>,
}

impl<'a> Report<'a> {
    /// More warnings than this about one game tell nothing new.
    const MAX_WARNINGS: usize = 100;

    pub fn new(text: &'a str, start: Place) -> Self {
        Self { text, start, last: (0, start), warnings: 0, problems: Vec::new() }
    }

    pub fn warn(&mut self, offset: usize, message: impl fmt::Display) {
        self.warnings += 1;
        if self.warnings <= Self::MAX_WARNINGS {
            let problem = self.locate(offset).problem(Severity::Warning, message.to_string());
            self.problems.push(problem);
        }
    }

    pub fn error(&mut self, offset: usize, message: impl fmt::Display) -> &Problem {
        let problem = self.locate(offset).problem(Severity::Error, message.to_string());
        self.problems.push_mut(problem)
    }

    pub fn into_problems(mut self) -> Vec<Problem> {
        self.problems.sort_by_key(|problem| (problem.line, problem.column));
        self.problems
    }

    fn locate(&mut self, offset: usize) -> Place {
        let offset = self.text.floor_char_boundary(offset);
        let (from, place) = if self.last.0 <= offset { self.last } else { (0, self.start) };
        self.last = (offset, place.after(&self.text.as_bytes()[from..offset]));
        self.last.1
    }
}

/// Why no game can be made of a text, and the offset of the cause.
pub(super) struct Refusal(pub usize, pub String);

/// The start of a text, on one line and fit for a message.
pub(super) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 32;
    let line = text.split(['\n', '\r']).next().unwrap_or_default().trim();
    let printable = |c: char| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c };
    let cut = line.chars().nth(SHOWN).map(|_| '…');
    line.chars().take(SHOWN).map(printable).chain(cut).collect()
}
