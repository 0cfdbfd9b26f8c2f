//! Whole reviews, of games so plain that any engine agrees on them.

use std::sync::Mutex;

use tabiya_ai::review::{
    Depth, Finding, Judgement, Kind, Reason, Summary, Verdict, is_reviewed, judge_move, review,
};
use tabiya_ai::{Builtin, Engine, EngineError, Report, Request, Stop};
use tabiya_core::{Game, Move, Nag, NodeId, Position, Square, pgn};

const SCHOLARS_MATE: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";
const FORK: &str = "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/4K3 b - - 0 1";

/// The built-in engine on a third of the nodes, which fails after so many searches.
struct Hasty(Builtin, usize);

impl Engine for Hasty {
    fn name(&self) -> &str {
        "Hasty"
    }

    fn new_game(&mut self) {
        self.0.new_game();
    }

    fn search(
        &mut self,
        request: &Request,
        stop: &Stop,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, EngineError> {
        self.1 = self.1.checked_sub(1).ok_or_else(|| EngineError::new("Hasty broke down"))?;
        let mut request = request.clone();
        request.limits.nodes = request.limits.nodes.map(|nodes| nodes / 3);
        self.0.search(&request, stop, progress)
    }
}

fn engine() -> Box<dyn Engine> {
    Box::new(Hasty(Builtin::new(1, 1), usize::MAX))
}

fn read(text: &str) -> Game {
    let entry = pgn::read_str(text).remove(0);
    assert_eq!(entry.problems, [], "{text}");
    entry.game.unwrap()
}

fn from(fen: &str, moves: &str) -> Game {
    read(&format!("[SetUp \"1\"]\n[FEN \"{fen}\"]\n\n{moves} *"))
}

fn reviewed(mut game: Game, depth: Depth) -> Game {
    let review = review(&game, &mut [engine()], depth, &Stop::default(), &|_, _| {});
    review.unwrap().unwrap().apply(&mut game);
    game
}

fn at(game: &Game, ply: usize) -> NodeId {
    game.main_line().nth(ply - 1).unwrap()
}

fn comment(game: &Game, ply: usize) -> &str {
    &game[at(game, ply)].notes().comment
}

fn verdict(fen: &str, san: &str) -> Verdict {
    let request = Request::new(Position::from_fen(fen).unwrap(), Vec::new());
    let mv = request.start.parse_san(san).unwrap();
    judge_move(&mut *engine(), &request, mv, &Stop::default()).unwrap()
}

#[test]
fn a_blunder_gets_a_glyph_a_reason_arrows_and_a_better_line() {
    let game = reviewed(read(SCHOLARS_MATE), Depth::Quick);
    let summary = Summary::of(&game).unwrap();
    let blunder = summary.judged.last().unwrap();
    assert_eq!((blunder.node, blunder.judgement), (at(&game, 6), Judgement::Blunder));
    let (notes, parent) = (game[blunder.node].notes(), &game[at(&game, 5)]);
    let better = parent.position().san(blunder.better.unwrap());
    assert_eq!(
        notes.comment,
        format!("Blunder. This allows mate in one, Qxf7#. {better} was best.")
    );
    assert_eq!(notes.nags, [Nag::BLUNDER]);
    assert!(notes.shapes.iter().any(|shape| format!("{}{}", shape.from, shape.to) == "h5f7"));
    assert_eq!(game[parent.children()[1]].mv(), blunder.better);
    assert_eq!(summary.graph.len(), 8);
    assert!(summary.graph[7].1 > 97.0 && summary.accuracy[0] > summary.accuracy[1]);
}

#[test]
fn reviewing_again_adds_nothing_twice() {
    let annotated =
        "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {My own\nwords. [%cal Gh5f7]} (3... a6) 4. Qxf7#";
    let once = reviewed(read(annotated), Depth::Quick);
    assert!(comment(&once, 6).starts_with("My own"), "{}", comment(&once, 6));
    assert_eq!(reviewed(once.clone(), Depth::Quick), once);

    let reopened = read(&pgn::write(&once));
    assert_eq!(Summary::of(&reopened).unwrap().accuracy, Summary::of(&once).unwrap().accuracy);
    let deep = reviewed(reopened, Depth::Deep);
    assert_eq!(pgn::write(&deep), pgn::write(&reviewed(read(annotated), Depth::Deep)));
    assert_eq!(pgn::write(&reviewed(deep, Depth::Quick)), pgn::write(&once));
}

#[test]
fn what_the_user_wrote_or_changed_stays() {
    let mut game = reviewed(read(&SCHOLARS_MATE.replace("Nf6", "Nf6!?")), Depth::Quick);
    let (parent, node) = (at(&game, 5), at(&game, 6));
    assert_eq!(game[node].notes().nags, [Nag::INTERESTING]);

    let line = game[parent].children()[1];
    game.notes_mut(line).comment = "I see.".into();
    game.notes_mut(node).comment.push_str(" Never again.");
    let again = reviewed(game.clone(), Depth::Quick);
    assert_eq!(again[parent].children(), [node, line]);
    assert_eq!(again[node].notes().nags, [Nag::INTERESTING]);
    assert!(comment(&again, 6).starts_with("Never again. Blunder."), "{}", comment(&again, 6));

    game.notes_mut(node).comment = comment(&game, 6).replace("Blunder.", "Blunder. Ouch!");
    assert_eq!(comment(&reviewed(game.clone(), Depth::Quick), 6), comment(&game, 6));
}

#[test]
fn a_lichess_export_is_summed_up_as_it_is_and_gains_only_the_reason() {
    let export = "1. e4 {[%eval 0.2]} e5 {[%eval 0.2]} 2. Bc4 {[%eval 0.0]} Nc6 {[%eval 0.1]} \
        3. Qh5 {[%eval -0.1]} Nf6?? {Blunder. g6 was best. [%eval #1]} (3... g6) 4. Qxf7# 1-0";
    let game = read(export);
    let [blunder] = Summary::of(&game).unwrap().judged[..] else { panic!("one move was bad") };
    assert_eq!(game[at(&game, 5)].position().san(blunder.better.unwrap()), "g6");
    assert_eq!(comment(&reviewed(game, Depth::Quick), 6).matches("Blunder.").count(), 1);
    assert_eq!(Summary::of(&read(SCHOLARS_MATE)), None);
}

#[test]
fn missed_mates_stalemates_and_only_moves_are_marked() {
    let queen = "7k/8/6K1/8/8/8/8/5Q2 w - - 0 1";
    for (fen, moves, expected) in [
        (queen, "1. Qf2", "Missed mate. This misses mate in one, Qf8#."),
        (
            queen,
            "1. Qf7",
            "Blunder. This is stalemate, and White had a winning position. Qf8# was best.",
        ),
        (&FORK.replace(" b ", " w "), "1. Nc7+", "Only move. Anything else leaves White in a"),
    ] {
        let game = reviewed(from(fen, moves), Depth::Quick);
        assert!(comment(&game, 1).starts_with(expected), "{moves}: {}", comment(&game, 1));
    }
}

#[test]
fn odd_games_are_reviewed_too() {
    let shuffled =
        "[Variant \"Chess960\"]\n[FEN \"1r3k1r/pppppppp/8/8/8/8/PPPPPPPP/1R3K1R w HBhb - 0 1\"]\n";
    for text in ["[Event \"Empty\"]\n*", "1. e4 -- 2. d4 *", &format!("{shuffled}\n1. O-O O-O-O *")]
    {
        let game = reviewed(read(text), Depth::Quick);
        assert!(game[game.line_end(NodeId::ROOT)].notes().eval.is_some(), "{text}");
        let judged = Summary::of(&game).map(|summary| summary.judged).unwrap_or_default();
        assert!(judged.iter().all(|it| !game[it.node].mv().unwrap().is_null()));
    }
}

#[test]
fn the_result_is_the_same_with_more_engines_and_progress_only_grows() {
    let game =
        read("1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0");
    let (stop, seen) = (Stop::default(), Mutex::new(Vec::new()));
    let progress = |done, total| seen.lock().unwrap().push((done, total));
    let by_three =
        review(&game, &mut [engine(), engine(), engine()], Depth::Quick, &stop, &progress);
    assert_eq!(by_three, review(&game, &mut [engine()], Depth::Quick, &stop, &|_, _| {}));
    let seen = seen.into_inner().unwrap();
    assert!(seen.is_sorted() && seen.last() == Some(&(14, 14)), "{seen:?}");
}

#[test]
fn cancelling_and_failing_give_no_review() {
    let (game, stop) = (read(SCHOLARS_MATE), Stop::default());
    let mut failing: [Box<dyn Engine>; 1] = [Box::new(Hasty(Builtin::new(1, 1), 3))];
    let failure = review(&game, &mut failing, Depth::Quick, &stop, &|_, _| {});
    assert_eq!(failure, Err(EngineError::new("Hasty broke down")));
    assert_eq!(review(&game, &mut [engine()], Depth::Quick, &stop, &|_, _| stop.stop()), Ok(None));
}

#[test]
fn moves_deleted_during_the_review_are_passed_over() {
    let mut game = read(SCHOLARS_MATE);
    let review = review(&game, &mut [engine()], Depth::Quick, &Stop::default(), &|_, _| {});
    game.delete(at(&game, 3));
    review.unwrap().unwrap().apply(&mut game);
    assert_eq!(Summary::of(&game).unwrap().graph.len(), 3);
}

#[test]
fn a_single_move_is_judged_and_explained() {
    let allowed = verdict(FORK, "h6");
    assert_eq!(allowed.sentence.unwrap(), "This allows Nc7+, forking king and rook.");
    assert!(!allowed.about_as_good && !allowed.names_best_move && allowed.arrows.len() == 3);

    let white_to_move = FORK.replace(" b ", " w ");
    let missed = verdict(&white_to_move, "h3");
    assert_eq!(missed.sentence.unwrap(), "This misses Nc7+, forking king and rook.");
    assert!(missed.names_best_move);

    let found = verdict(&white_to_move, "Nc7+");
    assert!(found.about_as_good && found.judgement.is_none() && found.best == missed.best);
}

fn sans(mut position: Position, moves: &[Move]) -> String {
    let san = |&mv: &Move| {
        let san = position.san(mv);
        position = position.play(mv).unwrap();
        san
    };
    moves.iter().map(san).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_finding_is_read_back_from_the_file_with_its_reason_and_lines() {
    let game = read(&pgn::write(&reviewed(from(FORK, "1... h6"), Depth::Quick)));
    let [finding] = &Finding::all(&game)[..] else { panic!("one move was bad") };
    let explanation = finding.explanation.as_ref().unwrap();
    assert_eq!((explanation.reason, explanation.kind), (Reason::Fork, Kind::Allows));
    assert_eq!(
        (&explanation.squares[..], explanation.material),
        (&[Square::E8, Square::A8][..], -5)
    );
    assert_eq!(explanation.line, finding.punishing_line);
    let line = sans(*game[finding.node].position(), &explanation.line);
    assert!(line.starts_with("Nc7+") && line.ends_with("Nxa8"), "{line}");
    assert!(finding.text.starts_with("This allows Nc7+, forking king and rook. "));
    assert!(finding.odds.is_some_and(|odds| odds.rating == 1500) && is_reviewed(&game));
}

#[test]
fn a_player_without_a_rating_is_taken_for_the_opponents_equal() {
    let game = read(&format!("[WhiteElo \"1180\"]\n{}", pgn::write(&from(FORK, "1... h6"))));
    let findings = Finding::all(&reviewed(game, Depth::Quick));
    assert_eq!(findings[0].odds.map(|odds| odds.rating), Some(1200));
}

#[test]
fn the_punishing_line_is_a_variation_that_the_next_review_takes_back() {
    for moves in ["1... h6", "1... h6 2. Nc7+", "1... h6 2. Nc7+ Kd8 3. a3", "1... h6 2. h3"] {
        let once = reviewed(from(FORK, moves), Depth::Quick);
        assert_eq!(once.main_line().count(), from(FORK, moves).main_line().count(), "{moves}");
        assert!(pgn::write(&once).contains("Nxa8"), "{}", pgn::write(&once));
        assert_eq!(reviewed(read(&pgn::write(&once)), Depth::Quick), once, "{moves}");
    }

    let mut game = reviewed(from(FORK, "1... h6"), Depth::Quick);
    let mv = game[at(&game, 1)].position().parse_san("h3").unwrap();
    game.play(at(&game, 1), mv).unwrap();
    assert!(!is_reviewed(&game));
    assert_eq!(reviewed(game, Depth::Quick), reviewed(from(FORK, "1... h6 2. h3"), Depth::Quick));
}

#[test]
fn allowing_mate_is_marked_even_in_a_lost_position() {
    let game = reviewed(from("6k1/5ppp/8/8/8/Q7/R7/4K2R b - - 0 1", "1... Kh8"), Depth::Quick);
    let marked = "1. e4 {[%eval 12]} e5 {[%eval #3]} 2. Nf3 {[%eval 8]} Nc6 {[%eval 8]} *";
    let judged = Summary::of(&read(marked)).unwrap().judged;
    let judgements: Vec<_> = judged.iter().map(|it| it.judgement).collect();
    assert_eq!(judgements, [Judgement::Inaccuracy, Judgement::Mistake]);
    assert!(
        comment(&game, 1).starts_with("Inaccuracy. This allows mate in one"),
        "{}",
        comment(&game, 1)
    );
}

#[test]
fn a_few_stray_evaluations_judge_nothing() {
    let notes = "{[%eval 0.4]} 1. e4 c5 2. Nf3 d6 3. d4 {[%eval 0.4]} cxd4 {[%eval 0.4]} 4. Nxd4 *";
    assert_eq!(Summary::of(&read(notes)), None);
}

#[test]
fn a_move_that_another_program_judged_can_be_explained() {
    let game = from(FORK, "{[%eval -2.0]} 1... h6 {[%eval 2.5]}");
    let mut finding = Finding::all(&game).remove(0);
    assert_eq!((finding.judgement, &finding.explanation), (Judgement::Blunder, &None));
    finding.explain(&game, &mut *engine(), &Stop::default()).unwrap();
    assert_eq!(finding.explanation.unwrap().reason, Reason::Fork);
}

#[test]
fn a_review_of_version_1_is_read_and_replaced() {
    let old = read(include_str!("../../../tests/formats/1/review.pgn"));
    let blunder = Finding::all(&old).pop().unwrap();
    assert_eq!((blunder.node, blunder.judgement), (at(&old, 10), Judgement::Blunder));
    assert!(blunder.text.starts_with("This allows mate in 2") && blunder.better_line.len() > 1);
    assert!(!is_reviewed(&old));

    let mut bare = read(
        "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 {Too slow?} 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0",
    );
    *bare.tags_mut() = old.tags().clone();
    assert_eq!(pgn::write(&reviewed(old, Depth::Quick)), pgn::write(&reviewed(bare, Depth::Quick)));
}

#[test]
fn a_review_of_version_2_is_read_whole() {
    let game = read(include_str!("../../../tests/formats/2/review.pgn"));
    let blunder = Finding::all(&game).pop().unwrap();
    assert!(is_reviewed(&game) && blunder.text.starts_with("This allows mate in 2"));
    let explanation = blunder.explanation.unwrap();
    assert_eq!((explanation.reason, explanation.kind), (Reason::Mate, Kind::Allows));
    assert_eq!((explanation.squares, explanation.line.len()), (vec![Square::E8], 3));
    assert_eq!(blunder.odds.map(|odds| odds.rating), Some(1200));
}

#[test]
fn the_scores_that_two_engines_gave_for_their_own_moves_judge_nothing() {
    let moves = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7".split(' ');
    let scores = [100, -180, 110, -190, 120, -200, 250, -110, 260, -120];
    let text: String =
        moves.zip(scores).map(|(san, cp)| format!("{san} {{[%eval {cp},20]}} ")).collect();
    assert_eq!(Summary::of(&read(&format!("{text}*"))), None);
}

#[test]
fn an_ending_of_few_pieces_is_judged_exactly() {
    let [win, draw] = ["4k3/8/8/4K3/4P3/8/8/8 w - - 0 1", "8/4k3/8/3KP3/8/8/8/8 b - - 0 1"];
    for (fen, moves, expected) in [
        (win, "1. Kd5", "Blunder. This turns a win into a draw; only K"),
        (draw, "1... Kd8", "Blunder. This turns a draw into a loss; only Kd7 draws."),
    ] {
        let game = reviewed(from(fen, moves), Depth::Quick);
        assert!(comment(&game, 1).starts_with(expected), "{moves}: {}", comment(&game, 1));
    }
    for moves in ["1. Kd6", "1. Ke6", "1. Kf6"] {
        assert_eq!(Finding::all(&reviewed(from(win, moves), Depth::Quick)), [], "{moves}");
    }
}
