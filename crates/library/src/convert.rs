//! Turning a file of legacy text into UTF-8.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use tabiya_core::pgn::{Charset, Encoding};

use super::atomic::Replacement;
use super::file::hash;
use super::games::reader_at;
use super::{Origin, StorageError};

/// Rewrites all the legacy text of a game's file as UTF-8, so that any letter fits. The origins of
/// its games stay good.
pub fn convert_to_utf8(origin: &Origin) -> Result<(), StorageError> {
    let convert = || {
        let replacement = Replacement::begin(origin.path())?;
        let old = replacement.old_file().ok_or(io::ErrorKind::NotFound)?;
        let mut reader = reader_at(old, 0, origin.given_charset())?;
        let (mut rest, mut done) = (BufReader::new(File::open(origin.path())?), 0);
        let mut new = BufWriter::new(replacement.new_file());
        // What lies between games is taken to be like the game before.
        let mut between = origin.charset.unwrap_or(Charset::WINDOWS_1252);
        while let Some(record) = reader.next_record()? {
            let (span, is_wide) = (record.span(), record.encoding() != Encoding::EightBit);
            let its_own = |charset: &Charset| {
                hash(charset.decode(record.stored()).as_bytes()) == origin.fingerprint
            };
            // This game goes as the user saw it, whatever the guess is by now.
            let charset = Some(record.charset()).filter(|it| it.is_legacy());
            let charset = charset.map(|guess| origin.charset.filter(its_own).unwrap_or(guess));
            for (end, charset) in [(span.start, between), (span.end, charset.unwrap_or(between))] {
                let part = rest.by_ref().take(end.saturating_sub(done));
                copy_as_utf8(part, &mut new, (!is_wide).then_some(charset))?;
                done = done.max(end);
            }
            between = charset.unwrap_or(between);
        }
        copy_as_utf8(rest, &mut new, (reader.encoding() == Encoding::EightBit).then_some(between))?;
        new.into_inner()?;
        replacement.commit()
    };
    convert().map_err(StorageError::writing(origin.path()))
}

/// Copies text that is in `charset`. With `None`, it is Unicode already.
fn copy_as_utf8(
    mut from: impl BufRead,
    to: &mut impl Write,
    charset: Option<Charset>,
) -> io::Result<()> {
    let mut line = Vec::new();
    while from.read_until(b'\n', &mut line)? > 0 {
        match charset {
            Some(charset) => to.write_all(charset.decode(&line).as_bytes())?,
            None => to.write_all(&line)?,
        }
        line.clear();
    }
    Ok(())
}
