//! What the board is told to show.

use ecolor::Color32;
use tabiya_core::{Bitboard, Color, Move, Nag, Node, Piece, Position, Shape, Square};

use crate::BoardTheme;

/// All that is on a board. Fill it in over [`BoardView::new`].
#[derive(Clone, Copy)]
pub struct BoardView<'a> {
    pub pieces: [Option<Piece>; 64],
    pub bottom: Color,
    pub theme: BoardTheme,
    pub coordinates: bool,
    pub animate: bool,
    pub blindfold: bool,
    /// Where the piece on each square may go. A side with no target at all cannot be picked up.
    pub targets: &'a [Targets; 64],
    /// The targets are premoves, and take another colour.
    pub premoving: bool,
    /// Promote to a queen without asking, unless Ctrl or Cmd is held.
    pub auto_queen: bool,
    pub last_move: Option<(Square, Square)>,
    pub check: Option<Square>,
    pub premove: Option<(Square, Square)>,
    pub hint: Option<Square>,
    /// The user's arrows and circles.
    pub shapes: &'a [Shape],
    /// The engine's arrows; later ones lie on top.
    pub suggestions: &'a [Suggestion],
    pub badge: Option<Badge>,
    pub control: Option<&'a Control>,
}

impl BoardView<'_> {
    /// Just these pieces, none of them movable, with White at the bottom.
    pub fn new(pieces: [Option<Piece>; 64]) -> Self {
        Self {
            pieces,
            bottom: Color::White,
            theme: BoardTheme::default(),
            coordinates: true,
            animate: true,
            blindfold: false,
            targets: &[Targets::NONE; 64],
            premoving: false,
            auto_queen: false,
            last_move: None,
            check: None,
            premove: None,
            hint: None,
            shapes: &[],
            suggestions: &[],
            badge: None,
            control: None,
        }
    }

    /// A position with the move that led to it, and its check.
    pub fn of(position: &Position, last_move: Option<Move>) -> Self {
        let last_move = last_move.filter(|mv| !mv.is_null());
        Self {
            last_move: last_move.map(|mv| (mv.from(), mv.king_destination())),
            check: position.is_check().then(|| position.king(position.turn())),
            ..Self::new(position.setup().board)
        }
    }

    /// The piece on `square`, if its side may move. A blocked piece can still be picked up.
    pub fn movable(&self, square: Square) -> Option<Piece> {
        self.pieces[square.index()].filter(|piece| {
            self.pieces.iter().zip(self.targets).any(|(other, targets)| {
                other.is_some_and(|other| other.color == piece.color) && !targets.all().is_empty()
            })
        })
    }

    pub fn allows(&self, from: Square, to: Square) -> bool {
        self.targets[from.index()].all().contains(to)
    }
}

/// Where one piece may go. Castling is both the king's destination and its rook, in `quiet`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Targets {
    pub quiet: Bitboard,
    pub captures: Bitboard,
    /// The targets that open the promotion dialog.
    pub promotions: Bitboard,
}

impl Targets {
    const NONE: Self =
        Self { quiet: Bitboard::EMPTY, captures: Bitboard::EMPTY, promotions: Bitboard::EMPTY };

    pub fn all(self) -> Bitboard {
        self.quiet | self.captures | self.promotions
    }
}

impl Default for Targets {
    fn default() -> Self {
        Self::NONE
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub from: Square,
    pub to: Square,
    pub kind: SuggestionKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SuggestionKind {
    Best,
    Alternative,
    Threat,
}

/// A glyph such as "??", in a disc on the corner of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Badge {
    pub square: Square,
    pub text: &'static str,
    pub color: Color32,
}

impl Badge {
    /// The glyph that judges the move at `node`, in a colour dark enough for white text.
    pub fn of(node: &Node) -> Option<Self> {
        let square = node.mv().filter(|mv| !mv.is_null())?.king_destination();
        node.notes().nags.iter().find_map(|&nag| {
            let [red, green, blue] = match nag {
                Nag::GOOD | Nag::BRILLIANT => [0x35, 0x7A, 0x18],
                Nag::INTERESTING => [0x1C, 0x62, 0xB5],
                Nag::DUBIOUS => [0x14, 0x75, 0x95],
                Nag::MISTAKE => [0xA6, 0x5F, 0x00],
                Nag::BLUNDER => [0xC2, 0x2F, 0x2F],
                _ => return None,
            };
            Some(Self { square, text: nag.symbol()?, color: Color32::from_rgb(red, green, blue) })
        })
    }
}

/// Who holds which square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Control {
    /// White's attackers less Black's.
    pub balance: [i8; 64],
    pub hanging: Bitboard,
}
