//! The man pages. Their commands and options come from the programs' own help, so they never lag.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::{output, template};

/// The page of the program at `path`.
pub fn page(name: &str, path: &Path) -> Result<String> {
    let reference = reference(path, &mut Vec::new())?;
    template(&format!("packaging/man/{name}.1"), &[("REFERENCE", reference.trim_end())])
}

/// The help of the subcommand that `words` name, and of each below it.
fn reference(program: &Path, words: &mut Vec<String>) -> Result<String> {
    let help = output(Command::new(program).args(&*words).arg("-h"))?;
    let (mut page, subcommands) = roff(&help, &words.join(" "));
    for subcommand in subcommands {
        words.push(subcommand);
        page += &reference(program, words)?;
        words.pop();
    }
    Ok(page)
}

/// Clap's short help as a section of a man page, and the subcommands that it lists.
fn roff(help: &str, command: &str) -> (String, Vec<String>) {
    let mut page = if command.is_empty() { String::new() } else { format!(".SS {command}\n") };
    let (mut subcommands, mut heading) = (Vec::new(), "");
    for line in help.lines().filter(|line| !line.trim().is_empty()) {
        let entry = line.trim();
        let (term, meaning) = entry.split_once("  ").unwrap_or((entry, ""));
        if let Some(usage) = line.strip_prefix("Usage: ") {
            page += &format!(".PP\n\\fB{}\\fR\n", escape(usage));
        } else if !line.starts_with(' ') && line.ends_with(':') {
            heading = line;
        } else if heading == "Commands:" {
            subcommands.extend((term != "help").then(|| term.into()));
        } else if !heading.is_empty() && entry.starts_with(['-', '<', '[']) {
            if command.is_empty() || !term.ends_with("--help") {
                page += &format!(".TP\n\\fB{}\\fR\n{}\n", escape(term), escape(meaning.trim()));
            }
        } else if !command.is_empty() {
            let is_afterword = !heading.is_empty() && !line.starts_with(' ');
            page += &format!("{}{}\n", if is_afterword { ".PP\n" } else { "" }, escape(entry));
        }
    }
    (page.replace("\n\\&\n", "\n"), subcommands)
}

fn escape(text: &str) -> String {
    format!("\\&{}", text.replace('\\', "\\e").replace('-', "\\-"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn help_becomes_a_section() {
        let help = "Counts\n\nUsage: cli perft <DEPTH>\n\nCommands:\n  deep  Deeper\n  help  Print\n\n\
                    Options:\n      --fen <FEN>  .fen or a\\b\n  -h, --help       Print help\n";
        let expected = ".SS perft\n\\&Counts\n.PP\n\\fB\\&cli perft <DEPTH>\\fR\n\
                        .TP\n\\fB\\&\\-\\-fen <FEN>\\fR\n\\&.fen or a\\eb\n";
        assert_eq!(roff(help, "perft"), (expected.into(), vec!["deep".into()]));
    }
}
