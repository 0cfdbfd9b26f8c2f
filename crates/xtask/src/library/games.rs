//! Main lines of the public games, and any number of different games made from them.

use std::fmt::Write as _;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;

use anyhow::Result;
use fastrand::Rng;
use tabiya_core::pgn::{MainLineVisitor, Reader};
use tabiya_core::{Color, GameResult, Move, Position};
use tabiya_library::tags::Date;

#[derive(Clone, Default)]
pub struct MainLine {
    is_set_up: bool,
    tags: Vec<(String, String)>,
    pub ratings: [u16; 2],
    pub year: u16,
    pub moves: Vec<Move>,
    /// Of the position before each move.
    pub keys: Vec<u64>,
    captures: Vec<bool>,
    pub result: GameResult,
}

impl MainLineVisitor for MainLine {
    fn start(&mut self, position: &Position) {
        *self = MainLine { is_set_up: *position != Position::initial(), ..MainLine::default() };
    }

    fn tag(&mut self, name: &str, value: &str) {
        match name {
            "WhiteElo" => self.ratings[0] = value.parse().unwrap_or(0),
            "BlackElo" => self.ratings[1] = value.parse().unwrap_or(0),
            "Date" => self.year = Date::parse(value).map_or(0, |date| date.0),
            _ => {}
        }
        self.tags.push((name.into(), value.replace(['"', '\\'], "")));
    }

    fn play(&mut self, before: &Position, mv: Move) {
        self.moves.push(mv);
        self.keys.push(before.key());
        self.captures.push(before.captured(mv).is_some());
    }

    fn finish(&mut self, result: GameResult) {
        self.result = result;
    }
}

/// Visits the faultless games that start from the initial position.
pub fn for_each(pgn: &[u8], mut visit: impl FnMut(&MainLine)) -> Result<()> {
    let (mut reader, mut game) = (Reader::new(pgn), MainLine::default());
    while let Some(record) = reader.next_record()? {
        let problems = record.visit_main_line(&mut game);
        if problems.is_ok_and(|it| !it.iter().any(|it| it.is_error())) && !game.is_set_up {
            visit(&game);
        }
    }
    Ok(())
}

impl MainLine {
    /// Equal for a game that is repeated.
    pub fn identity(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (&self.moves, self.ratings, self.year).hash(&mut hasher);
        hasher.finish()
    }

    /// Writes the game, or for a `copy` above 0 a game that leaves it at random between moves 6 and
    /// 20. That one goes on with the original's moves where they are legal, and else with random
    /// ones that capture if the original did. Its players and event are its own.
    pub fn write(&self, copy: usize, random: &mut Rng, out: &mut impl Write) -> Result<()> {
        let mut text = String::new();
        for (name, value) in &self.tags {
            let is_own = copy > 0 && ["White", "Black", "Event"].contains(&&name[..]);
            let prefix = if is_own { format!("X{copy}") } else { String::new() };
            writeln!(text, "[{name} \"{prefix}{value}\"]")?;
        }
        writeln!(text, "[Result \"{}\"]", self.result)?;
        let (mut position, departure) =
            (Position::initial(), (copy > 0).then(|| random.usize(10..40)));
        for (ply, (&mv, &captures)) in self.moves.iter().zip(&self.captures).enumerate() {
            let is_like = |mv: &Move| position.captured(*mv).is_some() == captures;
            let mv = if Some(ply) != departure && position.is_legal(mv) && is_like(&mv) {
                mv
            } else {
                let moves = position.legal_moves();
                let alike: Vec<_> = moves.iter().copied().filter(is_like).collect();
                let Some(&mv) = random.choice(&alike).or(random.choice(&moves[..])) else { break };
                mv
            };
            text.push(if ply % 14 == 0 { '\n' } else { ' ' });
            if position.turn() == Color::White {
                write!(text, "{}.", position.fullmove_number())?;
            }
            text += &position.san(mv);
            position = position.play_unchecked(mv);
        }
        Ok(writeln!(out, "{text} {}\n", self.result)?)
    }
}
