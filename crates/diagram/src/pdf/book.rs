//! Games in two columns, as in a chess book.

use std::collections::BTreeSet;

use tabiya_core::{Game, Nag, NodeId};

use super::board::{Diagram, SURROUND};
use super::columns::{Columns, Content, Row, SQUARE, indent};
use super::{Document, SMALL};
use crate::export::report;
use crate::heading::Heading;
use crate::notation::{self, Block, Token};
use crate::problem::starts_as_usual;
use crate::text::Style;
use crate::{Diagrams, ExportError, Exported, Options, Progress};

const PLAYERS: Style = Style::bold(11.0);
const MAIN_LINE: Style = Style::bold(10.0);
const COMMENT: Style = Style::regular(9.5);
const VARIATION: Style = Style::regular(9.0);
/// Between paragraphs.
const GAP: f32 = 3.0;

pub(crate) fn book(
    games: &[Game],
    options: &Options,
    progress: Progress,
) -> Result<Exported, ExportError> {
    let mut document = Document::new(options);
    let mut columns = Columns::new(&mut document, &options.title);
    for (index, game) in games.iter().enumerate() {
        let number = (games.len() > 1).then_some(index + 1);
        add_heading(&mut columns, Heading::of(game), number);
        let mut diagrams = diagrams(game, options);
        // A lone game has the room for its final position.
        if diagrams.is_empty() && games.len() == 1 && options.diagrams == Diagrams::Auto {
            diagrams.extend(game.main_line().last());
        }
        let blocks = notation::blocks(game, &diagrams);
        report(progress, index as f32, games.len())?;
        for place in 0..blocks.len() {
            report(progress, index as f32 + place as f32 / blocks.len() as f32, games.len())?;
            add_block(&mut columns, game, &blocks[place..], options);
        }
    }
    columns.finish();
    document.finish(match games {
        [game] => Heading::of(game).title,
        _ => format!("{} games", games.len()),
    })
}

fn diagrams(game: &Game, options: &Options) -> BTreeSet<NodeId> {
    let mut diagrams: BTreeSet<_> =
        notation::nodes(game).filter(|&id| game[id].notes().wants_diagram()).collect();
    match options.diagrams {
        Diagrams::Auto if diagrams.is_empty() => diagrams.extend(key_moments(game)),
        Diagrams::Auto | Diagrams::Marked => {}
        Diagrams::KeyMoments => diagrams.extend(key_moments(game)),
        Diagrams::Arrows => {
            diagrams
                .extend(notation::nodes(game).filter(|&id| !game[id].notes().shapes.is_empty()));
        }
    }
    if !starts_as_usual(game) || game[NodeId::ROOT].children().is_empty() {
        diagrams.insert(NodeId::ROOT);
    }
    diagrams
}

fn key_moments(game: &Game) -> impl Iterator<Item = NodeId> {
    const MOST: usize = 8;
    let by_weight = [Nag::BLUNDER, Nag::BRILLIANT, Nag::MISTAKE, Nag::ONLY_MOVE, Nag::GOOD];
    let with = move |nag| game.main_line().filter(move |&id| game[id].notes().nags.contains(&nag));
    by_weight.into_iter().flat_map(with).take(MOST)
}

fn add_heading(columns: &mut Columns, Heading { title, details }: Heading, number: Option<usize>) {
    let title = number.map_or(title.clone(), |number| format!("{number}. {title}"));
    let width = columns.document.column_width();
    let content = Content::Rule(number.map(|_| title.clone()));
    let mut rows = vec![Row { content, depth: 0, gap: 16.0, height: 4.0, holds_next: true }];
    let typesetter = &mut columns.document.typesetter;
    // Names that need two lines get one each.
    let fits = typesetter.paragraph(&title, PLAYERS, width).len() < 2;
    let names = if fits { vec![title.as_str()] } else { title.split_inclusive(" – ").collect() };
    let details = details.iter().map(|line| (line.as_str(), SMALL));
    for (text, style) in names.into_iter().map(|name| (name, PLAYERS)).chain(details) {
        let lines = typesetter.paragraph(text, style, width);
        rows.extend(Row::paragraph(lines, style, 0, 0.0).map(Row::holding_next));
    }
    columns.extend(rows);
}

/// Adds the first of `blocks`.
pub(super) fn add_block(columns: &mut Columns, game: &Game, blocks: &[Block], options: &Options) {
    let (width, typesetter) = (columns.document.column_width(), &mut columns.document.typesetter);
    match *blocks {
        [Block::Paragraph { depth, ref tokens }, ref rest @ ..] => {
            let (words, style) = words(game, tokens, depth);
            let words = words.iter().map(|(text, style)| (text.as_str(), *style));
            let lines = typesetter.wrap(words, width - indent(depth));
            let mut rows: Vec<_> = Row::paragraph(lines, style, depth, GAP).collect();
            // A result does not start a column.
            if let (Some(last), [Block::Paragraph { tokens, .. }, ..]) = (rows.last_mut(), rest) {
                last.holds_next = matches!(tokens[..], [Token::Result(_)]);
            }
            columns.extend(rows);
        }
        [Block::Diagram { depth, node }, ..] => {
            let caption = match node {
                NodeId::ROOT => format!("{} to move", game.start().turn()),
                _ => format!("After {}", notation::move_text(game, node, true)),
            };
            let caption = vec![typesetter.line(&caption, SMALL, width - indent(depth))];
            let content = Content::Diagram(Box::new(Diagram {
                position: *game[node].position(),
                shapes: game[node].notes().shapes.clone(),
                bottom: options.bottom_of(game),
            }));
            let height = (8.0 + SURROUND) * SQUARE + 2.0;
            columns.extend([Row { content, depth, gap: 2.0 * GAP, height, holds_next: true }]);
            let caption = Row::paragraph(caption, SMALL, depth, 0.0);
            columns.extend(caption.map(|row| Row { height: row.height + GAP, ..row.centred() }));
        }
        [] => {}
    }
}

/// The words of a paragraph, and the style that its lines are spaced for.
fn words(game: &Game, tokens: &[Token], depth: usize) -> (Vec<(String, Style)>, Style) {
    let (moves, text) = if depth == 0 { (MAIN_LINE, COMMENT) } else { (VARIATION, VARIATION) };
    let (mut words, mut opening) = (Vec::<(String, Style)>::new(), String::new());
    // The eye finds a variation by its first move.
    let first = tokens.iter().find_map(|token| match *token {
        Token::Move(id, _) => Some(id),
        _ => None,
    });
    let branch =
        first.filter(|&id| game[id].parent().is_some_and(|at| game[at].children()[0] != id));
    for token in tokens {
        let mut add = |word: &str, style| words.push((std::mem::take(&mut opening) + word, style));
        match token {
            Token::Move(id, word) => {
                add(word, Style { bold: moves.bold || branch == Some(*id), ..moves })
            }
            Token::Result(word) => add(word, moves),
            Token::Comment(comment) => comment.split_whitespace().for_each(|word| add(word, text)),
            Token::Open => opening.push('('),
            Token::Close => words.last_mut().into_iter().for_each(|(word, _)| word.push(')')),
        }
    }
    (words, if matches!(tokens, [Token::Comment(_), ..]) { text } else { moves })
}
