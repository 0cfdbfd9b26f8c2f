//! A board at rest, as pixels.

use ecolor::Color32;
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder, RgbaImage};
use resvg::tiny_skia::{
    self, FillRule, GradientStop, Paint, Path, Pixmap, PixmapPaint, Point, RadialGradient, Shader,
    SpreadMode, Transform,
};

use crate::figure::Figure;
use crate::pieces::slot;
use crate::{BoardView, Mark, PieceSet, Scene};

/// A board at rest, with its coordinates, marks and arrows. Quick to take, and can be sent to
/// another thread for the slow part.
#[derive(Clone)]
pub struct Picture {
    pub(crate) marks: Vec<Mark>,
    pub(crate) pieces: PieceSet,
}

impl Picture {
    pub fn new(view: &BoardView, pieces: &PieceSet) -> Self {
        Self { marks: Scene::still(view).marks, pieces: pieces.clone() }
    }

    /// `size` pixels wide, rounded down to whole squares and kept within 64 to 4096.
    pub fn pixels(&self, size: u32) -> RgbaImage {
        let side = size.clamp(64, 4096) / 8;
        let board = Rasteriser::new(&self.pieces, side).board(&self.marks);
        // The board is opaque, so its premultiplied pixels are plain ones.
        RgbaImage::from_raw(8 * side, 8 * side, board.take()).expect("the sizes agree")
    }

    /// A PNG file of the [`pixels`](Self::pixels).
    pub fn png(&self, size: u32) -> image::ImageResult<Vec<u8>> {
        let image = self.pixels(size);
        encode_png(&image, image.width())
    }
}

/// A square of RGBA pixels.
pub(crate) fn encode_png(pixels: &[u8], side: u32) -> image::ImageResult<Vec<u8>> {
    let mut file = Vec::new();
    PngEncoder::new(&mut file).write_image(pixels, side, side, ExtendedColorType::Rgba8)?;
    Ok(file)
}

/// Draws boards of one size, and each piece only once.
pub(crate) struct Rasteriser<'a> {
    pieces: &'a PieceSet,
    side: u32,
    sprites: [Option<Pixmap>; 12],
}

impl<'a> Rasteriser<'a> {
    /// For squares of `side` pixels.
    pub fn new(pieces: &'a PieceSet, side: u32) -> Self {
        Self { pieces, side, sprites: Default::default() }
    }

    pub fn board(&mut self, marks: &[Mark]) -> Pixmap {
        let side = self.side;
        let mut pixmap = Pixmap::new(side * 8, side * 8).expect("the size is in range");
        for figure in marks.iter().filter_map(|mark| Figure::of(mark, side as f32)) {
            match figure {
                Figure::Solid(path, color) => fill(&mut pixmap, &path, solid(color)),
                Figure::Glow { path, centre, core, radius, color } => {
                    let centre = Point::from_xy(centre.x, centre.y);
                    fill(&mut pixmap, &path, glow(centre, core, radius, color));
                }
                Figure::Piece { piece, area, opacity } => {
                    let (size, corner) = (area.width().round() as u32, area.min.round());
                    let sprite = &mut self.sprites[slot(piece)];
                    sprite.take_if(|sprite| sprite.width() != size);
                    let art = sprite.get_or_insert_with(|| self.pieces.render(piece, size));
                    let paint = PixmapPaint { opacity, ..PixmapPaint::default() };
                    let (x, y) = (corner.x as i32, corner.y as i32);
                    pixmap.draw_pixmap(x, y, art.as_ref(), &paint, Transform::identity(), None);
                }
            }
        }
        pixmap
    }
}

pub(crate) fn fill(pixmap: &mut Pixmap, path: &Path, shader: Shader) {
    let paint = Paint { shader, ..Paint::default() };
    pixmap.fill_path(path, &paint, FillRule::EvenOdd, Transform::identity(), None);
}

pub(crate) fn skia_color(color: Color32) -> tiny_skia::Color {
    let [red, green, blue, alpha] = color.to_srgba_unmultiplied();
    tiny_skia::Color::from_rgba8(red, green, blue, alpha)
}

pub(crate) fn solid(color: Color32) -> Shader<'static> {
    Shader::SolidColor(skia_color(color))
}

fn glow(centre: Point, core: f32, radius: f32, color: Color32) -> Shader<'static> {
    let mut clear = skia_color(color);
    clear.set_alpha(0.0);
    let stops =
        vec![GradientStop::new(core / radius, skia_color(color)), GradientStop::new(1.0, clear)];
    RadialGradient::new(centre, 0.0, centre, radius, stops, SpreadMode::Pad, Transform::identity())
        .unwrap_or(solid(color))
}

#[cfg(test)]
mod tests {
    use tabiya_core::{Brush, Color, Position, Shape, Square};

    use super::*;
    use crate::BoardTheme;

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

    #[test]
    fn a_selected_light_square_stays_light_and_is_framed() {
        let lightness =
            |[red, green, blue]: [u8; 3]| Color32::from_rgb(red, green, blue).intensity();
        for theme in BoardTheme::ALL {
            let view = BoardView { theme, ..BoardView::new([None; 64]) };
            let mut scene = Scene::ground(&view);
            scene.selection(Square::E2, None);
            let image = Picture { marks: scene.marks, pieces: PieceSet::builtin() }.pixels(512);
            let at = |x: u32| {
                let [red, green, blue, _] = image[(4 * 64 + x, 6 * 64 + 32)].0;
                lightness([red, green, blue])
            };
            let (light, dark) = (lightness(theme.light()), lightness(theme.dark()));
            assert!(light - at(32) < (light - dark) / 3.0, "{theme:?}");
            assert!(at(1) < dark, "{theme:?}");
        }
    }
}
