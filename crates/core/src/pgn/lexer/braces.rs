//! Where a comment in braces ends.

use super::{LOOKAHEAD, Lexer, Token, tag};

impl Lexer<'_> {
    /// The comment that starts the current token, and its length.
    ///
    /// It ends at the first `}`, as the standard says, with two exceptions that valid PGN does not
    /// meet: braces that nest, and a comment that was left open, which ends with its game.
    pub(super) fn brace_comment(&mut self) -> (Token, usize) {
        let text = self.text;
        let body = self.start + 1;
        let mut depth = 1;
        let mut first_tag = None;
        let mut close = None;
        for at in memchr::memchr3_iter(b'}', b'{', b'[', &text[body..]).map(|len| body + len) {
            match (text[at], first_tag) {
                (_, Some(tag)) if at - tag > LOOKAHEAD / 2 => break,
                (b'}', _) => {
                    close = Some(at);
                    break;
                }
                // The next closing brace is that of a comment in a later game.
                (b'{', Some(_)) => break,
                (b'{', None) => depth += 1,
                (_, None) if is_tag_line(text, at) => first_tag = Some(at),
                _ => {}
            }
        }
        let Some(close) = close else {
            let end = text[..first_tag.unwrap_or(text.len())].trim_ascii_end().len();
            return (Token::Comment { body: body..end, is_closed: false }, end - self.start);
        };
        let close = if depth > 1 { self.outer_close(close, depth).unwrap_or(close) } else { close };
        (Token::Comment { body: body..close, is_closed: true }, close + 1 - self.start)
    }

    /// The brace soon after `from` that closes the last of `depth` open ones, if there is one.
    #[cold]
    fn outer_close(&mut self, from: usize, mut depth: usize) -> Option<usize> {
        if from < self.flat_until {
            return None;
        }
        let end = self.text.len().min(from + LOOKAHEAD / 8);
        for at in from..end {
            match self.text[at] {
                b'{' => depth += 1,
                b'}' if depth == 1 => return Some(at),
                b'}' => depth -= 1,
                b';' if depth == 1 => break,
                b'[' if tag::opens(&self.text[at..]) => break,
                _ => {}
            }
            self.flat_until = at;
        }
        None
    }
}

fn is_tag_line(text: &[u8], at: usize) -> bool {
    matches!(text[at - 1], b'\n' | b'\r') && tag::opens(&text[at..])
}
