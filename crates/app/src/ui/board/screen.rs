//! Draws marks with egui.

use std::f32::consts::TAU;

use egui::emath::GuiRounding;
use egui::epaint::RectShape;
use egui::{Color32, FontId, Mesh, Painter, Pos2, Rect, StrokeKind, TextStyle, Vec2, pos2};
use tabiya_core::Piece;
use tabiya_diagram::Mark;

use super::grid::Grid;
use super::sprites::Sprites;

pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
/// In points. Smaller text is not worth drawing.
const SMALLEST_TEXT: f32 = 9.0;

pub fn paint(painter: &Painter, grid: Grid, sprites: &mut Sprites, marks: &[Mark]) {
    let (side, scale) = (grid.side(), painter.pixels_per_point());
    let bold = TextStyle::Heading.resolve(&painter.ctx().global_style()).family;
    for mark in marks {
        match *mark {
            Mark::Fill { area, color } => {
                // A bare mesh has no feathered edge to leave seams between the squares.
                let mut mesh = Mesh::default();
                mesh.add_colored_rect(grid.screen_rect(area), color);
                painter.add(mesh);
            }
            Mark::Frame { area, width, color } => {
                let stroke = ((width * side * scale).round().max(1.0) / scale, color);
                painter.add(RectShape::stroke(
                    grid.screen_rect(area),
                    0,
                    stroke,
                    StrokeKind::Inside,
                ));
            }
            Mark::Disc { centre, radius, color } => {
                painter.circle_filled(grid.screen_pos(centre), radius * side, color);
            }
            Mark::Ring { centre, radius, width, color } => {
                // egui strokes a circle on its outside.
                let inner = (radius - width) * side;
                painter.circle_stroke(grid.screen_pos(centre), inner, (width * side, color));
            }
            Mark::Glow { centre, core, radius, color } => {
                painter.add(glow(grid.screen_pos(centre), core * side, radius * side, color));
            }
            Mark::Polygon { hub, ref outline, color } => {
                let outline: Vec<_> = outline.iter().map(|&spot| grid.screen_pos(spot)).collect();
                painter.add(polygon(grid.screen_pos(hub), &outline, scale.recip(), color));
            }
            Mark::Text { at, anchor, ref text, size, color } => {
                // Whole sizes keep a resize from filling the font atlas.
                let font = FontId::new((size * side).round().max(SMALLEST_TEXT), bold.clone());
                painter.text(grid.screen_pos(at), anchor, text, font, color);
            }
            Mark::Piece { piece, centre, size, opacity } => {
                let rect =
                    Rect::from_center_size(grid.screen_pos(centre), Vec2::splat(size * side));
                paint_piece(painter, sprites, piece, rect, opacity);
            }
        }
    }
}

/// Draws `piece` in the middle of `rect`, one texel to a pixel.
pub fn paint_piece(
    painter: &Painter,
    sprites: &mut Sprites,
    piece: Piece,
    rect: Rect,
    opacity: f32,
) {
    let scale = painter.pixels_per_point();
    let pixels = (rect.size().min_elem() * scale).round().max(1.0);
    let size = Vec2::splat(pixels / scale);
    let rect = Rect::from_min_size((rect.center() - size / 2.0).round_to_pixels(scale), size);
    let texture = sprites.texture(painter.ctx(), piece, pixels as u32);
    painter.image(texture, rect, WHOLE_TEXTURE, Color32::WHITE.gamma_multiply(opacity));
}

fn glow(centre: Pos2, core: f32, radius: f32, color: Color32) -> Mesh {
    const SPOKES: u8 = 48;
    let spokes = (0..SPOKES).map(|spoke| Vec2::angled(TAU * f32::from(spoke) / f32::from(SPOKES)));
    fan(centre, spokes.map(|out| [centre + out * core, centre + out * radius]), color)
}

/// egui fills only convex outlines. This one fades over one `pixel`, as egui's edges do.
fn polygon(hub: Pos2, outline: &[Pos2], pixel: f32, color: Color32) -> Mesh {
    let count = outline.len();
    let outward = |edge: usize| (outline[(edge + 1) % count] - outline[edge]).normalized().rot90();
    let rim = (0..count).map(|corner| {
        let mean = (outward((corner + count - 1) % count) + outward(corner)) / 2.0;
        let mitre = mean / mean.length_sq().max(0.1) * pixel / 2.0;
        [outline[corner] - mitre, outline[corner] + mitre]
    });
    fan(hub, rim, color)
}

/// Solid from `hub` to the first point of each pair, and fading out towards the second.
fn fan(hub: Pos2, rim: impl ExactSizeIterator<Item = [Pos2; 2]>, color: Color32) -> Mesh {
    let count = rim.len() as u32;
    let mut mesh = Mesh::default();
    mesh.colored_vertex(hub, color);
    for (index, [solid, clear]) in (0..).zip(rim) {
        mesh.colored_vertex(solid, color);
        mesh.colored_vertex(clear, Color32::TRANSPARENT);
        let (this, next) = (1 + 2 * index, 1 + 2 * ((index + 1) % count));
        mesh.add_triangle(0, this, next);
        mesh.add_triangle(this, this + 1, next + 1);
        mesh.add_triangle(this, next + 1, next);
    }
    mesh
}
