//! The Export dialog, with the paths that a native dialog would give.

use std::fs;

use tabiya_diagram::PieceStyle;

use super::*;
use crate::model::export::{ExportAction, Stage};
use crate::model::library::LibraryAction;

impl Tabiya {
    fn export(&mut self, action: ExportAction) {
        self.0.state_mut().act(Action::Export(action));
    }

    fn export_stage(&self) -> &Stage {
        &self.model().export().draft().unwrap().stage
    }

    fn await_export(&mut self) {
        self.until(|app| !matches!(app.export_stage(), Stage::Gathering | Stage::Writing(_)));
    }

    fn open_export(&mut self) {
        self.press(Modifiers::COMMAND, Key::P);
        self.await_export();
    }

    fn export_to(&mut self, path: &Path) {
        self.export(ExportAction::Write { path: path.into(), replace: false });
        self.await_export();
    }
}

#[test]
fn a_board_is_exported_as_each_kind() {
    with_app(|app, home| {
        app.event(Event::Paste("[White \"Ёжиков\"] 1. e4 {[#]} e5 *".into()));
        app.open_export();
        for (choice, name, start) in [
            ("PDF", "a.pdf", &b"%PDF"[..]),
            ("Worksheet", "b.pdf", b"%PDF"),
            ("Web page", "c.html", b"<!DOCTYPE"),
            ("GIF", "d.gif", b"GIF89a"),
            ("Picture", "e.png", b"\x89PNG"),
            ("SVG, sharp at any size", "f.svg", b"<svg"),
        ] {
            app.click(choice);
            app.export_to(&home.join(name).with_extension(""));
            assert!(app.shows(&format!("Saved {name}")), "{:?}", app.export_stage());
            assert!(fs::read(home.join(name)).unwrap().starts_with(start), "{name}");
            app.click("Export again");
        }
        app.key(Key::Escape);
        assert!(app.model().export().draft().is_none());
    });
}

#[test]
fn an_export_asks_before_it_replaces_and_names_what_stops_it() {
    with_app(|app, home| {
        let (games, pdf) = (home.join("games.pgn"), home.join("games.pgn.pdf"));
        fs::write(&games, "1. e4 *").unwrap();
        fs::write(&pdf, "old").unwrap();
        app.open_export();
        // The user agreed to replace another file than the one that would be written.
        app.export(ExportAction::Write { path: games.clone(), replace: true });
        app.await_export();
        assert!(app.shows("games.pgn.pdf exists already") && fs::read(&pdf).unwrap() == b"old");
        app.click("Replace the file");
        app.await_export();
        assert!(fs::read(&pdf).unwrap().starts_with(b"%PDF"));
        assert_eq!(fs::read(&games).unwrap(), b"1. e4 *");

        app.click("Export again");
        app.export_to(&home.join("missing/a.pdf"));
        assert!(matches!(app.export_stage(), Stage::Failed(_)) && app.shows("a.pdf"));
        app.click("Back");
        app.click("Worksheet");
        assert!(app.shows("There is no problem to set yet"));
    });
}

#[test]
fn a_collection_is_exported_and_a_cancelled_export_leaves_no_file() {
    with_app(|app, home| {
        let (games, folder) = (home.join("club.pgn"), home.join("out"));
        fs::write(&games, format!("[Event \"Club\"]\n\n{SCHOLARS_MATE}\n\n").repeat(2_000))
            .unwrap();
        fs::create_dir(&folder).unwrap();
        app.0.state_mut().act(Action::Library(LibraryAction::Browse(games)));
        app.until(|app| {
            app.model().library().list(&home.join("club.pgn")).is_some_and(|it| it.len() == 2_000)
        });
        app.menu("More for this collection", "Export or print the listed games…");
        app.await_export();
        assert!(app.shows("Export 2,000 games"));
        app.export(ExportAction::Write { path: folder.join("a.pdf"), replace: false });
        app.export(ExportAction::Cancel);
        app.settle();

        // The thread does one export after another, so the first is over when the second is.
        app.click("Web page");
        app.export_to(&folder.join("b.html"));
        let page = fs::read_to_string(folder.join("b.html")).unwrap();
        assert_eq!(page.matches("<article").count(), 2_000);
        assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
    });
}

#[test]
fn built_in_puzzles_make_a_worksheet() {
    with_app(|app, home| {
        app.press(Modifiers::COMMAND, Key::Num4);
        app.until(|app| app.shows("Puzzles"));
        app.click("Puzzles");
        app.click("Worksheet…");
        app.await_export();
        app.click("24");
        app.export_to(&home.join("a.pdf"));
        let pdf = String::from_utf8_lossy(&fs::read(home.join("a.pdf")).unwrap()).into_owned();
        assert!(pdf.contains("/Count 5"), "four pages of problems, and one of answers");
    });
}

#[test]
fn a_key_sets_and_removes_the_diagram_mark() {
    with_app(|app, _| {
        app.event(Event::Paste("1. e4 $201 e5 *".into()));
        app.key(Key::End);
        app.key(Key::D);
        app.key(Key::ArrowLeft);
        app.key(Key::D);
        assert_eq!(app.movetext(), "1. e4 e5 {[#]} *");
    });
}

#[test]
fn the_board_is_copied_as_an_image_in_the_chosen_pieces() {
    with_app(|app, _| {
        let copy = |app: &mut Tabiya| {
            let id = app.board().id();
            app.export(ExportAction::CopyImage(id));
            let start = Instant::now();
            loop {
                assert!(start.elapsed() < Duration::from_secs(120), "gave up waiting");
                app.0.step();
                if let [OutputCommand::CopyImage(image)] =
                    &app.0.output().platform_output.commands[..]
                {
                    return image.clone();
                }
                std::thread::sleep(Duration::from_millis(20));
            }
        };
        let classic = copy(app);
        app.press(Modifiers::COMMAND, Key::Comma);
        app.click("Modern");
        assert_eq!(app.model().settings().piece_style, PieceStyle::Modern);
        assert!(classic.width() == 800 && copy(app) != classic);
    });
}
