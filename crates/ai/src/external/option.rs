//! The settings that an engine offers.

pub(super) const CHESS960: &str = "UCI_Chess960";
pub(super) const LINES: &str = "MultiPV";
pub(super) const OWN_BOOK: &str = "OwnBook";
pub(super) const PONDER: &str = "Ponder";

/// One setting of an [`External`](super::External) engine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EngineOption {
    /// The engine's name for it. Case does not matter.
    pub name: String,
    /// The values that it takes.
    pub kind: OptionKind,
}

/// The five types of option in UCI.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionKind {
    /// `true` or `false`.
    Check { default: bool },
    /// A whole number from `min` to `max`.
    Spin { default: i64, min: i64, max: i64 },
    /// One of a list of texts.
    Combo { default: String, choices: Vec<String> },
    /// One line of text, often a path.
    Text { default: String },
    /// An action, with no value.
    Button,
}

impl EngineOption {
    /// Reads an `option name ... type ...` line.
    pub(super) fn parse(line: &str) -> Option<Self> {
        let words: Vec<_> = line.split_whitespace().collect();
        let words = words.strip_prefix(&["option", "name"])?;
        let (name, [_, kind, fields @ ..]) =
            words.split_at(words.iter().rposition(|&word| word == "type").filter(|&at| at > 0)?)
        else {
            return None;
        };
        Some(Self { name: name.join(" "), kind: OptionKind::parse(kind, fields)? })
    }

    pub(super) fn is_named(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// The option as it stands once the engine has started, unless it is not the user's to set.
    pub(super) fn for_user(&self) -> Option<Self> {
        if [CHESS960, LINES, PONDER].iter().any(|name| self.is_named(name)) {
            None
        } else if self.is_named(OWN_BOOK) {
            Some(Self { name: self.name.clone(), kind: OptionKind::Check { default: false } })
        } else {
            Some(self.clone())
        }
    }
}

impl OptionKind {
    fn parse(kind: &str, fields: &[&str]) -> Option<Self> {
        let is_key = |word: &&str| match kind {
            "string" => *word == "default",
            _ => matches!(*word, "default" | "min" | "max" | "var"),
        };
        let values = |key| {
            let fields = fields.chunk_by(|_, next| !is_key(next));
            fields.filter(move |field| field[0] == key).map(|field| field[1..].join(" "))
        };
        let number = |key| values(key).next()?.parse::<i64>().ok();
        let default = values("default").find(|text| text != "<empty>").unwrap_or_default();
        Some(match kind {
            "check" => Self::Check { default: default.eq_ignore_ascii_case("true") },
            "spin" => {
                let (min, max) = (number("min")?, number("max")?);
                let default = (min <= max).then_some(number("default")?)?.clamp(min, max);
                Self::Spin { default, min, max }
            }
            "combo" => Self::Combo { default, choices: values("var").collect() },
            "string" => Self::Text { default },
            "button" => Self::Button,
            _ => return None,
        })
    }

    /// The value as it is sent (none for a button), or else a description of what would fit.
    pub(super) fn accept(&self, value: &str) -> Result<Option<String>, String> {
        let value = value.trim();
        let accepted = match self {
            Self::Button => return Ok(None),
            Self::Check { .. } => {
                let value = value.to_ascii_lowercase();
                value.parse::<bool>().map(|_| value).map_err(|_| "true or false".to_owned())
            }
            Self::Spin { min, max, .. } => match value.parse::<i64>() {
                Ok(number) if (*min..=*max).contains(&number) => Ok(number.to_string()),
                _ => Err(format!("a whole number from {min} to {max}")),
            },
            Self::Combo { choices, .. } => {
                let choice = choices.iter().find(|choice| choice.eq_ignore_ascii_case(value));
                choice.cloned().ok_or_else(|| format!("one of {}", choices.join(", ")))
            }
            // A line break would start a command of its own.
            Self::Text { .. } if value.contains(char::is_control) => Err("a single line".into()),
            Self::Text { .. } => Ok(value.to_owned()),
        };
        accepted.map(Some)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kind(description: &str) -> Option<OptionKind> {
        let option = EngineOption::parse(&format!("option name Two Words type {description}"))?;
        assert_eq!(option.name, "Two Words");
        Some(option.kind)
    }

    #[test]
    fn reads_each_type() {
        assert_eq!(kind("check default true"), Some(OptionKind::Check { default: true }));
        assert_eq!(
            kind("spin default 9 min -1 max 5"),
            Some(OptionKind::Spin { default: 5, min: -1, max: 5 })
        );
        assert_eq!(
            kind("combo default Very Solid var Very Solid var Wild"),
            Some(OptionKind::Combo {
                default: "Very Solid".into(),
                choices: vec!["Very Solid".into(), "Wild".into()]
            })
        );
        assert_eq!(kind("string default <empty>"), Some(OptionKind::Text { default: "".into() }));
        assert_eq!(
            kind("string default a max"),
            Some(OptionKind::Text { default: "a max".into() })
        );
        assert_eq!(kind("button"), Some(OptionKind::Button));
    }

    #[test]
    fn leaves_out_what_makes_no_sense() {
        for description in ["", "dial", "spin default 1", "spin default 1 min 2 max 0"] {
            assert_eq!(kind(description), None, "{description}");
        }
        assert_eq!(EngineOption::parse("option name type button"), None);
    }

    #[test]
    fn checks_values() {
        let spin = OptionKind::Spin { default: 1, min: 1, max: 4 };
        assert_eq!(spin.accept(" 4 "), Ok(Some("4".into())));
        assert_eq!(spin.accept("5"), Err("a whole number from 1 to 4".into()));
        let text = OptionKind::Text { default: String::new() };
        assert_eq!(text.accept("book.bin\nquit"), Err("a single line".into()));
    }
}
