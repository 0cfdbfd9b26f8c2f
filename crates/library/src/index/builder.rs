//! Makes a segment out of records.

use std::collections::HashMap;
use std::ops::Range;

use tabiya_core::pgn::{MainLineVisitor, Record, RecordKind};
use tabiya_core::{GameResult, Move, Position};

use super::board::Board;
use super::segment::{COLUMNS, Column, Details, FILTER_BITS, Segment, filter_bits};
use super::summary::Summary;
use crate::file::fingerprint;
use crate::tags::{Date, Eco, Speed};

/// More than any column of a list shows.
const LONGEST_NAME: usize = 200;

type Filter = [u64; FILTER_BITS / 64];

pub(super) struct Builder {
    /// Where the segment starts in the file.
    start: u64,
    games: Vec<Entry>,
    moves: Vec<u8>,
    names: HashMap<Box<str>, u32>,
    current: Current,
    board: Board,
    /// The phases of the current game are `phases[..phase_count]`.
    phases: [u64; 256],
    phase_count: u8,
}

struct Entry {
    moves: Range<usize>,
    men: u8,
    summary: Summary,
    names: [u32; 3],
    details: Details,
    filter: Filter,
}

/// What has been seen of the game that is being read.
#[derive(Default)]
struct Current {
    names: [u32; 3],
    title: u32,
    ratings: [u16; 2],
    date: Date,
    speed: Option<Speed>,
    eco: Option<Eco>,
    result: GameResult,
    plies: u16,
}

impl Builder {
    pub fn new(start: u64) -> Builder {
        Builder {
            start,
            games: Vec::new(),
            moves: Vec::new(),
            names: HashMap::from([("".into(), 0)]),
            current: Current::default(),
            board: Board::new(&Position::initial()),
            phases: [0; 256],
            phase_count: 0,
        }
    }

    pub fn add(&mut self, record: &Record) {
        let outcome = record.visit_main_line(self);
        let (Ok(problems) | Err(problems)) = &outcome;
        if outcome.is_err() {
            self.start(&Position::initial());
            record.for_each_tag(|name, value| self.tag(name, value));
        }
        if record.kind() == RecordKind::Position {
            self.current.title = self.name_id(&record.text());
        }
        let Current { names, title, ratings, date, speed, eco, result, plies } = self.current;
        let flags = [
            (memchr::memchr2(b'{', b';', record.stored()).is_some(), Summary::MAY_HAVE_COMMENTS),
            (problems.iter().any(|problem| problem.is_error()), Summary::HAS_ERRORS),
        ];
        let flags: u64 = flags.iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag).sum();
        let mut filter = Filter::default();
        for &phase in &self.phases[..usize::from(self.phase_count)] {
            for bit in filter_bits(phase) {
                filter[bit / 64] |= 1 << (bit % 64);
            }
        }
        let span = record.span();
        let details = Details {
            fingerprint: fingerprint(record),
            mark: record.bookmark().to_bits()[1],
            offset: (span.start - self.start) as u32,
            len: (span.end - span.start).try_into().unwrap_or(u32::MAX),
            title,
            plies,
            eco: eco.map_or(0, Eco::number),
        };
        self.games.push(Entry {
            moves: self.end_of_last_game()..self.moves.len(),
            men: if outcome.is_ok() { self.board.men } else { u8::MAX },
            summary: Summary(Summary::new(ratings, date, result, speed).0 | flags),
            names,
            details,
            filter,
        });
    }

    fn end_of_last_game(&self) -> usize {
        self.games.last().map_or(0, |game| game.moves.end)
    }

    fn name_id(&mut self, text: &str) -> u32 {
        let text = text[..text.floor_char_boundary(LONGEST_NAME)].trim();
        match self.names.get(if text == "?" { "" } else { text }) {
            Some(&id) => id,
            None => {
                let id = self.names.len() as u32;
                self.names.insert(text.into(), id);
                id
            }
        }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        let moves_of = |game: &Entry| &self.moves[game.moves.clone()];
        let mut order: Vec<_> = self.games.iter().map(moves_of).zip(0u32..).collect();
        order.sort_unstable();

        let mut columns: [Vec<u8>; COLUMNS] = Default::default();
        let mut push =
            |column: Column, bytes: &[u8]| columns[column as usize].extend_from_slice(bytes);
        let mut slots = vec![[0; 4]; order.len()];
        let mut details = Vec::new();
        let (mut before, mut end): (&[u8], u32) = (&[], 0);
        for (slot, &(moves, number)) in (0u32..).zip(&order) {
            let game = &self.games[number as usize];
            let shared = moves.iter().zip(before).take(255).take_while(|(a, b)| a == b).count();
            (before, end) = (moves, end + moves.len() as u32);
            slots[number as usize] = slot.to_le_bytes();
            game.details.write(&mut details);
            push(Column::Shared, &[shared as u8]);
            push(Column::Men, &[game.men]);
            push(Column::Summaries, &game.summary.0.to_le_bytes());
            push(Column::Numbers, &number.to_le_bytes());
            push(Column::NameIds, game.names.map(u32::to_le_bytes).as_flattened());
            push(Column::MoveEnds, &end.to_le_bytes());
            push(Column::Moves, moves);
        }
        push(Column::Slots, slots.as_flattened());

        let mut names: Vec<_> = self.names.iter().map(|(name, id)| (id, name)).collect();
        names.sort_unstable();
        let mut end = 0;
        for (_, name) in names {
            end += name.len() as u32;
            push(Column::NameEnds, &end.to_le_bytes());
            push(Column::Names, name.as_bytes());
        }
        let filters: Vec<_> = order.iter().map(|it| &self.games[it.1 as usize].filter).collect();
        columns[Column::Filters as usize] = slice_filters(&filters).into_flattened();
        columns[Column::Details as usize] = details;
        Segment::assemble(&columns)
    }
}

impl MainLineVisitor for Builder {
    fn start(&mut self, position: &Position) {
        self.moves.truncate(self.end_of_last_game());
        self.current = Current::default();
        self.board = Board::begin(position, &mut self.moves);
        (self.phases[0], self.phase_count) = (self.board.phase(), 1);
    }

    fn tag(&mut self, name: &str, value: &str) {
        let rating = || value.trim().parse().unwrap_or(0);
        match name {
            "White" => self.current.names[0] = self.name_id(value),
            "Black" => self.current.names[1] = self.name_id(value),
            "Event" => self.current.names[2] = self.name_id(value),
            "ChapterName" | "ChapterTitle" => self.current.title = self.name_id(value),
            "WhiteElo" => self.current.ratings[0] = rating(),
            "BlackElo" => self.current.ratings[1] = rating(),
            "Date" | "UTCDate" if self.current.date == Date::default() => {
                self.current.date = Date::parse(value).unwrap_or_default();
            }
            "TimeControl" => self.current.speed = Speed::of_time_control(value),
            "ECO" => self.current.eco = Eco::parse(value),
            _ => {}
        }
    }

    /// Whether a move starts a phase cannot be predicted, so this does not branch on it. A game
    /// has at most 96 moves of pawns and 30 captures.
    #[inline(always)]
    fn play(&mut self, _: &Position, mv: Move) {
        self.board.record(mv, &mut self.moves);
        self.current.plies = self.current.plies.saturating_add(1);
        let (phase, last) = (self.board.phase(), self.phases[usize::from(self.phase_count - 1)]);
        self.phases[usize::from(self.phase_count)] = phase;
        self.phase_count += u8::from(phase != last);
    }

    fn finish(&mut self, result: GameResult) {
        self.current.result = result;
    }
}

/// Turns a filter for each game into a bit of every game for each bit of the filter.
fn slice_filters(filters: &[&Filter]) -> Vec<[u8; 8]> {
    let words = filters.len().div_ceil(64);
    let mut slices = vec![[0; 8]; words * FILTER_BITS];
    for (word, games) in filters.chunks(64).enumerate() {
        for part in 0..FILTER_BITS / 64 {
            let mut square = [0; 64];
            square.iter_mut().zip(games).for_each(|(row, filter)| *row = filter[part]);
            transpose(&mut square);
            for (bit, row) in square.into_iter().enumerate() {
                slices[(64 * part + bit) * words + word] = row.to_le_bytes();
            }
        }
    }
    slices
}

/// Mirrors a square of bits in its diagonal, by swapping ever smaller blocks.
fn transpose(rows: &mut [u64; 64]) {
    for width in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << width) + 1);
        for block in rows.chunks_exact_mut(2 * width) {
            let (upper, lower) = block.split_at_mut(width);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = (*upper >> width ^ *lower) & low_halves;
                *upper ^= swapped << width;
                *lower ^= swapped;
            }
        }
    }
}
