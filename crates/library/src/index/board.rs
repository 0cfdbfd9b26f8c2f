//! A game's moves at about a byte each, and a board that replays them without knowing the rules.
//!
//! A move's byte holds which of the mover's sixteen pieces goes, and which of its steps it takes.
//! Any other move, such as castling or a long move of the queen, is [`ESCAPE`] and the move's code.
//! A game from a set-up position starts with [`SET_UP`], a length and a FEN.

use std::sync::LazyLock;

use tabiya_core::{Color, Move, Piece, Position, Role, Square};

const ESCAPE: u8 = 0x0F;
const SET_UP: u8 = 0xFF;

/// The number of the piece on an empty square, and its kind.
const NOBODY: u8 = 32;
const NOTHING: u8 = 7;

/// The steps of each role, as `8 * ranks + files`. They wrap round the edges of the board, so that
/// a rook or bishop has no more than a byte can name.
const STEPS: [&[u8]; 6] = [
    &[0o10, 0o20, 0o11, 0o17, 0o70, 0o60, 0o71, 0o77],
    &[0o12, 0o21, 0o16, 0o27, 0o72, 0o61, 0o76, 0o67],
    &[0o11, 0o22, 0o33, 0o44, 0o55, 0o66, 0o77, 0o17, 0o26, 0o35, 0o53, 0o62, 0o71],
    &[1, 2, 3, 4, 5, 6, 7, 0o10, 0o20, 0o30, 0o40, 0o50, 0o60, 0o70],
    &[1, 2, 6, 7, 0o10, 0o20, 0o60, 0o70, 0o11, 0o17, 0o71, 0o77, 0o22, 0o26, 0o66],
    &[1, 7, 0o10, 0o70, 0o11, 0o17, 0o71, 0o77],
];

/// By role: the step for each code, and the code for each step.
static TABLES: ([[u8; 16]; 8], [[u8; 64]; 8]) = {
    let (mut steps, mut codes) = ([[0; 16]; 8], [[ESCAPE; 64]; 8]);
    let mut index = 0;
    while index < 6 * 16 {
        let (role, code) = (index / 16, index % 16);
        if code < STEPS[role].len() {
            steps[role][code] = STEPS[role][code];
            codes[role][STEPS[role][code] as usize] = code as u8;
        }
        index += 1;
    }
    (steps, codes)
};

static INITIAL: LazyLock<(Position, Board)> =
    LazyLock::new(|| (Position::initial(), Board::new(&Position::initial())));

/// A piece's place in [`Board::pieces`], and that of its four bits in [`Board::material`].
pub(crate) const fn kind(piece: Piece) -> usize {
    8 * piece.color.index() + piece.role.index()
}

const PAWNS: [usize; 2] =
    [kind(Piece::new(Color::White, Role::Pawn)), kind(Piece::new(Color::Black, Role::Pawn))];

/// Every index is masked, so moves from a damaged index give a wrong board and no panic.
#[derive(Clone)]
pub(crate) struct Board {
    /// By [`kind`]; the places between the kinds hold nothing of use.
    pub pieces: [u64; 16],
    pub material: u64,
    /// How many pieces there are, kings and pawns included.
    pub men: u8,
    /// 0 with White to move and 16 with Black: the number of the mover's first piece.
    side: u8,
    /// Where a pawn has just arrived by a double step, or else 0.
    double_step: u8,
    /// Every square that a move has left or entered.
    touched: u64,
    /// By colour: the rooks that could castle at the start, and their king.
    castling: [(u64, u64); 2],
    /// The number of the piece on each square; and by number, its square and kind.
    numbers: [u8; 64],
    squares: [u8; 32],
    kinds: [u8; 64],
}

impl Board {
    pub fn new(position: &Position) -> Board {
        let mut board = Board {
            pieces: [0; 16],
            material: 0,
            men: position.occupied().len() as u8,
            side: 16 * position.turn().index() as u8,
            double_step: position.en_passant().map_or(0, |behind| behind.index() as u8 ^ 8),
            touched: 0,
            castling: Color::ALL.map(|color| {
                let rooks = position.castling_rooks() & position.by_color(color);
                (rooks.0, position.pieces(color, Role::King).0)
            }),
            numbers: [NOBODY; 64],
            squares: [0; 32],
            kinds: [NOTHING; 64],
        };
        let mut next = [0, 16];
        for (square, piece) in
            Square::ALL.iter().filter_map(|&it| Some((it, position.piece_at(it)?)))
        {
            let number = &mut next[piece.color.index()];
            board.put(*number, kind(piece) as u8, square.index() as u8);
            board.material += unit(kind(piece));
            *number += 1;
        }
        board
    }

    pub fn pawns(&self) -> [u64; 2] {
        PAWNS.map(|kind| self.pieces[kind])
    }

    /// A hash of the pawns and the material. A game has few phases, and never returns to one.
    #[inline(always)]
    pub fn phase(&self) -> u64 {
        let mix = |a: u64, b: u64| {
            let product =
                u128::from(a ^ 0x2d35_8dcc_aa6c_78a5) * u128::from(b ^ 0x8bb8_4b93_962e_acc9);
            product as u64 ^ (product >> 64) as u64
        };
        let [white, black] = self.pawns();
        mix(mix(white, black), self.material)
    }

    /// Whether the pieces, the turn and the right to castle are the same.
    #[inline]
    pub fn is_like(&self, other: &Board) -> bool {
        self.side == other.side
            && self.pieces[..6] == other.pieces[..6]
            && self.pieces[8..14] == other.pieces[8..14]
            && self.castling_rooks() == other.castling_rooks()
    }

    /// The square that a pawn has just passed, whether or not it can be taken there.
    pub fn passed_square(&self) -> Option<Square> {
        Square::from_index(usize::from(self.double_step ^ 8)).filter(|_| self.double_step != 0)
    }

    fn castling_rooks(&self) -> u64 {
        let rights = |(rooks, king): (u64, u64)| if king & self.touched == 0 { rooks } else { 0 };
        (rights(self.castling[0]) | rights(self.castling[1])) & !self.touched
    }

    /// Starts the moves of a game from `position`.
    pub fn begin(position: &Position, moves: &mut Vec<u8>) -> Board {
        if *position == INITIAL.0 {
            return INITIAL.1.clone();
        }
        let fen = position.fen();
        moves.extend([SET_UP, fen.len() as u8]);
        moves.extend(fen.bytes());
        Board::new(position)
    }

    /// Plays a legal move, and adds it to `moves`.
    #[inline(always)]
    pub fn record(&mut self, mv: Move, moves: &mut Vec<u8>) {
        let (from, to) = (mv.from().index() as u8, mv.to().index() as u8);
        let number = self.numbers[usize::from(from)];
        let step = (to & 0o70).wrapping_sub(from & 0o70) & 0o70 | to.wrapping_sub(from) & 7;
        let code = TABLES.1[self.kind_of(number) & 7][usize::from(step)];
        if code != ESCAPE && mv.code() < 1 << 12 {
            moves.push(number << 4 | code);
            self.step(number, from, to);
        } else {
            moves.push(ESCAPE);
            moves.extend(mv.code().to_le_bytes());
            self.play(mv);
        }
    }

    /// The number, origin and destination of the piece that a byte moves.
    #[inline(always)]
    fn decode(&self, byte: u8) -> (u8, u8, u8) {
        let number = (self.side | byte >> 4) & 31;
        let from = self.squares[usize::from(number)] & 63;
        let step = TABLES.0[self.kind_of(number) & 7][usize::from(byte & 15)];
        (number, from, from.wrapping_add(step & 0o70) & 0o70 | from.wrapping_add(step) & 7)
    }

    #[inline(always)]
    fn step(&mut self, number: u8, from: u8, to: u8) {
        let kind = self.kind_of(number);
        self.capture(to);
        self.lift(from, kind);
        self.put(number, kind as u8, to);
        self.touched |= 1 << from | 1 << to;
        self.double_step = if kind & 7 == 0 && from ^ to == 16 { to } else { 0 };
        self.side ^= 16;
    }

    /// Plays a move of any kind.
    fn play(&mut self, mv: Move) {
        let (from, to) = (mv.from().index() as u8, mv.to().index() as u8);
        let number = self.numbers[usize::from(from)];
        let kind = self.kind_of(number);
        if mv.is_null() {
            (self.side, self.double_step) = (self.side ^ 16, 0);
        } else if let Some(rook_to) = mv.rook_destination() {
            let rook = self.numbers[usize::from(to)];
            self.lift(to, self.kind_of(rook));
            self.lift(from, kind);
            self.put(rook, self.kind_of(rook) as u8, rook_to.index() as u8);
            self.put(number, kind as u8, mv.king_destination().index() as u8);
            self.touched |= 1 << from;
            (self.side, self.double_step) = (self.side ^ 16, 0);
        } else {
            self.step(number, from, to);
            if mv.is_en_passant() {
                self.capture(to ^ 8);
                self.numbers[usize::from(to ^ 8)] = NOBODY;
            } else if let Some(role) = mv.promotion() {
                let promoted = kind & 8 | role.index();
                self.lift(to, kind);
                self.put(number, promoted as u8, to);
                self.material = self.material.wrapping_sub(unit(kind)).wrapping_add(unit(promoted));
            }
        }
    }

    #[inline(always)]
    fn kind_of(&self, number: u8) -> usize {
        usize::from(self.kinds[usize::from(number & 63)] & 15)
    }

    /// Takes whatever is on a square off the count. Whether anything is cannot be predicted, so
    /// this does not branch on it.
    #[inline(always)]
    fn capture(&mut self, square: u8) {
        let victim = self.kind_of(self.numbers[usize::from(square & 63)]);
        self.pieces[victim] ^= 1 << (square & 63);
        self.material = self.material.wrapping_sub(unit(victim));
        self.men = self.men.wrapping_sub(u8::from(victim != usize::from(NOTHING)));
    }

    #[inline(always)]
    fn lift(&mut self, square: u8, kind: usize) {
        self.pieces[kind & 15] ^= 1 << (square & 63);
        self.numbers[usize::from(square & 63)] = NOBODY;
    }

    #[inline(always)]
    fn put(&mut self, number: u8, kind: u8, square: u8) {
        self.pieces[usize::from(kind & 15)] ^= 1 << (square & 63);
        self.numbers[usize::from(square & 63)] = number;
        self.squares[usize::from(number & 31)] = square;
        self.kinds[usize::from(number & 31)] = kind;
    }
}

/// What one piece of a kind adds to [`Board::material`].
#[inline(always)]
pub(crate) const fn unit(kind: usize) -> u64 {
    1 << (4 * kind) & !(1 << (4 * NOTHING))
}

/// A game being played through. As an iterator, it gives the moves.
pub(crate) struct Replay<'a> {
    pub board: Board,
    /// The bytes of the moves to come.
    pub rest: &'a [u8],
}

impl<'a> Replay<'a> {
    #[inline(always)]
    pub fn new(moves: &'a [u8]) -> Replay<'a> {
        match moves {
            [SET_UP, ..] => {
                let (start, rest) = split_start(moves);
                Replay { board: Board::new(&start), rest }
            }
            _ => Replay { board: INITIAL.1.clone(), rest: moves },
        }
    }
}

impl Iterator for Replay<'_> {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        let (&byte, rest) = self.rest.split_first()?;
        if byte == ESCAPE {
            let (code, rest) = rest.split_first_chunk()?;
            let mv = Move::from_code(u16::from_le_bytes(*code));
            self.board.play(mv);
            self.rest = rest;
            return Some(mv);
        }
        let (number, from, to) = self.board.decode(byte);
        self.board.step(number, from, to);
        self.rest = rest;
        Some(Move::from_code(u16::from(from) | u16::from(to) << 6))
    }
}

/// Where a game starts, and the bytes of its moves.
pub(crate) fn split_start(moves: &[u8]) -> (Position, &[u8]) {
    let [SET_UP, len, rest @ ..] = moves else { return (INITIAL.0, moves) };
    let set_up = rest
        .split_at_checked(usize::from(*len))
        .and_then(|(fen, rest)| Some((Position::from_fen(str::from_utf8(fen).ok()?).ok()?, rest)));
    set_up.unwrap_or((INITIAL.0, &[]))
}
