//! Numeric annotation glyphs.

use std::fmt;

/// A glyph such as `!` or `±`, by its number in the PGN standard. Displays as its symbol, or as
/// `$number` if it has none.
///
/// ```
/// use tabiya_core::{Nag, Notes};
///
/// let mut notes = Notes::default();
/// notes.toggle_nag(Nag::GOOD);
/// notes.toggle_nag(Nag::BLUNDER);
/// assert_eq!(notes.nags, [Nag(4)]);
/// assert_eq!(notes.nags[0].to_string(), "??");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nag(pub u8);

const KNOWN: &[(u8, &str, &str)] = &[
    (1, "!", "Good move"),
    (2, "?", "Mistake"),
    (3, "!!", "Brilliant move"),
    (4, "??", "Blunder"),
    (5, "!?", "Interesting move"),
    (6, "?!", "Dubious move"),
    (7, "□", "Only move"),
    (8, "□", "Only reasonable move"),
    (10, "=", "Equal position"),
    (11, "=", "Equal chances, quiet position"),
    (12, "=", "Equal chances, active position"),
    (13, "∞", "Unclear position"),
    (14, "+=", "White is slightly better"),
    (15, "=+", "Black is slightly better"),
    (16, "±", "White is better"),
    (17, "∓", "Black is better"),
    (18, "+−", "White is winning"),
    (19, "−+", "Black is winning"),
    (20, "+−−", "White has a crushing advantage"),
    (21, "−−+", "Black has a crushing advantage"),
    (22, "⨀", "White is in zugzwang"),
    (23, "⨀", "Black is in zugzwang"),
    (26, "○", "White has more space"),
    (27, "○", "Black has more space"),
    (32, "⟳", "White leads in development"),
    (33, "⟳", "Black leads in development"),
    (36, "↑", "White has the initiative"),
    (37, "↑", "Black has the initiative"),
    (40, "→", "White has the attack"),
    (41, "→", "Black has the attack"),
    (44, "=∞", "White has compensation"),
    (45, "=∞", "Black has compensation"),
    (132, "⇆", "White has counterplay"),
    (133, "⇆", "Black has counterplay"),
    (138, "⊕", "White is in time trouble"),
    (139, "⊕", "Black is in time trouble"),
    (140, "∆", "With the idea"),
    (141, "∇", "Aimed against"),
    (142, "≥", "Better is"),
    (143, "≤", "Worse is"),
    (145, "RR", "Editorial comment"),
    (146, "N", "Novelty"),
];

impl Nag {
    /// `!`
    pub const GOOD: Self = Self(1);
    /// `?`
    pub const MISTAKE: Self = Self(2);
    /// `!!`
    pub const BRILLIANT: Self = Self(3);
    /// `??`
    pub const BLUNDER: Self = Self(4);
    /// `!?`
    pub const INTERESTING: Self = Self(5);
    /// `?!`
    pub const DUBIOUS: Self = Self(6);
    /// `□`
    pub const ONLY_MOVE: Self = Self(7);

    /// The symbol used in print, for the glyphs that have one.
    pub fn symbol(self) -> Option<&'static str> {
        self.known().map(|&(_, symbol, _)| symbol)
    }

    /// What the glyph says, for the glyphs that have a symbol.
    pub fn meaning(self) -> Option<&'static str> {
        self.known().map(|&(.., meaning)| meaning)
    }

    /// Whether this judges the move, as `!` and `??` do.
    pub fn judges_move(self) -> bool {
        (1..=9).contains(&self.0)
    }

    /// Whether this judges the position, as `=` and `±` do.
    pub fn judges_position(self) -> bool {
        (10..=21).contains(&self.0)
    }

    pub(super) fn contradicts(self, other: Self) -> bool {
        (self.judges_move() && other.judges_move())
            || (self.judges_position() && other.judges_position())
    }

    fn known(self) -> Option<&'static (u8, &'static str, &'static str)> {
        KNOWN.iter().find(|(number, ..)| *number == self.0)
    }
}

impl fmt::Display for Nag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.symbol() {
            Some(symbol) => f.write_str(symbol),
            None => write!(f, "${}", self.0),
        }
    }
}
