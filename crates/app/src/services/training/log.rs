//! The file of training's history, which is only ever appended to.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use tabiya_library::StorageError;
use tabiya_study::history::{Event, History};
use tabiya_study::schedule::Day;

use super::Post;
use crate::model::Action;
use crate::model::message::Message;
use crate::model::training::TrainingMessage;
use crate::services::home::create_folder;

pub struct Log {
    path: PathBuf,
    /// The lines that could not be written yet.
    waiting: String,
    /// How many lines could not be read the last time.
    damaged: usize,
}

impl Log {
    pub fn new(path: PathBuf) -> Log {
        Log { path, waiting: String::new(), damaged: 0 }
    }

    /// The history in the file, with what has yet to get there.
    pub fn read(&mut self, post: Post) -> History {
        let mut bytes = self.read_file().unwrap_or_else(|cause| {
            let error = StorageError::Read { path: self.path.clone(), cause };
            post(Action::Tell(Message::Warning(error.to_string())));
            Vec::new()
        });
        bytes.push(b'\n');
        bytes.extend(self.waiting.as_bytes());
        let (history, damaged) = History::read(&bytes);
        if std::mem::replace(&mut self.damaged, damaged.len()) < damaged.len() {
            post(Action::from(TrainingMessage::DamagedLog(self.path.clone(), damaged)));
        }
        history
    }

    fn read_file(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match File::open(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            file => {
                let mut file = file?;
                _ = file.lock_shared();
                file.read_to_end(&mut bytes)?;
            }
        }
        Ok(bytes)
    }

    pub fn append(&mut self, day: Day, events: &[Event]) -> Result<(), StorageError> {
        for event in events {
            let line = event.to_line(day).map_err(|error| self.unwritable(error.into()))?;
            self.waiting += &(line + "\n");
        }
        self.flush()
    }

    pub fn flush(&mut self) -> Result<(), StorageError> {
        if !self.waiting.is_empty() {
            self.path.parent().map_or(Ok(()), create_folder)?;
            self.write().map_err(|cause| self.unwritable(cause))?;
            self.waiting.clear();
        }
        Ok(())
    }

    fn write(&self) -> io::Result<()> {
        let mut file = File::options().read(true).append(true).create(true).open(&self.path)?;
        // Some network drives have no locks. An append is whole there too, as a rule.
        _ = file.lock();
        let mut last = [b'\n'];
        if file.metadata()?.len() > 0 {
            file.seek(SeekFrom::End(-1))?;
            file.read_exact(&mut last)?;
        }
        // A line that was cut off must not take the next with it.
        let start = if last == [b'\n'] { "" } else { "\n" };
        file.write_all([start, &self.waiting].concat().as_bytes())?;
        file.sync_data()
    }

    fn unwritable(&self, cause: io::Error) -> StorageError {
        StorageError::Write { path: self.path.clone(), cause }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::fs;

    use tabiya_study::schedule::{Grade, Item, Kind};

    use super::*;

    fn review(key: u64) -> [Event; 1] {
        [Event::Review { item: Item { kind: Kind::Repertoire, key }, grade: Grade::Right }]
    }

    /// How many items the log has, and how many warnings it gives.
    fn counts(log: &mut Log) -> (usize, usize) {
        let warnings = Cell::new(0);
        let history = log.read(&|_| warnings.set(warnings.get() + 1));
        (history.schedule().cards().count(), warnings.get())
    }

    #[test]
    fn two_writers_after_a_kill_lose_only_the_torn_line() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("training.jsonl");
        fs::write(&path, &review(999)[0].to_line(Day(1)).unwrap()[..30]).unwrap();
        std::thread::scope(|scope| {
            for keys in [0..20, 20..40] {
                let mut log = Log::new(path.clone());
                scope.spawn(move || keys.for_each(|key| log.append(Day(1), &review(key)).unwrap()));
            }
        });
        let mut log = Log::new(path);
        assert_eq!([counts(&mut log), counts(&mut log)], [(40, 1), (40, 0)]);
    }

    #[test]
    fn what_cannot_be_written_waits() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("training.jsonl");
        fs::create_dir(&path).unwrap();
        let mut log = Log::new(path.clone());
        assert!(log.append(Day(1), &review(1)).is_err());
        assert_eq!(counts(&mut log), (1, 1));
        fs::remove_dir(&path).unwrap();
        log.append(Day(1), &review(2)).unwrap();
        assert_eq!(counts(&mut Log::new(path)), (2, 0));
    }
}
