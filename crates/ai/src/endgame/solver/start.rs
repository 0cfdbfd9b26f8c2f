//! What is known of a chunk before the first round: the mates, and what conversions lead to.

use std::sync::Arc;

use tabiya_core::{Bitboard, Color, Square};

use super::chunk::{Chunk, Lost, Rows};
use super::conversions::Conversions;
use super::en_passant::{self, DoubleStep};
use super::pending::{Agenda, Marks};
use crate::endgame::placement::{Layout, Placement};
use crate::endgame::row::{NEVER, Row};
use crate::endgame::table::Table;

impl Chunk {
    /// The chunk with the white king on `king`, and the mates in it.
    pub fn start(layout: Layout, king: Square, sources: &[Arc<Table>]) -> (Chunk, Vec<Lost>) {
        let len = layout.chunk_len;
        let placements = || (0..len).map(|row| layout.placement(king, row));
        let illegal = |placement: Placement| match placement.is_possible() {
            true => !placement.legal(Color::White),
            false => Bitboard::ALL,
        };
        let rows = Rows {
            layout,
            king,
            wins: Vec::with_capacity(len),
            losses: Vec::with_capacity(len),
            won: placements().map(illegal).collect(),
            open: Vec::with_capacity(len),
            double_steps: Default::default(),
        };
        let (due_wins, due_losses) = (Agenda::default(), Agenda::default());
        let mut chunk = Chunk { rows, marks: Marks::new(len), due_wins, due_losses };
        let (mut conversions, mut mates) = (Conversions::new(sources), Vec::new());
        for placement in placements() {
            if placement.is_possible() {
                mates.extend(chunk.add_row(&placement, &mut conversions));
            } else {
                chunk.rows.push(Row::all(NEVER), Row::all(NEVER), Bitboard::EMPTY);
            }
        }
        (chunk, mates)
    }

    fn add_row(&mut self, placement: &Placement, conversions: &mut Conversions) -> Option<Lost> {
        let row = self.rows.open.len();
        let wins = conversions.best(placement, Color::White);
        self.due_wins.add(wins.distances.shortest(wins.possible & !self.rows.won[row]), row);

        let (legal, mut losses) =
            (placement.legal(Color::Black), conversions.best(placement, Color::Black));
        // So far only illegal positions count as won, so these have no move at all.
        let stuck = self.rows.without_escape(placement, row, legal & !losses.possible, 0);
        let (mated, stalemated) = (stuck & self.rows.won[row], stuck & !self.rows.won[row]);
        losses.distances.set(stalemated | !legal, &Row::all(NEVER));
        let open = !losses.distances.never() & !mated;
        self.due_losses.add(losses.distances.shortest(losses.possible & open), row);

        self.rows.push(wins.distances, losses.distances, open);
        self.add_double_steps(placement, row, stalemated, conversions);
        (!mated.is_empty()).then_some(Lost { squares: placement.squares, kings: mated })
    }

    /// Lists the double steps that lead to this row and can be answered en passant.
    fn add_double_steps(
        &mut self,
        placement: &Placement,
        to: usize,
        stalemated: Bitboard,
        conversions: &mut Conversions,
    ) {
        for (i, (pawn, square)) in placement.pieces().enumerate() {
            let Some((from, passed)) = en_passant::double_step(placement, pawn, square) else {
                continue;
            };
            let capture =
                en_passant::best_capture(conversions, placement, (pawn.color, square), passed);
            for king in !capture.distances.never() {
                self.due_wins.last_until(capture.distances.get(king) + 1);
            }
            let from = self.rows.layout.moving(to, i, square)(from);
            let step =
                DoubleStep { from, to, passed, capture, forced: stalemated & capture.possible };
            self.rows.double_steps[pawn.color.index()].push(step);
        }
    }
}
