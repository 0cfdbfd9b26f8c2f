//! Text that is older than Unicode.

use tabiya_core::pgn::{Bookmark, Charset, Reader};

fn charset(label: &str) -> Charset {
    label.parse().unwrap()
}

/// Each game's text, and the name of its character set.
fn read(file: &[u8], given: Option<Charset>) -> Vec<(String, String)> {
    let (mut reader, mut games) = (Reader::new(file).with_charset(given), Vec::new());
    while let Some(record) = reader.next_record().unwrap() {
        let bookmark = Bookmark::from_bits(record.bookmark().to_bits()).unwrap();
        let mut resumed = Reader::resume(&file[bookmark.offset() as usize..], bookmark);
        assert_eq!(resumed.next_record().unwrap().unwrap().text(), record.text());
        games.push((record.text().into_owned(), record.charset().to_string()));
    }
    games
}

/// Stores a game between each two players in the encoding beside them, and reads them all back.
#[track_caller]
fn check(games: &[(&str, &str, &str)]) {
    let text = |white, black| format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n1. e4 *");
    let stored = games.iter().flat_map(|&(label, white, black)| {
        charset(label).encode(&(text(white, black) + "\n\n")).unwrap().into_owned()
    });
    let found: Vec<_> =
        read(&stored.collect::<Vec<_>>(), None).into_iter().map(|it| it.0).collect();
    assert_eq!(found, games.iter().map(|game| text(game.1, game.2)).collect::<Vec<_>>());
}

#[test]
fn windows_1251_is_recognised_and_can_be_overruled() {
    let file = include_bytes!("../../../../tests/cases/24-windows-1251.pgn");
    let (text, name) = read(file, None).remove(0);
    assert_eq!(name, "Windows-1251");
    for words in ["Соколов, Пётр", "Лебедева, Анна", "Защита Филидора, надёжно, но пассивно."]
    {
        assert!(text.contains(words), "{text}");
    }
    assert!(read(file, Some(charset("latin1")))[0].0.contains("Ñîêîëîâ"));
}

#[test]
fn common_code_pages_are_recognised() {
    check(&[("cp1250", "Dvořák, Jiří", "Šťastný, Zbyněk")]);
    check(&[("cp1250", "Wałęsa, Michał", "Żółć, Paweł")]);
    check(&[("koi8-r", "Соколов, Петр", "Лебедева, Анна")]);
    check(&[("cp1253", "Παπαδόπουλος, Γιώργος", "Νικολάου, Ελένη")]);
    check(&[("cp1254", "Yılmaz, Çağrı", "Şahin, Gökhan")]);
    check(&[("cp1255", "אברהם כהן", "שרה לוי")]);
    check(&[("gbk", "中国象棋协会", "北京国际比赛")]);
    for name in
        ["Müller", "Réti", "Hübner", "Ibáñez", "Sørensen", "Ståhlberg", "Weiß", "João", "O’Kelly"]
    {
        check(&[("cp1252", name, "?")]);
    }
}

#[test]
fn typography_alone_is_western() {
    for text in
        ["1. e4 ½–½", "1. e4 ½-½", "1.\u{A0}e4\u{A0}e5 1–0", "1. e4 1…e5 ± *", "1. e4 {“a” – b} *"]
    {
        let stored = Charset::WINDOWS_1252.encode(text).unwrap();
        assert_eq!(read(&stored, None)[0].0, text);
    }
}

#[test]
fn a_game_with_one_accent_follows_its_file() {
    check(&[
        ("cp1250", "Beneš", "Kopeček"),
        ("cp1250", "Dvořák, Jiří", "Šťastný, Zbyněk"),
        ("cp1250", "Kovač", "?"),
    ]);
}

#[test]
fn alphabets_mix_game_by_game() {
    let mut games = [
        ("cp1251", "Соколов, Пётр", "Лебедева, Анна"),
        ("utf-8", "Dvořák", "Таль"),
        ("cp1252", "Müller, Jürgen", "?"),
    ];
    check(&games);
    games.reverse();
    check(&games);
}

#[test]
fn a_line_of_utf_8_in_an_old_game_stays_as_it_is() {
    let file = [b"[White \"M\xFCller\"]\n1. e4 ", "{Größe} *".as_bytes()].concat();
    assert_eq!(read(&file, None)[0].0, "[White \"Müller\"]\n1. e4 {Größe} *");
}

#[test]
fn every_name_parses_to_its_character_set() {
    assert!(Charset::all().all(|it| charset(&it.to_string()) == it));
    assert!("klingon".parse::<Charset>().is_err());
}
