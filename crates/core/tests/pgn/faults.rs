//! Games that cannot be read to the end, and the limits.

use tabiya_core::pgn::{self, MAX_DEPTH, MAX_GAME_BYTES};
use tabiya_core::{NodeId, Status};

use crate::{check, outcome};

#[test]
fn a_fault_costs_only_the_rest_of_its_line() {
    check(
        "1. e4 ({try} 1. d5 e5 (1... x)) e5\n 2. Nf9 {kept} Nc6 1-0 1. d4",
        &[
            "1. e4 ({try} 1. d5 e5 (1... x)) 1... e5 2. Nf9 {kept} Nc6 1-0",
            "1. d4 *",
            "1:17: 1. d5 is illegal: White has no pawn that can go to d5",
            "2:5: “Nf9” is not a move",
        ],
    );
    check("1. e4 e5 2. N f3", &["1. e4 e5 2. N f3 *", "1:13: “N” is not a move"]);
}

#[test]
fn unread_text_becomes_a_variation_once_the_game_goes_on() {
    let mut game = pgn::read_str("1. e4 e4 ; why\n2. d4 ) (2. c4 {open").remove(0).game.unwrap();
    let at = game.fault().unwrap().node();
    game.play(at, game[at].position().parse_san("e5").unwrap()).unwrap();
    let text = pgn::write(&game);
    assert!(text.ends_with("1. e4 e5 (e4 { why}\n2. d4 {)} (2. c4 {open} )) *\n"), "{text}");
    assert_eq!(pgn::read_str(&text)[0].game.as_ref(), Some(&game));
    game.discard_fault();
    assert!(pgn::write(&game).ends_with("1. e4 e5 *\n"));
}

#[test]
fn what_is_left_open_ends_with_its_game() {
    let next = "\n\n[Event \"b\"]\n1. d4 {fine} *";
    check(
        &format!("1. e4 {{oops e5 *{next}"),
        &["1. e4 {oops e5 *} *", "1. d4 {fine} *", "1:7: this comment is never closed"],
    );
    check(
        &format!("1. e4 (1. c4 e5 1-0{next}"),
        &["1. e4 (1. c4 e5) 1-0", "1. d4 {fine} *", "1:7: this variation is never closed"],
    );
    check("1. e4 ) e5", &["1. e4 e5 *", "1:7: warning: this ) closes no variation"]);
}

#[test]
fn other_variants_and_bad_positions_are_refused() {
    check(
        "[FEN \"x\"]\n[Variant \"King of the Hill\"] 1. e4 * 1. d4",
        &["refused", "1. d4 *", "2:11: the variant King of the Hill is not supported"],
    );
    check(
        "[FEN \"4k3/8/8/8/8/8/8/4K3 x - -\"] *",
        &["refused", "1:27: invalid FEN: the side to move must be w or b"],
    );
}

#[test]
fn variations_nest_up_to_the_limit() {
    let nested = |depth| format!("1. e4 {}{}", "(1. d4 ".repeat(depth), ")".repeat(depth));
    assert_eq!(pgn::read_str(&nested(MAX_DEPTH))[0].problems, []);
    let refusal = "variations nest deeper than the limit of 256";
    for text in [nested(MAX_DEPTH + 1), nested(100_000), format!("1. e4 {}", "(".repeat(100_000))] {
        let outcome = outcome(&text);
        assert!(outcome[0] == "refused" && outcome[1].ends_with(refusal));
    }
}

#[test]
fn a_game_over_the_size_limit_blocks_no_other() {
    let game = |len: usize| format!("1. e4 {{{}}} *\n", "x".repeat(len - "1. e4 {} *".len()));
    for (len, fits) in
        [(MAX_GAME_BYTES, true), (MAX_GAME_BYTES + 1, false), (2 * MAX_GAME_BYTES, false)]
    {
        let entries = pgn::read_str(&(game(len) + "[Event \"next\"]\n1. d5"));
        assert_eq!(entries[0].game.is_some(), fits);
        let refusal = entries[0].problems.first().map(ToString::to_string);
        assert_eq!(
            refusal,
            (!fits).then(|| "1:1: the game is longer than the limit of 16 MiB".into())
        );
        assert_eq!((entries.len(), entries[1].problems[0].line), (2, 3));
    }
}

#[test]
fn a_very_long_game_is_ordinary() {
    let game = pgn::read_str(&"Nf3 Nf6 Ng1 Ng8 ".repeat(4500)).remove(0).game.unwrap();
    let end = game.line_end(NodeId::ROOT);
    assert_eq!((game[end].ply(), game.status(end)), (18_000, Status::FivefoldRepetition));
    assert_eq!(pgn::read_str(&pgn::write(&game)).remove(0).game, Some(game));
}

#[test]
fn no_line_of_unread_text_starts_like_a_game() {
    for gap in ["\n", "\n+\n", " e.p.\n"] {
        let game = pgn::read_str(&format!("[Event \"a\"]\nxx{gap}1. e4 *")).remove(0).game.unwrap();
        assert_eq!(game.fault().unwrap().text(), "xx 1. e4", "{gap:?}");
    }
}

#[test]
fn braces_pair_up_the_same_way_in_unread_text() {
    let text = "{a {b {c {d {e} 1. d4 d5 ({f {g} x} 1... f5) *";
    let game = pgn::read_str(text).remove(0).game.unwrap();
    assert_eq!(game.fault().unwrap().text(), "{f {g} x｝ 1... f5");
}

/// Until its encoding is known, the second tag line looks like a part of the comment.
#[test]
fn only_the_last_result_ends_the_unread_text() {
    let bytes = b"[Event \"a\"]\n{open\n[Bla\x93[Result \" B\"]\n1. x * Nf3 y *";
    let games: Vec<_> = pgn::Reader::new(&bytes[..]).map(|it| it.unwrap().game.unwrap()).collect();
    let unread: Vec<_> = games.iter().flat_map(|it| it.faults()).map(|it| it.text()).collect();
    assert_eq!(unread, ["1. x {*} Nf3 y"]);
}
