use std::collections::HashSet;
use std::sync::LazyLock;

use tabiya_ai::endgame::{Ending, Outcome, Tables, Wdl};
use tabiya_ai::{Builtin, Stop};
use tabiya_core::{Color, Move, Position, Status};

use super::course::{Fresh, parse, turned};
use super::*;
use crate::schedule::Grade;

static TABLES: LazyLock<Tables> = LazyLock::new(Tables::in_memory);

fn lesson(title: &str) -> &'static Lesson {
    Lesson::all().iter().find(|lesson| lesson.title.starts_with(title)).unwrap()
}

fn small_lessons() -> impl Iterator<Item = &'static Lesson> {
    Lesson::all().iter().filter(|it| Ending::of(&it.position()).is_ok_and(Ending::is_small))
}

fn settle(practice: &mut Practice) {
    let mut engine = Builtin::new(4, 1).with_tables(TABLES.clone());
    while let Some(question) = practice.question() {
        let answer = question.answer(&TABLES, &mut engine, &Stop::default());
        practice.answered(answer.unwrap().unwrap());
    }
}

fn start(title: &str) -> Practice {
    let mut practice = Practice::of_lesson(lesson(title), Variant::Original);
    settle(&mut practice);
    practice
}

fn play(practice: &mut Practice, san: &str) {
    practice.attempt(practice.position().parse_san(san).unwrap());
    settle(practice);
}

fn play_best(practice: &mut Practice) {
    settle(practice);
    while *practice.stage() == Stage::Asking {
        practice.attempt(practice.standing().unwrap().best.unwrap());
        settle(practice);
    }
}

fn complaint(practice: &Practice) -> String {
    let Stage::Stopped(slip) = practice.stage() else { panic!("{:?}", practice.stage()) };
    format!("{} {}", slip.verdict(), slip.explanation())
}

#[test]
fn every_position_is_valid_and_every_lesson_has_its_own_item() {
    for lesson in Lesson::all() {
        assert_eq!(Lesson::of(lesson.item()), Some(lesson));
        let listed = if let Fresh::Listed(fens) = lesson.fresh { fens } else { &[] };
        assert_eq!(listed.is_empty(), small_lessons().any(|small| small == lesson));
        for position in listed.iter().map(|fen| parse(fen)).chain([lesson.position()]) {
            let other = turned(&position, true, true);
            assert!(other != position && turned(&other, true, true) == position);
        }
    }
    let chapters = Lesson::all().chunk_by(|a, b| a.chapter == b.chapter);
    assert_eq!(
        chapters.clone().count(),
        chapters.map(|it| it[0].chapter).collect::<HashSet<_>>().len()
    );
}

#[test]
fn best_play_passes_every_small_lesson_in_every_variant() {
    use Variant::*;
    for lesson in small_lessons() {
        let mut starts = HashSet::new();
        for variant in [Original, Mirrored, ColorsSwapped, Fresh(1)] {
            let mut practice = Practice::of_lesson(lesson, variant);
            play_best(&mut practice);
            let verdict = TABLES.probe(practice.start()).unwrap().wdl();
            assert_eq!(verdict, if lesson.goal == Goal::Win { Wdl::Win } else { Wdl::Draw });
            assert_eq!(practice.take_result(), Some((lesson.item(), Grade::Right)), "{practice:?}");
            starts.insert(*practice.start());
        }
        starts.insert(turned(&lesson.position(), true, true));
        assert_eq!(starts.len(), 5, "{} has no fresh position", lesson.title);
    }
}

#[test]
fn a_slip_is_stopped_and_explained() {
    for (title, san, text) in [
        ("Beware", "Qg6", "Qg6 turns a win into a draw. It is stalemate."),
        (
            "Take the",
            "Kd3",
            "Kd3 turns a win into a draw. Black answers Kd5 and has the opposition.",
        ),
        ("Queen", "Qd4+", "Qd4+ turns a win into a draw. Black answers Kxd4, taking your queen."),
        ("Guard", "Kd3", "Kd3 turns a draw into a loss. Black answers K"),
        ("Outside", "Kg2", "and is inside the pawn's square. Only one move wins."),
    ] {
        let mut practice = start(title);
        play(&mut practice, san);
        assert!(complaint(&practice).contains(text), "{}", complaint(&practice));
        assert_eq!(practice.take_result(), Some((lesson(title).item(), Grade::Wrong)));

        practice.take_back();
        play_best(&mut practice);
        assert_eq!((practice.has_succeeded(), practice.take_result()), (Some(true), None));
    }
}

#[test]
fn a_hint_shows_the_piece_and_then_the_move_and_lowers_the_grade() {
    let mut practice = start("Key squares");
    let hints = [(); 2].map(|()| {
        practice.give_hint();
        practice.shape().map(|shape| format!("{}{}", shape.from, shape.to)).unwrap()
    });
    assert_eq!(hints, ["d1d1", "d1c2"]);
    play_best(&mut practice);
    assert_eq!(practice.take_result().unwrap().1, Grade::Hinted);
}

#[test]
fn a_lesson_can_be_played_on_to_mate() {
    let mut practice = start("King on the sixth");
    play_best(&mut practice);
    assert_eq!(*practice.stage(), Stage::Done(End::Converted));
    practice.play_on();
    play_best(&mut practice);
    assert_eq!(*practice.stage(), Stage::Done(End::Over(Status::Checkmate)));
    assert_eq!(Some(practice.own_moves()), practice.par().map(usize::from));
}

#[test]
fn any_position_is_played_for_what_it_is_worth_and_to_the_end() {
    let position = Position::from_fen("8/8/8/4k3/8/8/8/KR6 b - -").unwrap();
    for (user, goal) in [(Color::White, Goal::Win), (Color::Black, Goal::Resist)] {
        let mut practice = Practice::play_out(position, user);
        play_best(&mut practice);
        assert!(practice.position().is_checkmate() && practice.goal() == Some(goal));
        assert_eq!(
            (practice.has_succeeded(), practice.take_result()),
            (Some(goal == Goal::Win), None)
        );
    }
}

#[test]
fn without_their_tables_the_engine_judges_lucena_and_philidor() {
    let mut lucena = start("Lucena");
    play(&mut lucena, "Rc2");
    assert!(complaint(&lucena).contains("as the engine sees it"), "{}", complaint(&lucena));
    lucena.take_back();
    play_best(&mut lucena);
    assert_eq!(lucena.has_succeeded(), Some(true));

    let mut philidor = start("Philidor: the third");
    play(&mut philidor, "Rb2");
    assert!(complaint(&philidor).contains("Rxb2, taking your rook"), "{}", complaint(&philidor));
    philidor.restart();
    settle(&mut philidor);
    play(&mut philidor, "Rb3");
    assert_eq!(*philidor.stage(), Stage::Asking);
}

/// The rook endings' verdicts, and how the engine judges them for a user who has not solved them:
/// along a game of random right moves, it is shown each of those and one wrong move in its place.
#[test]
#[ignore = "solves rook and pawn against rook, in the folder that TABLES names"]
fn the_rook_lessons_agree_with_the_five_piece_tables() {
    let solved = Tables::in_folder(std::env::var_os("TABLES").unwrap());
    let (stop, mut rng) = (Stop::default(), fastrand::Rng::with_seed(1));
    let mut stopped = [Vec::new(), Vec::new()];
    for lesson in Lesson::all().iter().filter(|lesson| lesson.chapter == Chapter::Rooks) {
        solved.prepare(Ending::of(&lesson.position()).unwrap(), &stop, &|_| {}).unwrap();
        let Fresh::Listed(fens) = lesson.fresh else { panic!() };
        for position in fens.iter().map(|fen| parse(fen)).chain([lesson.position()]) {
            let wanted = if lesson.goal == Goal::Win { Wdl::Win } else { Wdl::Draw };
            assert_eq!(solved.probe(&position).unwrap().wdl(), wanted, "{position:?}");
        }

        let mut practice = start(lesson.title);
        while *practice.stage() == Stage::Asking && practice.own_moves() < HOLD_MOVES {
            let position = practice.position();
            let solution = solved.solve(&position, &stop).unwrap();
            let (right, wrong) = solution.moves.split_at(solution.keeping().count());
            let mut is_stopped = |moves: &[(Move, Outcome)]| {
                let (mut trial, mv) = (practice.clone(), rng.choice(moves)?.0);
                trial.attempt(mv);
                settle(&mut trial);
                let is_stopped =
                    matches!(trial.stage(), Stage::Stopped(_) | Stage::Done(End::SlippedEarlier));
                Some((is_stopped, trial))
            };
            stopped[1].extend(is_stopped(wrong).map(|it| it.0));
            let (is_stopped, trial) = is_stopped(right).unwrap();
            stopped[0].push(is_stopped);
            practice = trial;
        }
    }
    for (name, moves) in ["right", "wrong"].iter().zip(stopped) {
        println!(
            "{} of {} {name} moves stopped",
            moves.iter().filter(|&&it| it).count(),
            moves.len()
        );
    }
}
