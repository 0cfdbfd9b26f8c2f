//! One web page that needs nothing else: the games as text, and a board to step through them.
//!
//! The script knows no chess. Each move's element holds the board that follows it.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;

use tabiya_core::{Color, Game, NodeId, Square};

use crate::export::report;
use crate::heading::Heading;
use crate::notation::{self, Block, Token};
use crate::pieces::all_pieces;
use crate::scene::{check_glow, last_move_color};
use crate::svg::{self, escape};
use crate::{BoardView, ExportError, Exported, Mark, Options, Progress, Scene, spot};

/// Deeper variations are indented no further.
const DEEPEST: usize = 8;

pub(crate) fn page(
    games: &[Game],
    options: &Options,
    progress: Progress,
) -> Result<Exported, ExportError> {
    let (mut articles, mut choices) = (String::new(), String::new());
    for (index, game) in games.iter().enumerate() {
        report(progress, index as f32, games.len())?;
        articles += &article(game, options);
        _ = writeln!(
            choices,
            "<option>{}. {}</option>",
            index + 1,
            escape(&Heading::of(game).title)
        );
    }
    let title = match (options.title.trim(), games) {
        ("", [game]) => {
            Some(Heading::of(game).title).filter(|it| !it.is_empty()).unwrap_or("Chess game".into())
        }
        ("", _) => format!("{} games", games.len()),
        (title, _) => title.into(),
    };
    let mut header = String::new();
    if !options.title.trim().is_empty() {
        _ = writeln!(header, "<h1 dir=\"auto\">{}</h1>", escape(&title));
    }
    if games.len() > 1 {
        _ = writeln!(header, "<select id=\"games\" aria-label=\"Game\">\n{choices}</select>");
    }
    // What shows where scripts do not run, as in the preview of a mail.
    let still = games.first().map(|game| Scene::still(&options.view(game, NodeId::ROOT)).marks);
    let page = format!(
        include_str!("page.html"),
        title = escape(&title),
        style = include_str!("page.css"),
        script = include_str!("page.js"),
        definitions = definitions(options)?,
        still = svg::marks(&still.unwrap_or_default()),
        header = header,
        articles = articles,
    );
    Ok(page.into_bytes().into())
}

/// What the script builds boards from. The marks for a square are drawn on the top left one.
fn definitions(options: &Options) -> Result<String, ExportError> {
    let mut svg = svg::pieces(&options.pieces, all_pieces())?;
    let mut define =
        |id: &str, marks: &[Mark]| _ = writeln!(svg, "<g id=\"{id}\">{}</g>", svg::marks(marks));
    for (id, bottom) in [("white", Color::White), ("black", Color::Black)] {
        let Options { theme, coordinates, .. } = *options;
        define(
            id,
            &Scene::ground(&BoardView { bottom, theme, coordinates, ..BoardView::new([None; 64]) })
                .marks,
        );
    }
    let area = spot::area(Square::A8, Color::White);
    define("moved", &[Mark::Fill { area, color: last_move_color(options.theme) }]);
    define("check", &[check_glow(area.center())]);
    Ok(svg)
}

fn article(game: &Game, options: &Options) -> String {
    let Heading { title, details } = Heading::of(game);
    let flipped = if options.bottom_of(game) == Color::Black { " data-flipped" } else { "" };
    let mut html = format!("<article{flipped} {}>\n", board(game, NodeId::ROOT, options));
    if !title.is_empty() {
        _ = writeln!(html, "<h2 dir=\"auto\">{}</h2>", escape(&title));
    }
    for line in details {
        _ = writeln!(html, "<p class=\"details\" dir=\"auto\">{}</p>", escape(&line));
    }
    // The script counts the moves as they come, with the start as 0.
    let mut numbers = HashMap::from([(NodeId::ROOT, 0)]);
    for block in notation::blocks(game, &BTreeSet::new()) {
        let Block::Paragraph { depth, tokens } = block else { continue };
        html += &match depth {
            0 => "<p class=\"main\">".into(),
            _ => format!("<p class=\"variation\" style=\"--depth:{}\">", depth.min(DEEPEST)),
        };
        for token in tokens {
            _ = match token {
                Token::Move(id, text) => {
                    let parent = game[id].parent().map_or(0, |parent| numbers[&parent]);
                    numbers.insert(id, numbers.len());
                    let board = board(game, id, options);
                    let text: String = text.chars().map(enlarged).collect();
                    write!(
                        html,
                        "<span class=\"move\" data-after=\"{parent}\" {board}>{text}</span> "
                    )
                }
                Token::Comment(text) => write!(html, "<bdi>{}</bdi> ", escape(text)),
                Token::Result(text) => write!(html, "<b>{text}</b>"),
                Token::Open => write!(html, "("),
                Token::Close => {
                    html.pop();
                    write!(html, ") ")
                }
            };
        }
        html += "</p>\n";
    }
    html + "</article>\n"
}

/// A letter of a move. Figurines are drawn small in most fonts.
fn enlarged(letter: char) -> String {
    if notation::is_figurine(letter) { format!("<i>{letter}</i>") } else { letter.into() }
}

/// The attributes that describe the board at `id`, as White sees it.
fn board(game: &Game, id: NodeId, options: &Options) -> String {
    let view = BoardView { bottom: Color::White, ..options.view(game, id) };
    let fen = game[id].position().fen().to_string();
    let mut attributes = format!("data-pieces=\"{}\"", fen.split(' ').next().unwrap_or_default());
    if let Some((from, to)) = view.last_move {
        _ = write!(attributes, " data-moved=\"{from} {to}\"");
    }
    if let Some(king) = view.check {
        _ = write!(attributes, " data-check=\"{king}\"");
    }
    if !view.shapes.is_empty() {
        // Markup of our own making, with no user's text in it.
        _ = write!(attributes, " data-shapes='{}'", svg::marks(&Scene::shapes(&view).marks).trim());
    }
    attributes
}
