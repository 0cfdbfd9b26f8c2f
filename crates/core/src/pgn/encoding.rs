//! The character encodings that PGN comes in.

use std::borrow::Cow;

/// How the characters of a record are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// UTF-8 or, for a record that is not valid UTF-8, a legacy [`Charset`](super::Charset).
    EightBit,
    /// UTF-16, low byte first.
    Utf16Le,
    /// UTF-16, high byte first.
    Utf16Be,
}

impl Encoding {
    /// The bytes that put `text` among others in this encoding. Eight-bit text is written as UTF-8.
    pub fn encode(self, text: &str) -> Cow<'_, [u8]> {
        match self {
            Self::EightBit => text.as_bytes().into(),
            Self::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }

    /// How many bytes of the file became `text`, which is UTF-8 if the file is UTF-16.
    pub(super) fn stored_len(self, text: &[u8]) -> u64 {
        let bytes_of_character_started = |byte: &u8| match byte {
            0x80..0xC0 => 0,
            0xF0.. => 4,
            _ => 2,
        };
        match self {
            Self::EightBit => text.len() as u64,
            Self::Utf16Le | Self::Utf16Be => text.iter().map(bytes_of_character_started).sum(),
        }
    }
}

/// What a file that starts with `bytes` is, if it is not text.
pub(super) fn binary_kind(bytes: &[u8]) -> Option<&'static str> {
    const SIGNATURES: [(&[u8], &str); 9] = [
        (b"PK\x03\x04", "a zip archive, not text: unpack it first"),
        (b"\x1F\x8B", "a gzip archive, not text: unpack it first"),
        (b"\xFD7zXZ", "an xz archive, not text: unpack it first"),
        (b"\x28\xB5\x2F\xFD", "a zstd archive, not text: unpack it first"),
        (b"BZh9", "a bzip2 archive, not text: unpack it first"),
        (b"7z\xBC\xAF", "a 7z archive, not text: unpack it first"),
        (b"Scid.si", "a Scid database, not text: export it as PGN first"),
        (b"%PDF-", "a PDF document, not PGN or FEN"),
        (b"{\\rtf", "an RTF document, not PGN or FEN: save it as plain text first"),
    ];
    let head = &bytes[..bytes.len().min(1024)];
    let known = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature));
    let is_control = |byte: &&u8| matches!(byte, 0..=8 | 14..=25 | 28..=31);
    // A crash can leave zeros in a PGN file, whose other games are still good.
    let is_binary = head.iter().filter(is_control).count() * 50 > head.len()
        && memchr::memmem::find(head, b"[Event \"").is_none();
    known.map(|&(_, kind)| kind).or(is_binary.then_some("binary data, not text"))
}
