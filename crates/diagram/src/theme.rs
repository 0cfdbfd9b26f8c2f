//! The colours that a board can have.

use serde::{Deserialize, Serialize};

/// The colours of the squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BoardTheme {
    #[default]
    Green,
    Brown,
    Blue,
    Grey,
    /// White and blue with amber marks, which every common colour blindness tells apart.
    HighContrast,
}

impl BoardTheme {
    pub const ALL: [Self; 5] =
        [Self::Green, Self::Brown, Self::Blue, Self::Grey, Self::HighContrast];

    pub fn name(self) -> &'static str {
        match self {
            Self::Green => "Green",
            Self::Brown => "Brown",
            Self::Blue => "Blue",
            Self::Grey => "Grey",
            Self::HighContrast => "High contrast",
        }
    }

    /// The theme after this one, wrapping round.
    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    /// The light squares, in sRGB.
    pub fn light(self) -> [u8; 3] {
        match self {
            Self::Green => [0xEA, 0xEB, 0xC8],
            Self::Brown => [0xEE, 0xDA, 0xB6],
            Self::Blue => [0xDD, 0xE5, 0xEB],
            Self::Grey => [0xDC, 0xDC, 0xDA],
            Self::HighContrast => [0xFF, 0xFF, 0xFF],
        }
    }

    /// The dark squares, in sRGB.
    pub fn dark(self) -> [u8; 3] {
        match self {
            Self::Green => [0x77, 0x9A, 0x58],
            Self::Brown => [0xB3, 0x87, 0x5F],
            Self::Blue => [0x7C, 0x9B, 0xB5],
            Self::Grey => [0x92, 0x93, 0x95],
            Self::HighContrast => [0x4F, 0x8B, 0xDB],
        }
    }
}
