//! Piece sets: our own, or twelve pictures from a folder.

mod art;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{fs, io};

use resvg::tiny_skia::Pixmap;
use serde::{Deserialize, Serialize};
use tabiya_core::{Color, Piece, Role};

use self::art::Art;

/// The twelve files of a set, in the order of [`slot`].
macro_rules! embedded {
    ($set:literal) => { embedded!($set: "wP" "wN" "wB" "wR" "wQ" "wK" "bP" "bN" "bB" "bR" "bQ" "bK") };
    ($set:literal: $($name:literal)*) => {
        [$(include_str!(concat!("../../../../assets/pieces/", $set, "/", $name, ".svg"))),*]
    };
}

static SOURCES: [[&str; 12]; 2] = [embedded!("classic"), embedded!("modern")];

/// One of our own sets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PieceStyle {
    /// Shaded, after the Staunton pattern.
    #[default]
    Classic,
    /// Flat and bold, for small boards and print.
    Modern,
}

impl PieceStyle {
    pub const ALL: [Self; 2] = [Self::Classic, Self::Modern];

    pub fn name(self) -> &'static str {
        match self {
            Self::Classic => "Classic",
            Self::Modern => "Modern",
        }
    }

    /// An SVG file 100 units wide and high.
    pub(crate) fn source(self, piece: Piece) -> &'static str {
        SOURCES[self as usize][slot(piece)]
    }
}

/// A picture for each of the twelve pieces. Cheap to clone.
#[derive(Clone)]
pub struct PieceSet {
    art: Arc<[Art]>,
    style: Option<PieceStyle>,
}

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
    /// The default set.
    pub fn builtin() -> Self {
        Self::of(PieceStyle::default())
    }

    pub fn of(style: PieceStyle) -> Self {
        static SETS: [OnceLock<Arc<[Art]>>; 2] = [const { OnceLock::new() }; 2];
        let parse = |svg: &str| Art::svg(svg.as_bytes()).expect("our own pieces are valid");
        let art = SETS[style as usize].get_or_init(|| SOURCES[style as usize].map(parse).into());
        Self { art: art.clone(), style: Some(style) }
    }

    /// Which of our own sets this is, unless it came from a folder.
    pub fn style(&self) -> Option<PieceStyle> {
        self.style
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
        Ok(Self { art: found.into_iter().map(load).collect::<Result<_, _>>()?, style: None })
    }

    /// The outlines of `piece`, unless it is made of pixels.
    pub(crate) fn tree(&self, piece: Piece) -> Option<&resvg::usvg::Tree> {
        match &self.art[slot(piece)] {
            Art::Vector(tree) => Some(tree),
            Art::Raster(_) => None,
        }
    }

    /// `piece`, filling a square of `side` pixels.
    pub fn render(&self, piece: Piece, side: u32) -> Pixmap {
        self.art[slot(piece)].render(side)
    }
}

impl Default for PieceSet {
    fn default() -> Self {
        Self::builtin()
    }
}

/// The app's icon, `side` pixels wide and high, as plain RGBA.
pub fn icon(side: u32) -> Vec<u8> {
    let art = Art::svg(include_bytes!("../../../../assets/icon.svg"));
    art.expect("our own icon is valid").render(side).take_demultiplied()
}

/// "white knight".
pub fn piece_name(piece: Piece) -> String {
    format!("{} {}", piece.color, piece.role.name()).to_lowercase()
}

/// The piece's place among the twelve.
pub fn slot(piece: Piece) -> usize {
    piece.color.index() * Role::ALL.len() + piece.role.index()
}

pub(crate) fn all_pieces() -> impl Iterator<Item = Piece> {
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

#[cfg(test)]
mod tests {
    use image::RgbaImage;

    use super::*;

    const BLACK_KNIGHT: Piece = Piece { color: Color::Black, role: Role::Knight };

    fn folder_of_svgs() -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        for piece in all_pieces() {
            let path = folder.path().join(format!("{}.svg", piece_name(piece)));
            fs::write(path, PieceStyle::Classic.source(piece)).unwrap();
        }
        folder
    }

    fn error_of(folder: &Path) -> String {
        PieceSet::from_folder(folder).err().unwrap().to_string()
    }

    #[test]
    fn each_builtin_file_is_in_its_pieces_slot() {
        for (style, piece) in PieceStyle::ALL.iter().flat_map(|s| all_pieces().map(move |p| (s, p)))
        {
            let svg = style.source(piece).to_lowercase();
            assert!(svg.contains(&format!("<title>{}</title>", piece_name(piece))));
            assert_eq!(PieceSet::of(*style).render(piece, 20).pixel(10, 16).unwrap().alpha(), 255);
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
        let icon = icon(128);
        assert_eq!((icon[3], icon[(64 * 128 + 64) * 4 + 3]), (0, 255));
    }
}
