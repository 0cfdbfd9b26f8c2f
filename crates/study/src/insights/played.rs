//! What is kept of one game, seen from one player's side.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use jiff::civil::{DateTime, Time};
use tabiya_ai::opening;
use tabiya_ai::review::{self, Judgement, Reason, Summary};
use tabiya_core::{Color, Game, GameResult, NodeId, TimeControl};

use super::kinds::{Phase, Speed, TimeLeft, bonus};
use super::period;

/// The win% from which a position is winning: about three pawns.
const WINNING: f32 = 75.0;
/// By this ply an opening's family is settled.
const OPENING_PLIES: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win,
    Draw,
    Loss,
}

impl Outcome {
    pub fn points(self) -> f32 {
        match self {
            Outcome::Win => 1.0,
            Outcome::Draw => 0.5,
            Outcome::Loss => 0.0,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlayedGame {
    /// The same for copies of a game, whatever their notes. Not to be stored.
    pub identity: u64,
    pub color: Color,
    pub outcome: Outcome,
    pub when: Option<DateTime>,
    /// `Lichess`, `chess.com` or `Tabiya`, whose ratings are on scales of their own.
    pub site: Option<&'static str>,
    pub rating: Option<u16>,
    pub opponent: String,
    pub opponent_rating: Option<u16>,
    pub speed: Option<Speed>,
    pub has_increment: bool,
    /// The family, such as `Sicilian Defense`.
    pub opening: Option<&'static str>,
    /// `None` unless the game was timed and says how it ended.
    pub lost_on_time: Option<bool>,
    /// Whether the clock went under a tenth, if the game has clocks.
    pub ran_short: Option<bool>,
    pub analysis: Option<Analysis>,
}

/// What the evaluations say of the player's moves.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Analysis {
    pub accuracy: f32,
    /// The moves that were judged, in the order of [`Phase::ALL`].
    pub moves_by_phase: [u32; 3],
    /// Those of them with a known clock, in the order of [`TimeLeft::ALL`].
    pub moves_by_clock: [u32; 4],
    pub errors: Vec<Error>,
    /// Whether reasons were looked for. Evaluations from elsewhere come without.
    pub has_reasons: bool,
    /// The ply from which the player first stood to win, and still did a move later.
    pub winning_at: Option<usize>,
    pub losing_at: Option<usize>,
}

/// An inaccuracy, a mistake or a blunder.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    pub ply: usize,
    pub move_number: u32,
    pub san: String,
    /// The hash of the position before it.
    pub position: u64,
    /// A mistake or a blunder.
    pub is_mistake: bool,
    /// In points of win%.
    pub loss: f32,
    pub phase: Phase,
    pub time_left: Option<TimeLeft>,
    pub reason: Option<Reason>,
}

impl PlayedGame {
    /// Needs no engine. `None` for a game that has no result.
    pub fn of(game: &Game, color: Color) -> Option<PlayedGame> {
        let outcome = match game.result() {
            GameResult::Unfinished => return None,
            GameResult::Draw => Outcome::Draw,
            result if result == GameResult::win(color) => Outcome::Win,
            _ => Outcome::Loss,
        };
        let tag = |name: &str| game.tags().get(name).map(str::trim);
        let side = |color| if color == Color::White { "White" } else { "Black" };
        let rating = |color| {
            let text = tag(&format!("{}Elo", side(color)))?.trim_end_matches('?');
            text.parse().ok().filter(|&rating| rating > 0)
        };
        let speed = tag("TimeControl").and_then(Speed::of);
        let control: Option<TimeControl> = tag("TimeControl").and_then(|text| text.parse().ok());
        let ending = tag("Termination").filter(|_| control.is_some()).map(str::to_lowercase);
        let on_time = |ending: String| ending == "time forfeit" || ending.ends_with(" on time");
        let clocks = Clocks::of(game, color, speed, control);
        let named_from = game.main_line().take(OPENING_PLIES).last().unwrap_or(NodeId::ROOT);
        let positions: Vec<_> = game.main_line().map(|node| game[node].position().hash()).collect();
        let identity = (positions, tag("Date"), tag(side(!color)).map(str::to_lowercase));
        Some(PlayedGame {
            identity: BuildHasherDefault::<DefaultHasher>::default().hash_one(identity),
            color,
            outcome,
            when: when(game),
            site: ["Lichess", "chess.com", "Tabiya"].into_iter().find(|site| {
                tag("Site").is_some_and(|tag| tag.to_lowercase().contains(&site.to_lowercase()))
            }),
            rating: rating(color),
            opponent: tag(side(!color)).unwrap_or("?").to_owned(),
            opponent_rating: rating(!color),
            speed,
            has_increment: control.is_some_and(|control| !bonus(control).is_zero()),
            opening: opening::of_line(game, named_from).map(|opening| opening.family()),
            lost_on_time: ending.map(|ending| outcome == Outcome::Loss && on_time(ending)),
            ran_short: clocks.map(|clocks| {
                let mut moves = own_moves(game, color);
                moves.any(|node| clocks.after(node) == Some(TimeLeft::UnderTenth))
            }),
            analysis: Analysis::of(game, color, clocks),
        })
    }

    /// The rating by which others at the same level are chosen.
    pub fn level(&self) -> Option<u16> {
        self.rating.or(self.opponent_rating)
    }

    /// The score that the two ratings predict.
    pub fn expected_score(&self) -> f32 {
        let lead = self.rating.zip(self.opponent_rating).map(|(a, b)| f32::from(a) - f32::from(b));
        1.0 / (1.0 + 10_f32.powf(-lead.unwrap_or(0.0).clamp(-600.0, 600.0) / 400.0))
    }
}

impl Analysis {
    fn of(game: &Game, color: Color, clocks: Option<Clocks>) -> Option<Analysis> {
        let summary = Summary::of(game)?;
        let mut analysis = Analysis {
            accuracy: summary.accuracy[color.index()]?,
            has_reasons: review::is_reviewed(game),
            ..Analysis::default()
        };
        let time_left = |node| clocks.and_then(|clocks| clocks.before(node));
        for pair in summary.graph.windows(2) {
            let [(parent, before), (node, after)] = [pair[0], pair[1]];
            if game[node].parent() != Some(parent) {
                continue;
            }
            let own = |whites: f32| if color == Color::White { whites } else { 100.0 - whites };
            if own(before).min(own(after)) >= WINNING {
                analysis.winning_at.get_or_insert(game[node].ply());
            } else if own(before).max(own(after)) <= 100.0 - WINNING {
                analysis.losing_at.get_or_insert(game[node].ply());
            }
            if game[parent].position().turn() == color {
                analysis.moves_by_phase[Phase::of(game[parent].position()) as usize] += 1;
                if let Some(time_left) = time_left(node) {
                    analysis.moves_by_clock[time_left as usize] += 1;
                }
            }
        }
        let own = review::Finding::all(game).into_iter().filter(|finding| finding.color == color);
        let errors = own.filter(|finding| finding.judgement != Judgement::OnlyMove);
        analysis.errors.extend(errors.filter_map(|finding| {
            let node = &game[finding.node];
            let position = game[node.parent()?].position();
            Some(Error {
                ply: node.ply(),
                move_number: position.fullmove_number(),
                san: position.san(node.mv()?),
                position: position.hash(),
                is_mistake: matches!(finding.judgement, Judgement::Mistake | Judgement::Blunder),
                loss: finding.loss.max(0.0),
                phase: Phase::of(position),
                time_left: time_left(finding.node),
                reason: finding.explanation.map(|explanation| explanation.reason),
            })
        }));
        Some(analysis)
    }

    pub fn moves(&self) -> u32 {
        self.moves_by_phase.iter().sum()
    }

    /// The mistakes and blunders.
    pub fn mistakes(&self) -> impl Iterator<Item = &Error> {
        self.errors.iter().filter(|error| error.is_mistake)
    }
}

/// The clock readings of a timed game.
#[derive(Clone, Copy)]
struct Clocks<'a> {
    game: &'a Game,
    start: Duration,
}

impl<'a> Clocks<'a> {
    fn of(
        game: &'a Game,
        color: Color,
        speed: Option<Speed>,
        control: Option<TimeControl>,
    ) -> Option<Clocks<'a>> {
        let first = own_moves(game, color).find_map(|node| game[node].notes().clock)?;
        let start = control.map(|it| it.base).filter(|base| !base.is_zero()).unwrap_or(first);
        (speed != Some(Speed::Untimed) && !start.is_zero()).then_some(Clocks { game, start })
    }

    fn after(self, node: NodeId) -> Option<TimeLeft> {
        Some(TimeLeft::of(self.game[node].notes().clock?, self.start))
    }

    /// The time that was left for this move, so that one long think does not count as haste.
    fn before(self, node: NodeId) -> Option<TimeLeft> {
        let previous = self.game[node].parent().and_then(|reply| self.game[reply].parent());
        previous.and_then(|previous| self.after(previous)).or_else(|| self.after(node))
    }
}

fn own_moves(game: &Game, color: Color) -> impl Iterator<Item = NodeId> {
    game.main_line().filter(move |&node| game[node].position().turn() != color)
}

/// An unknown month or day counts as the first.
fn when(game: &Game) -> Option<DateTime> {
    let date = |tag| Some(period(game.tags().get(tag)?).ok()?.0);
    let time = game.tags().get("UTCTime").or(game.tags().get("Time"));
    let time = time.and_then(|time| time.trim().parse().ok()).unwrap_or(Time::midnight());
    Some(date("UTCDate").or_else(|| date("Date"))?.to_datetime(time))
}
