//! Everything that is counted. One definition serves the player and the people compared with.

use tabiya_ai::review::Reason;
use tabiya_core::Color;

use super::played::Error;
use super::{Outcome, Phase, PlayedGame, TimeLeft};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    /// Points, out of games.
    Score(Color),
    Opening(Color, &'static str),
    /// From 0 to 1 for each game.
    Accuracy,
    /// Mistakes and blunders, out of moves.
    Mistakes,
    Phase(Phase),
    Clock(TimeLeft),
    Reason(Reason),
    /// Wins, out of games with a winning position.
    Converted,
    /// Wins and draws, out of games with a lost position.
    Saved,
    /// Out of timed games.
    LostOnTime,
    RanShort,
}

/// What one game adds to a measure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Observation {
    pub count: f32,
    pub out_of: f32,
    /// What the count grows with, other things being equal. For a score, that is the ratings.
    pub exposure: f32,
}

impl Measure {
    /// Every measure but the openings.
    pub fn all() -> impl Iterator<Item = Measure> {
        use Measure::{Accuracy, Converted, LostOnTime, Mistakes, RanShort, Saved};
        [Mistakes, Accuracy, Converted, Saved, LostOnTime, RanShort]
            .into_iter()
            .chain(Color::ALL.map(Measure::Score))
            .chain(Phase::ALL.map(Measure::Phase))
            .chain(TimeLeft::ALL.map(Measure::Clock))
            .chain(Reason::ALL.iter().copied().map(Measure::Reason))
    }

    /// Its name in the table of peers.
    pub fn key(self) -> String {
        let side = |color| if color == Color::White { "white" } else { "black" };
        match self {
            Measure::Score(color) => format!("score {}", side(color)),
            Measure::Opening(color, name) => format!("score {} {name}", side(color)),
            Measure::Accuracy => "accuracy".to_owned(),
            Measure::Mistakes => "mistakes".to_owned(),
            Measure::Phase(phase) => format!("phase {}", phase.keyword()),
            Measure::Clock(time) => format!("clock {}", time.keyword()),
            Measure::Reason(reason) => format!("reason {}", reason.keyword()),
            Measure::Converted => "converted".to_owned(),
            Measure::Saved => "saved".to_owned(),
            Measure::LostOnTime => "lost-on-time".to_owned(),
            Measure::RanShort => "ran-short".to_owned(),
        }
    }

    /// Whether it counts some of the mistakes.
    pub fn counts_mistakes(self) -> bool {
        matches!(self, Self::Mistakes | Self::Phase(_) | Self::Clock(_) | Self::Reason(_))
    }

    /// `None` if the game says nothing about it.
    pub fn observe(self, game: &PlayedGame) -> Option<Observation> {
        let once = |count| Observation { count, out_of: 1.0, exposure: 1.0 };
        let whether = |happened: bool| once(f32::from(happened));
        let score =
            || Observation { exposure: game.expected_score(), ..once(game.outcome.points()) };
        let in_moves = |moves: u32| {
            let (count, out_of) = (self.mistakes(game).count() as f32, moves as f32);
            (moves > 0).then_some(Observation { count, out_of, exposure: out_of })
        };
        let analysis = game.analysis.as_ref();
        match self {
            Measure::Score(color) => (game.color == color).then(score),
            Measure::Opening(color, name) => {
                (game.color == color && game.opening == Some(name)).then(score)
            }
            Measure::Accuracy => Some(once(analysis?.accuracy / 100.0)),
            Measure::Mistakes => in_moves(analysis?.moves()),
            Measure::Phase(phase) => in_moves(analysis?.moves_by_phase[phase as usize]),
            Measure::Clock(time) => in_moves(analysis?.moves_by_clock[time as usize]),
            Measure::Reason(_) => in_moves(analysis.filter(|it| it.has_reasons)?.moves()),
            Measure::Converted => {
                analysis?.winning_at.map(|_| whether(game.outcome == Outcome::Win))
            }
            Measure::Saved => analysis?.losing_at.map(|_| whether(game.outcome != Outcome::Loss)),
            Measure::LostOnTime => game.lost_on_time.map(whether),
            Measure::RanShort => game.ran_short.map(whether),
        }
    }

    /// The game's mistakes that it counts.
    pub(super) fn mistakes(self, game: &PlayedGame) -> impl Iterator<Item = &Error> {
        let all = game.analysis.iter().flat_map(|analysis| analysis.mistakes());
        all.filter(move |error| match self {
            Measure::Mistakes => true,
            Measure::Phase(phase) => error.phase == phase,
            Measure::Clock(time) => error.time_left == Some(time),
            Measure::Reason(reason) => error.reason == Some(reason),
            _ => false,
        })
    }
}
