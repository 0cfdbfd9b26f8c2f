//! The Games section and the explorer.

use std::fs;
use std::path::PathBuf;

use super::*;
use crate::model::files::{IfExists, Subject};
use crate::model::library::explorer::{ExplorerAction, Source};
use crate::model::library::{LibraryAction, List};

const GAMES: [&str; 4] = [
    "[White \"Carlsen,M\"]\n[Black \"So,W\"]\n[Date \"2020.01.01\"]\n\n1.e4 e5 2.Nf3  Nc6 1-0\n\n",
    "[White \"Watson,J\"]\n[Black \"Carlsen, Magnus\"]\n[Date \"2022.01.01\"]\n\n1.e4 c5 0-1\n\n",
    "[White \"Giri,A\"]\n[Black \"Carlsen,M\"]\n\n1.Nf3 Nc6 2.e4 e5 3.Bb5 {pin} 1/2-1/2\n\n",
    "[Event \"A study\"]\n[ChapterName \"The Lucena position\"]\n\n1.d4 *\n\n",
];

impl Tabiya {
    fn library(&mut self, action: LibraryAction) {
        self.0.state_mut().act(Action::Library(action));
        self.settle();
    }

    fn list(&self) -> &List {
        self.model().library().list(self.model().library().shown()).unwrap()
    }

    /// Waits until the table has the games with these numbers.
    fn lists(&mut self, numbers: &[u32]) {
        self.until(|app| {
            let listed = app.list().listed().map(|it| it.numbers).unwrap_or_default();
            app.list().can_change() && listed == numbers
        });
    }

    fn browse(&mut self, home: &Path, games: &[&str]) -> PathBuf {
        let path = home.join("Masters.pgn");
        fs::write(&path, games.concat()).unwrap();
        self.library(LibraryAction::Browse(path.clone()));
        self.lists(&(0..games.len() as u32).collect::<Vec<_>>());
        path
    }

    fn fill(&mut self, field: &str, text: &str) {
        self.0.get_by_label(field).focus();
        self.settle();
        self.event(Event::Text(text.into()));
    }

    fn click_row(&mut self, start: &str) {
        self.0.get_by_label_contains(start).click();
        self.settle();
    }

    fn sees(&mut self, text: &str) {
        self.until(|app| app.shows(text));
    }
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_default()
}

#[test]
fn games_are_filtered_sorted_and_opened_where_they_were_found() {
    with_app(|app, home| {
        app.browse(home, &GAMES);
        assert!(app.shows("Game 4: The Lucena position"));
        app.click("Sort by Date");
        app.lists(&[1, 0, 3, 2]);

        app.fill("Filter by Player", "carl");
        app.sees("Carlsen, Magnus");
        app.lists(&[1, 0, 2]);
        app.click("More filters");
        app.fill("Filter by Date", "soon");
        assert!(app.shows("Dates go like") && app.list().len() == 3);
        app.fill("Filter by Pieces", "Nf3 nc6");
        app.lists(&[0, 2]);
        app.key(Key::ArrowDown);
        app.key(Key::Enter);
        app.until(|app| app.model().board().is_some());
        assert_eq!((app.document().game().tags().get("White"), app.ply()), (Some("Giri,A"), 2));
        app.key(Key::PageUp);
        app.until(|app| app.ply() == 4);
    });
}

#[test]
fn deleting_reordering_and_moving_keep_the_bytes_and_can_be_undone() {
    with_app(|app, home| {
        let [a, b, c, d] = GAMES;
        let path = app.browse(home, &GAMES);
        let becomes = |app: &mut Tabiya, games: &[&str]| {
            app.until(|app| read(&path) == games.concat() && app.list().can_change());
        };
        app.press(Modifiers::ALT, Key::ArrowDown);
        becomes(app, &[b, a, c, d]);
        app.press(Modifiers::SHIFT, Key::ArrowDown);
        app.key(Key::Delete);
        becomes(app, &[b, d]);

        app.click_row("Game 1: ");
        app.menu("More for the selected games", "Move to a collection…");
        app.fill("Name", "Sicilians");
        app.click("Create");
        becomes(app, &[d]);
        let sicilians = app.model().settings().collections[1].clone();
        assert_eq!(read(&sicilians), b);

        for _ in 0..3 {
            app.press(Modifiers::COMMAND, Key::Z);
        }
        app.until(|_| read(&path) == GAMES.concat() && read(&sicilians).is_empty());
    });
}

#[test]
fn a_file_that_another_program_changed_is_not_edited_but_listed_again() {
    with_app(|app, home| {
        let path = app.browse(home, &GAMES);
        let changed = [GAMES[1], GAMES[1]].concat();
        fs::write(&path, &changed).unwrap();
        app.key(Key::Delete);
        app.lists(&[0, 1]);
        assert!(app.shows("Another program") && read(&path) == changed);
        app.menu("More for this collection", "Find duplicates");
        app.lists(&[1]);

        fs::remove_file(&path).unwrap();
        app.event(Event::WindowFocused(true));
        app.sees("The file is gone");
    });
}

#[test]
fn a_selection_is_saved_as_a_file_of_its_own() {
    with_app(|app, home| {
        app.browse(home, &GAMES);
        app.press(Modifiers::SHIFT, Key::ArrowDown);
        let (games, path) = (app.list().selected().unwrap(), home.join("two.pgn"));
        app.file(FileAction::AddTo(Subject::Games(games), Some(path.clone())));
        app.until(|_| read(&path) == GAMES[..2].concat());
        app.file(FileAction::Write(Format::Pgn, path.clone(), IfExists::Ask));
        app.sees("The file holds games already");
        fs::write(&path, GAMES[3]).unwrap();
        app.click("Replace the file");
        app.until(|_| read(&path) == GAMES[..2].concat());
    });
}

#[test]
fn my_games_come_newest_first_from_the_users_side() {
    with_app(|app, _| {
        let games =
            GAMES[..2].concat().replace("So,W", "Player").replace("Carlsen, Magnus", "Player");
        fs::write(app.model().my_games().path(), games).unwrap();
        app.press(Modifiers::COMMAND, Key::G);
        app.lists(&[1, 0]);
        assert!(app.shows("Watson,J – Player, Won") && app.shows("Carlsen,M – Player, Lost"));
        app.sees("Sicilian Defense");
    });
}

#[test]
fn a_new_game_is_saved_to_its_collection_and_others_are_merged_into_it() {
    with_app(|app, home| {
        let path = app.browse(home, &GAMES[..2]);
        app.click("New game");
        app.squares("e2 e4 e7 e6");
        app.press(Modifiers::COMMAND, Key::S);
        app.until(|app| read(&path).contains("1. e4 e6") && !app.model().is_saving());

        app.menu("Edit", "Merge pasted moves…");
        app.fill("Moves or games", "1... d5 2. exd5");
        app.click("Merge");
        app.press(Modifiers::COMMAND, Key::Num3);
        app.lists(&[0, 1, 2]);
        app.click_row("Game 2: ");
        app.click("More for the selected games");
        app.click_row("Merge into “");
        app.until(|app| app.model().board().is_some());
        let merged =
            "1. e4 e6 (1... d5 2. exd5) (1... c5 {0-1 Watson,J – Carlsen, Magnus, 2022}) *";
        assert_eq!(app.movetext().replace("{ ", "{").replace(" }", "}"), merged);

        app.menu("File", "Add to a collection…");
        app.click("My games");
        app.until(|app| read(app.model().my_games().path()).contains("2. exd5"));
    });
}

#[test]
fn the_explorer_follows_the_board_and_marks_the_first_unknown_move() {
    with_app(|app, home| {
        app.file(FileAction::Paste("1. e4 e5 2. Nf3 Nc6 3. Bb5 Ke7 *".into()));
        app.key(Key::Home);
        app.key(Key::B);
        app.sees("First unknown move: 3…\u{a0}Ke7");

        let path = home.join("Masters.pgn");
        fs::write(&path, GAMES.concat()).unwrap();
        app.library(LibraryAction::Explorer(ExplorerAction::Use(Source::Collection(path))));
        app.sees("e4: 2 games, 50%");
        app.click_row("e4: 2 games");
        app.sees("c5: 1 game");
        (0..3).for_each(|_| app.key(Key::ArrowRight));
        app.sees("Bb5: 1 game");
        app.0.get_by_label_contains("Game 3: Giri").click_accesskit();
        app.until(|app| app.document().game().tags().get("White") == Some("Giri,A"));
        assert_eq!(app.ply(), 4);
        // The game itself does not count, and no other begins so.
        app.sees("First unknown move: 1.\u{a0}Nf3");
    });
}

#[test]
fn preparing_shows_what_a_player_does_with_each_colour() {
    with_app(|app, home| {
        app.browse(home, &GAMES);
        app.click("Prepare against…");
        app.fill("The opponent's name", "carl");
        app.until(|app| app.model().library().names("carl").len() == 2);
        app.key(Key::ArrowDown);
        app.key(Key::Enter);
        app.key(Key::Enter);
        app.sees("Nf3: 1 game, 50%");
        assert!(app.shows("Usual lines") && app.board().bottom() == Color::White);
        app.click("White");
        app.sees("e4: 1 game, 100%");
        assert_eq!(app.board().bottom(), Color::Black);

        app.click("Black");
        app.sees("Game 3: Giri");
        app.0.get_by_label_contains("Game 3: Giri").click_accesskit();
        app.sees("First unknown move: 1.\u{a0}Nf3");
    });
}
