use super::*;

fn type_line(app: &mut Tabiya, text: &str) {
    app.event(Event::Text(text.into()));
    app.key(Key::Enter);
}

fn fill_in(app: &mut Tabiya, field: &str, text: &str) {
    app.click(field);
    app.press(Modifiers::COMMAND, Key::A);
    type_line(app, text);
}

fn open(app: &mut Tabiya, name: &str) {
    app.file(FileAction::Open(case(name), None, Placement::NewTab));
    app.until(|app| app.document().path().is_some_and(|path| path.ends_with(name)));
}

#[test]
fn a_scoresheet_is_typed_corrected_and_given_its_glyphs() {
    with_app(|app, _| {
        app.click("Game");
        app.0.get_by_label_contains("Scoresheet").click();
        app.settle();
        app.click("Enter a scoresheet");
        type_line(app, "e4 e5 Nf3 Nc5 Bc4 0-1");
        assert!(app.shows("2... Nc5 is illegal") && app.ply() == 3);
        type_line(app, "Nc6");
        app.key(Key::Escape);
        app.key(Key::ArrowLeft);
        app.key(Key::S);
        assert!(app.shows("Make the move that replaces 2…\u{a0}Nc6"));
        type_line(app, "Nf6");
        app.key(Key::Num5);
        assert_eq!(app.movetext(), "1. e4 e5 2. Nf3 Nf6 $5 3. Bc4 0-1");

        app.key(Key::I);
        app.squares("d7 d6");
        assert!(app.shows("Now make White's move"));
        app.key(Key::Escape);
        assert_eq!(app.movetext(), "1. e4 e5 2. Nf3 Nf6 $5 3. Bc4 0-1");
    });
}

#[test]
fn moves_after_an_illegal_one_wait_while_an_earlier_one_is_corrected() {
    with_app(|app, _| {
        app.press(Modifiers::COMMAND, Key::T);
        app.key(Key::Slash);
        type_line(app, "e4 e5 Nf3 Nc6 Bc4 a6 Bxc6 dxc6");
        app.key(Key::Escape);
        app.key(Key::ArrowLeft);
        app.key(Key::S);
        type_line(app, "Bb5");
        assert!(app.shows("These moves still wait") && !app.shows("is illegal"));
        app.key(Key::Enter);
        assert_eq!(app.movetext(), "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 *");
    });
}

#[test]
fn a_typed_date_is_understood_or_asked_about() {
    with_app(|app, _| {
        let tag = |app: &Tabiya, name| app.document().game().tags().get(name).map(str::to_owned);
        app.event(Event::Paste("1. e4 c5 *".into()));
        app.press(Modifiers::COMMAND, Key::D);
        fill_in(app, "Date", "23/12/2026");
        assert_eq!([tag(app, "Date").unwrap(), tag(app, "ECO").unwrap()], ["2026.12.23", "B20"]);

        app.press(Modifiers::COMMAND, Key::D);
        fill_in(app, "Black's rating", "strong");
        assert!(app.shows("A rating is a number"));
        fill_in(app, "Date", "03/04/2026");
        fill_in(app, "Black's rating", "1850");
        assert_eq!(tag(app, "BlackElo"), None);
        app.click("3 Apr 2026");
        app.click("Apply");
        assert_eq!(
            [tag(app, "Date").unwrap(), tag(app, "BlackElo").unwrap()],
            ["2026.04.03", "1850"]
        );
    });
}

#[test]
fn the_notice_of_an_encoding_leads_to_another() {
    with_app(|app, _| {
        // Thai and Chinese come from the system's fonts, which the harness does not load.
        app.0.ctx.set_missing_glyph_policy(egui::MissingGlyphPolicy::Tofu);
        open(app, "24-windows-1251.pgn");
        app.click("Reopen as…");
        app.0.get_by_label_contains("Western European (Windows-1252)").click();
        app.until(|app| {
            app.shows("Ñîêîëîâ, Ï¸òð")
                && app.document().file().unwrap().origin.given_charset().is_some()
        });
        assert!(!app.shows("a guess"));
    });
}

#[test]
fn a_diagram_shows_its_pieces_and_text_beside_the_files_other_games() {
    with_app(|app, _| {
        open(app, "25-kingless-lesson.pgn");
        assert!(app.shows("one pawn gets through") && app.shows("White has no king"));
        assert!(app.shows("g5, white pawn"));
        app.until(|app| app.shows("Game 2: "));
        app.key(Key::PageDown);
        app.until(|app| app.document().has_moves());
        app.key(Key::PageUp);
        app.until(|app| app.board().diagram().is_some());
        assert_eq!(app.model().boards().tabs().len(), 1);
    });
}

#[test]
fn a_diagram_mark_is_a_sign_and_no_text() {
    with_app(|app, _| {
        open(app, "27-chessbase-evp-diagram.pgn");
        assert!(app.shows("Nf6??, diagram") && !app.shows("[#]"));
    });
}

#[test]
fn the_games_of_an_archive_are_listed_and_turned_through() {
    with_app(|app, _| {
        let round = |app: &Tabiya| app.document().game().tags().get("Round").map(str::to_owned);
        open(app, "../archives/rounds.pgn.xz");
        let first = round(app);
        app.until(|app| app.shows("600 games"));
        app.key(Key::PageDown);
        app.until(|app| round(app) != first);
        assert!(app.document().file().unwrap().origin.is_read_only());
    });
}
