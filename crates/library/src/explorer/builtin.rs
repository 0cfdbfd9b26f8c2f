//! The moves of masters, and of people in four bands of rating, counted by `cargo xtask explorer`.
//!
//! The table is a magic word and then entries in order, each of a key, a move's code, the wins of
//! White, the draws, the wins of Black, the mean rating and the last year.

use std::ops::RangeInclusive;

use tabiya_core::{Move, Position};

use super::{MoveStats, Tally, Tree};

const TABLE: &[u8] = include_bytes!("../../../../assets/explorer.bin");
const MAGIC: &[u8; 8] = b"TabiyaE1";
const ENTRY: usize = 15;

/// Years are stored as how much later they are than this.
const FIRST_YEAR: u16 = 1800;

/// Whose moves are counted. People belong to a band by the mean of the two ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Players {
    Masters,
    Under1200,
    From1200,
    From1600,
    From2000,
}

impl Players {
    pub const ALL: [Players; 5] = [
        Players::Masters,
        Players::Under1200,
        Players::From1200,
        Players::From1600,
        Players::From2000,
    ];

    /// The band of people that holds a rating.
    pub fn rated(rating: u16) -> Players {
        let holds = |it: &Players| it.ratings().is_some_and(|ratings| ratings.contains(&rating));
        Players::ALL.into_iter().find(holds).unwrap_or(Players::From2000)
    }

    /// `None` for the masters.
    pub fn ratings(self) -> Option<RangeInclusive<u16>> {
        match self {
            Players::Masters => None,
            Players::Under1200 => Some(0..=1199),
            Players::From1200 => Some(1200..=1599),
            Players::From1600 => Some(1600..=1999),
            Players::From2000 => Some(2000..=u16::MAX),
        }
    }

    /// Nothing for a position that only a few of their games reach.
    pub fn explore(self, position: &Position) -> Tree {
        let key = self.key(position.key());
        let entries = TABLE.strip_prefix(MAGIC).unwrap_or_default().as_chunks::<ENTRY>().0;
        let first = entries.partition_point(|entry| entry[..4] < key[..]);
        let entries = entries[first..].iter().take_while(|entry| entry.starts_with(&key));
        Tree::of_moves(entries.map(read).filter(|it| position.is_legal(it.mv)).collect())
    }

    fn key(self, position: u64) -> [u8; 4] {
        ((position >> 32) as u32 ^ (self as u32).wrapping_mul(0x9e37_79b9)).to_be_bytes()
    }
}

/// The moves of people with about this rating, the most played first.
pub fn people(position: &Position, rating: u16) -> Vec<MoveStats> {
    Players::rated(rating).explore(position).moves
}

pub fn masters(position: &Position) -> Vec<MoveStats> {
    Players::Masters.explore(position).moves
}

fn read(entry: &[u8; ENTRY]) -> MoveStats {
    let field = |index: usize| u16::from_be_bytes(entry.as_chunks().0[2 + index]);
    let [white, draws, black, rating] = [1, 2, 3, 4].map(|index| u32::from(field(index)));
    let games = white + draws + black;
    let rated = if rating > 0 { games } else { 0 };
    let rating_sum = u64::from(rating) * u64::from(rated);
    let last_year = if entry[14] > 0 { FIRST_YEAR + u16::from(entry[14]) } else { 0 };
    let tally = Tally { games, white, draws, black, rated, rating_sum, last_year };
    MoveStats { mv: Move::from_code(field(0)), tally }
}

/// The table for some moves, each with its position's key. `None` if a count is too large for it.
pub fn table(moves: impl Iterator<Item = (Players, u64, MoveStats)>) -> Option<Vec<u8>> {
    let entry = |(players, position, MoveStats { mv, tally }): (Players, u64, MoveStats)| {
        let [white, draws, black] = [tally.white, tally.draws, tally.black].map(u16::try_from);
        let fields =
            [mv.code(), white.ok()?, draws.ok()?, black.ok()?, tally.mean_rating().unwrap_or(0)];
        let year = u8::try_from(tally.last_year.saturating_sub(FIRST_YEAR)).ok()?;
        Some(
            [&players.key(position)[..], fields.map(u16::to_be_bytes).as_flattened(), &[year]]
                .concat(),
        )
    };
    let mut entries = moves.map(entry).collect::<Option<Vec<_>>>()?;
    entries.sort_unstable();
    Some([MAGIC.to_vec(), entries.concat()].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn favourite(players: Players, moves: &str) -> Option<String> {
        let play =
            |position: Position, san| position.play(position.parse_san(san).unwrap()).unwrap();
        let position = moves.split_whitespace().fold(Position::initial(), play);
        players.explore(&position).moves.first().map(|it| position.san(it.mv))
    }

    #[test]
    fn masters_and_beginners_differ() {
        assert_eq!(favourite(Players::Masters, "e4 e5 Nf3 Nc6").unwrap(), "Bb5");
        assert_eq!(favourite(Players::rated(900), "e4 e5 Nf3 Nc6").unwrap(), "Bc4");
        assert_eq!(favourite(Players::Masters, "Nf3 c5 e4 d6 d4 cxd4 Nxd4 Nf6 Nc3").unwrap(), "a6");
        assert_eq!(favourite(Players::Masters, "a4 h5 Ra3 Rh6"), None);
        assert!(Players::ALL.iter().all(|it| it.explore(&Position::initial()).total.games > 5000));
    }
}
