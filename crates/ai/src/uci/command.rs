//! The arguments of `position` and `go`.

use std::time::Duration;

use tabiya_core::{Color, Move, Position};

use super::options::Options;
use crate::{GameTime, Limits, Request};

pub(super) fn position(arguments: &[&str], options: &Options) -> Result<Request, String> {
    let mut parts = arguments.splitn(2, |&word| word == "moves");
    let start = match parts.next().unwrap_or_default() {
        ["startpos"] => Position::initial(),
        ["fen", fen @ ..] => {
            let read =
                if options.chess960 { Position::from_chess960_fen } else { Position::from_fen };
            read(&fen.join(" ")).map_err(|error| format!("bad FEN: {error}"))?
        }
        _ => return Err("position needs startpos or fen, and then perhaps moves".to_owned()),
    };
    let (mut position, mut moves) = (start, Vec::new());
    for &text in parts.next().unwrap_or_default() {
        let mv = match text {
            "0000" if !position.is_check() => Move::NULL,
            _ => (position.parse_uci(text))
                .map_err(|error| format!("move {} of the list: {error}", moves.len() + 1))?,
        };
        position = position.play_unchecked(mv);
        moves.push(mv);
    }
    Ok(Request::new(start, moves))
}

pub(super) struct Go {
    pub request: Request,
    /// Whether only `stop` may bring the answer.
    pub infinite: bool,
    pub ponder: bool,
}

impl Go {
    /// Makes the best of the arguments, and says what it had to leave out.
    pub fn parse(arguments: &[&str], game: &Request, options: &Options) -> (Go, Vec<String>) {
        let request = Request { lines: options.lines, chess960: options.chess960, ..game.clone() };
        let mut go = Go { request, infinite: false, ponder: false };
        let (position, mut problems) = (game.position(), Vec::new());
        let mut words = arguments.iter().copied().peekable();
        while let Some(word) = words.next() {
            match word {
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "searchmoves" => {
                    while let Some(text) = words.next_if(|word| word.contains(char::is_numeric)) {
                        match position.parse_uci(text) {
                            Ok(mv) => go.request.only.push(mv),
                            Err(error) => problems.push(format!("searchmoves: {error}")),
                        }
                    }
                }
                _ => {
                    let number = words.peek().and_then(|word| word.parse::<i128>().ok());
                    words.next_if(|_| number.is_some());
                    problems.extend(set_limit(&mut go.request.limits, word, number).err());
                }
            }
        }

        let limits = &mut go.request.limits;
        if go.infinite {
            (limits.time, limits.clock) = (None, None);
        } else if *limits == Limits::default() && !problems.is_empty() {
            // Whoever mistyped a limit is waiting for a move, and will not send `stop`.
            limits.time = Some(Duration::from_secs(1));
        }
        go.infinite |= *limits == Limits::default() && !go.ponder;
        for remaining in limits.clock.iter_mut().flat_map(|clock| &mut clock.remaining) {
            *remaining = remaining.saturating_sub(options.move_overhead);
        }
        (go, problems)
    }
}

/// A number out of range counts as the nearest in range: clocks do run below zero.
fn set_limit(limits: &mut Limits, name: &str, number: Option<i128>) -> Result<(), String> {
    let number = number.map(|number| number.clamp(0, u64::MAX.into()) as u64);
    let number = number.ok_or_else(|| format!("go {name} needs a number"));
    let count = number.clone().map(|number| u32::try_from(number).unwrap_or(u32::MAX));
    let time = number.clone().map(Duration::from_millis);
    let side = if name.starts_with('w') { Color::White } else { Color::Black }.index();
    let mut clock: GameTime = limits.clock.unwrap_or_default();
    match name {
        "depth" => limits.depth = Some(count?),
        "nodes" => limits.nodes = Some(number?),
        "mate" => limits.mate = Some(count?),
        "movetime" => limits.time = Some(time?),
        "wtime" | "btime" => clock.remaining[side] = time?,
        "winc" | "binc" => clock.increment[side] = time?,
        "movestogo" => clock.moves_to_go = Some(count?).filter(|&moves| moves > 0),
        _ => return Err(format!("go does not know {name}")),
    }
    if matches!(name, "wtime" | "btime" | "winc" | "binc" | "movestogo") {
        limits.clock = Some(clock);
    }
    Ok(())
}
