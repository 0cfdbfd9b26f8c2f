use std::collections::HashSet;

use tabiya_core::pgn;

use super::*;
use crate::moves::numbered;

const ROW: &str =
    "a1,3r2k1/5ppp/8/8/8/8/5PPP/4R1K1 b - - 3 30,d8d2 e1e8,600,80,90,100,backRankMate mateIn1,,";

fn read(text: &str) -> (Puzzles, Vec<String>) {
    let mut problems = Vec::new();
    let puzzles = Puzzles::read_csv(text.as_bytes(), &mut |row| problems.push(row.to_string()));
    (puzzles.unwrap(), problems)
}

#[test]
fn a_set_keeps_castling_en_passant_and_promotion() {
    let mut puzzles = Puzzles::default();
    for (fen, moves) in [
        ("r3k2r/8/8/3pP3/8/8/8/R3K2R w Kq d6 0 300", "e5d6 e8c8 e1g1"),
        ("1r2k3/P7/8/8/8/8/8/1R3K1R b Hb - 17 9", "e8b8 a7a8n"),
    ] {
        let start = Position::from_fen(fen).unwrap();
        let puzzle = Puzzle::new(start, read_moves(&start, moves).unwrap()).unwrap();
        assert!(puzzles.push(&puzzle));
        let packed = puzzles.get(puzzles.len() - 1);
        assert_eq!((packed.start().fen(), &packed), (start.fen(), &puzzle));
        assert_eq!(read(&puzzle.csv_row("").join(",")).0.get(0), puzzle);
    }
}

#[test]
fn csv_reads_alike_however_it_was_saved() {
    let clean = read(&format!("{CSV_HEADER}\n{ROW}\n")).0;
    assert_eq!(
        (clean.get(0).rating, clean.get(0).themes.to_string()),
        (600, "backRankMate mateIn1".into())
    );
    for text in [
        ROW.to_owned(),
        format!("\u{feff}{CSV_HEADER}\r\n\r\n{ROW}\r\n,,,\r\n"),
        format!("{CSV_HEADER}\n{ROW}").replace(',', ";"),
        format!("\"{}\"", ROW.replace(',', "\",\"")),
        "themes\tmoves\tfen\trating\nmateIn1 backRankMate\td8d2 e1e8\t3r2k1/5ppp/8/8/8/8/5PPP/4R1K1 b - - 3 30\t600.0".into(),
    ] {
        assert!(Puzzles::is_csv(text.as_bytes()), "{text}");
        assert_eq!(read(&text), (clean.clone(), vec![]), "{text}");
    }
    for other in
        ["[White \"A, B, C\"]", "4k3/8/8/8/8/8/8/4K2R w K - bm Rh8+; id \"a\"; c0 \"b\";", ""]
    {
        assert!(!Puzzles::is_csv(other.as_bytes()), "{other}");
    }
}

#[test]
fn a_bad_row_costs_only_itself() {
    let rows = [
        ROW.replace("e1e8", "e1a8"),
        ROW.into(),
        ROW.replace(" e1e8", ""),
        ROW.replace("600", "easy"),
    ];
    let (puzzles, problems) = read(&rows.join("\n"));
    let expected = [
        "line 1: e1a8 is not legal here",
        "line 3: the moves must be the opponent's move and then the solution",
        "line 4: the rating is not a number",
    ];
    assert_eq!((puzzles.len(), problems), (1, expected.map(String::from).into()));
}

#[test]
fn the_miner_finds_a_tactic_and_nothing_in_an_exchange() {
    let mine = |text| {
        let found = Miner::default().mine(&pgn::read_str(text).remove(0).game.unwrap());
        found
            .into_iter()
            .map(|(_, it)| format!("{}: {}", numbered(it.start(), it.moves()), it.themes))
            .collect::<Vec<_>>()
    };
    let fork = mine("[FEN \"5r2/pp3pkp/4p1p1/8/4Nn2/3R1P2/PPP3PP/6K1 w - - 0 22\"] 22. Rc3 h6 *");
    assert!(
        matches!(&fork[..], [it] if it.contains("Ne2+") && it.ends_with("Nxc3: fork advantage endgame")),
        "{fork:?}"
    );
    assert_eq!(mine("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. O-O f6 *"), [""; 0]);
}

#[test]
fn the_built_in_puzzles_are_distinct_and_end_with_the_solvers_move() {
    let puzzles = Puzzles::built_in();
    let items: HashSet<_> = puzzles.iter().map(|puzzle| puzzle.item()).collect();
    assert!(items.len() == puzzles.len() && puzzles.to_bytes().len() < 1_000_000);
    assert!(puzzles.iter().all(|puzzle| puzzle.solution().len() % 2 == 1));
    let mut rng = fastrand::Rng::with_seed(1);
    for rating in [700, 1500] {
        let puzzle = puzzles.choose(rating, Some(Theme::Mate), &mut rng, |_| true).unwrap();
        assert!(puzzle.rating.abs_diff(rating) <= 150 && puzzle.end().is_checkmate());
    }
}

#[test]
fn the_built_in_puzzles_cover_every_theme_and_every_rating() {
    let puzzles: Vec<_> = Puzzles::built_in().iter().collect();
    for theme in Theme::ALL {
        assert!(puzzles.iter().filter(|it| it.themes.contains(theme)).count() >= 200, "{theme}");
    }
    for band in (600..2400).step_by(200) {
        let count = puzzles.iter().filter(|it| (band..band + 200).contains(&it.rating)).count();
        assert!(count >= 40, "{count} from {band}");
    }
}
