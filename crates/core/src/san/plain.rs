//! A short cut for the spellings that nearly every move of a database has.
//!
//! Which of `e4`, `exd5`, `Nf3`, `Nbxd7+` comes next cannot be predicted, so a parser that branches
//! on it spends most of its time recovering. This one computes instead.

use super::syntax::{Pattern, San};
use crate::{File, Rank, Role, Square};

static ROLES: [Option<Role>; 256] = {
    let mut roles = [None; 256];
    roles[b'N' as usize] = Some(Role::Knight);
    roles[b'B' as usize] = Some(Role::Bishop);
    roles[b'R' as usize] = Some(Role::Rook);
    roles[b'Q' as usize] = Some(Role::Queen);
    roles[b'K' as usize] = Some(Role::King);
    roles
};

impl San {
    /// What [`San::parse`] gives in English, for a word of strict SAN that a blank ends. `None` for
    /// all else, and for castling, promotion and moves that name their rank.
    #[inline(always)]
    pub(crate) fn parse_plain(text: &[u8]) -> Option<(Self, usize)> {
        const ONES: u64 = u64::MAX / 0xFF;
        let word = u64::from_le_bytes(*text.first_chunk()?);
        let byte = |index: u32| word.wrapping_shr(index.wrapping_mul(8)) as u8;
        // The top bit of the first byte that is a space or below.
        let blanks = word.wrapping_sub(ONES * 0x21) & !word & (ONES * 0x80);
        let len = blanks.trailing_zeros() / 8;

        // The parts are peeled off from the end. An index that wraps round makes `is_plain` false.
        let role = ROLES[usize::from(byte(0))];
        let square = len.wrapping_sub(2 + u32::from(byte(len.wrapping_sub(1)) == b'+'));
        let file = byte(square).wrapping_sub(b'a');
        let rank = byte(square.wrapping_add(1)).wrapping_sub(b'1');
        let is_capture = byte(square.wrapping_sub(1)) == b'x';
        let hint_at = u32::from(role.is_some());
        let hints = square.wrapping_sub(u32::from(is_capture) + hint_at);
        let hint = byte(hint_at).wrapping_sub(b'a');

        let is_sound_hint = (hint < 8) & (role.is_some() | (hint.abs_diff(file) == 1));
        let is_plain =
            (len < 8) & (file | rank < 8) & ((hints == 0) | ((hints == 1) & is_sound_hint));
        if !is_plain {
            return None;
        }
        let pattern = Pattern {
            role,
            file: File::from_index(usize::from(hint | u8::from(hints == 0) << 3)),
            rank: None,
            to: Square::new(File::ALL[usize::from(file)], Rank::ALL[usize::from(rank)]),
            promotion: None,
        };
        Some((Self::Normal(pattern), len as usize))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_cut_agrees_with_the_parser() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut taken = 0;
        for _ in 0..1_000_000 {
            let text = [(); 8].map(|()| *random.choice(b"NBabbcfhixx11489++ \n=\xE2").unwrap());
            if let Some(plain) = San::parse_plain(&text) {
                assert_eq!(Some(plain), San::parse(&text, None), "{}", text.escape_ascii());
                taken += 1;
            }
        }
        assert!(taken > 1000);
        for word in ["e4", "exd5", "Nf3", "Nbd7", "Qxh7+", "Raxd1+"] {
            assert!(San::parse_plain(format!("{word:8}").as_bytes()).is_some(), "{word}");
        }
    }
}
