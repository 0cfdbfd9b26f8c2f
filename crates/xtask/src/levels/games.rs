//! People's games, split into those that are learnt from and those that are held out.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use tabiya_ai::opponent::model::{Moment, Pace, Player};
use tabiya_ai::opponent::{Choice, Level, Opponent};
use tabiya_ai::{Request, Stop};
use tabiya_core::{Game, Move, Position, pgn};
use tabiya_library::unpack::Unpacked;

use crate::data;

const BAND_WIDTH: u32 = 200;
const MASTER: Player = Player { rating: 2700, pace: Pace::Tournament };

/// A game from the initial position.
pub struct Record {
    pub players: [Player; 2],
    pub moves: Vec<Move>,
}

/// One move of a game.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    game: &'a Record,
    pub ply: usize,
}

/// Which of people's moves to measure on.
#[derive(clap::Args)]
pub struct Selection {
    /// The lowest rating of each band of 200 points.
    #[arg(long, value_delimiter = ',', default_value = "800,1000,1200,1400,1600,1800,2000,2200")]
    pub bands: Vec<u32>,
    /// The most positions to draw from each band.
    #[arg(long, default_value_t = 4000)]
    positions: usize,
    /// Use the games set aside for calibration instead of the held-out ones.
    #[arg(long)]
    calibration: bool,
}

/// Whole games, of which some train the model, some calibrate it and the rest are held out.
#[derive(Default)]
pub struct Split {
    pub training: Vec<Record>,
    calibration: Vec<Record>,
    held_out: Vec<Record>,
}

impl Split {
    /// Of every `period` games, one is held out and one calibrates.
    fn of(records: impl Iterator<Item = Option<Record>>, period: usize) -> Self {
        let mut split = Self::default();
        for (index, record) in records.enumerate() {
            match index % period {
                0 => split.held_out.extend(record),
                1 => split.calibration.extend(record),
                _ => split.training.extend(record),
            }
        }
        split
    }

    /// The files have repeats, and what was learnt must not be measured on.
    fn without_repeats(mut self, seen: &mut HashSet<Vec<Move>>) -> Self {
        for part in [&mut self.training, &mut self.calibration, &mut self.held_out] {
            part.retain(|record| seen.insert(record.moves.clone()));
        }
        self
    }
}

/// As many games from each band of ratings, at all speeds.
pub fn bands(data: &Path) -> Result<Split> {
    let games = read(&data.join("games/lichess-rated-bands.pgn.xz"))?;
    let records = games.map(|game| Record::rated(&game, pace(&game)));
    Ok(Split::of(records, 10).without_repeats(&mut HashSet::new()))
}

/// Every rated game that may be learnt from. Those set aside are by many players, mostly rapid.
pub fn people(data: &Path) -> Result<Split> {
    let records = |name: &str| {
        let games = read(&data.join(format!("people/lichess-{name}.pgn.xz")))?;
        anyhow::Ok(games.map(|game| Record::rated(&game, pace(&game))))
    };
    let bands = bands(data)?;
    let mut seen = bands.calibration.into_iter().chain(bands.held_out).map(|it| it.moves).collect();
    let mut split = Split::of(records("many-players")?, 16);
    split.training.extend(bands.training);
    split.training.extend(records("few-players")?.chain(records("no-timecontrol")?).flatten());
    Ok(split.without_repeats(&mut seen))
}

/// The time for the game, and the increment.
pub fn time_control(game: &Game) -> Option<(Duration, Duration)> {
    let (base, increment) = game.tags().get("TimeControl")?.split_once('+')?;
    Some((Duration::from_secs(base.parse().ok()?), Duration::from_secs(increment.parse().ok()?)))
}

pub fn masters(data: &Path) -> Result<Vec<Record>> {
    let mut records = Vec::new();
    for file in data::MASTERS {
        let games = read(&data.join(file))?;
        records.extend(games.map(|game| Record::new(&game, [MASTER; 2])));
    }
    Ok(records)
}

pub fn read(path: &Path) -> Result<impl Iterator<Item = Game> + use<>> {
    let file = Unpacked::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(pgn::Reader::new(file)
        .filter_map(|entry| entry.ok()?.game)
        .filter(|game| *game.start() == Position::initial()))
}

/// Lichess names a speed by the length of a game of 40 moves. Where none is given, it is blitz.
fn pace(game: &Game) -> Pace {
    let seconds = time_control(game).map(|(base, increment)| (base + 40 * increment).as_secs());
    match (game.tags().get("Event").and_then(|event| event.split(' ').nth(1)), seconds) {
        (Some("UltraBullet"), _) | (_, Some(..30)) => Pace::UltraBullet,
        (Some("Bullet"), _) | (_, Some(..180)) => Pace::Bullet,
        (Some("Blitz"), _) | (_, Some(..480)) | (None | Some("?"), None) => Pace::Blitz,
        _ => Pace::Rapid,
    }
}

impl Record {
    pub fn rated(game: &Game, pace: Pace) -> Option<Self> {
        let player = |tag| Some(Player { rating: game.tags().get(tag)?.parse().ok()?, pace });
        Some(Self::new(game, [player("WhiteElo")?, player("BlackElo")?]))
    }

    fn new(game: &Game, players: [Player; 2]) -> Self {
        let moves = game.main_line().map_while(|id| game[id].mv().filter(|mv| !mv.is_null()));
        Self { players, moves: moves.collect() }
    }
}

pub fn turns(games: &[Record]) -> impl Iterator<Item = Turn<'_>> {
    games.iter().flat_map(|game| (0..game.moves.len()).map(move |ply| Turn { game, ply }))
}

impl Selection {
    pub fn games(&self, split: Split) -> Vec<Record> {
        if self.calibration { split.calibration } else { split.held_out }
    }

    /// A fixed random draw of the moves made by people in `band`. A larger draw extends it.
    pub fn draw<'a>(
        &self,
        turns: impl Iterator<Item = Turn<'a>>,
        band: u32,
    ) -> Result<Vec<Turn<'a>>> {
        let ratings = band..band.saturating_add(BAND_WIDTH);
        let mut turns: Vec<_> =
            turns.filter(|turn| ratings.contains(&turn.player().rating)).collect();
        fastrand::Rng::with_seed(band.into()).shuffle(&mut turns);
        turns.truncate(self.positions);
        anyhow::ensure!(!turns.is_empty(), "no positions from players rated {ratings:?}");
        Ok(turns)
    }
}

impl Turn<'_> {
    pub fn player(self) -> Player {
        self.game.players[self.ply % 2]
    }

    pub fn played(self) -> Move {
        self.game.moves[self.ply]
    }

    pub fn moment(self) -> Moment {
        let (long_ago, lately) = self.past().split_at(self.ply.saturating_sub(Moment::REMEMBERED));
        let position = long_ago.iter().fold(Position::initial(), |p, &mv| p.play_unchecked(mv));
        lately.iter().fold(Moment::new(position), |moment, &mv| moment.after(mv))
    }

    pub fn request(self) -> Request {
        Request::new(Position::initial(), self.past().to_vec())
    }

    /// What the level nearest to the player's rating does in the player's place.
    pub fn level_choice(self) -> Result<Choice> {
        let Player { rating, .. } = self.player();
        let mut opponent = Opponent::new(Level::nearest(rating));
        opponent.choose(&self.request(), rating.into(), &Stop::default()).context("no legal move")
    }

    fn past(&self) -> &[Move] {
        &self.game.moves[..self.ply]
    }
}
