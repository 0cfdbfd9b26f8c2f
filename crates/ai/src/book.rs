//! A small opening book. It goes by position, so it follows transpositions.

use std::{collections::HashMap, sync::LazyLock};

use tabiya_core::{Move, Position};

/// One line of play to a line of text, in SAN without move numbers; `#` starts a heading.
const LINES: &str = include_str!("../../../assets/book.txt");

static BOOK: LazyLock<Book> = LazyLock::new(|| Book::new(lines(LINES).flat_map(replay)));

/// The moves for each position's hash. A move stands once for each line that plays it, which makes
/// the main roads likelier than the side streets.
pub(crate) struct Book(HashMap<u64, Vec<Move>>);

impl Book {
    fn new(moves: impl Iterator<Item = (u64, Move)>) -> Book {
        let mut book = HashMap::<_, Vec<_>>::new();
        moves.for_each(|(hash, mv)| book.entry(hash).or_default().push(mv));
        Book(book)
    }

    /// One player's openings: of each line, the moves of the side that makes its last.
    pub fn repertoire(text: &str) -> Book {
        let own = |line| replay(line).collect::<Vec<_>>().into_iter().rev().step_by(2);
        Book::new(lines(text).flat_map(own))
    }

    pub fn moves(&self, position: &Position) -> &[Move] {
        self.0.get(&position.hash()).map_or(&[], Vec::as_slice)
    }
}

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
    BOOK.moves(position)
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.starts_with('#'))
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
        let texts = [
            LINES,
            include_str!("../../../assets/repertoires/attacker.txt"),
            include_str!("../../../assets/repertoires/defender.txt"),
            include_str!("../../../assets/repertoires/trader.txt"),
        ];
        for line in texts.into_iter().flat_map(lines) {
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
