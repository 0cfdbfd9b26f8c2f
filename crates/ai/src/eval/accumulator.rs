//! The hidden layer for each position of a line, updated only when it is needed.
//!
//! All of it is inlined into the caller, where the compiler turns its loops into whichever vector
//! instructions that caller has enabled.

use arrayvec::ArrayVec;
use tabiya_core::{Bitboard, Color, Move, Piece, Position, Role, Square};

use super::network::{self, HIDDEN, INPUTS, Layer, NETWORK, Weights, ZONES};

type Placed = (Piece, Square);

/// How a move changes the board.
#[derive(Clone, Copy)]
struct Change {
    from: Placed,
    to: Placed,
    extra: Extra,
}

#[derive(Clone, Copy)]
enum Extra {
    None,
    Capture(Placed),
    Castle { from: Placed, to: Placed },
}

#[derive(Clone)]
struct Entry {
    layers: [Layer; 2],
    ready: [bool; 2],
    /// What leads here from the entry before; `None` at the start of the line.
    change: Option<Change>,
}

/// The last board that was seen in one way, and its layer.
#[derive(Clone)]
struct Snapshot {
    layer: Layer,
    pieces: [[Bitboard; 6]; 2],
}

pub(super) struct Accumulators {
    entries: Vec<Entry>,
    top: usize,
    /// By [`View::index`].
    snapshots: Vec<Snapshot>,
}

impl Accumulators {
    pub fn new() -> Accumulators {
        let start = Entry { layers: [Layer([0; HIDDEN]); 2], ready: [false; 2], change: None };
        let empty = Snapshot { layer: NETWORK.hidden_bias, pieces: [[Bitboard::EMPTY; 6]; 2] };
        Accumulators { entries: vec![start], top: 0, snapshots: vec![empty; View::COUNT] }
    }

    pub fn reset(&mut self) {
        self.top = 0;
        self.entries[0].ready = [false; 2];
    }

    #[inline]
    pub fn push(&mut self, before: &Position, mv: Move) {
        self.top += 1;
        if self.top == self.entries.len() {
            self.entries.extend_from_within(..1);
        }
        let entry = &mut self.entries[self.top];
        entry.ready = [false; 2];
        entry.change = Change::of(before, mv);
    }

    #[inline]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    /// Runs the network, given a way to sum the squared neurons times each of two sets of weights.
    #[inline(always)]
    pub fn evaluate(
        &mut self,
        position: &Position,
        sums: impl Fn(&Layer, &[Layer; 2]) -> [i32; 2],
    ) -> i32 {
        let sides = [position.turn(), !position.turn()];
        let lead = position.material(sides[0]) - position.material(sides[1]);
        let output = network::output(position.occupied().len(), lead);
        let mut totals = [0_i32; 2];
        for (color, weights) in sides.into_iter().zip(&NETWORK.output_weights[output]) {
            self.update(View::new(color, position.king(color)), position);
            let sums = sums(&self.entries[self.top].layers[color.index()], weights);
            totals = [0, 1].map(|i| totals[i].wrapping_add(sums[i]));
        }
        NETWORK.score(output, totals)
    }

    /// Replays the changes since the last layer that is ready, or starts from a snapshot if there
    /// is none that sees the board in the same way.
    #[inline(always)]
    fn update(&mut self, view: View, position: &Position) {
        let side = view.color.index();
        let mut base = self.top;
        while !self.entries[base].ready[side] {
            if self.entries[base].change.is_none_or(|change| change.alters_view(view.color)) {
                let snapshot = &mut self.snapshots[view.index()];
                view.catch_up(snapshot, position);
                let entry = &mut self.entries[self.top];
                entry.layers[side] = snapshot.layer;
                entry.ready[side] = true;
                return;
            }
            base -= 1;
        }
        for next in base + 1..=self.top {
            if let [.., before, after] = &mut self.entries[..=next]
                && let Some(change) = &after.change
            {
                view.apply(change, &before.layers[side], &mut after.layers[side]);
                after.ready[side] = true;
            }
        }
    }
}

impl Change {
    #[inline]
    fn of(position: &Position, mv: Move) -> Option<Change> {
        let us = position.turn();
        let role = position.role_at(mv.from())?;
        let extra = if let Some(rook_to) = mv.rook_destination() {
            let rook = Piece::new(us, Role::Rook);
            Extra::Castle { from: (rook, mv.to()), to: (rook, rook_to) }
        } else if let Some(victim) = position.captured(mv) {
            let rank = if mv.is_en_passant() { mv.from().rank() } else { mv.to().rank() };
            Extra::Capture((Piece::new(!us, victim), Square::new(mv.to().file(), rank)))
        } else {
            Extra::None
        };
        let arrives = Piece::new(us, mv.promotion().unwrap_or(role));
        let from = (Piece::new(us, role), mv.from());
        Some(Change { from, to: (arrives, mv.king_destination()), extra })
    }

    /// Whether this side's king leaves its zone, which changes the weights of all its inputs.
    #[inline]
    fn alters_view(&self, color: Color) -> bool {
        let view = |(_, king): Placed| View::new(color, king).index();
        self.from.0 == Piece::new(color, Role::King) && view(self.from) != view(self.to)
    }
}

/// The board as one side sees it.
#[derive(Clone, Copy)]
struct View {
    color: Color,
    /// Counted from this side.
    king: usize,
    zone: &'static [Weights; INPUTS],
}

impl View {
    const COUNT: usize = ZONES * 2 * 2;

    #[inline(always)]
    fn new(color: Color, king: Square) -> View {
        let king = king.index() ^ (56 * color.index());
        View { color, king, zone: &NETWORK.input_weights[network::zone(king)] }
    }

    /// The same for views that give every piece the same weights.
    #[inline(always)]
    fn index(self) -> usize {
        (network::zone(self.king) * 2 + network::mirror(self.king) % 2) * 2 + self.color.index()
    }

    #[inline(always)]
    fn weights(self, (piece, square): Placed) -> &'static Weights {
        let kind = piece.role.index() + if piece.color == self.color { 0 } else { 6 };
        &self.zone[network::input(kind, square.index() ^ (56 * self.color.index()), self.king)]
    }

    /// Brings a snapshot to `position`, which is mostly a few moves away.
    #[inline(always)]
    fn catch_up(self, snapshot: &mut Snapshot, position: &Position) {
        let (mut gone, mut come) = (ArrayVec::<_, 64>::new(), ArrayVec::<_, 64>::new());
        for color in Color::ALL {
            for role in Role::ALL {
                let (piece, now) = (Piece::new(color, role), position.pieces(color, role));
                let then =
                    std::mem::replace(&mut snapshot.pieces[color.index()][role.index()], now);
                gone.extend((then & !now).into_iter().map(|at| self.weights((piece, at))));
                come.extend((now & !then).into_iter().map(|at| self.weights((piece, at))));
            }
        }
        const NOTHING: &Weights = &[0; HIDDEN];
        while !gone.is_empty() || !come.is_empty() {
            let (gone, come) = (gone.pop().unwrap_or(NOTHING), come.pop().unwrap_or(NOTHING));
            for (i, neuron) in snapshot.layer.0.iter_mut().enumerate() {
                *neuron = neuron.wrapping_add(i16::from(come[i]) - i16::from(gone[i]));
            }
        }
    }

    #[inline(always)]
    fn apply(self, change: &Change, before: &Layer, after: &mut Layer) {
        let (gone, come) = (self.weights(change.from), self.weights(change.to));
        match change.extra {
            Extra::None => combine(before, after, [gone], [come]),
            Extra::Capture(victim) => combine(before, after, [gone, self.weights(victim)], [come]),
            Extra::Castle { from, to } => {
                combine(before, after, [gone, self.weights(from)], [come, self.weights(to)]);
            }
        }
    }
}

#[inline(always)]
fn combine<const GONE: usize, const COME: usize>(
    before: &Layer,
    after: &mut Layer,
    gone: [&Weights; GONE],
    come: [&Weights; COME],
) {
    for (i, neuron) in after.0.iter_mut().enumerate() {
        let less =
            gone.iter().fold(before.0[i], |sum, weights| sum.wrapping_sub(weights[i].into()));
        *neuron = come.iter().fold(less, |sum, weights| sum.wrapping_add(weights[i].into()));
    }
}
