//! Material, as in "rook and pawn against rook".

use std::str::FromStr;

use tabiya_core::{Color, Piece, Position, Role};

use crate::index::board::{Board, kind, unit};

const HELP: &str =
    "Material goes like “rook and pawn against rook”, “KRP v KR”, or “BB v BN, any pawns”";
const NUMBERS: [&str; 8] = ["one", "two", "three", "four", "five", "six", "seven", "eight"];

/// What two sides have, whichever is White.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Material {
    /// As a board counts it, with the first side as White and as Black.
    counts: [u64; 2],
    /// Clears the count of the pawns, if any number will do.
    mask: u64,
    men: [u8; 2],
}

impl Material {
    /// That of a position.
    pub fn of(position: &Position) -> Material {
        let side = |color| Role::ALL.map(|role| position.pieces(color, role).len() as u8);
        Material::new(Color::ALL.map(side), false)
    }

    fn new(sides: [[u8; 6]; 2], any_pawns: bool) -> Material {
        let count = |color, side: [u8; 6]| -> u64 {
            let each =
                |role: Role| u64::from(side[role.index()]) * unit(kind(Piece::new(color, role)));
            Role::ALL.map(each).iter().sum()
        };
        let pawns = Color::ALL.map(|color| count(color, [15, 0, 0, 0, 0, 0]));
        let mask = if any_pawns { !(pawns[0] | pawns[1]) } else { u64::MAX };
        let counts = Color::ALL.map(|it| (count(it, sides[0]) + count(!it, sides[1])) & mask);
        let men = sides.iter().flat_map(|side| &side[usize::from(any_pawns)..]).sum();
        Material { counts, mask, men: [men, men + 16 * u8::from(any_pawns)] }
    }

    #[inline(always)]
    pub(super) fn is_on(&self, board: &Board) -> bool {
        let material = board.material & self.mask;
        material == self.counts[0] || material == self.counts[1]
    }

    /// The least and the most pieces, kings and pawns included.
    #[inline(always)]
    pub(super) fn men(&self) -> [u8; 2] {
        self.men
    }
}

impl FromStr for Material {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Material, Self::Err> {
        let text = text.to_lowercase();
        let any_pawns = text.contains("any pawns");
        let mut text = text.replace("any pawns", "");
        for separator in ["against", "versus", " vs", "vs.", " v ", "-"] {
            text = text.replace(separator, "/");
        }
        // No piece's letter is a v, but "five" and "seven" have one.
        let (first, second) = text.split_once('/').or_else(|| text.split_once('v')).ok_or(HELP)?;
        let second =
            second.strip_prefix('s').filter(|it| !it.starts_with(['i', 'e'])).unwrap_or(second);
        Ok(Material::new([side(first).ok_or(HELP)?, side(second).ok_or(HELP)?], any_pawns))
    }
}

/// How many of each role the words or letters name.
fn side(text: &str) -> Option<[u8; 6]> {
    let (mut counts, mut times, mut is_named) = ([0u8; 6], 1, false);
    for word in text.split([' ', ',', '+', '&', '.']).filter(|word| !word.is_empty()) {
        let singular = word.strip_suffix('s').unwrap_or(word);
        let number = NUMBERS.iter().position(|&it| it == word).map(|index| index as u8 + 1);
        if let Some(number) = number.or(word.parse().ok()) {
            times = number;
        } else if let Some(role) = Role::ALL.into_iter().find(|role| role.name() == singular) {
            // "Pawns" alone would leave their number open.
            let plural =
                (word != singular && times == 1).then_some((role != Role::Pawn).then_some(2));
            counts[role.index()] =
                counts[role.index()].checked_add(plural.unwrap_or(Some(times))?)?;
            (times, is_named) = (1, true);
        } else if !["and", "a", "with", "lone", "bare"].contains(&word) {
            for letter in word.chars() {
                match letter.to_digit(10) {
                    Some(digit) => times = digit as u8,
                    None => {
                        let count = &mut counts[Role::from_letter(letter)?.index()];
                        (*count, times, is_named) = (count.checked_add(times)?, 1, true);
                    }
                }
            }
        }
    }
    let kings = std::mem::replace(&mut counts[Role::King.index()], 1);
    let men: u32 = counts.iter().copied().map(u32::from).sum();
    (is_named && times == 1 && kings <= 1 && men <= 16).then_some(counts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_and_letters_say_the_same() {
        let of = |fen| Ok(Material::of(&Position::from_fen(fen).unwrap()));
        for text in [
            "rook and pawn against rook",
            "KRPvKR",
            "R+P vs. R",
            "rp-r",
            "RPvsR",
            "a Rook, 1 pawn v rook",
        ] {
            assert_eq!(text.parse(), of("r3k3/8/8/8/8/8/P7/R3K3 w - - 0 1"), "{text}");
        }
        for text in ["two bishops and five pawns versus lone king", "2B5P v K", "bishops + 5 P - K"]
        {
            assert_eq!(text.parse(), of("4k3/8/8/8/8/8/PPPPP3/BB2K3 w - - 0 1"), "{text}");
        }
        for text in
            ["", "rook", "rook v", "castle v rook", "rook and pawns v rook", "99Q9Q v K", "R2 v R"]
        {
            assert_eq!(text.parse::<Material>(), Err(HELP), "{text}");
        }
    }
}
