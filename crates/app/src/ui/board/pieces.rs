//! Piece sets: our own, or twelve pictures from a folder.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::{fs, io};

use egui::IconData;
use image::{ImageFormat, ImageReader, Limits, RgbaImage, imageops};
use resvg::tiny_skia::{ColorU8, Pixmap, PixmapPaint, PixmapRef, Transform};
use resvg::usvg;
use tabiya_core::{Color, Piece, Role};

const MAX_FILE_BYTES: u64 = 8 << 20;
const MAX_PNG_SIDE: u32 = 4096;
/// Larger PNGs are shrunk on loading, so that scaling them while drawing stays quick.
const KEPT_PNG_SIDE: u32 = 512;

macro_rules! embedded {
    ($($name:literal)*) => {
        [$(include_bytes!(concat!("../../../../../assets/pieces/", $name, ".svg"))),*]
    };
}

/// In the order of [`slot`].
const BUILTIN: [&[u8]; 12] = embedded!("wP" "wN" "wB" "wR" "wQ" "wK" "bP" "bN" "bB" "bR" "bQ" "bK");

/// A picture for each of the twelve pieces. Cheap to clone.
#[derive(Clone)]
pub struct PieceSet(Arc<[Art]>);

#[derive(Debug, thiserror::Error)]
pub enum PieceSetError {
    #[error("Cannot read the folder {}: {source}", .path.display())]
    Folder { path: PathBuf, source: io::Error },
    #[error(
        "{} has no picture of {missing}. A set is twelve SVG or PNG files with names such as \
         wK.svg or black-knight.png.", .path.display()
    )]
    Missing { path: PathBuf, missing: String },
    #[error("Cannot use {} as a piece: {reason}", .path.display())]
    Broken { path: PathBuf, reason: String },
}

impl PieceSet {
    pub fn builtin() -> Self {
        static SET: LazyLock<PieceSet> = LazyLock::new(|| {
            PieceSet(BUILTIN.map(|svg| Art::svg(svg).expect("our own pieces are valid")).into())
        });
        SET.clone()
    }

    /// Loads twelve SVG or PNG files named like `wK`, `king_w`, `white-king` or `Chess_klt45`.
    pub fn from_folder(folder: &Path) -> Result<Self, PieceSetError> {
        let files = pictures_in(folder)
            .map_err(|source| PieceSetError::Folder { path: folder.into(), source })?;
        let (mut found, mut missing) = (Vec::new(), Vec::new());
        for piece in all_pieces() {
            match files.iter().find(|file| is_named_after(file, piece)) {
                Some(file) => found.push(file),
                None => missing.push(format!("the {}", piece_name(piece))),
            }
        }
        if !missing.is_empty() {
            let missing = if found.is_empty() { "any piece".into() } else { missing.join(", ") };
            return Err(PieceSetError::Missing { path: folder.into(), missing });
        }
        let load = |path: &PathBuf| {
            Art::load(path).map_err(|reason| PieceSetError::Broken { path: path.clone(), reason })
        };
        found.into_iter().map(load).collect::<Result<_, _>>().map(Self)
    }

    /// `piece`, filling a square of `side` pixels.
    pub(super) fn render(&self, piece: Piece, side: u32) -> Pixmap {
        self.0[slot(piece)].render(side)
    }
}

impl Default for PieceSet {
    fn default() -> Self {
        Self::builtin()
    }
}

/// The window's icon.
pub fn app_icon() -> IconData {
    const SIDE: u32 = 128;
    let art = Art::svg(include_bytes!("../../../../../assets/icon.svg"));
    let rgba = art.expect("our own icon is valid").render(SIDE).take_demultiplied();
    IconData { rgba, width: SIDE, height: SIDE }
}

/// "white knight".
pub fn piece_name(piece: Piece) -> String {
    format!("{} {}", piece.color, piece.role.name()).to_lowercase()
}

/// The piece's place among the twelve.
pub(super) fn slot(piece: Piece) -> usize {
    piece.color.index() * Role::ALL.len() + piece.role.index()
}

fn all_pieces() -> impl Iterator<Item = Piece> {
    Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| Piece::new(color, role)))
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
}

/// The SVG files, then the PNG files. Hidden ones, such as macOS leaves beside each, are left out.
fn pictures_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        let hidden = entry.file_name().to_string_lossy().starts_with('.');
        if !hidden && (has_extension(&path, "svg") || has_extension(&path, "png")) && path.is_file()
        {
            files.push(path);
        }
    }
    files.sort_by_key(|path| (has_extension(path, "png"), path.clone()));
    Ok(files)
}

/// Whether a word of the file's name, or two neighbouring words, spell a colour and a role.
fn is_named_after(path: &Path, piece: Piece) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let words: Vec<_> =
        stem.split(|c: char| !c.is_alphabetic()).filter(|w| !w.is_empty()).collect();
    let colors = match piece.color {
        Color::White => ["w", "white", "light", "lt"],
        Color::Black => ["b", "black", "dark", "dt"],
    };
    let letter = piece.role.letter().to_ascii_lowercase().to_string();
    let roles = [letter.as_str(), piece.role.name()];
    words.windows(1).chain(words.windows(2)).map(<[&str]>::concat).any(|text| {
        colors.iter().any(|color| {
            let rests = [text.strip_prefix(color), text.strip_suffix(color)];
            rests.iter().flatten().any(|rest| roles.contains(rest))
        })
    })
}

enum Art {
    Vector(Box<usvg::Tree>),
    /// Premultiplied, so that scaling does not drag the colour of clear pixels into the edges.
    Raster(RgbaImage),
}

impl Art {
    fn load(path: &Path) -> Result<Self, String> {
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

    fn svg(bytes: &[u8]) -> Result<Self, usvg::Error> {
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
    fn render(&self, side: u32) -> Pixmap {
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

#[cfg(test)]
mod tests {
    use super::*;

    const BLACK_KNIGHT: Piece = Piece { color: Color::Black, role: Role::Knight };

    fn folder_of_svgs() -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        for piece in all_pieces() {
            let path = folder.path().join(format!("{}.svg", piece_name(piece)));
            fs::write(path, BUILTIN[slot(piece)]).unwrap();
        }
        folder
    }

    fn error_of(folder: &Path) -> String {
        PieceSet::from_folder(folder).err().unwrap().to_string()
    }

    #[test]
    fn each_builtin_file_is_in_its_pieces_slot() {
        for piece in all_pieces() {
            let svg = String::from_utf8_lossy(BUILTIN[slot(piece)]).to_lowercase();
            assert!(svg.contains(&format!("<title>{}</title>", piece_name(piece))));
        }
    }

    #[test]
    fn the_usual_names_mean_exactly_one_piece() {
        for (name, expected) in [
            ("wK.svg", "white king"),
            ("bb.png", "black bishop"),
            ("wb.png", "white bishop"),
            ("bw.svg", "white bishop"),
            ("BlackKnight.png", "black knight"),
            ("white-king.svg", "white king"),
            ("rook_b.svg", "black rook"),
            ("w_bishop_png_128px.png", "white bishop"),
            ("Chess_klt45.svg", "white king"),
            ("Chess_bdt60.png", "black bishop"),
            ("Chess_blt45.svg", "white bishop"),
            ("board.png", ""),
        ] {
            let pieces = all_pieces().filter(|&piece| is_named_after(Path::new(name), piece));
            assert_eq!(pieces.map(piece_name).collect::<String>(), expected, "{name}");
        }
    }

    #[test]
    fn a_folder_may_mix_svg_and_png() {
        let folder = folder_of_svgs();
        fs::remove_file(folder.path().join("black knight.svg")).unwrap();
        let tall = RgbaImage::from_pixel(10, 20, image::Rgba([255, 0, 0, 255]));
        tall.save(folder.path().join("bN.png")).unwrap();

        let set = PieceSet::from_folder(folder.path()).unwrap();
        let knight = set.render(BLACK_KNIGHT, 40);
        assert_eq!(knight.pixel(20, 20).unwrap().red(), 255);
        assert_eq!(knight.pixel(5, 20).unwrap().alpha(), 0, "proportions are kept");
        let king = Piece::new(Color::White, Role::King);
        assert!(set.render(king, 40) == PieceSet::builtin().render(king, 40));
    }

    #[test]
    fn errors_name_what_is_missing_or_broken() {
        let folder = folder_of_svgs();
        let knight = folder.path().join("black knight.svg");
        fs::write(&knight, "<svg").unwrap();
        assert!(error_of(folder.path()).contains("black knight.svg as a piece"));
        fs::write(&knight, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>"#)
            .unwrap();
        assert!(error_of(folder.path()).contains("it is blank"));
        fs::remove_file(&knight).unwrap();
        assert!(error_of(folder.path()).contains("no picture of the black knight."));
        assert!(error_of(&knight).starts_with("Cannot read the folder"));
    }

    #[test]
    fn the_icon_is_opaque_in_the_middle_only() {
        let icon = app_icon();
        let alpha = |x: u32, y: u32| icon.rgba[(y * icon.width + x) as usize * 4 + 3];
        assert_eq!((alpha(0, 0), alpha(64, 64)), (0, 255));
    }
}
