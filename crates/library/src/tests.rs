use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};
use std::{env, thread};

use serde::{Deserialize, Serialize};
use tabiya_core::pgn::{self, Encoding};
use tabiya_core::{Game, NodeId};
use tempfile::{TempDir, tempdir};

use super::versioned::{self, Loaded};
use super::*;

const THREE_GAMES: &str = include_str!("../../../tests/cases/23-annotated-with-typo.pgn");

/// Tells a copy of the test program that it is the child, and which file to work on.
const CHILD: &str = "TABIYA_TEST_FILE";

fn file_of(bytes: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

fn noted(game: &Game, comment: &str) -> Game {
    let mut game = game.clone();
    game.notes_mut(NodeId::ROOT).comment = comment.into();
    game
}

fn locators(path: &Path) -> Vec<Locator> {
    let cache = tempfile::tempdir().unwrap();
    let index = index::Index::open(path, &index::Options::with_cache(cache.path().into())).unwrap();
    index.rows().map(|row| row.locator().unwrap()).collect()
}

fn nth(path: &Path, index: usize) -> Opened {
    open_at(path, locators(path)[index]).unwrap()
}

fn names_in(folder: &TempDir) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    names.map(|name| name.into_string().unwrap()).collect()
}

fn failure<T: std::fmt::Debug>(outcome: Result<T, StorageError>) -> String {
    outcome.unwrap_err().to_string()
}

#[test]
fn saving_one_game_leaves_the_others_byte_for_byte() {
    let (_folder, path) = file_of(THREE_GAMES);
    let opened = open(&path).unwrap();
    assert!(opened.problems.is_empty());
    let game = noted(&opened.game, "edited");
    let origin = save(&opened.origin, &game).unwrap();

    let others = &THREE_GAMES[THREE_GAMES.find("\n[Event \"Second\"]").unwrap()..];
    let expected = pgn::write(&game) + others;
    assert_eq!(fs::read_to_string(&path).unwrap(), expected);
    assert_eq!(save(&origin, &game).unwrap(), origin);
    assert_eq!(fs::read_to_string(&path).unwrap(), expected);
}

#[test]
fn a_faulty_game_keeps_its_unread_text() {
    let (_folder, path) = file_of(THREE_GAMES);
    let opened = nth(&path, 1);
    assert_eq!((opened.problems[0].line, opened.problems[0].column), (22, 44));
    save(&opened.origin, &noted(&opened.game, "edited")).unwrap();
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains("Nf5 {typo: precious comment} 4. Bg5 Be7 {more precious} *"));
}

#[test]
fn saving_and_appending_keep_to_the_encoding_and_line_breaks() {
    let (before, after) = ("[White \"Müller\"]\r\n1. e4 *\r\n\r\n", "\r\n\r\n{½} 1. c4 *");
    let utf16 = |encoding: Encoding| move |text: &str| encoding.encode(text).into_owned();
    let windows_1252 = |text: &str| text.chars().map(|c| c as u8).collect::<Vec<_>>();
    type Encode<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let encoders: [(&str, Encode); 3] = [
        ("\u{FEFF}", &utf16(Encoding::Utf16Le)),
        ("", &utf16(Encoding::Utf16Be)),
        ("", &windows_1252),
    ];
    for (mark, encode) in encoders {
        let before = format!("{mark}{before}");
        let (_folder, path) = file_of(encode(&format!("{before}[Site \"é\"]\r\n1. d4 *{after}")));
        let opened = nth(&path, 1);
        let game = noted(
            &opened.game,
            if opened.origin.charset().is_some() { "Jürgen" } else { "Иван 😀" },
        );
        save(&opened.origin, &game).unwrap();
        let bytes = fs::read(&path).unwrap();
        assert!(bytes.starts_with(&encode(&format!("{before}[Event \"?\"]\r\n"))));
        assert!(bytes.ends_with(&encode(after)));

        append(&path, &game).unwrap();
        assert!(fs::read(&path).unwrap().starts_with(&bytes));
        assert_eq!(nth(&path, 0).game.tags().get("White"), Some("Müller"));
        assert_eq!([nth(&path, 1).game, nth(&path, 3).game], [game.clone(), game]);
    }
}

#[test]
fn a_game_is_found_again_when_others_change() {
    let (_folder, path) = file_of(THREE_GAMES);
    let locator = locators(&path)[2];
    let opened = open_at(&path, locator).unwrap();
    fs::write(&path, format!("1. a3 *\n\n{THREE_GAMES}")).unwrap();
    assert_eq!(open_at(&path, locator).unwrap().game, opened.game);
    let game = noted(&opened.game, "moved");
    save(&opened.origin, &game).unwrap();
    assert_eq!(nth(&path, 3).game, game);
}

#[test]
fn of_two_equal_games_the_opened_one_is_saved() {
    let (_folder, path) = file_of("1. e4 *\n1. e4 *\n1. e4 *\n");
    let opened = nth(&path, 1);
    save(&opened.origin, &opened.game).unwrap();
    let expected = format!("1. e4 *\n{}1. e4 *\n", pgn::write(&opened.game));
    assert_eq!(fs::read_to_string(&path).unwrap(), expected);
}

#[test]
fn a_change_by_another_program_is_noticed() {
    let (_folder, path) = file_of(THREE_GAMES);
    let Opened { game, origin, .. } = open(&path).unwrap();
    let (origin, theirs) = (origin, THREE_GAMES.replace("Sicilian", "Sizilien"));
    fs::write(&path, &theirs).unwrap();
    assert!(matches!(save(&origin, &game), Err(StorageError::Changed { .. })));
    assert_eq!(fs::read_to_string(&path).unwrap(), theirs);
    fs::remove_file(&path).unwrap();
    assert!(matches!(save(&origin, &game), Err(StorageError::Changed { .. })));
}

#[test]
fn opening_passes_a_refused_game_and_explains_a_useless_file() {
    let (folder, path) = file_of("[Variant \"Atomic\"]\n1. e4 *\n\n[White \"Ann\"]\n1. d4 *\n");
    let opened = open(&path).unwrap();
    assert_eq!(opened.game.tags().get("White"), Some("Ann"));
    assert_eq!(opened.problems[0].to_string(), "1:11: the variant Atomic is not supported");

    fs::write(&path, "4k3/8/8/8/8/8/8/4K2R w K -\n").unwrap();
    assert!(open(&path).unwrap().origin.is_read_only());
    for (bytes, cause) in [
        (&b""[..], "it holds no game or position"),
        (b"Dear Ann,\n", "there is no PGN game or FEN position here"),
        (b"PK\x03\x04\0\0", "the zip archive is cut off or damaged"),
        (b"7z\xBC\xAF\0\0", "this is a 7z archive, not text: unpack it first"),
    ] {
        fs::write(&path, bytes).unwrap();
        assert!(failure(open(&path)).ends_with(cause));
    }
    assert!(failure(append(&path, &Game::default())).contains("it is not PGN"));
    assert!(failure(open(folder.path())).ends_with("it is a folder"));
    assert!(failure(open(&folder.path().join("x"))).ends_with("there is no such file or folder"));
}

#[test]
fn a_game_past_the_limits_does_not_replace_one_within_them() {
    let (_folder, path) = file_of(THREE_GAMES);
    let opened = open(&path).unwrap();
    let huge = noted(&opened.game, &"x".repeat(pgn::MAX_GAME_BYTES));
    assert!(failure(save(&opened.origin, &huge)).ends_with("the limit of 16 MiB"));
    assert_eq!(fs::read_to_string(&path).unwrap(), THREE_GAMES);
}

#[test]
fn instances_that_save_at_once_lose_nothing() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("My games.pgn");
    thread::scope(|scope| {
        for instance in 0..4 {
            let path = &path;
            scope.spawn(move || {
                for number in 0..5 {
                    let game =
                        |stage| noted(&Game::default(), &format!("{stage} {instance} {number}"));
                    save(&append(path, &game("begun")).unwrap(), &game("done")).unwrap();
                }
            });
        }
    });
    let text = fs::read_to_string(&path).unwrap();
    assert_eq!((pgn::read_str(&text).len(), text.matches("done").count()), (20, 20));
    assert_eq!(names_in(&folder), ["My games.pgn"]);
}

#[test]
fn a_save_and_a_reader_do_not_shut_each_other_out() {
    let (folder, path) = file_of("old");
    let replacement = atomic::Replacement::begin(&path).unwrap();
    replacement.new_file().write_all(b"new").unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"old");
    let reader = fs::File::open(&path).unwrap();
    thread::scope(|scope| {
        scope.spawn(move || {
            thread::sleep(Duration::from_millis(50));
            drop(reader);
        });
        replacement.commit().unwrap();
    });
    assert_eq!(fs::read(&path).unwrap(), b"new");
    assert_eq!(names_in(&folder), ["games.pgn"]);
}

#[test]
fn a_read_only_file_is_refused() {
    let (_folder, path) = file_of("old");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let expected = format!("Cannot write {}: the file is read-only", path.display());
    assert_eq!(failure(write_atomically(&path, b"new")), expected);
    assert_eq!(fs::read(&path).unwrap(), b"old");
}

/// Runs one test of this program again, as the child that works on `path`.
fn child(mut command: Command, test: &str, path: &Path) -> Command {
    command.args(["--exact", &format!("tests::{test}"), "--nocapture"]).env(CHILD, path);
    command
}

#[test]
fn a_kill_at_any_moment_leaves_the_old_file_or_the_new() {
    if let Some(path) = env::var_os(CHILD) {
        let opened = open(path.as_ref()).unwrap();
        let mut origin = opened.origin;
        // Bounded, so that it ends even if the parent dies first.
        for comment in ["one", "the other"].into_iter().cycle().take(1000) {
            eprintln!("saving");
            origin = save(&origin, &noted(&opened.game, comment)).unwrap();
        }
        return;
    }
    let game = pgn::read_str(THREE_GAMES).remove(0).game.unwrap();
    let rest = THREE_GAMES.repeat(100);
    let versions = ["one", "the other"].map(|it| pgn::write(&noted(&game, it)) + "\n" + &rest);
    let (folder, path) = file_of(&versions[1]);
    let mut random = fastrand::Rng::with_seed(1);
    let mut interrupted = 0;
    for _ in 0..200 {
        let program = Command::new(env::current_exe().unwrap());
        let mut saver =
            child(program, "a_kill_at_any_moment_leaves_the_old_file_or_the_new", &path);
        let mut saver = saver.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(saver.stderr.take().unwrap()).lines();
        for _ in 0..random.u8(1..=2) {
            assert_eq!(lines.next().unwrap().unwrap(), "saving");
        }
        thread::sleep(Duration::from_micros(random.u64(0..4000)));
        saver.kill().unwrap();
        saver.wait().unwrap();
        assert!(versions.contains(&fs::read_to_string(&path).unwrap()));
        interrupted += usize::from(names_in(&folder).len() > 1);
    }
    assert!(interrupted > 0, "no kill came while the new file was being written");
    write_atomically(&path, b"").unwrap();
    assert_eq!(names_in(&folder), ["games.pgn"]);
}

#[cfg(unix)]
mod unix {
    use std::fs::Permissions;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    use std::os::unix::process::CommandExt;

    use super::*;

    #[test]
    fn permissions_and_links_stay() {
        let (folder, path) = file_of(THREE_GAMES);
        fs::set_permissions(&path, Permissions::from_mode(0o640)).unwrap();
        let (link, dangling) = (folder.path().join("link"), folder.path().join("dangling"));
        symlink("games.pgn", &link).unwrap();
        symlink("new.pgn", &dangling).unwrap();

        let opened = open(&link).unwrap();
        let game = noted(&opened.game, "edited");
        save(&opened.origin, &game).unwrap();
        create(&dangling, &game).unwrap();
        assert!(link.is_symlink() && dangling.is_symlink());
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o640);
        assert_eq!(open(&path).unwrap().game, game);
        assert_eq!(open(&folder.path().join("new.pgn")).unwrap().game, game);
    }

    /// A limit on the size of files makes the kernel fail a write halfway, as a full disk does.
    #[test]
    fn running_out_of_room_leaves_the_old_file() {
        if let Some(path) = env::var_os(CHILD) {
            let opened = open(path.as_ref()).unwrap();
            return println!("{}", failure(save(&opened.origin, &opened.game)));
        }
        let text = THREE_GAMES.repeat(10);
        let (folder, path) = file_of(&text);
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"trap "" XFSZ; ulimit -f 2; exec "$0" "$@""#]);
        shell.arg(env::current_exe().unwrap());
        let output = child(shell, "unix::running_out_of_room_leaves_the_old_file", &path).output();
        let said = String::from_utf8(output.unwrap().stdout).unwrap();
        assert!(said.contains("games.pgn: the file would be larger than this system allows"));
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
        assert_eq!(names_in(&folder), ["games.pgn"]);
    }

    #[test]
    fn a_read_only_folder_leaves_the_old_file() {
        if let Some(path) = env::var_os(CHILD) {
            return println!("{}", failure(write_atomically(path.as_ref(), b"new")));
        }
        let (folder, path) = file_of("old");
        fs::set_permissions(&path, Permissions::from_mode(0o666)).unwrap();
        fs::set_permissions(&folder, Permissions::from_mode(0o555)).unwrap();
        // Root may write anywhere, so its child is the user "nobody", who may not be let into the
        // program's folder but can reach it through /proc.
        let linked = cfg!(target_os = "linux").then(|| "/proc/self/exe".into());
        let mut program = Command::new(linked.unwrap_or_else(|| env::current_exe().unwrap()));
        if path.metadata().unwrap().uid() == 0 {
            program.uid(65534).gid(65534);
        }
        let output = child(program, "unix::a_read_only_folder_leaves_the_old_file", &path).output();
        fs::set_permissions(&folder, Permissions::from_mode(0o755)).unwrap();
        let said = String::from_utf8(output.unwrap().stdout).unwrap();
        assert!(said.contains("games.pgn: you have no permission for this file or its folder"));
        assert_eq!(fs::read(&path).unwrap(), b"old");
    }
}

#[test]
fn an_unusable_settings_file_is_set_aside() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Settings {
        volume: u8,
    }
    let folder = tempdir().unwrap();
    let path = folder.path().join("settings.json");
    assert_eq!(versioned::load::<Settings>(&path, 2), Loaded::Missing);
    versioned::store(&path, 1, &Settings { volume: 7 }).unwrap();
    assert_eq!(versioned::load(&path, 2), Loaded::Value(Settings { volume: 7 }));

    let cases =
        [("{\"version\": 3}", "newer"), ("{\"volu", "damaged"), ("{\"version\": 2}", "volume")];
    for (text, cause) in cases {
        fs::write(&path, text).unwrap();
        let Loaded::SetAside { notice, moved_to } = versioned::load::<Settings>(&path, 2) else {
            panic!("{text} was used");
        };
        assert!(notice.contains(cause), "{notice}");
        assert_eq!(fs::read_to_string(moved_to.unwrap()).unwrap(), text);
    }
    assert_eq!(names_in(&folder).len(), cases.len());
}

#[test]
fn a_new_instance_takes_the_latest_slot_that_is_free() {
    let folder = tempdir().unwrap();
    let slots = [30, 10, 20].map(|written| {
        let slot = Slot::claim(folder.path()).unwrap();
        let file = fs::File::create_new(slot.path()).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(written)).unwrap();
        slot
    });
    let [_living, older, newer] = slots;
    let expected = [newer, older].map(|ended| ended.path().to_owned());
    let claimed = [(); 3].map(|()| Slot::claim(folder.path()).unwrap());
    assert_eq!([claimed[0].path(), claimed[1].path()], expected);
    assert!(!claimed[2].path().exists());
}
