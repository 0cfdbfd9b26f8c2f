//! Deals rows out to pages of two columns.

use std::collections::VecDeque;

use emath::{Rect, pos2, vec2};

use super::board::Diagram;
use super::pen::Pen;
use super::{Document, MARGIN, TITLE};
use crate::text::{Line, Style};

/// The distance between baselines, as a multiple of the type's size.
const LEADING: f32 = 1.34;
const INDENT: f32 = 9.0;
/// Deeper variations are indented no further.
const DEEPEST: usize = 8;
/// The side of a diagram's square.
pub const SQUARE: f32 = 21.0;

pub enum Content {
    Text(Line),
    Centred(Line),
    Diagram(Box<Diagram>),
    /// A line across the column, which is listed under this name in the table of contents.
    Rule(Option<String>),
}

pub struct Row {
    pub content: Content,
    /// Of the variation. Each level is indented, and has a line down its left.
    pub depth: usize,
    /// Above the row, except at the top of a column.
    pub gap: f32,
    pub height: f32,
    /// No column should end here.
    pub holds_next: bool,
}

impl Row {
    /// A row for each line. Neither the first nor the last is left alone in a column.
    pub fn paragraph(
        lines: Vec<Line>,
        style: Style,
        depth: usize,
        gap: f32,
    ) -> impl Iterator<Item = Row> {
        let count = lines.len();
        lines.into_iter().enumerate().map(move |(index, line)| Row {
            content: Content::Text(line),
            depth,
            gap: if index == 0 { gap } else { 0.0 },
            height: style.size * LEADING,
            holds_next: count > 1 && (index == 0 || index + 2 == count),
        })
    }

    pub fn holding_next(self) -> Self {
        Self { holds_next: true, ..self }
    }

    pub fn centred(self) -> Self {
        match self.content {
            Content::Text(line) => Self { content: Content::Centred(line), ..self },
            _ => self,
        }
    }

    fn draw(&self, pen: &mut Pen, area: Rect) {
        let (left, baseline) = (area.left() + indent(self.depth), area.top() + self.height * 0.76);
        let middle = (left + area.right()) / 2.0;
        match &self.content {
            Content::Text(line) => pen.text(line, left, baseline),
            Content::Centred(line) => pen.text(line, middle - line.width / 2.0, baseline),
            Content::Diagram(diagram) => {
                let side = SQUARE.min((area.right() - left) / 9.4);
                pen.diagram(diagram, pos2(middle - 4.0 * side, area.top() + 2.0), side);
            }
            Content::Rule(_) => pen.rule(Rect::from_min_size(area.min, vec2(area.width(), 0.7)), 0),
        }
    }
}

pub fn indent(depth: usize) -> f32 {
    depth.min(DEEPEST) as f32 * INDENT
}

/// Starts on a new page, and writes each one as soon as it is full.
pub struct Columns<'a> {
    pub document: &'a mut Document,
    /// Goes across the top of the first page.
    title: Vec<Line>,
    waiting: VecDeque<Row>,
}

impl<'a> Columns<'a> {
    pub fn new(document: &'a mut Document, title: &str) -> Self {
        let mut title = document.typesetter.paragraph(title, TITLE, document.width - 2.0 * MARGIN);
        title.truncate(3);
        Self { document, title, waiting: VecDeque::new() }
    }

    pub fn extend(&mut self, rows: impl IntoIterator<Item = Row>) {
        /// More rows than a page holds.
        const PAGEFUL: usize = 200;
        for row in rows {
            self.waiting.push_back(row);
            if self.waiting.len() > PAGEFUL {
                self.page();
            }
        }
    }

    /// Keeps the last row in one column with the next.
    pub fn hold_next(&mut self) {
        if let Some(row) = self.waiting.back_mut() {
            row.holds_next = true;
        }
    }

    pub fn finish(mut self) {
        while !self.waiting.is_empty() {
            self.page();
        }
    }

    fn page(&mut self) {
        let (title, document) = (std::mem::take(&mut self.title), &mut *self.document);
        let title_line = TITLE.size * LEADING;
        let top =
            MARGIN + if title.is_empty() { 0.0 } else { title.len() as f32 * title_line + 14.0 };
        let counts = deal(self.waiting.make_contiguous(), document.bottom() - top);

        let mut placed = Vec::new();
        for (column, count) in counts.into_iter().enumerate() {
            let (left, mut y, mut depth_above) = (document.column_left(column), top, 0);
            for (index, row) in self.waiting.drain(..count).enumerate() {
                let gap = if index == 0 { 0.0 } else { row.gap };
                let area = Rect::from_min_size(
                    pos2(left, y + gap),
                    vec2(document.column_width(), row.height),
                );
                if let Content::Rule(Some(name)) = &row.content {
                    document.bookmark(name, left, area.top());
                }
                // The line of an outer variation goes on through the gap, and a new one's does not.
                let lines: Vec<_> = (1..=row.depth.min(DEEPEST))
                    .map(|level| {
                        let goes_on = level < row.depth.max(depth_above) && level <= depth_above;
                        let x = left + indent(level) - 6.0;
                        Rect::from_min_max(
                            pos2(x, if goes_on { y } else { area.top() }),
                            pos2(x + 0.6, area.bottom()),
                        )
                    })
                    .collect();
                (y, depth_above) = (area.bottom(), row.depth);
                placed.push((row, area, lines));
            }
        }
        let width = document.width;
        document.page(|pen| {
            for (index, line) in title.iter().enumerate() {
                pen.text(
                    line,
                    (width - line.width) / 2.0,
                    MARGIN + (index as f32 + 0.7) * title_line,
                );
            }
            for (row, area, lines) in placed {
                lines.into_iter().for_each(|line| pen.rule(line, 0x99));
                row.draw(pen, area);
            }
        });
    }
}

/// How many of `rows` go in each column of a page. If they are the last, they are shared evenly.
fn deal(rows: &[Row], height: f32) -> [usize; 2] {
    let first = fit(rows, height);
    let second = fit(&rows[first..], height);
    if first + second < rows.len() {
        return [first, second];
    }
    // A few lines look lost in two columns.
    let taller =
        |split: usize| extent(&rows[..split]).max(extent(&rows[split..])).max(height / 5.0);
    let splits = (1..=first).rev().filter(|&split| split == first || !rows[split - 1].holds_next);
    let split =
        splits.min_by(|&one, &other| taller(one).total_cmp(&taller(other))).unwrap_or(first);
    [split, rows.len() - split]
}

fn extent(rows: &[Row]) -> f32 {
    rows.iter().map(|row| row.gap + row.height).sum::<f32>()
        - rows.first().map_or(0.0, |row| row.gap)
}

/// How many of `rows` a column takes. Rows that hold on to each other part only if they must.
fn fit(rows: &[Row], height: f32) -> usize {
    let mut used = -rows.first().map_or(0.0, |row| row.gap);
    let fitting = rows.iter().take_while(|row| {
        used += row.gap + row.height;
        used <= height
    });
    match fitting.count() {
        all if all == rows.len() => all,
        most => (1..=most).rfind(|&count| !rows[count - 1].holds_next).unwrap_or(most.max(1)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rows ten points high; `+` holds on to the next.
    fn rows(pattern: &str) -> Vec<Row> {
        let row = |sign| Row {
            content: Content::Rule(None),
            depth: 0,
            gap: 0.0,
            height: 10.0,
            holds_next: sign == '+',
        };
        pattern.chars().map(row).collect()
    }

    #[test]
    fn a_heading_is_not_left_at_the_foot_of_a_column() {
        assert_eq!(deal(&rows("..++........"), 40.0), [2, 4]);
        assert_eq!(deal(&rows("++++++++++++"), 40.0), [4, 4]);
    }

    #[test]
    fn the_last_page_is_shared_evenly() {
        assert_eq!(deal(&rows("......."), 100.0), [4, 3]);
        assert_eq!(deal(&rows("..+++.."), 100.0), [2, 5]);
        assert_eq!(deal(&rows(".."), 100.0), [2, 0]);
    }
}
