//! Exact results, playing out and the course, in the smallest window.

use super::*;

#[test]
fn every_move_has_its_result_and_the_position_can_be_played_out() {
    with_app(|app, _| {
        app.file(FileAction::Paste("k7/8/1K6/8/8/8/8/7R w - - 0 1".into()));
        app.key(Key::L);
        app.until(|app| app.shows("Mate in 1"));
        assert!(app.shows("Rh8# mates in 1") && !app.shows("50-move rule"));
        app.click("Play it out");
        app.until(|app| app.shows("Win with White"));
        app.squares("h1 h8");
        app.until(|app| app.shows("Mate in 1, as fast as can be."));

        app.file(FileAction::Paste("8/8/8/4k3/8/8/8/KR6 w - - 75 90".into()));
        app.key(Key::L);
        app.until(|app| app.shows("It may not fit the 50-move rule."));
    });
}

#[test]
fn a_lesson_stops_a_slip_and_is_set_again_tomorrow() {
    with_app(|app, _| {
        app.press(Modifiers::COMMAND, Key::Num4);
        app.click("Endgames");
        app.until(|app| app.shows("Beware of stalemate"));
        app.click("Beware of stalemate: Win · new");
        app.until(|app| app.shows("with best play"));
        app.squares("g5 g6");
        app.until(|app| app.shows("It is stalemate."));
        app.click("Take it back");
        app.click("Swap colours");
        app.until(|app| app.shows("Win with Black"));
        app.key(Key::Escape);
        app.until(|app| app.shows("Beware of stalemate: Win · again in 1 day"));
    });
}
