//! The promotion dialog: a column of four pieces over a softened board.

use egui::{Color32, ColorImage, Context, Key, TextureHandle, TextureId, TextureOptions, vec2};
use image::imageops;
use tabiya_core::{Color, Piece, Rank, Role, Square};
use tabiya_diagram::{BoardView, Mark, Picture, PieceSet, Scene};

use super::gesture::Picked;
use super::grid;

const CHOICES: [(Role, Key); 4] =
    [(Role::Queen, Key::Q), (Role::Knight, Key::N), (Role::Rook, Key::R), (Role::Bishop, Key::B)];

pub fn role_of(key: Key) -> Option<Role> {
    CHOICES.into_iter().find_map(|(role, its_key)| (its_key == key).then_some(role))
}

#[derive(Clone, Copy, Debug)]
pub struct Promotion {
    pub pawn: Picked,
    pub to: Square,
}

impl Promotion {
    /// The column, from the promotion square towards the middle of the board.
    fn choices(self) -> impl Iterator<Item = (Square, Role)> {
        let inward = if self.to.rank() == Rank::First { 1 } else { -1 };
        let squares = (0..).map_while(move |step| self.to.offset(0, step * inward));
        squares.zip(CHOICES.map(|(role, _)| role))
    }

    pub fn role_on(self, square: Square) -> Option<Role> {
        self.choices().find_map(|(its_square, role)| (its_square == square).then_some(role))
    }

    pub fn marks(self, bottom: Color, pointed: Option<Square>) -> Vec<Mark> {
        let mut marks = Vec::new();
        for (square, role) in self.choices() {
            let centre = grid::centre(square, bottom);
            let (radius, size, color) = match pointed == Some(square) {
                true => (0.49, 0.86, Color32::from_rgb(0xFF, 0xD5, 0x6B)),
                false => (0.46, 0.76, Color32::from_rgb(0xE9, 0xE7, 0xE2)),
            };
            let (shadow, piece) =
                (Color32::from_black_alpha(110), Piece::new(self.pawn.piece.color, role));
            marks.extend([
                Mark::Glow {
                    centre: centre + vec2(0.0, 0.03),
                    core: 0.4,
                    radius: 0.55,
                    color: shadow,
                },
                Mark::Disc { centre, radius, color },
                Mark::Piece { piece, centre: centre - vec2(0.0, 0.02), size, opacity: 1.0 },
            ]);
        }
        marks
    }
}

/// A blurred copy of the board, kept while the dialog is open.
pub struct Backdrop {
    marks: Vec<Mark>,
    texture: TextureHandle,
}

impl Backdrop {
    /// The tint that dims it.
    pub const TINT: Color32 = Color32::from_gray(145);

    /// The texture for `view`, made again only if the board has changed.
    pub fn texture(
        cache: &mut Option<Self>,
        ctx: &Context,
        view: &BoardView,
        set: &PieceSet,
    ) -> TextureId {
        const PIXELS: u32 = 192;
        let view = BoardView { suggestions: &[], ..*view };
        let marks = Scene::still(&view).marks;
        cache.take_if(|backdrop| backdrop.marks != marks);
        let backdrop = cache.get_or_insert_with(|| {
            let soft = imageops::blur(&Picture::new(&view, set).pixels(PIXELS), 1.0);
            let image = ColorImage::from_rgba_premultiplied([PIXELS as usize; 2], &soft);
            Self { texture: ctx.load_texture("backdrop", image, TextureOptions::LINEAR), marks }
        });
        backdrop.texture.id()
    }
}
