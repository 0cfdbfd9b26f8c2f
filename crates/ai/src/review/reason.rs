//! Why a move was bad, as data that can be counted and trained.

use std::fmt;

use tabiya_core::{Move, Square};

macro_rules! reasons {
    ($($variant:ident, $keyword:literal, $name:literal, $plural:literal, $doc:literal;)*) => {
        /// What a bad move allows or misses.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Reason {
            $(#[doc = $doc] $variant,)*
        }

        impl Reason {
            /// Every reason: tactics, then draws and endings, then quiet errors.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            fn words(self) -> [&'static str; 3] {
                match self {
                    $(Self::$variant => [$keyword, $name, $plural],)*
                }
            }
        }
    };
}

reasons! {
    Mate, "mate", "Mate", "mates", "A forced mate.";
    BackRankMate, "back-rank-mate", "Back-rank mate", "back-rank mates",
        "Mate to a king behind its own pawns.";
    SmotheredMate, "smothered-mate", "Smothered mate", "smothered mates",
        "A knight mates a king that its own pieces surround.";
    MatingAttack, "mating-attack", "Mating attack", "threats of mate",
        "A threat of mate wins material.";
    HangingPiece, "hanging-piece", "Hanging piece", "hanging pieces",
        "An undefended piece is taken.";
    HangingPawn, "hanging-pawn", "Hanging pawn", "hanging pawns", "An undefended pawn is taken.";
    LosingExchange, "losing-exchange", "Losing exchange", "losing exchanges",
        "A piece is defended, but attacked by a cheaper one or by more.";
    Recapture, "recapture", "Recapture", "missed recaptures", "A capture is not answered.";
    InBetweenMove, "in-between-move", "In-between move", "in-between moves",
        "A forcing move comes before the expected capture.";
    Fork, "fork", "Fork", "forks", "One piece attacks two.";
    DoubleAttack, "double-attack", "Double attack", "double attacks",
        "One move makes two threats, and is no fork of pieces.";
    Pin, "pin", "Pin", "pins", "A piece shields a greater one.";
    Skewer, "skewer", "Skewer", "skewers", "A piece must step aside, and one behind it is taken.";
    DiscoveredAttack, "discovered-attack", "Discovered attack", "discovered attacks",
        "A piece moves out of another's way.";
    TrappedPiece, "trapped-piece", "Trapped piece", "trapped pieces",
        "An attacked piece has no safe square.";
    RemovedDefender, "removed-defender", "Removed defender", "removed defenders",
        "A defender is taken or driven off.";
    OverloadedDefender, "overloaded-defender", "Overloaded defender", "overloaded defenders",
        "A piece cannot take back and go on defending.";
    IgnoredThreat, "ignored-threat", "Ignored threat", "ignored threats",
        "What wins material was already threatened, and has no other name.";
    Combination, "combination", "Combination", "combinations",
        "A line wins material by none of the named patterns.";
    Promotion, "promotion", "Promotion", "promoting pawns", "A pawn gets through.";
    Stalemate, "stalemate", "Stalemate", "stalemates", "The game is drawn by stalemate.";
    PerpetualCheck, "perpetual-check", "Perpetual check", "perpetual checks",
        "The checks never end.";
    Draw, "draw", "Draw", "draws by rule", "A draw by repetition or for want of material.";
    LostEnding, "lost-ending", "Trade into an ending", "trades into bad endings",
        "A trade leads to an ending that is bad for one side.";
    PawnRace, "pawn-race", "Pawn race", "pawn races", "In a pawn ending, one side is faster.";
    Opposition, "opposition", "Opposition", "the opposition", "One king makes the other give way.";
    EndgameResult, "endgame-result", "Endgame technique", "endgame technique",
        "The exact result of an ending changes.";
    KingSafety, "king-safety", "King safety", "an exposed king",
        "A king loses its shelter or comes under attack.";
    PassedPawn, "passed-pawn", "Passed pawn", "passed pawns", "A passed pawn is made or advances.";
    PawnStructure, "pawn-structure", "Pawn structure", "weak pawns",
        "Pawns are doubled or isolated.";
    ShutInPiece, "shut-in-piece", "Shut-in piece", "shut-in pieces", "A piece is left without moves.";
    LostCastling, "lost-castling", "Castling", "an uncastled king",
        "A king is kept in the centre.";
    LostTime, "lost-time", "Lost time", "lost time", "A piece is chased about.";
    Activity, "activity", "Piece activity", "active enemy pieces",
        "A piece reaches a strong square.";
    Threat, "threat", "Strong threat", "strong threats",
        "A quiet move threatens mate or material, and keeps the other side busy.";
}

impl Reason {
    /// The word for it in files and JSON, such as `hanging-piece`. It never changes.
    pub fn keyword(self) -> &'static str {
        self.words()[0]
    }

    /// The reason with this [`keyword`](Self::keyword).
    pub fn from_keyword(keyword: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|reason| reason.keyword() == keyword)
    }

    /// The words that follow "You lose most to", such as "forks".
    pub fn plural(self) -> &'static str {
        self.words()[2]
    }

    /// Whether it is a matter of mate or material.
    pub fn is_tactic(self) -> bool {
        self <= Self::Promotion
    }

    /// The theme that Lichess gives such a puzzle.
    pub fn puzzle_theme(self) -> Option<&'static str> {
        Some(match self {
            Self::Mate => "mate",
            Self::BackRankMate => "backRankMate",
            Self::SmotheredMate => "smotheredMate",
            Self::HangingPiece => "hangingPiece",
            Self::InBetweenMove => "intermezzo",
            Self::Fork => "fork",
            Self::Pin => "pin",
            Self::Skewer => "skewer",
            Self::DiscoveredAttack => "discoveredAttack",
            Self::TrappedPiece => "trappedPiece",
            Self::RemovedDefender => "capturingDefender",
            Self::OverloadedDefender => "deflection",
            Self::Promotion => "promotion",
            _ => return None,
        })
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.words()[1])
    }
}

/// Whose chance a bad move's [`Reason`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The opponent's: the line follows the move.
    Allows,
    /// The mover's: the line replaces the move.
    Misses,
}

impl Kind {
    /// `allows` or `misses`.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Allows => "allows",
            Self::Misses => "misses",
        }
    }
}

/// Something on the board that shows why a move was bad.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// What it is.
    pub reason: Reason,
    /// Whether the move allows or misses it.
    pub kind: Kind,
    /// Its targets.
    pub squares: Vec<Square>,
    /// The moves that show it. Empty only if the move itself ends the game.
    pub line: Vec<Move>,
    /// The change in the mover's balance, in pawns, from before the move to the line's end.
    pub material: i32,
}
