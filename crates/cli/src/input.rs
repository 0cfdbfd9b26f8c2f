//! The `FILE` argument, and the reporting of its problems.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use tabiya_core::pgn::{Charset, Problem, Reader, Record, RecordKind};
use tabiya_library::unpack::Unpacked;

#[derive(clap::Args)]
pub(crate) struct Input {
    /// A PGN, FEN or EPD file, packed or not, or - for standard input
    file: PathBuf,
    /// The encoding of text that is not UTF-8, such as windows-1251 [default: a guess]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Charset>,
}

/// What a file turned out to hold.
#[derive(Default)]
pub(crate) struct Tally {
    pub games: u64,
    pub errors: u64,
    pub warnings: u64,
}

impl Tally {
    pub fn exit_code(&self) -> ExitCode {
        if self.errors == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}

impl Input {
    pub fn new(file: PathBuf, encoding: Option<Charset>) -> Self {
        Self { file, encoding }
    }

    /// Hands every record to `handle`, and reports the problems that it gives back. If the
    /// file breaks off, as a cut-off download does, that is one more error.
    pub fn for_each(
        &self,
        mut handle: impl FnMut(&Record) -> io::Result<Vec<Problem>>,
    ) -> io::Result<Tally> {
        let mut reader = self.reader()?;
        let (mut tally, mut is_empty) = (Tally::default(), true);
        // The standard's own encoding goes without saying.
        let mut named = HashSet::from([Charset::WINDOWS_1252]);
        loop {
            let record = match reader.next_record() {
                Ok(Some(record)) => record,
                Ok(None) => break,
                Err(error) if is_empty => return Err(self.unreadable(&error)),
                Err(error) => {
                    tally.errors += 1;
                    let (file, games) = (self.file.display(), tally.games);
                    _ = writeln!(
                        io::stderr(),
                        "tabiya-cli: cannot read {file} after game {games}: {error}"
                    );
                    break;
                }
            };
            is_empty = false;
            let charset = record.charset();
            if self.encoding.is_none() && charset.is_legacy() && named.insert(charset) {
                let (file, line) = (self.file.display(), record.bookmark().line());
                let note =
                    format!("the text was read as {charset}; --encoding overrules this guess");
                _ = writeln!(io::stderr(), "{file}:{line}:1: note: {note}");
            }
            tally.games += u64::from(record.kind() != RecordKind::Other);
            for problem in handle(&record)? {
                *if problem.is_error() { &mut tally.errors } else { &mut tally.warnings } += 1;
                let line = format!("{}:{problem}\n", self.file.display());
                // With nowhere to report to, the exit status still tells.
                _ = io::stderr().write_all(line.as_bytes());
            }
        }
        Ok(tally)
    }

    pub fn path(&self) -> &Path {
        &self.file
    }

    pub fn charset(&self) -> Option<Charset> {
        self.encoding
    }

    pub fn reader(&self) -> io::Result<Reader<Unpacked>> {
        let is_standard_input = self.path().as_os_str() == "-";
        let text = if is_standard_input {
            Unpacked::new(io::stdin())
        } else {
            Unpacked::open(self.path())
        };
        Ok(Reader::new(text.map_err(|error| self.unreadable(&error))?).with_charset(self.charset()))
    }

    fn unreadable(&self, error: &io::Error) -> io::Error {
        io::Error::other(format!("cannot read {}: {error}", self.file.display()))
    }
}
