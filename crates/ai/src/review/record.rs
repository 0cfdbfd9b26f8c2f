//! The `[%review ...]` command, in which a review records what it found about a move, and what it
//! added, so that the next one can take that away and nothing else.
//! `docs/dev/review.md` has the fields.
//!
//! Text and lines are known by their length and a checksum: once the user edits them, they are the
//! user's.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use tabiya_core::{Brush, CastlingNotation, Move, Notes, Position, Shape, Square};

use super::{Judgement, Kind, Odds, Reason};

const COMMAND: &str = "review";
const VERSION: &str = "2";
/// It has no explanation, no odds, and of the lines only the better move.
const OLD_VERSION: &str = "1";

/// At the root it is empty, and says that the game has been reviewed.
#[derive(Default)]
pub(super) struct Record {
    pub is_old: bool,
    pub judgement: Option<Judgement>,
    /// In UCI notation, as is `punishing_line`.
    pub better_line: Vec<String>,
    pub punishing_line: Vec<String>,
    pub reason: Option<StoredReason>,
    pub odds: Option<Odds>,
    pub added_glyph: bool,
    pub added_line: Option<Fingerprint>,
    pub added_punishment: bool,
    pub added_text: Option<Fingerprint>,
    pub added_shapes: Vec<Shape>,
}

/// An [`Explanation`](super::Explanation), whose line is so many plies of one of the record's.
pub(super) struct StoredReason {
    pub reason: Reason,
    pub kind: Kind,
    pub plies: usize,
    pub squares: Vec<Square>,
    pub material: i32,
}

impl Record {
    pub fn read(notes: &Notes) -> Option<Self> {
        let (_, value) = notes.commands().find(|&(name, _)| name == COMMAND)?;
        let mut words = value.split_whitespace();
        let version = words.next().filter(|it| [VERSION, OLD_VERSION].contains(it))?;
        let keyword = words.next();
        let (fields, flags): (Vec<_>, Vec<_>) = words.partition(|word| word.contains('='));
        let field = |name| fields.iter().find_map(|it| it.strip_prefix(name)?.strip_prefix('='));
        let list = |name| field(name).into_iter().flat_map(|value| value.split(','));
        let better_move = flags.iter().copied().find(|flag| flag.contains(char::is_numeric));
        let reason = || {
            let mut kinds = [Kind::Allows, Kind::Misses].into_iter();
            let (kind, plies) = kinds.find_map(|kind| Some((kind, field(kind.keyword())?)))?;
            Some(StoredReason {
                reason: Reason::from_keyword(field("reason")?)?,
                kind,
                plies: plies.parse().ok()?,
                squares: list("squares").filter_map(|square| square.parse().ok()).collect(),
                material: field("material")?.parse().ok()?,
            })
        };
        let odds = |text: &str| {
            let (percent, rating) = text.split_once('@')?;
            let percent = percent.parse().ok().filter(|&percent| percent <= 100)?;
            Some(Odds { rating: rating.parse().ok()?, percent })
        };
        Some(Self {
            is_old: version == OLD_VERSION,
            judgement: Judgement::ALL.into_iter().find(|it| Some(it.keyword()) == keyword),
            better_line: better_move.into_iter().chain(list("then")).map(str::to_owned).collect(),
            punishing_line: list("reply").map(str::to_owned).collect(),
            reason: reason(),
            odds: field("odds").and_then(odds),
            added_glyph: flags.contains(&"glyph"),
            added_line: field("line").and_then(|value| value.parse().ok()),
            added_punishment: flags.contains(&"reply-line"),
            added_text: field("text").and_then(|value| value.parse().ok()),
            added_shapes: list("shapes").filter_map(read_shape).collect(),
        })
    }

    pub fn write(&self, notes: &mut Notes) {
        let list = |name: &str, items: &[String]| {
            (!items.is_empty()).then(|| format!("{name}={}", items.join(",")))
        };
        let mut fields = vec![
            Some(VERSION.to_owned()),
            self.judgement.map(|judgement| judgement.keyword().to_owned()),
            self.better_line.first().cloned(),
            list("then", self.better_line.get(1..).unwrap_or_default()),
            list("reply", &self.punishing_line),
        ];
        if let Some(StoredReason { reason, kind, plies, squares, material }) = &self.reason {
            fields.extend([
                Some(format!("reason={} {}={plies}", reason.keyword(), kind.keyword())),
                list("squares", &squares.iter().map(Square::to_string).collect::<Vec<_>>()),
                Some(format!("material={material}")),
            ]);
        }
        fields.extend([
            self.odds.map(|Odds { rating, percent }| format!("odds={percent}@{rating}")),
            self.added_glyph.then(|| "glyph".to_owned()),
            self.added_line.map(|line| format!("line={line}")),
            self.added_punishment.then(|| "reply-line".to_owned()),
            self.added_text.map(|text| format!("text={text}")),
            list("shapes", &self.added_shapes.iter().map(write_shape).collect::<Vec<_>>()),
        ]);
        let fields: Vec<_> = fields.into_iter().flatten().collect();
        notes.set_command(COMMAND, Some(&fields.join(" ")));
    }

    pub fn erase(notes: &mut Notes) {
        notes.set_command(COMMAND, None);
    }
}

pub(super) fn write_moves(moves: &[Move]) -> Vec<String> {
    moves.iter().map(|mv| mv.uci(CastlingNotation::Chess960).to_string()).collect()
}

/// As many of the moves as are legal from `start`.
pub(super) fn read_moves(start: &Position, moves: &[String]) -> Vec<Move> {
    let mut position = *start;
    let play = |uci: &String| {
        let mv = position.parse_uci(uci).ok()?;
        position = position.play(mv).ok()?;
        Some(mv)
    };
    moves.iter().map_while(play).collect()
}

fn letter(brush: Brush) -> char {
    match brush {
        Brush::Green => 'G',
        Brush::Red => 'R',
        Brush::Blue => 'B',
        Brush::Yellow => 'Y',
    }
}

fn write_shape(shape: &Shape) -> String {
    format!("{}{}{}", letter(shape.brush), shape.from, shape.to)
}

fn read_shape(text: &str) -> Option<Shape> {
    let mut brushes = [Brush::Green, Brush::Red, Brush::Blue, Brush::Yellow].into_iter();
    let brush = brushes.find(|&brush| text.starts_with(letter(brush)))?;
    Some(Shape { from: text.get(1..3)?.parse().ok()?, to: text.get(3..)?.parse().ok()?, brush })
}

/// Recognises a run of words, however it has been wrapped since.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fingerprint {
    words: usize,
    checksum: u32,
}

impl Fingerprint {
    /// The checksum is 32-bit FNV-1a, over the words with a space after each.
    pub fn of(words: &[impl AsRef<str>]) -> Self {
        let bytes = words.iter().flat_map(|word| word.as_ref().bytes().chain([b' ']));
        let mix = |sum: u32, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        Self { words: words.len(), checksum: bytes.fold(0x811c_9dc5, mix) }
    }

    /// Where these words last stand in `text`.
    pub fn find_in(self, text: &str) -> Option<Range<usize>> {
        let words: Vec<_> = text.split_whitespace().collect();
        let found = words.windows(self.words).rfind(|run| Self::of(run) == self)?;
        let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
        let last = found[self.words - 1];
        Some(offset(found[0])..offset(last) + last.len())
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{:x}", self.words, self.checksum)
    }
}

impl FromStr for Fingerprint {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (words, checksum) = text.split_once(':').unwrap_or_default();
        let words = words.parse::<std::num::NonZeroUsize>()?.get();
        Ok(Self { words, checksum: u32::from_str_radix(checksum, 16)? })
    }
}
