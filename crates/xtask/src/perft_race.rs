//! Times the ordinary release build's perft beside other libraries built for this very CPU.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

const POSITIONS: [(&str, &str, &str); 3] = [
    ("start", "6", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
    ("Kiwipete", "5", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"),
    ("middlegame", "5", "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10"),
];

#[derive(clap::Args)]
pub struct Args {
    /// How often to run each program, in turns. Its fastest run counts.
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
}

pub fn run(args: &Args) -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    build(&root)?;
    println!(
        "{:12}{:>8}{:>12}{:>10}{:>7}",
        "M leaves/s", "Tabiya", "cozy-chess", "shakmaty", "ratio"
    );
    for (name, depth, fen) in POSITIONS {
        let mut programs =
            ["release/tabiya-cli", "peers/release/cozy-perft", "peers/release/shakmaty-perft"]
                .map(|program| Command::new(root.join("target").join(program)));
        programs[0].args(["perft", depth, "--fen", fen]);
        programs[1..].iter_mut().for_each(|peer| _ = peer.args([depth, fen]));
        let (mut fastest, mut leaves) = ([Duration::MAX; 3], None);
        for _ in 0..args.runs {
            for (program, fastest) in programs.iter_mut().zip(&mut fastest) {
                let started = Instant::now();
                let output = program.output().with_context(|| format!("cannot run {program:?}"))?;
                *fastest = started.elapsed().min(*fastest);
                let count: u64 = String::from_utf8(output.stdout)?.trim().parse()?;
                ensure!(
                    *leaves.get_or_insert(count) == count,
                    "{program:?} disagrees on the count"
                );
            }
        }
        let [ours, cozy, shakmaty] =
            fastest.map(|time| leaves.unwrap_or(0) as f64 / time.as_secs_f64() / 1e6);
        println!("{name:12}{ours:8.0}{cozy:12.0}{shakmaty:10.0}{:7.2}", ours / cozy.max(shakmaty));
    }
    Ok(())
}

fn build(root: &Path) -> Result<()> {
    let [mut ours, mut peers] = [(); 2].map(|()| Command::new(env!("CARGO")));
    ours.args(["build", "--release", "--package", "tabiya-cli", "--target-dir", "target"]);
    peers.args(["build", "--release", "--manifest-path", "benches/peers/Cargo.toml"]);
    peers.args(["--target-dir", "target/peers"]).env("RUSTFLAGS", "-C target-cpu=native");
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("bmi2") {
        peers.args(["--features", "pext"]);
    }
    for mut cargo in [ours, peers] {
        ensure!(cargo.current_dir(root).status()?.success(), "{cargo:?} failed");
    }
    Ok(())
}
