//! The index beside a plain replay of the same file.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use fastrand::Rng;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tabiya_core::pgn::{self, Encoding, Reader};
use tabiya_core::{Color, Game, GameResult, Move, NodeId, Position};
use tempfile::TempDir;

use super::*;
use crate::collection;
use crate::search::{Filter, Material, PawnStructure};

pub(crate) struct Fixture {
    pub path: PathBuf,
    pub options: Options,
    _folder: TempDir,
}

impl Fixture {
    /// With parts so short that a few games fill several.
    pub fn new(bytes: impl AsRef<[u8]>) -> Fixture {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("games.pgn");
        fs::write(&path, bytes).unwrap();
        let options =
            Options { part_len: 4096, ..Options::with_cache(folder.path().join("cache")) };
        Fixture { path, options, _folder: folder }
    }

    pub fn open(&self) -> Index {
        Index::open(&self.path, &self.options).unwrap()
    }

    pub fn whites(&self) -> Vec<String> {
        self.open().rows().map(|row| row.player(Color::White).to_owned()).collect()
    }

    fn cached_files(&self) -> Vec<PathBuf> {
        let list = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
        list(self.options.cache.join("index")).flat_map(list).collect()
    }
}

/// Games that share openings, transpose, repeat, castle, promote and capture en passant.
fn random_game(random: &mut Rng) -> Game {
    let start = match random.u8(..8) {
        0 => Position::chess960(random.u16(..3)).unwrap(),
        1 => Position::from_fen("r3k2r/1P3p2/8/3pP3/1p6/8/P1P3p1/R3K2R w KQkq d6 0 1").unwrap(),
        _ => Position::initial(),
    };
    let (mut game, mut at) = (Game::new(start), NodeId::ROOT);
    for ply in 0..*random.choice(&[0, 3, 8, 30, 150]).unwrap() {
        let moves = game[at].position().legal_moves();
        let special = moves.iter().find(|it| it.is_castle() || it.is_en_passant());
        let few = &moves[..if ply < 6 { moves.len().min(2) } else { moves.len() }];
        let Some(&mv) = special.filter(|_| random.bool()).or(random.choice(few)) else { break };
        let mv = if random.u8(..60) == 0 { Move::NULL } else { mv };
        at = game.play(at, mv).unwrap_or(at);
    }
    game.tags_mut().set("White", format!("Player {}", random.u32(..))).unwrap();
    if random.u8(..6) == 0 {
        // It looks like the start of a game, and is none.
        game.notes_mut(at).comment = "See\n\n[1] and".into();
    }
    game.set_result(*random.choice(&GameResult::ALL).unwrap());
    game
}

fn random_text(random: &mut Rng, games: usize) -> String {
    (0..games).map(|_| pgn::write(&random_game(random)).replace("\n [1]", "\n[1]") + "\n").collect()
}

fn line_of(game: &Game) -> Vec<(Position, Option<Move>)> {
    let next = |id: NodeId| game[id].children().first().and_then(|&child| game[child].mv());
    let ids = [NodeId::ROOT].into_iter().chain(game.main_line());
    ids.map(|id| (*game[id].position(), next(id))).collect()
}

fn assert_agrees(index: &Index, random: &mut Rng) {
    let (mut reader, mut games) = (Reader::new(fs::File::open(index.path()).unwrap()), Vec::new());
    while let Some(record) = reader.next_record().unwrap() {
        let Some(game) = record.read().game else { continue };
        let row = index.row(games.len()).unwrap();
        assert_eq!(row.locator().unwrap().bookmark.line(), record.bookmark().line());
        assert_eq!((row.span(), row.result()), (record.span(), game.result()));
        assert_eq!(row.positions().collect::<Vec<_>>(), line_of(&game));
        assert_eq!(row.read().unwrap().game.as_ref(), Some(&game));
        games.push(line_of(&game));
    }
    assert_eq!((index.len(), index.is_complete()), (games.len(), true));

    let stop = Stop::default();
    let found = |filter| {
        let selection = index.select(&filter, &stop).unwrap();
        selection.rows_in_file_order().map(|row| row.number()).collect::<Vec<_>>()
    };
    let having = |test: &dyn Fn(&Position) -> bool| {
        (0..games.len()).filter(|&it| games[it].iter().any(|(it, _)| test(it))).collect::<Vec<_>>()
    };
    for _ in 0..games.len().min(12) {
        let line = random.choice(&games).unwrap();
        let depth = if random.bool() { line.len().min(6) } else { line.len() };
        let (position, _) = line[random.usize(..depth)];
        let mut expected = BTreeMap::<_, u32>::new();
        for (_, mv) in
            games.iter().filter_map(|it| it.iter().find(|it| it.0.key() == position.key()))
        {
            *expected.entry(mv.map(Move::code)).or_default() += 1;
        }
        let tree = index.select(&Filter::default(), &stop).unwrap().explore(&position);
        assert_eq!(tree.total.games, expected.values().sum::<u32>(), "{position:?}");
        expected.remove(&None);
        assert_eq!(
            expected,
            tree.moves.iter().map(|it| (Some(it.mv.code()), it.tally.games)).collect()
        );
        assert!(tree.latest.iter().all(|it| games[it.number][it.ply].0.key() == position.key()));

        let pawns = PawnStructure::of(&position);
        let filter = Filter { pawns: Some(pawns), ..Filter::default() };
        assert_eq!(found(filter), having(&|it| PawnStructure::of(it) == pawns));
        let sides = |it: &Position| {
            let mut sides = Color::ALL
                .map(|color| tabiya_core::Role::ALL.map(|role| it.pieces(color, role).len()));
            sides.sort_unstable();
            sides
        };
        let filter = Filter { material: Some(Material::of(&position)), ..Filter::default() };
        assert_eq!(found(filter), having(&|it| sides(it) == sides(&position)));
    }
}

fn refreshed(index: &Index) -> Index {
    index.refreshed(&Stop::default(), &mut |_, _| {}).unwrap()
}

fn edit_at_random(fixture: &Fixture, index: &Index, random: &mut Rng) {
    let (path, number) = (&fixture.path, random.u32(..index.len() as u32));
    let row = index.row(number as usize).unwrap();
    let mut text = fs::read_to_string(path).unwrap();
    match random.u8(..7) {
        0 => _ = collection::append_all(path, &[random_game(random), random_game(random)]).unwrap(),
        1 => {
            let origin = crate::open_at(path, row.locator().unwrap()).unwrap().origin;
            crate::save(&origin, &random_game(random)).unwrap();
        }
        2 => _ = collection::delete(index, &[number, number + 9]).unwrap(),
        3 => _ = collection::reorder(index, &[number], random.u32(..40)).unwrap(),
        // Other programs: one that adds games anywhere, one that keeps the length, one cut short.
        4 => {
            text.insert_str(row.span().start as usize, &random_text(random, 3));
            fs::write(path, text).unwrap();
        }
        5 => fs::write(path, text.replacen("[Result \"1-0\"]", "[Result \"0-1\"]", 1)).unwrap(),
        _ => fs::write(path, &text[..text.rfind(' ').unwrap()]).unwrap(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn it_agrees_with_a_plain_replay_through_random_edits(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let fixture = Fixture::new(random_text(random, 40));
        let mut index = fixture.open();
        for _ in 0..6 {
            assert_agrees(&index, random);
            edit_at_random(&fixture, &index, random);
            index = if random.bool() { refreshed(&index) } else { fixture.open() };
        }
        assert_agrees(&index, random);
    }
}

#[test]
fn long_parts_wide_text_and_bare_positions_agree_too() {
    let random = &mut Rng::with_seed(2);
    let text = random_text(random, 300);
    let mut fixture = Fixture::new(&text);
    fixture.options.part_len = 16 << 20;
    assert_agrees(&fixture.open(), random);

    let text = random_text(random, 20);
    let mixed = [text.as_bytes(), &Encoding::Utf16Le.encode(&text), text.as_bytes()].concat();
    assert_agrees(&Fixture::new(mixed).open(), random);
    assert_agrees(&Fixture::new("4k3/8/8/8/8/8/8/4K2R w K - 0 1\n".repeat(300)).open(), random);
    assert!(Fixture::new("").open().is_empty());
}

#[test]
fn adding_a_game_or_changing_one_reads_little_again() {
    let random = &mut Rng::with_seed(3);
    let fixture = Fixture::new(random_text(random, 200));
    let before = fixture.open();
    let assert_keeps_most = |before: &Index| {
        let after = refreshed(before);
        let is_new =
            |it: &&Part| before.parts.iter().all(|old| !Arc::ptr_eq(&old.segment, &it.segment));
        let read_again = after.parts.iter().filter(is_new).count();
        assert!((1..before.parts.len() / 4).contains(&read_again), "{read_again}");
        after
    };
    crate::append(&fixture.path, &random_game(random)).unwrap();
    let grown = assert_keeps_most(&before);
    fs::write(&fixture.path, random_text(random, 1) + &fs::read_to_string(&fixture.path).unwrap())
        .unwrap();
    assert_keeps_most(&grown);
}

#[test]
fn a_damaged_cache_is_made_again() {
    let random = &mut Rng::with_seed(4);
    let fixture = Fixture::new(random_text(random, 30));
    for round in 0..12 {
        drop(fixture.open());
        let path = random.choice(fixture.cached_files()).unwrap();
        let mut bytes = fs::read(&path).unwrap();
        let at = random.usize(..bytes.len());
        bytes[at] ^= 1 << random.u8(..8);
        match round % 3 {
            0 => fs::write(path, bytes).unwrap(),
            1 => fs::write(path, &bytes[..at]).unwrap(),
            _ => fs::remove_file(path).unwrap(),
        }
        assert_agrees(&fixture.open(), random);
    }
}

#[test]
fn no_bytes_in_a_segment_cause_a_panic() {
    let random = &mut Rng::with_seed(5);
    let bytes = fuzzing::segment_of(random_text(random, 20).as_bytes());
    assert!(fuzzing::read(&bytes));
    for _ in 0..300 {
        let mut bytes = bytes.clone();
        for _ in 0..random.usize(1..200) {
            let at = random.usize(..bytes.len());
            bytes[at] = random.u8(..);
        }
        fuzzing::read(&bytes);
    }
}

#[test]
fn a_stopped_index_has_the_first_games_and_goes_on_later() {
    let random = &mut Rng::with_seed(6);
    let (fixture, stop) = (Fixture::new(random_text(random, 100)), Stop::default());
    stop.stop();
    let index = Index::open_with(&fixture.path, &fixture.options, &stop, &mut |_, _| {}).unwrap();
    assert!(!index.is_complete() && collection::delete(&index, &[]).is_err());
    assert_agrees(&refreshed(&index), random);
}

#[test]
fn two_instances_and_a_cache_that_cannot_be_written_give_right_answers() {
    let mut fixture = Fixture::new(random_text(&mut Rng::with_seed(7), 60));
    let check = |fixture: &Fixture| assert_agrees(&fixture.open(), &mut Rng::with_seed(7));
    std::thread::scope(|scope| {
        scope.spawn(|| check(&fixture));
        check(&fixture);
    });
    check(&fixture);
    fixture.options.cache = fixture.path.clone();
    assert!(fixture.open().cache_failure().is_some());
    check(&fixture);
}

#[test]
fn the_cache_keeps_to_its_limit() {
    let [mut old, mut new] = [(); 2].map(|()| Fixture::new("1. e4 *"));
    old.options.cache_limit = 6000;
    new.options = old.options.clone();
    drop(old.open());
    let old_files = old.cached_files();
    drop(new.open());
    assert!(!old_files.iter().any(|it| it.exists()) && new.cached_files().len() == 2);
}

#[test]
fn an_archive_is_indexed_and_other_binary_files_are_refused() {
    use std::io::Write;
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(b"[White \"A\"] 1. e4 * [White \"B\"] 1. d4 *").unwrap();
    let fixture = Fixture::new(packed.finish().unwrap());
    assert_eq!([fixture.whites(), fixture.whites()], [["A", "B"]; 2]);
    assert!(collection::delete(&fixture.open(), &[0]).unwrap_err().to_string().contains("archive"));

    let fixture = Fixture::new("%PDF-1.4");
    let refusal = Index::open(&fixture.path, &fixture.options).err().unwrap();
    assert!(refusal.to_string().contains("a PDF document"));
}
