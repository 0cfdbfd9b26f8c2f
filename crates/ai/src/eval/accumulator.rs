//! The hidden layer for each position of a line, updated only when it is needed.
//!
//! All of it is inlined into the caller, where the compiler turns its loops into whichever vector
//! instructions that caller has enabled.

use tabiya_core::{Color, Move, Piece, Position, Role, Square};

use super::network::{self, HIDDEN, Layer, NETWORK};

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

pub(super) struct Accumulators {
    entries: Vec<Entry>,
    top: usize,
}

impl Accumulators {
    pub fn new() -> Accumulators {
        let start = Entry { layers: [Layer([0; HIDDEN]); 2], ready: [false; 2], change: None };
        Accumulators { entries: vec![start], top: 0 }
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

    /// Runs the network, given a way to sum the squared neurons times their weights.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position, sum: impl Fn(&Layer, &Layer) -> i32) -> i32 {
        let output = network::output(position.occupied().len());
        let mut total = 0_i32;
        let sides = [position.turn(), !position.turn()];
        for (color, weights) in sides.into_iter().zip(&NETWORK.output_weights[output]) {
            self.update(View { color, king: position.king(color) }, position);
            total = total.wrapping_add(sum(&self.entries[self.top].layers[color.index()], weights));
        }
        NETWORK.score(output, total)
    }

    /// Replays the changes since the last layer that is ready, or starts afresh if there is none
    /// that sees the board the same way round.
    #[inline(always)]
    fn update(&mut self, view: View, position: &Position) {
        let side = view.color.index();
        let mut base = self.top;
        while !self.entries[base].ready[side] {
            if self.entries[base].change.is_none_or(|change| change.mirrors(view.color)) {
                let entry = &mut self.entries[self.top];
                entry.layers[side] = view.whole_board(position);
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

    /// Whether this side's king crosses the middle, which changes every one of its inputs.
    #[inline]
    fn mirrors(&self, color: Color) -> bool {
        let half = |(_, square): Placed| square.file().index() / 4;
        self.from.0 == Piece::new(color, Role::King) && half(self.from) != half(self.to)
    }
}

/// The board as one side sees it.
#[derive(Clone, Copy)]
struct View {
    color: Color,
    king: Square,
}

impl View {
    #[inline(always)]
    fn weights(self, (piece, square): Placed) -> &'static [i16; HIDDEN] {
        let kind = piece.role.index() + if piece.color == self.color { 0 } else { 6 };
        let flip = 56 * self.color.index();
        &NETWORK.input_weights[network::input(kind, square.index() ^ flip, self.king.index())].0
    }

    #[inline(always)]
    fn whole_board(self, position: &Position) -> Layer {
        let mut layer = NETWORK.hidden_bias;
        for square in position.occupied() {
            let Some(piece) = position.piece_at(square) else { continue };
            for (neuron, weight) in layer.0.iter_mut().zip(self.weights((piece, square))) {
                *neuron = neuron.wrapping_add(*weight);
            }
        }
        layer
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
    gone: [&[i16; HIDDEN]; GONE],
    come: [&[i16; HIDDEN]; COME],
) {
    for (i, neuron) in after.0.iter_mut().enumerate() {
        let less = gone.iter().fold(before.0[i], |sum, weights| sum.wrapping_sub(weights[i]));
        *neuron = come.iter().fold(less, |sum, weights| sum.wrapping_add(weights[i]));
    }
}
