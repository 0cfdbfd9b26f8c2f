//! `[Name "value"]`, and the ways it gets damaged.

use std::borrow::Cow;
use std::ops::Range;

use super::space::{self, line_end};

const MAX_NAME: usize = 255;
const TYPOGRAPHIC_QUOTES: [&str; 3] = ["“", "”", "„"];

/// Where a tag's name and its still escaped value lie.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::pgn) struct RawTag {
    pub name: Range<usize>,
    pub value: Range<usize>,
    /// A quote or the closing bracket was missing.
    pub is_damaged: bool,
}

impl RawTag {
    /// The tag whose `[` is at `start`, and the offset after it.
    #[inline]
    pub(super) fn read(text: &[u8], start: usize) -> Option<(Self, usize)> {
        let name = name(text, start)?;
        let after_name = skip_blanks(text, name.end);
        let Some(quote) = quote_len(&text[after_name..]) else {
            return Self::unquoted(text, start, name, after_name);
        };
        let from = after_name + quote;
        let (value, end, is_damaged) = match closing_quote(text, from) {
            Some((quote, end)) => (from..quote, end, false),
            None => damaged_value(text, from),
        };
        Some((Self { name, value, is_damaged }, end))
    }

    /// `[Name value]` is a tag only on a line of its own.
    #[cold]
    fn unquoted(
        text: &[u8],
        start: usize,
        name: Range<usize>,
        from: usize,
    ) -> Option<(Self, usize)> {
        let line = space::starts_line(text, start).then(|| &text[from..line_end(text, from)])?;
        let value = line.trim_ascii_end().strip_suffix(b"]").filter(|_| from > name.end)?;
        let tag = Self { name, value: from..from + unquote(value).len(), is_damaged: true };
        Some((tag, from + value.len() + 1))
    }

    /// The value in `text`, with its escapes undone. A backslash that escapes nothing stays.
    pub fn value<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let raw = &text[self.value.clone()];
        if !raw.bytes().any(|byte| matches!(byte, b'\\' | b'\n' | b'\r')) {
            return raw.into();
        }
        let raw = raw.replace("\r\n", " ").replace(['\n', '\r'], " ");
        let parts: Vec<_> = raw.split(r"\\").map(|part| part.replace("\\\"", "\"")).collect();
        parts.join(r"\").into()
    }
}

/// Whether `text`, which starts with `[`, goes on with a name and a quote.
pub(super) fn opens(text: &[u8]) -> bool {
    name(text, 0).is_some_and(|name| quote_len(&text[skip_blanks(text, name.end)..]).is_some())
}

#[inline]
fn name(text: &[u8], bracket: usize) -> Option<Range<usize>> {
    let start = skip_blanks(text, bracket + 1);
    let rest = &text[start..];
    let is_over = |len: &usize| match rest[*len] {
        ..=b' ' | b'"' | b'[' | b']' | b'{' | b'}' => true,
        0xC2 | 0xE2 => true,
        // The hard space of Windows-1252, unless it ends a letter of UTF-8.
        0xA0 => *len == 0 || rest[*len - 1].is_ascii(),
        _ => false,
    };
    let letters = rest.iter().take(MAX_NAME).take_while(|byte| byte.is_ascii_alphabetic()).count();
    let len = (letters..rest.len().min(MAX_NAME)).find(is_over)?;
    (len > 0 && rest[0] != b'%').then_some(start..start + len)
}

#[inline]
fn skip_blanks(text: &[u8], mut at: usize) -> usize {
    loop {
        match text[at..] {
            [b' ' | b'\t' | 0xA0, ..] => at += 1,
            [0xC2, 0xA0, ..] => at += 2,
            _ => return at,
        }
    }
}

#[inline]
fn quote_len(text: &[u8]) -> Option<usize> {
    match text.first()? {
        b'"' | 0x84 | 0x93 | 0x94 => Some(1),
        _ => TYPOGRAPHIC_QUOTES.iter().any(|quote| text.starts_with(quote.as_bytes())).then_some(3),
    }
}

/// The first unescaped quote on this line that a `]` follows, and the offset after that bracket.
#[inline]
fn closing_quote(text: &[u8], mut at: usize) -> Option<(usize, usize)> {
    loop {
        at += text[at..].iter().position(|&byte| matches!(byte, b'"' | b'\\' | ..=b'\r'))?;
        match text[at..] {
            [b'\n' | b'\r', ..] => return None,
            [b'\\', b'\\' | b'"', ..] => at += 2,
            [b'"', ..] => {
                let bracket = skip_blanks(text, at + 1);
                if text.get(bracket) == Some(&b']') {
                    return Some((at, bracket + 1));
                }
                at = bracket;
            }
            _ => at += 1,
        }
    }
}

/// A value with no proper end on its line: where it lies, the offset after the tag, and whether
/// anything is missing. Nothing is if it merely ends in a backslash or a typographic quote, or was
/// wrapped onto the next line.
#[cold]
fn damaged_value(text: &[u8], from: usize) -> (Range<usize>, usize, bool) {
    let end = line_end(text, from);
    let line = text[from..end].trim_ascii_end();
    if !line.ends_with(b"]") && !line.ends_with(b"\"") {
        let next = text.len().min(end + if text[end..].starts_with(b"\r\n") { 2 } else { 1 });
        let window = &text[..text.len().min(next + 256)];
        let closing = closing_quote(window, next);
        if let Some((quote, end)) = closing.filter(|&(quote, _)| !text[next..quote].contains(&b'['))
        {
            return (from..quote, end, false);
        }
    }
    let inner = line.strip_suffix(b"]").unwrap_or(line).trim_ascii_end();
    let value = unquote(inner);
    (from..from + value.len(), from + line.len(), value == inner || inner == line)
}

fn unquote(value: &[u8]) -> &[u8] {
    let quotes = TYPOGRAPHIC_QUOTES.iter().chain(&["\""]);
    quotes.filter_map(|quote| value.strip_suffix(quote.as_bytes())).next().unwrap_or(value)
}
