//! What is said about a move.

use std::time::Duration;

use super::{Nag, Shape};
use crate::Score;

/// The annotations of one move, or of the start of the game.
///
/// ```
/// use tabiya_core::{NodeId, Score, pgn};
///
/// let text = "1. e4 {[%clk 0:05:00] [%eval 0.30] Best by test} *";
/// let game = pgn::read_str(text).remove(0).game.ok_or("no game")?;
/// let notes = game[game.line_end(NodeId::ROOT)].notes();
/// assert_eq!(notes.comment, "Best by test");
/// assert_eq!(notes.clock.map(|left| left.as_secs()), Some(300));
/// assert_eq!(notes.eval, Some(Score::Centipawns(30)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// Text that leads up to the move. At the start of a game, PGN joins it to `comment`.
    pub before: String,
    /// Text that follows the move.
    pub comment: String,
    /// Glyphs.
    pub nags: Vec<Nag>,
    /// Arrows and circles on the position after the move.
    pub shapes: Vec<Shape>,
    /// The mover's clock after the move.
    pub clock: Option<Duration>,
    /// The time spent on the move.
    pub elapsed: Option<Duration>,
    /// The evaluation after the move, from White's side.
    pub eval: Option<Score>,
    /// A diagram belongs here in print: ChessBase's `[#]`.
    pub diagram: bool,
    /// How `eval` was spelled in the file, where that says more, such as the depth.
    pub(crate) eval_spelling: Option<Spelled<Score>>,
    /// How the times were spelled, where their units had to be guessed.
    pub(crate) clock_spelling: Option<Spelled<Duration>>,
    pub(crate) elapsed_spelling: Option<Spelled<Duration>>,
    /// Other programs' `[%name value]` commands, without the brackets.
    pub(crate) commands: Vec<String>,
    /// The same, from the comment before the move.
    pub(crate) commands_before: Vec<String>,
}

/// A file's own text for a value. It is written back for as long as the value stays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Spelled<T> {
    pub text: Box<str>,
    pub value: T,
}

impl<T: PartialEq> Spelled<T> {
    /// The text of `spelling`, if it still stands for `value`.
    pub fn of(spelling: &Option<Self>, value: Option<T>) -> Option<&str> {
        spelling.as_ref().filter(|it| Some(&it.value) == value.as_ref()).map(|it| &*it.text)
    }
}

impl Notes {
    pub(super) const EMPTY: &'static Self = &Self {
        before: String::new(),
        comment: String::new(),
        nags: Vec::new(),
        shapes: Vec::new(),
        clock: None,
        elapsed: None,
        eval: None,
        diagram: false,
        eval_spelling: None,
        clock_spelling: None,
        elapsed_spelling: None,
        commands: Vec::new(),
        commands_before: Vec::new(),
    };

    /// Whether nothing at all is noted.
    pub fn is_empty(&self) -> bool {
        self == Self::EMPTY
    }

    /// Whether a diagram is asked for, by [`diagram`](Self::diagram) or by the glyph `$201`.
    pub fn wants_diagram(&self) -> bool {
        self.diagram || self.nags.contains(&Nag(201))
    }

    /// The depth of search that the file gave with [`eval`](Self::eval).
    pub fn eval_depth(&self) -> Option<u32> {
        Spelled::of(&self.eval_spelling, self.eval)?.split_once([',', '/'])?.1.trim().parse().ok()
    }

    /// Draws a shape. Drawing it again removes it, and another colour replaces it.
    pub fn toggle_shape(&mut self, shape: Shape) {
        let was_drawn = self.shapes.contains(&shape);
        self.shapes.retain(|old| (old.from, old.to) != (shape.from, shape.to));
        if !was_drawn {
            self.shapes.push(shape);
            self.sort_shapes();
        }
    }

    /// Adds or removes a glyph. A judgement of the move or the position replaces the old one.
    pub fn toggle_nag(&mut self, nag: Nag) {
        let was_set = self.nags.contains(&nag);
        self.nags.retain(|&old| old != nag && (was_set || !old.contradicts(nag)));
        if !was_set {
            self.nags.insert(self.nags.partition_point(|&old| old < nag), nag);
        }
    }

    /// The `[%name value]` commands that no field stands for, as name and value.
    pub fn commands(&self) -> impl Iterator<Item = (&str, &str)> {
        self.commands.iter().map(|command| command.split_once(' ').unwrap_or((command, "")))
    }

    /// Sets or removes a `[%name value]` command of the caller's own. Brackets and braces, which
    /// PGN cannot hold there, are left out.
    pub fn set_command(&mut self, name: &str, value: Option<&str>) {
        self.commands.retain(|command| command.split(' ').next() != Some(name));
        let command = value.map(|value| format!("{name} {value}"));
        self.commands.extend(command.map(|text| text.replace(['[', ']', '{', '}'], "")));
    }

    /// Puts circles before arrows, which is the order that PGN keeps.
    pub(crate) fn sort_shapes(&mut self) {
        self.shapes.sort_by_key(|shape| !shape.is_circle());
    }
}
