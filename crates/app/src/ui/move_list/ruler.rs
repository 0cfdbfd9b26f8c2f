//! Widths of running text. Every edit lays the whole game out again, so they must come cheap.

use std::collections::HashMap;

use egui::{Context, FontId};
use tabiya_core::{Move, Position};

/// Adds up letter widths, which is far quicker than shaping each word and near enough.
pub struct Ruler {
    ctx: Context,
    font: FontId,
    ascii: [f32; 128],
    other_letters: HashMap<char, f32>,
    /// By a short hash, since the time goes to fetching this table. A clash costs a few pixels.
    moves: HashMap<u32, f32>,
}

impl Ruler {
    pub fn new(ctx: &Context, font: FontId) -> Ruler {
        let printable = |code: usize| char::from(code as u8).clamp(' ', '~');
        let ascii = std::array::from_fn(|code| look_up(ctx, &font, printable(code)));
        Ruler {
            ctx: ctx.clone(),
            font,
            ascii,
            other_letters: HashMap::new(),
            moves: HashMap::new(),
        }
    }

    pub fn letter(&mut self, letter: char) -> f32 {
        let Ruler { ctx, font, ascii, other_letters, .. } = self;
        let other = || *other_letters.entry(letter).or_insert_with(|| look_up(ctx, font, letter));
        ascii.get(letter as usize).copied().unwrap_or_else(other)
    }

    pub fn text(&mut self, text: &str) -> f32 {
        text.chars().map(|letter| self.letter(letter)).sum()
    }

    /// All digits are equally wide.
    pub fn number(&mut self, number: u32) -> f32 {
        (number.max(1).ilog10() + 1) as f32 * self.letter('0')
    }

    pub fn san(&mut self, before: &Position, mv: Move) -> f32 {
        let key = before.hash() as u32 ^ u32::from(mv.to_bits());
        self.moves.get(&key).copied().unwrap_or_else(|| {
            let width = self.text(&before.san(mv));
            self.moves.insert(key, width);
            width
        })
    }
}

fn look_up(ctx: &Context, font: &FontId, letter: char) -> f32 {
    ctx.fonts_mut(|fonts| fonts.glyph_width(font, letter))
}
