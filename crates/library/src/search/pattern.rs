//! A pawn structure, or a few pieces on given squares.

use std::str::FromStr;

use tabiya_core::{Color, Piece, Position, Role, Square};

use super::Material;
use crate::index::board::{Board, kind};
use crate::index::scan::{Target, home_pawns, lacks_pawns};

const HELP: &str =
    "Pieces go like “Nf5 Pe4 kg8”, with capitals for White and small letters for Black";

/// Pieces that must stand on their squares, whatever else is on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern(Vec<(Piece, Square)>);

impl FromStr for Pattern {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Pattern, Self::Err> {
        let placed = |word: &str| {
            let mut letters = word.chars();
            Some((Piece::from_fen_char(letters.next()?)?, letters.as_str().parse().ok()?))
        };
        let words = text.split([' ', ',']).filter(|word| !word.is_empty());
        let pieces: Option<Vec<_>> = words.map(placed).collect();
        pieces.filter(|it| !it.is_empty()).map(Pattern).ok_or(HELP)
    }
}

/// Where all the pawns are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PawnStructure([u64; 2]);

impl PawnStructure {
    pub fn of(position: &Position) -> PawnStructure {
        PawnStructure(Color::ALL.map(|color| position.pieces(color, Role::Pawn).0))
    }
}

/// All that is asked of one and the same position, short of the whole of it.
pub(super) struct Features {
    material: Option<Material>,
    pawns: Option<PawnStructure>,
    /// Kinds of piece, each with squares that it must be on.
    pieces: Vec<(usize, u64)>,
    home_pawns: [u64; 2],
    /// The least and the most.
    men: [u8; 2],
}

impl Features {
    /// `None` if nothing is asked.
    pub fn new(
        material: Option<Material>,
        pawns: Option<PawnStructure>,
        pattern: Option<&Pattern>,
    ) -> Option<Features> {
        let mut squares = [0u64; 16];
        for &(piece, square) in pattern.iter().flat_map(|it| &it.0) {
            squares[kind(piece)] |= 1 << square.index();
        }
        let pieces: Vec<_> = squares.into_iter().enumerate().filter(|it| it.1 != 0).collect();
        let wanted_pawns = Color::ALL.map(|color| {
            squares[kind(Piece::new(color, Role::Pawn))] | pawns.map_or(0, |it| it.0[color.index()])
        });
        (material.is_some() || pawns.is_some() || !pieces.is_empty()).then(|| Features {
            material,
            pawns,
            pieces,
            home_pawns: home_pawns(wanted_pawns),
            men: material.map_or([0, 32], |it| it.men()),
        })
    }
}

impl Target for Features {
    fn most_men(&self) -> u8 {
        self.men[1]
    }

    #[inline(always)]
    fn is_on(&self, board: &Board) -> bool {
        self.material.is_none_or(|material| material.is_on(board))
            && self.pawns.is_none_or(|pawns| pawns.0 == board.pawns())
            && self
                .pieces
                .iter()
                .fold(0, |lacking, &(kind, on)| lacking | on & !board.pieces[kind & 15])
                == 0
    }

    #[inline(always)]
    fn is_past(&self, board: &Board) -> bool {
        board.men < self.men[0] || lacks_pawns(board, self.home_pawns)
    }
}
