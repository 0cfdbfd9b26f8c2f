//! The thread that keeps one file's index up to date.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use tabiya_ai::Stop;
use tabiya_core::pgn::Charset;
use tabiya_library::StorageError;
use tabiya_library::index::{Index, Options};

use crate::model::Action;
use crate::model::library::{LibraryAction, Progress};
use crate::services::Mailbox;

const BETWEEN_REPORTS: Duration = Duration::from_millis(200);

pub struct Indexer {
    pub charset: Option<Charset>,
    requests: Sender<Stop>,
    stop: Stop,
}

impl Indexer {
    pub fn start(path: &Path, options: Options, mailbox: &Mailbox) -> Indexer {
        let (requests, requested) = mpsc::channel();
        let (path, charset) = (path.to_owned(), options.charset);
        mailbox.spawn(move |mailbox| {
            let post = |index, progress| {
                mailbox.post(Action::Library(LibraryAction::Indexed(
                    path.clone(),
                    index,
                    progress,
                )));
            };
            let mut index = None;
            while let Ok(stop) = requested.recv() {
                let stop = requested.try_iter().last().unwrap_or(stop);
                index = read(&path, &options, index.as_deref(), &stop, post);
            }
        });
        Indexer { charset, requests, stop: Stop::default() }
    }

    /// A reading that is under way goes on, and another follows it.
    pub fn refresh(&mut self) {
        if self.stop.is_stopped() {
            self.stop = Stop::default();
        }
        _ = self.requests.send(self.stop.clone());
    }

    pub fn stop(&self) {
        self.stop.stop();
    }
}

impl Drop for Indexer {
    fn drop(&mut self) {
        self.stop();
    }
}

fn read(
    path: &Path,
    options: &Options,
    earlier: Option<&Index>,
    stop: &Stop,
    post: impl Fn(Option<Arc<Index>>, Progress),
) -> Option<Arc<Index>> {
    let (mut reported, mut listed) = (Instant::now(), earlier.map_or(0, Index::len));
    let report = &mut |index: &Index, share| {
        // The first games show at once, and a list does not shrink while its file is read again.
        let has_grown = index.len() > listed;
        if (has_grown && listed == 0) || reported.elapsed() > BETWEEN_REPORTS {
            post(has_grown.then(|| Arc::new(index.clone())), Progress::Reading(share));
            (reported, listed) = (Instant::now(), listed.max(index.len()));
        }
    };
    let outcome = match earlier {
        Some(index) => index.refreshed(stop, report),
        None => Index::open_with(path, options, stop, report),
    };
    let progress = match &outcome {
        Ok(index) if stop.is_stopped() && !index.is_complete() => Progress::Stopped,
        Ok(_) => Progress::Complete,
        Err(StorageError::Read { cause, .. }) if cause.kind() == ErrorKind::NotFound => {
            Progress::Missing
        }
        Err(error) => Progress::Failed(error.to_string()),
    };
    let index = outcome.ok().map(Arc::new);
    post(index.clone(), progress);
    index
}
