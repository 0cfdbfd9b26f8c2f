//! Which character set a game's bytes are in. `chardetng` names it and `encoding_rs` decodes it.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs as rs;

use super::Encoding;

/// Each with its name and the writing that it serves. Stored bookmarks hold places in this list, so
/// it grows only at its end.
const ALL: [(&rs::Encoding, &str, &str); 29] = [
    (&rs::UTF_8_INIT, "UTF-8", "Unicode"),
    (&rs::UTF_16LE_INIT, "UTF-16LE", "Unicode"),
    (&rs::UTF_16BE_INIT, "UTF-16BE", "Unicode"),
    (&rs::WINDOWS_1252_INIT, "Windows-1252", "Western European"),
    (&rs::ISO_8859_15_INIT, "ISO-8859-15", "Western European"),
    (&rs::MACINTOSH_INIT, "Macintosh", "Western European"),
    (&rs::WINDOWS_1250_INIT, "Windows-1250", "Central European"),
    (&rs::ISO_8859_2_INIT, "ISO-8859-2", "Central European"),
    (&rs::WINDOWS_1257_INIT, "Windows-1257", "Baltic"),
    (&rs::ISO_8859_13_INIT, "ISO-8859-13", "Baltic"),
    (&rs::ISO_8859_4_INIT, "ISO-8859-4", "Baltic"),
    (&rs::WINDOWS_1254_INIT, "Windows-1254", "Turkish"),
    (&rs::WINDOWS_1258_INIT, "Windows-1258", "Vietnamese"),
    (&rs::WINDOWS_1251_INIT, "Windows-1251", "Cyrillic"),
    (&rs::KOI8_U_INIT, "KOI8-U", "Cyrillic"),
    (&rs::IBM866_INIT, "IBM866", "Cyrillic"),
    (&rs::ISO_8859_5_INIT, "ISO-8859-5", "Cyrillic"),
    (&rs::WINDOWS_1253_INIT, "Windows-1253", "Greek"),
    (&rs::ISO_8859_7_INIT, "ISO-8859-7", "Greek"),
    (&rs::WINDOWS_1255_INIT, "Windows-1255", "Hebrew"),
    (&rs::ISO_8859_8_INIT, "ISO-8859-8", "Hebrew"),
    (&rs::WINDOWS_1256_INIT, "Windows-1256", "Arabic"),
    (&rs::ISO_8859_6_INIT, "ISO-8859-6", "Arabic"),
    (&rs::WINDOWS_874_INIT, "Windows-874", "Thai"),
    (&rs::GBK_INIT, "GBK", "Chinese"),
    (&rs::BIG5_INIT, "Big5", "Chinese"),
    (&rs::SHIFT_JIS_INIT, "Shift_JIS", "Japanese"),
    (&rs::EUC_JP_INIT, "EUC-JP", "Japanese"),
    (&rs::EUC_KR_INIT, "EUC-KR", "Korean"),
];

/// A character set, such as UTF-8 or Windows-1251. It parses from any of its usual labels.
///
/// ```
/// use tabiya_core::pgn::{Charset, Reader};
///
/// let cyrillic: Charset = "cp1251".parse()?;
/// let mut reader = Reader::new(&b"[White \"\xD2\xE0\xEB\xFC\"] *"[..]).with_charset(Some(cyrillic));
/// let record = reader.next_record()?.unwrap();
/// assert_eq!(record.text(), "[White \"Таль\"] *");
/// assert_eq!(record.charset().to_string(), "Windows-1251");
/// assert_eq!(cyrillic.encode("Réti"), Err('é'));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Charset(pub(super) u8);

/// A label that names no [`Charset`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("“{0}” is not a known encoding, such as utf-8, windows-1250 or windows-1251")]
pub struct UnknownCharset(String);

impl Charset {
    /// What new files are written in.
    pub const UTF_8: Self = Self(0);
    /// The code page of Western Europe, which holds the PGN standard's Latin-1.
    pub const WINDOWS_1252: Self = Self(3);

    /// All that can be read, grouped by [`script`](Self::script).
    pub fn all() -> impl Iterator<Item = Self> {
        (0..ALL.len() as u8).map(Self)
    }

    /// The writing that it serves, such as `Cyrillic`.
    pub fn script(self) -> &'static str {
        ALL[usize::from(self.0)].2
    }

    /// Whether it is older than Unicode, and so lacks most letters.
    pub fn is_legacy(self) -> bool {
        self.0 >= Self::WINDOWS_1252.0
    }

    /// The bytes of `text`, or its first letter that this character set lacks.
    pub fn encode(self, text: &str) -> Result<Cow<'_, [u8]>, char> {
        if !self.is_legacy() {
            return Ok(self.encoding().encode(text));
        }
        let (bytes, _, lacks_some) = self.codec().encode(text);
        let lacks = |letter: &char| self.codec().encode(letter.encode_utf8(&mut [0; 4])).2;
        lacks_some.then(|| text.chars().find(lacks)).flatten().map_or(Ok(bytes), Err)
    }

    /// The text of `bytes`. A line that is UTF-8 stays so: programs add such lines to older files.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        let decode = |bytes| self.codec().decode_without_bom_handling(bytes).0;
        if !self.is_legacy() {
            return decode(bytes);
        }
        let lines = bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
        lines
            .map(|line| str::from_utf8(line).map_or_else(|_| decode(line), Cow::from))
            .collect::<String>()
            .into()
    }

    /// The form of Unicode that goes with `encoding`.
    pub fn unicode(encoding: Encoding) -> Self {
        match encoding {
            Encoding::EightBit => Self::UTF_8,
            Encoding::Utf16Le => Self(1),
            Encoding::Utf16Be => Self(2),
        }
    }

    pub(super) fn encoding(self) -> Encoding {
        match self.0 {
            1 => Encoding::Utf16Le,
            2 => Encoding::Utf16Be,
            _ => Encoding::EightBit,
        }
    }

    fn codec(self) -> &'static rs::Encoding {
        ALL[usize::from(self.0)].0
    }

    fn of(codec: &rs::Encoding) -> Option<Self> {
        // KOI8-U has every letter of KOI8-R, in the same place.
        let codec = if codec == rs::KOI8_R { rs::KOI8_U } else { codec };
        Self::all().find(|charset| charset.codec() == codec)
    }

    fn is_latin(self) -> bool {
        let western = Self::WINDOWS_1252.0;
        (western..western + 10).contains(&self.0)
    }

    /// Judges by the first `words` words that are not UTF-8: the rest tell nothing, and cost time.
    fn guess(text: &[u8], words: usize, country: Option<&[u8]>) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        let legacy = text.split(u8::is_ascii_whitespace).filter(|it| str::from_utf8(it).is_err());
        for word in legacy.take(words) {
            detector.feed(&word[..word.len().min(256)], false);
            detector.feed(b" ", false);
        }
        Self::of(detector.guess(country, Utf8Detection::Deny)).unwrap_or(Self::WINDOWS_1252)
    }
}

impl FromStr for Charset {
    type Err = UnknownCharset;

    fn from_str(label: &str) -> Result<Self, Self::Err> {
        let codec = rs::Encoding::for_label(label.as_bytes());
        codec.and_then(Self::of).ok_or_else(|| UnknownCharset(label.to_owned()))
    }
}

impl fmt::Display for Charset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(ALL[usize::from(self.0)].1)
    }
}

impl fmt::Debug for Charset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// What is known of the character set of a stream's games that are not UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Legacy {
    NoneSeen,
    Guessed(Charset),
    Given(Charset),
}

impl Legacy {
    /// The character set of a `game` that is not UTF-8. `onward` is that game and what follows it.
    ///
    /// A game's few accents cannot tell one Latin code page from another, so the file decides that.
    /// A game in another alphabet speaks for itself.
    #[cold]
    pub fn of_game(&mut self, game: &[u8], onward: &[u8]) -> Charset {
        let file = match *self {
            Self::Given(given) if given.encoding() == Encoding::EightBit => return given,
            Self::Guessed(guessed) => guessed,
            Self::NoneSeen | Self::Given(_) => Charset::guess(onward, 500, None),
        };
        *self = Self::Guessed(file);
        // A country makes the detector ask for more evidence of a foreign alphabet.
        let own = Charset::guess(game, 12, file.is_latin().then_some(b"fr"));
        if own.is_latin() == file.is_latin() { file } else { own }
    }
}
