//! News and errors, shown without blocking the board.

use std::time::Duration;

use super::document::BoardId;
use super::message::{Message, Severity, Topic};

const NEWS_LASTS: Duration = Duration::from_secs(5);
const MOST_SHOWN: usize = 3;
const MOST_HELD: usize = 50;

#[derive(Default)]
pub struct Notices {
    /// With the time at which it goes.
    news: Option<(Message, Duration)>,
    problems: Vec<Message>,
}

impl Notices {
    pub fn news(&self) -> Option<&Message> {
        self.news.as_ref().map(|(message, _)| message)
    }

    /// The latest warnings and errors that belong beside `board`, the newest first.
    pub fn problems(&self, board: Option<BoardId>) -> impl Iterator<Item = &Message> {
        let belongs = move |it: &&Message| it.board().is_none_or(|own| Some(own) == board);
        self.problems.iter().rev().filter(belongs).take(MOST_SHOWN)
    }

    pub(super) fn add(&mut self, message: Message, now: Duration) {
        if message.severity() == Severity::News {
            self.news = Some((message, now + NEWS_LASTS));
            return;
        }
        self.dismiss(&message);
        message.topic().into_iter().for_each(|topic| self.resolve(topic));
        if self.problems.len() == MOST_HELD {
            self.problems.remove(0);
        }
        self.problems.push(message);
    }

    pub(super) fn resolve(&mut self, topic: Topic) {
        self.problems.retain(|message| message.topic() != Some(topic));
    }

    pub(super) fn dismiss(&mut self, message: &Message) {
        self.problems.retain(|other| other != message);
    }

    pub(super) fn expire(&mut self, now: Duration) {
        self.news.take_if(|(_, until)| *until <= now);
    }

    pub(super) fn next_expiry(&self) -> Option<Duration> {
        self.news.as_ref().map(|&(_, until)| until)
    }
}
