//! A child process as lines of text in and out, with neither direction able to block us.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{self, Path};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::failure::quotable;

/// Far more than the longest real line: a variation of 250 moves is about 1,300 bytes.
const MAX_LINE_BYTES: u64 = 16 * 1024;
/// When this many lines are unread, the process is made to wait.
const MAX_QUEUED_LINES: usize = 1024;
const TIME_TO_QUIT: Duration = Duration::from_millis(200);

pub(super) enum Output {
    Line(String),
    /// Nothing came in the time allowed.
    Silence,
    EndlessLine,
    Closed,
}

pub(super) struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<Output>,
    /// Gets its one message when the process closes its standard error.
    last_error_line: Receiver<String>,
    ended: bool,
}

impl Process {
    pub fn spawn(path: &Path, args: &[OsString]) -> io::Result<Self> {
        let mut command = command_for(path, args)?;
        command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        detach(&mut command);
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let (input, to_write) = mpsc::channel();
        let (read, output) = mpsc::sync_channel(MAX_QUEUED_LINES);
        let (said, last_error_line) = mpsc::channel();
        let process = Self { child, input, output, last_error_line, ended: false };

        let ((stdin, stdout), stderr) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        let thread = |name: &str| thread::Builder::new().name(name.into());
        thread("engine input").spawn(move || write_lines(&to_write, stdin))?;
        thread("engine output").spawn(move || read_lines(stdout, &read))?;
        thread("engine errors").spawn(move || last_line(stderr).map(|line| said.send(line)))?;
        Ok(process)
    }

    /// A process that has gone is noticed by [`Self::receive`], which can say how it ended.
    pub fn send(&self, line: impl Into<String>) {
        let _ = self.input.send(line.into());
    }

    pub fn receive(&self, wait: Duration) -> Output {
        match self.output.recv_timeout(wait) {
            Ok(output) => output,
            Err(RecvTimeoutError::Timeout) => Output::Silence,
            Err(RecvTimeoutError::Disconnected) => Output::Closed,
        }
    }

    /// The last thing that a process that has ended wrote to its standard error.
    pub fn last_error_line(&self) -> Option<String> {
        self.last_error_line.recv_timeout(Duration::from_secs(1)).ok()
    }

    /// Kills the process and whatever it started, and tells how it ended.
    pub fn end(&mut self) -> Option<ExitStatus> {
        // Only before the first wait is the id sure to be ours.
        if !std::mem::replace(&mut self.ended, true) {
            kill_descendants(&self.child);
            let _ = self.child.kill();
        }
        self.child.wait().ok()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        let deadline = Instant::now() + TIME_TO_QUIT;
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && matches!(self.receive(left), Output::Line(_))
        {}
        self.end();
    }
}

/// Engines look for their networks and books in the working folder, so they run in their own,
/// unless an argument names a file from ours.
fn command_for(path: &Path, args: &[OsString]) -> io::Result<Command> {
    if !path.exists() {
        // A bare name is looked up on `PATH`.
        return Ok(Command::new(path));
    }
    let path = path::absolute(path)?;
    let mut command = Command::new(&path);
    let names_our_file = |arg: &OsString| {
        let text = arg.to_string_lossy();
        let file = Path::new(text.split_once('=').map_or(&*text, |(_, value)| value));
        file.is_relative() && file.exists()
    };
    if !args.iter().any(names_our_file) {
        command.current_dir(path.parent().unwrap_or(&path));
    }
    Ok(command)
}

/// In a process group of its own, an engine behind a wrapper script can be ended with the script.
#[cfg(unix)]
fn detach(command: &mut Command) {
    std::os::unix::process::CommandExt::process_group(command, 0);
}

#[cfg(windows)]
fn detach(command: &mut Command) {
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NO_WINDOW);
}

#[cfg(unix)]
fn kill_descendants(child: &Child) {
    use rustix::process::{Pid, Signal, kill_process_group};
    let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
}

/// Here a wrapper's engine ends by itself, when it finds its input closed.
#[cfg(windows)]
fn kill_descendants(_: &Child) {}

fn write_lines(lines: &Receiver<String>, mut pipe: impl Write) -> io::Result<()> {
    lines.iter().try_for_each(|line| pipe.write_all((line + "\n").as_bytes()))
}

fn read_lines(pipe: impl Read, lines: &SyncSender<Output>) {
    let mut pipe = BufReader::new(pipe);
    let mut line = Vec::new();
    while let Ok(length @ 1..) = pipe.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line) {
        if length as u64 == MAX_LINE_BYTES {
            let _ = lines.send(Output::EndlessLine);
            return;
        }
        if lines.send(Output::Line(String::from_utf8_lossy(&line).trim().to_owned())).is_err() {
            return;
        }
        line.clear();
    }
}

fn last_line(pipe: impl Read) -> Option<String> {
    let mut pipe = BufReader::new(pipe);
    let (mut line, mut last) = (Vec::new(), Vec::new());
    while let Ok(1..) = pipe.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line) {
        if !line.trim_ascii().is_empty() {
            std::mem::swap(&mut line, &mut last);
        }
        line.clear();
    }
    (!last.is_empty()).then(|| quotable(&String::from_utf8_lossy(&last)))
}
