use std::time::Duration;

use tabiya_core::Position;

use super::*;
use crate::external::stand_in::StandIn;
use crate::{Limits, Report, Request};

fn program(stand_in: &StandIn, options: &[(&str, &str)]) -> Program {
    let options = options.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    Program { options, ..Program::new(stand_in.path()) }
}

fn search(engine: &mut dyn Engine, nodes: u64) -> Result<Report, EngineError> {
    let request = Request::new(Position::initial(), Vec::new()).with_limits(Limits::nodes(nodes));
    engine.search(&request, &Stop::default(), &mut |_| {})
}

fn starts(stand_in: &StandIn) -> usize {
    stand_in.read("heard").lines().filter(|&line| line == "uci").count()
}

#[test]
fn an_engine_stays_warm_until_its_set_up_changes() {
    let (stand_in, mut pool) = (StandIn::engine(""), Pool::default());
    for (hash, started) in [("2", 1), ("2", 1), ("4", 2)] {
        let program = program(&stand_in, &[("Hash", hash)]);
        assert!(pool.engine(Some(&program), Task::Move, &Stop::default()).unwrap().is_some());
        assert_eq!(starts(&stand_in), started);
    }
    assert!(stand_in.read("heard").ends_with("ucinewgame\nisready\n"), "it has loaded");
    drop(pool);
    assert!(!stand_in.is_running());
}

#[test]
fn stored_options_that_no_longer_fit_are_named_and_left_out() {
    let (stand_in, mut pool) = (StandIn::engine(""), Pool::default());
    let program = program(&stand_in, &[("Contempt", "20"), ("Hash", "99"), ("Threads", "3")]);
    let engine = pool.engine(Some(&program), Task::Move, &Stop::default()).unwrap().unwrap();
    assert!(search(engine, 1).is_ok());
    assert!(stand_in.read("heard").contains("Threads value 3\n"));
    assert_eq!(
        pool.take_notices(),
        [
            "Stand-in has no option named \"Contempt\", so that setting is not used.",
            "Stand-in: \"Hash\" must be a whole number from 1 to 8, so that setting is not used."
        ]
    );
}

#[test]
fn reviewers_get_one_thread_and_a_small_table_each() {
    let stand_in =
        StandIn::engine("go*) echo 'info nodes 9000000 score cp 5'; echo bestmove e2e4;;");
    let options = [("Threads", "32"), ("Hash", "4096"), ("OwnBook", "true"), ("Gone", "1")];
    let (program, mut pool) = (program(&stand_in, &options), Pool::default());
    let mut engines = pool.reviewers(Some(&program), NonZero::new(3), &Stop::default()).unwrap();
    search(engines[2].as_mut(), 20_000).unwrap();
    assert_eq!((engines.len(), pool.take_notices().len()), (3, 1));

    let heard = stand_in.read("heard");
    for (line, times) in
        [("Threads", 3), ("Threads value 1\n", 3), ("Hash value 8\n", 3), ("true", 0)]
    {
        assert_eq!(heard.matches(line).count(), times, "{line} in {heard}");
    }
    assert!(heard.contains("go nodes 20000 "), "{heard}");
}

#[test]
fn a_slow_engine_reviews_alone_on_a_smaller_budget() {
    // Each trial takes its whole second, so that the nodes reported decide.
    let stand_in = StandIn::engine(
        "go*'movetime 1000') sleep 1; echo 'info nodes 2000 score cp 5'; echo bestmove e2e4;;",
    );
    let (program, mut pool) = (program(&stand_in, &[("Threads", "3")]), Pool::default());
    let mut engines = pool.reviewers(Some(&program), None, &Stop::default()).unwrap();
    search(engines[0].as_mut(), 150_000).unwrap();
    assert_eq!((engines.len(), starts(&stand_in)), (1, 1));
    assert!(pool.take_notices()[0].contains("nodes a second, so the review gives it 1/"));

    let heard = stand_in.read("heard");
    let nodes = heard.rsplit("go nodes ").next().unwrap().split(' ').next().unwrap();
    assert!(nodes.parse::<u64>().unwrap() <= 150_000 / 64 + 1, "{heard}");
    assert!(heard.rsplit("Threads value ").next().unwrap().starts_with("3\n"), "{heard}");
}

#[test]
fn an_engine_that_gives_no_score_cannot_review() {
    let stand_in = StandIn::engine("go*) echo bestmove e2e4;;");
    let program = program(&stand_in, &[]);
    let mut engines = Pool::default().reviewers(Some(&program), None, &Stop::default()).unwrap();
    let refusal = search(engines[0].as_mut(), 1000).unwrap_err().to_string();
    assert_eq!(refusal, "Stand-in gave a move but no score, which a review needs");
}

#[test]
fn a_shutdown_does_not_wait_for_a_hung_engine() {
    for hangs_on in ["uci", "ucinewgame", "go*"] {
        let stand_in = StandIn::engine(&format!("{hangs_on}) touch hung; exec sleep 600;;"));
        let (program, shutdown) = (program(&stand_in, &[]), Stop::default());
        let mut pool = Pool::with_shutdown(shutdown.clone());
        let outcome = thread::scope(|scope| {
            scope.spawn(|| {
                while !stand_in.0.path().join("hung").exists() {
                    thread::sleep(Duration::from_millis(10));
                }
                shutdown.stop();
            });
            search(pool.engine(Some(&program), Task::Move, &Stop::default())?.unwrap(), 1)
        });
        assert!(outcome.unwrap_err().to_string().ends_with("was shut down"));
        assert!(!stand_in.is_running());
    }
}
