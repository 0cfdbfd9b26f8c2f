//! Puzzles as CSV, in Lichess's columns.

use std::io::{self, BufRead, BufReader, Read};

use csv::{ByteRecord, ReaderBuilder};
use tabiya_core::Position;

use super::{Puzzle, Puzzles, Theme};
use crate::moves::{read_moves, write_moves};

/// The first line of a file.
pub const CSV_HEADER: &str =
    "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags";
/// How far our estimates typically are from Lichess's ratings.
const DEVIATION: u32 = 340;
const ID_DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// A row that is no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct BadRow {
    pub line: u64,
    pub cause: String,
}

/// Where the fields that we use stand in a row.
struct Columns {
    fen: usize,
    moves: usize,
    rating: Option<usize>,
    themes: Option<usize>,
}

impl Columns {
    const LICHESS: Self = Self { fen: 1, moves: 2, rating: Some(3), themes: Some(7) };

    fn of_header(row: &ByteRecord) -> Option<Self> {
        let find = |name: &str| {
            row.iter().position(|field| field.trim_ascii().eq_ignore_ascii_case(name.as_bytes()))
        };
        let (fen, moves) = (find("FEN")?, find("Moves")?);
        Some(Self { fen, moves, rating: find("Rating"), themes: find("Themes") })
    }

    fn read(&self, row: &ByteRecord) -> Result<Puzzle, String> {
        let field = |column: Option<usize>| {
            let bytes = column.and_then(|column| row.get(column)).unwrap_or_default();
            String::from_utf8_lossy(bytes.trim_ascii())
        };
        let start = Position::from_fen(&field(Some(self.fen)))
            .map_err(|error| format!("the FEN cannot be read: {error}"))?;
        let moves =
            read_moves(&start, &field(Some(self.moves))).map_err(|error| error.to_string())?;
        let mut puzzle = Puzzle::new(start, moves)
            .ok_or("the moves must be the opponent's move and then the solution")?;
        puzzle.rating = match field(self.rating).as_ref() {
            "" => 0,
            text => text.parse::<f32>().map_err(|_| "the rating is not a number")? as u16,
        };
        puzzle.themes = field(self.themes).split(' ').filter_map(Theme::from_tag).collect();
        Ok(puzzle)
    }
}

/// The first line, and the separator that it has most of: spreadsheets also write `;` and tabs.
fn first_line(start: &[u8]) -> (&[u8], u8) {
    let mut lines = start.trim_ascii_start().split(|byte| b"\r\n".contains(byte));
    let line = lines.next().unwrap_or_default();
    let count = |separator: &u8| line.iter().filter(|&byte| byte == separator).count();
    (line, b"\t;,".iter().copied().max_by_key(count).unwrap_or(b','))
}

fn rows<R: Read>(input: R, separator: u8) -> csv::Reader<R> {
    ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(input)
}

impl Puzzles {
    /// Whether a file that starts so is a table of puzzles, with its header or without.
    pub fn is_csv(start: &[u8]) -> bool {
        let (line, separator) = first_line(start);
        let row = rows(line, separator).into_byte_records().next().and_then(Result::ok);
        row.is_some_and(|row| {
            let slashes = |fen: &[u8]| fen.iter().filter(|&&byte| byte == b'/').count();
            Columns::of_header(&row).is_some()
                || (row.len() > 2 && slashes(&row[0]) == 0 && slashes(&row[1]) == 7)
        })
    }

    /// Reads the rows that are puzzles, and tells `report` of the others. If the input fails after
    /// some puzzles, as a partial download does, that is reported too, and they are kept.
    pub fn read_csv(input: impl Read, report: &mut dyn FnMut(BadRow)) -> io::Result<Self> {
        let mut input = BufReader::new(input);
        let (_, separator) = first_line(input.fill_buf()?);
        let (mut rows, mut row) = (rows(input, separator), ByteRecord::new());
        let (mut puzzles, mut columns) = (Self::default(), Columns::LICHESS);
        loop {
            let cause = match rows.read_byte_record(&mut row) {
                Ok(false) => return Ok(puzzles),
                Ok(true) if row.as_slice().trim_ascii().is_empty() => continue,
                Ok(true) => match (columns.read(&row), puzzles.len()) {
                    (Ok(puzzle), _) if puzzles.push(&puzzle) => continue,
                    (Ok(_), Self::MAX_LEN) => {
                        return Err(io::Error::other("there are more than 16 million puzzles"));
                    }
                    (Ok(_), _) => format!("there are more than {} moves", Self::MAX_MOVES),
                    (Err(cause), _) => match Columns::of_header(&row) {
                        Some(named) => {
                            columns = named;
                            continue;
                        }
                        None => cause,
                    },
                },
                Err(error) if puzzles.is_empty() => return Err(error.into()),
                Err(error) => {
                    report(BadRow { line: rows.position().line(), cause: error.to_string() });
                    return Ok(puzzles);
                }
            };
            report(BadRow { line: row.position().map_or(0, csv::Position::line), cause });
        }
    }
}

impl Puzzle {
    /// A name that depends on the position alone.
    pub fn id(&self) -> String {
        let digits = std::iter::successors(Some(self.item().key), |rest| Some(rest / 36));
        digits.take(9).map(|rest| char::from(ID_DIGITS[(rest % 36) as usize])).collect()
    }

    /// The fields of its row. Nobody has played it or voted on it.
    pub fn csv_row(&self, game_url: &str) -> [String; 10] {
        let (fen, moves) = (self.start.fen(), write_moves(&self.start, &self.moves));
        let [rating, deviation, zero] = [self.rating.into(), DEVIATION, 0].map(|it| it.to_string());
        let (themes, url) = (self.themes.to_string(), game_url.to_owned());
        [self.id(), fen, moves, rating, deviation, zero.clone(), zero, themes, url, String::new()]
    }
}
