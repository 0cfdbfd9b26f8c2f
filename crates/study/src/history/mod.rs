//! All that training remembers. It is the sum of the events in the log, and holds nothing else.

mod event;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use tabiya_ai::opponent::Level;
use tabiya_ai::rating::Rating;

pub use event::{Event, Source};

use crate::mistake::Mistake;
use crate::puzzle::Puzzle;
use crate::schedule::{Day, Grade, Item, Schedule};

const DAILY_LIMIT: usize = 10;

/// The user's training so far.
#[derive(Clone, Debug, Default)]
pub struct History {
    schedule: Schedule,
    /// One for each position, oldest first.
    mistakes: Vec<(Item, Mistake)>,
    mistake_places: HashMap<Item, usize>,
    /// The mistakes and slips that have been counted, each with its game's id.
    counted: HashSet<(Item, u64)>,
    dropped: HashSet<Item>,
    failed_puzzles: HashMap<Item, Puzzle>,
    met_puzzles: HashSet<Item>,
    puzzles_by_day: HashMap<Day, usize>,
    puzzle_rating: Rating,
    best_streak: u32,
    daily_limit: Option<usize>,
    repertoires: Vec<Source>,
    bookmarks: HashMap<PathBuf, usize>,
}

impl History {
    /// Replays a log. With the history come the numbers, from 1, of the lines that were passed
    /// over because they are damaged or from a later version.
    pub fn read(log: &[u8]) -> (Self, Vec<usize>) {
        let (mut history, mut unread) = (Self::default(), Vec::new());
        let log = log.strip_prefix("\u{feff}".as_bytes()).unwrap_or(log);
        for (line, number) in log.split(|&byte| byte == b'\n').zip(1..) {
            match Event::from_line(line) {
                Some((day, event)) => _ = history.apply(&event, day),
                None if line.trim_ascii().is_empty() => {}
                None => unread.push(number),
            }
        }
        (history, unread)
    }

    /// Takes in an event, and says whether it was news and so belongs in the log.
    pub fn apply(&mut self, event: &Event, day: Day) -> bool {
        match *event {
            Event::Review { item, grade } => self.schedule.grade(item, grade, day),
            Event::Puzzle { ref puzzle, grade } => return self.meet_puzzle(puzzle, grade, day),
            Event::Mistake(ref mistake) => return self.add_mistake(mistake, day),
            Event::Slip { item, game } if self.counted.insert((item, game)) => {
                self.schedule.lapse(item, day);
            }
            Event::Drop { item } => return self.dropped.insert(item),
            Event::Restore { item } => return self.dropped.remove(&item),
            Event::Streak { length } if length > self.best_streak => self.best_streak = length,
            Event::DailyLimit { new } if new != self.daily_limit() => self.daily_limit = Some(new),
            Event::Bookmark { ref file, done } if done != self.bookmark(file) => {
                self.bookmarks.insert(file.clone(), done);
            }
            Event::AddRepertoire(ref source) if !self.repertoires.contains(source) => {
                self.repertoires.push(source.clone());
            }
            Event::RemoveRepertoire(ref source) => self.repertoires.retain(|other| other != source),
            _ => return false,
        }
        true
    }

    fn meet_puzzle(&mut self, puzzle: &Puzzle, grade: Grade, day: Day) -> bool {
        let item = puzzle.item();
        if !self.met_puzzles.insert(item) {
            return false;
        }
        *self.puzzles_by_day.entry(day).or_default() += 1;
        if puzzle.rating > 0 {
            let (level, score) = (Level::nearest(puzzle.rating.into()), grade.is_success());
            self.puzzle_rating = self.puzzle_rating.after_game(level, score.into());
        }
        if !grade.is_success() {
            self.schedule.grade(item, grade, day);
            self.failed_puzzles.insert(item, puzzle.clone());
        }
        true
    }

    fn add_mistake(&mut self, mistake: &Mistake, day: Day) -> bool {
        let item = mistake.item();
        if !self.counted.insert((item, mistake.game.id)) {
            return false;
        }
        if let Some(&place) = self.mistake_places.get(&item) {
            // The same mistake in another game has plainly not been learnt.
            self.mistakes[place].1 = mistake.clone();
            self.schedule.lapse(item, day);
        } else {
            self.mistake_places.insert(item, self.mistakes.len());
            self.mistakes.push((item, mistake.clone()));
        }
        true
    }

    /// When each item comes back.
    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// The mistakes that have not been dropped, newest first.
    pub fn mistakes(&self) -> impl Iterator<Item = &Mistake> {
        self.mistake_items().map(|(_, mistake)| mistake)
    }

    pub(crate) fn mistake_items(&self) -> impl Iterator<Item = &(Item, Mistake)> {
        self.mistakes.iter().rev().filter(|(item, _)| !self.is_dropped(*item))
    }

    /// The mistake that is this item.
    pub fn mistake(&self, item: Item) -> Option<&Mistake> {
        self.mistake_places.get(&item).map(|&place| &self.mistakes[place].1)
    }

    /// Whether the user wants no more of the item.
    pub fn is_dropped(&self, item: Item) -> bool {
        self.dropped.contains(&item)
    }

    /// The failed puzzle that is this item.
    pub fn failed_puzzle(&self, item: Item) -> Option<&Puzzle> {
        self.failed_puzzles.get(&item)
    }

    /// Whether the user has tried the puzzle.
    pub fn has_met(&self, puzzle: &Puzzle) -> bool {
        self.met_puzzles.contains(&puzzle.item())
    }

    /// How many puzzles the user has tried, and how many of those were right the first time.
    pub fn puzzles_tried_and_solved(&self) -> (usize, usize) {
        (self.met_puzzles.len(), self.met_puzzles.len() - self.failed_puzzles.len())
    }

    /// How many puzzles were met for the first time on `day`.
    pub fn puzzles_on(&self, day: Day) -> usize {
        self.puzzles_by_day.get(&day).copied().unwrap_or(0)
    }

    /// The user's rating against the puzzles' ratings.
    pub fn puzzle_rating(&self) -> Rating {
        self.puzzle_rating
    }

    /// The most puzzles solved in one streak.
    pub fn best_streak(&self) -> u32 {
        self.best_streak
    }

    /// How many new mistakes and repertoire moves a day may bring.
    pub fn daily_limit(&self) -> usize {
        self.daily_limit.unwrap_or(DAILY_LIMIT)
    }

    /// How many of a file's exercises are behind the user.
    pub fn bookmark(&self, file: &Path) -> usize {
        self.bookmarks.get(file).copied().unwrap_or(0)
    }

    /// The files that are repertoires, in the order of their adding.
    pub fn repertoires(&self) -> &[Source] {
        &self.repertoires
    }
}
