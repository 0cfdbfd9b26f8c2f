use std::fs;
use std::sync::{LazyLock, Mutex};

use fastrand::Rng;
use tabiya_core::{Bitboard, Color, Piece, Position, Role, Setup, Square};

use super::placement::Layout;
use super::row::{NEVER, Row};
use super::table::block_of;
use super::*;
use crate::Stop;

pub static TABLES: LazyLock<Tables> = LazyLock::new(Tables::in_memory);

fn fen(text: &str) -> Position {
    Position::from_fen(text).unwrap()
}

/// The ending with these pieces besides the kings, in a FEN's letters.
pub fn ending(letters: &str) -> Ending {
    Ending::new(letters.chars().map(|letter| Piece::from_fen_char(letter).unwrap()))
}

fn solve(tables: &Tables, text: &str) -> Solution {
    tables.solve(&fen(text), &Stop::default()).unwrap()
}

pub fn random_position(ending: Ending, rng: &mut Rng) -> Position {
    loop {
        let mut setup = Setup { turn: Color::ALL[rng.usize(..2)], ..Setup::empty() };
        let kings = Color::ALL.map(|color| Piece::new(color, Role::King));
        for &piece in ending.others().iter().chain(&kings) {
            setup.board[rng.usize(..64)] = Some(piece);
        }
        match setup.position() {
            Ok(position) if Ending::of(&position) == Ok(ending) => return position,
            _ => {}
        }
    }
}

/// A table in which this holds everywhere is right, by induction from the mates.
pub fn assert_follows_from_its_moves(tables: &Tables, position: &Position) {
    let after = |mv| tables.probe(&position.play_unchecked(mv)).unwrap().before_move();
    let without_moves = if position.is_check() { Outcome::Loss(0) } else { Outcome::Draw };
    let best = position.legal_moves().into_iter().map(after).max().unwrap_or(without_moves);
    assert_eq!(tables.probe(position), Some(best), "{position:?}");
}

pub fn longest_mate(tables: &Tables, ending: Ending) -> u8 {
    let (table, layout, mut longest) = (tables.get(ending).unwrap(), Layout::new(ending), 0);
    let mut block = Box::default();
    for king in layout.homes() {
        for placement in (0..layout.chunk_len).map(|row| layout.placement(king, row)) {
            let (number, row) = block_of(&layout, layout.locate(&placement, Color::White).0);
            if row == 0 {
                block = table.block(number).unwrap();
            }
            let won = placement.legal(Color::White) & !block[row].never();
            for king in (won & !block[row].within(longest)).into_iter() {
                longest = longest.max(block[row].get(king) * u8::from(placement.is_possible()));
            }
        }
    }
    longest
}

#[test]
fn the_longest_mates_are_the_published_ones() {
    for (letters, moves) in [("Q", 10), ("R", 16), ("P", 28), ("BB", 19), ("BN", 33), ("Qr", 35)] {
        TABLES.prepare(ending(letters), &Stop::default(), &|_| {}).unwrap();
        assert_eq!(longest_mate(&TABLES, ending(letters)), moves, "{letters}");
    }
}

#[test]
fn every_outcome_follows_from_those_of_the_moves() {
    let mut rng = Rng::with_seed(1);
    TABLES.prepare(ending("Pp"), &Stop::default(), &|_| {}).unwrap();
    for table in ending("Pp").tables() {
        for _ in 0..600 {
            assert_follows_from_its_moves(&TABLES, &random_position(table, &mut rng));
        }
    }
}

#[test]
fn a_double_step_counts_with_the_capture_that_answers_it() {
    TABLES.prepare(ending("Pp"), &Stop::default(), &|_| {}).unwrap();
    for pawns in ["8/8/8/8/1p6/8/P7/8 w", "8/8/8/8/3p4/8/4P3/8 w", "8/6p1/8/7P/8/8/8/8 b"] {
        let pawns = Setup::from_fen(&format!("{pawns} - -")).unwrap();
        for kings in 0..64 * 64 {
            let mut setup = pawns;
            setup.board[kings / 64] = Some(Piece::new(Color::White, Role::King));
            setup.board[kings % 64] = Some(Piece::new(Color::Black, Role::King));
            setup.position().iter().for_each(|it| assert_follows_from_its_moves(&TABLES, it));
        }
    }
    let [with, without] = ["a3", "-"]
        .map(|square| solve(&TABLES, &format!("8/8/8/8/Pp6/8/8/K6k b - {square}")).outcome);
    assert_eq!([with, without], [Outcome::Draw, Outcome::Loss(15)]);
}

#[test]
fn saavedra_wins_with_a_rook_but_not_with_a_queen() {
    let position = fen("8/2P5/8/8/3r4/8/2K5/k7 w - -");
    let solution = TABLES.solve(&position, &Stop::default()).unwrap();
    let winning: Vec<_> = solution.keeping().map(|mv| position.san(mv)).collect();
    assert_eq!(winning, ["c8=R", "Kb3", "Kc3"]);
    assert_eq!(solution.after(position.parse_san("c8=Q").unwrap()), Some(Outcome::Draw));
}

#[test]
fn a_line_ends_in_mate_on_time() {
    let position = fen("8/8/8/3k4/8/8/r7/4K3 w - -");
    let Solution { outcome, moves } = TABLES.solve(&position, &Stop::default()).unwrap();
    let line = TABLES.line(&position, moves[0].0);
    assert_eq!((outcome.wdl(), line.len() as u32), (Wdl::Loss, outcome.plies()));
    assert!(line.into_iter().fold(position, |at, mv| at.play(mv).unwrap()).is_checkmate());
}

#[test]
fn castling_rights_and_six_pieces_are_not_answered() {
    for (text, why) in [
        ("4k3/8/8/8/8/8/8/4K2R w K -", Unsolvable::Castling),
        ("4k3/pp6/8/8/8/8/PP6/4K3 w - -", Unsolvable::TooManyPieces(6)),
    ] {
        assert_eq!(Ending::of(&fen(text)), Err(why));
        assert_eq!(TABLES.solve(&fen(text), &Stop::default()), None);
    }
}

#[test]
fn a_mate_on_the_hundredth_half_move_fits_the_rule() {
    let exceeds = |outcome: Outcome, clock| {
        outcome.may_exceed_fifty_moves(&fen(&format!("4k3/8/8/8/8/8/8/R3K3 w - - {clock} 90")))
    };
    assert!(!exceeds(Outcome::Win(10), 81) && exceeds(Outcome::Win(10), 82));
    assert!(!exceeds(Outcome::Loss(10), 80) && exceeds(Outcome::Loss(10), 81));
    assert!(!exceeds(Outcome::Draw, 120));
}

#[test]
fn a_stopped_job_goes_on_from_the_tables_that_it_finished() {
    let (folder, stop) = (tempfile::tempdir().unwrap(), Stop::default());
    let tables = Tables::in_folder(folder.path());
    let whole = tables.estimate(ending("P")).unwrap();
    let stop_halfway = |share: f32| {
        if share > 0.5 {
            stop.stop();
        }
    };
    assert!(matches!(
        tables.prepare(ending("P"), &stop, &stop_halfway),
        Err(PrepareError::Stopped)
    ));

    let (tables, shares) = (Tables::in_folder(folder.path()), Mutex::new(Vec::new()));
    assert!(tables.estimate(ending("P")).unwrap().time < whole.time);
    let note = |share| shares.lock().unwrap().push(share);
    tables.prepare(ending("P"), &Stop::default(), &note).unwrap();
    let shares = shares.into_inner().unwrap();
    assert!(shares[0] > 0.3 && shares.is_sorted() && shares[shares.len() - 1] > 0.999);
    assert_eq!(Tables::in_folder(folder.path()).estimate(ending("P")), None);
}

#[test]
fn a_damaged_table_is_made_again() {
    let (folder, rook) = (tempfile::tempdir().unwrap(), "8/8/8/3k4/8/8/8/R3K3 w - -");
    let right = solve(&Tables::in_folder(folder.path()), rook);
    solve(&Tables::in_folder(folder.path()), "8/8/8/3k4/8/8/8/Q3K3 w - -");
    let path = folder.path().join("KRvK.dtm");
    let sound = fs::read(&path).unwrap();
    let flipped = [8, 30, sound.len() / 2, sound.len() - 1].map(|at| {
        let mut bytes = sound.clone();
        bytes[at] ^= 1;
        bytes
    });
    let (cut, longer) = (sound[..sound.len() - 1].to_vec(), [&sound[..], b"x"].concat());
    let another = fs::read(folder.path().join("KQvK.dtm")).unwrap();
    for bytes in flipped.into_iter().chain([cut, longer, another, Vec::new()]) {
        fs::write(&path, bytes).unwrap();
        let tables = Tables::in_folder(folder.path());
        assert!(tables.probe(&fen(rook)).is_none_or(|outcome| outcome == right.outcome));
        assert_eq!(solve(&tables, rook), right);
        assert_eq!(fs::read(&path).unwrap(), sound);
    }
}

#[test]
fn without_a_folder_to_write_in_only_five_pieces_fail() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let tables = Tables::in_folder(file.path().join("endgames"));
    assert_eq!(solve(&tables, "k7/8/1K6/8/8/8/8/7R w - -").outcome, Outcome::Win(1));
    let refusal = tables.prepare(ending("RBr"), &Stop::default(), &|_| {});
    assert!(matches!(refusal, Err(PrepareError::Save { .. })));
}

#[test]
fn a_table_of_the_first_version_is_read() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/formats/1");
    let (stored, mut rng) = (Tables::in_folder(folder), Rng::with_seed(2));
    for position in (0..200).map(|_| random_position(ending("Q"), &mut rng)) {
        let fresh = TABLES.solve(&position, &Stop::default()).unwrap();
        assert_eq!(stored.probe(&position), Some(fresh.outcome));
    }
}

#[test]
fn a_row_computes_like_its_64_numbers() {
    let mut rng = Rng::with_seed(3);
    let mut random_row = || {
        let numbers = Square::ALL.map(|_| if rng.bool() { rng.u8(..) } else { NEVER });
        let mut row = Row::all(0);
        Square::ALL.iter().zip(numbers).for_each(|(&at, n)| row.set(at.into(), &Row::all(n)));
        (row, numbers)
    };
    let ((mut row, a), (other, b)) = (random_row(), random_row());
    assert_eq!(row.shortest(Bitboard(0xff)), *a[..8].iter().min().unwrap());
    assert_eq!(row.within(100).len(), a.iter().filter(|&&n| n <= 100).count());
    row.shorten(Bitboard::ALL, &other.one_move_longer());
    for (i, square) in Square::ALL.into_iter().enumerate() {
        assert_eq!(row.get(square), a[i].min(b[i].saturating_add(1)));
    }
}
