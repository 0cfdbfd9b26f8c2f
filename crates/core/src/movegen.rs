//! The one legal move generator, which lists, searches and perft all use.

use crate::castling::back_rank;
use crate::{Bitboard, Color, File, Move, MoveList, Position, Rank, Role, Square, attacks};

/// Which of the legal moves to generate.
///
/// ```
/// use tabiya_core::{MoveKind, Position};
///
/// let position = Position::from_fen("4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1")?;
/// let mut captures = Vec::new();
/// position.for_each_move(MoveKind::Noisy, |mv| captures.push(position.san(mv)));
/// assert_eq!(captures, ["exd5"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    /// Every move.
    All,
    /// Captures and promotions.
    Noisy,
    /// All but captures and promotions.
    Quiet,
}

/// Takes moves in sets, so that one who only counts them never looks at a single move.
pub(crate) trait Visitor {
    /// One move by a piece of this role.
    fn single(&mut self, role: Role, mv: Move);

    /// The moves of one piece that is not a pawn.
    #[inline(always)]
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) {
        for to in targets {
            self.single(role, Move::normal(from, to));
        }
    }

    /// Pawn moves that each add `step` to their square's index.
    #[inline(always)]
    fn pawns(&mut self, step: i8, targets: Bitboard) {
        for to in targets {
            self.single(Role::Pawn, Move::normal(to.shifted(-step), to));
        }
    }

    /// The same onto the last rank, where each target makes four moves.
    #[inline(always)]
    fn promotions(&mut self, step: i8, targets: Bitboard) {
        for to in targets {
            for role in Role::PROMOTIONS {
                self.single(Role::Pawn, Move::promoting(to.shifted(-step), to, role));
            }
        }
    }
}

impl<F: FnMut(Move)> Visitor for F {
    #[inline(always)]
    fn single(&mut self, _: Role, mv: Move) {
        self(mv);
    }
}

impl Position {
    /// Every legal move.
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::default();
        self.for_each_move(MoveKind::All, |mv| moves.push(mv));
        moves
    }

    /// Calls `visit` with each legal move of a kind. It is always inlined, so that it runs with
    /// whatever CPU features the caller has enabled.
    #[inline(always)]
    pub fn for_each_move(&self, kind: MoveKind, mut visit: impl FnMut(Move)) {
        match self.turn() {
            Color::White => self.generate(Color::White, kind, &mut visit),
            Color::Black => self.generate(Color::Black, kind, &mut visit),
        }
    }

    /// `us` is the side to move. Given as a constant, it turns every pawn step into one too.
    #[inline(always)]
    pub(crate) fn generate(&self, us: Color, kind: MoveKind, visitor: &mut impl Visitor) {
        let king = self.king(us);
        let wanted = match kind {
            MoveKind::All => !self.by_color(us),
            MoveKind::Noisy => self.by_color(!us),
            MoveKind::Quiet => !self.occupied(),
        };
        let answers = self.answers_to_check(king);
        self.pawn_moves(us, kind, answers, visitor);
        self.piece_moves(us, wanted & answers, visitor);
        self.king_moves(us, kind, wanted, visitor);
    }

    #[inline(always)]
    fn king_moves(&self, us: Color, kind: MoveKind, wanted: Bitboard, visitor: &mut impl Visitor) {
        let king = self.king(us);
        let steps = attacks::king(king) & wanted;
        let rooks = if kind == MoveKind::Noisy { Bitboard::EMPTY } else { self.castling_rooks() };
        let (mut clear, mut asked) = (Bitboard::EMPTY, steps);
        for rook in rooks & back_rank(us) {
            if let Some(path) = self.castling_path(us, rook) {
                (clear, asked) = (clear | rook, asked | path);
            }
        }
        let safe = self.safe_for_king(us, asked);
        visitor.piece(Role::King, king, steps & safe);
        for rook in clear {
            let castle = Move::castling(king, rook);
            let to = castle.king_destination();
            if ((attacks::between(king, to) | to) & !safe).is_empty() {
                visitor.single(Role::King, castle);
            }
        }
    }

    /// Where a piece other than the king may go without leaving a check unanswered.
    #[inline(always)]
    pub(crate) fn answers_to_check(&self, king: Square) -> Bitboard {
        match self.checkers().first() {
            None => Bitboard::ALL,
            Some(_) if self.checkers().has_several() => Bitboard::EMPTY,
            Some(checker) => attacks::between(king, checker) | checker,
        }
    }

    #[inline(always)]
    fn pawn_moves(&self, us: Color, kind: MoveKind, allowed: Bitboard, visitor: &mut impl Visitor) {
        let up = attacks::forward(us);
        let (west, east) = (up - 1, up + 1);
        let empty = !self.occupied();
        let victims = self.by_color(!us) & allowed;
        let last_rank = Bitboard::from(back_rank(!us));

        let pushed = self.pawns_free_to_step(us, up).shifted(up) & empty;
        let jumped = (pushed & Rank::Third.relative_to(us)).shifted(up) & empty & allowed;
        let pushed = pushed & allowed;
        let westward = (self.pawns_free_to_step(us, west) & !Bitboard::from(File::A)).shifted(west);
        let eastward = (self.pawns_free_to_step(us, east) & !Bitboard::from(File::H)).shifted(east);
        let (westward, eastward) = (westward & victims, eastward & victims);

        if kind != MoveKind::Noisy {
            visitor.pawns(up, pushed & !last_rank);
            visitor.pawns(2 * up, jumped);
        }
        if kind == MoveKind::Quiet {
            return;
        }
        visitor.pawns(west, westward & !last_rank);
        visitor.pawns(east, eastward & !last_rank);
        if !((pushed | westward | eastward) & last_rank).is_empty() {
            for (step, targets) in [(up, pushed), (west, westward), (east, eastward)] {
                visitor.promotions(step, targets & last_rank);
            }
        }
        if let Some(to) = self.en_passant() {
            for from in self.en_passant_capturers(us, to) {
                visitor.single(Role::Pawn, Move::en_passant(from, to));
            }
        }
    }

    /// The pawns that are not pinned, or pinned along the line of this step.
    #[inline(always)]
    fn pawns_free_to_step(&self, us: Color, step: i8) -> Bitboard {
        self.pieces(us, Role::Pawn) & (!self.pinned() | attacks::line_of_step(self.king(us), step))
    }

    #[inline(always)]
    fn piece_moves(&self, us: Color, allowed: Bitboard, visitor: &mut impl Visitor) {
        let occupied = self.occupied();
        let free = self.by_color(us) & !self.pinned();
        for from in free & self.by_role(Role::Knight) {
            visitor.piece(Role::Knight, from, attacks::knight(from) & allowed);
        }
        for from in free & self.by_role(Role::Bishop) {
            visitor.piece(Role::Bishop, from, attacks::bishop(from, occupied) & allowed);
        }
        for from in free & self.by_role(Role::Rook) {
            visitor.piece(Role::Rook, from, attacks::rook(from, occupied) & allowed);
        }
        for from in free & self.by_role(Role::Queen) {
            visitor.piece(Role::Queen, from, attacks::queen(from, occupied) & allowed);
        }
        let king = self.king(us);
        let along_their_pin = attacks::bishop_rays(king) & self.diagonal_sliders()
            | attacks::rook_rays(king) & self.straight_sliders();
        for from in self.pinned() & along_their_pin {
            let targets = attacks::queen(from, occupied) & attacks::line(king, from);
            visitor.piece(self.role_at(from).unwrap_or(Role::Queen), from, targets & allowed);
        }
    }

    /// Those of `squares` that the other side would not attack with our king on them.
    #[inline(always)]
    pub(crate) fn safe_for_king(&self, us: Color, squares: Bitboard) -> Bitboard {
        let (king, theirs) = (self.king(us), self.by_color(!us));
        let occupied = self.occupied() ^ king;
        // A sheltered king has fewer squares to ask about than the other side has pieces.
        if !squares.without_first().has_several() {
            let mut safe = squares;
            for square in squares {
                safe ^=
                    Bitboard(u64::from(self.is_attacked(square, !us, occupied)) << square.index());
            }
            return safe;
        }
        let mut attacked =
            attacks::pawns(!us, self.pieces(!us, Role::Pawn)) | attacks::king(self.king(!us));
        for from in theirs & self.by_role(Role::Knight) {
            attacked |= attacks::knight(from);
        }
        for from in theirs & self.diagonal_sliders() {
            attacked |= attacks::bishop(from, occupied);
        }
        for from in theirs & self.straight_sliders() {
            attacked |= attacks::rook(from, occupied);
        }
        squares & !attacked
    }
}
