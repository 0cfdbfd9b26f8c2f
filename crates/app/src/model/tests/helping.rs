use tabiya_ai::review::{Depth, Summary};
use tabiya_ai::{Line, Report};
use tabiya_core::{Brush, Score, Shape, Square};
use tabiya_study::exercise::Stage;

use super::*;
use crate::model::board::aids::{Aid, Hint};
use crate::model::board::exercise::ExerciseAction;

const SCHOLARS_MATE: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {Mine} 4. Qxf7# 1-0";

fn answer_lines(table: &mut Table, id: u64, san: &str) {
    let mv = table.document().position().parse_san(san).unwrap();
    let lines = vec![Line { score: Score::Centipawns(20), moves: vec![mv] }];
    table.act(Action::Answered(
        Lane::Analysis,
        id,
        Answer::Lines(Report::new(9, 9, Duration::ZERO, lines)),
    ));
}

#[test]
fn live_lines_belong_to_the_board_and_rest_when_off() {
    let mut table = Table::analysing("1. e4 *");
    assert!(table.jobs.is_empty());
    table.on_board(BoardAction::Toggle(Aid::Lines));
    let id = table.jobs[&Lane::Analysis].id;
    answer_lines(&mut table, id, "c5");
    table.on_board(BoardAction::PlayBestMove);
    assert_eq!(table.movetext(), "1. e4 c5 *");
    answer_lines(&mut table, id, "Nf3");
    assert!(table.board().lines().is_none());
    table.start(COMPUTER, Start::Standard, None);
    assert!(table.jobs.is_empty(), "a new game hides the engine");
}

#[test]
fn a_hint_shows_the_piece_then_the_move_and_unrates_the_game() {
    let mut table = Table::new();
    table.exchange("e4 e5 Bc4 Nc6 Qh5 Nf6");
    table.on_board(BoardAction::Hint);
    assert!(table.jobs.is_empty() && table.board().play().unwrap().rated, "it asks first");
    table.on_board(BoardAction::AnswerUnrating(true));
    table.think(Lane::Hint);
    assert!(
        matches!(table.board().hinted_move(), Some((Hint::Piece, mv)) if mv.from() == Square::H5)
    );
    table.on_board(BoardAction::Hint);
    assert!(matches!(table.board().hinted_move(), Some((Hint::Move, mv)) if mv.to() == Square::F7));
    table.play("Qxf7#");
    assert!(table.board().hinted_move().is_none() && table.rated.is_empty());
}

#[test]
fn the_threat_is_the_other_sides_best_move() {
    let mut table = Table::analysing("1. e4 e5 2. Bc4 Nc6 3. Qh5 *");
    table.on_board(BoardAction::Toggle(Aid::Threat));
    table.think(Lane::Threat);
    assert_eq!(table.board().threat().unwrap().to(), Square::F7);
}

#[test]
fn the_coach_holds_the_computer_after_a_blunder_only() {
    let mut table = Table::new();
    table.exchange("e4 e5 Qh5 Nf6");
    table.configure(|settings| settings.coach = true);
    table.exchange("a3 Nxh5");
    table.think(Lane::Judge);
    table.wait(10.0);
    assert!(table.board().coach_warning().unwrap().sentence.as_ref().unwrap().contains("queen"));
    table.on_board(BoardAction::TakeBack);
    table.exchange("Qxe5+ Be7");
    table.think(Lane::Judge);
    assert_eq!(table.movetext(), "1. e4 e5 2. Qh5 Nf6 3. Qxe5+ (3. a3) 3... Be7 *");
}

#[test]
fn a_review_is_one_step_of_undo_and_adds_nothing_twice() {
    let mut table = Table::analysing(SCHOLARS_MATE);
    let mut review = || {
        table.on_board(BoardAction::Review(Depth::Quick));
        table.think(Lane::Review);
        table.movetext()
    };
    let reviewed = review();
    assert!(reviewed.contains("Mine") && reviewed.contains("Qxf7#") && reviewed.contains("[%eval"));
    assert_eq!(review(), reviewed);
    table.on_board(BoardAction::Undo);
    assert_eq!(table.movetext(), SCHOLARS_MATE);
    assert!(Summary::of(table.document().game()).is_none());
}

#[test]
fn trying_again_accepts_a_good_move_and_leaves_the_game_alone() {
    let mut table = Table::analysing(SCHOLARS_MATE);
    table.on_board(BoardAction::Review(Depth::Quick));
    table.think(Lane::Review);
    let reviewed = table.movetext();
    let stage = |table: &Table| table.board().exercise().unwrap().exercise().stage().clone();

    table.on_board(BoardAction::Exercise(ExerciseAction::Begin(Color::Black, None)));
    assert_eq!((table.board().bottom(), table.document().node().ply()), (Color::Black, 5));
    table.play("a6");
    table.think(Lane::Judge);
    assert!(matches!(stage(&table), Stage::Wrong(..)));
    table.on_board(BoardAction::Undo);
    table.wait(2.0);
    assert!(table.board().shown().0.is_checkmate(), "the punishment is played");
    table.step(Step::Forward, 1);
    let wrong = table.board().exercise().unwrap().wrong().unwrap();
    assert!(wrong.reason.contains("Qxf7#") && table.hand() == Hand::Move);
    table.play("g6");
    if matches!(stage(&table), Stage::Judging(_)) {
        table.think(Lane::Judge);
    }
    assert_eq!(stage(&table), Stage::Done);
    table.on_board(BoardAction::Exercise(ExerciseAction::Close));
    assert_eq!((table.movetext(), table.board().bottom()), (reviewed, Color::White));
}

#[test]
fn trying_again_hides_the_games_shapes_and_keeps_its_own_out_of_the_game() {
    let mut table = Table::analysing(&SCHOLARS_MATE.replace("Qh5", "Qh5 {[%cal Gg7g6]}"));
    table.on_board(BoardAction::Review(Depth::Quick));
    table.think(Lane::Review);
    let reviewed = table.movetext();
    let shown = |table: &Table| table.board().exercise().unwrap().shapes();

    table.on_board(BoardAction::Exercise(ExerciseAction::Begin(Color::Black, None)));
    assert!(!table.document().node().notes().shapes.is_empty());
    assert_eq!(shown(&table), []);
    let arrow = Shape { from: Square::H5, to: Square::F7, brush: Brush::Red };
    table.on_board(BoardAction::Edit(Edit::Shape(arrow)));
    assert_eq!(shown(&table), [arrow]);
    table.on_board(BoardAction::Edit(Edit::ClearShapes));
    assert_eq!(shown(&table), []);
    assert_eq!(table.movetext(), reviewed);
}
