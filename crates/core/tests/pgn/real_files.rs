//! The cases of `tests/cases` that come from other programs' files, and others of their kind.

use std::time::Duration;

use tabiya_core::pgn::{self, Entry};
use tabiya_core::{Brush, Color, Game, NodeId, Notes, Position, Score, Shape, read_fen};

use crate::check;

macro_rules! case {
    ($name:literal) => {
        include_str!(concat!("../../../../tests/cases/", $name))
    };
}

fn problems(entries: &[Entry]) -> Vec<String> {
    entries.iter().flat_map(|entry| &entry.problems).map(ToString::to_string).collect()
}

/// The games of a text that has exactly these problems.
#[track_caller]
fn games(text: &str, expected: &[&str]) -> Vec<Game> {
    let entries = pgn::read_str(text);
    assert_eq!(problems(&entries), expected, "{text}");
    entries.into_iter().filter_map(|entry| entry.game).collect()
}

#[track_caller]
fn game(text: &str) -> Game {
    let [game] = games(text, &[]).try_into().unwrap();
    game
}

fn final_fen(game: &Game) -> String {
    game[game.line_end(NodeId::ROOT)].position().fen()
}

fn notes(game: &Game) -> Vec<&Notes> {
    game.main_line().map(|id| game[id].notes()).collect()
}

fn written(game: &Game) -> String {
    let text = pgn::write(game);
    assert_eq!(pgn::write(&self::game(&text)), text);
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn shape(brush: Brush, from: &str, to: &str) -> Shape {
    Shape { from: from.parse().unwrap(), to: to.parse().unwrap(), brush }
}

#[test]
fn a_position_with_no_kings_is_refused_but_has_a_diagram() {
    let entries = pgn::read_str(case!("25-kingless-lesson.pgn"));
    assert!(problems(&entries)[0].ends_with("White has no king; Black has no king"));
    let diagram = entries[0].diagram.as_ref().unwrap();
    assert_eq!(diagram.setup.fen(), "8/5ppp/8/5PPP/8/8/8/8 w - - 0 1");
    assert_eq!(diagram.tags.get("Event"), Some("Lesson: pawn breaks"));
    let text = "Three against three: one pawn gets through. 1. g6 hxg6 2. f6 gxf6 3. h6";
    assert_eq!(diagram.text, text);
    assert!(entries[0].game.is_none() && entries[1].game.is_some() && entries[1].diagram.is_none());

    let pasted = pgn::read_str(case!("55-paste-first-game-refused.pgn"));
    assert!(pasted[0].diagram.is_some() && pasted[1].game.is_some());
    let crowded = pgn::read_str("[FEN \"4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -\"] {[%csl Ga3]} *");
    assert_eq!(crowded[0].diagram.as_ref().unwrap().shapes, [shape(Brush::Green, "a3", "a3")]);
    assert!(pgn::read_str("8/8/8/3N4/8/8/8/8")[0].diagram.is_some());
}

#[test]
fn a_study_names_its_orientation() {
    assert_eq!(game(case!("26-orientation-black.pgn")).orientation(), Some(Color::Black));
    assert_eq!(game(case!("52-mouse-wheel.pgn")).orientation(), None);
}

#[test]
fn chessbase_commands_are_hidden_and_kept() {
    let mut game = game(case!("27-chessbase-evp-diagram.pgn"));
    let notes = notes(&game);
    assert_eq!((notes[5].diagram, &*notes[5].comment, &*notes[6].comment), (true, "", "The end."));
    for kept in ["[%evp 0,7,21,30,18,-4,12,9,29998,29999]", "\"Well done\",10] [#]", "[%mdl 512]"] {
        assert!(written(&game).contains(kept), "{kept}");
    }
    game.notes_mut(NodeId::ROOT).comment = "typed [#]".into();
    assert_eq!(self::game(&pgn::write(&game)), game);
}

#[test]
fn a_position_is_found_in_a_web_address() {
    let fen = "r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3";
    let (underscored, escaped) = (fen.replace(' ', "_"), fen.replace('/', "%2F"));
    for address in [
        case!("29-lichess-url.txt").to_owned(),
        format!("lichess.org/editor/{underscored}?color=black#0"),
        format!("https://lichess.org/analysis/{}", fen.replace(' ', "%20")),
        format!("https://www.chess.com/analysis?fen={}&flip=true", escaped.replace(' ', "+")),
    ] {
        assert_eq!(final_fen(&game(&address)), fen, "{address}");
        assert_eq!(Position::from_fen(&address).unwrap().fen(), fen);
    }
    check(
        "https://example.org/a/b/c/d/e/f/g/h\n1. e4",
        &[
            "1. e4 *",
            "1:1: warning: skipped text outside any game: “https://example.org/a/b/c/d/e/f/…”",
        ],
    );
}

#[test]
fn missing_fields_of_a_fen_are_assumed_with_a_warning() {
    let warning =
        "1:1: warning: the FEN has only the pieces: assumed White to move, and no castling";
    let read = games(case!("30-fen-placement-only.fen"), &[warning]);
    assert_eq!(final_fen(&read[0]), "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1");
    for (fen, rest) in [
        ("4k3/8/8/8/8/8/8/K3R3", " b - - 0 1"),
        ("4k3/8/8/8/8/8/8/4K2R b", " - - 0 1"),
        ("4k3/8/8/8/8/8/8/4K2R b K", " - 0 1"),
    ] {
        let (position, notices) = read_fen(fen).unwrap();
        assert_eq!((position.fen(), notices.len()), (format!("{fen}{rest}"), 1));
    }
}

#[test]
fn piece_letters_may_be_in_lower_case() {
    let fen = "rnb2rk1/ppppqppp/4pn2/8/2PP4/P1Q5/1P2PPPP/R1B1KBNR w KQ - 1 7";
    assert_eq!(final_fen(&game(case!("33-lowercase-black-pieces.pgn"))), fen);
    check(
        "1. e4 e5 2. bc4",
        &[
            "1. e4 e5 2. Bc4 *",
            "1:13: warning: no pawn can play bc4, so it was read as a bishop's move",
        ],
    );
}

#[test]
fn wild_games_under_ordinary_rules_are_read() {
    let read = games(case!("35-fics-wild.pgn"), &[]);
    assert_eq!(read.iter().map(Game::is_chess960).collect::<Vec<_>>(), [true, false, false]);
    assert_eq!(final_fen(&read[1]), "kqbbnnrr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/KQBBNNRR w - - 0 2");
    check("[Variant \"wild/0\"] *", &["refused", "1:11: the variant wild/0 is not supported"]);
}

#[test]
fn drawings_of_scid_and_chess_com_become_shapes() {
    let mut scid = game(case!("38-scid-draw-marks.pgn"));
    let (circle, arrow) = (shape(Brush::Yellow, "e5", "e5"), shape(Brush::Red, "f3", "e5"));
    assert_eq!(notes(&scid)[2].shapes, [circle, arrow]);
    assert_eq!(notes(&scid)[2].comment, "Attacks the pawn.");
    assert!(
        written(&scid).contains("[%cal Rf3e5] [%draw arrow,f3,e5,red] [%draw circle,e5,yellow]")
    );
    scid.notes_mut(scid.line_end(NodeId::ROOT)).toggle_shape(arrow);
    assert!(written(&scid).contains("{[%csl Ye5] [%draw circle,e5,yellow] Attacks"));

    let site = game(
        "1. e4 {[%c_arrow g1f3;keyPressed;none;from;g1;to;f3,d2\nd4;keyPressed;shift;from;d2;to;d4]\
         [%c_highlight f7;keyPressed;none;square;f7]}",
    );
    let expected =
        [(Brush::Red, "f7", "f7"), (Brush::Yellow, "g1", "f3"), (Brush::Green, "d2", "d4")];
    assert_eq!(notes(&site)[0].shapes, expected.map(|(brush, from, to)| shape(brush, from, to)));
}

#[test]
fn a_puzzle_row_is_a_game_with_or_without_the_heading() {
    let file = case!("39-puzzle-row.csv");
    let row = file.lines().nth(1).unwrap();
    let quoted = format!("\"{}\"", row.replace(',', "\",\""));
    for text in [file, row, &file.replace(',', ";"), &file.replace(',', "\t"), &quoted] {
        let game = game(text);
        assert_eq!(final_fen(&game), "4R1k1/5ppp/8/8/8/8/3r1PPP/6K1 b - - 5 31", "{text}");
        assert_eq!(game.tags().get("Themes"), Some("backRankMate mateIn1"));
        assert_eq!(game.orientation(), Some(Color::White));
    }
    let swapped: Vec<_> = row.split(',').rev().collect();
    let swapped = game(&format!("Moves,FEN\n7,{}", swapped.join(",")));
    assert_eq!(swapped.main_line().count(), 2);
    assert!(swapped.tags().get("Columns").unwrap().contains("backRankMate mateIn1"));
    assert_eq!(games(&format!("{row}\r\n{row}\n"), &[]).len(), 2);
}

#[test]
fn pychess_puts_the_depth_after_a_slash() {
    let game = game(case!("40-pychess-eval-slash.pgn"));
    let evals: Vec<_> = notes(&game).iter().map(|notes| notes.eval.unwrap()).collect();
    assert_eq!(evals, [30, 25, -20, -20, -25, 32767].map(Score::Centipawns));
    assert_eq!(notes(&game)[0].eval_depth(), Some(15));
    assert!(written(&game).contains("1. e4 {[%eval 0.30/15]}"));
}

#[test]
fn evaluations_from_the_movers_side_are_turned_but_not_rewritten() {
    let with_evals = |evals: [i32; 8]| {
        let moves = ["Nf3", "Nf6", "Ng1", "Ng8"].iter().cycle().zip(evals);
        game(&moves.map(|(mv, eval)| format!("{mv} {{[%eval {eval},20]}} ")).collect::<String>())
    };
    let evals = |game: &Game| notes(game).iter().map(|it| it.eval.unwrap()).collect::<Vec<_>>();
    let mut engines = with_evals([90, -80, 120, -130, 200, -210, 300, -330]);
    assert_eq!(evals(&engines), [90, 80, 120, 130, 200, 210, 300, 330].map(Score::Centipawns));
    assert!(written(&engines).contains("Nf6 {[%eval -80,20]}"));

    // One evaluation from White's side, and all must be.
    engines.notes_mut(NodeId::ROOT).eval = Some(Score::Centipawns(20));
    assert!(written(&engines).contains("Nf3 {[%eval 90,20]} 1... Nf6 {[%eval 0.80]}"));

    let blunders = [40, 50, -300, 300, -300, 400, 410, 420];
    assert_eq!(evals(&with_evals(blunders)), blunders.map(Score::Centipawns));
}

#[test]
fn a_stray_brace_costs_nothing() {
    let read =
        games(case!("48-stray-closing-brace.pgn"), &["14:1: warning: this } closes no comment"]);
    assert!(read[0][read[0].line_end(NodeId::ROOT)].position().is_checkmate());
    check("1. e4 {a}} e5", &["1. e4 {a} 1... e5 *", "1:10: warning: this } closes no comment"]);
}

#[test]
fn games_of_tags_alone_stay_apart() {
    let file = case!("49-pairings-one-event-tag.pgn");
    let with_boards = file.replace("\n\n[Round", "\n\n[Board \"1\"]\n[Round");
    for text in [file, &file.replace("\n\n", "\n"), &file.replace('\n', "\n\n"), &with_boards] {
        let pairing = |game: &Game| {
            let tag = |name| game.tags().get(name).unwrap();
            format!("{} {} {}", tag("Round"), tag("White"), game.result())
        };
        let read = games(text, &[]);
        let pairings: Vec<_> = read.iter().map(pairing).collect();
        assert_eq!(pairings, ["1.1 Alder, Ann 1-0", "1.2 Cedar, Cy 0-1", "1.3 Elm, Ed 1/2-1/2"]);
        assert_eq!(read[0].tags().get("Board"), None);
    }
}

#[test]
fn a_clock_of_two_parts_follows_the_time_control_and_is_never_rewritten() {
    let file = case!("50-clock-hours-minutes.pgn");
    for (control, seconds) in [("5400+30", 5400), ("40/5400:1800", 5400), ("90+1", 90), ("?", 90)] {
        let mut game = game(&file.replace("5400+30", control));
        assert_eq!(notes(&game)[0].clock, Some(Duration::from_secs(seconds)), "{control}");
        assert!(written(&game).contains("1. e4 {[%clk 1:30]} 1... c5 {[%clk 1:29]}"));
        game.notes_mut(game.line_end(NodeId::ROOT)).clock = Some(Duration::from_secs(61));
        assert!(written(&game).contains("d6 {[%clk 0:01:01]}"));
    }
}

#[test]
fn double_chess960_keeps_every_castling_right() {
    let double = game(case!("56-double-chess960.pgn"));
    assert_eq!((double.main_line().count(), double.start().setup().castling.len()), (10, 4));
    assert_eq!(Position::from_fen(&double.start().fen()).as_ref(), Ok(double.start()));

    let later = "r3k2r/8/8/8/8/8/8/5RKR w KQkq - 0 9";
    let tagged = game(&format!("[Variant \"Chess960\"] [FEN \"{later}\"] 9. O-O-O O-O"));
    assert_eq!(Position::from_chess960_fen(later).as_ref(), Ok(tagged.start()));
    assert_eq!(read_fen(later).unwrap().1.len(), 2);
}

#[test]
fn epd_operations_are_kept() {
    let file = format!(
        "{}4k3/8/8/8/8/8/8/4K3 w - - hmvc 3; c0 \"a; fmvn x\"",
        case!("57-epd-operations.epd")
    );
    let read = games(&file, &[]);
    let comments: Vec<_> =
        read.iter().map(|it| it[NodeId::ROOT].notes().comment.as_str()).collect();
    let third = "bm Rh8+; id \"WAC.1\"; c0 \"a;b\";";
    assert_eq!(comments, ["noop;", "resign; id \"x\";", third, "hmvc 3; c0 \"a; fmvn x\""]);
    assert!(written(&read[2]).contains(third));
}

#[test]
fn a_skipped_move_number_gets_a_warning() {
    let read =
        games(case!("59-skipped-move-number.pgn"), &["9:21: warning: move 4 follows move 2"]);
    assert_eq!(read[0].main_line().count(), 8);
    games("1. e4 e5 7. Nf3 Nc6 3. d4", &["1:10: warning: move 7 follows move 1"]);
    games("1. e4 e5 (2... c5 3. Nf3) 2. d4", &["1:11: warning: move 1 is numbered 2"]);
    games("[FEN \"4k3/8/8/8/8/8/8/4K2R b - - 0 1\"] 41... Kd7 42. Rh7+", &[]);
}

#[test]
fn other_tags_are_written_in_ascii_order() {
    let mut game =
        game("[WhiteElo \"1\"] [ECO \"A\"] [a \"\"] [FEN \"4k3/8/8/8/8/8/8/4K2R w - -\"]");
    game.tags_mut().set("Annotator", "x").unwrap();
    let text = pgn::write(&game);
    let names = text.lines().skip(7).filter_map(|line| line.strip_prefix('[')?.split(' ').next());
    assert_eq!(names.collect::<Vec<_>>(), ["Annotator", "ECO", "FEN", "SetUp", "WhiteElo", "a"]);
}
