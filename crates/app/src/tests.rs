//! The whole app, driven by the names that a screen reader would see.

mod endgames;
#[cfg(unix)]
mod engines;
mod export;
mod files;
mod insights;
mod library;
mod spoken;
mod training;

use std::path::Path;
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, OutputCommand, Role, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use tabiya_core::{Color, Nag, pgn};

use crate::app::App;
use crate::look::BoardTheme;
use crate::model::board::{Board, BoardAction};
use crate::model::boards::Placement;
use crate::model::document::Document;
use crate::model::files::{FileAction, Format, Prompt, Purpose};
use crate::model::tests::case;
use crate::model::{Action, Model};
use crate::services::home::{Folders, Home};

const SMALL: Vec2 = vec2(640.0, 480.0);
const LARGE: Vec2 = vec2(1480.0, 760.0);
const SCHOLARS_MATE: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";

struct Tabiya(Harness<'static, App>);

impl Tabiya {
    fn start(home: &Path, size: Vec2) -> Tabiya {
        let (home, mut stored) = Home::open(Folders::under(home));
        stored.settings.muted = true;
        stored.settings.human_pace = false;
        let builder = Harness::builder().with_size(size).with_max_steps(1000);
        Tabiya(builder.build_eframe(|creation| App::new(&creation.egui_ctx, home, stored)))
    }

    fn model(&self) -> &Model {
        &self.0.state().model
    }

    fn board(&self) -> &Board {
        self.model().board().unwrap()
    }

    fn document(&self) -> &Document {
        self.board().document()
    }

    fn settle(&mut self) {
        self.0.run_steps(4);
    }

    /// Waits for a worker thread. The limit only guards against hanging.
    fn until(&mut self, done: impl Fn(&Tabiya) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert!(start.elapsed() < Duration::from_secs(120), "gave up waiting");
            std::thread::sleep(Duration::from_millis(20));
            self.0.step();
        }
        self.settle();
    }

    fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    fn click(&mut self, name: &str) {
        let is_control = |node: &egui_kittest::Node| node.accesskit_node().role() != Role::Label;
        self.0.get_all_by_label(name).rfind(is_control).expect(name).click();
        self.settle();
    }

    fn menu(&mut self, menu: &str, item: &str) {
        self.click(menu);
        self.click(item);
    }

    fn squares(&mut self, squares: &str) {
        for square in squares.split(' ') {
            let name = format!("{square}, ");
            self.0
                .get_by(|node| node.label().is_some_and(|label| label.starts_with(&name)))
                .click();
            self.settle();
        }
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    fn event(&mut self, event: Event) {
        self.0.event(event);
        self.settle();
    }

    fn file(&mut self, action: FileAction) {
        self.0.state_mut().act(Action::File(action));
        self.settle();
    }

    fn movetext(&self) -> String {
        let text = pgn::write(self.document().game());
        text.split_once("\n\n").unwrap().1.trim().replace('\n', " ")
    }

    fn ply(&self) -> usize {
        self.document().node().ply()
    }
}

/// Runs a test in the smallest window, where a control is likeliest to be out of reach.
fn with_app(test: impl FnOnce(&mut Tabiya, &Path)) {
    let home = tempfile::tempdir().unwrap();
    test(&mut Tabiya::start(home.path(), SMALL), home.path());
}

#[test]
fn the_computer_answers_and_undo_counts_down() {
    with_app(|app, _| {
        app.menu("View", "Show the computer's thinking (unrated)");
        app.squares("e2 e4");
        app.until(|app| app.ply() == 2);
        assert!(app.shows("Book move") || app.shows("after searching"));
        // The computer may move again by itself on a slow machine, so the step is caught as it happens.
        app.0.get_by_label("Move back").click();
        assert!((0..8).any(|_| {
            app.0.step();
            app.ply() == 1
        }));
        app.click("Resign");
        app.click("Yes, resign");
        assert!(app.shows("You lost") && app.shows("White resigned"));
        app.click("Rematch");
        app.until(|app| app.ply() == 1);
        assert_eq!(app.board().bottom(), Color::Black);
    });
}

#[test]
fn two_players_reach_mate_and_browse_the_moves() {
    with_app(|app, _| {
        app.key(Key::A);
        app.squares("e2 e4 e7 e5 f1 c4 b8 c6 d1 h5 g8 f6 h5 f7");
        assert!(
            app.shows("White wins") && app.shows("Checkmate") && app.shows("White captured pawn")
        );
        assert!(app.shows("+1"));
        app.click("3.\u{a0}Qh5");
        assert!(app.ply() == 5 && !app.shows("White captured"));
        app.key(Key::Home);
        app.key(Key::ArrowRight);
        assert!(app.shows("e4, white pawn") && app.shows("e5, empty"));
    });
}

#[test]
fn a_game_is_typed_and_letters_typed_are_no_shortcuts() {
    with_app(|app, _| {
        app.key(Key::A);
        app.key(Key::Slash);
        for typed in ["e4", "G8F6", "nc3", "Ke5"] {
            app.key(Key::F);
            app.event(Event::Text(typed.into()));
            app.key(Key::Enter);
        }
        assert_eq!(
            (app.movetext().as_str(), app.board().bottom()),
            ("1. e4 Nf6 2. Nc3 *", Color::White)
        );
        assert!(app.shows("king cannot go to e5"));
        app.key(Key::Escape);
        app.key(Key::F);
        assert_eq!(app.board().bottom(), Color::Black);
    });
}

#[test]
fn the_clipboard_takes_and_gives_positions() {
    with_app(|app, _| {
        let fen = "8/P6k/8/8/8/8/8/K7 w - - 0 1";
        app.event(Event::Paste(fen.into()));
        app.event(Event::Paste("8/8/8/8/8/8/8/9 w - - 0 1".into()));
        assert!(app.shows("of the pasted text"));
        app.0.event(Event::Copy);
        app.0.step();
        assert!(
            app.0.output().platform_output.commands.contains(&OutputCommand::CopyText(fen.into()))
        );
    });
}

#[test]
fn comments_glyphs_and_variations_are_edited_in_the_window() {
    with_app(|app, _| {
        app.event(Event::Paste("1. e4 e5 (1... c5) *".into()));
        app.0.get_by_label("1…\u{a0}c5").click_secondary();
        app.settle();
        app.click("Make main line");
        app.click("1…\u{a0}c5");
        app.key(Key::C);
        app.event(Event::Text("Sharp".into()));
        app.0.get_by_label(Nag::GOOD.meaning().unwrap()).click_accesskit();
        app.settle();
        assert_eq!(app.movetext(), "1. e4 c5 $1 {Sharp} (1... e5) *");
        app.click("Moves tab");
        app.press(Modifiers::COMMAND, Key::Z);
        assert_eq!(app.movetext(), "1. e4 c5 {Sharp} (1... e5) *");
    });
}

#[test]
fn live_lines_appear_and_a_click_adds_one() {
    with_app(|app, _| {
        app.event(Event::Paste("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1".into()));
        app.key(Key::L);
        app.until(|app| app.shows("Line 1, #1"));
        app.0.get_by_label_contains("Line 1, #1").click();
        app.settle();
        assert_eq!(app.movetext(), "1. Ra8# 1-0");
    });
}

#[test]
fn a_review_leads_to_its_blunder_and_to_trying_again() {
    let home = tempfile::tempdir().unwrap();
    let mut app = Tabiya::start(home.path(), LARGE);
    app.event(Event::Paste(SCHOLARS_MATE.into()));
    app.click("Review the game");
    app.until(|app| app.shows("White's accuracy"));
    app.click("Blunders by Black: 1");
    assert_eq!(app.ply(), 6);
    assert!(app.shows("Nf6 is a blunder") && app.shows("Qxf7#"));
    app.click("Try Black's mistakes again");
    assert!(app.shows("Find a better move for Black"));
    app.squares("g7 g6");
    app.until(|app| app.shows("g6 is the best move") || app.shows("g6 is good too"));
}

#[test]
fn the_new_game_dialog_and_the_settings_are_remembered() {
    let home = tempfile::tempdir().unwrap();
    let mut app = Tabiya::start(home.path(), SMALL);
    app.key(Key::T);
    app.press(Modifiers::COMMAND, Key::N);
    for choice in ["Chess960", "3+2", "Start the game"] {
        app.0.get_by_label(choice).click_accesskit();
        app.settle();
    }
    assert!(app.document().game().is_chess960() && app.shows("White's clock 3:00"));
    let (settings, start) = (app.model().settings().clone(), *app.document().game().start());
    drop(app);

    let app = Tabiya::start(home.path(), SMALL);
    assert_eq!((app.model().settings(), app.document().game().start()), (&settings, &start));
    assert_eq!(settings.board_theme, BoardTheme::Brown);
}

#[test]
fn two_instances_keep_each_others_settings_and_games() {
    let home = tempfile::tempdir().unwrap();
    let (mut first, mut second) =
        (Tabiya::start(home.path(), SMALL), Tabiya::start(home.path(), SMALL));
    first.key(Key::T);
    second.menu("View", "Blindfold");
    for (app, mv) in [(&mut first, "e4"), (&mut second, "d4")] {
        app.event(Event::Paste(format!("1. {mv} *")));
        let d5 = app.document().position().parse_san("d5").unwrap();
        let action = Action::Board(app.board().id(), BoardAction::Move(d5));
        app.0.state_mut().act(action);
    }
    drop((first, second));

    let app = Tabiya::start(home.path(), SMALL);
    let tabs = app.model().boards().tabs();
    let both: String = tabs.iter().map(|tab| pgn::write(tab.document().game())).collect();
    assert!(both.contains("1. e4 d5") && both.contains("1. d4 d5"), "{both}");
    let settings = app.model().settings();
    assert!(settings.blindfold && settings.board_theme == BoardTheme::Brown);
}

#[test]
fn unreadable_settings_are_set_aside_with_a_notice() {
    let home = tempfile::tempdir().unwrap();
    let config = Folders::under(home.path()).config;
    std::fs::create_dir_all(&config).unwrap();
    std::fs::write(config.join("settings.json"), "{ not JSON").unwrap();
    let app = Tabiya::start(home.path(), SMALL);
    assert!(app.shows("settings.json"));
    drop(app);
    let mut files =
        std::fs::read_dir(config).unwrap().map(|file| std::fs::read(file.unwrap().path()).unwrap());
    assert!(files.any(|contents| contents == b"{ not JSON"));
}

#[test]
fn without_a_native_dialog_a_path_is_typed() {
    with_app(|app, home| {
        let prompt = Prompt::TypePath(Purpose::Save(Format::Fen), home.join("board"));
        app.file(FileAction::Ask(Some(prompt)));
        assert!(app.shows("No file dialog can open"));
        app.event(Event::Text("-1".into()));
        app.key(Key::Enter);
        app.until(|app| app.shows("Saved board-1.fen"));
        assert!(std::fs::read_to_string(home.join("board-1.fen")).unwrap().starts_with("rnbqk"));
    });
}

#[test]
fn a_file_of_several_games_opens_with_its_list() {
    with_app(|app, _| {
        app.file(FileAction::Open(case("17-no-blank-lines.pgn"), None, Placement::NewTab));
        app.until(|app| app.shows("Second"));
        app.0.get_by_label_contains("Game 2: ").click();
        app.until(|app| app.document().game().tags().get("Event") == Some("Second"));
    });
}

/// The harness itself fails on an unnamed input or a missing glyph.
#[test]
fn every_dialog_opens_with_named_controls_and_closes_with_escape() {
    with_app(|app, _| {
        let dialogs = [
            ("File", "Settings…"),
            ("Game", "New game…"),
            ("Game", "Game details…"),
            ("Game", "My rating"),
            ("Analysis", "Engines…"),
            ("Help", "Keys"),
            ("Help", "About Tabiya"),
        ];
        for (menu, item) in dialogs.repeat(2) {
            app.menu(menu, item);
            assert!(app.0.query_by_label("Close").is_some(), "{item}");
            app.key(Key::Escape);
            assert!(app.0.query_by_label("Close").is_none(), "{item}");
        }
    });
}

#[test]
fn the_fonts_cover_every_glyph_and_latin_greek_and_cyrillic_names() {
    with_app(|app, _| {
        let names = "[White \"Réti Łuczyński Đặng\"]\n[Black \"Ботвинник Παπαϊωάννου\"]\n\n";
        for nag in (0..=255).step_by(8) {
            let nags: String = (nag..=nag + 7).map(|nag| format!("${nag} ")).collect();
            app.event(Event::Paste(format!("{names}1. e4 {nags} {{♔♕♖♗♘♙♚♛♜♝♞♟ ½ →}} *")));
            assert!(app.shows("Réti") && app.ply() == 1);
        }
    });
}

#[test]
fn a_drop_down_is_in_front_of_its_dialog_every_time() {
    with_app(|app, _| {
        for (level, rating) in [("Beginner 400", 400), ("Beginner 600", 600), ("Beginner 500", 500)]
        {
            app.press(Modifiers::COMMAND, Key::N);
            let start = app.0.get_by_label("Start the game").rect().max;
            for kind in ["Watch", "Friend", "Chess960", "Custom", "Standard", "None", "Computer"] {
                app.click(kind);
                assert_eq!(app.0.get_by_label("Start the game").rect().max, start, "{kind}");
            }
            app.click("Opponent's level");
            app.0.get_by_label(level).scroll_to_me();
            app.0.run_steps(20);
            app.click(level);
            app.click("Start the game");
            assert_eq!(app.document().game().tags().get("BlackElo"), Some(&*rating.to_string()));
        }
    });
}

#[test]
fn each_comment_has_an_undo_of_its_own_and_a_long_one_is_edited_in_parts() {
    with_app(|app, _| {
        app.event(Event::Paste("1. e4 e5 *".into()));
        app.key(Key::C);
        app.event(Event::Text("Open".into()));
        app.0.run_steps(10);
        app.click("Move back");
        app.key(Key::C);
        app.press(Modifiers::COMMAND, Key::Z);
        assert_eq!(app.movetext(), "1. e4 e5 {Open} *");

        let long = "é ".repeat(400_000);
        app.event(Event::Paste(long.clone()));
        app.event(Event::Text("!".into()));
        assert!(app.shows("Part 1 of "));
        assert_eq!(app.document().node().notes().comment.replace('!', ""), long);
        assert!(app.document().node().notes().comment.contains('!'));
    });
}

#[test]
fn the_editor_undoes_takes_a_pasted_game_and_is_cancelled_by_escape() {
    with_app(|app, _| {
        app.menu("Analysis", "Set up a position…");
        app.click("Clear");
        app.press(Modifiers::COMMAND, Key::Z);
        assert!(app.shows("e2, white pawn"));
        app.event(Event::Paste("1. e4 c5 *".into()));
        assert!(app.shows("c5, black pawn") && app.shows("The position is legal"));
        app.key(Key::Escape);
        assert!(app.board().play().is_some() && app.model().boards().tabs().is_empty());
    });
}

#[test]
fn variations_fold_and_the_wheel_steps() {
    with_app(|app, _| {
        app.event(Event::Paste("1. e4 e5 (1... c5 2. Nf3 (2. c3)) 2. Bc4 *".into()));
        app.key(Key::Home);
        app.click("Fold 1…\u{a0}c5");
        assert!(!app.shows("2.\u{a0}c3") && app.shows("2.\u{a0}Bc4"));
        app.click("Unfold 1…\u{a0}c5");
        assert!(app.shows("2.\u{a0}c3"));
        app.0.get_by_label("e4, empty").hover();
        let (unit, phase) = (egui::MouseWheelUnit::Line, egui::TouchPhase::Move);
        app.event(Event::MouseWheel {
            unit,
            phase,
            source: egui::MouseWheelSource::Wheel,
            delta: vec2(0.0, -1.0),
            modifiers: Modifiers::NONE,
        });
        assert_eq!(app.ply(), 1);
    });
}

#[test]
fn a_selected_piece_does_not_carry_into_a_new_game() {
    with_app(|app, _| {
        app.squares("e2");
        app.key(Key::R);
        app.squares("e4");
        assert_eq!(app.movetext(), "*");
    });
}
