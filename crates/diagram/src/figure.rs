//! Marks as filled outlines, which every kind of file can hold.

use ecolor::Color32;
use emath::{Align2, Pos2, Rect, Vec2, vec2};
use resvg::tiny_skia::{Path, PathBuilder};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{GlyphId, MetadataProvider};
use tabiya_core::Piece;

use crate::text::Line;
use crate::{Font, Mark};

/// A mark in pixels. Paths are filled by the even-odd rule.
pub(crate) enum Figure {
    Solid(Path, Color32),
    /// Solid out to `core`, and faded away at `radius`.
    Glow {
        path: Path,
        centre: Pos2,
        core: f32,
        radius: f32,
        color: Color32,
    },
    Piece {
        piece: Piece,
        area: Rect,
        opacity: f32,
    },
}

impl Figure {
    /// `mark` on squares of `side` pixels, unless there is nothing of it to see.
    pub fn of(mark: &Mark, side: f32) -> Option<Self> {
        let mut outline = Outline { path: PathBuilder::new(), side, pen: Pos2::ZERO };
        let color = match *mark {
            Mark::Fill { area, color } => {
                outline.rect(area);
                color
            }
            Mark::Frame { area, width, color } => {
                outline.rect(area);
                outline.rect(area.shrink(width));
                color
            }
            Mark::Disc { centre, radius, color } => {
                outline.circle(centre, radius);
                color
            }
            Mark::Ring { centre, radius, width, color } => {
                outline.circle(centre, radius);
                outline.circle(centre, radius - width);
                color
            }
            Mark::Polygon { outline: ref corners, color, .. } => {
                outline.polygon(corners);
                color
            }
            Mark::Text { at, anchor, ref text, size, color } => {
                outline.text(at, anchor, text, size);
                color
            }
            Mark::Glow { centre, core, radius, color } => {
                outline.circle(centre, radius);
                let (centre, core, radius) = (centre * side, core * side, radius * side);
                return Some(Self::Glow {
                    path: outline.path.finish()?,
                    centre,
                    core,
                    radius,
                    color,
                });
            }
            Mark::Piece { piece, centre, size, opacity } => {
                let area = Rect::from_center_size(centre * side, Vec2::splat(size * side));
                return Some(Self::Piece { piece, area, opacity });
            }
        };
        Some(Self::Solid(outline.path.finish()?, color))
    }
}

/// The outlines of a line of text whose baseline starts at `start`.
pub(crate) fn lettering(line: &Line, mut start: Pos2) -> Option<Path> {
    let mut outline = Outline { path: PathBuilder::new(), side: 1.0, pen: start };
    for run in &line.runs {
        let (shapes, size) = (run.font.outlines().outline_glyphs(), run.style.size);
        for glyph in &run.glyphs {
            outline.pen = start + vec2(glyph.offset[0], -glyph.offset[1]) * size;
            if let Some(shape) = shapes.get(GlyphId::new(glyph.id)) {
                _ = shape.draw((Size::new(size), LocationRef::default()), &mut outline);
            }
            start.x += glyph.advance * size;
        }
    }
    outline.path.finish()
}

/// Builds a path in pixels out of spots.
struct Outline {
    path: PathBuilder,
    side: f32,
    /// Where the next glyph's baseline starts, in pixels.
    pen: Pos2,
}

impl Outline {
    fn rect(&mut self, area: Rect) {
        self.polygon(&[area.left_top(), area.right_top(), area.right_bottom(), area.left_bottom()]);
    }

    fn circle(&mut self, centre: Pos2, radius: f32) {
        self.path.push_circle(centre.x * self.side, centre.y * self.side, radius * self.side);
    }

    fn polygon(&mut self, corners: &[Pos2]) {
        for (index, &corner) in corners.iter().enumerate() {
            let add = if index == 0 { PathBuilder::move_to } else { PathBuilder::line_to };
            add(&mut self.path, corner.x * self.side, corner.y * self.side);
        }
        self.path.close();
    }

    /// Sets `text` in the window's fonts: Noto Sans, and DejaVu for the signs that it lacks.
    fn text(&mut self, at: Pos2, anchor: Align2, text: &str, size: f32) {
        let (size, plain) = (Size::new(size * self.side), LocationRef::default());
        let fonts = [Font::Bold, Font::Signs].map(Font::outlines);
        let glyph = |letter: char| {
            fonts.iter().find_map(|font| {
                let id = font.charmap().map(letter)?;
                Some((
                    font.outline_glyphs().get(id)?,
                    font.glyph_metrics(size, plain).advance_width(id)?,
                ))
            })
        };
        let glyphs: Vec<_> = text.chars().filter_map(glyph).collect();
        let metrics = fonts[0].metrics(size, plain);
        let extent =
            vec2(glyphs.iter().map(|(_, width)| width).sum(), metrics.ascent - metrics.descent);
        self.pen = anchor.anchor_size(at * self.side, extent).min + vec2(0.0, metrics.ascent);
        for (glyph, width) in glyphs {
            if glyph.draw((size, plain), self).is_ok() {
                self.pen.x += width;
            }
        }
    }
}

/// A font's y axis points up.
impl OutlinePen for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.pen.x + x, self.pen.y - y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.pen.x + x, self.pen.y - y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let Pos2 { x: left, y: base } = self.pen;
        self.path.quad_to(left + x1, base - y1, left + x, base - y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let Pos2 { x: left, y: base } = self.pen;
        self.path.cubic_to(left + x1, base - y1, left + x2, base - y2, left + x, base - y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
