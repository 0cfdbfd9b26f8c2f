//! Whatever a user can make comes back as it was.

use std::time::Duration;

use fastrand::Rng;
use tabiya_core::{
    Brush, Game, GameResult, Move, Nag, NodeId, Position, Score, Shape, Square, pgn,
};

/// Text that is after PGN's syntax.
const AWKWARD: &[&str] = &[
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    "\"",
    "\\",
    ";",
    "%",
    "[%clk 0:01:00]",
    "[%before]",
    "1-0",
    "*",
    "[Event \"x\"]",
    "\"]",
    "1. e4",
    "$1",
    "<b>",
    "é",
    "♞",
    "😀",
    "word",
    "another",
    "\t",
    " ",
    " ",
    " ",
    " ",
    " ",
    " ",
    "  ",
    "\n",
    "\n\n",
    "a-long-word-such-as-a-link-that-fills-most-of-a-line",
];

/// Text with no blanks around it or at the end of a line, which PGN does not keep.
fn text(random: &mut Rng) -> String {
    let parts = random.usize(0..60);
    let text: String = (0..parts).map(|_| *random.choice(AWKWARD).unwrap()).collect();
    text.trim().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

fn annotate(game: &mut Game, id: NodeId, random: &mut Rng) {
    let notes = game.notes_mut(id);
    let [from, to] = [(); 2].map(|()| Square::ALL[random.usize(..4)]);
    match random.u8(..12) {
        0 | 1 => notes.comment = text(random),
        2 if id != NodeId::ROOT => notes.before = text(random),
        3 => notes.toggle_nag(Nag(random.u8(..))),
        4 => notes.toggle_shape(Shape { from, to, brush: Brush::Blue }),
        5 => notes.clock = Some(Duration::from_millis(random.u64(..100_000_000))),
        6 => notes.elapsed = Some(Duration::from_secs(random.u64(..1000))),
        7 => notes.eval = Some(Score::Centipawns(random.i32(-9999..9999))),
        8 => notes.eval = Some(Score::Mate(random.i32(-9..9))),
        _ => {}
    }
}

fn random_game(random: &mut Rng) -> Game {
    let start = Position::chess960(random.u16(..1500)).unwrap_or_else(Position::initial);
    let mut game = Game::new(start);
    game.set_result(random.choice(GameResult::ALL).unwrap());
    for name in ["White", "Annotator"] {
        game.tags_mut().set(name, text(random)).unwrap();
    }
    let mut nodes = vec![NodeId::ROOT];
    for _ in 0..random.usize(..150) {
        let at = if random.u8(..6) == 0 { random.choice(&nodes) } else { nodes.last() };
        let at = *at.unwrap();
        let legal = random.choice(game[at].position().legal_moves().to_vec());
        let mv = legal.filter(|_| random.u8(..50) > 0).unwrap_or(Move::NULL);
        nodes.extend(game.play(at, mv).ok());
        annotate(&mut game, *random.choice(&nodes).unwrap(), random);
        if random.u8(..20) == 0 {
            game.promote(at);
        }
    }
    game
}

#[test]
fn any_game_comes_back_equal_and_is_written_the_same() {
    for seed in 0..300 {
        let game = random_game(&mut Rng::with_seed(seed));
        let text = pgn::write(&game);
        let entries = pgn::read_str(&format!("{text}\n{text}"));
        assert_eq!(entries.len(), 2, "seed {seed}:\n{text}");
        for entry in entries {
            assert_eq!(entry.problems, [], "seed {seed}:\n{text}");
            let read = entry.game.unwrap();
            assert_eq!(pgn::write(&read), text, "seed {seed}");
            assert!(read == game, "seed {seed}:\n{text}");
        }
    }
}

#[test]
fn ordinary_text_is_wrapped_under_80_columns() {
    let random = &mut Rng::with_seed(1);
    let mut game = pgn::read_str(&"Nf3 (e4 (d4)) Nf6 Ng1 Ng8 ".repeat(50)).remove(0).game.unwrap();
    for id in game.main_line().collect::<Vec<_>>() {
        let words: Vec<_> = (0..random.u8(..40)).map(|_| "é".repeat(random.usize(1..15))).collect();
        game.notes_mut(id).comment = words.join(" ");
    }
    assert_eq!(pgn::write(&game).lines().map(|line| line.chars().count()).max(), Some(79));
}

#[test]
fn damage_loses_no_later_game_and_what_is_read_is_stable() {
    for seed in 0..1000 {
        let random = &mut Rng::with_seed(seed);
        let mut text =
            include_str!("../../../../tests/cases/23-annotated-with-typo.pgn").to_owned();
        for _ in 0..3 {
            let at = text.floor_char_boundary(random.usize(..text.len() - 200));
            text.insert_str(at, random.choice(AWKWARD).unwrap());
        }
        let entries = pgn::read_str(&text);
        let last = entries.last().and_then(|entry| entry.game.as_ref());
        assert_eq!(last.and_then(|game| game.tags().get("Event")), Some("Third"), "{text}");
        entries.iter().for_each(|entry| drop(crate::movetext(entry)));
    }
}

#[test]
fn any_jumble_of_tokens_is_written_as_one_stable_game() {
    const TOKENS: &[&str] = &[
        "1.",
        "2.",
        "1...",
        "1",
        "0",
        "-",
        "--",
        "e4",
        "d4",
        "e5",
        "Nf3",
        "Nf6",
        "Ke9",
        "N",
        "D",
        "(",
        ")",
        "!",
        "+",
        "=",
        "#",
        "/",
        ".",
        "½",
        "\r",
        "\0",
        "｛",
        "｝",
        "[％",
        "[%",
        "[a ",
        "<",
        ">",
        "\n1. ",
        "[%cal Ge2e4]",
        "[%eval 1,2]",
        "{a}",
        "[Result \"x\"]",
        "\u{FEFF}",
        "\u{A0}",
        "\u{85}",
    ];
    for seed in 0..20_000 {
        let random = &mut Rng::with_seed(seed);
        let mut text = String::from(if random.bool() { "1. e4 " } else { "[Round \"1\"]" });
        for _ in 0..random.u8(..16) {
            let pool = if random.bool() { TOKENS } else { AWKWARD };
            text.extend([*random.choice(pool).unwrap(), if random.bool() { " " } else { "" }]);
        }
        for game in pgn::read_str(&text).iter().filter_map(|entry| entry.game.as_ref()) {
            let written = pgn::write(game);
            let again = pgn::read_str(&written).into_iter().map(|entry| entry.game);
            let again: Vec<_> = again.map(|game| game.as_ref().map(pgn::write)).collect();
            assert_eq!(again, [Some(written)], "{text:?}");
        }
    }
}
