//! The options that `setoption` sets.

use std::time::Duration;

#[derive(Clone, Copy)]
pub(super) struct Options {
    pub hash_mb: usize,
    pub threads: usize,
    pub lines: usize,
    pub chess960: bool,
    pub move_overhead: Duration,
    pub own_book: bool,
    pub own_tables: bool,
    pub limit_strength: bool,
    pub elo: usize,
    pub show_wdl: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            hash_mb: 16,
            threads: 1,
            lines: 1,
            chess960: false,
            move_overhead: Duration::from_millis(30),
            own_book: false,
            own_tables: true,
            limit_strength: false,
            elo: 1500,
            show_wdl: false,
        }
    }
}

enum Field<'a> {
    Check(&'a mut bool),
    Spin { value: &'a mut usize, min: usize, max: usize },
}

impl Options {
    /// Calls `visit` with each option's name and field.
    fn each(&mut self, mut visit: impl FnMut(&str, Field)) {
        let spin = |value, min, max| Field::Spin { value, min, max };
        let mut overhead = self.move_overhead.as_millis() as usize;
        visit("Hash", spin(&mut self.hash_mb, 1, 65_536));
        visit("Threads", spin(&mut self.threads, 1, 256));
        visit("MultiPV", spin(&mut self.lines, 1, 256));
        // It only tells the interface that `go ponder` is understood.
        visit("Ponder", Field::Check(&mut false));
        visit("Move Overhead", spin(&mut overhead, 0, 10_000));
        visit("OwnBook", Field::Check(&mut self.own_book));
        visit("OwnTables", Field::Check(&mut self.own_tables));
        visit("UCI_Chess960", Field::Check(&mut self.chess960));
        visit("UCI_LimitStrength", Field::Check(&mut self.limit_strength));
        visit("UCI_Elo", spin(&mut self.elo, 400, 3000));
        visit("UCI_ShowWDL", Field::Check(&mut self.show_wdl));
        self.move_overhead = Duration::from_millis(overhead as u64);
    }

    /// The `option` lines of the greeting.
    pub fn describe() -> String {
        let mut lines = String::new();
        Options::default().each(|name, field| {
            let kind = match field {
                Field::Check(value) => format!("check default {value}"),
                Field::Spin { value, min, max } => {
                    format!("spin default {value} min {min} max {max}")
                }
            };
            lines += &format!("option name {name} type {kind}\n");
        });
        lines
    }

    /// Obeys the arguments of `setoption`, or says why not.
    pub fn set(&mut self, arguments: &[&str]) -> Result<(), String> {
        let ["name", rest @ ..] = arguments else {
            return Err("setoption needs a name and a value".to_owned());
        };
        let mut parts = rest.splitn(2, |&word| word == "value").map(|words| words.join(" "));
        let (wanted, text) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        let mut outcome = Err(format!("there is no option named {wanted}"));
        self.each(|name, field| {
            if name.eq_ignore_ascii_case(&wanted) {
                outcome = field.set(&text).map_err(|expected| format!("{name} must be {expected}"));
            }
        });
        outcome
    }
}

impl Field<'_> {
    /// The error says what the text should have been.
    fn set(self, text: &str) -> Result<(), String> {
        match self {
            Field::Check(value) => {
                *value = text.to_ascii_lowercase().parse().map_err(|_| "true or false")?;
            }
            Field::Spin { value, min, max } => {
                let number = text.parse().ok().filter(|number| (min..=max).contains(number));
                *value = number.ok_or(format!("a number from {min} to {max}"))?;
            }
        }
        Ok(())
    }
}
