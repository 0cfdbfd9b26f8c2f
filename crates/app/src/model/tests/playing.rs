use tabiya_core::{Position, Role, Square};

use super::*;
use crate::model::moves::{Gesture, completions};

const REPETITION: &str = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8";

fn drag(table: &mut Table, from: Square, to: Square) {
    table.on_board(BoardAction::Gesture(Gesture { from, to, promotion: None }));
}

fn two_players_from(fen: &str) -> Table {
    let mut table = Table::analysing(fen);
    table.start(Seat::Person, Start::Board, None);
    table
}

#[test]
fn a_whole_game_against_the_computer_is_named_rated_and_kept() {
    let mut table = Table::new();
    table.exchange("e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#");
    assert_eq!(table.banner().unwrap(), "White wins: Checkmate");
    assert_eq!(
        table.model.env().announcement.as_ref().unwrap().to_string(),
        "White queen h5 takes pawn f7, checkmate. White wins. Checkmate"
    );
    assert_eq!(table.sounds[6..], [Sound::Check, Sound::GameEnd]);
    assert_eq!(table.my_games(), ["1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0"]);
    assert_eq!(table.rated, [RatedGame { date: "2024-05-17".into(), opponent: 1200, score: 1.0 }]);
    let tag = |name| table.document().game().tags().get(name).unwrap();
    assert_eq!([tag("Date"), tag("Black"), tag("BlackElo")], ["2024.05.17", "Tabiya", "1200"]);
    assert!(tag("Opening").starts_with("Bishop's Opening"));
}

#[test]
fn stepping_onto_the_computers_turn_starts_a_countdown_that_each_step_resets() {
    let mut table = Table::new();
    table.exchange("e4 e5 Nf3 Nc6");
    table.step(Step::Back, 1);
    table.decide("d6");
    table.wait(2.5);
    assert_eq!(table.countdown(), Some(Duration::from_millis(500)));
    table.step(Step::Back, 2);
    table.decide("c5");
    table.wait(2.9);
    assert_eq!(table.movetext(), "1. e4 e5 2. Nf3 Nc6 *");
    table.wait(0.1);
    assert_eq!(table.movetext(), "1. e4 c5 (1... e5 2. Nf3 Nc6) *");
}

#[test]
fn a_finished_game_can_be_browsed_in_peace_and_played_on() {
    let mut table = Table::new();
    table.exchange("f3 e5 g4 Qh4#");
    table.step(Step::Back, 1);
    table.wait(60.0);
    assert!(table.jobs.is_empty() && table.countdown().is_none());
    assert_eq!(table.result(), GameResult::BlackWins);

    table.step(Step::Back, 1);
    table.exchange("e4 Nc6");
    assert_eq!(table.movetext(), "1. f3 e5 2. e4 (2. g4 Qh4#) 2... Nc6 *");
    table.on_board(BoardAction::Resign);
    assert_eq!(table.banner().unwrap(), "Black wins: White resigned");
    assert_eq!((table.rated.len(), table.my_games().len()), (1, 1));
}

#[test]
fn an_answer_to_an_earlier_question_is_dropped() {
    let mut table = Table::new();
    table.play("e4");
    let stale = table.jobs[&Lane::Opponent].id;
    let e5 = table.document().position().parse_san("e5").unwrap();
    table.boards(BoardsAction::Restart);
    table.play("d4");
    table.act(Action::Answered(Lane::Opponent, stale, Answer::Reply(reply(e5))));
    table.wait(10.0);
    assert_eq!(table.movetext(), "1. d4 *");
}

#[test]
fn undoing_out_of_a_threefold_draw_clears_it() {
    let mut table = Table::against(Seat::Person, None);
    table.play(REPETITION);
    assert_eq!(table.banner().unwrap(), "Draw: Threefold repetition");
    assert_eq!(table.hand(), Hand::Still);
    table.step(Step::Back, 2);
    assert_eq!(table.banner(), None);
    table.play("e4");
    assert_eq!(table.fen(), "rnbqkb1r/pppppppp/5n2/8/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 0 4");
    assert_eq!(table.result(), GameResult::Unfinished);
}

#[test]
fn under_fide_rules_a_repetition_is_claimed_also_for_an_intended_move() {
    for moves in [REPETITION, &REPETITION[..REPETITION.len() - 4]] {
        let mut table = Table::against(Seat::Person, None);
        table.configure(|settings| settings.claim_draws = true);
        table.play(moves);
        assert_eq!((table.banner(), table.hand()), (None, Hand::Move));
        table.on_board(BoardAction::OfferDraw);
        assert_eq!(table.banner().unwrap(), "Draw: Threefold repetition");
    }
}

#[test]
fn mate_on_the_hundredth_half_move_beats_the_fifty_move_rule() {
    let fen = std::fs::read_to_string(case("03-mate-on-halfmove-100.fen")).unwrap();
    for (mv, banner) in [("Ra8", "White wins: Checkmate"), ("Ra7", "Draw: Fifty-move rule")] {
        let mut table = two_players_from(&fen);
        table.play(mv);
        assert_eq!(table.banner().unwrap(), banner);
    }
}

#[test]
fn special_moves_are_heard_undone_and_redone() {
    let start = "r3k3/1P1p4/8/4P3/8/8/8/4K2R w Kq - 0 1";
    let mut table = two_players_from(start);
    drag(&mut table, Square::E1, Square::G1);
    table.play("d5 exd6 Kd7");
    let promotion = Some(Role::Rook);
    table.on_board(BoardAction::Gesture(Gesture { from: Square::B7, to: Square::A8, promotion }));
    let end = "R7/3k4/3P4/8/8/8/8/5RK1 b - - 0 3";
    assert_eq!(table.fen(), end);
    assert_eq!(
        table.sounds,
        [Sound::Castle, Sound::Move, Sound::Capture, Sound::Move, Sound::Promotion]
    );
    table.step(Step::Back, 5);
    assert_eq!(table.fen(), start);
    table.step(Step::Forward, 5);
    assert_eq!(table.fen(), end);
}

#[test]
fn in_chess960_a_single_step_is_a_king_move_and_the_rook_means_castling() {
    for (to, movetext) in [(Square::G1, "1. Kg1 *"), (Square::H1, "1. O-O *")] {
        let mut table = Table::analysing("1r3k1r/pppppppp/8/8/8/8/PPPPPPPP/1R3K1R w HBhb - 0 1");
        drag(&mut table, Square::F1, to);
        assert_eq!(table.movetext(), movetext);
    }
}

#[test]
fn a_premove_is_made_at_once_if_it_has_become_legal() {
    for (reply, movetext) in [("d5", "1. e4 d5 2. exd5 *"), ("e5", "1. e4 e5 *")] {
        let mut table = Table::new();
        table.play("e4");
        drag(&mut table, Square::E4, Square::D5);
        table.exchange(reply);
        assert_eq!(table.movetext(), movetext);
        assert_eq!(table.board().play().unwrap().premove, None);
    }
}

#[test]
fn switching_opponents_keeps_the_game_and_a_rematch_swaps_colours() {
    let mut table = Table::new();
    table.play("e4");
    table.unrated(BoardAction::SwitchOpponent);
    assert!(table.jobs.is_empty());
    table.play("e5 Nf3");
    table.on_board(BoardAction::SwitchOpponent);
    table.exchange("Nc6");
    table.boards(BoardsAction::Rematch);
    assert_eq!(table.my_games(), ["1. e4 e5 2. Nf3 Nc6 *"]);
    assert_eq!((table.board().bottom(), table.thinking()), (Color::Black, Some(Color::White)));
}

#[test]
fn playing_on_from_a_loaded_game_leaves_it_as_it_was() {
    let mut table = Table::analysing("[White \"Anderssen\"]\n\n1. e4 e5 2. f4 exf4 1-0");
    table.step(Step::Back, 2);
    table.boards(BoardsAction::PlayFromHere);
    table.exchange("Nf3 Nc6");
    assert_eq!(table.movetext(), "1. e4 e5 2. Nf3 Nc6 *");
    assert_eq!(table.document().game().tags().get("White"), Some("Player"));
}

#[test]
fn draw_offers_are_answered_by_the_computer_or_the_other_person() {
    let mut table = Table::new();
    table.exchange("e4 e5");
    table.on_board(BoardAction::OfferDraw);
    assert_eq!(table.notices(), "Black declines the draw\n");
    table.play("Nf3");
    table.decide_with("Nf6", |reply| reply.accepts_draw = true);
    table.wait(1.0);
    table.on_board(BoardAction::OfferDraw);
    assert_eq!(table.banner().unwrap(), "Draw: By agreement");

    let mut table = Table::against(Seat::Person, None);
    table.on_board(BoardAction::OfferDraw);
    table.play("e4 e5");
    table.on_board(BoardAction::AnswerDrawOffer(true));
    assert_eq!(table.result(), GameResult::Unfinished, "a move in reply declines the offer");
}

#[test]
fn the_computer_takes_a_persons_time_unless_told_not_to_and_may_resign() {
    let mut table = Table::new();
    table.play("e4");
    table.decide_with("e5", |reply| (reply.pause, reply.resigns) = (Duration::from_secs(4), true));
    table.wait(1.0);
    assert_eq!(table.model.next_tick(), Some(Duration::from_secs(3)));
    table.configure(|settings| settings.human_pace = false);
    assert_eq!(table.banner().unwrap(), "White wins: Black resigned");
    assert_eq!(table.model.next_tick(), None, "nothing wakes an idle window");
}

#[test]
fn an_engine_that_fails_pauses_the_game_until_it_is_resumed() {
    let mut table = Table::against(Seat::Engine("missing".into()), None);
    table.play("e4");
    let id = table.jobs[&Lane::Opponent].id;
    table.act(Action::Answered(Lane::Opponent, id, Answer::Failed("It crashed.".into())));
    assert!(table.jobs.is_empty() && table.notices().contains("It crashed."));
    table.on_board(BoardAction::TogglePause);
    table.exchange("e5");
    assert_eq!(table.movetext(), "1. e4 e5 *");
}

#[test]
fn two_players_can_have_the_board_turn() {
    let mut table = Table::against(Seat::Person, None);
    table.configure(|settings| settings.turn_board = true);
    table.play("e4");
    assert_eq!(table.board().bottom(), Color::Black);
}

#[test]
fn typed_moves_forgive_letter_case_but_are_never_guessed() {
    let position = Position::from_fen("4k3/P7/8/8/8/2p5/1P1B4/4K1NR w - - 0 1").unwrap();
    for (typed, expected) in [
        ("nf3", "Nf3"),
        ("G1F3", "Nf3"),
        ("bxc3", "bxc3"),
        ("Bxc3", "Bxc3"),
        ("n", "Ne2 Nf3 Nh3"),
        ("a8", "a8=B a8=N a8=Q+ a8=R+"),
        ("a8q", "a8=Q+"),
        ("Qh5", ""),
    ] {
        let mut found: Vec<_> =
            completions(&position, typed).iter().map(|&mv| position.san(mv)).collect();
        found.sort();
        assert_eq!(found.join(" "), expected, "{typed}");
    }
}

#[test]
fn resigning_after_a_takeback_ends_the_game_there_and_play_can_go_on() {
    let mut table = Table::new();
    table.exchange("e4 e5 Qh5 Nc6");
    table.unrated(BoardAction::TakeBack);
    table.on_board(BoardAction::Resign);
    assert_eq!(table.movetext(), "1. e4 e5 (1... e5 2. Qh5 Nc6) 0-1");
    table.step(Step::Start, 1);
    table.exchange("e4 e5");
    assert_eq!(table.movetext(), "1. e4 e5 {White resigned.} (1... e5 2. Qh5 Nc6) *");
}

#[test]
fn a_draw_offer_on_the_computers_turn_waits_for_its_view_of_the_last_move() {
    let mut table = Table::new();
    table.play("e4");
    table.decide_with("Nf6", |reply| reply.accepts_draw = true);
    table.wait(1.0);
    table.play("Qh5");
    table.on_board(BoardAction::OfferDraw);
    table.exchange("Nxh5");
    assert_eq!(table.movetext(), "1. e4 Nf6 2. Qh5 Nxh5 *");
    assert_eq!(table.notices(), "Black declines the draw\n");
}

#[test]
fn resigning_to_a_bare_king_is_a_draw_that_says_so() {
    let mut table = two_players_from("4k3/8/8/8/8/8/8/Q3K3 w - - 0 1");
    table.on_board(BoardAction::Resign);
    assert_eq!(table.banner().unwrap(), "Draw: Resigned, but no mate is possible");
}

#[test]
fn a_restart_returns_to_where_play_began() {
    let mut table = Table::analysing("1. e4 e5 *");
    table.boards(BoardsAction::PlayFromHere);
    table.exchange("Nf3 Nc6");
    table.boards(BoardsAction::Restart);
    assert_eq!(table.movetext(), "1. e4 e5 *");
}

#[test]
fn typing_short_castling_never_castles_long() {
    let position = Position::from_fen("4k3/8/8/8/8/8/8/R3K3 w Q - 0 1").unwrap();
    assert_eq!(completions(&position, "O-O"), []);
}

#[test]
fn looking_at_an_earlier_move_leaves_a_running_game_where_it_is() {
    let mut table = Table::new();
    table.exchange("e4 e5 Nf3 Nc6");
    let e4 = table.document().game().main_line().next().unwrap();
    table.on_board(BoardAction::Look(Step::To(e4)));
    table.wait(10.0);
    table.step(Step::Start, 1);
    table.step(Step::Forward, 1);
    table.on_board(BoardAction::Look(Step::Forward));
    table.wait(10.0);
    assert!(table.jobs.is_empty() && table.hand() == Hand::Still);
    table.step(Step::End, 1);
    table.play("Bb5");
    assert_eq!(table.movetext(), "1. e4 e5 2. Nf3 Nc6 3. Bb5 *");
    assert!(table.board().play().unwrap().rated);
}

#[test]
fn undo_after_a_restart_brings_the_game_back_also_in_the_next_run() {
    let mut table = Table::new();
    table.exchange("e4 e5");
    table.boards(BoardsAction::Restart);
    table.boards(BoardsAction::Restart);
    table.crash();
    table.on_board(BoardAction::Undo);
    table.exchange("Nf3 Nc6");
    table.on_board(BoardAction::Resign);
    assert_eq!((table.my_games(), table.rated.len()), (vec!["1. e4 e5 2. Nf3 Nc6 0-1".into()], 1));
}
