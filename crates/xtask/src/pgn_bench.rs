//! How fast big PGN files are checked. CPU time and memory come from Linux's `/proc`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::data;

#[derive(clap::Args)]
pub struct CheckArgs {
    /// The data folder
    #[arg(long, default_value = data::DEFAULT)]
    data: PathBuf,
    /// How often each program runs, in turn
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u8).range(1..))]
    rounds: u8,
}

pub fn check(args: &CheckArgs) -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut ours = build(&root, &["--package", "tabiya-cli"], "tabiya-cli")?;
    let mut peer = build(&root.join("benches/peers"), &[], "pgn-reader-check")?;
    let games = master_games(&args.data)?;
    ours.arg("check");
    let mut runs = [("tabiya-cli check", &mut ours), ("pgn-reader, shakmaty", &mut peer)]
        .map(|(name, command)| (name, command.arg(games.path()), Vec::new(), Vec::new()));
    for _ in 0..args.rounds {
        for (_, command, seconds, said) in &mut runs {
            let before = cpu_seconds(Whose::Children)?;
            *said = command.stderr(Stdio::null()).output()?.stdout;
            seconds.push(cpu_seconds(Whose::Children)? - before);
        }
    }
    for (name, _, seconds, said) in &mut runs {
        seconds.sort_by(f64::total_cmp);
        let (median, said) = (seconds[seconds.len() / 2], String::from_utf8_lossy(said));
        println!("{name:21} {median:.2} s of CPU, best {:.2} s: {}", seconds[0], said.trim());
    }
    ensure!(runs[0].3 == runs[1].3, "the two programs count differently");
    Ok(())
}

/// Builds a program of the package in `folder` for release, and gives the command that runs it.
fn build(folder: &Path, options: &[&str], program: &str) -> Result<Command> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(["build", "--quiet", "--release", "--target-dir", "target", "--bin", program]);
    ensure!(cargo.args(options).current_dir(folder).status()?.success(), "cannot build {program}");
    Ok(Command::new(folder.join("target/release").join(program)))
}

fn master_games(data: &Path) -> Result<NamedTempFile> {
    let mut file = NamedTempFile::new()?;
    for name in data::MASTERS {
        file.write_all(&data::read(&data.join(name))?)?;
    }
    Ok(file)
}

#[derive(Clone, Copy)]
pub enum Whose {
    Own,
    Children,
}

/// User and system time together.
pub fn cpu_seconds(whose: Whose) -> Result<f64> {
    const TICKS_A_SECOND: f64 = 100.0;
    let stat = fs::read_to_string("/proc/self/stat").context("this benchmark needs Linux")?;
    let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    let times = fields.skip(11 + 2 * whose as usize).take(2);
    Ok(times.map(str::parse::<f64>).sum::<Result<f64, _>>()? / TICKS_A_SECOND)
}

pub fn megabytes(field: &str) -> Result<u64> {
    let status = fs::read_to_string("/proc/self/status").context("this benchmark needs Linux")?;
    let line = status.lines().find(|line| line.starts_with(field)).context("no memory figure")?;
    Ok(line.split_whitespace().nth(1).unwrap_or_default().parse::<u64>()? * 1024 / 1_000_000)
}
