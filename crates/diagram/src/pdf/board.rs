//! Diagrams for print: white and grey squares in a frame, and arrows that show without colour.

use ecolor::Color32;
use emath::{Align2, Pos2, Rect, pos2, vec2};
use krilla::geom::Transform;
use krilla::graphic::Graphic;
use krilla::paint::{Fill, FillRule, Stroke};
use krilla::surface::Surface;
use resvg::usvg;
use tabiya_core::{Color, Position, Shape, Square};

use super::pen::{self, Pen};
use crate::figure::Figure;
use crate::svg::SIDE;
use crate::{BoardView, Mark, Options, PieceSet, Scene, slot, spot};

const INK: Color32 = Color32::BLACK;
const DARK_SQUARE: Color32 = Color32::from_gray(0xC6);
/// The room that the coordinates and the mover's mark take beside a board, in squares.
pub const SURROUND: f32 = 0.6;

pub struct Diagram {
    pub position: Position,
    pub shapes: Vec<Shape>,
    pub bottom: Color,
}

/// What all diagrams share, and the file holds only once.
pub struct Boards {
    set: PieceSet,
    coordinates: bool,
    grounds: [Option<Graphic>; 2],
    pieces: [Option<Graphic>; 12],
}

impl Boards {
    pub fn new(options: &Options) -> Self {
        let set = PieceSet::of(options.pieces.style().unwrap_or_default());
        let (grounds, pieces) = Default::default();
        Self { set, coordinates: options.coordinates, grounds, pieces }
    }
}

impl Pen<'_> {
    /// The squares start at `corner`, and are `side` points each.
    pub fn diagram(&mut self, diagram: &Diagram, corner: Pos2, side: f32) {
        let Self { surface, boards, .. } = self;
        let Diagram { position, ref shapes, bottom } = *diagram;
        let scale = side / SIDE;
        surface.push_transform(&Transform::from_row(scale, 0.0, 0.0, scale, corner.x, corner.y));
        stamp(surface, &mut boards.grounds[bottom.index()], |surface| {
            draw_marks(surface, &ground(bottom, boards.coordinates), None);
        });
        for square in position.occupied() {
            let Some(piece) = position.piece_at(square) else { continue };
            let at = spot::area(square, bottom).min * SIDE;
            surface.push_transform(&Transform::from_translate(at.x, at.y));
            stamp(surface, &mut boards.pieces[slot(piece)], |surface| {
                boards
                    .set
                    .tree(piece)
                    .into_iter()
                    .for_each(|tree| draw_group(surface, tree.root()));
            });
            surface.pop();
        }
        let view = BoardView { bottom, shapes, ..BoardView::new([None; 64]) };
        // Without an edge, a yellow arrow would vanish from a grey print.
        draw_marks(surface, &Scene::shapes(&view).marks, Some(pen::stroke(INK, 2.0)));
        draw_marks(surface, &[mover(position.turn(), bottom)], Some(pen::stroke(INK, 3.5)));
        surface.pop();
    }
}

/// Draws a graphic, which `draw` makes the first time.
fn stamp(surface: &mut Surface, kept: &mut Option<Graphic>, draw: impl FnOnce(&mut Surface)) {
    let graphic = kept.get_or_insert_with(|| {
        let mut builder = surface.stream_builder();
        draw(&mut builder.surface());
        Graphic::new(builder.finish(), false)
    });
    surface.draw_graphic(graphic.clone());
}

fn ground(bottom: Color, coordinates: bool) -> Vec<Mark> {
    let dark = Square::ALL.into_iter().filter(|square| !square.is_light());
    let mut marks: Vec<_> = dark
        .map(|square| Mark::Fill { area: spot::area(square, bottom), color: DARK_SQUARE })
        .collect();
    let area = Rect::from_min_max(Pos2::ZERO, pos2(8.0, 8.0)).expand(0.045);
    marks.push(Mark::Frame { area, width: 0.045, color: INK });
    for step in (0..8).filter(|_| coordinates) {
        let (square, along) = (spot::square_in_cell(step * 9, bottom), step as f32 + 0.5);
        let labels = [
            (pos2(-0.3, along), square.rank().to_string()),
            (pos2(along, 8.3), square.file().to_string()),
        ];
        marks.extend(labels.map(|(at, text)| Mark::Text {
            at,
            anchor: Align2::CENTER_CENTER,
            text,
            size: 0.3,
            color: Color32::from_gray(0x44),
        }));
    }
    marks
}

/// A triangle in the mover's colour, at that side's edge of the board and pointing its way.
fn mover(turn: Color, bottom: Color) -> Mark {
    let (base, way) = if turn == bottom { (pos2(8.4, 7.95), -1.0) } else { (pos2(8.4, 0.05), 1.0) };
    let corners =
        [base + vec2(0.21 * way, 0.0), base + vec2(0.0, 0.42 * way), base - vec2(0.21 * way, 0.0)];
    Mark::triangle(corners, if turn == Color::White { Color32::WHITE } else { INK })
}

fn draw_marks(surface: &mut Surface, marks: &[Mark], edge: Option<Stroke>) {
    for figure in marks.iter().filter_map(|mark| Figure::of(mark, SIDE)) {
        if let Figure::Solid(path, color) = figure {
            pen::draw(surface, &path, Some(pen::fill(color)), edge.clone());
        }
    }
}

/// As much of SVG as our own pieces use: plain colours, round strokes, transforms and clipping.
fn draw_group(surface: &mut Surface, group: &usvg::Group) {
    let usvg::Transform { sx, kx, ky, sy, tx, ty } = group.transform();
    surface.push_transform(&Transform::from_row(sx, ky, kx, sy, tx, ty));
    let clip = group.clip_path().and_then(|clip| first_path(clip.root())).and_then(pen::path);
    if let Some(clip) = &clip {
        surface.push_clip_path(clip, &FillRule::NonZero);
    }
    for child in group.children() {
        match child {
            usvg::Node::Group(group) => draw_group(surface, group),
            usvg::Node::Path(path) => {
                let fill = path
                    .fill()
                    .map(|fill| Fill { rule: FillRule::NonZero, ..pen::fill(color(fill.paint())) });
                let stroke =
                    path.stroke().map(|it| pen::stroke(color(it.paint()), it.width().get()));
                pen::draw(surface, path.data(), fill, stroke);
            }
            _ => {}
        }
    }
    if clip.is_some() {
        surface.pop();
    }
    surface.pop();
}

fn first_path(group: &usvg::Group) -> Option<&resvg::tiny_skia::Path> {
    match group.children().first()? {
        usvg::Node::Path(path) => Some(path.data()),
        usvg::Node::Group(group) => first_path(group),
        _ => None,
    }
}

fn color(paint: &usvg::Paint) -> Color32 {
    match paint {
        usvg::Paint::Color(color) => Color32::from_rgb(color.red, color.green, color.blue),
        _ => INK,
    }
}
