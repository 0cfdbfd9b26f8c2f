//! The `[%review ...]` command, in which a review records what it added to a move, so that the
//! next one can take that away and nothing else:
//!
//! `[%review 1 blunder g1f3 glyph line=6:1f0c77d2 text=14:9a3e01bb shapes=Rb5c7,Yc7a8]`
//!
//! The fields are the version, the judgement and the better move, and then what was added. Text and
//! line are known by their length and a checksum: once the user edits them, they are the user's.

use std::fmt;
use std::str::FromStr;

use tabiya_core::{Brush, Notes, Shape};

use super::Judgement;

const COMMAND: &str = "review";
const VERSION: &str = "1";

/// At the root it is empty, and says that the game has been reviewed.
#[derive(Default)]
pub(super) struct Record {
    pub judgement: Option<Judgement>,
    /// In UCI notation.
    pub better: Option<String>,
    pub added_glyph: bool,
    pub added_line: Option<Fingerprint>,
    pub added_text: Option<Fingerprint>,
    pub added_shapes: Vec<Shape>,
}

impl Record {
    pub fn read(notes: &Notes) -> Option<Self> {
        let (_, value) = notes.commands().find(|&(name, _)| name == COMMAND)?;
        let mut fields = value.split_whitespace();
        fields.next().filter(|&version| version == VERSION)?;
        let word = fields.next();
        let judgement = Judgement::ALL.into_iter().find(|&it| Some(keyword(it)) == word);
        let mut record = Self { judgement, ..Self::default() };
        for field in fields {
            match field.split_once('=') {
                Some(("line", value)) => record.added_line = value.parse().ok(),
                Some(("text", value)) => record.added_text = value.parse().ok(),
                Some(("shapes", value)) => {
                    record.added_shapes = value.split(',').filter_map(read_shape).collect();
                }
                None if field == "glyph" => record.added_glyph = true,
                None => record.better = Some(field.to_owned()),
                Some(_) => {}
            }
        }
        Some(record)
    }

    pub fn write(&self, notes: &mut Notes) {
        let shapes: Vec<_> = self.added_shapes.iter().map(write_shape).collect();
        let fields = [
            Some(VERSION.to_owned()),
            self.judgement.map(|judgement| keyword(judgement).to_owned()),
            self.better.clone(),
            self.added_glyph.then(|| "glyph".to_owned()),
            self.added_line.map(|line| format!("line={line}")),
            self.added_text.map(|text| format!("text={text}")),
            (!shapes.is_empty()).then(|| format!("shapes={}", shapes.join(","))),
        ];
        notes.set_command(
            COMMAND,
            Some(&fields.into_iter().flatten().collect::<Vec<_>>().join(" ")),
        );
    }

    pub fn erase(notes: &mut Notes) {
        notes.set_command(COMMAND, None);
    }
}

fn keyword(judgement: Judgement) -> &'static str {
    match judgement {
        Judgement::Inaccuracy => "inaccuracy",
        Judgement::Mistake => "mistake",
        Judgement::Blunder => "blunder",
        Judgement::MissedMate => "missed-mate",
        Judgement::OnlyMove => "only-move",
    }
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
    pub words: usize,
    checksum: u32,
}

impl Fingerprint {
    /// The checksum is 32-bit FNV-1a, over the words with a space after each.
    pub fn of(words: &[impl AsRef<str>]) -> Self {
        let bytes = words.iter().flat_map(|word| word.as_ref().bytes().chain([b' ']));
        let mix = |sum: u32, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        Self { words: words.len(), checksum: bytes.fold(0x811c_9dc5, mix) }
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
