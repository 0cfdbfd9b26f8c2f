//! Saving into files that are older than Unicode.

use std::fs;
use std::path::{Path, PathBuf};

use tabiya_core::pgn::Charset;
use tabiya_core::{Game, NodeId};
use tempfile::TempDir;

use super::{Opening, Origin, StorageError, append, convert_to_utf8, open, save};

const RUSSIAN: &[u8] = include_bytes!("../../../tests/cases/24-windows-1251.pgn");

fn file(parts: &[&[u8]]) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    fs::write(&path, parts.concat()).unwrap();
    (folder, path)
}

fn commented(game: &Game, comment: &str) -> Game {
    let mut game = game.clone();
    game.notes_mut(NodeId::ROOT).comment = comment.into();
    game
}

fn cyrillic(path: &Path) -> String {
    encoding_rs::WINDOWS_1251.decode(&fs::read(path).unwrap()).0.into_owned()
}

#[test]
fn a_game_goes_back_in_the_encoding_that_it_came_in() {
    let (_folder, path) = file(&[RUSSIAN]);
    let opened = open(&path).unwrap();
    assert_eq!(opened.origin.charset().unwrap().to_string(), "Windows-1251");
    let stored = serde_json::to_string(&opened.origin).unwrap();
    let origin: Origin = serde_json::from_str(&stored).unwrap();
    let origin = save(&origin, &commented(&opened.game, "Раз")).unwrap();
    save(&origin, &commented(&opened.game, "Два")).unwrap();
    append(&path, &commented(&Game::default(), "Три")).unwrap();
    assert!(["Соколов, Пётр", "{Два}", "{Три}"].iter().all(|it| cyrillic(&path).contains(it)));
}

#[test]
fn a_game_of_ascii_takes_the_encoding_of_its_file() {
    let (_folder, path) = file(&[b"1. d4 *\n\n", RUSSIAN]);
    let opened = open(&path).unwrap();
    save(&opened.origin, &commented(&opened.game, "Ход")).unwrap();
    assert!(cyrillic(&path).contains("{Ход}"));
}

#[test]
fn a_letter_that_does_not_fit_changes_nothing_until_the_file_is_converted() {
    let others = b"\n% \xE7\xE0\xEC\xE5\xF2\xEA\xE0\n[White \"M\xFCller, J\xFCrgen\"] 1. c4 *\r\n";
    let (_folder, path) = file(&[RUSSIAN, b"\n[Event \"\xCE\xA9\"] *\n", others]);
    let (before, opened) = (fs::read(&path).unwrap(), open(&path).unwrap());
    let (origin, game) = (opened.origin, commented(&opened.game, "Réti"));
    assert!(matches!(save(&origin, &game), Err(StorageError::DoesNotFit { letter: 'é', .. })));
    assert_eq!(fs::read(&path).unwrap(), before);

    convert_to_utf8(&origin).unwrap();
    save(&origin, &game).unwrap();
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains("{Réti}") && text.contains("Лебедева, Анна"));
    assert!(
        text.ends_with("[Event \"Ω\"] *\n\n% заметка\n[White \"Müller, Jürgen\"] 1. c4 *\r\n"),
        "{text}"
    );
}

#[test]
fn an_overruled_encoding_holds_for_saving_and_converting() {
    let (_folder, path) = file(&[b"[White \"Kova\xE8\"] 1. e4 *\n\n[White \"Ma\xE8ek\"] *\n"]);
    let charset: Option<Charset> = "cp1250".parse().ok();
    let opened = Opening { charset, ..Opening::default() }.first(&path).unwrap();
    assert_eq!(opened.game.tags().get("White"), Some("Kovač"));
    let origin = save(&opened.origin, &opened.game).unwrap();
    convert_to_utf8(&origin).unwrap();
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains("Kovač") && text.contains("Maček"));
}
