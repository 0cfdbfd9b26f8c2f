//! Making something to solve out of a file.

use std::collections::HashSet;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tabiya_ai::Stop;
use tabiya_core::Color;
use tabiya_core::pgn::{Reader, RecordKind};
use tabiya_library::StorageError;
use tabiya_library::unpack::{Unpacked, Watch};
use tabiya_study::exercise::Exercise;
use tabiya_study::puzzle::{Miner, Puzzles};
use tabiya_study::session::Plan;

use super::Post;
use crate::model::Action;
use crate::model::message::Message;
use crate::model::training::{FileUse, TrainingAction, TrainingMessage};

/// Of a PGN or EPD file, each of which is held whole.
const MOST_EXERCISES: usize = 20_000;
const MOST_FOUND: usize = 200;
/// A game to guess is drawn from the file's first so many.
const MOST_DRAWN_FROM: usize = 20_000;
/// In plies. A shorter game is guessed only if there is no other.
const WORTH_GUESSING: usize = 40;
const REPORT_INTERVAL: Duration = Duration::from_millis(200);

struct Job<'a> {
    id: u64,
    stop: &'a Stop,
    post: Post<'a>,
    watch: Watch,
    reported: Instant,
}

/// What a file has that sets no task.
#[derive(Default)]
struct Skipped {
    count: usize,
    first: Option<String>,
}

impl Skipped {
    fn add(&mut self, cause: impl ToString) {
        self.count += 1;
        self.first.get_or_insert_with(|| cause.to_string());
    }
}

pub fn reader(path: &Path) -> io::Result<(Reader<Unpacked>, Watch)> {
    let text = open(path)?;
    let watch = text.watch();
    Ok((Reader::new(text), watch))
}

/// A pipe or a device would keep its reader waiting for ever.
fn open(path: &Path) -> io::Result<Unpacked> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    Unpacked::open(path)
}

pub fn work(id: u64, what: FileUse, path: &Path, stop: &Stop, post: Post) {
    let mut skipped = Skipped::default();
    let plan = open(path).and_then(|text| {
        let mut job = Job { id, stop, post, watch: text.watch(), reported: Instant::now() };
        match what {
            FileUse::FindPuzzles => job.find_puzzles(text),
            FileUse::Guess => job.guess(text),
            FileUse::Solve | FileUse::Repertoire(_) => job.solve(text, &mut skipped),
        }
    });
    // Only a search for puzzles has something to show for being stopped.
    let plan = if stop.is_stopped() && what != FileUse::FindPuzzles { Ok(None) } else { plan };
    let message = match (&plan, skipped.first) {
        _ if stop.is_stopped() => None,
        (Ok(None), first) => Some(TrainingMessage::NothingInFile(what, path.into(), first)),
        (Ok(Some(_)), first) => {
            first.map(|it| TrainingMessage::Skipped(path.into(), skipped.count, it))
        }
        (Err(_), _) => None,
    };
    message.into_iter().for_each(|message| post(message.into()));
    let plan = plan.unwrap_or_else(|cause| {
        let error = StorageError::Read { path: path.into(), cause };
        post(Action::Tell(Message::CannotOpen(error.to_string())));
        None
    });
    post(Action::Training(TrainingAction::Worked(id, plan)));
}

impl Job<'_> {
    /// Tells now and then how far it has come, and says whether to go on.
    fn goes_on(&mut self, found: usize) -> bool {
        if self.reported.elapsed() >= REPORT_INTERVAL {
            self.reported = Instant::now();
            let working = TrainingAction::Working(self.id, self.watch.share(), found);
            (self.post)(Action::Training(working));
        }
        !self.stop.is_stopped()
    }

    fn solve(&mut self, text: Unpacked, skipped: &mut Skipped) -> io::Result<Option<Plan>> {
        let mut text = BufReader::new(text);
        if !Puzzles::is_csv(text.fill_buf()?) {
            return self.exercises(Reader::new(text), skipped);
        }
        let puzzles = Puzzles::read_csv(Watched(text, self), &mut |row| skipped.add(row))?;
        Ok(puzzle_plan(puzzles))
    }

    fn exercises(
        &mut self,
        mut reader: Reader<impl Read>,
        skipped: &mut Skipped,
    ) -> io::Result<Option<Plan>> {
        let mut exercises = Vec::new();
        while self.goes_on(exercises.len())
            && let Some(record) = reader.next_record()?
        {
            let (entry, line) = (record.read(), record.bookmark().line());
            // A solution that breaks off would be set as if it were whole.
            let made = match (entry.problems.iter().find(|it| it.is_error()), &entry.game) {
                (Some(problem), _) => Err(format!("line {}: {}", problem.line, problem.message)),
                (None, None) => continue,
                (None, Some(game)) => match entry.kind {
                    RecordKind::Position => Exercise::epd(*game.start(), &record.text()),
                    _ => Exercise::problem(game),
                }
                .map_err(|cause| format!("line {line}: {cause}")),
            };
            match made {
                Ok(_) if exercises.len() == MOST_EXERCISES => {
                    return Err(io::Error::other("it has more than 20,000 games or positions"));
                }
                Ok(exercise) => exercises.push(exercise),
                Err(cause) => skipped.add(cause),
            }
        }
        Ok((!exercises.is_empty()).then(|| Plan::Exercises(exercises.into())))
    }

    fn find_puzzles(&mut self, text: Unpacked) -> io::Result<Option<Plan>> {
        let (mut miner, mut seen, mut puzzles) =
            (Miner::default(), HashSet::new(), Puzzles::default());
        for entry in Reader::new(text) {
            if !self.goes_on(puzzles.len()) || puzzles.len() >= MOST_FOUND {
                break;
            }
            for (_, puzzle) in entry?.game.iter().flat_map(|game| miner.mine(game)) {
                _ = seen.insert(puzzle.item()) && puzzles.push(&puzzle);
            }
        }
        Ok(puzzle_plan(puzzles))
    }

    /// Draws a game, if possible a long one with a winner, whose side the user takes.
    fn guess(&mut self, text: Unpacked) -> io::Result<Option<Plan>> {
        let mut best = None;
        for entry in Reader::new(text).take(MOST_DRAWN_FROM) {
            if !self.goes_on(0) {
                break;
            }
            let Some(game) = entry?.game else { continue };
            let plies = game.main_line().count().min(WORTH_GUESSING);
            let rank = (plies, game.result().winner().is_some(), fastrand::u64(..));
            if best.as_ref().is_none_or(|(best, _)| rank > *best) {
                best = Some((rank, game));
            }
        }
        let guess = best.and_then(|(_, game)| {
            Exercise::guess_the_move(&game, game.result().winner().unwrap_or(Color::White)).ok()
        });
        Ok(guess.map(|exercise| Plan::Exercises([exercise].into())))
    }
}

fn puzzle_plan(puzzles: Puzzles) -> Option<Plan> {
    (!puzzles.is_empty()).then(|| Plan::Puzzles { file: Some(Arc::new(puzzles)), theme: None })
}

/// Text whose reading is reported, and which ends when the job is stopped.
struct Watched<'a, 'b, R>(R, &'a mut Job<'b>);

impl<R: Read> Read for Watched<'_, '_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.goes_on(0) { self.0.read(buffer) } else { Ok(0) }
    }
}
