//! The third-party notices: each package in the programs, and the licence files that it ships.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{cargo, files, output, package_flags, template};

/// `metadata` is the output of `cargo metadata`.
pub fn gather(metadata: &Value) -> Result<String> {
    let tree =
        ["tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none", "--format={p}"];
    let tree = output(cargo().args(tree).args(package_flags()))?;
    let shipped: BTreeSet<_> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();

    let mut notices = template("packaging/notices.txt", &[])? + "\nPackages\n\n";
    // By their words, so that a text which differs only in layout is given once.
    let mut texts: BTreeMap<String, (String, Vec<String>)> = BTreeMap::new();
    for package in metadata["packages"].as_array().context("no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let (name, licence) =
            (format!("{} v{}", field("name"), field("version")), field("license"));
        // Our own packages are not among these lines, since theirs end in a path.
        if !shipped.contains(name.as_str()) {
            continue;
        }
        ensure!(may_ship(licence), "{name} cannot be shipped under the licence \"{licence}\"");
        writeln!(notices, "{name}: {licence}")?;
        let authors = package["authors"].as_array().into_iter().flatten().filter_map(Value::as_str);
        for credit in authors.chain(package["repository"].as_str()) {
            writeln!(notices, "    {credit}")?;
        }

        let folder = Path::new(field("manifest_path")).parent().context("no package folder")?;
        for file in files(folder)? {
            let relative = file.strip_prefix(folder)?;
            if is_licence(relative) {
                let text = String::from_utf8_lossy(&fs::read(&file)?).into_owned();
                let (_, users) =
                    texts.entry(text.split_whitespace().collect()).or_insert((text, Vec::new()));
                users.push(format!("{name}: {}", relative.display()));
            }
        }
    }
    let rule = "=".repeat(80);
    for (text, users) in texts.into_values() {
        writeln!(notices, "\n{rule}\n{}\n{rule}\n\n{}", users.join("\n"), text.trim_end())?;
    }
    Ok(notices)
}

/// Whether an SPDX expression leaves a way to ship without the GPL or its kin.
fn may_ship(licence: &str) -> bool {
    !licence.is_empty()
        && licence
            .split(" AND ")
            .all(|part| part.split(" OR ").any(|choice| !choice.contains("GPL")))
}

fn is_licence(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let beside_fonts = file.starts_with("fonts") && name.ends_with(".txt");
    let named = ["license", "licence", "copying", "copyright", "notice", "mpl-"]
        .iter()
        .any(|word| name.starts_with(word));
    beside_fonts || (named && !name.ends_with(".rs") && !name.contains("gpl"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gpl_ships_only_as_a_choice_not_taken() {
        for licence in ["MIT", "Apache-2.0 OR GPL-2.0-only", "(MIT OR Apache-2.0) AND OFL-1.1"] {
            assert!(may_ship(licence), "{licence}");
        }
        for licence in ["", "GPL-3.0-or-later", "(MIT OR Apache-2.0) AND LGPL-2.1"] {
            assert!(!may_ship(licence), "{licence}");
        }
    }

    #[test]
    fn the_licences_of_fonts_and_the_mpl_count() {
        for file in
            ["LICENSE-MIT", "fonts/UFL.txt", "assets/dejavu/LICENSE", "NOTICE.md", "MPL-2.0.txt"]
        {
            assert!(is_licence(Path::new(file)), "{file}");
        }
        for file in ["src/license.rs", "fonts/Hack.ttf", "README.txt", "LGPL-3.0-or-later.txt"] {
            assert!(!is_licence(Path::new(file)), "{file}");
        }
    }
}
