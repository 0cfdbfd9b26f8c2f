//! A place in a stream to come back to.

use super::charset::Legacy;
use super::problem::Place;
use super::{Charset, Encoding};

/// The start of a record, from where a [`Reader`](super::Reader) can
/// [`resume`](super::Reader::resume).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bookmark {
    pub(super) offset: u64,
    pub(super) place: Place,
    pub(super) encoding: Encoding,
    pub(super) legacy: Legacy,
}

impl Bookmark {
    pub(super) const START: Self = Self {
        offset: 0,
        place: Place::START,
        encoding: Encoding::EightBit,
        legacy: Legacy::NoneSeen,
    };

    /// How many bytes of the stream come before the record.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// The line that the record starts on, from 1.
    pub fn line(&self) -> u64 {
        self.place.line
    }

    /// The bookmark of a record that is stored in the same way, at the start of another line.
    #[doc(hidden)]
    pub fn moved_to(self, offset: u64, line: u64) -> Self {
        Self { offset, place: Place { line, column: 1 }, ..self }
    }

    /// The character set that the reader was [given](super::Reader::with_charset).
    pub fn given_charset(&self) -> Option<Charset> {
        match self.legacy {
            Legacy::Given(charset) => Some(charset),
            Legacy::NoneSeen | Legacy::Guessed(_) => None,
        }
    }

    /// The offset, and the rest packed, for an index to store. Lines stop counting at 2³⁴ and
    /// columns at 2²⁰.
    #[doc(hidden)]
    pub fn to_bits(self) -> [u64; 2] {
        let (certainty, Charset(charset)) = match self.legacy {
            Legacy::NoneSeen => (0, Charset::UTF_8),
            Legacy::Guessed(charset) => (1, charset),
            Legacy::Given(charset) => (2, charset),
        };
        let line = self.place.line.min((1 << 34) - 1);
        let column = self.place.column.min((1 << 20) - 1);
        let encoding = u64::from(Charset::unicode(self.encoding).0);
        let text = encoding << 8 | certainty << 6 | u64::from(charset);
        [self.offset, line << 30 | column << 10 | text]
    }

    /// Undoes [`to_bits`](Self::to_bits). `None` for bits that it cannot have given.
    #[doc(hidden)]
    pub fn from_bits([offset, bits]: [u64; 2]) -> Option<Self> {
        let charset = Charset::all().nth((bits & 63) as usize)?;
        let certainties = [Legacy::NoneSeen, Legacy::Guessed(charset), Legacy::Given(charset)];
        Some(Self {
            offset,
            place: Place { line: bits >> 30, column: bits >> 10 & ((1 << 20) - 1) },
            encoding: Charset((bits >> 8 & 3) as u8).encoding(),
            legacy: *certainties.get((bits >> 6 & 3) as usize)?,
        })
    }
}
