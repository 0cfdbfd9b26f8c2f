//! `insights`: what a player's games say as a whole.

mod json;
mod text;

use std::io::{self, Write};
use std::process::ExitCode;

use indicatif::ProgressIterator;
use jiff::civil::Date;
use tabiya_core::Color;
use tabiya_core::pgn::{Record, RecordKind};
use tabiya_library::Names;
use tabiya_study::insights::{Collection, Filter, Insights, Peers, Speed, period};

use crate::input::Input;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// Whose games; repeat it for each of the player's names
    #[arg(long, value_name = "NAME", required = true)]
    player: Vec<String>,
    /// Only games from this year, month or day on, as in 2024 or 2024-03-05
    #[arg(long, value_name = "DATE", value_parser = |text: &str| period(text).map(|it| it.0))]
    from: Option<Date>,
    /// Only games up to the end of this one
    #[arg(long, value_name = "DATE", value_parser = |text: &str| period(text).map(|it| it.1))]
    to: Option<Date>,
    /// Only bullet, blitz, rapid, classical or untimed games
    #[arg(long, value_parser = speed)]
    speed: Option<Speed>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> io::Result<ExitCode> {
    let names = Names::new(&args.player);
    let filter = Filter { from: args.from, to: args.to, speed: args.speed };
    let mut collection = Collection::new(filter);
    // The number in the file of each game that counts.
    let (mut numbers, mut number, mut is_named) = (Vec::new(), 0, false);
    let tally = args.input.for_each(|record| {
        number += usize::from(record.kind() != RecordKind::Other);
        let Some(color) = side(record, &names) else {
            return Ok(if record.kind() == RecordKind::Game { Vec::new() } else { record.check() });
        };
        is_named = true;
        let entry = record.read();
        numbers
            .extend(entry.game.is_some_and(|game| collection.add(game, color)).then_some(number));
        Ok(entry.problems)
    })?;
    if !is_named {
        eprintln!("tabiya-cli: warning: no game has a player named {}", args.player.join(" or "));
    }
    (0..collection.unexplained()).progress().for_each(|_| collection.explain_next());

    let insights = Insights::of(collection.games(), &filter, Peers::built_in());
    let mut output = io::stdout().lock();
    if args.json {
        writeln!(output, "{}", json::of(&insights, &numbers))?;
    } else {
        text::write(&mut output, &insights, &numbers)?;
    }
    Ok(tally.exit_code())
}

fn side(record: &Record, names: &Names) -> Option<Color> {
    let (mut white, mut black) = (String::new(), String::new());
    record.for_each_tag(|tag, value| match tag {
        "White" => value.clone_into(&mut white),
        "Black" => value.clone_into(&mut black),
        _ => {}
    });
    names.side([&white, &black])
}

fn speed(text: &str) -> Result<Speed, String> {
    let named = Speed::ALL.into_iter().find(|speed| speed.keyword().eq_ignore_ascii_case(text));
    named.ok_or_else(|| format!("expected {}", Speed::ALL.map(Speed::keyword).join(", ")))
}
