//! News and errors, shown without blocking the board.

use std::time::Duration;

const NEWS_LASTS: Duration = Duration::from_secs(5);
const MOST_SHOWN: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Goes by itself.
    News {
        until: Duration,
    },
    /// A flaw in what was read. Stays until dismissed, or until another game is on the board.
    Flaw,
    /// Stays until dismissed, as does an error.
    Warning,
    Error,
}

#[derive(Default)]
pub struct Notices {
    shown: Vec<Notice>,
    now: Duration,
}

impl Notices {
    pub fn shown(&self) -> &[Notice] {
        &self.shown
    }

    pub fn news(&mut self, text: impl Into<String>) {
        self.shown.retain(|notice| !matches!(notice.kind, Kind::News { .. }));
        self.add(text.into(), Kind::News { until: self.now + NEWS_LASTS });
    }

    pub fn flaw(&mut self, text: impl Into<String>) {
        self.add(text.into(), Kind::Flaw);
    }

    pub fn forget_flaws(&mut self) {
        self.shown.retain(|notice| notice.kind != Kind::Flaw);
    }

    pub fn warning(&mut self, text: impl Into<String>) {
        self.add(text.into(), Kind::Warning);
    }

    pub fn error(&mut self, text: impl Into<String>) {
        self.add(text.into(), Kind::Error);
    }

    fn add(&mut self, text: String, kind: Kind) {
        self.dismiss(&text);
        if self.shown.len() == MOST_SHOWN {
            self.shown.remove(0);
        }
        self.shown.push(Notice { text, kind });
    }

    pub fn dismiss(&mut self, text: &str) {
        self.shown.retain(|notice| notice.text != text);
    }

    pub fn advance(&mut self, now: Duration) {
        self.now = now;
        self.shown.retain(|notice| !matches!(notice.kind, Kind::News { until } if until <= now));
    }

    pub fn next_expiry(&self) -> Option<Duration> {
        self.shown.iter().find_map(|notice| match notice.kind {
            Kind::News { until } => Some(until),
            Kind::Flaw | Kind::Warning | Kind::Error => None,
        })
    }
}
