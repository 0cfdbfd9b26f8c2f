//! The thread that gathers what is to be exported, and makes the file.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::error::Error;
use std::ops::ControlFlow;

use tabiya_ai::Stop;
use tabiya_core::{Color, Game};
use tabiya_diagram::{
    Caption, ExportError, Exported, Games, Options, PNG_PIXELS, Picture, Progress, problem,
};
use tabiya_study::mistake::Mistake;

use super::Mailbox;
use super::worker::Worker;
use crate::model::Action;
use crate::model::export::{
    Contents, ExportAction, Kind, Order, ProblemSet, ProblemSource, Stage, Ticket,
};

/// How many players' mistakes are on offer: those who made the most.
const MOST_PLAYERS: usize = 12;

pub enum Job {
    Board(Box<Game>, Picture, Caption),
    Games(Vec<Game>),
    Problems(Vec<Game>),
    /// The options give the look of the window's board.
    Write(Box<Order>, Options),
}

pub struct Exports {
    worker: Worker<(Ticket, Job, Stop)>,
    /// Of the latest job.
    stop: Stop,
}

impl Exports {
    pub fn new(mailbox: Mailbox) -> Exports {
        let worker = Worker::start(move |jobs| {
            for (ticket, job, stop) in jobs {
                let post = |action| mailbox.post(Action::Export(action));
                post(carry_out(ticket, job, &stop, &post));
            }
        });
        Exports { worker, stop: Stop::default() }
    }

    pub fn start(&mut self, ticket: Ticket, job: Job) {
        self.stop();
        self.worker.send((ticket, job, self.stop.clone()));
    }

    pub fn stop(&mut self) {
        std::mem::take(&mut self.stop).stop();
    }

    /// Waits until no file is half written.
    pub fn finish(&mut self) {
        self.stop();
        self.worker.finish();
    }
}

impl Drop for Exports {
    fn drop(&mut self) {
        self.finish();
    }
}

fn carry_out(ticket: Ticket, job: Job, stop: &Stop, post: &dyn Fn(ExportAction)) -> ExportAction {
    let gathered = match job {
        Job::Board(game, picture, caption) => gather([Ok(*game)], stop)
            .map(|contents| Contents { picture: Some((picture, caption)), ..contents }),
        Job::Games(games) => gather(games.into_iter().map(Ok), stop),
        Job::Problems(problems) => {
            let set = ProblemSet { source: ProblemSource::Given, problems };
            let problem_sets = Vec::from_iter((!set.problems.is_empty()).then_some(set));
            Ok(Contents { problem_sets, ..Contents::default() })
        }
        Job::Write(order, look) => {
            let mut told = 0.0;
            let progress = &mut |share: f32| {
                // Each report costs a frame.
                if share - told >= 0.02 {
                    told = share;
                    post(ExportAction::Reached(ticket, Stage::Writing(share)));
                }
                if stop.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            let stage = write(&order, look, progress);
            let stage = stage.unwrap_or_else(|error| Stage::Failed(error.to_string()));
            return ExportAction::Reached(ticket, stage);
        }
    };
    ExportAction::Gathered(ticket, gathered.map_err(|error| error.to_string()))
}

type Outcome<T> = Result<T, Box<dyn Error>>;

fn gather(games: impl IntoIterator<Item = Outcome<Game>>, stop: &Stop) -> Outcome<Contents> {
    let (mut contents, mut marked) = (Contents::default(), Vec::new());
    let mut mistakes = BTreeMap::<String, Vec<Game>>::new();
    for game in games {
        let game = game?;
        if stop.is_stopped() {
            return Err(ExportError::Cancelled.into());
        }
        contents.games.push(game.clone())?;
        marked.extend(problem::in_game(&game));
        for color in Color::ALL {
            let side = color.to_string();
            let player = game.tags().get(&side).unwrap_or(&side);
            let found = Mistake::all(&game, color, None);
            mistakes.entry(player.into()).or_default().extend(found.iter().map(|mistake| {
                let (position, played) = (mistake.position(), mistake.played());
                let Mistake { game, text, .. } = mistake;
                problem::of_mistake(position, played, mistake.better(), &game.title, text)
            }));
        }
    }
    if contents.games.as_slice().is_empty() {
        return Err(ExportError::Empty.into());
    }
    let mut mistakes = Vec::from_iter(mistakes);
    mistakes.sort_by_key(|(_, problems)| Reverse(problems.len()));
    let mistakes = (mistakes.into_iter().take(MOST_PLAYERS)).map(|(player, problems)| ProblemSet {
        source: ProblemSource::MistakesOf(player),
        problems,
    });
    let marked = ProblemSet { source: ProblemSource::Marked, problems: marked };
    let sets = [marked].into_iter().chain(mistakes);
    contents.problem_sets = sets.filter(|set| !set.problems.is_empty()).collect();
    Ok(contents)
}

fn write(order: &Order, look: Options, progress: Progress) -> Outcome<Stage> {
    let path = std::path::absolute(&order.path)?;
    if !order.replace && path.is_file() {
        return Ok(Stage::Exists(path));
    }
    let exported = make(order, look, progress)?;
    progress(1.0).continue_value().ok_or(ExportError::Cancelled)?;
    tabiya_library::write_atomically(&path, &exported.bytes)?;
    Ok(Stage::Written(path, exported.warning()))
}

fn make(
    Order { contents, choices, .. }: &Order,
    look: Options,
    progress: Progress,
) -> Outcome<Exported> {
    let options = Options { title: choices.title.clone(), diagrams: choices.diagrams, ..look };
    Ok(match (choices.kind, &contents.picture) {
        (Kind::Picture, Some((picture, caption))) => Exported::from(match choices.vector {
            true => picture.svg(caption)?.into_bytes(),
            false => picture.png(PNG_PIXELS)?,
        }),
        (Kind::Worksheet, _) => {
            let set = contents.problem_sets.get(choices.problem_set).ok_or(ExportError::Empty)?;
            let mut problems = Games::default();
            for problem in set.problems.iter().take(choices.most_problems) {
                problems.push(problem.clone())?;
            }
            problems.worksheet(&options, progress)?
        }
        _ => {
            let options = Options { bottom: choices.bottom, ..options };
            contents.games.export(choices.format(), &options, progress)?
        }
    })
}
