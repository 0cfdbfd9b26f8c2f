//! The names under which the `Variant` tag speaks of the two games that are played here.

/// The rules of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variant {
    Standard,
    Chess960,
}

impl Variant {
    pub(crate) const TAG: &'static str = "Variant";

    /// The rules that `name` stands for, or `None` for any other game.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let letters = name.chars().filter(|c| c.is_alphanumeric());
        match letters.collect::<String>().to_lowercase().as_str() {
            "" | "standard" | "chess" | "normal" | "regular" | "classical" | "orthodox"
            | "fromposition" | "odds" | "oddschess" => Some(Self::Standard),
            // FICS names speeds here, and set-ups. Its wild/0 and wild/1 castle in a way of their own.
            "blitz" | "lightning" | "untimed" | "wild2" | "wild3" | "wild4" | "wild5" | "wild8"
            | "wild8a" => Some(Self::Standard),
            "doublechess960" | "doublefischerrandom" | "doublefischerrandomchess" => {
                Some(Self::Chess960)
            }
            "chess960" | "960" | "frc" | "dfrc" | "fischerandom" | "fischerrandom"
            | "fischerrandomchess" | "freestyle" | "freestylechess" | "wildfr" => {
                Some(Self::Chess960)
            }
            _ => None,
        }
    }

    /// `name` if other programs know it, and the usual name for these rules if not.
    pub(crate) fn portable_name(self, name: &str) -> &str {
        let names: &[_] = match self {
            Self::Standard => &["Standard", "Chess", "Normal", "Classical", "From Position"],
            Self::Chess960 => &["Chess960", "Chess 960", "Fischerandom", "Fischerrandom"],
        };
        if names.iter().any(|known| known.eq_ignore_ascii_case(name)) { name } else { names[0] }
    }
}
