//! Players' names, matched as people and databases write them.

const TITLES: [&str; 10] = ["gm", "im", "fm", "cm", "nm", "wgm", "wim", "wfm", "wcm", "dr"];

/// Databases shorten a given name to at most this many letters.
const LONGEST_ABBREVIATION: usize = 3;

/// More words than any name has. It bounds the ways to read one.
const MOST_WORDS: usize = 8;

/// A name to look for. Letter case, accents, hyphens, titles and the order of the parts do not
/// matter, and a given name may be an initial or left out of the search. The surname must be whole.
///
/// ```
/// use tabiya_library::PlayerName;
///
/// assert!(PlayerName::new("Magnus Carlsen").matches("Carlsen,M"));
/// assert!(!PlayerName::new("So,W").matches("Watson, William"));
/// ```
#[derive(Clone, Debug)]
pub struct PlayerName {
    readings: Vec<Reading>,
    words: Vec<String>,
}

/// One way to divide a name. Without a comma, the surname may come first or last.
#[derive(Clone, Debug)]
struct Reading {
    /// Its words run together.
    surname: String,
    given: Vec<String>,
}

impl PlayerName {
    pub fn new(text: &str) -> PlayerName {
        PlayerName { readings: readings(text), words: words(&plain(text)) }
    }

    /// Whether `name`, as a tag has it, may be this player.
    pub fn matches(&self, name: &str) -> bool {
        // Nearly every name of a database fails on its letters alone, which is far quicker to see.
        if name.is_ascii() && !self.readings.iter().any(|it| has_letters(name, &it.surname)) {
            return false;
        }
        readings(name).iter().any(|theirs| self.readings.iter().any(|ours| ours.covers(theirs)))
    }

    /// Whether each word of this name starts a word of `name`: what someone typing may be after.
    pub fn begins(&self, name: &str) -> bool {
        if name.is_ascii() && !self.words.iter().all(|word| has_letters(name, word)) {
            return false;
        }
        let mut theirs = words(&plain(name));
        self.words.iter().all(|ours| {
            let found = theirs.iter().position(|word| word.starts_with(ours));
            found.map(|index| theirs.remove(index)).is_some()
        })
    }
}

impl Reading {
    fn new(surname: &[&str], given: &[&str]) -> Reading {
        Reading { surname: words(&surname.join(" ")).concat(), given: words(&given.join(" ")) }
    }

    fn covers(&self, other: &Reading) -> bool {
        let is_alike = || match (&self.given[..], &other.given[..]) {
            ([], _) => true,
            (_, []) => false,
            (ours, theirs) => {
                ours.iter().zip(theirs).all(|(a, b)| is_same_given_name(a, b))
                    || ours.concat() == theirs.concat()
            }
        };
        self.surname == other.surname && is_alike()
    }
}

/// Lower-case ASCII, so that "muller" finds Müller and sorts beside him.
pub(crate) fn plain(text: &str) -> String {
    deunicode::deunicode_with_tofu_cow(text, "?").to_ascii_lowercase()
}

fn readings(text: &str) -> Vec<Reading> {
    let mut readings = divide(&plain(text));
    if text.contains(['ä', 'ö', 'ü', 'Ä', 'Ö', 'Ü']) {
        let spelled_out =
            text.to_lowercase().replace('ä', "ae").replace('ö', "oe").replace('ü', "ue");
        readings.extend(divide(&plain(&spelled_out)));
    }
    readings.retain(|it| !it.surname.is_empty());
    readings
}

fn divide(name: &str) -> Vec<Reading> {
    if let Some((surname, given)) = name.split_once(',') {
        return vec![Reading::new(&parts(surname), &[given])];
    }
    let parts = parts(name);
    let splits = (1..parts.len()).map(|at| parts.split_at(at));
    let divided =
        splits.flat_map(|(first, last)| [Reading::new(first, last), Reading::new(last, first)]);
    // An initial is no surname.
    divided.filter(|it| it.surname.len() > 1).chain([Reading::new(&parts, &[])]).collect()
}

/// What blanks and dots divide, less a leading title.
fn parts(name: &str) -> Vec<&str> {
    let parts = name.split(|c: char| c.is_whitespace() || c == '.').filter(|it| !it.is_empty());
    let mut parts: Vec<_> = parts.take(MOST_WORDS).collect();
    if parts.len() > 1 && TITLES.contains(&parts[0]) {
        parts.remove(0);
    }
    parts
}

fn words(name: &str) -> Vec<String> {
    let is_part = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '\'' | '`');
    let words = name.split(|c| !is_part(c)).map(|word| word.replace(['\'', '`'], ""));
    words.filter(|word| !word.is_empty()).take(MOST_WORDS).collect()
}

/// The same but for doubled letters, as in Gary and Garry, or one is short for the other.
fn is_same_given_name(a: &str, b: &str) -> bool {
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    let undoubled = |word: &str| {
        let mut letters = word.as_bytes().to_vec();
        letters.dedup();
        letters
    };
    if !long.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return a == b;
    }
    (short.len() <= LONGEST_ABBREVIATION && long.starts_with(short)) || undoubled(a) == undoubled(b)
}

/// Whether the lower-case `letters` occur in `name` in their order.
fn has_letters(name: &str, letters: &str) -> bool {
    let mut name = name.bytes();
    letters.bytes().all(|letter| name.any(|byte| byte.to_ascii_lowercase() == letter))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_match_as_people_write_them() {
        let cases: [(&str, &[&str], &[&str]); 12] = [
            (
                "Carlsen, Magnus",
                &["Carlsen,M", "CARLSEN, M.", "Magnus Carlsen", "GM Carlsen Magnus", "M.Carlsen"],
                &["Carlsen,H", "Carlsen", "Carlsson, Magnus", "Carlsen, Martin", "?", ""],
            ),
            ("So,W", &["So,Wesley", "Wesley So"], &["Watson,W", "Sokolov,W", "So,A"]),
            ("so", &["So,W", "So"], &["Watson, John", "Sosonko,G"]),
            ("Ding Liren", &["Ding,L", "Liren Ding", "Ding, Li Ren"], &["Ding Yixin", "Dinger,L"]),
            ("Maxime Vachier-Lagrave", &["Vachier Lagrave,M"], &["Vachier,M"]),
            ("Garry Kasparov", &["Kasparov, Gary", "Kasparov,G"], &["Kasparov,Georgy"]),
            ("Müller", &["Muller,K", "Mueller, Karsten", "MÜLLER"], &["Miller,K"]),
            ("Huebner, R", &["Hübner, Robert"], &["Hübner, Anna"]),
            ("o'kelly", &["O’Kelly, Alberic", "OKelly,A"], &["Kelly,B"]),
            ("Карпов", &["Карпов, Анатолий", "Karpov,A"], &["Каспаров, Гарри"]),
            ("playera", &["PlayerA"], &["PlayerA2", "PlayerA_x", "xPlayerA"]),
            ("Level 1", &["level 1"], &["Level 10", "Level 11"]),
        ];
        for (wanted, same, others) in cases {
            let wanted = PlayerName::new(wanted);
            same.iter().for_each(|it| assert!(wanted.matches(it), "{wanted:?} misses {it}"));
            others.iter().for_each(|it| assert!(!wanted.matches(it), "{wanted:?} finds {it}"));
        }
    }

    #[test]
    fn typing_finds_the_starts_of_words() {
        assert!(PlayerName::new("f caru").begins("Caruana,Fabiano"));
        assert!(!PlayerName::new("ruana").begins("Caruana,Fabiano"));
    }
}
