//! Marks as SVG, for a file of its own or for the web page.

use std::fmt::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use ecolor::Color32;
use resvg::tiny_skia::{Path, PathSegment, Point};
use tabiya_core::Piece;

use crate::figure::Figure;
use crate::picture::encode_png;
use crate::pieces::all_pieces;
use crate::{Caption, ExportError, Mark, Picture, PieceSet};

/// The side of a square, which is also the size of our own pieces' files.
pub(crate) const SIDE: f32 = 100.0;
/// The pieces of a folder go in as pictures this large, so that nothing in their files can run.
const PIECE_PIXELS: u32 = 256;

impl Picture {
    /// An SVG file that needs no font and no other file.
    pub fn svg(&self, caption: &Caption) -> Result<String, ExportError> {
        let is_used = |&wanted: &Piece| {
            self.marks
                .iter()
                .any(|mark| matches!(*mark, Mark::Piece { piece, .. } if piece == wanted))
        };
        Ok(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
             viewBox=\"0 0 800 800\" width=\"400\" height=\"400\" role=\"img\">\n\
             <title>{}</title>\n<desc>{}</desc>\n<defs>\n{}</defs>\n{}</svg>\n",
            escape(&caption.title),
            escape(caption.description.trim()),
            pieces(&self.pieces, all_pieces().filter(is_used))?,
            marks(&self.marks),
        ))
    }
}

/// `text`, such that XML and HTML take it for nothing else, in an element or an attribute.
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            // XML has no way to write these.
            '\0'..='\t' | '\u{B}'..='\u{1F}' | '\u{FFFE}' | '\u{FFFF}' => escaped.push(' '),
            _ => escaped.push(letter),
        }
    }
    escaped
}

/// "wK".
fn id(piece: Piece) -> String {
    format!("{}{}", ['w', 'b'][piece.color.index()], piece.role.letter())
}

/// The definitions that [`marks`] refers to.
pub(crate) fn pieces(
    set: &PieceSet,
    wanted: impl Iterator<Item = Piece>,
) -> Result<String, ExportError> {
    let mut svg = String::new();
    for piece in wanted {
        let id = id(piece);
        let body = if let Some(style) = set.style() {
            let source = style.source(piece);
            let body = source.split_once("</title>").map_or(source, |(_, body)| body);
            // The files all name their parts alike.
            body.replace("</svg>", "")
                .replace(" id=\"", &format!(" id=\"{id}-"))
                .replace(" href=\"#", &format!(" xlink:href=\"#{id}-"))
                .replace("url(#", &format!("url(#{id}-"))
        } else {
            let pixels = set.render(piece, PIECE_PIXELS).take_demultiplied();
            let png = encode_png(&pixels, PIECE_PIXELS).map_err(ExportError::failed)?;
            let png = BASE64_STANDARD.encode(png);
            format!(r#"<image width="100" height="100" xlink:href="data:image/png;base64,{png}"/>"#)
        };
        _ = writeln!(svg, r#"<g id="{id}">{}</g>"#, body.trim());
    }
    Ok(svg)
}

pub(crate) fn marks(marks: &[Mark]) -> String {
    let mut svg = String::new();
    for (index, mark) in marks.iter().enumerate() {
        _ = match Figure::of(mark, SIDE) {
            Some(Figure::Solid(path, color)) => writeln!(
                svg,
                r#"<path d="{}" fill="{}"{}{}/>"#,
                outline(&path),
                hex(color),
                opacity("fill-opacity", f32::from(color.a()) / 255.0),
                match mark {
                    // Soft edges would leave seams between the squares.
                    Mark::Fill { .. } => r#" shape-rendering="crispEdges""#,
                    _ => r#" fill-rule="evenodd""#,
                },
            ),
            Some(Figure::Glow { path, core, radius, color, .. }) => writeln!(
                svg,
                "<radialGradient id=\"glow{index}\"><stop offset=\"{:.2}\" stop-color=\"{hex}\"/>\
                 <stop offset=\"1\" stop-color=\"{hex}\" stop-opacity=\"0\"/></radialGradient>\
                 <path d=\"{}\" fill=\"url(#glow{index})\"/>",
                core / radius,
                outline(&path),
                hex = hex(color),
            ),
            Some(Figure::Piece { piece, area, opacity: share }) => writeln!(
                svg,
                r##"<use xlink:href="#{}" x="{}" y="{}"{}/>"##,
                id(piece),
                area.left(),
                area.top(),
                opacity("opacity", share),
            ),
            None => Ok(()),
        };
    }
    svg
}

fn hex(color: Color32) -> String {
    let [red, green, blue, _] = color.to_srgba_unmultiplied();
    format!("#{red:02X}{green:02X}{blue:02X}")
}

fn opacity(attribute: &str, share: f32) -> String {
    if share < 1.0 { format!(r#" {attribute}="{share:.2}""#) } else { String::new() }
}

fn outline(path: &Path) -> String {
    let command = |letter: char, points: &[Point]| {
        let numbers = points.iter().flat_map(|point| [point.x, point.y]);
        let numbers: Vec<_> = numbers.map(|it| ((it * 10.0).round() / 10.0).to_string()).collect();
        format!("{letter}{}", numbers.join(" "))
    };
    let commands = path.segments().map(|segment| match segment {
        PathSegment::MoveTo(to) => command('M', &[to]),
        PathSegment::LineTo(to) => command('L', &[to]),
        PathSegment::QuadTo(via, to) => command('Q', &[via, to]),
        PathSegment::CubicTo(first, second, to) => command('C', &[first, second, to]),
        PathSegment::Close => "Z".into(),
    });
    commands.collect()
}
