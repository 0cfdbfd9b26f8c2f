//! The `[%name value]` commands that carry clocks, evaluations and shapes in comments.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::time::Duration;

use super::drawings;
use crate::game::Spelled;
use crate::{Brush, Notes, Score, Shape};

/// Marks a comment as leading up to the next move, where its place would not show that.
pub(super) const BEFORE: &str = "before";

/// Stands among the commands for ChessBase's `[#]`, which asks for a diagram.
pub(super) const DIAGRAM: &str = "#";

const BRUSHES: [(char, Brush); 4] =
    [('G', Brush::Green), ('R', Brush::Red), ('B', Brush::Blue), ('Y', Brush::Yellow)];

/// Takes commands into `notes`. One that is unknown, malformed or repeated is kept as it is,
/// and so is another program's drawing, which may say more than its shapes do.
pub(super) fn read(commands: Vec<String>, notes: &mut Notes) {
    for command in commands {
        if read_known(&command, notes).is_none() {
            notes.shapes.extend(drawings::read(&command).unwrap_or_default());
            notes.commands.push(command);
        }
    }
}

/// The commands of the comment after a move, in their brackets. Unless `keeps_movers_evals`, the
/// evaluation is written from White's side.
pub(super) fn after_move(notes: &Notes, keeps_movers_evals: bool) -> Vec<String> {
    let eval = Spelled::of(&notes.eval_spelling, notes.eval)
        .filter(|&text| keeps_movers_evals || read_eval(text) == notes.eval);
    let time = |spelling, time: Option<Duration>| {
        Spelled::of(spelling, time).map(str::to_owned).or_else(|| time.map(write_time))
    };
    let known = [
        ("eval", eval.map(str::to_owned).or_else(|| notes.eval.map(write_eval))),
        ("clk", time(&notes.clock_spelling, notes.clock)),
        ("emt", time(&notes.elapsed_spelling, notes.elapsed)),
        ("csl", write_shapes(notes.shapes.iter().filter(|shape| shape.is_circle()))),
        ("cal", write_shapes(notes.shapes.iter().filter(|shape| !shape.is_circle()))),
    ];
    let known = known.into_iter().filter_map(|(name, value)| Some(format!("[%{name} {}]", value?)));
    let shapes = LazyCell::new(|| notes.shapes.iter().collect::<HashSet<_>>());
    let is_erased = |command: &str| {
        drawings::read(command).is_some_and(|drawn| drawn.iter().any(|it| !shapes.contains(it)))
    };
    let others = notes.commands.iter().map(String::as_str).filter(|command| !is_erased(command));
    known.chain(others.chain(notes.diagram.then_some(DIAGRAM)).map(bracketed)).collect()
}

/// The commands of the comment before a move, in their brackets.
pub(super) fn before_move(notes: &Notes, is_marked: bool) -> Vec<String> {
    let commands = notes.commands_before.iter().map(String::as_str);
    is_marked.then_some(BEFORE).into_iter().chain(commands).map(bracketed).collect()
}

fn bracketed(command: &str) -> String {
    if command == DIAGRAM { "[#]".to_owned() } else { format!("[%{command}]") }
}

fn read_known(command: &str, notes: &mut Notes) -> Option<()> {
    if command == DIAGRAM {
        notes.diagram = true;
        return Some(());
    }
    // Only a time of three parts is sure to mean what it was taken for.
    let time = |text: &str| {
        let value = read_time(text)?;
        let is_guess = text.split(':').count() < 3;
        Some((Some(value), is_guess.then(|| Spelled { text: text.into(), value })))
    };
    match command.split_once(' ')? {
        ("clk", text) if notes.clock.is_none() => (notes.clock, notes.clock_spelling) = time(text)?,
        ("emt", text) if notes.elapsed.is_none() => {
            (notes.elapsed, notes.elapsed_spelling) = time(text)?;
        }
        ("eval", text) if notes.eval.is_none() => {
            let value = read_eval(text)?;
            let has_more_digits = text.split_once('.').is_some_and(|(_, rest)| rest.len() > 2);
            let says_more = text.contains([',', '/']) || has_more_digits;
            notes.eval = Some(value);
            notes.eval_spelling = says_more.then(|| Spelled { text: text.into(), value });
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

/// Pawns (`0.35`) or a mate (`#-3`), perhaps with the depth after a comma or, as PyChess has it, a
/// slash. With a comma and no decimal point it is ChessBase's, which counts centipawns.
pub(super) fn read_eval(text: &str) -> Option<Score> {
    let value = text.split([',', '/']).next()?;
    if let Some((sign, moves)) = value.split_once('#') {
        return format!("{sign}{moves}").parse().ok().map(Score::Mate);
    }
    let unit = if text.contains(',') && !value.contains('.') { 1.0 } else { 100.0 };
    let centipawns = (value.parse::<f64>().ok()? * unit).round();
    (centipawns.abs() <= f64::from(i32::MAX)).then_some(Score::Centipawns(centipawns as i32))
}

pub(super) fn write_eval(eval: Score) -> String {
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
