use std::fs;
use std::io::{self, Cursor, Read, Write};

use flate2::write::GzEncoder;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use tabiya_core::pgn::Reader;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Compression, Unpacked};
use crate::{append, open};

const GAMES: usize = 600;

/// Numbered games, in enough bytes to fill several blocks of zstd and of `bzip2 -1`.
fn games(rounds: std::ops::Range<usize>) -> Vec<u8> {
    let game = |round| {
        format!("[Round \"{round}\"]\n\n1. e4 {{{}}} 1-0\n\n", format!("{round} ").repeat(150))
    };
    rounds.map(game).collect::<String>().into_bytes()
}

fn gzip(text: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text).unwrap();
    encoder.finish().unwrap()
}

fn bzip2(text: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(text).unwrap();
    encoder.finish().unwrap()
}

/// With a frame to skip in front, as `pzstd` writes.
fn zstd(text: &[u8]) -> Vec<u8> {
    [b"P*M\x18\x02\0\0\0ab", &compress_to_vec(text, CompressionLevel::Uncompressed)[..]].concat()
}

/// As a program that streams writes it, with each size after its data.
fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new_stream(Vec::new());
    for (name, text) in files {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(text).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn archives() -> [(Compression, Vec<u8>); 5] {
    let (first, second) = (games(0..GAMES - 10), games(GAMES - 10..GAMES));
    let in_two_parts = |pack: fn(&[u8]) -> Vec<u8>| [pack(&first), pack(&second)].concat();
    let files = [
        ("a.pgn", first.trim_ascii_end()),
        ("README.txt", b"Hello"),
        ("__MACOSX/._b.PGN", b"\0\x05"),
        ("more/b.PGN", &second),
    ];
    [
        (Compression::Gzip, in_two_parts(gzip)),
        (Compression::Bzip2, in_two_parts(bzip2)),
        (Compression::Zstd, in_two_parts(zstd)),
        (Compression::Zip, zip(&files)),
        (Compression::Xz, include_bytes!("../../../../tests/archives/rounds.pgn.xz").to_vec()),
    ]
}

/// How many games come, all of them whole and in order, and the error that follows them.
fn read(text: Unpacked) -> (usize, Option<String>) {
    let mut count = 0;
    for entry in Reader::new(text) {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => return (count, Some(error.to_string())),
        };
        let game = entry.game.unwrap();
        assert_eq!((entry.problems, game.result().as_str()), (Vec::new(), "1-0"));
        assert_eq!(game.tags().get("Round"), Some(count.to_string().as_str()));
        count += 1;
    }
    (count, None)
}

#[test]
fn every_format_is_read_whole_or_as_far_as_it_goes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("misnamed.pgn");
    for (compression, bytes) in archives() {
        fs::write(&path, &bytes).unwrap();
        let file = Unpacked::open(&path).unwrap();
        let watch = file.watch();
        assert_eq!(file.compression(), Some(compression));
        assert_eq!(read(file), (GAMES, None), "{compression}");
        assert!(watch.share() > 0.9, "{compression}");

        let cut = bytes[..bytes.len() * 2 / 3].to_vec();
        let (count, error) = read(Unpacked::new(Cursor::new(cut)).unwrap());
        assert!((GAMES / 3..GAMES).contains(&count), "{compression}: {count}");
        assert_eq!(error, Some(format!("the {compression} archive is cut off or damaged")));
    }
}

#[test]
fn an_archive_is_opened_anywhere_and_never_written() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("games.gz"), games(0..GAMES));
    fs::write(&path, gzip(&text)).unwrap();
    let mut rest = Vec::new();
    Unpacked::open_at(&path, 300_000).unwrap().read_to_end(&mut rest).unwrap();
    assert!(rest == text[300_000..]);

    let opened = open(&path).unwrap();
    assert!(opened.origin.is_read_only() && crate::save(&opened.origin, &opened.game).is_err());
    let refusal = append(&path, &opened.game).unwrap_err().to_string();
    assert!(refusal.ends_with("it is a gzip archive, which is only read"), "{refusal}");
    assert!(fs::read(&path).unwrap() == gzip(&text));
}

#[test]
fn a_file_that_unpacks_without_end_can_be_cancelled() {
    struct Endless(Cursor<Vec<u8>>);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.set_position(self.0.position() % self.0.get_ref().len() as u64);
            self.0.read(buffer)
        }
    }
    let blank_lines = Unpacked::new(Endless(Cursor::new(gzip(&[b'\n'; 1 << 16])))).unwrap();
    let watch = blank_lines.watch();
    let reading = std::thread::spawn(|| read(blank_lines));
    while watch.bytes() < 500 {
        std::thread::yield_now();
    }
    watch.cancel();
    assert_eq!(reading.join().unwrap(), (0, Some("reading was stopped".into())));
}

#[test]
fn what_cannot_be_unpacked_is_refused_by_name() {
    let error = |bytes: Vec<u8>| read(Unpacked::new(Cursor::new(bytes)).unwrap()).1.unwrap();
    assert_eq!(error(zip(&[("a.cbh", b"x")])), "the zip archive holds no PGN, FEN or EPD file");
    let window_of_two_gib = b"\x28\xB5\x2F\xFD\0\xA8\x01\0\0".to_vec();
    assert!(error(window_of_two_gib).ends_with("the limit of 256 MiB of memory"));
}
