//! The plain archive and the Debian package, which hold the same tree.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use super::{Dist, PROGRAMS, VERSION, archive_name, copy, files, output, source, template, write};

const METAINFO: &str = "org.tabiya.Tabiya.metainfo.xml";

pub fn packages(dist: &Dist) -> Result<Vec<PathBuf>> {
    let mut packages = vec![archive(dist)?];
    if Command::new("dpkg-shlibdeps").arg("--version").output().is_ok() {
        packages.push(deb(dist)?);
    } else {
        eprintln!("No .deb was built: that needs dpkg-shlibdeps, from the package dpkg-dev.");
    }
    Ok(packages)
}

/// The tree that belongs in `/usr` or `~/.local`. The PGN file type is part of shared-mime-info,
/// so the desktop entry is all that the association takes.
fn lay_out(dist: &Dist, prefix: &Path) -> Result<()> {
    let share = prefix.join("share");
    dist.copy_programs(&prefix.join("bin"))?;
    dist.copy_documents(&share.join("doc/tabiya"))?;
    output(Command::new("gzip").arg("-9n").args(dist.write_man_pages(&share)?))?;
    copy(&source("assets/icon.svg"), &share.join("icons/hicolor/scalable/apps/tabiya.svg"))?;
    copy(&source("packaging/linux/tabiya.desktop"), &share.join("applications/tabiya.desktop"))?;
    copy(&source("packaging/linux").join(METAINFO), &share.join("metainfo").join(METAINFO))
}

/// Whatever the builder's umask was, all may read and only the owner may write.
fn reset_modes(folder: &Path) -> Result<()> {
    output(Command::new("chmod").args(["-R", "u+w,go-w,a+rX"]).arg(folder)).map(drop)
}

fn archive(dist: &Dist) -> Result<PathBuf> {
    let (name, stage) = (archive_name(), dist.stage.path());
    lay_out(dist, &stage.join(&name))?;
    reset_modes(&stage.join(&name))?;
    let archive = dist.out.join(format!("{name}.tar.gz"));
    let mut tar = Command::new("tar");
    output(
        tar.current_dir(stage).args(["--owner=0", "--group=0", "-czf"]).arg(&archive).arg(name),
    )?;
    Ok(archive)
}

fn deb(dist: &Dist) -> Result<PathBuf> {
    let root = dist.stage.path().join("debian/tabiya");
    lay_out(dist, &root.join("usr"))?;
    copy(&source("packaging/linux/copyright"), &root.join("usr/share/doc/tabiya/copyright"))?;

    let mut kibibytes = 0;
    for file in files(&root)? {
        kibibytes += fs::metadata(file)?.len().div_ceil(1024);
    }
    let architecture = output(Command::new("dpkg").arg("--print-architecture"))?;
    let architecture = architecture.trim();
    let maintainer = format!(
        "{} <{}>",
        env::var("DEBFULLNAME").unwrap_or("The Tabiya project".into()),
        env::var("DEBEMAIL").unwrap_or("nobody@tabiya.invalid".into()),
    );
    // The template itself names the libraries that are opened at run time.
    let values = [
        ("LINKED", &*linked_packages(dist, &root)?),
        ("ARCHITECTURE", architecture),
        ("MAINTAINER", &maintainer),
        ("KIBIBYTES", &kibibytes.to_string()),
    ];
    write(&root.join("DEBIAN/control"), &template("packaging/linux/control", &values)?)?;
    reset_modes(&root)?;

    let deb = dist.out.join(format!("tabiya_{VERSION}_{architecture}.deb"));
    output(
        Command::new("dpkg-deb")
            .args(["--root-owner-group", "-Zxz", "--build"])
            .args([&root, &deb]),
    )?;
    Ok(deb)
}

/// The packages, with versions, of the libraries that the programs are linked to.
fn linked_packages(dist: &Dist, root: &Path) -> Result<String> {
    // The tool insists on the trappings of a source package.
    write(&dist.stage.path().join("debian/control"), "")?;
    fs::create_dir_all(root.join("DEBIAN"))?;
    let programs = PROGRAMS.map(|program| root.join("usr/bin").join(program));
    let found = output(
        Command::new("dpkg-shlibdeps").current_dir(dist.stage.path()).arg("-O").args(programs),
    )?;
    let packages = found.lines().find_map(|line| line.strip_prefix("shlibs:Depends="));
    Ok(packages.context("dpkg-shlibdeps named no packages")?.into())
}
