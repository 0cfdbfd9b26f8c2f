//! Lays out one stretch of a line: table rows for the main line, and running text for the rest.

use std::collections::HashSet;

use egui::{Pos2, Rangef, Rect, pos2, vec2};
use tabiya_core::{Color, Game, NodeId};

use super::layout::{Item, Kind, PAD, Paragraph, ROW, Stretch, alternatives, starts_variation};
use super::ruler::Ruler;
use crate::model::moves::move_at;
use crate::ui::glyphs;
use crate::ui::theme::space;
use crate::ui::widgets::Icon;
use crate::words;

const NUMBER_WIDTH: f32 = 40.0;
const LINE: f32 = 21.0;
const FOLD_WIDTH: f32 = 16.0;
/// The Notes tab has all of a longer comment.
const COMMENT_SHOWN: usize = 6000;
const INDENT: f32 = space::M;
/// Deeper variations line up with this depth, so that they keep room for their moves.
const DEEPEST_INDENT: usize = 6;
/// Of the text after a fault; the game itself keeps all of it.
const UNREAD_SHOWN: usize = 400;

pub struct Writer<'a> {
    ruler: &'a mut Ruler,
    game: &'a Game,
    width: f32,
    paragraph: Paragraph,
    /// The top of a table row that still has room for Black's move.
    open_row: Option<f32>,
    block_top: Option<f32>,
    /// Where running text goes on, if a line is begun.
    pen: Option<Pos2>,
    /// The last thing written was a move, so that Black's next needs no number.
    numbered: bool,
    /// The next line is the first of a variation, which a gap in its guide shows.
    variation_begins: bool,
}

impl Writer<'_> {
    /// Also returns the last move of the stretch.
    pub fn write(
        ruler: &mut Ruler,
        game: &Game,
        width: f32,
        stretch: Stretch,
        folded: &HashSet<NodeId>,
    ) -> (Paragraph, NodeId) {
        let Stretch { first, depth } = stretch;
        let paragraph =
            Paragraph { stretch, top: 0.0, height: 0.0, items: Vec::new(), blocks: Vec::new() };
        let variation_begins = starts_variation(game, first);
        let (open_row, block_top, pen, numbered) = Default::default();
        let mut writer = Writer {
            ruler,
            game,
            width,
            paragraph,
            open_row,
            block_top,
            pen,
            numbered,
            variation_begins,
        };
        if variation_begins {
            let rect = writer.take(FOLD_WIDTH, depth);
            writer.add(rect, Kind::Fold(first), String::new());
        }
        let last = if variation_begins && folded.contains(&first) {
            writer.inline(first, depth);
            writer.words("…", Kind::Comment, depth);
            first
        } else {
            writer.moves(first, depth)
        };
        writer.close_block();
        (writer.paragraph, last)
    }

    fn moves(&mut self, mut node: NodeId, depth: usize) -> NodeId {
        let game = self.game;
        loop {
            self.words(&game[node].notes().before, Kind::Comment, depth);
            if depth == 0 {
                self.cell(node)
            } else {
                self.inline(node, depth)
            }
            self.notes_after(node, depth);
            match game[node].children().first() {
                Some(&next) if alternatives(game, node).is_empty() => node = next,
                _ => return node,
            }
        }
    }

    fn notes_after(&mut self, node: NodeId, depth: usize) {
        if self.game[node].notes().wants_diagram() {
            self.words(&format!("{}\u{a0}Diagram", Icon::Grid2x2.unicode()), Kind::Comment, depth);
            self.pen = self.pen.filter(|_| depth > 0);
        }
        self.words(&self.game[node].notes().comment, Kind::Comment, depth);
        for fault in self.game.faults().filter(|fault| fault.node() == node) {
            let problem = fault.problem();
            let unread: String = fault.text().trim().chars().take(UNREAD_SHOWN).collect();
            self.pen = None;
            self.words(&words::problem(problem, None), Kind::Fault, depth);
            self.pen = None;
            self.words(&format!("Not read, but kept on saving: {unread}"), Kind::Comment, depth);
        }
    }

    fn add(&mut self, rect: Rect, kind: Kind, text: String) {
        self.paragraph.items.push(Item { rect, kind, text, dots: None });
    }

    fn cell(&mut self, node: NodeId) {
        let Some((before, _)) = move_at(self.game, node) else { return };
        self.close_block();
        let black = before.turn() == Color::Black;
        let top = self.open_row.take().filter(|_| black).unwrap_or_else(|| {
            let top = self.paragraph.height;
            self.paragraph.height += ROW;
            let rect = Rect::from_min_size(pos2(0.0, top), vec2(NUMBER_WIDTH, ROW));
            self.add(rect, Kind::Number, before.fullmove_number().to_string());
            top
        });
        self.open_row = (!black).then_some(top);
        let width = (self.width - NUMBER_WIDTH) / 2.0;
        let left = NUMBER_WIDTH + if black { width } else { 0.0 };
        let rect = Rect::from_min_size(pos2(left, top), vec2(width, ROW));
        self.add(rect, Kind::Cell(node), String::new());
    }

    fn inline(&mut self, node: NodeId, depth: usize) {
        let Some((before, mv)) = move_at(self.game, node) else { return };
        let dots = match before.turn() {
            Color::White => Some('.'),
            Color::Black => (!self.numbered).then_some('…'),
        };
        let ruler = &mut *self.ruler;
        let number = dots.map(|dots| ruler.number(before.fullmove_number()) + ruler.letter(dots));
        let glyphs = ruler.text(&glyphs::annotated(String::new(), &self.game[node].notes().nags));
        let width = number.unwrap_or(0.0) + ruler.san(before, mv) + glyphs + 2.0 * PAD;
        let rect = self.take(width, depth);
        self.paragraph.items.push(Item {
            rect,
            kind: Kind::Inline(node),
            text: String::new(),
            dots,
        });
        self.numbered = true;
    }

    /// Wraps text, with one item for each line's share of it.
    fn words(&mut self, text: &str, kind: Kind, depth: usize) {
        let mut continues = false;
        let shown = &text[..text.floor_char_boundary(COMMENT_SHOWN)];
        for word in shown.split_whitespace().chain((shown.len() < text.len()).then_some("…")) {
            let mut rest = word;
            while !rest.is_empty() {
                let (part, width) = self.fitting_part(rest, depth);
                let space = self.ruler.letter(' ');
                let rect = self.take(width + space, depth);
                match self.paragraph.items.last_mut() {
                    Some(run) if continues && run.kind == kind && run.rect.top() == rect.top() => {
                        run.text.extend((rest.len() == word.len()).then_some(' '));
                        run.text += part;
                        run.rect.max.x = rect.max.x;
                    }
                    _ => self.add(rect, kind, part.to_owned()),
                }
                (rest, continues) = (&rest[part.len()..], true);
            }
        }
        self.numbered &= !continues;
    }

    /// As much of a word as fits a line, which a web address may not, and its width.
    fn fitting_part<'t>(&mut self, word: &'t str, depth: usize) -> (&'t str, f32) {
        let room = self.width - margin(depth) - 2.0 * space::S;
        let mut used = 0.0;
        for (at, letter) in word.char_indices() {
            let width = self.ruler.letter(letter);
            if used + width > room && at > 0 {
                return (&word[..at], used);
            }
            used += width;
        }
        (word, used)
    }

    /// Room in running text, on a new line if this one is full.
    fn take(&mut self, width: f32, depth: usize) -> Rect {
        let fits = |pen: &Pos2| pen.x + width <= self.width - space::S;
        let pen = self.pen.filter(fits).unwrap_or_else(|| self.new_line(depth));
        self.pen = Some(pen + vec2(width, 0.0));
        Rect::from_min_size(pen, vec2(width, LINE))
    }

    fn new_line(&mut self, depth: usize) -> Pos2 {
        if self.block_top.is_none() {
            self.block_top = Some(self.paragraph.height);
            self.paragraph.height += if depth == 0 { space::XS } else { 0.0 };
            self.open_row = None;
        }
        let top = self.paragraph.height;
        self.paragraph.height += LINE;
        for level in 1..=depth.min(DEEPEST_INDENT) {
            let rect = Rect::from_min_size(pos2(margin(level) - space::XS, top), vec2(2.0, LINE));
            let gap = self.variation_begins && level == depth.min(DEEPEST_INDENT);
            self.add(
                if gap { rect.with_min_y(top + 5.0) } else { rect },
                Kind::Guide,
                String::new(),
            );
        }
        self.variation_begins = false;
        pos2(margin(depth), top)
    }

    fn close_block(&mut self) {
        self.pen = None;
        if let Some(top) = self.block_top.take() {
            self.paragraph.height +=
                if self.paragraph.stretch.depth == 0 { space::XS } else { 0.0 };
            self.paragraph.blocks.push(Rangef::new(top, self.paragraph.height));
        }
    }
}

fn margin(depth: usize) -> f32 {
    space::XS + INDENT * depth.min(DEEPEST_INDENT) as f32
}
