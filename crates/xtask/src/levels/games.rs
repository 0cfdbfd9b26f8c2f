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
    /// Use the games set aside for calibration instead of the held-out ones. Not for `matching`.
    #[arg(long)]
    calibration: bool,
}

/// Of every ten games, eight train the model, one calibrates the levels and one is held out.
#[derive(Default)]
pub struct Lichess {
    pub training: Vec<Record>,
    calibration: Vec<Record>,
    held_out: Vec<Record>,
}

pub fn lichess(data: &Path) -> Result<Lichess> {
    let mut games = Lichess::default();
    for (index, game) in read(&data.join("games/lichess-rated-bands.pgn.xz"))?.enumerate() {
        let pace = pace(game.tags().get("Event").unwrap_or_default());
        let Some(record) = Record::rated(&game, pace) else { continue };
        match index % 10 {
            0 => games.held_out.push(record),
            1 => games.calibration.push(record),
            _ => games.training.push(record),
        }
    }
    // The file has repeats, and what was learnt must not be measured on.
    let mut seen = HashSet::new();
    for part in [&mut games.training, &mut games.calibration, &mut games.held_out] {
        part.retain(|record| seen.insert(record.moves.clone()));
    }
    Ok(games)
}

/// Games from another source than the training games, with no bullet and no repeats.
pub fn strangers(data: &Path, count: usize) -> Result<Vec<Record>> {
    let mut seen: HashSet<_> = lichess(data)?.training.into_iter().map(|it| it.moves).collect();
    let games = read(&data.join("people/lichess-many-players.pgn.xz"))?;
    let records = games.filter_map(|game| {
        // Lichess names a speed by the length of a game of 40 moves.
        let (base, increment) = time_control(&game)?;
        match (base + 40 * increment).as_secs() {
            ..180 => None,
            180..480 => Record::rated(&game, Pace::Blitz),
            _ => Record::rated(&game, Pace::Rapid),
        }
    });
    Ok(records.filter(|record| seen.insert(record.moves.clone())).take(count).collect())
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

fn pace(event: &str) -> Pace {
    match event.split(' ').nth(1) {
        Some("UltraBullet") => Pace::UltraBullet,
        Some("Bullet") => Pace::Bullet,
        Some("Blitz") => Pace::Blitz,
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
    pub fn games(&self, data: &Path) -> Result<Vec<Record>> {
        let Lichess { calibration, held_out, .. } = lichess(data)?;
        Ok(if self.calibration { calibration } else { held_out })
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
