use tabiya_core::{Color, Position};

use super::*;
use crate::explorer::first_unknown;
use crate::index::tests::Fixture;
use crate::tags::{self, Date, Eco, Speed};

const GAMES: &str = r#"
[White "Carlsen,M"] [Black "So,W"] [Date "2019.01.05"] [WhiteElo "2850"] [BlackElo "2770"]
[Event "Tata Steel"] [ECO "C65"] 1. e4 e5 2. Nf3 Nc6 3. Bb5 Nf6 1-0

[White "Watson, John"] [Black "Carlsen, Magnus"] [Date "2004.??.??"] [TimeControl "180+2"]
1. Nf3 Nc6 2. e4 e5 (2... d5 {A café line}) 3. Bc4 {[%clk 0:01:00]} 1-0

[White "Magnus Carlsen"] [Black "Wesley So"] [Date "2019"] 1. e4 e5 2. Nf3 Nc6 3. Bb5 Nf6 1-0

[Event "Study"] [ChapterName "Lucena"] [FEN "1K6/1P1k4/8/8/8/8/r7/2R5 w - - 0 1"] 1. Rd1+ *

[White "So,W"] [Variant "Atomic"] 1. e4 0-1
"#;

fn select(fixture: &Fixture, change: impl FnOnce(&mut Filter)) -> Selection {
    let mut filter = Filter::default();
    change(&mut filter);
    fixture.open().select(&filter, &Stop::default()).unwrap()
}

#[test]
fn each_filter_finds_its_games() {
    type Case = (fn(&mut Filter), &'static [u32]);
    let cases: [Case; 19] = [
        (|it| it.player = "carlsen, magnus".into(), &[0, 1, 2]),
        (|it| it.player = "So,W".into(), &[0, 2, 4]),
        (|it| it.player = "Carl".into(), &[]),
        (|it| (it.player, it.completes_names) = ("Carl".into(), true), &[0, 1, 2]),
        (|it| (it.player, it.color) = ("Carlsen".into(), Some(Color::Black)), &[1]),
        (|it| (it.player, it.opponent) = ("Carlsen".into(), "Watson".into()), &[1]),
        (|it| (it.player, it.outcome) = ("Carlsen".into(), Some(Outcome::PlayerLost)), &[1]),
        (|it| it.event = "lucena".into(), &[3]),
        (|it| it.dates = Date::parse_range("-2018").ok(), &[1]),
        (|it| it.ratings = tags::parse_ratings("2700").ok(), &[0]),
        (|it| it.speed = Some(Speed::Blitz), &[1]),
        (|it| it.eco = Eco::parse_range("C6").ok(), &[0, 2]),
        (|it| it.lengths = tags::parse_lengths("1-2").ok(), &[3]),
        (|it| it.comment = "CAFE".into(), &[1]),
        (|it| it.comment = "clk".into(), &[]),
        (|it| it.position = Some(Position::initial()), &[0, 1, 2]),
        (|it| it.material = "rook v rook, any pawns".parse().ok(), &[3]),
        (|it| it.pattern = "Bc4 pe5".parse().ok(), &[1]),
        (|it| it.duplicates = true, &[2]),
    ];
    let fixture = Fixture::new(GAMES);
    for (case, (change, expected)) in cases.into_iter().enumerate() {
        assert_eq!(select(&fixture, change).sorted(Sort::default()), expected, "case {case}");
    }
}

#[test]
fn lists_are_sorted_with_blanks_last_and_names_are_completed() {
    let all = select(&Fixture::new(GAMES), |_| {});
    let sorted = |column, descending| all.sorted(Sort { column, descending });
    assert_eq!(sorted(Column::Number, true), [4, 3, 2, 1, 0]);
    assert_eq!(sorted(Column::Date, true), [0, 2, 1, 4, 3]);
    assert_eq!(sorted(Column::Player(Color::White), false), [0, 2, 4, 1, 3]);
    assert_eq!(all.index().players("s", 1), [Player { name: "So,W".into(), games: 2 }]);
    assert_eq!(all.index().faulty().iter().map(Row::number).collect::<Vec<_>>(), [4]);
}

#[test]
fn the_explorer_counts_transpositions_and_marks_a_novelty() {
    let all = select(&Fixture::new(GAMES), |_| {});
    let game = tabiya_core::pgn::read_str("1. e4 Nc6 2. Nf3 e5 3. d4").remove(0).game.unwrap();
    let line: Vec<_> = game.main_line().collect();
    let position = game[line[3]].position();
    let tree = all.explore(position);
    let moves: Vec<_> = tree.moves.iter().map(|it| (position.san(it.mv), it.tally.white)).collect();
    assert_eq!(moves, [("Bb5".into(), 2), ("Bc4".into(), 1)]);
    assert_eq!((tree.total.mean_rating(), tree.total.last_year()), (Some(2850), Some(2019)));
    assert_eq!((tree.strongest[0].number, tree.strongest[0].ply), (0, 4));
    assert_eq!(first_unknown(&game, line[0], |it| all.explore(it).moves), Some(line[1]));
}

#[test]
fn preparing_finds_the_usual_lines_and_the_worst() {
    let games = "1. e4 e5 2. Nf3 Nc6 0-1\n".repeat(9) + &"1. d4 f5 2. Bg5 h6 1-0\n".repeat(4);
    let repertoire = select(&Fixture::new(games), |_| {}).repertoire(Color::Black);
    let shape = |lines: &[crate::explorer::Line]| {
        lines.iter().map(|it| (it.moves.len(), it.tally.games)).collect::<Vec<_>>()
    };
    assert_eq!(
        (shape(&repertoire.usual), shape(&repertoire.worst)),
        (vec![(4, 9), (4, 4)], vec![(1, 4)])
    );
}
