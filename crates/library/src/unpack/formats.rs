//! The formats that downloads come in.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::path::Path;

use bzip2::bufread::MultiBzDecoder;
use flate2::bufread::MultiGzDecoder;
use lzma_rust2::{Action, Status, XzStream};
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::watch::refusal;
use super::{CHUNK, head, zip};

/// The most memory that an archive may ask for. `xz -9` needs 65 MiB, and `zstd --ultra -22` 128.
const MAX_WINDOW_MIB: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compression {
    Zip,
    Gzip,
    Bzip2,
    Xz,
    Zstd,
}

impl Compression {
    /// How the names of such files end, for a file dialog.
    pub const EXTENSIONS: [&str; 5] = ["zip", "gz", "bz2", "xz", "zst"];

    /// How many first bytes tell the format.
    pub(super) const HEAD: u64 = 6;

    /// `None` for a file that is not packed.
    pub fn of_file(path: &Path) -> io::Result<Option<Compression>> {
        Ok(Self::of(&head(&mut File::open(path)?)?))
    }

    pub(super) fn of(head: &[u8]) -> Option<Compression> {
        Some(match head {
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            [0x1F, 0x8B, ..] => Self::Gzip,
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Self::Bzip2,
            [0xFD, b'7', b'z', b'X', b'Z', ..] => Self::Xz,
            // The second is a frame to skip, with which `pzstd` begins.
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => Self::Zstd,
            _ => return None,
        })
    }

    pub(super) fn unpack(self, input: impl BufRead, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Zip => zip::unpack_stream(input, out),
            Self::Gzip => io::copy(&mut MultiGzDecoder::new(input), out).map(drop),
            Self::Bzip2 => io::copy(&mut MultiBzDecoder::new(input), out).map(drop),
            Self::Xz => xz(input, out),
            Self::Zstd => zstd(input, out),
        }
    }

    /// The decoders' own words mean nothing to a chess player.
    pub(super) fn explain(self, error: io::Error) -> io::Error {
        match error.kind() {
            ErrorKind::OutOfMemory => refusal(&format!(
                "the {self} archive needs more than the limit of {MAX_WINDOW_MIB} MiB of memory"
            )),
            kind if kind == ErrorKind::Unsupported || error.raw_os_error().is_some() => error,
            _ => io::Error::other(format!("the {self} archive is cut off or damaged")),
        }
    }
}

impl fmt::Display for Compression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Zip => "zip",
            Self::Gzip => "gzip",
            Self::Bzip2 => "bzip2",
            Self::Xz => "xz",
            Self::Zstd => "zstd",
        })
    }
}

/// Unlike the crate's reader, its stream gives the start of a chunk that is cut off.
fn xz(mut input: impl BufRead, out: &mut dyn Write) -> io::Result<()> {
    let mut stream = XzStream::new_mem_limit(true, MAX_WINDOW_MIB << 10);
    let (mut text, mut is_starved) = (vec![0; CHUNK], false);
    loop {
        let packed = input.fill_buf()?;
        let action = if packed.is_empty() && is_starved { Action::Finish } else { Action::Run };
        let step = stream.process(packed, &mut text, action)?;
        input.consume(step.bytes_consumed);
        out.write_all(&text[..step.bytes_produced])?;
        is_starved = step.bytes_produced == 0;
        match step.status {
            Status::StreamEnd => return Ok(()),
            _ if is_starved && action == Action::Finish => {
                return Err(ErrorKind::UnexpectedEof.into());
            }
            _ => {}
        }
    }
}

fn zstd(mut input: impl BufRead, out: &mut dyn Write) -> io::Result<()> {
    let mut frame = FrameDecoder::new();
    frame.set_max_window_size(u64::from(MAX_WINDOW_MIB) << 20);
    while !input.fill_buf()?.is_empty() {
        match frame.reset(&mut input) {
            Ok(()) => zstd_frame(&mut frame, &mut input, out)?,
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length,
                ..
            })) => {
                let length = u64::from(length);
                if io::copy(&mut input.by_ref().take(length), &mut io::sink())? < length {
                    return Err(ErrorKind::UnexpectedEof.into());
                }
            }
            Err(FrameDecoderError::WindowSizeTooBig { .. }) => {
                return Err(ErrorKind::OutOfMemory.into());
            }
            Err(error) => return Err(io::Error::other(error)),
        }
    }
    Ok(())
}

fn zstd_frame(
    frame: &mut FrameDecoder,
    mut input: impl BufRead,
    out: &mut dyn Write,
) -> io::Result<()> {
    /// An empty last block, and room for a checksum.
    const END_OF_FRAME: &[u8] = &[1, 0, 0, 0, 0, 0, 0];
    while !frame.is_finished() {
        let decoded = frame.decode_blocks(&mut input, BlockDecodingStrategy::UptoBlocks(1));
        if decoded.is_err() {
            // The decoder holds back megabytes of good text until its frame has ended.
            _ = frame.decode_blocks(END_OF_FRAME, BlockDecodingStrategy::All);
        }
        frame.collect_to_writer(&mut *out)?;
        decoded.map_err(io::Error::other)?;
    }
    match frame.get_checksum_from_data() {
        stored @ Some(_) if stored != frame.get_calculated_checksum() => {
            Err(ErrorKind::InvalidData.into())
        }
        _ => Ok(()),
    }
}
