//! Any file or stream as its text, unpacked on the way if it is compressed.
//!
//! The format is told by the content, never by the name. Memory is bounded however much comes out.

mod formats;
#[cfg(test)]
mod tests;
mod watch;
mod zip;

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

pub use formats::Compression;
pub use watch::Watch;

use self::watch::Watched;

const CHUNK: usize = 128 << 10;

/// The text of a file or stream. A cut-off or damaged archive gives all that it can, and then an
/// error.
pub struct Unpacked {
    text: Box<dyn Read + Send>,
    compression: Option<Compression>,
    watch: Watch,
    /// How much text is still to be passed over.
    skip: u64,
}

impl Unpacked {
    /// Opens a file, or a pipe.
    pub fn open(path: &Path) -> io::Result<Unpacked> {
        Self::open_at(path, 0)
    }

    /// Starts at an `offset` of the text. For an archive, that means unpacking all that lies before.
    pub fn open_at(path: &Path, offset: u64) -> io::Result<Unpacked> {
        Self::open_watched(path, offset, Watch::default())
    }

    /// The same, under a watch that the caller holds already.
    pub fn open_watched(path: &Path, offset: u64, watch: Watch) -> io::Result<Unpacked> {
        let mut file = File::open(path)?;
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Ok(Unpacked { skip: offset, ..Self::of_stream(file, watch)? });
        }
        let compression = Compression::of(&head(&mut file)?);
        let (start, skip) = if compression.is_some() { (0, offset) } else { (offset, 0) };
        watch.begin(metadata.len());
        let mut file = watch.over(file);
        file.seek(SeekFrom::Start(start))?;
        let text = match compression {
            Some(Compression::Zip) => in_background(Compression::Zip, |out| zip::unpack(file, out)),
            _ => unpacking(compression, file),
        }?;
        Ok(Unpacked { text, compression, watch, skip })
    }

    /// Reads a stream. This waits for its first bytes.
    pub fn new(stream: impl Read + Send + 'static) -> io::Result<Unpacked> {
        Self::of_stream(stream, Watch::default())
    }

    /// How it is packed. A packed file cannot be written to.
    pub fn compression(&self) -> Option<Compression> {
        self.compression
    }

    pub fn watch(&self) -> Watch {
        self.watch.clone()
    }

    fn of_stream(mut stream: impl Read + Send + 'static, watch: Watch) -> io::Result<Unpacked> {
        let head = head(&mut stream)?;
        let compression = Compression::of(&head);
        let text = unpacking(compression, watch.over(Cursor::new(head).chain(stream)))?;
        Ok(Unpacked { text, compression, watch, skip: 0 })
    }
}

impl Read for Unpacked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            // A few packed bytes may last for hours, so watching the input is not enough.
            self.watch.go_on()?;
            if self.skip == 0 {
                return self.text.read(buffer);
            }
            let step = self.skip.min(CHUNK as u64);
            let passed = io::copy(&mut self.text.by_ref().take(step), &mut io::sink())?;
            self.skip = if passed < step { 0 } else { self.skip - step };
        }
    }
}

fn head(input: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    input.take(Compression::HEAD).read_to_end(&mut head)?;
    Ok(head)
}

fn unpacking(
    compression: Option<Compression>,
    input: Watched<impl Read + Send + 'static>,
) -> io::Result<Box<dyn Read + Send>> {
    let Some(compression) = compression else { return Ok(Box::new(input)) };
    in_background(compression, move |out| {
        compression.unpack(BufReader::with_capacity(CHUNK, input), out)
    })
}

/// What `unpack` writes on a thread of its own, so that it works while its reader does. The thread
/// ends at its next write after the reader has gone.
fn in_background(
    compression: Compression,
    unpack: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'static,
) -> io::Result<Box<dyn Read + Send>> {
    let (sender, chunks) = mpsc::sync_channel(4);
    thread::Builder::new().name("unpack".into()).spawn(move || {
        let mut out = io::BufWriter::with_capacity(CHUNK, Sending(sender));
        let outcome = unpack(&mut out).map_err(|error| compression.explain(error));
        _ = out.flush();
        _ = out.get_ref().0.send(outcome.map(|()| Vec::new()));
    })?;
    Ok(Box::new(Receiving { chunks, chunk: Cursor::default(), is_over: false }))
}

/// An empty chunk marks the end.
type Chunk = io::Result<Vec<u8>>;

struct Sending(SyncSender<Chunk>);

impl Write for Sending {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let chunk = &bytes[..bytes.len().min(CHUNK)];
        if !chunk.is_empty() {
            self.0.send(Ok(chunk.to_vec())).map_err(|_| io::ErrorKind::BrokenPipe)?;
        }
        Ok(chunk.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Receiving {
    chunks: Receiver<Chunk>,
    chunk: Cursor<Vec<u8>>,
    is_over: bool,
}

impl Read for Receiving {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.is_over && self.chunk.position() == self.chunk.get_ref().len() as u64 {
            let next =
                self.chunks.recv().map_err(|_| io::Error::other("the archive is damaged"))??;
            (self.is_over, self.chunk) = (next.is_empty(), Cursor::new(next));
        }
        self.chunk.read(buffer)
    }
}
