//! Editing the game tree, and moves as people type them.

use tabiya_core::{
    Brush, Game, InvalidTag, Move, Nag, NodeId, Notes, Position, Shape, Square, pgn,
};

fn game(movetext: &str) -> Game {
    pgn::read_str(movetext).remove(0).game.unwrap()
}

fn node(game: &mut Game, line: &str) -> NodeId {
    let play = |at, san| game.play(at, game[at].position().parse_san(san).unwrap()).unwrap();
    line.split(' ').fold(NodeId::ROOT, play)
}

#[test]
fn variations_are_added_promoted_and_deleted() {
    let mut edited = game("1. e4 (1. d4) (1. c4 e5 (1... c5 2. g3)) e5");
    let snapshot = edited.clone();
    let g3 = node(&mut edited, "c4 c5 g3");
    assert_eq!(edited, snapshot);
    assert_eq!((edited.path(g3).len(), edited.is_main_line(g3)), (3, false));

    edited.promote(g3);
    assert_eq!(edited, game("1. e4 (1. d4) (1. c4 c5 (1... e5) 2. g3) e5"));
    edited.make_main_line(g3);
    assert_eq!(edited, game("1. c4 (1. e4 e5) (1. d4) c5 (1... e5) 2. g3"));
    let c4 = edited.path(g3)[0];
    edited.delete(c4);
    assert_eq!(edited, game("1. e4 (1. d4) e5"));
    assert!(!edited.contains(g3) && snapshot.contains(g3));
    assert_ne!(node(&mut edited, "c4"), c4);
    edited.delete(NodeId::ROOT);
    assert_eq!(edited, Game::default());
}

#[test]
fn only_legal_moves_and_passes_are_played() {
    let mut game = game("1. e4 f5 2. Qh5+");
    let check = game.line_end(NodeId::ROOT);
    assert!(game.play(check, Move::NULL).is_err());
    assert!(game.play(check, game.moves_to(check)[0]).is_err());
    assert!(game.play(NodeId::ROOT, Move::NULL).is_ok());
}

#[test]
fn tags_cannot_contradict_the_game() {
    let mut game = Game::default();
    let tags = game.tags_mut();
    assert_eq!(tags.set("My tag", "x"), Err(InvalidTag::Name));
    assert_eq!(tags.set("fen", "x"), Err(InvalidTag::Derived("fen".into())));
    assert_eq!(tags.set("Variant", "Horde"), Err(InvalidTag::Variant("Horde".into())));
    for (name, value) in [("ECO", "A00"), ("White", "A\nB"), ("ECO", "B00"), ("Site", "?")] {
        tags.set(name, value).unwrap();
    }
    assert!(tags.iter().eq([("White", "A B"), ("ECO", "B00")]));
    game.set_chess960(true);
    assert!(pgn::read_str(&pgn::write(&game))[0].game.as_ref().unwrap().is_chess960());
}

#[test]
fn shapes_and_glyphs_toggle() {
    let mut notes = Notes::default();
    let arrow = |brush| Shape { from: Square::E2, to: Square::E4, brush };
    [Brush::Green, Brush::Red].into_iter().for_each(|brush| notes.toggle_shape(arrow(brush)));
    [Nag(16), Nag::GOOD, Nag::BLUNDER].into_iter().for_each(|nag| notes.toggle_nag(nag));
    assert_eq!(
        (&notes.shapes[..], &notes.nags[..]),
        (&[arrow(Brush::Red)][..], &[Nag(4), Nag(16)][..])
    );
    notes.toggle_shape(arrow(Brush::Red));
    [Nag(16), Nag::BLUNDER].into_iter().for_each(|nag| notes.toggle_nag(nag));
    assert!(notes.is_empty());
}

#[test]
fn typed_moves_are_forgiven_but_never_guessed() {
    let position = Position::from_fen("r3k3/1P6/8/3pP3/8/2n5/1P1B4/RN2K2R w KQq d6 0 1").unwrap();
    for (typed, meant) in [
        ("0-0 o-o OO O–O e1g1 e1h1 Ke1-g1", "O-O"),
        ("exd6 ed6 e5d6 e5xd6 exd6e.p. exd6ep E5D6 ♙exd6", "exd6"),
        ("bxc3 b2c3 bc3", "bxc3"),
        ("Bxc3 Bc3 Bdxc3 B2c3 d2c3 ♗xc3 Bd2×c3!?", "Bxc3"),
        ("Be3 be3 BE3", "Be3"),
        ("bc1", "Bc1"),
        ("nc3 N:c3 ♞c3", "Nxc3"),
        ("bxa8=Q bxa8Q b7a8q bxa8(Q) bxa8/Q+ bxa8=♕", "bxa8=Q+"),
        ("-- Z0 0000", "--"),
        ("b8", "b8 is ambiguous: it could be b8=Q+ or b8=N or b8=R+ or b8=B"),
        ("b8=K", "b8=K is illegal: White has no pawn that can go to b8 as a king"),
        ("d6", "d6 is illegal: White has no pawn that can go to d6"),
        ("O-O-O", "O-O-O is illegal: White cannot castle queenside"),
        ("Kg1", "Kg1 is illegal: White's king cannot go to g1"),
        ("Sc3", "“Sc3” is not a move"),
        ("e6e", "“e6e” is not a move"),
    ] {
        for text in typed.split(' ') {
            let read = position.parse_san(text).map(|mv| position.san(mv));
            assert_eq!(read.unwrap_or_else(|error| error.to_string()), meant, "{text}");
        }
    }
}
