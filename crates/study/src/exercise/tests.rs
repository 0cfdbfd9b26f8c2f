use tabiya_ai::review::judge_move;
use tabiya_ai::{Builtin, Request, Stop};
use tabiya_core::{Game, pgn};

use super::*;
use crate::moves::{numbered, read_moves};
use crate::puzzle::Themes;

const QUICK: Duration = Duration::from_secs(3);
const BACK_RANK: &str = "3r3k/2R3pp/8/p7/P7/8/6PP/5K2 b - - 0 32";

fn puzzle(fen: &str, moves: &str) -> Exercise {
    let start = Position::from_fen(fen).unwrap();
    let mut puzzle = Puzzle::new(start, read_moves(&start, moves).unwrap()).unwrap();
    puzzle.themes = Themes::of(&puzzle);
    Exercise::puzzle(puzzle)
}

fn game(text: &str) -> Game {
    pgn::read_str(text).remove(0).game.unwrap()
}

/// Lets all happen that needs no user.
fn settle(exercise: &mut Exercise) {
    loop {
        if let Some(mv) = exercise.to_judge() {
            let request = Request::new(exercise.question_position(), Vec::new());
            let verdict = judge_move(&mut Builtin::new(1, 1), &request, mv, &Stop::default());
            exercise.judged(&verdict.unwrap());
        } else if exercise.pause().is_some() {
            exercise.advance();
        } else {
            return;
        }
    }
}

fn play(exercise: &mut Exercise, san: &str) {
    settle(exercise);
    exercise.attempt(exercise.position().parse_san(san).unwrap(), QUICK);
    settle(exercise);
}

fn grades(exercise: &mut Exercise) -> Vec<Grade> {
    exercise.take_results().into_iter().map(|(_, grade)| grade).collect()
}

fn board(exercise: &Exercise) -> String {
    numbered(exercise.start(), &exercise.moves())
}

#[test]
fn a_puzzle_replies_by_itself_and_is_graded_once_at_its_end() {
    let mut exercise = puzzle(BACK_RANK, "d8d4 c7c8 d4d8 c8d8");
    assert_eq!((exercise.solver(), exercise.answer()), (Color::White, None));
    play(&mut exercise, "Rc8+");
    assert_eq!(
        (board(&exercise).as_str(), grades(&mut exercise)),
        ("32... Rd4 33. Rc8+ Rd8", vec![])
    );
    exercise.attempt(exercise.answer().unwrap(), Duration::from_secs(100));
    assert_eq!((exercise.stage().clone(), grades(&mut exercise)), (Stage::Done, vec![Grade::Slow]));
}

#[test]
fn a_wrong_move_fails_at_once_and_is_taken_back() {
    let mut exercise = puzzle(BACK_RANK, "d8d4 c7c8 d4d8 c8d8");
    play(&mut exercise, "Ra7");
    assert_eq!(
        (board(&exercise).as_str(), grades(&mut exercise)),
        ("32... Rd4", vec![Grade::Wrong])
    );
    ["Rb7", "Rc8+", "Rxd8#"].iter().for_each(|san| play(&mut exercise, san));
    assert_eq!((exercise.stage().clone(), grades(&mut exercise)), (Stage::Done, vec![]));
}

#[test]
fn any_mate_counts() {
    let mut exercise = puzzle("7k/p5pp/8/8/8/8/8/1R2R1K1 b - - 0 1", "a7a6 b1b8");
    play(&mut exercise, "Re8#");
    assert_eq!(
        (board(&exercise).as_str(), exercise.grade()),
        ("1... a6 2. Re8#", Some(Grade::Right))
    );
}

#[test]
fn hints_come_in_steps_and_the_last_is_a_failure() {
    for (hints, shapes, grade) in
        [(1, "", Grade::Hinted), (2, "c7c7", Grade::Hinted), (3, "c7c8", Grade::Wrong)]
    {
        let mut exercise = puzzle(BACK_RANK, "d8d4 c7c8 d4d8 c8d8");
        settle(&mut exercise);
        (0..hints).for_each(|_| exercise.give_hint());
        let shown: Vec<_> =
            exercise.shapes().iter().map(|it| format!("{}{}", it.from, it.to)).collect();
        assert_eq!(shown.concat(), shapes);
        ["Rc8+", "Rxd8#"].iter().for_each(|san| play(&mut exercise, san));
        assert_eq!(grades(&mut exercise), [grade]);
    }
}

#[test]
fn a_file_sets_its_main_line_and_explains_its_variations() {
    let text = format!(
        "[FEN \"{BACK_RANK}\"]\n32... Rd4 33. Rc8+ (33. Ra7 {{Too slow.}} Rxa4) Rd8 34. Rxd8# {{Mate.}} *"
    );
    let mut exercise = Exercise::problem(&game(&text)).unwrap();
    assert_eq!(exercise.solver(), Color::White);
    play(&mut exercise, "Ra7");
    assert_eq!(board(&exercise), "32... Rd4 33. Ra7 Rxa4");
    assert!(matches!(exercise.stage(), Stage::Wrong(wrong, 1) if wrong.reason == "Too slow."));
    exercise.advance();
    ["Rc8+", "Rxd8#"].iter().for_each(|san| play(&mut exercise, san));
    assert_eq!(exercise.comment(), "Mate.");
}

#[test]
fn epd_gives_its_best_moves_or_leaves_it_to_the_engine() {
    let fen = "4k3/8/8/3n4/8/8/8/3RK2R w K -";
    let read = |operations| {
        Exercise::epd(Position::from_fen(fen).unwrap(), &format!("{fen} {operations}"))
    };
    for (operations, san, grade) in [
        (r#"c0 "bm Rh8+; x"; bm Rxd5 O-O; id "a;b";"#, "O-O", Grade::Right),
        ("bm Rxd5;", "Rh8+", Grade::Wrong),
        ("am Rxd5;", "Rxd5", Grade::Wrong),
        ("bm #9;", "Rxd5", Grade::Right),
    ] {
        let mut exercise = read(operations).unwrap();
        play(&mut exercise, san);
        assert_eq!(exercise.grade(), Some(grade), "{operations}");
    }
    assert_eq!(read("bm Qh5;"), Err(NoExercise::IllegalSolution("Qh5".into())));
    let titled = read(r#"bm Rxd5; id "a;b";"#).unwrap();
    assert!(matches!(titled.subject(), Subject::Problem { title, .. } if title == "a;b"));
}

#[test]
fn guesses_are_scored_and_the_game_goes_on_its_own_way() {
    let game = game("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *");
    let mut exercise = Exercise::guess_the_move(&game, Color::White).unwrap();
    ["Nf3", "Nxe5"].iter().for_each(|san| play(&mut exercise, san));
    let points: Vec<_> = exercise.guesses().iter().map(|guess| guess.points).collect();
    assert_eq!((points, exercise.stage()), (vec![FULL_POINTS, 0], &Stage::Done));
    assert_eq!(board(&exercise), "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6");
}
