//! The text after a fault, kept as it was written but made safe to write back anywhere in a game.

use super::lexer::{Lexer, Token};
use super::problem::Refusal;
use super::{MAX_DEPTH, comment};

/// Takes the rest of the line that `lexer` is in, `depth` variations down. The lexer is left before
/// the bracket or result that ends the line.
///
/// Brackets and braces come out balanced, and nothing in the text can end a game or start one.
pub(super) fn take(text: &str, lexer: &mut Lexer, depth: usize) -> Result<String, Refusal> {
    let mut unread = String::new();
    let mut inner = 0;
    loop {
        let before = lexer.clone();
        let Some(token) = lexer.next() else { break };
        let is_over = match token {
            Token::Close => inner == 0 && depth > 0,
            Token::Result(_) if inner + depth == 0 => {
                lexer.clone().all(|later| matches!(later, Token::Comment { .. }))
            }
            Token::Result(_) => is_last(lexer),
            _ => false,
        };
        if is_over {
            *lexer = before;
            break;
        }
        let written = &text[lexer.span()];
        if !unread.is_empty() {
            let gap = &text[before.end()..lexer.start()];
            // At the start of a line, `1.` would begin a game.
            let is_one = matches!(written, "1" | "1.") && text[lexer.start()..].starts_with("1.");
            unread.push_str(if is_one && !gap.is_empty() { " " } else { gap });
        }
        match token {
            Token::Open if inner + depth == MAX_DEPTH => return Err(too_deep(lexer.start())),
            Token::Open => inner += 1,
            Token::Close if inner > 0 => inner -= 1,
            Token::Comment { body, .. } => {
                unread.push_str(&comment::enclose(&text[body]));
                continue;
            }
            Token::Close | Token::StrayBrace | Token::Result(_) | Token::Tag(_) => {
                unread.push_str(&comment::enclose(written));
                continue;
            }
            Token::Unknown => {
                unread.extend(defused(written));
                continue;
            }
            _ => {}
        }
        unread.push_str(written);
    }
    unread.push_str(&" )".repeat(inner));
    Ok(comment::printable(&unread))
}

/// Whether no token follows the current one.
pub(super) fn is_last(lexer: &Lexer) -> bool {
    lexer.clone().next().is_none()
}

pub(super) fn too_deep(offset: usize) -> Refusal {
    Refusal(offset, format!("variations nest deeper than the limit of {MAX_DEPTH}"))
}

/// A stray word, with stand-ins for what could be taken for structure in other surroundings.
fn defused(word: &str) -> impl Iterator<Item = char> {
    word.char_indices().map(|(at, c)| match c {
        '}' => '｝',
        '<' => '＜',
        '[' if !word[at..].starts_with("[%") => '［',
        '%' if at == 0 => '％',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    })
}
