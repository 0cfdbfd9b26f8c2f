//! The user's own mistakes, as positions to solve.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tabiya_ai::review::{Finding, Judgement, Reason, Summary};
use tabiya_core::{Color, Game, Move, Position};

use crate::moves::{after, read_moves, write_moves};
use crate::schedule::{Item, Kind};

/// The win% that the better move must keep. Choosing among ways to lose teaches little.
const STILL_ALIVE: f32 = 25.0;
/// The plies that are kept of the punishment and of the better line.
const LINE: usize = 7;

/// The way back to a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameLink {
    /// See [`GameLink::id_of`].
    pub id: u64,
    /// The players and the date.
    pub title: String,
    /// Where it was; `None` for My games.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<PathBuf>,
}

impl GameLink {
    /// The link to `game`. A path that is not Unicode, which the log cannot hold, is left out.
    pub fn new(game: &Game, file: Option<&Path>) -> Self {
        let file = file.filter(|path| path.to_str().is_some()).map(Path::to_owned);
        Self { id: Self::id_of(game), title: title(game), file }
    }

    /// Knows a game by its main line, whatever becomes of its tags and notes.
    pub fn id_of(game: &Game) -> u64 {
        let keys = game.main_line().map(|node| game[node].position().key());
        keys.fold(game.start().key(), |id, key| id.rotate_left(7) ^ key)
    }
}

/// The value of a tag, unless it is missing or stands for nothing.
pub(crate) fn tag<'a>(game: &'a Game, name: &str) -> Option<&'a str> {
    game.tags()
        .get(name)
        .map(str::trim)
        .filter(|value| !value.is_empty() && !value.starts_with('?'))
}

/// What a game or chapter is called.
pub(crate) fn title(game: &Game) -> String {
    let players: Vec<_> = ["White", "Black"].iter().filter_map(|name| tag(game, name)).collect();
    match (tag(game, "ChapterName"), tag(game, "Date")) {
        (Some(chapter), _) => chapter.to_owned(),
        _ if players.is_empty() => tag(game, "Event").unwrap_or_default().to_owned(),
        (_, Some(date)) => {
            format!("{}, {}", players.join(" – "), date.trim_end_matches(['.', '?']))
        }
        (_, None) => players.join(" – "),
    }
}

/// A mistake that has a clear answer. It holds all that its exercise needs, so it outlives its game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Mistake {
    start: Position,
    /// The opponent's move from `start`, if there was one.
    lead_in: Vec<Move>,
    /// The mistake and its punishment.
    played: Vec<Move>,
    /// Never empty.
    better: Vec<Move>,
    /// Why it was bad, if the review could tell.
    pub reason: Option<Reason>,
    /// The same in words. It may name the better move.
    pub text: String,
    /// The mistake's ply in its game, from 1.
    pub ply: usize,
    pub game: GameLink,
}

impl Mistake {
    /// The mistakes of one side in a game with evaluations, as far as they have a clear answer:
    /// a better move is known that keeps the game alive, and the loss is great or has a reason.
    pub fn all(game: &Game, color: Color, file: Option<&Path>) -> Vec<Self> {
        let Some(summary) = Summary::of(game) else { return Vec::new() };
        let link = GameLink::new(game, file);
        let is_alive = |finding: &Finding| {
            let parent = game[finding.node].parent();
            let white = summary.graph.iter().find(|&&(node, _)| Some(node) == parent);
            white.is_some_and(|&(_, white)| {
                (if color == Color::White { white } else { 100.0 - white }) >= STILL_ALIVE
            })
        };
        let is_clear = |finding: &Finding| match finding.judgement {
            Judgement::Blunder | Judgement::MissedMate => true,
            Judgement::Mistake => finding.explanation.is_some(),
            Judgement::Inaccuracy | Judgement::OnlyMove => false,
        };
        let findings = Finding::all(game).into_iter();
        findings
            .filter(|finding| finding.color == color && is_clear(finding) && is_alive(finding))
            .filter_map(|finding| Self::of(game, finding, &link))
            .collect()
    }

    /// A move that the review faults, whether or not its answer is clear. `None` if no better move
    /// is known.
    pub fn of(game: &Game, finding: Finding, link: &GameLink) -> Option<Self> {
        let node = &game[finding.node];
        let (mv, parent) = (node.mv()?, &game[node.parent()?]);
        let previous = parent.parent().zip(parent.mv().filter(|mv| !mv.is_null()));
        let kept = |line: Vec<Move>| line.into_iter().take_while(|mv| !mv.is_null()).take(LINE);
        let better: Vec<_> = kept(finding.better_line).collect();
        better.first().filter(|&&better| better != mv)?;
        Some(Self {
            start: *previous.map_or(parent, |(before, _)| &game[before]).position(),
            lead_in: previous.map(|(_, mv)| mv).into_iter().collect(),
            played: [mv].into_iter().chain(kept(finding.punishing_line)).collect(),
            better,
            reason: finding.explanation.map(|explanation| explanation.reason),
            text: finding.text,
            ply: node.ply(),
            game: link.clone(),
        })
    }

    /// Its place on the schedule.
    pub fn item(&self) -> Item {
        Item::new(Kind::Mistake, &self.position())
    }

    /// The position in which it was made.
    pub fn position(&self) -> Position {
        after(&self.start, &self.lead_in)
    }

    /// An earlier position, and the moves from there to [`position`](Self::position).
    pub fn lead_in(&self) -> (&Position, &[Move]) {
        (&self.start, &self.lead_in)
    }

    /// The move that was played.
    pub fn played(&self) -> Move {
        self.played[0]
    }

    /// What follows it.
    pub fn punishment(&self) -> &[Move] {
        &self.played[1..]
    }

    /// The line that should have been played; never empty.
    pub fn better(&self) -> &[Move] {
        &self.better
    }
}

/// A mistake as the log holds it.
#[derive(Serialize, Deserialize)]
struct Stored {
    fen: String,
    lead_in: String,
    played: String,
    better: String,
    reason: Option<String>,
    text: String,
    ply: usize,
    game: GameLink,
}

impl From<Mistake> for Stored {
    fn from(mistake: Mistake) -> Self {
        let write = |moves| write_moves(&mistake.start, moves);
        Self {
            fen: mistake.start.fen(),
            lead_in: write(&mistake.lead_in),
            played: write(&mistake.played),
            better: write(&mistake.better),
            reason: mistake.reason.map(|reason| reason.keyword().to_owned()),
            text: mistake.text,
            ply: mistake.ply,
            game: mistake.game,
        }
    }
}

impl TryFrom<Stored> for Mistake {
    type Error = Box<dyn std::error::Error>;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        let start = Position::from_fen(&stored.fen)?;
        let lead_in = read_moves(&start, &stored.lead_in)?;
        let position = after(&start, &lead_in);
        let played = read_moves(&position, &stored.played)?;
        let better = read_moves(&position, &stored.better)?;
        if played.is_empty() || better.is_empty() {
            return Err("a move is missing".into());
        }
        let reason = stored.reason.as_deref().and_then(Reason::from_keyword);
        let Stored { text, ply, game, .. } = stored;
        Ok(Self { start, lead_in, played, better, reason, text, ply, game })
    }
}
