//! The table's columns: which there is room for, and what each says of a game.

use egui::Rangef;
use tabiya_core::{Color, GameResult};
use tabiya_library::index::Row;
use tabiya_library::search;

use crate::model::library::Details;
use crate::model::settings::Settings;
use crate::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Column {
    Number,
    Player(Color),
    Rating(Color),
    Result,
    Date,
    Event,
    Eco,
    Length,
    Opponent,
    /// The result from the user's side.
    Outcome,
    Opening,
    Accuracy,
}

/// A column, the points it takes, its share of what those leave, and the least width of a table
/// that has it.
type Plan = (Column, f32, f32, f32);

const OF_ANY: &[Plan] = &[
    (Column::Number, 0.0, 0.0, 0.0),
    (Column::Player(Color::White), 0.0, 1.0, 0.0),
    (Column::Rating(Color::White), 40.0, 0.0, 480.0),
    (Column::Player(Color::Black), 0.0, 1.0, 0.0),
    (Column::Rating(Color::Black), 40.0, 0.0, 480.0),
    (Column::Result, 52.0, 0.0, 0.0),
    (Column::Date, 74.0, 0.0, 0.0),
    (Column::Event, 0.0, 1.0, 580.0),
    (Column::Eco, 42.0, 0.0, 720.0),
    (Column::Length, 54.0, 0.0, 780.0),
];

const OF_MINE: &[Plan] = &[
    (Column::Date, 74.0, 0.0, 0.0),
    (Column::Opponent, 0.0, 1.0, 0.0),
    (Column::Outcome, 48.0, 0.0, 0.0),
    (Column::Opening, 0.0, 1.1, 0.0),
    (Column::Length, 54.0, 0.0, 460.0),
    (Column::Accuracy, 62.0, 0.0, 0.0),
];

/// One game, with what the table knows beside its row.
pub struct Listed<'a> {
    pub row: Row<'a>,
    pub details: Details,
    /// The side that the user played.
    pub side: Option<Color>,
}

pub fn lay_out(is_mine: bool, width: Rangef, total: usize) -> Vec<(Column, Rangef)> {
    let number = 7.0 * (total.max(10).ilog10() + 1) as f32 + 12.0;
    let plans = if is_mine { OF_MINE } else { OF_ANY }.iter().filter(|it| it.3 <= width.span());
    let points =
        |&(column, points, ..): &Plan| if column == Column::Number { number } else { points };
    let spare = (width.span() - plans.clone().map(points).sum::<f32>()).max(0.0);
    let (per_share, mut left) = (spare / plans.clone().map(|it| it.2).sum::<f32>(), width.min);
    let cell = |plan: &Plan| {
        let span = (points(plan) + plan.2 * per_share).floor();
        left += span;
        (plan.0, Rangef::new(left - span, left))
    };
    plans.map(cell).collect()
}

impl Column {
    pub fn title(self) -> &'static str {
        match self {
            Column::Number => "#",
            Column::Player(Color::White) => "White",
            Column::Player(Color::Black) => "Black",
            Column::Rating(_) => "Elo",
            Column::Result | Column::Outcome => "Result",
            Column::Date => "Date",
            Column::Event => "Event",
            Column::Eco => "ECO",
            Column::Length => "Moves",
            Column::Opponent => "Opponent",
            Column::Opening => "Opening",
            Column::Accuracy => "Accuracy",
        }
    }

    pub fn order(self) -> Option<search::Column> {
        Some(match self {
            Column::Number => search::Column::Number,
            Column::Player(color) => search::Column::Player(color),
            Column::Rating(color) => search::Column::Rating(color),
            Column::Result => search::Column::Result,
            Column::Date => search::Column::Date,
            Column::Event => search::Column::Event,
            Column::Eco => search::Column::Eco,
            Column::Length => search::Column::Length,
            Column::Opponent | Column::Outcome | Column::Opening | Column::Accuracy => return None,
        })
    }
}

impl<'a> Listed<'a> {
    pub fn new(row: Row<'a>, details: Option<Details>, settings: &Settings) -> Listed<'a> {
        let side = match Color::ALL.map(|color| settings.is_user(row.player(color))) {
            [true, false] => Some(Color::White),
            [false, true] => Some(Color::Black),
            _ => None,
        };
        Listed { row, details: details.unwrap_or_default(), side }
    }

    /// A chapter or a position, whose title stands in for the players.
    pub fn has_no_players(&self) -> bool {
        Color::ALL.iter().all(|&color| self.row.player(color).is_empty())
    }

    pub fn text(&self, column: Column) -> String {
        let Listed { row, details, side } = self;
        let text = match (column, *side) {
            (Column::Number, _) => Some((row.number() + 1).to_string()),
            (Column::Player(color), _) => Some(words::or_unknown(row.player(color)).into()),
            (Column::Rating(color), _) => row.rating(color).map(|it| it.to_string()),
            (Column::Outcome, Some(side)) => Some(outcome(row.result(), side).into()),
            (Column::Result | Column::Outcome, _) => Some(words::result(row.result()).into()),
            (Column::Date, _) => Some(row.date().to_string()),
            (Column::Event, _) => Some(words::occasion(row).into()),
            (Column::Eco, _) => {
                row.eco().map(|it| it.to_string()).or(details.opening.map(|it| it.eco.into()))
            }
            (Column::Length, _) => Some(row.length().to_string()),
            (Column::Opponent, Some(side)) => Some(words::or_unknown(row.player(!side)).into()),
            (Column::Opponent, None) => Some(words::game(row)),
            (Column::Opening, _) => details.opening.map(|opening| opening.name.into()),
            (Column::Accuracy, side) => {
                side.and_then(|side| details.accuracy[side.index()]).map(|it| format!("{it:.0}%"))
            }
        };
        text.unwrap_or_default()
    }

    /// The row in full, for its tooltip and for screen readers.
    pub fn summary(&self) -> String {
        let details = [Column::Outcome, Column::Event, Column::Date].map(|it| self.text(it));
        let details: Vec<_> = details.into_iter().filter(|detail| !detail.is_empty()).collect();
        format!(
            "Game {}: {}, {}",
            self.row.number() + 1,
            words::game(&self.row),
            details.join(", ")
        )
    }
}

fn outcome(result: GameResult, side: Color) -> &'static str {
    match result.winner() {
        Some(winner) if winner == side => "Won",
        Some(_) => "Lost",
        None if result == GameResult::Draw => "Draw",
        None => "*",
    }
}
