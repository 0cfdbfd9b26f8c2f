//! The Train section in the whole app.

use tabiya_study::exercise::Stage;

use super::*;
use crate::model::training::{FileUse, TrainingAction};

impl Tabiya {
    /// Waits until a move is asked for, and makes it.
    fn answer(&mut self, squares: &str) {
        self.until(|app| app.board().exercise().is_some_and(|it| it.awaits_move()));
        self.squares(squares);
    }
}

#[test]
fn a_line_goes_from_a_board_into_the_days_queue() {
    with_app(|app, _| {
        app.event(Event::Paste("1. d4 d5 2. c4".into()));
        app.menu("Analysis", "Train this…");
        app.click("Add the line to My openings as White");
        app.press(Modifiers::COMMAND, Key::Num4);
        app.until(|app| app.shows("2 opening moves, 3 puzzles"));

        app.key(Key::Enter);
        assert!(app.shows("Play d4"));
        app.answer("d2 d4");
        app.answer("c2 c4");
        app.key(Key::Space);
        assert!(app.shows("What do you play here?"));
        app.key(Key::H);
        assert!(app.shows("Hint: move the pawn on d2."));
        app.answer("d2 d4");
        app.key(Key::Escape);
        app.until(|app| app.shows("1 opening move, 3 puzzles"));
        assert!(app.shows("You had 0 of 1 right"));
    });
}

#[test]
fn a_table_of_puzzles_is_solved_from_the_solvers_side() {
    with_app(|app, home| {
        let path = home.join("puzzles.csv");
        let row = "a,4r1k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 3 30,d1d7 e8e1,600,80,90,100,mateIn1,,";
        std::fs::write(&path, row).unwrap();
        app.0.state_mut().act(Action::Training(TrainingAction::UseFile(FileUse::Solve, path)));
        app.until(|app| app.shows("Find the best move for Black"));
        assert_eq!(app.board().bottom(), Color::Black);
        app.answer("e8 e1");
        assert_eq!(*app.board().exercise().unwrap().exercise().stage(), Stage::Done);
        assert!(app.shows("Solved") && app.shows("Rated 600 · Mate in one"));
    });
}
