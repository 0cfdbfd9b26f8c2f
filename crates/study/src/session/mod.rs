//! A sitting at the board: which exercise comes next, what it adds to the history, and the score.

mod today;

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use fastrand::Rng;
use tabiya_ai::review::Reason;

use crate::endgame::{Lesson, Practice, Variant};
use crate::exercise::{Exercise, Stage, Subject};
use crate::history::Event;
use crate::puzzle::{Puzzle, Puzzles, Theme};
use crate::repertoire::{Line, Repertoire, Scope};
use crate::schedule::{Day, Grade, Item, Kind};
use crate::trainer::Trainer;

/// A streak starts at this rating, and rises by the second number with each puzzle.
const STREAK: (u32, u32) = (600, 45);
/// A file with no more puzzles than this is solved in its own order.
const IN_ORDER: usize = 1000;
/// The most moves of the user's that one lesson shows before it asks for them.
const LESSON: usize = 6;

/// What a session trains.
#[derive(Clone, Debug, PartialEq)]
pub enum Plan {
    /// The day's queue, mixed.
    Today,
    /// The user's mistakes that have `reason`, or all if there is no `theme` either. Then puzzles.
    Drill { reason: Option<Reason>, theme: Option<Theme> },
    /// One mistake or failed puzzle.
    Item(Item),
    /// Puzzles near the user's rating, from a file or else the built-in ones.
    Puzzles { file: Option<Arc<Puzzles>>, theme: Option<Theme> },
    /// Ever harder puzzles, until the first failure.
    Streak,
    /// A part of a repertoire. To learn is to be shown each line before being asked for it.
    Lines { repertoire: Arc<Repertoire>, scope: Box<Scope>, learn: bool },
    /// The endgame course, from this lesson on.
    Endgames(&'static Lesson),
    /// These, in order.
    Exercises(Arc<[Exercise]>),
}

impl Plan {
    /// The drill for one kind of mistake.
    pub fn drill(reason: Reason) -> Self {
        Self::Drill { reason: Some(reason), theme: Theme::of(reason) }
    }
}

/// What the user is to do next.
#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    Exercise(Box<Exercise>),
    Endgame(Box<Practice>),
}

/// How a session has gone so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// The answers that were found alone.
    pub right: u32,
    /// All the answers. A line has one for each move asked.
    pub total: u32,
}

/// A run of exercises by one plan.
#[derive(Clone, Debug)]
pub struct Session {
    plan: Plan,
    rng: Rng,
    /// The lines that are still to come.
    lines: VecDeque<Line>,
    /// The drill of the line that is being taught.
    drill: Option<Exercise>,
    /// Lines that went wrong, for another go at the end.
    again: VecDeque<Exercise>,
    /// The exercise in hand as it started, if it may be worth another go.
    unspoilt: Option<Exercise>,
    /// The items that have been set, so that one that is skipped does not come straight back.
    set: HashSet<Item>,
    /// How many exercises have been set, and how many of them were fresh puzzles of the day's.
    count: usize,
    fresh_puzzles: usize,
    last_kind: Option<Kind>,
    /// The exercise in hand has been scored, or is a second go that counts for nothing.
    is_scored: bool,
    score: Score,
}

impl Session {
    /// The same plan, seed and history give the same session.
    pub fn new(plan: Plan, seed: u64) -> Self {
        let lines = match &plan {
            Plan::Lines { repertoire, scope, .. } => repertoire.lines(scope).into(),
            _ => VecDeque::new(),
        };
        Self {
            plan,
            rng: Rng::with_seed(seed),
            lines,
            drill: None,
            again: VecDeque::new(),
            unspoilt: None,
            set: HashSet::new(),
            count: 0,
            fresh_puzzles: 0,
            last_kind: None,
            is_scored: false,
            score: Score::default(),
        }
    }

    /// What it trains.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// How it has gone so far.
    pub fn score(&self) -> Score {
        self.score
    }

    /// How many lines follow the one in hand.
    pub fn lines_left(&self) -> usize {
        self.lines.len() + self.again.len()
    }

    /// For a plan that goes through a file in its order: the number of the exercise in hand, from
    /// 1, and how many there are.
    pub fn place(&self) -> Option<(usize, usize)> {
        match &self.plan {
            Plan::Exercises(all) => Some((self.count, all.len())),
            Plan::Puzzles { file: Some(file), theme: None } if file.len() <= IN_ORDER => {
                Some((self.count, file.len()))
            }
            _ => None,
        }
    }

    /// Leaves out a file's first exercises, unless that would leave none.
    pub fn skip(&mut self, done: usize) {
        if self.place().is_some_and(|(_, total)| done < total) {
            self.count = done;
        }
    }

    /// The next task, or `None` when the session is over.
    pub fn next(&mut self, trainer: &Trainer, today: Day) -> Option<Task> {
        let task = self.drill.take().map(Task::from).or_else(|| self.choose(trainer, today));
        self.is_scored = task.is_none();
        self.unspoilt = match &task {
            Some(Task::Exercise(exercise))
                if matches!(exercise.subject(), Subject::Line { .. }) =>
            {
                Some((**exercise).clone())
            }
            _ => None,
        };
        self.count += 1;
        task.or_else(|| self.again.pop_front().map(Task::from))
    }

    /// Takes what has happened in the exercise in hand since the last call, as events for the history.
    pub fn record(&mut self, exercise: &mut Exercise, trainer: &Trainer) -> Vec<Event> {
        let results = exercise.take_results();
        if self.is_scored {
            return Vec::new();
        }
        let mut grades: Vec<_> = results.iter().map(|&(_, grade)| grade).collect();
        if matches!(exercise.subject(), Subject::Problem { .. }) {
            // It is on no schedule, so it has no results.
            let is_done = *exercise.stage() == Stage::Done;
            grades.extend(exercise.grade().filter(|&grade| is_done || grade == Grade::Wrong));
        }
        self.is_scored = !grades.is_empty() && !matches!(exercise.subject(), Subject::Line { .. });
        self.score.total += grades.len() as u32;
        self.score.right += grades.iter().filter(|grade| grade.is_success()).count() as u32;
        if grades.contains(&Grade::Wrong) {
            self.again.extend(self.unspoilt.take());
        }
        let event = |(item, grade)| match exercise.subject() {
            Subject::Puzzle(puzzle) if trainer.history.failed_puzzle(item).is_none() => {
                Event::Puzzle { puzzle: puzzle.clone(), grade }
            }
            _ => Event::Review { item, grade },
        };
        let is_streak = self.plan == Plan::Streak && !grades.is_empty();
        let streak = is_streak.then_some(Event::Streak { length: self.score.right });
        results.into_iter().map(event).chain(streak).collect()
    }

    /// The same for the endgame in hand.
    pub fn record_endgame(&mut self, practice: &mut Practice) -> Option<Event> {
        let (item, grade) = practice.take_result()?;
        self.score.total += 1;
        self.score.right += u32::from(grade.is_success());
        Some(Event::Review { item, grade })
    }

    fn choose(&mut self, trainer: &Trainer, today: Day) -> Option<Task> {
        let rating = trainer.history.puzzle_rating().rating as u16;
        let exercise = match self.plan.clone() {
            Plan::Today => return self.next_of_today(trainer, today),
            Plan::Drill { reason, theme } => {
                let mut mistakes =
                    trainer.history.mistakes().filter(|mistake| match (reason, theme) {
                        (None, Some(theme)) => theme.suits(mistake),
                        _ => reason.is_none_or(|reason| mistake.reason == Some(reason)),
                    });
                match mistakes.find(|mistake| self.set.insert(mistake.item())) {
                    Some(mistake) => Exercise::mistake(mistake.clone()),
                    None => self.puzzle(Puzzles::built_in(), rating, theme, trainer)?,
                }
            }
            Plan::Item(item) if self.count == 0 => review(item, trainer)?,
            Plan::Item(_) => return None,
            Plan::Puzzles { file: Some(file), theme: None } if file.len() <= IN_ORDER => {
                Exercise::puzzle((self.count < file.len()).then(|| file.get(self.count))?)
            }
            Plan::Puzzles { file, theme } => {
                self.puzzle(file.as_deref().unwrap_or(Puzzles::built_in()), rating, theme, trainer)?
            }
            // A puzzle that is skipped ends a streak, as a failure does.
            Plan::Streak if self.score.right as usize == self.count => {
                let rating = (STREAK.0 + STREAK.1 * self.score.right).min(3000);
                self.puzzle(Puzzles::built_in(), rating as u16, None, trainer)?
            }
            Plan::Streak => return None,
            Plan::Lines { repertoire, learn: true, .. } => self.teach_line(&repertoire, trainer)?,
            Plan::Lines { repertoire, .. } => self.drill_line(&repertoire, trainer, today)?,
            Plan::Endgames(first) => {
                let lesson = Lesson::all().get(first.index() + self.count)?;
                return Some(Practice::of_lesson(lesson, Variant::Original).into());
            }
            Plan::Exercises(all) => all.get(self.count)?.clone(),
        };
        Some(exercise.into())
    }

    /// A puzzle that the user has not met, or failing that one that this session has not set.
    fn puzzle(
        &mut self,
        puzzles: &Puzzles,
        rating: u16,
        theme: Option<Theme>,
        trainer: &Trainer,
    ) -> Option<Exercise> {
        let is_unset = |puzzle: &Puzzle| !self.set.contains(&puzzle.item());
        let is_new = |puzzle: &Puzzle| is_unset(puzzle) && !trainer.history.has_met(puzzle);
        let puzzle = puzzles.choose(rating, theme, &mut self.rng, is_new);
        let puzzle = puzzle.or_else(|| puzzles.choose(rating, theme, &mut self.rng, is_unset))?;
        self.set.insert(puzzle.item());
        Some(Exercise::puzzle(puzzle))
    }

    /// A drill plays through the known moves that a line starts with, unless it has no others.
    fn drill_line(
        &mut self,
        repertoire: &Repertoire,
        trainer: &Trainer,
        today: Day,
    ) -> Option<Exercise> {
        let line = self.lines.pop_front()?;
        let card = |item| trainer.history.schedule().card(item);
        let is_settled = |item| card(item).is_some_and(|it| it.is_known() && !it.is_due(today));
        let mut asked: Vec<_> = line.items(repertoire.color()).collect();
        asked.drain(..asked.iter().position(|&item| !is_settled(item)).unwrap_or(0));
        repertoire.exercise(&line, false, |item| asked.contains(&item))
    }

    /// Lessons go on where the last one stopped, unless all has been learnt. A long line takes
    /// several.
    fn teach_line(&mut self, repertoire: &Repertoire, trainer: &Trainer) -> Option<Exercise> {
        let color = repertoire.color();
        let is_met = |item: &Item| trainer.history.schedule().card(*item).is_some();
        let items = || self.lines.iter().flat_map(|line| line.items(color));
        if self.count == 0 && !items().all(|item| is_met(&item)) {
            self.set = items().filter(is_met).collect();
        }
        let is_open =
            |line: &Line, set: &HashSet<_>| line.items(color).any(|it| !set.contains(&it));
        self.lines.retain(|line| is_open(line, &self.set));
        let line = self.lines.pop_front()?;
        let taught: Vec<_> =
            line.items(color).filter(|&it| self.set.insert(it)).take(LESSON).collect();
        let exercise = |is_taught| repertoire.exercise(&line, is_taught, |it| taught.contains(&it));
        let lesson = exercise(true);
        self.drill = exercise(false);
        if is_open(&line, &self.set) {
            self.lines.push_front(line);
        }
        lesson
    }
}

/// The exercise for a mistake or a failed puzzle.
fn review(item: Item, trainer: &Trainer) -> Option<Exercise> {
    let mistake = trainer.history.mistake(item).cloned().map(Exercise::mistake);
    mistake.or_else(|| trainer.history.failed_puzzle(item).cloned().map(Exercise::puzzle))
}

impl From<Practice> for Task {
    fn from(practice: Practice) -> Self {
        Self::Endgame(Box::new(practice))
    }
}

impl From<Exercise> for Task {
    fn from(exercise: Exercise) -> Self {
        Self::Exercise(Box::new(exercise))
    }
}
