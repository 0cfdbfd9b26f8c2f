//! The arrows and marks of programs that do not write `%cal` and `%csl`.

use crate::{Brush, Shape, Square};

/// What a command of Scid or chess.com draws. `None` for any other command.
pub(super) fn read(command: &str) -> Option<Vec<Shape>> {
    let (name, value) = command.split_once(' ')?;
    match name {
        "draw" | "mark" | "arrow" => Some(vec![scid(value)?]),
        "c_arrow" | "c_highlight" => {
            // These are wrapped in the middle of a word.
            Some(value.replace(' ', "").split(',').filter_map(chess_com).collect())
        }
        _ => None,
    }
}

/// `arrow,f3,e5,red` or `circle,e5,yellow`. Every mark on one square becomes a circle.
fn scid(value: &str) -> Option<Shape> {
    let words = || value.split([',', ' ']);
    let mut squares = words().filter_map(|word| word.parse::<Square>().ok());
    let from = squares.next()?;
    let brush = words().find_map(brush_named).unwrap_or(Brush::Red);
    Some(Shape { from, to: squares.next().unwrap_or(from), brush })
}

/// `e5f6;keyPressed;shift;from;e5;to;f6`, where the key that was held chose the colour.
fn chess_com(item: &str) -> Option<Shape> {
    let mut words = item.split(';');
    let (from, to) = words.next()?.split_at_checked(2)?;
    let from = from.parse().ok()?;
    let to = if to.is_empty() { from } else { to.parse().ok()? };
    let (plain, with_control) =
        if from == to { (Brush::Red, Brush::Yellow) } else { (Brush::Yellow, Brush::Red) };
    let brush = words.find_map(|word| match word {
        "shift" => Some(Brush::Green),
        "alt" => Some(Brush::Blue),
        "ctrl" | "control" => Some(with_control),
        _ => brush_named(word),
    });
    Some(Shape { from, to, brush: brush.unwrap_or(plain) })
}

/// The nearest brush to a colour such as `DarkGreen`.
fn brush_named(name: &str) -> Option<Brush> {
    const NAMES: [(&str, Brush); 7] = [
        ("green", Brush::Green),
        ("red", Brush::Red),
        ("blue", Brush::Blue),
        ("cyan", Brush::Blue),
        ("purple", Brush::Blue),
        ("yellow", Brush::Yellow),
        ("orange", Brush::Yellow),
    ];
    let name = name.to_ascii_lowercase();
    NAMES.iter().find(|(colour, _)| name.ends_with(colour)).map(|&(_, brush)| brush)
}
