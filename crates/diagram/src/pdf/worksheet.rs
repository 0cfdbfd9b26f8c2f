//! Six problems a page, and then the answers.

use std::collections::BTreeSet;

use emath::{Rect, pos2, vec2};
use tabiya_core::{Game, NodeId};

use super::board::{Diagram, SURROUND};
use super::book::add_block;
use super::columns::{Columns, Row};
use super::{Document, MARGIN, SMALL, TITLE};
use crate::export::report;
use crate::heading::Heading;
use crate::notation::{self, Block, Token};
use crate::text::Style;
use crate::{ExportError, Exported, Options, Progress};

const PER_PAGE: usize = 6;
const NUMBER: Style = Style::bold(10.5);
/// The room for the title and the pupil's name.
const HEADER: f32 = 32.0;
/// The room in a cell above the board, for the number and the task; and below it, to write in.
const ABOVE: f32 = 29.0;
const BELOW: f32 = 27.0;

pub(crate) fn worksheet(
    problems: &[Game],
    options: &Options,
    progress: Progress,
) -> Result<Exported, ExportError> {
    let mut document = Document::new(options);
    let title = if document.title.is_empty() { "Worksheet".into() } else { document.title.clone() };
    let (steps, mut whole_tasks) = (2 * problems.len(), Vec::new());
    for (page, six) in problems.chunks(PER_PAGE).enumerate() {
        report(progress, (page * PER_PAGE) as f32, steps)?;
        whole_tasks.extend(add_page(&mut document, &title, six, page * PER_PAGE + 1, options));
    }

    document.bookmark("Answers", MARGIN, MARGIN);
    let mut columns = Columns::new(&mut document, "Answers");
    for (index, problem) in problems.iter().enumerate() {
        report(progress, (problems.len() + index) as f32, steps)?;
        let mut problem = problem.clone();
        if whole_tasks[index] {
            problem.notes_mut(NodeId::ROOT).comment.clear();
        }
        add_answer(&mut columns, &problem, index + 1, options);
    }
    columns.finish();
    document.finish(title)
}

/// Says of each problem whether its task was short enough to be printed with it.
fn add_page(
    document: &mut Document,
    title: &str,
    problems: &[Game],
    first: usize,
    options: &Options,
) -> Vec<bool> {
    let (top, right) = (MARGIN + HEADER, document.width - MARGIN);
    let cell = vec2(document.column_width(), (document.bottom() - top) / 3.0);
    let side = (cell.y - ABOVE - BELOW) / (8.0 + SURROUND);
    let lefts = [0, 1].map(|column| document.column_left(column) + cell.x / 2.0 - 4.0 * side);

    let typesetter = &mut document.typesetter;
    let title = typesetter.line(title, TITLE, right - MARGIN - 170.0);
    let name = typesetter.line("Name", SMALL, 100.0);
    let mut cells = Vec::new();
    for (index, problem) in problems.iter().enumerate() {
        let (position, width) = (*problem.start(), 4.0 * side + cell.x / 2.0);
        let caption = format!("{}. {} to move", first + index, position.turn());
        let mut task = typesetter.paragraph(&problem[NodeId::ROOT].notes().comment, SMALL, width);
        // Arrows might give the answer away.
        let diagram = Diagram {
            position,
            shapes: Vec::new(),
            bottom: options.bottom.unwrap_or(position.turn()),
        };
        cells.push((
            typesetter.line(&caption, NUMBER, width),
            task.pop().filter(|_| task.is_empty()),
            diagram,
        ));
    }
    let whole_tasks = cells.iter().map(|(_, task, _)| task.is_some()).collect();

    document.page(|pen| {
        let line =
            |left: f32, right: f32, y: f32| Rect::from_min_max(pos2(left, y), pos2(right, y + 0.5));
        pen.text(&title, MARGIN, MARGIN + 14.0);
        pen.text(&name, right - 160.0, MARGIN + 14.0);
        pen.rule(line(right - 156.0 + name.width, right, MARGIN + 15.0), 0x77);
        for (index, (caption, task, diagram)) in cells.iter().enumerate() {
            let (left, top) = (lefts[index % 2], top + (index / 2) as f32 * cell.y);
            pen.text(caption, left, top + if task.is_some() { 11.0 } else { 22.0 });
            task.iter().for_each(|task| pen.text(task, left, top + 23.0));
            pen.diagram(diagram, pos2(left, top + ABOVE), side);
            pen.rule(line(left, left + 8.0 * side, top + cell.y - 7.0), 0x77);
        }
    });
    whole_tasks
}

fn add_answer(columns: &mut Columns, problem: &Game, number: usize, options: &Options) {
    let (label, source) = (format!("No. {number}"), Heading::of(problem).title);
    let words = [(label.as_str(), NUMBER)]
        .into_iter()
        .chain(source.split_whitespace().map(|it| (it, SMALL)));
    let width = columns.document.column_width();
    let lines = columns.document.typesetter.wrap(words, width);
    columns.extend(Row::paragraph(lines, NUMBER, 0, 10.0).map(Row::holding_next));

    let mut blocks = notation::blocks(problem, &BTreeSet::new());
    if blocks.is_empty() {
        blocks.push(Block::Paragraph {
            depth: 0,
            tokens: vec![Token::Comment("No answer is recorded.")],
        });
    }
    for place in 0..blocks.len() {
        columns.hold_next();
        add_block(columns, problem, &blocks[place..], options);
    }
}
