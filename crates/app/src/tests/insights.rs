//! The Insights section, and importing from a server of the test's own.

#[expect(dead_code, reason = "the command's tests use the rest")]
#[path = "../../../../tests/stand_in/mod.rs"]
mod stand_in;

use std::fs;

use serde_json::json;

use self::stand_in::{Reply, Server};
use super::*;
use crate::model::Section;
use crate::model::import::Stage;
use crate::model::insights::InsightsAction;
use crate::model::library::LibraryAction;

/// Black allows mate in one, in a game with evaluations from elsewhere.
const MATED: &str = "1. e4 {[%eval 0.2]} e5 {[%eval 0.2]} 2. Bc4 {[%eval 0.1]} Nc6 {[%eval 0.1]} \
                     3. Qh5 {[%eval -0.1]} Nf6 {[%eval #1]} 4. Qxf7# 1-0";

/// Ann's game on this day of January.
fn game(day: u64) -> String {
    format!(
        "[Site \"https://lichess.org/game{day:04}\"]\n[Date \"2024.01.{day:02}\"]\n\
         [White \"Bo{day}\"]\n[Black \"Ann\"]\n[Result \"1-0\"]\n[WhiteElo \"1500\"]\n\
         [BlackElo \"1500\"]\n[TimeControl \"600+0\"]\n\n{MATED}\n\n"
    )
}

fn stream(days: std::ops::RangeInclusive<u64>) -> String {
    let line = |day| {
        let time = 1_704_067_200_000 + day;
        json!({"createdAt": time, "variant": "standard", "status": "mate", "pgn": game(day)})
    };
    days.map(|day| format!("{}\n", line(day))).collect()
}

impl Tabiya {
    fn with_server(home: &Path, server: &Server) -> Tabiya {
        let (home, mut stored) = Home::open(Folders::under(home));
        stored.settings.muted = true;
        stored.connection.server = Some(server.address.clone());
        let builder = Harness::builder().with_size(SMALL).with_max_steps(1000);
        Tabiya(builder.build_eframe(|creation| App::new(&creation.egui_ctx, home, stored)))
    }

    fn until_counted(&mut self, games: usize) {
        self.until(|app| {
            let insights = app.model().insights();
            insights.work().is_none()
                && insights.report().is_some_and(|it| it.insights.games == games)
        });
    }

    fn import_stage(&self) -> Option<Stage> {
        self.model().imports().latest().map(|run| run.stage.clone())
    }

    fn import_account(&mut self, name: &str) {
        self.press(Modifiers::COMMAND, Key::Num5);
        self.until_counted(0);
        self.click("Import from Lichess or chess.com…");
        self.event(Event::Text(name.into()));
        self.key(Key::Enter);
    }
}

#[test]
fn another_name_is_offered_while_the_own_games_are_too_few() {
    with_app(|app, home| {
        let own = game(13).replace("Ann", "Cy");
        app.0.state_mut().act(Action::Insights(InsightsAction::AddName("Cy".into())));
        fs::write(home.join("all.pgn"), (1..=12).map(game).collect::<String>()).unwrap();
        fs::write(home.join("own.pgn"), own).unwrap();
        for name in ["all.pgn", "own.pgn"] {
            app.0.state_mut().act(Action::Library(LibraryAction::Remember(home.join(name))));
        }
        app.press(Modifiers::COMMAND, Key::Num5);
        app.until_counted(1);
        app.click("I am Ann (12 games)");
        app.until_counted(13);
    });
}

#[test]
fn a_finding_leads_to_its_games_and_its_drill() {
    with_app(|app, home| {
        // The second file repeats two games of the first.
        for (name, days) in [("online.pgn", 1..=12), ("best.pgn", 11..=13)] {
            fs::write(home.join(name), days.map(game).collect::<String>()).unwrap();
            app.0.state_mut().act(Action::Library(LibraryAction::Remember(home.join(name))));
        }
        app.press(Modifiers::COMMAND, Key::Num5);
        app.until_counted(0);
        app.click("I am Ann (12 games)");
        app.until_counted(13);
        assert!(app.shows("You lose most to mates: 13 in 13 games"));
        assert!(app.shows("Chart of accuracy") && app.shows("Mate: 13 (in 39 moves). Others"));

        app.click("See games: Mate");
        app.click("2024-01-13, Black, Lost, Bo13 (1500), 3… Nf6: Mate");
        app.until(|app| app.model().section() == Section::Analyse);
        assert_eq!((app.ply(), app.document().game().tags().get("White")), (6, Some("Bo13")));
        app.press(Modifiers::COMMAND, Key::Num5);
        app.click("Train: Mate");
        assert_eq!(app.model().section(), Section::Train);

        app.press(Modifiers::COMMAND, Key::Num5);
        app.key(Key::Escape);
        app.click("Time control");
        app.click("Blitz");
        app.until_counted(0);
        app.click("Show all games");
        app.until_counted(13);
        app.click("Collection");
        app.click("best");
        app.until_counted(3);
        assert!(app.shows("Too few games"));
    });
}

#[test]
fn an_import_is_stopped_and_resumed_and_reaches_the_insights() {
    let server = Server::start(|path| match path.contains("since") {
        true => Reply::ok(stream(1..=4)),
        false => Reply::Stalled(stream(1..=1)),
    });
    let home = tempfile::tempdir().unwrap();
    let app = &mut Tabiya::with_server(home.path(), &server);
    app.import_account("ann");
    app.until(|app| app.shows("1 new game"));
    app.click("Stop");
    app.until(|app| app.import_stage() == Some(Stage::Cancelled));
    app.click("Resume");
    app.until(|app| app.shows("Done: 3 new games, 1 already there"));
    app.click("See insights");
    app.until_counted(4);

    app.click("Import…");
    app.click("Get new games of ann on Lichess");
    app.until(|app| app.shows("Done: 0 new games"));
    let text = fs::read_to_string(&app.model().settings().accounts[0].file).unwrap();
    assert_eq!(pgn::read_str(&text).len(), 4);
}

#[test]
fn an_unknown_account_is_named_and_leaves_nothing_behind() {
    let server = Server::start(|_| Reply::error(404));
    let home = tempfile::tempdir().unwrap();
    let app = &mut Tabiya::with_server(home.path(), &server);
    app.import_account("../Nobody");
    app.until(|app| app.shows("Lichess has no account named “../Nobody”"));
    let file = &app.model().imports().latest().unwrap().request.file;
    assert_eq!(*file, home.path().join("data/Lichess ___Nobody.pgn"));
    let settings = app.model().settings();
    assert!(!file.exists() && settings.accounts.is_empty() && settings.other_names.is_empty());
}
