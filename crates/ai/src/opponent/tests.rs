use std::collections::HashSet;

use tabiya_core::{Game, NodeId, Status};

use super::*;
use crate::GameTime;

const MIDDLEGAME: &str = "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P4/1P1BPN2/PB1N1PPP/R2QK2R w KQ - 0 9";

fn request(fen: &str, line: &str) -> Request {
    let mut request = Request::new(Position::from_fen(fen).unwrap(), Vec::new());
    for san in line.split_whitespace() {
        request.moves.push(request.position().parse_san(san).unwrap());
    }
    request
}

fn opening(line: &str) -> Request {
    request(&Position::initial().fen(), line)
}

fn timed(request: Request, white: u64, black: u64) -> Request {
    let remaining = [white, black].map(Duration::from_secs);
    request.with_limits(Limits::clock(GameTime { remaining, ..GameTime::default() }))
}

fn choose(rating: u32, request: &Request, seed: u64) -> Choice {
    Opponent::new(Level::nearest(rating)).choose(request, seed, &Stop::default()).unwrap()
}

/// The moves that a level plays over many seeds, in SAN.
fn moves(rating: u32, request: &Request, seeds: u64) -> Vec<String> {
    (0..seeds).map(|seed| request.position().san(choose(rating, request, seed).mv)).collect()
}

fn times(moves: &[String], san: &str) -> usize {
    moves.iter().filter(|&played| played == san).count()
}

/// Plays until the game ends or reaches `plies`; an illegal move fails the test.
fn play(start: Position, ratings: [u32; 2], seed: u64, plies: usize) -> (Vec<Move>, Status) {
    let (mut game, mut at) = (Game::new(start), NodeId::ROOT);
    let mut request = Request::new(start, Vec::new());
    while game.status(at) == Status::Ongoing && request.moves.len() < plies {
        let mv = choose(ratings[game[at].position().turn().index()], &request, seed).mv;
        at = game.play(at, mv).unwrap();
        request.moves.push(mv);
    }
    (request.moves, game.status(at))
}

#[test]
fn a_seed_repeats_a_game_and_another_changes_it() {
    let game = |seed| play(Position::initial(), [900, 1700], seed, 40).0;
    assert_eq!(game(1), game(1));
    assert_ne!(game(1), game(2));
}

#[test]
fn the_engines_levels_do_not_depend_on_earlier_moves() {
    let (mut opponent, request) = (Opponent::new(Level::nearest(2600)), request(MIDDLEGAME, ""));
    let mut again = || opponent.choose(&request, 3, &Stop::default()).unwrap();
    assert_eq!(again(), again());
}

#[test]
fn plays_chess960_to_the_end() {
    for number in [0, 314, 959] {
        let (_, status) = play(Position::chess960(number).unwrap(), [1500, 600], 0, 600);
        assert_ne!(status, Status::Ongoing);
    }
}

#[test]
fn openings_vary_and_only_stronger_levels_know_the_book() {
    for rating in [600, 1500, 2400, 3000] {
        let replies: HashSet<_> = moves(rating, &opening("e4"), 40).into_iter().collect();
        assert!(replies.len() >= 4, "{rating}: {replies:?}");
    }
    let najdorf = opening("e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6");
    let known = |rating| {
        (0..20).filter(|&seed| choose(rating, &najdorf, seed).thought == Thought::Book).count()
    };
    assert_eq!(known(500), 0);
    assert!(known(2200) > 10);
}

#[test]
fn even_beginners_recapture_a_queen() {
    let trade = opening("e4 d5 exd5 Qxd5 Qf3 Nf6 Qxd5");
    assert_eq!(times(&moves(400, &trade, 100), "Nxd5"), 100);
    let gift = opening("e4 e5 Qh5 Nc6 Bb5 b6 d3 d6 Bxc6+ Qd7 Bxd7+ Bxd7 Qxf7+");
    assert_eq!(times(&moves(400, &gift, 100), "Kxf7"), 100);
}

#[test]
fn far_ahead_even_beginners_look_after_the_queen() {
    let attacked = request("6k1/5pp1/2n4p/8/8/8/PP3PPP/3Q2K1 w - - 0 30", "Qf3 Ne5");
    let loses_her = |&seed: &u64| {
        let after = attacked.position().play_unchecked(choose(400, &attacked, seed).mv);
        !(crate::control::hanging(&after) & after.by_role(tabiya_core::Role::Queen)).is_empty()
    };
    let lost = (0..200).filter(loses_her).count();
    assert!(lost <= 6, "{lost}");
}

#[test]
fn far_ahead_a_level_tires_of_checking() {
    let fen = "8/pp3k1p/8/8/8/8/PP3PPP/3Q2K1 w - - 0 30";
    let chased = request(fen, "Qh5+ Kg7 Qg5+ Kf7 Qf4+ Kg6");
    let checks = |request: &Request| {
        moves(1800, request, 40)
            .iter()
            .filter(|san| san.ends_with('+') && !san.contains('x'))
            .count()
    };
    let fresh = request(&chased.position().fen(), "");
    assert!(2 * checks(&chased) < checks(&fresh), "{} {}", checks(&chased), checks(&fresh));
}

#[test]
fn only_beginners_fall_for_scholars_mate() {
    let threat = opening("e4 e5 Bc4 Nc6 Qh5");
    assert!(times(&moves(500, &threat, 50), "Nf6") > 0);
    assert_eq!(times(&moves(1800, &threat, 50), "Nf6"), 0);
}

#[test]
fn the_top_level_finds_a_sacrifice() {
    let smothered = request("5r1k/6pp/7N/8/2Q5/q7/5PPP/6K1 w - - 0 30", "");
    let choice = choose(2400, &smothered, 0);
    assert_eq!(smothered.position().san(choice.mv), "Qg8+");
    assert!(matches!(choice.thought, Thought::Search { after: Score::Mate(2), .. }));
}

#[test]
fn club_levels_mate_with_queen_or_rook() {
    for fen in ["8/8/8/4k3/8/8/8/KQ6 w - - 0 1", "7K/8/8/3k4/8/8/8/R7 w - - 0 1"] {
        for (rating, seed) in [(1400, 0), (1400, 1), (1800, 2), (2400, 3)] {
            let (_, status) = play(Position::from_fen(fen).unwrap(), [rating, 2000], seed, 100);
            assert_eq!(status, Status::Checkmate, "{rating} in {fen}");
        }
    }
}

#[test]
fn a_winning_level_moves_a_pawn_on_the_fiftieth_move() {
    let played = moves(1200, &request("8/8/4k3/8/8/8/P7/KQ6 w - - 99 90", ""), 10);
    assert!(played.iter().all(|san| san.starts_with('a')), "{played:?}");
}

#[test]
fn a_losing_level_repeats_checks() {
    let perpetual = request("6k1/6p1/8/7Q/8/8/qrr5/7K w - - 0 40", "Qe8+ Kh7 Qh5+ Kg8");
    let choice = choose(2000, &perpetual, 0);
    assert_eq!(perpetual.position().san(choice.mv), "Qe8+");
    assert!(!choice.resigns);
}

#[test]
fn stronger_levels_resign_unless_the_winner_may_flag() {
    let lost = request("r2q2k1/5ppp/8/8/8/8/5PPP/6K1 w - - 0 40", "h3 h6 Kh2 Kh7");
    assert!(choose(2000, &lost, 0).resigns);
    assert!(!choose(1000, &lost, 0).resigns);
    assert!(!choose(2000, &timed(lost, 60, 5), 0).resigns);
}

#[test]
fn takes_a_draw_when_worse_or_played_out() {
    let accepts = |request: Request| choose(1800, &request, 0).accepts_draw;
    assert!(!accepts(opening("e4 e5")));
    assert!(accepts(request("r5k1/5ppp/8/8/8/8/5PPP/6K1 w - - 0 20", "")));
    assert!(!accepts(request("r5k1/5ppp/8/8/8/7P/5PP1/6K1 b - - 0 20", "")));
    assert!(accepts(request("6k1/4bppp/8/8/8/8/4BPPP/6K1 w - - 0 45", "")));
}

#[test]
fn pauses_follow_the_difficulty_and_the_clock() {
    let total = |request: &Request| -> Duration {
        (0..10).map(|seed| choose(1800, request, seed).pause).sum()
    };
    let (open, forced) = (request(MIDDLEGAME, ""), request(MIDDLEGAME, "Ne5 Nxe5"));
    assert!(total(&forced) * 2 < total(&open));
    assert!(total(&timed(open.clone(), 5, 600)) < Duration::from_secs(3));
    assert_eq!(total(&timed(open.clone(), 0, 600)), Duration::ZERO);
    assert!(total(&timed(open, u64::MAX, 0)) < Duration::from_secs(200));
}

#[test]
fn every_level_answers_when_stopped_and_keeps_to_the_moves_allowed() {
    let stop = Stop::default();
    stop.stop();
    let mut request = request(MIDDLEGAME, "");
    request.only = vec![request.position().parse_san("h4").unwrap()];
    for level in Level::all() {
        let choice = Opponent::new(level).choose(&request, 0, &stop).unwrap();
        assert_eq!(choice.mv, request.only[0]);
        assert!(!choice.resigns);
    }
}

#[test]
fn has_no_choice_without_a_legal_move() {
    for level in [Level::nearest(400), Level::FULL] {
        let mated = opening("f3 e5 g4 Qh4#");
        assert_eq!(Opponent::new(level).choose(&mated, 0, &Stop::default()), None);
    }
}

#[test]
fn a_board_full_of_queens_takes_no_longer() {
    let melee = request("kn6/rb1qqqqq/4qqqq/8/8/4QQQQ/RB1QQQQQ/KN6 w - - 0 1", "");
    let Thought::Search { nodes, .. } = choose(800, &melee, 0).thought else { panic!("in book") };
    assert!(nodes < 25_000);
}

fn choices(character: Character, request: &Request, seeds: u64) -> Vec<String> {
    let mut opponent = Opponent::new(Level::nearest(1400)).with_character(character);
    let choose = |seed| opponent.choose(request, seed, &Stop::default()).unwrap().mv;
    (0..seeds).map(choose).map(|mv| request.position().san(mv)).collect()
}

#[test]
fn each_character_has_its_own_openings() {
    for (character, line, expected) in [
        (Character::Attacker, "", "e4"),
        (Character::Attacker, "e4", "c5"),
        (Character::Defender, "", "d4"),
        (Character::Defender, "e4", "c6"),
        (Character::Trader, "e4 e5 Nf3 Nc6 Bb5 a6", "Bxc6"),
        (Character::Trader, "e4 e5 Nf3", "Nf6"),
    ] {
        assert_eq!(choices(character, &opening(line), 5), [expected; 5], "{character:?}");
    }
    let mut restricted = opening("e4");
    restricted.only = vec![restricted.position().parse_san("a6").unwrap()];
    assert_eq!(choices(Character::Defender, &restricted, 1), ["a6"]);
}

#[test]
fn the_trader_takes_the_queens_off_and_the_attacker_keeps_them() {
    let facing = request("r1bqk2r/ppp2ppp/2n1pn2/2b5/2B5/2N1PN2/PPP2PPP/R1BQK2R w KQkq - 0 15", "");
    let [attacker, plain, trader] = [Character::Attacker, Character::AllRounder, Character::Trader]
        .map(|character| times(&choices(character, &facing, 200), "Qxd8+"));
    assert!(attacker < plain && plain + 20 < trader, "{attacker} {plain} {trader}");
}
