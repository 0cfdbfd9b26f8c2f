//! One game of a match.

use std::time::Instant;

use tabiya_ai::{Engine, GameTime, Limits, Request, Stop};
use tabiya_core::{Color, Position, Score, Status};

use super::Clock;

#[derive(Clone, Copy, Debug)]
pub enum Pace {
    Clock(Clock),
    Nodes(u64),
}

pub struct Played {
    /// The first engine's: 0, 1 or 2.
    pub half_points: usize,
    /// A [`Status`], `adjudicated`, or one of the [`FAULTS`].
    pub ending: String,
}

/// The ways to lose a game other than on the board.
pub const FAULTS: [&str; 3] = ["illegal-move", "crash", "time"];

/// Plays a game in which the first engine has `color`.
pub fn play(
    engines: &mut [Box<dyn Engine>; 2],
    color: Color,
    opening: Position,
    pace: Pace,
    adjudicate: bool,
) -> Played {
    let end = |loser: Option<Color>, ending: &str| Played {
        half_points: loser.map_or(1, |loser| if loser == color { 0 } else { 2 }),
        ending: ending.to_owned(),
    };
    engines.iter_mut().for_each(|engine| engine.new_game());
    let mut request = Request::new(opening, Vec::new()).with_limits(pace.limits());
    let (mut position, mut seen, mut white_scores) = (opening, Vec::new(), Vec::new());
    loop {
        let mover = position.turn();
        seen.push(position.hash());
        match Status::of(&position, seen.iter().filter(|&&hash| hash == position.hash()).count()) {
            Status::Ongoing => {}
            status => return end((status == Status::Checkmate).then_some(mover), status.as_str()),
        }
        if let Some(loser) = agreed_result(&white_scores).filter(|_| adjudicate) {
            return end(loser, "adjudicated");
        }

        let engine = &mut engines[usize::from(mover != color)];
        let started = Instant::now();
        let line = match engine.search(&request, &Stop::default(), &mut |_| {}) {
            Ok(mut report) => report.lines.swap_remove(0),
            Err(error) => {
                eprintln!("{error}, in {}", position.fen());
                return end(
                    Some(mover),
                    if error.is_illegal_move() { FAULTS[0] } else { FAULTS[1] },
                );
            }
        };
        if let Some(clock) = &mut request.limits.clock {
            let side = mover.index();
            let Some(left) = clock.remaining[side].checked_sub(started.elapsed()) else {
                return end(Some(mover), FAULTS[2]);
            };
            clock.remaining[side] = left + clock.increment[side];
        }
        white_scores.push(if mover == Color::White { line.score } else { -line.score });
        request.moves.push(line.moves[0]);
        position = position.play_unchecked(line.moves[0]);
    }
}

impl Pace {
    fn limits(self) -> Limits {
        match self {
            Pace::Nodes(nodes) => Limits::nodes(nodes),
            Pace::Clock(Clock { base, increment }) => Limits::clock(GameTime {
                remaining: [base; 2],
                increment: [increment; 2],
                moves_to_go: None,
            }),
        }
    }
}

/// The loser, or `Some(None)` for a draw, if the last scores of both engines leave no doubt.
fn agreed_result(white_scores: &[Score]) -> Option<Option<Color>> {
    let last = |plies: usize, holds: fn(Score) -> bool| {
        white_scores.rchunks_exact(plies).next().is_some_and(|last| last.iter().copied().all(holds))
    };
    let is_level = |score| (Score::Centipawns(-10)..=Score::Centipawns(10)).contains(&score);
    if last(8, |score| score > Score::Centipawns(500)) {
        Some(Some(Color::Black))
    } else if last(8, |score| score < Score::Centipawns(-500)) {
        Some(Some(Color::White))
    } else {
        (white_scores.len() >= 64 && last(16, is_level)).then_some(None)
    }
}
