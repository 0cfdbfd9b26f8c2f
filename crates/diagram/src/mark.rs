//! The few things that a board is drawn from, so that the screen and an exported picture agree.
//!
//! Places are spots and lengths are in squares.

use std::f32::consts::PI;

use ecolor::Color32;
use emath::{Align2, Pos2, Rect, Vec2, vec2};
use tabiya_core::Piece;

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Fill {
        area: Rect,
        color: Color32,
    },
    /// A line just inside `area`.
    Frame {
        area: Rect,
        width: f32,
        color: Color32,
    },
    Disc {
        centre: Pos2,
        radius: f32,
        color: Color32,
    },
    /// A line just inside `radius`.
    Ring {
        centre: Pos2,
        radius: f32,
        width: f32,
        color: Color32,
    },
    /// Solid out to `core`, and faded away at `radius`.
    Glow {
        centre: Pos2,
        core: f32,
        radius: f32,
        color: Color32,
    },
    /// A clockwise outline, all of which can be seen from `hub`, so a fan of triangles fills it.
    Polygon {
        hub: Pos2,
        outline: Vec<Pos2>,
        color: Color32,
    },
    Text {
        at: Pos2,
        anchor: Align2,
        text: String,
        size: f32,
        color: Color32,
    },
    Piece {
        piece: Piece,
        centre: Pos2,
        size: f32,
        opacity: f32,
    },
}

impl Mark {
    pub fn piece(piece: Piece, centre: Pos2) -> Self {
        Self::Piece { piece, centre, size: 1.0, opacity: 1.0 }
    }

    /// From clockwise corners.
    pub fn triangle(corners: [Pos2; 3], color: Color32) -> Self {
        let hub = corners[0].lerp(corners[1], 0.5).lerp(corners[2], 1.0 / 3.0);
        Self::Polygon { hub, outline: corners.into(), color }
    }
}

/// The proportions of an arrow.
#[derive(Clone, Copy)]
pub(crate) struct Arrow {
    /// The shaft's width at its round tail.
    pub tail: f32,
    /// The shaft's width where it meets the head.
    pub neck: f32,
    pub head_width: f32,
    pub head_length: f32,
    /// How far the head's corners are swept back.
    pub barb: f32,
}

impl Arrow {
    /// Shaft and head as one outline, so that a translucent colour is even across both.
    pub fn mark(self, from: Pos2, tip: Pos2, color: Color32) -> Mark {
        const TAIL_STEPS: u8 = 16;
        let along = (tip - from).normalized();
        let right = vec2(-along.y, along.x);
        let neck = tip - along * self.head_length;
        let barbs = neck - along * self.barb;

        let mut outline = vec![
            neck - right * self.neck / 2.0,
            barbs - right * self.head_width / 2.0,
            tip,
            barbs + right * self.head_width / 2.0,
            neck + right * self.neck / 2.0,
        ];
        outline.extend((0..=TAIL_STEPS).map(|step| {
            let turn = Vec2::angled(PI * f32::from(step) / f32::from(TAIL_STEPS));
            from + (right * turn.x - along * turn.y) * self.tail / 2.0
        }));
        Mark::Polygon { hub: neck.lerp(tip, 0.4), outline, color }
    }
}
