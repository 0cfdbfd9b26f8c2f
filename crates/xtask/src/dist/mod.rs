//! Builds the packages for the system that it runs on.
//!
//! This only lays out the files. The system's own tools do the packing: tar, dpkg, ditto.

mod linux;
mod manual;
mod notices;

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const PROGRAMS: [&str; 2] = ["tabiya", "tabiya-cli"];

pub fn run() -> Result<()> {
    let metadata = output(cargo().args(["metadata", "--locked", "--format-version=1"]))?;
    let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
    let target = Path::new(metadata["target_directory"].as_str().context("no target folder")?);
    // One by one, so that each gets the features, and the cached builds, that it gets on its own.
    for package in package_flags() {
        output(cargo().args(["build", "--locked", "--release", &package]))?;
    }

    let dist = Dist {
        programs: target.join("release"),
        notices: notices::gather(&metadata)?,
        stage: tempfile::tempdir_in(target)?,
        out: target.join("dist"),
    };
    fs::create_dir_all(&dist.out)?;
    let packages = match OS {
        "linux" => linux::packages(&dist)?,
        "windows" => vec![windows_zip(&dist)?],
        "macos" => vec![macos_zip(&dist)?],
        other => bail!("there are no packages for {other}; use `cargo install`"),
    };
    let programs = PROGRAMS.map(|program| dist.programs.join(format!("{program}{EXE_SUFFIX}")));
    for file in programs.into_iter().chain(packages) {
        println!("{} ({:.1} MB)", file.display(), fs::metadata(&file)?.len() as f64 / 1e6);
    }
    Ok(())
}

struct Dist {
    /// The folder of the built programs.
    programs: PathBuf,
    notices: String,
    stage: tempfile::TempDir,
    out: PathBuf,
}

impl Dist {
    fn copy_programs(&self, folder: &Path) -> Result<()> {
        PROGRAMS.iter().try_for_each(|program| {
            let name = format!("{program}{EXE_SUFFIX}");
            copy(&self.programs.join(&name), &folder.join(name))
        })
    }

    fn copy_documents(&self, folder: &Path) -> Result<()> {
        for name in ["README.md", "docs", "LICENSE-MIT", "LICENSE-APACHE"] {
            copy(&source(name), &folder.join(name))?;
        }
        write(&folder.join("THIRD-PARTY-NOTICES.txt"), &self.notices)
    }

    /// Returns the pages' paths.
    fn write_man_pages(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let write_page = |program| {
            let path = folder.join(format!("man/man1/{program}.1"));
            write(&path, &manual::page(program, &self.programs.join(program))?)?;
            Ok(path)
        };
        PROGRAMS.into_iter().map(write_page).collect()
    }

    fn lay_out_bundle(&self) -> Result<PathBuf> {
        let bundle = self.stage.path().join("Tabiya.app");
        let contents = bundle.join("Contents");
        self.copy_programs(&contents.join("MacOS"))?;
        self.copy_documents(&contents.join("Resources"))?;
        copy(&source("assets/icon.icns"), &contents.join("Resources/tabiya.icns"))?;
        write(&contents.join("Info.plist"), &template("packaging/macos/Info.plist", &[])?)?;
        Ok(bundle)
    }
}

fn archive_name() -> String {
    format!("tabiya-{VERSION}-{OS}-{ARCH}")
}

fn windows_zip(dist: &Dist) -> Result<PathBuf> {
    let (name, stage) = (archive_name(), dist.stage.path());
    dist.copy_programs(&stage.join(&name))?;
    dist.copy_documents(&stage.join(&name))?;
    // Windows' own tar writes zip files. Git's, which may come first on the path, does not.
    let windows = env::var_os("SystemRoot").context("SystemRoot is not set")?;
    let mut tar = Command::new(Path::new(&windows).join("System32").join("tar.exe"));
    let zip = dist.out.join(format!("{name}.zip"));
    output(tar.current_dir(stage).arg("-acf").arg(&zip).arg(name))?;
    Ok(zip)
}

fn macos_zip(dist: &Dist) -> Result<PathBuf> {
    let bundle = dist.lay_out_bundle()?;
    dist.write_man_pages(&bundle.join("Contents/Resources"))?;
    // With no signature at all, not even this anonymous one, macOS calls the bundle damaged.
    output(Command::new("codesign").args(["--force", "--deep", "--sign", "-"]).arg(&bundle))?;
    let zip = dist.out.join(format!("{}.zip", archive_name()));
    output(Command::new("ditto").args(["-c", "-k", "--keepParent"]).args([&bundle, &zip]))?;
    Ok(zip)
}

/// A file of the repository.
fn source(path: &str) -> PathBuf {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.ancestors().nth(2).unwrap_or(xtask).join(path)
}

/// A file of the repository, with `@VERSION@` and each other `@NAME@` filled in.
fn template(path: &str, values: &[(&str, &str)]) -> Result<String> {
    let text = fs::read_to_string(source(path)).with_context(|| format!("cannot read {path}"))?;
    let values = values.iter().chain(&[("VERSION", VERSION)]);
    Ok(values.fold(text, |text, (name, value)| text.replace(&format!("@{name}@"), value)))
}

fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(source(""));
    cargo
}

fn package_flags() -> [String; 2] {
    PROGRAMS.map(|program| format!("--package={program}"))
}

/// Runs `command` to success, and returns what it printed.
fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {program}"))?;
    ensure!(output.status.success(), "{program} failed ({})", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

/// Every file under `path`, in order; or `path` itself, if it is no folder.
fn files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut found = Vec::new();
    for entry in fs::read_dir(path)? {
        found.extend(files(&entry?.path())?);
    }
    found.sort();
    Ok(found)
}

/// Copies a file or a folder.
fn copy(from: &Path, to: &Path) -> Result<()> {
    for file in files(from)? {
        let copy = if file == from { to.into() } else { to.join(file.strip_prefix(from)?) };
        fs::create_dir_all(copy.parent().unwrap_or(to))?;
        fs::copy(&file, copy).with_context(|| format!("cannot copy {}", file.display()))?;
    }
    Ok(())
}

fn write(path: &Path, text: &str) -> Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_macos_bundle_holds_what_its_property_list_names() {
        let programs = tempfile::tempdir().unwrap();
        for program in PROGRAMS {
            write(&programs.path().join(format!("{program}{EXE_SUFFIX}")), "").unwrap();
        }
        let stage = tempfile::tempdir().unwrap();
        let dist = Dist {
            programs: programs.path().into(),
            notices: String::new(),
            stage,
            out: PathBuf::new(),
        };
        let contents = dist.lay_out_bundle().unwrap().join("Contents");

        let list = fs::read_to_string(contents.join("Info.plist")).unwrap();
        let value = |key| list.split(key).nth(1).unwrap().split(['<', '>']).nth(4).unwrap();
        assert_eq!(value("CFBundleVersion"), VERSION);
        assert!(
            contents
                .join("MacOS")
                .join(format!("{}{EXE_SUFFIX}", value("CFBundleExecutable")))
                .is_file()
        );
        assert!(contents.join("Resources").join(value("CFBundleIconFile")).is_file());
        assert!(contents.join("Resources/docs/install.md").is_file());
    }
}
