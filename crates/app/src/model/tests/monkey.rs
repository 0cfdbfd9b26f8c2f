//! Random use, over real files, with engines and the disk answering late, and with restarts.

use fastrand::Rng;
use tabiya_ai::endgame::Tables;
use tabiya_ai::review::{self, Depth};
use tabiya_ai::{Engine, EngineError, Line, Report, Request};
use tabiya_core::{Brush, Game, Move, Nag, NodeId, Position, Role, Score, Shape, Square};
use tabiya_library::index::{Index, Options};

use super::*;
use crate::model::board::aids::Aid;
use crate::model::board::exercise::ExerciseAction;
use crate::model::board::review::ShownLine;
use crate::model::board::scoresheet::Correction;
use crate::model::document::BoardId;
use crate::model::files::{Format, IfExists, Subject};
use crate::model::moves::Gesture;
use crate::model::my_games::{Overwrite, holds_all_of};
use crate::model::search::Ask;

const RUNS: u64 = 40;
const ACTIONS: usize = 1000;
use crate::services::tables;

const CLUB_GAMES: &str =
    "1. e4 e5 (1... c5 {Sharp}) *\n\n1. d4 d5 2. c4 1-0\n\n1. c4 {[%cal Ge7e5]} *\n";
/// Games that are about to end, in every way.
const STARTS: [&str; 4] = [
    "6k1/5ppp/8/8/8/8/8/R3K3 w Q - 96 80",
    "k7/2P5/1K6/8/8/8/6p1/8 w - - 0 1",
    "1. f3 e5 2. g4 (2. e4 Qh4+) *",
    "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ke2 1-0",
];

/// An engine that answers at once, with any legal move and any score.
struct Dice(Rng);

impl Engine for Dice {
    fn name(&self) -> &str {
        "Dice"
    }

    fn new_game(&mut self) {}

    fn search(
        &mut self,
        request: &Request,
        _: &Stop,
        _: &mut dyn FnMut(&Report),
    ) -> Result<Report, EngineError> {
        let legal = request.position().legal_moves();
        let mv = self.0.choice(if request.only.is_empty() { &legal[..] } else { &request.only });
        let line =
            mv.map(|&mv| Line { score: Score::Centipawns(self.0.i32(-500..500)), moves: vec![mv] });
        Ok(Report::new(1, 1, Duration::ZERO, line.into_iter().collect()))
    }
}

struct Monkey {
    table: Table,
    random: Rng,
    /// The user's own file, and "My games".
    files: [PathBuf; 2],
    /// The moves of each game that was played, as they last stood.
    played: HashMap<BoardId, Game>,
    /// Every game that "My games" has ever held.
    kept: Vec<Game>,
    restarts: usize,
}

fn games_in(path: &PathBuf) -> Vec<Game> {
    let text = std::fs::read_to_string(path).unwrap_or_default();
    pgn::read_str(&text).into_iter().map(|entry| entry.game.unwrap()).collect()
}

impl Monkey {
    fn unsaved_tabs(&self) -> Vec<(BoardId, String, Position)> {
        let tabs =
            self.table.model.boards().tabs().iter().filter(|tab| tab.document().is_unsaved());
        tabs.map(|it| (it.id(), pgn::write(it.document().game()), *it.document().position()))
            .collect()
    }

    fn act(&mut self, action: Action) {
        use BoardsAction::{Discard, Resume};
        let may_close = matches!(
            action,
            Action::Boards(Discard(_) | Resume(_))
                | Action::File(FileAction::SaveAndClose(_) | FileAction::Saved(..))
        );
        let tabs = self.table.model.boards().tabs().iter();
        let unsaved: Vec<BoardId> =
            tabs.filter(|it| it.document().is_unsaved()).map(Board::id).collect();
        self.table.act(action);

        let boards = self.table.model.boards();
        assert!(
            may_close || unsaved.iter().all(|&id| boards.tabs().iter().any(|tab| tab.id() == id))
        );
        let (play, game) = (boards.play(), boards.play().document().game());
        assert!(game.contains(play.play().unwrap().live));
        if play.document().is_played() && !play.is_untouched() {
            let mut line = Game::new(*game.start());
            crate::model::moves::add_line(
                &mut line,
                NodeId::ROOT,
                &game.moves_to(play.document().main_end()),
            );
            let old = self.played.insert(play.id(), line);
            assert!(
                old.is_none_or(|old| holds_all_of(game, &old) || self.was_kept(&old)),
                "a played move vanished"
            );
        }
        if let Some(board) = self.table.model.board() {
            let position = board.shown().0;
            assert_eq!(Position::from_fen(&position.fen()).unwrap(), position);
            assert!(
                board.lines().and_then(Report::best_move).is_none_or(|mv| position.is_legal(mv))
            );
        }
    }

    fn was_kept(&self, game: &Game) -> bool {
        self.kept.iter().any(|kept| holds_all_of(kept, game))
    }

    /// A write changes one stored game at most, and takes from it only if that was asked for.
    fn disk_works(&mut self) -> Option<Action> {
        let is_asked = match self.table.held.as_ref()?.front()? {
            DiskTask::Keep(entry, _) => entry.overwrite == Overwrite::Always,
            task => matches!(task, DiskTask::Save(..)),
        };
        let before = self.files.each_ref().map(games_in);
        let outcome = self.table.disk_works();
        let after = self.files.each_ref().map(games_in);
        let pairs = before.iter().zip(&after).flat_map(|(before, after)| {
            assert!(after.len() >= before.len());
            before.iter().zip(after)
        });
        assert!(
            pairs.filter(|(old, new)| !holds_all_of(new, old)).count() <= usize::from(is_asked)
        );
        let [_, mine] = after;
        let new: Vec<Game> = mine.into_iter().filter(|game| !before[1].contains(game)).collect();
        self.kept.extend(new);
        outcome
    }

    fn finish_writing(&mut self) {
        while let Some(outcome) = self.disk_works() {
            self.act(outcome);
        }
    }

    /// After quitting, or after a kill that may come in the middle of a write.
    fn restart(&mut self) {
        if self.random.bool() {
            self.act(Action::File(FileAction::Quit));
            self.finish_writing();
        } else if self.random.bool() {
            self.disk_works();
        }
        let before =
            (self.unsaved_tabs(), pgn::write(self.table.model.boards().play().document().game()));
        self.table.crash();
        assert_eq!(
            (self.unsaved_tabs(), pgn::write(self.table.model.boards().play().document().game())),
            before
        );
        self.restarts += 1;
    }

    fn open(&mut self, board: BoardId) -> Option<Action> {
        let path = self.any(self.files.clone());
        let index =
            Index::open(&path, &Options::with_cache(self.table.folder.path().join("cache")))
                .ok()?;
        let row = index.row(self.random.choice(0..index.len())?)?.locator()?;
        let placement = self.any([Placement::NewTab, Placement::InsteadOf(board)]);
        Some(Action::File(FileAction::Open(path, Some(row), placement)))
    }

    fn engine_answers(&mut self) -> Option<Action> {
        let asked: Vec<Lane> =
            Lane::ALL.into_iter().filter(|it| self.table.jobs.contains_key(it)).collect();
        let lane = self.random.choice(asked)?;
        let job = self.table.jobs.remove(&lane)?;
        let (mut dice, request, stop) =
            (Dice(self.random.fork()), job.question.request(), Stop::default());
        let report = dice.search(&request, &stop, &mut |_| {}).unwrap();
        let answer = match job.question.ask {
            _ if self.random.u8(..50) == 0 => Answer::Failed("The engine crashed.".into()),
            Ask::LevelMove(_) | Ask::EngineMove(_) | Ask::OneOf(_) => Answer::Reply(Reply {
                resigns: self.random.u8(..30) == 0,
                accepts_draw: self.random.bool(),
                ..reply(report.best_move().expect("only a position with a move is asked about"))
            }),
            Ask::Lines { .. } | Ask::Best => Answer::Lines(report),
            Ask::Judge(mv) => {
                Answer::Verdict(review::judge_move(&mut dice, &request, mv, &stop).unwrap())
            }
            Ask::Exact => Answer::Exact(tables::look_up(&request.position(), &stop).unwrap()?),
            Ask::Practice(question) => {
                Answer::Practice(question.answer(Tables::global(), &mut dice, &stop).unwrap()?)
            }
            Ask::Review { depth, .. } => {
                let reviewed =
                    review::review(&job.game, &mut [Box::new(dice)], depth, &stop, &|_, _| {});
                Answer::Reviewed(reviewed.unwrap()?)
            }
        };
        Some(Action::Answered(lane, job.id, answer))
    }

    fn any<T, const N: usize>(&mut self, choices: [T; N]) -> T {
        self.random.choice(choices).unwrap()
    }

    fn node(&mut self) -> NodeId {
        let (game, mut node) = (self.table.document().game(), NodeId::ROOT);
        while let Some(&child) =
            self.random.choice(game[node].children()).filter(|_| self.random.u8(..8) > 0)
        {
            node = child;
        }
        node
    }

    fn legal_move(&mut self) -> Option<Move> {
        self.random.choice(self.table.document().position().legal_moves().iter().copied())
    }

    fn edit(&mut self) -> Edit {
        let (node, from, to) = (self.node(), self.any(Square::ALL), self.any(Square::ALL));
        let (place, result) =
            (self.any([CommentSide::Before, CommentSide::After]), self.any(GameResult::ALL));
        self.any([
            Edit::Shape(Shape { from, to, brush: Brush::Red }),
            Edit::ClearShapes,
            Edit::ClearDrawn,
            Edit::Glyph(Nag::MISTAKE),
            Edit::Comment(node, place, "} \"a\" \\".into()),
            Edit::Promote(node),
            Edit::MakeMainLine(node),
            Edit::Delete(node),
            Edit::Tags(Vec::new(), Some(result)),
            Edit::DiscardFault,
            Edit::Diagram,
        ])
    }

    fn new_game(&mut self) -> Action {
        let mut seat =
            || self.any([Seat::Person, Seat::Person, COMPUTER, Seat::Engine("other".into())]);
        let (near, far) = (seat(), seat());
        let start = self.any([Start::Standard, Start::Board, Start::Board, Start::Chess960(None)]);
        let delay = Timing { seconds: 15, bonus_seconds: 1, delay: true };
        let timing = self.any([None, None, Some(Timing::new(1, 2)), Some(delay)]);
        let paste = Action::File(FileAction::Paste(self.any(STARTS).into()));
        let choices = NewGame { near, far, side: Side::Random, start, timing };
        let new = || Action::Boards(BoardsAction::NewGame(choices.clone()));
        let other =
            self.any([BoardsAction::Restart, BoardsAction::Rematch, BoardsAction::PlayFromHere]);
        self.any([new(), new(), paste, Action::Boards(other)])
    }

    fn settings(&mut self) -> Action {
        let mut settings = Box::new(self.table.model.settings().clone());
        let Settings { claim_draws, coach, turn_board, human_pace, premoves, .. } = &mut *settings;
        *self.any([claim_draws, coach, turn_board, human_pace, premoves]) ^= true;
        Action::Configure(settings)
    }

    fn choose(&mut self) -> Option<Action> {
        use BoardsAction as B;
        let Some(id) = self.table.model.board().map(Board::id) else {
            return Some(Action::Boards(B::Show(self.any([Section::Play, Section::Analyse]))));
        };
        Some(match self.random.u8(..100) {
            0..20 => self.engine_answers()?,
            20..28 => self.disk_works()?,
            28..31 => self.new_game(),
            31 => self.settings(),
            32..34 => self.open(id)?,
            34..36 => Action::File(self.any([FileAction::Save(id), FileAction::SaveAndClose(id)])),
            36 => {
                self.act(Action::File(FileAction::SaveAs(Subject::Board(id), Format::Pgn)));
                Action::File(FileAction::Write(
                    Format::Pgn,
                    self.files[0].clone(),
                    IfExists::Append,
                ))
            }
            37..44 => Action::Boards(self.any([
                B::Show(Section::Play),
                B::Show(Section::Play),
                B::Show(Section::Games),
                B::Cycle(1),
                B::Close(id),
                B::Discard(id),
                B::Reopen,
                B::Resume(id),
                B::Continue,
                B::AnalyseGame,
                B::SetUp,
                B::PlayOut,
                B::SetUpDone(id, None),
                B::SetUpDone(id, Some(Position::initial())),
            ])),
            _ => Action::Board(id, self.board_action()?),
        })
    }

    fn board_action(&mut self) -> Option<BoardAction> {
        use {BoardAction as A, ExerciseAction as E, Step as S};
        let (color, yes, node) = (self.any(Color::ALL), self.random.bool(), self.node());
        let step = self.any([
            S::Back,
            S::Forward,
            S::Start,
            S::End,
            S::End,
            S::NextVariation,
            S::To(node),
        ]);
        Some(match self.random.u8(..70) {
            0..28 => A::Move(self.legal_move()?),
            28..30 => {
                let (from, to) = (self.any(Square::ALL), self.any(Square::ALL));
                A::Gesture(Gesture { from, to, promotion: yes.then_some(Role::Queen) })
            }
            30..32 => A::Line(vec![self.legal_move()?, self.legal_move()?]),
            32..40 => self.any([A::Step(step), A::Step(step), A::Look(step)]),
            40..46 => A::Edit(self.edit()),
            46..51 => self.any([A::Undo, A::Undo, A::Redo]),
            51..55 => {
                A::Exercise(self.any([E::Begin(color, None), E::ShowAnswer, E::Next, E::Close]))
            }
            _ => self.any([
                A::Flip,
                A::TakeBack,
                A::PlayOn,
                A::TogglePause,
                A::Resign,
                A::OfferDraw,
                A::AnswerDrawOffer(yes),
                A::AnswerUnrating(yes),
                A::SwitchOpponent,
                A::Toggle(if yes { Aid::Lines } else { Aid::Threat }),
                A::Hint,
                A::PlayBestMove,
                A::Review(Depth::Quick),
                A::CancelReview,
                A::Correct(Correction::Replace, node),
                A::Correct(Correction::Insert, node),
                A::StopCorrecting,
                A::ShowLine(ShownLine { about: node, nodes: vec![NodeId::ROOT, node] }),
                A::CancelPremove,
            ]),
        })
    }
}

#[test]
fn random_use_never_panics_makes_an_illegal_position_or_loses_a_move() {
    let (mut games, mut restarts) = (0, 0);
    for seed in 0..RUNS {
        let mut table = Table::new();
        table.held = Some(VecDeque::new());
        let files =
            [table.folder.path().join("club.pgn"), table.model.my_games().path().to_owned()];
        std::fs::write(&files[0], CLUB_GAMES).unwrap();
        let (played, kept) = Default::default();
        let mut monkey =
            Monkey { table, random: Rng::with_seed(seed), files, played, kept, restarts: 0 };
        for _ in 0..ACTIONS {
            monkey.table.now += Duration::from_millis(monkey.random.u64(..1500));
            monkey.act(Action::Tick);
            let action = std::iter::repeat_with(|| monkey.choose()).flatten().next().unwrap();
            monkey.act(action);
            if monkey.random.u8(..150) == 0 {
                monkey.restart();
            }
        }
        monkey.act(Action::Boards(BoardsAction::Restart));
        monkey.finish_writing();
        for game in monkey.played.values() {
            assert!(monkey.was_kept(game), "run {seed} lost {}", pgn::write(game));
        }
        (games, restarts) = (games + monkey.played.len(), restarts + monkey.restarts);
    }
    assert!(games > 300 && restarts > 100, "only {games} games and {restarts} restarts");
}
