use tabiya_core::pgn;

use super::peers::Curve;
use super::*;

const FORKS: Measure = Measure::Reason(Reason::Fork);

/// People who make three mistakes in 30 moves, one in ten of them a fork, and score as rated.
fn peers() -> Peers {
    let rates = [(FORKS, 0.01_f32), (Measure::Converted, 0.8), (Measure::LostOnTime, 0.05)];
    let rates = rates.into_iter().chain(Color::ALL.map(|color| (Measure::Score(color), 1.0)));
    let curve = |rate: f32| Curve { weights: [rate.ln(), 0.0, 0.0, 0.0], error: 0.02 };
    rates.map(|(measure, rate)| (measure.key(), curve(rate))).collect()
}

fn read(text: &str, color: Color) -> PlayedGame {
    PlayedGame::of(&pgn::read_str(text).remove(0).game.unwrap(), color).unwrap()
}

/// A reviewed game of 30 moves.
fn game(outcome: Outcome, forks: usize) -> PlayedGame {
    let fork = |index| Error {
        ply: 41 + 2 * index,
        move_number: 21 + index as u32,
        san: "Kh1".to_owned(),
        position: 0,
        is_mistake: true,
        loss: 30.0,
        phase: Phase::Middlegame,
        time_left: None,
        reason: Some(Reason::Fork),
    };
    let analysis = Analysis {
        moves_by_phase: [10, 20, 0],
        errors: (0..forks).map(fork).collect(),
        has_reasons: true,
        ..Analysis::default()
    };
    let bare = read("[WhiteElo \"1500\"] [BlackElo \"1500\"] 1. e4 c5 1-0", Color::White);
    PlayedGame { outcome, analysis: Some(analysis), ..bare }
}

fn findings(groups: &[(usize, PlayedGame)]) -> Vec<Finding> {
    let games: Vec<_> =
        groups.iter().flat_map(|(count, game)| vec![game.clone(); *count]).collect();
    Insights::of(&games, &Filter::default(), &peers()).findings
}

#[test]
fn a_game_is_read_from_the_players_side() {
    let text = r#"[Site "Chess.com"] [Date "2024.03.??"] [White "Bo"] [BlackElo "1400"]
        [TimeControl "100+5"] [Termination "Bo won on time"]
        1. e4 {[%eval 0.2]} c5 {[%eval 0.3] [%clk 0:00:09]} 2. Nf3 {[%eval 0.3]}
        Qa5 {[%eval 5.0] [%clk 0:00:13]} 3. Nc3 {[%eval 5.0]} 1-0"#;
    let game = read(text, Color::Black);
    assert_eq!(
        (game.outcome, game.rating, game.site),
        (Outcome::Loss, Some(1400), Some("chess.com"))
    );
    assert_eq!((game.speed, game.opening), (Some(Speed::Blitz), Some("Sicilian Defense")));
    assert_eq!((game.lost_on_time, game.ran_short), (Some(true), Some(true)));
    assert_eq!(game.when.unwrap().date().to_string(), "2024-03-01");
    let analysis = game.analysis.unwrap();
    assert_eq!((analysis.winning_at, analysis.losing_at, analysis.moves()), (None, Some(5), 2));
    let [error] = &analysis.errors[..] else { panic!("{analysis:?}") };
    assert_eq!(
        (error.ply, error.san.as_str(), error.time_left),
        (4, "Qa5", Some(TimeLeft::UnderTenth))
    );
    assert_eq!(read(text, Color::White).lost_on_time, Some(false));
}

#[test]
fn time_controls_are_sorted_as_the_sites_do() {
    let tags = ["120+1", "180", "300+5", "1800", "40/7200:3600", "1/259200", "-"];
    let expected = [0, 1, 2, 3, 3, 4, 4].map(|index| Some(Speed::ALL[index]));
    assert_eq!((tags.map(Speed::of), Speed::of("?")), (expected, None));
}

#[test]
fn a_frequent_reason_is_told_with_its_games_and_its_cost() {
    let found = findings(&[(20, game(Outcome::Win, 0)), (30, game(Outcome::Loss, 1))]);
    let text = "You lose most to forks: 30 in 50 games, twice as many as others at your level.";
    assert_eq!(found[0].to_string(), text);
    assert_eq!(
        (found[0].games.len(), found[0].games[0]),
        (30, Example { game: 49, ply: Some(41) })
    );
    assert!((found[0].points - 9.0).abs() < 0.01);
}

#[test]
fn one_bad_day_few_games_and_won_games_prove_nothing() {
    assert_eq!(findings(&[(14, game(Outcome::Draw, 0)), (1, game(Outcome::Loss, 15))]), []);
    assert_eq!(findings(&[(9, game(Outcome::Loss, 3))]), []);
    assert_eq!(findings(&[(50, game(Outcome::Win, 2))]), []);
}

#[test]
fn an_opening_is_blamed_only_if_the_others_go_better() {
    let french = |outcome| PlayedGame { opening: Some("French Defense"), ..game(outcome, 0) };
    let (wins, losses) = (game(Outcome::Win, 0), game(Outcome::Loss, 0));
    let bad = [(4, french(Outcome::Win)), (16, french(Outcome::Loss))];
    let found = findings(&[&bad[..], &[(30, wins.clone()), (20, losses.clone())]].concat());
    let text = "French Defense with White goes badly: you score 20% in 20 games, and 60% in the \
                rest. Others at your level would score 50%.";
    assert_eq!((found.len(), found[0].to_string(), found[0].points), (1, text.to_owned(), 6.0));
    assert_eq!(findings(&[&bad[..], &[(10, wins), (40, losses)]].concat()), []);
}

#[test]
fn findings_are_ranked_by_points() {
    let winning = |outcome| {
        let mut game = game(outcome, 0);
        game.analysis.as_mut().unwrap().winning_at = Some(30);
        game
    };
    let on_time = |lost| PlayedGame { lost_on_time: Some(lost), ..game(Outcome::Loss, 0) };
    let groups = [(10, winning(Outcome::Win)), (12, winning(Outcome::Draw)), (8, on_time(true))];
    let found =
        findings(&[&groups[..], &[(8, on_time(false)), (8, game(Outcome::Win, 0))]].concat());
    let found: Vec<_> = found.iter().map(|it| (it.measure, it.points.round())).collect();
    assert_eq!(found, [(Measure::LostOnTime, 7.0), (Measure::Converted, 6.0)]);
}

#[test]
fn an_ordinary_player_seldom_differs_from_others() {
    let mut random = fastrand::Rng::with_seed(7);
    let (peers, ordinary) = (peers(), game(Outcome::Win, 0));
    let forked = [0, 1, 2].map(|forks| game(Outcome::Win, forks).analysis);
    let is_accused = |_: &usize| {
        let draw = |_| PlayedGame {
            outcome: if random.bool() { Outcome::Win } else { Outcome::Loss },
            opening: Some(["A", "B", "C", "D"][random.usize(..4)]),
            lost_on_time: Some(random.f32() < 0.05),
            analysis: forked[(0..2).filter(|_| random.f32() < 0.15).count()].clone(),
            ..ordinary.clone()
        };
        let games: Vec<_> = (0..80).map(draw).collect();
        Insights::of(&games, &Filter::default(), &peers)
            .findings
            .iter()
            .any(|it| it.differs_from_others)
    };
    let accused = (0..200).filter(is_accused).count();
    assert!(accused <= 20, "{accused} of 200");
}

#[test]
fn the_built_in_people_get_better_with_their_rating() {
    let rate = |measure, rating| {
        let game = PlayedGame { rating: Some(rating), ..game(Outcome::Win, 0) };
        Peers::built_in().curve(measure).unwrap().rate(peers::conditions(&game).unwrap())
    };
    assert!(rate(Measure::Mistakes, 1000) > rate(Measure::Mistakes, 2000));
    assert!(rate(Measure::Accuracy, 1000) < rate(Measure::Accuracy, 2000));
    assert!(rate(FORKS, 1500) < rate(Measure::Mistakes, 1500) / 3.0);
}
