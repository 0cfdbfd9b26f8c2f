//! The built-in engine behind the Universal Chess Interface.
//!
//! The calling thread reads commands and never waits for a search. A second thread works through
//! what they ask for in order, so each `go` gets exactly one `bestmove`.

mod command;
mod options;
mod player;

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, Thread};

use tabiya_core::Position;

use crate::Request;
use crate::endgame::Tables;
use command::Go;
use options::Options;
use player::{Job, Player, Signals};

/// Room for a `position` with the longest game that the rules allow, many times over.
const MAX_LINE_BYTES: u64 = 1 << 20;

/// Answers the commands in `input` until `quit` or its end. At its end, searches that have a limit
/// are allowed to finish. A bad command gets an `info string`; only reading or writing can fail.
///
/// ```
/// let input = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - -\ngo depth 3\n";
/// let mut output = Vec::new();
/// tabiya_ai::uci::serve(input.as_bytes(), &mut output)?;
/// assert!(output.ends_with(b"bestmove a1a8\n"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn serve(input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
    serve_with_tables(input, output, Tables::in_memory())
}

/// [`serve`], with endgame tables that may outlast it.
pub fn serve_with_tables(
    input: impl BufRead,
    output: impl Write + Send,
    tables: Tables,
) -> io::Result<()> {
    let output = Output(Mutex::new(output));
    let (jobs, queue) = mpsc::channel();
    thread::scope(|scope| {
        let player = thread::Builder::new()
            .spawn_scoped(scope, || Player::new(&output, tables).work(queue))?;
        let session = Session {
            output: &output,
            jobs,
            player: player.thread().clone(),
            searches: Vec::new(),
            options: Options::default(),
            game: Some(Request::new(Position::initial(), Vec::new())),
        };
        let read = session.run(input);
        read.and(player.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// Lets two threads write whole lines.
struct Output<W>(Mutex<W>);

impl<W: Write> Output<W> {
    fn say(&self, lines: &str) -> io::Result<()> {
        let mut writer = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        writer.write_all(format!("{lines}\n").as_bytes())?;
        writer.flush()
    }

    fn complain(&self, problem: &str) -> io::Result<()> {
        let printable = problem.chars().filter(|c| !c.is_control()).take(200);
        self.say(&format!("info string {}", String::from_iter(printable)))
    }
}

struct Session<'a, W> {
    output: &'a Output<W>,
    jobs: Sender<Job>,
    player: Thread,
    /// The searches that are queued or running.
    searches: Vec<Arc<Signals>>,
    options: Options,
    /// `None` after a bad `position`: a move for the one before would be a wrong answer.
    game: Option<Request>,
}

impl<W: Write> Session<'_, W> {
    fn run(mut self, mut input: impl BufRead) -> io::Result<()> {
        let ended = self.read_commands(&mut input);
        match ended {
            Ok(Ending::EndOfInput) => self.signal(Signals::stop_if_endless),
            _ => self.signal(Signals::stop),
        }
        ended.map(|_| ())
    }

    fn read_commands(&mut self, input: &mut impl BufRead) -> io::Result<Ending> {
        let mut line = Vec::new();
        loop {
            line.clear();
            if input.take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? == 0 {
                return Ok(Ending::EndOfInput);
            }
            if line.len() as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
                input.skip_until(b'\n')?;
                self.output.complain("the line is too long")?;
                continue;
            }
            let text = String::from_utf8_lossy(&line);
            let words: Vec<_> = text.trim_start_matches('\u{feff}').split_whitespace().collect();
            // The protocol asks to skip unknown words and try the rest of the line.
            let known = words.iter().position(|word| COMMANDS.contains(word)).unwrap_or(0);
            match &words[known..] {
                [] => {}
                ["quit", ..] => return Ok(Ending::Quit),
                [command, arguments @ ..] => self.obey(command, arguments)?,
            }
        }
    }

    fn obey(&mut self, command: &str, arguments: &[&str]) -> io::Result<()> {
        self.searches.retain(|search| !search.is_done());
        match command {
            "uci" => self.output.say(&greeting())?,
            "isready" if self.searches.is_empty() => self.send(Job::GetReady(self.options)),
            "isready" => self.output.say("readyok")?,
            "ucinewgame" => self.send(Job::NewGame),
            "setoption" => self.options.set(arguments).or_else(|why| self.output.complain(&why))?,
            "position" => {
                let game = command::position(arguments, &self.options);
                self.game = game.as_ref().ok().cloned();
                game.map_or_else(|why| self.output.complain(&why), |_| Ok(()))?;
            }
            "go" => self.go(arguments)?,
            "stop" => self.signal(Signals::stop),
            "ponderhit" => self.signal(Signals::ponderhit),
            "debug" | "register" => {}
            _ => self.output.complain(&format!("unknown command {command}"))?,
        }
        Ok(())
    }

    fn go(&mut self, arguments: &[&str]) -> io::Result<()> {
        self.signal(Signals::stop_if_endless);
        let Some(game) = &self.game else {
            self.send(Job::Refuse);
            return Ok(());
        };
        let (go, problems) = Go::parse(arguments, game, &self.options);
        problems.iter().try_for_each(|problem| self.output.complain(problem))?;
        let signals = Arc::new(Signals::new(&go));
        self.searches.push(Arc::clone(&signals));
        self.send(Job::Search { request: Box::new(go.request), options: self.options, signals });
        Ok(())
    }

    fn send(&self, job: Job) {
        // The player only leaves early when it cannot write, and `serve` reports that.
        let _ = self.jobs.send(job);
    }

    fn signal(&self, signal: fn(&Signals)) {
        self.searches.iter().for_each(|search| signal(search));
        self.player.unpark();
    }
}

enum Ending {
    Quit,
    EndOfInput,
}

#[rustfmt::skip]
const COMMANDS: [&str; 11] = [
    "uci", "isready", "ucinewgame", "setoption", "position", "go", "stop", "ponderhit", "debug",
    "register", "quit",
];

fn greeting() -> String {
    let (version, options) = (env!("CARGO_PKG_VERSION"), Options::describe());
    format!("id name Tabiya {version}\nid author the Tabiya authors\n{options}uciok")
}
