//! Reviews made on spare time, and the lines of a review.

use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

use tabiya_ai::Stop;
use tabiya_ai::review::{Depth, Finding, is_reviewed};
use tabiya_library::index::Options;

use super::{COMPUTER, Table};
use crate::model::Action;
use crate::model::board::BoardAction;
use crate::model::board::aids::Aid;
use crate::model::board::review::ShownLine;
use crate::model::boards::BoardsAction;
use crate::model::document::Step;
use crate::model::reviews::{Batch, ReviewTask, ReviewsAction, Stage};
use crate::model::search::Lane;
use crate::services::reviews::Desk;

const GAMES: &str = "[White \"Ann\"]\n[Date \"2024.01.01\"]\n\n1. f3 e5 2. g4 {Mine} Qh4# 0-1\n\n\
    [White \"Bo\"]\n[Date \"2024.03.01\"]\n\n1. g4 e5 2. f3 Qh4# 0-1\n\n\
    [Black \"ann\"]\n[Date \"2024.02.01\"]\n\n1. e4 f6 2. d4 g5 3. Qh5# 1-0\n";

impl Table {
    /// Lets the reviewer do what it was last told, and all that is asked for on the side.
    fn reviewer_works(&mut self) {
        let mut desk = Desk::new(Options::with_cache(self.folder.path().join("cache")));
        while !self.reviews.is_empty() {
            let is_aside =
                |task: &ReviewTask| matches!(task, ReviewTask::LookUp(_) | ReviewTask::Write(..));
            let (aside, mut work): (Vec<_>, Vec<_>) = self.reviews.drain(..).partition(is_aside);
            let told = Mutex::new(Vec::new());
            for task in aside.into_iter().chain(work.pop()) {
                desk.carry_out(task, &Stop::default(), &|action| told.lock().unwrap().push(action));
            }
            told.into_inner().unwrap().into_iter().for_each(|it| self.act(Action::Reviews(it)));
        }
    }

    fn review_all(&mut self, players: &[&str]) -> PathBuf {
        let path = self.folder.path().join("club.pgn");
        if !path.exists() {
            fs::write(&path, GAMES).unwrap();
        }
        let players = players.iter().map(|&name| name.into()).collect();
        self.act(Action::Reviews(ReviewsAction::Start(Batch {
            files: vec![path.clone()],
            players,
        })));
        path
    }

    fn run_stage(&self) -> Option<Stage> {
        self.model.reviews().run().map(|run| run.stage)
    }

    fn kept_reviews(&self) -> Vec<(PathBuf, std::time::SystemTime)> {
        let list = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
        let files = list(self.folder.path().join("cache/reviews")).flat_map(list);
        files.map(|path| (path.clone(), path.metadata().unwrap().modified().unwrap())).collect()
    }
}

#[test]
fn a_game_is_reviewed_unseen_on_the_users_time_and_is_ready_at_its_end() {
    let mut table = Table::against(COMPUTER, None);
    table.exchange("f3 e5");
    assert!(matches!(table.reviews.last(), Some(ReviewTask::Follow(_))));
    table.play("g4");
    assert!(matches!(table.reviews.last(), Some(ReviewTask::Rest)), "the computer is thinking");
    table.exchange("Qh4#");
    table.reviewer_works();
    assert_eq!((table.movetext().as_str(), table.rated.len()), ("1. f3 e5 2. g4 Qh4# 0-1", 1));

    table.on_board(BoardAction::Review(Depth::Quick));
    assert!(is_reviewed(table.document().game()) && !table.jobs.contains_key(&Lane::Review));
    assert!(table.my_games()[0].contains("allows mate in one"));

    table.boards(BoardsAction::Rematch);
    let tags = table.document().game().tags();
    assert!(tags.get("WhiteElo").and(tags.get("BlackElo")).is_some(), "the odds need the rating");
}

#[test]
fn review_all_leaves_the_file_alone_and_a_game_opens_with_its_review() {
    let mut table = Table::new();
    let path = table.review_all(&["Ann"]);
    table.reviewer_works();
    assert_eq!(
        (table.run_stage(), table.kept_reviews().len()),
        (Some(Stage::Finished { total: 2 }), 2)
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), GAMES);

    table.open(&path);
    table.reviewer_works();
    assert!(table.movetext().contains("Mine Blunder.") && !table.document().is_unsaved());

    let kept = table.kept_reviews();
    table.review_all(&[]);
    table.reviewer_works();
    let now = table.kept_reviews();
    assert!(now.len() == 3 && kept.iter().all(|review| now.contains(review)), "none is redone");
}

#[test]
fn reviews_go_into_the_file_when_asked_but_not_under_an_open_tab() {
    let mut table = Table::new();
    let path = table.review_all(&[]);
    table.open(&path);
    table.reviewer_works();
    table.act(Action::Reviews(ReviewsAction::Write));
    table.reviewer_works();
    assert!(table.notices().contains("Saved 2 reviews in club"), "{}", table.notices());
    let reviewed = || {
        let entries = tabiya_core::pgn::read_str(&fs::read_to_string(&path).unwrap());
        entries.iter().map(|entry| is_reviewed(entry.game.as_ref().unwrap())).collect::<Vec<_>>()
    };
    assert_eq!(reviewed(), [false, true, true]);
    table.save();
    assert_eq!((reviewed(), table.prompt()), (vec![true; 3], None));
}

#[test]
fn review_all_waits_for_the_user_and_outlasts_a_restart_until_it_is_stopped() {
    let mut table = Table::new();
    table.review_all(&[]);
    assert!(!table.model.reviews().is_paused());
    table.boards(BoardsAction::NewTab);
    table.on_board(BoardAction::Toggle(Aid::Lines));
    assert!(
        table.model.reviews().is_paused() && matches!(table.reviews.last(), Some(ReviewTask::Rest))
    );

    table.crash();
    assert!(matches!(table.reviews.last(), Some(ReviewTask::Run(..))));
    table.act(Action::Reviews(ReviewsAction::Stop));
    table.crash();
    assert_eq!(table.run_stage(), None);
}

#[test]
fn review_all_says_why_it_cannot_keep_its_reviews() {
    let mut table = Table::new();
    fs::create_dir_all(table.folder.path().join("cache")).unwrap();
    fs::write(table.folder.path().join("cache/reviews"), "").unwrap();
    table.review_all(&[]);
    table.reviewer_works();
    assert!(
        table.notices().starts_with("Reviewing has stopped. Cannot write"),
        "{}",
        table.notices()
    );
    assert_eq!(table.run_stage(), None);
}

#[test]
fn the_punishing_line_is_played_through_even_past_the_end_of_the_game() {
    let mut table = Table::analysing("1. e4 e5 2. Nf3 Qg5 1-0");
    table.on_board(BoardAction::Review(Depth::Quick));
    table.think(Lane::Review);
    let (game, before) = (table.document().game(), table.movetext());
    let finding = Finding::all(game).pop().unwrap();
    table.on_board(BoardAction::ShowLine(ShownLine::punishing(game, &finding).unwrap()));
    (0..3).for_each(|_| table.wait(1.0));
    assert!(table.fen().starts_with("rnb1kbnr/pppp1ppp/8/4p1N1/"), "{}", table.fen());
    table.step(Step::Back, 1);
    assert_eq!(table.board().shown_line().map(|line| line.about), Some(finding.node));
    table.on_board(BoardAction::Look(Step::Start));
    assert_eq!((table.board().shown_line(), table.movetext()), (None, before));
}
