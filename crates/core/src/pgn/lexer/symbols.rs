//! Results and glyphs in their many spellings.

use super::{Token, space};
use crate::san::{San, dash};
use crate::{GameResult, Nag};

/// Longer spellings come before those they start with. A `-` stands for any dash.
#[rustfmt::skip]
const GLYPHS: &[(&str, u8)] = &[
    ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("!", 1), ("?", 2),
    ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6), ("□", 7),
    ("+--", 20), ("--+", 21), ("+/-", 16), ("-/+", 17), ("+-", 18), ("-+", 19),
    ("+/=", 14), ("=/+", 15), ("+=", 14), ("=+", 15), ("=/∞", 44), ("=∞", 44), ("~=", 44),
    ("=", 10), ("∞", 13), ("~", 13), ("⩲", 14), ("⩱", 15), ("±", 16), ("∓", 17),
    ("⨀", 22), ("⊙", 22), ("○", 26), ("⟳", 32), ("↑", 36), ("→", 40), ("⇆", 132), ("⇄", 132),
    ("⊕", 138), ("⨁", 138), ("∆", 140), ("Δ", 140), ("∇", 141), ("⌓", 142), ("≥", 142), ("≤", 143),
    ("inf", 13), ("RR", 145), ("TN", 146), ("N", 146), ("D", 201),
];

/// The glyph whose symbol `text` starts with, and its length.
pub(super) fn glyph(text: &[u8]) -> Option<(Nag, usize)> {
    GLYPHS.iter().find_map(|&(symbol, number)| {
        let len = symbol.bytes().try_fold(0, |len, byte| match byte {
            b'-' => Some(len + dash(&text[len..])?),
            _ => (text.get(len) == Some(&byte)).then_some(len + 1),
        })?;
        let is_word = text[0].is_ascii_alphabetic();
        let is_part = is_word && (space::word_len(text) > len || is_split_move(text));
        (!is_part).then_some((Nag(number), len))
    })
}

/// `N f3` could be a knight's move as well as a novelty and a pawn's move.
fn is_split_move(text: &[u8]) -> bool {
    matches!(text, [_, b' ', b'a'..=b'h' | b'x', ..]) && San::parse(&text[2..], None).is_some()
}

/// `$` and a number. One that is too large to be a glyph is kept as a remark.
pub(super) fn numbered_glyph(text: &[u8]) -> Option<(Token, usize)> {
    let digits = text[1..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let add_digit = |number: u8, digit: &u8| number.checked_mul(10)?.checked_add(digit - b'0');
    let number = text[1..=digits].iter().try_fold(0, add_digit);
    (digits > 0).then(|| (number.map_or(Token::Remark, |n| Token::Nag(Nag(n))), 1 + digits))
}

/// The length of a check or en passant mark that stands apart from its move.
pub(super) fn needless_mark(text: &[u8]) -> Option<usize> {
    let mark = ["e.p.", "e.p", "ep", "+", "#"].iter().find(|m| text.starts_with(m.as_bytes()))?;
    (!text.get(mark.len()).is_some_and(u8::is_ascii_alphanumeric)).then_some(mark.len())
}

/// The result that `text` starts with, and its length.
pub(in crate::pgn) fn result(text: &[u8]) -> Option<(GameResult, usize)> {
    if text.starts_with(b"*") {
        return Some((GameResult::Unfinished, 1));
    }
    let (white, after_white) = half_points(text)?;
    let (result, rest) = match (white, separator(after_white).and_then(half_points)) {
        (2, Some((0, rest))) => (GameResult::WhiteWins, rest),
        (0, Some((2, rest))) => (GameResult::BlackWins, rest),
        (1, Some((1, rest))) => (GameResult::Draw, rest),
        (1, _) if text[0] != b'0' => (GameResult::Draw, after_white),
        _ => return None,
    };
    let len = text.len() - rest.len();
    let goes_on = match rest {
        // In `0 - 1.` the last part is a move number.
        [b'.', ..] => text[..len].contains(&b' '),
        [next, ..] => next.is_ascii_alphanumeric() || b"/-".contains(next),
        [] => false,
    };
    (!goes_on).then_some((result, len))
}

/// One side's score in half points, and the text after it.
fn half_points(text: &[u8]) -> Option<(u8, &[u8])> {
    match text {
        [b'1', b'/', b'2', rest @ ..]
        | [b'0', b'.' | b',', b'5', rest @ ..]
        | [0xC2, 0xBD, rest @ ..]
        | [0xBD, rest @ ..] => Some((1, rest)),
        [b'1', rest @ ..] => Some((2, rest)),
        [b'0', rest @ ..] => Some((0, rest)),
        _ => None,
    }
}

fn separator(text: &[u8]) -> Option<&[u8]> {
    fn without_space(text: &[u8]) -> &[u8] {
        let spaces = [&b" "[..], b"\xC2\xA0", b"\xA0"];
        spaces.iter().find_map(|space| text.strip_prefix(*space)).unwrap_or(text)
    }
    let text = without_space(text);
    let len = if text.starts_with(b":") { 1 } else { dash(text)? };
    Some(without_space(&text[len..]))
}
