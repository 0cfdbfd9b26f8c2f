//! `import`: adds the games from Lichess or chess.com that a file lacks.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::Ordering;

use clap::error::ErrorKind;
use indicatif::{ProgressBar, ProgressStyle};
use tabiya_library::cache_folder;
use tabiya_library::import::{Connection, Import, ImportError, Outcome, Site, Source};

use crate::review::{INTERRUPTED, catch_interrupt};

#[derive(Clone, Copy, clap::ValueEnum)]
enum SiteName {
    Lichess,
    #[value(alias = "chess.com")]
    Chesscom,
}

#[derive(clap::Args)]
#[command(after_help = "A Lichess access token, if any, is read from TABIYA_LICHESS_TOKEN.")]
pub(crate) struct Args {
    #[arg(ignore_case = true)]
    site: SiteName,
    /// The account, or the address of a Lichess game or study
    name: String,
    /// The PGN file to add to, which is created if need be
    #[arg(long, value_name = "FILE")]
    to: PathBuf,
    /// Ask this server in place of the site [default: TABIYA_IMPORT_SERVER]
    #[arg(long, value_name = "URL")]
    server: Option<String>,
    /// Tell the site how to reach you, should it insist [default: TABIYA_IMPORT_CONTACT]
    #[arg(long, value_name = "EMAIL")]
    contact: Option<String>,
}

pub(crate) fn run(args: &Args) -> io::Result<ExitCode> {
    let import = import(args).unwrap_or_else(|message| {
        clap::Error::raw(ErrorKind::InvalidValue, message + "\n").exit();
    });
    let interrupted = catch_interrupt()?;
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%");
    let bar = ProgressBar::new(1000).with_style(style.map_err(io::Error::other)?);
    let Outcome { progress, error } =
        import.run(&|| interrupted.load(Ordering::Relaxed), &mut |progress| {
            bar.set_position((1000.0 * progress.share.unwrap_or(0.0)) as u64);
            bar.set_message(progress.to_string());
        });
    bar.finish_and_clear();
    // A closed pipe must not hide how the import ended.
    _ = writeln!(io::stdout(), "{progress}");
    match error {
        None => Ok(ExitCode::SUCCESS),
        Some(ImportError::Cancelled) => {
            eprintln!("tabiya-cli: cancelled; import again to get the rest");
            Ok(INTERRUPTED.into())
        }
        Some(error) => Err(io::Error::other(error)),
    }
}

fn import(args: &Args) -> Result<Import, String> {
    let site = match args.site {
        SiteName::Lichess => Site::Lichess,
        SiteName::Chesscom => Site::ChessCom,
    };
    let source = Source::parse(site, &args.name).map_err(|error| error.to_string())?;
    if source.site() != site {
        return Err(format!("This address is at {}, not at {site}", source.site()));
    } else if args.to.as_os_str() == "-" {
        return Err("--to needs a file, in order to tell which games are new".to_owned());
    }
    let given =
        Connection { server: args.server.clone(), token: None, contact: args.contact.clone() };
    let connection = given.or(Connection::from_env());
    let cache = Some(cache_folder().join("import"));
    Ok(Import { source, file: args.to.clone(), cache, connection })
}
