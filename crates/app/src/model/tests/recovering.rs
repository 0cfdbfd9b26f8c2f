use std::fs;

use serde_json::Value;

use super::*;
use crate::model::files::{Format, IfExists, Subject};

fn sample(name: &str) -> PathBuf {
    case("../formats").join(name)
}

/// Starts on these files, each given by its sample and its place.
fn started_on(files: &[(&str, &str)], change: fn(String) -> String) -> Table {
    let mut table = Table::new();
    for (name, place) in files {
        let place = table.folder.path().join(place);
        fs::create_dir_all(place.parent().unwrap()).unwrap();
        fs::write(place, change(fs::read_to_string(sample(name)).unwrap())).unwrap();
    }
    table.crash();
    table
}

/// Whether `new` holds all that `old` did. A later version may add fields.
fn holds(new: &Value, old: &Value) -> bool {
    match old {
        Value::Object(fields) => {
            fields.iter().all(|(name, old)| name == "version" || holds(&new[name], old))
        }
        Value::Array(items) => items.iter().enumerate().all(|(at, old)| holds(&new[at], old)),
        _ => new == old,
    }
}

const RECOVERY: (&str, &str) = ("1/recovery.json", "data/recovery/1.json");

#[test]
fn files_of_version_1_open_whole() {
    let files = [
        ("1/settings.json", "config/settings.json"),
        ("1/rating.json", "data/rating.json"),
        RECOVERY,
    ];
    let mut table = started_on(&files, |text| text);
    let old = |name| serde_json::from_slice::<Value>(&fs::read(sample(name)).unwrap()).unwrap();
    assert!(holds(&serde_json::to_value(table.model.settings()).unwrap(), &old("1/settings.json")));
    assert!(holds(
        &serde_json::to_value(&table.model.env().record).unwrap(),
        &old("1/rating.json")
    ));
    let old = old("1/recovery.json");
    // Once as it is read, and once as it is written again.
    for _ in 0..2 {
        assert_eq!(table.notices(), "");
        assert_eq!(pgn::write(table.document().game()), old["document"]["game"].as_str().unwrap());
        assert_eq!(table.my_games(), ["1. f3 e5 2. g4 Qh4# 0-1"]);
        let new = serde_json::to_value(table.model.recovery().session.boards.play).unwrap();
        assert!(
            new["black_at_bottom"] == true
                && new["document"]["cursor"] == old["document"]["cursor"]
        );
        for field in ["terms", "live", "over", "milliseconds"] {
            assert_eq!(new["play"][field], old["play"][field]);
        }
        for link in ["file", "kept"] {
            assert!(holds(&new["document"][link]["origin"], &old["document"][link]["origin"]));
        }
        assert!(table.document().is_unsaved() && table.document().matches(table.document().kept()));
        table.crash();
    }
}

#[test]
fn recovery_files_of_version_2_open_whole() {
    let names = [
        "1.json",
        "1/c87e1fec3a838a35-318878b67e695b8a.pgn",
        "1/d1a48290749b3ed6-7d3b3a438de60246.pgn",
    ];
    let files = names.map(|it| (format!("2/recovery/{it}"), format!("data/recovery/{it}")));
    let table = started_on(&files.each_ref().map(|(from, to)| (&**from, &**to)), |text| text);
    let old: Value = serde_json::from_slice(&fs::read(sample(&files[0].0)).unwrap()).unwrap();
    assert!(holds(&serde_json::to_value(table.model.recovery().session).unwrap(), &old["session"]));
    assert_eq!(table.movetext(), "1. e4 e5 2. Nf3 Nc6 3. Bb5 Kxe4 4. a3 *");
    assert_eq!(movetext(table.model.boards().play().document().game()), "1. e4 e5 2. Nf3 Nc6 0-1");
}

#[test]
fn an_unreadable_game_of_version_1_is_set_aside_and_the_others_are_recovered() {
    let table = started_on(&[RECOVERY], |text| {
        text.replace("(1... e5 {Sound})", &("(1... e5 ".repeat(300) + &")".repeat(300)))
    });
    assert!(table.notices().contains("Its text is kept in"), "{}", table.notices());
    assert_eq!(table.my_games(), ["1. f3 e5 2. g4 Qh4# 0-1"]);
}

#[test]
fn recovery_writes_only_the_game_that_changed() {
    let mut table = Table::analysing("1. e4 *");
    table.file(FileAction::Paste("1. d4 *".into()));
    let games = |table: &mut Table| {
        table.crash();
        table.crash();
        let files =
            fs::read_dir(table.folder.path().join("data/recovery/1")).unwrap().map(Result::unwrap);
        files.map(|it| (it.path(), it.metadata().unwrap().modified().unwrap())).collect::<Vec<_>>()
    };
    let before = games(&mut table);
    table.comment("Edited");
    table.step(Step::Back, 1);
    let after = games(&mut table);
    assert_eq!((before.len(), after.len()), (3, 3));
    assert_eq!(after.iter().filter(|file| !before.contains(file)).count(), 1);
}

#[test]
fn a_deleted_data_folder_is_made_again() {
    let mut table = Table::new();
    table.exchange("e4 e5");
    table.crash();
    fs::remove_dir_all(table.folder.path().join("data")).unwrap();
    table.file(FileAction::Quit);
    assert!(table.has_quit);
    table.crash();
    assert_eq!(table.movetext(), "1. e4 e5 *");
}

#[test]
fn work_that_is_nowhere_on_disk_stops_the_quitting_and_can_be_saved_elsewhere() {
    let mut table = Table::new();
    let data = table.folder.path().join("data");
    fs::remove_dir_all(&data).and_then(|()| fs::write(&data, "in the way")).unwrap();
    table.exchange("e4 e5");
    table.boards(BoardsAction::Restart);
    table.file(FileAction::Paste("1. d4 *".into()));
    table.file(FileAction::Quit);
    assert!(matches!(table.prompt(), Some(Prompt::Quit(_))) && !table.has_quit);

    let path = table.folder.path().join("rescued.pgn");
    table.file(FileAction::SaveAs(Subject::UnsavedWork, Format::Pgn));
    table.file(FileAction::Write(Format::Pgn, path.clone(), IfExists::Ask));
    let rescued = fs::read_to_string(path).unwrap();
    assert!(table.has_quit && rescued.contains("1. e4 e5 *") && rescued.contains("1. d4 *"));
}
