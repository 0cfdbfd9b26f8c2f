use tabiya_core::Color;

use super::*;
use crate::model::moves::Hand;
use crate::model::play::Phase;

const BLITZ: Option<Timing> = Some(Timing::new(3, 2));

fn seconds(table: &Table) -> [f64; 2] {
    let clock = table.model.play.as_ref().unwrap().clock.unwrap();
    Color::ALL.map(|color| clock.remaining(color, table.now).as_secs_f64())
}

#[test]
fn the_clock_starts_with_the_first_move_and_is_written_down() {
    let mut table = Table::against(Seat::Person, BLITZ);
    table.wait(30.0);
    table.play("e4");
    table.wait(5.0);
    table.play("e5");
    table.wait(1.5);
    assert_eq!(seconds(&table), [178.5, 177.0]);
    assert_eq!(table.movetext(), "1. e4 {[%clk 0:03:00]} 1... e5 {[%clk 0:02:57]} *");
    assert_eq!(table.model.document.game().tags().get("TimeControl"), Some("180+2"));
}

#[test]
fn a_flag_loses_only_if_the_other_side_could_mate() {
    let fens = std::fs::read_to_string(case("05-flag-vs-lone-knight.fen")).unwrap();
    let banners =
        ["White wins: Black ran out of time", "Draw: Time ran out, but no mate is possible"];
    for (fen, banner) in fens.lines().zip(banners) {
        let mut table = Table::analysing(&fen.replace(" b ", " w "));
        table.start(Seat::Person, Start::Board, BLITZ);
        table.act(Action::Move(table.model.document.position().legal_moves()[0]));
        table.wait(170.0);
        assert_eq!(table.sounds.last(), Some(&Sound::LowTime));
        table.wait(10.0);
        assert_eq!(table.banner().unwrap(), banner);
    }
}

#[test]
fn a_move_after_the_flag_fell_does_not_count() {
    let mut table = Table::against(Seat::Person, BLITZ);
    table.play("e4");
    table.now += Duration::from_secs(181);
    table.play("e5");
    assert_eq!(table.movetext(), "1. e4 {[%clk 0:03:00]} 1-0");
}

#[test]
fn in_a_timed_game_the_arrows_only_browse() {
    let mut table = Table::against(COMPUTER, BLITZ);
    table.exchange("e4 e5 Nf3");
    table.step(Step::Start, 1);
    assert_eq!((table.model.hand(), table.model.countdown()), (Hand::Still, None));
    table.exchange("Nc6");
    table.act(Action::Undo);
    assert_eq!(table.model.document.node().ply(), 0);
    assert_eq!(table.model.document.game().main_line().count(), 4);
    assert!(table.model.play.as_ref().unwrap().rated);
}

#[test]
fn a_takeback_restores_the_clocks_and_leaves_the_rating_alone() {
    let mut table = Table::against(COMPUTER, BLITZ);
    table.exchange("e4 e5");
    let before = seconds(&table);
    table.wait(40.0);
    table.exchange("Qh5 Nc6");
    table.act(Action::TakeBack);
    assert_eq!((seconds(&table), table.model.document.node().ply()), (before, 2));
    table.exchange("Nf3 Nf6");
    table.act(Action::Resign);
    assert!(table.rated.is_empty());
}

#[test]
fn a_pause_stops_the_clock_and_the_computer() {
    let mut table = Table::against(COMPUTER, BLITZ);
    table.play("e4");
    table.wait(1.0);
    table.act(Action::TogglePause);
    table.wait(500.0);
    assert!(table.jobs.is_empty());
    table.act(Action::TogglePause);
    assert_eq!(table.jobs[&Lane::Opponent].clock.unwrap().remaining[1].as_secs(), 179);
}

#[test]
fn a_recovered_game_comes_back_paused_with_its_time() {
    let mut table = Table::against(COMPUTER, BLITZ);
    table.exchange("e4 e5");
    (0..50).for_each(|_| table.wait(0.25));
    let (fen, [white, black]) = (table.fen(), seconds(&table));
    table.crash();
    table.wait(600.0);
    assert_eq!((table.fen(), table.model.play.as_ref().unwrap().phase), (fen, Phase::Paused));
    assert!((seconds(&table)[0] - white).abs() <= 0.5 && seconds(&table)[1] == black);
}

#[test]
fn a_finished_timed_game_keeps_its_result_when_other_moves_are_tried() {
    let mut table = Table::against(COMPUTER, BLITZ);
    table.exchange("e4");
    table.wait(180.0);
    table.step(Step::Start, 1);
    table.play("d4 d5");
    assert_eq!(table.movetext(), "1. e4 {[%clk 0:03:00]} (1. d4 d5) 1-0");
}
