//! The `[%name value]` commands that carry clocks, evaluations and shapes in comments.

use std::time::Duration;

use crate::{Brush, Notes, Score, Shape};

/// Marks a comment as leading up to the next move, where its place would not show that.
pub(super) const BEFORE: &str = "before";

const BRUSHES: [(char, Brush); 4] =
    [('G', Brush::Green), ('R', Brush::Red), ('B', Brush::Blue), ('Y', Brush::Yellow)];

/// Takes commands into `notes`. One that is unknown, malformed or repeated is kept as it is.
pub(super) fn read(commands: Vec<String>, notes: &mut Notes) {
    for command in commands {
        if read_known(&command, notes).is_none() {
            notes.commands.push(command);
        }
    }
}

/// The commands of the comment after a move, in their brackets.
pub(super) fn after_move(notes: &Notes) -> Vec<String> {
    let spelling = notes.eval_spelling.as_deref().filter(|&it| read_eval(it) == notes.eval);
    let known = [
        ("eval", notes.eval.map(|eval| spelling.map_or_else(|| write_eval(eval), str::to_owned))),
        ("clk", notes.clock.map(write_time)),
        ("emt", notes.elapsed.map(write_time)),
        ("csl", write_shapes(notes.shapes.iter().filter(|shape| shape.is_circle()))),
        ("cal", write_shapes(notes.shapes.iter().filter(|shape| !shape.is_circle()))),
    ];
    let known = known.into_iter().filter_map(|(name, value)| Some(format!("[%{name} {}]", value?)));
    known.chain(notes.commands.iter().map(|command| bracketed(command))).collect()
}

/// The commands of the comment before a move, in their brackets.
pub(super) fn before_move(notes: &Notes, is_marked: bool) -> Vec<String> {
    let commands = notes.commands_before.iter().map(String::as_str);
    is_marked.then_some(BEFORE).into_iter().chain(commands).map(bracketed).collect()
}

fn bracketed(command: &str) -> String {
    format!("[%{command}]")
}

fn read_known(command: &str, notes: &mut Notes) -> Option<()> {
    match command.split_once(' ')? {
        ("clk", value) if notes.clock.is_none() => notes.clock = Some(read_time(value)?),
        ("emt", value) if notes.elapsed.is_none() => notes.elapsed = Some(read_time(value)?),
        ("eval", value) if notes.eval.is_none() => {
            notes.eval = Some(read_eval(value)?);
            let has_more_digits = value.split_once('.').is_some_and(|(_, rest)| rest.len() > 2);
            notes.eval_spelling = (value.contains(',') || has_more_digits).then(|| value.into());
        }
        ("cal" | "csl", value) => {
            let items = value.split([',', ' ']).filter(|item| !item.is_empty());
            notes.shapes.extend(items.map(read_shape).collect::<Option<Vec<_>>>()?);
        }
        _ => return None,
    }
    Some(())
}

/// `1:02:03`, `2:03` or `3`, with or without a fraction.
fn read_time(text: &str) -> Option<Duration> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    if whole.split(':').count() > 3 || !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let add = |total: u64, part: &str| Some(total * 60 + u64::from(part.parse::<u32>().ok()?));
    let seconds = whole.split(':').try_fold(0, add).filter(|&it| it <= u32::MAX.into())?;
    let millis = format!("{fraction:0<3.3}").parse().ok()?;
    Some(Duration::from_secs(seconds) + Duration::from_millis(millis))
}

fn write_time(time: Duration) -> String {
    let seconds = time.as_secs();
    let (hours, minutes, millis) = (seconds / 3600, seconds / 60 % 60, time.subsec_millis());
    let text = format!("{hours}:{minutes:02}:{:02}.{millis:03}", seconds % 60);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Pawns (`0.35`) or a mate (`#-3`), perhaps with the depth after a comma. With a depth and no
/// decimal point it is ChessBase's, which counts centipawns.
fn read_eval(text: &str) -> Option<Score> {
    let (value, depth) = text.split_once(',').map_or((text, None), |(v, depth)| (v, Some(depth)));
    if let Some((sign, moves)) = value.split_once('#') {
        return format!("{sign}{moves}").parse().ok().map(Score::Mate);
    }
    let unit = if depth.is_some() && !value.contains('.') { 1.0 } else { 100.0 };
    let centipawns = (value.parse::<f64>().ok()? * unit).round();
    (centipawns.abs() <= f64::from(i32::MAX)).then_some(Score::Centipawns(centipawns as i32))
}

fn write_eval(eval: Score) -> String {
    eval.to_string().trim_start_matches('+').to_owned()
}

/// `Ge2e4` or `Rd5`.
fn read_shape(text: &str) -> Option<Shape> {
    let &(_, brush) = BRUSHES.iter().find(|(letter, _)| text.starts_with(*letter))?;
    let from = text.get(1..3)?.parse().ok()?;
    let to = if text.len() == 3 { from } else { text[3..].parse().ok()? };
    Some(Shape { from, to, brush })
}

fn write_shapes<'a>(shapes: impl Iterator<Item = &'a Shape>) -> Option<String> {
    let write = |&Shape { from, to, brush }: &Shape| {
        let letter = BRUSHES.iter().find(|(_, it)| *it == brush).map_or('G', |&(letter, _)| letter);
        if from == to { format!("{letter}{from}") } else { format!("{letter}{from}{to}") }
    };
    Some(shapes.map(write).collect::<Vec<_>>().join(",")).filter(|list| !list.is_empty())
}
