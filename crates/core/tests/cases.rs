//! The inputs of `tests/cases`, each with the right result that `expected.tsv` gives for it.

use std::time::Duration;

use tabiya_core::pgn::{self, Entry};
use tabiya_core::{
    Brush, CastlingNotation, CastlingSide, Color, Game, GameResult, Nag, NodeId, Score, Square,
    Status,
};

macro_rules! case {
    ($name:literal) => {
        pgn::read_str(include_str!(concat!("../../../tests/cases/", $name)))
    };
}

/// The games of a case that has no problems.
fn games<const N: usize>(entries: Vec<Entry>) -> [Game; N] {
    assert!(entries.iter().all(|entry| entry.problems.is_empty()), "{entries:?}");
    games_with_problems(&entries)
}

fn games_with_problems<const N: usize>(entries: &[Entry]) -> [Game; N] {
    let games: Vec<_> = entries.iter().map(|entry| entry.game.clone().unwrap()).collect();
    games.try_into().unwrap()
}

fn end(game: &Game) -> NodeId {
    game.line_end(NodeId::ROOT)
}

fn final_fen(game: &Game) -> String {
    game[end(game)].position().fen()
}

fn play(game: &mut Game, at: NodeId, san: &str) -> NodeId {
    game.play(at, game[at].position().parse_san(san).unwrap()).unwrap()
}

fn uci_moves(game: &Game) -> Vec<String> {
    let moves = game.moves_to(end(game));
    moves.iter().map(|mv| mv.uci(CastlingNotation::Chess960).to_string()).collect()
}

fn movetext(game: &Game) -> String {
    pgn::write(game).split_once("\n\n").unwrap().1.trim_end().replace('\n', " ")
}

#[test]
fn undo_after_threefold() {
    let [mut game] = games(case!("02-undo-after-threefold.pgn"));
    assert_eq!(final_fen(&game), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 8 5");
    assert_eq!(game.status(end(&game)), Status::ThreefoldRepetition);
    let undone = game.main_line().nth(5).unwrap();
    let fen = "rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 6 4";
    assert_eq!((game[undone].position().fen(), game.status(undone)), (fen.into(), Status::Ongoing));
    let e4 = play(&mut game, undone, "e4");
    let fen = "rnbqkb1r/pppppppp/5n2/8/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 0 4";
    assert_eq!((game[e4].position().fen(), game.status(e4)), (fen.into(), Status::Ongoing));
}

#[test]
fn mate_on_halfmove_100() {
    let [mut game] = games(case!("03-mate-on-halfmove-100.fen"));
    let [mate, quiet] = ["Ra8#", "Ra7"].map(|san| play(&mut game, NodeId::ROOT, san));
    assert_eq!(final_fen(&game), "R5k1/5ppp/8/8/8/8/8/4K3 b - - 100 80");
    assert_eq!([game.status(mate), game.status(quiet)], [Status::Checkmate, Status::FiftyMoves]);
}

#[test]
fn flag_against_a_lone_knight_or_king() {
    let games: [_; 2] = games(case!("05-flag-vs-lone-knight.fen"));
    assert_eq!(games.map(|game| game.start().can_mate(Color::White)), [true, false]);
}

#[test]
fn captured_rooks_take_their_castling_rights_along() {
    let [game] = games(case!("06-rook-captured-castling.pgn"));
    assert_eq!(final_fen(&game), "N3k2r/8/8/8/8/8/8/R3K2n w Qk - 0 2");
    assert_eq!(game.start().fen(), "r3k2r/1P6/8/8/8/8/6p1/R3K2R w KQkq - 0 1");
}

#[test]
fn stale_castling_rights_are_dropped_with_notices() {
    let entries = case!("07-stale-castling-rights.fen");
    let games: [_; 2] = games_with_problems(&entries);
    let fens = ["r3k2r/8/8/8/8/8/8/5RK1 b kq - 0 1", "4k3/8/8/8/8/8/8/4K3 w - - 0 1"];
    assert_eq!(games.each_ref().map(final_fen), fens);
    assert_eq!(games[1].start().castle(CastlingSide::King), None);
    assert_eq!([entries[0].problems.len(), entries[1].problems.len()], [2, 4]);
    assert!(!entries.iter().flat_map(|entry| &entry.problems).any(|problem| problem.is_error()));
}

#[test]
fn chess960_castling_is_king_takes_rook() {
    let [game] = games(case!("08-chess960-uci-castling.pgn"));
    assert_eq!(final_fen(&game), "2kr3r/pppppppp/8/8/8/8/PPPPPPPP/1R3RK1 w - - 2 2");
    assert_eq!(uci_moves(&game), ["f1h1", "f8b8"]);
    let start = game.start();
    assert_eq!(start.san(start.parse_uci("f1g1").unwrap()), "Kg1");
    assert_eq!(["f1g1", "f1h1"].map(|it| start.san(start.parse_san(it).unwrap())), ["Kg1", "O-O"]);
}

#[test]
fn finished_positions() {
    let games: [_; 2] = games(case!("09-engine-no-legal-move.fen"));
    assert_eq!(games.map(|game| game.status(NodeId::ROOT)), [Status::Checkmate, Status::Stalemate]);
}

#[test]
fn three_knights_are_never_guessed() {
    let entries = case!("11-san-ambiguous-three-knights.pgn");
    let [stopped, clean] = games_with_problems(&entries);
    assert_eq!(final_fen(&stopped), "7k/8/8/1N3N2/8/1N6/8/6K1 w - - 0 1");
    assert_eq!(final_fen(&clean), "6k1/8/8/5N2/3N4/1N6/8/6K1 w - - 2 2");
    let problem = entries[0].problems[0].to_string();
    assert_eq!(problem, "11:4: 1. Nbd4 is ambiguous: it could be N3d4 or Nb5d4");
    assert_eq!(entries[1].problems, []);
    let start = clean.start();
    let sans = ["b5d4", "b3d4", "f5d4"].map(|uci| start.san(start.parse_uci(uci).unwrap()));
    assert_eq!(sans, ["Nb5d4", "N3d4", "Nfd4"]);
}

#[test]
fn b_pawn_and_bishop() {
    let games: [_; 2] = games(case!("12-san-b-pawn-vs-bishop.pgn"));
    let fens = ["4k3/8/8/8/8/2P5/3B4/4K3 b - - 0 1", "4k3/8/8/8/8/2B5/1P6/4K3 b - - 0 1"];
    assert_eq!(games.each_ref().map(final_fen), fens);
    assert_eq!(games.each_ref().map(uci_moves), [["b2c3"], ["d2c3"]]);
}

#[test]
fn promotion_without_equals() {
    let [game] = games(case!("13-san-promotion-no-equals.pgn"));
    assert_eq!(final_fen(&game), "Q7/6k1/8/8/8/8/3K4/2n5 w - - 0 3");
    assert_eq!(movetext(&game), "1. a8=Q+ Kg7 2. Kd2 bxc1=N *");
}

#[test]
fn castling_with_zeros_and_unpadded_times() {
    let [game] = games(case!("14-zero-castling-emt.pgn"));
    assert_eq!(final_fen(&game), "2kr4/ppp5/8/8/8/8/5PPP/5RK1 w - - 2 2");
    assert_eq!(game.result(), GameResult::BlackWins);
    let elapsed = game.main_line().map(|id| game[id].notes().elapsed.unwrap().as_secs());
    assert!(elapsed.eq([7, 62]));
    assert_eq!(movetext(&game), "1. O-O {[%emt 0:00:07]} 1... O-O-O {[%emt 0:01:02]} 0-1");
}

#[test]
fn no_blank_lines() {
    let games: [_; 2] = games(case!("17-no-blank-lines.pgn"));
    assert_eq!(games.each_ref().map(|game| game.tags().get("Event").unwrap()), ["First", "Second"]);
    let fens = [
        "rnbqkbnr/pppp1ppp/8/4p3/2P5/8/PP1PPPPP/RNBQKBNR w KQkq - 0 2",
        "rnbqkbnr/ppp1pppp/8/3p4/8/6P1/PPPPPP1P/RNBQKBNR w KQkq - 0 2",
    ];
    assert_eq!(games.each_ref().map(final_fen), fens);
}

#[test]
fn comment_before_a_variation() {
    let [read] = games(case!("19-comment-before-variation-move.pgn"));
    let [again] = games(pgn::read_str(&pgn::write(&read)));
    for game in [read, again] {
        assert_eq!(
            final_fen(&game),
            "rnbqkbnr/ppp1pppp/8/3p4/2PP4/8/PP2PPPP/RNBQKBNR b KQkq - 0 2"
        );
        assert_eq!(game[NodeId::ROOT].notes().comment, "intro");
        let f5 = game[game[game.main_line().next().unwrap()].children()[1]].notes();
        assert_eq!([&f5.before, &f5.comment], ["before", "after"]);
    }
}

#[test]
fn black_moves_first() {
    let [game] = games(case!("21-black-first-numbering.pgn"));
    assert_eq!(final_fen(&game), "8/4k3/8/4p3/4P3/8/8/4K3 w - - 1 25");
    assert_eq!(movetext(&game), "23... e5 24. e4 Ke7 *");
}

#[test]
fn annotated_with_a_typo() {
    let entries = case!("23-annotated-with-typo.pgn");
    let [first, second, third] = games_with_problems(&entries);
    let problems: Vec<_> =
        entries.iter().flat_map(|it| &it.problems).map(|it| it.to_string()).collect();
    assert_eq!(problems, ["22:44: 3... Nf5 is illegal: Black has no knight that can go to f5"]);

    assert_eq!(first.tags().get("Black"), Some("Łukasz, Иван"));
    assert_eq!(first.tags().get("MyTag"), Some("keep me"));
    let e4 = first[first.main_line().next().unwrap()].notes();
    assert_eq!(e4.comment, "Best by test – naïve ♞");
    assert_eq!((e4.clock, e4.eval), (Some(Duration::from_secs(5400)), Some(Score::Centipawns(30))));
    assert_eq!(e4.shapes.len(), 6);
    assert_eq!((e4.shapes[5].to, e4.shapes[5].brush), (Square::C3, Brush::Yellow));
    assert_eq!(first[end(&first)].notes().nags, [Nag(16)]);

    let fault = second.fault().unwrap();
    assert_eq!((second[fault.node()].ply(), fault.node()), (5, end(&second)));
    assert_eq!(fault.text(), "Nf5 {typo: precious comment} 4. Bg5 Be7 {more precious}");
    assert!(movetext(&second).ends_with(&format!("3. Nc3 {} *", fault.text())));
    assert_eq!(movetext(&third), "1. a8=N {under} *");
    assert_eq!(games(pgn::read_str(&pgn::write(&first))), [first]);
}
