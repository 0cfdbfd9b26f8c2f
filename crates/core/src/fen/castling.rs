//! The castling field.
//!
//! `K` and `Q` mean two things. In X-FEN they name the outermost rook wherever it stands, and in a
//! FEN edited by hand they are often left over from a king that has moved. They are read as X-FEN
//! only if the whole field then fits a game of Chess960, or the game is known to be one.

use super::FenNotice;
use crate::castling::{back_rank, is_standard};
use crate::setup::outermost;
use crate::{Bitboard, CastlingSide, Color, File, Role, Setup, Square};

/// Whether a character may stand for a right.
pub(super) fn is_right(letter: char) -> bool {
    matches!(letter.to_ascii_lowercase(), 'k' | 'q' | 'a'..='h')
}

/// Gives the set-up those of the rights that can hold, and tells of the others.
pub(super) fn read(setup: &mut Setup, letters: &[char], is_chess960: bool) -> Vec<FenNotice> {
    let rights: Vec<_> = letters.iter().map(|&letter| (letter, resolve(setup, letter))).collect();
    setup.castling = rights.iter().filter_map(|(_, found)| found.map(|(_, rook)| rook)).collect();
    let all_hold = rights.iter().all(|(_, found)| found.is_some());
    let chess960 = is_chess960 || (all_hold && fits_chess960(setup));
    let impossible = setup.impossible_castling();

    setup.castling = Bitboard::EMPTY;
    let mut notices = Vec::new();
    for (letter, found) in rights {
        let trusted = chess960 || side_named(letter).is_none();
        match found.filter(|&(king, rook)| trusted || is_standard(king, rook)) {
            Some((_, rook)) if !impossible.contains(rook) => setup.castling |= rook,
            _ => notices.push(FenNotice::CastlingDropped(letter)),
        }
    }
    notices
}

/// `KQkq` wherever that reads back the same, and the rooks' files elsewhere.
pub(super) fn write(setup: &Setup) -> String {
    let mut field = String::new();
    for color in Color::ALL {
        let rooks: Vec<_> = (setup.castling & back_rank(color)).into_iter().collect();
        for &rook in rooks.iter().rev() {
            let in_case = |letter: char| match color {
                Color::White => letter.to_ascii_uppercase(),
                Color::Black => letter,
            };
            let names_it = |&letter: &char| match resolve(setup, letter) {
                Some((king, found)) => {
                    found == rook && (is_standard(king, rook) || fits_chess960(setup))
                }
                None => rook.file() == [File::A, File::H][usize::from(letter == in_case('k'))],
            };
            let letter = ['k', 'q'].map(in_case).into_iter().find(names_it);
            field.push(letter.unwrap_or(in_case(rook.file().letter())));
        }
    }
    if field.is_empty() { "-".to_owned() } else { field }
}

fn side_named(letter: char) -> Option<CastlingSide> {
    match letter.to_ascii_lowercase() {
        'k' => Some(CastlingSide::King),
        'q' => Some(CastlingSide::Queen),
        _ => None,
    }
}

/// The king and the rook that a letter stands for, if both are on their first rank.
fn resolve(setup: &Setup, letter: char) -> Option<(Square, Square)> {
    let color = Color::from_white(letter.is_ascii_uppercase());
    let king = setup.at_home(color, Role::King).first()?;
    let rooks = setup.at_home(color, Role::Rook);
    let rook = match side_named(letter) {
        Some(side) => outermost(rooks, king, side),
        None => rooks.into_iter().find(|rook| rook.file().letter() == letter.to_ascii_lowercase()),
    };
    Some((king, rook?))
}

/// In Double Chess960 the sides differ, and only their full first ranks show that no king has moved.
fn fits_chess960(setup: &Setup) -> bool {
    let is_full =
        |color| Role::ALL.iter().map(|&role| setup.at_home(color, role).len()).sum::<usize>() == 8;
    is_symmetric(setup) || Color::ALL.into_iter().all(is_full)
}

/// Whether both sides' rights can stem from one starting position of Chess960.
fn is_symmetric(setup: &Setup) -> bool {
    let mirrored = |set: Bitboard| Bitboard(set.0.swap_bytes());
    let [white, black] = Color::ALL.map(|color| setup.castling & back_rank(color));
    let [king, black_king] = Color::ALL.map(|color| setup.at_home(color, Role::King));
    let rooks = white | mirrored(black);
    let one_a_side = |king: Square| {
        let on_left = rooks.into_iter().filter(|&rook| rook < king).count();
        on_left <= 1 && rooks.len() - on_left <= 1
    };
    white.is_empty()
        || black.is_empty()
        || (king == mirrored(black_king) && king.first().is_some_and(one_a_side))
}
