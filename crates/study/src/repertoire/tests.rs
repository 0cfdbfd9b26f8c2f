use std::time::Duration;

use tabiya_ai::{Builtin, Stop};
use tabiya_core::pgn;

use super::*;
use crate::exercise::Stage;
use crate::moves::numbered;
use crate::schedule::Grade;

const STUDY: &str = r#"
[ChapterName "Queen's Gambit"]
1. d4 d5 2. c4 {Asks a question. [%cal Gc4d5]} e6 (2... c6 3. Nf3 (3. Nc3) (3. c5? {Too early.} e5 4. dxe5))
(2... Nf6? 3. cxd5) 3. Nc3 Nf6 4. Bg5 *

[ChapterName "Indian"]
1. d4 Nf6 2. c4 e6 3. Nc3 d5 (3... Bb4 4. e3 -- 5. a3) 4. Bg5 Be7 5. e3 *
"#;

fn games(text: &str) -> Vec<Game> {
    pgn::read_str(text).into_iter().map(|entry| entry.game.unwrap()).collect()
}

fn white(text: &str) -> Repertoire {
    Repertoire::new(Source { path: "d4.pgn".into(), color: Color::White }, games(text))
}

fn line(text: &str) -> (Position, Vec<Move>) {
    let game = games(text).remove(0);
    (*game.start(), game.moves_to(game.line_end(NodeId::ROOT)))
}

fn written(repertoire: &Repertoire, scope: &Scope) -> Vec<String> {
    repertoire.lines(scope).iter().map(|line| numbered(line.start(), line.moves())).collect()
}

#[test]
fn lines_cover_each_move_once_and_leave_out_the_bad_ones() {
    let repertoire = white(STUDY);
    let expected = [
        "1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Be7 5. e3",
        "1. d4 Nf6 2. c4 e6 3. Nc3 d5",
        "1. d4 d5 2. c4 c6 3. Nf3",
        "1. d4 d5 2. c4 Nf6 3. cxd5",
        "1. d4 Nf6 2. c4 e6 3. Nc3 Bb4 4. e3",
        "1. d4 d5 2. c4 c6 3. Nc3",
    ];
    assert_eq!(written(&repertoire, &Scope::default()), expected);
    assert_eq!(repertoire.items().len(), 10);
}

#[test]
fn a_scope_is_a_chapter_a_branch_or_a_depth() {
    let repertoire = white(STUDY);
    let chapter = Scope { chapter: Some(1), ..Scope::default() };
    assert_eq!(written(&repertoire, &chapter)[0], "1. d4 Nf6 2. c4 e6 3. Nc3 d5 4. Bg5 Be7 5. e3");
    let branch = Scope { branch: Some(line("1. d4 d5 2. c4 c6")), ..Scope::default() };
    assert_eq!(
        written(&repertoire, &branch),
        ["1. d4 d5 2. c4 c6 3. Nf3", "1. d4 d5 2. c4 c6 3. Nc3"]
    );
    let depth = Scope { depth: Some(2), ..Scope::default() };
    assert_eq!(written(&repertoire, &depth), ["1. d4 d5 2. c4 e6", "1. d4 Nf6 2. c4 e6"]);
}

#[test]
fn a_lesson_shows_the_notes_and_a_drill_hides_them() {
    let repertoire = white(STUDY);
    let line = &repertoire.lines(&Scope::default())[0];
    for (is_taught, comment, graded) in [(true, "Asks a question.", 0), (false, "", 2)] {
        let mut exercise = repertoire.exercise(line, is_taught, |_| true).unwrap();
        assert_eq!(exercise.shapes().len(), usize::from(is_taught));
        exercise.attempt(line.moves()[0], Duration::ZERO);
        exercise.advance();
        exercise.attempt(line.moves()[2], Duration::ZERO);
        assert_eq!(
            (exercise.comment(), exercise.shapes().len()),
            (comment, usize::from(is_taught))
        );
        assert_eq!(exercise.take_results().len(), graded);
    }
}

#[test]
fn another_move_of_the_repertoire_is_right_and_a_marked_one_is_explained() {
    let repertoire = white(STUDY);
    for (san, grade) in [("Nc3", Grade::Right), ("c5", Grade::Wrong)] {
        let line = &repertoire.lines(&Scope::default())[2];
        let mut exercise = repertoire.exercise(line, false, |_| true).unwrap();
        while exercise.answer().is_none() {
            exercise.advance();
        }
        exercise.attempt(exercise.position().parse_san(san).unwrap(), Duration::ZERO);
        assert_eq!(exercise.take_results()[0].1, grade);
        let is_explained =
            matches!(exercise.stage(), Stage::Wrong(it, _) if it.reason == "Too early.");
        assert_eq!(is_explained, grade == Grade::Wrong);
    }
}

#[test]
fn a_game_leaves_after_the_last_position_that_is_held() {
    let repertoire = white(STUDY);
    for (moves, expected) in [
        ("1. d4 d5 2. c4", None),
        ("1. c4 e6 2. Nc3 d5 3. d4 Nf6 4. Bg5 h6", Some((8, Player::Opponent, false))),
        ("1. d4 d5 2. c4 c6 3. c5 e5", Some((5, Player::User, true))),
        ("1. d4 d5 2. c4 c6 3. Nf3 Nf6", Some((6, Player::Opponent, false))),
        ("1. e4", Some((1, Player::User, true))),
    ] {
        let left = repertoire.departure(&games(moves)[0]);
        assert_eq!(left.map(|it| (it.ply, it.by, it.slip().is_some())), expected, "{moves}");
    }
}

#[test]
fn a_line_is_added_where_the_repertoire_follows_it_furthest() {
    let repertoire = white(STUDY);
    let add = |text| {
        let (start, moves) = line(text);
        repertoire.with_line(&start, &moves).map(|(chapter, game)| (chapter, pgn::write(&game)))
    };
    let (chapter, text) = add("1. d4 Nf6 2. c4 g6 3. Nc3").unwrap();
    assert!(chapter == 1 && text.contains("(2... g6 3. Nc3)"), "{text}");
    assert_eq!(add("1. d4 d5 2. c4"), None);
    assert_eq!(add("[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"] 1. Kd2").unwrap().0, 2);
}

#[test]
fn gaps_are_ranked_by_how_often_they_come() {
    let repertoire = white("1. e4 e5 (1... c5 2. Nf3) 2. Nf3 *");
    let people = |position: &Position| {
        let counts: &[_] = match position.fullmove_number() {
            1 => &[("e5", 600), ("c5", 100), ("e6", 300)],
            _ => &[("Nc6", 700), ("d6", 300)],
        };
        counts.iter().map(|&(san, games)| (position.parse_san(san).unwrap(), games)).collect()
    };
    let gaps = repertoire.gaps(1500, people);
    let told = |gap: &Gap| format!("{} {:.1}", numbered(&gap.start, &gap.moves), gap.chance);
    let expected = ["1. e4 e5 2. Nf3 Nc6 0.4", "1. e4 e6 0.3", "1. e4 e5 2. Nf3 d6 0.2"];
    assert_eq!(gaps.iter().take(3).map(told).collect::<Vec<_>>(), expected);
}

#[test]
fn the_engine_flags_only_the_move_that_loses() {
    let mut flagged = Vec::new();
    let found = |_, refuted: Option<Refuted>| flagged.extend(refuted.map(|it| it.moves.len()));
    white("1. e4 e5 2. Nf3 Nc6 3. Nxe5 *")
        .check(&mut Builtin::new(1, 1), &Stop::default(), found)
        .unwrap();
    assert_eq!(flagged, [5]);
}
