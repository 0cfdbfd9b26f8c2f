//! Answers one question with the right engine, which it keeps warm for the next.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use tabiya_ai::endgame::Tables;
use tabiya_ai::opponent::Opponent;
use tabiya_ai::pool::{Pool, Task};
use tabiya_ai::review::{self, Depth};
use tabiya_ai::{Engine, EngineError, Report, Request, Stop};
use tabiya_core::Score;

use crate::model::search::{Answer, Ask, Job, Reply, Thought};
use crate::model::settings::EngineSpec;
use crate::model::terms::Computer;

const HINT_NODES: u64 = 300_000;
/// Another engine's time for a move when there is no clock.
const UNTIMED_MOVE: Duration = Duration::from_secs(1);
/// An engine's first depths come in a rush; the window shows the latest this often.
const REPORT_INTERVAL: Duration = Duration::from_millis(80);

type Tell<'a> = &'a (dyn Fn(Answer) + Sync);

pub struct Thinker {
    pool: Pool,
    /// The other engine that the pool has ready.
    loaded: Option<EngineSpec>,
    opponent: Option<(Computer, Opponent)>,
}

impl Thinker {
    /// Once `shutdown` is raised, no engine is waited for.
    pub fn new(shutdown: Stop) -> Thinker {
        let pool = Pool::with_shutdown(shutdown).with_tables(Tables::global().clone());
        Thinker { pool, loaded: None, opponent: None }
    }

    pub fn answer(&mut self, job: &Job, stop: &Stop, tell: Tell) -> Result<(), EngineError> {
        let mut request = job.question.request();
        let answer = match &job.question.ask {
            Ask::LevelMove(computer) => {
                request.limits.clock = job.clock;
                self.level_move(*computer, &request, job.seed, stop).map(Answer::Reply)
            }
            Ask::EngineMove(spec) => {
                request.limits.clock = job.clock;
                request.limits.time = job.clock.is_none().then_some(UNTIMED_MOVE);
                let Some(engine) = self.engine(Some(spec), Task::Move, stop, tell)? else {
                    return Ok(());
                };
                let report = engine.search(&request, stop, &mut |_| {})?;
                let no_move = || EngineError::new(format!("{} gave no move.", spec.name));
                Some(Answer::Reply(engine_reply(&request, &report).ok_or_else(no_move)?))
            }
            Ask::OneOf(moves) => fastrand::Rng::with_seed(job.seed).choice(moves).map(|&mv| {
                let (thought, pause) = (Thought::Book, Duration::ZERO);
                Answer::Reply(Reply { mv, thought, pause, resigns: false, accepts_draw: false })
            }),
            Ask::Lines { engine, count } => {
                request.lines = *count;
                let engine = self.engine(engine.as_ref(), Task::Analysis, stop, tell)?;
                let report = engine.map(|engine| analyse(engine, &request, stop, tell));
                report.transpose()?.map(Answer::Lines)
            }
            Ask::Best => {
                request.limits.nodes = Some(HINT_NODES);
                Some(Answer::Lines(self.builtin()?.search(&request, stop, &mut |_| {})?))
            }
            Ask::Judge(mv) => {
                Some(Answer::Verdict(review::judge_move(self.builtin()?, &request, *mv, stop)?))
            }
            Ask::Review { engine, depth } => {
                self.review(job, engine.as_ref(), *depth, stop, tell)?
            }
            Ask::Exact => super::tables::look_up(&request.position(), stop)?.map(Answer::Exact),
            Ask::Practice(question) => {
                let engine = self.builtin()?;
                question.answer(Tables::global(), engine, stop)?.map(Answer::Practice)
            }
        };
        answer.into_iter().for_each(tell);
        Ok(())
    }

    /// The built-in engine, for a move, a hint or a verdict.
    fn builtin(&mut self) -> Result<&mut dyn Engine, EngineError> {
        self.loaded = None;
        let engine = self.pool.engine(None, Task::Move, &Stop::default())?;
        Ok(engine.expect("only a stop keeps an engine from loading"))
    }

    /// `None` if the question was withdrawn while the engine loaded.
    fn engine(
        &mut self,
        spec: Option<&EngineSpec>,
        task: Task,
        stop: &Stop,
        tell: Tell,
    ) -> Result<Option<&mut dyn Engine>, EngineError> {
        let program = spec.map(EngineSpec::program);
        if self.loaded.take().as_ref() != spec && spec.is_some() {
            tell(Answer::Loading);
            let is_ready = self.pool.engine(program.as_ref(), task, stop)?.is_some();
            self.pass_on_notices(tell);
            if !is_ready {
                return Ok(None);
            }
            tell(Answer::Loaded);
        }
        self.loaded = spec.cloned();
        self.pool.engine(program.as_ref(), task, stop)
    }

    fn pass_on_notices(&mut self, tell: Tell) {
        self.pool.take_notices().into_iter().map(Answer::Notice).for_each(tell);
    }

    fn level_move(
        &mut self,
        computer: Computer,
        request: &Request,
        seed: u64,
        stop: &Stop,
    ) -> Option<Reply> {
        self.opponent.take_if(|(warm, _)| *warm != computer);
        let (_, opponent) = self.opponent.get_or_insert_with(|| {
            let opponent = Opponent::new(computer.level).with_character(computer.style.into());
            (computer, opponent.with_tables(Tables::global().clone()))
        });
        opponent.choose(request, seed, stop).map(|choice| Reply {
            mv: choice.mv,
            thought: choice.thought.into(),
            pause: choice.pause,
            resigns: choice.resigns,
            accepts_draw: choice.accepts_draw,
        })
    }

    fn review(
        &mut self,
        job: &Job,
        spec: Option<&EngineSpec>,
        depth: Depth,
        stop: &Stop,
        tell: Tell,
    ) -> Result<Option<Answer>, EngineError> {
        let program = spec.map(EngineSpec::program);
        let mut engines = self.pool.reviewers(program.as_ref(), None, stop)?;
        self.pass_on_notices(tell);
        let progress = |done, total| tell(Answer::Reviewing { done, total });
        Ok(review::review(&job.game, &mut engines, depth, stop, &progress)?.map(Answer::Reviewed))
    }
}

/// Another engine never resigns. It takes a draw when worse, or when level late in the game.
fn engine_reply(request: &Request, report: &Report) -> Option<Reply> {
    let content = if request.position().fullmove_number() >= 40 { 10 } else { -50 };
    let Report { depth, nodes, .. } = *report;
    Some(Reply {
        mv: report.best_move()?,
        thought: Thought::Search { before: None, after: report.score(), depth, nodes },
        pause: Duration::ZERO,
        resigns: false,
        accepts_draw: report.score().is_some_and(|score| score <= Score::Centipawns(content)),
    })
}

fn analyse(
    engine: &mut dyn Engine,
    request: &Request,
    stop: &Stop,
    tell: Tell,
) -> Result<Report, EngineError> {
    let (sender, reports) = mpsc::channel::<Report>();
    let (finished, finish) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while finish.recv_timeout(REPORT_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                reports.try_iter().last().map(Answer::Lines).into_iter().for_each(tell);
            }
        });
        let _finished = finished;
        engine.search(request, stop, &mut |report| drop(sender.send(report.clone())))
    })
}
