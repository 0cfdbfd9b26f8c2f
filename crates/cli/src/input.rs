//! The `FILE` argument, and the reporting of its problems.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use tabiya_core::pgn::{Problem, Reader, Record, RecordKind};

#[derive(clap::Args)]
pub(crate) struct Input {
    /// A PGN, FEN or EPD file, or - for standard input
    file: PathBuf,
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
    /// Hands every record to `handle`, and reports the problems that it gives back.
    pub fn for_each(
        &self,
        mut handle: impl FnMut(&Record) -> io::Result<Vec<Problem>>,
    ) -> io::Result<Tally> {
        let mut reader = Reader::new(self.open().map_err(|error| self.unreadable(&error))?);
        let mut tally = Tally::default();
        while let Some(record) = reader.next_record().map_err(|error| self.unreadable(&error))? {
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

    fn open(&self) -> io::Result<Box<dyn Read>> {
        if self.file.as_os_str() == "-" {
            return Ok(Box::new(io::stdin().lock()));
        }
        Ok(Box::new(File::open(&self.file)?))
    }

    fn unreadable(&self, error: &io::Error) -> io::Error {
        io::Error::other(format!("cannot read {}: {error}", self.file.display()))
    }
}
