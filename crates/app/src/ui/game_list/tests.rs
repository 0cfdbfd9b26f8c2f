use std::fs;
use std::time::{Duration, Instant};

use egui::{Event, Key, Role};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use tempfile::TempDir;

use super::*;
use crate::model::action::DiskTask;
use crate::model::files::Wanted;
use crate::model::tests::moment;
use crate::model::{Effect, Model, Stored};
use crate::services::Mailbox;
use crate::services::lists::Lists;
use crate::ui::theme;
use tabiya_library::{self as library, Locator};

const GAMES: &str = r#"Our best games

[Event "Spring Open"] [Date "1999.04.12"] [White "Müller, Jörg"] [Black "Adams, Ann"]
[Result "1-0"] [WhiteElo "2100"] [BlackElo "1900"] 1. e4 1-0
[Event "Club night"] [Date "2024.03.??"] [White "Zhang, Wei"] [Black "Müller, Jörg"]
[Result "1/2-1/2"] [WhiteElo "2400"] [BlackElo "2150"] 1. d4 1/2-1/2
1. c4 0-1
[Event "Autumn Open"] [Date "2005"] [White "adams, Ann"] [Black "Zhang, Wei"]
[WhiteElo "950"] 1. Nf3 *
"#;

/// The list over the real model and threads.
struct Room {
    list: GameList,
    model: Model,
    lists: Lists,
    chosen: Option<Locator>,
    _folder: TempDir,
}

impl Room {
    fn listed(&self) -> &List {
        self.model.library().list(self.model.library().source()).unwrap()
    }

    fn act(&mut self, action: Action) {
        for effect in self.model.update(action, moment(Duration::ZERO)) {
            match effect {
                Effect::List(task) => self.lists.carry_out(task),
                Effect::Disk(ref task) if let DiskTask::Open(open) = &**task => {
                    self.chosen = if let Wanted::Row(row) = open.wanted { Some(row) } else { None }
                }
                _ => {}
            }
        }
    }
}

type Window = Harness<'static, Room>;

fn open(text: &str) -> Window {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    fs::write(&path, text).unwrap();
    let (model, lists) = (
        Model::new(Stored::default(), 0, moment(Duration::ZERO)),
        Lists::new(Mailbox::new(|| {}).0),
    );
    let mut room = Room { list: GameList::default(), model, lists, chosen: None, _folder: folder };
    room.act(Action::Library(LibraryAction::Browse(path)));
    let show = |ui: &mut Ui, room: &mut Room| {
        let (mut out, library) = (Output::default(), room.model.library());
        room.list.show(ui, library.list(library.source()).unwrap(), false, &mut out);
        out.actions.into_iter().for_each(|action| room.act(action));
    };
    let builder = Harness::builder().with_size(vec2(600.0, 400.0)).with_max_steps(50);
    let mut window = builder.with_context_setup(theme::install).build_ui_state(show, room);
    settle(&mut window);
    window
}

/// Runs until the file is read and the latest query answered. The limit only guards against hanging.
fn settle(window: &mut Window) {
    window.run();
    let is_busy = |it: &List| {
        it.listing.query != it.query || matches!(it.listing.progress, Progress::Reading(_))
    };
    let (room, start) = (window.state_mut(), Instant::now());
    while is_busy(room.listed()) {
        assert!(start.elapsed() < Duration::from_secs(120), "gave up waiting for the list");
        std::thread::sleep(Duration::from_millis(1));
        room.lists.news().into_iter().for_each(|news| room.act(news));
    }
    window.run();
}

/// The numbers of the games in view, from the top.
fn shown(window: &Window) -> Vec<usize> {
    let labels =
        window.query_all_by_role(Role::Button).filter_map(|it| it.accesskit_node().label());
    labels
        .filter_map(|label| label.strip_prefix("Game ")?.split(':').next()?.parse().ok())
        .collect()
}

fn click(window: &mut Window, label: &str) {
    window.get_by_label_contains(label).click();
    settle(window);
}

fn press(window: &mut Window, key: Key) {
    window.key_press(key);
    settle(window);
}

fn filtered(field: &str, text: &str) -> Window {
    let mut window = open(GAMES);
    click(&mut window, &format!("Filter by {field}"));
    window.event(Event::Text(text.into()));
    settle(&mut window);
    window
}

fn chosen_game(window: &Window) -> String {
    let room = window.state();
    let game = library::open_at(&room.listed().path, room.chosen.unwrap()).unwrap().game;
    tabiya_core::pgn::write(&game).lines().last().unwrap().to_owned()
}

#[test]
fn a_click_chooses_a_game() {
    let mut window = open(GAMES);
    assert_eq!(shown(&window), [1, 2, 3, 4]);
    window.get_by_label("4 games");
    window.get_by_label("Game 3: ? – ?, 0–1");
    click(&mut window, "Game 2: Zhang, Wei – Müller, Jörg, ½–½, Club night, 2024.03");
    assert_eq!(chosen_game(&window), "1. d4 1/2-1/2");
}

#[test]
fn columns_sort_both_ways_with_the_unknown_last() {
    let mut window = open(GAMES);
    for (column, order) in [
        ("Sort by Event", [4, 2, 1, 3]),
        ("Sort by Event", [1, 2, 4, 3]),
        ("Sort by Date", [2, 4, 1, 3]),
        ("Sort by White's rating", [2, 1, 4, 3]),
        ("Sort by Result", [1, 3, 2, 4]),
        ("Sort by White", [4, 1, 2, 3]),
        ("Sort as in the file", [1, 2, 3, 4]),
    ] {
        window.get_by_label(column).click();
        settle(&mut window);
        assert_eq!(shown(&window), order, "{column}");
    }
}

#[test]
fn filters_narrow_the_list() {
    let cases: &[(&str, &str, &[usize])] = &[
        ("player", "muller", &[1, 2]),
        ("player", "ADAMS - zhang", &[4]),
        ("event", "open", &[1, 4]),
        ("date", "2024-03", &[2]),
        ("date", "1999-2005", &[1, 4]),
        ("date", "2005-", &[2, 4]),
        ("date", "-1999.04.11", &[]),
        ("rating", "2000", &[2]),
        ("rating", "-2100", &[1, 4]),
    ];
    for &(field, text, games) in cases {
        assert_eq!(shown(&filtered(field, text)), games, "{field}: {text}");
    }
    let mut window = open(GAMES);
    click(&mut window, "Filter by result");
    click(&mut window, "Black won");
    assert_eq!(shown(&window), [3]);
    window.get_by_label("1 of 4 games");
}

#[test]
fn a_range_that_makes_no_sense_is_explained_and_ignored() {
    let window = filtered("date", "March");
    window.get_by_label_contains("Dates go like");
    assert_eq!(shown(&window), [1, 2, 3, 4]);
}

#[test]
fn the_keys_choose_a_game_while_typing() {
    let mut window = filtered("player", "zhang");
    for key in [Key::ArrowDown, Key::ArrowDown, Key::Enter] {
        press(&mut window, key);
    }
    assert_eq!(chosen_game(&window), "1. Nf3 *");
}

#[test]
fn only_the_rows_in_view_exist() {
    let mut window = open(&"1. e4 *\n".repeat(5000));
    window.get_by_label("5,000 games");
    assert!((10..15).contains(&shown(&window).len()));
    press(&mut window, Key::End);
    assert_eq!(shown(&window).last(), Some(&5000));
    click(&mut window, "Scroll the games");
    assert!((2400..2600).contains(&shown(&window)[0]));
}

#[test]
fn reloading_keeps_the_filter() {
    let mut window = filtered("event", "open");
    let path = window.state().listed().path.clone();
    fs::write(&path, format!("[Event \"Open\"] *\n{GAMES}")).unwrap();
    window.state_mut().act(Action::Library(LibraryAction::Changed(path.clone())));
    window.state_mut().act(Action::Library(LibraryAction::Listed(path, Default::default())));
    settle(&mut window);
    assert_eq!(shown(&window), [1, 2, 5]);
}

#[test]
fn a_file_that_is_not_text_says_so() {
    open("PK\x03\x04").get_by_label_contains("this is a zip archive");
}
