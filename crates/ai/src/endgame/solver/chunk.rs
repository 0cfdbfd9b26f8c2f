//! The positions with the white king on one square, and a round of the analysis in them.

use tabiya_core::{Bitboard, Color, Role, Square, attacks};

use super::en_passant::{self, DoubleStep};
use super::moves::{destinations, king_steps, origins};
use super::pending::{Agenda, Marks};
use crate::endgame::placement::{Layout, Placement, Squares};
use crate::endgame::row::{NEVER, Row};
use crate::endgame::table;

pub struct Chunk {
    pub rows: Rows,
    pub marks: Marks,
    pub due_wins: Agenda,
    pub due_losses: Agenda,
}

/// What is known of each row. Every bitboard holds squares of the black king.
pub struct Rows {
    pub layout: Layout,
    pub king: Square,
    /// With White to move. Until a square is `won`: the fastest mate by a conversion.
    pub wins: Vec<Row>,
    /// With Black to move. While a square is `open`: the slowest mate after a conversion.
    pub losses: Vec<Row>,
    /// With White to move: won, or else illegal. Either way it is no escape for Black.
    pub won: Vec<Bitboard>,
    /// With Black to move: not lost yet, but perhaps later.
    pub open: Vec<Bitboard>,
    /// For each colour, in the order of the rows that they lead to.
    pub double_steps: [Vec<DoubleStep>; 2],
}

/// Positions of one row that Black, to move, has just been found to lose.
pub struct Lost {
    pub squares: Squares,
    pub kings: Bitboard,
}

impl Chunk {
    /// Whether only other positions being lost can bring news, in this round and after.
    pub fn is_idle_from(&self, round: u8) -> bool {
        self.due_wins.ends_before(round) && self.due_losses.ends_before(round)
    }

    /// Finds the mates in `round` moves with White to move, and then those with Black to move,
    /// which it returns. `lost` has what the last round returned in each chunk.
    pub fn play_round(&mut self, round: u8, lost: &[Vec<Lost>]) -> Vec<Lost> {
        let distance = Row::all(round);
        self.mark_white_moves(lost);
        self.mark_white_conversions(round);
        let mut won = Vec::new();
        let unsolved = |rows: &Rows, row: usize| !rows.won[row];
        self.marks.drain(&mut self.rows, unsolved, |rows, row, kings| {
            rows.won[row] |= kings;
            won.push((row, kings));
        });
        // In a loop of its own, the processor waits for many rows' memory at once.
        won.iter().for_each(|&(row, kings)| self.rows.wins[row].set(kings, &distance));

        self.mark_black_moves(&won);
        self.mark_black_conversions(round);
        let mut cornered = Vec::new();
        let trapped = |rows: &Rows, row: usize| rows.open[row] & !king_steps(!rows.won[row]);
        self.marks.drain(&mut self.rows, trapped, |rows, row, kings| {
            let placement = rows.layout.placement(rows.king, row);
            let kings = rows.without_escape(&placement, row, kings, round);
            if !kings.is_empty() {
                cornered.push((row, Lost { squares: placement.squares, kings }));
            }
        });
        let settle = |(row, mut lost): (usize, Lost)| {
            lost.kings &= self.rows.losses[row].within(round);
            self.rows.losses[row].set(lost.kings, &distance);
            self.rows.open[row] &= !lost.kings;
            (!lost.kings.is_empty()).then_some(lost)
        };
        cornered.into_iter().filter_map(settle).collect()
    }

    /// Marks where White has a move to one of the lost positions.
    fn mark_white_moves(&mut self, lost: &[Vec<Lost>]) {
        let Rows { layout, king, .. } = self.rows;
        for &Lost { squares, kings } in &lost[layout.home(king).0] {
            let after = Placement { ending: layout.ending, king, squares };
            self.mark_origins(&after, layout.row(squares), Color::White, kings);
        }
        for to in attacks::king(king) {
            let (home, mirror) = layout.home(to);
            let back = mirror.inverse();
            for lost in &lost[home] {
                let row = layout.row(lost.squares.map(|square| back.square(square)));
                self.marks.add(row, back.squares(lost.kings));
            }
        }
    }

    /// Marks where Black has a move to one of the won positions.
    fn mark_black_moves(&mut self, won: &[(usize, Bitboard)]) {
        for &(row, kings) in won {
            self.marks.add(row, king_steps(kings));
            let after = self.rows.layout.placement(self.rows.king, row);
            self.mark_origins(&after, row, Color::Black, kings);
        }
    }

    /// Takes back each move of a side's pieces besides its king.
    #[inline(always)]
    fn mark_origins(&mut self, after: &Placement, row: usize, mover: Color, kings: Bitboard) {
        let occupied = after.occupied();
        for (i, (piece, to)) in after.pieces().enumerate().filter(|entry| entry.1.0.color == mover)
        {
            let mut origins = origins(piece, to, occupied);
            if mover == Color::White
                && let Some((from, _)) = en_passant::double_step(after, piece, to)
            {
                origins ^= from;
            }
            let row_with = self.rows.layout.moving(row, i, to);
            for from in origins {
                self.marks.add(row_with(from), kings & !attacks::between(to, from));
            }
        }
    }

    fn mark_white_conversions(&mut self, round: u8) {
        let rows = &self.rows;
        for row in self.due_wins.take(round) {
            let due = rows.wins[row].within(round);
            self.marks.add(row, due);
            self.due_wins.add(rows.wins[row].shortest(!rows.won[row] & !due), row);
        }
        for step in &rows.double_steps[Color::White.index()] {
            let lost = rows.losses[step.to].within(round - 1) & !rows.open[step.to] | step.forced;
            let kings = lost & step.capture.distances.within(round - 1);
            self.marks.add(step.from, kings & !Bitboard::from(step.passed));
        }
    }

    fn mark_black_conversions(&mut self, round: u8) {
        let rows = &self.rows;
        for row in self.due_losses.take(round) {
            let due = rows.losses[row].within(round);
            self.marks.add(row, due);
            self.due_losses.add(rows.losses[row].shortest(rows.open[row] & !due), row);
        }
        for step in &rows.double_steps[Color::Black.index()] {
            self.marks.add(step.from, step.capture.distances.within(round));
        }
    }

    /// The finished chunk's blocks: those with White to move, then those with Black to move.
    pub fn pack(self) -> Vec<Box<[u8]>> {
        let Rows { layout, king, wins, mut losses, open, .. } = self.rows;
        for (row, open) in losses.iter_mut().zip(open) {
            row.set(open, &Row::all(NEVER));
        }
        let (mut blocks, mut block) = (Vec::new(), Vec::new());
        for (turn, rows) in [(Color::White, wins), (Color::Black, losses)] {
            for (number, row) in rows.iter().enumerate() {
                block.push(row.encode(layout.placement(king, number).legal(turn)));
                if block.len() == table::block_rows(&layout) {
                    blocks.push(table::pack(&block));
                    block.clear();
                }
            }
        }
        blocks
    }
}

impl Rows {
    #[inline]
    pub fn push(&mut self, wins: Row, losses: Row, open: Bitboard) {
        self.wins.push(wins);
        self.losses.push(losses);
        self.open.push(open);
    }

    /// Those of `kings` on which all of Black's moves within the ending lead to won positions.
    #[inline]
    pub fn without_escape(
        &self,
        placement: &Placement,
        row: usize,
        mut kings: Bitboard,
        round: u8,
    ) -> Bitboard {
        kings &= !king_steps(!self.won[row]);
        let occupied = placement.occupied();
        let pieces = placement.pieces().enumerate();
        for (i, (piece, from)) in pieces.filter(|entry| entry.1.0.color == Color::Black) {
            let row_with = self.layout.moving(row, i, from);
            for to in destinations(piece, from, occupied) {
                if kings.is_empty() {
                    return kings;
                }
                let mut hopeless = self.won[row_with(to)] | attacks::between(from, to);
                if piece.role == Role::Pawn {
                    hopeless |= self.won_en_passant(row, row_with(to), round);
                }
                kings &= hopeless;
            }
        }
        kings
    }

    /// Where Black's move between these rows is a double step that White takes, and mates in time.
    fn won_en_passant(&self, from: usize, to: usize, round: u8) -> Bitboard {
        let steps = &self.double_steps[Color::Black.index()];
        let steps = steps[steps.partition_point(|step| step.to < to)..].iter();
        let step = steps.take_while(|step| step.to == to).find(|step| step.from == from);
        step.map_or(Bitboard::EMPTY, |step| step.capture.distances.within(round))
    }
}
