//! Draws marks into an image, with no window.

use egui::{Align2, Color32, Pos2, Rect, Vec2, vec2};
use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};
use resvg::tiny_skia::{
    self, FillRule, GradientStop, Paint, PathBuilder, Pixmap, PixmapPaint, Point, RadialGradient,
    Shader, SpreadMode, Transform,
};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};

use super::mark::Mark;
use super::pieces::PieceSet;
use super::scene::Scene;
use super::view::BoardView;
use crate::ui::theme::{BOLD_FONT, SIGNS_FONT};

/// A board at rest, with its coordinates, marks and arrows. Quick to take, and can be sent to
/// another thread for the slow part.
#[derive(Clone)]
pub struct Picture {
    marks: Vec<Mark>,
    pieces: PieceSet,
}

impl Picture {
    pub fn new(view: &BoardView, pieces: &PieceSet) -> Self {
        Self { marks: Scene::still(view).marks, pieces: pieces.clone() }
    }

    /// A PNG file `size` pixels wide, rounded down to whole squares and kept within 64 to 4096.
    pub fn png(&self, size: u32) -> image::ImageResult<Vec<u8>> {
        let pixmap = render(&self.marks, &self.pieces, size.clamp(64, 4096) / 8);
        let (mut file, side) = (Vec::new(), pixmap.width());
        // The board is opaque, so its premultiplied pixels are plain ones.
        PngEncoder::new(&mut file).write_image(
            pixmap.data(),
            side,
            side,
            ExtendedColorType::Rgba8,
        )?;
        Ok(file)
    }
}

/// Draws `marks` on squares of `side` pixels.
pub(super) fn render(marks: &[Mark], pieces: &PieceSet, side: u32) -> Pixmap {
    let mut pixmap = Pixmap::new(side * 8, side * 8).expect("the size is in range");
    let side = side as f32;
    for mark in marks {
        let mut path = Outline { path: PathBuilder::new(), side, pen: Pos2::ZERO };
        let shader = match *mark {
            Mark::Fill { area, color } => {
                path.rect(area);
                solid(color)
            }
            Mark::Frame { area, width, color } => {
                path.rect(area);
                path.rect(area.shrink(width));
                solid(color)
            }
            Mark::Disc { centre, radius, color } => {
                path.circle(centre, radius);
                solid(color)
            }
            Mark::Ring { centre, radius, width, color } => {
                path.circle(centre, radius);
                path.circle(centre, radius - width);
                solid(color)
            }
            Mark::Glow { centre, core, radius, color } => {
                path.circle(centre, radius);
                glow(centre * side, core * side, radius * side, color)
            }
            Mark::Polygon { ref outline, color, .. } => {
                path.polygon(outline);
                solid(color)
            }
            Mark::Text { at, anchor, ref text, size, color } => {
                path.text(at, anchor, text, size);
                solid(color)
            }
            Mark::Piece { piece, centre, size, opacity } => {
                let art = pieces.render(piece, (size * side).round() as u32);
                let corner = ((centre - Vec2::splat(size / 2.0)) * side).round();
                let paint = PixmapPaint { opacity, ..PixmapPaint::default() };
                let (x, y) = (corner.x as i32, corner.y as i32);
                pixmap.draw_pixmap(x, y, art.as_ref(), &paint, Transform::identity(), None);
                continue;
            }
        };
        if let Some(path) = path.path.finish() {
            let paint = Paint { shader, ..Paint::default() };
            pixmap.fill_path(&path, &paint, FillRule::EvenOdd, Transform::identity(), None);
        }
    }
    pixmap
}

fn skia_color(color: Color32) -> tiny_skia::Color {
    let [red, green, blue, alpha] = color.to_srgba_unmultiplied();
    tiny_skia::Color::from_rgba8(red, green, blue, alpha)
}

fn solid(color: Color32) -> Shader<'static> {
    Shader::SolidColor(skia_color(color))
}

fn glow(centre: Pos2, core: f32, radius: f32, color: Color32) -> Shader<'static> {
    let mut clear = skia_color(color);
    clear.set_alpha(0.0);
    let stops =
        vec![GradientStop::new(core / radius, skia_color(color)), GradientStop::new(1.0, clear)];
    let centre = Point::from_xy(centre.x, centre.y);
    RadialGradient::new(centre, 0.0, centre, radius, stops, SpreadMode::Pad, Transform::identity())
        .unwrap_or(solid(color))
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
        let fonts = [BOLD_FONT, *SIGNS_FONT]
            .map(|bytes| FontRef::new(bytes).expect("the embedded fonts are valid"));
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

#[cfg(test)]
mod tests {
    use tabiya_core::{Brush, Color, Position, Shape, Square};

    use super::*;

    fn exported(view: &BoardView) -> image::RgbImage {
        let png = Picture::new(view, &PieceSet::builtin()).png(512).unwrap();
        image::load_from_memory(&png).unwrap().into_rgb8()
    }

    #[test]
    fn an_arrow_has_its_colour_and_proportions_and_is_even() {
        let shapes = [Shape { from: Square::B2, to: Square::F2, brush: Brush::Blue }];
        let image = exported(&BoardView { shapes: &shapes, ..BoardView::new([None; 64]) });
        let dark = [0x77, 0x9A, 0x58];
        let (shaft, head) = (image[(3 * 64 + 32, 6 * 64 + 32)], image[(5 * 64 + 10, 6 * 64 + 32)]);
        assert_eq!(shaft, head);
        for ((actual, under), ink) in shaft.0.into_iter().zip(dark).zip([0x00, 0x30, 0x88]) {
            let expected = 0.4 * f32::from(under) + 0.6 * f32::from(ink as u8);
            assert!((f32::from(actual) - expected).abs() < 2.0);
        }
        let thickness = |x| (6 * 64..7 * 64).filter(|&y| image[(x, y)].0 != dark).count();
        assert_eq!(thickness(3 * 64 + 32), 10);
        assert_eq!(thickness(5 * 64 + 2), 40);
    }

    #[test]
    fn pieces_and_coordinates_are_drawn_the_right_way_up() {
        let start = BoardView::new(Position::initial().setup().board);
        let near_pawn = |view: &BoardView| exported(view)[(4 * 64 + 32, 6 * 64 + 42)].0[0];
        assert!(near_pawn(&start) > 240);
        assert!(near_pawn(&BoardView { bottom: Color::Black, ..start }) < 80);
        assert!(exported(&start) != exported(&BoardView { coordinates: false, ..start }));
    }
}
