//! The text of comments, out of braces and back in.
//!
//! PGN has no escapes within a comment. So that any text can be stored, the writer puts full-width
//! twins in place of `}` (and then of `{`) of the `%` in `[%` and of the `#` in `[#]`, and
//! the reader turns them back.

use std::borrow::Cow;
use std::ops::Range;

use super::commands::DIAGRAM;
use super::layout::is_wrapped;

/// A comment as the user should see it, and the `[%name value]` commands that were in it.
pub(super) struct Comment {
    pub text: String,
    /// Without the `[%` and `]`.
    pub commands: Vec<String>,
}

impl Comment {
    /// Reads the comment that lies at `body` in a game's text.
    pub fn read(game: &str, body: Range<usize>) -> Self {
        let unwrapped = unwrap(game, body);
        let mut comment = Self { text: String::new(), commands: Vec::new() };
        let (mut taken, mut searched) = (0, 0);
        while let Some(command) = find_command(&unwrapped, searched) {
            searched = command.end;
            let inner = unwrapped[command.start + 1..command.end - 1].strip_prefix('%');
            let words: Vec<_> = inner.unwrap_or(DIAGRAM).split_whitespace().collect();
            comment.commands.push(words.join(" "));
            append(&mut comment.text, unwrapped[taken..command.start].trim());
            taken = command.end;
        }
        append(&mut comment.text, unwrapped[taken..].trim());
        if comment.text.contains(['｝', '％', '＃']) {
            comment.text = unescape(&comment.text);
        }
        comment
    }
}

/// Adds to the text of a comment.
pub(super) fn append(comment: &mut String, more: &str) {
    if !comment.is_empty() && !more.is_empty() {
        comment.push(' ');
    }
    comment.push_str(more);
}

/// Text in which nothing can end the comment or be taken for a command.
pub(super) fn escape(text: &str) -> String {
    escape_braces(&printable(text)).replace("[%", "[％").replace("[#]", "[＃]")
}

/// A comment's body, commands and all, in braces that are sure to hold it.
pub(super) fn enclose(body: &str) -> String {
    let body = escape_braces(&printable(body)).replace("\n[", "\n [").replace("\n%", "\n %");
    format!("{{{body}}}")
}

/// Text whose only control characters are tabs and line feeds.
pub(super) fn printable(text: &str) -> String {
    let replace = |c: char| match c {
        '\r' => '\n',
        '\n' | '\t' => c,
        _ if c.is_control() => ' ',
        _ => c,
    };
    text.replace("\r\n", "\n").chars().map(replace).collect()
}

/// Whether a line would mislead a reader that looks only at its first character. The writer
/// indents such a line by one more space.
pub(super) fn needs_indent(line: &str) -> bool {
    line.trim_start_matches(' ').starts_with(['[', '%'])
}

fn escape_braces(text: &str) -> String {
    match text.contains(['}', '｝']) {
        true => text.replace('{', "｛").replace('}', "｝"),
        false => text.to_owned(),
    }
}

fn unescape(text: &str) -> String {
    let text = text.replace("[％", "[%").replace("[＃]", "[#]");
    if text.contains('｝') { text.replace('｛', "{").replace('｝', "}") } else { text }
}

/// The first `[%name ...]` or `[#]` at or after `from`, brackets included.
fn find_command(text: &str, mut from: usize) -> Option<Range<usize>> {
    loop {
        let start = from + text[from..].find('[')?;
        from = start + 1;
        if text[from..].starts_with("#]") {
            return Some(start..start + 3);
        } else if !text[from..].starts_with('%') {
            continue;
        }
        from += 1;
        let end = from + text[from..].find([']', '[', '{', '}'])?;
        if text[end..].starts_with(']') && text[from..].starts_with(char::is_alphanumeric) {
            return Some(start..end + 1);
        }
    }
}

/// The body with the line breaks that only wrapped it turned into spaces.
fn unwrap(game: &str, body: Range<usize>) -> Cow<'_, str> {
    if !game[body.clone()].contains(char::is_control) {
        return game[body].into();
    }
    let text = printable(&game[body.clone()]);
    let Some((first, others)) = text.split_once('\n') else { return text.into() };
    let line_start = game[..body.start].rfind(['\n', '\r']).map_or(0, |at| at + 1);
    let whole_first = [&game[line_start..body.start], first].concat();
    let mut unwrapped = first.to_owned();
    let mut previous = whole_first.as_str();
    for line in others.split('\n') {
        let is_space = |c: char| c != '\n' && c.is_whitespace();
        unwrapped.truncate(unwrapped.trim_end_matches(is_space).len());
        if is_wrapped(previous, line) {
            unwrapped.extend([" ", line.trim_start()]);
        } else {
            unwrapped.extend([
                "\n",
                line.strip_prefix(' ').filter(|_| needs_indent(line)).unwrap_or(line),
            ]);
        }
        previous = line;
    }
    unwrapped.into()
}
