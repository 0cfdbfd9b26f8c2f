//! `review --json`: a line for each game, with its judged moves.

use std::io::{self, Write};
use std::process::ExitCode;

use serde_json::{Value, json};
use tabiya_ai::review::{Finding, Kind, Summary, is_reviewed};
use tabiya_core::pgn::RecordKind;
use tabiya_core::{Game, Move, Position};

use crate::input::Input;

/// Writes a line for every game, once `review` has had its way with it. A game that is refused,
/// such as one of another variant, gets a line without moves, so that the lines can be counted off.
pub(super) fn write(
    input: &Input,
    mut review: impl FnMut(&mut Game, &mut dyn Write) -> io::Result<()>,
) -> io::Result<ExitCode> {
    let mut out = io::stdout().lock();
    let tally = input.for_each(|record| {
        let entry = record.read();
        match entry.game {
            Some(mut game) => {
                review(&mut game, &mut out)?;
                writeln!(out, "{}", describe_game(&game))?;
            }
            None if entry.kind == RecordKind::Other => {}
            None => writeln!(out, "{}", json!({ "reviewed": false, "moves": [] }))?,
        }
        Ok(entry.problems)
    })?;
    Ok(tally.exit_code())
}

fn describe_game(game: &Game) -> Value {
    let accuracy = Summary::of(game).map(|summary| summary.accuracy).unwrap_or_default();
    let [white, black] = accuracy.map(|accuracy| accuracy.map(to_tenths));
    let moves = Finding::all(game).into_iter().filter_map(|it| describe_move(game, &it));
    json!({
        "white": game.tags().get("White"),
        "black": game.tags().get("Black"),
        "reviewed": is_reviewed(game),
        "accuracy": { "white": white, "black": black },
        "moves": moves.collect::<Vec<_>>(),
    })
}

fn describe_move(game: &Game, finding: &Finding) -> Option<Value> {
    let node = &game[finding.node];
    let (before, after) = (game[node.parent()?].position(), node.position());
    let mut value = json!({
        "ply": node.ply(),
        "san": before.san(node.mv()?),
        "judgement": finding.judgement.keyword(),
        "text": finding.text,
        "reason": finding.explanation.as_ref().map(|it| it.reason.keyword()),
        "loss": to_tenths(finding.loss),
        "better": sans(before, &finding.better_line),
        "punishment": sans(after, &finding.punishing_line),
        "odds": finding.odds.map(|it| json!({ "rating": it.rating, "percent": it.percent })),
        "remark": finding.remark(),
    });
    if let Some(explanation) = &finding.explanation {
        let start = if explanation.kind == Kind::Allows { after } else { before };
        value["kind"] = explanation.kind.keyword().into();
        value["line"] = sans(start, &explanation.line).into();
        value["material"] = explanation.material.into();
        value["squares"] = explanation.squares.iter().map(ToString::to_string).collect();
    }
    Some(value)
}

fn sans(start: &Position, moves: &[Move]) -> Vec<String> {
    let mut position = *start;
    let play = |&mv: &Move| {
        let san = position.san(mv);
        position = position.play_unchecked(mv);
        san
    };
    moves.iter().map(play).collect()
}

fn to_tenths(value: f32) -> f64 {
    (f64::from(value) * 10.0).round() / 10.0
}
