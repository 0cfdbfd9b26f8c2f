//! `tabiya-cli import`, against a server of the test's own.

mod stand_in;

use std::fs;
use std::process::{Command, Output};

use serde_json::json;
use stand_in::{Reply, Server};
use tempfile::TempDir;

/// In milliseconds, in 2023.
const START: u64 = 1_700_000_000_000;

struct Desk(TempDir);

impl Desk {
    fn new() -> Desk {
        Desk(TempDir::new().unwrap())
    }

    fn command(&self, server: &str, site: &str, name: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya-cli"));
        command.args(["import", site, name, "--to", "games.pgn", "--server", server]);
        command.current_dir(&self.0).env("TABIYA_CACHE", self.0.path().join("cache"));
        command.env_remove("TABIYA_LICHESS_TOKEN").env_remove("TABIYA_IMPORT_CONTACT");
        command
    }

    /// The exit code, and all that was printed.
    fn import(&self, server: &Server, site: &str, name: &str) -> (i32, String) {
        told(self.command(&server.address, site, name).output().unwrap())
    }

    fn text(&self) -> String {
        fs::read_to_string(self.0.path().join("games.pgn")).unwrap_or_default()
    }

    fn write(&self, text: &str) {
        fs::write(self.0.path().join("games.pgn"), text).unwrap();
    }

    /// The games in the file, by their `Round`.
    fn games(&self) -> Vec<u64> {
        let number = |line: &str| line.strip_prefix("[Round \"")?.strip_suffix("\"]")?.parse().ok();
        self.text().lines().filter_map(number).collect()
    }
}

fn told(Output { status, stdout, stderr }: Output) -> (i32, String) {
    (
        status.code().unwrap(),
        String::from_utf8([stdout, stderr].concat()).unwrap().trim().to_owned(),
    )
}

fn pgn(number: u64, address: &str) -> String {
    let players = "[White \"Ann\"]\n[Black \"Bo\"]\n[Date \"2023.11.14\"]";
    format!(
        "{address}\n[Round \"{number}\"]\n{players}\n[Result \"1-0\"]\n\n1. e4 {{[%clk 0:03:00]}} 1-0\n\n"
    )
}

fn lichess_pgn(number: u64) -> String {
    pgn(number, &format!("[Site \"https://lichess.org/game{number:04}\"]"))
}

fn line(number: u64, variant: &str, status: &str) -> String {
    let (time, pgn) = (START + number, lichess_pgn(number));
    format!("{}\n", json!({"createdAt": time, "variant": variant, "status": status, "pgn": pgn}))
}

/// The games up to `last` that the request asks for.
fn stream(path: &str, last: u64) -> String {
    let since = path.split_once("since=").map_or(0, |(_, time)| time.parse().unwrap());
    (1..=last).filter(|it| START + it >= since).map(|it| line(it, "standard", "mate")).collect()
}

#[test]
fn only_new_games_are_fetched_and_added() {
    let mut lasts = [3, 5, 5, 5].into_iter();
    let server = Server::start(move |path| Reply::ok(stream(path, lasts.next().unwrap())));
    let desk = Desk::new();
    assert_eq!(desk.import(&server, "lichess", "Ann"), (0, "3 new games".into()));
    assert_eq!(desk.import(&server, "lichess", "ANN"), (0, "2 new games, 1 already there".into()));
    assert_eq!(desk.games(), [1, 2, 3, 4, 5]);
    assert!(desk.text().contains("[%clk 0:03:00]"));

    // The cache is only a short cut.
    fs::remove_dir_all(desk.0.path().join("cache")).unwrap();
    assert_eq!(desk.import(&server, "lichess", "Ann"), (0, "0 new games, 5 already there".into()));
    let own_notes = lichess_pgn(5).replace("1. e4", "1. e4! {Mine} (1. d4)");
    desk.write(&own_notes);
    assert_eq!(desk.import(&server, "lichess", "Ann").0, 0);
    assert_eq!(desk.games(), [5, 1, 2, 3, 4]);
    assert!(desk.text().starts_with(&own_notes));
}

#[test]
fn a_game_saved_without_its_address_is_known_by_its_moves() {
    let server = Server::start(|path| Reply::ok(stream(path, 1)));
    let desk = Desk::new();
    desk.write(&pgn(1, "[Site \"?\"]"));
    assert_eq!(desk.import(&server, "lichess", "ann"), (0, "0 new games, 1 already there".into()));
}

#[test]
fn a_game_in_progress_comes_once_it_has_ended() {
    let mut statuses = ["started", "resign"].into_iter();
    let server = Server::start(move |_| {
        let slow = line(1, "standard", statuses.next().unwrap());
        let others = [(2, "atomic", "mate"), (3, "standard", "aborted"), (4, "standard", "draw")];
        Reply::ok(slow + "\n" + &others.map(|it| line(it.0, it.1, it.2)).concat())
    });
    let desk = Desk::new();
    assert_eq!(desk.import(&server, "lichess", "Ann"), (0, "1 new game, 3 left out".into()));
    desk.import(&server, "lichess", "Ann");
    assert!(server.requests()[1].contains(&format!("since={} ", START + 1)));
    assert_eq!(desk.games(), [4, 1]);
}

#[test]
fn a_cut_stream_keeps_whole_games_and_is_resumed() {
    let half = |path: &str| stream(path, 2) + &line(3, "standard", "mate")[..150];
    for first in [Reply::Cut as fn(String) -> Reply, Reply::ok] {
        let server = Server::start(move |path| match path.contains("since") {
            true => Reply::ok(stream(path, 4)),
            false => first(half(path)),
        });
        let desk = Desk::new();
        let (code, message) = desk.import(&server, "lichess", "Ann");
        assert!(
            code == 1 && message.starts_with("2 new games") && message.contains("cut off"),
            "{message}"
        );
        assert_eq!(desk.import(&server, "lichess", "Ann").0, 0);
        assert_eq!(desk.games(), [1, 2, 3, 4]);
    }
}

#[cfg(unix)]
#[test]
fn an_interrupt_ends_a_silent_stream_and_keeps_what_came() {
    use std::time::Duration;

    // More than are ever held in memory, so that the file appears without waiting for a clock.
    let server = Server::start(|path| Reply::Stalled(stream(path, 2005)));
    let desk = Desk::new();
    let mut command = desk.command(&server.address, "lichess", "Ann");
    let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    while desk.games().is_empty() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(50));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let (code, message) = told(child.wait_with_output().unwrap());
    assert_eq!(code, 130);
    assert!(message.starts_with(&format!("{} new game", desk.games().len())), "{message}");
}

#[test]
fn each_failure_is_named_and_leaves_the_file_alone() {
    let page = |status| Reply::Whole(status, "text/html; charset=utf-8", "<p>Sign in".into());
    let cases = [
        (Reply::error(404), "Lichess has no account named “Ann”"),
        (page(404), "“not found” page"),
        (Reply::error(429), "too many requests"),
        (Reply::error(401), "access token"),
        (Reply::error(403), "contact"),
        (Reply::error(503), "error 503"),
        (page(200), "something other than games"),
        (Reply::ok("{\"hello\":1}\n"), "something other than games"),
        (Reply::ok(lichess_pgn(1)), "something other than games"),
    ];
    let desk = Desk::new();
    desk.write(&lichess_pgn(9));
    for (reply, expected) in cases {
        let mut reply = Some(reply);
        let server = Server::start(move |_| reply.take().unwrap());
        let (code, message) = desk.import(&server, "lichess", "Ann");
        assert!(code == 1 && message.contains(expected), "{message}");
    }
    // A connected socket keeps its port from others, and does not listen on it.
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let socket = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let closed = format!("http://{}", socket.local_addr().unwrap());
    let (code, message) = told(desk.command(&closed, "chesscom", "Ann").output().unwrap());
    assert!(code == 1 && message.contains("Cannot reach chess.com"), "{message}");
    assert_eq!(desk.text(), lichess_pgn(9));
}

#[test]
fn a_name_stays_a_name_and_the_token_goes_only_to_lichess() {
    let server = Server::start(|_| Reply::error(404));
    for site in ["lichess", "chesscom"] {
        let desk = Desk::new();
        let mut command = desk.command(&server.address, site, "a/../b?c #é\r\nX: y");
        command.env("TABIYA_LICHESS_TOKEN", "lip_1").args(["--contact", "me"]);
        assert!(told(command.output().unwrap()).1.contains("has no account named"));
        let request = server.requests().remove(0).to_lowercase();
        assert!(request.contains("/a%2f%2e%2e%2fb%3fc%20%23%c3%a9%0d%0ax%3a%20y"), "{request}");
        assert!(request.contains("user-agent: tabiya/") && request.contains("(contact: me)"));
        assert_eq!(request.contains("bearer lip_1"), site == "lichess");
    }
}

#[test]
fn chess_com_is_asked_again_for_a_failed_month_and_the_last_two() {
    let mut has_failed = false;
    let server = Server::start(move |path| {
        let Some(month) = path.strip_prefix("/pub/player/ann/games/2023/") else {
            let months = (1..=5).map(|month| format!("/elsewhere/games/2023/{month:02}"));
            return Reply::ok(json!({"archives": months.collect::<Vec<_>>()}).to_string());
        };
        let month = month.parse().unwrap();
        if month == 2 && !std::mem::replace(&mut has_failed, true) {
            return Reply::error(404);
        }
        let game = pgn(month, &format!("[Link \"https://www.chess.com/game/live/{month}\"]"));
        let games = json!([{"rules": "chess", "pgn": game}, {"rules": "bughouse"}]);
        Reply::ok(json!({"games": games}).to_string())
    });
    let desk = Desk::new();
    let (code, message) = desk.import(&server, "chesscom", "Ann");
    assert!(code == 1 && message.contains("the games of 2023-02"), "{message}");
    let requests = [(); 2].map(|()| {
        server.requests();
        assert_eq!(desk.import(&server, "chesscom", "Ann").0, 0);
        server.requests().len()
    });
    assert_eq!((requests, desk.games()), ([5, 3], vec![1, 3, 4, 5, 2]));
}

#[test]
fn a_game_and_a_study_come_by_their_addresses() {
    let chapter =
        |it| pgn(it, &format!("[ChapterURL \"https://lichess.org/study/abcdefgh/chapter{it}\"]"));
    let mut is_cut = true;
    let server = Server::start(move |path| match path.split('?').next().unwrap() {
        "/game/export/game0001" => Reply::ok(lichess_pgn(1)),
        "/game/export/game0002" => Reply::ok(lichess_pgn(2).replace("1-0", "*")),
        "/api/study/abcdefgh.pgn" if std::mem::take(&mut is_cut) => {
            Reply::Cut(chapter(3) + chapter(4).split("1. e4").next().unwrap())
        }
        "/api/study/abcdefgh.pgn" => Reply::ok(chapter(3) + &chapter(4)),
        _ => Reply::error(404),
    });
    let desk = Desk::new();
    for (address, code, expected) in [
        ("https://lichess.org/game0001/black#3", 0, "1 new game"),
        ("lichess.org/game0001abcd", 0, "0 new games, 1 already there"),
        ("lichess.org/game0002", 1, "still being played"),
        ("lichess.org/game0009", 1, "no game at this address"),
        ("lichess.org/study/abcdefgh", 1, "cut off"),
        ("lichess.org/study/abcdefgh", 0, "1 new game, 1 already there"),
        ("lichess.org/study/zzzzzzzz", 1, "no public study"),
        ("lichess.org/tv", 2, "not the address of"),
    ] {
        let told = desk.import(&server, "lichess", address);
        assert!(told.0 == code && told.1.contains(expected), "{address}: {told:?}");
    }
    assert_eq!(desk.games(), [1, 3, 4]);
}

#[test]
fn a_resume_point_of_version_1_is_read() {
    let server = Server::start(|_| Reply::ok(stream("", 1)));
    let desk = Desk::new();
    desk.import(&server, "lichess", "Ann");
    let stored = fs::read_dir(desk.0.path().join("cache/import")).unwrap().next().unwrap();
    fs::write(stored.unwrap().path(), include_str!("formats/1/import.json")).unwrap();
    desk.import(&server, "lichess", "Ann");
    assert!(server.requests()[1].contains("since=1600000000000 "));
}
