//! What one side attacks and threatens to win.

use tabiya_core::{Bitboard, Color, Piece, Position, Role, Square, attacks, exchange};

/// Both sides' attacks and threats in one position.
pub(super) struct Scene {
    pub ours: Pressure,
    pub theirs: Pressure,
}

/// One side's attacks and threats.
pub(super) struct Pressure {
    by_role: [Bitboard; 6],
    pub attacked: Bitboard,
    attacked_twice: Bitboard,
    /// The enemy pieces that it would win material by capturing.
    pub prey: Bitboard,
    /// The most that it would win, in pawns, and where.
    pub best_gain: i32,
    pub best_prey: Option<Square>,
}

impl Scene {
    pub fn new(position: &Position, us: Color) -> Self {
        let (mut ours, mut theirs) = (Pressure::new(position, us), Pressure::new(position, !us));
        ours.find_prey(position, us, theirs.attacked);
        theirs.find_prey(position, !us, ours.attacked);
        Self { ours, theirs }
    }
}

impl Pressure {
    fn new(position: &Position, color: Color) -> Self {
        let mut by_role = [Bitboard::EMPTY; 6];
        by_role[0] = attacks::pawns(color, position.pieces(color, Role::Pawn));
        let (mut attacked, mut attacked_twice) = (by_role[0], Bitboard::EMPTY);
        for &role in &Role::ALL[1..] {
            for square in position.pieces(color, role) {
                let reach = attacks::of(Piece::new(color, role), square, position.occupied());
                by_role[role.index()] |= reach;
                attacked_twice |= attacked & reach;
                attacked |= reach;
            }
        }
        let prey = Bitboard::EMPTY;
        Self { by_role, attacked, attacked_twice, prey, best_gain: 0, best_prey: None }
    }

    fn find_prey(&mut self, position: &Position, color: Color, defended: Bitboard) {
        for &role in &Role::ALL[..5] {
            for square in position.pieces(!color, role) & self.attacked {
                let gain = if defended.contains(square) {
                    exchange::gain_ignoring_pins(position, square, role, color, position.occupied())
                } else {
                    role.value()
                };
                if gain > 0 {
                    self.prey |= Bitboard::from(square);
                }
                if gain > self.best_gain {
                    (self.best_gain, self.best_prey) = (gain, Some(square));
                }
            }
        }
    }

    /// The index of the cheapest role that attacks `square`, or 6 for none.
    pub fn cheapest_attacker(&self, square: Square) -> usize {
        self.by_role.iter().position(|reach| reach.contains(square)).unwrap_or(6)
    }

    /// How many pieces attack `square`, counting no further than two.
    pub fn attackers(&self, square: Square) -> usize {
        usize::from(self.attacked.contains(square))
            + usize::from(self.attacked_twice.contains(square))
    }
}
