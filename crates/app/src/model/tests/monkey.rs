//! Random use, with engines and the disk answering late and out of order.

use fastrand::Rng;
use tabiya_ai::review::{self, Depth};
use tabiya_ai::{Engine, EngineError, Line, Report, Request};
use tabiya_core::{Brush, Color, Move, Nag, NodeId, Position, Role, Score, Shape, Square};

use super::*;
use crate::model::analysis::Aid;
use crate::model::document::Revision;
use crate::model::edit::{Edit, Place};
use crate::model::moves::Gesture;
use crate::model::retry::RetryAction;
use crate::model::search::Ask;
use tabiya_library::{self as library, Origin};

const ACTIONS: usize = 100_000;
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
    model: Model,
    random: Rng,
    now: Duration,
    jobs: Vec<(Lane, Job)>,
    keeping: Vec<Revision>,
    entry: Origin,
    kept: Vec<Revision>,
    /// Games that were left with work in them.
    owed: Vec<Revision>,
}

impl Monkey {
    fn act(&mut self, action: Action) {
        let old = &self.model.document;
        let (revision, had_work) = (old.revision(), old.is_edited() && old.has_moves());
        for effect in self.model.update(action, moment(self.now)) {
            match effect {
                Effect::Search(lane, job) => self.jobs.push((lane, *job)),
                Effect::Disk(ref task) if let DiskTask::Keep(draft, _) = &**task => {
                    self.keeping.push(draft.revision)
                }
                _ => {}
            }
        }
        if had_work && self.model.document.revision().document != revision.document {
            self.owed.push(revision);
        }
    }

    fn check(&self) {
        let (model, game) = (&self.model, self.model.document.game());
        let position = model.shown().0;
        assert_eq!(Position::from_fen(&position.fen()).unwrap(), position);
        assert!(model.play.as_ref().is_none_or(|play| game.contains(play.live)));
        let best = model.lines().and_then(Report::best_move);
        assert!(best.is_none_or(|mv| model.document.position().is_legal(mv)));
    }

    fn disk_answers(&mut self, succeeds: bool) -> Option<Action> {
        let revision = self.keeping.pop()?;
        self.kept.extend(succeeds.then_some(revision));
        let outcome =
            if succeeds { Ok(self.entry.clone()) } else { Err("The disk is full.".into()) };
        Some(Action::File(FileAction::Kept(revision, outcome)))
    }

    fn engine_answers(&mut self) -> Option<Action> {
        self.jobs.drain(..self.jobs.len().saturating_sub(4));
        let (lane, job) = self.jobs.remove(self.random.choice(0..self.jobs.len())?);
        let (mut dice, request, stop) =
            (Dice(self.random.fork()), job.question.request(), Stop::default());
        let report = dice.search(&request, &stop, &mut |_| {}).unwrap();
        let answer = match job.question.ask {
            _ if self.random.u8(..50) == 0 => Answer::Failed("The engine crashed.".into()),
            Ask::LevelMove(_) | Ask::EngineMove(_) => Answer::Reply(Reply {
                resigns: self.random.u8(..30) == 0,
                accepts_draw: self.random.bool(),
                ..reply(report.best_move().expect("only a position with a move is asked about"))
            }),
            Ask::Lines { .. } | Ask::Best => Answer::Lines(report),
            Ask::Judge(mv) => {
                Answer::Verdict(review::judge_move(&mut dice, &request, mv, &stop).unwrap())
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
        let (game, mut node) = (self.model.document.game(), NodeId::ROOT);
        while let Some(&child) =
            self.random.choice(game[node].children()).filter(|_| self.random.u8(..8) > 0)
        {
            node = child;
        }
        node
    }

    fn legal_move(&mut self) -> Option<Move> {
        self.random.choice(self.model.document.position().legal_moves().iter().copied())
    }

    fn edit(&mut self) -> Edit {
        let (node, from, to) = (self.node(), self.any(Square::ALL), self.any(Square::ALL));
        let (place, result) = (self.any([Place::Before, Place::After]), self.any(GameResult::ALL));
        self.any([
            Edit::Shape(Shape { from, to, brush: Brush::Red }),
            Edit::ClearShapes,
            Edit::Glyph(Nag::MISTAKE),
            Edit::Comment(node, place, "} \"a\" \\".into()),
            Edit::Promote(node),
            Edit::MakeMainLine(node),
            Edit::Delete(node),
            Edit::Tags(Vec::new(), Some(result)),
            Edit::DiscardFault,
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
        let new = || Action::NewGame(choices.clone());
        self.any([
            new(),
            new(),
            new(),
            paste,
            Action::Restart,
            Action::Rematch,
            Action::SwitchOpponent,
        ])
    }

    fn settings(&mut self) -> Action {
        let mut settings = Box::new(self.model.settings.clone());
        let Settings { claim_draws, coach, turn_board, human_pace, premoves, .. } = &mut *settings;
        *self.any([claim_draws, coach, turn_board, human_pace, premoves]) ^= true;
        Action::Configure(settings)
    }

    fn choose(&mut self) -> Option<Action> {
        use {RetryAction as R, Step as S};
        let (color, yes, node) = (self.any(Color::ALL), self.random.bool(), self.node());
        Some(match self.random.u8(..100) {
            0..25 => Action::Move(self.legal_move()?),
            25..50 => self.engine_answers()?,
            50..54 => {
                let (from, to) = (self.any(Square::ALL), self.any(Square::ALL));
                Action::Gesture(Gesture { from, to, promotion: yes.then_some(Role::Queen) })
            }
            54..56 => Action::Line(vec![self.legal_move()?, self.legal_move()?]),
            56..64 => Action::Step(self.any([
                S::Back,
                S::Forward,
                S::Start,
                S::End,
                S::End,
                S::NextVariation,
                S::To(node),
            ])),
            64..70 => Action::Edit(self.edit()),
            70..75 => self.any([Action::Undo, Action::Undo, Action::Redo]),
            75..78 => self.new_game(),
            78..82 => Action::Retry(self.any([
                R::Begin(color),
                R::Again,
                R::ShowAnswer,
                R::Next,
                R::Close,
            ])),
            82..84 => self.settings(),
            84..88 => {
                let succeeds = self.random.u8(..10) > 0;
                self.disk_answers(succeeds)?
            }
            _ => self.any([
                Action::Flip,
                Action::TakeBack,
                Action::PlayOn,
                Action::TogglePause,
                Action::Resign,
                Action::OfferDraw,
                Action::AnswerDrawOffer(yes),
                Action::Toggle(if yes { Aid::Lines } else { Aid::Threat }),
                Action::Hint,
                Action::PlayBestMove,
                Action::Review(Depth::Quick),
                Action::CancelReview,
                Action::CancelPremove,
            ]),
        })
    }
}

#[test]
fn random_use_never_panics_makes_an_illegal_position_or_loses_a_game() {
    let Table { model, folder, .. } = Table::new();
    let entry = library::create(&folder.path().join("entry.pgn"), model.document.game()).unwrap();
    let (jobs, keeping, kept, owed) = Default::default();
    let random = Rng::with_seed(7);
    let mut monkey =
        Monkey { model, random, now: Duration::ZERO, jobs, keeping, entry, kept, owed };
    for count in 0..ACTIONS {
        monkey.now += Duration::from_millis(monkey.random.u64(..1500));
        monkey.act(Action::Tick);
        let action = std::iter::repeat_with(|| monkey.choose()).flatten().next().unwrap();
        monkey.act(action);
        monkey.check();
        if count % 200 == 0 {
            let text = serde_json::to_string(&monkey.model.session()).unwrap();
            let stored =
                Stored { session: serde_json::from_str(&text).unwrap(), ..Stored::default() };
            let recovered = Model::new(stored, 0, moment(Duration::ZERO));
            assert_eq!(recovered.document.position(), monkey.model.document.position());
            assert_eq!(
                pgn::write(recovered.document.game()),
                pgn::write(monkey.model.document.game())
            );
        }
    }
    monkey.act(Action::Analyse(Position::initial()));
    while let Some(answer) = monkey.disk_answers(true) {
        monkey.act(answer);
    }
    assert!(monkey.owed.len() > 1000, "only {} games were played", monkey.owed.len());
    assert!(monkey.owed.iter().all(|revision| monkey.kept.contains(revision)));
}
