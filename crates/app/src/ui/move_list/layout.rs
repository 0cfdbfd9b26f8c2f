//! Places every move and comment of a game once, so that a frame paints only what is in view.
//!
//! The main line is a table of two columns. Comments and variations break into it as running text,
//! each variation on a line of its own, indented by its depth.

use std::collections::HashSet;

use egui::{FontId, Rangef, Rect, vec2};
use tabiya_core::{Game, NodeId};

use super::ruler::Ruler;
use super::writer::Writer;
use crate::model::moves::move_at;
use crate::ui::glyphs;
use crate::ui::theme::{self, size};

pub const ROW: f32 = 26.0;
/// Around a move within running text.
pub const PAD: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Number,
    /// A move in the table.
    Cell(NodeId),
    /// A move in running text.
    Inline(NodeId),
    Comment,
    Fault,
    /// The bar beside a line of a variation.
    Guide,
    /// The button that folds or unfolds the variation that starts with this move.
    Fold(NodeId),
}

impl Kind {
    pub fn font(self) -> FontId {
        match self {
            Kind::Cell(_) => theme::regular(size::BODY),
            Kind::Number => theme::regular(size::SMALL),
            _ => theme::regular(size::BODY - 1.0),
        }
    }
}

pub struct Item {
    pub rect: Rect,
    pub kind: Kind,
    /// Empty for a move, which is spelled only when it is in view.
    pub(super) text: String,
    /// For a move in running text, what follows its number, if it shows one.
    pub(super) dots: Option<char>,
}

impl Item {
    pub fn text(&self, game: &Game) -> String {
        let (Kind::Cell(node) | Kind::Inline(node)) = self.kind else { return self.text.clone() };
        let Some((before, mv)) = move_at(game, node) else { return String::new() };
        let number = self.dots.map(|dots| format!("{}{dots}", before.fullmove_number()));
        glyphs::annotated(number.unwrap_or_default() + &before.san(mv), &game[node].notes().nags)
    }
}

/// One stretch of a line, up to the next place where it branches.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub first: NodeId,
    pub depth: usize,
}

/// A stretch laid out, with its own top at 0, so that typing in it leaves the others as they are.
pub struct Paragraph {
    pub(super) stretch: Stretch,
    pub top: f32,
    pub(super) height: f32,
    /// Line by line, from top to bottom.
    pub(super) items: Vec<Item>,
    /// The parts that are running text.
    pub blocks: Vec<Rangef>,
}

pub struct Layout {
    paragraphs: Vec<Paragraph>,
    width: f32,
}

impl Layout {
    /// `folded` has the first moves of the variations that show nothing more.
    pub fn new(ruler: &mut Ruler, game: &Game, width: f32, folded: &HashSet<NodeId>) -> Layout {
        let mut layout = Layout { paragraphs: Vec::new(), width };
        // A stack, since variations can nest deeper than calls should.
        let mut pending = vec![Stretch { first: NodeId::ROOT, depth: 0 }];
        while let Some(stretch) = pending.pop() {
            let (mut paragraph, last) = Writer::write(ruler, game, width, stretch, folded);
            paragraph.top = layout.height();
            layout.paragraphs.push(paragraph);
            if !(starts_variation(game, stretch.first) && folded.contains(&stretch.first)) {
                let Stretch { depth, .. } = stretch;
                pending
                    .extend(game[last].children().first().map(|&first| Stretch { first, depth }));
                let others = alternatives(game, last).iter().rev();
                pending.extend(others.map(|&first| Stretch { first, depth: depth + 1 }));
            }
        }
        layout
    }

    /// After a change in nothing but the comments of `node`.
    pub fn rewrite(
        &mut self,
        ruler: &mut Ruler,
        game: &Game,
        node: NodeId,
        folded: &HashSet<NodeId>,
    ) {
        let Some((index, _)) = self.find(node) else { return };
        let Paragraph { stretch, mut top, .. } = self.paragraphs[index];
        self.paragraphs[index] = Writer::write(ruler, game, self.width, stretch, folded).0;
        for paragraph in &mut self.paragraphs[index..] {
            paragraph.top = top;
            top += paragraph.height;
        }
    }

    pub fn height(&self) -> f32 {
        self.paragraphs.last().map_or(0.0, |last| last.top + last.height)
    }

    pub fn within(&self, heights: Rangef) -> &[Paragraph] {
        let first = self.paragraphs.partition_point(|it| it.top + it.height < heights.min);
        let end = self.paragraphs.partition_point(|it| it.top <= heights.max);
        &self.paragraphs[first..end.max(first)]
    }

    pub fn rect_of(&self, node: NodeId) -> Option<Rect> {
        self.find(node).map(|(index, rect)| rect.translate(vec2(0.0, self.paragraphs[index].top)))
    }

    fn find(&self, node: NodeId) -> Option<(usize, Rect)> {
        if node == NodeId::ROOT {
            return Some((0, Rect::ZERO));
        }
        let is_it = |item: &&Item| item.kind == Kind::Cell(node) || item.kind == Kind::Inline(node);
        let mut paragraphs = self.paragraphs.iter().enumerate();
        paragraphs.find_map(|(index, it)| Some((index, it.items.iter().find(is_it)?.rect)))
    }
}

impl Paragraph {
    pub fn items_within(&self, heights: Rangef) -> &[Item] {
        let first =
            self.items.partition_point(|item| self.top + item.rect.top() + ROW < heights.min);
        let end =
            self.items.partition_point(|item| self.top + item.rect.top() <= heights.max + ROW);
        &self.items[first..end.max(first)]
    }
}

fn siblings(game: &Game, node: NodeId) -> &[NodeId] {
    game[node].parent().map_or(&[], |parent| game[parent].children())
}

/// The variations that stand in for `node`.
pub fn alternatives(game: &Game, node: NodeId) -> &[NodeId] {
    siblings(game, node).strip_prefix(&[node]).unwrap_or_default()
}

pub fn starts_variation(game: &Game, node: NodeId) -> bool {
    siblings(game, node).first().is_some_and(|&main| main != node)
}
