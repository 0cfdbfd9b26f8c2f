//! The fonts that are built in.

use skrifa::FontRef;

/// The window uses these too. Naming a font's file in two places would embed it twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Font {
    /// Noto Sans: Latin, Greek and Cyrillic.
    Regular,
    Bold,
    /// DejaVu Sans: figurines, chess signs and some more scripts.
    Signs,
}

impl Font {
    pub(crate) const ALL: [Self; 3] = [Self::Regular, Self::Bold, Self::Signs];

    /// The TrueType file.
    #[inline(never)]
    pub fn bytes(self) -> &'static [u8] {
        match self {
            Self::Regular => notosans::REGULAR_TTF,
            Self::Bold => notosans::BOLD_TTF,
            Self::Signs => dejavu::sans::regular(),
        }
    }

    pub(crate) fn outlines(self) -> FontRef<'static> {
        FontRef::new(self.bytes()).expect("the embedded fonts are valid")
    }
}
