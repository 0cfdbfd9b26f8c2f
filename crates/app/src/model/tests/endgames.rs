//! The tables in analysis, playing a position out, and the computer's resignation.

use tabiya_ai::endgame::{Ending, Outcome};
use tabiya_study::endgame::{End, Goal, Lesson, Question, Stage, Variant};
use tabiya_study::session::{Plan, Session, Task};

use super::*;
use crate::model::board::aids::Aid;
use crate::model::board::endgame::EndgameAction;
use crate::model::tables::SolverAction;
use crate::model::training::TrainingAction;

const OPPOSITION: &str = "8/8/4k3/8/8/4K3/4P3/8 w - - 0 1";
const LUCENA: &str = "1K1k4/1P6/8/8/8/8/r7/2R5 w - - 0 1";

impl Table {
    fn playing_out(fen: &str) -> Table {
        let mut table = Table::analysing(fen);
        table.boards(BoardsAction::PlayOut);
        table.let_practice_think();
        table
    }

    fn stage(&self) -> &Stage {
        self.board().practice().unwrap().stage()
    }

    fn let_practice_think(&mut self) {
        while let Stage::Waiting(_) = self.stage() {
            self.think(Lane::Judge);
            self.wait(1.0);
        }
    }

    fn practise(&mut self, san: &str) {
        self.play(san);
        self.let_practice_think();
    }

    fn practise_best(&mut self) {
        while *self.stage() == Stage::Asking {
            let best = self.board().practice().unwrap().standing().unwrap().best.unwrap();
            self.practise(&self.document().position().san(best));
        }
    }
}

#[test]
fn analysis_of_a_small_ending_comes_from_the_tables_and_needs_no_engine() {
    let mut table = Table::analysing(OPPOSITION);
    table.on_board(BoardAction::Toggle(Aid::Lines));
    assert!(!table.jobs.contains_key(&Lane::Analysis));
    table.think(Lane::Exact);
    table.on_board(BoardAction::PlayBestMove);
    assert!(table.board().solution().is_none(), "that answer was about another position");

    table.think(Lane::Exact);
    let (solution, _) = table.board().solution().unwrap();
    assert!(matches!(solution.outcome, Outcome::Loss(_)));
    assert_eq!(solution.moves.len(), table.document().position().legal_moves().len());
}

#[test]
fn five_pieces_are_left_to_the_engine_until_they_are_solved_on_request() {
    let mut table = Table::analysing(LUCENA);
    table.on_board(BoardAction::Toggle(Aid::Lines));
    table.think(Lane::Exact);
    let (ending, _) = table.board().unsolved().unwrap();
    assert!(table.jobs.contains_key(&Lane::Analysis));

    for (outcome, notice) in [
        (SolverAction::Failed("the disk is full".into()), "The disk is full.\n"),
        (SolverAction::Stopped, ""),
        (SolverAction::Solved, "Rook and pawn against rook is solved\n"),
    ] {
        let asked = table.jobs[&Lane::Exact].id;
        for action in
            [SolverAction::Start(ending), SolverAction::Progress(0.4), SolverAction::Cancel]
        {
            table.act(Action::Solver(action));
        }
        assert_eq!(table.model.solver().solving().unwrap().progress, 0.4);
        table.act(Action::Solver(outcome));
        assert!(table.model.solver().solving().is_none() && table.jobs[&Lane::Exact].id != asked);
        assert_eq!(table.notices(), notice);
    }
}

#[test]
fn an_ending_is_named_with_the_larger_side_first() {
    let name = |fen| words::ending(Ending::of(&fen_position(fen)).unwrap());
    assert_eq!(name("8/8/4k3/1bn5/8/8/4P3/4K3 w"), "Bishop and knight against pawn");
    assert_eq!(name("8/8/4k3/8/8/8/4P3/RN2K3 w"), "Rook, knight and pawn against king");
}

fn fen_position(fen: &str) -> tabiya_core::Position {
    tabiya_core::Position::from_fen(&format!("{fen} - -")).unwrap()
}

#[test]
fn a_position_is_played_out_to_mate_and_a_slip_stays_as_a_variation() {
    let mut table = Table::playing_out(OPPOSITION);
    assert_eq!(table.board().practice().unwrap().goal(), Some(Goal::Win));
    table.practise("Kd3");
    assert!(matches!(table.stage(), Stage::Stopped(_)) && table.hand() == Hand::Still);
    table.step(Step::Back, 1);
    table.let_practice_think();
    table.practise_best();
    assert_eq!(*table.stage(), Stage::Done(End::Over(tabiya_core::Status::Checkmate)));

    table.on_board(BoardAction::Endgame(EndgameAction::Analyse));
    assert!(table.board().is_analysis() && table.result() == GameResult::WhiteWins);
    assert!(table.movetext().contains("(1. Kd3)"), "{}", table.movetext());
    assert_eq!(table.model.boards().tabs().len(), 2);
}

#[test]
fn the_defender_is_seen_to_think() {
    let mut table = Table::playing_out(OPPOSITION);
    table.play("Ke4");
    assert_eq!(table.board().practice().unwrap().thinking(), Some(Color::Black));
    table.let_practice_think();
    assert_eq!(table.board().practice().unwrap().thinking(), None);
}

#[test]
fn playing_out_goes_on_after_a_crash() {
    let mut table = Table::playing_out(OPPOSITION);
    table.play("Ke4");
    table.crash();
    table.let_practice_think();
    assert_eq!((table.hand(), table.document().node().ply()), (Hand::Move, 2));
}

#[test]
fn a_game_under_way_cannot_be_played_out() {
    let mut table = Table::new();
    table.exchange("e4 e5");
    table.boards(BoardsAction::PlayOut);
    assert!(table.model.boards().tabs().is_empty());
}

#[test]
fn the_computer_plays_on_if_told_to_and_in_a_game_that_began_as_an_ending() {
    let play_on = |mut table: Table, moves: [&str; 2]| {
        table.play(moves[0]);
        table.decide_with(moves[1], |reply| reply.resigns = true);
        table.wait(1.0);
        table.result() == GameResult::Unfinished
    };
    assert!(!play_on(Table::new(), ["e4", "e5"]));

    let mut table = Table::new();
    table.configure(|settings| settings.computer_resigns = false);
    assert!(play_on(table, ["e4", "e5"]));

    let mut table = Table::analysing(OPPOSITION);
    table.boards(BoardsAction::PlayFromHere);
    assert!(play_on(table, ["Ke4", "Kd6"]));
}

#[test]
fn a_lesson_is_graded_once_and_comes_back_on_the_schedule_as_another_position() {
    let lesson = Lesson::all().iter().find(|it| it.title == "Take the opposition").unwrap();
    let mut table = Table::new();
    table.act(Action::Training(TrainingAction::Start(Plan::Endgames(lesson))));
    table.let_practice_think();
    table.practise("Kd3");
    table.on_board(BoardAction::Endgame(EndgameAction::Vary(Variant::ColorsSwapped)));
    table.let_practice_think();
    assert_eq!(table.board().bottom(), Color::Black);
    table.practise_best();
    table.on_board(BoardAction::Endgame(EndgameAction::Close));
    let score = table.model.training().outcome().unwrap().score;
    assert_eq!((score.right, score.total), (0, 1));

    let (trainer, today) = (table.model.training().trainer(), table.model.training().today());
    assert_eq!(trainer.queue(today.plus(1)).due, [lesson.item()]);
    let mut session = Session::new(Plan::Today, 1);
    let mut tasks = std::iter::from_fn(|| session.next(trainer, today.plus(1)));
    assert!(tasks.any(|task| matches!(task, Task::Endgame(practice)
        if matches!(practice.question(), Some(Question::Fresh(fresh, _)) if *fresh == lesson))));
}
