//! Other engines and the computer's styles.

use super::*;
use crate::model::search::Ask;
use crate::model::settings::EngineSpec;
use crate::model::terms::Terms;

fn answer(table: &mut Table, lane: Lane, answer: Answer) {
    table.act(Action::Answered(lane, table.jobs[&lane].id, answer));
}

#[test]
fn an_engines_clock_stands_still_while_it_loads() {
    let mut table = Table::against(Seat::Engine("lc0".into()), Some(Timing::new(1, 0)));
    table.play("e4");
    answer(&mut table, Lane::Opponent, Answer::Loading);
    table.wait(90.0);
    answer(&mut table, Lane::Opponent, Answer::Loaded);
    table.wait(2.0);
    table.decide("e5");
    assert_eq!(table.document().node().notes().clock, Some(Duration::from_secs(58)));
}

#[test]
fn an_engines_failure_stays_on_show_while_another_lane_works() {
    use crate::model::board::aids::Aid;
    let mut table = Table::analysing("1. e4 e5 *");
    table.on_board(BoardAction::Toggle(Aid::Lines));
    table.on_board(BoardAction::Toggle(Aid::Threat));
    answer(&mut table, Lane::Analysis, Answer::Failed("It has no network.".into()));
    answer(&mut table, Lane::Threat, Answer::Lines(Default::default()));
    assert!(table.notices().contains("It has no network."));
    table.on_board(BoardAction::Toggle(Aid::Lines));
    answer(&mut table, Lane::Analysis, Answer::Loading);
    assert!(!table.notices().contains("It has no network."));
}

#[test]
fn arguments_are_divided_by_spaces_outside_quotes() {
    let arguments = r#" -w  "C:\My nets\a.pb" --log="O'Neil's log" "" $HOME "open ended"#.into();
    let program = EngineSpec { arguments, ..EngineSpec::at("lc0".as_ref()) }.program();
    let expected = ["-w", r"C:\My nets\a.pb", "--log=O'Neil's log", "", "$HOME", "open ended"];
    assert_eq!(program.args, expected);
}

#[test]
fn a_style_is_asked_for_rated_and_found_again_in_the_game() {
    let attacker = Seat::Computer { rating: Some(1400), style: Style::Attacker };
    let mut table = Table::against(attacker.clone(), None);
    table.play("e4");
    let asked = Ask::LevelMove(attacker.as_computer().unwrap());
    assert_eq!(table.jobs[&Lane::Opponent].question.ask, asked);
    assert!(table.board().play().unwrap().rated);
    let game = table.document().game();
    assert_eq!(game.tags().get("BlackStyle"), Some("Attacker"));
    assert_eq!(Terms::of(game, table.model.settings()).unwrap().black, attacker);
}

#[test]
fn a_seat_with_no_style_or_an_unknown_one_is_the_all_rounder() {
    for style in ["", r#", "style": "gambler""#] {
        let stored = format!(r#"{{"computer": {{"rating": 1200{style}}}}}"#);
        assert_eq!(serde_json::from_str::<Seat>(&stored).unwrap(), COMPUTER);
    }
}
