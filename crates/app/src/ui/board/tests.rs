//! Drives the widget as a user would, over a real position.

use egui::{Event, Modifiers, PointerButton, pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use tabiya_core::Square::*;
use tabiya_core::{Bitboard, Brush, Color, Position, Role, Shape};

use super::*;

const PROMOTION: &str = "1r2k3/P7/8/8/8/8/7p/4K3 w - - 0 1";

/// The least that can stand behind a board: it plays the moves that it is told of.
struct Table {
    board: BoardWidget,
    position: Position,
    bottom: Color,
    auto_queen: bool,
    premove: Option<(Square, Square)>,
    covered: bool,
    modal: bool,
    events: Vec<BoardEvent>,
}

impl Table {
    fn show(&mut self, ui: &mut Ui) {
        let mut targets = [Targets::default(); 64];
        for mv in self.position.legal_moves() {
            let targets = &mut targets[mv.from().index()];
            targets.quiet |= Bitboard::from(mv.to()) | mv.king_destination();
            if mv.promotion().is_some() {
                targets.promotions |= mv.to();
            }
        }
        let view = BoardView {
            bottom: self.bottom,
            targets: &targets,
            auto_queen: self.auto_queen,
            premove: self.premove,
            ..BoardView::new(self.position.setup().board)
        };
        for event in self.board.show(ui, Rect::from_min_size(Pos2::ZERO, Vec2::splat(320.0)), &view)
        {
            self.events.push(event);
            if let BoardEvent::Move { from, to, promotion } = event {
                let letter = promotion.map(|role| role.letter().to_ascii_lowercase());
                self.play(&format!("{from}{to}{}", String::from_iter(letter)));
            }
        }
        if self.covered {
            egui::Area::new(Id::unique("banner"))
                .fixed_pos(pos2(0.0, 200.0))
                .show(ui.ctx(), |ui| ui.allocate_space(vec2(320.0, 120.0)));
        }
        if self.modal {
            egui::Modal::new(Id::unique("dialog")).show(ui.ctx(), |ui| ui.label("Wait"));
        }
    }

    fn play(&mut self, uci: &str) {
        self.position = self.position.play(self.position.parse_uci(uci).unwrap()).unwrap();
    }
}

type Window = Harness<'static, Table>;

fn open(position: Position) -> Window {
    let table = Table {
        board: BoardWidget::default(),
        position,
        bottom: Color::White,
        auto_queen: false,
        premove: None,
        covered: false,
        modal: false,
        events: Vec::new(),
    };
    let builder = Harness::builder().with_size(vec2(400.0, 340.0)).with_max_steps(12);
    builder.build_ui_state(|ui, table: &mut Table| table.show(ui), table)
}

fn open_fen(fen: &str) -> Window {
    open(Position::from_fen(fen).unwrap())
}

fn at(square: Square) -> Pos2 {
    grid::centre(square, Color::White) * 40.0
}

fn stroke(button: PointerButton, from: Pos2, to: Pos2, modifiers: Modifiers) -> [Event; 4] {
    [
        Event::PointerMoved(from),
        Event::PointerButton { pos: from, button, pressed: true, modifiers },
        Event::PointerMoved(to),
        Event::PointerButton { pos: to, button, pressed: false, modifiers },
    ]
}

fn drag(from: Square, to: Square) -> [Event; 4] {
    stroke(PointerButton::Primary, at(from), at(to), Modifiers::NONE)
}

fn click(square: Square) -> [Event; 4] {
    drag(square, square)
}

fn right_drag(from: Square, to: Square, modifiers: Modifiers) -> [Event; 4] {
    stroke(PointerButton::Secondary, at(from), at(to), modifiers)
}

/// Delivers all of `events` in a single frame, and returns what the board made of them.
fn send(window: &mut Window, events: impl IntoIterator<Item = Event>) -> Vec<BoardEvent> {
    window.input_mut().events.extend(events);
    window.run();
    std::mem::take(&mut window.state_mut().events)
}

fn press(window: &mut Window, keys: &[Key]) -> Vec<BoardEvent> {
    keys.iter().for_each(|&key| window.key_press(key));
    send(window, [])
}

fn moved(from: Square, to: Square) -> BoardEvent {
    BoardEvent::Move { from, to, promotion: None }
}

fn promoted(from: Square, to: Square, role: Role) -> BoardEvent {
    BoardEvent::Move { from, to, promotion: Some(role) }
}

#[test]
fn moves_made_within_one_frame_all_count() {
    let mut window = open(Position::initial());
    let events = [drag(E2, E4), drag(E7, E5), click(G1), click(F3)].concat();
    assert_eq!(send(&mut window, events), [moved(E2, E4), moved(E7, E5), moved(G1, F3)]);
    window.get_by_label("f3, white knight");
    window.get_by_label("g1, empty");
}

#[test]
fn the_square_under_the_pointer_is_outlined() {
    let mut window = open(Position::initial());
    let mut outlined_at = |pointer| {
        send(&mut window, [Event::PointerMoved(pointer)]);
        let outlines = window.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
            egui::Shape::Rect(shape) if shape.rect.width() == 40.0 => Some(shape.rect.center()),
            _ => None,
        });
        outlines.collect::<Vec<_>>()
    };
    assert_eq!(outlined_at(at(E4)), [at(E4)]);
    assert_eq!(outlined_at(pos2(380.0, 10.0)), []);
}

#[test]
fn a_flipped_board_is_read_flipped() {
    let mut window = open(Position::initial());
    window.state_mut().bottom = Color::Black;
    assert_eq!(send(&mut window, drag(D7, D5)), [moved(E2, E4)]);
}

#[test]
fn a_selection_can_be_changed_and_cancelled() {
    let mut window = open(Position::initial());
    let off_board = stroke(PointerButton::Primary, at(E2), pos2(380.0, 10.0), Modifiers::NONE);
    for cancel in
        [click(E2), click(A5), drag(E2, E5), off_board, right_drag(A5, A5, Modifiers::NONE)]
    {
        assert_eq!(send(&mut window, [click(E2), cancel, click(E4)].concat()), []);
    }
    send(&mut window, click(E2));
    assert!(window.state().board.wants_key(Key::Escape));
    press(&mut window, &[Key::Escape]);
    assert!(!window.state().board.wants_key(Key::Escape));
    assert_eq!(send(&mut window, [click(E2), click(D2), click(D4)].concat()), [moved(D2, D4)]);
}

#[test]
fn a_right_click_cancels_a_drag() {
    let mut window = open(Position::initial());
    let [hover, down, over, up] = drag(E2, E4);
    let events =
        [[hover, down, over].as_slice(), &right_drag(E4, E4, Modifiers::NONE), &[up]].concat();
    assert_eq!(send(&mut window, events), []);
}

#[test]
fn the_king_castles_two_squares_or_onto_its_rook() {
    let mut window = open_fen("r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1");
    let events = [click(E1), click(H1), drag(E8, C8)].concat();
    assert_eq!(send(&mut window, events), [moved(E1, H1), moved(E8, C8)]);
}

#[test]
fn a_drag_survives_other_moves_but_not_the_capture_of_its_piece() {
    for (reply, expected) in [("e8d8", vec![moved(E4, E5)]), ("d5e4", vec![])] {
        let mut window = open_fen("4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1");
        let [hover, down, over, up] = drag(E4, E5);
        send(&mut window, [hover, down, over]);
        window.state_mut().position = window.state().position.pass().unwrap();
        window.state_mut().play(reply);
        assert_eq!(send(&mut window, [up]), expected);
    }
}

#[test]
fn the_promotion_column_runs_queen_knight_rook_bishop() {
    for (square, role) in
        [(B8, Role::Queen), (B7, Role::Knight), (B6, Role::Rook), (B5, Role::Bishop)]
    {
        let mut window = open_fen(PROMOTION);
        assert_eq!(send(&mut window, drag(A7, B8)), []);
        assert_eq!(send(&mut window, click(square)), [promoted(A7, B8, role)]);
    }
    let mut window = open_fen(&PROMOTION.replace(" w ", " b "));
    assert_eq!(
        send(&mut window, [drag(H2, H1), click(H3)].concat()),
        [promoted(H2, H1, Role::Rook)]
    );
}

#[test]
fn promotion_by_key_and_its_cancelling() {
    let mut window = open_fen(PROMOTION);
    send(&mut window, drag(A7, A8));
    window.get_by_label("Promote to knight");
    assert!(window.state().board.wants_key(Key::R));
    assert_eq!(press(&mut window, &[Key::Escape, Key::N]), []);
    assert_eq!(send(&mut window, [drag(A7, A8), click(E4), click(A8)].concat()), []);
    send(&mut window, [click(A7), click(A8)].concat());
    assert_eq!(press(&mut window, &[Key::N]), [promoted(A7, A8, Role::Knight)]);
}

#[test]
fn auto_queen_asks_only_with_ctrl_held() {
    let mut window = open_fen(PROMOTION);
    window.state_mut().auto_queen = true;
    assert_eq!(
        send(&mut window, stroke(PointerButton::Primary, at(A7), at(A8), Modifiers::COMMAND)),
        []
    );
    press(&mut window, &[Key::Escape]);
    assert_eq!(send(&mut window, drag(A7, A8)), [promoted(A7, A8, Role::Queen)]);
}

#[test]
fn the_right_button_draws_in_four_colours() {
    let mut window = open(Position::initial());
    for (modifiers, brush) in [
        (Modifiers::NONE, Brush::Green),
        (Modifiers::SHIFT, Brush::Red),
        (Modifiers::CTRL, Brush::Red),
        (Modifiers::ALT, Brush::Blue),
        (Modifiers::MAC_CMD, Brush::Blue),
        (Modifiers::SHIFT | Modifiers::ALT, Brush::Yellow),
    ] {
        for to in [G1, F3] {
            let drawn = BoardEvent::Shape(Shape { from: G1, to, brush });
            assert_eq!(send(&mut window, right_drag(G1, to, modifiers)), [drawn]);
        }
    }
}

#[test]
fn a_click_on_nothing_drops_the_premove() {
    let mut window = open(Position::initial());
    window.state_mut().premove = Some((E2, E4));
    assert_eq!(send(&mut window, click(A5)), [BoardEvent::Cancel]);
    assert_eq!(send(&mut window, right_drag(A5, A5, Modifiers::NONE)), [BoardEvent::Cancel]);
}

#[test]
fn what_lies_above_the_board_takes_the_clicks() {
    for (covered, modal) in [(true, false), (false, true)] {
        let mut window = open(Position::initial());
        (window.state_mut().covered, window.state_mut().modal) = (covered, modal);
        window.run();
        assert_eq!(send(&mut window, drag(E2, E4)), []);
    }
}

#[test]
fn the_keyboard_cursor_plays_a_move_and_the_mouse_does_not_start_it() {
    use Key::{ArrowDown, ArrowRight, ArrowUp, Enter, Escape, Space, Tab};
    let mut window = open(Position::initial());
    send(&mut window, [click(E2), click(E2)].concat());
    assert_eq!(press(&mut window, &[Enter, ArrowUp, Enter]), []);

    assert_eq!(press(&mut window, &[Tab, Enter, ArrowUp, ArrowUp, Space]), [moved(E2, E4)]);
    assert!(window.get_by_label("e4, white pawn").is_focused());

    press(
        &mut window,
        &[ArrowUp, ArrowUp, ArrowUp, ArrowUp, ArrowUp, ArrowDown, ArrowRight, Enter],
    );
    let description = window.get_by_label("f5, empty").accesskit_node().description();
    assert_eq!(description.as_deref(), Some("possible move"));
    press(&mut window, &[Escape]);
    assert!(window.get_by_label("f7, black pawn").is_focused(), "the first Esc only deselects");
    press(&mut window, &[Escape]);
    assert!(!window.state().board.wants_key(Key::Escape));
}

#[test]
fn a_screen_reader_can_focus_and_click_any_square() {
    let mut window = open(Position::initial());
    window.get_by_label("g1, white knight").focus();
    window.run();
    assert!(window.get_by_label("g1, white knight").is_focused());
    window.get_by_label("g1, white knight").click_accesskit();
    window.get_by_label("f3, empty").click_accesskit();
    assert_eq!(send(&mut window, []), [moved(G1, F3)]);
}

#[test]
fn random_input_makes_only_legal_moves_and_comes_to_rest() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut window = open_fen("r3k2r/PP4PP/8/2q5/5Q2/8/pp4pp/R3K2R w KQkq - 0 1");
    let mut moves = 0;
    for _ in 0..100 {
        let events = (0..200).map(|_| {
            let (pos, modifiers) = (pos2(random.f32(), random.f32()) * 330.0, Modifiers::NONE);
            let button =
                if random.u8(..8) == 0 { PointerButton::Secondary } else { PointerButton::Primary };
            let key = [Key::Escape, Key::Q, Key::N, Key::Enter][random.usize(..4)];
            match random.u8(..12) {
                0 => {
                    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
                }
                1 => Event::PointerMoved(pos),
                _ => Event::PointerButton { pos, button, pressed: random.bool(), modifiers },
            }
        });
        // The table panics on an illegal move, and `send` if the board goes on repainting.
        let events = send(&mut window, events);
        moves += events.iter().filter(|event| matches!(event, BoardEvent::Move { .. })).count();
    }
    assert!(moves > 20, "only {moves} moves were tried");
}
