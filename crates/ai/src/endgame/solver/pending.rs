//! The rows that want another look, now or in a later round.

use std::mem;

use tabiya_core::Bitboard;

use crate::endgame::row::NEVER;

/// The rows whose marks share a cache line.
const GROUP: usize = 8;

/// Squares gathered for each row. Going through them costs little where there are none.
pub struct Marks {
    squares: Vec<Bitboard>,
    touched: Vec<u8>,
}

impl Marks {
    pub fn new(rows: usize) -> Marks {
        let touched = vec![0; (rows / GROUP).next_multiple_of(8)];
        Marks { squares: vec![Bitboard::EMPTY; rows], touched }
    }

    #[inline]
    pub fn add(&mut self, row: usize, squares: Bitboard) {
        self.squares[row] |= squares;
        self.touched[row / GROUP] = 1;
    }

    /// Takes the marks off, and visits in order the rows where `wanted` leaves some.
    #[inline]
    pub fn drain<T>(
        &mut self,
        state: &mut T,
        wanted: impl Fn(&T, usize) -> Bitboard,
        mut visit: impl FnMut(&mut T, usize, Bitboard),
    ) {
        for (eight, flags) in self.touched.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            for flag in Bitboard(u64::from_le_bytes(mem::take(flags))) {
                let first = (8 * eight + flag.index() / 8) * GROUP;
                let marks = &mut self.squares[first..first + GROUP];
                // Which rows have any left is too random for a branch on each.
                let (mut left, mut any) = ([Bitboard::EMPTY; GROUP], 0);
                for (i, marks) in marks.iter_mut().enumerate() {
                    left[i] = mem::take(marks) & wanted(state, first + i);
                    any |= u64::from(!left[i].is_empty()) << i;
                }
                for i in Bitboard(any).into_iter().map(|bit| bit.index() % GROUP) {
                    visit(state, first + i, left[i]);
                }
            }
        }
    }
}

/// For each round, the rows in which a capture or a promotion then comes into play.
#[derive(Default)]
pub struct Agenda(Vec<Vec<u32>>);

impl Agenda {
    #[inline]
    pub fn add(&mut self, round: u8, row: usize) {
        if round != NEVER {
            self.last_until(round);
            self.0[usize::from(round)].push(row as u32);
        }
    }

    /// Sees to it that a round is played, even if no row is due in it.
    #[inline]
    pub fn last_until(&mut self, round: u8) {
        if self.ends_before(round) {
            self.0.resize(usize::from(round) + 1, Vec::new());
        }
    }

    #[inline]
    pub fn ends_before(&self, round: u8) -> bool {
        self.0.len() <= round.into()
    }

    pub fn take(&mut self, round: u8) -> impl Iterator<Item = usize> + use<> {
        let rows = self.0.get_mut(usize::from(round)).map(mem::take);
        rows.unwrap_or_default().into_iter().map(|row| row as usize)
    }
}
