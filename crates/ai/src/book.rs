//! A small opening book. It goes by position, so it follows transpositions.

use std::{collections::HashMap, sync::LazyLock};

use tabiya_core::{Move, Position};

/// One line of play to a line of text, in SAN without move numbers; `#` starts a heading.
const LINES: &str = include_str!("../../../assets/book.txt");

/// The moves for each position's hash. A move stands once for each line that plays it, which makes
/// the main roads likelier than the side streets.
static BOOK: LazyLock<HashMap<u64, Vec<Move>>> = LazyLock::new(|| {
    let mut book = HashMap::<_, Vec<_>>::new();
    for (hash, mv) in lines().flat_map(replay) {
        book.entry(hash).or_default().push(mv);
    }
    book
});

/// One of the book's moves for `position`, if it has any. The same seed gives the same move.
///
/// ```
/// use tabiya_ai::book;
/// use tabiya_core::Position;
///
/// let start = Position::initial();
/// assert!(book::choose(&start, 7).is_some_and(|mv| start.is_legal(mv)));
/// assert_eq!(book::choose(&Position::from_fen("4k3/8/8/8/8/8/8/4K2R w - -")?, 7), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn choose(position: &Position, seed: u64) -> Option<Move> {
    let mv = *fastrand::Rng::with_seed(seed ^ position.hash()).choice(moves(position))?;
    // Two positions may share a hash.
    position.is_legal(mv).then_some(mv)
}

/// The book's moves for `position`, with repeats.
pub(crate) fn moves(position: &Position) -> &'static [Move] {
    BOOK.get(&position.hash()).map_or(&[], Vec::as_slice)
}

fn lines() -> impl Iterator<Item = &'static str> {
    LINES.lines().filter(|line| !line.starts_with('#'))
}

fn replay(line: &str) -> impl Iterator<Item = (u64, Move)> {
    line.split_whitespace().scan(Position::initial(), |position, san| {
        let (hash, mv) = (position.hash(), position.parse_san(san).ok()?);
        *position = position.play_unchecked(mv);
        Some((hash, mv))
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn after(line: &str) -> Position {
        line.split(' ').fold(Position::initial(), |position, san| {
            position.play_unchecked(position.parse_san(san).unwrap())
        })
    }

    #[test]
    fn every_line_is_legal() {
        for line in lines() {
            assert_eq!(replay(line).count(), line.split_whitespace().count(), "{line}");
        }
    }

    #[test]
    fn seeds_give_variety() {
        let replies: HashSet<_> = (0..200).filter_map(|seed| choose(&after("e4"), seed)).collect();
        assert!(replies.len() >= 6);
    }

    #[test]
    fn follows_transpositions_and_ends() {
        assert!(choose(&after("Nf3 Nc6 e4 e5"), 0).is_some());
        assert_eq!(choose(&after("a4 h5"), 0), None);
    }
}
