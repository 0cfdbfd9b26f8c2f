//! The main line of a game, visited without building the game.

use std::cell::{RefCell, RefMut};

use super::replay::Visitor;
use super::{Problem, Record};
use crate::{GameResult, Move, Position};

/// Receives the tags and the main line of a game from [`Record::visit_main_line`].
///
/// ```
/// use tabiya_core::pgn::{MainLineVisitor, Reader};
/// use tabiya_core::{Move, Position};
///
/// struct Moves(Vec<String>);
///
/// impl MainLineVisitor for Moves {
///     fn start(&mut self, _position: &Position) {
///         self.0.clear();
///     }
///
///     fn play(&mut self, before: &Position, mv: Move) {
///         self.0.push(before.san(mv));
///     }
/// }
///
/// let mut reader = Reader::new("1. e4 (1. d4 d5) e7-e5 *".as_bytes());
/// let mut moves = Moves(Vec::new());
/// assert!(reader.next_record()?.unwrap().visit_main_line(&mut moves).is_ok());
/// assert_eq!(moves.0, ["e4", "e5"]);
/// # Ok::<(), std::io::Error>(())
/// ```
pub trait MainLineVisitor {
    /// Comes first. If the piece letters turn out not to be English, the game is visited again
    /// from here, and what came before is to be forgotten.
    fn start(&mut self, _position: &Position) {}

    /// A tag other than `Result`, `FEN` and `SetUp`.
    fn tag(&mut self, _name: &str, _value: &str) {}

    /// A legal or null move, and the position that it is played in.
    fn play(&mut self, _before: &Position, _mv: Move) {}

    /// Comes last, except for a line of FEN, which has no result.
    fn finish(&mut self, _result: GameResult) {}
}

impl Record<'_> {
    /// Shows `visitor` the main line that [`read`](Self::read) would give, at the speed of
    /// [`check`](Self::check), and gives the same problems. They are an `Err` if the game is
    /// refused, and then what was visited does not count.
    pub fn visit_main_line(
        &self,
        visitor: &mut impl MainLineVisitor,
    ) -> Result<Vec<Problem>, Vec<Problem>> {
        let visitor = RefCell::new(visitor);
        let (visited, problems) = self.visit(|header| {
            let mut visitor = RefMut::map(visitor.borrow_mut(), |it| &mut **it);
            visitor.start(&header.start());
            for (name, value) in &header.tags {
                visitor.tag(name, value);
            }
            MainLine { visitor, depth: 0 }
        });
        if visited.is_some() { Ok(problems) } else { Err(problems) }
    }
}

struct MainLine<'a, V> {
    visitor: RefMut<'a, V>,
    /// How many variations are open.
    depth: usize,
}

impl<V: MainLineVisitor> Visitor for MainLine<'_, V> {
    #[inline]
    fn play_from(&mut self, before: &Position, mv: Move) {
        if self.depth == 0 {
            self.visitor.play(before, mv);
        }
    }

    fn open(&mut self) {
        self.depth += 1;
    }

    fn close(&mut self) {
        self.depth -= 1;
    }

    fn finish(&mut self, result: GameResult) {
        self.visitor.finish(result);
    }
}
