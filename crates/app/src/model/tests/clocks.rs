use super::*;
use crate::model::board::play::Phase;

const BLITZ: Option<Timing> = Some(Timing::new(3, 2));

fn seconds(table: &Table) -> [f64; 2] {
    let clock = table.board().play().unwrap().clock.unwrap();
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
    assert_eq!(seconds(&table), [180.5, 177.0]);
    assert_eq!(table.movetext(), "1. e4 {[%clk 0:03:02]} 1... e5 {[%clk 0:02:57]} *");
    assert_eq!(table.document().game().tags().get("TimeControl"), Some("180+2"));
}

#[test]
fn a_flag_loses_only_if_the_other_side_could_mate() {
    let fens = std::fs::read_to_string(case("05-flag-vs-lone-knight.fen")).unwrap();
    let banners =
        ["White wins: Black ran out of time", "Draw: Time ran out, but no mate is possible"];
    for (fen, banner) in fens.lines().zip(banners) {
        let mut table = Table::analysing(&fen.replace(" b ", " w "));
        table.start(Seat::Person, Start::Board, BLITZ);
        table.on_board(BoardAction::Move(table.document().position().legal_moves()[0]));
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
    assert_eq!(table.movetext(), "1. e4 {[%clk 0:03:02]} 1-0");
}

#[test]
fn in_a_timed_game_the_arrows_only_browse() {
    let mut table = Table::against(COMPUTER, BLITZ);
    table.exchange("e4 e5 Nf3");
    table.step(Step::Start, 1);
    assert_eq!((table.hand(), table.countdown()), (Hand::Still, None));
    table.exchange("Nc6");
    table.on_board(BoardAction::Undo);
    assert_eq!(table.document().node().ply(), 0);
    assert_eq!(table.document().game().main_line().count(), 4);
    assert!(table.board().play().unwrap().rated);
}

#[test]
fn a_takeback_restores_the_clocks_and_leaves_the_rating_alone() {
    let mut table = Table::against(COMPUTER, BLITZ);
    table.exchange("e4 e5");
    let before = seconds(&table);
    table.wait(40.0);
    table.exchange("Qh5 Nc6");
    table.unrated(BoardAction::TakeBack);
    assert_eq!((seconds(&table), table.document().node().ply()), (before, 2));
    table.exchange("Nf3 Nf6");
    table.on_board(BoardAction::Resign);
    assert!(table.rated.is_empty());
}

#[test]
fn a_pause_stops_the_clock_and_the_computer() {
    let mut table = Table::against(COMPUTER, BLITZ);
    table.play("e4");
    table.wait(1.0);
    table.on_board(BoardAction::TogglePause);
    table.wait(500.0);
    assert!(table.jobs.is_empty());
    table.on_board(BoardAction::TogglePause);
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
    assert_eq!((table.fen(), table.board().play().unwrap().phase), (fen, Phase::Paused));
    assert!((seconds(&table)[0] - white).abs() <= 0.5 && seconds(&table)[1] == black);
}

#[test]
fn a_finished_timed_game_keeps_its_result_when_other_moves_are_tried() {
    let mut table = Table::against(COMPUTER, BLITZ);
    table.exchange("e4");
    table.wait(180.0);
    table.step(Step::Start, 1);
    table.play("d4 d5");
    assert_eq!(table.movetext(), "1. e4 {[%clk 0:03:02]} (1. d4 d5) 1-0");
}

#[test]
fn leaving_play_stops_the_clock_until_the_game_is_resumed() {
    for &section in Section::ALL.iter().filter(|&&section| section != Section::Play) {
        let mut table = Table::against(COMPUTER, BLITZ);
        table.exchange("e4 e5");
        table.wait(10.0);
        table.boards(BoardsAction::Show(section));
        table.wait(600.0);
        table.boards(BoardsAction::Show(Section::Play));
        assert!(table.board().is_paused());
        assert_eq!(seconds(&table), [172.0, 181.0]);
    }
}

#[test]
fn undo_takes_a_loss_on_time_back() {
    let mut table = Table::against(COMPUTER, BLITZ);
    table.exchange("e4 e5");
    table.wait(200.0);
    assert_eq!(table.banner().unwrap(), "Black wins: White ran out of time");
    assert_eq!(table.document().game().tags().get("Termination"), Some("time forfeit"));
    table.on_board(BoardAction::Undo);
    assert_eq!((table.banner(), seconds(&table)), (None, [182.0, 181.0]));
    table.on_board(BoardAction::TogglePause);
    table.exchange("Nf3 Nc6");
    assert_eq!((table.document().node().ply(), table.rated.len()), (4, 1));
}

#[test]
fn an_interrupted_game_is_resumed_with_its_sides_level_and_clocks() {
    let mut table = Table::new();
    let far = Seat::Computer { rating: Some(1700), style: Style::AllRounder };
    let choices = NewGame { far, side: Side::Black, timing: BLITZ, ..NewGame::default() };
    table.boards(BoardsAction::NewGame(choices));
    table.exchange("e4");
    table.wait(20.0);
    table.exchange("c5 Nf3");
    let before = (table.board().play().unwrap().terms.clone(), seconds(&table));
    table.start(Seat::Person, Start::Standard, None);
    table.play("d4");

    table.open(table.model.my_games().path().to_owned());
    table.boards(BoardsAction::Resume(table.board().id()));
    assert_eq!(table.model.section(), Section::Play);
    assert_eq!((table.board().play().unwrap().terms.clone(), seconds(&table)), before);
    assert_eq!((table.board().bottom(), table.hand()), (Color::Black, Hand::Move));
    table.play("d6");
    table.on_board(BoardAction::Resign);
    let games = table.my_games();
    assert!(games.len() == 2 && games[0].contains("d6") && games[1] == "1. d4 *", "{games:?}");
}
