//! A request, put as UCI's `position` and `go`.

use std::time::Duration;

use tabiya_core::{CastlingNotation, Color, Move, Position};

use crate::{EngineError, Limits, Request};

/// The game so far, with all the moves that UCI can express, so that the engine sees repetitions.
pub(super) struct History {
    start: Position,
    moves: Vec<Move>,
    end: Position,
    notation: CastlingNotation,
}

impl History {
    pub fn of(request: &Request) -> Result<Self, EngineError> {
        let (mut start, mut end) = (request.start, request.start);
        let mut moves = Vec::new();
        let illegal = || EngineError::new("the game to search has an illegal move");
        for &mv in &request.moves {
            // Few engines take a null move, and nothing before one can be repeated.
            if mv.is_null() {
                end = end.pass().ok_or_else(illegal)?;
                start = end;
                moves.clear();
            } else {
                end = end.play(mv).map_err(|_| illegal())?;
                moves.push(mv);
            }
        }
        let notation = if request.chess960 || start.needs_chess960() {
            CastlingNotation::Chess960
        } else {
            CastlingNotation::Standard
        };
        Ok(Self { start, moves, end, notation })
    }

    pub fn position(&self) -> Position {
        self.end
    }

    pub fn is_chess960(&self) -> bool {
        self.notation == CastlingNotation::Chess960
    }

    pub fn position_command(&self) -> String {
        let start = if self.start == Position::initial() {
            "startpos".to_owned()
        } else {
            format!("fen {}", self.start.fen())
        };
        format!("position {start}{}", self.move_list("moves", &self.moves))
    }

    pub fn go_command(&self, limits: &Limits, only: &[Move]) -> String {
        let mut words = Vec::new();
        if let Some(clock) = &limits.clock {
            for (color, letter) in [(Color::White, 'w'), (Color::Black, 'b')] {
                words.push(format!("{letter}time {}", millis(clock.remaining[color.index()])));
                words.push(format!("{letter}inc {}", clock.increment[color.index()].as_millis()));
            }
            words.extend(clock.moves_to_go.map(|moves| format!("movestogo {moves}")));
        }
        words.extend(limits.depth.map(|depth| format!("depth {}", depth.max(1))));
        words.extend(limits.nodes.map(|nodes| format!("nodes {}", nodes.max(1))));
        words.extend(limits.mate.map(|mate| format!("mate {mate}")));
        words.extend(move_time(limits).map(|time| format!("movetime {}", millis(time))));
        if words.is_empty() {
            words.push("infinite".to_owned());
        }
        format!("go {}{}", words.join(" "), self.move_list("searchmoves", only))
    }

    fn move_list(&self, keyword: &str, moves: &[Move]) -> String {
        let words: String = moves.iter().map(|mv| format!(" {}", mv.uci(self.notation))).collect();
        if moves.is_empty() { words } else { format!(" {keyword}{words}") }
    }
}

/// Engines read a limit of zero as no limit.
fn millis(time: Duration) -> u128 {
    time.as_millis().max(1)
}

/// The time allowed for the move, apart from the clock.
///
/// An engine that does not know `nodes` would answer at once (Ethereal) or never (Toga). So a
/// generous time goes with it, and the engine is stopped when it reports enough nodes.
pub(super) fn move_time(limits: &Limits) -> Option<Duration> {
    const SLOWEST_NODES_PER_SECOND: u64 = 20_000;
    let for_nodes = limits.nodes.filter(|_| limits.clock.is_none());
    let seconds = for_nodes.map(|nodes| (15 + nodes / SLOWEST_NODES_PER_SECOND).min(86_400));
    limits.time.or(seconds.map(Duration::from_secs))
}
