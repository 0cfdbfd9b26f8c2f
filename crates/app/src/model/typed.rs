//! Several moves typed in one go, as from a scoresheet. They go through the PGN reader, so numbers,
//! glyphs, comments, variations, a result and other languages' piece letters are all understood.

use tabiya_core::{Game, GameResult, NodeId, Position, pgn};

pub struct Typed {
    /// The moves that can be played, from the position that they were typed for.
    pub game: Game,
    /// The text from the first mistake on.
    pub rest: String,
    /// The reader's word on that mistake, or else on something odd.
    pub remark: Option<String>,
}

pub fn read(position: &Position, is_chess960: bool, typed: &str) -> Typed {
    let typed = typed.trim().replace(char::is_control, " ").replace(", ", " ");
    let variant = if is_chess960 { "[Variant \"Chess960\"]" } else { "" };
    let text = format!("{variant}[FEN \"{}\"]\n{typed}", position.fen());
    let mut reader = pgn::Reader::new(text.as_bytes());
    let entry = reader.next().and_then(Result::ok);
    let (game, problems, end) =
        entry.map_or((None, Vec::new(), 0), |it| (it.game, it.problems, it.span.end as usize));
    let worst = problems.iter().find(|it| it.is_error()).or(problems.first());
    let remark = worst.map(|problem| problem.message.clone());

    let ends_main_line = |game: &Game, node| node == game.line_end(NodeId::ROOT);
    let is_usable = |game: &Game| {
        game.start() == position
            && problems.iter().filter(|it| it.is_error()).count() == game.faults().count()
            && game.faults().all(|fault| ends_main_line(game, fault.node()))
    };
    let Some(mut game) = game.filter(is_usable) else {
        return Typed { game: Game::new(*position), rest: typed, remark };
    };
    let rest = match game.fault() {
        Some(fault) => typed.chars().skip(fault.problem().column as usize - 1).collect(),
        None => text.get(end..).unwrap_or_default().trim().to_owned(),
    };
    if game.fault().is_some() {
        game.set_result(GameResult::Unfinished);
    }
    Typed { game, rest, remark }
}
