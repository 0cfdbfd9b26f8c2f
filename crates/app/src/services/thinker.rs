//! Answers one question with the right engine, which it keeps warm for the next.

use std::num::NonZero;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use tabiya_ai::endgame::Tables;
use tabiya_ai::external::External;
use tabiya_ai::opponent::{Level, Opponent, Thought};
use tabiya_ai::review::{self, Depth};
use tabiya_ai::{Builtin, Engine, EngineError, Report, Request, Stop};
use tabiya_core::Score;

use crate::model::engines::Probed;
use crate::model::search::{Answer, Ask, Job, Reply};
use crate::model::settings::EngineSpec;

const ANALYSIS_HASH_MB: usize = 64;
const QUICK_HASH_MB: usize = 16;
const MOST_THREADS: usize = 8;
const HINT_NODES: u64 = 300_000;
/// Another engine's time for a move when there is no clock.
const UNTIMED_MOVE: Duration = Duration::from_secs(1);
/// An engine's first depths come in a rush; the window shows the latest this often.
const REPORT_INTERVAL: Duration = Duration::from_millis(80);

#[derive(Default)]
pub struct Thinker {
    engine: Option<(Option<EngineSpec>, Box<dyn Engine>)>,
    opponent: Option<(Level, Opponent)>,
}

impl Thinker {
    pub fn answer(
        &mut self,
        job: &Job,
        stop: &Stop,
        tell: &(dyn Fn(Answer) + Sync),
    ) -> Result<(), EngineError> {
        let mut request = job.question.request();
        let quick = || Builtin::new(QUICK_HASH_MB, 1).with_tables(Tables::global().clone());
        let answer = match &job.question.ask {
            Ask::LevelMove(level) => {
                request.limits.clock = job.clock;
                self.level_move(*level, &request, job.seed, stop).map(Answer::Reply)
            }
            Ask::EngineMove(spec) => {
                request.limits.clock = job.clock;
                request.limits.time = job.clock.is_none().then_some(UNTIMED_MOVE);
                let report = self.engine(Some(spec), quick)?.search(&request, stop, &mut |_| {})?;
                let no_move = || EngineError::new(format!("{} gave no move.", spec.name));
                Some(Answer::Reply(engine_reply(&request, &report).ok_or_else(no_move)?))
            }
            Ask::OneOf(moves) => fastrand::Rng::with_seed(job.seed).choice(moves).map(|&mv| {
                let (thought, pause) = (Thought::Book, Duration::ZERO);
                Answer::Reply(Reply { mv, thought, pause, resigns: false, accepts_draw: false })
            }),
            Ask::Lines { engine, count } => {
                request.lines = *count;
                // One core stays free for the window.
                let builtin = || {
                    Builtin::new(ANALYSIS_HASH_MB, (cores() - 1).max(1))
                        .with_tables(Tables::global().clone())
                };
                let engine = self.engine(engine.as_ref(), builtin)?;
                Some(Answer::Lines(analyse(engine, &request, stop, tell)?))
            }
            Ask::Best => {
                request.limits.nodes = Some(HINT_NODES);
                Some(Answer::Lines(self.engine(None, quick)?.search(
                    &request,
                    stop,
                    &mut |_| {},
                )?))
            }
            Ask::Judge(mv) => {
                let verdict = review::judge_move(self.engine(None, quick)?, &request, *mv, stop)?;
                Some(Answer::Verdict(verdict))
            }
            Ask::Exact => super::tables::look_up(&request.position(), stop)?.map(Answer::Exact),
            Ask::Practice(question) => {
                let engine = self.engine(None, quick)?;
                question.answer(Tables::global(), engine, stop)?.map(Answer::Practice)
            }
            Ask::Review { engine, depth } => review_game(job, engine.as_ref(), *depth, stop, tell)?,
        };
        answer.into_iter().for_each(tell);
        Ok(())
    }

    fn engine(
        &mut self,
        spec: Option<&EngineSpec>,
        builtin: impl FnOnce() -> Builtin,
    ) -> Result<&mut dyn Engine, EngineError> {
        let warm = self.engine.take().filter(|(warm, _)| warm.as_ref() == spec);
        let engine = match warm {
            Some(engine) => engine,
            None => (spec.cloned(), start(spec, builtin)?),
        };
        Ok(self.engine.insert(engine).1.as_mut())
    }

    fn level_move(
        &mut self,
        level: Level,
        request: &Request,
        seed: u64,
        stop: &Stop,
    ) -> Option<Reply> {
        self.opponent.take_if(|(warm, _)| *warm != level);
        let (_, opponent) = self.opponent.get_or_insert_with(|| {
            (level, Opponent::new(level).with_tables(Tables::global().clone()))
        });
        opponent.choose(request, seed, stop).map(|choice| Reply {
            mv: choice.mv,
            thought: choice.thought,
            pause: choice.pause,
            resigns: choice.resigns,
            accepts_draw: choice.accepts_draw,
        })
    }
}

pub fn probe(path: &Path) -> Result<Probed, String> {
    let engine = External::start(path).map_err(|error| error.to_string())?;
    Ok(Probed { name: engine.name().to_owned(), options: engine.options().to_vec() })
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get).min(MOST_THREADS)
}

fn start(
    spec: Option<&EngineSpec>,
    builtin: impl FnOnce() -> Builtin,
) -> Result<Box<dyn Engine>, EngineError> {
    let Some(spec) = spec else { return Ok(Box::new(builtin())) };
    let mut engine = External::start(&spec.path)?;
    for (name, value) in &spec.options {
        engine.set_option(name, value)?;
    }
    Ok(Box::new(engine))
}

/// Another engine never resigns. It takes a draw when worse, or when level late in the game.
fn engine_reply(request: &Request, report: &Report) -> Option<Reply> {
    let (position, score) = (request.position(), report.lines.first()?.score);
    let content = if position.fullmove_number() >= 40 { 10 } else { -50 };
    Some(Reply {
        mv: report.best_move()?,
        thought: Thought::Search {
            before: tabiya_ai::evaluate(&position),
            after: score,
            depth: report.depth,
            nodes: report.nodes,
        },
        pause: Duration::ZERO,
        resigns: false,
        accepts_draw: score <= Score::Centipawns(content),
    })
}

fn analyse(
    engine: &mut dyn Engine,
    request: &Request,
    stop: &Stop,
    tell: &(dyn Fn(Answer) + Sync),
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

fn review_game(
    job: &Job,
    spec: Option<&EngineSpec>,
    depth: Depth,
    stop: &Stop,
    tell: &(dyn Fn(Answer) + Sync),
) -> Result<Option<Answer>, EngineError> {
    let engines = (0..cores()).map(|_| start(spec, || Builtin::new(QUICK_HASH_MB, 1)));
    let mut engines = engines.collect::<Result<Vec<_>, _>>()?;
    let progress = |done, total| tell(Answer::Reviewing { done, total });
    Ok(review::review(&job.game, &mut engines, depth, stop, &progress)?.map(Answer::Reviewed))
}
