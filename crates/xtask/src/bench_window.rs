//! The real window under Xvfb: how soon the board is on screen, and what the app costs when idle.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

const SCREEN: (u64, u64) = (1280, 900);
/// An empty dark square of the default theme, and its colour as Xvfb stores it.
const PROBE: (u64, u64) = (400, 440);
const DARK_SQUARE: [u8; 3] = [0x58, 0x9A, 0x77];
const IDLE: Duration = Duration::from_secs(20);

#[derive(clap::Args)]
pub struct Args {
    /// A release build of the app
    #[arg(default_value = "target/release/tabiya")]
    app: PathBuf,
    /// How many first launches to time
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u8).range(1..))]
    launches: u8,
}

/// A process that is killed when dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub fn run(args: &Args) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (_server, display) = start_server(folder.path())?;
    let mut screen = File::open(folder.path().join("Xvfb_screen0"))?;
    let mut times = Vec::new();
    for launch in 1..=args.launches {
        wait_for(&mut screen, false)?;
        let mut command = Command::new(&args.app);
        command
            .env_clear()
            .env("DISPLAY", &display)
            .env("HOME", folder.path().join(launch.to_string()));
        // A user's graphics driver keeps its compiled shaders from one launch to the next.
        command.env("XDG_CACHE_HOME", folder.path().join("cache"));
        let start = Instant::now();
        let app = Process(
            command.spawn().with_context(|| format!("cannot start {}", args.app.display()))?,
        );
        wait_for(&mut screen, true)?;
        times.push(start.elapsed());
        if launch == args.launches {
            measure_idle(app.0.id())?;
        }
    }
    times.sort();
    let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
    println!("board on screen: median {median:.0?}, slowest {slowest:.0?}");
    Ok(())
}

/// Xvfb with its screen in a file, which is the cheapest way to watch a pixel.
fn start_server(folder: &Path) -> Result<(Process, String)> {
    let mut command = Command::new("Xvfb");
    command.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0"]);
    command.arg(format!("{}x{}x24", SCREEN.0, SCREEN.1)).arg("-fbdir").arg(folder);
    let mut server = Process(command.stdout(Stdio::piped()).spawn().context("cannot start Xvfb")?);
    let mut number = String::new();
    BufReader::new(server.0.stdout.as_mut().context("no output")?).read_line(&mut number)?;
    Ok((server, format!(":{}", number.trim())))
}

fn wait_for(screen: &mut File, board: bool) -> Result<()> {
    let from_end = 4 * ((SCREEN.1 - PROBE.1) * SCREEN.0 - PROBE.0);
    let (start, mut pixel) = (Instant::now(), [0; 3]);
    loop {
        screen.seek(SeekFrom::End(-(from_end as i64)))?;
        screen.read_exact(&mut pixel)?;
        if (pixel == DARK_SQUARE) == board {
            return Ok(());
        }
        ensure!(start.elapsed() < Duration::from_secs(30), "the screen did not change");
        sleep(Duration::from_millis(2));
    }
}

fn measure_idle(process: u32) -> Result<()> {
    let folder = Path::new("/proc").join(process.to_string());
    // User and system time of all threads, in hundredths of a second.
    let ticks = || -> Result<f64> {
        let stat = fs::read_to_string(folder.join("stat"))?;
        let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
        Ok(fields.skip(11).take(2).map(str::parse::<f64>).sum::<Result<_, _>>()?)
    };
    sleep(Duration::from_secs(2));
    let before = ticks()?;
    sleep(IDLE);
    println!("idle: {:.2}% of a core over {IDLE:?}", (ticks()? - before) / IDLE.as_secs_f64());
    let status = fs::read_to_string(folder.join("status"))?;
    let resident =
        status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.trim().strip_suffix(" kB"));
    println!("resident: {:.0} MB", resident.context("no VmRSS")?.parse::<f64>()? * 1024.0 / 1e6);
    Ok(())
}
