//! The user's arrows and circles, and the engine's arrows.

use tabiya_core::{Brush, Shape};

use super::{DANGER, GUIDE, INK, Scene, translucent};
use crate::mark::{Arrow, Mark};
use crate::view::{Suggestion, SuggestionKind};

const SHAFT: f32 = 10.0 / 64.0;
const CIRCLE_STROKE: f32 = 4.0 / 64.0;
const SHAPE_OPACITY: f32 = 0.6;
const USER_ARROW: Arrow = Arrow {
    tail: SHAFT,
    neck: SHAFT,
    head_width: 4.0 * SHAFT,
    head_length: 3.0 * SHAFT,
    barb: 0.0,
};
/// The engine's arrows taper and have barbs, so that they are never taken for the user's.
const BEST_ARROW: Arrow =
    Arrow { tail: 0.05, neck: 0.18, head_width: 0.5, head_length: 0.36, barb: 0.08 };
const OTHER_ARROW: Arrow =
    Arrow { tail: 0.04, neck: 0.11, head_width: 0.34, head_length: 0.27, barb: 0.06 };
const THREAT_ARROW: Arrow = Arrow { head_width: 0.56, barb: 0.22, ..BEST_ARROW };

impl Scene<'_> {
    pub(super) fn suggestion(&mut self, Suggestion { from, to, kind }: Suggestion) {
        let (arrow, color) = match kind {
            SuggestionKind::Best if self.high_contrast() => (BEST_ARROW, INK.gamma_multiply(0.85)),
            SuggestionKind::Best => (BEST_ARROW, GUIDE.gamma_multiply(0.75)),
            SuggestionKind::Alternative => (OTHER_ARROW, translucent([0x28, 0x36, 0x4E], 0.55)),
            SuggestionKind::Threat => (THREAT_ARROW, DANGER.gamma_multiply(0.75)),
        };
        if from != to {
            self.marks.push(arrow.mark(self.centre(from), self.centre(to), color));
        }
    }

    pub(super) fn shape(&mut self, Shape { from, to, brush }: Shape) {
        let hue = match brush {
            // This green stays apart from the red for the colour-blind, by lightness and by blueness.
            Brush::Green if self.high_contrast() => [0x00, 0xB0, 0x8C],
            Brush::Green => [0x15, 0x78, 0x1B],
            Brush::Red => [0x88, 0x20, 0x20],
            Brush::Blue => [0x00, 0x30, 0x88],
            Brush::Yellow => [0xE6, 0x8F, 0x00],
        };
        let color = translucent(hue, if self.high_contrast() { 0.9 } else { SHAPE_OPACITY });
        let (tail, centre) = (self.centre(from), self.centre(to));
        if from == to {
            self.marks.push(Mark::Ring { centre, radius: 0.5, width: CIRCLE_STROKE, color });
        } else {
            // Arrows that meet on a square stop short, so that their heads stay apart.
            let meets = |other: &Shape| other.to == to && other.from != from && other.from != to;
            let gap = if self.view.shapes.iter().any(meets) { SHAFT } else { 0.0 };
            let tip = centre - (centre - tail).normalized() * gap;
            self.marks.push(USER_ARROW.mark(tail, tip, color));
        }
    }
}
