//! One picture, from an SVG or a PNG file.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use image::{ImageFormat, ImageReader, Limits, RgbaImage, imageops};
use resvg::tiny_skia::{ColorU8, Pixmap, PixmapPaint, PixmapRef, Transform};
use resvg::usvg;

use super::has_extension;

const MAX_FILE_BYTES: u64 = 8 << 20;
const MAX_PNG_SIDE: u32 = 4096;
/// Larger PNGs are shrunk on loading, so that scaling them while drawing stays quick.
const KEPT_PNG_SIDE: u32 = 512;

pub(super) enum Art {
    Vector(Box<usvg::Tree>),
    /// Premultiplied, so that scaling does not drag the colour of clear pixels into the edges.
    Raster(RgbaImage),
}

impl Art {
    pub fn load(path: &Path) -> Result<Self, String> {
        if fs::metadata(path).map_err(|error| error.to_string())?.len() > MAX_FILE_BYTES {
            return Err(format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20));
        }
        let bytes = fs::read(path).map_err(|error| error.to_string())?;
        let art = if has_extension(path, "svg") {
            Self::svg(&bytes).map_err(|error| error.to_string())?
        } else {
            Self::png(&bytes).map_err(|error| error.to_string())?
        };
        if art.render(16).pixels().iter().all(|pixel| pixel.alpha() == 0) {
            return Err("it is blank (text and pictures inside an SVG are not drawn)".into());
        }
        Ok(art)
    }

    pub fn svg(bytes: &[u8]) -> Result<Self, usvg::Error> {
        let mut resolvers = usvg::Resolvers::default();
        // A piece has no business opening other files.
        resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
        let tree = usvg::Tree::from_data(bytes, &usvg::Options::default(), &resolvers)?;
        Ok(Self::Vector(Box::new(tree)))
    }

    fn png(bytes: &[u8]) -> image::ImageResult<Self> {
        let mut limits = Limits::default();
        limits.max_image_width = Some(MAX_PNG_SIDE);
        limits.max_image_height = Some(MAX_PNG_SIDE);
        let mut reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
        reader.limits(limits);
        let mut image = reader.decode()?.into_rgba8();
        for pixel in image.pixels_mut() {
            let color = ColorU8::from_rgba(pixel[0], pixel[1], pixel[2], pixel[3]).premultiply();
            pixel.0 = [color.red(), color.green(), color.blue(), color.alpha()];
        }
        let too_large = image.width().max(image.height()) > KEPT_PNG_SIDE;
        Ok(Self::Raster(if too_large { scaled(&image, KEPT_PNG_SIDE) } else { image }))
    }

    /// Centred in a square of `side` pixels, in its own proportions.
    pub fn render(&self, side: u32) -> Pixmap {
        let side = side.clamp(1, MAX_PNG_SIDE);
        let mut pixmap = Pixmap::new(side, side).expect("the size is in range");
        match self {
            Self::Vector(tree) => {
                let (width, height) = (tree.size().width(), tree.size().height());
                let (longer, scale) = (width.max(height), side as f32 / width.max(height));
                let transform = Transform::from_scale(scale, scale)
                    .pre_translate((longer - width) / 2.0, (longer - height) / 2.0);
                resvg::render(tree, transform, &mut pixmap.as_mut());
            }
            Self::Raster(image) => {
                let image = scaled(image, side);
                let [x, y] = [image.width(), image.height()].map(|n| (side - n) as i32 / 2);
                if let Some(source) = PixmapRef::from_bytes(&image, image.width(), image.height()) {
                    let paint = PixmapPaint::default();
                    pixmap.draw_pixmap(x, y, source, &paint, Transform::identity(), None);
                }
            }
        }
        pixmap
    }
}

/// `image` with its longer edge at `side`. The filter never overshoots, as premultiplied colour needs.
fn scaled(image: &RgbaImage, side: u32) -> RgbaImage {
    let longer = image.width().max(image.height());
    let [width, height] = [image.width(), image.height()].map(|n| (n * side / longer).max(1));
    imageops::resize(image, width, height, imageops::FilterType::Triangle)
}
