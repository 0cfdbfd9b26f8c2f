//! Lays a board out as marks, from the squares up.

mod arrows;
mod control;

use ecolor::Color32;
use emath::{Align2, Pos2, Rect, Vec2, pos2, vec2};
use tabiya_core::{Shape, Square};

use crate::mark::Mark;
use crate::view::{Badge, BoardView};
use crate::{BoardTheme, spot};

const BOARD: Rect = Rect::from_min_max(Pos2::ZERO, pos2(8.0, 8.0));
const INK: Color32 = Color32::from_rgb(0x1D, 0x1B, 0x19);
const DANGER: Color32 = Color32::from_rgb(0xD6, 0x28, 0x20);
const GUIDE: Color32 = Color32::from_rgb(0x1C, 0x6D, 0xD0);
/// A tint as light as the light squares, so that a selected one does not pass for a dark one.
const SELECTED: Color32 = Color32::from_rgb(0xFF, 0xCB, 0x52);

fn translucent([red, green, blue]: [u8; 3], opacity: f32) -> Color32 {
    Color32::from_rgb(red, green, blue).gamma_multiply(opacity)
}

fn opaque(color: Color32) -> Color32 {
    let [red, green, blue, _] = color.to_srgba_unmultiplied();
    Color32::from_rgb(red, green, blue)
}

pub(crate) fn last_move_color(theme: BoardTheme) -> Color32 {
    match theme {
        BoardTheme::Green | BoardTheme::Grey => translucent([0xF5, 0xE6, 0x3C], 0.46),
        BoardTheme::Brown | BoardTheme::Blue => translucent([0xB4, 0xD2, 0x1E], 0.46),
        BoardTheme::HighContrast => translucent([0xFF, 0xC2, 0x0A], 0.85),
    }
}

pub(crate) fn check_glow(centre: Pos2) -> Mark {
    Mark::Glow { centre, core: 0.26, radius: 0.6, color: Color32::from_rgb(0xF0, 0x14, 0x0A) }
}

/// Collects marks; later ones lie on top.
pub struct Scene<'a> {
    view: &'a BoardView<'a>,
    pub marks: Vec<Mark>,
}

impl<'a> Scene<'a> {
    /// The squares, and all that the view puts under the pieces.
    pub fn ground(view: &'a BoardView<'a>) -> Self {
        let mut scene = Self { view, marks: Vec::with_capacity(128) };
        scene.squares();
        if let Some(control) = view.control {
            scene.control_tints(control);
        }
        scene.highlights();
        if view.coordinates {
            scene.coordinates();
        }
        scene
    }

    /// Only the user's arrows and circles.
    pub(crate) fn shapes(view: &'a BoardView<'a>) -> Self {
        let mut scene = Self { view, marks: Vec::new() };
        view.shapes.iter().for_each(|&shape| scene.shape(shape));
        scene
    }

    /// The whole view at rest.
    pub fn still(view: &'a BoardView<'a>) -> Self {
        let mut scene = Self::ground(view);
        for (square, piece) in Square::ALL.into_iter().zip(view.pieces) {
            if let Some(piece) = piece.filter(|_| !view.blindfold) {
                scene.marks.push(Mark::piece(piece, scene.centre(square)));
            }
        }
        scene.overlays(None);
        scene
    }

    /// The selected square, and where its piece may go.
    pub fn selection(&mut self, from: Square, hovered: Option<Square>) {
        let view = self.view;
        let color = if view.premoving { self.premove_color() } else { self.selection_color() };
        let tint = if view.premoving { color } else { SELECTED.gamma_multiply(0.5) };
        self.fill(from, tint);
        self.frame(from, 0.06, opaque(color));
        let targets = view.targets[from.index()];
        for to in targets.all() {
            let capture = targets.captures.contains(to) && !view.premoving;
            if hovered == Some(to) {
                self.fill(
                    to,
                    if capture { DANGER.gamma_multiply(0.3) } else { tint.gamma_multiply(0.7) },
                );
            }
            if capture {
                self.corners(to, DANGER.gamma_multiply(0.85));
            } else if view.pieces[to.index()].is_some() && !view.blindfold {
                self.corners(to, color);
            } else if hovered != Some(to) {
                self.marks.push(Mark::Disc { centre: self.centre(to), radius: 0.145, color });
            }
        }
    }

    /// The square under the pointer.
    pub fn hover_outline(&mut self, square: Square) {
        // White would not show on a light square.
        let color = match square.is_light() {
            true => Color32::from_black_alpha(56),
            false => Color32::from_white_alpha(130),
        };
        self.frame(square, 0.03, color);
    }

    /// The square under a dragged piece.
    pub fn drop_outline(&mut self, square: Square) {
        let color = if self.high_contrast() { INK } else { Color32::from_white_alpha(200) };
        self.frame(square, 0.055, color);
    }

    /// All that lies over the pieces. `sketch` is a shape still being drawn.
    pub fn overlays(&mut self, sketch: Option<Shape>) {
        let view = self.view;
        if let Some(control) = view.control {
            self.control_counts(control);
        }
        for &suggestion in view.suggestions {
            self.suggestion(suggestion);
        }
        let replaced =
            |shape: &&Shape| sketch.is_some_and(|s| (s.from, s.to) == (shape.from, shape.to));
        for &shape in view.shapes.iter().filter(|shape| !replaced(shape)).chain(&sketch) {
            self.shape(shape);
        }
        if let Some(badge) = view.badge {
            self.badge(badge);
        }
    }

    /// The keyboard's square: two tones, so that it shows on anything.
    pub fn cursor(&mut self, square: Square) {
        self.frame(square, 0.085, Color32::WHITE);
        self.frame(square, 0.055, INK);
    }

    fn centre(&self, square: Square) -> Pos2 {
        spot::centre(square, self.view.bottom)
    }

    fn area(&self, square: Square) -> Rect {
        spot::area(square, self.view.bottom)
    }

    fn fill(&mut self, square: Square, color: Color32) {
        self.marks.push(Mark::Fill { area: self.area(square), color });
    }

    fn frame(&mut self, square: Square, width: f32, color: Color32) {
        self.marks.push(Mark::Frame { area: self.area(square), width, color });
    }

    fn label(&mut self, at: Pos2, anchor: Align2, text: impl ToString, size: f32, color: Color32) {
        self.marks.push(Mark::Text { at, anchor, text: text.to_string(), size, color });
    }

    /// A mark that a piece on the square does not hide.
    fn corners(&mut self, square: Square, color: Color32) {
        let mut inward = Vec2::X;
        for _ in 0..4 {
            let next = vec2(-inward.y, inward.x);
            let corner = self.centre(square) - (inward + next) / 2.0;
            let corners = [corner, corner + inward * 0.26, corner + next * 0.26];
            self.marks.push(Mark::triangle(corners, color));
            inward = next;
        }
    }

    fn high_contrast(&self) -> bool {
        self.view.theme == BoardTheme::HighContrast
    }

    fn shade(&self, light: bool) -> Color32 {
        translucent(if light { self.view.theme.light() } else { self.view.theme.dark() }, 1.0)
    }

    fn selection_color(&self) -> Color32 {
        match self.view.theme {
            BoardTheme::HighContrast => translucent([0, 0, 0], 0.55),
            _ => translucent([0x14, 0x50, 0x28], 0.48),
        }
    }

    fn premove_color(&self) -> Color32 {
        translucent([0x6A, 0x55, 0xD8], 0.55)
    }

    fn squares(&mut self) {
        self.marks.push(Mark::Fill { area: BOARD, color: self.shade(true) });
        for square in Square::ALL.into_iter().filter(|square| !square.is_light()) {
            self.fill(square, self.shade(false));
        }
    }

    fn highlights(&mut self) {
        let view = self.view;
        for square in view.last_move.into_iter().flat_map(<[Square; 2]>::from) {
            self.fill(square, last_move_color(view.theme));
            if self.high_contrast() {
                self.frame(square, 0.025, INK);
            }
        }
        for square in view.premove.into_iter().flat_map(<[Square; 2]>::from) {
            self.fill(square, self.premove_color());
        }
        if let Some(square) = view.hint {
            self.fill(square, translucent([0x6F, 0xB8, 0xFF], 0.6));
            self.frame(square, 0.055, if self.high_contrast() { INK } else { GUIDE });
        }
        if let Some(king) = view.check {
            self.marks.push(check_glow(self.centre(king)));
        }
    }

    /// Ranks down the left edge and files along the bottom, in the other squares' colour.
    fn coordinates(&mut self) {
        const SIZE: f32 = 0.19;
        let color = |scene: &Self, square: Square| match square.is_light() {
            _ if scene.high_contrast() || scene.view.control.is_some() => INK,
            true => scene.shade(false).lerp_to_gamma(Color32::BLACK, 0.2),
            false => scene.shade(true).lerp_to_gamma(Color32::WHITE, 0.4),
        };
        for step in 0..8 {
            let square = spot::square_in_cell(step * 8, self.view.bottom);
            let at = self.area(square).left_top() + vec2(0.04, 0.01);
            self.label(at, Align2::LEFT_TOP, square.rank(), SIZE, color(self, square));

            let square = spot::square_in_cell(56 + step, self.view.bottom);
            let at = self.area(square).right_bottom() - vec2(0.035, 0.0);
            self.label(at, Align2::RIGHT_BOTTOM, square.file(), SIZE, color(self, square));
        }
    }

    fn badge(&mut self, Badge { square, text, color }: Badge) {
        const RADIUS: f32 = 0.2;
        let inside = BOARD.shrink(RADIUS + 0.03);
        let centre = inside.clamp(self.area(square).right_top() + vec2(-0.1, 0.1));
        self.marks.push(Mark::Disc { centre, radius: RADIUS + 0.02, color: Color32::WHITE });
        self.marks.push(Mark::Disc { centre, radius: RADIUS, color });
        self.label(centre, Align2::CENTER_CENTER, text, 0.26, Color32::WHITE);
    }
}
