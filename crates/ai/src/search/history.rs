//! What the search has learnt about which moves tend to be good.

use tabiya_core::{Bitboard, Color, Move, Position, Role, attacks};

use super::cache::blank;
use super::correction::mix;

const PAWN_STRUCTURES: usize = 256;

/// A running score that drifts towards `LIMIT` or `-LIMIT`, more slowly the nearer it gets.
#[derive(Clone, Copy, Default)]
pub struct Tally<const LIMIT: i32>(i16);

impl<const LIMIT: i32> Tally<LIMIT> {
    pub fn get(self) -> i32 {
        self.0.into()
    }

    pub fn add(&mut self, bonus: i32) {
        self.0 = (self.get() + bonus - self.get() * bonus.abs() / LIMIT) as i16;
    }
}

/// A move told by its piece and destination, or no move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PieceTo(u16);

impl PieceTo {
    pub const NONE: PieceTo = PieceTo(12 * 64);
    pub const COUNT: usize = 12 * 64 + 1;

    #[inline]
    pub fn of(position: &Position, mv: Move) -> PieceTo {
        let role = position.role_at(mv.from()).unwrap_or(Role::Pawn);
        PieceTo(((position.turn().index() * 6 + role.index()) * 64 + mv.to().index()) as u16)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A quiet move told by its side, its two squares, and whether those are attacked.
#[derive(Clone, Copy)]
pub struct Butterfly(u16);

/// The circumstances that a quiet move is judged by.
#[derive(Clone, Copy)]
pub struct Context {
    /// The squares that the other side attacks.
    threats: Bitboard,
    /// For each role, those that a lesser piece attacks.
    lesser: [Bitboard; 6],
    /// Where a pawn, a knight, a bishop, a rook and a queen would give check.
    checks: [Bitboard; 6],
    /// The moves one, two and four plies ago.
    earlier: [PieceTo; 3],
    /// A hash of the pawns.
    structure: u8,
}

impl Context {
    pub const NONE: Context = Context {
        threats: Bitboard::EMPTY,
        lesser: [Bitboard::EMPTY; 6],
        checks: [Bitboard::EMPTY; 6],
        earlier: [PieceTo::NONE; 3],
        structure: 0,
    };

    pub fn new(position: &Position, earlier: [PieceTo; 3]) -> Context {
        let (them, occupied) = (!position.turn(), position.occupied());
        let theirs = |role| position.pieces(them, role);
        let by_pawns = attacks::pawns(them, theirs(Role::Pawn));
        let mut by_minors = by_pawns;
        for from in theirs(Role::Knight) {
            by_minors |= attacks::knight(from);
        }
        for from in theirs(Role::Bishop) {
            by_minors |= attacks::bishop(from, occupied);
        }
        let mut by_rooks = by_minors;
        for from in theirs(Role::Rook) {
            by_rooks |= attacks::rook(from, occupied);
        }
        let mut threats = by_rooks | attacks::king(position.king(them));
        for from in theirs(Role::Queen) {
            threats |= attacks::queen(from, occupied);
        }
        let lesser = [Bitboard::EMPTY, by_pawns, by_pawns, by_minors, by_rooks, Bitboard::EMPTY];
        let king = position.king(them);
        let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        let checks = [
            attacks::pawn(them, king),
            attacks::knight(king),
            diagonal,
            straight,
            diagonal | straight,
            Bitboard::EMPTY,
        ];
        let [white, black] = Color::ALL.map(|color| position.pieces(color, Role::Pawn));
        Context { threats, lesser, checks, earlier, structure: mix(white, black) as u8 }
    }

    /// Whether the moving piece itself gives check.
    #[inline]
    pub fn gives_check(&self, position: &Position, mv: Move) -> bool {
        position.role_at(mv.from()).is_some_and(|role| self.checks[role.index()].contains(mv.to()))
    }

    /// 1 for a move out of a lesser piece's attack, and -1 for a move into one.
    #[inline]
    pub fn escapes(&self, position: &Position, mv: Move) -> i32 {
        let lesser = self.lesser[position.role_at(mv.from()).unwrap_or(Role::Pawn).index()];
        i32::from(lesser.contains(mv.from())) - i32::from(lesser.contains(mv.to()))
    }

    #[inline]
    pub fn butterfly(&self, position: &Position, mv: Move) -> Butterfly {
        let threatened = |square| usize::from(self.threats.contains(square));
        let table = position.turn().index() * 4 + threatened(mv.from()) * 2 + threatened(mv.to());
        Butterfly(((table * 64 + mv.from().index()) * 64 + mv.to().index()) as u16)
    }
}

type Score = Tally<16_384>;

pub struct History {
    butterfly: Box<[Score; 8 * 64 * 64]>,
    /// Quiet moves by an earlier move and their own piece and destination.
    continuation: Box<[[Score; PieceTo::COUNT]; PieceTo::COUNT]>,
    /// Quiet moves by the pawn structure and their piece and destination.
    structure: Box<[[Score; PieceTo::COUNT]; PAWN_STRUCTURES]>,
    /// Noisy moves by piece, destination and victim.
    capture: Box<[[Score; 6]; PieceTo::COUNT]>,
}

impl History {
    pub fn new() -> History {
        let zero = Score::default();
        History {
            butterfly: blank(zero),
            continuation: blank([zero; _]),
            structure: blank([zero; _]),
            capture: blank([zero; _]),
        }
    }

    #[inline]
    pub fn quiet(&self, position: &Position, context: &Context, mv: Move) -> i32 {
        let own = PieceTo::of(position, mv).index();
        let [one, two, four] =
            context.earlier.map(|then| self.continuation[then.index()][own].get());
        let structure = self.structure[usize::from(context.structure)][own].get();
        let butterfly = self.butterfly[usize::from(context.butterfly(position, mv).0)].get();
        butterfly + one + two + (four + structure) / 2
    }

    #[inline]
    pub fn noisy(&self, position: &Position, mv: Move) -> i32 {
        self.capture[PieceTo::of(position, mv).index()][victim(position, mv)].get()
    }

    pub fn reward_quiet(&mut self, position: &Position, context: &Context, mv: Move, bonus: i32) {
        let own = PieceTo::of(position, mv);
        self.reward_butterfly(context.butterfly(position, mv), bonus);
        self.structure[usize::from(context.structure)][own.index()].add(bonus);
        self.reward_continuation(context, own, bonus);
    }

    pub fn reward_butterfly(&mut self, mv: Butterfly, bonus: i32) {
        self.butterfly[usize::from(mv.0)].add(bonus);
    }

    pub fn reward_continuation(&mut self, context: &Context, mv: PieceTo, bonus: i32) {
        for then in context.earlier.into_iter().filter(|&then| then != PieceTo::NONE) {
            self.continuation[then.index()][mv.index()].add(bonus);
        }
    }

    pub fn reward_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        self.capture[PieceTo::of(position, mv).index()][victim(position, mv)].add(bonus);
    }
}

/// Kings are never captured, which leaves their place to promotions that capture nothing.
#[inline]
fn victim(position: &Position, mv: Move) -> usize {
    position.captured(mv).unwrap_or(Role::King).index()
}
