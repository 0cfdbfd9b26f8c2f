use tabiya_ai::review::{Depth, Summary};
use tabiya_ai::{Line, Report};
use tabiya_core::{Brush, Color, Score, Shape, Square};

use super::*;
use crate::model::analysis::{Aid, Hint};
use crate::model::edit::Edit;
use crate::model::retry::{RetryAction, Stage};

const SCHOLARS_MATE: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {Mine} 4. Qxf7# 1-0";

fn answer_lines(table: &mut Table, id: u64, san: &str) {
    let mv = table.model.document.position().parse_san(san).unwrap();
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
    table.act(Action::Toggle(Aid::Lines));
    let id = table.jobs[&Lane::Analysis].id;
    answer_lines(&mut table, id, "c5");
    table.act(Action::PlayBestMove);
    assert_eq!(table.movetext(), "1. e4 c5 *");
    answer_lines(&mut table, id, "Nf3");
    assert!(table.model.lines().is_none());
    table.start(COMPUTER, Start::Standard, None);
    assert!(table.jobs.is_empty(), "a new game hides the engine");
}

#[test]
fn a_hint_shows_the_piece_then_the_move_and_unrates_the_game() {
    let mut table = Table::new();
    table.exchange("e4 e5 Bc4 Nc6 Qh5 Nf6");
    table.act(Action::Hint);
    table.think(Lane::Hint);
    assert!(
        matches!(table.model.hinted_move(), Some((Hint::Piece, mv)) if mv.from() == Square::H5)
    );
    table.act(Action::Hint);
    assert!(matches!(table.model.hinted_move(), Some((Hint::Move, mv)) if mv.to() == Square::F7));
    table.play("Qxf7#");
    assert!(table.model.hinted_move().is_none() && table.rated.is_empty());
}

#[test]
fn the_threat_is_the_other_sides_best_move() {
    let mut table = Table::analysing("1. e4 e5 2. Bc4 Nc6 3. Qh5 *");
    table.act(Action::Toggle(Aid::Threat));
    table.think(Lane::Threat);
    assert_eq!(table.model.threat().unwrap().to(), Square::F7);
}

#[test]
fn the_coach_holds_the_computer_after_a_blunder_only() {
    let mut table = Table::new();
    table.exchange("e4 e5 Qh5 Nf6");
    table.configure(|settings| settings.coach = true);
    table.exchange("a3 Nxh5");
    table.think(Lane::Judge);
    table.wait(10.0);
    assert!(table.model.coach_warning().unwrap().sentence.as_ref().unwrap().contains("queen"));
    table.act(Action::TakeBack);
    table.exchange("Qxe5+ Be7");
    table.think(Lane::Judge);
    assert_eq!(table.movetext(), "1. e4 e5 2. Qh5 Nf6 3. Qxe5+ (3. a3) 3... Be7 *");
}

#[test]
fn a_review_is_one_step_of_undo_and_adds_nothing_twice() {
    let mut table = Table::analysing(SCHOLARS_MATE);
    let mut review = || {
        table.act(Action::Review(Depth::Quick));
        table.think(Lane::Review);
        table.movetext()
    };
    let reviewed = review();
    assert!(reviewed.contains("Mine") && reviewed.contains("Qxf7#") && reviewed.contains("[%eval"));
    assert_eq!(review(), reviewed);
    table.act(Action::Undo);
    assert_eq!(table.movetext(), SCHOLARS_MATE);
    assert!(Summary::of(table.model.document.game()).is_none());
}

#[test]
fn trying_again_accepts_a_good_move_and_leaves_the_game_alone() {
    let mut table = Table::analysing(SCHOLARS_MATE);
    table.act(Action::Review(Depth::Quick));
    table.think(Lane::Review);
    let reviewed = table.movetext();
    let stage = |table: &Table| table.model.retry.as_ref().unwrap().stage.clone();

    table.act(Action::Retry(RetryAction::Begin(Color::Black)));
    assert_eq!((table.model.bottom, table.model.document.node().ply()), (Color::Black, 5));
    table.play("a6");
    table.think(Lane::Judge);
    assert!(
        matches!(stage(&table), Stage::Wrong { reason: Some(why), .. } if why.contains("Qxf7#"))
    );
    table.act(Action::Retry(RetryAction::Again));
    table.play("g6");
    if matches!(stage(&table), Stage::Judging(_)) {
        table.think(Lane::Judge);
    }
    assert!(matches!(stage(&table), Stage::Solved(_)));
    assert_eq!(table.movetext(), reviewed);
}

#[test]
fn trying_again_hides_the_games_shapes_and_keeps_its_own_out_of_the_game() {
    let mut table = Table::analysing(&SCHOLARS_MATE.replace("Qh5", "Qh5 {[%cal Gg7g6]}"));
    table.act(Action::Review(Depth::Quick));
    table.think(Lane::Review);
    let reviewed = table.movetext();
    let shown = |table: &Table| table.model.retry.as_ref().unwrap().shapes().to_vec();

    table.act(Action::Retry(RetryAction::Begin(Color::Black)));
    assert!(!table.model.document.node().notes().shapes.is_empty());
    assert_eq!(shown(&table), []);
    let arrow = Shape { from: Square::H5, to: Square::F7, brush: Brush::Red };
    table.act(Action::Edit(Edit::Shape(arrow)));
    assert_eq!(shown(&table), [arrow]);
    table.act(Action::Edit(Edit::ClearShapes));
    assert_eq!(shown(&table), []);
    assert_eq!(table.movetext(), reviewed);
}
