//! Draws text, rules and paths on a page.

use ecolor::Color32;
use emath::Rect;
use krilla::color::rgb;
use krilla::geom::{Path, PathBuilder, Point};
use krilla::num::NormalizedF32;
use krilla::paint::{Fill, FillRule, LineCap, LineJoin, Stroke};
use krilla::surface::Surface;
use krilla::text::{GlyphId, KrillaGlyph};
use resvg::tiny_skia::{self, PathSegment};

use super::board::Boards;
use crate::Font;
use crate::text::Line;

pub struct Fonts([krilla::text::Font; 3]);

impl Fonts {
    pub fn new() -> Self {
        let load = |font: Font| krilla::text::Font::new(font.bytes().into(), 0);
        Self(Font::ALL.map(|font| load(font).expect("our own fonts are valid")))
    }
}

pub struct Pen<'a> {
    pub surface: Surface<'a>,
    pub fonts: &'a Fonts,
    pub boards: &'a mut Boards,
}

impl Pen<'_> {
    pub fn text(&mut self, line: &Line, mut x: f32, baseline: f32) {
        self.surface.set_fill(Some(fill(Color32::BLACK)));
        for run in &line.runs {
            let glyphs: Vec<_> = (run.glyphs.iter())
                .map(|glyph| {
                    let (id, [right, up]) = (GlyphId::new(glyph.id), glyph.offset);
                    KrillaGlyph::new(id, glyph.advance, right, up, 0.0, glyph.text.clone(), None)
                })
                .collect();
            // The font of signs has one weight, so an edge makes it bold.
            let needs_edge = run.style.bold && run.font == Font::Signs;
            self.surface
                .set_stroke(needs_edge.then(|| stroke(Color32::BLACK, 0.022 * run.style.size)));
            let (start, font) =
                (Point::from_xy(x, baseline), self.fonts.0[run.font as usize].clone());
            self.surface.draw_glyphs(start, &glyphs, font, &run.text, run.style.size, false);
            x += run.width();
        }
    }

    /// Fills `area` with a grey, from 0 for black.
    pub fn rule(&mut self, area: Rect, grey: u8) {
        let area = tiny_skia::Rect::from_ltrb(area.left(), area.top(), area.right(), area.bottom());
        if let Some(outline) = area.map(tiny_skia::PathBuilder::from_rect) {
            draw(&mut self.surface, &outline, Some(fill(Color32::from_gray(grey))), None);
        }
    }
}

pub fn draw(
    surface: &mut Surface,
    outline: &tiny_skia::Path,
    fill: Option<Fill>,
    stroke: Option<Stroke>,
) {
    if let Some(path) = path(outline) {
        surface.set_fill(fill);
        surface.set_stroke(stroke);
        surface.draw_path(&path);
    }
}

pub fn path(outline: &tiny_skia::Path) -> Option<Path> {
    let mut path = PathBuilder::new();
    for segment in outline.segments() {
        match segment {
            PathSegment::MoveTo(to) => path.move_to(to.x, to.y),
            PathSegment::LineTo(to) => path.line_to(to.x, to.y),
            PathSegment::QuadTo(via, to) => path.quad_to(via.x, via.y, to.x, to.y),
            PathSegment::CubicTo(one, two, to) => {
                path.cubic_to(one.x, one.y, two.x, two.y, to.x, to.y)
            }
            PathSegment::Close => path.close(),
        }
    }
    path.finish()
}

pub fn fill(color: Color32) -> Fill {
    let [red, green, blue, alpha] = color.to_srgba_unmultiplied();
    let opacity = NormalizedF32::new(f32::from(alpha) / 255.0).unwrap_or(NormalizedF32::ONE);
    Fill { paint: rgb::Color::new(red, green, blue).into(), opacity, rule: FillRule::EvenOdd }
}

/// With round ends and corners.
pub fn stroke(color: Color32, width: f32) -> Stroke {
    let Fill { paint, opacity, .. } = fill(color);
    Stroke {
        paint,
        opacity,
        width,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Stroke::default()
    }
}
