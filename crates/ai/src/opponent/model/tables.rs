//! The model's inputs. Each table is a grid of yes-or-no features, and each feature is one row of
//! the network. Any change here needs a newly trained network.

use arrayvec::ArrayVec;

/// The rows of the features that hold.
#[derive(Default)]
pub struct Features(ArrayVec<u16, 96>);

impl Features {
    /// The network's row for each feature.
    pub fn rows(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|&row| row.into())
    }

    /// Adds a cell of `table`. An index past the end of its axis counts as the last.
    #[inline(always)]
    pub(super) fn add<const N: usize>(&mut self, table: Table<N>, cell: [usize; N]) {
        let axes = table.shape.into_iter().zip(cell);
        let offset = axes.fold(0, |offset, (size, index)| offset * size + index.min(size - 1));
        // No move has this many features, but a freak position loses some rather than panic.
        let _ = self.0.try_push((table.start + offset) as u16);
    }
}

#[derive(Clone, Copy)]
pub(super) struct Table<const N: usize> {
    start: usize,
    shape: [usize; N],
}

/// Lays the tables out one after another.
macro_rules! tables {
    ($start:expr;) => {
        pub(super) const FEATURES: usize = $start;
    };
    ($start:expr; $(#[$doc:meta])* $name:ident [$($axis:expr),+]; $($rest:tt)*) => {
        $(#[$doc])*
        pub(super) const $name: Table<{ [$($axis),+].len() }> =
            Table { start: $start, shape: [$($axis),+] };
        tables!($name.start + 1 $(* $axis)+; $($rest)*);
    };
}

const FLAG: usize = 2;
const ROLE: usize = 6;
const ROLE_OR_NONE: usize = 7;
const SQUARE: usize = 64;
/// Opening, middlegame or ending.
const STAGE: usize = 3;
/// Pawns that stand to be won: 0, 1, 2, 3, up to 5, or more.
const STAKE: usize = 6;
/// A move loses material, is even, or wins material.
const OUTCOME: usize = 3;
pub(super) const OPENING_BUCKETS: usize = 1021;

tables! { 0;
    // The position, shared by all its moves.
    PACE [5];
    /// Whether the piece is the opponent's, what it is, and where.
    PIECE [FLAG, ROLE, SQUARE];
    /// Our pieces and theirs, pawns and kings aside.
    FORCES [6, 6];
    BALANCE [13];
    /// In check, what we stand to win, and what we stand to lose.
    TENSION [FLAG, STAKE, STAKE];
    /// Which step back, the piece that moved, and what it took.
    RECENT [2, ROLE, ROLE];
    RECENT_SQUARE [2, SQUARE];
    /// Whether we may still castle, and they.
    CASTLING [FLAG, FLAG];
    /// The best move's score at a glance.
    PROSPECTS [15];
    /// Its lead over the next, and whether mate is threatened.
    URGENCY [6, FLAG];

    // The move's geometry.
    FROM [FLAG, ROLE, SQUARE];
    TO [STAGE, ROLE, SQUARE];
    /// Whether it captures, then files crossed and ranks gained.
    STRIDE [FLAG, ROLE, 5, 11];
    /// Short castling, long castling, en passant, queening, or another promotion.
    SPECIAL [5];
    /// A hash of the move and the board, while most pieces are at home.
    OPENING [OPENING_BUCKETS];
    /// Files and ranks from the enemy king.
    NEAR_THEIR_KING [ROLE, 5, 9];
    /// Whether it moves away, stays level or comes closer, to their king and to ours.
    APPROACH [FLAG, ROLE, 3, 3];
    NEAR_OUR_KING [ROLE, 5];
    /// For each piece next to the square reached: files and ranks from it, whose it is, and what.
    NEIGHBOUR [ROLE, 2, 3, FLAG, ROLE];

    // Material.
    CAPTURE [ROLE, ROLE, OUTCOME];
    /// The exchange's value, and how far it falls short of the best capture.
    EXCHANGE [13, STAKE];
    /// The cheapest attacker and the number of defenders, of the square left and the one reached.
    LEAVES [ROLE, ROLE_OR_NONE, 3];
    ARRIVES [ROLE, ROLE_OR_NONE, 3, FLAG];
    /// What we stand to lose before and after, and whether the piece itself was in danger.
    DANGER [STAKE, STAKE, FLAG];
    /// The best capture left to the opponent: whether it is new, the victim, and the attacker.
    EXPOSES [3, ROLE, ROLE_OR_NONE];
    /// What we newly threaten to win, how many pieces, and whether by discovery.
    THREAT [STAKE, 3, FLAG, FLAG];
    /// For each enemy piece attacked: the attacker, the victim, and whether it is defended.
    ATTACKS [ROLE, ROLE, FLAG, FLAG];
    /// For each attacked piece of ours that it newly defends: whether that was in danger.
    DEFENDS [ROLE, ROLE, FLAG];
    /// A pin, a skewer or a battery: whether the front piece is ours, it, and the enemy behind it.
    LINES_UP [FLAG, ROLE, ROLE];

    // The kings.
    /// The piece, whether the check is discovered, its outcome, and the number of answers.
    CHECK [ROLE, FLAG, OUTCOME, 4];
    /// Mate, by the piece and the length of its move.
    MATE [ROLE, 4];
    /// The enemy king's free squares before and after, and whether it has pieces left.
    CONFINES [FLAG, 6, 6];
    /// Attacked squares around a king before and after: theirs, then ours.
    SIEGE [FLAG, 5, 5];

    // Positional play.
    /// The change in the hand-written evaluation.
    GAIN [FLAG, 17];
    /// The piece's safe squares before and after.
    MOBILITY [ROLE, 6, 6];
    /// A pawn's rank, and whether it is passed and supported.
    PAWN [FLAG, 8, FLAG, FLAG];
    /// Whose pawns stand on the file reached, and on the file left.
    FILE [ROLE, 4, 4];
    /// What stands just ahead of the square reached: ours or theirs, and its role.
    BLOCKS [ROLE, FLAG, ROLE];
    /// The change in the number of squares that we attack.
    SPACE [11];
    /// To the nearest enemy pawn, then passed pawn: whether the king moves, how far, and if nearer.
    HUNTS [FLAG, FLAG, 5, 3];

    // Attention.
    /// For each recent move, the distances from its square to the squares left and reached.
    NEAR_STEP [4, 6, 6];
    /// For each recent move, a way in which this one follows from it, and whether it captures.
    FOLLOWS [4, 8, FLAG, OUTCOME];
    /// The last piece moved and what it took, when this move takes it.
    TAKES_LAST [ROLE, ROLE, OUTCOME];

    // The engine's glance. The first flag of each is whether the move captures.
    /// How far its settled score falls short of the best move's.
    SHORTFALL [FLAG, STAGE, 16];
    /// How many moves score better.
    RANK [FLAG, 9];
    /// The change in the score, if nothing were taken in reply.
    LOOKS [FLAG, 17];
    /// How much of that score the captures take away.
    REFUTED [FLAG, 11];
    /// The settled score itself.
    RESULT [9];
    /// Whether it allows a mate in one, and threatens one.
    MATE_IN_ONE [FLAG, FLAG, OUTCOME];
}
