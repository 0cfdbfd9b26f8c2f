//! What lies between tokens.

static STARTS_TOKEN: [bool; 256] = letters_digits_and(b"[{");

/// Whether each byte is an ASCII letter, a digit, or one of `others`.
pub(super) const fn letters_digits_and(others: &[u8]) -> [bool; 256] {
    let mut table = [false; 256];
    let mut index = 0;
    while index < table.len() {
        table[index] |= (index as u8).is_ascii_alphanumeric();
        if index < others.len() {
            table[others[index] as usize] = true;
        }
        index += 1;
    }
    table
}

/// The offset of the first token at or after `at`, or the end of the text.
#[inline(always)]
pub(super) fn skip(text: &[u8], at: usize) -> usize {
    let at = at + usize::from(matches!(text.get(at), Some(b' ' | b'\n')));
    match text.get(at) {
        Some(&byte) if STARTS_TOKEN[usize::from(byte)] => at,
        _ => skip_any(text, at),
    }
}

fn skip_any(text: &[u8], mut at: usize) -> usize {
    loop {
        match text.get(at) {
            Some(b' ' | b'\n' | b'\r') => at += 1,
            Some(&byte) if STARTS_TOKEN[usize::from(byte)] => return at,
            None => return at,
            Some(b'%') if starts_line(text, at) => at = line_end(text, at),
            Some(_) => match blank_len(&text[at..]) {
                Some(len) => at += len,
                None => return at,
            },
        }
    }
}

/// The length of the blank that `text` starts with. Dots and commas count, as does the markup
/// that comes along from a web page.
pub(super) fn blank_len(text: &[u8]) -> Option<usize> {
    match text {
        // 0x1A ends DOS files; 0x85 and 0xA0 are the ellipsis and hard space of Windows-1252.
        [b' ' | b'\t'..=b'\r' | b'.' | b',' | 0x1A | 0x85 | 0xA0, ..] => Some(1),
        [b'<', b'/' | b'a'..=b'z' | b'A'..=b'Z', ..] => {
            let end = text.iter().take(256).position(|byte| b">\n\r[{".contains(byte))?;
            (text[end] == b'>').then_some(end + 1)
        }
        // Markdown and string literals put a backslash before these.
        [b'\\', b'$' | b'*' | b'.', ..] => Some(1),
        [b'&', ..] => text.starts_with(b"&nbsp;").then_some(6),
        [0xC2..=0xF4, ..] => {
            let c = first_char(text)?;
            let is_invisible = matches!(c, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}');
            (c.is_whitespace() || is_invisible || matches!(c, '…' | '\u{FEFF}'))
                .then(|| c.len_utf8())
        }
        _ => None,
    }
}

/// The length of the word that `text` starts with, at least one character.
pub(super) fn word_len(text: &[u8]) -> usize {
    let mut len = 0;
    loop {
        len += first_char(&text[len..]).map_or(1, char::len_utf8);
        let is_over = match &text[len..] {
            [] | [b'{' | b'(' | b')' | b'[' | b';', ..] => true,
            [b'.' | b'<', ..] => false,
            rest => blank_len(rest).is_some(),
        };
        if is_over {
            return len;
        }
    }
}

/// Whether nothing but indentation stands before `at` on its line.
pub(super) fn starts_line(text: &[u8], at: usize) -> bool {
    let indent = text[..at].iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    matches!(text[..at - indent], [] | [.., b'\n' | b'\r'] | [.., 0xEF, 0xBB, 0xBF])
}

/// The offset of the first line break at or after `at`, or the end of the text.
pub(in crate::pgn) fn line_end(text: &[u8], at: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text[at..]).map_or(text.len(), |len| at + len)
}

fn first_char(text: &[u8]) -> Option<char> {
    text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}
