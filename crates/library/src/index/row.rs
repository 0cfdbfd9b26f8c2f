//! One game of an index: what a list shows of it, its moves, and its text.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use tabiya_ai::opening::{self, Opening};
use tabiya_core::pgn::{Bookmark, Entry, Reader, Record};
use tabiya_core::{Color, GameResult, Move, Position};

use super::board::{Replay, split_start};
use super::segment::Segment;
use super::summary::Summary;
use super::{Index, Section};
pub use crate::file::Locator;
use crate::file::{fingerprint, open_regular};
use crate::tags::{Date, Eco, Speed};
use crate::{Origin, StorageError};

/// Names are empty where they are unknown.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    index: &'a Index,
    section: &'a Section,
    slot: usize,
}

impl Index {
    /// The game with this number.
    pub fn row(&self, number: usize) -> Option<Row<'_>> {
        let place =
            self.sections.partition_point(|it| it.games_before + it.segment.len() <= number);
        let section = self.sections.get(place)?;
        Some(self.row_at(section, section.segment.slot(number - section.games_before)))
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        (0..self.len()).filter_map(|number| self.row(number))
    }

    /// The number of the game that `origin` names. It takes a pass over all the games.
    pub fn number_of(&self, origin: &Origin) -> Option<usize> {
        let rows = self.sections.iter().flat_map(|section| {
            (0..section.segment.len()).map(move |slot| self.row_at(section, slot))
        });
        let alike = rows.filter(|row| row.fingerprint() == origin.fingerprint);
        let nearest =
            alike.filter_map(|row| Some((origin.distance_to(&row.locator()?)?, row.number())));
        nearest.min().map(|(_, number)| number)
    }

    /// The games that could not be read to their end, in the order of the file.
    pub fn faulty(&self) -> Vec<Row<'_>> {
        let faulty = self.sections.iter().flat_map(|section| {
            let summary = section.segment.summaries();
            let slots =
                (0..section.segment.len()).filter(move |&it| summary(it).has(Summary::HAS_ERRORS));
            slots.map(move |slot| self.row_at(section, slot))
        });
        let mut faulty: Vec<_> = faulty.collect();
        faulty.sort_by_key(Row::number);
        faulty
    }

    pub(crate) fn row_at<'a>(&'a self, section: &'a Section, slot: usize) -> Row<'a> {
        Row { index: self, section, slot }
    }

    /// Opens the file, to read the text of many rows.
    pub fn texts(&self) -> Result<Texts, StorageError> {
        open_regular(&self.text).map(Texts).map_err(StorageError::reading(&self.path))
    }
}

impl<'a> Row<'a> {
    fn segment(&self) -> &'a Segment {
        &self.section.segment
    }

    fn summary(&self) -> Summary {
        self.segment().summaries()(self.slot)
    }

    pub fn number(&self) -> usize {
        self.section.games_before + self.segment().number(self.slot)
    }

    /// A hash of its text.
    pub fn fingerprint(&self) -> u64 {
        self.segment().details(self.slot).fingerprint
    }

    pub fn player(&self, color: Color) -> &'a str {
        self.segment().name(self.segment().name_ids(self.slot)[color.index()])
    }

    pub fn rating(&self, color: Color) -> Option<u16> {
        Some(self.summary().rating(color)).filter(|&rating| rating > 0)
    }

    pub fn event(&self) -> &'a str {
        self.segment().name(self.segment().name_ids(self.slot)[2])
    }

    /// Of a study's chapter. For a line of FEN, the line.
    pub fn title(&self) -> &'a str {
        self.segment().name(self.segment().details(self.slot).title as usize)
    }

    pub fn date(&self) -> Date {
        Date::from_ordinal(self.summary().date())
    }

    pub fn result(&self) -> GameResult {
        self.summary().result()
    }

    pub fn speed(&self) -> Option<Speed> {
        self.summary().speed()
    }

    /// How many moves the main line has, counting White's and Black's as one.
    pub fn length(&self) -> u16 {
        self.segment().details(self.slot).plies.div_ceil(2)
    }

    pub fn may_have_comments(&self) -> bool {
        self.summary().has(Summary::MAY_HAVE_COMMENTS)
    }

    /// What its tag says.
    pub fn eco(&self) -> Option<Eco> {
        Eco::from_number(self.segment().details(self.slot).eco)
    }

    /// By the moves, whatever the tags say.
    pub fn opening(&self) -> Option<Opening> {
        self.positions().filter_map(|(position, _)| opening::of_position(&position)).last()
    }

    /// Each position of the main line, with the move that is played there.
    pub fn positions(&self) -> impl Iterator<Item = (Position, Option<Move>)> + use<'a> {
        let mut moves = Replay::new(self.moves());
        let mut next = Some(split_start(self.moves()).0);
        std::iter::from_fn(move || {
            let (position, mv) = (next?, moves.next());
            next = mv
                .and_then(|mv| if mv.is_null() { position.pass() } else { position.play(mv).ok() });
            Some((position, mv.filter(|_| next.is_some())))
        })
    }

    pub(crate) fn moves(&self) -> &'a [u8] {
        self.segment().moves(self.slot)
    }

    /// Its bytes in the file.
    pub(crate) fn span(&self) -> Range<u64> {
        let details = self.segment().details(self.slot);
        let start = self.section.bytes_before + u64::from(details.offset);
        start..start + u64::from(details.len)
    }

    /// `None` only in a damaged index.
    pub fn locator(&self) -> Option<Locator> {
        let (details, offset) = (self.segment().details(self.slot), self.span().start);
        let bookmark = Bookmark::from_bits([offset, details.mark])?;
        let bookmark = match self.section.lines_before {
            0 => bookmark,
            lines => bookmark.moved_to(offset, bookmark.line().saturating_add(lines)),
        };
        Some(Locator { bookmark, fingerprint: details.fingerprint })
    }

    /// The whole game, from the file.
    pub fn read(&self) -> Result<Entry, StorageError> {
        self.index.texts()?.with_record(self, |record| record.read())
    }
}

/// An index's file.
pub struct Texts(File);

impl Texts {
    /// Hands the row's record to `read`, unless another program has changed or moved it.
    pub fn with_record<T>(
        &mut self,
        row: &Row,
        read: impl FnOnce(&Record) -> T,
    ) -> Result<T, StorageError> {
        let changed = || StorageError::Changed { path: row.index.path.clone() };
        let (locator, span) = (row.locator().ok_or_else(changed)?, row.span());
        let attempt = || {
            self.0.seek(SeekFrom::Start(span.start))?;
            let mut reader =
                Reader::resume((&self.0).take(span.end - span.start), locator.bookmark);
            let record = reader.next_record()?.filter(|it| fingerprint(it) == locator.fingerprint);
            io::Result::Ok(record.as_ref().map(read))
        };
        attempt().map_err(StorageError::reading(&row.index.path))?.ok_or_else(changed)
    }
}
