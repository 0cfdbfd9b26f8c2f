//! The position being set up, which need not be legal, and its FEN.

use tabiya_core::{
    Bitboard, CastlingSide, Color, File, NodeId, Piece, Position, Rank, Role, Setup, Square, pgn,
};

use crate::words::sentence;

pub const LONGEST_FEN: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    setup: Setup,
    /// The FEN field: the set-up's own FEN, or whatever the user has typed since.
    pub fen: String,
    fen_problem: Option<String>,
}

impl Draft {
    pub fn new(setup: Setup) -> Self {
        Self { setup, fen: setup.fen(), fen_problem: None }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The position, or a sentence for each thing that is wrong.
    pub fn position(&self) -> Result<Position, Vec<String>> {
        if let Some(problem) = &self.fen_problem {
            return Err(vec![problem.clone()]);
        }
        self.setup.position().map_err(|invalid| invalid.problems().iter().map(sentence).collect())
    }

    /// Takes the set-up from the FEN field. While that cannot be read, the board stays as it was.
    pub fn read_fen(&mut self) {
        match Setup::from_fen(&self.fen) {
            Ok(setup) => (self.setup, self.fen_problem) = (setup, None),
            Err(error) => self.fen_problem = Some(sentence(error)),
        }
    }

    /// Takes a pasted FEN, or the last position of a pasted game.
    pub fn paste(&mut self, text: &str) {
        let first = pgn::Reader::new(text.as_bytes()).next().and_then(Result::ok);
        let game = first.filter(|it| it.kind == pgn::RecordKind::Game).and_then(|it| it.game);
        match game {
            Some(game) => *self = Self::new(game[game.line_end(NodeId::ROOT)].position().setup()),
            None => {
                self.fen = text.trim().chars().take(LONGEST_FEN).collect();
                self.read_fen();
            }
        }
    }

    pub fn put(&mut self, square: Square, piece: Option<Piece>) {
        self.edit(|setup| setup.board[square.index()] = piece);
    }

    pub fn shift(&mut self, from: Square, to: Square) {
        self.edit(|setup| setup.board[to.index()] = setup.board[from.index()].take());
    }

    pub fn set_turn(&mut self, turn: Color) {
        self.edit(|setup| setup.turn = turn);
    }

    pub fn set_en_passant(&mut self, square: Option<Square>) {
        self.edit(|setup| setup.en_passant = square);
    }

    pub fn set_castling(&mut self, rook: Square, allowed: bool) {
        self.edit(|setup| {
            setup.castling = if allowed {
                setup.castling | rook
            } else {
                setup.castling & !Bitboard::from(rook)
            };
        });
    }

    /// The rook that castles on `side`, or else the outermost one that could, as in Chess960.
    pub fn castling_rook(&self, color: Color, side: CastlingSide) -> Option<Square> {
        let rooks = rooks_beside_king(&self.setup, color, side);
        rooks.iter().find(|&&rook| self.setup.castling.contains(rook)).or(rooks.first()).copied()
    }

    /// The squares on which the side to move could capture a pawn that has just passed.
    pub fn en_passant_squares(&self) -> Vec<Square> {
        en_passant_squares(&self.setup).collect()
    }

    /// Makes a change, and drops the rights that it takes the ground from.
    fn edit(&mut self, change: impl FnOnce(&mut Setup)) {
        let mut setup = self.setup;
        change(&mut setup);
        let mut rooks = Bitboard::EMPTY;
        for color in Color::ALL {
            // A king that was moved along its rank has moved: it does not turn to Chess960.
            if home_king(&setup, color) == home_king(&self.setup, color) {
                for side in [CastlingSide::King, CastlingSide::Queen] {
                    rooks |=
                        rooks_beside_king(&setup, color, side).into_iter().collect::<Bitboard>();
                }
            }
        }
        setup.castling &= rooks;
        setup.en_passant =
            setup.en_passant.filter(|&set| en_passant_squares(&setup).any(|square| square == set));
        *self = Self::new(setup);
    }
}

fn holds(setup: &Setup, square: Square, color: Color, role: Role) -> bool {
    setup.board[square.index()] == Some(Piece::new(color, role))
}

fn home_rank(color: Color) -> [Square; 8] {
    File::ALL.map(|file| Square::new(file, Rank::First.relative_to(color)))
}

fn home_king(setup: &Setup, color: Color) -> Option<Square> {
    home_rank(color).into_iter().find(|&square| holds(setup, square, color, Role::King))
}

/// From the edge of the board inwards.
fn rooks_beside_king(setup: &Setup, color: Color, side: CastlingSide) -> Vec<Square> {
    let Some(king) = home_king(setup, color) else { return Vec::new() };
    let mut squares = home_rank(color);
    if side == CastlingSide::King {
        squares.reverse();
    }
    let beside = squares.into_iter().take_while(|&square| square != king);
    beside.filter(|&square| holds(setup, square, color, Role::Rook)).collect()
}

fn en_passant_squares(setup: &Setup) -> impl Iterator<Item = Square> {
    File::ALL.into_iter().filter_map(|file| {
        let [pawn, passed, origin] = [Rank::Fifth, Rank::Sixth, Rank::Seventh]
            .map(|rank| Square::new(file, rank.relative_to(setup.turn)));
        let mut neighbours = [-1, 1].into_iter().filter_map(|step| pawn.offset(step, 0));
        let possible = holds(setup, pawn, !setup.turn, Role::Pawn)
            && [passed, origin].iter().all(|square| setup.board[square.index()].is_none())
            && neighbours.any(|square| holds(setup, square, setup.turn, Role::Pawn));
        possible.then_some(passed)
    })
}
