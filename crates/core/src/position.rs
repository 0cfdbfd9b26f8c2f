//! A valid position, and playing a move in it.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::castling::back_rank;
use crate::{Bitboard, Color, Move, Piece, Role, Setup, Square, attacks, zobrist};

/// A position that play can go on from: one king a side, and the side that has just moved is not
/// in check. It knows nothing of earlier positions.
///
/// ```
/// use tabiya_core::Position;
///
/// let start = Position::initial();
/// let next = start.play(start.parse_uci("e2e4")?)?;
/// assert_eq!(next.fen(), "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Position {
    by_role: [Bitboard; 6],
    by_color: [Bitboard; 2],
    roles: [Option<Role>; 64],
    castling: Bitboard,
    checkers: Bitboard,
    pinned: Bitboard,
    hash: u64,
    halfmove_clock: u32,
    fullmove_number: u32,
    en_passant: Option<Square>,
    turn: Color,
}

/// The position does not allow the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not legal here")]
#[non_exhaustive]
pub struct IllegalMove(pub Move);

impl Position {
    /// The side to move.
    #[inline]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The piece on a square.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = Color::from_white(self.by_color(Color::White).contains(square));
        Some(Piece::new(color, self.role_at(square)?))
    }

    /// The role of the piece on a square.
    #[inline]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        self.roles[square.index()]
    }

    /// The pieces of one colour and role.
    #[inline]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_color(color) & self.by_role(role)
    }

    /// The pieces of one colour.
    #[inline]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    /// The pieces of one role, in both colours.
    #[inline]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.by_role[role.index()]
    }

    /// All pieces.
    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    /// The sum of one side's [`Role::value`]s, in pawns.
    #[inline]
    pub fn material(&self, color: Color) -> i32 {
        Role::ALL.into_iter().map(|role| role.value() * self.pieces(color, role).len() as i32).sum()
    }

    /// Where a side's king stands.
    #[inline]
    pub fn king(&self, color: Color) -> Square {
        Square::wrapping(self.pieces(color, Role::King).0.trailing_zeros() as usize)
    }

    /// The rooks that still have the right to castle.
    #[inline]
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling
    }

    /// The square behind a pawn that can legally be captured en passant.
    #[inline]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// The half-moves since the last capture or pawn move.
    #[inline]
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// The number of the move, which starts at 1 and grows after Black's.
    #[inline]
    pub fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    /// A Zobrist hash of all that the repetition rules compare: pieces, turn, castling rights and
    /// a legal capture en passant.
    #[inline]
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// The pieces that give check.
    #[inline]
    pub fn checkers(&self) -> Bitboard {
        self.checkers
    }

    /// Whether the side to move is in check.
    #[inline]
    pub fn is_check(&self) -> bool {
        !self.checkers.is_empty()
    }

    /// The pieces of the side to move that are pinned to their king.
    #[inline]
    pub fn pinned(&self) -> Bitboard {
        self.pinned
    }

    /// The pieces of both colours that attack a square, if only `occupied` blocks the way.
    #[inline]
    pub fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::pawn(Color::White, square) & self.pieces(Color::Black, Role::Pawn)
            | attacks::pawn(Color::Black, square) & self.pieces(Color::White, Role::Pawn)
            | attacks::knight(square) & self.by_role(Role::Knight)
            | attacks::king(square) & self.by_role(Role::King)
            | attacks::bishop(square, occupied) & self.diagonal_sliders()
            | attacks::rook(square, occupied) & self.straight_sliders()
    }

    /// What a legal move captures.
    #[inline]
    pub fn captured(&self, mv: Move) -> Option<Role> {
        if mv.is_en_passant() {
            Some(Role::Pawn)
        } else if mv.is_castle() || mv.is_null() {
            None
        } else {
            self.role_at(mv.to())
        }
    }

    /// The position after a move.
    #[inline]
    pub fn play(&self, mv: Move) -> Result<Position, IllegalMove> {
        if self.is_legal(mv) { Ok(self.play_unchecked(mv)) } else { Err(IllegalMove(mv)) }
    }

    /// The position after a move that is known to be legal, or after [`Move::NULL`] out of check.
    /// Any other move gives a meaningless position.
    #[inline(always)]
    pub fn play_unchecked(&self, mv: Move) -> Position {
        match self.role_at(mv.from()) {
            Some(role) if !mv.is_null() => self.play_as(self.turn, role, mv),
            _ => self.pass().unwrap_or(*self),
        }
    }

    /// The hash after a legal move, unless that promotes or has to do with castling or en passant.
    /// It is for fetching a table's entry from memory before the move is played.
    #[doc(hidden)]
    #[inline(always)]
    pub fn likely_hash_after(&self, mv: Move) -> u64 {
        let key = |color, on: Square, square| {
            self.role_at(on).map_or(0, |role| zobrist::piece(color, role, square))
        };
        let (from, to) = (mv.from(), mv.to());
        let moved = key(self.turn, from, from) ^ key(self.turn, from, to);
        self.hash ^ zobrist::BLACK_TO_MOVE ^ moved ^ key(!self.turn, to, to)
    }

    /// The position with the other side to move; `None` in check.
    #[inline]
    pub fn pass(&self) -> Option<Position> {
        (!self.is_check()).then(|| {
            let mut next = self.handed_over(self.turn);
            next.find_checks_and_pins(!self.turn);
            next
        })
    }

    /// Plays a legal move of `us`, the side to move.
    #[inline(always)]
    fn play_as(&self, us: Color, role: Role, mv: Move) -> Position {
        let mut next = self.handed_over(us);
        next.move_pieces(self, us, role, mv, Position::record);
        next.hash ^= zobrist::castling(self.castling ^ next.castling);
        next.hash ^= zobrist::en_passant(next.en_passant);
        if role == Role::Pawn || self.captured(mv).is_some() {
            next.halfmove_clock = 0;
        }
        next
    }

    /// Changes `self`, a copy of `before`, in all that generating moves depends on, and tells
    /// `record` of each piece that leaves or enters a square.
    #[inline(always)]
    pub(crate) fn move_pieces(
        &mut self,
        before: &Position,
        us: Color,
        role: Role,
        mv: Move,
        record: impl Fn(&mut Position, Piece, Square, bool),
    ) {
        let toggle = |position: &mut Position, color: Color, role: Role, square, enters| {
            position.by_role[role.index()] ^= square;
            position.by_color[color.index()] ^= square;
            record(position, Piece::new(color, role), square, enters);
        };
        let (from, to) = (mv.from(), mv.to());
        self.en_passant = None;
        toggle(self, us, role, from, false);
        if let Some(rook_to) = mv.rook_destination() {
            toggle(self, us, Role::Rook, to, false);
            toggle(self, us, Role::Rook, rook_to, true);
            toggle(self, us, Role::King, mv.king_destination(), true);
        } else {
            if let Some(victim) = before.role_at(to) {
                toggle(self, !us, victim, to, false);
            }
            toggle(self, us, mv.promotion().unwrap_or(role), to, true);
        }
        let home = if role == Role::King { back_rank(us).into() } else { Bitboard::from(from) };
        self.castling &= !(home | to);
        if role == Role::Pawn {
            let behind = to.shifted(-attacks::forward(us));
            if mv.is_en_passant() {
                toggle(self, !us, Role::Pawn, behind, false);
            } else if from.index() ^ to.index() == 16 {
                self.offer_en_passant(!us, behind);
            }
        }
        self.find_checks_and_pins(!us);
    }

    /// A copy in which the turn of `us` is over, with no piece moved yet.
    #[inline(always)]
    fn handed_over(&self, us: Color) -> Position {
        Position {
            turn: !us,
            en_passant: None,
            hash: self.hash ^ zobrist::BLACK_TO_MOVE ^ zobrist::en_passant(self.en_passant),
            halfmove_clock: self.halfmove_clock.saturating_add(1),
            fullmove_number: self.fullmove_number.saturating_add(us.index() as u32),
            ..*self
        }
    }

    /// Keeps the hash and the roles by square in step with the bitboards.
    #[inline(always)]
    fn record(&mut self, piece: Piece, square: Square, enters: bool) {
        self.hash ^= zobrist::piece(piece.color, piece.role, square);
        self.roles[square.index()] = enters.then_some(piece.role);
    }

    /// Records the square only if the capture is legal, so that equal positions have equal hashes.
    #[inline(always)]
    fn offer_en_passant(&mut self, capturer: Color, square: Square) {
        if !self.en_passant_capturers(capturer, square).is_empty() {
            self.en_passant = Some(square);
        }
    }

    #[inline(always)]
    fn find_checks_and_pins(&mut self, us: Color) {
        let (king, theirs) = (self.king(us), self.by_color(!us));
        let leapers = attacks::pawn(us, king) & self.by_role(Role::Pawn)
            | attacks::knight(king) & self.by_role(Role::Knight);
        let aligned = attacks::bishop_rays(king) & self.diagonal_sliders()
            | attacks::rook_rays(king) & self.straight_sliders();
        let (mut checkers, mut pinned) = (leapers & theirs, Bitboard::EMPTY);
        for slider in aligned & theirs {
            let blockers = attacks::between(king, slider) & self.occupied();
            if blockers.is_empty() {
                checkers |= slider;
            } else if !blockers.has_several() {
                pinned |= blockers;
            }
        }
        self.checkers = checkers;
        self.pinned = pinned & !theirs;
    }

    #[inline]
    pub(crate) fn diagonal_sliders(&self) -> Bitboard {
        self.by_role(Role::Bishop) | self.by_role(Role::Queen)
    }

    #[inline]
    pub(crate) fn straight_sliders(&self) -> Bitboard {
        self.by_role(Role::Rook) | self.by_role(Role::Queen)
    }

    /// Takes a set-up as it is. Only [`Setup::position`] may let the result out.
    pub(crate) fn unvalidated(setup: &Setup) -> Position {
        let turn_key = if setup.turn == Color::Black { zobrist::BLACK_TO_MOVE } else { 0 };
        let mut position = Position {
            by_role: [Bitboard::EMPTY; 6],
            by_color: [Bitboard::EMPTY; 2],
            roles: [None; 64],
            castling: setup.castling,
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            hash: turn_key ^ zobrist::castling(setup.castling),
            halfmove_clock: setup.halfmove_clock,
            fullmove_number: setup.fullmove_number.max(1),
            en_passant: None,
            turn: setup.turn,
        };
        for (square, piece) in Square::ALL.into_iter().zip(setup.board) {
            if let Some(piece) = piece {
                position.by_role[piece.role.index()] |= square;
                position.by_color[piece.color.index()] |= square;
                position.record(piece, square, true);
            }
        }
        if let Some(square) = setup.en_passant {
            position.offer_en_passant(setup.turn, square);
        }
        position.hash ^= zobrist::en_passant(position.en_passant);
        position.find_checks_and_pins(setup.turn);
        position
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Position").field(&self.fen()).finish()
    }
}
