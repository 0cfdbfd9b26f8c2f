//! Places every move and comment of a game once, so that a frame paints only what is in view.
//!
//! The main line is a table of two columns. Comments and variations break into it as running text,
//! each variation on a line of its own, indented by its depth.

use egui::{FontId, Pos2, Rangef, Rect, pos2, vec2};
use tabiya_core::{Color, Game, NodeId};

use super::ruler::Ruler;
use crate::model::moves::move_at;
use crate::ui::glyphs;
use crate::ui::theme::{self, size, space};

pub const NUMBER_WIDTH: f32 = 40.0;
pub const ROW: f32 = 26.0;
const LINE: f32 = 21.0;
/// Around a move within running text.
pub const PAD: f32 = 3.0;
const INDENT: f32 = space::M;
/// Deeper variations line up with this depth, so that they keep room for their moves.
const DEEPEST_INDENT: usize = 6;
/// Of the text after a fault; the game itself keeps all of it.
const UNREAD_SHOWN: usize = 400;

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
    text: String,
    /// For a move in running text, what follows its number, if it shows one.
    dots: Option<char>,
}

impl Item {
    pub fn text(&self, game: &Game) -> String {
        let (Kind::Cell(node) | Kind::Inline(node)) = self.kind else { return self.text.clone() };
        let Some((before, mv)) = move_at(game, node) else { return String::new() };
        let number = self.dots.map(|dots| format!("{}{dots}", before.fullmove_number()));
        glyphs::annotated(number.unwrap_or_default() + &before.san(mv), &game[node].notes().nags)
    }
}

#[derive(Default)]
pub struct Layout {
    /// Line by line, from top to bottom.
    items: Vec<Item>,
    /// The stretches of running text, from top to bottom.
    pub blocks: Vec<Rangef>,
    pub height: f32,
}

impl Layout {
    pub fn new(ruler: &mut Ruler, game: &Game, width: f32) -> Layout {
        let mut writer = Writer {
            ruler,
            game,
            width,
            layout: Layout::default(),
            open_row: None,
            block_top: None,
            pen: None,
            numbered: false,
            variation_begins: false,
        };
        writer.write_game();
        writer.layout
    }

    pub fn items_within(&self, heights: Rangef) -> &[Item] {
        let first = self.items.partition_point(|item| item.rect.top() + ROW < heights.min);
        let end = self.items.partition_point(|item| item.rect.top() <= heights.max + ROW);
        &self.items[first..end.max(first)]
    }

    pub fn rect_of(&self, node: NodeId) -> Option<Rect> {
        let is_it = |item: &&Item| item.kind == Kind::Cell(node) || item.kind == Kind::Inline(node);
        self.items.iter().find(is_it).map(|item| item.rect)
    }
}

struct Writer<'a> {
    ruler: &'a mut Ruler,
    game: &'a Game,
    width: f32,
    layout: Layout,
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
    /// Works through a stack, since variations can nest deeper than calls should.
    fn write_game(&mut self) {
        let game = self.game;
        self.notes_after(NodeId::ROOT, 0);
        let first_child = |node: NodeId| game[node].children().first().copied();
        let mut pending: Vec<(NodeId, usize, bool)> = Vec::new();
        pending.extend(first_child(NodeId::ROOT).map(|first| (first, 0, false)));
        while let Some((node, depth, on_new_line)) = pending.pop() {
            if on_new_line {
                self.pen = None;
                self.numbered = false;
                self.variation_begins = game[node].parent().and_then(first_child) != Some(node);
            }
            self.words(&game[node].notes().before, Kind::Comment, depth);
            if depth == 0 {
                self.cell(node)
            } else {
                self.inline(node, depth)
            }
            self.notes_after(node, depth);

            let siblings = game[node].parent().map_or(&[][..], |parent| game[parent].children());
            let alternatives = siblings.strip_prefix(&[node]).unwrap_or_default();
            pending.extend(first_child(node).map(|next| (next, depth, !alternatives.is_empty())));
            pending.extend(alternatives.iter().rev().map(|&other| (other, depth + 1, true)));
        }
        self.close_block();
    }

    fn notes_after(&mut self, node: NodeId, depth: usize) {
        self.words(&self.game[node].notes().comment, Kind::Comment, depth);
        for fault in self.game.faults().filter(|fault| fault.node() == node) {
            let problem = fault.problem();
            let unread: String = fault.text().trim().chars().take(UNREAD_SHOWN).collect();
            let place = format!("Line {}, column {}", problem.line, problem.column);
            self.pen = None;
            self.words(&format!("{place}: {}", problem.message), Kind::Fault, depth);
            self.pen = None;
            self.words(&format!("Not read, but kept on saving: {unread}"), Kind::Comment, depth);
        }
    }

    fn add(&mut self, rect: Rect, kind: Kind, text: String) {
        self.layout.items.push(Item { rect, kind, text, dots: None });
    }

    fn cell(&mut self, node: NodeId) {
        let Some((before, _)) = move_at(self.game, node) else { return };
        self.close_block();
        let black = before.turn() == Color::Black;
        let top = self.open_row.take().filter(|_| black).unwrap_or_else(|| {
            let top = self.layout.height;
            self.layout.height += ROW;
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
        self.layout.items.push(Item { rect, kind: Kind::Inline(node), text: String::new(), dots });
        self.numbered = true;
    }

    /// Wraps text, with one item for each line's share of it.
    fn words(&mut self, text: &str, kind: Kind, depth: usize) {
        let mut continues = false;
        for word in text.split_whitespace() {
            let mut rest = word;
            while !rest.is_empty() {
                let (part, width) = self.fitting_part(rest, depth);
                let space = self.ruler.letter(' ');
                let rect = self.take(width + space, depth);
                match self.layout.items.last_mut() {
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
            self.block_top = Some(self.layout.height);
            self.layout.height += space::XS;
            self.open_row = None;
        }
        let top = self.layout.height;
        self.layout.height += LINE;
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
            self.layout.height += space::XS;
            self.layout.blocks.push(Rangef::new(top, self.layout.height));
        }
    }
}

fn margin(depth: usize) -> f32 {
    space::XS + INDENT * depth.min(DEEPEST_INDENT) as f32
}
