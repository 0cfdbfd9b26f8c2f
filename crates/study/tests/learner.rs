//! A learner with a simulated clock, whose history goes through the log each night.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tabiya_ai::review::{Depth, Reason, judge_move, review};
use tabiya_ai::{Builtin, Engine, Request, Stop};
use tabiya_core::{Color, Game, pgn};
use tabiya_study::exercise::{Exercise, Stage, Subject};
use tabiya_study::history::{Event, History, Source};
use tabiya_study::repertoire::Repertoire;
use tabiya_study::schedule::{Day, Grade, Item, Kind};
use tabiya_study::session::{Plan, Session, Task};
use tabiya_study::trainer::Trainer;

const SCHOLARS_MATE: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";
const REPERTOIRE: &str =
    "1. e4 (1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Be7 5. e3 O-O) (1. c4 e5 2. Nc3 Nf6)
    e5 2. Nf3 (2. Bc4 Nf6 3. d3 c6) (2. f4 d5 3. exd5 exf4) Nc6 3. Bb5 (3. Bc4 Bc5 4. c3 Nf6)
    a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 *";

fn game(text: &str) -> Game {
    pgn::read_str(text).remove(0).game.unwrap()
}

fn reviewed(text: &str) -> Game {
    let (mut game, mut engines) = (game(text), [Box::new(Builtin::new(1, 1)) as Box<dyn Engine>]);
    let found = review(&game, &mut engines, Depth::Quick, &Stop::default(), &|_, _| {});
    found.unwrap().unwrap().apply(&mut game);
    game
}

fn repertoire(path: &str, text: &str) -> Arc<Repertoire> {
    Arc::new(Repertoire::new(Source { path: path.into(), color: Color::Black }, vec![game(text)]))
}

#[derive(Default)]
struct Learner {
    trainer: Trainer,
    log: String,
    today: Day,
    /// How often each position has been asked, by its key.
    asked: HashMap<u64, u32>,
}

impl Learner {
    fn remember(&mut self, events: Vec<Event>) {
        for event in events {
            if self.trainer.history.apply(&event, self.today) {
                self.log += &(event.to_line(self.today).unwrap() + "\n");
            }
        }
    }

    fn finish(&mut self, game: &Game) {
        self.remember(Event::of_game(game, Color::Black, None, &self.trainer.repertoires));
    }

    fn sleep(&mut self) {
        self.today = self.today.plus(1);
        let before = self.trainer.overview(self.today);
        let unread;
        (self.trainer.history, unread) = History::read(self.log.as_bytes());
        assert_eq!((self.trainer.overview(self.today), unread), (before, vec![]));
    }

    /// Does a session, and gives up on the positions that `forgets` says, by how often they were asked.
    fn train(&mut self, plan: Plan, forgets: impl Fn(&Exercise, u32) -> bool) -> Vec<Subject> {
        let mut session = Session::new(plan, self.today.0 as u64);
        let mut subjects = Vec::new();
        while let Some(Task::Exercise(mut exercise)) = session.next(&self.trainer, self.today) {
            while *exercise.stage() != Stage::Done {
                let asked = self.asked.entry(exercise.position().key()).or_default();
                *asked += u32::from(exercise.answer().is_some());
                match exercise.answer() {
                    Some(_) if forgets(&exercise, *asked) => exercise.reveal(),
                    Some(mv) => exercise.attempt(mv, Duration::from_secs(4)),
                    None => exercise.advance(),
                }
                let events = session.record(&mut exercise, &self.trainer);
                self.remember(events);
            }
            subjects.push(exercise.subject().clone());
            assert!(subjects.len() < 100, "the session never ends");
        }
        subjects
    }
}

#[test]
fn a_month_takes_everything_from_new_to_known() {
    let mut learner = Learner::default();
    learner.trainer.repertoires = vec![repertoire("black.pgn", REPERTOIRE)];
    learner.finish(&reviewed(SCHOLARS_MATE));
    let [hard, easy] = ["1. e4 e5 2. f4", "1. e4"]
        .map(game)
        .map(|game| Item::new(Kind::Repertoire, game[game.main_line().last().unwrap()].position()));

    let mut workload = Vec::new();
    for day in 1..=30 {
        learner.sleep();
        if day == 15 {
            // A renamed and edited file keeps its history.
            let edited = REPERTOIRE.replace("d6 *", "d6 8. c3 O-O *");
            learner.trainer.repertoires = vec![repertoire("renamed.pgn", &edited)];
            assert_eq!(learner.trainer.queue(learner.today).new.len(), 1);
        }
        let queue = learner.trainer.queue(learner.today);
        assert!(queue.new.len() <= 10 && queue.puzzles == 3);
        workload.push(queue.len() - queue.count(Kind::Puzzle));
        let subjects = learner.train(Plan::Today, |exercise, asked| match exercise.subject() {
            Subject::Puzzle(_) => day == 2 && asked == 1,
            _ => exercise.position().key() == hard.key && day < 8,
        });
        if day == 1 {
            let is_mixed = matches!(
                subjects[..3],
                [Subject::Mistake(_), Subject::Line { .. }, Subject::Puzzle(_)]
            );
            assert!(is_mixed, "{subjects:?}");
        }
        if day == 3 {
            assert_eq!(queue.count(Kind::Puzzle), 6, "the failed puzzles come back");
        }
        assert!(learner.trainer.queue(learner.today).is_empty(), "day {day}");
    }

    let overview = learner.trainer.overview(learner.today);
    let [mistakes, moves, puzzles, _] = overview.progress;
    assert_eq!([mistakes.known, moves.new, moves.total(), puzzles.known], [1, 0, 21, 3]);
    assert!(moves.known >= 20, "{moves:?}");
    let (first, last) = (workload[..7].iter().sum::<usize>(), workload[23..].iter().sum::<usize>());
    // The lost game had also left the repertoire, which made one move due beside the ten new items.
    assert!(workload[0] == 11 && first > 3 * last, "{workload:?}");
    assert!(learner.asked[&hard.key] > 2 * learner.asked[&easy.key]);
    assert!(learner.trainer.history.puzzle_rating().rating > 1500.0);

    // A slip in a game is due at once, however often the game is looked at.
    for due in [&[hard][..], &[]] {
        learner.finish(&game("1. e4 e5 2. f4 exf4 *"));
        assert_eq!(learner.trainer.queue(learner.today).due, due);
        learner.train(Plan::Today, |_, _| false);
    }
}

#[test]
fn a_mistake_is_punished_and_takes_any_good_answer() {
    let mut learner = Learner::default();
    learner.finish(&reviewed(SCHOLARS_MATE));
    let mistake = learner.trainer.history.mistakes().next().unwrap().clone();
    assert_eq!((mistake.reason, mistake.ply), (Some(Reason::Mate), 6));
    let attempt = |san| {
        let mut exercise = Exercise::mistake(mistake.clone());
        exercise.advance();
        exercise.attempt(exercise.position().parse_san(san).unwrap(), Duration::ZERO);
        if let Some(mv) = exercise.to_judge() {
            let request = Request::new(exercise.question_position(), Vec::new());
            exercise.judged(
                &judge_move(&mut Builtin::new(1, 1), &request, mv, &Stop::default()).unwrap(),
            );
        }
        exercise.advance();
        (exercise.grade(), exercise.position().is_checkmate())
    };
    let (wrong, right) = ((Some(Grade::Wrong), true), (Some(Grade::Right), false));
    assert_eq!(["Nf6", "a6", "g6", "Qe7"].map(attempt), [wrong, wrong, right, right]);

    let mut drill = Session::new(Plan::drill(Reason::Mate), 1);
    let subjects = [(); 2].map(|()| match drill.next(&learner.trainer, learner.today) {
        Some(Task::Exercise(exercise)) => exercise.subject().clone(),
        other => panic!("{other:?}"),
    });
    assert!(
        matches!(&subjects, [Subject::Mistake(_), Subject::Puzzle(it)] if it.end().is_checkmate())
    );

    learner.remember(vec![Event::Drop { item: mistake.item() }]);
    learner.finish(&reviewed(SCHOLARS_MATE));
    assert_eq!(learner.trainer.queue(learner.today).count(Kind::Mistake), 0);
}

#[test]
fn a_long_line_is_taught_in_parts_and_only_once() {
    let mut learner = Learner::default();
    let line = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O";
    for (text, exercises) in [(line.to_owned(), 4), (format!("{line} 9. h3 Na5"), 2)] {
        let plan = Plan::Lines {
            repertoire: repertoire("a.pgn", &text),
            scope: Box::default(),
            learn: true,
        };
        assert_eq!(learner.train(plan, |_, _| false).len(), exercises);
    }
    assert!(learner.asked.len() > 8 && learner.asked.values().all(|&times| times <= 2));
    assert_eq!(learner.trainer.history.schedule().cards().count(), 9);
}

#[test]
fn a_streak_ends_with_the_first_failure() {
    let mut learner = Learner::default();
    let is_hard = |exercise: &Exercise, _| matches!(exercise.subject(), Subject::Puzzle(it) if it.rating > 1000);
    let length = learner.train(Plan::Streak, is_hard).len() as u32 - 1;
    learner.sleep();
    assert!(length > 4 && learner.trainer.history.best_streak() == length, "{length}");
}

#[test]
fn the_first_log_stays_readable_and_damage_costs_only_its_line() {
    let log = include_bytes!("../../../tests/formats/1/training.jsonl");
    let (history, unread) = History::read(log);
    let counts = (history.mistakes().count(), history.schedule().cards().count());
    assert_eq!((unread, counts, history.repertoires().len()), (vec![], (1, 4), 1));
    assert_eq!(
        (history.daily_limit(), history.best_streak(), history.puzzles_tried_and_solved()),
        (20, 7, (1, 0))
    );

    let later = br#"{"v":2,"day":1,"event":"streak","length":99}"#;
    let damaged =
        [b"\xff\0{\"v\":1,\"da\n", &later[..], b"\r\n", log, b"{\"v\":1,\"day\":2"].concat();
    let (kept, unread) = History::read(&damaged);
    assert_eq!(
        (unread, kept.best_streak(), kept.schedule().cards().count()),
        (vec![1, 2, 15], 7, 4)
    );
}
