//! A teaching position that is no legal one. It is looked at and read about, and never played.

use tabiya_core::pgn::Diagram;
use tabiya_core::{Game, NodeId, Setup};

use super::{Board, Mode};
use crate::model::env::Env;

impl Board {
    /// Its game has no moves, and holds the diagram's tags, text and shapes.
    pub(in crate::model) fn of_diagram(diagram: Diagram, env: &mut Env) -> Board {
        let mut game = Game::default();
        *game.tags_mut() = diagram.tags;
        game.tags_mut().remove("Variant");
        let notes = game.notes_mut(NodeId::ROOT);
        (notes.comment, notes.shapes) = (diagram.text, diagram.shapes);
        Board { mode: Mode::Diagram(Box::new(diagram.setup)), ..Board::analysing(game, env) }
    }

    pub fn diagram(&self) -> Option<&Setup> {
        if let Mode::Diagram(setup) = &self.mode { Some(setup) } else { None }
    }

    /// The pieces on the board, be they a legal position or not.
    pub fn setup(&self) -> Setup {
        self.diagram().copied().unwrap_or_else(|| self.shown().0.setup())
    }
}
