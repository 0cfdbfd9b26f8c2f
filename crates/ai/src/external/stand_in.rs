//! An engine for tests, which misbehaves as told.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use super::External;

/// A shell script in a folder of its own, where it leaves its id and the commands that it got.
pub(crate) struct StandIn(pub TempDir);

impl StandIn {
    pub fn program(body: &str) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("text"), format!("#!/bin/sh\necho $$ >id\n{body}\n")).unwrap();
        // A file that this process wrote could be "busy" in another test's child.
        let mut install = Command::new("install");
        assert!(install.args(["text", "engine"]).current_dir(&folder).status().unwrap().success());
        Self(folder)
    }

    /// A well-behaved engine, but for the `case` branches given.
    pub fn engine(branches: &str) -> Self {
        Self::program(&format!(
            "while read -r line; do echo \"$line\" >>heard; case $line in
                {branches}
                uci) echo 'id name Stand-in'
                    echo 'option name Hash type spin default 1 min 1 max 8'
                    echo 'option name Threads type spin default 2 min 1 max 64'
                    echo 'option name MultiPV type spin default 1 min 1 max 3'
                    echo 'option name OwnBook type check default true'
                    echo 'option name Ponder type check default true'
                    echo uciok;;
                isready) echo readyok;;
                go*) echo 'info depth 1 score cp 5 pv e2e4'; echo 'bestmove e2e4';;
            esac; done"
        ))
    }

    pub fn path(&self) -> PathBuf {
        self.0.path().join("engine")
    }

    pub fn start(&self) -> External {
        External::start(&self.path()).unwrap()
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }

    pub fn is_running(&self) -> bool {
        let id = rustix::process::Pid::from_raw(self.read("id").trim().parse().unwrap());
        rustix::process::test_kill_process(id.unwrap()).is_ok()
    }
}
