//! The files of games in a zip archive, one after another.

use std::io::{self, BufReader, ErrorKind, Read, Seek, Write};

use zip::read::read_zipfile_from_stream_with_options;
use zip::result::ZipError;
use zip::{ZipArchive, ZipReadOptions};

use super::CHUNK;
use super::watch::refusal;

/// A zip's list of contents is at its end, so a stream goes through a temporary file.
pub(super) fn unpack_stream(mut input: impl Read, out: &mut dyn Write) -> io::Result<()> {
    let mut file = tempfile::tempfile()?;
    let copied = io::copy(&mut input, &mut file);
    let unpacked = unpack(file, out);
    copied.and(unpacked)
}

pub(super) fn unpack(input: impl Read + Seek, out: &mut dyn Write) -> io::Result<()> {
    let mut input = BufReader::with_capacity(CHUNK, input);
    let mut out = Joined { out, last: None };
    let Ok(mut archive) = ZipArchive::new(&mut input) else {
        input.rewind()?;
        return salvage(input, &mut out);
    };
    for index in 0..archive.len() {
        if holds_games(archive.by_index_data(index).map_err(explain)?.name_raw()) {
            out.add(archive.by_index(index).map_err(explain)?)?;
        }
    }
    out.last.map(drop).ok_or_else(|| refusal("the zip archive holds no PGN, FEN or EPD file"))
}

/// Reads from the front an archive that has lost its end. It never succeeds.
fn salvage(mut input: impl Read, out: &mut Joined) -> io::Result<()> {
    // An entry that does not give its size in front is read until its data ends, and is the last.
    let options = || ZipReadOptions::new().override_compressed_size(u64::MAX);
    while let Some(entry) =
        read_zipfile_from_stream_with_options(&mut input, options()).map_err(explain)?
    {
        if holds_games(entry.name_raw()) {
            out.add(entry)?;
        }
    }
    Err(ErrorKind::UnexpectedEof.into())
}

/// Not a read-me, nor the hidden twin that macOS adds to each file. `-` was standard input.
fn holds_games(path: &[u8]) -> bool {
    let name =
        path.rsplit(|byte| b"/\\".contains(byte)).next().unwrap_or(path).to_ascii_lowercase();
    let is_chess = [b".pgn", b".fen", b".epd", b".csv"].iter().any(|end| name.ends_with(*end));
    (is_chess && !name.starts_with(b"._")) || name == b"-"
}

fn explain(error: ZipError) -> io::Error {
    match error {
        ZipError::Io(error) => error,
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            refusal("the zip archive has a password: unpack it first")
        }
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            refusal("the zip archive is packed in an unusual way: unpack it first")
        }
        other => io::Error::other(other),
    }
}

/// Files in a row, each starting on a line of its own.
struct Joined<'a> {
    out: &'a mut dyn Write,
    /// The last byte that was written, or a line break if only empty files came.
    last: Option<u8>,
}

impl Joined<'_> {
    fn add(&mut self, mut file: impl Read) -> io::Result<()> {
        // A zero ends a character of UTF-16, which has no place for a single byte.
        if !matches!(self.last.replace(b'\n'), None | Some(b'\n' | 0)) {
            self.out.write_all(b"\n\n")?;
        }
        io::copy(&mut file, self).map(drop)
    }
}

impl Write for Joined<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.last = bytes.last().copied().or(self.last);
        self.out.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
