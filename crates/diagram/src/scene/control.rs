//! The map of who holds which square.

use ecolor::Color32;
use emath::{Align2, vec2};
use tabiya_core::Square;

use super::{BOARD, DANGER, INK, Scene, translucent};
use crate::mark::Mark;
use crate::view::Control;

impl Scene<'_> {
    pub(super) fn control_tints(&mut self, control: &Control) {
        // Over the theme's own colours the tints would turn to mud.
        self.marks.push(Mark::Fill { area: BOARD, color: translucent([0xE4, 0xE2, 0xDE], 0.72) });
        for (square, balance) in Square::ALL.into_iter().zip(control.balance) {
            if balance != 0 {
                let hue = if balance > 0 { [0x2A, 0x82, 0xDC] } else { [0xE4, 0x6E, 0x28] };
                let strength = f32::from(balance.unsigned_abs().min(3));
                self.fill(square, translucent(hue, 0.08 + 0.16 * strength));
            }
        }
    }

    /// The tints again as figures, on a white or a black chip, and a warning on hanging pieces.
    pub(super) fn control_counts(&mut self, control: &Control) {
        for (square, balance) in Square::ALL.into_iter().zip(control.balance) {
            if balance != 0 {
                let (chip, ink) =
                    if balance > 0 { (Color32::WHITE, INK) } else { (INK, Color32::WHITE) };
                let centre = self.area(square).left_bottom() + vec2(0.13, -0.13);
                self.marks.push(Mark::Disc {
                    centre,
                    radius: 0.105,
                    color: chip.gamma_multiply(0.85),
                });
                self.label(centre, Align2::CENTER_CENTER, balance.unsigned_abs(), 0.16, ink);
            }
        }
        for square in control.hanging {
            let top = self.area(square).right_top() + vec2(-0.19, 0.02);
            let corners = [top, top + vec2(0.17, 0.3), top + vec2(-0.17, 0.3)];
            self.marks.push(Mark::triangle(corners, DANGER));
            self.label(top + vec2(0.0, 0.19), Align2::CENTER_CENTER, '!', 0.21, Color32::WHITE);
        }
    }
}
