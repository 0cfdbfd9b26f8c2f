use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use super::*;
use crate::ui::theme;

struct Room {
    editor: EditorPage,
    draft: Draft,
    board: BoardWidget,
    outcome: Option<EditorOutcome>,
}

type Window = Harness<'static, Room>;

fn open(position: Position) -> Window {
    let room = Room {
        editor: EditorPage::default(),
        draft: Draft::new(position.setup()),
        board: BoardWidget::default(),
        outcome: None,
    };
    let show = |ui: &mut Ui, room: &mut Room| {
        room.outcome = room
            .editor
            .show(ui, &mut room.board, &mut room.draft, Color::White, BoardTheme::Green)
            .or(room.outcome);
    };
    let builder = Harness::builder().with_size(vec2(640.0, 450.0)).with_max_steps(20);
    builder.with_context_setup(theme::install).build_ui_state(show, room)
}

fn place(window: &Window, label: &str) -> Pos2 {
    window.get_by_label_contains(label).rect().center()
}

fn click(window: &mut Window, labels: &[&str]) {
    for label in labels {
        window.get_by_label_contains(label).click();
        window.run();
    }
}

/// A whole drag within one frame.
fn drag(window: &mut Window, from: &str, to: &str) {
    for (label, pressed) in [(from, true), (to, false)] {
        let (pos, button, modifiers) =
            (place(window, label), PointerButton::Primary, Modifiers::NONE);
        let events =
            [Event::PointerMoved(pos), Event::PointerButton { pos, button, pressed, modifiers }];
        window.input_mut().events.extend(events);
    }
    window.run();
}

fn paste(window: &mut Window, text: &str) {
    window.event(Event::Paste(text.into()));
    window.run();
}

fn fen(window: &Window) -> String {
    window.get_by_label("FEN").value().unwrap()
}

#[test]
fn a_position_is_built_by_clicks_and_drags() {
    let mut window = open(Position::initial());
    click(&mut window, &["Clear", "Use position"]);
    window.get_by_label("White has no king.");
    assert_eq!(window.state().outcome, None);

    drag(&mut window, "Place a white king", "e1,");
    drag(&mut window, "Place a black king", "e8,");
    click(
        &mut window,
        &["Place a white rook", "a1,", "h1,", "b2,", "b2,", "White may castle kingside"],
    );
    click(&mut window, &["Move pieces", "a1,", "a5,", "Use position"]);
    let expected = Position::from_fen("4k3/8/8/R7/8/8/8/4K2R w K - 0 1").unwrap();
    assert_eq!(window.state().outcome, Some(EditorOutcome::Done(expected)));
}

#[test]
fn removing_a_rook_or_moving_a_king_takes_its_castling_away() {
    let mut window = open(Position::initial());
    drag(&mut window, "h1,", "Set up");
    window.get_by_label_contains("d8,").click_secondary();
    click(&mut window, &["Remove pieces", "a2,", "Move pieces"]);
    drag(&mut window, "e8,", "d8,");
    assert_eq!(fen(&window), "rnbk1bnr/pppppppp/8/8/8/8/1PPPPPPP/RNBQKBN1 w Q - 0 1");
    assert!(window.get_by_label("White may castle kingside").accesskit_node().is_disabled());
}

#[test]
fn en_passant_is_offered_where_a_pawn_could_take_and_goes_with_the_turn() {
    let mut window = open(Position::from_fen("4k3/8/8/p2pP3/8/8/8/4K3 w - - 0 1").unwrap());
    window.get_by_role(egui::Role::ComboBox).click();
    window.run();
    assert!(window.query_by_label("a6").is_none());
    window.get_by_label("d6").click();
    window.run();
    assert!(fen(&window).contains(" w - d6 "));
    window.get_by_label("Black").click();
    window.run();
    assert!(fen(&window).contains(" b - - "));
}

#[test]
fn the_fen_field_is_live_and_a_bad_one_leaves_the_board_alone() {
    let mut window = open(Position::initial());
    paste(&mut window, "4k3/8/8/8/8/8/8/4R1K1 w - - 0 1");
    window.get_by_label("Black is in check but it is not Black's move.");

    click(&mut window, &["FEN"]);
    window.key_press_modifiers(Modifiers::COMMAND, Key::A);
    paste(&mut window, "4k3/8/8/8/8/8/8/4R1K1 b - - 0 1");
    window.get_by_label("The position is legal.");

    window.key_press(Key::Home);
    paste(&mut window, "x");
    window.get_by_label("e1, white rook");
    click(&mut window, &["Use position"]);
    assert_eq!(window.state().outcome, None);
    click(&mut window, &["Cancel"]);
    assert_eq!(window.state().outcome, Some(EditorOutcome::Cancelled));
}

#[test]
fn the_keyboard_moves_a_piece() {
    use Key::{ArrowUp, Enter, Tab};
    let mut window = open(Position::initial());
    for key in [Tab, Enter, ArrowUp, ArrowUp, ArrowUp, Enter] {
        window.key_press(key);
    }
    window.run();
    window.get_by_label("e5, white pawn");
}
