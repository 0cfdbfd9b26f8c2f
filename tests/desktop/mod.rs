//! A private X desktop with a home folder of its own. `scripts/test` installs what it needs.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// Only a guard against hanging: a busy machine may be slow.
const PATIENCE: Duration = Duration::from_secs(120);
/// The board's top left corner and the side of a square, in the window's default size.
const BOARD_CORNER: (u32, u32) = (99, 46);
const SQUARE: u32 = 88;
/// With any mouse binding, Openbox holds each click until it has looked at it. xdotool's next jumps
/// of the pointer overtake a held click, which then arrives on the wrong square.
const NO_MOUSE_BINDINGS: &str = "<openbox_config><mouse/></openbox_config>";

/// A process that is killed when dropped.
struct Process(Child);

impl Process {
    fn start(command: &mut Command) -> Process {
        Process(command.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}")))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    display: String,
    processes: Vec<Process>,
    home: TempDir,
}

pub struct Window<'a> {
    desktop: &'a Desktop,
    id: String,
    _app: Process,
}

pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        sleep(Duration::from_millis(100));
    }
}

impl Desktop {
    pub fn start() -> Desktop {
        let arguments =
            ["-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp", "-noreset"];
        let mut server = Process::start(
            Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let (display, home) = (format!(":{}", number.trim()), tempfile::tempdir().unwrap());
        let mut desktop = Desktop { display, processes: vec![server], home };
        let config = desktop.home().join("openbox.xml");
        fs::write(&config, NO_MOUSE_BINDINGS).unwrap();
        let mut openbox = desktop.command("openbox");
        openbox.arg("--config-file").arg(config).stdout(Stdio::null()).stderr(Stdio::null());
        let manager = Process::start(&mut openbox);
        desktop.processes.insert(0, manager);
        eventually("the window manager", || desktop.xdotool("get_num_desktops"));
        desktop
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        command.env("DISPLAY", &self.display).env("HOME", self.home());
        // With no session bus there is no portal, and the dialog is zenity's.
        command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        command
    }

    /// What xdotool printed, if it succeeded.
    fn xdotool(&self, arguments: &str) -> Option<String> {
        let output =
            self.command("xdotool").args(arguments.split(' ')).output().expect("xdotool runs");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    fn find(&self, class: &str) -> Option<String> {
        self.xdotool(&format!("search --onlyvisible --limit 1 --class {class}"))
    }

    fn activate(&self, id: &str) {
        eventually("the focus", || {
            self.xdotool(&format!("windowactivate {id}"));
            self.xdotool("getactivewindow").filter(|active| active == id)
        });
    }

    pub fn close_message_box(&self) {
        self.activate(&eventually("the message box", || self.find("zenity")));
        eventually("the message box to go", || {
            self.xdotool("key Return");
            self.find("zenity").is_none().then_some(())
        });
    }

    pub fn launch(&self, arguments: &[&str]) -> Window<'_> {
        eventually("the last window to go", || self.find("tabiya").is_none().then_some(()));
        let app = Process::start(self.command(env!("CARGO_BIN_EXE_tabiya")).args(arguments));
        let id = eventually("the window", || self.find("tabiya"));
        self.activate(&id);
        Window { desktop: self, id, _app: app }
    }

    pub fn answer_dialog(&self, path: &Path) {
        let id = eventually("the file dialog", || self.find("zenity"));
        self.activate(&id);
        // GTK drops keys while it is still setting the dialog up, so typing is repeated if need be.
        eventually("the file dialog to close", || {
            self.xdotool(&format!("key ctrl+l ctrl+a type {}", path.display()));
            self.xdotool("sleep 0.5 key Return");
            (0..100).find(|_| {
                sleep(Duration::from_millis(100));
                self.find("zenity").is_none()
            })
        });
    }
}

impl Window<'_> {
    fn point_at(&self, square: &str) -> String {
        let &[file, rank] = square.as_bytes() else { panic!("{square} is no square") };
        let x = BOARD_CORNER.0 + u32::from(file - b'a') * SQUARE + SQUARE / 2;
        let y = BOARD_CORNER.1 + u32::from(b'8' - rank) * SQUARE + SQUARE / 2;
        format!("mousemove --window {} {x} {y}", self.id)
    }

    /// As fast as X can deliver it, which is faster than any hand.
    pub fn drag(&self, button: u8, from: &str, to: &str) {
        let (from, to) = (self.point_at(from), self.point_at(to));
        self.desktop.xdotool(&format!("{from} mousedown {button} {to} mouseup {button}")).unwrap();
    }

    pub fn click(&self, square: &str) {
        self.desktop.xdotool(&format!("{} click 1", self.point_at(square))).unwrap();
    }

    pub fn keys(&self, keys: &str) {
        self.desktop.activate(&self.id);
        self.desktop.xdotool(&format!("key {keys}")).unwrap();
    }

    /// The moves and the ply on the board, as the recovery file has them.
    pub fn state(&self) -> Option<(String, usize)> {
        let folder = self.desktop.home().join(".local/share/tabiya/recovery");
        let mut files = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
        let file =
            files.find(|path| path.extension().is_some_and(|extension| extension == "json"))?;
        let session: serde_json::Value = serde_json::from_slice(&fs::read(&file).ok()?).ok()?;
        let boards = &session["session"]["boards"];
        let tab = &boards["tabs"][boards["active"].as_u64()? as usize];
        let document = &if boards["section"] == "play" { &boards["play"] } else { tab }["document"];
        let [board, edit] = ["board", "edit"].map(|part| document["game"][part].as_u64());
        let game = file.with_extension("").join(format!("{:016x}-{:016x}.pgn", board?, edit?));
        let text = fs::read_to_string(game).ok()?;
        Some((text.split_once("\n\n")?.1.trim().to_owned(), document["cursor"].as_array()?.len()))
    }

    pub fn expect(&self, moves: &str, ply: usize) {
        let wanted = (moves.to_owned(), ply);
        eventually(&format!("{wanted:?}"), || self.state().filter(|state| *state == wanted));
    }
}
