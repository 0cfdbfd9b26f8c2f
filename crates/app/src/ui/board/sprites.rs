//! Piece textures, rasterised at the exact size at which they are drawn.

use egui::{ColorImage, Context, TextureHandle, TextureId, TextureOptions};
use tabiya_core::Piece;
use tabiya_diagram::{PieceSet, slot};

/// While the window is being resized, only so many pieces are rasterised in a frame. The others
/// borrow a texture of about their size, and catch up over the next frames.
const RASTERISED_PER_PASS: usize = 3;

#[derive(Default)]
pub struct Sprites {
    set: PieceSet,
    by_piece: [Vec<Sprite>; 12],
    pass: u64,
    rasterised_in_pass: usize,
}

struct Sprite {
    side: u32,
    texture: TextureHandle,
    last_pass: u64,
}

impl Sprites {
    pub fn new(set: PieceSet) -> Self {
        Self { set, ..Self::default() }
    }

    pub fn set(&self) -> &PieceSet {
        &self.set
    }

    /// A texture of `piece` to draw `side` pixels wide.
    pub fn texture(&mut self, ctx: &Context, piece: Piece, side: u32) -> TextureId {
        let pass = ctx.cumulative_pass_nr();
        if pass != self.pass {
            (self.pass, self.rasterised_in_pass) = (pass, 0);
        }
        let tolerance = if self.rasterised_in_pass < RASTERISED_PER_PASS { 0 } else { side / 4 };
        let sprites = &mut self.by_piece[slot(piece)];
        let nearest = sprites.iter_mut().min_by_key(|sprite| sprite.side.abs_diff(side));
        if let Some(sprite) = nearest.filter(|sprite| sprite.side.abs_diff(side) <= tolerance) {
            if sprite.side != side {
                ctx.request_repaint();
            }
            sprite.last_pass = pass;
            return sprite.texture.id();
        }

        self.rasterised_in_pass += 1;
        let pixmap = self.set.render(piece, side);
        let image =
            ColorImage::from_rgba_premultiplied([pixmap.width() as usize; 2], pixmap.data());
        let texture = ctx.load_texture("piece", image, TextureOptions::LINEAR);
        let id = texture.id();
        sprites.retain(|sprite| sprite.last_pass + 1 >= pass);
        sprites.push(Sprite { side, texture, last_pass: pass });
        id
    }
}
