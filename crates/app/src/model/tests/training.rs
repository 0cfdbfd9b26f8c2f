//! The Train section, with its files in the table's folder.

use std::fs;
use std::sync::Arc;

use tabiya_ai::review::Depth;
use tabiya_core::Position;
use tabiya_study::exercise::{Exercise, Stage, Subject};
use tabiya_study::history::Event;
use tabiya_study::moves::read_moves;
use tabiya_study::schedule::Kind;
use tabiya_study::session::Plan;

use super::*;
use crate::model::board::exercise::ExerciseAction;
use crate::model::training::{FileUse, TrainPage, TrainingAction};

const FRENCH: &str = "1. e4 e6 {Solid.} 2. d4 (2. d3 d5) 2... d5 3. e5 c5 *";
const MATES: &str = "6k1/5ppp/8/8/8/8/8/4R1K1 w - - bm Re8#; id \"one\";
6k1/5ppp/8/8/8/8/8/4R1K1 w - - bm Qe8#;
6k1/5ppp/8/8/8/8/8/3R2K1 w - - bm Rd8#; id \"two\";
";

impl Table {
    fn train(&mut self, action: TrainingAction) {
        self.act(Action::Training(action));
    }

    fn use_file(&mut self, what: FileUse, name: &str, text: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::write(&path, text).unwrap();
        self.train(TrainingAction::UseFile(what, path.clone()));
        path
    }

    fn exercise(&self) -> &Exercise {
        self.board().exercise().unwrap().exercise()
    }

    fn due(&mut self, kind: Kind) -> usize {
        self.train(TrainingAction::Show(TrainPage::Today));
        self.model.training().overview().unwrap().queue.count(kind)
    }

    /// Gives every right answer until the session is over.
    fn solve_all(&mut self) {
        while self.model.training().run().is_some() {
            match self.exercise().answer() {
                Some(mv) => self.on_board(BoardAction::Move(mv)),
                None => self.on_board(BoardAction::Exercise(ExerciseAction::GoOn)),
            }
        }
    }
}

#[test]
fn a_lost_game_comes_back_until_its_mistake_is_known() {
    let mut table = Table::against(COMPUTER, None);
    table.exchange("f3 e5 g4 Qh4#");
    table.on_board(BoardAction::Review(Depth::Quick));
    table.think(Lane::Review);
    table.days = 1;
    table.crash();
    assert_eq!(table.due(Kind::Mistake), 1);

    table.train(TrainingAction::Start(Plan::Today));
    table.wait(1.0);
    table.play("g4");
    table.wait(1.0);
    assert!(table.board().shown().0.is_checkmate(), "the punishment is played");
    table.crash();
    assert_eq!(table.due(Kind::Mistake), 0);
    table.days = 2;
    assert_eq!(table.due(Kind::Mistake), 1);

    let item = table.model.training().history().mistakes().next().unwrap().item();
    table.train(TrainingAction::OpenGame(item));
    assert_eq!((table.model.section(), table.document().node().ply()), (Section::Analyse, 3));
    table.train(TrainingAction::Record(Event::Drop { item }));
    assert_eq!(table.due(Kind::Mistake), 0);
}

#[test]
fn training_leaves_the_game_in_play_as_it_was() {
    let mut table = Table::against(COMPUTER, Some(Timing::new(1, 0)));
    table.exchange("e4 e5");
    table.train(TrainingAction::Start(Plan::Today));
    table.wait(600.0);
    table.solve_all();
    assert_eq!(table.model.training().outcome().unwrap().score.right, 3);
    table.boards(BoardsAction::Show(Section::Play));
    assert_eq!((table.result(), table.board().is_paused()), (GameResult::Unfinished, true));
    assert_eq!(table.document().node().ply(), 2);
}

#[test]
fn a_repertoire_is_learnt_added_to_and_keeps_its_history_when_moved() {
    let mut table = Table::new();
    let path = table.use_file(FileUse::Repertoire(Color::Black), "French.pgn", FRENCH);
    assert_eq!(table.due(Kind::Repertoire), 4);
    table.train(TrainingAction::Start(Plan::Today));
    table.solve_all();
    assert_eq!(table.due(Kind::Repertoire), 0);

    let source = table.model.training().history().repertoires()[0].clone();
    let moves = read_moves(&Position::initial(), "e2e4 e7e6 g1f3 d7d5").unwrap();
    for news in ["Added to French", "French has that line already"] {
        table.train(TrainingAction::AddLine(source.clone(), Position::initial(), moves.clone()));
        assert_eq!((table.notices().trim(), table.due(Kind::Repertoire)), (news, 1));
    }
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains("Solid.") && text.contains("(2. Nf3 d5)"), "{text}");

    fs::remove_file(path).unwrap();
    table.use_file(FileUse::Repertoire(Color::Black), "Moved.pgn", &text);
    assert_eq!((table.due(Kind::Repertoire), table.model.training().unreadable().len()), (1, 1));
}

#[test]
fn a_sparring_partner_follows_the_repertoire_and_a_slip_is_due() {
    let mut table = Table::new();
    table.use_file(FileUse::Repertoire(Color::Black), "French.pgn", FRENCH);
    table.train(TrainingAction::Record(Event::DailyLimit { new: 0 }));
    let repertoire = Arc::clone(&table.model.training().trainer().repertoires[0]);
    table.train(TrainingAction::Spar(repertoire));
    for own in ["c5", ""] {
        table.think(Lane::Opponent);
        table.wait(60.0);
        table.play(own);
    }
    assert!(table.movetext().starts_with("1. e4 c5 2. "), "{}", table.movetext());
    table.on_board(BoardAction::Resign);
    assert_eq!(table.due(Kind::Repertoire), 1);
}

#[test]
fn a_file_is_solved_from_where_it_was_left_and_its_bad_entry_is_named() {
    let mut table = Table::new();
    table.use_file(FileUse::Solve, "mates.epd", MATES);
    let notice =
        "One entry of mates.epd is left out. Line 2: the solution Qe8# is not a legal move.";
    assert_eq!(table.notices().trim(), notice);
    table.play("Re8#");
    assert_eq!(*table.exercise().stage(), Stage::Done);

    table.crash();
    table.use_file(FileUse::Solve, "mates.epd", MATES);
    assert!(matches!(table.exercise().subject(), Subject::Problem { title, .. } if title == "two"));
    table.train(TrainingAction::StartOver);
    table.solve_all();
    assert_eq!(table.model.training().outcome().unwrap().score.right, 2);

    table.use_file(FileUse::Solve, "notes.txt", "Buy milk");
    assert!(table.notices().starts_with("notes.txt has nothing to solve."), "{}", table.notices());
}
