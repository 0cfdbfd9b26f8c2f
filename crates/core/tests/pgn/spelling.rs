//! What people and programs write, and what it is read as.

use tabiya_core::{NodeId, Score, pgn};

use crate::check;

#[test]
fn moves_and_numbers() {
    for text in [
        "1. e4 e5 2. Nf3 Nc6",
        "e4 e5 Nf3 Nc6 *",
        "1.e4 1...e5 2.Ngf3 2. ... Nb8c6",
        "1 e2-e4 e7–e5 2 g1f3 b8c6",
        "1. e4, e5, 2. ♘f3 2…♞c6.",
        "1.\u{A0}e4\u{A0}e5<br />2.&nbsp;nf3 <b>nc6</b>",
        "\u{FEFF}\n\n1. e4\n\n\ne5\r2.\r\n\r\nNf3\n% an aside\nNc6\u{1A}",
    ] {
        check(text, &["1. e4 e5 2. Nf3 Nc6 *"]);
    }
    check(
        "1. e4 a6 2. e5 d5 3. exd6 e.p. Z0 4. dxc7 -- 5. cxb8N",
        &["1. e4 a6 2. e5 d5 3. exd6 -- 4. dxc7 -- 5. cxb8=N *"],
    );
    check(
        "1. a4 b5 2. axb5 ♞ c6 3. b6 h6 4. b7 h5 5. bxa8=♕ h4 6. ♕xc8",
        &["1. a4 b5 2. axb5 Nc6 3. b6 h6 4. b7 h5 5. bxa8=Q h4 6. Qxc8 *"],
    );
    check("1.f3 e5 2.g4 Qh4++0-1", &["1. f3 e5 2. g4 Qh4# 0-1"]);
}

#[test]
fn results() {
    for draw in ["1/2-1/2", "½-½", "½ – ½", "1/2", "0.5-0.5", "1/2 - 1/2"] {
        check(&format!("1. e4 e5 {draw} 1. d4 1–0"), &["1. e4 e5 1/2-1/2", "1. d4 1-0"]);
    }
    check("[Result \"0-1\"] 1. e4", &["1. e4 0-1"]);
    check(
        "1. e4 1 - 0 {on time}\n{really}\n\n[Round \"2\"] 1. d4",
        &["1. e4 {on time really} 1-0", "1. d4 *"],
    );
    check("1. e4 (1. d4 1-0) e5 *", &["1. e4 (1. d4 {1-0}) 1... e5 *"]);
    check(
        "[Result \"1-0\"] 1. e4 0-1",
        &["1. e4 1-0", "1:22: warning: the moves end in 0-1, but the Result tag's 1-0 is kept"],
    );
    check(
        "[Result \"0-0\"] 1. e4 0-0",
        &["1. e4 *", "1:10: warning: “0-0” is not a result, and is kept as the tag OriginalResult"],
    );
}

#[test]
fn glyphs() {
    check(
        "1. e4!? e5?? 2. Nf3+- Nc6 −+ 3. Bb5± a6=+ 4. Ba4N Nf6 ∞ $200 5. O-O! +/- (=)",
        &["1. e4 $5 e5 $4 2. Nf3 $18 Nc6 $19 3. Bb5 $16 a6 $15 4. Ba4 $146 Nf6 $13 $200 \
         5. O-O $1 $16 {(=)} *"],
    );
    check("1. e4 f5 2. Qh5++- ($142 2. d4 \\$14)", &["1. e4 f5 2. Qh5+ $18 (2. d4 $142 $14) *"]);
}

#[test]
fn comments_hold_anything() {
    check(
        "1. e4 {1-0 ) ( [x]\n\n[Event \"y\"]} e5 ; a } b\n2. d4",
        &["1. e4 {1-0 ) ( [x] [Event \"y\"]} 1... e5 {a ｝ b} 2. d4 *"],
    );
    check(
        "1. e4 {a {nested} one} e5 {a { alone} *",
        &["1. e4 {a ｛nested｝ one} 1... e5 {a { alone} *"],
    );
    check(
        "1. e4 ({or} 1. d4) {then} e5 2. {now} Nf3 ({only words})",
        &["1. e4 ({or} 1. d4) {then} 1... e5 {[%before] now} 2. Nf3 {only words} *"],
    );
}

#[test]
fn commands_survive() {
    check(
        "1. e4 {a [%evp 1,\n2] b [%clk 1:2:3.50][%cal Ge2e4, Rd5] [%clk x] [%eval 35,18]}",
        &[
            "1. e4 {[%eval 35,18] [%clk 1:02:03.5] [%csl Rd5] [%cal Ge2e4] [%evp 1, 2] [%clk x] a b} *",
        ],
    );
    for (written, score) in [
        ("-1.5", Score::Centipawns(-150)),
        ("+0.46,20", Score::Centipawns(46)),
        ("35,18", Score::Centipawns(35)),
        ("#-3", Score::Mate(-3)),
        ("-#2", Score::Mate(-2)),
    ] {
        let mut game =
            pgn::read_str(&format!("{{[%eval {written}]}} 1. e4")).remove(0).game.unwrap();
        assert_eq!(game[NodeId::ROOT].notes().eval, Some(score));
        game.notes_mut(NodeId::ROOT).eval = Some(Score::Mate(1));
        assert!(pgn::write(&game).contains("{[%eval #1]}"));
    }
}

#[test]
fn only_line_breaks_that_wrap_become_spaces() {
    let full = "word ".repeat(14);
    let text = format!("{{{full}\r\nwrapped\r\nshort\r\n\r\nparagraph}} 1. e4");
    let game = pgn::read_str(&text).remove(0).game.unwrap();
    assert_eq!(game[NodeId::ROOT].notes().comment, format!("{full}wrapped\nshort\n\nparagraph"));
}

#[test]
fn tags() {
    for (written, value, warnings) in [
        (r#"[Event "a \"b\" \\ c"]"#, r#"a "b" \ c"#, 0),
        (r#"[Event "a "b" [c]"]"#, r#"a "b" [c]"#, 0),
        (r#"[Event "C:\games\"]"#, r"C:\games\", 0),
        ("[ Event\u{A0}“a” ]", "a", 0),
        ("[Event \"a\nb\"]", "a b", 0),
        ("[Event \"a]", "a", 1),
        ("[Event \"a\"", "a", 1),
        ("[Event a]", "a", 1),
    ] {
        let entries = pgn::read_str(&format!("{written}\n\n\n[White \"w\"]\n1. e4"));
        let game = entries[0].game.as_ref().unwrap();
        assert!(game.tags().iter().eq([("Event", value), ("White", "w")]), "{written}");
        assert_eq!((entries.len(), entries[0].problems.len()), (1, warnings), "{written}");
    }
}

#[test]
fn games_are_told_apart() {
    check(
        "[Event \"a\"]\n[Event \"b\"] 1. e4 [Event \"c\"] 1. d4\n1. c4\n1. ... e5",
        &["*", "1. e4 *", "1. d4 *", "1. c4 e5 *"],
    );
    check(
        "; saved today\n1. Round: Ann - Bo 1-0 {!\n=====\n[Event \"a\"]\n1. e4 *",
        &["1. e4 *", "2:1: warning: skipped text outside any game: “1. Round: Ann - Bo 1-0 {!”"],
    );
    check(" \n% nothing\n", &[]);
    check(
        "Dear Ann,\nno games today.",
        &["refused", "1:1: there is no PGN game or FEN position here"],
    );
}

#[test]
fn lines_of_fen_are_positions() {
    let text = "# endings\n \"4k3/8/8/8/8/8/8/4K2R w K -\"\nFEN: 4k3/8/8/8/8/8/8/R3K3 b A - bm Kd7; id \"x\";\n\
                4k3/8/8/8/8/8/8/4K2X w - -\n4k3/8/8/8/8/8/8/4K2R w K - 0 9\n9. O-O";
    check(
        text,
        &[
            "*",
            "{bm Kd7; id \"x\";} *",
            "refused",
            "9. O-O *",
            "4:20: invalid FEN: 'X' is not a piece letter or a number of empty squares",
        ],
    );
    assert_eq!(pgn::read_str(text)[1].kind, pgn::RecordKind::Position);
}

#[test]
fn other_languages_are_read_right_or_refused_by_name() {
    let english = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ke2 Qe7 5. Re1 *";
    for (letters, name) in [
        (["S", "L", "K", "D", "T"], "German"),
        (["C", "F", "R", "D", "T"], "French"),
        (["P", "L", "K", "D", "T"], "Dutch"),
        (["К", "С", "Кр", "Ф", "Л"], "Russian"),
    ] {
        let spell =
            |c: char| "NBKQR".find(c).map_or(c.to_string(), |index| letters[index].to_owned());
        let notice = format!("1:13: warning: the piece letters were read as {name}");
        check(&english.chars().map(spell).collect::<String>(), &[english, &notice]);
    }
    check(
        "1. e4 e5 2. Pf3",
        &[
            "refused",
            "1:13: the piece letters could be Dutch or English with P for pawns, which differ",
        ],
    );
    // In English this starts with a legal move of the rook, but it is the king's.
    let ending = "[FEN \"4k3/8/8/8/8/8/8/R3K3 w - -\"]\n1. Rd1 Re7 2. Ta7+";
    assert_eq!(crate::outcome(ending)[0], "1. Kd1 Ke7 2. Ra7+ *");
    assert_eq!(crate::outcome(&format!("{ending} Re4"))[0], "refused");
}
