//! Movetext in lines of under 80 characters.
//!
//! A line break in a comment may be the author's or just the end of a line. The reader tells them
//! apart by [`is_wrapped`], and the writer breaks lines so that it always tells right.

use super::comment::needs_indent;

const WIDTH: usize = 79;

/// The narrowest and widest margins at which other programs wrap.
const MARGINS: (usize, usize) = (64, 100);

/// Whether the break between two lines of a comment was made only because the first was full.
/// Two spaces at its end say that it was not, as in Markdown.
pub(super) fn is_wrapped(line: &str, next: &str) -> bool {
    let Some(next_word) = next.split_whitespace().next() else { return false };
    let (is_marked, line) = (line.ends_with("  "), line.trim_end());
    let could_be_full = width(line) <= MARGINS.1 || !line.trim_start().contains(' ');
    !is_marked
        && !line.is_empty()
        && could_be_full
        && width(line) + 1 + width(next_word) > MARGINS.0
}

fn width(text: &str) -> usize {
    text.chars().count()
}

/// Text that is being filled into lines.
pub(super) struct Layout {
    text: String,
    line_start: usize,
    /// The width of the last line.
    column: usize,
    /// Opening brackets that wait for a word to cling to.
    prefix: String,
}

impl Layout {
    /// Goes on after `text`, which ends with a line break.
    pub fn after(text: String) -> Self {
        Self { line_start: text.len(), text, column: 0, prefix: String::new() }
    }

    pub fn finish(mut self) -> String {
        self.text.push('\n');
        self.text
    }

    /// Adds text that stays on one line.
    pub fn word(&mut self, word: &str) {
        self.separate(width(word));
        self.push(word);
    }

    pub fn open(&mut self, bracket: char) {
        self.prefix.push(bracket);
    }

    pub fn close_variation(&mut self) {
        if self.column >= WIDTH {
            self.break_line();
        }
        self.push(")");
    }

    /// Adds text that has line breaks of its own.
    pub fn verbatim(&mut self, text: &str) {
        let mut lines = text.split('\n');
        let first = lines.next().unwrap_or_default();
        if first.starts_with("1.") && self.column > 0 && self.prefix.is_empty() {
            // At the start of a line it would begin a game.
            self.push(" ");
            self.push(first);
        } else {
            self.word(first);
        }
        for line in lines {
            self.break_line();
            self.push(line);
        }
    }

    /// Adds a comment of bracketed commands and escaped text, unless both are empty.
    pub fn comment(&mut self, commands: &[String], text: &str) {
        let text = text.trim();
        if commands.is_empty() && text.is_empty() {
            return;
        }
        self.open('{');
        // Only a long command is broken, at its spaces.
        let parts = commands.iter().flat_map(|it| it.split(|c| c == ' ' && it.len() > MARGINS.0));
        let mut parts = parts.peekable();
        while let Some(part) = parts.next() {
            self.comment_word(part, text.is_empty() && parts.peek().is_none(), true);
        }
        let mut lines = text.split('\n').map(str::trim_end).enumerate().peekable();
        while let Some((index, line)) = lines.next() {
            let mut words = words(line).peekable();
            if index > 0 {
                self.keep_break(line);
                self.push(words.next().unwrap_or_default());
            }
            let mut is_first = index == 0;
            while let Some(word) = words.next() {
                let is_last = lines.peek().is_none() && words.peek().is_none();
                self.comment_word(word, is_last, std::mem::take(&mut is_first));
            }
        }
        self.push("}");
    }

    /// Adds a word of a comment. A break before it `is_free` if the reader drops it anyway.
    fn comment_word(&mut self, word: &str, is_last: bool, is_free: bool) {
        let width = width(word) + usize::from(is_last);
        let may_break = |it: &Self| is_free || it.is_wrapped_before(word);
        if !self.prefix.is_empty() {
            self.separate(width);
        } else if self.column + 1 + width > WIDTH && may_break(self) {
            self.break_line();
            self.push(if needs_indent(word) { " " } else { "" });
        } else {
            self.push(" ");
        }
        self.push(word);
    }

    /// Whether the reader would take a break here for a mere wrap.
    fn is_wrapped_before(&self, next: &str) -> bool {
        // The first test spares measuring a line again that is known to be too long.
        (self.column <= MARGINS.1 || !self.line().trim_start().contains(' '))
            && is_wrapped(self.line(), next)
    }

    /// Starts the line `next` so that the reader will take the break for the author's.
    fn keep_break(&mut self, next: &str) {
        if self.is_wrapped_before(next) {
            self.push("  ");
        }
        self.break_line();
        self.push(if needs_indent(next) { " " } else { "" });
    }

    /// Makes room for a word of `width`, and writes the brackets that go before it.
    fn separate(&mut self, width: usize) {
        if self.column > 0 && self.column + 1 + self.prefix.len() + width > WIDTH {
            self.break_line();
        } else if self.column > 0 {
            self.push(" ");
        }
        self.column += self.prefix.len();
        self.text.extend(self.prefix.drain(..));
    }

    fn line(&self) -> &str {
        &self.text[self.line_start..]
    }

    fn break_line(&mut self) {
        self.text.push('\n');
        (self.line_start, self.column) = (self.text.len(), 0);
    }

    fn push(&mut self, text: &str) {
        self.text.push_str(text);
        self.column += width(text);
    }
}

/// The parts of a line between single spaces. Wider gaps stay inside a part, and so survive.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_single = move |at: &usize| {
        let is_visible = |c: char| !c.is_whitespace();
        line[..*at].ends_with(is_visible) && line[at + 1..].starts_with(is_visible)
    };
    let ends = line.match_indices(' ').map(|(at, _)| at).filter(is_single).chain([line.len()]);
    let mut start = 0;
    ends.map(move |end| &line[std::mem::replace(&mut start, end + 1)..end])
        .filter(|it| !it.is_empty())
}
